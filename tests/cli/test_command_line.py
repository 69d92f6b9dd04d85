import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.record import load
from tabletop_tui import __version__
from tabletop_tui.storage import saves
from tests.engine.positions import each_game
from tests.plain.talk import command
from tests.terminal import game_command

LIZARD_SAVE = Path(__file__).parents[1] / "fixtures" / "lizard-mid-game.json"

WRONG = [
    ("--colour", "unrecognized arguments: --colour"),
    ("dance", '"dance" is not a command'),
    ("rules now", "one word too many"),
    ("rules --seed 1", "--seed is for"),
    ("--games 3", "--games is for simulate"),
    ("--players", "expected one argument"),
    ("--players Ana", "takes 2 to 4 players"),
    ("--players Ana Ben", "Put commas between names"),
    ("--players a,b,c,d,e", "2 to 4 players, not 5"),
    ("--players Ana,,Ben", "needs a name"),
    ("--players Ana,ANA", "names must differ"),
    ("--players Ana,Bartholomew-Maximilian", "longer than 16"),
    ("--players Ana,\x1b[31mBen", "control character"),
    ("--players Ana,B\udce9n", "control character"),
    ("--players Ana,bot:genius", 'no bot level "genius"'),
    ("--seed 1.5", "not a whole number"),
    ("--seed " + "9" * 5000, "not a whole number"),
    ("--theme plaid", 'theme cannot be "plaid"'),
    ("--resume", "no unfinished game"),
    ("--resume missing.json", "Cannot open missing.json: no such file"),
    ("--resume /", "is a directory"),
    ("--resume empty", "It is empty"),
    ("--resume junk", "not a saved game"),
    ("--resume junk/inside", "not a directory"),
    ("--resume loop --save new.json", "Cannot open loop"),
    ("--resume " + "x" * 300, "name too long"),
    ("--resume lizard.json", 'another game, "lizard"'),
    ("--resume junk --players Ana,Ben", "cannot go with --resume"),
    ("--save junk", "exists already"),
    ("--save=", "name of the file is empty"),
    ("--save nowhere/game.json", "folder does not exist"),
    ("--components missing.toml", "Cannot open missing.toml"),
    ("--components lizard.json", "not valid TOML"),
    ("--components junk", "not UTF-8"),
    ("--components=", "name of the file is empty"),
    ("replay", "replay FILE"),
    ("replay junk", "not a saved game"),
    ("simulate", "needs --players"),
    ("simulate --players Ana,bot", "only bots"),
    ("simulate --players bot,bot --games 0", "not a whole number"),
    ("host", "needs --players"),
    ("host --players Ana,Ben --port 70000", "from 0 to 65535"),
]


@pytest.mark.parametrize(("arguments", "cause"), WRONG, ids=[ascii(arguments[:40]) for arguments, _ in WRONG])
def test_a_wrong_argument_or_file_gets_one_line_that_names_the_cause(arguments, cause, home, monkeypatch):
    monkeypatch.chdir(home)
    files = {"empty": b"", "junk": b"\xff\xfe\0", "lizard.json": LIZARD_SAVE.read_bytes()}
    for name, data in files.items():
        Path(name).write_bytes(data)
    Path("loop").symlink_to("loop")
    talk = command("chameleon", *arguments.split())
    assert (talk.status, talk.text) == (2, "")
    assert cause in talk.error
    assert talk.error.removesuffix("\n").isprintable()
    assert len(talk.error) < 400
    assert {path.name: path.read_bytes() for path in home.iterdir() if path.name != "loop"} == files


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["--players", "Zoë,Мария,さくら,[b]مريم"], ("Zoë", "Мария", "さくら", "[b]مريم")),
        (["--players", "小明，小红、अनु"], ("小明", "小红", "अनु")),
        (["--PLAYERS", "Ana,", "Mary Ann", ",BOT:hard,"], ("Ana", "Mary Ann", "Bot")),
    ],
)
def test_names_in_any_script_are_shown_and_saved_as_typed(arguments, names):
    talk = command("lizard", *arguments)
    assert all(f"{name} (" in talk.heard[0] for name in names)
    assert load(LIZARD, saves.latest(LIZARD).read_bytes()).setup.names == names


