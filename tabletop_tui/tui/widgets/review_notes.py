"""What a review says beside the board: of one turn, or of the whole game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.review import Review, Turn
from engine.words import upper_first
from tabletop_tui.session import review_words as words
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, glyphs, labeled, paragraph, tags

from .chance_graph import TurnSpot
from .panel import Panel


def highlights(review: Review) -> dict[int, str]:
    """By turn: `1` to `3` for the costliest, and `*` for the best. They would jump about before all are judged."""
    if not review.done:
        return {}
    marks = {turn.number: str(place) for place, turn in enumerate(review.costliest, 1)}
    return marks | ({best.number: "*"} if (best := review.best) else {})


def highlight_line(review: Review, turn: Turn, columns: int) -> Line:
    worth = Span("best", "accent", BOLD) if turn == review.best else Span(words.signed(-turn.loss), "warn", BOLD)
    name = tags(review.names, columns - 15)[turn.seat]
    return [Span(f"Turn {turn.number:<3} {name}{' ' * (columns - 9 - len(glyphs(name)) - len(worth.text))}"), worth]


def turn_lines(review: Review, turn: Turn, played_first: bool, columns: int) -> list[Line]:
    """What is drawn on the board comes first, since a small window cuts the end off."""
    lines = paragraph(words.praise(review, turn), columns, "accent") if review.done and turn == review.best else []
    better = turn.better
    played = labeled("Played", words.played(review, turn), columns, "dim" if better and not played_first else "text")
    if not better:
        return [*(lines or paragraph(words.cost(turn), columns, "accent" if turn.verdict else "dim")), *played]
    advice = paragraph(words.why(better), columns, "dim" if played_first else "accent")
    advice += paragraph(f"{upper_first(better.line)}.", columns, "dim" if played_first else "text")
    if better.at != turn.at:
        advice += labeled("In place of", f"{upper_first(better.instead_of)}.", columns, "dim")
    return [*lines, *played, *advice] if played_first else [*lines, *advice, *played]


def table(review: Review, rows: Mapping[str, Sequence[object]], columns: int) -> list[Line]:
    """A column for each player."""
    label = max(map(len, rows))
    each = min(12, (columns - label) // len(review.players))

    def cells(row: Sequence[object]) -> str:
        return "".join(" " * (each - len(glyphs(str(cell)))) + str(cell) for cell in row)

    lines = [[Span(upper_first(name).ljust(label), "dim"), Span(cells(row))] for name, row in rows.items()]
    return [[Span(" " * label + cells(tags(review.names, each - 1)), "text", BOLD)], *lines]


def figures(review: Review, columns: int) -> list[Line]:
    """Skill and luck once every turn is judged, and the counts."""
    return table(review, {**(words.swings(review) if review.done else {}), **review.figures}, columns)


def figures_explained(review: Review, columns: int) -> list[Line]:
    meaning = (
        "Choices and dice add up to how far a player's chance to win moved, from the first turn to the result. "
        "Choices above 0% did better for that player than usual play."
    )
    return [
        *figures(review, columns),
        [],
        *paragraph(meaning if review.done else words.progress(review), columns, "dim"),
    ]


class Notes(NamedTuple):
    review: Review
    turn: Turn | None
    """None is for the whole game."""
    played_first: bool


class ReviewNotes(Panel[Notes]):
    def draw(self, canvas: Canvas, subject: Notes) -> None:
        review, turn, played_first = subject
        if turn:
            self._turn(canvas, review, turn, played_first)
            return
        y, lines = self._game(canvas, review), figures(review, canvas.width)
        if canvas.width >= 21 + 6 * len(review.players) and y + 2 + len(lines) <= canvas.height:
            canvas.heading("Skill, luck and counts", y=y + 1)
            canvas.lines(0, y + 2, lines)
        elif review.done:
            self._swings(canvas, review, y + (y + 2 + len(review.players) < canvas.height))

    def _turn(self, canvas: Canvas, review: Review, turn: Turn, played_first: bool) -> None:
        loss = [Span(f"gave away {turn.loss:.0%}", "warn", BOLD)] if turn.better else []
        best = review.done and turn == review.best
        canvas.heading(words.title(review, turn), [Span("best turn", "accent", BOLD)] if best else loss)
        lines = turn_lines(review, turn, played_first, canvas.width - 1)
        canvas.lines(0, 1, lines)
        if len(lines) >= canvas.height:
            canvas.right(canvas.height - 1, [Span(" …", "dim")])

    def _game(self, canvas: Canvas, review: Review) -> int:
        if not review.done:
            canvas.heading("Judging the turns", [Span(f"{review.judged} of {len(review.turns)}", "dim")])
            done = canvas.width * review.judged // len(review.turns)
            canvas.line(0, 1, [Span("█" * done, "accent"), Span("░" * (canvas.width - done), "line")])
            return canvas.lines(0, 3, paragraph(review.note, canvas.width, "warn"))
        canvas.heading("Costliest turns" if review.costliest else "No turn gave much away")
        marks = highlights(review)
        for y, (number, mark) in enumerate(marks.items(), 1):
            line = highlight_line(review, review.turns[number - 1], min(canvas.width, 36) - 3)
            canvas.line(0, y, [Span(f"{mark}  ", "accent", BOLD), *line])
            canvas.spot(0, y, canvas.width, 1, TurnSpot(number))
        return 1 + len(marks)

    def _swings(self, canvas: Canvas, review: Review, top: int) -> None:
        """A row for each player, which fits the smallest window."""
        canvas.heading("What moved each one's chance", y=top)
        canvas.right(top + 1, [Span(f"{heading:>9}", "dim") for heading in ("own play", "rivals'", "luck")])
        for seat, name in enumerate(tags(review.names, canvas.width - 24)):
            canvas.right(top + 2 + seat, [Span(f"{row[seat]:>9}") for row in words.swings(review).values()])
            canvas.put(0, top + 2 + seat, name, "text", BOLD)
