"""The objectives on offer, and a player's own. Each has the number that the prompts give it."""

from collections.abc import Sequence
from typing import NamedTuple

from chameleon_tui.tui import art
from chameleon_tui.tui.sprites import BUGS
from engine.chameleon.cards import Claim, Objective
from engine.chameleon.view import ChameleonView
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, width
from tabletop_tui.tui.widgets.panel import Panel

from .spots import ObjectiveOnOffer, OwnObjective, Player

_BEETLES = {3: BUGS["large"], 2: BUGS["medium"]}
"""By their rows."""
_PITCH = 6


def claim_line(number: int, claim: Claim, columns: int) -> Line:
    start = [Span(f"#{number} ", "accent", BOLD), Span(f"{claim.card.points}pt ", "text", BOLD)]
    line = [*start, *art.claim(claim, columns - width(start))]
    note = [Span(" needs ", "dim"), Span(claim.needs, claim.needs)] if claim.needs else [Span(" complete", "accent")]
    return [*line, *note] if width([*line, *note]) <= columns else line


class Offers(Panel[tuple[Sequence[Objective], int]]):
    """Takes the cards and the size of the deck."""

    def draw(self, canvas: Canvas, subject: tuple[Sequence[Objective], int]) -> None:
        cards, left = subject
        canvas.heading("Objectives on offer", [Span(f"{left} more", "dim")])
        rows, across = (canvas.height - 1) // 2, canvas.width // 2
        longest = max((len(card.bugs) for card in cards), default=0)
        for index, card in enumerate(cards):
            x, y = index % 2 * across, 1 + index // 2 * rows
            canvas.spot(x, y, across, rows, ObjectiveOnOffer(index))
            number, points = Span(f"{index + 1}", "accent", BOLD), Span(f"{card.points}pt", "dim")
            if rows < 3:
                bugs = art.row(card.bugs, (across - 7) // longest * len(card.bugs))
                canvas.line(x + 1, y, [number, Span(" "), points, Span(" "), *bugs], x + across)
                continue
            canvas.frame(x, y, across, rows)
            canvas.line(x + 2, y, [Span(" "), number, Span(f"  {card.points} points ", "dim")], x + across)
            pitch = min(_PITCH, (across - 2) // longest)
            if rows > 3 and pitch >= _PITCH - 1:
                for place, color in enumerate(card.bugs):
                    left = x + (across + 1 - pitch * len(card.bugs)) // 2 + pitch * place
                    art.draw(canvas, left, y + 1, art.drawing(_BEETLES[2], (color,), self.filled))
            else:
                canvas.center(y + 1, art.row(card.bugs, (across - 2) // longest * len(card.bugs)), x + 1, across - 2)


class Own(NamedTuple):
    name: str
    seat: int
    me: ChameleonView
    key: str
    """The one that shows every tableau whole."""


class Tableau(Panel[Own]):
    def draw(self, canvas: Canvas, subject: Own) -> None:
        name, seat, me, key = subject
        claims, room = me.open_claims, canvas.height - 1
        done = len(me.tableau) - len(claims)
        canvas.heading(f"{name}'s objectives", [Span(f"{done} done", "dim")] if done else ())
        canvas.spot(0, 0, canvas.width, 1, Player(seat))
        if not claims:
            canvas.put(1, 1, "Eat a bug to take an offer.", "dim")
            return
        rows = min(3, room // len(claims))
        if rows > 1 and all(_PITCH * len(claim.order) + 9 <= canvas.width for _, claim in claims):
            for place, (number, claim) in enumerate(claims):
                self._large(canvas, 1 + place * rows, rows, number, claim)
            return
        if len(claims) > room:
            claims = claims[: room - 1]
            canvas.put(1, room, f"and {len(me.open_claims) - len(claims)} more: {key} shows all", "dim")
        for y, (number, claim) in enumerate(claims, 1):
            canvas.line(1, y, claim_line(number, claim, canvas.width - 1))
            canvas.spot(0, y, canvas.width, 1, OwnObjective(number - 1))

    def _large(self, canvas: Canvas, y: int, rows: int, number: int, claim: Claim) -> None:
        canvas.spot(0, y, canvas.width, rows, OwnObjective(number - 1))
        canvas.line(1, y + 1, [Span(f"#{number} ", "accent", BOLD), Span(f"{claim.card.points}pt", "text", BOLD)])
        x = 9
        for place, color in enumerate(claim.order):
            if place < claim.filled:
                x = canvas.line(x, y + 1, [Span(color[0], color, ART), Span("✓ ", "dim")])
                continue
            if place == claim.filled:
                x = canvas.put(x, y + 1, "► ", "accent", BOLD)
                canvas.fill(x - 1, y, _PITCH + 1, rows, "lit")
            art.draw(canvas, x, y, art.drawing(_BEETLES[rows], (color,), self.filled))
            x += _PITCH + (place == claim.filled)
        if claim.needs and x + 7 + len(claim.needs) <= canvas.width:
            canvas.right(y + 1, [Span("needs ", "dim"), Span(claim.needs, claim.needs, BOLD)], 1)
