"""Opening a table, from the seats and the terms that a member has named."""

import re
from itertools import zip_longest

from msgspec.structs import replace

from engine.chance import fresh_seed
from engine.game import RANDOM_FIRST, AnyGame, Refusal
from engine.match import random_first_seat
from engine.players import Player, comparable, players_in
from engine.words import listed, quoted
from tabletop_tui.session.draft import Draft
from tabletop_tui.storage.save_file import SaveFile

from ..games import game_named
from ..messages import NewTable
from ..terms import read_terms
from .club import Club
from .members import Member, Members
from .rows import SeatRow, TableRow
from .seats import OPEN_SEAT, free_name, means_open_seat
from .visitor import Visitor


def _draft(game: AnyGame, members: Members, opener: Member, line: str) -> Draft:
    """From seats such as `me as green, Ben, bot:easy, open`."""
    spellings = {"me": opener.name} | {comparable(member.name): member.name for member in members}
    names: list[str] = []
    pieces: list[str | None] = []
    for entry in filter(None, (" ".join(entry.split()) for entry in line.split(","))):
        chosen = None if comparable(entry) in spellings else re.fullmatch(r"(?i)(.+) as (\S+)", entry)
        entry, piece = (chosen[1], chosen[2].lower()) if chosen else (entry, None)
        if piece and piece not in game.pieces:
            known = f"choose {listed(game.pieces, 'or')}" if game.pieces else f"{game.title} has none to choose"
            raise Refusal(f"There is no piece {quoted(piece)}: {known}.")
        if comparable(entry) not in spellings and means_open_seat(entry):
            entry = free_name(OPEN_SEAT, names)
        names.append(spellings.get(comparable(entry), entry))
        pieces.append(piece)
    draft, players = Draft(game), players_in(game, ",".join(names))
    draft.reseat([replace(player, piece=piece) for player, piece in zip_longest(players, pieces)])
    return draft


def _seat(player: Player, members: Members, opener: Member) -> SeatRow:
    if player.bot or means_open_seat(player.name):
        return SeatRow(player, open=not player.bot)
    member = members.named(player.name)
    return SeatRow(player, member.id, accepted=member is opener)


def _was_dodged(row: TableRow, opener: int) -> bool:
    """Whether its opener lost the lot there, and has left without playing it out against a member."""
    if row.opener != opener or not row.lot:
        return False
    if (seat := row.seat_of(opener)) is None:
        return True
    has_played = row.seats[seat].moved and sum(each.moved and not each.player.bot for each in row.seats) > 1
    return row.state != "playing" and not has_played


def _draw_lots(club: Club, row: TableRow) -> int:
    """Returns the seed for a rated game. A lot that its opener dodged holds, so that opening again gains nothing."""
    seats, seed = len(row.seats), fresh_seed()
    if row.opener is None or (own := row.seat_of(row.opener)) is None:
        return seed
    if dodged := next((table.row for table in club.tables.values() if _was_dodged(table.row, row.opener)), None):
        while random_first_seat(seed, seats) != (own - min(dodged.lot, seats - 1)) % seats:
            seed = fresh_seed()
        dodged.lot = 0
        club.database.store_table(dodged)
    row.lot = (own - random_first_seat(seed, seats)) % seats
    return seed


async def open_table(club: Club, visitor: Visitor, request: NewTable) -> None:
    game, opener, context = game_named(request.game).game, visitor.member, club.context
    draft = _draft(game, club.members, opener, request.seats)
    seats = [_seat(player, club.members, opener) for player in draft.players]
    terms = read_terms(request.terms, draft, context.is_party)
    club.check_table_limit(opener)
    if opener.new_tables.used_up:
        raise Refusal("You have opened many tables just now. Wait a minute for the next.")
    draft.components = context.components.get(game.key)
    table = club.add_table(game.key, seats, opener.id, terms)
    if table.row.rated:
        draft.switch(RANDOM_FIRST, True)
    match = draft.deal(_draw_lots(club, table.row) if table.row.rated else fresh_seed())
    opener.new_tables.take()
    with table.expecting():
        await table.begin(table.saving(match, SaveFile(context.new_path(game))))
        await club.go_to_table(visitor, table)
    offer = f"{opener.name} has a seat for you at table {table.number}, {game.title}."
    for seat in seats:
        context.tell(seat.member, offer, unless_at=table.number)
    if table.row.open_seat is not None:
        club.tell_lobby(f"Table {table.number}, {game.title}, has an open seat.", but=[seat.member for seat in seats])
