"""Small pieces of English that every game's sentences need."""

from collections.abc import Iterable


def listed(items: Iterable[object], last: str = "and") -> str:
    """`red`, `red and blue`, `red, green and blue`."""
    words = [str(item) for item in items]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def count(number: int, thing: str, things: str = "") -> str:
    """`1 bug`, `2 bugs`."""
    return f"{number} {thing if abs(number) == 1 else things or thing + 's'}"


def a(thing: str) -> str:
    """`a red bug`, `an orange bug`."""
    return f"an {thing}" if thing[0].lower() in "aeiou" else f"a {thing}"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(text: object, limit: int = 40) -> str:
    """Text from outside, fit to stand in a message: short, and with no control characters."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in str(text)[: limit + 1])
    return f'"{shown[:limit]}..."' if len(shown) > limit else f'"{shown}"'
