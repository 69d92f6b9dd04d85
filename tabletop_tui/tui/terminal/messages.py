"""What the driver tells the app about the terminal itself."""

from textual.message import Message


class TerminalTaken(Message):
    """After job control. What the terminal shows is unknown."""


class TerminalLost(Message):
    pass
