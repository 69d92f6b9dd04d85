from collections import Counter
from itertools import product

import pytest

from engine.lizard.components import CREATURES
from engine.lizard.game import LIZARD
from engine.lizard.rules import Leaped, Pick, Poured, RoundBegan, Won
from engine.players import parse_players

from .positions import (
    ANA,
    BEN,
    CLEO,
    DEV,
    NAMES,
    lizards,
    new_match,
    only,
    play,
    play_round,
    pour,
    refused,
    told,
)

COUNTS = {"butterfly": 2, "snail": 3, "ladybug": 3, "dragonfly": 2}
HAPPY, SAD = pour("happy", **COUNTS), pour("sad", **COUNTS)


def order(events):
    return [leap.seat for leap in only(Leaped, events) if leap.kind != "bonus"]


def test_the_worked_example():
    match = lizards(1, 4, 6)
    events = play_round(match, "butterfly ladybug dragonfly", [*HAPPY, "snail"])
    assert match.state.positions == [6, 7, 8]
    assert told(match, events[3:]) == [
        "Cards: Ana butterfly, Ben ladybug, Cleo dragonfly."
        " Tiles: 2 butterflies, 3 snails, 3 ladybugs and 2 dragonflies."
        " Happy Lead Lizard: Ana was last, which earns a bonus card.",
        "Ana leaps 2 for 2 butterflies, and is on 3.",
        "Ana leaps 3 for 3 snails on the bonus card, and is on 6.",
        "Ben leaps 3 for 3 ladybugs, and is on 7.",
        "Cleo leaps 2 for 2 dragonflies, and is on 8.",
        "Round 2. Ben has the cup.",
    ]


def test_all_start_behind_the_green_bead_and_the_first_seat_shakes():
    match = new_match(LIZARD, 4)
    assert match.view(None).positions == (0, 0, 0, 0)
    assert match.log == [RoundBegan(1, ANA)]


def test_the_lizards_are_orange_blue_pink_and_green():
    assert [player.piece for player in parse_players(LIZARD, NAMES)] == ["orange", "blue", "pink", "green"]


def test_the_ten_tiles_have_our_faces():
    faces = [(one[0] + other[0]).upper() for one, other in LIZARD.components().tiles]
    assert " ".join(faces) == "BS BS SL SL LD LD BD BD BL SD"


@pytest.mark.parametrize("creature", CREATURES)
def test_every_card_has_the_same_odds(creature):
    shown = Counter(faces.count(creature) for faces in product(*LIZARD.components().tiles))
    assert [shown[number] / 32 for number in range(6)] == [1, 5, 10, 10, 5, 1]


def test_each_of_the_eleven_tiles_is_a_flip_of_its_own():
    flips = []

    class Watched:
        def pick(self, options):
            flips.append(tuple(options))
            return options[0]

    match = lizards(0, 0)
    for seat in (ANA, BEN):
        match.play(seat, Pick("snail"), Watched())
    assert flips == [*LIZARD.components().tiles, ("happy", "sad")]


def test_picks_come_in_any_order_and_the_tiles_wait_for_the_last():
    match = lizards(0, 0, 0)
    early = play(match, Pick("snail"), seat=CLEO) + play(match, Pick("ladybug"), seat=ANA)
    assert (only(Poured, early), match.deciders) == ([], (BEN,))
    [poured] = only(Poured, play(match, Pick("butterfly")))
    assert poured.picks == ("ladybug", "butterfly", "snail")


def test_a_pick_is_known_only_to_its_owner():
    match = lizards(0, 0)
    assert told(match, play(match, Pick("snail"))) == ["Ana picked a card."]
    assert [match.view(seat).pick for seat in (ANA, BEN, None)] == ["snail", None, None]
    assert match.view(BEN).picked == (True, False)


def test_one_card_a_round():
    match = lizards(0, 0)
    play(match, Pick("snail"))
    assert refused(match, Pick("ladybug"), ANA) == "You have picked already: one card a round."


def test_all_four_cards_come_back_every_round():
    match = lizards(0, 0)
    play_round(match, "snail snail", HAPPY)
    assert match.moves(ANA) == match.moves(BEN) == [Pick(creature) for creature in CREATURES]


def test_the_cup_passes_clockwise_each_round():
    match = lizards(0, 0, 0)
    shakers = [only(Poured, play_round(match, "snail snail snail", SAD))[0].shaker for _ in range(4)]
    assert shakers == [ANA, BEN, CLEO, ANA]


@pytest.mark.parametrize("dice", [HAPPY, SAD], ids=["happy", "sad"])
@pytest.mark.parametrize("start", [0, 7])
def test_the_lead_lizard_tile_is_ignored_when_all_are_level(start, dice):
    match = lizards(start, start)
    events = play_round(match, "butterfly snail", dice)
    assert match.state.positions == [start + 2, start + 3]
    assert told(match, only(Poured, events))[0].endswith(
        "All began the round level, so the Lead Lizard does not count."
    )


