"""Typing at a terminal of our own, on any system but Windows: edited as in a shell, or hidden, and open to news."""

import codecs
import operator
import os
import re
import signal
import string
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from types import FrameType, ModuleType
from typing import Any

from tabletop_tui.session.shutdown import Stopped

assert sys.platform != "win32"

_TALK = re.compile(r"\s*say\s", re.IGNORECASE)
_UNFINISHED_KEY = re.compile(r"\x1b(\[[0-?]*[ -/]*|O)?")
_LOCAL_MODES, _CONTROL_KEYS = 3, 6  # Places in the list that termios gives.
_RETRY_SECONDS, _IDLE_SECONDS = 0.02, 1
"""How often the alarm repeats, with news and without. A signal that finds readline busy waits for the next one."""
_UNBOUND = ("\\C-y", "\\C-xe", *(f"\\e{key}" for key in ("\\C-j", "\\C-m", "y", "~", "&", *string.digits)))
"""Readline's keys that paste what an earlier player erased, repeat without limit, or look up the host's users."""


class _Interrupted(BaseException):
    """Ends the wait for a key, because there is news to tell."""


def _buffer_c_output() -> None:
    """Under PYTHONUNBUFFERED readline writes a prompt letter by letter, and yasr drops lone letters as echoes."""
    if sys.platform == "linux" and getattr(sys.stdout, "write_through", False):
        import ctypes

        libc, size, fully = ctypes.CDLL(None), ctypes.c_size_t(4096), 0
        libc.malloc.restype = ctypes.c_void_p
        libc.setvbuf(ctypes.c_void_p.in_dll(libc, "stdout"), ctypes.c_void_p(libc.malloc(size)), fully, size)


@cache
def _readline() -> ModuleType | None:
    """Loaded late, since it reads TERM once, and a guest's process has a terminal of its own."""
    try:
        import readline
    except ImportError:
        return None
    _buffer_c_output()
    readline.set_auto_history(False)
    readline.set_completer(lambda text, state: None)  # Without one it would list the host's files.
    for key in _UNBOUND:
        readline.parse_and_bind(f'"{key}": ""')
    return readline


