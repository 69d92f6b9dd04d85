"""A match and those who play it. It takes their requests one at a time, and tells everyone what came of each."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from engine import record
from engine.chance import derive
from engine.game import Hint, Refusal
from engine.match import AnyMatch
from engine.players import Player, check_players
from tabletop_tui.storage.autosave import Autosave

from .bots import BotQuestion, BotThread
from .deferring_lock import DeferringLock
from .outbox import Outbox
from .seat import CLOSED, AnyUpdate, Coach, Seat
from .seating import Seating
from .secrecy import update_for
from .table_seat import TableSeat


class Table:
    def __init__(
        self, match: AnyMatch, autosave: Autosave | None = None, patient: bool = True, own_bots: bool = True
    ) -> None:
        """A `patient` table tells of a move only once it is on the disk. The others never wait for the disk.

        Without `own_bots`, a listener must ask for each `bot_question` and bring the `bot_answer`.
        """
        self.match, self.game, self.autosave = match, match.game, autosave
        self.seating = Seating(match.setup.players)
        self.lock = DeferringLock()
        self.listeners: list[Callable[[], object]] = [BotThread(self.game, self).wake] if own_bots else []
        """Called after every change, on the thread that made it, with no lock held."""
        self._patient = patient
        self._told: dict[Seat, int] = {}
        self._outbox = Outbox(autosave)
        self._closed = False
        if autosave:
            autosave.on_change = self.publish
            autosave.save(record.dump(match))

    @property
    def humans(self) -> tuple[int, ...]:
        return self.seating.humans

    @property
    def coach(self) -> Coach[Any] | None:
        return None

    # Screens

    def join(self, mine: tuple[int, ...]) -> TableSeat:
        with self.lock:
            seat = TableSeat(self, mine)
            self.seating.screens[seat] = mine
            self.publish()
        self._outbox.send()  # The seat has its first update even if the caller holds the lock.
        return seat

    def leave(self, seat: Seat) -> None:
        with self.lock:
            if seat in self.seating.screens:
                self.seating.remove(seat)
                self._told.pop(seat)
                self._after_coming_or_going()

    def stand_in(self, seat: int, level: str | None) -> None:
        """Hands a human's seat to a bot, or with None back."""
        with self.lock:
            self.seating.stand_ins.pop(seat, None)
            if level:
                self.seating.stand_ins[seat] = level
            self._after_coming_or_going()

    def reseat(self, players: tuple[Player, ...]) -> None:
        """Gives the same number of seats to these players, for good."""
        with self.lock:
            check_players(self.game, players)
            self.match.setup = replace(self.match.setup, players=players)
            self.seating.seated = players
            self._commit()

    def _after_coming_or_going(self) -> None:
        if not self._closed and self.seating.again and self.seating.rematch_agreed:
            self._begin_rematch()
        self.publish()

    def _update(self, seats: tuple[int, ...], told: int, mover: int | None) -> AnyUpdate:
        update, coach = update_for(self.match, self.seating, seats, told), self.coach
        return replace(update, mover=mover, coach=coach, can_undo=update.can_undo and not coach)

    def public(self) -> AnyUpdate:
        """How things stand, for one who has no seat and is not counted as watching. It brings no events."""
        with self.lock:
            update = self._update((), len(self.match.log), None)
            return replace(update, trouble=self.autosave.trouble) if self.autosave else update

    def publish(self, mover: int | None = None) -> None:
        with self.lock:
            amid_bots = mover is not None and self.seating.players[mover].bot and self._bot_to_move()
            for seat, mine in self.seating.screens.items():
                update = self._update(mine, self._told.get(seat, 0), mover)
                self._told[seat] = len(self.match.log)
                self._outbox.add(seat, update, once_saved=self._patient and not amid_bots)
            for call in (self._outbox.send, *self.listeners):
                self.lock.afterward(call)

    def fail(self, error: Exception) -> None:
        """Has the error raised at every screen."""
        with self.lock:
            seats = list(self.seating.screens)
        for seat in seats:
            seat.deliver(error)

    # Requests

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal(CLOSED)

    def play(self, seat: int, move: Any) -> None:
        with self.lock:
            self._check_open()
            self.match.play(seat, move)
            self._commit(seat)

    def undo(self, seat: int) -> None:
        with self.lock:
            self._check_open()
            self.match.undo(seat)
            self._commit()

    def redo(self, seat: int) -> None:
        with self.lock:
            self._check_open()
            self.match.redo(seat)
            self._commit(seat)

    def _commit(self, mover: int | None = None) -> None:
        if self.autosave:
            self.autosave.save(record.dump(self.match))
        self.publish(mover)

    def hint(self, view: Any, moves: list[Any]) -> Hint[Any]:
        if not self.game.hint:
            raise Refusal(f"{self.game.title} is a game of luck, so there are no hints.")
        return self.game.hint(view, moves)

    def rematch(self, seats: tuple[int, ...]) -> None:
        """It begins once every human who is here has asked for it."""
        with self.lock:
            self._check_open()
            if self.match.deciders:
                raise Refusal("A rematch comes after the end of the game.")
            self.seating.again.update(seats)
            if self.seating.rematch_agreed:
                self._begin_rematch()
            self.publish()

    def _begin_rematch(self) -> None:
        self.match = self.match.rematch()
        self.seating.again.clear()
        self._told = dict.fromkeys(self._told, 0)
        if self.autosave:
            self.autosave.start_anew(record.dump(self.match))

    def record(self) -> bytes:
        with self.lock:
            if self.match.deciders:
                raise Refusal("The replay opens when the game is over.")
            finished = record.to_record(self.match)
        finished.dice = record.SavedDice("0", 0)  # The rematch's dice follow from the seed.
        return msgspec.json.encode(finished)

    def save(self, path: Path | None) -> Path | None:
        """It waits for the disk, so it is called with no lock held."""
        if not self.autosave:
            if path:
                raise Refusal("This game is not one that is saved.")
            return None
        if path:
            self.autosave.move_to(path)
        if trouble := self.autosave.flush():
            raise Refusal(trouble)
        return self.autosave.path

    def close(self) -> str:
        """Returns why the game could not be saved, if it could not. No rematch follows from anyone's leaving."""
        with self.lock:
            closed, self._closed = self._closed, True
            self.seating.screens.clear()
            if closed or not self.autosave:
                return ""
            self.autosave.save(record.dump(self.match))  # Once more: a signal can land between a move and its save.
        return self.autosave.close()

    # Bots

    def _bot_to_move(self) -> tuple[int, str] | None:
        players = self.seating.players
        return next(((seat, level) for seat in self.match.deciders if (level := players[seat].bot)), None)

    def bot_question(self) -> BotQuestion | None:
        with self.lock:
            if self._closed or not (who := self._bot_to_move()):
                return None
            match, (seat, level) = self.match, who
            seed = derive(match.setup.seed, "bot", seat, self.game.turn(match.state))
            return BotQuestion(seat, level, seed, match.view(seat), match.moves(seat))

    def bot_answer(self, question: BotQuestion, move: Any, save: bool = True) -> None:
        """The move is dropped if it is no longer wanted, as when a player has come back to that seat.

        Without `save`, the caller saves the game before any screen hears of the move.
        """
        with self.lock:
            if (asked := self.bot_question()) and replace(asked, view=None) == replace(question, view=None):
                self.match.play(question.seat, move)
                (self._commit if save else self.publish)(question.seat)
