"""Numbered lists, short enough to keep in mind."""

import re
from collections.abc import Sequence

from tabletop_tui.session.choices import Entry

PAGE = 12
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def paged(entries: Sequence[Entry]) -> Sequence[Entry]:
    if len(entries) <= PAGE:
        return entries
    rest = entries[PAGE - 1 :]
    return [*entries[: PAGE - 1], Entry(f"{len(rest)} more", children=rest)]


def numbered(entries: Sequence[Entry]) -> list[str]:
    return [f"{number}. {entry.label}" for number, entry in enumerate(entries, 1)]


def number_in(said: str) -> int | None:
    """Of `2`, `option 2` or `take the second`."""
    if found := re.fullmatch(r"(?:(?:take |choose )?(?:number|option|choice) )?(\d+)", said):
        return int(found[1])
    found = re.fullmatch(rf"(?:take |choose )?the ({'|'.join(ORDINALS)})(?: option| choice)?", said)
    return ORDINALS.index(found[1]) + 1 if found else None


def picked(entries: Sequence[Entry], said: str) -> Entry | None:
    number = number_in(said)
    return entries[number - 1] if number and number <= len(entries) else None
