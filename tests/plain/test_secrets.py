"""What plain mode keeps off a shared screen."""

import os
import re
import shlex
import signal
import sys
import termios
from contextlib import closing
from pathlib import Path

import pytest

from engine.chameleon.cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from engine.record import dump
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tests.engine.positions import chameleons, claim, hide, lizards, piece
from tests.terminal import Terminal, game_command

from .talk import SCROLLED_AWAY, at_seat, at_table, command

WIPE = b"\x1b[H\x1b[2J\x1b[3J"
CARDS = [WILD, SNEAK, MOVE_BUG, EXTRA_ACTION, hide("red")]


def holding(turned=0, **rest):
    """The same public position, whichever way the cards lie."""
    anas, bens, *deck = CARDS[turned:] + CARDS[:turned]
    ana = piece(13, "red", hand=[anas], tableau=[claim("red blue")])
    return chameleons(ana, piece(11, "blue", hand=[bens]), bugs={13: "red"}, achievement_deck=deck, **rest)


@pytest.mark.parametrize("moment", [{}, {"ending": "track", "last_chances": 2, "track": 16, "actions": 0}])
def test_nothing_that_is_said_in_the_open_depends_on_the_hands(moment):
    script = [
        "board", "players", "score", "objectives all", "near", "hint", "moves", "1", "back", "end", "no", "help",
        "eat red offer 1", "last", "hint", "moves", "finish", "yes", "hint", "board", "no", "end", "yes", "hint",
        "moves", "last 30",
    ]  # fmt: skip
    assert len({at_table(holding(turned, **moment), script).text for turned in range(len(CARDS))}) == 1


def test_at_a_shared_screen_nobody_undoes_anothers_pick():
    talk = at_table(match := lizards(0, 0, 0), ["snail", "undo"])
    assert (len(match.steps), talk.prompts[-1]) == (1, "Ben, pick a card> ")
    assert "only your own" in talk.answers[1]
    at_table(alone := lizards(0, 0), ["snail", "undo"], mine=(0,))
    assert not alone.steps


def test_picks_that_are_made_and_undone_leave_no_trace():
    heard = {
        tuple(at_table(lizards(0, 0, 0), [card, "undo", "redo", "board", "last", "hand", "moves"], (0,)).heard)
        for card in ("snail", "ladybug", "4")
    }
    assert len(heard) == 1


@pytest.mark.parametrize("opening", ["hand", "wild", "sneak 14", "hide"])
@pytest.mark.parametrize("leaving", ["end; yes", "finish; yes", "quit", "menu"])
def test_a_hand_that_was_asked_about_is_cleared_away_before_anyone_else_is_asked(opening, leaving):
    talk = at_table(holding(), [opening, "near", *leaving.split("; ")])
    assert talk.text.count(SCROLLED_AWAY) == 1
    assert talk.answers[-1].startswith(SCROLLED_AWAY.strip())


@pytest.mark.parametrize("line", ["my cards are bad", "hand me the salt", "ha ha", "is my hand any good"])
def test_talk_does_not_read_a_hand_out_on_a_shared_screen(line):
    assert "Wild" not in at_table(holding(), [line]).text


def test_a_voter_sees_only_their_own_hand_and_an_undo_clears_it_away():
    talk = at_table(holding(), ["finish", "yes", "hand", "undo"])
    assert talk.answers[2].startswith("Sneak:")
    assert "Wild" not in talk.text
    assert talk.answers[3].startswith(SCROLLED_AWAY + "Undone")


def test_nothing_is_cleared_if_nothing_was_shown_or_nobody_else_is_there():
    assert SCROLLED_AWAY not in at_table(holding(), ["moves", "hint", "end", "yes"]).text
    assert SCROLLED_AWAY not in at_table(holding(), ["hand", "end", "yes"], mine=(0,)).text


def test_a_hint_uses_the_hand_only_once_it_is_open():
    ending = {"ending": "track", "last_chances": 2, "track": 16, "actions": 0}
    closed, _, opened = at_table(holding(**ending), ["hint", "hand", "hint"]).answers
    assert "ild" not in closed
    assert opened.endswith("Type: wild blue objective 1")


