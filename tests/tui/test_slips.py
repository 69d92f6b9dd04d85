"""Slips of the hand, in a real pseudo-terminal."""

import sys
from contextlib import contextmanager

import pytest

from engine import record
from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tests.engine.positions import chameleons, piece
from tests.terminal import ENTER, Terminal

# A busy machine would stretch a real rhythm into another, so the keys that follow <0.5> count as half a second later.
TIMED_KEYS = r"""
import re, runpy, sys
from textual.message import Message
from tabletop_tui.tui.terminal.sequences import SequenceReader
feed = SequenceReader.feed
def feed_timed(reader, data):
    now, parts = Message().time, [0, *re.split(rb"<([\d.]+)>", data)]
    for seconds, keys in zip(parts[::2], parts[1::2]):
        for message in feed(reader, keys):
            message.time = now + float(seconds)
            yield message
SequenceReader.feed = feed_timed
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


class Game(Terminal):
    def __init__(self, game, save, *arguments, size=(80, 24)):
        super().__init__([sys.executable, "-c", TIMED_KEYS, f"{game.key}_tui", *map(str, arguments)], size)
        self._game, self._save = game, save
        self.wait_for("q menu")

    def type_at(self, *timed):
        """Each (seconds, keys) comes so long after the first, by a clock of the test's own."""
        self.send("".join(f"<{seconds:.3f}>{keys}" for seconds, keys in timed))

    def hold(self, key):
        self.type_at((0, key), *((0.5 + repeat / 30, key) for repeat in range(30)))

    def double_click(self, text):
        self.wait_for(text)
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        at = f"\x1b[<0;{line.index(text) + 2};{y + 1}"
        self.type_at((0, f"{at}M{at}m"), (0.1, f"{at}M{at}m"))

    def drain(self):
        """Keys are handled in order, so once the help has opened and closed, all before it have been."""
        self.send("?")
        self.wait_for("Arrows and Enter reach")
        self.send("?")
        self.wait_until(lambda: "Arrows and Enter reach" not in self.text)

    def steps(self):
        self.drain()
        self.process.terminate()
        self.wait_for_exit()
        return record.load(self._game, self._save.read_bytes()).steps


@pytest.fixture
def playing(tmp_path):
    @contextmanager
    def start(game, players="Ana,Ben", match=None, **how):
        save = tmp_path / "game.json"
        if match:
            save.write_bytes(record.dump(match))
        arguments = ["--resume", save] if match else ["--players", players, "--seed", 3, "--save", save]
        with Game(game, save, *arguments, **how) as terminal:
            yield terminal

    return start


def test_a_held_e_leaves_the_question_open(playing):
    with playing(CHAMELEON) as game:
        game.hold("e")
        game.drain()
        game.wait_for("anyway?")
        assert not game.steps()


@pytest.mark.parametrize("key", [ENTER, " "])
def test_a_held_enter_ends_one_turn_at_most(playing, key):
    with playing(CHAMELEON) as game:
        game.send("e")
        game.hold(key)
        assert [step.move for step in game.steps()] == [m.EndTurn()]


def test_cr_lf_is_one_enter(playing):
    with playing(CHAMELEON) as game:
        game.send("w", "\r\n")
        assert [type(step.move) for step in game.steps()] == [m.Wait]


def test_a_double_click_on_lie_in_wait_only_lists_the_colors(playing):
    with playing(CHAMELEON) as game:
        game.send(ENTER)
        game.double_click("Lie in wait")
        game.drain()
        game.wait_for("left)")
        assert not game.steps()


def test_two_enters_on_the_curtain_only_show_the_hand(playing):
    with playing(CHAMELEON, match=chameleons(piece(hand=[EXTRA_ACTION]))) as game:
        game.send("c")
        game.wait_for("may look")
        game.type_at((0, ENTER), (0.12, ENTER))
        game.drain()
        game.wait_for("Extra Action")
        assert not game.steps()


@pytest.mark.parametrize("slip", ["held", "double click"])
def test_a_slip_on_the_curtain_only_shows_the_cards(playing, slip):
    with playing(LIZARD) as game:
        game.wait_for("show me")
        game.hold(ENTER) if slip == "held" else game.double_click("show me")
        game.drain()
        game.wait_for("Ladybug")
        assert not game.steps()


def test_the_race_plays_when_the_last_enter_is_doubled(playing):
    with playing(LIZARD, "Ana,bot") as game:
        game.wait_for("Ladybug")
        game.type_at((0, ENTER), (0.1, ENTER))
        game.drain()
        game.wait_for("skip")
        assert len([step for step in game.steps() if step.seat == 0]) == 1


def test_the_mouse_in_its_old_form_makes_no_move(playing):
    with playing(LIZARD, "Ana,bot", size=(120, 36)) as game:
        game.wait_for("Ladybug")
        game.send(*(bytes([*b"\x1b[MC", 32 + x, 32 + y]) for x in range(90, 121) for y in range(15, 22)))
        assert not [step for step in game.steps() if step.seat == 0]


@pytest.mark.parametrize("gap", [0, 0.1, 0.4, 0.9])
def test_e_twice_leaves_the_question_open_at_any_pace_and_enter_answers_it(playing, gap):
    with playing(CHAMELEON) as game:
        game.type_at((0, "e"), (gap, "e"))
        game.wait_for("Answer first")
        assert "anyway?" in game.text
        game.send(ENTER)
        game.wait_for("Ben's turn")
        assert [step.move for step in game.steps()] == [m.EndTurn()]
