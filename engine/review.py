"""What a review of a finished game holds, whichever game it is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from msgspec import Struct

from .game import Hint, Result
from .match import Step
from .players import Seated

Chances: TypeAlias = tuple[float, ...]
"""Each seat's chance to win."""

NOTABLE = 0.02
"""A smaller loss is within what the search and the fit can get wrong, and gets no advice."""
COSTLIEST = 3


class Better(Struct, frozen=True):
    """A better line than the one played, from the first move that made the difference."""

    at: int
    """How many moves of the game came before it."""
    moves: tuple[Any, ...]
    """As far as the end of the turn, or a gamble."""
    then: tuple[Any, ...]
    """What follows the gamble, if it brings nothing."""
    change: str
    """A sentence on that first difference: `Instead of moving to 13, move to 14.`"""
    line: str
    reason: str
    """The rest of a sentence about the line: `completes the 5-point objective`."""
    instead_of: str
    """What was played from there on."""


class Judgment(Struct, frozen=True):
    """How good a turn's choices were, by what its player could see and whatever the dice then brought."""

    loss: float
    """What they gave away, against the best line found."""
    better: Better | None = None
    retry_at: int = 0
    """How many moves of the game come before the point from which the turn is worth playing again."""
    retry_loss: float = 0
    """What was given away from that point on."""


class Verdict(Struct, frozen=True):
    luck: Chances
    """How far the turn's dice and draws moved each seat's chance."""
    loss: float
    """The loss of the choices, as far as the player's chances before and after the turn bear it out."""
    choices: Judgment


class Turn(Struct, frozen=True, kw_only=True):
    number: int
    round: int
    seat: int
    last_chance: bool
    at: int
    """How many moves of the game came before it."""
    win_chances: Chances
    played: str
    earned: str
    """What the turn brought, as the rest of a sentence about the player. It may be empty."""
    scored: bool
    """Whether it brought points."""
    notable: bool
    """Whether it brought enough to be praised."""
    stand_in: bool = False
    """Whether a bot made any of its moves in the player's place."""
    agreed: tuple[int, ...] = ()
    """The other people who agreed to finish early, if the turn ended so."""
    verdict: Verdict | None = None

    @property
    def loss(self) -> float:
        return self.verdict.loss if self.verdict else 0.0

    @property
    def better(self) -> Better | None:
        return self.verdict.choices.better if self.verdict and self.loss >= NOTABLE else None

    def luck(self, seat: int) -> float:
        return self.verdict.luck[seat] if self.verdict else 0.0


class Swing(Struct, frozen=True):
    """What took a player's chance from where it began to the result. Choices count against those of usual play."""

    own_choices: float
    rivals_choices: float
    luck: float


class Review(Seated, frozen=True, dict=True):
    result: Result
    turns: tuple[Turn, ...]
    """Those that were played to their end."""
    at_the_end: Chances
    """The chances after the last turn. They are the outcome, unless a player forfeited."""
    figures: dict[str, tuple[int, ...]]
    """Counts by seat, under their headings."""
    note: str
    """Why the chances may be off, if they may."""
    end_move: Any
    """The move that ends a turn."""
    judge_again: Callable[[int, Sequence[Step[Any]]], Judgment]
    """Judges other moves for the rest of a turn, after so many moves of the game, as the review judged its own."""
    hint: Callable[[Any], Hint[Any]]
    """For a position. A game's own hint may differ from the line that the review holds to be the best."""

    @cached_property
    def judged(self) -> int:
        return sum(turn.verdict is not None for turn in self.turns)

    @property
    def done(self) -> bool:
        return self.judged == len(self.turns)

    @property
    def outcome(self) -> Chances:
        winners = self.result.winners
        return tuple(1 / len(winners) if seat in winners else 0.0 for seat in range(len(self.players)))

    @cached_property
    def course(self) -> list[Chances]:
        """The chances as each turn begins, and then the outcome."""
        return [*(turn.win_chances for turn in self.turns), self.outcome]

    def after(self, turn: Turn) -> Chances:
        return self.course[turn.number] if turn.number < len(self.turns) else self.at_the_end

    def chosen(self, turn: Turn, seat: int) -> float:
        """How far a turn moved a seat's chance, but for its dice and draws."""
        return self.after(turn)[seat] - turn.win_chances[seat] - turn.luck(seat)

    def to_learn_from(self) -> list[Turn]:
        """The people's turns, or if only bots played, theirs."""
        if all(player.bot for player in self.players):
            return list(self.turns)
        return [turn for turn in self.turns if not (self.players[turn.seat].bot or turn.stand_in)]

    @cached_property
    def costliest(self) -> list[Turn]:
        return self.costliest_of(range(len(self.players)))

    def costliest_of(self, seats: Collection[int]) -> list[Turn]:
        faulted = [turn for turn in self.to_learn_from() if turn.better and turn.seat in seats]
        return sorted(faulted, key=lambda turn: -turn.loss)[:COSTLIEST]

    @cached_property
    def best(self) -> Turn | None:
        """Of the notable turns without a fault, the one whose choices gained most. Those that scored come first."""
        turns = [
            turn
            for turn in self.to_learn_from()
            if turn.notable
            and turn.verdict
            and turn.verdict.choices.loss < NOTABLE
            and self.chosen(turn, turn.seat) >= 0
        ]
        return max(turns, key=lambda turn: (turn.scored, self.chosen(turn, turn.seat)), default=None)

    def swing(self, seat: int) -> Swing:
        own = rivals = luck = 0.0
        for turn in self.turns:
            luck += turn.luck(seat)
            if (seat == turn.seat and not turn.stand_in) or seat in turn.agreed:
                own += self.chosen(turn, seat)
            else:
                rivals += self.chosen(turn, seat)
        by_forfeit = self.outcome[seat] - self.at_the_end[seat]
        if seat in dict(self.result.forfeits):
            return Swing(own + by_forfeit, rivals, luck)
        return Swing(own, rivals + by_forfeit, luck)


Reviewer: TypeAlias = Callable[[bytes], Iterator[Review]]
"""Takes a save. The first review comes at once, with no turn judged, and each later one judges another."""
