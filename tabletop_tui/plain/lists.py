"""Numbered lists, short enough to keep in mind, and the questions that are asked outside a game."""

import re
from collections.abc import Iterable, Sequence

from engine.game import Refusal
from engine.words import upper_first
from tabletop_tui.session.choices import Entry

from .console import Console
from .grammar.english import as_answer

PAGE = 12
_FEW = 4
_MORE = re.compile(r"\d+ more")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def paged(entries: Sequence[Entry]) -> Sequence[Entry]:
    if len(entries) <= PAGE:
        return entries
    rest = entries[PAGE - 1 :]
    more = Entry(f"{len(rest)} more", children=rest, default=any(entry.default for entry in rest))
    return [*entries[: PAGE - 1], more]


def _line(number: int, entry: Entry, shared: int = 0) -> str:
    if entry.unavailable:
        return f"{number}. {entry.label} (not now)"
    return f"{number}. {upper_first(entry.label[shared:]) if shared and not _is_aside(entry) else entry.label}"


def _is_aside(entry: Entry) -> bool:
    """Whether it is not one of the choices proper, and so shares no words with them."""
    return bool(entry.unavailable or entry.goes_back or _MORE.fullmatch(entry.label))


def numbered(entries: Sequence[Entry]) -> list[str]:
    return [_line(number, entry) for number, entry in enumerate(entries, 1)]


def _shared_start(labels: Sequence[str]) -> str:
    """The words that begin them all. What is left never starts with a number, which would run into the entry's own."""
    starts = [found.end() for found in re.finditer(" ", labels[0])] if len(labels) > 1 else []
    for length in reversed(starts[1:]):
        start = labels[0][:length]
        fits = all(label.startswith(start) and not label[length].isdecimal() for label in labels)
        last = start.split()[-1]
        if fits and not last.isdecimal() and last not in ("a", "an", "the", "take", "offer", "objective"):
            return start
    return ""


def read_out(entry: Entry) -> list[str]:
    """An entry's list, with what its entries share said once, and the best of them named."""
    entries = paged(entry.children)
    choices = [each for each in entries if not _is_aside(each)]
    shared = "" if entry.asks_yes_or_no else _shared_start([each.label for each in choices])
    heading = entry.question.splitlines() or ([f"{entry.label}:"] if entry.label and not shared else [])
    if shared:
        heading.append(f"{shared.rstrip(':, ')}:")
    lines = [_line(number, each, len(shared)) for number, each in enumerate(entries, 1)]
    best = [number for number, each in enumerate(entries, 1) if each.default]
    has_a_choice = sum(not each.unavailable for each in entries) > 1 and not entry.asks_yes_or_no
    return [*heading, *lines, *([f"Best is {best[0]}."] if best and has_a_choice else [])]


def outcomes(entry: Entry) -> list[str]:
    """A short list of moves, for one who only asks about them. It has no numbers, since it is not opened."""
    choices = [each for each in entry.children if not _is_aside(each)]
    if entry.asks_yes_or_no or not 0 < len(choices) <= _FEW or any(each.children for each in choices):
        return []
    shared = _shared_start([each.label for each in choices])
    return [f"Your choices: {'; or '.join(each.label[len(shared) :] for each in choices)}."]


def number_in(said: str) -> int | None:
    """Of `2`, `option 2` or `take the second`."""
    if found := re.fullmatch(r"(?:(?:take |choose )?(?:number|option|choice) )?(\d+)", said):
        return int(found[1])
    found = re.fullmatch(rf"(?:take |choose )?(?:the )?({'|'.join(ORDINALS)})(?: option| choice| 1)?", said)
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
    """Asks until an entry is named, by its number, its first letters or a word of it. None is for going back."""
    shown = paged(list(entries))
    console.say(*numbered(shown))
    while (line := ask(console, question)) is not None:
        said = as_answer(line)
        chosen = picked(shown, said) or _named(shown, said)
        if chosen and chosen.unavailable:
            console.say(chosen.unavailable)
            continue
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
    labels = [(as_answer(entry.label), entry) for entry in entries if start]
    named = [entry for label, entry in labels if label.startswith(start)]
    named = named or [entry for label, entry in labels if len(start) > 3 and f" {start}" in label]
    return named[0] if len(named) == 1 else None
