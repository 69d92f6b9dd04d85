"""What a review of a finished game holds, whichever game it is."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

from msgspec import Struct

from .game import Result
from .players import Player

Chances: TypeAlias = tuple[float, ...]
"""Each seat's chance to win."""

NOTABLE = 0.02
"""A smaller loss is within what the search and the fit can get wrong, and gets no advice."""
COSTLIEST = 3


class Better(Struct, frozen=True):
    """A better line than the one played, from the point in the turn where the most was lost."""

    at: int
    """How many moves of the game came before it."""
    moves: tuple[Any, ...]
    """As far as the end of the turn, or a gamble."""
    then: tuple[Any, ...]
    """What follows the gamble, if it brings nothing."""
    line: str
    reason: str
    """The rest of a sentence about the line: `gains 2 more bugs`."""
    instead_of: str


class Verdict(Struct, frozen=True):
    luck: Chances
    """How far the turn's dice and draws moved each seat's chance."""
    loss: float
    """What its choices gave away, against the best line found."""
    gain: float
    """How much more the choices made of the position than players usually do."""
    better: Better | None


class Turn(Struct, frozen=True):
    number: int
    seat: int
    last_chance: bool
    at: int
    """How many moves of the game came before it."""
    win_chances: Chances
    played: str
    earned: str
    """What the turn brought, as the rest of a sentence about the player. It may be empty."""
    verdict: Verdict | None = None

    @property
    def loss(self) -> float:
        return self.verdict.loss if self.verdict else 0.0

    @property
    def better(self) -> Better | None:
        return self.verdict.better if self.verdict else None


class Swing(Struct, frozen=True):
    """What took a player's chance from where it began to the result. Choices count against those of usual play."""

    own_choices: float
    rivals_choices: float
    luck: float


class Review(Struct, frozen=True, dict=True):
    players: tuple[Player, ...]
    result: Result
    turns: tuple[Turn, ...]
    figures: dict[str, tuple[int, ...]]
    """Counts by seat, under their headings."""
    note: str
    """Why the chances may be off, if they may."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def judged(self) -> int:
        return sum(turn.verdict is not None for turn in self.turns)

    @property
    def done(self) -> bool:
        return self.judged == len(self.turns)

    @property
    def outcome(self) -> Chances:
        winners = self.result.winners
        return tuple((seat in winners) / len(winners) for seat in range(len(self.players)))

    @cached_property
    def course(self) -> list[Chances]:
        """As each turn begins, and then the outcome."""
        return [*(turn.win_chances for turn in self.turns), self.outcome]

    def _to_learn_from(self) -> list[Turn]:
        """The people's turns, or if only bots played, theirs."""
        return [turn for turn in self.turns if not self.players[turn.seat].bot] or list(self.turns)

    @cached_property
    def costliest(self) -> list[Turn]:
        return sorted((turn for turn in self._to_learn_from() if turn.better), key=lambda turn: -turn.loss)[:COSTLIEST]

    @cached_property
    def best(self) -> Turn | None:
        """The turn that made the most of its position, among those that are not faulted, if there are any."""
        turns = [turn for turn in self._to_learn_from() if turn not in self.costliest]
        ranked = [
            ((not turn.last_chance, not turn.better, turn.verdict.gain), turn)
            for turn in turns
            if turn.verdict and turn.earned
        ]
        return max(ranked, key=lambda pair: pair[0])[1] if ranked else None

    def swing(self, seat: int) -> Swing:
        own = rivals = luck = 0.0
        for turn, later in zip(self.turns, self.course[1:], strict=True):
            lucky = turn.verdict.luck[seat] if turn.verdict else 0.0
            chosen = later[seat] - turn.win_chances[seat] - lucky
            luck += lucky
            if turn.seat == seat:
                own += chosen
            else:
                rivals += chosen
        return Swing(own, rivals, luck)


Reviewer: TypeAlias = Callable[[bytes], Iterator[Review]]
"""Takes a save. The first review comes at once, with no turn judged, and each later one judges another."""
