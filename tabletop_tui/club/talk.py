"""What may be said, and how it is shown."""

import time
import unicodedata

from engine.game import Refusal
from engine.players import fits_in_name
from engine.words import count

from . import limits

_MOST_MARKS = 3
"""On one letter. More spill over the lines above and below."""
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


def checked(text: str) -> str:
    """One line with no control character and no run of blanks, so that none of it can pass for another's line."""
    if len(text := unicodedata.normalize("NFC", text).strip()) > limits.TALK_LENGTH:
        raise Refusal(f"That is {len(text)} characters. A line of talk has at most {limits.TALK_LENGTH}.")
    kept, marks = [], 0
    for letter in text.translate(_BLANKS):
        marks = marks + 1 if unicodedata.category(letter) in ("Mn", "Me", "Cf") else 0
        if (fits_in_name(letter) or letter == "," or letter.isspace()) and marks <= _MOST_MARKS:
            kept.append(letter)
    if not (text := " ".join("".join(kept).split())):
        raise Refusal("There is nothing to say.")
    return text


def ago(then: int) -> str:
    """Empty within the hour. Members may live in other time zones than the server."""
    hours = int(time.time() - then) // 3600
    return "" if hours < 1 else f"{count(hours, 'hour') if hours < 24 else count(hours // 24, 'day')} ago"
