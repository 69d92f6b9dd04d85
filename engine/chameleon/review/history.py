"""A finished game cut into its turns, and what the dice and draws of each did to the chances."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

from msgspec import Struct

from ...chance import Dice, OffScript, Script
from ...game import Refusal
from ...match import Match, Setup, Step
from ...record import AnyRecord
from ...review import Chances
from .. import legal
from ..cards import Components
from ..events import Event
from ..game import CHAMELEON
from ..moves import Move
from ..rules import after, apply
from ..state import State, copy
from .win_chance import average, chances

T = TypeVar("T")

TRIES, FEW_TRIES = 20, 4
"""With twenty tries, each face of both dice comes up as often as another."""
_STRIDES = (1, 3, 7, 9, 11, 13, 17, 19)


class PastMove(Struct, frozen=True):
    at: int
    before: State
    move: Move
    rolled: bool
    """Whether it brought a roll or a card, which the player could not know beforehand."""
    events: list[Event]
    after: State


def turns_of(saved: AnyRecord) -> list[list[PastMove]]:
    if saved.result(CHAMELEON) is None:
        raise Refusal("Only a finished game can be reviewed, and this one is still being played.")
    try:
        dealt = Match.begin(CHAMELEON, saved.setup, Script(saved.deal)).state
        moves = replayed(dealt, saved.moves, saved.setup)
        reached = moves[-1].after if moves else dealt
    except (Refusal, OffScript):
        reached = None
    if reached != saved.position:
        raise Refusal("It cannot be reviewed: its moves do not lead to its final position.")
    return [list(turn) for _, turn in groupby(moves, key=lambda played: played.before.turn)]


def replayed(
    state: State, steps: Sequence[Step[Move]], setup: Setup[Components], first: int = 0, dice: Dice | None = None
) -> list[PastMove]:
    """Makes recorded moves from a position, which comes after `first` moves. `dice` roll what they do not record."""
    match, moves = Match(CHAMELEON, setup, state, Dice(0)), []
    for at, step in enumerate(steps, first):
        before = match.state
        events = match.play(step.seat, step.move, Script(step.chance, otherwise=dice))
        moves.append(PastMove(at, before, step.move, bool(step.chance), events, match.state))
    return moves


def ends_early(turn: Sequence[PastMove]) -> bool:
    return turn[-1].after.ending == "early" and not turn[0].before.ending


class _EvenDice:
    """One try of several, which between them spread evenly over the options of each roll and draw."""

    def __init__(self, number: int, tries: int, seed: int) -> None:
        self._number, self._tries, self._starts = number, tries, Dice(seed)

    def pick(self, options: Sequence[T]) -> T:
        start = self._starts.pick(range(len(options) * self._tries))
        stride = _STRIDES[self._starts.used % len(_STRIDES)]
        return options[(start + self._number * stride * len(options)) // self._tries % len(options)]


def _once_seen(state: State) -> Chances:
    """A card from the deck counts only if it is worth keeping."""
    ways = [after(state, move) for move in legal.moves(state, state.active)] if state.peeked else [state]
    return max(map(chances, ways), key=lambda each: each[state.active])


def _tried(played: PastMove, number: int, tries: int) -> Chances:
    state = copy(played.before)
    apply(state, state.active, played.move, _EvenDice(number, tries, played.at))
    return _once_seen(state)


def luck(turn: Sequence[PastMove], thorough: bool) -> Chances:
    """The chances after each roll, less their average over all that it could have brought, so luck averages 0.

    The rolls that end the turn and bring the next one's bug are among them.
    """
    tries = TRIES if thorough else FEW_TRIES
    total = [0.0] * len(turn[0].before.chameleons)
    for played in turn:
        if played.rolled:
            expected = average([_tried(played, number, tries) for number in range(tries)])
            for seat, chance in enumerate(_once_seen(played.after)):
                total[seat] += chance - expected[seat]
    return tuple(total)
