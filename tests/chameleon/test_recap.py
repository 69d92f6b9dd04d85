"""What a player is told of the others' turns."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from chameleon_tui.recap import Bug, Trail, recap, sentences, tellings
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.board import NEIGHBORS
from engine.chameleon.cards import COLORS, EXTRA_ACTION
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import STASH
from engine.words import spoken
from tests.engine.playouts import dealt, decisions
from tests.engine.positions import ANA, BEN, CLEO, NAMES, chameleons, claim, mine, offer, piece, play


def told(match):
    view = match.view(ANA)
    return [spoken(each) for each in sentences(recap(match.log, view, ANA), view, NAMES)]


def busy_turn():
    ben = piece(
        11, "blue", stash="red red", hand=[EXTRA_ACTION], tableau=[claim("red blue green"), claim("red red red")]
    )
    match = chameleons(piece(), ben, bugs={12: "blue blue"})
    match.log.append(e.TurnBegan(ANA))
    play(match, m.EndTurn(), dice=["yellow", 2])
    play(match, m.Walk(12), m.Eat("blue", mine()), m.Eat("blue", STASH), m.Trade("red", "green", mine()))
    play(match, m.ExtraAction(), m.MoveSnake("red", 15))
    play(match, m.Wait("red"), m.StopWaiting(), dice=[13])
    return match


def test_a_recap_has_walks_meals_trades_waits_cards_and_the_track():
    match = busy_turn()
    play(match, m.EndTurn(), dice=[3, "green", 6])
    assert told(match) == [
        "Ben went to 12, ate 2 blue bugs, traded for a green bug, played Extra Action, moved the red snake to 15, "
        "waited for a red bug, scored 3 and needs red.",
        "Gone: 2 blue bugs from 12.",
        "New: a red bug on 13, a yellow bug on 2 and a green bug on 6.",
        "Track 3 of 16.",
    ]
    found = recap(match.log, match.view(ANA), ANA)
    assert (found.turns[0].way, found.turns[0].eaten) == ([11, 12], [Bug("blue", 12)] * 2)


def test_a_turn_that_opens_with_a_scare_has_its_recap_and_the_bug_is_marked_where_it_rests():
    match = busy_turn()
    play(match, m.EndTurn(), dice=[3, "green", 19])
    assert told(match)[0].startswith("Ben went to 12")
    play(match, m.Flee("green", 14))
    arrivals = recap(match.log, match.view(ANA), ANA).arrivals
    assert [bug.space for bug in arrivals if bug.color == "green"] == [14]


def test_the_nearest_threat_comes_first():
    cleo = piece(3, "green", tableau=[claim("red red green", 2)])
    match = chameleons(piece(), piece(13, "blue", tableau=[claim("red red blue red")]), cleo)
    match.log.append(e.TurnBegan(ANA))
    play(match, m.EndTurn(), m.EndTurn(), m.EndTurn())
    assert [turn.seat for turn in recap(match.log, match.view(ANA), ANA).turns] == [CLEO, BEN]
    assert told(match)[0] == "Cleo stayed on 3 and needs green to score 3."


def test_the_players_own_moves_are_not_told_as_a_rivals():
    match = busy_turn()
    play(match, m.EndTurn(), dice=[3, "green", 6])
    before = told(match)
    play(match, m.MoveSnake("red", 3))
    found = recap(match.log, match.view(ANA), ANA)
    assert (told(match), found.slides, found.begun) == (before, [], True)


def bens_turn(*moves, **position):
    match = chameleons(piece(), position.pop("ben", piece(11, "blue")), **position)
    match.log.append(e.TurnBegan(ANA))
    play(match, m.EndTurn(), *moves, m.EndTurn())
    return match


def test_a_scared_bug_has_moved_and_is_not_new():
    match = bens_turn(m.Walk(12), m.Flee("green", 13), bugs={12: "green"})
    found = recap(match.log, match.view(ANA), ANA)
    assert (found.shifts, found.arrivals) == ([Trail("green", (12, 13))], [Bug("red", 1)] * 2)
    assert "Moved: a green bug from 12 to 13." in told(match)


def test_each_meal_is_told_with_the_color_and_the_space_that_allowed_it():
    moves = m.Eat("blue", STASH), m.ChangeColor(("green",)), m.Walk(12), m.Eat("green", STASH)
    match = bens_turn(*moves, bugs={11: "blue", 12: "green"})
    assert told(match)[0] == "Ben ate a blue bug, turned green, went to 12 and ate a green bug."


def test_a_snakes_trail_runs_through_the_snakes_that_it_slid_over():
    match = bens_turn(m.MoveSnake("red", 10), snakes={"red": 15, "orange": 14, "yellow": 13, "green": 18})
    assert recap(match.log, match.view(ANA), ANA).slides == [Trail("red", (15, 14, 13, 18, 10))]


def test_a_warning_of_a_stall_goes_once_a_bug_is_placed():
    match = bens_turn(bugs={19: "red"}, turn=23)
    assert told(match)[0].startswith("The game ends in 3 rounds")
    play(match, m.Eat("red", offer(0, backward=True)))
    assert "game ends" not in " ".join(told(match))


# Whole games, against the positions that the match itself went through

COLOR = "|".join(COLORS)
CARD = rf"(?:{COLOR})(?:-(?:{COLOR}))?"
BUGS = rf"(?:an?|\d+) (?:{COLOR}) bugs?"
CLAUSE = re.compile(
    rf"went (?:out and back )?to (?P<went>\d+)|stayed on (?P<stayed>\d+)|(?:turned|then) (?P<turned>{CARD})"
    rf"|ate (?P<ate>{BUGS}(?:(?:,| and) {BUGS})*)|the (?P<snake>\w+ snake to \d+)|scored (?P<scored>\d+)"
    rf"|needs (?P<needs>\w+)"
)


def bugs_on(view):
    return Counter(Bug(color, space) for space, bugs in view.bugs.items() for color in bugs)


def bugs_in(words):
    found = re.findall(rf"(an?|\d+) ({COLOR}) bug", words)
    return [color for many, color in found for _ in range(int(many) if many.isdecimal() else 1)]


def earned(me):
    return sum(claim.card.points for claim in me.tableau if not claim.needs) + sum(goal.points for goal in me.goals)


def check_sentence(sentence, seat, steps, now):
    """Follows it as a listener would. `steps` are the rival's moves, each with the position before it."""
    first, last = steps[0][0].chameleons[seat], now.chameleons[seat]
    space, colors = first.space, first.colors
    meals = Counter((move.color, view.me.space, view.me.colors) for view, move in steps if isinstance(move, m.Eat))
    for found in CLAUSE.finditer(sentence):
        said = found[found.lastgroup]
        match found.lastgroup:
            case "went":
                space = int(said)
            case "stayed":
                assert {view.me.space for view, _ in steps} == {int(said)} == {last.space}
            case "turned":
                colors = tuple(said.split("-"))
            case "ate":
                meals.subtract((color, space, colors) for color in bugs_in(said))
                assert not -meals
            case "snake":
                assert m.MoveSnake(said.split()[0], int(said.split()[-1])) in [move for _, move in steps]
            case "scored":
                assert int(said) == earned(last) - earned(first)
            case "needs":
                assert said in last.needs
    assert space == last.space or " went " not in sentence
    assert colors == last.colors or " turned " not in sentence
    assert not +meals or " ate " not in sentence