def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_game(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    run = subprocess.run(game_command("lizard", "--players", "Zoë,Ben"), input=b"", capture_output=True)
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"Zo?, pick a card> " in run.stdout


@each_game
def test_the_printed_components_play_as_the_built_in_ones_do(game, home):
    printed = command(game.key, "components").text
    assert printed.startswith("#")
    assert tomllib.loads(printed)
    (home / "own.toml").write_text(printed)
    start = [game.key, "--players", "Ana,Ben", "--seed", -7]
    own = command(*start, "--components", home / "own.toml", script=["board"])
    assert own.text == command(*start, script=["board"]).text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["components", "--help", "records --json", "--players Ana,Ben"])
def test_printing_to_a_full_disk_names_the_cause(arguments):
    with open("/dev/full", "w") as full:
        words = game_command("lizard", *arguments.split())
        run = subprocess.run(words, input="", stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "lizard-tui: Cannot write the output: No space left on device.\n")


def test_without_a_seed_games_differ_and_the_seed_is_never_shown():
    told = [command("chameleon", "--players", "Ana,Ben", script=["board"]).text for _ in range(2)]
    assert told[0] != told[1]
    assert not re.search(r"\d{4}", "".join(told))
    assert load(CHAMELEON, saves.latest(CHAMELEON).read_bytes()).setup.seed.bit_length() > 64


@each_game
def test_rules_help_and_version(game, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert command(game.key, "rules").text.startswith(f"# {game.title}\n")
    shown = subprocess.run(game_command(game.key, "--help"), capture_output=True, text=True, check=True).stdout
    for word in ("tutorial", "replay FILE", "simulate", "host", "--players", "--resume", "--no-animation"):
        assert word in shown
    assert "\x1b" not in shown
    assert __version__ in subprocess.check_output(game_command(game.key, "--version"), text=True)


@each_game
def test_components_are_written_to_a_new_file_in_utf_8_and_replace_nothing(game, home):
    path = home / "my own.toml"
    assert f"--components '{path}'" in command(game.key, "components", path).text
    assert path.read_bytes().decode("utf-8") == command(game.key, "components").text
    path.write_text("precious")
    for name, cause in [(path, "exists already"), (home / "nowhere" / "own.toml", "no such file"), (home, "exists")]:
        talk = command(game.key, "components", name)
        assert (talk.status, cause in talk.error) == (2, True)
    assert path.read_text() == "precious"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("colors = [“red”]", "“ is a curly quote"),
        ('colors = ["red”, "blue"]', "” is a curly quote"),
        ("colors = [‘red’]", "‘ is a curly quote"),
        ('colors = ["red"， "blue"]', "U+FF0C, fullwidth comma"),
        ('colors\u00a0= ["red"]', "U+00A0, no-break space"),
        ("colors = [red]", "Invalid value"),
    ],
)
def test_a_mistake_in_the_toml_shows_its_line_and_names_a_character_that_only_looks_right(line, named, home):
    (home / "own.toml").write_text(f"# “Mine”\r\n\r\n{line}\r\n")
    error = command("chameleon", "--components", home / "own.toml").error
    assert (named in error, "line 3" in error, "The line reads: colors" in error) == (True, True, True)


@pytest.mark.parametrize(("fails", "fault"), [("sys.stdout.write", False), ("pathlib.Path.read_text", True)])
def test_the_error_by_which_windows_reports_a_closed_pipe_is_no_fault_of_ours(fails, fault):
    program = (
        "import errno, pathlib, sys; from lizard_tui.__main__ import main\n"
        "def fail(*arguments): raise OSError(errno.EINVAL, 'Invalid argument')\n"
        f"{fails} = fail; sys.exit(main())"
    )
    run = subprocess.run([sys.executable, "-c", program, "rules"], capture_output=True, text=True)
    assert (run.returncode, "fault of ours" in run.stderr, bool(run.stderr)) == (1, fault, fault)
