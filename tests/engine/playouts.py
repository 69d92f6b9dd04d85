"""Seeded games that reach the corners of the rules."""

from collections import Counter, defaultdict
from itertools import combinations, product
from random import Random
from typing import get_args

from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, EXTRA_ACTION, MOVE_BUG, SNEAK, WILD, Achievement, Components, Objective
from engine.chameleon.game import CHAMELEON

from .positions import hide, new_match

LONG_ENOUGH = 250
_GATHERS = [Achievement("gather", bugs, 3) for bugs in combinations(COLORS, 3)]

QUICK_BOX = Components(
    colors=tuple(combinations(COLORS, 2)),
    objectives=tuple(Objective(bugs, 2) for bugs in product(COLORS, repeat=2)),
    achievements=(*map(hide, COLORS), *_GATHERS[::2], *(WILD, MOVE_BUG, EXTRA_ACTION, SNEAK) * 6),
)
"""Chameleon cards so easy that aimless play completes objectives and draws achievements."""


class Chooser:
    """Favors the kinds of move that it has made least, since uniform play hardly ever feeds."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.made = Counter()

    def __call__(self, match):
        seat = self.random.choice(match.deciders)
        kinds = defaultdict(list)
        for move in match.moves(seat):
            kinds[type(move)].append(move)
        if m.Vote in kinds and len(match.steps) % 4 == 0:
            return match.state.active, m.Withdraw()
        if m.Vote in kinds:
            return seat, m.Vote(len(match.steps) > LONG_ENOUGH)
        [kind] = self.random.choices(list(kinds), [self._weight(kind) for kind in kinds])
        self.made[kind] += 1
        return seat, self.random.choice(kinds[kind])

    def _weight(self, kind):
        if kind in (m.Walk, m.Eat):
            return 2
        return (0.1 if kind is m.ProposeFinish else 1) * (0.1 if kind is m.EndTurn else 5 / (1 + self.made[kind]))


def dealt(game, seed):
    """Seeds 0 to 5 cover each number of players, and for Chameleon with both boxes."""
    quick = game is CHAMELEON and seed % 2 == 0
    return new_match(game, 2 + seed % 3, seed, components=QUICK_BOX if quick else None)


def decisions(match, seed=0, limit=None):
    """Yields each seat and move just before the match makes it."""
    choose = Chooser(seed)
    while match.deciders and len(match.steps) != limit:
        seat, move = choose(match)
        yield seat, move
        match.play(seat, move)


def play_on(match, seed=0, limit=None):
    """The match once it has so many moves, or at its end."""
    for _ in decisions(match, seed, limit):
        pass
    return match


def kinds_in(union):
    return set(get_args(union) or [union])
