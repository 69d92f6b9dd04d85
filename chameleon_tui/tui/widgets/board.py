"""The 19-hex board. The position is drawn once and kept, so that a key redraws only the cursor and the arrows."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from chameleon_tui.tui import art
from chameleon_tui.tui.scene import Arrow, Mark, Scene
from engine.chameleon.board import PLACES, SPACES
from engine.chameleon.cards import COLORS
from engine.chameleon.food_chain import scared_bugs, snake_on
from engine.chameleon.view import View
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN, RIM, Cell, Span, tags, width
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel

from . import hexes as tiles
from .crowd import Crowd, Look, Occupant, Placed, arrange
from .hexes import Hexes
from .spots import BugOn, ColorOnOffer, SnakeOn, Space, Supply

_EMPTY = " ▀▄▗▖▝▘▛▜▟▙_╱╲"


class HexBoard(Panel[Scene]):
    """Draws the largest board that fits, in the middle."""

    def __init__(self) -> None:
        super().__init__()
        self._still: object = None
        self._position = Canvas(0, 0)
        self._spots: list[tuple[range, range, object]] = []

    def draw(self, canvas: Canvas, subject: Scene) -> None:
        look = Look(Hexes.within(canvas.width, canvas.height), canvas.filled, canvas.ascii)
        hexes = look.hexes
        if hexes.width > canvas.width or hexes.least_height > canvas.height:
            return
        rows = range(hexes.height) if hexes.height <= canvas.height else range(1, min(hexes.height, canvas.height + 1))
        left, top = (canvas.width - hexes.width) // 2, (canvas.height - len(rows)) // 2
        still = look, rows, left, top, subject._replace(cursor=None, ghost=None, arrows=())
        if still != self._still:
            self._still, self._position = still, _position(look, subject, rows)
            placed = Canvas(0, 0)
            for xs, ys, meaning in self._position.spots:
                placed.spot(xs.start + left, ys.start + top - rows.start, len(xs), len(ys), meaning)
            self._spots = placed.spots
        board = Canvas(hexes.width, hexes.height, self.ground, canvas.ascii)
        board.rows = [row[:] for row in self._position.rows]
        if subject.cursor:
            _cursor(board, look, subject.cursor, at_home=subject.cursor == _home(subject.view))
        _arrows(board, hexes, subject.arrows)
        if ghost := subject.ghost:
            (x1, y1), (x2, y2) = hexes.middle(ghost.start), hexes.middle(ghost.end)
            x, y = round(x1 + (x2 - x1) * ghost.progress), round(y1 + (y2 - y1) * ghost.progress)
            board.line(x - width(ghost.piece) // 2, y, ghost.piece)
        board.rows = board.rows[rows.start : rows.stop]
        canvas.paste(board, left, top)
        canvas.spots += self._spots


def _home(view: View) -> int | None:
    """The space of the player's own chameleon, while the game lasts."""
    return None if view.decision == "over" else view.chameleons[view.own_seat].space


def _position(look: Look, scene: Scene, rows: range) -> Canvas:
    """Only those `rows` will be seen."""
    hexes, view, marks = look.hexes, scene.view, scene.marks
    canvas = Canvas(hexes.width, hexes.height, ascii_only=look.ascii)
    _corners(canvas, look, scene, rows)
    if not (look.filled or hexes.flat):  # Neighbors share their outlines, so these come before any contents.
        for space in SPACES:
            tiles.blank(canvas, hexes, space)
            tiles.outline(canvas, hexes, space, "line")
        for space in marks:
            tiles.outline(canvas, hexes, space, "accent")
    # The most crowded come last, since they may bulge over a neighbor's corners.
    for space, crowd in sorted(_crowds(scene, hexes), key=lambda each: len(each[1].occupants)):
        runs, spots = _hex(look, space, crowd, marks.get(space))
        for x, y, cells in runs:
            canvas.rows[y][x : x + len(cells)] = cells
        canvas.spots += spots
    if look.filled and not hexes.flat and (home := _home(view)):
        tiles.ring(canvas, hexes, home, "select")
    _arrows(canvas, hexes, () if hexes.flat else scene.trails)
    return canvas


