"""Typing at a real terminal: editing, recalling, and news that arrives in the middle of a line."""

import re
import signal
import sys
from contextlib import contextmanager

import pytest

from engine.record import dump
from tests.engine.positions import chameleons, lizards
from tests.terminal import LEFT, UP, Terminal, game_command

from .test_secrets import holding

# Ana's terminal at a table with talk. A signal makes Ben speak.
WITH_TALK = """
import signal, sys, threading
from contextlib import closing
from importlib import import_module
from pathlib import Path
from engine.record import load
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.game import PlainGame
from tabletop_tui.plain.grammar import TEXT, Command
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tabletop_tui.storage.settings import SettingsFile

plugin = import_module(f"{sys.argv[1]}_tui.__main__").PLUGIN
seat = LocalGame(Table(load(plugin.game, Path(sys.argv[2]).read_bytes()))).join((0,))
with closing(Console()) as console:
    signal.signal(signal.SIGUSR1, lambda *_: threading.Thread(target=console.announce, args=["Ben says: hi"]).start())
    say = Command("say TEXT", "talk", lambda typed: [f"Ana says: {typed.text}"], acts=True, takes=[TEXT])
    PlainGame(console, plugin.voice(), SettingsFile(plugin), seat, [say]).run()
"""


def last_row(terminal):
    return terminal.text.rstrip().splitlines()[-1]


def shows(terminal, ending):
    terminal.wait_until(lambda: terminal.text.rstrip().endswith(ending))


@contextmanager
def with_talk(home, match, term="xterm", size=(80, 24)):
    (home / "game.json").write_bytes(dump(match))
    command = [sys.executable, "-c", WITH_TALK, match.game.key, home / "game.json"]
    with Terminal(command, size, {"TERM": term}) as terminal:
        shows(terminal, ">")
        yield terminal


def ben_talks(terminal):
    heard = terminal.text.count("Ben says")
    terminal.process.send_signal(signal.SIGUSR1)
    terminal.wait_until(lambda: terminal.text.count("Ben says") > heard and ">" in last_row(terminal))


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_a_half_typed_line_is_shown_again_after_the_news_and_can_be_erased(home, term):
    with with_talk(home, chameleons(), term) as terminal:
        terminal.send("move 18")
        shows(terminal, "move 18")
        ben_talks(terminal)
        shows(terminal, "> move 18")
        if term == "dumb":
            assert re.fullmatch(rb"([ -~]|\r\n)*", terminal.output)
        terminal.send("\x7f4\r")
        terminal.wait_for("Ana moved to 14.")
        terminal.send("quit\r")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


def test_left_edits_and_up_recalls_and_no_key_lists_files(home):
    with with_talk(home, chameleons()) as terminal:
        terminal.send("spce 3", LEFT * 4, "a\r")
        terminal.wait_for("Space 3: empty.")
        terminal.send(UP, "\x7f2", LEFT)
        shows(terminal, "> space 2")
        ben_talks(terminal)
        terminal.send("\r")
        terminal.wait_for("Space 2: empty.")
        terminal.send("say ~root", "\x1b~", " /us\x1b\x1b\x1b*\r")
        terminal.wait_for("Ana says: ~root /us")
        assert "/usr" not in terminal.text


@pytest.mark.parametrize("term", ["xterm", "dumb"])
def test_in_a_race_talk_is_seen_and_a_pick_is_not_even_after_news(home, term):
    with with_talk(home, lizards(0, 0), term) as terminal:
        terminal.send("say good")
        shows(terminal, "pick a card> say good")
        ben_talks(terminal)
        shows(terminal, "pick a card> say good")
        start = len(terminal.output)
        terminal.send(" luck\rsna")
        terminal.wait_for("Ana says: good luck")
        ben_talks(terminal)
        terminal.send("il\r")
        terminal.wait_for("Ana picked a card.")
        terminal.send("say ", UP, UP, "\x15say bye\r")
        terminal.wait_for("Ana says: bye")
        assert b"sna" not in terminal.output[start:]


def test_up_recalls_no_card_play_and_nothing_of_the_last_player(home):
    (home / "game.json").write_bytes(dump(holding()))
    with Terminal(game_command("chameleon", "--plain", "--resume", home / "game.json")) as terminal:
        terminal.send("supply\rwild red stash\r")
        terminal.wait_for("stashed it")
        terminal.send(UP)
        shows(terminal, "> supply")
        terminal.send("\x15end\ryes\r")
        terminal.wait_for("Ben's turn.")
        terminal.send(UP, UP, "\x19map")
        shows(terminal, "> map")


def test_in_a_narrow_window_lines_break_between_words(home):
    with with_talk(home, chameleons(), size=(24, 60)) as terminal:
        terminal.send("map\r")
        terminal.wait_for("ring.")
        words = terminal.text.split()
    assert {"Chameleon:", "bottom.", "touches", "between."} <= set(words)
    assert " ".join(words).count("13 is inside 12 o'clock, 14 inside 2, 15 inside 4, 16 inside 6") == 1