def test_an_unfinished_game_is_resumed_and_replayed_with_no_hand_on_show(home):
    (home / "game.json").write_bytes(dump(holding()))
    assert "Wild" not in command("chameleon", "--resume", home / "game.json").text
    assert command("chameleon", "replay", home / "game.json", script=["end", "hand"]).answers[1] == (
        "The hands are secret."
    )


def test_a_pick_is_not_echoed_and_the_echo_comes_back():
    with Terminal(game_command("lizard", "--plain", "--players", "Ana,Ben,Cleo")) as terminal:
        terminal.wait_for("Ana, pick a card>")
        start = len(terminal.output)
        terminal.send("snail\r", "ladybug\r")
        terminal.wait_for("Cleo, pick a card>")
        assert terminal.output[start:].split(b"\r\n") == [
            b"", b"Ana picked a card.", b"Ben, pick a card> ", b"Ben picked a card.", b"Cleo, pick a card> ",
        ]  # fmt: skip
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


def test_the_farewell_at_a_terminal_leads_back_to_plain_mode():
    with Terminal(game_command("lizard", "--plain", "--players", "Ana,Ben")) as terminal:
        terminal.wait_for("Ana, pick a card>")
        terminal.send("quit\r")
        assert terminal.wait_for_exit() == 0
        assert "To continue: lizard-tui --plain --resume" in terminal.text


REMATCH_ELSEWHERE = """
import signal, sys, threading
from pathlib import Path
from engine.record import load
from lizard_tui.__main__ import PLUGIN
from tabletop_tui.storage.settings import SettingsFile
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table

table = LocalGame(Table(load(PLUGIN.game, Path(sys.argv[1]).read_bytes())))
ana, ben = table.join((0,)), table.join((1,))
ana.rematch()
signal.signal(signal.SIGUSR1, lambda *_: threading.Thread(target=ben.rematch).start())
PLUGIN.play(SettingsFile(PLUGIN), None, ana, plain=True)
"""


def test_typing_is_hidden_again_when_another_screen_begins_the_rematch(home):
    (home / "game.json").write_bytes(dump(lizards(18, 3)))
    with Terminal([sys.executable, "-c", REMATCH_ELSEWHERE, home / "game.json"]) as terminal:
        terminal.wait_for("menu or quit>")
        terminal.send("score\r")
        terminal.wait_for("menu or quit> score")
        terminal.wait_until(lambda: terminal.text.count("menu or quit>") == 2)
        terminal.process.send_signal(signal.SIGUSR1)
        terminal.wait_for("Ana, pick a card>")
        start = len(terminal.output)
        terminal.send("snail\r")
        terminal.wait_for("Waiting for Ben>")
        assert b"snail" not in terminal.output[start:]


def test_typing_is_hidden_again_after_ctrl_z():
    game = shlex.join(game_command("lizard", "--plain", "--players", "Ana,Ben"))
    with Terminal(["sh", "-mc", f"{game}; stty echo; echo suspended; read enter; fg"]) as terminal:
        terminal.wait_for("Ana, pick a card>")
        terminal.send("\x1a")
        terminal.wait_for("suspended")
        terminal.send("\r")
        terminal.wait_until(lambda: not termios.tcgetattr(terminal.slave)[3] & termios.ECHO)
        terminal.send("snail\rquit\r")
        terminal.wait_for("Ana picked a card.")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.parametrize("leaving", ["end\ryes\rquit\r", "\x04", "\x03"], ids=["hand-over", "ctrl-d", "ctrl-c"])
def test_the_wipe_is_the_only_escape_sequence(home, leaving):
    (home / "game.json").write_bytes(dump(holding()))
    with Terminal(game_command("chameleon", "--plain", "--resume", home / "game.json")) as terminal:
        terminal.wait_for("3 actions>")
        terminal.send("hand\r")
        terminal.wait_for("1. Play Wild")
        terminal.send(leaving)
        terminal.wait_for_exit()
        before, after = terminal.output.split(WIPE)
        assert re.fullmatch(rb"[ -~\r\n]*", before + after)
        assert "Wild" not in terminal.text