def check_marks(found, then, now, steps):
    """`then` is the position that the player left, and `steps` lead from it."""
    bugs = bugs_on(then)
    bugs.subtract([*found.gone, *(Bug(color, way[0]) for color, way in found.shifts)])
    assert not -bugs
    come = Counter([*found.arrivals, *(Bug(color, way[-1]) for color, way in found.shifts)])
    assert not come - bugs_on(now)
    assert all(b in NEIGHBORS[a] for _, way in (*found.shifts, *found.slides) for a, b in pairwise(way))
    for color, way in found.slides:
        slides = [(view, move) for view, move in steps if isinstance(move, m.MoveSnake) and move.color == color]
        assert (way[0], way[-1]) == (then.snakes[color], now.snakes[color])
        assert set(way) <= {space for view, move in slides for space in (*view.snakes.values(), move.to)}
    if not found.begun:
        assert bugs + come == bugs_on(now)
        assert {color for color, _ in found.slides} == {c for c in COLORS if then.snakes[c] != now.snakes[c]}


@pytest.mark.parametrize("seed", range(6))
def test_every_mark_and_clause_agrees_with_the_game_however_much_is_left_out(seed):
    match, history, checked = dealt(CHAMELEON, seed), [], 0
    for _, move in decisions(match, seed, 400):
        now = match.view(None)
        seat, players = now.active, len(now.chameleons)
        steps = [step for step in history[-150:] if now.turn - players < step[0].turn < now.turn]
        left = [view for view, _ in history[-150:] if view.turn == now.turn - players]
        history.append((now, move))
        if not left or now.voters:
            continue
        found = recap(match.log, now, seat)
        check_marks(found, left[-1], now, steps)
        rolled = Counter(each.color for each in match.log[found.start :] if isinstance(each, e.BugRolled))
        assert not Counter(bug.color for bug in found.arrivals) - rolled
        for sentence in {spoken(each) for telling in tellings(found, now, NAMES) for each in telling}:
            if (name := sentence.split()[0]) in NAMES:
                rival = NAMES.index(name)
                check_sentence(sentence, rival, [step for step in steps if step[0].active == rival], now)
                checked += 1
    assert checked > 200
