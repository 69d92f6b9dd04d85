"""How a run ends: whatever happens, with the game saved, no secret shown and an honest status."""

import errno
import io
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from engine.game import Refusal
from tabletop_tui import __version__
from tabletop_tui.storage.folders import data_folder, log_file, write_privately

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Stopped(BaseException):
    """A signal, or a lost terminal, ended the run."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def _stop(number: int, frame: object) -> NoReturn:
    raise Stopped(number)


def _ignore_signals() -> None:
    """A hangup often comes twice, and the second must not cut the save short."""
    for number in (*STOP_SIGNALS, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)


def _tell(text: str) -> None:
    with suppress(OSError):  # The terminal may be gone.
        print(text, file=sys.stderr, flush=True)


def _log(error: BaseException) -> str:
    """Where the fault happened. Its message and the local variables could hold a hand, so they are left out."""
    report = [f"reptile-games {__version__}, Python {sys.version}\n", *traceback.format_tb(error.__traceback__)]
    with suppress(Refusal):
        for file in (log_file(), data_folder() / log_file().name):  # A service may write only in its data folder.
            with suppress(OSError):
                write_privately(file, "".join([*report, type(error).__name__, "\n"]).encode(errors="replace"))
                return f" The details are in {file}."
    return ""


def _fault(error: BaseException) -> str:
    return f"stopped by a fault of ours ({type(error).__name__}).{_log(error)}"


def _reader_has_gone() -> bool:
    try:
        print(flush=True)
    except OSError:
        return True
    return False


def _prepare_streams(command: str) -> None:
    if sys.stdout is None:
        sys.exit(f"{command}: standard output is closed.")
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A stream that has been read from cannot be configured again.
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")


def run_safely(command: str, run: Callable[[], None], finish: Callable[[], str]) -> int:
    """Runs, then finishes whatever came of it. `finish` saves, and returns why it could not, if so."""
    _prepare_streams(command)
    for number in STOP_SIGNALS:
        if number.name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN:  # Under nohup it stays ignored.
            signal.signal(number, _stop)
    status = 0
    try:
        try:
            run()
            sys.stdout.flush()
        finally:
            _ignore_signals()
    except Refusal as refusal:
        status = 2
        _tell(f"{command}: {refusal}")
    except Stopped as stopped:
        status = stopped.status
    except KeyboardInterrupt:
        status = 128 + signal.SIGINT
    except BrokenPipeError:
        status = 1
    except Exception as error:
        # Each write to a file of ours reports its own failure, so one that comes this far was to the output.
        if isinstance(error, OSError) and error.errno in _NO_ROOM and not error.filename:
            status = 2
            _tell(f"{command}: Cannot write the output: {error.strerror}.")
        elif isinstance(error, OSError) and error.errno == errno.EINVAL and _reader_has_gone():
            status = 1  # Windows reports a closed pipe so.
        else:
            status = 1
            _tell(f"{command}: {_fault(error)}")
    _ignore_signals()  # Again, in case one came in the midst of it.
    try:
        trouble = finish()
    except Exception as error:
        trouble = _fault(error)
    if trouble:
        _tell(f"{command}: {trouble}")
        status = status or 1
    try:
        sys.stdout.flush()
    except OSError:
        # Or Python would report, as it exits, that it cannot flush to a reader who has gone.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return status
