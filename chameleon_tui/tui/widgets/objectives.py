"""The objectives on offer, and a player's tableau."""

from collections.abc import Sequence

from chameleon_tui.tui import art
from engine.chameleon.cards import Claim, Objective
from engine.chameleon.view import ChameleonView
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, width
from tabletop_tui.tui.widgets.panel import Panel


def points(card: Objective) -> Span:
    return Span(f"{card.points}pt ", "text", BOLD)


def claim_line(claim: Claim, columns: int) -> Line:
    line = [points(claim.card), *art.claim(claim)]
    note = [Span(" needs ", "dim"), Span(claim.needs, claim.needs)] if claim.needs else [Span("  complete", "accent")]
    return [*line, *note] if width([*line, *note]) <= columns else line


class Offers(Panel[tuple[Sequence[Objective], int]]):
    """Takes the cards and the size of the deck."""

    def draw(self, canvas: Canvas, subject: tuple[Sequence[Objective], int]) -> None:
        cards, left = subject
        canvas.heading("Objectives on offer", [Span(f"{left} more", "dim")])
        rows, across = (canvas.height - 1) // 2, canvas.width // 2
        for index, card in enumerate(cards):
            if rows < 3:
                bugs = art.strip(card.bugs) if 2 * len(card.bugs) + 5 < across else [Span(" "), *art.packed(card.bugs)]
                canvas.line(1 + index % 2 * across, 1 + index // 2 * 2, [Span(f"{card.points}pt", "text", BOLD), *bugs])
                continue
            x, y = index % 2 * across, 1 + index // 2 * rows
            canvas.fill(x, y, across, rows, "panel")
            canvas.frame(x, y, across, rows)
            canvas.put(x + 2, y, f" {card.points} points ", "text", BOLD)
            step = min(5, (across - 2) // len(card.bugs))
            if step < 3:
                canvas.center(y + rows - 2, art.strip(card.bugs), x + 1, across - 2)
                continue
            start = x + (across - step * len(card.bugs) + step - 2) // 2
            for place, color in enumerate(card.bugs):
                canvas.line(start + place * step, y + 1, art.bug(color))
                if rows > 3:
                    canvas.put(start + place * step, y + 2, color[:3], color)


class Tableau(Panel[tuple[str, ChameleonView, str]]):
    """Takes a name, the chameleon, and the key that shows every tableau whole."""

    def draw(self, canvas: Canvas, subject: tuple[str, ChameleonView, str]) -> None:
        name, me, key = subject
        done = sum(not claim.needs for claim in me.tableau)
        canvas.heading(f"{name}'s objectives", [Span(f"{done} done", "dim")] if done else ())
        claims = sorted(me.tableau, key=lambda claim: (not claim.needs, len(claim.left)))
        rows = canvas.height - 1
        if len(claims) - done > rows:
            rows -= 1
            canvas.put(1, canvas.height - 1, f"and {len(claims) - done - rows} more: {key} shows all", "dim")
        canvas.lines(1, 1, [claim_line(claim, canvas.width - 1) for claim in claims[:rows]])
        if not claims:
            canvas.put(1, 1, "Eat a bug to take an offer.", "dim")
