"""The whole log, to read."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.look.text import Line, Span, paragraph

from .reader import Chapter, Reader

_EVENTS_A_PAGE = 400  # So that the log of a game of any length opens at once.


def log_reader(seat: Seat, starts_turn: Callable[[Any], bool]) -> Reader:
    log, names = seat.log[:], seat.now.names

    def lines(end: int, columns: int) -> list[Line]:
        found: list[Line] = []
        for event in log[max(0, end - _EVENTS_A_PAGE) : end]:
            heading = starts_turn(event)
            text = paragraph(seat.game.describe(event, names), columns - 2, "accent" if heading else "text")
            found += text if heading else [[Span("  "), *line] for line in text]
        return found

    ends = range(len(log), 0, -_EVENTS_A_PAGE)[::-1] or [0]
    return Reader([Chapter("Log", partial(lines, end)) for end in ends], from_end=True)
