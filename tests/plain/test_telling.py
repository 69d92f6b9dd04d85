"""What is said, briefly or in full, as a game goes on."""

import re
from contextlib import closing

import pytest

from engine.chameleon import moves as m
from engine.chameleon.cards import WILD
from engine.chameleon.events import TurnBegan
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.record import load
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import settings_file
from tests.engine.positions import BEN, NAMES, chameleons, claim, gather, mine, new_match, offer, piece, play

from .talk import answer, at_seat, at_table, command

AGAINST_A_BOT = ("chameleon", "--players", "Sam,bot:easy", "--seed", 11)


def test_a_turn_at_another_terminal_is_one_sentence_when_it_ends():
    ben = piece(11, "blue", tableau=[claim("red blue green", points=4)])
    with closing(LocalGame(Table(chameleons(piece(19, "red"), ben, bugs={12: "blue"}, actions=0)))) as table:
        anas, bens = table.join((0,)), table.join((BEN,))

        def script():
            yield "end"
            for move in (m.Walk(12), m.Eat("blue", mine()), m.MoveSnake("red", 15)):
                bens.submit(move)
            bens.undo()
            bens.redo()
            bens.submit(m.EndTurn())
            yield ""

        told = at_seat(anas, script()).answers[1]
    assert told.startswith("Ben is blue on 12 and needs green to score 4.\nAna's turn.\nThe red snake is now on 15.")


def test_a_bots_turn_is_one_sentence_and_last_has_it_all():
    talk = command(*AGAINST_A_BOT, script=["end", "yes", "last 40", "what did the bot do?"])
    told = [line for line in talk.answers[1].splitlines() if line.startswith("Bot") and "scared" not in line]
    assert len(told) == 1
    assert told[0].startswith("Bot is ")
    assert "Bot's turn." in talk.answers[2]
    assert talk.answers[3].startswith("Bot ")


def test_verbose_tells_every_event_and_is_remembered():
    talk = command(*AGAINST_A_BOT, script=["verbose", "end", "yes", "last 40"])
    assert "Bot's turn." in talk.answers[2]
    assert talk.answers[2].rpartition("\nSend")[0] in talk.answers[3]
    assert talk.answers[2].count("\n") > 8
    assert "verbose = true" in settings_file().read_text()
    assert command(*AGAINST_A_BOT, script=["end", "yes"]).answers[1] == talk.answers[2]
    assert "Tiles: " in command("lizard", "--players", "Ana,bot", script=["snail"]).answers[0]


def test_a_resumed_game_begins_with_what_happened_since_the_last_turn():
    recap = command(*AGAINST_A_BOT, script=["end", "yes", "recap"]).answers[2]
    assert recap.startswith("Bot ")
    assert recap in command("chameleon", "--resume").heard[0]


def test_a_turn_that_has_only_begun_is_left_out_of_the_recap():
    assert "stayed" not in at_table(new_match(CHAMELEON), [], mine=(BEN,)).text


def test_a_resumed_race_begins_with_the_last_round():
    leaps = command("lizard", "--players", "Ana,Ben", script=["snail", "ladybug"]).answers[1].splitlines()[1:-1]
    assert "\n".join(leaps) in command("lizard", "--resume").heard[0]


def test_a_drawn_card_is_explained():
    match = chameleons(piece(13, "red"), bugs={13: "red"}, achievement_deck=[WILD])
    with closing(LocalGame(Table(match))) as table:
        told = at_seat(table.join((0,)), ["eat red offer 1"]).answers[0]
    assert told.endswith(
        "Ana drew Wild. It says: Take a bug of any color from the supply.\nOffers 2 to 4 are now 1 to 3."
    )


def test_a_resumed_game_does_not_offer_to_read_a_card_that_it_has_not_mentioned():
    match = chameleons(piece(13, "red"), bugs={13: "red"}, achievement_deck=[WILD], actions=0)
    assert "Type hand to hear it" in answer(match, "eat red offer 1")
    at_table(match, ["end", "flee 1", "end", "yes"])
    resumed = at_table(match, [])
    assert resumed.prompts[0].startswith("Ana, red on 13")
    assert "Type hand" not in resumed.text


def test_a_shared_screen_does_not_hear_its_own_turn_twice():
    assert answer(chameleons(actions=0), "end").startswith("Ben's turn.")


