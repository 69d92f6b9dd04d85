"""Styled text. It is never parsed, so a player's name is only ever text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from rich import get_console
from rich.cells import cell_len, split_graphemes
from rich.text import Text

PLAIN, BOLD, ART, RIM = range(4)
"""A cell's weight. Text is kept legible on any ground, and art keeps its colors.

A rim is the side of a filled piece, and becomes a bracket where pieces cannot be filled.
"""

Cell: TypeAlias = tuple[str, str, str, int]
"""A glyph, its ink, its ground and its weight. The second half of a wide glyph is empty."""


class Span(NamedTuple):
    text: str
    ink: str = "text"
    weight: int = PLAIN
    ground: str | None = None
    """None keeps what is underneath."""


Line: TypeAlias = Sequence[Span]


_NARROW = re.compile("[ -~·»…•×★☆✓\u2190-\u2199\u2500-\u25fc]*")
# Terminals disagree on the width of an emoji with a skin tone, a style or another joined to it, so those are left off.
_EMOJI_TAIL = re.compile("(?:[\ufe0f\U0001f3fb-\U0001f3ff]|(?<=[\u2190-\u2bff\U0001f000-\U0001faff])\u200d).*")


@lru_cache(maxsize=4096)
def glyphs(text: str) -> Sequence[str]:
    """One for each column."""
    if text.isascii() or _NARROW.fullmatch(text):
        return text
    columns: list[str] = []
    for start, end, size in split_graphemes(text)[0]:
        glyph = _EMOJI_TAIL.sub("", text[start:end])
        own = cell_len(glyph)
        columns += [glyph, *[""] * (own - 1), *[" "] * (size - own)] if own else [" "] * size
    return columns


def width(line: Line) -> int:
    return sum(len(glyphs(span.text)) for span in line)


def cut(text: str, columns: int) -> str:
    """As much of the start as fits."""
    kept = glyphs(text)[: max(0, columns)]
    start = "".join(kept)
    return "".join(kept[:-1]) if cell_len(start) > columns else start


def shorten(text: str, columns: int) -> str:
    return text if len(glyphs(text)) <= columns else cut(text, columns - 1) + "…"


def tags(names: Sequence[str], columns: int) -> list[str]:
    """Short names that still differ: by their start, or else by their end, or else by the seat's number."""

    def with_end(name: str) -> str:
        if name[-1] in "0123456789":
            return cut(name, columns - 1).strip() + name[-1]
        end = cut(name[-4:][-(columns // 3) :], columns // 2)
        return f"{cut(name, columns - 1 - len(glyphs(end)))}…{end}" if columns > 3 else cut(name, columns)

    short = [cut(name, columns).strip() for name in names]
    numbered = [cut(name, columns - 1).strip() + str(seat) for seat, name in enumerate(names, 1)]
    folded = [tag.lower() for tag in short]
    short = [with_end(name) if folded.count(tag.lower()) > 1 else tag for name, tag in zip(names, short, strict=True)]
    folded = [tag.lower() for tag in short]
    short = [tag if tag and tag.lower() not in folded[:seat] else numbered[seat] for seat, tag in enumerate(short)]
    return short if len(set(short)) == len(names) else numbered


def chip(text: str, color: str) -> list[Span]:
    """Text filled with a piece's color."""
    return [Span("▐", color, RIM), Span(text, "black", BOLD, color), Span("▌", color, RIM)]


def joined(lines: Iterable[Line], gap: str = " ") -> list[Span]:
    spans = [span for line in lines for span in (Span(gap), *line)]
    return spans[1:]


def side_by_side(left: Iterable[Line], right: Iterable[Line], column: int) -> list[Line]:
    """Those on the right begin at that column."""
    return [[*one, Span(" " * (column - width(one))), *other] for one, other in zip_longest(left, right, fillvalue=())]


@lru_cache(maxsize=2048)
def wrap(text: str, columns: int) -> tuple[str, ...]:
    """A bullet's lines hang under its text."""
    if len(glyphs(text)) <= columns:
        return (text,)
    if text.startswith("- ") and columns > 3:
        first, *rest = wrap(text[2:], columns - 2)
        return (f"- {first}", *(f"  {line}" for line in rest))
    return tuple(line.plain.rstrip() for line in Text(text).wrap(get_console(), max(2, columns)))


def paragraph(text: str, columns: int, ink: str = "text", weight: int = PLAIN) -> list[Line]:
    return [[Span(line, ink, weight)] for line in wrap(text, columns)] if text else []


def prose(texts: Iterable[str], columns: int, ink: str = "text") -> list[Line]:
    """Paragraphs, one right under another."""
    return [line for text in texts for line in paragraph(text, columns, ink)]


def spaced_prose(texts: Iterable[str], columns: int) -> list[Line]:
    return [line for text in texts for line in (*paragraph(text, columns), [])]


def labeled(label: str, text: str, columns: int, ink: str, label_ink: str = "") -> list[Line]:
    """A paragraph that begins with a label in bold."""
    first, *rest = wrap(f"{label}: {text}", columns)
    head = [Span(first[: len(label)], label_ink or ink, BOLD), Span(first[len(label) :], ink)]
    return [head, *([Span(line, ink)] for line in rest)]
