"""Numbered lists, short enough to keep in mind, and the questions that are asked outside a game."""

import re
from collections.abc import Iterable, Sequence

from engine.game import Refusal
from tabletop_tui.session.choices import Entry

from .console import Console
from .grammar import as_answer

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


def ask(console: Console, prompt: str) -> str | None:
    """None is for going back."""
    while True:
        try:
            line = console.read(lambda: f"{prompt}> ")
        except Refusal as refusal:
            console.say(str(refusal))
        else:
            return None if as_answer(line) in ("back", "go back", "quit", "exit") else line


def choose(console: Console, question: str, entries: Iterable[Entry]) -> Entry | None:
    """Asks until an entry is named, by its number or its first letters. None is for going back."""
    shown = paged(list(entries))
    console.say(*numbered(shown))
    while (line := ask(console, question)) is not None:
        said = as_answer(line)
        chosen = picked(shown, said) or _named(shown, said)
        if chosen and not chosen.children:
            return chosen
        if chosen and (inner := choose(console, chosen.question or question, chosen.children)):
            return inner
        if chosen or said in ("", "help", "list", "moves", "again"):
            console.say(*numbered(shown))
        else:
            console.say(f"Type a number from 1 to {len(shown)}, or back. An empty line repeats the list.")
    return None


def _named(entries: Sequence[Entry], start: str) -> Entry | None:
    start = re.sub(r"^((want|start|play|open|show|an?|the|my) )+", "", start)
    named = [entry for entry in entries if start and as_answer(entry.label).startswith(start)]
    return named[0] if len(named) == 1 else None
