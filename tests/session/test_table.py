"""Seats at a table: what each is sent, undo, replay, and the bots' thread."""

import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.match import Match, Setup
from engine.players import parse_players
from engine.record import dump, load
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.secrecy import preview
from tabletop_tui.session.table import Table, answerer
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, each_game, offer, piece
from tests.terminal import PATIENCE


def latest(seat):
    while seat.behind:
        seat.take()
    return seat.now


def until(seat, condition):
    while not condition(seat.take()):
        pass
    return seat.now


def seated(game, players, seed=1):
    return Match.begin(game, Setup(parse_players(game, players.split(",")), game.components(), seed))


def test_a_drawn_card_reaches_its_owners_screen_alone():
    match = chameleons(piece(13), bugs={13: "red"}, achievement_deck=[WILD])
    with closing(LocalGame(Table(match))) as table:
        ana, *others = [table.join(mine) for mine in [(0,), (1,), (0, 1), ()]]
        ana.submit(m.Eat("red", offer(0, backward=True)))
        assert latest(ana).view.hand == (WILD,) == (ana.log[-1].card,)
        for seat in others:
            now = latest(seat)
            assert (now.view.hand, seat.log[-1].card) == ((), None)
            assert not any(move.from_hand for move in now.moves)


def test_a_screen_acts_only_for_its_own_seats():
    with closing(LocalGame(Table(chameleons(piece(hand=[WILD]), piece(11, "blue", hand=[SNEAK]))))) as table:
        ben, watcher = table.join((1,)), table.join(())
        with pytest.raises(Refusal, match="not your move"):
            ben.submit(m.Peek())
        assert ben.secrets().view.hand == (SNEAK,)
        for request in (watcher.secrets, watcher.undo, watcher.rematch, lambda: watcher.submit(m.Peek())):
            with pytest.raises(Refusal, match="watching"):
                request()


def test_undo_and_redo_reach_every_screen_and_belong_to_the_mover():
    with closing(LocalGame(Table(chameleons()))) as table:
        ana, ben = table.join((0,)), table.join((1,))
        start = latest(ben).view
        ana.submit(m.Walk(13))
        moved = latest(ben).view
        assert (latest(ana).can_undo, ben.now.can_undo) == (True, False)
        with pytest.raises(Refusal, match="was Ana's"):
            ben.undo()
        ana.undo()
        assert (latest(ben).view, ben.log, latest(ana).can_redo) == (start, [], True)
        ana.redo()
        assert (latest(ben).view, len(ben.log)) == (moved, 1)


def test_a_rematch_waits_for_everyone_who_is_here_and_its_dice_stay_secret():
    with closing(LocalGame(Table(play_on(dealt(LIZARD, 0))))) as table:
        ana, ben = table.join((0,)), table.join((1,))
        assert load(LIZARD, ana.record()).dice.used == 0
        ana.rematch()
        assert latest(ben).again == (0,)
        assert ben.now.result
        ben.rematch()
        assert (latest(ana).result, len(ana.log)) == (None, 1)


@each_game
def test_a_replay_shows_each_position_and_its_log_in_both_directions(game):
    match, played = dealt(game, 0), []
    for length in range(9):
        play_on(match, limit=length)
        played.append((match.view(None), [event.seen_by(None) for event in match.log]))
    replay = Replay(game, dump(match))
    for at in [*range(9), *range(8, -1, -1), 5, 2, 7]:
        replay.go_to(at)
        assert (latest(replay).view, replay.log) == played[at]


def play_against_bots(match, until_turn):
    """The human always makes the last move on the list that keeps the game going."""
    with closing(LocalGame(Table(match))) as table:
        seat = table.join((0,))
        while True:
            now = until(seat, lambda now: not now.bots_to_move)
            if match.game.turn(match.state) >= until_turn:
                return match
            seat.submit([move for move in now.moves if move != m.ProposeFinish()][-1])


@each_game
def test_a_seed_repeats_a_game_with_bots_even_across_a_save(game):
    whole = play_against_bots(seated(game, "Ana,bot:random,bot:random"), 4 if game is LIZARD else 13)
    half = play_against_bots(seated(game, "Ana,bot:random,bot:random"), 2 if game is LIZARD else 7)
    assert dump(play_against_bots(load(game, dump(half)), game.turn(whole.state))) == dump(whole)


