"""Large letters, for the titles."""

from .canvas import Picture

_LETTERS = {
    "A": ".aa. a..a a..a aaaa a..a a..a",
    "C": ".aaa a... a... a... a... .aaa",
    "D": "aaa. a..a a..a a..a a..a aaa.",
    "E": "aaaa a... aaa. a... a... aaaa",
    "G": ".aaa a... a.aa a..a a..a .aaa",
    "H": "a..a a..a aaaa a..a a..a a..a",
    "I": "aaa .a. .a. .a. .a. aaa",
    "L": "a... a... a... a... a... aaaa",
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
