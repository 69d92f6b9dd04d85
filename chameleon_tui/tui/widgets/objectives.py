"""The objectives on offer, a player's own, and their rivals'. Each has the number that the prompts give it."""

from collections.abc import Sequence
from typing import NamedTuple

from chameleon_tui.tui import art
from chameleon_tui.tui.sprites import BUGS
from engine.chameleon.cards import Claim, Objective
from engine.chameleon.view import ChameleonView
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, glyphs, width
from tabletop_tui.tui.widgets.panel import Panel

from .spots import ObjectiveOnOffer, OwnObjective, PlayerSpot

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
                    art.draw(canvas, left, y + 1, art.drawing(_BEETLES[2], (color,), canvas.filled))
            else:
                canvas.center(y + 1, art.row(card.bugs, (across - 2) // longest * len(card.bugs)), x + 1, across - 2)


class Own(NamedTuple):
    name: str
    seat: int
    me: ChameleonView
    key: str
    """The one that shows every tableau whole."""
    can_eat: bool = True
    """Whether any turn is still to come in which they could."""


class Tableau(Panel[Own]):
    def draw(self, canvas: Canvas, subject: Own) -> None:
        name, seat, me, key, can_eat = subject
        claims, room = me.open_claims, canvas.height - 1
        done = len(me.tableau) - len(claims)
        canvas.heading(f"{name}'s objectives", [Span(f"{done} done", "dim")] if done else ())
        canvas.spot(0, 0, canvas.width, 1, PlayerSpot(seat))
        if not claims:
            canvas.put(1, 1, "Eat a bug to take an offer." if can_eat else "None unfinished.", "dim")
            return
        rows = min(3, room // len(claims))
        longest = max(len(claim.left) for _, claim in claims)
        if rows > 2 and 8 * longest + 20 > canvas.width:
            rows = 2
        if rows > 1 and _PITCH * longest + 15 <= canvas.width:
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
        x, pitch = 9, 8 if rows > 2 else _PITCH
        for place, color in enumerate(claim.order):
            if place < claim.filled:
                x = canvas.line(x, y + 1, [Span(color[0], color, ART), Span("✓ ", "dim")])
                continue
            if place == claim.filled:
                x = canvas.put(x, y + 1, "► ", "accent", BOLD)
                canvas.fill(x - 1, y, pitch + 1, rows, "lit")
            art.draw(canvas, x, y, art.drawing(_BEETLES[rows], (color,), canvas.filled))
            x += pitch + 1 if place == claim.filled else pitch
        if claim.needs and x + 7 + len(claim.needs) <= canvas.width:
            canvas.line(x, y + 1, [Span("needs ", "dim"), Span(claim.needs, claim.needs, BOLD)])


class Rival(NamedTuple):
    name: str
    seat: int
    me: ChameleonView


class Rivals(Panel[tuple[Rival, ...]]):
    def draw(self, canvas: Canvas, subject: tuple[Rival, ...]) -> None:
        canvas.heading("Rivals' objectives" if len(subject) > 1 else f"{subject[0].name}'s objectives")
        x, y = 1 if len(subject) == 1 else 2 + max(len(glyphs(rival.name)) for rival in subject), 1
        for name, seat, me in subject:
            canvas.spot(0, y, canvas.width, len(me.open_claims), PlayerSpot(seat))
            if me.open_claims and len(subject) > 1:
                canvas.put(1, y, name, "text", BOLD)
            y = canvas.lines(x, y, (claim_line(number, claim, canvas.width - x) for number, claim in me.open_claims))
