"""Everyone's color, what they need next, their score, cards and stash."""

from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon.cards import in_rainbow_order
from engine.chameleon.view import ChameleonView
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, joined, tags, width
from tabletop_tui.tui.widgets.panel import Panel

from .spots import Player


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
    warnings = [[Span("!", "warn", BOLD)] * (len(left) == 1) for left in lefts]
    forms = (
        [[*art.bug(left[0]), *(Span(bug[0], bug, ART) for bug in left[1:])] for left in lefts],
        [art.bug(left[0]) for left in lefts],
        [art.packed(left[:1]) for left in lefts],
    )
    lines = (joined([*piece, *warning] for piece, warning in zip(form, warnings, strict=True)) for form in forms)
    return next((line for line in lines if width(line) <= columns), art.packed(me.needs)) or [Span(" -", "dim")]


class Players(Panel[tuple[Row, ...]]):
    def draw(self, canvas: Canvas, subject: tuple[Row, ...]) -> None:
        wide = canvas.width >= 56
        stash = canvas.width - (19 if wide else 5)
        points = stash - 9
        needs = points - max(6, (points - 14) * 2 // 3) - (canvas.width >= 40)
        canvas.heading("Players")
        canvas.put(needs - 1, 0, " needs ", "dim")
        canvas.put(points - 1, 0, " pts hand stash" + " " * wide, "dim")
        names = [row.name for row in subject]
        initials = tags(names, 1)
        for seat, (_, level, away, me, active) in enumerate(subject):
            y = 1 + seat
            canvas.spot(0, y, canvas.width, 1, Player(seat))
            if active:
                canvas.fill(0, y, canvas.width, 1, "bar")
                canvas.put(0, y, "►", "accent", BOLD)
            canvas.line(1, y, art.letters(me.colors))
            # On a crowded hex a player is one character, which is shown here unless it is the name's own.
            initial = f"{initials[seat]}:" * (initials[seat] not in (names[seat][:1], names[seat][-1:]))
            name = tags(names, needs - 5 - len(initial))[seat]
            end = canvas.line(4, y, [Span(initial, "dim"), Span(name, "text", BOLD)], needs - 1)
            canvas.line(needs, y, _needs(me, points - needs - (me.score < -9)), points)
            canvas.put(points, y, f"{me.score:>3}", "text", BOLD)
            canvas.put(points + 4, y, f"{me.cards:>3}", "dim")
            canvas.line(stash, y, art.row(in_rainbow_order(me.stash), canvas.width - stash if wide else 0))
            note = [Span("away", "warn") if away else Span(level, "dim")]
            if end + width(note) + 1 < needs:
                canvas.line(end + 1, y, note)
            elif away:
                canvas.line(points + 4, y, note)
