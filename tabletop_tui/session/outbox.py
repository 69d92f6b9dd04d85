"""Carries a table's updates to its screens in order, and if need be only once their position is on the disk."""

import threading
from collections import deque

from msgspec.structs import replace

from tabletop_tui.storage.autosave import Autosave

from .seat import AnyUpdate, Seat


class Outbox:
    def __init__(self, autosave: Autosave | None) -> None:
        self._autosave = autosave
        self._waiting: deque[tuple[Seat, AnyUpdate, bool]] = deque()
        self._sending = threading.Lock()

    def add(self, seat: Seat, update: AnyUpdate, once_saved: bool) -> None:
        self._waiting.append((seat, update, once_saved))

    def send(self) -> None:
        """Returns once all that was added has been queued at its seat. It is called with no lock held."""
        seats: dict[Seat, None] = {}
        with self._sending:
            while self._waiting:
                seat, update, once_saved = self._waiting.popleft()
                if self._autosave and once_saved:
                    self._autosave.wait()
                seats[seat] = None
                seat.queue(replace(update, trouble=self._autosave.trouble) if self._autosave else update)
        for seat in seats:
            seat.wake()