def test_hop_by_hop_waits_for_enter_at_each_hop_and_tells_the_leap_last():
    setup = ["new", "Ana, bot", "hop", ""]
    talk = command("lizard", "--seed", 2, script=[*setup, "snail", *[""] * 12, "snail", "skip"])
    match = load(LIZARD, saves.latest(LIZARD).read_bytes())
    hops = next(event.count for event in match.log if getattr(event, "kind", "") and event.seat == 0)
    assert hops > 1
    assert talk.prompts[5:7] == ["Ana, shake the cup! Press Enter> ", "Ana, turn over your card! Press Enter> "]
    assert [said.splitlines()[0] for said in talk.answers[7 : 7 + hops]] == [f"{n}!" for n in range(1, hops + 1)]
    assert "leaps" not in "".join(talk.answers[4 : 6 + hops])
    assert "Ana leaps" in talk.answers[6 + hops]
    assert talk.answers[-1].endswith("Round 3.")
    assert "Press Enter" not in command("lizard", "--players", "Ana,bot", script=["snail"]).text


def after_bens_turn(*moves, ana, **position):
    """What Ana hears as her turn comes round again."""
    ben = position.pop("ben", piece(11, "blue"))
    match = chameleons(ana, ben, actions=0, **position)
    match.log.append(TurnBegan(0))
    play(match, m.EndTurn(), dice=["red", 6])
    with closing(LocalGame(Table(match))) as table:
        anas, bens = table.join((0,)), table.join((BEN,))

        def script():
            for move in (*moves, m.EndTurn()):
                bens.submit(move)
            yield ""

        return at_seat(anas, script()).answers[0]


def test_a_turn_opens_with_the_needed_bugs_that_have_gone():
    ana, eat = piece(19, "red", tableau=[claim("red blue blue")]), m.Eat("blue", m.STASH)
    assert "No blue bug is left on the board." in after_bens_turn(eat, eat, ana=ana, bugs={11: "blue blue"})
    assert "Gone: blue from 11" in after_bens_turn(eat, ana=ana, bugs={11: "blue", 3: "blue"})
    assert "Gone" not in after_bens_turn(eat, ana=piece(19, "red"), bugs={11: "blue", 3: "blue"})


def test_a_turn_opens_with_a_needed_color_that_has_come_on_offer_or_gone():
    change, deck = m.ChangeColor(("green",)), ["yellow"] * 3
    for needed, told in (("yellow", "Yellow came on offer."), ("green", "No card with green is on offer now.")):
        assert told in after_bens_turn(change, ana=piece(19, tableau=[claim(f"red {needed}")]), color_deck=deck)
    assert "offer" not in after_bens_turn(change, ana=piece(19, tableau=[claim("red red")]), color_deck=deck)


def test_a_scared_bug_is_told_as_moved_and_not_as_new():
    told = after_bens_turn(m.Walk(12), m.Flee("green", 13), ana=piece(19, "green"), bugs={12: "green"})
    assert "Moved: green from 12 to 13." in told
    assert "green on 13" not in told


def test_through_whole_races_what_is_told_of_a_round_stays_true_after_its_leaps():
    for seed in range(4):
        script = [line for _ in range(12) for line in ("snail", "recap")]
        talk = command("lizard", "--players", "Ana,bot", "--seed", seed, script=script)
        places = {"Ana": 0, "Bot": 0}
        for told, again in zip(talk.answers[::2], talk.answers[1::2], strict=True):
            if "Game over" in told:
                break
            before = dict(places)
            for name, where in re.findall(r"^(\w+) (?:leaps|stays).*? (at the start|on \d+)", told, re.MULTILINE):
                places[name] = int(where[3:]) if where.startswith("on") else 0
            assert ("began the round level" in again) == (len(set(before.values())) == 1)
            for name, place in re.findall(r"(\w+) was (first|last)", told + again):
                assert before[name] == (max if place == "first" else min)(before.values())
            assert not re.search(r"are level|in line|(is|are) (first|last)", told + again)
        assert any(places.values())


def test_the_recap_tells_the_rivals_in_the_order_in_which_they_played():
    match = chameleons(piece(13, "red"), piece(3, "blue"), piece(19, "green"))
    for _ in range(3):
        play(match, m.EndTurn())
        while match.state.scare:
            play(match, match.moves(match.state.active)[0])
    told = answer(match, "recap")
    assert re.findall(r"^(\w+) stayed", told, flags=re.MULTILINE) == list(NAMES[1:3])


