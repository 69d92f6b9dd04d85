from contextlib import closing

import pytest

from engine.chameleon import moves as m
from engine.game import Refusal
from tabletop_tui.session.tutorial import Tutorial
from tests.engine.positions import each_game, fault
from tests.plain.talk import PLUGINS


def lessons_of(game):
    """Yields the table and the update at each lesson, then makes the move that it asks for."""
    with closing(Tutorial(game, PLUGINS[game.key].course())) as table:
        seat = table.join((0,))
        while True:
            while seat.behind:
                seat.take()
            assert fault(table.match) is None
            yield table.match, seat
            if seat.now.result:
                return
            seat.submit(seat.now.coach.move)


@each_game
def test_a_tutorial_leads_to_the_learners_win_and_never_leaves_them_waiting(game):
    for _, seat in lessons_of(game):
        now = seat.now
        assert len(now.coach.say) <= 210
        assert len(now.coach.task) <= 55
        assert now.result or now.deciders == (0,)
    assert (now.result.winners, now.coach.title) == ((0,), "Well done")


@each_game
def test_any_other_move_is_turned_down_with_the_task(game):
    for match, seat in lessons_of(game):
        now, made = seat.now, len(match.steps)
        for move in set(now.moves) - {now.coach.move}:
            with pytest.raises(Refusal, match=now.coach.task):
                seat.submit(move)
        assert len(match.steps) == made


def test_the_lizards_stand_where_the_lessons_say():
    positions = [seat.now.view.positions for _, seat in lessons_of(PLUGINS["lizard"].game)]
    assert positions == [(2, 2), (4, 6), (11, 7), (10, 12), (18, 12)]


def test_the_chameleon_ends_by_the_track_and_wins_by_the_last_trade():
    views = [(seat.now.coach.move, seat.now.view) for _, seat in lessons_of(PLUGINS["chameleon"].game)]
    [before_trade] = [view for move, view in views if isinstance(move, m.Trade)]
    assert before_trade.ending == "track"
    assert [me.score for me in before_trade.chameleons] == [2, 7]
    assert [me.score for me in views[-1][1].chameleons] == [9, 7]
