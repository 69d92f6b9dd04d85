"""Tables, their terms and clocks, and the standings in words, for both front ends."""

import time

from engine.words import count, listed

from ..games import installed_games
from ..messages import SeatListing, Standing, TableListing
from ..terms import MINUTE, rough_time

ABANDON_QUESTION = "Propose to abandon this game? It ends with no result once all who have played agree."
NO_STANDINGS = "No game has counted yet."
NO_TALK = "Nothing has been said yet."


def ago(then: int) -> str:
    """Empty within the hour. Members may live in other time zones than the server."""
    hours = int(time.time() - then) // 3600
    return "" if hours < 1 else f"{count(hours, 'hour') if hours < 24 else count(hours // 24, 'day')} ago"


def title(game: str) -> str:
    return installed_games()[game].game.title


def own_seat(table: TableListing, name: str) -> SeatListing | None:
    return next((seat for seat in table.seats if seat.member and seat.player.name == name), None)


def is_my_turn(table: TableListing, name: str) -> bool:
    seat = own_seat(table, name)
    return bool(seat and seat.awaited and not seat.stand_in and not table.damaged)


def is_invited(table: TableListing, name: str) -> bool:
    """To a seat that may still be declined."""
    seat = own_seat(table, name)
    return bool(seat and seat.given and not table.over)


def has_open_seat(table: TableListing) -> bool:
    return not table.over and any(seat.open for seat in table.seats)


def bot_plays_for(table: TableListing, name: str) -> bool:
    """Whether the member could take the seat back from a bot."""
    seat = own_seat(table, name)
    return bool(seat and seat.stand_in and seat.forfeit != "resigned" and not table.over)


def seat_name(seat: SeatListing, game: str) -> str:
    if seat.open:
        return "an open seat"
    has_levels = len(installed_games()[game].game.levels) > 1
    level = seat.player.bot if has_levels else None
    note = seat.forfeit or ("bot for now" if seat.stand_in else level)
    if seat.forfeit and seat.stand_in:
        note = f"{note}; a bot plays"
    return f"{seat.player.name} ({note})" if note else seat.player.name


def state(table: TableListing, name: str) -> str:
    """What the table is waiting for."""
    if table.damaged:
        return "Its save cannot be opened"
    if table.over:
        return f"Finished: {table.outcome.removesuffix('.')}"
    if is_my_turn(table, name):
        return "Your turn"
    awaited = dict.fromkeys("a player" if seat.open else seat.player.name for seat in table.seats if seat.awaited)
    return f"Waiting for {listed(awaited)}"


def terms(table: TableListing) -> str:
    """`Rated: 3 days a turn, no hints, equal turns.`"""
    game = installed_games()[table.game].game
    words = [*table.terms.words(game), *(option.title.lower() for option in game.chosen(table.options))]
    void = " It counts for nobody." if table.void and not table.over else ""
    return f"{'Rated' if table.rated else 'Terms'}: {', '.join(words)}.{void}"


def time_left(table: TableListing, name: str) -> list[str]:
    """A sentence for each clock that is running. Members with the same time share one."""
    deadlines = {"you" if seat is own_seat(table, name) else seat.player.name: seat.deadline for seat in table.seats}
    clocks: dict[str, list[str]] = {}
    for who, deadline in [*deadlines.items(), ("the vote", table.vote_deadline)]:
        if deadline is not None:
            left = deadline - time.time()
            clocks.setdefault(f"{rough_time(left)} left" if left > 0 else "Time is up", []).append(who)
    return [f"{left} for {listed(names)}." for left, names in clocks.items()]


def terms_and_clocks(table: TableListing, name: str) -> str:
    return " ".join([terms(table), *time_left(table, name)])


def rival_deadlines(table: TableListing, name: str) -> dict[str, int]:
    """By name, the running clocks on which this member could claim."""
    own = own_seat(table, name)
    if not own or own.forfeit:
        return {}
    return {seat.player.name: seat.deadline for seat in table.seats if seat is not own and seat.deadline is not None}


def late_rivals(table: TableListing, name: str) -> str:
    """`Time is up for Ben.`, or nothing unless this member can claim for that."""
    late = [rival for rival, deadline in rival_deadlines(table, name).items() if deadline <= time.time()]
    return f"Time is up for {listed(late)}." if late else ""


def may_take_the_win(table: TableListing, name: str) -> bool:
    own = own_seat(table, name)
    rivals = [seat for seat in table.seats if seat is not own and not (seat.open or seat.player.bot)]
    return bool(own and not own.forfeit and not table.over and rivals and all(seat.forfeit for seat in rivals))


def last_move(table: TableListing) -> str:
    """How long ago it was. It is empty before the first."""
    if not table.time or table.over:
        return ""
    age = time.time() - table.time
    return f"Last move {'just now' if age < MINUTE else f'{rough_time(age)} ago'}."


def table_sentence(table: TableListing, name: str) -> str:
    players = listed(seat_name(seat, table.game) for seat in table.seats)
    progress = f"; {table.progress}" if table.progress else ""
    heading = f"Table {table.number}, {title(table.game)}: {players}{progress}. {state(table, name)}."
    return " ".join(filter(None, [heading, last_move(table), *time_left(table, name)]))


def finished_sentence(table: TableListing) -> str:
    players = listed(seat.player.name for seat in table.seats)
    when = f" It ended {ago(table.time)}." if ago(table.time) else ""
    return f"Game {table.number}, {title(table.game)}: {players}. {table.outcome}{when}"


def standing_sentence(standing: Standing) -> str:
    games, bots = standing.games, standing.against_bots
    parts = [f"{count(games.games, 'game')}: {games}."] if games.games else []
    parts += [f"Rating {standing.rating}."] if standing.rating is not None else []
    parts += [f"{count(bots.games, 'game')} against bots alone: {bots}."] if bots.games else []
    return f"{standing.name}, {' '.join(parts)}"
