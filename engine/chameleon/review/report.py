"""Puts a review together: at once the chances and the counts, and then a verdict on each turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ... import record
from ...chance import Dice
from ...game import Refusal
from ...match import Absences, Step
from ...record import AnyRecord
from ...review import Judgment, Review, Turn
from .. import events as e
from .. import moves as m
from ..bots.levels import STYLES, Style
from ..game import CHAMELEON
from ..moves import Move
from ..rules import EQUAL_TURNS
from ..state import State
from ..view import view
from . import words
from .history import PastMove, ends_early, replayed, turns_of
from .verdicts import best_move, judge, judge_choices
from .win_chance import chances, fingerprint, fitted

OTHER_DECK = "These are not the cards that the win chance was fitted on, so take its figures as rough."
OTHER_RULE = "The win chance was not fitted on games with equal turns, so it is rough near the end."
THOROUGH_WORK = 2500
"""The work of a review is about the bugs on the board, summed over its rolls. Past this the search is narrowed."""


def reviews(data: bytes) -> Iterator[Review]:
    saved = record.read(CHAMELEON, data)
    history, result = turns_of(saved), saved.result(CHAMELEON)
    assert result
    figures = _figures(history, saved.position)
    # A game that was awarded can stop in the middle of a turn, which is then too little to judge.
    history = [turn for turn in history if turn[-1].move == m.EndTurn() or ends_early(turn)]
    if not history:
        raise Refusal("There is nothing to review: the game ended in its first turn.")
    turns, style = [_unjudged(turn, saved) for turn in history], _style(history)

    def judge_again(at: int, steps: Sequence[Step[Move]]) -> Judgment:
        start = next(played.before for turn in history for played in turn if played.at == at)
        return judge_choices(replayed(start, steps, saved.setup, at, Dice(0)), style)

    review = Review(
        players=saved.players,
        result=result,
        turns=tuple(turns),
        at_the_end=chances(history[-1][-1].after),
        figures=figures,
        note=_note(saved),
        end_move=m.EndTurn(),
        judge_again=judge_again,
        hint=partial(best_move, style=style),
    )
    yield review
    for index, turn in enumerate(history):
        turns[index] = replace(turns[index], verdict=judge(turn, style))
        yield replace(review, turns=tuple(turns))


def _note(saved: AnyRecord) -> str:
    notes = [] if fingerprint(saved.components) == fitted().deck else [OTHER_DECK]
    if EQUAL_TURNS.key in saved.options:
        notes.append(OTHER_RULE)
    return " ".join(notes)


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


def _unjudged(turn: list[PastMove], saved: AnyRecord) -> Turn:
    start, seat, eaten = turn[0].before, turn[0].before.active, _eaten(turn)
    before, now = start.chameleons[seat], turn[-1].after.chameleons[seat]
    scored = words.completed(now) != words.completed(before) or now.goals != before.goals
    stood_in = (saved.absences or Absences()).stand_ins
    by_bots = {other for other, moves in stood_in.items() if any(played.at in moves for played in turn)}
    people = [other for other, player in enumerate(saved.players) if not (player.bot or other in by_bots)]
    return Turn(
        number=start.turn,
        round=view(start, None).round,
        seat=seat,
        last_chance=bool(start.ending),
        at=turn[0].at,
        win_chances=chances(start),
        played=words.told([(played.before, played.move) for played in turn if played.before.decision != "vote"]),
        earned=words.earned(before, now, eaten),
        scored=scored,
        notable=not start.ending and (eaten > 1 or scored),
        stand_in=seat in by_bots,
        # Bots always agree to finish, so only a person's agreement is a choice.
        agreed=tuple(other for other in people if other != seat) if ends_early(turn) else (),
    )


def _figures(history: list[list[PastMove]], end: State) -> dict[str, tuple[int, ...]]:
    eaten, cards, unspent = Counter[int](), Counter[int](), Counter[int]()
    for turn in history:
        seat, last = turn[0].before.active, turn[-1]
        eaten[seat] += _eaten(turn)
        cards[seat] += sum(isinstance(event, e.Played) for played in turn for event in played.events)
        unspent[seat] += last.before.actions if last.move == m.EndTurn() else 0
    players = end.chameleons
    seats = range(len(players))
    return {
        "bugs eaten": tuple(eaten[seat] for seat in seats),
        "objectives completed": tuple(sum(not claim.needs for claim in me.tableau) for me in players),
        "objectives unfinished": tuple(sum(bool(claim.needs) for claim in me.tableau) for me in players),
        "cards played": tuple(cards[seat] for seat in seats),
        "cards unplayed": tuple(len(me.hand) for me in players),
        "actions unspent": tuple(unspent[seat] for seat in seats),
    }
