"""Reads TOML files as people type and save them."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from .game import Refusal
from .words import listed, printable, quoted

MAX_TOML_BYTES = 64 * 2**10
MAX_NESTING = 16
_SHOWN = 100
"""So many characters of a line that holds a mistake."""

T = TypeVar("T")

# The parser's time grows with the square of a dotted key's length, so those are looked for first.
_KEY_PART = r"""'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+"|[\w-]++"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_NESTING}}}")
_BETWEEN_WORDS = re.compile(r"""[\s,;:.!_&+/|>()\[\]"\u2010-\u2015\u2192\u00b7\u2022-]+""")
_TOO_DEEP = f"It is nested more than {MAX_NESTING} levels deep."


def read_toml(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_TOML_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_TOML_BYTES // 2**10} KiB.")
    try:
        text = data.decode("utf-8-sig")
        if _LONG_KEY.search(text):
            raise Refusal(_TOO_DEEP)
        table = tomllib.loads(text)
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text: save it again as UTF-8.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        raise Refusal(f"It is not valid TOML: {printable(error, 120)}.{_the_line(text, error)}") from None
    _check_limits(table, MAX_NESTING)
    return table


def _the_line(text: str, error: ValueError) -> str:
    """Shows the line that the parser stopped at, and names a character in it that only looks right."""
    if not (place := re.search(r"at line (\d+), column (\d+)", str(error))):
        return ""
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2]) - 1
    start = max(0, column - _SHOWN // 2)
    shown = f" The line reads: {'...' if start else ''}{printable(line[start:].strip(), _SHOWN)}"
    quotes = [letter for letter in line.partition("#")[0] if unicodedata.category(letter) in ("Pi", "Pf")]
    if quotes:
        return f' {quotes[0]} is a curly quote: type a straight one, ", in its place.{shown}'
    if (letter := line[column : column + 1]) and not letter.isascii():
        name = unicodedata.name(letter, "invisible").lower()
        return f" The character there is U+{ord(letter):04X}, {name}.{shown}"
    return shown


def _check_limits(value: object, depth: int) -> None:
    """Refuses what Python could not even print in a message."""
    if isinstance(value, int) and value.bit_length() > 64:
        raise Refusal("It holds a number that is far too large.")
    if isinstance(value, dict | list):
        if not depth:
            raise Refusal(_TOO_DEEP)
        for part in value.values() if isinstance(value, dict) else value:
            _check_limits(part, depth - 1)


def field_name(typed: str) -> str:
    """`end_turn` from `End-Turn`."""
    return "_".join(re.split(r"[\s_-]+", typed.strip().lower()))


def fields(table: object, required: Collection[str], optional: Collection[str] = ()) -> dict[str, Any]:
    """A table with its keys in lowercase, holding all the required keys and no unknown one."""
    if not isinstance(table, dict):
        raise Refusal(f"{quoted(table)} should be a table with {listed(required or optional)}.")
    found: dict[str, Any] = {}
    for typed, value in table.items():
        key = field_name(typed)
        if key not in required and key not in optional:
            raise Refusal(f"{quoted(typed)} is not known here: use {listed([*required, *optional], 'or')}.")
        if key in found:
            raise Refusal(f"{quoted(key)} is given twice.")
        found[key] = value
    if missing := [key for key in required if key not in found]:
        raise Refusal(f"{quoted(missing[0])} is missing.")
    return found


def whole_number(value: object, name: str, low: int, high: int) -> int:
    text = str(value).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 9 and low <= int(text) <= high):
        raise Refusal(f"{quoted(name)} must be a whole number from {low} to {high}, not {quoted(value)}.")
    return int(text)


def words_of(value: object) -> list[str]:
    """The lowercase words of a text or a list of texts. A sign that does not just part words counts as one."""
    parts: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise Refusal(f"{quoted(value)} should be words in quotes.")
    return [word for word in _BETWEEN_WORDS.split(" ".join(parts).lower()) if word not in ("", "and")]


def named(words: list[str], names: Mapping[str, T], kind: str) -> tuple[T, ...]:
    """What the words name. A word may also be a run of one-letter names, such as `vor`."""
    found: list[T] = []
    for word in words:
        if word in names:
            found.append(names[word])
        elif all(letter in names for letter in word):
            run = [names[letter] for letter in word]
            if len(words) > 1 and _could_be_a_word(word, words, names):
                raise Refusal(
                    f"{quoted(word)} could be a word, or the first letters of {listed(run)}: write each {kind} in full."
                )
            found += run
        else:
            choices = listed(dict.fromkeys(names.values()), "or")
            raise Refusal(f"{quoted(word)} is not a {kind}: use {choices}.")
    return tuple(found)


def _could_be_a_word(run: str, words: list[str], names: Collection[str]) -> bool:
    """Whether first letters stand beside a whole name, or could be English or short for a name, as `gr` is."""
    full_names = [name for name in names if len(name) > 1]
    shortens = any(re.match(".*".join(run), name) for name in full_names if len(run) < len(name))
    return run == "by" or shortens or any(word in full_names for word in words)


def each(entries: object, kind: str, read: Callable[[Any], T]) -> list[T]:
    """Reads a list of cards or tiles. A mistake names the entry."""
    if not isinstance(entries, list):
        raise Refusal(f"The {kind}s should be a list in [square brackets].")
    found = []
    for number, entry in enumerate(entries, 1):
        try:
            found.append(read(entry))
        except Refusal as problem:
            raise Refusal(f"{kind.capitalize()} {number}, {quoted(_wording(entry))}: {problem}") from None
    return found


def _wording(entry: object) -> str:
    """The words by which its owner knows an entry, which its numbers are not."""
    if isinstance(entry, dict):
        entry = [value for value in entry.values() if isinstance(value, str | list)]
    return " ".join(map(_wording, entry)) if isinstance(entry, list) else str(entry)
