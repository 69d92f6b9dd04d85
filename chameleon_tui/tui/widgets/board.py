"""The 19-hex board. The position is drawn once and kept, so that a key redraws only the cursor and the arrows."""

from itertools import pairwise

from chameleon_tui.tui import art
from chameleon_tui.tui.scene import Arrow, Mark, Scene
from engine.chameleon.board import PLACES, SPACES
from engine.chameleon.food_chain import scared_bugs, snake_on
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN, Span, tags, width
from tabletop_tui.tui.widgets.panel import Panel

from . import corners, tiles
from .crowd import Crowd, Look, Occupant, arrange
from .hexes import Hexes
from .spots import BugOn, SnakeOn, Space

_EMPTY = " ▀▗▖▛▜_╱╲"


class HexBoard(Panel[Scene]):
    """Draws the largest board that fits, in the middle."""

    def __init__(self) -> None:
        super().__init__()
        self._still: tuple[Look, Scene] | None = None
        self._position = Canvas(0, 0)

    def draw(self, canvas: Canvas, subject: Scene) -> None:
        look = Look(Hexes.within(canvas.width, canvas.height), self.filled, canvas.ascii)
        hexes = look.hexes
        if hexes.width > canvas.width or hexes.height > canvas.height:
            return
        still = look, subject._replace(cursor=None, ghost=None, arrows=())
        if still != self._still:
            self._still, self._position = still, _position(look, subject)
        board = Canvas(hexes.width, hexes.height, self.ground, canvas.ascii)
        board.rows, board.spots = [row[:] for row in self._position.rows], self._position.spots
        if space := subject.cursor:
            if look.filled:
                tiles.ring(board, hexes, space, "cursor", whole=False)
            else:
                tiles.outline(board, hexes, space, "cursor")
            x, y, _ = hexes.inside(space)[0]
            board.put(x - 1, y, f"[{space}]", "ground", BOLD, "cursor")
        _arrows(board, hexes, subject.arrows)
        if ghost := subject.ghost:
            (x1, y1), (x2, y2) = hexes.middle(ghost.start), hexes.middle(ghost.end)
            x, y = round(x1 + (x2 - x1) * ghost.progress), round(y1 + (y2 - y1) * ghost.progress)
            board.line(x - width(ghost.piece) // 2, y, ghost.piece)
        canvas.paste(board, (canvas.width - hexes.width) // 2, (canvas.height - hexes.height) // 2)


def _position(look: Look, scene: Scene) -> Canvas:
    hexes, view, marks = look.hexes, scene.view, dict(scene.marks)
    canvas = Canvas(hexes.width, hexes.height, ascii_only=look.ascii)
    corners.draw(canvas, hexes, view, scene.dice, look.filled)
    for space in SPACES:
        column, row = PLACES[space]
        if not look.filled:
            tiles.blank(canvas, hexes, space)
            tiles.outline(canvas, hexes, space, "line")
        elif mark := marks.get(space):
            tiles.fill(canvas, hexes, space, "food" if mark.food else "reach")
        else:
            tiles.fill(canvas, hexes, space, f"leaf{(row + 3 * column) // 2 % 3 + 1}")
    for space in () if look.filled else marks:
        tiles.outline(canvas, hexes, space, "accent")
    own = view.own_seat
    short, initials = tags(scene.names, hexes.edge - 4), tags(scene.names, 1)
    for space in SPACES:
        occupants = tuple(
            Occupant(me.colors, short[seat], initials[seat], seat == own)
            for seat, me in enumerate(view.chameleons)
            if me.space == space
        )
        signs = {color: "+" for color, at in scene.new if at == space}
        signs |= dict.fromkeys(scared_bugs(view, space) if space == view.scare else (), "!")
        eaten = tuple(color for color, at in scene.eaten if at == space)
        crowd = Crowd(occupants, snake_on(view, space), view.bugs[space], tuple(signs.items()), eaten)
        _contents(canvas, look, space, crowd, marks.get(space))
    if look.filled and view.chameleons[own].space and view.decision != "over":
        tiles.ring(canvas, hexes, view.chameleons[own].space, "select")
    _arrows(canvas, hexes, scene.trails)
    return canvas


def _sign(mark: Mark | None, hexes: Hexes) -> str:
    if not mark:
        return ""
    cost = "●" * mark.cost if 0 < mark.cost <= 3 else f"{mark.cost}●" if mark.cost else "•"
    star = "★" if mark.wanted else "☆" * mark.food
    return f"{star}{' eat ' * (mark.food and hexes.edge >= 11)}{cost}"


def _contents(canvas: Canvas, look: Look, space: int, crowd: Crowd, mark: Mark | None) -> None:
    hexes, sign = look.hexes, _sign(mark, look.hexes)
    for x, y, across in hexes.inside(space):
        canvas.spot(x - 1, y, across + 2, 1, Space(space))
    left, top, _ = hexes.inside(space)[0]
    canvas.put(left, top, str(space), "text" if mark else "dim", BOLD if mark else PLAIN)
    canvas.put(left + hexes.edge - len(sign), top, sign, "accent", BOLD)
    placed = arrange(look, crowd, (len(str(space)) + 1, len(sign) + bool(sign)))
    if look.filled and any(y + len(figure.drawing) == hexes.rows for _, y, figure in placed):
        canvas.fill(left, top + hexes.rows - 1, hexes.edge, 1, canvas.rows[top][left][2])
    for x, y, figure in placed:
        x, y = hexes.middle(space)[0] + x, top + y
        art.draw(canvas, x, y, figure.drawing)
        if figure.color:
            meaning = (SnakeOn if figure.kind == "snake" else BugOn)(space, figure.color)
            canvas.spot(x, y, *art.size(figure.drawing), meaning)


def _arrows(canvas: Canvas, hexes: Hexes, arrows: tuple[Arrow, ...]) -> None:
    """On the edges that are crossed, moved along the edge to where they hide no piece and no other arrow."""
    for arrow in arrows:
        for space in () if arrow.faint else arrow.path[1:-1]:
            canvas.put(*hexes.inside(space)[0][:2], str(space), "ground", BOLD, arrow.ink)
        for start, end in pairwise(arrow.path):
            (column, row), (to_column, to_row) = PLACES[start], PLACES[end]
            head, upright = art.ARROWS[to_column - column, to_row - row], column == to_column
            text = f"{arrow.label}{head}" if hexes.rows > 4 or upright else head
            text = f" {text} " if hexes.rows > 4 and not arrow.faint else text
            x, y = hexes.crossing(start, end)
            x -= len(text) // 2
            places = [(x + shift, y) for shift in (0, 3, -3, 4, -4)] if upright else [(x, y), (x, y - 1), (x, y + 1)]
            clear = (at for at in places if all(cell[0] in _EMPTY for cell in canvas.rows[at[1]][at[0] :][: len(text)]))
            span = Span(text, arrow.ink, ART, "ground") if arrow.faint else Span(text, "ground", BOLD, arrow.ink)
            canvas.line(*next(clear, places[0]), [span])