class Keyboard:
    """From the first line until `release`, the terminal echoes nothing by itself: what is typed ahead waits unseen."""

    def __init__(self, edits: bool, before_stopping: Callable[[], object]) -> None:
        """Only a terminal that `edits` is sent what moves its cursor. `before_stopping` is for Ctrl+Z."""
        self._editor = _readline() if edits else None
        self._before_stopping = before_stopping
        self._modes: list[Any] = []
        """The terminal's own, while we have it."""
        self._draft = ""
        """What has been typed of the line so far."""
        self._draft_is_secret = False
        self._reading = self._has_news = self._stop_asked = False
        self._arrived: list[Any] = []
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
        signal.signal(signal.SIGTSTP, self._on_ctrl_z)
        signal.signal(signal.SIGCONT, self._on_continue)

    # The terminal's modes

    def take(self, echo: bool = False) -> None:
        if not self._modes:
            with suppress(termios.error):
                termios.tcdrain(0)  # In the background this waits for `fg`, and so for modes that are ours.
                self._modes = termios.tcgetattr(0)
        if not self._modes:
            raise Stopped(signal.SIGHUP)
        modes: list[Any] = [*self._modes[:_CONTROL_KEYS], [*self._modes[_CONTROL_KEYS]]]
        modes[_LOCAL_MODES] &= ~termios.ICANON if echo else ~(termios.ICANON | termios.ECHO)
        modes[_CONTROL_KEYS][termios.VMIN], modes[_CONTROL_KEYS][termios.VTIME] = 1, 0
        _set_modes(modes)

    def release(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)
        modes, self._modes = self._modes, []
        if modes:
            _set_modes(modes)

    def _on_ctrl_z(self, number: int, frame: FrameType | None) -> None:
        if self._reading:  # Readline must hand the terminal back first.
            self._stop_asked = True
            self.interrupt()
        else:
            self._stop()

    def _stop(self) -> None:
        self._stop_asked = False
        self._before_stopping()
        if self._modes:
            _set_modes(self._modes)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, self._on_ctrl_z)

    def _on_continue(self, number: int, frame: FrameType | None) -> None:
        """However we were stopped, the shell hands the terminal back with its echo on."""
        if self._modes:
            self.take()
        self.interrupt()

    # Waiting, and being interrupted

    def interrupt(self) -> None:
        """From any thread."""
        if self._reading:
            self._has_news = True
            signal.setitimer(signal.ITIMER_REAL, 0.001, _RETRY_SECONDS)

    def listen(self) -> None:
        """Call it as the prompt is worded. From then on, `interrupt` ends the next `read`."""
        signal.signal(signal.SIGALRM, self._on_alarm)
        signal.setitimer(signal.ITIMER_REAL, _IDLE_SECONDS, _IDLE_SECONDS)
        self._reading, self._has_news = True, False

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        if self._has_news and frame and frame.f_code is self._wait.__code__ and not self._arrived:
            raise _Interrupted

    def _wait(self, for_input: Callable[[], Any]) -> Any:
        self._arrived = []
        # No signal handler runs between the call and the append, so input that has arrived is never dropped.
        self._arrived.extend(map(operator.call, [for_input]))
        return self._arrived[0]

    def read(self, prompt: str, hidden: bool) -> str | None:
        """A line, or None if it was interrupted. The next call shows again what was typed, unless that is hidden."""
        if not _TALK.match(self._draft) and hidden != self._draft_is_secret:
            self._draft = ""  # A half-typed pick is never shown, and a half-typed command never goes on unseen.
        try:
            self.take()
            line = self._line(prompt, hidden)
        except _Interrupted:
            line, self._draft_is_secret = None, hidden
        else:
            self._draft = ""
        finally:
            self._reading = False
            signal.setitimer(signal.ITIMER_REAL, 0)
        if self._stop_asked:
            self._stop()
        return line

    def _line(self, prompt: str, hidden: bool) -> str:
        if self._editor and not (hidden and not _TALK.match(self._draft)):
            return self._edited(self._editor, prompt)
        print(prompt, end="", flush=True)
        shown = ""
        while True:
            if talking := _TALK.match(self._draft):
                hidden = False
            if talking and self._editor:
                self._echo("\r")
                return self._edited(self._editor, prompt)
            if not hidden:
                self._echo("\b \b" * len(shown[len(self._draft) :]) + self._draft[len(shown) :])
                shown = self._draft
            key = self._key()
            if key in ("\r", "\n"):
                print(flush=True)
                return self._draft
            self._draft = self._after(key)

    def _edited(self, readline: ModuleType, prompt: str) -> str:
        started = []

        def start() -> None:
            readline.insert_text(self._draft)
            started.append(True)

        readline.set_startup_hook(start)
        self.take(echo=True)  # Readline shows what is typed only where the terminal would have.
        try:
            return str(self._wait(partial(input, prompt)))
        finally:
            if started:
                self._draft = readline.get_line_buffer()
            self.take()

    # Typing without readline, which can be erased but not edited

    def _key(self) -> str:
        """One character, or the whole sequence of a key such as Left."""
        key = ""
        while not key or _UNFINISHED_KEY.fullmatch(key):
            if not (byte := self._wait(partial(os.read, 0, 1))):
                raise EOFError
            letter = self._decoder.decode(byte)
            key = key + letter if key != "\x1b" or letter in "[O" else letter
        return key

    def _after(self, key: str) -> str:
        match key:
            case "\x04" if not self._draft:  # Ctrl+D
                raise EOFError
            case "\x7f" | "\b":
                return self._draft[:-1]
            case "\x15":  # Ctrl+U
                return ""
            case "\x17":  # Ctrl+W
                return re.sub(r"\S*\s*$", "", self._draft)
        return self._draft + key if key.isprintable() else self._draft

    def _echo(self, text: str) -> None:
        """Not where the terminal's echo was off to begin with, as in an editor's shell."""
        if self._modes[_LOCAL_MODES] & termios.ECHO:
            os.write(0, text.encode(sys.stdin.encoding, "replace"))

    # The lines that Up recalls

    def remember(self, line: str) -> None:
        if self._editor:
            self._editor.add_history(line)

    def forget(self) -> None:
        if self._editor:
            self._editor.clear_history()


def _set_modes(modes: list[Any]) -> None:
    with suppress(OSError):
        if os.tcgetpgrp(0) != os.getpgrp():
            return  # The shell has the terminal, and would stop us for touching it.
    try:
        termios.tcsetattr(0, termios.TCSANOW, modes)
    except termios.error:
        raise Stopped(signal.SIGHUP) from None
