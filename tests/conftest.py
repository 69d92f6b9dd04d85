import gc
import random
import signal
import time
from types import SimpleNamespace

import hypothesis
import pytest

from engine import chance, record
from engine.chameleon.review import report
from tabletop_tui.session.secrecy import finished_record
from tabletop_tui.session.shutdown import STOP_SIGNALS
from tabletop_tui.storage import waiting
from tabletop_tui.tui import base_app
from tests.engine.review.games import finished, stages
from tests.terminal import PATIENCE

hypothesis.settings.register_profile("seeded", derandomize=True, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_collection_finish():
    """The garbage collector would otherwise keep looking through all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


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


@pytest.fixture(autouse=True)
def around_noon():
    """In a time zone where it is, so that no test runs into midnight or a change of the clocks."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"NOON{time.gmtime().tm_hour - 12:+}")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture(autouse=True)
def same_luck_every_run(monkeypatch):
    """Games with no seed still differ from each other."""
    monkeypatch.setattr(chance, "os", SimpleNamespace(urandom=random.Random(0).randbytes))
    random.seed(0)


@pytest.fixture(autouse=True)
def patient_with_the_disk(monkeypatch):
    """A busy machine's disk is not taken for one that is slow or has hung."""
    monkeypatch.setattr(base_app, "_FIRST_FRAME_SECONDS", PATIENCE)
    monkeypatch.setattr(waiting, "HUNG_SECONDS", PATIENCE)


@pytest.fixture
def finished_save(tmp_path, monkeypatch):
    """A finished game of Chameleon, whose verdicts are worked out once for all the tests."""
    judged, reviews, data = stages(), report.reviews, record.dump(finished())
    known = data, finished_record(finished())  # A table hands its game over without the seed.
    monkeypatch.setattr(report, "reviews", lambda given: iter(judged) if given in known else reviews(given))
    path = tmp_path / "finished.json"
    path.write_bytes(data)
    return path
