"""Sends a terminal only the cells that differ from those that it shows, and a color only when it changes."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from rich.console import Console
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


@lru_cache(maxsize=4096)
def _pen(style: Style | None) -> _Pen:
    style = style or Style.null()
    ink = ";".join(style.color.get_ansi_codes()) if style.color else ""
    ground = ";".join(style.bgcolor.get_ansi_codes(foreground=False)) if style.bgcolor else ""
    return _Pen("0" + ";1" * bool(style.bold) + ";7" * bool(style.reverse), ink, ground)


@lru_cache(maxsize=4096)
def _restyle(old: _Pen | None, new: _Pen) -> str:
    fresh = not old or old.attributes != new.attributes or not all(new)
    codes = [code for code, was in zip(new, old or new, strict=True) if code and (fresh or code != was)]
    return f"\x1b[{';'.join(codes)}m"


def _strips(update: LayoutUpdate | ChopsUpdate) -> Iterator[tuple[int, int, Iterable[Strip]]]:
    """Each run of strips, with its row and column."""
    if isinstance(update, LayoutUpdate):
        yield from ((y, update.region.x, strips) for y, strips in enumerate(update.strips, update.region.y))
        return
    for y, first, last in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < last and end > first:
                # Outside its span a strip may hold what lies under a widget that was not drawn.
                yield y, max(x, first), [strip.crop(max(0, first - x), min(end, last) - x)]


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
        self._rows: list[list[tuple[str, _Pen] | None]] = [[None] * size.width for _ in range(size.height)]

    def changes(self, update: LayoutUpdate | ChopsUpdate) -> str:
        parts: list[str] = []
        current = None
        for y, x, strips in _strips(update):
            if y >= self.size.height:
                break
            cells: list[tuple[str, _Pen]] = []
            for strip in strips:
                for text, style, _ in strip:
                    pen = _pen(style)
                    cells += [(glyph, pen) for glyph in glyphs(text)]
            del cells[max(0, self.size.width - x) :]
            row = self._rows[y]
            shown = row[x : x + len(cells)]
            if shown == cells:
                continue
            row[x : x + len(cells)] = cells
            for start, end in _runs(list(compress(count(), map(ne, shown, cells)))):
                start -= start > 0 and not cells[start][0]  # A wide glyph is sent whole.
                parts.append(f"\x1b[{y + 1};{x + start + 1}H")
                for glyph, pen in cells[start:end]:
                    if pen != current:
                        parts.append(_restyle(current, pen))
                        current = pen
                    parts.append(glyph)
        return "".join(parts) + "\x1b[0m" * bool(parts)
