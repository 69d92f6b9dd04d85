"""What only a real pseudo-terminal shows."""

import os
import random
import re
import shlex
import signal
import sys
import termios

import pytest

from engine import record
from engine.chameleon.cards import SNEAK
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tabletop_tui.storage.folders import log_file, settings_file, write_privately
from tests.engine.positions import chameleons, piece
from tests.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP, Terminal, game_command

both_games = pytest.mark.parametrize("game", ["lizard", "chameleon"])


@pytest.fixture
def save(tmp_path):
    """Ana is on 19 with a Sneak, and 13 is free."""
    path = tmp_path / "game.json"
    path.write_bytes(record.dump(chameleons(piece(hand=[SNEAK]), bugs={14: "red orange yellow green blue violet"})))
    return path


def resume(save, *flags, **how):
    terminal = Terminal(game_command("chameleon", "--resume", save, "--no-animation", *flags), **how)
    terminal.wait_for("q menu")
    return terminal


def step_up(terminal):
    terminal.send(UP, "m")
    terminal.wait_for("Ana moved to 13")


def space_in(save):
    return record.load(CHAMELEON, save.read_bytes()).state.chameleons[0].space


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_signal_saves_restores_the_terminal_and_fails(save, number):
    with resume(save) as terminal:
        step_up(terminal)
        terminal.process.send_signal(number)
        assert terminal.wait_for_exit() == 128 + number
        assert terminal.restored
        assert b"Sneak" not in terminal.output
    assert space_in(save) == 13


@pytest.mark.parametrize("hears_hangup", [True, False])
def test_a_lost_terminal_ends_the_program_with_the_game_saved(save, hears_hangup):
    command = game_command("chameleon", "--resume", save, "--no-animation")
    # In a session of its own a program gets no signal, and finds only that its input has ended.
    with Terminal(command if hears_hangup else ["setsid", "--wait", *command]) as terminal:
        terminal.wait_for("q menu")
        step_up(terminal)
        terminal.hang_up()
        assert terminal.wait_for_exit() != 0
        terminal.wait_until(lambda: not list(save.parent.glob(".*.lock")))
    assert space_in(save) == 13


FAULTY = """
import sys
from chameleon_tui import __main__
from chameleon_tui.tui import play
from chameleon_tui.tui.widgets import panels
def fail(self, *args):
    hand = "Sne" + "ak"
    if sys.argv[1] == "key" or args[1].view.me.space == 13:
        raise KeyError(hand)
owner, name = (play.ChameleonPlay, "action_tableaus") if sys.argv[1] == "key" else (panels.Players, "draw")
setattr(owner, name, fail)
sys.exit(__main__.run_command(__main__.PLUGIN, sys.argv[2:]))
"""


@pytest.mark.parametrize("where", ["key", "drawing"])
def test_a_fault_of_ours_saves_restores_the_terminal_and_shows_no_secret(save, where):
    with Terminal([sys.executable, "-c", FAULTY, where, "--resume", str(save)]) as terminal:
        terminal.wait_for("q menu")
        terminal.send(UP, "m", "t")
        assert terminal.wait_for_exit() == 1
        assert terminal.restored
        assert b"a fault of ours (KeyError)" in terminal.output
        assert b"Sneak" not in terminal.output
    assert "in fail" in log_file().read_text()
    assert "Sneak" not in log_file().read_text()
    assert space_in(save) == 13


@both_games
def test_ctrl_c_opens_the_menu_and_a_second_quits(game):
    with Terminal(game_command(game, "--players", "Ana,Ben", "--seed", 1)) as terminal:
        terminal.wait_for("q menu")
        terminal.send("\x11", "\x10", "\x03")
        terminal.wait_for("Back to the game")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert b"--resume" in terminal.output


ODD_INPUT = [
    b"\xe9", b"\xff\xfe", b"\x00", b"\xf0\x9f", b"\x1b[1114112u", b"\x1b[99999999999;1u", b"\x1b[<0;999;999M",
    b"\x1b[<35;-4;-4M", b"\x1b[I\x1b[O", b"\x1b[200~1\ree\x1b[201~", b"\x1b[?1;2c", b"\x1b[12;40R", b"\x1b[25~",
    b"\x1b]11;rgb:1e1e/1e1e/1e1e\x07", b"\x1bP>|XTerm(379)\x1b\\", b"\x1b1", b"\x1b[48;0;0;0;0t",
]  # fmt: skip


@pytest.mark.parametrize("odd", ODD_INPUT, ids=repr)
def test_odd_input_picks_no_card_and_the_game_goes_on(odd, tmp_path):
    save = tmp_path / "race.json"
    with Terminal(game_command("lizard", "--players", "Ana,bot", "--save", save, "--no-animation")) as terminal:
        terminal.wait_for("Ana, pick a card")
        terminal.wait_for("q menu")
        before = terminal.text
        terminal.send(odd)
        # Again and again, since an unfinished sequence may swallow a key.
        terminal.wait_until(lambda: terminal.text != before or terminal.send(RIGHT))
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 128 + signal.SIGTERM
    assert not [step for step in record.load(LIZARD, save.read_bytes()).steps if step.seat == 0]


