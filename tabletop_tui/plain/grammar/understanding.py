"""Tries each way to read a line. If none fits, it guesses what was meant, and asks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from engine.words import printable, quoted

from .clauses import plan_in, several_questions, steps_in
from .english import (
    FILLERS,
    JOINING,
    NUMBERS,
    WEIGHTY,
    after_yes_or_no,
    as_answer,
    asks,
    corrects_itself,
    exclaims,
    is_startled,
    is_talk,
    one_slip_apart,
    rewritten,
    without_manners,
    words_in,
)
from .reading import ABOUT_A_MOVE, MOST_LEFT_OUT, exactly, first_fit, moves_among, parse
from .vocabulary import (
    NUMBER,
    PLAYER,
    Command,
    NotUnderstoodError,
    T,
    Typed,
    Understood,
    Wording,
    find,
    is_among,
    or_else,
    prefaced,
)

_NO_ORDER = r"^(tell|show|read|list)\b|\b(avoid|leave|skip|ignore|forget)\b|\b(keep|stop) .*from"
"""Such a line names a move or a piece, but would not have it played."""
_LONGEST_GUESSED = 28
"""In words and marks. The ways to shorten a line grow with the square of its length."""


def understand(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    """The command that a line asks for, or None for an empty line. A question about an act goes to `can`."""
    marks, startled, line = ("", "!") if exclaims(line) else ("",), is_startled(line), after_yes_or_no(line)
    for doubted in (as_answer(line) + mark for mark in marks):
        if (meant := rewritten(doubted, wording.doubts)) != doubted:
            raise _did_you_mean(meant)
    if asks(line):
        return _question(line, commands, wording)
    if whole := several_questions(line, commands, wording) or exactly(line, commands, wording):
        command, typed = whole
        if startled and command.acts and {command.name, *command.also, *wording.verbs}.isdisjoint(words_in(line)[:1]):
            raise _did_you_mean(" ".join(words_in(line)))
        # `ooh, cards` does not plainly ask for a hand.
        return command, replace(typed, in_part=startled and len(words_in(line)) == 1)
    if guess := _guess(line, commands, wording):
        raise _did_you_mean(guess)
    return parse(line, commands, wording, leave_out=True)


def _question(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    """The readings that heed every word come first. Each of the others begins its answer by saying that it does not."""
    can = next((command for command in commands if command.name == "can"), None)
    plan = plan_in(line, commands, wording) if can else None
    whole = several_questions(line, commands, wording) or exactly(line, commands, wording)
    asked = exactly(plan.text, commands, wording) if plan and plan.text else None
    if can and plan and (asked or not plan.text):
        # A topic supposes one space and one color, even if they cannot be had, and for whichever player is named.
        names_a_player = PLAYER in rewritten(" ".join(words_in(plan.text)), wording.names)
        if not whole or (names_a_player and {"as", "from"} & {*whole[1].words}):
            return can, plan
        if plan.steps[1:] and asked and asked[0].name == whole[0].name:
            return or_else((can, plan), whole)
        if plan.steps[1:] or (not plan.text and words_in(line)[0] == "if"):
            return can, plan
    if whole:
        return whole
    if can and (nearly := _nearly_about_a_move(line, can, commands, wording)):
        return nearly
    try:
        return parse(line, commands, wording, leave_out=True)
    except NotUnderstoodError:
        if can and plan:
            return can, replace(plan, in_part=True)
        if guess := _guess(line, commands, wording):
            raise _did_you_mean(guess) from None
        name, *words = first_fit(rewritten(wording.spelled(line), wording.names), wording.terms).split() or [""]
        if name and (command := find(commands, name)):
            return prefaced(command, "That was not understood in full, but this may help."), Typed(words, in_part=True)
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
                if len(word) == len(meant) == 3 and sorted(word) != sorted(meant):  # `big` is no slip for `bug`.
                    continue
                if meant[0] in word[:2] and meant not in ("how", "who", "why") and one_slip_apart(word, meant):
                    yield " ".join([*words[:at], meant, *words[at + 1 :]])


def _guess(line: str, commands: Sequence[Command[T]], wording: Wording) -> str | None:
    """What a line that is not understood may have meant: itself without a slip, a remark or a strange word."""
    words = words_in(line)
    if len(re.findall(r"\w+|\S", line)) > _LONGEST_GUESSED or corrects_itself(after_yes_or_no(line)):
        return None
    for meant in _corrections(words, commands, wording):
        if (understood := exactly(meant, commands, wording)) and not (understood[0].acts and asks(line)):
            return meant
    acts = moves_among(commands)
    goes_on = "then" in words or words[-2:] == ["and", "quit"]
    if asks(line) or goes_on:
        return None
    parts = re.split(r"([,;:.!]|\b(?:so|because|since|but|and)\b)", without_manners(line))
    stretches = [parts[start : end + 1] for start in range(0, len(parts), 2) for end in range(start, len(parts), 2)]
    for stretch in sorted(map("".join, stretches), key=len, reverse=True)[1:]:
        steps = steps_in(stretch, acts, wording)
        if len(stretch.split()) > 1 and not is_talk(stretch) and exactly(steps[0], acts, wording):
            return ", then ".join(" ".join(words_in(step)) for step in steps)
    if is_talk(line) or re.search(_NO_ORDER, " ".join(words)):
        return None
    if hunch := first_fit(wording.spelled(line), wording.hunches()):
        return hunch
    for dropped, shorter in _shortened(words, 1, wording) if len(words) > 2 else ():
        if dropped not in FILLERS and (understood := exactly(shorter, acts, wording)):
            command, typed = understood
            telling = (*command.takes, "from", "to", "for", "via", "both", "all", "finish")
            kept = " ".join(word for word in typed.words if word in telling or word.isdecimal())
            return re.sub(r"\b((from|to|for) )+(?=from|to|for)| (to|for|from)$", "", f"{command.name} {kept}".strip())
    return None


def _nearly_about_a_move(
    line: str, can: Command[T], commands: Sequence[Command[T]], wording: Wording
) -> Understood[T] | None:
    """For `can I push it all the way to 1`. Since a question makes no move, it may lose a few words."""
    about = ABOUT_A_MOVE.match(" ".join(words_in(line)))
    if not about or len(words := about.string[about.end() :].split()) > _LONGEST_GUESSED // 2:
        return None
    moves = moves_among(commands)
    for dropped, shorter in _shortened(words, MOST_LEFT_OUT, wording):
        is_slight = dropped not in JOINING and WEIGHTY.isdisjoint(dropped.split())
        if is_slight and shorter.startswith(words[0]) and exactly(shorter, moves, wording):
            return prefaced(can, f"Leaving out {quoted(dropped)}:"), Typed(shorter.split())
    return None


def _shortened(words: list[str], most: int, wording: Wording) -> Iterator[tuple[str, str]]:
    """A few words in a row, none of them a number or a term of the game, and the line without them."""
    for length in range(1, most + 1):
        for at in reversed(range(len(words) - length + 1)):
            if not any(is_among(word, [NUMBER, *wording.weighty]) for word in words[at : at + length]):
                yield " ".join(words[at : at + length]), " ".join(words[:at] + words[at + length :])
