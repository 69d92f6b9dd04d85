"""The 19-hex board. The position is drawn once and kept, so that a key redraws only the cursor and the arrows."""

from collections.abc import Iterator
from itertools import pairwise

from chameleon_tui.tui import art
from chameleon_tui.tui.scene import Arrow, Scene
from engine.chameleon.board import PLACES, SPACES
from engine.chameleon.food_chain import scared_bugs, snake_on
from engine.chameleon.view import View
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Span, tags, width
from tabletop_tui.tui.widgets.panel import Panel

from . import contents, corners, tiles
from .crowd import Crowd, Look, Occupant
from .hexes import Hexes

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
            if not look.filled:
                tiles.outline(board, hexes, space, "cursor")
            elif space != _home(subject.view):  # That one has a ring already.
                tiles.ring(board, hexes, space, "cursor", whole=False)
            x, y, _ = hexes.inside(space)[0]
            board.put(x - 1, y, f"[{space}]", "ground", BOLD, "cursor")
        _arrows(board, hexes, subject.arrows)
        if ghost := subject.ghost:
            (x1, y1), (x2, y2) = hexes.middle(ghost.start), hexes.middle(ghost.end)
            x, y = round(x1 + (x2 - x1) * ghost.progress), round(y1 + (y2 - y1) * ghost.progress)
            board.line(x - width(ghost.piece) // 2, y, ghost.piece)
        canvas.paste(board, (canvas.width - hexes.width) // 2, (canvas.height - hexes.height) // 2)


def _home(view: View) -> int | None:
    """The space of the player's own chameleon, while the game lasts."""
    return None if view.decision == "over" else view.chameleons[view.own_seat].space


def _position(look: Look, scene: Scene) -> Canvas:
    hexes, view, marks = look.hexes, scene.view, dict(scene.marks)
    canvas = Canvas(hexes.width, hexes.height, ascii_only=look.ascii)
    corners.draw(canvas, hexes, view, scene.dice, look.filled)
    for space in () if look.filled else SPACES:
        tiles.blank(canvas, hexes, space)
        tiles.outline(canvas, hexes, space, "line")
    for space in () if look.filled else marks:
        tiles.outline(canvas, hexes, space, "accent")
    # The most crowded come last, since they may bulge over a neighbor's corners.
    for space, crowd in sorted(_crowds(scene, hexes), key=lambda each: len(each[1].occupants)):
        contents.draw(canvas, look, space, crowd, marks.get(space))
    if look.filled and (home := _home(view)):
        tiles.ring(canvas, hexes, home, "select")
    _arrows(canvas, hexes, scene.trails)
    return canvas


def _crowds(scene: Scene, hexes: Hexes) -> Iterator[tuple[int, Crowd]]:
    view, short, initials = scene.view, tags(scene.names, hexes.edge - 4), tags(scene.names, 1)
    for space in SPACES:
        occupants = tuple(
            Occupant(me.colors, short[seat], initials[seat], seat == view.own_seat and space == _home(view))
            for seat, me in enumerate(view.chameleons)
            if me.space == space
        )
        signs = {color: "+" for color, at in scene.new if at == space}
        signs |= dict.fromkeys(scared_bugs(view, space) if space == view.scare else (), "!")
        eaten = tuple(color for color, at in scene.eaten if at == space)
        yield space, Crowd(occupants, snake_on(view, space), view.bugs[space], tuple(signs.items()), eaten)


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
