from contextlib import closing, contextmanager

import pytest

from chameleon_tui.lessons.puzzles import PUZZLES
from engine.chameleon import moves as m
from engine.game import Refusal
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.tutorial import GoToPuzzle, Tutorial
from tests.engine.playouts import kinds_in
from tests.engine.positions import each_game, fault
from tests.plain.talk import PLUGINS

CHAMELEON = PLUGINS["chameleon"].game


def latest(seat):
    while seat.behind:
        seat.take()
    return seat.now


@contextmanager
def tutorial(game, puzzle=0):
    with closing(LocalGame(Tutorial(game, PLUGINS[game.key].course()))) as table:
        seat = table.join((0,))
        if puzzle:
            seat.submit(GoToPuzzle(puzzle))
        latest(seat)
        yield table, seat


def steps_of(game):
    """Yields the match and the seat at each step, then makes the move that a hint gives."""
    with tutorial(game) as (table, seat):
        while True:
            now = latest(seat)
            assert fault(table.match) is None
            yield table.match, seat
            if now.result:
                return
            seat.submit(seat.hint(True).move)


@each_game
def test_a_tutorial_leads_to_the_learners_win_and_never_leaves_them_waiting(game):
    for _, seat in steps_of(game):
        now = seat.now
        assert len(now.coach.say) <= 210
        assert len(now.coach.task) <= 55
        assert now.result or now.deciders == (0,)
        assert not now.notes
    assert (now.result.winners, now.coach.title) == ((0,), "Well done")


def test_in_a_lesson_any_other_move_is_turned_down_with_the_task():
    for match, seat in steps_of(CHAMELEON):
        now, made = seat.now, len(match.steps)
        if now.coach.title.startswith("Puzzle"):
            break
        for move in set(now.moves) - {now.coach.move}:
            with pytest.raises(Refusal, match=now.coach.task):
                seat.submit(move)
        assert len(match.steps) == made


@pytest.mark.parametrize("number", range(1, len(PUZZLES) + 1))
def test_a_puzzle_is_solved_by_the_last_move_of_its_solution_and_no_sooner(number):
    with tutorial(CHAMELEON, number) as (_, seat):
        for move in PUZZLES[number - 1].solution[:-1]:
            assert latest(seat).coach.move is None
            seat.submit(move)
        assert (latest(seat).coach.say, seat.now.coach.move) == ("Solved!", m.EndTurn())


def test_the_tutorial_uses_every_kind_of_move_that_wins_a_game():
    used = {type(move) for puzzle in PUZZLES for move in puzzle.solution}
    used |= {type(lesson.moves[0]) for lesson in PLUGINS["chameleon"].course().lessons}
    assert kinds_in(m.Move) - used == {m.Discard, m.StopWaiting, m.ProposeFinish, m.Withdraw, m.Vote}


def test_ending_the_turn_starts_an_unsolved_puzzle_again_with_a_nudge():
    with tutorial(CHAMELEON, 1) as (_, seat):
        start = seat.now
        seat.submit(m.Walk(16))
        assert seat.hint(True).move == m.EndTurn()
        seat.submit(m.EndTurn())
        assert (latest(seat).view, seat.now.coach) == (start.view, start.coach)
        assert seat.now.notes == (f"Not solved, so it starts again. {PUZZLES[0].nudge}",)


def test_in_a_puzzle_undo_reaches_past_a_roll():
    with tutorial(CHAMELEON, 6) as (_, seat):
        start = seat.now.view
        seat.submit(m.Wait("red"))
        assert latest(seat).can_undo
        seat.undo()
        assert (latest(seat).view, seat.log, seat.now.can_undo) == (start, [], False)


def test_a_puzzle_cannot_be_left_by_finishing_early():
    with tutorial(CHAMELEON, 1) as (_, seat), pytest.raises(Refusal, match="Only your own moves count"):
        seat.submit(m.ProposeFinish())


def test_there_is_no_puzzle_past_the_last():
    with tutorial(CHAMELEON) as (_, seat), pytest.raises(Refusal, match="The puzzles go from 1 to 11"):
        seat.submit(GoToPuzzle(12))


def test_the_lizards_stand_where_the_lessons_say():
    positions = [seat.now.view.positions for _, seat in steps_of(PLUGINS["lizard"].game)]
    assert positions == [(2, 2), (4, 6), (11, 7), (10, 12), (18, 12)]
