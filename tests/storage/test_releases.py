"""Files as each release wrote them. They are never written again: every later release must open them."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from engine.chameleon.game import CHAMELEON
from engine.game import Result
from engine.lizard.game import LIZARD
from engine.players import Player
from engine.record import dump, load
from tabletop_tui.session.draft import against_a_bot
from tabletop_tui.storage import records, saves, solved
from tabletop_tui.storage.folders import data_folder, settings_file
from tabletop_tui.storage.settings import Settings, SettingsFile
from tests.plain.talk import PLUGINS, command
from tests.tui.sitting import sit

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST, SECOND, THIRD = (FIXTURES / f"release-1.{minor}" for minor in range(3))


def install(file, folder):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


def settings_of(release, game):
    install(release / "settings.toml", settings_file().parent)
    file = SettingsFile.load(PLUGINS[game])
    assert not file.problem
    return file


@pytest.mark.parametrize(
    ("game", "keys", "actions"),
    [
        ("chameleon", "/ a d tab 1 u ctrl+e й", "hint move eat snake undo 1 end_turn log"),
        ("lizard", "a d / tab 1", "1 2 3 4 log"),
    ],
)
def test_an_old_remapping_keeps_the_keys_that_newer_actions_would_take(game, keys, actions):
    file = settings_of(FIRST, game)
    assert file.now == Settings("color-blind", "fast", bell=False, keys=file.now.keys)
    assert list(map(file.keymap.action, keys.split())) == actions.split()
    assert not file.change("verbose", True)
    assert SettingsFile.load(PLUGINS[game]).now == file.now


def test_the_newer_settings_and_actions_are_read():
    keys = {"chameleon": {"talk": "f2", "snack": "x", "next_meal": "n", "again": "g"}}
    ways = {"hands_on": True, "open_picks": True}
    file = settings_of(SECOND, "chameleon")
    assert file.now == Settings(verbose=True, ways=ways, keys=keys)
    assert (file.keymap.action("n"), file.keymap.key("panel")) == ("next_meal", "")


def test_settings_may_hold_one_way_to_play_and_a_key_for_the_panel():
    keys = {"chameleon": {"panel": "f3", "undo": "z"}}
    assert settings_of(THIRD, "chameleon").now == Settings("light", ways={"hands_on": True}, keys=keys)


@pytest.mark.parametrize(
    ("game", "file", "save"),
    [(CHAMELEON, "cards.toml", "chameleon-mid-vote.json"), (LIZARD, "tiles.toml", "lizard-own-tiles.json")],
)
def test_own_components_are_read_as_they_were_and_their_save_loses_nothing(game, file, save):
    match = load(game, data := (FIRST / save).read_bytes())
    assert match.setup.components == game.read_components((FIRST / file).read_bytes()) != game.components()
    assert dump(match) == data


def test_a_vote_goes_on_where_it_stood(home):
    talk = command("chameleon", "--resume", shutil.copy(FIRST / "chameleon-mid-vote.json", home), script=["no"])
    assert talk.prompts == ["مريم, finish early, yes or no> ", "Ana👍🏽, orange-blue on 19, 3 actions> "]


@pytest.mark.parametrize(
    ("game", "save"),
    [(CHAMELEON, "last-round"), (CHAMELEON, "absences"), (CHAMELEON, "awarded"), (LIZARD, "unshown")],
)
def test_a_save_with_the_newer_fields_loses_nothing(game, save):
    data = (THIRD / f"{game.key}-{save}.json").read_bytes()
    assert dump(load(game, data)) == data


def test_the_last_round_of_equal_turns_is_played_out(home):
    save = shutil.copy(THIRD / "chameleon-last-round.json", home)
    talk = command("chameleon", "--resume", save, script=["end", "yes"])
    assert "Options: first player by lot and equal turns." in talk.heard[0]
    assert (talk.prompts[0], talk.prompts[-1]) == ("Zoë, violet on 13, 3 actions> ", "Zoë, last chance> ")


def test_a_club_game_keeps_who_forfeited_and_who_was_given_the_win(home):
    install(THIRD / "chameleon-absences.json", saves.folder(CHAMELEON))
    assert "a bot stood in for Ben and Cleo" in command("chameleon").heard[0]
    talk = command("chameleon", "--resume", shutil.copy(THIRD / "chameleon-awarded.json", home))
    assert "Game over: Ana wins. Ben resigned and Cleo timed out." in talk.text


def test_a_last_round_that_was_never_shown_is_resumed_at_the_cup_and_counts_once_it_is_told():
    install(THIRD / "lizard-unshown.json", saves.folder(LIZARD))
    install(THIRD / "settings.toml", settings_file().parent)
    assert not records.read_records(LIZARD).standings
    talk = command("lizard", "--resume", script=["skip"])
    assert "Game over" not in talk.heard[0] and "Game over: Mia wins." in talk.answers[0]
    assert [(each.name, each.wins) for each in records.read_records(LIZARD).standings] == [("Mia", 1)]


def test_solved_puzzles_are_still_solved_and_the_run_of_days_goes_on():
    install(THIRD / "puzzles.json", data_folder())
    menu = command("chameleon", script=["puzzles"]).answers[0]
    assert "Easy puzzle 2, 1 solved" in menu and "Teaching puzzles, 1 of" in menu
    solved.add(solved.Solved(frozenset({"2027-01-02"}), frozenset({date(2027, 1, 2)})))
    now = solved.read()
    assert now.puzzles == {"2026-12-28", "2027-01-01", "2027-01-02", "Shoo!", "easy 1"}
    assert ([now.run(date(2027, 1, day)) for day in (2, 3, 4)], now.longest_run) == ([2, 2, 0], 2)


def test_a_remembered_person_stays_one_though_the_name_would_now_seat_a_bot():
    install(FIRST / "lizard-players.json", data_folder())
    install(FIRST / "chameleon-players.json", data_folder())
    assert against_a_bot(CHAMELEON)[0] == Player("Computer")
    talk = command("lizard", script=["new", "", "blue"])
    assert "CPU (blue), 李雷 (orange) and Bot (pink)" in talk.answers[-1]


async def test_a_remembered_person_stays_one_through_a_change_in_the_setup():
    install(FIRST / "lizard-players.json", data_folder())
    async with sit("lizard") as s:
        await s.choose("New game", "Add a bot", "Start")
        assert [player.name for player in s.match.setup.players] == ["CPU", "李雷", "Bot 1", "Bot 2"]


def test_the_cache_of_summaries_is_read_by_the_release_that_wrote_it_and_by_no_other(monkeypatch):
    install(SECOND / "lizard-summaries", data_folder())

    def summary_in(release):
        monkeypatch.setattr(saves, "__version__", release)
        return saves.Summaries(LIZARD).of("gone.json", b"1 2 3 4")

    assert (summary_in("1.1.0").progress, summary_in("1.1.0").result) == (
        "Zoë won 18 to 13",
        Result((1,), (13, 18, 12)),
    )
    assert summary_in("9.0.0").problem.startswith("Cannot open")


async def test_picks_that_were_remapped_are_named_apart_and_work():
    install(FIRST / "settings.toml", settings_file().parent)
    async with sit("lizard", "Ana,Ben") as s:
        assert "a d / Tab pick unseen" in s.text
        await s.press("tab", "/")
        assert [step.move.creature for step in s.match.steps] == ["dragonfly", "ladybug"]


async def test_the_help_says_which_actions_an_old_remapping_has_left_without_a_key():
    install(FIRST / "settings.toml", settings_file().parent)
    async with sit("chameleon", "Ana,Ben", size=(80, 40)) as s:
        await s.press("?")
        assert "no key  Talk, over ssh" in s.text
        assert "no key  See the others' turns again" in s.text
