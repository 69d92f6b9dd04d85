"""Opening a table, from the seats that a member has named."""

from engine.chance import fresh_seed
from engine.game import AnyGame, Refusal
from engine.match import Match, Setup
from engine.players import comparable, players_in
from tabletop_tui.storage.save_file import SaveFile

from ..games import game_named
from .club import Club
from .members import Member, Members
from .rows import SeatRow
from .seat_names import OPEN_SEAT, free_name, means_open_seat
from .visitor import Visitor


def _seats(game: AnyGame, members: Members, opener: Member, line: str) -> list[SeatRow]:
    spellings = {"me": opener.name} | {comparable(member.name): member.name for member in members}
    names: list[str] = []
    open_seats = set()
    for entry in (" ".join(entry.split()) for entry in line.split(",")):
        if comparable(entry) not in spellings and means_open_seat(entry):
            open_seats.add(entry := free_name(OPEN_SEAT, names))
        names.append(spellings.get(comparable(entry), entry))
    seats = []
    for player in players_in(game, ",".join(names)):
        if player.bot or player.name in open_seats:
            seats.append(SeatRow(player, open=not player.bot))
        else:
            member = members.named(player.name)
            seats.append(SeatRow(player, member.id, accepted=member is opener))
    return seats


async def open_table(club: Club, visitor: Visitor, game_name: str, line: str) -> None:
    game, opener, context = game_named(game_name).game, visitor.member, club.context
    seats = _seats(game, club.members, opener, line)
    club.check_table_limit(opener)
    if opener.new_tables.used_up:
        raise Refusal("You have opened many tables just now. Wait a minute for the next.")
    components = context.components.get(game.key) or game.components()
    match = Match.begin(game, Setup(tuple(seat.player for seat in seats), components, fresh_seed()))
    table = club.add_table(game.key, seats, opener)
    opener.new_tables.take()
    with table.expecting():
        await table.begin(table.saving(match, SaveFile(context.new_path(game))))
        await club.go_to_table(visitor, table)
    offer = f"{opener.name} has a seat for you at table {table.number}, {game.title}."
    for seat in seats:
        context.tell(seat.member, offer, unless_at=table.number)
    if table.row.open_seat is not None:
        club.tell_lobby(f"Table {table.number}, {game.title}, has an open seat.", but=[seat.member for seat in seats])