def _crowds(scene: Scene, hexes: Hexes) -> Iterator[tuple[int, Crowd]]:
    view, names, initials = scene.view, tags(scene.names, max(3, hexes.edge - 6)), art.initials(scene.names)
    for space in SPACES:
        occupants = tuple(
            Occupant(me.colors, names[seat], initials[seat], seat == view.own_seat and space == _home(view))
            for seat, me in enumerate(view.chameleons)
            if me.space == space
        )
        signs = [(color, "!") for color in (scared_bugs(view, space) if space == view.scare else ())]
        signs += [(color, "+") for color, at in scene.new if at == space]
        eaten = tuple(color for color, at in scene.eaten if at == space and not hexes.flat)
        yield space, Crowd(occupants, snake_on(view, space), view.bugs[space], tuple(signs), eaten)


# One hex


@lru_cache(maxsize=256)
def _hex(
    look: Look, space: int, crowd: Crowd, mark: Mark | None
) -> tuple[list[tuple[int, int, list[Cell]]], list[tuple[range, range, object]]]:
    """Its cells, as runs with their column and row, and its spots. They are kept, since a move changes few hexes."""
    hexes, sign = look.hexes, _sign(mark, look.hexes)
    canvas = Canvas(hexes.width, hexes.height)
    blank, (left, top, _) = canvas.rows[0][0], hexes.inside(space)[0]
    own = any(who.own for who in crowd.occupants)
    # The cursor's brackets need a column after the number.
    placed = arrange(look, crowd, (len(str(space)) + 2, len(sign) + 1 if sign else 0))
    surface, reaches_edge = _surface(space, own, mark), _reaches_edge(hexes, placed)
    lowered = hexes.lowered(space) and not reaches_edge
    if hexes.flat:
        rim = "select" if own else surface if look.filled else "accent" if mark else "line"
        tiles.flat_tile(canvas, hexes, space, surface if look.filled else "leaf1", rim, look.filled, lowered)
    elif look.filled:
        tiles.fill(canvas, hexes, space, surface)
    else:
        tiles.blank(canvas, hexes, space)
    if look.filled and reaches_edge:
        canvas.fill(left, top + hexes.rows - 1, hexes.edge, 1, surface)

    for x, y, across in hexes.inside(space):
        canvas.spot(x - 1, y, across + 2, 1, Space(space))
    top += 1 if lowered else 0
    canvas.put(left, top, str(space), "text" if mark else "dim", BOLD if mark else PLAIN)
    canvas.put(left + hexes.edge - len(sign), top, sign, "accent", BOLD)
    for x, y, shape in placed:
        art.draw(canvas, left + x, top + y, shape.drawing)
        if shape.color:
            meaning = (SnakeOn if shape.kind == "snake" else BugOn)(space, shape.color)
            canvas.spot(left + x, top + y, *art.size(shape.drawing), meaning)

    runs = []
    for x, y, across in hexes.inside(space):
        # The corners of the upper rows lie outside the hex, and so may the ends of a crowd.
        row, end = canvas.rows[y], x + across
        start = x - 1 if x > 0 and row[x - 1] != blank else x
        runs.append((start, y, row[start : end + 1 if end < hexes.width and row[end] != blank else end]))
    return runs, canvas.spots


def _reaches_edge(hexes: Hexes, placed: Placed) -> bool:
    return any(y + len(shape.drawing) == hexes.rows for _, y, shape in placed)


def _surface(space: int, own: bool, mark: Mark | None) -> str:
    if mark:
        return "food" if mark.food else "reach"
    column, row = PLACES[space]
    return "ground" if own else f"leaf{(row + 3 * column) // 2 % 3 + 1}"


def _sign(mark: Mark | None, hexes: Hexes) -> str:
    if not mark:
        return ""
    cost = "●" * mark.cost if 0 < mark.cost <= 3 else f"{mark.cost}●" if mark.cost else "•"
    if not mark.food:
        return cost
    star = "★" if mark.wanted else "☆"
    return f"{star} eat {cost}" if hexes.edge >= 11 else star + cost


# What moves with a key


def _number_at(canvas: Canvas, hexes: Hexes, space: int) -> tuple[int, int]:
    x, y, _ = hexes.inside(space)[0]
    return (x, y) if canvas.rows[y][x][0] == str(space)[0] or not hexes.flat else (x, y + 1)


def _cursor(canvas: Canvas, look: Look, space: int, at_home: bool) -> None:
    hexes = look.hexes
    if not (hexes.flat or look.filled):
        tiles.outline(canvas, hexes, space, "cursor")
    elif not (hexes.flat or at_home):  # The player's own space has a ring already.
        tiles.ring(canvas, hexes, space, "cursor", whole=False)
    x, y = _number_at(canvas, hexes, space)
    canvas.put(x - 1, y, f"[{space}]", "ground", BOLD, "cursor")