def with_bot(game, players, choose):
    return seated(replace(game, bot=lambda level, seed: choose), players)


def test_nobody_waits_for_a_thinking_bot_and_a_closed_table_drops_its_move():
    thinking, go_on, thinker = threading.Event(), threading.Event(), []

    def slow(look, moves):
        thinker.append(threading.current_thread())
        thinking.set()
        assert go_on.wait(PATIENCE)
        return moves[0]

    table = LocalGame(Table(with_bot(LIZARD, "Ana,bot", slow)))
    seat = table.join((0,))
    assert thinking.wait(PATIENCE)
    seat.submit(Pick("snail"))
    table.close()
    go_on.set()
    thinker[0].join(PATIENCE)
    assert not thinker[0].is_alive()
    assert [step.seat for step in table.match.steps] == [0]


def test_a_bots_fault_is_raised_at_the_screen():
    with closing(LocalGame(Table(with_bot(CHAMELEON, "bot,Ana", lambda look, moves: 1 / 0)))) as table:
        seat = table.join((1,))
        with pytest.raises(ZeroDivisionError):
            until(seat, lambda now: False)


def test_screens_on_threads_of_their_own_and_bots_all_see_one_game():
    def pick_until_the_end(seat):
        picked_in = 0
        while not (now := seat.take()).result:
            if now.moves and now.view.round > picked_in:
                picked_in = now.view.round
                seat.submit(now.moves[0])

    for seed in range(5):
        with closing(LocalGame(Table(seated(LIZARD, "Ana,bot,Ben,bot", seed)))) as table:
            seats = [table.join((0,)), table.join((2,))]
            threads = [threading.Thread(target=pick_until_the_end, args=[seat], daemon=True) for seat in seats]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join(PATIENCE)
            assert table.match.result
            assert seats[0].log == seats[1].log == table.match.log


def test_no_callback_runs_while_the_table_is_locked():
    def ask_from_another_thread():
        asker = threading.Thread(target=table.ask, args=[table.table.public], daemon=True)
        asker.start()
        asker.join(PATIENCE)
        answered.append(not asker.is_alive())

    with closing(LocalGame(Table(chameleons()))) as table:
        seat, answered = table.join((0,)), []
        seat.wake = ask_from_another_thread
        seat.submit(m.Walk(13))
    assert answered == [True]


def test_bots_can_be_run_from_outside_and_a_late_answer_is_dropped():
    table = Table(seated(LIZARD, "Ana,Ben"))
    table.stand_in(0, "random")
    question = table.bot_question()
    table.stand_in(0, None)
    table.bot_answer(question, Pick("snail"))
    assert not table.match.steps
    table.stand_in(0, "random")
    table.bot_answer(question, answerer(LIZARD)(question))
    assert (table.match.deciders, table.bot_question()) == ((1,), None)


def test_a_closed_table_takes_no_move_since_it_could_not_save_it():
    table = LocalGame(Table(chameleons()))
    seat = table.join((0,))
    table.close()
    with pytest.raises(Refusal, match="closed"):
        seat.submit(m.Walk(13))


def test_a_card_that_is_taken_back_is_secret_again_and_only_its_owner_may_redo():
    with closing(LocalGame(Table(chameleons(piece(hand=[EXTRA_ACTION, WILD]))))) as table:
        ana, *others = [table.join(mine) for mine in [(0,), (1,), (0, 1), ()]]
        before = [replace(latest(seat), watchers=0) for seat in others]
        ana.submit(m.ExtraAction())
        ana.undo()
        after = [replace(latest(seat), watchers=0) for seat in others]
        assert after == [replace(update, can_redo=0 in update.mine) for update in before]
        assert not any(seat.log for seat in others)


def test_the_picture_of_a_save_does_not_give_away_a_round_that_has_not_been_shown():
    match = seated(LIZARD, "Ana,Ben")
    start = match.view(None).positions
    for seat in (0, 1):
        match.play(seat, Pick("snail"))
    assert preview(LIZARD, dump(match)).positions == match.view(None).positions != start
    match.unshown = True
    assert preview(LIZARD, dump(match)).positions == start
