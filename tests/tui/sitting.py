"""Runs an app without a terminal, presses its keys and reads its screen."""

import asyncio
import string
import traceback
from concurrent import futures
from contextlib import asynccontextmanager
from copy import copy
from itertools import chain, repeat

from textual import events

from chameleon_tui.__main__ import PLUGIN as CHAMELEON_PLUGIN
from chameleon_tui.tui.prompts import SpaceChoice
from engine.lizard.components import CREATURES
from engine.players import parse_players
from lizard_tui.__main__ import PLUGIN as LIZARD_PLUGIN
from lizard_tui.tui.prompts import PickDialog
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tabletop_tui.storage.settings import SettingsFile
from tabletop_tui.tui.bindings import key_event
from tabletop_tui.tui.screens.curtain import Curtain
from tabletop_tui.tui.screens.full_page import FullPage
from tests.terminal import PATIENCE

PLUGINS = {"lizard": LIZARD_PLUGIN, "chameleon": CHAMELEON_PLUGIN}
_SIGNS = ".-" + string.ascii_letters + string.digits + "+*#%&@=~^!?:;<>/|"
SIZES = [(80, 24), (120, 36), (160, 48)]


class Sitting:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.pressed = 0
        # The keys' clock must stay behind the machine's, which starts at boot, or a deferred act waits for it.
        self.clock = -1e6

    @property
    def page(self):
        return self.app.page

    @property
    def match(self):
        return self.app.launcher.table.match

    @property
    def menu(self):
        """That of the topmost screen."""
        return self.app.screen.menu

    @property
    def _working(self):
        """Whether a key, a bot or something in the background is not done yet."""
        table = hasattr(self.app, "launcher") and self.app.launcher.table
        in_background = any(worker.name != "input" and not worker.is_finished for worker in self.app.workers)
        return not self.app.input.idle or in_background or bool(table and table._bots_running)

    @property
    def painted(self):
        """Whether all input has been handled, the bots and the disk have answered, and it has all been drawn."""
        app = self.app
        if not app.is_running or app.fault:
            return True
        if self._working:
            return False
        screens = [screen for screen in (app.screen, app.page) if screen.is_current]  # A full screen hides the page.
        widgets = [widget for screen in screens for widget in screen.walk_children(with_self=True) if widget.display]
        busy = any(each.message_queue_size or each._layout_required or each._repaint_required for each in widgets)
        return not (app.unsettled or busy or any(screen._dirty_widgets for screen in screens))

    async def settle(self):
        async with asyncio.timeout(PATIENCE):
            calm = 0
            while calm < 4:
                await asyncio.sleep(0 if calm or not self.app.input.idle else 0.0005)
                calm = calm + 1 if self.painted else 0
        assert not self.app.fault, "".join(traceback.format_exception(self.app.fault))

    async def send(self, *messages, gaps=()):
        """Each comes a second after the last, or as `gaps` says, by a clock of the test's own. No time passes."""
        for message, gap in zip(messages, chain(gaps, repeat(1.0)), strict=False):
            message.time = self.clock = self.clock + gap
            self.app.post_message(message)
        await self.settle()

    async def press(self, *keys, gaps=()):
        """All typed ahead, before the app has looked at the first."""
        self.pressed += len(keys)
        await self.send(*map(key_event, keys), gaps=gaps)

    def post(self, key):
        """A press that is not waited for."""
        self.app.post_message(key_event(key))

    async def wait_for(self, condition):
        """Like `until`, while work in the background keeps the app from settling."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(0.005)

    async def click(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def mouse(self, *steps, gaps=()):
        """As a terminal sends it, past the guard. A step is ("down", x, y), or "up" or "move"."""
        kinds = {"down": events.MouseDown, "up": events.MouseUp, "move": events.MouseMove}
        messages = [kinds[kind](None, x, y, 0, 0, int(kind != "move"), False, False, False) for kind, x, y in steps]
        await self.send(*messages, gaps=gaps)

    async def click_on(self, text):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        await self.click(line.index(text), y)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            await self.settle()
            while not condition():
                await asyncio.sleep(0.005)
                await self.settle()

    @property
    def cells(self):
        """What a terminal would show after all that it was sent: each cell's glyph, and the codes of its style."""
        return [row[:] for row in self.app._frames._rows]

    @property
    def text(self):
        """With all styling stripped."""
        return "\n".join("".join(glyph for glyph, _ in row).rstrip() for row in self.cells)

    @property
    def colors(self):
        """The window with a sign for each cell's style, and what the signs mean."""
        signs = {}
        for row in self.cells:
            for _, pen in row:
                signs.setdefault(pen, _SIGNS[len(signs) % len(_SIGNS)])
        rows = ["".join(signs[pen] for _, pen in row) for row in self.cells]
        return "\n".join([*rows, *(f"{sign} {' '.join(pen)}" for pen, sign in signs.items())])

    async def choose(self, *labels):
        """By arrows and Enter: each a row of a menu, or a button or a checkbox of a full screen."""
        for label in labels:
            if isinstance(screen := self.app.screen, FullPage) and not screen.menu.top:
                await self.go_to(next(each for each in screen.focus_chain if label_of(each).startswith(label)))
                await self.press("enter")
            else:
                await self._to_entry(lambda entry, label=label: any(w.startswith(label) for w in self._words(entry)))

    async def go_to(self, widget):
        """By the arrows of a full screen."""
        screen = self.app.screen
        for arrow in ways_from(screen)[widget]:
            before = screen.focused
            for _ in range(50):  # A list is walked to its end first.
                if screen.focused is before:
                    await self.press(arrow)
        assert screen.focused is widget

    async def tap(self, *texts):
        """As a terminal sends it, on the last place where each text stands."""
        for text in texts:
            y, line = [(y, line) for y, line in enumerate(self.text.splitlines()) if text in line][-1]
            await self.mouse(("down", line.index(text), y), ("up", line.index(text), y))

    def _words(self, entry):
        caption = self.menu.top.caption
        return entry.label, "".join(span.text for span in caption(entry)) if caption else ""

    async def _to_entry(self, wanted):
        menu = self.menu.top
        index = next(index for index, entry in enumerate(menu.entries) if wanted(entry))
        await self.press(*["down"] * ((index - menu.index) % len(menu.entries)), "enter")

    async def lift(self):
        await self.press("enter")

    async def make(self, move, done):
        """Works toward the move with arrows and Enter alone, until `done()`."""
        for _ in range(8):
            screen, modal = self.app.screen, self.menu.top
            if done():
                return
            if isinstance(screen, Curtain):
                await self.lift()
            elif isinstance(screen, PickDialog):
                await self.press(*["right"] * CREATURES.index(move.creature), "enter")
            elif isinstance(modal, SpaceChoice):
                [space] = {at for at, found in modal.spaces.items() for entry in found if move in entry.moves()}
                await self.press(*arrows_to(modal.cursor, space), "enter")
            elif not self.menu.entry:
                # Away from the player's own space, the list offers only that space's walk and snake.
                home = arrows_to(self.page.cursor, self.page.view.me.space) if hasattr(self.page, "cursor") else []
                await self.press(*home, "enter")
            elif any(move in entry.moves() for entry in modal.entries):
                await self._to_entry(lambda entry: move in entry.moves())
            else:
                await self.choose("Cards")
        raise AssertionError(f"{move} was not reached:\n{self.text}")

    async def play(self, move):
        made = len(self.match.steps)
        await self.make(move, lambda: len(self.match.steps) > made)
        assert self.match.steps[made].move == move