def test_the_last_chance_that_ends_the_game_is_told():
    ben = piece(11, "blue", stash="blue", tableau=[claim("red blue", points=4)])
    match = chameleons(piece(), ben, ending="track", last_chances=2, track=16, actions=0)
    with closing(LocalGame(Table(match))) as table:
        anas, bens = table.join((0,)), table.join((BEN,))

        def script():
            yield "end"
            bens.submit(m.Place("blue", mine()))
            bens.submit(m.EndTurn())
            yield ""

        told = at_seat(anas, script()).answers[1]
    assert told.startswith("Ben is blue on 11 and scored 4.\nGame over")


def test_a_turn_says_so_when_it_has_no_time_for_all_that_bears_on_it():
    ana, pushes = piece(19, "red", tableau=[claim("red blue")]), [("red", 15), ("green", 16), ("blue", 17)]
    moves = [m.Eat("blue", offer(2)), *(m.MoveSnake(*push) for push in pushes)]
    assert "More in recap." in after_bens_turn(*moves, ana=ana, bugs={11: "blue"})
    assert "More in recap." not in after_bens_turn(moves[1], ana=ana)


def test_a_bug_that_is_needed_is_told_of_however_far_off_it_is():
    ana, ben = piece(3, "red", tableau=[claim("red blue blue")]), piece(10, "blue")
    assert "Gone: blue from 10" in after_bens_turn(m.Eat("blue", m.STASH), ana=ana, ben=ben, bugs={10: "blue blue"})


def test_a_bug_for_a_gather_in_hand_is_told_of():
    ana = piece(19, "red", hand=[gather("red green blue")])
    assert "Gone: blue from 11" in after_bens_turn(m.Eat("blue", m.STASH), ana=ana, bugs={11: "blue"})


def test_a_rivals_points_are_told_with_both_totals():
    ben = piece(11, "blue", tableau=[claim("red blue", points=4), claim("red green")])
    told = after_bens_turn(m.Eat("blue", mine()), ana=piece(3, "red"), ben=ben, bugs={11: "blue"})
    assert "scored 4" in told
    assert "Ben has 2, and you 0." in told


def test_the_recap_tells_the_new_offers():
    match = chameleons(piece(13, "red"), bugs={13: "red"}, actions=1)
    match.log.append(TurnBegan(0))
    play(match, m.ChangeColor(("red", "blue")), m.Eat("red", offer(0, backward=True)))
    for _ in range(2):
        play(match, m.EndTurn())
        while match.state.scare:
            play(match, match.moves(match.state.active)[0])
    told, offers, changed = at_table(match, ["recap", "offers", "have the offers changed since my turn?"]).answers
    assert changed == f"New objectives since your last turn: offer 4.\n{offers}"
    *_, newest, colors = offers.splitlines()
    assert f"New {newest.lower()}\nThe others may have moved up." in told
    assert told.endswith(colors.replace("on offer:", "now:"))


def test_the_recap_names_the_objective_that_a_rival_took():
    match = chameleons(piece(13, "red"), bugs={13: "red"}, offers=["red green blue"] * 4, actions=0)
    match.log.append(TurnBegan(0))
    play(match, m.Eat("red", offer(0)), m.EndTurn())
    assert "Ana took red green blue (3 points)." in at_table(match, ["recap"], mine=(BEN,)).answers[0]


@pytest.mark.parametrize(("track", "warns"), [(0, False), (11, True)])
def test_a_turn_opens_with_a_warning_when_one_roll_can_end_the_game(track, warns):
    ben = piece(11, "blue", tableau=[claim("red blue"), claim("red green")])
    told = after_bens_turn(m.Eat("blue", mine()), ana=piece(3, "red"), ben=ben, bugs={11: "blue"}, track=track)
    assert ("One more roll may end the game." in told) == warns


def test_choices_are_told_only_when_the_line_has_not_made_them():
    def told(line):
        return answer(chameleons(piece(13, "red"), bugs={1: "red blue"}), line)

    assert told("move 1, flee 2, stash the red").splitlines()[1:] == [
        "Ana scared a blue bug on 1.",
        "A blue bug fled to 2.",
        "Ana ate a red bug and stashed it.",
    ]
    assert "Send a blue bug to 2," in told("move 1, then stash the red")
