"""A match with its screens, its bots and its autosave. The one place where secrets are filtered."""

import threading
from pathlib import Path
from typing import Any

import msgspec

from engine import record
from engine.chance import derive
from engine.game import Bot, Hint, Refusal
from engine.match import AnyMatch
from engine.players import Player
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.keeper import Keeper

from .seat import Coach, Update
from .table_seat import TableSeat, open_moves


class Table:
    def __init__(self, match: AnyMatch, autosave: Autosave | None = None, patience: float | None = None) -> None:
        """`patience` is how long a position that awaits a human waits for the disk; None is to the end."""
        self.match = match
        self.game = match.game
        self.lock = threading.Condition()
        self.stand_ins: dict[int, str] = {}
        """Bot levels that play for absent humans."""
        self._patience = patience
        self._seats: list[TableSeat] = []
        self._again: set[int] = set()
        self._bots: dict[tuple[int, str], tuple[int, Bot[Any, Any]]] = {}
        """Each seat's and level's bot, with the turn that it was made for."""
        self._closed = False
        self._started = False
        self._keeper = Keeper(self.game, autosave, record.dump(match), self._report_saving) if autosave else None
        self._await_first_save()

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(
            msgspec.structs.replace(player, bot=self.stand_ins.get(seat, player.bot))
            for seat, player in enumerate(self.match.setup.players)
        )

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.match.setup.players) if player.bot is None)

    @property
    def coach(self) -> Coach[Any] | None:
        return None

    # Screens

    def join(self, mine: tuple[int, ...]) -> TableSeat:
        with self.lock:
            seat = TableSeat(self, mine)
            self._seats.append(seat)
            self.publish()
            if not self._started:
                self._started = True
                threading.Thread(target=self._run_bots, name="bots", daemon=True).start()
            return seat

    def leave(self, seat: TableSeat) -> None:
        with self.lock:
            if seat in self._seats:
                self._seats.remove(seat)
                self._again -= set(self._away())
                self._begin_rematch_if_agreed()
                self.publish()

    def _away(self) -> tuple[int, ...]:
        present = {number for seat in self._seats for number in seat.mine}
        return tuple(seat for seat in self.humans if seat not in present and seat not in self.stand_ins)

    def publish(self, mover: int | None = None) -> None:
        with self.lock:
            match, players, away = self.match, self.players, self._away()
            watchers = sum(not seat.mine for seat in self._seats)
            for seat in self._seats[:]:
                mine = tuple(number for number in seat.mine if number not in self.stand_ins)
                viewer = seat.mine[0] if len(seat.mine) == 1 else None
                actor = next((number for number in match.deciders if number in mine), None)
                moves = [] if actor is None else match.moves(actor)
                kept, seat.told = min(seat.told, len(match.log)), len(match.log)
                update: Update[Any, Any, Any] = Update(
                    players=players,
                    mine=mine,
                    deciders=match.deciders,
                    view=match.view(viewer),
                    moves=moves if viewer is not None else open_moves(moves),
                    kept=kept,
                    events=[event.seen_by(viewer) for event in match.log[kept:]],
                    mover=mover,
                    can_undo=match.undoer in mine and not self.coach,
                    can_redo=match.redoer in mine,
                    result=match.result,
                    away=away,
                    watchers=watchers,
                    again=tuple(sorted(self._again)),
                    trouble=self.autosave.trouble if self.autosave else "",
                    coach=self.coach,
                )
                seat.deliver(update)
            self.lock.notify_all()

    # Moves

    def play(self, seat: int, move: Any) -> None:
        with self.lock:
            self.match.play(seat, move)
            self._commit(seat)

    def undo(self, seat: int) -> None:
        self.match.undo(seat)
        self._commit()

    def redo(self, seat: int) -> None:
        self.match.redo(seat)
        self._commit(seat)

    def hint(self, view: Any, moves: list[Any]) -> Hint[Any]:
        if not self.game.hint:
            raise Refusal(f"{self.game.title} is a game of luck, so there are no hints.")
        return self.game.hint(view, moves)

    def _commit(self, mover: int | None = None) -> None:
        if self.autosave:
            self.autosave.save(record.dump(self.match))
            if self._bot_to_move() is None:
                self.autosave.wait(self._patience)
        self.publish(mover)

    def rematch(self, seats: tuple[int, ...]) -> None:
        """It begins once every human who is here has asked for it."""
        if self.match.deciders:
            raise Refusal("A rematch comes after the end of the game.")
        self._again.update(seats)
        self._begin_rematch_if_agreed(asked=True)
        self.publish()

    def _begin_rematch_if_agreed(self, asked: bool = False) -> None:
        if not (asked or self._again) or not set(self.humans) <= {*self._again, *self._away(), *self.stand_ins}:
            return
        finished = record.dump(self.match)
        self.match, self._again, self._bots = self.match.rematch(), set(), {}
        for seat in self._seats:
            seat.told = 0
        if self._keeper:
            self._keeper.start_anew(finished, record.dump(self.match))
            self._await_first_save()

    def record(self) -> bytes:
        if self.match.deciders:
            raise Refusal("The replay opens when the game is over.")
        # Without the seed, from which the rematch's dice follow.
        finished = record.to_record(self.match)
        finished.dice = record.SavedDice("0", 0)
        return msgspec.json.encode(finished)

    # Bots

    def stand_in(self, seat: int, level: str | None) -> None:
        """Hands a human's seat to a bot, or with None back."""
        with self.lock:
            self.stand_ins.pop(seat, None)
            if level:
                self.stand_ins[seat] = level
            self._begin_rematch_if_agreed()
            self.publish()

    def _bot_to_move(self) -> tuple[int, str] | None:
        players, deciders = self.players, self.match.deciders
        return next(((seat, level) for seat in deciders if (level := players[seat].bot)), None)

    def _run_bots(self) -> None:
        try:
            while self._move_a_bot():
                pass
        except Exception as error:
            for seat in self._seats[:]:
                seat.deliver(error)

    def _move_a_bot(self) -> bool:
        with self.lock:
            self.lock.wait_for(lambda: self._closed or self._bot_to_move())
            if self._closed or not (who := self._bot_to_move()):
                return False
            match, (seat, level) = self.match, who
            turn = self.game.turn(match.state)
            if who not in self._bots or self._bots[who][0] != turn:
                # A new one each turn, so that in a resumed game each later turn goes as it would have.
                self._bots[who] = turn, self.game.bot(level, derive(match.setup.seed, "bot", seat, turn))
            bot, view, moves = self._bots[who][1], match.view(seat), match.moves(seat)
        # Unlocked, so that nobody waits while it thinks.
        move = bot(lambda: view, moves)
        with self.lock:
            still_asked = match is self.match and self.players[seat].bot and match.moves(seat) == moves
            if still_asked and not self._closed:
                self.play(seat, move)
        return True

    # Saving

    @property
    def autosave(self) -> Autosave | None:
        return self._keeper.autosave if self._keeper else None

    def _report_saving(self) -> None:
        # From a thread of its own: a move may hold the table while it waits for the saver's.
        threading.Thread(target=self.publish, daemon=True).start()

    def _await_first_save(self) -> None:
        if self.autosave and self._patience is None:
            self.autosave.wait()

    def save(self, path: Path | None) -> Path | None:
        if not self._keeper:
            if path:
                raise Refusal("This game is not one that is saved.")
            return None
        if path:
            self._keeper.move_to(path, record.dump(self.match))
            self.publish()
        if trouble := self._keeper.autosave.flush():
            raise Refusal(trouble)
        return self._keeper.autosave.path

    def close(self) -> str:
        """Returns why the game could not be saved, if it could not."""
        with self.lock:
            self._closed = True
            self._seats.clear()
            self.lock.notify_all()
            # Saved once more, since a signal can land between a move and its save.
            return self._keeper.close(record.dump(self.match)) if self._keeper else ""
