"""Large letters, for the titles."""

from .canvas import Canvas, Picture
from .text import BOLD, Span

_LETTERS = {
    "A": ".aa. a..a a..a aaaa a..a a..a",
    "C": ".aaa a... a... a... a... .aaa",
    "D": "aaa. a..a a..a a..a a..a aaa.",
    "E": "aaa a.. aaa a.. a.. aaa",
    "F": "aaa a.. aaa a.. a.. a..",
    "G": ".aaa a... a.aa a..a a..a .aaa",
    "H": "a..a a..a aaaa a..a a..a a..a",
    "I": "aaa .a. .a. .a. .a. aaa",
    "L": "a.. a.. a.. a.. a.. aaa",
    "M": "a...a aa.aa a.a.a a...a a...a a...a",
    "N": "a..a aa.a aa.a a.aa a.aa a..a",
    "O": ".aa. a..a a..a a..a a..a .aa.",
    "P": "aaa. a..a a..a aaa. a... a...",
    "R": "aaa. a..a a..a aaa. a.a. a..a",
    "S": ".aaa a... .aa. ...a ...a aaa.",
    "T": "aaaaa ..a.. ..a.. ..a.. ..a.. ..a..",
    "Z": "aaaa ...a ..a. .a.. a... aaaa",
    " ": ".. .. .. .. .. ..",
}


def lettering(word: str, colors: str) -> Picture:
    """The word with its letters in turn in the colors, which are given as a picture's pixels are."""
    letters = [_LETTERS[letter].replace("a", colors[at % len(colors)]).split() for at, letter in enumerate(word)]
    return Picture(tuple(".".join(row) for row in zip(*letters, strict=True)))


def draw_title(canvas: Canvas, words: str, colors: str) -> None:
    """As large as fits, in the middle: on one line, or else a word to a line, or else in ordinary letters."""
    for lines in ([words], words.split()):
        pictures = [lettering(line, colors) for line in lines]
        pixels = len(lines) * (len(pictures[0].pixels) + 2) - 2
        times = min(canvas.width // max(each.width for each in pictures), 2 * canvas.height // pixels)
        if canvas.ascii:  # It has no half blocks, so a pixel must fill whole cells.
            times -= times % 2
        if times:
            y = (canvas.height - pixels * times // 2 + 1) // 2
            for picture in (each.scaled(times) for each in pictures):
                canvas.picture((canvas.width - picture.width) // 2, y, picture, "accent")
                y += picture.height + times
            return
    canvas.center(canvas.height // 2, [Span(" ".join(words), "accent", BOLD)])
