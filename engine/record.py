"""The save format, described in docs/files.md."""

import copy
from collections.abc import Iterator
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from .chance import Dice, OffScript, Outcome, Script
from .game import AnyGame, C, M, Refusal, Result, S, SeatNumber
from .match import MAX_MOVES, MAX_SEED_DIGITS, Absences, AnyMatch, Match, Setup, Step
from .players import Player, check_players
from .words import quoted

FORMAT = "reptile-games"
VERSION = 1
MAX_SAVE_BYTES = 16 * 2**20
_NOT_A_SAVE = "It is not a saved game of reptile-games."

T = TypeVar("T")


class Foreign(Refusal):
    """The file is whole, but another game's or another program's."""


class _Format(Struct):
    """Read on its own, since a foreign file may have a `version` of quite another kind."""

    format: Any = None


class _VersionAndGame(Struct):
    version: Annotated[int, Meta(ge=1, le=2**31)]
    game: str = ""


class SavedDice(Struct, forbid_unknown_fields=True):
    # Text, because most JSON readers would round a 128-bit number.
    seed: Annotated[str, Meta(pattern=rf"\A-?[0-9]{{1,{MAX_SEED_DIGITS}}}\Z")]
    used: Annotated[int, Meta(ge=0, le=2**53)]


class Record(Struct, Generic[S, C, M], omit_defaults=True, forbid_unknown_fields=True):
    format: str
    version: int
    game: str
    players: tuple[Player, ...]
    first: SeatNumber
    components: C
    position: S
    dice: SavedDice
    deal: tuple[Outcome, ...]
    moves: M
    practice: bool = False
    series: tuple[Annotated[int, Meta(ge=0, le=2**31)], ...] = ()
    options: tuple[str, ...] = ()
    absences: Absences | None = None
    unshown: bool = False

    def result(self, game: AnyGame) -> Result | None:
        return (self.absences or Absences()).result(game, self.position)

    @property
    def setup(self) -> Setup[C]:
        seed = int(self.dice.seed)
        return Setup(self.players, self.components, seed, self.first, self.practice, self.series, self.options)


AnyRecord = Record[Any, Any, Any]


def to_record(match: AnyMatch) -> AnyRecord:
    setup = match.setup
    dice = SavedDice(str(setup.seed), match.dice.used)
    return Record(
        FORMAT, VERSION, match.game.key, setup.players, setup.first, setup.components,
        match.state, dice, match.deal, match.steps, setup.practice, setup.series, setup.options,
        None if match.absences == Absences() else match.absences, match.unshown,
    )  # fmt: skip


def dump(match: AnyMatch) -> bytes:
    return msgspec.json.encode(to_record(match)) + b"\n"


def _decode(data: bytes | Raw, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"The save is damaged: {quoted(error, 120)}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("It is not a saved game, or is damaged: it is not complete JSON.") from None
    except RecursionError:
        raise Refusal("It is not a saved game: it is nested too deeply.") from None


def glance(game: AnyGame, data: bytes) -> AnyRecord:
    """A checked save with its moves left unread, which is quick enough to list hundreds."""
    if len(data) > MAX_SAVE_BYTES:
        raise Refusal(f"It is larger than a save can be ({MAX_SAVE_BYTES // 2**20} MiB).")
    data = data.removeprefix(b"\xef\xbb\xbf")
    if not data.lstrip().startswith(b"{"):
        raise Refusal(_NOT_A_SAVE if data else "It is empty.")
    if _decode(data, _Format).format != FORMAT:
        raise Foreign(_NOT_A_SAVE)
    header = _decode(data, _VersionAndGame)
    if header.version > VERSION:
        raise Refusal(f"It was saved by a newer release (format {header.version}): upgrade to open it.")
    if header.game != game.key:
        raise Foreign(f"It is a save of another game, {quoted(header.game)}, not of {game.title}.")
    generic: Any = Record  # For mypy, which allows no type that is put together at run time.
    record: AnyRecord = _decode(data, generic[game.state_type, game.components_type, Raw])
    check_players(game, record.players)
    if record.first >= len(record.players):
        raise Refusal("The save is damaged: the first player is not at the table.")
    if len(record.series) not in (0, len(record.players)):
        raise Refusal("The save is damaged: the score of the series does not match the players.")
    if absences := record.absences:
        seats = set(range(len(record.players)))
        resigned = {seat for seat, how in absences.forfeits.items() if how == "resigned"}
        if not seats >= {*absences.stand_ins, *absences.forfeits, *absences.awarded} or resigned == seats:
            raise Refusal("The save is damaged: its absences do not match the players.")
    if unknown := set(record.options) - {option.key for option in game.options}:
        raise Refusal(f"It is played with the option {quoted(min(unknown))}, which this release lacks: upgrade.")
    if fault := game.fault(record.position, record.components, len(record.players)):
        raise Refusal(f"The save holds an impossible position: {fault}.")
    return record


def read(game: AnyGame, data: bytes) -> AnyRecord:
    record = glance(game, data)
    step: Any = Step
    steps: Any = list
    record.moves = _decode(record.moves, steps[step[game.move_type]])
    if len(record.moves) > MAX_MOVES:
        raise Refusal(f"It holds more moves than a game can ({MAX_MOVES:,}).")
    if any(each.seat >= len(record.players) for each in record.moves):
        raise Refusal("The save is damaged: a move is by a seat that is not at the table.")
    return record


def retrace(game: AnyGame, record: AnyRecord) -> Iterator[AnyMatch]:
    """One match, yielded after the deal and after each move, and last at the stored position.

    Where today's rules no longer allow a recorded move, it skips ahead to the stored position.
    """
    match = Match(game, record.setup, record.position, Dice(0))
    try:
        match = Match.begin(game, record.setup, Script(record.deal))
        yield match
        stood_in = {at for moves in (record.absences or Absences()).stand_ins.values() for at in moves}
        for at, step in enumerate(record.moves):
            match.play(step.seat, step.move, Script(step.chance), by_stand_in=at in stood_in)
            yield match
    except (Refusal, OffScript):
        pass
    if match.state != record.position or match.steps != record.moves or not match.log:
        match.jump_to(record.position, list(record.moves))
        yield match


def load(game: AnyGame, data: bytes) -> AnyMatch:
    return resumed(game, read(game, data))


def resumed(game: AnyGame, record: AnyRecord) -> AnyMatch:
    """The match at its stored position. Its moves are retraced only to restore the log and undo."""
    *_, match = retrace(game, record)
    match.dice, match.deal = Dice(record.setup.seed, record.dice.used), record.deal
    match.reopened = True
    match.absences, match.unshown = copy.deepcopy(record.absences or Absences()), record.unshown
    if match.absences.awarded:
        match.award(match.absences.awarded)
    return match


def before_latest_roll(match: AnyMatch) -> AnyMatch | None:
    """A copy that stops short of the last move that rolled or drew, if its moves can be retraced so far."""
    rolls = [at for at, step in enumerate(match.steps) if step.chance]
    return next((each for each in retrace(match.game, to_record(match)) if len(each.steps) in rolls[-1:]), None)
