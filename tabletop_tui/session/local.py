"""Drives a table for screens in this process. Its bots think on a thread, and no request waits for the disk."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.game import Hint, Refusal
from engine.match import AnyMatch
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.waiting import start_daemon

from .seat import CLOSED, Seat, TableMethod
from .table import BotQuestion, Table, answerer

T = TypeVar("T")


class LocalGame:
    def __init__(self, table: Table, autosave: Autosave | None = None) -> None:
        self.table, self.autosave = table, autosave
        self._answer = answerer(table.game)
        self._lock = threading.Lock()
        self._trouble = ""
        """What the screens were last told of the save."""
        self._bots_running = self._closed = False
        if autosave:
            autosave.on_change = self.tell_of_the_save

    @property
    def match(self) -> AnyMatch:
        return self.table.match

    def join(self, seats: tuple[int, ...] | None = None) -> "LocalSeat":
        """At those seats, or else at every human's."""
        seat = LocalSeat(self)
        join = self.table.join_at_unshown_roll if self.match.unshown else self.table.join
        self.ask(join, seat, self.table.humans if seats is None else seats)
        return seat

    def ask(self, request: Callable[..., T], *arguments: object) -> T:
        """Calls one of the table's methods, from any thread, and sees to whatever has changed."""
        with self._lock:
            if self._closed:
                raise Refusal(CLOSED)
            answer = request(*arguments)
            seats = self._pass_on_changes()
        for seat in seats:  # Only now, since a screen that wakes may ask something itself.
            seat.wake()
        return answer

    def _pass_on_changes(self) -> list[Seat]:
        """Returns the seats that have been sent an update."""
        table = self.table
        if self.autosave:
            if table.changed:
                self.autosave.save(table.match)
            trouble = self.autosave.trouble
            if trouble != self._trouble and not table.changed:
                table.publish()
            self._trouble = trouble
        sent = table.take_updates()
        for seat, updates in sent.items():
            for update in updates:
                seat.queue(replace(update, trouble=self._trouble))
        if not self._bots_running and table.bot_to_move():
            self._bots_running = True
            start_daemon(self._move_bots, "bots")
        return list(sent)

    def ask_unless_closed(self, request: Callable[..., object], *arguments: object) -> None:
        try:
            self.ask(request, *arguments)
        except Refusal:
            if not self._closed:
                raise

    def tell_of_the_save(self) -> None:
        """If it has begun to fail, or works again."""
        self.ask_unless_closed(lambda: None)

    def _next_question(self) -> BotQuestion | None:
        with self._lock:
            question = None if self._closed else self.table.bot_question()
            self._bots_running = question is not None
            return question

    def _move_bots(self) -> None:
        try:
            while question := self._next_question():
                self.ask_unless_closed(self.table.bot_answer, question, self._answer(question))
        except Exception as error:
            seat: Any
            for seat in list(self.table.places):
                seat.deliver(error)

    def close(self) -> str:
        """Returns why the game could not be saved, if it could not."""
        with self._lock:
            self._closed = True
        # The match is saved once more, since a signal can land between a move and its save.
        return self.autosave.close(self.match) if self.autosave else ""


class LocalSeat(Seat):
    def __init__(self, local: LocalGame) -> None:
        super().__init__(local.table.game)
        self._local, self._table = local, local.table

    def _request(self, method: TableMethod, *arguments: Any) -> Any:
        return self._local.ask(getattr(self._table, method), self, *arguments)

    def hint(self, with_hand: bool) -> Hint[Any]:
        return self._table.hint(self._request("hint_basis", with_hand))  # A puzzle has hints of its own.

    def record(self) -> bytes:
        return self._table.record(self)  # A finished match no longer changes, and outlasts its table.

    def note_unshown(self, unshown: bool) -> None:
        self._local.ask_unless_closed(self._table.note_unshown, unshown)

    def wait_until_saved(self) -> None:
        if autosave := self._local.autosave:
            autosave.wait()
            self._local.tell_of_the_save()

    def save(self, path: Path | None = None) -> Path | None:
        if not (autosave := self._local.autosave):
            if path:
                raise Refusal("This game is not one that is saved.")
            return None
        if path:
            autosave.move_to(path)
        if trouble := autosave.flush():
            raise Refusal(trouble)
        return autosave.path

    def leave(self) -> None:
        self._local.ask_unless_closed(self._table.leave, self)
