"""Real processes that are killed, hung up on, or meet a fault of ours."""

import random
import resource
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from engine.chameleon.cards import WILD
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.record import dump, load
from tabletop_tui.storage.folders import log_file
from tests.engine.playouts import dealt
from tests.engine.positions import chameleons, each_game, lizards, piece
from tests.plain.talk import PLUGINS, at_table, command
from tests.terminal import Terminal, game_command


@pytest.fixture
def save(home):
    return home / "game.json"


@contextmanager
def playing(game, *arguments, **options):
    """A process on pipes, which is killed afterward."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(game_command(game.key, *arguments), bufsize=0, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def prompts(process, number=1):
    """Reads until so many prompts have come."""
    said = b""
    while said.count(b"> ") < number:
        said += (chunk := process.stdout.read(200))
        assert chunk, said
    return said.decode()


def ready():
    return chameleons(piece(13, hand=[WILD]), bugs={1: "blue"})


@pytest.mark.parametrize(
    ("match", "before", "after"),
    [
        (ready, "move 1", ["flee 2", "wait red", "stop"]),
        (ready, "peek", ["keep", "peek"]),
        (lambda: lizards(3, 5), "snail", ["ladybug"]),
    ],
    ids=["mid-scare", "mid-peek", "between picks"],
)
def test_a_game_killed_at_a_prompt_goes_on_with_the_same_dice(save, match, before, after):
    unbroken = match()
    save.write_bytes(dump(unbroken))
    with playing(unbroken.game, "--resume", save) as process:
        process.stdin.write(f"{before}\n".encode())
        prompt = prompts(process, 2).rpartition("\n")[2]
    resumed = command(unbroken.game.key, "--resume", script=after)
    straight = at_table(unbroken, [before, *after])
    assert resumed.prompts[0] == prompt
    assert resumed.answers == straight.answers[1:]
    assert load(unbroken.game, save.read_bytes()).state == unbroken.state
    assert "Wild" not in resumed.text


@each_game
def test_a_game_killed_at_random_moments_always_resumes_on_its_course(game, save):
    course, phrase = dealt(game, 0), PLUGINS[game.key].voice().phrase
    dice, positions, lines = random.Random(0), [dump(course)], []
    while course.deciders and len(lines) < 150:
        move = dice.choice([move for move in course.moves(course.deciders[0]) if phrase(move) != "finish"])
        course.play(course.deciders[0], move)
        positions.append(dump(course))
        lines.append("end\nyes\n" if phrase(move) == "end" else f"{phrase(move)}\n")
    save.write_bytes(positions[0])
    reached = 0
    for _ in range(5):
        with playing(game, "--resume", save) as process:
            process.stdin.write("".join(lines[reached:]).encode())
            # It plays on at its own pace, so the kill lands anywhere in a later move or its save.
            told = dice.randint(0, (len(lines) - reached) // 4)
            prompts(process, "".join(lines[reached : reached + told]).count("\n") + 1)
        assert positions.index(save.read_bytes()) >= reached + told
        reached = positions.index(save.read_bytes())
    assert command(game.key, "--resume", save).status == 0
    assert [path.name for path in save.parent.iterdir() if not path.is_dir()] == [save.name]


def test_two_processes_cannot_play_one_save(save):
    with playing(LIZARD, "--players", "Ana,Ben", "--save", save) as first:
        prompts(first)
        second = command("lizard", "--resume", save, script=["snail"])
        assert second.status == 2
        assert "open in another window" in second.error
        assert command("lizard", "replay", save).status == 0
    assert not load(LIZARD, save.read_bytes()).steps
    assert command("lizard", "--resume", save).status == 0


def test_a_real_write_that_fails_is_reported_and_play_goes_on(save):
    save.write_bytes(before := dump(lizards(3, 5)))
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))  # noqa: E731
    with playing(LIZARD, "--resume", save, preexec_fn=limit) as process:
        assert "Not saved: file too large" in prompts(process)
        process.stdin.write(b"snail\n")
        assert "Ben, pick a card> " in prompts(process)
    assert save.read_bytes() == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_leaves_the_game_saved_and_the_echo_on(save, number):
    with Terminal(game_command("lizard", "--plain", "--players", "Ana,Ben", "--save", save)) as terminal:
        terminal.wait_for("Ana, pick a card>")
        terminal.send("snail\r")
        terminal.wait_for("Ben, pick a card>")
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        assert terminal.restored
        assert terminal.text.strip().endswith("Ben, pick a card>")
    assert load(LIZARD, save.read_bytes()).state.picks == ["snail", None]


@each_game
def test_a_lost_terminal_ends_the_run_with_the_game_saved(game, save):
    save.write_bytes(dump(lizards(0, 0) if game is LIZARD else ready()))
    with Terminal(game_command(game.key, "--plain", "--resume", save)) as terminal:
        terminal.wait_for(">")
        terminal.send("snail\r" if game is LIZARD else "hand\rpeek\r")
        terminal.wait_for("Ben, pick" if game is LIZARD else "Ana looked")
        terminal.hang_up()
        assert terminal.process.wait(60) == 128 + signal.SIGHUP
    assert len(load(game, save.read_bytes()).steps) == 1
    assert not log_file().exists()


FAULTY = """
from engine.chameleon import moves
from engine.chameleon import rules
from chameleon_tui.__main__ import main

def fault(play, move):
    play.state.actions = 99
    raise ValueError(play.me.hand)

rules._EFFECTS[moves.Peek] = fault
raise SystemExit(main())
"""


def test_a_fault_of_ours_saves_the_game_and_shows_no_secret(save):
    save.write_bytes(dump(ready()))
    with Terminal([sys.executable, "-c", FAULTY, "--plain", "--resume", save]) as terminal:
        terminal.wait_for("3 actions>")
        terminal.send("move 19\rhand\rpeek\r")
        assert terminal.wait_for_exit() == 1
        assert terminal.text.startswith("chameleon-tui: stopped by a fault of ours (ValueError).")
        assert "wild" not in (terminal.text + log_file().read_text()).lower()
    assert "in fault" in log_file().read_text()
    assert load(CHAMELEON, save.read_bytes()).state.actions == 2


def test_a_reader_who_goes_away_gets_no_traceback():
    with playing(CHAMELEON, "--players", "Ana,Ben", "--seed", 1, stderr=subprocess.PIPE) as process:
        prompts(process)
        process.stdout.close()
        process.stdin.write(b"board\n")
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_a_working_folder_that_is_gone_is_named_as_the_cause(tmp_path):
    script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"'
    command = ["sh", "-c", script, "sh", *game_command("lizard", "--players", "A,B", "--save", "x.json")]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (ended.returncode, "folder no longer exists" in ended.stderr) == (2, True)
