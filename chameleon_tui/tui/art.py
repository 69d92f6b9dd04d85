"""Pieces in their colors: sprites as rows of spans, and the small forms that stand in a line of text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeAlias

from engine.chameleon.cards import Claim, Color
from engine.words import Part, Phrase
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN, RIM, Line, Span, cut, glyphs, joined, width

from .sprites import BUGS, CHAMELEONS, Sprite

Drawing: TypeAlias = tuple[tuple[Span, ...], ...]

ARROWS = {(0, -2): "↑", (1, -1): "↗", (1, 1): "↘", (0, 2): "↓", (-1, 1): "↙", (-1, -1): "↖"}
"""By the columns and half rows from a space to its neighbor."""


def _on(text: str, color: str) -> Span:
    return Span(text, "black", BOLD, color)


@lru_cache(maxsize=1024)
def drawing(sprite: Sprite, colors: tuple[str, ...], filled: bool = True, initial: Span | None = None) -> Drawing:
    """`filled` is whether the terminal can show blocks of color."""
    first, last = colors[0], colors[-1]
    special = {
        "A": _on(first[0].upper(), first),
        "B": _on(last[0].upper() if len(colors) > 1 else " ", last),
        "C": _on(last[0].upper() if len(colors) > 1 else "", last),
        "a": _on(first[0], first),
        "S": Span(first[0].upper(), first, ART),
        "N": initial or Span(" "),
        "█": Span("█", first, ART, first),
        "▒": Span("█", last, ART, last) if len(colors) > 1 else Span("░", "black", ART, first),
        "●": Span("●", "black", ART, first),
    }
    rows = sprite.blocks if filled else sprite.lines
    return tuple(tuple(special.get(glyph) or Span(glyph, first, ART) for glyph in row) for row in rows)


@lru_cache(maxsize=1024)
def size(shape: Drawing) -> tuple[int, int]:
    return max(map(width, shape)), len(shape)


def indent(row: Line) -> int:
    """The blanks at the start of a row, which leave what is under them."""
    return next((at for at, span in enumerate(row) if span.text != " " or span.ground), len(row))


@lru_cache(maxsize=1024)
def _strokes(shape: Drawing) -> list[tuple[int, int, Span]]:
    """Its runs of one style, each with its column and row."""
    strokes = []
    for y, row in enumerate(shape):
        x = indent(row)
        for _, (first, *rest) in groupby(row[x:], key=lambda span: span[1:]):
            run = first._replace(text="".join(span.text for span in (first, *rest)))
            strokes.append((x, y, run))
            x += width([run])
    return strokes


def draw(canvas: Canvas, x: int, y: int, shape: Drawing) -> None:
    for across, down, span in _strokes(shape):
        canvas.put(x + across, y + down, *span)


def initials(names: Sequence[str]) -> list[str]:
    """A letter for each player, and a second for those who share it. Never digits alone, as spaces have."""
    firsts = [cut(name, 1).upper() or cut(name, 2) for name in names]
    found: list[str] = []
    for seat, (name, first) in enumerate(zip(names, firsts, strict=True)):
        alike = [other.lower() for at, other in enumerate(names) if firsts[at] == first and at != seat]
        letter = first if first.isalpha() else "#"
        if not alike and letter not in found:
            found.append(letter)
            continue
        telling = [each for at, each in enumerate(name.lower()) if all(other[at : at + 1] != each for other in alike)]
        seconds = [each for each in (*telling, *name[1:], *"1234") if each.isalnum() and len(glyphs(each)) == 1]
        found.append(next(letter + second for second in seconds if letter + second not in found))
    return found


def letters(colors: Sequence[str]) -> list[Span]:
    return [_on(color[0].upper(), color) for color in colors]


def color_card(colors: Sequence[str]) -> list[Span]:
    return [Span("▐", colors[0], RIM), *letters(colors), Span("▌", colors[-1], RIM)]


def chameleon(colors: tuple[str, ...]) -> Line:
    """A curled tail, its colors, and an eye."""
    return drawing(CHAMELEONS["nameless"], colors)[0]


def snake(color: str) -> list[Span]:
    return [Span(f"~~{color[0].upper()}", color, ART)]


def bug(color: str, number: int = 1) -> list[Span]:
    left, body, right = drawing(BUGS["small"], (color,))[0]
    return [left, body._replace(text=f"{body.text}{number}") if number > 1 else body, right]


def bugs(colors: Iterable[str]) -> list[Span]:
    return [span for color in colors for span in bug(color)]


def packed(colors: Iterable[str]) -> list[Span]:
    """Bugs with no room for their legs."""
    return [_on(color[0], color) for color in colors]


def row(colors: Sequence[Color], columns: int) -> list[Span]:
    """With legs and gaps, or as many of those as there is room for."""
    if 4 * len(colors) - 1 <= columns:
        return joined(map(bug, colors))
    if 3 * len(colors) <= columns:
        return bugs(colors)
    return joined([chip] for chip in packed(colors)) if 2 * len(colors) - 1 <= columns else packed(colors)


def claim(claim: Claim, columns: int = 21) -> list[Span]:
    """In the order of filling: the bugs that are on it, an arrow, and those to come."""
    eaten = Span("".join(color[0] for color in claim.order[: claim.filled]), "dim")
    if not claim.left:
        return [eaten]
    return [eaten, Span(" ► ", "accent", BOLD), *row(claim.left, columns - claim.filled - 3)]


def _piece(part: Part) -> list[Span]:
    colors = part.colors
    if part.shape == "bugs":
        return [span for color, number in Counter(colors).items() for span in bug(color, number)]
    if part.shape == "snake":
        return snake(colors[0])
    return letters(colors) if part.shape == "card" else packed(colors)


def flowed(line: Line, columns: int) -> list[Line]:
    """Broken at spaces, so that a piece stays whole."""
    words: list[list[Span]] = [[]]
    for span in line:
        first, *others = [span.text] if span.ground else span.text.split(" ")
        words[-1].append(span._replace(text=first))
        words += [[span._replace(text=other)] for other in others]
    lines = [words[0]]
    for word in words[1:]:
        if width(lines[-1]) + 1 + width(word) > columns:
            lines.append(word)
        else:
            lines[-1] += [Span(" "), *word]
    return list(lines)


def _named(part: Part) -> list[Span]:
    colors = part.colors
    if part.shape == "bugs":
        heaps = Counter(colors).items()
        counted = ([Span(f"{number} " if number > 1 else ""), Span(color, color)] for color, number in heaps)
        return joined(counted, " & ")
    names = joined(([Span(color, color)] for color in colors), "-" if part.shape == "card" else " ")
    return [*names, Span(" snake")] if part.shape == "snake" else names


def pictured(parts: Phrase, in_words: bool = False) -> Line:
    """A phrase in brief, with its pieces drawn, or else named in their colors."""
    line: list[Span] = []
    for part in parts:
        if part.colors:
            line += _piece(part) if part.shape and not in_words else _named(part)
        elif text := part.text if part.brief is None else part.brief:
            line.append(Span(text, "text", BOLD if part.shape else PLAIN))
    return line
