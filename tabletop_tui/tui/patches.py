"""Every place where we reach past Textual's public API. tests/screen/test_workarounds.py watches each one."""

import asyncio
import codecs
import os
import select
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

import textual.screen
from rich.console import Console
from rich.style import Style
from textual import constants
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.driver import Driver
from textual.events import Resize
from textual.strip import Strip

# The palette has already suited its colors to the terminal, so none may be converted again.
constants.COLOR_SYSTEM = "truecolor"  # type: ignore[misc]
# With this protocol, Shift alone counts as a key, and a terminal left in it after `kill -9` is unusable.
constants.DISABLE_KITTY_KEY = True  # type: ignore[misc]
# Window sizes come from the system alone, never from input, which a guest could use to claim any size.
constants.SMOOTH_SCROLL = False  # type: ignore[misc]
# At the stock 60 frames a second, a key can wait 16 ms for its repaint. The timer sleeps while nothing changes.
textual.screen.UPDATE_PERIOD = 1 / 500  # type: ignore[misc]


@lru_cache(maxsize=4096)
def _restyle(old: Style | None, new: Style) -> str:
    """The shortest way from one of our styles to the next."""
    fresh = old is None or (old.bold, old.reverse, old.color is None) != (new.bold, new.reverse, new.color is None)
    codes = ["0", *["1"] * bool(new.bold), *["7"] * bool(new.reverse)] if fresh else []
    if new.color and (fresh or (old and old.color != new.color)):
        codes += new.color.get_ansi_codes()
    if new.bgcolor and (fresh or (old and old.bgcolor != new.bgcolor)):
        codes += new.bgcolor.get_ansi_codes(foreground=False)
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _encode(runs: Iterable[tuple[int, int, Iterable[Strip]]]) -> str:
    """Takes strips with their row and column. Stock Textual sends both colors, and a reset, with every segment."""
    parts, current = [], None
    for y, x, strips in runs:
        parts.append(f"\x1b[{y + 1};{x + 1}H")
        for text, style, _ in chain.from_iterable(strips):
            style = style or Style.null()
            parts += (text,) if style is current else (_restyle(current, style), text)
            current = style
    return "".join(parts) + "\x1b[0m"


def _render_all(self: LayoutUpdate, console: Console) -> str:
    return _encode((y, self.region.x, strips) for y, strips in enumerate(self.strips, self.region.y))


def _render_changes(self: ChopsUpdate, console: Console) -> str:
    """Sends just the changed cells. Stock Textual resends each row from the widget's left edge."""

    def cropped(y: int, first: int, last: int) -> Iterator[Strip]:
        for end, (start, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=True):
            if strip is not None and start < last and end > first:
                yield strip.crop(max(0, first - start), min(end, last) - start)

    return _encode((y, first, cropped(y, first, last)) for y, first, last in self.spans)


LayoutUpdate.render_segments = _render_all  # type: ignore[method-assign]
ChopsUpdate.render_segments = _render_changes  # type: ignore[method-assign]


class QuietApp(App[None]):
    """Keeps a fault for its caller to report. Stock Textual prints every local variable, hands included."""

    def __init__(self) -> None:
        super().__init__(driver_class=None if sys.platform == "win32" else _sturdy_driver(), ansi_color=True)
        # Unused, and each costs a widget on every screen.
        self._disable_tooltips = self._disable_notifications = True
        self.fault: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    def lose_terminal(self) -> None:
        raise NotImplementedError


class _Output:
    """Standard output, where stock Textual draws on standard error and hangs once a write has failed."""

    def write(self, text: str) -> None:
        with suppress(OSError):
            sys.__stdout__.write(text)  # type: ignore[union-attr]

    def flush(self) -> None:
        with suppress(OSError):
            sys.__stdout__.flush()  # type: ignore[union-attr]


class _WakingEvent(threading.Event):
    """An event that `select` can wait for."""

    def __init__(self) -> None:
        super().__init__()
        self.readable, self._writable = os.pipe()

    def set(self) -> None:
        super().set()
        os.write(self._writable, b".")


def _sturdy_driver() -> type[Driver]:
    from textual._xterm_parser import XTermParser
    from textual.drivers.linux_driver import LinuxDriver

    class SturdyDriver(LinuxDriver):
        """The stock one dies of a byte that is not UTF-8, spins on a lost terminal, and polls while idle."""

        exit_event: _WakingEvent

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            self._file = _Output()  # type: ignore[assignment]
            self.exit_event = _WakingEvent()
            # The stock handlers start a second input thread at any SIGCONT, and come back to a blank screen.
            signal.signal(signal.SIGTSTP, signal.SIG_IGN)
            asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, self._app.refresh)

        def stop_application_mode(self) -> None:
            # On a terminal with no second screen, an open hand would stay in view.
            self.write("\x1b[0m\x1b[2J\x1b[H")
            super().stop_application_mode()

        def run_input_thread(self) -> None:
            parser = XTermParser()
            decode = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore").decode
            timeout = None
            while not self.exit_event.is_set():
                ready, _, _ = select.select([self.fileno, self.exit_event.readable], [], [], timeout)
                # A lone Escape is known only by the silence after it.
                timeout = constants.ESCAPE_DELAY + 0.005 if ready else None
                text = ""
                if self.exit_event.readable in ready:
                    os.read(self.exit_event.readable, 1)
                elif ready:
                    data = b""
                    with suppress(OSError):
                        data = os.read(self.fileno, 4096)
                    if not data:
                        self._app.call_later(self._app.lose_terminal)  # type: ignore[attr-defined]
                        return
                    text = decode(data)
                try:
                    for message in parser.feed(text) if text else parser.tick():
                        if not isinstance(message, Resize):
                            self.process_message(message)
                except (ValueError, ArithmeticError, LookupError):
                    parser = XTermParser()  # A sequence with numbers out of all range.

    return SturdyDriver
