"""How a round is shown, moment by moment."""

from itertools import pairwise
from random import Random

import pytest

from engine.lizard.components import CREATURES
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.match import Match, Setup
from engine.players import parse_players
from lizard_tui.pacing import caption, frames, last_round

NAMES = ("Ana", "Ben", "Cleo", "Dev")


def rounds(games=12):
    """The positions before each round of some whole games, and its end."""
    for seed in range(games):
        names, random = NAMES[: 2 + seed % 3], Random(seed)
        match = Match.begin(LIZARD, Setup(parse_players(LIZARD, names), LIZARD.components(), seed))
        while match.state.winner is None:
            before = tuple(match.state.positions)
            for seat in range(len(names)):
                match.play(seat, Pick(random.choice(CREATURES)))
            yield before, last_round(match.log, match.state.positions)


ROUNDS = list(rounds())


def waits(end, by_hand, animated=True):
    return [moment for moment, seconds in frames(end, by_hand, animated) if seconds is None]


def test_the_lizards_go_from_where_they_were_to_where_the_rules_put_them_one_bead_at_a_time():
    for before, end in ROUNDS:
        seen = [moment.positions for moment, _ in frames(end)]
        assert (seen[0], seen[-1]) == (before, end.positions)
        assert all(sum(abs(a - b) for a, b in zip(*pair, strict=True)) <= 1 for pair in pairwise(seen))


@pytest.mark.parametrize("animated", [True, False])
def test_a_round_that_is_watched_never_waits(animated):
    assert not any(waits(end, (), animated) for _, end in ROUNDS)


def test_by_hand_one_key_shakes_one_turns_each_card_and_one_makes_each_hop():
    for _, end in ROUNDS:
        wanted = [("cup", end.poured.shaker)]
        for leap in end.leaps:
            wanted += [("card", leap.seat), *[("hop", leap.seat)] * abs(leap.to - leap.start)]
        assert [(moment.step, moment.seat) for moment in waits(end, range(4))] == wanted


def test_nobody_presses_for_a_bot_or_for_a_player_elsewhere():
    assert {moment.seat for _, end in ROUNDS for moment in waits(end, (1,))} == {1}


def test_by_hand_without_animation_every_landing_and_every_face_that_counts_is_seen():
    for _, end in ROUNDS:
        seen = waits(end, (0,), animated=False)
        assert [moment.leap for moment in seen if moment.step == "landed"] == list(end.leaps)
        assert [moment.touched for moment in seen if moment.step == "face"] == (
            [end.poured.leads] if end.poured.leads else []
        )


def test_the_tiles_light_one_by_one_before_the_first_hop():
    for _, end in ROUNDS:
        moments = [moment for moment, _ in frames(end)]
        for leap in end.leaps:
            own = [moment for moment in moments if moment.leap is leap]
            assert [moment.lit for moment in own if moment.step == "count"] == list(range(leap.count + 1))
            assert all(moment.lit == leap.count for moment in own if moment.hops)


def test_the_winning_leap_is_cheered_without_a_count_that_its_hops_did_not_reach():
    for end in (end for _, end in ROUNDS if end.won):
        *_, (last, _) = frames(end)
        assert caption(last, NAMES) == f"{NAMES[last.seat]} is past the pink bead!"


def test_no_caption_gives_the_answer_away():
    for _, end in ROUNDS:
        for moment, _ in frames(end, range(4)):
            said = caption(moment, NAMES)
            if moment.step not in ("hop", "air", "landed"):
                assert not any(map(str.isdigit, said))
            if moment.step in ("cup", "shake", "pour", "face", "card"):
                assert not any(creature in said for creature in CREATURES)
