"""Fails when Textual changes something that tabletop_tui/workarounds.py leans on."""

import inspect

import textual.screen
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual import _xterm_parser, constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Region
from textual.strip import Strip

from tabletop_tui.tui import patches as workarounds


def test_only_the_changed_cells_are_sent():
    red, blue = Style(color="red", bgcolor="black"), Style(color="blue", bgcolor="black")
    row = {0: Strip([Segment("0123456789", red)]), 10: Strip([Segment("abcdefghij", blue)])}
    update = ChopsUpdate([row], [(0, 2, 4), (0, 8, 12)], [[10, 20]])
    assert update.render_segments(Console()) == "\x1b[1;3H\x1b[0;31;40m23\x1b[1;9H89\x1b[34mab\x1b[0m"


def test_a_whole_frame_sends_a_color_only_when_it_changes():
    row = [Strip([Segment("ab", Style(color="red"))])]
    update = LayoutUpdate([row, row], Region(0, 0, 2, 2))
    assert update.render_segments(Console()) == "\x1b[1;1H\x1b[0;31mab\x1b[2;1Hab\x1b[0m"


def test_the_methods_that_we_override_are_still_textuals():
    for name in ("_handle_exception", "_fatal_error", "_print_error_renderables"):
        assert inspect.signature(getattr(App, name)).parameters.keys() == (
            inspect.signature(getattr(workarounds.QuietApp, name)).parameters.keys()
        )
    assert {"_disable_tooltips", "_disable_notifications", "_exit_renderables"} <= vars(App()).keys()


def test_the_settings_that_we_change_are_still_read():
    assert "constants.COLOR_SYSTEM" in inspect.getsource(App.__init__)
    assert "constants.DISABLE_KITTY_KEY" in inspect.getsource(LinuxDriver.start_application_mode)
    assert "UPDATE_PERIOD" in inspect.getsource(textual.screen.Screen)
    assert "constants.SMOOTH_SCROLL" in inspect.getsource(_xterm_parser)
    assert constants.ESCAPE_DELAY > 0


def test_the_driver_still_has_the_parts_that_we_replace():
    source = inspect.getsource(LinuxDriver)
    for part in ("WriterThread(self._file)", "self.exit_event.set()", "self.run_input_thread()"):
        assert part in source
