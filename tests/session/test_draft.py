"""One draft of a new game, and the options that a game declares."""

import json

import pytest

from engine.chameleon.game import CHAMELEON
from engine.game import RANDOM_FIRST, Refusal
from engine.lizard.game import LIZARD
from engine.players import players_in
from engine.record import dump, load
from tabletop_tui.session.draft import Draft
from tabletop_tui.storage import saves
from tests.engine.playouts import play_on
from tests.plain.talk import command

each_option = pytest.mark.parametrize("option", CHAMELEON.options, ids=lambda option: option.key)


def draft(game, players="Ana,Ben"):
    return Draft(game, players_in(game, players))


def saved(game):
    return load(game, saves.latest(game).read_bytes())


def test_a_piece_stays_with_its_player_and_is_swapped_with_whoever_had_it():
    new = draft(LIZARD)
    new.give_piece(0, "blue")
    new.seat(2, "bot")
    new.swap(0, 2)
    new.seat(1, "Cleo")
    assert [(each.name, each.piece) for each in new.players] == [("Bot", "pink"), ("Cleo", "orange"), ("Ana", "blue")]


@pytest.mark.parametrize(
    "edit", [lambda new: new.seat(1, "ANA"), lambda new: new.remove(0), lambda new: new.seat(2, "bot:genius")]
)
def test_an_edit_that_is_refused_changes_nothing(edit):
    new = draft(CHAMELEON)
    with pytest.raises(Refusal):
        edit(new)
    assert new == draft(CHAMELEON)


@each_option
def test_an_option_is_saved_and_kept_by_a_rematch(option):
    new = draft(CHAMELEON)
    new.switch(option, True)
    match = load(CHAMELEON, dump(play_on(new.deal(1))))
    assert match.setup.options == match.rematch().setup.options == (option.key,)


@each_option
def test_an_option_is_chosen_by_its_flag_or_by_its_title_in_the_setup(option):
    command("chameleon", "--players", "Ana,Ben", f"--{option.key}")
    assert saved(CHAMELEON).setup.options == (option.key,)
    command("chameleon", script=["new", "Cleo,Dev", option.title.upper()])
    assert (saved(CHAMELEON).setup.names, saved(CHAMELEON).setup.options) == (("Cleo", "Dev"), (option.key,))


def test_a_flag_holds_through_the_setup_unless_it_is_switched_there():
    command("chameleon", "--random-first", script=["new", "", ""])
    assert saved(CHAMELEON).setup.options == (RANDOM_FIRST.key,)
    command("chameleon", "--random-first", script=["new", "", "lots"])
    assert saved(CHAMELEON).setup.options == ()


def test_a_game_with_no_option_is_saved_without_the_field():
    assert "options" not in json.loads(dump(draft(CHAMELEON).deal(1)))


def test_a_save_with_an_unknown_option_is_refused_by_name():
    save = json.loads(dump(draft(CHAMELEON).deal(1))) | {"options": ["flying-snakes"]}
    with pytest.raises(Refusal, match="flying-snakes"):
        load(CHAMELEON, json.dumps(save).encode())


def test_your_own_tiles_are_chosen_in_the_setup(home):
    (home / "my tiles.toml").write_text(f"tiles = {['snail ladybug'] * 5 + ['butterfly dragonfly'] * 5}")
    talk = command("lizard", script=["new", "", "tiles missing.toml", f"tiles {home}/my tiles.toml", ""])
    assert "Cannot open missing.toml" in talk.answers[2]
    assert saved(LIZARD).setup.components == LIZARD.read_components((home / "my tiles.toml").read_bytes())
