"""Sends a terminal only the cells that differ from those that it shows, and a color only when it changes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, count
from operator import ne
from typing import NamedTuple, TypeAlias

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.geometry import Size
from textual.strip import Strip

from tabletop_tui.tui.look.text import glyphs

_SHORT_GAP = 5  # Resending so few unchanged cells is cheaper than moving past them.


class _Pen(NamedTuple):
    """A style as the codes that set it. The palette has suited the colors to the terminal already."""

    attributes: str
    ink: str
    ground: str


_Cell: TypeAlias = tuple[str, _Pen]


@lru_cache(maxsize=4096)
def _pen(style: Style | None) -> _Pen:
    style = style or Style.null()
    ink = ";".join(style.color.get_ansi_codes()) if style.color else ""
    ground = ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else ""
    return _Pen("0" + (";1" if style.bold else "") + (";7" if style.reverse else ""), ink, ground)


@lru_cache(maxsize=4096)
def _restyle(old: _Pen | None, new: _Pen) -> str:
    fresh = not old or old.attributes != new.attributes or not all(new)
    codes = [code for code, was in zip(new, old or new, strict=True) if code and (fresh or code != was)]
    return f"\x1b[{';'.join(codes)}m"


@lru_cache(maxsize=4096)
def _cell(glyph: str, pen: _Pen) -> _Cell:
    """Cells that look alike share one tuple, which saves memory and makes them quick to compare."""
    return glyph, pen


@lru_cache(maxsize=4096)
def _segment_cells(segment: Segment) -> list[_Cell]:
    pen = _pen(segment.style)
    return [_cell(glyph, pen) for glyph in glyphs(segment.text)]


def _cells(strips: Iterable[Strip]) -> list[_Cell]:
    return list(chain.from_iterable(map(_segment_cells, chain.from_iterable(strips))))


def _cropped(cells: list[_Cell], start: int, end: int) -> list[_Cell]:
    """Half of a wide glyph becomes a blank. `Strip.crop` does the same, in several times as long."""
    kept = cells[start:end]
    if kept and not kept[0][0]:
        kept[0] = " ", kept[0][1]
    if kept and end < len(cells) and not cells[end][0]:
        kept[-1] = " ", kept[-1][1]
    return kept


def _drawn(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, list[_Cell]]]:
    """Each run of cells, with its row and column."""
    if isinstance(update, LayoutUpdate):
        yield from ((y, update.region.x, _cells(strips)) for y, strips in enumerate(update.strips, update.region.y))
        return
    for y, first, last in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < last and end > first:
                # Outside its span a strip may hold what lies under a widget that was not drawn.
                yield y, max(x, first), _cropped(_cells([strip]), max(0, first - x), min(end, last) - x)


def _runs(changed: list[int]) -> Iterator[tuple[int, int]]:
    start = last = changed[0]
    for x in changed:
        if x - last > _SHORT_GAP:
            yield start, last + 1
            start = x
        last = x
    yield start, last + 1


class Encoded(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


class Frames:
    """What one terminal of one size shows."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self._rows: list[list[_Cell | None]] = [[None] * size.width for _ in range(size.height)]

    def changes(self, update: LayoutUpdate | ChopsUpdate) -> str:
        parts: list[str] = []
        current = None
        for y, x, cells in _drawn(update):
            if y >= self.size.height:
                break
            del cells[max(0, self.size.width - x) :]
            row = self._rows[y]
            shown = row[x : x + len(cells)]
            if shown == cells:
                continue
            row[x : x + len(cells)] = cells
            for start, end in _runs(list(compress(count(), map(ne, shown, cells)))):
                first = start - 1 if start and not cells[start][0] else start  # A wide glyph is sent whole.
                parts.append(f"\x1b[{y + 1};{x + first + 1}H")
                for glyph, pen in cells[first:end]:
                    if pen != current:
                        parts.append(_restyle(current, pen))
                        current = pen
                    parts.append(glyph)
        return "".join(parts) + "\x1b[0m" if parts else ""
