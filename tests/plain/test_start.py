"""The start menu, replays, and how plain mode is chosen."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from chameleon_tui.lessons import PUZZLES
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.record import dump, load
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import settings_file
from tests.engine.positions import chameleons, each_game
from tests.terminal import Terminal, game_command

from .talk import command, entries

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_setup_explains_mistakes_and_remembers_the_players():
    script = ["new", "Ana Ben", "Ana, ana", "Ana, bot", "mauve", "pink pink", "gr", "menu", "new", "", ""]
    talk = command("lizard", script=script)
    assert "Put commas between" in talk.answers[1]
    assert "names must differ" in talk.answers[2]
    assert talk.answers[4] == talk.answers[5] == "Each player takes a different one: orange, blue, pink or green."
    assert "An empty line takes Ana, bot." in talk.answers[8]
    assert talk.text.count("Leaping Lizards: Ana (green) and Bot (orange)") == 2


def test_players_may_be_named_with_and():
    assert "Sam and Bot; round 1" in command("chameleon", script=["new", "Sam and an easy bot", ""]).answers[2]


@pytest.mark.parametrize("line", ["I want a new game", "start a new game, please"])
def test_the_start_menu_takes_a_sentence(line):
    assert command("lizard", script=[line]).prompts[-1] == "Players> "


@pytest.mark.parametrize("line", ["help", "who can play, and how?"])
def test_a_question_at_the_setup_seats_nobody(line):
    first, again = command("chameleon", script=["new", line]).answers
    assert again == first


@each_game
def test_the_setup_can_be_left_at_its_last_question(game):
    assert command(game.key, script=["new", "Ana, bot", "back"]).prompts[-1] == "Start menu> "
    assert not saves.each(game)


def test_lots_can_be_drawn_for_the_first_player():
    firsts = {
        command("chameleon", "--seed", seed, script=["new", "Ana,Ben", "random"]).prompts[-1][:3] for seed in range(6)
    }
    assert firsts == {"Ana", "Ben"}


def test_options_and_cards_are_set_by_number_and_told_at_the_table():
    cards = Path(__file__).with_name("transcripts") / "cards.toml"
    talk = command("chameleon", script=["new", "Ana,Ben", "2", "3", "nowhere.toml", f"cards {cards}", "help", "begin"])
    assert talk.answers[2] == "Equal turns is on."
    assert "nowhere.toml" in talk.answers[4]
    assert [entry.split(".")[0][:18] for entry in entries(talk.answers[6])[1:]] == [
        "Equal turns is on",
        "The cards are from",
    ]
    for told in (talk.answers[7], command("chameleon", "--resume").heard[0]):
        assert "This game has cards of your own." in told and "Options: equal turns." in told


def test_a_way_to_play_is_told_at_the_table():
    assert "Open picks is on." in command("lizard", script=["new", "", "2", ""]).answers[-1]


def test_a_wrong_answer_does_not_read_the_list_out_again_but_an_empty_line_does():
    talk = command("lizard", script=["9", "", "quit"])
    assert talk.answers[0] == "Type a number from 1 to 7, or back. An empty line repeats the list."
    assert entries(talk.answers[1]) == entries(talk.heard[0])
    assert talk.status == 0


def test_saved_games_are_listed_continued_and_deleted():
    for age, players in enumerate(["Cleo,Dev", "Ana,Ben"]):
        command("lizard", "--players", players, script=["snail"])
        os.utime(saves.latest(LIZARD), (age, age))
    talk = command("lizard", script=["saved", "cleo", "delete", "no", "saved", "2", "delete", "yes", "continue"])
    assert [label.rpartition(";")[0] for label in entries(talk.answers[0])] == [
        "Ana, Ben; round 1, leader at 0 of 18",
        "Cleo, Dev; round 1, leader at 0 of 18",
    ]
    assert talk.answers[7].startswith("Deleted.")
    assert [save.players for save in saves.each(LIZARD)] == ["Ana, Ben"]
    assert talk.prompts[-1] == "Ben, pick a card> "


def test_a_damaged_save_is_explained_and_keeps_nothing_from_opening():
    command("lizard", "--players", "Ana,Ben")
    os.utime(saves.latest(LIZARD), (0, 0))
    damaged = saves.folder(LIZARD) / "torn.json"
    damaged.write_text('{"format": "rept')
    talk = command("lizard", script=["saved", "1", "back", "continue"])
    assert "not complete JSON" in talk.answers[1]
    assert entries(talk.answers[1]) == ["Continue (not now)", "Replay (not now)", "Delete", "Back"]
    assert talk.prompts[-1] == "Ana, pick a card> "
    assert damaged.read_text() == '{"format": "rept'


def test_a_setting_is_changed_and_kept():
    talk = command("chameleon", script=["settings", "theme", "back", "plain", "on", "back", "quit"])
    assert "Plain mode: on" in entries(talk.answers[4])
    assert "plain = true" in settings_file().read_text()


def test_a_broken_settings_file_is_named_and_the_game_starts():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("theme = dark")
    talk = command("lizard")
    assert str(settings_file()) in talk.heard[0]
    assert talk.prompts == ["Start menu> "]


@each_game
def test_a_replay_steps_by_move_and_by_turn(game):
    path = FIXTURES / f"{game.key}-finished.json"
    length = len(load(game, path.read_bytes()).steps)
    script = ["back", "", "next 2", "b", "start", "next turn", "back turn", "7", "go 9999", "next", "go"]
    talk = command(game.key, "replay", path, script=script)
    at = [int(prompt.split()[2]) for prompt in talk.prompts]
    assert at[:6] + at[7:] == [0, 0, 1, 3, 2, 0, 0, 7, length, length, length]
    assert at[6] > 0
    assert talk.answers[0] == "This is the start of the replay."
    assert talk.answers[3].startswith("Back to just before: ")
    assert "Game over" in talk.answers[8]
    assert len(talk.answers[8].splitlines()) <= 12


@each_game
def test_bots_alone_play_to_the_result(game):
    talk = command(game.key, "--players", "bot:random,bot:random", "--seed", 1)
    assert "\nGame over: " in talk.heard[0]


def test_an_overlong_line_and_stray_arrow_keys_do_no_harm(home):
    (home / "game.json").write_bytes(dump(chameleons()))
    typed = b"x" * 5000 + b"\n\x1b[A\xef\xbb\xbfpeek\x1b[D\r\n\xe9\n"
    run = subprocess.run(game_command("chameleon", "--resume", home / "game.json"), input=typed, capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.count(b"longer than 1000 characters") == 1
    assert len(load(CHAMELEON, saves.latest(CHAMELEON).read_bytes()).steps) == 1


@pytest.mark.parametrize("ending", [b"\r", b"\r\n"])
def test_a_line_is_answered_as_soon_as_its_carriage_return_comes(ending):
    program = game_command("lizard", "--players", "Ana,Ben,Cleo")
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as game:
        for name in (b"Ana", b"Ben"):
            game.stdin.write(b"snail" + ending)
            assert any(line == name + b" picked a card.\n" for line in game.stdout)
        assert game.communicate()[0].count(b"> ") == 1


def test_a_first_game_is_against_the_beginner_bot_and_the_tutorial_ends_on_the_same():
    assert "An empty line takes Player 1, bot:beginner." in command("chameleon", script=["new"]).answers[0]
    solution = ["place green objective 2", "trade red violet objective 2", "wild yellow objective 2", "end"]
    talk = command("chameleon", "tutorial", script=["new", f"puzzle {len(PUZZLES)}", *solution, "play"])
    assert talk.answers[0].startswith("This game is not over")
    assert talk.answers[-2].endswith("Type new for a game against a bot.")
    assert [player.bot for player in load(CHAMELEON, saves.latest(CHAMELEON).read_bytes()).setup.players] == [
        None,
        "beginner",
    ]


def test_a_puzzle_that_is_not_solved_is_set_out_again():
    talk = command("chameleon", "tutorial", script=["puzzles", "1", "move 14", "end", "yes"])
    assert len(entries(talk.answers[0])) == len(PUZZLES)
    assert talk.answers[4].startswith("Not solved")
    assert talk.answers[4].splitlines()[1:] == talk.answers[1].splitlines()[1:]


def test_quitting_says_how_to_go_on_and_a_finished_game_is_in_the_records():
    assert command("lizard", "--players", "Ana,Ben", script=["snail", "quit"]).answers[1].endswith("--resume")
    talk = command("lizard", "--players", "Ana,bot", "--seed", 1, script=[*["snail"] * 30, "menu", "records"])
    assert talk.answers[-1].startswith("Ana")


@pytest.mark.parametrize("game", ["lizard", "chameleon"])
def test_textual_is_never_imported(game):
    program = f"from {game}_tui.__main__ import main; import sys; main(); print(*sys.modules, file=sys.stderr)"
    typed = "tutorial\nhint\nhelp\nmenu\nnew\nAna,bot\n\nhint\nboard\nmoves\nquit\n"
    run = subprocess.run([sys.executable, "-c", program], input=typed, capture_output=True, text=True)
    assert "Lesson 1" in run.stdout
    assert "tabletop_tui.plain.game" in run.stderr.split()
    assert not {"textual", "rich", "asyncssh"} & set(run.stderr.split())


def test_the_setting_chooses_plain_mode_at_a_capable_terminal():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("plain = true")
    with Terminal(game_command("lizard")) as terminal:
        terminal.wait_for("Start menu>")
        assert b"\x1b" not in terminal.output
