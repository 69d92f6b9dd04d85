"""A game in progress. Every move is made here: checked, applied, recorded, and perhaps taken back."""

from typing import Any, Generic, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from .chance import Chance, Dice, Outcome, Recorder, derive, fresh_seed
from .game import RANDOM_FIRST, AnyGame, C, E, Forfeit, Game, M, Refusal, Result, S, SeatNumber, V
from .players import Seated, check_players

MAX_MOVES = 50_000
MAX_SEED_DIGITS = 60


class Step(Struct, Generic[M], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A move, with the dice and draws that it brought."""

    seat: SeatNumber
    move: M
    chance: tuple[Outcome, ...] = ()


class Setup(Seated, Generic[C], frozen=True):
    """All that is settled before the first roll."""

    components: C
    seed: int
    first: int = 0
    practice: bool = False
    """Whether it is left out of the records, as a game taken up from a review is."""
    series: tuple[int, ...] = ()
    """In a rematch, each seat's wins in the games before it."""
    options: tuple[str, ...] = ()
    """The keys of the game's options that were chosen."""

    def series_with(self, result: Result | None) -> tuple[int, ...]:
        """Each seat's wins in this run of rematches, with this game once it is over. A shared win counts for each."""
        winners = result.winners if result else ()
        before = self.series or (0,) * len(self.players)
        return tuple(wins + 1 if seat in winners else wins for seat, wins in enumerate(before))

    def for_rematch(self, game: AnyGame, result: Result | None, seed: int) -> Self:
        first = (self.first + 1) % len(self.players) if RANDOM_FIRST in game.options else self.first
        series = () if self.practice else self.series_with(result)
        return replace(self, seed=seed, first=first, practice=False, series=series)


class Absences(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What became of the seats whose players did not see the game through."""

    stand_ins: dict[SeatNumber, list[int]] = {}
    """The moves, counted from 0, that a bot made in each person's seat."""
    forfeits: dict[SeatNumber, Forfeit] = {}
    awarded: tuple[SeatNumber, ...] = ()
    """The winners of a game that was stopped before its end."""

    def result(self, game: Game[S, Any, Any, Any, Any], state: S) -> Result | None:
        played = game.result(state)
        if not (self.awarded or (played and self.forfeits)):
            return played
        scores, forfeits = game.scores(state), tuple(sorted(self.forfeits.items()))
        winners = self.awarded or self.leaders(scores)
        result = played or Result(winners, scores)
        return replace(result, winners=winners, forfeits=forfeits, awarded=bool(self.awarded))

    def leaders(self, scores: tuple[int, ...]) -> tuple[int, ...]:
        """The best of the seats that have not forfeited. If there is none, those that have not resigned."""
        seats = range(len(scores))
        if playing := [seat for seat in seats if seat not in self.forfeits]:
            return tuple(seat for seat in playing if scores[seat] == max(scores[other] for other in playing))
        return tuple(seat for seat in seats if self.forfeits[seat] != "resigned")


class Match(Generic[S, V, M, E, C]):
    def __init__(
        self, game: Game[S, V, M, E, C], setup: Setup[C], state: S, dice: Dice, deal: tuple[Outcome, ...] = ()
    ) -> None:
        """A match that goes on from a position. `begin` deals a new one."""
        self.game = game
        self.setup = setup
        self.state = state
        self.dice = dice
        self.deal = deal
        self.steps: list[Step[M]] = []
        self.log: list[E] = []
        self.absences = Absences()
        self.unshown = False
        """Whether the players are still being shown what the latest roll brought, one press at a time."""
        self.reopened = False
        """Whether it was read from a save, which can be opened again and again."""
        self._undos: list[tuple[S, int]] = []  # The state and the log's length before each open step.
        self._redos: list[Step[M]] = []
        self._sealed_by = "the game has only just begun"

    @classmethod
    def begin(cls, game: Game[S, V, M, E, C], setup: Setup[C], chance: Chance | None = None) -> Self:
        check_players(game, setup.players)
        if abs(setup.seed) >= 10**MAX_SEED_DIGITS:  # Its save could not be opened.
            raise Refusal(f"A seed has at most {MAX_SEED_DIGITS} digits.")
        dice = Dice(setup.seed)
        recorder = Recorder(chance or dice)
        state, events = game.setup(setup.components, len(setup.players), setup.first, setup.options, recorder)
        match = cls(game, setup, state, dice, tuple(recorder.outcomes))
        match.log += events
        return match

    def rematch(self) -> Self:
        """Its dice follow from this game's, so that one seed repeats a series. After a save was opened they are new."""
        seed = fresh_seed() if self.reopened else derive(self.setup.seed, "rematch")
        return self.begin(self.game, self.setup.for_rematch(self.game, self.result, seed))

    @property
    def series(self) -> tuple[int, ...]:
        return self.setup.series_with(self.result)

    @property
    def deciders(self) -> tuple[int, ...]:
        return () if self.absences.awarded else self.game.deciders(self.state)

    @property
    def result(self) -> Result | None:
        return self.absences.result(self.game, self.state)

    def view(self, seat: int | None) -> V:
        return self.game.view(self.state, seat)

    def moves(self, seat: int) -> list[M]:
        if self.absences.awarded:
            return []
        return (self.game.moves if seat in self.deciders else self.game.idle_moves)(self.state, seat)

    def refusal(self, seat: int, move: M) -> str | None:
        if not self.deciders:
            return "The game is over."
        if len(self.steps) >= MAX_MOVES:
            return f"This game has reached the limit of {MAX_MOVES:,} moves."
        return self.game.refusal(self.state, seat, move, self.setup.names)

    def play(self, seat: int, move: M, chance: Chance | None = None, by_stand_in: bool = False) -> list[E]:
        """Make the move, or raise a Refusal and change nothing. `chance` takes the place of the dice.

        A player who has timed out takes the seat back with a move of their own.
        """
        if reason := self.refusal(seat, move):
            raise Refusal(reason)
        # On copies, so that a fault inside the rules leaves a whole game to save.
        state, dice = self.game.copy(self.state), Dice(self.dice.seed, self.dice.used)
        recorder = Recorder(chance or dice)
        events = self.game.apply(state, seat, move, recorder)
        step = Step(seat, move, tuple(recorder.outcomes))

        if self.steps and self.steps[-1].seat != seat:
            self._seal("the move before was another player's")
        self._undos.append((self.state, len(self.log)))
        if reason := self._boundary(step, state, events):
            self._seal(reason)
        self.state, self.dice = state, dice
        self.unshown = self.unshown and not step.chance
        if by_stand_in:
            self.absences.stand_ins.setdefault(seat, []).append(len(self.steps))
            self._seal("a bot made the last move")
        elif self.absences.forfeits.get(seat) == "timed out":
            del self.absences.forfeits[seat]
        self.steps.append(step)
        self.log += events
        self._redos = []
        return events

    def _boundary(self, step: Step[Any], after: S, events: list[Any]) -> str | None:
        if not self.game.deciders(after):
            return "the game is over"
        if self.game.turn(after) != self.game.turn(self.state):
            return "a new turn has begun"
        if step.chance:
            return "a die was rolled or a card was drawn"
        return next((event.final for event in events if event.final), None)

    def _seal(self, reason: str) -> None:
        self._undos.clear()
        self._sealed_by = reason

    def award(self, winners: tuple[int, ...]) -> None:
        """Ends the game where it stands."""
        self.absences.awarded, self._redos = winners, []
        self._seal("the game is over")

    def jump_to(self, state: S, steps: list[Step[M]]) -> None:
        """Go on from a position that was not reached by playing here."""
        self.state, self.steps, self._redos = state, steps, []
        self._seal("the game went on from a set position")

    @property
    def undoer(self) -> int | None:
        """The seat that may take a move back."""
        return self.steps[-1].seat if self._undos else None

    @property
    def redoer(self) -> int | None:
        return self._redos[-1].seat if self._redos else None

    def undo(self, seat: int) -> None:
        if self.undoer is None:
            raise Refusal(f"Nothing to undo: {self._sealed_by}.")
        if self.undoer != seat:
            raise Refusal(f"Nothing to undo: the last move was {self.setup.names[self.undoer]}'s.")
        self.state, logged = self._undos.pop()
        del self.log[logged:]
        self._redos.append(self.steps.pop())

    def redo(self, seat: int) -> list[E]:
        if self.redoer != seat:
            raise Refusal("Nothing to redo: you have not just undone a move.")
        *later, step = self._redos
        events = self.play(seat, step.move)
        self._redos = later
        return events


AnyMatch: TypeAlias = Match[Any, Any, Any, Any, Any]


def random_first_seat(seed: int, players: int) -> int:
    return Dice(derive(seed, "first")).pick(range(players))
