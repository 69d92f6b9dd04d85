import os
import threading
from types import SimpleNamespace

import pytest

from tests.terminal import PATIENCE


@pytest.fixture
def disk(monkeypatch, home):
    """Set `error` and every write fails with it, or clear `answers` and each hangs, except in the `spare` folder."""
    disk = SimpleNamespace(error=None, answers=threading.Event(), spare=home / "spare")
    disk.spare.mkdir()
    disk.answers.set()
    replace = os.replace

    def failing(source, target):
        if target.parent != disk.spare:
            assert disk.answers.wait(PATIENCE)
            if disk.error:
                raise disk.error
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    yield disk
    disk.answers.set()
