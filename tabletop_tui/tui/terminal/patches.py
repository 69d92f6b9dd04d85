"""Our changes to Textual. Each has a case that fails without it, in tests/tui/test_terminals.py or the benchmarks."""

import sys
from collections.abc import Callable, Collection
from typing import Any, Self, TypeVar

import textual.screen
from rich.console import RenderableType
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.driver import Driver
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from .frames import Encoded, Frames
from .sequences import SequenceReader

T = TypeVar("T")
A = TypeVar("A")

_PARSED_STYLES: LRUCache[tuple[object, ...], list[RuleSet]] = LRUCache(256)


def apply() -> type[Driver] | None:
    """Changes Textual for the whole process, and returns the driver to use if not the stock one."""
    # At the stock 60 frames a second, a key can wait 16 ms for its repaint. The timer sleeps while nothing changes.
    textual.screen.UPDATE_PERIOD = 1 / 2000  # type: ignore[misc]
    # Or a terminal would send its size as input, which is not believed, and no longer as a signal.
    textual.constants.SMOOTH_SCROLL = False  # type: ignore[misc]
    if sys.platform == "win32":
        from textual.drivers import win32

        win32.XTermParser = SequenceReader  # type: ignore[attr-defined, assignment]
        return None
    else:  # noqa: RET505  For mypy, which checks this half on other platforms only.
        from textual.drivers import linux_driver

        from .driver import TerminalDriver

        # The kitty keyboard protocol is read but not asked for: a terminal left in it after `kill -9` is unusable.
        for flag in ("DISAMBIGUATE_ESCAPE_CODES", "REPORT_ALL_KEYS", "REPORT_ASSOCIATED_TEXT"):
            setattr(linux_driver, f"KITTY_{flag}", 0)
        return TerminalDriver


def release_apps() -> None:
    """Textual's cache of parsed keys would keep every app that has run, and a guest of a club runs many."""
    XTermParser._parse_extended_key.cache_clear()


class PatchedScreen(Screen[T], inherit_bindings=False):
    # Textual would repaint the whole window whenever a menu takes the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def composited(self, rows: Collection[int]) -> dict[int, Strip]:
        """Those rows as they are drawn. Textual's own way to show them under a modal takes several times as long."""
        crop = Region(0, min(rows), self.outer_size.width, max(rows) + 1 - min(rows))
        chops = self._compositor._render_chops(crop, rows.__contains__)
        return {y: Strip.join(chops[y].values()) for y in rows}

    def _on_timer_update(self) -> None:
        # Textual would forget every changed widget, although only a few regions of the screen are to be repainted,
        # and would draw those in a second frame after a layout.
        if self._repaint_required:
            self._repaint_required = False
            self._dirty_widgets.add(self)
        super()._on_timer_update()

    def _screen_resized(self, size: Size) -> None:
        super()._screen_resized(size)
        self.check_idle()  # A modal's resizing pauses the repaints of the screens below, and nothing resumes them.

    def on_unmount(self) -> None:
        # This cache of Textual's would keep all that the last 1,024 widgets drew, long after their screens have closed.
        StylesCache.get_inner_outer.cache_clear()

    def update_pointer_shape(self) -> None:
        """It never changes, and a terminal that does not know the sequence would print it."""

    def _compositor_refresh(self) -> None:
        if self.app._batch_count:  # Textual would draw it all, and throw that away.
            self._repaint_required = True
            return
        if self.is_active:
            super()._compositor_refresh()
            return
        # Under a modal, Textual would mark this screen for another repaint at each one, without end.
        if dirty := self._compositor._dirty_regions:
            self.app.screen.refresh(*dirty)
            dirty.clear()
        self._dirty_widgets.clear()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        # A layout itself repaints whatever has moved.
        return super().refresh(*regions, repaint=repaint and not layout, layout=layout, recompose=recompose)


class PatchedApp(App[T], inherit_bindings=False):
    def __init__(self, css_path: Any = None) -> None:
        super().__init__(apply(), css_path)
        # Unused, and each costs a widget on every screen.
        self._disable_tooltips = self._disable_notifications = True
        # Textual would parse the style sheets again for each app, and so for each guest of a club.
        self.stylesheet._parse_cache = _PARSED_STYLES
        self.fault: BaseException | None = None
        """Kept for the caller to report. Textual prints every local variable, hands included."""
        self._frames = Frames(Size(0, 0))

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or getattr(error, "error", error)  # A worker's comes wrapped.
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    @property
    def unsettled(self) -> bool:
        """Whether a message is on its way."""
        mounting = bool(self.screen_stack) and not self.screen.is_mounted
        return mounting or any(pump.message_queue_size for pump in (self, *self._registry))

    def _end_batch(self) -> None:
        super()._end_batch()
        for screen in self.screen_stack:  # Or one whose frame was held back would wait for the next key.
            screen.check_idle()

    def open_dialog(self, dialog: Screen[A], answered: Callable[[A | None], None] | None = None) -> None:
        """Textual would hand the answer to whichever screen is handling a message now, which may close before then."""
        with self._context():
            self.push_screen(dialog, answered)

    def send(self, sequence: str) -> None:
        """Straight to the terminal."""
        if self._driver:
            self._driver.write(sequence)

    def repaint(self) -> None:
        """Sends the whole window again."""
        self._frames = Frames(Size(0, 0))
        self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, LayoutUpdate | ChopsUpdate) and not self._batch_count:
            if self._frames.size != screen.outer_size:
                self._frames = Frames(screen.outer_size)
            changes = self._frames.changes(renderable)
            # With none, the caret may still have moved.
            renderable = Encoded(changes) if changes or self.cursor_position else None  # type: ignore[assignment]
        super()._display(screen, renderable)
