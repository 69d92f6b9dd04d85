"""The programs that we measure against, each in an environment of its own."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
HOME = ROOT / ".benchmarks"

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("empty app")
Empty().run()
"""

CATANATRON = """
import time
from catanatron import Color, Game, RandomPlayer
moves, started = 0, time.perf_counter()
for seed in range(1, 61):
    game = Game([RandomPlayer(color) for color in Color], seed=seed)
    game.play()
    moves += len(game.state.actions)
print(moves / (time.perf_counter() - started))
"""


def environment(name, *requirement):
    """Its folder of commands."""
    commands = HOME / name / "bin"
    if not commands.exists():
        subprocess.run([sys.executable, "-m", "venv", HOME / name], check=True)
    subprocess.run([commands / "pip", "install", "--quiet", *requirement], check=True, stderr=subprocess.DEVNULL)
    return commands


def usolitaire():
    return environment("usolitaire", "usolitaire==1.1.0")


def catanatron():
    return environment("catanatron", "catanatron==3.2.1")


def ours():
    """Installed as a user would install it, so that it too starts from compiled files."""
    return environment("ours", ROOT)
