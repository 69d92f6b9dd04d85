"""Small pieces of English that every game's sentences need."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias


class Part(NamedTuple):
    """Words, and the pieces that they name, which a screen may draw in their place."""

    text: str
    brief: str | None = None
    """Fewer words, for a narrow menu."""
    shape: str = ""
    colors: tuple[str, ...] = ()


Phrase: TypeAlias = tuple[Part, ...]


def phrase(*parts: str | Part | Phrase) -> Phrase:
    found: list[Part] = []
    for part in parts:
        found += [Part(part)] if isinstance(part, str) else [part] if isinstance(part, Part) else part
    return tuple(found)


def spoken(parts: Phrase) -> str:
    return "".join(part.text for part in parts)


def capitalized(parts: Phrase) -> Phrase:
    first, *rest = parts
    return (first._replace(text=upper_first(first.text), brief=first.brief and upper_first(first.brief)), *rest)


def series(phrases: Iterable[Phrase], last: str = "and") -> Phrase:
    """Like `listed`, of phrases."""
    *others, final = [*phrases] or [()]
    commas = [part for each in others for part in (Part(", "), *each)][1:]
    return (*commas, Part(f" {last} "), *final) if others else final


def listed(items: Iterable[object], last: str = "and") -> str:
    """`red`, `red and blue`, `red, green and blue`."""
    words = [str(item) for item in items]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def by_name(names: Iterable[str], texts: Iterable[str]) -> list[str]:
    """`Ana: 3 points.`, a line a player."""
    return [f"{name}: {text}" for name, text in zip(names, texts, strict=True)]


def count(number: int, thing: str, things: str = "") -> str:
    """`1 bug`, `2 bugs`."""
    return f"{number} {thing if abs(number) == 1 else things or thing + 's'}"


def a(thing: str) -> str:
    """`a red bug`, `an orange bug`."""
    return f"an {thing}" if thing[0].lower() in "aeiou" else f"a {thing}"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: object, limit: int = 40) -> str:
    """Text from outside, fit to stand in a message: short, and with no control characters."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: limit + 1])
    return f"{shown[:limit]}..." if len(shown) > limit else shown


def quoted(text: object, limit: int = 40) -> str:
    return f'"{printable(text, limit)}"'
