"""What a finished game counts for, and the standings that follow."""

import asyncio
from collections.abc import Callable, Iterable

from msgspec.structs import replace
from openskill.models import PlackettLuce, PlackettLuceRating

from engine.players import comparable
from engine.words import listed

from ..games import installed_games
from ..messages import Standing
from .members import Members
from .rows import SeatRow, TableRow

_POINTS = 60
"""For each unit of the model's skill, so that a newcomer's 25 is the familiar 1500."""


def counted_seats(row: TableRow) -> list[int]:
    """Those for whom the game counts: each person who made a move in it."""
    if not row.result or row.void:
        return []
    seats = [number for number, seat in enumerate(row.seats) if seat.moved and not seat.player.bot]
    if row.result.early and _is_alone(row):  # Bots agree to any finish. With a clock it is no way out of a loss.
        return [number for number in seats if row.terms.seconds and number not in row.result.winners]
    return seats


def _is_alone(row: TableRow) -> bool:
    return sum(not (seat.player.bot or seat.open) for seat in row.seats) == 1


def outcome(row: TableRow) -> str:
    """How the game ended, and where a bot stood in, in sentences."""
    if not row.result:
        return ""
    text = f"{row.result.who_won([player.name for player in row.players])}."
    if stood_in := listed(seat.player.name for seat in row.seats if seat.stood_in):
        text += f" A bot stood in for {stood_in}."
    return f"{text} It counts for nobody." if row.void else text


class Rankings:
    """The standings, worked out from the results when they are first wanted, and then brought up to date."""

    def __init__(self, members: Members, rows: Callable[[], Iterable[TableRow]]) -> None:
        self._members, self._rows, self._model = members, rows, PlackettLuce()
        self._standings: dict[str, dict[int | str, Standing]] = {game: {} for game in installed_games()}
        """By game and by member. Those who left before release 1.2 are known only by name."""
        self._counted: set[int] = set()
        self._ratings: dict[tuple[str, int | str], PlackettLuceRating] = {}

    async def by_game(self) -> dict[str, list[Standing]]:
        """The best rating comes first, and then the most wins against other members."""
        uncounted = [row for row in self._rows() if row.result and row.number not in self._counted]
        for row in sorted(uncounted, key=lambda row: row.time):
            self._count(row)
            await asyncio.sleep(0)  # No key waits while a season's results are counted.
        names = {comparable(member.name) for member in self._members}
        return {game: sorted(self._shown(found, names), key=_order) for game, found in self._standings.items()}

    def _shown(self, found: dict[int | str, Standing], names: set[str]) -> Iterable[Standing]:
        for who, standing in found.items():
            if isinstance(who, int) and self._members.get(who):
                yield standing
            elif who not in self._members.erased:
                has_namesake = comparable(standing.name) in names
                yield replace(standing, name=f"{standing.name} (left)") if has_namesake else standing

    def _count(self, row: TableRow) -> None:
        if not row.result or row.number in self._counted:
            return
        self._counted.add(row.number)
        places, seats, found = row.result.places, counted_seats(row), self._standings[row.game]
        for number in seats:
            standing = found.setdefault(_who(row.seats[number]), Standing(row.players[number].name))
            best_of_the_others = min(places[:number] + places[number + 1 :])
            (standing.against_bots if _is_alone(row) else standing.games).add(-places[number], -best_of_the_others)
        if row.rated and len(seats) > 1:
            keys = [(row.game, _who(row.seats[number])) for number in seats]
            before = [[self._ratings.get(key) or self._model.rating()] for key in keys]
            after = self._model.rate(before, ranks=[places[number] for number in seats])
            for key, [rating] in zip(keys, after, strict=True):
                self._ratings[key], found[key[1]].rating = rating, round(_POINTS * rating.mu)


def _who(seat: SeatRow) -> int | str:
    return comparable(seat.player.name) if seat.member is None else seat.member


def _order(standing: Standing) -> tuple[object, ...]:
    games, rating = standing.games, standing.rating
    return rating is None, -(rating or 0), -games.wins, -games.ties, not games.games, games.losses, standing.name
