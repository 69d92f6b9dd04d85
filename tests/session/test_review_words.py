"""What the reviews of seeded games say agrees with those games, and with the figures beside it."""

import re
from functools import cache
from itertools import pairwise, takewhile
from unittest.mock import patch

import pytest
from msgspec.structs import astuple, replace

from benchmarks.bots import selfplay
from engine import record
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review import report
from engine.chameleon.review.history import turns_of
from engine.chameleon.review.report import reviews
from engine.chameleon.rules import after
from engine.chameleon.view import imagine
from engine.game import Refusal
from engine.match import Match
from engine.players import Player
from engine.review import NOTABLE
from tabletop_tui.session import review_words as words
from tests.engine.positions import ANA, BEN, new_match
from tests.engine.review.games import finished, stages

GAMES = {"two": None, "three": (["easy", "beginner", "easy"], 11), "four": (["beginner", "easy"] * 2, 12)}
each_review = pytest.mark.parametrize("name", GAMES)


def review_of(match):
    *_, review = reviews(record.dump(match))
    return review


@cache
def reviewed(name):
    """The review, and the moves of each turn."""
    if not GAMES[name]:
        return stages()[-1], turns_of(record.to_record(finished()))
    match = selfplay.play(*GAMES[name])
    with patch.object(report, "THOROUGH_WORK", 1200):  # The narrower search is quicker, and must be as true.
        return review_of(match), turns_of(record.to_record(match))


def advised(name):
    """Each better line, with what was played from there, and the player before both lines and after each."""
    review, history = reviewed(name)
    turns = [(turn, moves) for turn, moves in zip(review.turns, history, strict=True) if turn.better]
    assert len(turns) >= 3
    for turn, moves in turns:
        better = turn.better
        played = [each for each in moves if each.at >= better.at]
        start = imagine(CHAMELEON.view(played[0].before, turn.seat))
        ends = start, after(start, *better.moves[:-1], *better.then), played[-1].before
        yield better, played, *(state.chameleons[turn.seat] for state in ends)


def percents(text):
    return [int(number) for number in re.findall(r"([-+]?\d+)%", text)]


@each_review
def test_no_loss_is_more_than_the_chances_beside_it_allow(name):
    review, _ = reviewed(name)
    for turn in review.turns:
        assert 0 <= turn.loss <= turn.win_chances[turn.seat]
        assert turn.loss + review.after(turn)[turn.seat] - turn.luck(turn.seat) <= 1 + 1e-9 or not turn.loss
        assert bool(turn.better) == (turn.loss >= NOTABLE)
        if turn.better:
            assert percents(words.cost(turn))[0] <= percents(words.course(review, turn))[0]


@each_review
def test_the_parts_of_a_turn_add_up_to_its_change(name):
    review, _ = reviewed(name)
    for turn in review.turns:
        went, _, parts = words.course(review, turn).partition(": ")
        if parts:
            assert sum(percents(parts)) == percents(went)[-1] - percents(went)[0]
        if turn.better:
            assert f"-{percents(words.cost(turn))[0]}% given away" in parts


@each_review
def test_advice_begins_with_a_move_that_was_not_played_and_reads_so(name):
    for better, played, *_ in advised(name):
        assert better.moves[0] != played[0].move
        assert better.line != better.instead_of
        done, advice = re.fullmatch(r"(?:Instead of|Before) \w+ (.*?), \w+ (.*)\.", better.change).groups()
        assert done != advice or type(better.moves[0]) is not type(played[0].move)


@each_review
def test_a_line_tells_where_its_bugs_go(name):
    for better, *_ in advised(name):
        for told in re.findall(r"\b(?:eat|place|trade) (?:(?!, | and ).)*", better.line):
            assert re.search(r"into the stash|to take offer \d|(onto|to complete) objective \d", told)


@each_review
def test_every_reason_holds_against_the_turn_as_it_was_played(name):
    def done(me):
        return sum(claim.card.points for claim in me.tableau if not claim.needs)

    def bugs(me):
        return len(me.stash) + sum(claim.filled for claim in me.tableau)

    counted = 0
    for better, played, _, mine, theirs in advised(name):
        reason, start = better.reason, played[0].before
        if not start.ending:
            assert bool(re.search(r"completes (the|\d)", reason)) <= (done(mine) > done(theirs))
            assert ("completes less" in reason) == (done(mine) < done(theirs))
        if more := re.search(r"leaves you (\d+) more bug", reason):
            assert int(more[1]) == bugs(mine) - bugs(theirs)
            counted += 1
        if short := re.search(r"objective only an? (\w+) bug short", reason):
            assert (short[1],) in [claim.left for claim in mine.tableau]
        if "does not risk" in reason:
            assert start.track >= start.goal / 2 and len(theirs.tableau) > len(mine.tableau)
        if "objective, which brings a card" in reason:
            assert len(mine.tableau) > len(theirs.tableau)
        if needed := re.search(r"may bring an? (\w+) bug within reach, which your objectives need", reason):
            assert any(needed[1] in claim.left for claim in mine.tableau)
            waiting = after(imagine(CHAMELEON.view(start, start.active)), *better.moves[:-1]).chameleons[start.active]
            assert any(needed[1] in claim.left for claim in waiting.tableau)
        if in_reach := re.search(r"leaves (\d+) needed bugs? within your reach", reason):
            assert int(in_reach[1]) <= sum(len(claim.left) for claim in mine.tableau)
        assert reason and not reason.startswith(",")
    assert counted


