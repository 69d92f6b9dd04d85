"""A finished game, cut into its turns."""

from itertools import groupby

from msgspec import Struct

from ...chance import OffScript, Script
from ...game import Refusal
from ...match import Match
from ...record import AnyRecord
from ..events import Event
from ..game import CHAMELEON
from ..moves import Move
from ..state import State


class PastMove(Struct, frozen=True):
    at: int
    before: State
    move: Move
    rolled: bool
    """Whether it brought a roll or a card, which the player could not know beforehand."""
    events: list[Event]
    after: State


def turns_of(saved: AnyRecord) -> list[list[PastMove]]:
    if CHAMELEON.result(saved.position) is None:
        raise Refusal("Only a finished game can be reviewed, and this one is still being played.")
    moves: list[PastMove] = []
    try:
        match = Match.begin(CHAMELEON, saved.setup, Script(saved.deal))
        for at, step in enumerate(saved.moves):
            before = match.state
            events = match.play(step.seat, step.move, Script(step.chance))
            moves.append(PastMove(at, before, step.move, bool(step.chance), events, match.state))
    except (Refusal, OffScript):
        moves = []
    if not moves or moves[-1].after != saved.position:
        raise Refusal("It cannot be reviewed: its moves do not lead to its final position.")
    return [list(turn) for _, turn in groupby(moves, key=lambda played: played.before.turn)]
