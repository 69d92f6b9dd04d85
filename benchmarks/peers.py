"""The programs that we measure against, each in an environment of its own."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
HOME = ROOT / ".benchmarks"
TEXTUAL = "textual==8.2.8"  # The same for the peers as for us.

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("empty app")
Empty().run()
"""

# The floor: a board with nothing on it, which repaints the two cells that a cursor key changes.
BARE_BOARD = """
import textual.screen
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
textual.screen.UPDATE_PERIOD = 1 / 2000
class Board(Widget):
    at = 0
    def render_line(self, y):
        spaces = range(y // 4 * 5, y // 4 * 5 + 5)
        return Strip([Segment(f"{f'hex {n}' if n < 19 else '':9}", Style(reverse=n == self.at)) for n in spaces])
class Bare(App):
    def compose(self):
        yield Board()
    def on_key(self):
        board = self.query_one(Board)
        old, board.at = board.at, (board.at + 1) % 19
        board.refresh(*(Region(n % 5 * 9, n // 5 * 4, 9, 4) for n in (old, board.at)))
Bare().run()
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
    return environment("usolitaire", "usolitaire==1.1.0", TEXTUAL)


def catanatron():
    return environment("catanatron", "catanatron==3.2.1")


def ours():
    """Installed as a user would install it, so that it too starts from compiled files."""
    return environment("ours", ROOT, TEXTUAL)
