"""What a review shows beside the board: the graph of the chances, over the words on one turn or on the whole game."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engine.review import Review, Turn
from engine.words import upper_first
from tabletop_tui.session import review_words as words
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, glyphs, labeled, paragraph, tags, width

from .panel import Panel

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_INKS = ("accent", "blue", "pink", "violet")
_LOWEST_GRAPH, _TALLEST_GRAPH = 3, 20
_USUAL_ADVICE = 8
"""Rows that are kept for the words in any case, so that the graph stands still from turn to turn."""
_WIDEST_LIST = 56
_LABEL_COLUMNS = 21
_ROOMY = 24
_MEANING = (
    "Choices and dice add up to the whole change in a player's chance. Choices count all turns, not only what was "
    "given away. Above 0% beats the normal bot's usual play."
)


class TurnSpot(NamedTuple):
    """The result counts as the turn after the last."""

    number: int


class ReviewPane(Panel[Review, Turn | None, bool]):
    def draw(self, canvas: Canvas, review: Review, turn: Turn | None, as_played: bool) -> None:
        """Without a turn it shows the whole game. `as_played`, the board shows that and not the better line."""
        if turn:
            needed = 1 + len(_about_turn(review, turn, as_played, canvas.width)[0])
            draw_words = partial(_draw_turn, review, turn, as_played)
        else:
            needed = 2 + len(highlights(review)) + len(_about_game(review, canvas.width)[0])
            draw_words = partial(_draw_game, review)
        # The graph takes what the first words leave, up to two fifths of the pane. It gives way rather than cut them.
        spare = canvas.height - max(needed, _USUAL_ADVICE)
        rows = max(_LOWEST_GRAPH, min(spare, 2 * canvas.height // 5, _TALLEST_GRAPH))
        if turn and needed > canvas.height - rows:
            rows = 0
        canvas.inset(0, 0, canvas.width, rows, partial(_draw_graph, review, turn))
        top = rows + 1 if canvas.height >= _ROOMY else rows
        canvas.inset(0, top, canvas.width, canvas.height - top, draw_words)


def highlights(review: Review) -> dict[int, str]:
    """By turn: `1` to `3` for the costliest, and `*` for the best. They would jump about before all are judged."""
    if not review.done:
        return {}
    marks = {turn.number: str(place) for place, turn in enumerate(review.costliest, 1)}
    return marks | ({best.number: "*"} if (best := review.best) else {})


# The graph


def _draw_graph(review: Review, turn: Turn | None, canvas: Canvas) -> None:
    """A band for each player, so that none is told apart by color alone. Two players' chances mirror each other."""
    points, marks, players = review.course, highlights(review), len(review.players)
    cursor, height = turn.number if turn else len(points), canvas.height - 2
    learner = (review.to_learn_from() or review.turns)[0].seat
    if players > 2 and height >= players:
        seats: Sequence[int] = range(players)
    else:
        seats = [turn.seat if turn and players > 2 else learner]
    rows, names = height // len(seats), tags(review.names, max(3, canvas.width // 8))
    left = max(len(glyphs(name)) for name in names) + 6
    columns = canvas.width - left

    def column_of(number: int) -> int:
        return (2 * number - 1) * columns // (2 * len(points))

    def label(seat: int, y: int) -> None:
        canvas.put(0, y, names[seat], _INKS[seat], BOLD)
        canvas.put(left - 5, y, f"{words.percent(points[cursor - 1][seat]):>4}")

    # A long game has more turns than there are columns. The cursor's and the marked ones always get theirs.
    numbers = [1 + (2 * x + 1) * len(points) // (2 * columns) for x in range(columns)]
    for number in (*reversed(marks), cursor):
        numbers[column_of(number)] = number
    canvas.heading("Chance to win", [Span(words.when(turn).lower() if turn else "result", "dim")])
    for band, seat in enumerate(seats):
        bottom = (band + 1) * rows
        label(seat, bottom)
        # Letters keep the bands apart where there may be no color.
        full = tags(review.names, 1)[seat] if canvas.ascii else "█"
        for x, number in enumerate(numbers):
            eighths = max(1, round(points[number - 1][seat] * rows * 8))
            ink, ground = ("cursor", "lit") if number == cursor else (_INKS[seat], "panel")
            for row in range(rows):
                part = max(0, eighths - 8 * row)
                canvas.put(left + x, bottom - row, full if part >= 8 else _EIGHTHS[part], ink, ART, ground)
    if players == 2 and rows > 1:
        label(1 - learner, 1)

    y = 1 + rows * len(seats)
    for x, number in enumerate(numbers):
        canvas.spot(left + x, 1, 1, y, TurnSpot(number))
    for number, mark in reversed(marks.items()):
        canvas.put(left + column_of(number), y, mark, "warn" if mark.isdigit() else "accent", BOLD)
    canvas.put(left + column_of(cursor), y, marks.get(cursor, "▲"), "ground", BOLD, "cursor")


# The words


def _draw_paragraphs(canvas: Canvas, y: int, paragraphs: Sequence[Sequence[Line]]) -> None:
    """As many as fit whole, since half of a line of moves would mislead. The first is shown in any case."""
    spaced = y + sum(len(lines) + 1 for lines in paragraphs) <= canvas.height + 1
    for place, lines in enumerate(paragraphs):
        if place == 0 or y + len(lines) <= canvas.height:
            y = canvas.lines(0, y, lines) + (1 if spaced else 0)
    if y > canvas.height + 1 or (y > canvas.height and not spaced):
        canvas.right(canvas.height - 1, [Span(" …", "dim")])


def _about_turn(review: Review, turn: Turn, as_played: bool, columns: int) -> list[list[Line]]:
    """Paragraphs, the most wanted first."""
    better = turn.better
    played = labeled("Played", words.played(review, turn), columns, "dim" if better and not as_played else "text")
    course = paragraph(words.course(review, turn), columns, "dim")
    if not better:
        verdict = words.praise(review, turn) if review.done and turn == review.best else words.cost(turn)
        return [paragraph(verdict, columns, "accent" if turn.verdict else "dim"), played, course]
    advice = [*paragraph(better.change, columns), *paragraph(words.reason(better), columns, "accent")]
    in_full = labeled("In full", f"{upper_first(better.line)}.", columns, "dim")
    return [played, advice, in_full, course] if as_played else [advice, in_full, played, course]


def turn_lines(review: Review, turn: Turn, columns: int) -> list[Line]:
    return [line for lines in _about_turn(review, turn, False, columns) for line in (*lines, [])]


def _worth(review: Review, turn: Turn) -> Line:
    if review.done and turn == review.best:
        return [Span("best turn", "accent", BOLD)]
    return [Span(f"gave away {words.percent(turn.loss)}", "warn", BOLD)] if turn.better else []


def _draw_turn(review: Review, turn: Turn, as_played: bool, canvas: Canvas) -> None:
    canvas.heading(words.title(review, turn), _worth(review, turn))
    _draw_paragraphs(canvas, 1, _about_turn(review, turn, as_played, canvas.width))


def _about_game(review: Review, columns: int) -> list[list[Line]]:
    """Paragraphs, the most wanted first."""
    remarks = [paragraph(remark, columns, "warn") for remark in words.remarks(review)]
    swings = words.swings(review)
    if columns < _LABEL_COLUMNS + 4 * len(review.players):
        swings = dict(zip(("own play", "rivals", "luck"), swings.values(), strict=True))
    tables: list[Mapping[str, Sequence[object]]] = [swings, review.figures] if review.done else [review.figures]
    return [*remarks, *(_table(review, rows, columns) for rows in tables), paragraph(_MEANING, columns, "dim")]


def game_lines(review: Review, columns: int) -> list[Line]:
    paragraphs = [paragraph(words.turning_point(review), columns), *_about_game(review, columns)]
    return [line for lines in paragraphs for line in (*lines, [])]


def _table(review: Review, rows: Mapping[str, Sequence[object]], columns: int) -> list[Line]:
    """A column for each player."""
    players = len(review.players)
    label = max(map(len, rows)) if columns < _LABEL_COLUMNS + 6 * players else _LABEL_COLUMNS
    each = min(12, (columns - label) // players)

    def cells(row: Sequence[object]) -> str:
        return "".join(" " * (each - len(glyphs(str(cell)))) + str(cell) for cell in row)

    lines = [[Span(upper_first(name).ljust(label), "dim"), Span(cells(row))] for name, row in rows.items()]
    return [[Span(" " * label + cells(tags(review.names, max(1, each - 1))), "text", BOLD)], *lines]


def _draw_game(review: Review, canvas: Canvas) -> None:
    marks, y = highlights(review), 1
    if review.done:
        canvas.heading("Costliest turns" if review.costliest else "No costly turn was found")
    else:
        canvas.heading("Judging the turns", [Span(f"{review.judged} of {len(review.turns)}", "dim")])
        done = canvas.width * review.judged // len(review.turns)
        y = canvas.lines(0, 1, [[Span("█" * done, "accent", ART), Span("░" * (canvas.width - done), "line", ART)]])
    for number, mark in marks.items():
        turn, end = review.turns[number - 1], min(canvas.width, _WIDEST_LIST)
        worth = _worth(review, turn)
        canvas.line(0, y, [Span(f"{mark} ", "accent", BOLD), Span(words.title(review, turn))], end - width(worth) - 1)
        canvas.line(end - width(worth), y, worth)
        canvas.spot(0, y, canvas.width, 1, TurnSpot(number))
        y += 1
    paragraphs = _about_game(review, canvas.width)
    fitting = [lines for lines in paragraphs if y + len(lines) <= canvas.height]
    if fitting and y + len(fitting[0]) < canvas.height:
        y += 1
    _draw_paragraphs(canvas, y, fitting)
