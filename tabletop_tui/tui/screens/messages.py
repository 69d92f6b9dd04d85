"""What a page asks of the app."""

from typing import NamedTuple

from textual.message import Message

from tabletop_tui.session.seat import Seat


class WayBack(NamedTuple):
    """The game that a replay, a review or a turn being tried was opened from."""

    seat: Seat
    label: str


class ShowGame(Message):
    def __init__(self, seat: Seat, way_back: WayBack | None = None) -> None:
        super().__init__()
        self.seat, self.way_back = seat, way_back


class LeaveGame(Message):
    """Back to the start screen, or to whatever started the app."""

    def __init__(self, quit: bool = False) -> None:
        super().__init__()
        self.quit = quit
