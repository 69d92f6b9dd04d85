"""Each player's chance to win through a game: a band each, so that none is told apart by color alone."""

from typing import NamedTuple

from engine.review import Review
from tabletop_tui.session.review_words import percent
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span, glyphs, tags

from .panel import Panel

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_INKS = ("accent", "blue", "pink", "orange")


class TurnSpot(NamedTuple):
    """The result counts as the turn after the last."""

    number: int


class Chart(NamedTuple):
    review: Review
    cursor: int
    marks: dict[int, str]
    """Letters under the graph, by turn."""


class ChanceGraph(Panel[Chart]):
    def draw(self, canvas: Canvas, subject: Chart) -> None:
        review, cursor, marks = subject
        points = review.course
        left = min(max(len(glyphs(name)) for name in (*review.names, "100%")), canvas.width // 5) + 1
        columns, rows = canvas.width - left, (canvas.height - 2) // len(review.players)

        def column_of(number: int) -> int:
            return (2 * number - 1) * columns // (2 * len(points))

        # A long game has more turns than there are columns. The cursor's and the marked ones always get theirs.
        numbers = [1 + (2 * x + 1) * len(points) // (2 * columns) for x in range(columns)]
        for number in (*reversed(marks), cursor):
            numbers[column_of(number)] = number
        for x, number in enumerate(numbers):
            canvas.spot(left + x, 1, 1, canvas.height - 1, TurnSpot(number))

        initials = tags(review.names, 1)
        canvas.heading("Chance to win", [Span(f"turn {cursor}" if cursor < len(points) else "result", "dim")])
        for seat, name in enumerate(tags(review.names, left - 1)):
            top = 1 + seat * rows
            canvas.put(0, top, name, _INKS[seat], BOLD)
            canvas.put(0, top + 1, percent(points[cursor - 1][seat]))
            for x, number in enumerate(numbers):
                here = x == column_of(cursor)
                eighths = max(1, round(points[number - 1][seat] * rows * 8))
                for row in range(rows):
                    glyph = _EIGHTHS[min(8, max(0, eighths - 8 * (rows - 1 - row)))]
                    # Letters keep the bands apart where there may be no color.
                    glyph = (
                        "│" if here and glyph == " " else initials[seat] if glyph in "▆▇█" and canvas.ascii else glyph
                    )
                    canvas.put(left + x, top + row, glyph, "cursor" if here else _INKS[seat], ART, "panel")

        y = 1 + rows * len(review.players)
        for number, mark in reversed(marks.items()):
            canvas.put(left + column_of(number), y, mark, "warn" if mark.isdigit() else "accent", BOLD)
        canvas.put(left + column_of(cursor), y, marks.get(cursor, "▲"), "ground", BOLD, "cursor")
