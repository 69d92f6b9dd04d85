"""What the players of a table may agree on: to hand an absent player's seat to a bot, or to abandon the game."""

from collections.abc import Collection, Sequence

from engine.game import AnyGame, Refusal
from engine.players import comparable
from engine.words import listed, quoted

from .members import Members
from .rows import Proposal, TableRow


def _find(row: TableRow, words: Sequence[str]) -> int | None:
    humans = [seat for seat, player in enumerate(row.players) if not player.bot]
    known = {str(seat + 1): seat for seat in humans}
    known |= {" ".join(comparable(row.players[seat].name).split()): seat for seat in humans}
    return known.get(comparable(" ".join(words)))


def seat_and_level(game: AnyGame, row: TableRow, words: Sequence[str]) -> tuple[int, str]:
    """From `NAME [LEVEL]`. A seat's number does for its name."""
    level = game.default_level
    if _find(row, words) is None and _find(row, words[:-1]) is not None:
        *words, level = words
        if level.lower() not in game.levels:
            raise Refusal(f"There is no bot level {quoted(level)}: choose {listed(game.levels, 'or')}.")
    if (seat := _find(row, words)) is None:
        raise Refusal(f"Name the player: {listed((player.name for player in row.players if not player.bot), 'or')}.")
    return seat, level.lower()


def voters(row: TableRow, proposal: Proposal, present: Collection[int], members: Members) -> list[int]:
    """A bot takes a seat if those at the table agree. To abandon takes everyone who has played, wherever they are."""
    seats = [seat for seat in row.seats if members.get(seat.member) and not seat.stand_in]
    abandoning = proposal.seat is None
    return [seat.member for seat in seats if seat.member and (seat.member in present or (abandoning and seat.accepted))]


def wording(row: TableRow, proposal: Proposal) -> str:
    if proposal.seat is None:
        return "to abandon this game"
    seat = row.seats[proposal.seat]
    return "to give an open seat to a bot" if seat.open else f"to let a bot play for {seat.player.name}"
