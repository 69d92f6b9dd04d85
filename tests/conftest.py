import signal

import pytest

from engine import record
from engine.chameleon.review import report
from tabletop_tui.session.secrecy import finished_record
from tabletop_tui.session.shutdown import STOP_SIGNALS
from tests.engine.review.games import finished, stages


@pytest.fixture(autouse=True)
def process_left_alone():
    """The command line takes over the signals of the process that runs it."""
    handlers = {number: signal.getsignal(number) for number in (*STOP_SIGNALS, signal.SIGINT)}
    yield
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


@pytest.fixture
def finished_save(tmp_path, monkeypatch):
    """A finished game of Chameleon, whose verdicts are worked out once for all the tests."""
    judged, reviews, data = stages(), report.reviews, record.dump(finished())
    known = data, finished_record(finished())  # A table hands its game over without the seed.
    monkeypatch.setattr(report, "reviews", lambda given: iter(judged) if given in known else reviews(given))
    path = tmp_path / "finished.json"
    path.write_bytes(data)
    return path
