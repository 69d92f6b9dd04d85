"""Puts a review together: at once the chances and the counts, and then a verdict on each turn."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ... import record
from ...review import Review, Turn
from .. import events as e
from .. import moves as m
from ..bots.levels import STYLES, Style
from ..game import CHAMELEON
from . import words
from .history import PastMove, turns_of
from .verdicts import judge
from .win_chance import chances, fingerprint, fitted

OTHER_DECK = "These are not the cards that the win chance was fitted on, so take its figures as rough."
THOROUGH_WORK = 2500
"""The work of a review is about the bugs on the board, summed over its rolls. Past this the search is narrowed."""


def reviews(data: bytes) -> Iterator[Review]:
    saved = record.read(CHAMELEON, data)
    history = turns_of(saved)
    result = CHAMELEON.result(saved.position)
    assert result
    note = "" if fingerprint(saved.components) == fitted().deck else OTHER_DECK
    turns = [_unjudged(turn) for turn in history]
    review = Review(saved.players, result, tuple(turns), _figures(history), note)
    yield review
    style = _style(history)
    for index, turn in enumerate(history):
        turns[index] = replace(turns[index], verdict=judge(turn, style))
        yield replace(review, turns=tuple(turns))


def _style(history: list[list[PastMove]]) -> Style:
    hard = STYLES["hard"]
    work = sum(
        len(bugs) for turn in history for played in turn if played.rolled for bugs in played.before.bugs.values()
    )
    share = min(1.0, THOROUGH_WORK / max(1, work))
    width, positions = max(2, int(hard.width * share**2)), max(200, int(hard.positions * share**2))
    return replace(hard, width=width, positions=positions, wary=share > 0.5)


def _eaten(turn: list[PastMove]) -> int:
    return sum(isinstance(played.move, m.Eat) for played in turn)


def _unjudged(turn: list[PastMove]) -> Turn:
    start, seat = turn[0].before, turn[0].before.active
    earned = words.earned(start.chameleons[seat], turn[-1].after.chameleons[seat], _eaten(turn))
    played = words.told([(played.before, played.move) for played in turn if played.before.decision != "vote"])
    return Turn(start.turn, seat, bool(start.ending), turn[0].at, chances(start), played, earned)


def _figures(history: list[list[PastMove]]) -> dict[str, tuple[int, ...]]:
    eaten, cards, unspent = Counter[int](), Counter[int](), Counter[int]()
    for turn in history:
        seat, last = turn[0].before.active, turn[-1]
        eaten[seat] += _eaten(turn)
        cards[seat] += sum(isinstance(event, e.Played) for played in turn for event in played.events)
        unspent[seat] += last.before.actions if last.move == m.EndTurn() else 0
    players = history[-1][-1].after.chameleons
    seats = range(len(players))
    return {
        "bugs eaten": tuple(eaten[seat] for seat in seats),
        "objectives completed": tuple(sum(not claim.needs for claim in me.tableau) for me in players),
        "objectives unfinished": tuple(sum(bool(claim.needs) for claim in me.tableau) for me in players),
        "cards played": tuple(cards[seat] for seat in seats),
        "cards unplayed": tuple(len(me.hand) for me in players),
        "actions unspent": tuple(unspent[seat] for seat in seats),
    }