def _arrows(canvas: Canvas, hexes: Hexes, arrows: tuple[Arrow, ...]) -> None:
    """On the edges that are crossed, moved along the edge to where they hide no piece and no other arrow."""
    for arrow in arrows:
        for space in () if arrow.faint else arrow.path[1:-1]:
            canvas.put(*_number_at(canvas, hexes, space), str(space), "ground", BOLD, arrow.ink)
        for start, end in pairwise(arrow.path):
            (column, row), (to_column, to_row) = PLACES[start], PLACES[end]
            head, upright = art.ARROWS[to_column - column, to_row - row], column == to_column
            # A small hex has room for a label only above and below it. On a flat one it would join the space's number.
            text = f"{arrow.label}{head}" if hexes.rows > 4 or (upright and not hexes.flat) else head
            text = f" {text} " if hexes.rows > 4 and not arrow.faint else text
            x, y = hexes.crossing(start, end)
            x -= len(text) // 2
            places = [(x + shift, y) for shift in (0, 3, -3, 4, -4)] if upright else [(x, y), (x, y - 1), (x, y + 1)]
            clear = (at for at in places if all(cell[0] in _EMPTY for cell in canvas.rows[at[1]][at[0] :][: len(text)]))
            if not arrow.faint:
                canvas.put(*next(clear, places[0]), text, "ground", BOLD, arrow.ink)
            elif place := next(clear, None):  # What has happened never hides what is there.
                canvas.put(*place, text, arrow.ink, ART, "ground")


# The four corners that the hexes leave free: the dice, the colors on offer, the supply and the round


def _corners(canvas: Canvas, look: Look, scene: Scene, rows: range) -> None:
    view, hexes = scene.view, look.hexes
    top = rows.start if hexes.flat else rows.start + 1  # A flat board has no room for headings.
    if scene.dice:
        color, number = scene.dice
        canvas.line(1, top, [*art.bug(color), Span(" "), Span(f" {number:>2} ", "text", BOLD, "bar")])
    below = _colors(canvas, view, top, large=hexes.rows >= 8 and look.filled)
    this_round = Span("Last round", "text", BOLD) if view.last_round else Span(f"Round {view.round}", "dim")
    canvas.right(rows[-1], [this_round], 1)
    if hexes.flat:
        return
    canvas.put(1, top - 1, "Dice" if scene.dice else "", "dim")
    for y, words in (
        (top - 1, "Colors on offer" if canvas.width > 44 else "Colors"),
        (below, f"deck {len(view.color_deck)}"),
    ):
        x = canvas.right(y, [Span(words, "dim")], 1)
        canvas.spot(x, y, len(words), 1, KeySpot("color"))
    _supply(canvas, view, 4 if hexes.rows == 4 else 7)
    if scene.house_rules:
        canvas.right(rows[-2], [Span(scene.house_rules, "dim")], 1)


def _colors(canvas: Canvas, view: View, y: int, large: bool) -> int:
    """Returns the next row."""
    x = canvas.width - 1
    for card in reversed(view.color_offers):
        face = art.color_card(card)
        across = 8 if large else width(face)
        x -= across + 1 if large else across
        canvas.spot(x, y, across, 3 if large else 1, ColorOnOffer(card))
        if not large:
            canvas.line(x, y, face)
            continue
        for left, color in ((x, card[0]), (x + across // 2, card[-1])):
            canvas.put(left, y, "▄" * (across // 2), color, RIM)
            canvas.fill(left, y + 1, across // 2, 1, color)
            canvas.put(left, y + 2, "▀" * (across // 2), color, RIM)
        canvas.center(y + 1, art.letters(card), x, across)
    return y + 3 if large else y + 1


def _supply(canvas: Canvas, view: View, step: int) -> None:
    left, bottom = 1 if canvas.width > 44 else 0, canvas.height - 2
    canvas.put(left, bottom - 1, "Supply", "dim")
    canvas.spot(left, bottom - 1, 6, 1, KeySpot("wait"))
    for place, color in enumerate(COLORS):
        x, y = left + place % 3 * step, bottom + place // 3
        piece = art.bug(color) if step > 4 else [Span(color[0], color, BOLD)]
        canvas.line(x, y, [*piece, Span(str(view.supply[color]), "dim")])
        canvas.spot(x, y, step - 1, 1, Supply(color))
