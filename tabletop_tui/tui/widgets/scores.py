"""What results, records and standings are shown with: a podium, a shelf of trophies and a table of figures."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Region
from textual.widgets import DataTable

from tabletop_tui.tui.look.artwork import Painter
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD, Span
from tabletop_tui.tui.look.themes import PIECES

_CUPS = (
    Picture.of("aaaaa .aaa. ..a.. .aaa.", "\\_/\n_|_"),
    Picture.of("aaaaaaa a.aba.a .aaaaa. ..aaa.. ...a... ..aaa..", "(\\_/)\n \\_/\n _|_"),
    Picture.of(
        """
        ..aaaaaaaaa..
        aaaabaaaaaaaa
        a.aabaaaaaa.a
        a.aabaaaaaa.a
        .aaaaaaaaaaa.
        ...aaaaaaa...
        .....aaa.....
        ......a......
        .....aaa.....
        ...aaaaaaa...
        """,
        " _______\n(\\  *  /)\n  \\___/\n   _|_\n  [___]",
    ),
)
_STEP_ROWS = 3
_STEP_INKS = {1: "yellow", 2: "gray", 3: "brown"}


class Placed(NamedTuple):
    name: str
    piece: Painter
    place: int
    """From 1."""
    feat: str
    """Such as `21 points`."""


def draw_podium(players: Sequence[Placed], canvas: Canvas, confetti: bool = False) -> None:
    """The best of the players comes first."""
    scatter = Random(1)
    for _ in range(canvas.width * canvas.height // 25 if confetti else 0):
        x, y = scatter.randrange(canvas.width), scatter.randrange(canvas.height)
        canvas.put(x, y, scatter.choice("*•+·"), scatter.choice(PIECES), ART)
    pitch, rise = min(canvas.width // len(players), 3 * canvas.height), max(1, canvas.height // 9)
    # The first two places are raised, as far as that leaves room for a piece.
    raised = min(2, len(players) - 1, max(0, canvas.height - _STEP_ROWS - 3) // rise)
    left, piece_rows = (canvas.width - pitch * len(players)) // 2, canvas.height - _STEP_ROWS - raised * rise
    # The winner stands between the second and the third.
    for column, player in enumerate([*players[1:2], *players[:1], *players[2:]]):
        x, rows = left + column * pitch, _STEP_ROWS + rise * max(0, raised + 1 - player.place)
        canvas.inset(x, canvas.height - rows, pitch - 1, rows, partial(_draw_step, player))
        _stand(canvas, player.piece, Region(x, canvas.height - rows - piece_rows, pitch - 1, piece_rows))


def _draw_step(player: Placed, canvas: Canvas) -> None:
    canvas.fill(0, 0, canvas.width, canvas.height, "bar")
    top = "▀" if canvas.filled else "━"
    canvas.put(0, 0, top * canvas.width, _STEP_INKS.get(player.place, "line"), ART)
    y = 1 + (canvas.height - _STEP_ROWS) // 2
    canvas.center(
        y, [Span(f"{player.place}. ", "dim"), Span(player.name, "accent" if player.place == 1 else "text", BOLD)]
    )
    canvas.center(y + 1, [Span(player.feat)])


def _stand(canvas: Canvas, piece: Painter, area: Region) -> None:
    """Draws the piece with its feet at the bottom of the area, over whatever is around it."""
    drawn = Canvas.suiting(canvas.palette, area.width, max(0, area.height), canvas.ground)
    empty = Canvas(area.width, 1, canvas.ground).rows[0]
    piece(drawn)
    rows = [row for row in drawn.rows if row != empty]
    for y, row in enumerate(rows, area.bottom - len(rows)):
        used = [x for x, cell in enumerate(row) if cell != empty[0]]
        canvas.rows[y][area.x + used[0] : area.x + used[-1] + 1] = row[used[0] : used[-1] + 1]


def draw_trophies(trophies: Sequence[tuple[str, bool]], canvas: Canvas) -> None:
    """Takes the name of each trophy, and whether it has been won. The others are empty places."""
    shelves = 1 if len(trophies) < 4 else 2
    across = -(-len(trophies) // shelves)
    pitch, rows = canvas.width // across, canvas.height // shelves
    cups = (*_CUPS, _CUPS[-1].scaled(2))
    cup = next((cup for cup in reversed(cups) if cup.width < pitch and cup.height < rows), cups[0])
    for at, (name, won) in enumerate(trophies):
        x = (canvas.width - across * pitch) // 2 + at % across * pitch
        y = at // across * rows + (rows - cup.height - 1) // 2
        if won:
            canvas.picture(x + (pitch - cup.width) // 2, y, cup, "yellow", "white")
        elif canvas.filled:
            canvas.picture(x + (pitch - cup.width) // 2, y, cup, "bar")
        canvas.center(y + cup.height, [Span(name, "text", BOLD) if won else Span(name, "dim")], x, pitch)


class FittedTable(DataTable[Text]):
    """Its first column holds labels, and gives way where the figures need the room. No cell is read as markup."""

    def __init__(self, id: str, classes: str = "", cursor: bool = True) -> None:
        super().__init__(id=id, classes=classes, cursor_type="row" if cursor else "none", cell_padding=0)
        self.can_focus = cursor
        self._cells: Sequence[Sequence[str | Text]] = ()

    def fill(self, headings: Sequence[str], rows: Sequence[Sequence[str | Text]]) -> None:
        self._cells = [headings, *rows]
        self.on_resize(keep_cursor=False)

    def on_resize(self, keep_cursor: bool = True) -> None:
        if not (self._cells and self.size.width):
            return
        room, at = self.size.width - 1, self.cursor_row if keep_cursor else 0  # One column is for a scrollbar.
        _, *least = (max(cell_len(str(cell)) for cell in column) + 1 for column in zip(*self._cells, strict=True))
        spare = max(0, room - sum(least) - 18) // (len(least) + 1)
        widths = [each + spare for each in least]
        headings, *rows = ([_cell(cell, place) for place, cell in enumerate(row)] for row in self._cells)
        self.clear(columns=True)
        for heading, width in zip(headings, [max(1, room - sum(widths)), *widths], strict=True):
            self.add_column(heading, width=width)
        self.add_rows(rows)
        self.move_cursor(row=at)


def _cell(cell: str | Text, column: int) -> Text:
    return Text.assemble(" ", cell, justify="right" if column else "left", no_wrap=True, overflow="ellipsis", end="")
