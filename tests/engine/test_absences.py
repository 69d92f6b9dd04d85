"""Games that a player did not see through: stand-ins, forfeits, and wins that were awarded."""

import json
from pathlib import Path

import pytest

from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.record import dump, glance, load
from tabletop_tui.session.replay import Replay
from tabletop_tui.storage import records, saves
from tabletop_tui.storage.saves import Summaries

from .playouts import play_on
from .positions import each_game, new_match


@each_game
def test_a_save_with_no_absence_does_not_mention_any(game):
    assert b"absences" not in dump(new_match(game))


def test_whoever_forfeited_ranks_last_whatever_the_bot_scored():
    play_on(match := new_match(LIZARD, players=3))
    [fastest] = match.result.winners
    match.absences.forfeits[fastest] = "timed out"
    result = load(LIZARD, dump(match)).result
    assert result.places[fastest] == 3 and fastest not in result.winners and not result.awarded


@each_game
def test_an_awarded_game_is_over_in_its_save_and_in_its_replay(game):
    play_on(match := new_match(game), limit=6)
    match.absences.forfeits[0] = "resigned"
    match.award((1,))
    again = load(game, dump(match))
    assert (again.deciders, again.moves(0), again.undoer, again.result.places) == ((), [], None, (2, 1))
    assert glance(game, dump(match)).result(game) == again.result == match.result
    replay = Replay(game, dump(match), at_the_end=True)
    assert (replay.now.verdict, replay.ending, replay.now.deciders) == ("Ben wins", "Ana resigned.", ())


def test_only_a_move_of_their_own_gives_a_timed_out_player_the_seat_back():
    match = new_match(LIZARD)
    match.absences.forfeits[1] = "timed out"
    match.play(0, Pick("snail"))
    match.play(1, Pick("snail"), by_stand_in=True)
    match = load(LIZARD, dump(match))
    assert (match.absences.stand_ins, match.absences.forfeits) == ({1: [1]}, {1: "timed out"})
    match.play(1, Pick("snail"))
    assert (match.absences.stand_ins, match.absences.forfeits) == ({1: [1]}, {})


def test_a_game_in_which_a_bot_stood_in_is_listed_so_and_left_out_of_the_records():
    match = new_match(LIZARD)
    match.play(1, Pick("snail"), by_stand_in=True)
    play_on(match)
    (path := saves.new_path(LIZARD)).parent.mkdir(parents=True)
    path.write_bytes(dump(match))
    assert records.read_records(LIZARD).standings == []
    assert Summaries(LIZARD).of(str(path), b"").progress.endswith("; a bot stood in for Ben")


def test_a_stand_ins_move_cannot_be_undone():
    match = new_match(CHAMELEON)
    match.play(0, next(move for move in match.moves(0) if isinstance(move, m.Walk)), by_stand_in=True)
    with pytest.raises(Refusal, match="Nothing to undo"):
        load(CHAMELEON, dump(match)).undo(0)


@pytest.mark.parametrize("absences", [{"awarded": [2]}, {"forfeits": {"0": "resigned", "1": "resigned"}}])
def test_impossible_absences_are_refused(absences):
    save = json.loads(dump(new_match(LIZARD))) | {"absences": absences}
    with pytest.raises(Refusal, match="absences do not match"):
        load(LIZARD, json.dumps(save).encode())


def test_the_first_save_with_absences_opens_whole():
    match = load(LIZARD, (Path(__file__).parents[1] / "fixtures" / "lizard-awarded.json").read_bytes())
    assert (match.result.places, match.absences.stand_ins) == ((1, 2, 2), {1: [3]})
    assert match.result.forfeits == ((1, "timed out"), (2, "resigned"))
