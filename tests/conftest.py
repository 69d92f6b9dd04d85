import gc
import signal

import pytest

from tabletop_tui.session.shutdown import STOP_SIGNALS


@pytest.fixture(autouse=True)
def process_left_alone():
    """The command line takes over the signals and the garbage collector of the process that runs it."""
    handlers = {number: signal.getsignal(number) for number in (*STOP_SIGNALS, signal.SIGINT)}
    yield
    gc.enable()
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test, and every process that it starts, away from the real user's files and terminal."""
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    for name in ("NO_COLOR", "COLORFGBG", "COLUMNS", "LINES", "TERM_PROGRAM", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return tmp_path
