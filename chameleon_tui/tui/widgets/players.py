"""Everyone's color, score, cards and stash."""

from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon.cards import in_rainbow_order
from engine.chameleon.view import ChameleonView
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span, joined, tags
from tabletop_tui.tui.widgets.panel import Panel


class Row(NamedTuple):
    name: str
    presence: str
    """A bot's level, or that a person is away."""
    me: ChameleonView
    active: bool


class Players(Panel[tuple[Row, ...]]):
    """With two rows a player, the second shows what their objectives still need."""

    def draw(self, canvas: Canvas, subject: tuple[Row, ...]) -> None:
        wide, rows = canvas.width >= 52, (canvas.height - 1) // len(subject)
        stash = canvas.width - (15 if wide else 5)
        canvas.heading("Players", [Span("pts hand stash" + " " * (10 * wide), "dim")])
        names = [row.name for row in subject]
        initials = tags(names, 1)
        for seat, (_, presence, me, active) in enumerate(subject):
            y = 1 + seat * rows
            if active:
                canvas.fill(0, y, canvas.width, rows, "lit")
            canvas.put(0, y, "►" if active else " ", "cursor", BOLD)
            canvas.line(1, y, art.color_card(me.colors))
            # On a crowded hex a player is one character, which is shown here unless it is the name's own.
            initial = initials[seat] if initials[seat] not in (names[seat][:1], names[seat][-1:]) else ""
            note = Span(f" {presence}".rstrip(), "warn" if presence == "away" else "dim")
            name = tags(names, max(5, stash - 15 - len(note.text) - 2 * bool(initial)))[seat]
            canvas.line(5, y, [Span(f"{initial}:" * bool(initial), "dim"), Span(name, "text", BOLD), note], stash - 9)
            canvas.put(stash - 9, y, f"{me.score:>3}", "text", BOLD)
            canvas.put(stash - 5, y, f"{me.cards:>3}", "dim")
            canvas.line(stash, y, (art.bugs if wide else art.packed)(in_rainbow_order(me.stash)))
            if rows > 1:
                needs = [art.packed(claim.left) for claim in me.tableau if claim.left]
                canvas.line(5, y + 1, [Span("needs " if needs else "no open objective", "dim"), *joined(needs)])
