"""Numbered lists, short enough to keep in mind."""

from collections.abc import Sequence

from tabletop_tui.session.choices import Entry

PAGE = 12


def paged(entries: Sequence[Entry]) -> Sequence[Entry]:
    if len(entries) <= PAGE:
        return entries
    rest = entries[PAGE - 1 :]
    return [*entries[: PAGE - 1], Entry(f"{len(rest)} more", children=rest)]


def numbered(entries: Sequence[Entry]) -> list[str]:
    return [f"{number}. {entry.label}" for number, entry in enumerate(entries, 1)]


def picked(entries: Sequence[Entry], number: str) -> Entry | None:
    return entries[int(number) - 1] if number.isdecimal() and 1 <= int(number) <= len(entries) else None