@pytest.mark.parametrize("term", [None, ""])
def test_a_terminal_that_does_not_name_itself_has_its_scrollback_wiped(home, term):
    (home / "game.json").write_bytes(dump(holding()))
    with Terminal(game_command("chameleon", "--plain", "--resume", home / "game.json"), env={"TERM": term}) as terminal:
        terminal.send("hand\rend\ryes\r")
        terminal.wait_for("Ben's turn.")
        assert terminal.output.rindex(b"Wild") < terminal.output.index(WIPE)


def test_ctrl_z_wipes_a_hand_and_the_prompt_comes_back(home):
    (home / "game.json").write_bytes(dump(holding()))
    game = shlex.join(game_command("chameleon", "--plain", "--resume", home / "game.json"))
    with Terminal(["sh", "-mc", f"{game}; echo suspended; read enter; fg"]) as terminal:
        terminal.send("hand\r")
        terminal.wait_until(lambda: "1. Play Wild" in terminal.text and terminal.text.rstrip().endswith(">"))
        terminal.send("\x1a")
        terminal.wait_for("suspended")
        assert "Wild" not in terminal.text
        assert WIPE in terminal.output
        terminal.send("\r")
        terminal.wait_for("3 actions>")


def test_again_does_not_bring_a_hand_back_after_the_hand_over():
    talk = at_table(holding(actions=0), ["eat red stash", "hand", "end", "again"])
    assert "Wild" in talk.answers[1]
    assert talk.answers[3] == talk.answers[2].replace(SCROLLED_AWAY, "To repeat:\n")


def test_typing_is_called_hidden_only_where_it_is():
    with closing(LocalGame(Table(lizards(0, 0)))) as table:
        seat = table.join((0,))
        assert "you type" not in at_seat(seat, []).text
        seat.remote = True
        told = at_seat(seat, []).text
    assert "shows what you type" in told
    assert "is hidden" not in told


def test_a_dumb_terminal_gets_plain_mode_and_has_the_hand_scrolled_away(home):
    (home / "game.json").write_bytes(dump(holding()))
    with Terminal(game_command("chameleon", "--resume", home / "game.json"), env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("3 actions>")
        terminal.send("hand\r")
        terminal.wait_for("1. Play Wild")
        terminal.send("end\ryes\r")
        terminal.wait_for("Ben's turn.")
        assert "Wild" not in terminal.text
        assert b"\x1b" not in terminal.output


@pytest.mark.parametrize("then", ["fg", "kill %1"])
@pytest.mark.parametrize("stop", ["Ctrl+Z", "SIGSTOP"])
def test_a_stopped_game_comes_back_with_typing_hidden_or_can_be_killed(stop, then):
    with Terminal(["bash", "--norc", "-ib"], env={"PS1": "ready$ ", "HISTFILE": os.devnull}) as terminal:
        terminal.wait_for("ready$")
        terminal.send(shlex.join(game_command("lizard", "--plain", "--players", "Ana,Ben")) + "\n")
        terminal.wait_for("pick a card>")
        game = os.tcgetpgrp(terminal.master)
        # Python handles no signal that comes just as it begins to read, so the game must be waiting by now.
        state = Path(f"/proc/{game}/stat")
        terminal.wait_until(lambda: not state.exists() or ") S " in state.read_text())
        terminal.send("\x1a") if stop == "Ctrl+Z" else os.kill(game, signal.SIGSTOP)
        terminal.wait_for("Stopped")
        terminal.send(f"{then}\n")
        if then != "fg":
            terminal.wait_for("Exit 143")
            return
        terminal.wait_until(
            lambda: os.tcgetpgrp(terminal.master) == game and not termios.tcgetattr(terminal.master)[3] & termios.ECHO
        )
        terminal.send("snail\n")
        terminal.wait_for("Ben, pick")
        assert b"snail\r" not in terminal.output
