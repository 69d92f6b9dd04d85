"""The one place where secrets are filtered: what a screen is shown of a match."""

from itertools import chain
from typing import Any

from engine.match import AnyMatch

from .seat import AnyUpdate, Update
from .seating import Seating


def open_moves(moves: list[Any]) -> list[Any]:
    """Those that a shared screen may show."""
    return [move for move in moves if not move.from_hand]


def acting_seat(match: AnyMatch, seats: tuple[int, ...]) -> int:
    """Which of a screen's seats a request is for: one that is awaited, or else one that has a move all the same."""
    awaited = (seat for seat in match.deciders if seat in seats)
    return next(chain(awaited, filter(match.moves, seats), seats))


def update_for(match: AnyMatch, seating: Seating, seats: tuple[int, ...], told: int) -> AnyUpdate:
    """For a screen that came to play those seats, and has been told so many events. One seat sees its own secrets."""
    viewer = seats[0] if len(seats) == 1 else None
    mine = seating.played_by(seats)
    moves = match.moves(acting_seat(match, mine)) if mine else []
    kept = min(told, len(match.log))
    return Update(
        players=seating.players,
        mine=mine,
        deciders=match.deciders,
        view=match.view(viewer),
        moves=moves if viewer is not None else open_moves(moves),
        kept=kept,
        events=[event.seen_by(viewer) for event in match.log[kept:]],
        can_undo=match.undoer in mine,
        can_redo=match.redoer in mine,
        result=match.result,
        away=seating.away,
        watchers=seating.watchers,
        again=tuple(sorted(seating.again)),
        options=match.setup.options,
        series=match.series,
    )
