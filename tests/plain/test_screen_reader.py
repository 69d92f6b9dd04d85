"""The recorded games again, under the screen reader yasr, judged by what it sends to its synthesizer."""

import re
import shutil
from contextlib import contextmanager

import pytest

from engine.lizard.components import CREATURES
from tests.terminal import Terminal, game_command

from .talk import SCROLLED_AWAY
from .test_transcripts import FOLDER, GAMES

pytestmark = pytest.mark.skipif(not shutil.which("yasr"), reason="the screen reader yasr is not installed")

PROMPT_END = "greater than"
CONFIGURATION = f"""\
[options]
synthesizer=emacspeak server
synthesizer port=|{{}}
key echo=off
[dict]
>={PROMPT_END}
"""


def letters(text):
    """Without the spaces, since yasr may cut a line in two."""
    return re.sub(r"\s", "", text.replace(">", PROMPT_END))


@contextmanager
def screen_reader(home, game, *arguments):
    """Gives a function that types a line, or none, and returns what is spoken up to the next prompt."""
    log, synthesizer, configuration = home / "spoken", home / "synthesizer", home / "yasr.conf"
    log.touch()
    synthesizer.write_text(f"#!/bin/sh\nexec cat >> '{log}'\n")
    synthesizer.chmod(0o700)
    configuration.write_text(CONFIGURATION.format(synthesizer))
    heard = 0

    def spoken():
        return letters("".join(re.findall(r"^q \{(.*)\}$", log.read_text(errors="replace"), re.MULTILINE)))[heard:]

    def listen(line=None):
        nonlocal heard
        if line is not None:
            terminal.send(f"{line}\r")
        terminal.wait_until(lambda: spoken().endswith(letters(PROMPT_END)))
        said = spoken()
        heard += len(said)
        return said

    with Terminal(["yasr", "-C", configuration, "--", *game_command(game, "--plain", *arguments)]) as terminal:
        try:
            yield listen
        finally:  # The game is on a terminal of yasr's, and would outlive it.
            terminal.send("\x03")
            terminal.wait_for_exit()


@pytest.mark.parametrize("name", ["lizard-game", "chameleon-game"])
def test_every_line_and_prompt_of_a_whole_game_is_spoken_and_nothing_but_words(home, name):
    parts = re.split(r"(?<=> )(.*)\n", (FOLDER / f"{name}.txt").read_text().replace(SCROLLED_AWAY, ""))
    answers, typed = parts[:-1:2], parts[1::2]
    with screen_reader(home, name.partition("-")[0], *GAMES[name]) as listen:
        for line, answer in zip([None, *typed], answers, strict=False):
            said = listen(line)
            assert re.search(".*".join(re.escape(letters(each)) for each in answer.splitlines()), said), line
            assert re.fullmatch(r"[A-Za-z0-9.,:;!?'()+-]*", said)
    assert "Game over" in "".join(answers)


def test_no_pick_is_spoken_before_the_cards_are_shown(home):
    with screen_reader(home, "lizard", "--players", "Ana,Ben,Cleo", "--seed", 4) as listen:
        said = listen()
        while "Gameover" not in said:
            # yasr says "blank" when Enter leads to an empty line.
            secret = "".join(map(listen, ("snail", "ladybgu", "dragonfly"))).replace("blank", "")
            assert secret == letters(
                "Ana picked a card. Ben, pick a card> That is no card or command. Type moves, or help."
                "Ben, pick a card> Ben picked a card. Cleo, pick a card>"
            )
            said = listen("1")
            assert any(creature[:-1] in said for creature in CREATURES)
