from itertools import chain, count

import pytest

from engine.game import Refusal
from tabletop_tui.storage.folders import settings_file
from tabletop_tui.storage.keys import key_name
from tabletop_tui.storage.settings import OPTIONS, PACES, THEMES, Settings, SettingsFile
from tests.plain.talk import PLUGINS, command

PLUGIN = PLUGINS["chameleon"]


def loaded(data):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_bytes(data)
    return SettingsFile.load(PLUGIN)


def test_a_file_is_read_as_people_type_and_save_it():
    file = loaded(
        b'\xef\xbb\xbfTheme = "Colour Blind"\r\nanimation = false\r\nASCII = "yes"\r\nplain = 1\r\n'
        b'[keys."Life of a Chameleon"]\r\nEnd-Turn = "X"\r\nback = "Ctrl + B"\r\n'
    )
    keys = {"chameleon": {"end_turn": "x", "back": "ctrl+b"}}
    assert (file.problem, file.now) == ("", Settings("color-blind", "off", ascii=True, plain=True, keys=keys))
    assert [file.keymap.action(key) for key in ("x", "e", "u")] == ["end_turn", None, "undo"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"theme = dark", "not valid TOML"),
        (b'theme = "dark2"', 'theme cannot be "dark2"'),
        (b"theme = [1]", "theme cannot be"),
        (b"colour = 1", '"colour" is not known'),
        (b"\xff", "not UTF-8"),
        (b'[keys]\nundo = "z"', "[keys.chameleon]"),
        (b'[keys.chameleon]\nfly = "z"', '"fly" is not an action'),
        (b'[keys.chameleon]\nundo = "h"', "both undo and hint"),
        (b'[keys.chameleon]\nundo = "ctrl+c"', "cannot be used"),
    ],
)
def test_a_broken_file_is_named_and_never_overwritten(data, cause):
    file = loaded(data)
    assert str(settings_file()) in file.problem
    assert cause in file.problem
    assert file.now == Settings()
    assert file.change("theme", "light").startswith("Changed for now only.")
    assert (file.now.theme, settings_file().read_bytes()) == ("light", data)


def test_every_value_and_every_remapped_action_is_read_back():
    file = SettingsFile.load(PLUGIN)
    for name, option in OPTIONS.items():
        for value in option.values:
            assert file.change(name, value) == ""
            assert getattr(SettingsFile.load(PLUGIN).now, name) == value
    keys = chain('"\\#', map(chr, count(ord("а"))))
    changes = dict(zip(file.keymap.actions, keys, strict=False))
    assert file.change("keys", changes) == ""
    assert SettingsFile.load(PLUGIN).keymap.keys == changes


def test_giving_an_action_the_key_of_another_swaps_the_two_and_stores_nothing_else():
    assert loaded(b"").keymap.changes_with("undo", "h") == {"undo": "h", "hint": "u"}


def test_the_function_keys_go_from_f1_to_f12():
    assert [key_name(key) for key in ("F1", "F12")] == ["f1", "f12"]
    with pytest.raises(Refusal, match="cannot be used"):
        key_name("f13")


def test_a_way_to_play_is_off_until_it_is_chosen_and_each_step_leads_to_the_next_value():
    file = SettingsFile.load(PLUGINS["lizard"])
    assert file.now.value("hands_on") is False
    assert (file.cycle("hands_on"), file.now.value("hands_on")) == ("", True)
    assert [file.cycle("theme") or file.now.theme for _ in THEMES] == [*THEMES[1:], "auto"]


def test_each_pace_of_animation_is_slower_than_the_one_before():
    assert PACES["off"] == 0 < PACES["fast"] < PACES["normal"] < PACES["slow"]