def test_an_arrow_split_by_a_slow_link_commits_nothing(save):
    with resume(save) as terminal:
        terminal.send(ENTER)
        terminal.wait_for("Lie in wait")
        terminal.send(ESCAPE)
        terminal.wait_until(lambda: "Lie in wait" not in terminal.text)
        terminal.send("[A")
        terminal.wait_for("Space 13")
    assert not record.load(CHAMELEON, save.read_bytes()).steps


def colors_sent(terminal):
    return set(re.findall(rb"\x1b\[([0-9;]*)m", terminal.output))


@pytest.mark.parametrize(
    ("env", "allowed"),
    [
        ({"NO_COLOR": "1"}, rb"[017;]*"),
        ({"TERM": "linux", "COLORTERM": None}, rb"(;?([01]|(3|4|9|10)[0-7]))+"),
        ({"TERM": "screen-256color", "COLORTERM": None}, rb"(;?([01]|[34]8;5;\d+))+"),
    ],
)
def test_only_colors_that_the_terminal_has_are_sent(save, env, allowed):
    with resume(save, env=env) as terminal:
        assert len(colors_sent(terminal)) >= 3
        assert [codes for codes in colors_sent(terminal) if not re.fullmatch(allowed, codes)] == []


def test_a_console_gets_only_characters_that_its_font_has(save):
    with resume(save, env={"TERM": "linux"}) as terminal:
        terminal.send(ENTER)
        terminal.wait_for("Lie in wait")
        assert set(terminal.text) - set(bytes(range(256)).decode("cp437")) <= set("►◄▲▼•○→")


@both_games
@pytest.mark.parametrize(("flags", "env"), [(["--ascii"], {}), ([], {"PYTHONIOENCODING": "latin-1"})])
def test_ascii_sends_no_byte_above_127(game, flags, env):
    write_privately(settings_file(), b"hands_on = false")  # Hop by hop keeps the help behind the grown-ups' sequence.
    with Terminal(game_command(game, "--seed", 1, *flags), (120, 36), env) as terminal:
        for keys, sight in (("", "New game"), (ENTER, "Add a player")):
            terminal.send(keys)
            terminal.wait_for(sight)
        terminal.send(ENTER)
        terminal.wait_until(lambda: "Player 1" in terminal.text and "Add a player" not in terminal.text)
        terminal.send("?")
        terminal.wait_for("Undo")
        assert bytes(terminal.output).isascii()


def test_a_dumb_terminal_gets_plain_mode():
    with Terminal(game_command("chameleon", "--players", "Ana,Ben", "--seed", 1), env={"TERM": "dumb"}) as terminal:
        terminal.wait_until(lambda: terminal.output.endswith(b"> "))
        assert b"\x1b" not in terminal.output


@both_games
def test_names_are_shown_as_typed_and_keep_the_layout(game):
    names = ["[/", "[b]x", "李小龍李小龍李小龍李小龍李小龍李", "Zoë"]
    with Terminal(game_command(game, "--players", ",".join(names), "--seed", 1), (160, 48)) as terminal:
        terminal.wait_for("q menu")
        assert all(name[:4] in terminal.text for name in names)
        assert terminal.text.splitlines()[0].rstrip().endswith("Round 1" if game == "lizard" else "0/20")


def test_any_window_size_is_survived(save):
    with resume(save, env={"COLUMNS": 20, "LINES": 5}) as terminal:
        for size, sight in (((40, 10), "Needs 80x24"), ((1, 1), ""), ((300, 90), "q menu"), ((43, 50), "43x50")):
            terminal.resize(*size)
            terminal.wait_for(sight)
        terminal.resize(80, 24)
        terminal.wait_for("q menu")
        step_up(terminal)


def test_a_window_that_shrinks_and_regrows_unseen_is_drawn_again(save):
    with resume(save) as terminal:
        step_up(terminal)
        terminal.screen.resize(10, 40)
        terminal.screen.resize(24, 80)
        assert "q menu" not in terminal.text
        terminal.process.send_signal(signal.SIGWINCH)
        terminal.wait_for("q menu")
        assert "Ana moved to 13" in terminal.text


def test_repainting_only_what_changed_gives_the_same_screen_as_a_fresh_start(save):
    def cells(terminal):
        assert terminal.text
        return [[terminal.screen.buffer[y][x] for x in range(120)] for y in range(36)]

    dice = random.Random(1)
    with resume(save, size=(120, 36)) as terminal:
        for _ in range(40):
            terminal.send(dice.choice([UP, DOWN, LEFT, RIGHT, ENTER + LEFT, "??", "ll", "v" + LEFT]))
            terminal.read(0.01)
        terminal.send("7")
        fresh_save = save.with_name("fresh.json")
        fresh_save.write_bytes(save.read_bytes())
        with resume(fresh_save, size=(120, 36)) as fresh:
            fresh.send("7")
            fresh.wait_for("Space 7")
            terminal.wait_until(lambda: fresh.read() is not None and cells(terminal) == cells(fresh))


