"""The rules of a round: its one decision, what can happen in it, and how it is played."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, TypeAlias

from ..chance import Chance
from ..game import BaseEvent, BaseMove, Names, Result
from .components import BEADS, CREATURES, MOODS, Creature, LizardComponents, Mood
from .state import LizardState

Leap: TypeAlias = Literal["plain", "happy", "bonus", "sad"]


class Pick(BaseMove, frozen=True):
    creature: Creature


class RoundBegan(BaseEvent, frozen=True):
    round: int
    shaker: int


class Picked(BaseEvent, frozen=True):
    """No event holds the pick until the cards are revealed."""

    seat: int


class Poured(BaseEvent, frozen=True):
    shaker: int
    faces: tuple[Creature, ...]
    mood: Mood
    leads: tuple[int, ...]
    picks: tuple[Creature, ...]


class Leaped(BaseEvent, frozen=True):
    seat: int
    kind: Leap
    creature: Creature
    count: int
    start: int
    to: int


class Won(BaseEvent, frozen=True):
    seat: int


Event: TypeAlias = RoundBegan | Picked | Poured | Leaped | Won


_PICKS = [Pick(creature) for creature in CREATURES]


def setup(
    components: LizardComponents, players: int, first: int, options: Collection[str], chance: Chance
) -> tuple[LizardState, list[Event]]:
    return LizardState(components.tiles, [0] * players, [None] * players, first), [RoundBegan(1, first)]


def deciders(state: LizardState) -> tuple[int, ...]:
    if state.winner is not None:
        return ()
    return tuple(seat for seat, pick in enumerate(state.picks) if pick is None)


def moves(state: LizardState, seat: int) -> list[Pick]:
    return _PICKS[:]


def refusal(state: LizardState, seat: int, move: Pick, names: Names) -> str | None:
    return None if seat in deciders(state) else "You have picked already: one card a round."


def result(state: LizardState) -> Result | None:
    return None if state.winner is None else Result((state.winner,), tuple(state.positions))


def apply(state: LizardState, seat: int, move: Pick, chance: Chance) -> list[Event]:
    state.picks[seat] = move.creature
    picks = tuple(pick for pick in state.picks if pick)
    if len(picks) < len(state.picks):
        return [Picked(seat)]
    return [Picked(seat), *_play_round(state, picks, chance)]


def _play_round(state: LizardState, picks: tuple[Creature, ...], chance: Chance) -> Iterator[Event]:
    faces = tuple(chance.pick(tile) for tile in state.tiles)
    mood = chance.pick(MOODS)
    leads = _lead_lizards(state, mood)
    yield Poured(state.shaker, faces, mood, leads, picks)
    state.picks = [None] * len(picks)

    for seat, kind, creature in _leaps(state, picks, mood, leads, chance):
        start, count = state.positions[seat], faces.count(creature)
        state.positions[seat] = max(0, start - count) if kind == "sad" else min(BEADS, start + count)
        yield Leaped(seat, kind, creature, count, start, state.positions[seat])
        if state.winner is not None:
            yield Won(seat)
            return

    state.round += 1
    state.shaker = (state.shaker + 1) % len(picks)
    yield RoundBegan(state.round, state.shaker)


def _clockwise(state: LizardState, start: int) -> list[int]:
    players = len(state.positions)
    return [(start + step) % players for step in range(players)]


def _lead_lizards(state: LizardState, mood: Mood) -> tuple[int, ...]:
    last, first = min(state.positions), max(state.positions)
    if last == first:
        return ()
    place = last if mood == "happy" else first
    return tuple(seat for seat in _clockwise(state, state.shaker) if state.positions[seat] == place)


def _leaps(
    state: LizardState, picks: Sequence[Creature], mood: Mood, leads: Sequence[int], chance: Chance
) -> Iterator[tuple[int, Leap, Creature]]:
    """The round's leaps in order. Lazy, so that no bonus card is turned after the winning leap."""
    for seat in leads:
        yield seat, mood, picks[seat]
        if mood == "happy":
            yield seat, "bonus", chance.pick([card for card in CREATURES if card != picks[seat]])
    for seat in _clockwise(state, leads[-1] + 1 if leads else state.shaker):
        if seat not in leads:
            yield seat, "plain", picks[seat]
