"""The lobby's tables and finished games in words, for both front ends."""

import time

from engine.words import count, listed
from tabletop_tui.storage.summaries import who_won

from ..games import installed_games
from ..messages import FinishedGame, Presence, SeatListing, TableListing

ABANDON_QUESTION = "Propose to abandon this game? It ends with no result once the other players agree."
NO_TALK = "Nothing has been said yet."


def ago(then: int) -> str:
    """Empty within the hour. Members may live in other time zones than the server."""
    hours = int(time.time() - then) // 3600
    return "" if hours < 1 else f"{count(hours, 'hour') if hours < 24 else count(hours // 24, 'day')} ago"


def title(game: str) -> str:
    return installed_games()[game].game.title


def short_title(game: str) -> str:
    return title(game).split()[-1]


def own_seat(table: TableListing, name: str) -> SeatListing | None:
    return next((seat for seat in table.seats if seat.member and seat.player.name == name), None)


def is_my_turn(table: TableListing, name: str) -> bool:
    seat = own_seat(table, name)
    return bool(seat and seat.awaited and not seat.stand_in and not table.damaged)


def is_invited(table: TableListing, name: str) -> bool:
    """To a seat that may still be declined."""
    seat = own_seat(table, name)
    return bool(seat and seat.given and not table.over)


def seat_name(seat: SeatListing, game: str) -> str:
    if seat.open:
        return "an open seat"
    has_levels = len(installed_games()[game].game.levels) > 1
    note = "bot for now" if seat.stand_in else seat.player.bot if has_levels else None
    return f"{seat.player.name} ({note})" if note else seat.player.name


def state(table: TableListing, name: str) -> str:
    """What the table is waiting for."""
    if table.damaged:
        return "Its save cannot be opened"
    if table.over:
        return "Finished"
    if is_my_turn(table, name):
        return "Your turn"
    awaited = dict.fromkeys("a player" if seat.open else seat.player.name for seat in table.seats if seat.awaited)
    return f"Waiting for {listed(awaited)}"


def table_sentence(table: TableListing, name: str) -> str:
    players = listed(seat_name(seat, table.game) for seat in table.seats)
    progress = f"; {table.progress}" if table.progress else ""
    return f"Table {table.number}, {title(table.game)}: {players}{progress}. {state(table, name)}."


def whereabouts(person: Presence) -> str:
    return "in the lobby" if person.table is None else f"at table {person.table}"


def outcome(game: FinishedGame) -> str:
    return who_won(tuple(player.name for player in game.players), game.result)


def finished_sentence(game: FinishedGame) -> str:
    when = f", {ago(game.time)}" if ago(game.time) else ""
    players = listed(player.name for player in game.players)
    return f"Game {game.number}, {title(game.game)}: {players}. {outcome(game)}{when}."
