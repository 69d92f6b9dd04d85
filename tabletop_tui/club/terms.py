"""A table's terms: the time for a turn, and whether hints are on. They are set as it opens, and never change."""

import re
from collections.abc import Sequence

from msgspec import Struct

from engine.game import AnyGame, Refusal
from engine.players import Player
from engine.words import count, listed, quoted
from tabletop_tui.session.draft import Draft

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST_TURN, USUAL_TURN, LONGEST_TURN = MINUTE, 3 * DAY, 14 * DAY

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_TIME = re.compile(
    rf"(\d{{1,9}} ?|(?:{'|'.join(_NUMBERS)}) )"
    rf"(w|d|h|hr|m|min|sec|{'|'.join(_UNITS)})s?"
    r"( (a|per|each|for a) (turn|move))?"
)
_NO_CLOCK = re.compile(r"(no|without( a)?) (clock|time limit|time|limit)|clock off|none")
_HINTS = re.compile(r"(?P<no>no |without )?hints?( on|(?P<off> off))?")


class Terms(Struct, frozen=True):
    seconds: int | None = None
    """For a turn, a pick or a vote. With None there is no clock."""
    hints: bool = True

    def words(self, game: AnyGame) -> list[str]:
        """As a player would type them. A game of luck has no hints to speak of."""
        clock = f"{exact_time(self.seconds)} a turn" if self.seconds else "no clock"
        return [clock, "hints" if self.hints else "no hints"] if game.hint else [clock]

    def are_rated(self, game: AnyGame, players: Sequence[Player]) -> bool:
        """Whether a table that opens with these players is rated. An open seat is a member's."""
        return bool(game.hint and self.seconds and not self.hints and not any(player.bot for player in players))


def usual_terms(players: Sequence[Player], at_a_party: bool) -> Terms:
    between_members = sum(not player.bot for player in players) > 1
    return Terms(USUAL_TURN, hints=False) if between_members and not at_a_party else Terms()


def read_terms(text: str, draft: Draft, at_a_party: bool) -> Terms:
    """From words such as `1 day, hints, equal turns`. The game's own options are switched on in the draft."""
    clocks: set[int | None] = set()
    hints: set[bool] = set()
    for entry in filter(None, map(str.strip, re.split(r",| and ", " ".join(text.lower().split()).rstrip(".")))):
        if time := _TIME.fullmatch(entry):
            clocks.add(_seconds(time[1].strip(), time[2]))
        elif _NO_CLOCK.fullmatch(entry):
            clocks.add(None)
        elif said := _HINTS.fullmatch(entry):
            hints.add(not (said["no"] or said["off"]))
        elif option := draft.option_named(entry):
            draft.switch(option, True)
        else:
            known = ["a time such as 2 days", "no clock", *(["hints", "no hints"] if draft.game.hint else [])]
            known += [option.title.lower() for option in draft.game.options]
            raise Refusal(f"{quoted(entry)} is not a term of {draft.game.title}. Choose from {listed(known, 'or')}.")
    if len(clocks) > 1 or len(hints) > 1:
        raise Refusal(f"Those terms disagree about {'the clock' if len(clocks) > 1 else 'hints'}. Name it once.")
    usual = usual_terms(draft.players, at_a_party)
    seconds = clocks.pop() if clocks else usual.seconds
    return Terms(seconds, hints.pop() if hints else usual.hints or not seconds)


def _seconds(number: str, unit: str) -> int:
    size = next(size for name, size in _UNITS.items() if name[0] == unit[0])
    seconds = size * (int(number) if number.isdecimal() else _NUMBERS[number])
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal(f"A turn may take from {exact_time(SHORTEST_TURN)} to {exact_time(LONGEST_TURN)}, or no clock.")
    return seconds


def exact_time(seconds: int) -> str:
    """In the largest unit, up to days, that leaves nothing over."""
    return next(count(seconds // size, name) for name, size in _UNITS.items() if size <= DAY and not seconds % size)


def rough_time(seconds: float) -> str:
    """`2 days 5 hours`, `30 hours`. It is rounded down, so that nobody is promised time that they do not have."""
    days, hours = divmod(int(seconds) // HOUR, 24)
    if days >= 2:
        return f"{days} days {count(hours, 'hour')}" if hours else f"{days} days"
    unit = "hour" if seconds >= 2 * HOUR else "minute" if seconds >= 2 * MINUTE else "second"
    return count(max(0, int(seconds)) // _UNITS[unit], unit)
