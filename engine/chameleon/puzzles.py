"""Finds puzzles in seeded games: turns whose best line scores well above the easy bot's.

A search for a good Sunday puzzle takes several seconds, so `python -m benchmarks.puzzle_book` does it ahead and writes
a book, which knows a puzzle by its game and turn. So the games go alike on every machine: their player uses the seeded
dice and whole numbers alone. Any change to that player, or to the built-in cards, calls for a new book.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from ..chance import Chance, Dice, derive
from . import legal, rules
from . import moves as m
from .board import APART
from .bots import bot
from .bots.solver import Idea, Line, Solver, TooDeep, better_scores
from .cards import Components
from .game import CHAMELEON
from .rules import after
from .state import STASH_LIMIT, State, copy
from .view import view

MARGIN = 3
"""The points by which a goal is above what the easy bot scores."""
MAX_FLIGHTS = 4
"""A line that sends more bugs fleeing is a chore."""
MAX_POSITIONS = 500
"""A turn whose search takes more is passed over, which also keeps its hints quick."""
TURNS = range(3, 25)
FEW_BUGS = 16
"""With fewer on the board, a player who has no meal in sight lies in wait."""

_PLAYED_BY: dict[Idea, tuple[type, ...]] = {
    "scare": (m.Flee,),
    "snake": (m.MoveSnake,),
    "card": (m.Hide, m.Gather, m.MoveBug, m.Sneak, m.ExtraAction),
    "trade": (m.Trade,),
    "color": (m.ChangeColor,),
}


class Found(Struct, frozen=True, array_like=True):
    game: int
    turn: int
    gain: int
    """The most points that the turn can score, which is the goal."""
    difficulty: int
    ideas: tuple[Idea, ...]
    """Those without which there is no solution, the rarest first."""

    @property
    def position(self) -> State:
        return next(position for position in positions(self.game) if position.turn == self.turn)


@cache
def _built_in_cards() -> Components:
    return CHAMELEON.components()


def positions(game: int) -> Iterator[State]:
    """The start of each turn of a game, as a puzzle."""
    dice = Dice(derive(game, "puzzles"))
    state, _ = rules.setup(_built_in_cards(), 2, 0, (), dice)
    for turn in TURNS:
        while not state.ending and (state.turn < turn or state.scare):
            rules.apply(state, state.active, _hasty_move(state, dice), dice)
        if state.ending:
            return
        yield _as_puzzle(state)


def _as_puzzle(state: State) -> State:
    """Without chance, with its player in the first seat, and with at most two of the cards that they have saved up."""
    state = copy(state)
    me, rival = state.chameleons[state.active], state.chameleons[1 - state.active]
    me.hand, rival.hand = me.hand[::-1][: state.turn % 3], ()
    state.chameleons, state.active, state.achievement_deck, state.no_chance = [me, rival], 0, (), True
    return state


def _hasty_move(state: State, dice: Chance) -> m.Move:
    """The move of a player who eats what is next to them, likes to block with a snake, and plays no card."""
    me, rival = state.chameleons[state.active], state.chameleons[1 - state.active]
    if state.decision != "turn":
        return dice.pick(legal.moves(state, state.active))
    spared = (m.Wild, m.Trade) if len(me.stash) < STASH_LIMIT - 1 else (m.Wild,)
    feedings = [move for move in legal.useful_feedings(state, me) if not isinstance(move, spared)]
    unfinished = [claim for claim in me.tableau if claim.needs]
    for place in ("tableau", "offer", "stash") if len(unfinished) < 2 else ("tableau", "stash"):
        if options := [move for move in feedings if move.onto.place == place]:
            return dice.pick(options)
    if not state.actions:
        return m.EndTurn()

    moves = legal.main_actions(state, me)
    meals: list[m.Move] = [move for move in moves if type(move) is m.Walk and set(state.bugs[move.to]) & set(me.colors)]
    snakes = [move for move in moves if type(move) is m.MoveSnake and move.color not in rival.colors]
    blocks: list[m.Move] = [move for move in snakes if APART[rival.space][move.to] == 1 and state.bugs[move.to]]
    if meals or (blocks and state.actions == 1):
        return dice.pick(meals or blocks)
    kind = m.Wait if sum(map(len, state.bugs.values())) < FEW_BUGS else dice.pick((m.Walk, m.ChangeColor))
    return dice.pick([move for move in moves if type(move) is kind] or moves)


def puzzles_in(game: int) -> Iterator[Found]:
    too_alike: list[int] = []  # A player's next turns often hold the same puzzle again.
    for position in positions(game):
        with suppress(TooDeep):
            if position.turn not in too_alike and (found := _puzzle_at(game, position)):
                too_alike += [found.turn + 2, found.turn + 4]
                yield found


def _score(state: State) -> int:
    return state.chameleons[0].score


def _puzzle_at(game: int, position: State) -> Found | None:
    score = _score(position)
    best = max(better_scores(position, score + MARGIN, MAX_POSITIONS), default=score)
    gain = best - score
    if gain < MARGIN or gain < easy_gain(position) + MARGIN:
        return None
    line = Solver(best).solution(position) or ()
    if not _is_lively(line):
        return None
    used = [idea for idea, kinds in _PLAYED_BY.items() if any(isinstance(move, kinds) for move in line)]
    ideas = tuple(idea for idea in used if not Solver(best, without=idea, budget=MAX_POSITIONS).any_solution(position))
    return Found(game, position.turn, gain, _difficulty(line, ideas), ideas) if ideas else None


def easy_gain(position: State) -> int:
    """What the easy bot scores in the turn, or 0 if it loses points."""
    state, easy = position, bot("easy", 0)
    while (move := easy(lambda: view(state, 0), legal.moves(state, 0))) != m.EndTurn():  # noqa: B023
        state = after(state, move)
    return max(0, _score(state) - _score(position))


def _is_lively(line: Line) -> bool:
    kinds = [type(move) for move in line]
    on_the_board = sum(kind in (m.Walk, m.Sneak, m.ChangeColor, m.MoveSnake, m.MoveBug) for kind in kinds)
    return on_the_board >= 2 and kinds.count(m.Flee) <= MAX_FLIGHTS


def _difficulty(line: Line, ideas: tuple[Idea, ...]) -> int:
    """The decisions of a solution, and more for what is easily overlooked: an offer, and above all a useful scare."""
    decisions = sum(not isinstance(move, m.Flee | m.Place | m.Wild) for move in line)
    offers = sum(isinstance(move, m.Feeding) and move.onto.place == "offer" for move in line)
    return decisions + 2 * offers + sum(3 if idea == "scare" else 1 for idea in ideas)


# The book: a shelf for each weekday and each level

BOOK_FILE = Path(__file__).with_name("puzzles.json")

WEEK = {
    "Monday": range(7),
    "Tuesday": range(7, 8),
    "Wednesday": range(8, 9),
    "Thursday": range(9, 10),
    "Friday": range(10, 11),
    "Saturday": range(11, 13),
    "Sunday": range(13, 99),
}
"""The difficulties of each day's puzzles."""
LEVELS = {"easy": range(8), "middling": range(8, 11), "hard": range(11, 99)}

_GAMES_APART = 10_000
"""More than the book was made from, and than any search for one puzzle plays."""


@cache
def shelves() -> dict[str, list[Found]]:
    return msgspec.json.decode(BOOK_FILE.read_bytes(), type=dict[str, list[Found]])


def of_the_day(day: date) -> Found:
    shelf = shelves()[list(WEEK)[day.weekday()]]
    return shelf[(day.toordinal() - 1) // 7 % len(shelf)]  # The first day of the calendar is a Monday.


def of_level(level: str, number: int) -> Found:
    """They count from 1. Past the end of the shelf, each is searched for in new games."""
    shelf = shelves()[level]
    if number <= len(shelf):
        return shelf[number - 1]
    games = count(_GAMES_APART * number)
    return next(found for game in games for found in puzzles_in(game) if found.difficulty in LEVELS[level])
