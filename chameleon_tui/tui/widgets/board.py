"""The 19-hex board. The position is drawn once and kept, so that a key redraws only the cursor and marks."""

from typing import NamedTuple

from chameleon_tui.tui import art
from engine.chameleon.board import PLACES, SPACES
from engine.chameleon.cards import Color
from engine.chameleon.food_chain import snake_on
from engine.chameleon.view import View
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN, Line, tags, width
from tabletop_tui.tui.widgets.panel import Panel

from . import corners
from .crowd import Occupant, arrange
from .hexes import SIZES, Hexes


class Space(NamedTuple):
    """What a click on a hex means."""

    number: int


class Ghost(NamedTuple):
    """A piece on its way between two spaces."""

    piece: Line
    start: int
    end: int
    progress: float


class Scene(NamedTuple):
    view: View
    names: tuple[str, ...]
    dice: tuple[Color, int] | None = None
    marks: frozenset[int] = frozenset()
    """Where the choice at hand may go."""
    trail: tuple[int, ...] = ()
    cursor: int | None = None
    ghost: Ghost | None = None


def _outline(canvas: Canvas, hexes: Hexes, space: int, ink: str) -> None:
    inside = hexes.inside(space)
    for row, (x, y, across) in enumerate(inside):
        left, right = "╱╲" if row < hexes.rows // 2 else "╲╱"
        canvas.put(x - 1, y, left, ink, ART)
        canvas.put(x + across, y, right, ink, ART)
    for x, y, across in ((inside[0][0], inside[0][1] - 1, hexes.edge), inside[-1]):
        cells = canvas.rows[y]
        # A crowded hex may have written over its bottom edge.
        cells[x : x + across] = [("_", ink, cell[2], ART) if cell[0] == "_" else cell for cell in cells[x : x + across]]


class HexBoard(Panel[Scene]):
    def __init__(self) -> None:
        super().__init__()
        self._drawn: object = None
        self._still: Scene | None = None
        self._position = Canvas(0, 0)
        self._hexes: dict[int, object] = {}

    def draw(self, canvas: Canvas, subject: Scene) -> None:
        hexes = next(size for size in reversed(SIZES) if size.width <= canvas.width)
        if self._drawn != (hexes, canvas.ascii):
            self._drawn, self._still, self._hexes = (hexes, canvas.ascii), None, {}
            self._position = self._empty_board(canvas, hexes)
        still = subject._replace(cursor=None, ghost=None)
        if still != self._still:
            self._still = still
            self._update(self._position, hexes, subject)
        canvas.paste(self._position)
        if subject.cursor:
            _outline(canvas, hexes, subject.cursor, "cursor")
            x, y, _ = hexes.inside(subject.cursor)[0]
            canvas.put(x, y, f"[{subject.cursor}]", "ground", BOLD, "cursor")
        if ghost := subject.ghost:
            (x1, y1), (x2, y2) = hexes.middle(ghost.start), hexes.middle(ghost.end)
            x, y = round(x1 + (x2 - x1) * ghost.progress), round(y1 + (y2 - y1) * ghost.progress)
            canvas.line(x - width(ghost.piece) // 2, y, ghost.piece)

    def _empty_board(self, like: Canvas, hexes: Hexes) -> Canvas:
        canvas = Canvas(like.width, like.height, self.ground, like.ascii)
        edges: set[tuple[int, int]] = set()
        for space in SPACES:
            inside = hexes.inside(space)
            canvas.put(inside[0][0], inside[0][1] - 1, "_" * hexes.edge, "line", ART)
            _outline(canvas, hexes, space, "line")
            for x, y, across in inside:
                canvas.spot(x, y, across, 1, Space(space))
                # An edge between two hexes takes a tint too, or the board would look notched.
                for edge in (x - 1, x + across):
                    if (edge, y) in edges:
                        canvas.put(edge, y, canvas.rows[y][edge][0], "line", ART, "leaf2")
                    edges.add((edge, y))
        return canvas

    def _update(self, canvas: Canvas, hexes: Hexes, scene: Scene) -> None:
        view = scene.view
        short, initials = tags(scene.names, hexes.edge - 2 if hexes.rows == 4 else hexes.edge - 4), tags(scene.names, 1)
        for space in SPACES:
            occupants = tuple(
                Occupant(me.colors, short[seat], initials[seat], seat == view.active and view.decision != "over")
                for seat, me in enumerate(view.chameleons)
                if me.space == space
            )
            sign = "»" if space in scene.trail else "•" if space in scene.marks else "!" if space == view.scare else ""
            content = (occupants, snake_on(view, space), view.bugs[space], sign)
            if self._hexes.get(space) != content:
                self._hexes[space] = content
                self._hex(canvas, hexes, space, *content)
        corners.draw(canvas, hexes, view, scene.dice, self.ground)

    def _hex(
        self,
        canvas: Canvas,
        hexes: Hexes,
        space: int,
        occupants: tuple[Occupant, ...],
        snake: Color | None,
        bugs: tuple[Color, ...],
        sign: str,
    ) -> None:
        column, row = PLACES[space]
        ground = "lit" if sign == "•" else "trail" if sign else f"leaf{(row + 3 * column) // 2 % 3 + 1}"
        inside = hexes.inside(space)
        for x, y, across in inside:
            canvas.fill(x, y, across, 1, ground)
        canvas.put(*inside[-1][:2], "_" * hexes.edge, "line", ART)
        left, top, _ = inside[0]
        canvas.put(left + 1, top, f"{space}{sign}", "accent" if sign else "dim", BOLD if sign else PLAIN)
        placed, snake_drawn = arrange(hexes, occupants, snake, bugs)
        for x, y, figure in placed:
            figure.draw(canvas, hexes.middle(space)[0] + x, top + y)
        if snake and not snake_drawn:
            canvas.line(left + hexes.edge - 3, top, art.snake(snake))
