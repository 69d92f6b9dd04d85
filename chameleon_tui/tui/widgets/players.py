"""Everyone's color, what they need next, their score, cards and stash."""

from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon.cards import in_rainbow_order
from engine.chameleon.view import ChameleonView
from engine.words import count
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, joined, tags, width
from tabletop_tui.tui.widgets.panel import Panel

from .spots import PlayerSpot


class Row(NamedTuple):
    name: str
    level: str
    """A bot's, and empty for a person."""
    away: bool
    me: ChameleonView
    active: bool


def _needs(me: ChameleonView, columns: int) -> Line:
    """Each objective's next bug, and a warning if that would complete it. With room, the bugs after it too."""
    lefts = [claim.left for _, claim in me.open_claims]
    warnings = [[Span("!", "warn", BOLD)] if len(left) == 1 else [] for left in lefts]
    forms = (
        [[*art.bug(left[0]), *(Span(bug[0], bug, ART) for bug in left[1:])] for left in lefts],
        [art.bug(left[0]) for left in lefts],
        [art.packed(left[:1]) for left in lefts],
    )
    lines = (joined([*piece, *warning] for piece, warning in zip(form, warnings, strict=True)) for form in forms)
    return next((line for line in lines if width(line) <= columns), art.packed(me.needs)) or [Span(" -", "dim")]


class Players(Panel[tuple[Row, ...]]):
    """Where there is room, each figure has its unit, since on a phone the tabs cover the heading."""

    def draw(self, canvas: Canvas, subject: tuple[Row, ...]) -> None:
        wide, units = canvas.width >= 56, canvas.width >= 43
        stash = canvas.width - (16 if wide else 5)
        cards = stash - (9 if units else 5)
        points = cards - (8 if units else 4)
        needs = points - max(6, (points - 14) * 2 // 3)
        canvas.heading("Players")
        canvas.put(needs - 1, 0, " needs ", "dim")
        canvas.put(stash - 1, 0, " stash ", "dim")
        if not units:
            canvas.put(points - 1, 0, " pts hand", "dim")
        names = [row.name for row in subject]
        for seat, (initial, (_, level, away, me, active)) in enumerate(zip(art.initials(names), subject, strict=True)):
            y = 1 + seat
            canvas.spot(0, y, canvas.width, 1, PlayerSpot(seat))
            if active:
                canvas.fill(0, y, canvas.width, 1, "bar")
                canvas.put(0, y, "►", "accent", BOLD)
            canvas.line(1, y, art.letters(me.colors))
            end = canvas.line(4, y, _name(tags(names, needs - 5)[seat], initial), needs - 1)
            canvas.line(needs, y, _needs(me, points - needs - (1 if me.score < -9 else 0)), points)
            canvas.line(points, y, [Span(f"{me.score:>3}", "text", BOLD), Span(" pt" if units else "", "dim")])
            canvas.put(cards, y, count(me.cards, "card") if units else f"{me.cards:>3}", "dim")
            canvas.line(stash, y, art.row(in_rainbow_order(me.stash), canvas.width - stash if wide else 0))
            note = [Span("away", "warn") if away else Span(level, "dim")]
            if end + width(note) + 1 < needs:
                canvas.line(end + 1, y, note)
            elif away:
                canvas.put(cards, y, "away".ljust(stash - cards), "warn")


def _name(name: str, initial: str) -> Line:
    """Where two share an initial, the second letter that tells them apart on the board stands out."""
    at = name.lower().find(initial[1:].lower(), 1) if initial[1:] else -1
    if at < 0:
        return [Span(name, "text", BOLD)]
    return [
        Span(name[0], "accent", BOLD),
        Span(name[1:at], "text", BOLD),
        Span(name[at], "accent", BOLD),
        Span(name[at + 1 :], "text", BOLD),
    ]
