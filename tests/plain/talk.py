"""Plain mode in this process, with a script at the keyboard."""

import io
import re
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import partial
from types import GeneratorType
from unittest.mock import patch

from chameleon_tui.__main__ import PLUGIN as CHAMELEON_PLUGIN
from lizard_tui.__main__ import PLUGIN as LIZARD_PLUGIN
from tabletop_tui.cli.main import run_command
from tabletop_tui.plain.start import run_plain
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tabletop_tui.storage.settings import SettingsFile

PLUGINS = {"lizard": LIZARD_PLUGIN, "chameleon": CHAMELEON_PLUGIN}
SCROLLED_AWAY = "[scrolled away]\n"


class Talk:
    """Stands in for the keyboard. A script is a list of lines, or a generator that is sent the answer to each."""

    def __init__(self, script):
        self.script = script if isinstance(script, GeneratorType) else (line for line in script)
        self.out = io.StringIO()
        self.typed, self.heard = [], []
        self.prompts = []
        self._unread = ""
        self.status, self.error = None, ""

    def isatty(self):
        return False

    def _listen(self):
        text = self.out.getvalue().replace("\n" * 201, "\n" + SCROLLED_AWAY).removeprefix("\n")
        self.out.seek(0)
        self.out.truncate()
        return text

    def read(self, size):
        self._unread = self._unread or self._next_line()
        letter, self._unread = self._unread[:size], self._unread[size:]
        return letter

    def _next_line(self):
        *lines, prompt = self._listen().split("\n")
        assert prompt.endswith("> ")
        self.heard.append("\n".join(lines))
        self.prompts.append(prompt)
        try:
            self.typed.append(self.script.send(self.heard[-1] if self.typed else None))
        except StopIteration:
            return ""
        return f"{self.typed[-1]}\n"

    def run(self, program):
        with patch("sys.stdin", self), redirect_stdout(self.out), redirect_stderr(io.StringIO()) as errors:
            self.status = program()
        self.heard.append(self._listen().rstrip("\n"))
        self.error = errors.getvalue()
        return self

    @property
    def answers(self):
        """What was printed after each typed line, without the prompts."""
        return self.heard[1 : len(self.typed) + 1]

    @property
    def text(self):
        """As a terminal that echoes would show it."""
        asked = [f"{prompt}{line}" for prompt, line in zip(self.prompts, [*self.typed, ""], strict=False)]
        parts = [part for pair in zip(self.heard, [*asked, ""], strict=True) for part in pair]
        return "".join(f"{part}\n" for part in parts if part)


def command(game, *arguments, script=()):
    """Runs the command line."""
    return Talk(script).run(lambda: run_command(PLUGINS[game], list(map(str, arguments))))


def at_seat(seat, script):
    plugin = PLUGINS[seat.game.key]
    return Talk(script).run(lambda: run_plain(plugin, plugin.voice(), SettingsFile(plugin), None, seat))


def at_table(match, script, mine=None):
    """Plays on in a match, by default with everyone at one screen."""
    with closing(LocalGame(Table(match))) as table:
        return at_seat(table.join(mine), script)


def requests(match, script, mine=None):
    """The moves, undos, redos and rematches that a script asks for. None is carried out, so the position stays."""
    made = []
    with closing(LocalGame(Table(match))) as table:
        seat = table.join(mine)
        seat.submit = made.append
        for request in ("undo", "redo", "rematch"):
            setattr(seat, request, partial(made.append, request))
        at_seat(seat, script(made) if callable(script) else script)
    return made


def answer(match, *script):
    """What the last line is answered with."""
    return at_table(match, script).answers[-1]


def entries(text):
    """The labels of a numbered list."""
    found = re.findall(r"^(\d+)\. (.*)$", text, flags=re.MULTILINE)
    assert [int(number) for number, _ in found] == list(range(1, len(found) + 1))
    return [label for _, label in found]
