"""The one place where secrets are filtered. Whatever a screen, a hint or a bot learns of a match comes from here.

Each is known by the seats that it plays. One seat sees its own secrets. Several share a screen, which shows only what
is public until a hand is asked for. With none it watches.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import msgspec

from engine import record
from engine.game import AnyGame, Refusal
from engine.match import AnyMatch

from .seat import Secrets


def _viewer(seats: tuple[int, ...]) -> int | None:
    return seats[0] if len(seats) == 1 else None


def acting_seat(match: AnyMatch, seats: tuple[int, ...]) -> int:
    """Which of a screen's seats a request is for: one that is awaited, or else one that has a move all the same."""
    awaited = (seat for seat in match.deciders if seat in seats)
    return next(chain(awaited, filter(match.moves, seats), seats))


def open_view(match: AnyMatch, seats: tuple[int, ...]) -> Any:
    return match.view(_viewer(seats))


def public_view(game: AnyGame, state: Any) -> Any:
    """Of a position that is only pictured."""
    return game.view(state, None)


def open_moves(match: AnyMatch, seats: tuple[int, ...]) -> list[Any]:
    moves = match.moves(acting_seat(match, seats)) if seats else []
    return moves if len(seats) == 1 else [move for move in moves if not move.from_hand]


def open_events(events: Iterable[Any], seats: tuple[int, ...]) -> list[Any]:
    return [event.seen_by(_viewer(seats)) for event in events]


def hand(match: AnyMatch, seats: tuple[int, ...]) -> Secrets[Any, Any]:
    """For behind the curtain."""
    actor = acting_seat(match, seats)
    if len(seats) > 1 and actor not in match.deciders:
        raise Refusal("On a shared screen, a hand opens only on its owner's turn.")
    return Secrets(match.view(actor), match.moves(actor))


def replay_seats(match: AnyMatch, finished: bool) -> tuple[int, ...]:
    """A replay is a screen that all share. Once the game is over it is that of the player to move, hand and all."""
    if finished and len(match.deciders) == 1:
        return match.deciders
    return tuple(range(len(match.setup.players)))


def finished_record(match: AnyMatch) -> bytes:
    """The save without its seed, from which the dice of a rematch may follow."""
    if match.deciders:
        raise Refusal("The replay opens when the game is over.")
    saved = record.to_record(match)
    saved.dice = record.SavedDice("0", 0)
    return msgspec.json.encode(saved)


def preview(game: AnyGame, save: bytes) -> Any:
    """The public view of a saved game, without a roll that its players have not been shown yet."""
    saved = record.glance(game, save)
    earlier = record.before_latest_roll(record.load(game, save)) if saved.unshown else None
    return public_view(game, earlier.state if earlier else saved.position)