def test_a_count_of_nothing_stays_put():
    match = lizards(4, 4)
    events = play_round(match, "butterfly snail", pour("sad", butterfly=0, snail=5))
    assert match.state.positions == [4, 9]
    assert "Ana stays on 4: no butterflies." in told(match, events)


def test_lizards_may_share_a_position():
    match = lizards(2, 3, 9)
    play_round(match, "snail butterfly snail", SAD)
    assert match.state.positions == [5, 5, 6]


def test_the_bonus_card_is_turned_even_after_a_count_of_nothing():
    match = lizards(0, 9)
    play_round(match, "butterfly butterfly", [*pour("happy", butterfly=0, snail=4), "snail"])
    assert match.state.positions == [4, 9]


def test_the_bonus_card_is_any_of_the_other_three():
    bonuses = set()
    for seed in range(60):
        match = new_match(LIZARD, seed=seed)
        match.state.positions = [0, 5]
        events = match.play(ANA, Pick("snail")) + match.play(BEN, Pick("ladybug"))
        bonuses |= {leap.creature for leap in only(Leaped, events) if leap.kind == "bonus"}
    assert bonuses == {"butterfly", "ladybug", "dragonfly"}


def test_every_lizard_in_last_place_gets_its_own_bonus():
    match = lizards(1, 5, 1)
    play_round(match, "snail snail snail", [*HAPPY, "butterfly", "ladybug"])
    assert match.state.positions == [6, 8, 7]


def test_a_sad_leader_leaps_backward_instead_of_forward():
    match = lizards(3, 8)
    events = play_round(match, "butterfly snail", SAD)
    assert told(match, only(Leaped, events)) == [
        "Ben leaps back 3 for 3 snails, and is on 5.",
        "Ana leaps 2 for 2 butterflies, and is on 5.",
    ]


def test_every_lizard_in_first_place_is_sad():
    match = lizards(8, 1, 8)
    play_round(match, "butterfly snail snail", SAD)
    assert match.state.positions == [6, 4, 5]


def test_a_backward_leap_stops_at_the_start():
    match = lizards(1, 0)
    events = play_round(match, "snail butterfly", SAD)
    assert match.state.positions == [0, 2]
    assert "Ana leaps back 1 for 3 snails, and is at the start." in told(match, events)


def test_lead_lizards_are_fixed_before_anyone_leaps():
    match = lizards(5, 4, 0)
    events = play_round(match, "snail snail snail", SAD)
    assert [leap.kind for leap in only(Leaped, events)] == ["sad", "plain", "plain"]


@pytest.mark.parametrize(
    ("positions", "shaker", "expected"),
    [
        pytest.param((1, 2, 9, 3), BEN, [CLEO, DEV, ANA, BEN], id="clockwise from the lead lizard"),
        pytest.param((9, 2, 9, 3), BEN, [CLEO, ANA, BEN, DEV], id="tied leads clockwise from the shaker"),
        pytest.param((9, 2, 9, 3), ANA, [ANA, CLEO, DEV, BEN], id="a tied shaker goes first"),
        pytest.param((4, 4, 4, 4), DEV, [DEV, ANA, BEN, CLEO], id="with no lead the shaker starts"),
    ],
)
def test_the_order_of_leaps(positions, shaker, expected):
    assert order(play_round(lizards(*positions, shaker=shaker), "snail " * 4, SAD)) == expected


@pytest.mark.parametrize(("start", "won"), [(14, False), (15, True), (17, True)])
def test_reaching_18_or_more_wins(start, won):
    match = lizards(start, start)
    play_round(match, "snail butterfly", SAD)
    assert (match.result and match.result.winners) == ((ANA,) if won else None)


def test_the_game_stops_at_the_winning_leap():
    match = lizards(16, 16, shaker=BEN)
    events = play_round(match, "snail butterfly", SAD)
    assert (events[-1], match.result.scores) == (Won(BEN), (16, 18))
    assert refused(match, Pick("snail"), ANA) == "The game is over."
    assert LIZARD.scoring(match.view(None)) == ["2 beads from the finish.", "past the pink bead in round 1."]


def test_no_bonus_card_is_turned_after_a_winning_leap():
    match = lizards(15, 17)
    play_round(match, "snail snail", HAPPY)
    assert (match.result.winners, len(match.steps[-1].chance)) == ((ANA,), 11)


def test_a_bonus_leap_can_win_ahead_of_the_leader():
    match = lizards(17, 13)
    play_round(match, "snail snail", [*HAPPY, "butterfly"])
    assert match.result.winners == (BEN,)


def test_the_computer_picks_at_random_and_has_no_levels_or_hints():
    match, bot = lizards(0, 0), LIZARD.bot("random", 1)
    picks = Counter(bot(lambda: match.view(ANA), match.moves(ANA)) for _ in range(400))
    assert all(70 < picks[move] < 130 for move in match.moves(ANA))
    assert (LIZARD.levels, LIZARD.hint) == (("random",), None)
