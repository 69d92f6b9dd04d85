"""Runs an app without a terminal, presses its keys and reads its screen."""

import asyncio
from contextlib import asynccontextmanager
from copy import copy

from textual import events

from chameleon_tui.__main__ import PLUGIN as CHAMELEON_PLUGIN
from chameleon_tui.tui.modals import SpaceModal
from engine.lizard.components import CREATURES
from engine.players import parse_players
from lizard_tui.__main__ import PLUGIN as LIZARD_PLUGIN
from lizard_tui.tui.widgets.hand import PickModal
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.table import Table
from tabletop_tui.storage.settings import SettingsFile
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.curtain import Curtain
from tests.terminal import PATIENCE

PLUGINS = {"lizard": LIZARD_PLUGIN, "chameleon": CHAMELEON_PLUGIN}
SIZES = [(80, 24), (120, 36), (160, 48)]


class Sitting:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self.pressed = 0

    @property
    def page(self):
        return self.app.page

    @property
    def match(self):
        return self.app.launcher.table.match

    def wait(self, seconds):
        """Moves the app's clock on. No time passes."""
        self.app.clock.now += seconds

    async def send(self, *messages):
        handled = asyncio.Event()
        for message in messages:
            self.app.post_message(message)
        if self.app.call_later(handled.set):
            await self.until(lambda: handled.is_set() or not self.app.is_running or self.app.fault, poll=0)
        assert not self.app.fault, repr(self.app.fault)

    async def press(self, *keys):
        """The pilot's way, less its pause after each key."""
        self.pressed += len(keys)
        await self.send(*(events.Key(key, key if len(key) == 1 else None) for key in keys))

    async def click(self, x, y):
        await self.send(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))

    async def click_on(self, text):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if text in line)
        await self.click(line.index(text), y)

    async def until(self, condition, poll=0.005):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await asyncio.sleep(poll)

    @property
    def cells(self):
        """The window, with the panels laid over each other as the page stacks them."""
        window = Canvas(*self.app.size)
        page = self.page
        placed = page.layout.arrange(page, page.everything(), self.app.size)
        for placement in sorted(placed, key=lambda each: each.order):
            assert self.app.size.region.contains_region(placement.region)
            window.paste(placement.widget.canvas, placement.region.x, placement.region.y)
        return window.rows

    @property
    def text(self):
        """With all styling stripped."""
        return "\n".join("".join(self.app.palette[cell][0] for cell in row).rstrip() for row in self.cells)

    async def choose(self, *labels):
        for label in labels:
            await self._to_entry(lambda entry, label=label: entry.label.startswith(label))

    async def _to_entry(self, wanted):
        menu = self.page.modal
        index = next(index for index, entry in enumerate(menu.entries) if wanted(entry))
        await self.press(*["down"] * ((index - menu.index) % len(menu.entries)), "enter")

    async def lift(self):
        self.wait(1)
        await self.press("enter")

    async def make(self, move, done):
        """Works toward the move with arrows and Enter alone, until `done()`."""
        for _ in range(8):
            modal = self.page.modal
            if done():
                return
            if isinstance(modal, Curtain):
                await self.lift()
            elif isinstance(modal, PickModal):
                self.wait(1)
                await self.press(*["right"] * CREATURES.index(move.creature), "enter")
            elif isinstance(modal, SpaceModal):
                [space] = {at for at, found in modal.entries.items() for entry in found if move in entry.moves()}
                await self.press(*arrows_to(modal.cursor, space), "enter")
            elif not isinstance(modal, Choice):
                await self.press("enter")
            elif any(move in entry.moves() for entry in modal.entries):
                await self._to_entry(lambda entry: move in entry.moves())
            else:
                await self.choose("Cards")
        raise AssertionError(f"{move} was not reached:\n{self.text}")

    async def play(self, move):
        made = len(self.match.steps)
        await self.make(move, lambda: len(self.match.steps) > made)
        assert self.match.steps[made].move == move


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


class _Clock:
    now = 0.0

    def __call__(self):
        return self.now


@asynccontextmanager
async def sit(game, players=None, *, seat=None, seed=1, size=(80, 24), theme=None, ascii_only=False, animation=False):
    """`game` is a game's key or a match. `seat` makes a seat from the launcher; without it, the start screen opens."""
    plugin = PLUGINS[game if isinstance(game, str) else game.game.key]
    launcher = Launcher(plugin, seed=seed)
    if not isinstance(game, str):
        launcher.table = Table(game)
        first = launcher.table.join(players or launcher.table.humans)
    elif players:
        first = launcher.new_game(parse_players(plugin.game, players.split(",")))
    else:
        first = seat and seat(launcher)
    settings = SettingsFile.load(plugin).with_flags(theme, ascii_only, False, not animation)
    app = plugin.app()(plugin, settings, launcher, first)
    app.clock = _Clock()
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            yield Sitting(app, pilot)
    finally:
        launcher.close()
