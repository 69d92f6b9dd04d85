"""Plays the real commands from fixed seeds and writes the pictures here: `python -m screenshots.make`."""

import os
import tempfile
import time
from pathlib import Path

from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tests.terminal import ENTER, LEFT, RIGHT, UP, Terminal, game_command

from . import svg
from .positions import saved_game

HERE = Path(__file__).parent
FOUR, ALONE = "Ana,Ben,Cy,Dee", "Ana,bot,bot,bot"
PHONE, SMALL, MEDIUM, LARGE = (44, 30), (80, 24), (120, 36), (160, 48)
TAB = "\t"
FRAME_SECONDS = 0.08


def at_turn(turn, decision="turn"):
    return lambda match: match.state.turn >= turn and match.state.decision == decision and match.state.active == 0


def at_round(number):
    return lambda match: match.state.round >= number


def the_end(match):
    return False


# Each picture's game, players, position, size, keys and flags. A number among the keys is a wait in seconds.
PICTURES = {
    "chameleon-80x24": (CHAMELEON, ALONE, at_turn(13), SMALL, [TAB], []),
    "chameleon-phone": (CHAMELEON, ALONE, at_turn(13), PHONE, [TAB], []),
    "chameleon-120x36": (CHAMELEON, ALONE, at_turn(13), MEDIUM, [TAB], []),
    "chameleon-160x48": (CHAMELEON, ALONE, at_turn(13), LARGE, [TAB], []),
    "chameleon-scare": (CHAMELEON, FOUR, at_turn(5, "scare"), MEDIUM, [], []),
    "chameleon-results": (CHAMELEON, FOUR, the_end, SMALL, [], []),
    "chameleon-review": (CHAMELEON, ALONE, the_end, MEDIUM, ["2", 8.0, "1"], []),
    "chameleon-light": (CHAMELEON, ALONE, at_turn(13), SMALL, [ENTER], ["--theme", "light"]),
    "chameleon-color-blind": (CHAMELEON, ALONE, at_turn(13), SMALL, [UP], ["--theme", "color-blind"]),
    "chameleon-ascii": (CHAMELEON, ALONE, at_turn(13), SMALL, [UP], ["--theme", "monochrome", "--ascii"]),
    "lizards-pick": (LIZARD, FOUR, at_round(5), SMALL, [ENTER, RIGHT], []),
    "lizards-phone": (LIZARD, ALONE, at_round(5), PHONE, [RIGHT], []),
    "lizards-curtain": (LIZARD, FOUR, at_round(5), SMALL, [], []),
    "lizards-podium": (LIZARD, FOUR, the_end, MEDIUM, [], []),
    "lizards-120x36": (LIZARD, ALONE, at_round(5), MEDIUM, ["2"], []),
    "lizards-160x48": (LIZARD, ALONE, at_round(5), LARGE, ["2"], []),
}
FILMS = {
    "chameleon-film": (
        CHAMELEON,
        ALONE,
        at_turn(5),
        MEDIUM,
        [1.2, UP, 0.5, LEFT, 0.5, TAB, 1.2, "h", 2.0, LEFT, "e", "1", 16.0],
        [],
    ),
    "lizards-film": (LIZARD, ALONE, at_round(4), SMALL, [1.0, RIGHT, 0.6, RIGHT, 0.8, ENTER, 11.0], []),
}


def record(game, players, until, size, keys, flags):
    """The emulated screen at the end, and each frame with its time."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        save = saved_game(game, Path(home, "game.json"), players, 3, until)
        env = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": None, "COLORFGBG": None}
        with Terminal(game_command(game.key, "--resume", save, *flags), size, env) as terminal:
            terminal.wait_for("menu")
            frames, started = [], time.monotonic()
            for key in [0.2, *keys, 0.4]:
                if isinstance(key, str):
                    terminal.send(key)
                end = time.monotonic() + (0.15 if isinstance(key, str) else key)
                while time.monotonic() < end:
                    time.sleep(FRAME_SECONDS / 2)
                    while terminal.read(0.005):
                        pass
                    assert terminal.text
                    frames.append((time.monotonic() - started if frames else 0, svg.frame(terminal.screen)))
            return terminal.screen, frames


def main():
    for name, (*how, flags) in PICTURES.items():
        screen, _ = record(*how, [*flags, "--no-animation"])
        (HERE / f"{name}.svg").write_text(svg.picture(screen))
    for name, how in FILMS.items():
        (HERE / f"{name}.svg").write_text(svg.film(*record(*how)))


if __name__ == "__main__":
    main()