def test_a_change_stores_no_flag_and_keeps_what_the_other_game_stored_meanwhile():
    file = SettingsFile.load(PLUGIN).with_flags("light", ascii_only=True, plain=True, no_animation=True)
    SettingsFile.load(PLUGINS["lizard"]).change("keys", {"undo": "z"})
    file.change("bell", False)
    assert (file.now.theme, file.now.animation) == ("light", "off")
    assert SettingsFile.load(PLUGIN).now == Settings(bell=False, keys={"lizard": {"undo": "z"}})


def test_a_change_keeps_comments_spelling_and_line_ends():
    typed = (
        '# Mine.\r\nTheme = "dark"  # At night.\r\n\r\n[keys."Life of a Chameleon"]  # Left hand.\r\n'
        '# Near Tab.\r\nEnd-Turn = "X"\r\nundo = "z"  # As ever.\r\nhint = "y"\r\n'
    )
    file = loaded(typed.encode())
    assert file.change("theme", "light") == ""
    assert settings_file().read_bytes() == typed.replace("dark", "light").encode()
    assert file.change("keys", {"end_turn": "x", "undo": "b"}) == ""
    wanted = typed.replace("dark", "light").replace('"z"', '"b"').replace('hint = "y"\r\n', "")
    assert settings_file().read_bytes() == wanted.encode()


@pytest.mark.parametrize(
    "data",
    [
        b"# Only a comment",
        b'\xef\xbb\xbf[keys.lizard]\nundo = "z"',
        b'keys.chameleon.undo = "z"\nkeys.lizard.undo = "z"\n',
        b'Keys = { chameleon = { undo = "z" } }\n',
        b'keys = { lizard = { undo = "z" } }\n',
        b'[keys.chameleon]\nundo = "z"\n[keys.lizard]\n[keys.chameleon-tui]\nredo = "y"\n',
    ],
)
def test_a_change_is_stored_however_the_file_is_laid_out(data):
    file = loaded(data)
    assert file.change("keys", {"hint": "x", "redo": "b"}) + file.change("verbose", True) == ""
    again = SettingsFile.load(PLUGIN)
    assert (again.problem, again.now) == ("", file.now)


def test_settings_can_be_stored_elsewhere_than_in_a_file():
    stored = {}
    file = SettingsFile(PLUGIN, Settings(theme="light"), stored.__setitem__)
    file.change("bell", False)
    assert (file.now, stored, settings_file().exists()) == (Settings("light", bell=False), {"bell": False}, False)


@pytest.mark.parametrize("game", ["chameleon", "lizard"])
def test_keys_under_a_heading_that_names_no_game_are_reported_and_the_other_settings_hold(game):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('plain = true\n[keys.chamelon]\nundo = "z"\n[keys."Leaping Lizards"]\nundo = "x"')
    assert SettingsFile.load(PLUGINS[game]).now.plain
    told = command(game).heard[0]
    assert ("[keys.chamelon]" in told, "write [keys.chameleon] or [keys.lizard]." in told) == (True, True)


def test_one_games_way_to_play_is_kept_by_the_other_and_a_misspelled_one_is_refused():
    assert SettingsFile.load(PLUGINS["lizard"]).change("hands_on", True) == ""
    assert SettingsFile.load(PLUGIN).change("bell", False) == ""
    assert SettingsFile.load(PLUGINS["lizard"]).now.value("hands_on") is True
    assert '"hand_on" is not known' in loaded(b"hand_on = true").problem


def test_hop_by_hop_is_suggested_only_until_it_has_been_chosen_or_declined():
    file = SettingsFile.load(PLUGINS["lizard"])
    assert file.suggested_ways() == ["hands_on"]
    file.change("hands_on", False)
    assert SettingsFile.load(PLUGINS["lizard"]).suggested_ways() == []


def test_a_members_settings_from_an_older_club_keep_their_ways_to_play():
    stored = '{"theme":"light","bell":false,"hands_on":true,"open_picks":false,"keys":{}}'
    assert Settings.from_json(stored) == Settings("light", bell=False, ways={"hands_on": True, "open_picks": False})
