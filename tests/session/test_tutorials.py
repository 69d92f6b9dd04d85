import re
from contextlib import closing, contextmanager
from random import Random

import pytest

from chameleon_tui.lessons import PUZZLES
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.game import Refusal
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.tutorial import GoToPuzzle, Puzzle, PuzzleTable, Tutorial
from tests.engine.playouts import kinds_in
from tests.engine.positions import chameleons, each_game, fault, only, piece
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


each_puzzle = pytest.mark.parametrize("number", range(1, len(PUZZLES) + 1))


def follow_hints(seat):
    """The moves that the hints give until the puzzle is solved. None stands for an undo."""
    made = []
    while not latest(seat).coach.done:
        made.append(seat.hint(True).move)
        seat.submit(made[-1]) if made[-1] else seat.undo()
        assert len(made) < 30
    return made


@each_puzzle
def test_hints_lead_to_a_solution_from_wherever_the_player_stands(number):
    random = Random(number)
    with tutorial(CHAMELEON, number) as (_, seat):
        for slips in (0, 1, 1, 1, 2, 3):
            seat.submit(GoToPuzzle(number))
            for _ in range(slips):
                if moves := [move for move in latest(seat).moves if move not in (m.EndTurn(), m.ProposeFinish())]:
                    seat.submit(random.choice(moves))
            made = follow_hints(seat)
            assert None not in made[made.count(None) :]
            assert (seat.now.coach.say, seat.now.coach.move, seat.now.notes) == ("Solved!", m.EndTurn(), ())


def test_a_hint_goes_on_from_another_solution_than_the_usual_one():
    with tutorial(CHAMELEON, 2) as (_, seat):
        seat.submit(m.MoveSnake("green", 2))
        assert (seat.hint(True).move, seat.hint(True).reason) == (m.Walk(13), "Move to 13.")


def test_a_hint_says_when_no_line_is_left():
    with tutorial(CHAMELEON, 1) as (_, seat):
        seat.submit(m.Walk(16))
        assert seat.hint(True).reason.startswith("No line reaches the goal from here.")


def test_the_tutorial_uses_every_kind_of_move_that_wins_a_game():
    used = {type(lesson.move) for lesson in PLUGINS["chameleon"].course().lessons}
    for number in range(1, len(PUZZLES) + 1):
        with tutorial(CHAMELEON, number) as (_, seat):
            used |= set(map(type, follow_hints(seat)))
    assert kinds_in(m.Move) - used <= {m.Discard, m.StopWaiting, m.FleeAll, m.ProposeFinish, m.Withdraw, m.Vote}


def test_the_first_lesson_draws_a_card_with_its_objective():
    _, seat = next((match, seat) for match, seat in steps_of(CHAMELEON) if seat.now.view.me.tableau)
    assert len(seat.now.view.hand) == 1


def test_a_windfall_draws_a_card_for_taking_an_objective_and_for_completing_one():
    with tutorial(CHAMELEON, 10) as (_, seat):
        follow_hints(seat)
        assert len(only(e.Drew, seat.log)) == 3


def test_no_lesson_speaks_of_marks_that_plain_mode_lacks():
    for plugin in PLUGINS.values():
        for each in (*plugin.course().lessons, *plugin.course().puzzles):
            assert not re.search(r"\b(dots?|stars?|marked|cursor|click|arrows?)\b", f"{each.say} {each.task}")


def test_a_solved_puzzle_takes_no_more_moves():
    with tutorial(CHAMELEON, 7) as (_, seat):
        follow_hints(seat)
        assert seat.now.moves == [m.EndTurn()]
        with pytest.raises(Refusal, match="This one is done"):
            seat.submit(m.Walk(1))


def test_an_exercise_is_judged_for_its_own_seat_and_the_last_one_leads_out():
    def exercise(seat):
        match = chameleons(piece(), piece(11, "blue"), active=seat)
        words = {"title": "A turn", "say": "Play it again.", "task": "End it."}
        judge = lambda steps: f"{len(steps)} moves."  # noqa: E731
        return Puzzle(setup=match.setup, position=match.state, end=m.EndTurn(), judge=judge, **words)

    seat = LocalGame(PuzzleTable(CHAMELEON, [exercise(1), exercise(0)], "Exercise")).join()
    assert (latest(seat).actor, seat.now.coach.title) == (1, "Exercise 1 of 2: A turn")
    seat.submit(m.Peek())
    assert not latest(seat).can_undo
    seat.submit(m.Discard())
    seat.submit(m.EndTurn())
    assert (latest(seat).coach.say, seat.now.coach.done) == ("2 moves.", True)
    seat.submit(m.EndTurn())
    assert (latest(seat).actor, seat.now.view.seat, seat.now.coach.done) == (0, 0, False)
    seat.submit(m.EndTurn())
    assert not latest(seat).coach.over
    seat.submit(m.EndTurn())
    assert latest(seat).coach.over


def test_ending_the_turn_starts_an_unsolved_puzzle_again_with_a_nudge():
    with tutorial(CHAMELEON, 1) as (_, seat):
        start = seat.now
        seat.submit(m.Walk(16))
        seat.submit(m.EndTurn())
        assert (latest(seat).view, seat.now.coach.title) == (start.view, start.coach.title)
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
