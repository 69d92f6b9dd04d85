"""Answers `can I` and `if I` by trying the moves on a supposed position. None of them is made."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from msgspec.structs import asdict, replace

from engine.game import Refusal
from tabletop_tui.session.choices import Entry, start_of
from tabletop_tui.session.seat import AnyUpdate, Secrets

from .grammar import Answer, Command, NotUnderstoodError, Typed, exactly, understand
from .grammar.english import FILLERS
from .lists import outcomes
from .voice import HAND_FIRST, LAST_MOVE, Asked, FirstError, Sequel, Voice

_IN_PART = "There is no answer to all of that, only to its moves. "
_UNDO: Command[Asked] = Command("undo", "", lambda _: None, acts=True, takes=LAST_MOVE)


class _Plan:
    """Moves in a row. Where the words leave a choice open, it makes one, and its `line` says which."""

    def __init__(self, voice: Voice, asked: Asked) -> None:
        self.voice, self._asked = voice, asked
        self.now = asked.now
        if self.now.shared and self.now.actor is not None and asked.hand_open:
            secrets = asked.secrets()
            self.now = replace(self.now, view=secrets.view, moves=secrets.moves)
        self.sequel = Sequel()
        self.sequel.there = asked.sequel.there
        self.tried: list[tuple[AnyUpdate, Any]] = []
        """Each move, with the position before it."""

    @property
    def line(self) -> str:
        return ", then ".join(self.voice.phrase(move) for _, move in self.tried)

    def run(self, command: Command[Asked], typed: Typed) -> Answer:
        supposed = replace(self._asked, now=self.now, secrets=self._secrets, sequel=self.sequel)
        return command.run(replace(supposed, **asdict(typed)))

    def _secrets(self) -> Secrets[Any, Any]:
        if not self._asked.hand_open:
            raise Refusal(HAND_FIRST)
        self._asked.console.keep_line_secret()
        return Secrets(self.now.view, self.now.moves)

    def follow(self, steps: Sequence[str]) -> None:
        self.sequel.steps += steps
        while self.sequel.steps:
            step = self.sequel.steps.popleft()
            try:
                self._take(step)
            except Refusal:
                if not self.voice.interrupted(self.now):
                    raise
                self.settle()
                self._take(step)

    def settle(self) -> None:
        while self.voice.interrupted(self.now):
            self._make(Entry("", children=self.voice.menu(self.now, self._asked.seat.log)))

    def _take(self, step: str) -> None:
        if self.is_up_to_chance:
            raise Refusal("What follows that is up to chance.")
        if not (understood := understand(step, self.voice.moves, self.voice.wording(self.now))):
            return
        try:
            entry = cast("Entry", self.run(*understood))
        except FirstError as first:
            self.sequel.then(step)
            self.sequel.then(first.order)
            return
        self._make(entry, among=2)  # A bug's list begins with the stash and one's own objectives, before any offer.
        if entry.move and entry.detail:  # A walk that was stopped goes on.
            self.sequel.then(step)
        elif self.sequel.after_choice:
            self.sequel.then(self.sequel.after_choice)
            self.sequel.after_choice = ""

    def _make(self, entry: Entry, among: int | None = None) -> None:
        """It chooses the best of a list, or `among` its first entries if one of those can be chosen."""
        while entry.children:
            first = start_of(entry.children[:among])
            entry = start_of(entry.children) if first.unavailable else first
        if reason := entry.unavailable or (not self.tried and self._asked.seat.why_not(entry.move)):
            raise Refusal(reason)
        before, self.now = self.now, self.voice.after(self.now, entry.move)
        self.tried.append((before, entry.move))

    def answer(self, question: str) -> list[str]:
        """As things would then stand, or nothing if the question has no answer there."""
        questions = [command for commands in self.voice.questions.values() for command in commands]
        understood = exactly(question, questions, self.voice.wording(self.now))
        # The cards are counted from the log, which has none of the supposed moves.
        if not understood or self.is_up_to_chance or understood[0].name == "decks":
            return []
        self.settle()
        told = self.run(*understood)
        return [*told.question.splitlines(), *outcomes(told)] if isinstance(told, Entry) else cast("list[str]", told)

    @property
    def is_up_to_chance(self) -> bool:
        return bool(self.tried) and self.now is self.tried[-1][0]


def can(voice: Voice, asked: Asked) -> Answer:
    steps = asked.steps or [" ".join(asked.words)]
    if not steps[1:] and not asked.text and (told := _can_one(_Plan(voice, asked), asked, steps[0])):
        return told
    plan, caveat = _Plan(voice, asked), _IN_PART if asked.in_part else ""
    try:
        plan.follow(steps)
        if asked.text and (told := plan.answer(asked.text)):
            return [f"After {plan.line}:", *told]
    except Refusal as refusal:
        so_far = f"You can begin with {plan.line}." if plan.is_up_to_chance else f"After {plan.line}:"
        raise Refusal(f"{caveat}{so_far if plan.tried else 'Not now.'} {refusal}") from None
    if not asked.text:
        asked.sequel.orders.append(plan.line)
    return [f"{_IN_PART if asked.text else ''}You can: {plan.line}. {voice.outlook(*plan.tried[-1])}".strip()]


def _can_one(plan: _Plan, asked: Asked, order: str) -> list[str]:
    """The answer for a single move, or nothing if the order turns out to hold several."""
    understood = None
    with suppress(NotUnderstoodError):
        understood = understand(order, [*plan.voice.moves, _UNDO], plan.voice.wording(asked.now))
    if not understood:
        raise NotUnderstoodError("A question changes nothing. Type help questions for those that have answers.")
    try:
        told = _undo_outlook(plan.voice, asked.now) if understood[0] is _UNDO else _outlook(plan, asked, *understood)
    except NotUnderstoodError:
        raise
    except Refusal as refusal:
        return [f"Not now. {refusal}"]
    if plan.sequel.steps or plan.sequel.after_choice:
        return []
    asked.sequel.orders.append(order)
    asked.sequel.spaces += [int(word) for word in order.split() if word.isdecimal()][-1:]
    return [f"You can. {told[0]}", *told[1:]]


def _undo_outlook(voice: Voice, now: AnyUpdate) -> list[str]:
    if not now.can_undo or (voice.secret_moves and now.shared):
        raise Refusal("Undo takes back only your own last move, and never one that rolled a die or drew a card.")
    return ["To do it, type undo."]


def _outlook(plan: _Plan, asked: Asked, command: Command[Asked], typed: Typed) -> list[str]:
    """What would come of an order. If it cannot be carried out, it is refused with the reason."""
    voice, entry = plan.voice, cast("Entry", plan.run(command, typed))
    if entry.children:
        # The words narrow a list down, but not a yes or no.
        what = [word for word in typed.words if word.isalpha() and word not in FILLERS and not entry.question]
        line = " ".join(dict.fromkeys([command.name, *(word for word in what if word in command.takes)]))
        return [f"To do it, type {line}.", *outcomes(entry)]
    if reason := entry.unavailable or asked.seat.why_not(entry.move):
        raise Refusal(reason)
    outlook = f"{entry.detail} {voice.outlook(plan.now, entry.move)}".strip()
    return [outlook or f"To do it, type {voice.phrase(entry.move)}."]
