"""Turns other ways of saying a thing into the command for it."""

import re

from engine.chameleon.cards import COLOR_NAMES
from engine.chameleon.state import Decision

_COLOR = f"(?:{'|'.join(COLOR_NAMES)})"

# Each pattern is for the start of the line.
_ANY_TIME = {
    r"(play|use)$": "hand",
    r"(play|use) (a |the |my )?": "",
    r"what (is|s) (on|at|in)\b": "space",
    r"what (is|s) (near|around)\b": "near",
    r"colou?rs$": "offers colors",
    r"snakes$": "where snakes",
    r"(end|finish) (the )?game$": "finish",
    r"finish (my )?turn$": "end",
    r"look (at )?(the )?(deck|top)\b.*": "peek",
    r"look around\b": "near",
    r"take (?=.*\b(offer|objective)\b)": "eat ",
    r"take (?!back)": "color ",
    r"take back\b": "undo",
    rf"stash (?=(a |the )?{_COLOR}\b)": "eat stash ",
    r"(move|push) (?=.*\bsnake\b)": "snake ",
    rf"(?={_COLOR} snake\b.* \d)": "snake ",
    r"move (?=.*\bbug\b)": "bug ",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, dict[str, str]] = {
    "scare": {rf"(?=(\d+|to|all|both|{_COLOR})\b)": "flee ", r"move (?=.*\bbugs?\b)": "flee "},
    "wait": {rf"(?={_COLOR}$)": "wait ", r"(no|done)$": "stop"},
    "peek": {r"(yes|y)$": "keep", r"(no|n)$": "discard"},
}


def reword(words: list[str], decision: Decision) -> list[str]:
    line = " ".join(words).replace(" o clock", "")
    for pattern, command in (*_ANSWERS.get(decision, {}).items(), *_ANY_TIME.items()):
        line = re.sub(f"^{pattern}", command, line)
    return line.split()
