"""A table of figures that takes the whole width of its pane."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual.widgets import DataTable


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
