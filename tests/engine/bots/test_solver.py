"""The solver against a search of every legal move."""

from random import Random

import pytest

from engine.chameleon import legal
from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.bots.solver import Solver
from engine.chameleon.cards import COLORS, EXTRA_ACTION, MOVE_BUG, SNEAK, WILD, Achievement, Claim, Objective
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.rules import after
from tests.engine.positions import ana, chameleons, claim, piece, play


def small_position(seed):
    """Few colors and short objectives, so that much can be scored, and few enough choices to try them all."""
    random = Random(seed)
    few = random.sample(COLORS, 4)

    def bugs(number):
        return " ".join(random.choices(few, k=number))

    snakes = dict(zip(COLORS, random.sample(SPACES, 6), strict=True))
    mine, theirs = random.choices([space for space in SPACES if space not in snakes.values()], k=2)
    gather = Achievement("gather", tuple(sorted(few[:3], key=COLORS.index)), 3)
    hand = random.sample([WILD, MOVE_BUG, MOVE_BUG, SNEAK, EXTRA_ACTION, gather, Achievement("hide", (few[0],), 1)], 2)
    actions = 2 - hand.count(MOVE_BUG) - hand.count(EXTRA_ACTION)
    tableau = [Claim(Objective(tuple(bugs(length).split()), length), False, 1) for length in (2, 4)]
    me = piece(mine, few[0], stash=bugs(random.choice([0, 1, 5])), tableau=tableau, hand=hand)
    board = {
        space: bugs(random.choice([1, 1, 2])) for space in random.sample(SPACES, 10) if space not in (mine, theirs)
    }
    offers = {"color_offers": [few[1], f"{few[1]} {few[2]}"], "offers": [bugs(4)], "objective_deck": [bugs(2)] * 3}
    rival = piece(theirs, few[3])
    return chameleons(me, rival, bugs=board, snakes=snakes, actions=actions, no_chance=True, color_deck=few, **offers)


def best_score(start):
    seen, waiting, best = set(), [start], -99
    while waiting:
        state = waiting.pop()
        me = state.chameleons[0]
        best = max(best, me.score)
        for move in legal.moves(state, 0):
            if move != m.EndTurn():
                then = after(state, move)
                me = then.chameleons[0]
                board = (*then.bugs.values(), *then.snakes.values(), then.actions, then.color_offers)
                if (key := (me.space, me.colors, me.sneak, me.stash, me.tableau, me.hand, board)) not in seen:
                    seen.add(key)
                    waiting.append(then)
    return best


@pytest.mark.parametrize("seed", [2, 5, 8, 9, 10])
def test_it_reaches_the_best_score_and_proves_that_there_is_no_better(seed):
    match = small_position(seed)
    best = best_score(match.state)
    assert Solver(best + 1).any_solution(match.state) is None
    play(match, *Solver(best).solution(match.state))
    assert ana(match).score == best


def test_a_solution_has_no_move_to_spare_and_eats_straight_onto_the_objective():
    me = piece(tableau=[claim("green red red")], hand=[EXTRA_ACTION, MOVE_BUG])
    match = chameleons(me, bugs={19: "red", 13: "red"}, no_chance=True)
    while move := Solver(3).next_move(match.state):
        play(match, move)
    assert [type(step.move) for step in match.steps] in ([m.Eat, m.Walk, m.Eat], [m.Eat, m.MoveBug, m.Eat])
    assert ana(match).score == 3


def test_without_a_scare_a_scared_bug_is_of_no_use():
    me = piece(hand=[Achievement("gather", ("orange", "yellow", "green"), 3)])
    state = chameleons(me, bugs={13: "green", 12: "orange yellow"}, actions=1, no_chance=True).state
    assert scared_bugs(after(state, m.Walk(13)), 13)
    assert Solver(3).any_solution(state) and not Solver(3, without="scare").any_solution(state)
