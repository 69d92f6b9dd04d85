"""The words by which a seat is named: a member, `me`, a bot, `open`, or its number."""

import itertools
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from engine.game import AnyGame, Refusal
from engine.players import check_name, comparable, players_in
from engine.words import listed, quoted

from ..games import any_game
from .rows import TableRow

OPEN_SEAT = "Open seat"
"""A game is dealt at once, and this name holds a place in its save until someone joins."""

_OPEN = re.compile(r"(an |the )?open( seat)?( ?\d+)?", re.IGNORECASE)
_RESERVED = re.compile(r"bot ?\d+|me|you|(a )?spectators?|\d+")


def means_open_seat(words: str) -> bool:
    return bool(_OPEN.fullmatch(words))


def free_name(stem: str, taken: Iterable[str]) -> str:
    used = set(map(comparable, taken))
    names = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
    return next(name for name in names if comparable(name) not in used)


def _is_read_as_a_person(name: str) -> bool:
    game = any_game().game
    with suppress(Refusal):
        first = players_in(game, f"{name},bot")[0]
        return first.name == name and not first.bot
    return False


def check_member_name(name: str) -> None:
    """A member must be able to be given a seat by name, and be told from others in the talk."""
    check_name(name)
    if _RESERVED.fullmatch(comparable(name)) or means_open_seat(comparable(name)) or not _is_read_as_a_person(name):
        raise Refusal(f"{quoted(name)} has a meaning of its own at a table. Choose another name.")
    if ":" in comparable(name):
        raise Refusal(f"{quoted(name)} holds a colon, which in the talk ends the speaker's name.")


def _find(row: TableRow, words: Sequence[str]) -> int | None:
    humans, said = [seat for seat, player in enumerate(row.players) if not player.bot], comparable(" ".join(words))
    known = {str(seat + 1): seat for seat in humans}
    known |= {" ".join(comparable(row.players[seat].name).split()): seat for seat in humans}
    return known.get(said, row.open_seat if means_open_seat(said) else None)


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
