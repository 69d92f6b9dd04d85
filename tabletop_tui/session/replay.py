"""Seats from which a saved game is watched, forward and back: a replay, and a review. Both can lead back into play."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from time import monotonic, sleep
from typing import Any, Self

from msgspec.structs import replace

from engine import record
from engine.chance import Dice, fresh_seed
from engine.game import AnyGame, Hint, Refusal, pause
from engine.match import Absences, AnyMatch, Match, Step
from engine.review import Review, Turn
from tabletop_tui.storage.waiting import start_daemon

from . import review_words as words
from . import secrecy
from .game_info import GameInfo
from .local import LocalGame
from .seat import Seat, Update
from .table import Table
from .tutorial import Puzzle, PuzzleTable

_WAKE_SECONDS = 0.2
_PAUSE_SECONDS = 0.02


class Replay(Seat):
    def __init__(self, game: AnyGame, data: bytes, at_the_end: bool = False) -> None:
        super().__init__(game)
        self.saved = saved = record.read(game, data)
        self._data = data
        self._frames: list[tuple[Any, int, int | None]] = []  # State, length of the log, mover.
        for match in record.retrace(game, saved):
            self._frames.append((match.state, len(match.log), match.steps[-1].seat if match.steps else None))
        self._log = secrecy.open_events(match.log, ())
        self._result = saved.result(game)
        self.finished = self._result is not None
        turns = [game.turn(state) for state, _, _ in self._frames]
        self.turn_starts = [0, *(at for at in range(1, len(turns)) if turns[at] != turns[at - 1]), self.length]
        self._told = 0
        self.at = -1
        self.skipped = False
        """Whether the last step went forward over more than a turn."""
        self.go_to(self.length if at_the_end else 0)

    @property
    def length(self) -> int:
        return len(self._frames) - 1

    def go_to(self, move: int, animated: bool = True) -> None:
        """To the position after so many moves."""
        move = max(0, min(move, self.length))
        state, logged, mover = self._frames[move]
        result = self._result if move == self.length else None
        kept, self._told = min(self._told, logged), logged
        update: Update[Any, Any, Any] = Update(
            players=self.saved.players,
            deciders=() if result else self.game.deciders(state),
            view=self.view_at(move),
            kept=kept,
            events=self._log[kept:logged],
            mover=mover if animated and move == self.at + 1 else None,
            options=self.saved.options,
            result=result,
        )
        self.skipped = sum(self.at < start <= move for start in set(self.turn_starts)) > 1
        self.at = move
        self.deliver(update)

    def _shown_at(self, move: int) -> tuple[AnyMatch, tuple[int, ...]]:
        """The position, and the seats through whose eyes it is shown."""
        match = Match(self.game, self.saved.setup, self._frames[move][0], Dice(0))
        return match, secrecy.replay_seats(match, self.finished)

    def view_at(self, move: int) -> Any:
        return secrecy.open_view(*self._shown_at(move))

    def hint(self, with_hand: bool) -> Hint[Any]:
        """For the player to move, from what the replay shows."""
        match, seats = self._shown_at(self.at)
        if not (self.game.hint and match.deciders) or (self.finished and self.at == self.length):
            raise Refusal("There is no hint here: the game is over." if self.game.hint else "This game has no hints.")
        return self.game.hint(secrecy.open_view(match, seats), secrecy.open_moves(match, seats))

    def record(self) -> bytes:
        return self._data if self.finished else super().record()

    def step(self, moves: int) -> None:
        self.go_to(self.at + moves)

    def turn(self, direction: int) -> None:
        """To the start of the next turn, or back to the start of this one or the one before."""
        starts = self.turn_starts
        index = bisect_right(starts, self.at) if direction > 0 else bisect_left(starts, self.at) - 1
        self.go_to(starts[max(0, min(index, len(starts) - 1))])

    def go_on(self, start: Callable[[AnyMatch], Seat] | None) -> Seat:
        """A game with new dice from the position shown, which the records leave out.

        `start` is a launcher's, which saves it. Over ssh there is none.
        """
        if self.at == self.length:
            raise Refusal("The game is over here. Go back to one of its turns first.")
        *_, match = islice(record.retrace(self.game, self.saved), self.at + 1)
        players = list(match.setup.players)
        if all(player.bot for player in players):
            players[match.deciders[0]] = replace(players[match.deciders[0]], bot=None)
        match.setup = replace(match.setup, players=tuple(players), seed=fresh_seed(), practice=True, series=())
        match.dice, match.absences = Dice(match.setup.seed), Absences()
        return start(match) if start else LocalGame(Table(match)).join()


class Reviewed(Replay):
    """A replay with the review beside it, opened on the result. It needs no file, so a guest can review too."""

    def __init__(self, info: GameInfo, data: bytes, readers: Collection[str] = ()) -> None:
        """`readers` are the names of the players at this screen, where others played from elsewhere."""
        assert info.review
        self._later = info.review(data)
        self.review: Review = next(self._later)
        """So far. At first it has every chance to win, and no verdicts."""
        self._own_seats = [seat for seat, name in enumerate(self.review.names) if name in readers]
        self.from_results = False
        """Whether closing it leads back to the results of a game that was just played."""
        self._judging = False
        super().__init__(info.game, data, at_the_end=True)

    @classmethod
    def of(cls, info: GameInfo, seat: Seat) -> Self:
        """Of the game that a seat has just played, watched or replayed."""
        if not (seat.now.result or (isinstance(seat, Replay) and seat.finished)):
            raise Refusal("Only a finished game can be reviewed.")
        reviewed = cls(info, seat.record(), [seat.now.names[mine] for mine in seat.now.mine])
        reviewed.from_results = not isinstance(seat, Replay)
        return reviewed

    def judge(self) -> None:
        """Judges the turns, which takes seconds, and calls `wake` now and then. Leaving the seat ends it."""
        due = 0.0
        for review in self._later:
            if self._left.is_set():
                return
            self.review = review
            if review.done or monotonic() >= due:
                due = monotonic() + _WAKE_SECONDS
                self.wake()

    def judge_meanwhile(self, busy: Callable[[], bool] = lambda: False) -> None:
        """On a thread, which stands still while the front end is `busy`."""

        def wait() -> None:
            while busy() and not self._left.is_set():
                sleep(_PAUSE_SECONDS)

        def run() -> None:
            pause.set(wait)
            try:
                self.judge()
            except Exception as error:
                self.deliver(error)

        if not self._judging:
            self._judging = True
            start_daemon(run, "review")

    @property
    def mistakes(self) -> list[Turn]:
        """The readers' own costliest turns, once all are judged. Whoever did not play gets everyone's."""
        if not self.review.done:
            return []
        return self.review.costliest_of(self._own_seats) if self._own_seats else self.review.costliest

    @property
    def turn_shown(self) -> Turn | None:
        """The turn that the position is in. The result is in none."""
        turns = self.review.turns
        return turns[bisect_right(turns, self.at, key=lambda turn: turn.at) - 1] if self.at < self.length else None

    def go_to_turn(self, number: int, as_played: bool = False) -> None:
        """To where its better line begins, or `as_played` to its start. Past the last turn is the result."""
        turns = self.review.turns
        turn = turns[max(1, number) - 1] if number <= len(turns) else None
        at = self.length if not turn else turn.better.at if turn.better and not as_played else turn.at
        if at != self.at:
            self.go_to(at, animated=False)

    def rest_of_turn(self) -> Sequence[tuple[Any, Any, Any]]:
        """The moves that were played from here, each between the views before and after it."""
        end = self.turn_starts[bisect_right(self.turn_starts, self.at)] if self.at < self.length else self.at
        return [(self.view_at(at), self.saved.moves[at].move, self.view_at(at + 1)) for at in range(self.at, end)]

    def exercises(self) -> Seat:
        """The costliest turns, to be played again. They touch no file, so the game that was reviewed stays open."""
        if not self.review.done:
            raise Refusal(f"The exercises come once every turn is judged. {words.progress(self.review)}")
        if not self.mistakes:
            raise Refusal("There is nothing to learn from: no costly turn of yours was found.")
        return LocalGame(PuzzleTable(self.game, [self._exercise(turn) for turn in self.mistakes], "Exercise")).join()

    def _exercise(self, turn: Turn) -> Puzzle:
        assert turn.verdict
        review, before = self.review, turn.verdict.choices

        def judge(steps: Sequence[Step[Any]]) -> str:
            ended = [*steps, Step(turn.seat, review.end_move)]
            return words.second_try(before, review.judge_again(before.retry_at, ended))

        players = tuple(replace(each, bot=None) if at == turn.seat else each for at, each in enumerate(review.players))
        position, _, _ = self._frames[before.retry_at]
        return Puzzle(
            title=words.title(review, turn),
            say=words.exercise(turn),
            task="Find a better way, then end the turn.",
            setup=replace(self.saved.setup, players=players, series=()),
            position=position,
            end=review.end_move,
            judge=judge,
            hint=review.hint,
        )
