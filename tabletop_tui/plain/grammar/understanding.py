"""Tries each way to read a line. If none fits, it guesses what was meant, and asks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from engine.words import printable

from .clauses import several_questions, steps_in
from .english import (
    FILLERS,
    NUMBERS,
    after_yes_or_no,
    as_answer,
    asks,
    corrects_itself,
    exclaims,
    is_talk,
    one_slip_apart,
    rewritten,
    without_manners,
    words_in,
)
from .reading import exactly, parse, term_in
from .vocabulary import (
    NUMBER,
    Command,
    NotUnderstoodError,
    T,
    Typed,
    Understood,
    Wording,
    belongs,
    find,
    prefaced,
)

_LONGEST_GUESSED = 28
"""In words and marks. The ways to shorten a line grow with the square of its length."""


def understand(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    """The command that a line asks for, or None for an empty line. A question about an act goes to `can`."""
    marks, line = ("", "!") if exclaims(line) else ("",), after_yes_or_no(line)
    for doubted in (as_answer(line) + mark for mark in marks):
        if (meant := rewritten(doubted, wording.doubts)) != doubted:
            raise _did_you_mean(meant)
    if several := several_questions(line, commands, wording):
        return several
    try:
        return parse(line, commands, wording, leave_out=True)
    except NotUnderstoodError:
        if guess := _guess(line, commands, wording):
            raise _did_you_mean(guess) from None
        name, *words = term_in(" ".join(words_in(line)), wording).split() or [""]
        if asks(line) and name and (command := find(commands, name)):
            return prefaced(command, "That was not understood in full, but this may help."), Typed(words)
        raise


def _did_you_mean(meant: str) -> NotUnderstoodError:
    return NotUnderstoodError(f"Nothing was done. Did you mean {printable(meant, len(meant))}?", meant)


def _corrections(words: list[str], commands: Sequence[Command[Any]], wording: Wording) -> Iterator[str]:
    """The line with one word put right, in each way that one slip of the fingers would explain."""
    names = [name for command in commands for name in (command.name, *command.also)]
    taken = [word for command in commands for word in command.takes]
    known = dict.fromkeys([*names, *taken, *wording.weighty])
    allowed = {word for command in commands for word in command.allows}
    allowed |= {word for topic in wording.topics for word in topic.words.split()}
    for at, word in enumerate(words):
        is_known = word in known or word in FILLERS or word in allowed or asks(word)
        if len(word) > 2 and not is_known and rewritten(word, wording.names) == word:
            for meant in (*known, *NUMBERS) if at else known:
                if meant[0] in word[:2] and meant not in ("how", "who", "why") and one_slip_apart(word, meant):
                    yield " ".join([*words[:at], meant, *words[at + 1 :]])


def _guess(line: str, commands: Sequence[Command[T]], wording: Wording) -> str | None:
    """What a line that is not understood may have meant: itself without a slip, a remark or one strange word."""
    words = words_in(line)
    if len(re.findall(r"\w+|\S", line)) > _LONGEST_GUESSED or corrects_itself(after_yes_or_no(line)):
        return None
    for meant in _corrections(words, commands, wording):
        if (understood := exactly(meant, commands, wording)) and not (understood[0].acts and asks(line)):
            return meant
    acts = [command for command in commands if command.acts]
    goes_on = "then" in words or words[-2:] == ["and", "quit"]
    if asks(line) or goes_on:
        return None
    parts = re.split(r"([,;:.!]|\b(?:so|because|since|but|and)\b)", without_manners(line))
    stretches = [parts[start : end + 1] for start in range(0, len(parts), 2) for end in range(start, len(parts), 2)]
    for stretch in sorted(map("".join, stretches), key=len, reverse=True)[1:]:
        steps = steps_in(stretch, acts, wording)
        if len(stretch.split()) > 1 and not is_talk(stretch) and exactly(steps[0], acts, wording):
            return ", then ".join(" ".join(words_in(step)) for step in steps)
    for at in reversed(range(len(words)) if len(words) > 2 and not is_talk(line) else ()):
        understood = exactly(" ".join(words[:at] + words[at + 1 :]), acts, wording)
        if understood and not belongs(words[at], [NUMBER, *wording.weighty]):
            command, typed = understood
            telling = (*command.takes, "from", "to", "for", "via", "both", "all", "finish")
            kept = " ".join(word for word in typed.words if word in telling or word.isdecimal())
            return re.sub(r"\b((from|to|for) )+(?=from|to|for)| (to|for|from)$", "", f"{command.name} {kept}".strip())
    return None
