"""What a player is told of the others' turns."""

from chameleon_tui.recap import Bug, recap, sentences
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION
from engine.chameleon.moves import STASH
from engine.words import spoken
from tests.engine.positions import ANA, BEN, CLEO, NAMES, chameleons, claim, mine, piece, play


def told(match, brief=False):
    view = match.view(ANA)
    return [spoken(each) for each in sentences(recap(match.log, view, ANA), view, NAMES, brief)]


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
        "Ben went to 12, moved the red snake to 15, waited for a red bug, ate 2 blue bugs, traded for a green bug, "
        "played Extra Action, scored 3 and needs red.",
        "New: a red bug on 13, a yellow bug on 2 and a green bug on 6.",
        "Track 3 of 16.",
    ]
    found = recap(match.log, match.view(ANA), ANA)
    assert (found.turns[0].way, found.turns[0].eaten, found.snakes) == ([11, 12], [Bug("blue", 12)] * 2, {"red": 4})


def test_a_brief_recap_keeps_to_what_bears_on_the_next_move():
    match = busy_turn()
    play(match, m.EndTurn(), dice=[3, "green", 6])
    assert told(match, brief=True) == [
        "Ben is blue on 12, scored 3 and needs red.",
        "The red snake is now on 15.",
        "New: a red bug on 13.",
        "Track 3 of 16.",
    ]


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
    assert (told(match), found.snakes, found.begun) == (before, {}, True)
