"""What a page asks of the app."""

from textual.message import Message

from tabletop_tui.session.seat import Seat


class Sit(Message):
    """Shows the seat's game."""

    def __init__(self, seat: Seat, back_to: Seat | None = None) -> None:
        super().__init__()
        self.seat = seat
        self.back_to = back_to
        """The seat to go back to, from the replay of a game just played."""


class LeaveGame(Message):
    """Back to the start screen, or to whatever started the app."""

    def __init__(self, quit: bool = False) -> None:
        super().__init__()
        self.quit = quit