def test_a_cursor_key_sends_little(save):
    with resume(save) as terminal:
        terminal.send("7")
        terminal.wait_for("Space 7")
        before = len(terminal.output)
        terminal.send("8")
        terminal.wait_for("Space 8")
        assert len(terminal.output) - before < 3500


@pytest.mark.parametrize("how", ["Ctrl+L", "SIGSTOP", "SIGTSTP"])
def test_the_screen_is_drawn_again_and_the_terminal_still_restored(save, how):
    with resume(save) as terminal:
        if how != "Ctrl+L":
            terminal.process.send_signal(getattr(signal, how))
            os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.wait_until(lambda: not terminal.read(0.05) and terminal.text)
        terminal.screen.reset()
        terminal.send("\x0c") if how == "Ctrl+L" else terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("q menu")
        step_up(terminal)
        terminal.send("qq")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.parametrize("started", ["in the background", "and then stopped"])
def test_fg_brings_the_game_back_with_no_echo(started, tmp_path):
    save, pid = tmp_path / "race.json", tmp_path / "pid"
    command = shlex.join(["sh", "-c", f'echo $$ > {pid}; exec "$@"', "sh"])
    command += " " + shlex.join(game_command("lizard", "--players", "Ana,Ben", "--save", save))
    with Terminal(["bash", "--norc", "-ib"], env={"PS1": "ready$ ", "HISTFILE": os.devnull}) as terminal:
        terminal.wait_for("ready$")
        if started == "in the background":
            terminal.send(f"{command} &\n")
        else:
            terminal.send(f"{command}\n")
            terminal.wait_for("q menu")
            os.kill(int(pid.read_text()), signal.SIGSTOP)
        terminal.wait_for("Stopped")
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.wait_for("q menu")
        assert not termios.tcgetattr(terminal.master)[3] & (termios.ECHO | termios.ICANON)
        terminal.send(ENTER, "3")
        terminal.wait_until(lambda: record.load(LIZARD, save.read_bytes()).state.picks[0] == "ladybug")
        terminal.send("qq")
        terminal.wait_for("Saved. To continue")


def test_a_paste_whose_end_is_split_locks_nothing(save):
    with resume(save) as terminal:
        terminal.send("7\x1b[200~hello \x1b[2")
        terminal.wait_for("Space 7")  # So the paste has been read too, as far as it goes.
        terminal.send("01~", "19")
        step_up(terminal)


def test_escape_and_ctrl_c_are_understood_in_the_kitty_protocol(save):
    with resume(save) as terminal:
        terminal.send("\x1b[99;5u")
        terminal.wait_for("Back to the game")
        terminal.send("\x1b[27u")
        terminal.wait_until(lambda: "Back to the game" not in terminal.text)


def test_a_name_is_edited_at_the_terminals_own_cursor():
    with Terminal(game_command("lizard")) as terminal:
        terminal.wait_for("New game")
        terminal.send(ENTER, LEFT, ENTER, "Mia", LEFT, LEFT, "ar")
        terminal.wait_for("Maria")
        cursor = terminal.screen.cursor
        # The cursor is put back only after a frame's last cell, which may be read later than the name.
        terminal.wait_until(lambda: terminal.text.split("\n")[cursor.y][cursor.x - 3 :].startswith("Maria"))
        terminal.wait_until(lambda: terminal.text and not cursor.hidden)
        terminal.send(ENTER)
        terminal.wait_until(lambda: "Add a player" in terminal.text and cursor.hidden)


def test_a_phone_goes_on_in_plain_mode_with_one_key(save):
    with Terminal(game_command("chameleon", "--resume", save), (40, 30)) as terminal:
        terminal.wait_for("Press p")
        terminal.send("p")
        terminal.wait_until(lambda: terminal.output.endswith(b"> "))
        terminal.send("move 13\n", "quit\n")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
    assert space_in(save) == 13


def test_a_letter_with_no_meaning_says_so(save):
    with resume(save) as terminal:
        terminal.send("й")
        terminal.wait_for("The key й does nothing here. The arrows")


def test_a_terminal_that_draws_lines_twice_as_wide_gets_ascii(save):
    with resume(save) as terminal:
        assert "─\x1b[6n".encode() in terminal.output
        terminal.send("\x1b[1;3R")
        terminal.wait_until(lambda: "--ascii" in terminal.text and terminal.text.isascii())


def test_a_screen_reader_hears_of_plain_mode_before_anything_is_drawn(save):
    with resume(save) as terminal:
        assert b"--plain" in terminal.output.partition(b"\x1b")[0]


def test_it_draws_on_standard_output(save):
    command = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh", *game_command("chameleon", "--resume", save)]
    with Terminal(command) as terminal:
        terminal.wait_for("q menu")
