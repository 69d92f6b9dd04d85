"""Takes apart a line that holds several moves or several questions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from engine.words import listed, quoted

from .english import (
    QUESTION_WORD,
    after_yes_or_no,
    asks,
    corrects_itself,
    in_the_present,
    is_talk,
    rewritten,
    without_manners,
    words_in,
)
from .reading import ABOUT_A_MOVE, REQUEST, exactly, is_act, moves_among, takes_text
from .vocabulary import (
    PLAYER,
    Command,
    T,
    Typed,
    Understood,
    Wording,
    prefaced,
    together,
)

_BETWEEN_CLAUSES = re.compile(r"((?:\s*(?:[,;]|[.!?]\s|\band\b|\bthen\b))+)")
_MOST_CLAUSES = 30
_LONGEST_PLAN = 50
"""In words and marks. Each question word is tried as the end of the moves."""
_IF_I = r"(if|after|once|when|suppose|supposing) i|(?<=anything )by(?= \w+ing\b)"
_WHAT_HAPPENS = r"(what( then| (would |will )?happens?( then)?)?)?"
_SUPPOSES = re.compile(r"\b(if|as|from|after|when|once|with|between|suppose|assuming)\b")


def _clauses(line: str, wording: Wording) -> list[tuple[str, str]]:
    """Each with the comma, `and` or `then` that comes before it."""
    first, *rest = _BETWEEN_CLAUSES.split(without_manners(line))
    if len(rest) > 2 * _MOST_CLAUSES:
        return [("", line)]
    clauses = [("", first), *zip(rest[::2], rest[1::2], strict=True)]
    # From the right, so that `the red, blue, green objective` is whole before it is tried with what leads up to it.
    for at in reversed(range(1, len(clauses))):
        (before, one), (between, other) = clauses[at - 1 : at + 1]
        bar = " || " if "then" in between else " | "
        both = bar.join(map(wording.spelled, (one, other)))
        if any(re.search(pattern, both) for pattern in wording.joins):
            clauses[at - 1 : at + 1] = [(before, one + between + other)]
    return clauses


def steps_in(line: str, moves: Sequence[Command[T]], wording: Wording) -> list[str]:
    """`move 2, then eat red` as its steps, if each of them is one of the moves. Any other line is one step."""
    order = after_yes_or_no(line)
    if twice := re.fullmatch(r"(\w+ [^,;]+) twice\W*", without_manners(order)):
        is_one_move = exactly(twice[1], moves, wording) and not re.search(r"\b(and|then)\b", order)
        return [twice[1]] * 2 if is_one_move and not is_talk(order) else [line]
    (_, first), *rest = _clauses(order, wording)
    steps, later = [first], replace(wording, answers={})
    for between, clause in rest:
        before = exactly(steps[-1], moves, later)
        with_verb = f"{before[0].name} {clause.strip()}" if before else ""  # As in `move 18, then 17`.
        lacks_a_verb = "then" in between or ("and" in between and len(words_in(clause)) > 2)
        if words_in(steps[-1]) and exactly(clause, moves, later):
            steps.append(clause.strip())
        elif lacks_a_verb and words_in(clause) and exactly(with_verb, moves, later):
            steps.append(with_verb)
        else:
            steps[-1] += between + clause
    whole = steps[1:] and exactly(steps[0], moves, wording) and all(exactly(s, moves, later) for s in steps[1:])
    return steps if whole and not (is_talk(order) or corrects_itself(order)) else [line]


def plan_in(line: str, commands: Sequence[Command[T]], wording: Wording) -> Typed | None:
    """What `can` needs for `can I move to 7 and eat`, or for `if I eat red, what do I need`."""
    if len(re.findall(r"\w+|\S", line)) > _LONGEST_PLAN:
        return None
    moves = moves_among(commands)
    for orders, question in _orders_and_question(without_manners(line).strip(" ?.!")):
        about = ABOUT_A_MOVE.match(question)
        if about and exactly(steps_in(question[about.end() :], moves, wording)[0], moves, wording):
            orders, question = f"{orders}, then {question[about.end() :]}", ""
        steps = steps_in(orders, moves, wording)
        if (first := exactly(steps[0], moves, wording)) and not _is_vague(*first):
            is_told_anyway = re.search(wording.outcomes, question) or re.fullmatch(_WHAT_HAPPENS, question)
            return Typed([], "" if is_told_anyway else f"{question}?", steps)
    return None


def _is_vague(command: Command[Any], typed: Typed) -> bool:
    """As `if I change color` is, which asks about a rule and not about one move."""
    return " " in command.usage and not any(word.isdecimal() or word in command.takes for word in typed.words)


def _orders_and_question(line: str) -> Iterator[tuple[str, str]]:
    """Each way to read the line as supposed moves, in the present tense, and a question about them."""
    if found := re.fullmatch(r"(?:would|will|does) (\w+ing \w.*?) ((?:scare|frighten|let) .*)", line):
        yield in_the_present(found[1]), found[2]
    if about := ABOUT_A_MOVE.match(line):
        yield in_the_present(line[about.end() :]), ""
    if found := re.fullmatch(rf"(?P<before>.*?)\W*\b({_IF_I}) (?P<rest>.+)", line):
        rest = in_the_present(found["rest"])
        if found["before"]:
            yield rest, found["before"]
        for start in () if found["before"] else re.finditer(rf"\W+(?=({QUESTION_WORD})\b)", rest):
            yield rest[: start.start()], rest[start.end() :]


def several_questions(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    """For `what do I need, and what is on offer?`, and for a question after a remark. Each is understood alone."""
    clauses: list[str] = []
    for between, clause in _clauses(line, wording):
        if clauses and _SUPPOSES.search(clauses[-1]) and not re.search(r"[.!?]", between):
            clauses[-1] += between + clause
        elif words_in(clause):
            clauses.append(clause.strip(" ?"))
    if len(clauses) < 2 or takes_text(line, commands):
        return None
    anew = [asks(clause) or bool(REQUEST.match(" ".join(words_in(clause)))) for clause in clauses]
    # What comes before the first question is a remark, unless it asks for something too, as in `score and my cards`.
    start = anew.index(True) if any(anew) else 0
    while start and (before := exactly(clauses[start - 1], commands, wording)) and not before[0].acts:
        start -= 1
    if any(_SUPPOSES.search(clause) or is_act(clause, commands, wording) for clause in clauses[:start]):
        return None
    players = [word for word in words_in(clauses[start]) if PLAYER in rewritten(word, wording.names)]
    questions: list[Understood[T]] = []
    missed: list[str] = []
    for clause in clauses[start:]:
        whose = players if (questions or missed) and not (asks(clause) or "my" in words_in(clause)) else []
        understood = exactly(" ".join([*whose, clause, "?"]), commands, wording)
        refers_back = re.search(r"\b(them|that|those|there)$|\bit\b", rewritten(clause, wording.names))
        if understood and not (questions and refers_back) and (asks(clause) or not is_act(clause, commands, wording)):
            questions.append(understood)
        elif asks(clause):
            missed.append(quoted(clause))
        else:
            return None
    if not missed:
        return together(questions), Typed([])
    whole = exactly(line, commands, wording)
    if not questions or (whole and whole[0].name != "hint"):  # A hint would answer anything that follows `should I`.
        return None
    return prefaced(together(questions), f"{listed(missed)} was not understood. As to the rest:"), Typed([])