def label_of(widget):
    return widget.entry.label if getattr(widget, "entry", None) else str(getattr(widget, "label", ""))


def ways_from(screen):
    """The arrows that lead from the focus of a full screen to each widget that they can reach."""
    ways, reached = {screen.focused: []}, [screen.focused]
    for widget in reached:
        for arrow in ("up", "down", "left", "right"):
            if (further := screen.neighbor(widget, arrow)) not in ways:
                ways[further] = [*ways[widget], arrow]
                reached.append(further)
    return ways


def arrows_to(cursor, space):
    ways = [(cursor, [])]
    for at, way in ways:
        if at.space == space:
            return way
        for arrow in ("up", "down", "left", "right"):
            moved = copy(at)
            moved.step(arrow)
            ways.append((moved, [*way, arrow]))
    return None


@asynccontextmanager
async def sit(game, players=None, *, seat=None, seed=1, size=(80, 24), theme=None, ascii_only=False, animation=0):
    """`game` is a game's key or a match. `seat` makes a seat from the launcher; without it, the start screen opens.

    Animations take `animation` times their usual time.
    """
    plugin = PLUGINS[game if isinstance(game, str) else game.game.key]
    launcher = Launcher(plugin, seed=seed)
    if not isinstance(game, str):
        launcher.table = LocalGame(Table(game))
        first = launcher.table.join(players or None)
    elif players:
        first = launcher.new_game(parse_players(plugin.game, players.split(",")))
    else:
        first = seat and seat(launcher)
    settings = SettingsFile.load(plugin).with_flags(theme, ascii_only, False, not animation)
    app = plugin.app()(plugin, settings, launcher, first)
    app.pace = animation
    try:
        async with app.run_test(size=size) as pilot:
            sitting = Sitting(app, pilot)
            await sitting.until(lambda: sitting.cells and None not in sitting.cells[-1])
            yield sitting
    finally:
        # A write that outlived its test would land in the real user's settings.
        futures.wait(app.storing, PATIENCE)
        launcher.close()
