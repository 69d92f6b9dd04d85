"""Textual's driver for Linux and macOS, which still starts, stops and handles job control."""

import os
import select
import sys
import threading
from contextlib import suppress
from typing import Any

from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from .sequences import SequenceReader

assert sys.platform != "win32"


class TerminalTaken(Message):
    """The game has the terminal again, after job control. What the terminal shows is unknown."""


class TerminalLost(Message):
    """The terminal has closed."""


class _Output:
    """Standard output. Textual draws on standard error, and hangs once a write has failed."""

    def write(self, text: str) -> None:
        with suppress(OSError):
            sys.__stdout__.write(text)  # type: ignore[union-attr]

    def flush(self) -> None:
        with suppress(OSError):
            sys.__stdout__.flush()  # type: ignore[union-attr]


class _SelectableEvent(threading.Event):
    def __init__(self) -> None:
        super().__init__()
        self.readable, self.writable = os.pipe()

    def set(self) -> None:
        super().set()
        os.write(self.writable, b".")

    def clear(self) -> None:
        super().clear()
        os.read(self.readable, 64)


class TerminalDriver(LinuxDriver):
    exit_event: _SelectableEvent

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._file = _Output()  # type: ignore[assignment]
        self.exit_event = _SelectableEvent()

    def start_application_mode(self) -> None:
        # After SIGSTOP, which cannot be caught, it is started again without having been stopped.
        reader, modes = self._key_thread, self.attrs_before
        if running := bool(reader and reader.is_alive()):
            self.exit_event.set()
            reader.join()  # type: ignore[union-attr]
            self.exit_event.clear()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if running:
            self.attrs_before = modes
        if reader:
            self.send_message(TerminalTaken())

    def stop_application_mode(self) -> None:
        # On a terminal with no second screen, an open hand would stay in view.
        self.write("\x1b[0m\x1b[2J\x1b[H")
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        """Textual's dies of a byte that is not UTF-8, spins on a lost terminal, and wakes ten times a second."""
        reader = SequenceReader(sys.stdin.encoding)
        while True:
            ready, _, _ = select.select([self.fileno, self.exit_event.readable], [], [], reader.patience)
            if self.exit_event.is_set():
                return
            data = b""
            if ready:
                with suppress(OSError):
                    data = os.read(self.fileno, 4096)
                if not data:
                    self.send_message(TerminalLost())
                    return
            for message in reader.feed(data) if data else reader.tick():
                self.process_message(message)