def test_a_turn_of_a_game_that_is_all_but_lost_is_not_called_faultless():
    review, _ = reviewed("two")
    lost = [turn for turn in review.turns if turn.win_chances[turn.seat] < 0.05 and not turn.better]
    assert lost and {words.cost(turn) for turn in lost} == {"There was little left to lose."}


@each_review
def test_the_swing_that_is_named_is_the_biggest(name):
    review, _ = reviewed(name)
    shown = [percents(words.chances(review, each)) for each in review.course]
    biggest = max(abs(new - old) for rows in pairwise(shown) for old, new in zip(*rows, strict=True))
    before, later = percents(words.turning_point(review))
    assert abs(later - before) == biggest


@each_review
def test_the_best_turn_did_more_than_eat_a_bug_and_has_no_fault(name):
    review, history = reviewed(name)
    if best := review.best:
        moves = history[best.number - 1]
        eaten = sum(isinstance(played.move, m.Eat) for played in moves)
        assert eaten > 1 or re.search("completed|scored", words.praise(review, best))
        assert not best.better and review.chosen(best, best.seat) >= 0
    assert best or name == "two"


@each_review
def test_rounds_are_counted_as_in_play(name):
    review, history = reviewed(name)
    for turn, moves in zip(review.turns, history, strict=True):
        in_play = CHAMELEON.progress(CHAMELEON.view(moves[0].before, None)).split(",")[0]
        assert words.title(review, turn).lower().startswith("last chance," if turn.last_chance else f"{in_play},")


@each_review
def test_choices_and_luck_add_up_to_the_result(name):
    review, _ = reviewed(name)
    for seat, won in enumerate(review.outcome):
        assert review.course[0][seat] + sum(astuple(review.swing(seat))) == pytest.approx(won)


def between_people(turns, stand_in_from=None):
    """The first turns of a game, as if Ana and Ben had played them."""
    whole = finished()
    match = Match.begin(CHAMELEON, replace(whole.setup, players=(Player("Ana"), Player("Ben"))))
    for step in whole.steps:
        if match.state.turn > turns:
            break
        stands_in = stand_in_from is not None and step.seat == ANA and match.state.turn >= stand_in_from
        match.play(step.seat, step.move, by_stand_in=stands_in)
    return match


def test_agreeing_to_finish_while_behind_is_the_players_own_choice():
    match = between_people(5)
    for step in takewhile(lambda step: step.move != m.EndTurn(), finished().steps[len(match.steps) :]):
        match.play(step.seat, step.move)
    for seat, move in (BEN, m.ProposeFinish()), (ANA, m.Vote(True)), (ANA, m.EndTurn()), (BEN, m.EndTurn()):
        match.play(seat, move)
    review = review_of(match)
    assert match.result.winners == (BEN,)
    assert re.fullmatch(r"Ana agreed to finish early in round 3, and went from \d+% to 0%\.", *words.remarks(review))
    assert review.swing(ANA).rivals_choices == pytest.approx(sum(review.chosen(t, ANA) for t in review.turns[1:5:2]))


def test_a_resignation_in_the_middle_of_a_turn_is_put_down_to_whoever_resigned_and_to_no_turn():
    match = between_people(2)
    match.play(ANA, finished().steps[len(match.steps)].move)
    match.absences.forfeits[BEN] = "resigned"
    match.award((ANA,))
    review = review_of(match)
    bens = review.at_the_end[BEN]
    assert len(review.turns) == 2 and 0.2 < bens < 0.9
    assert words.remarks(review) == [f"Ben resigned. The game stopped with their chance on the board at {bens:.0%}."]
    assert "100%" not in words.turning_point(review)
    assert review.swing(BEN).own_choices == pytest.approx(review.chosen(review.turns[1], BEN) - bens)


def test_a_stand_ins_turns_are_named_and_are_not_the_players():
    match = between_people(4, stand_in_from=3)
    match.absences.forfeits[ANA] = "timed out"
    match.award((BEN,))
    review = review_of(match)
    assert words.title(review, review.turns[2]) == "Round 2, a bot for Ana"
    assert review.turns[2].better and review.turns[2] not in review.costliest
    assert words.remarks(review)[1].startswith("A bot stood in for Ana in 1 turn, from round 2")


def test_a_game_that_was_given_up_in_its_first_turn_has_nothing_to_review():
    match = new_match(CHAMELEON)
    match.absences.forfeits[ANA] = "resigned"
    match.award((BEN,))
    with pytest.raises(Refusal, match="nothing to review"):
        review_of(match)
