import gc
import signal

import pytest

from tabletop_tui.survival import STOP_SIGNALS


@pytest.fixture(autouse=True)
def process_left_alone():
    """The command line takes over the signals and the garbage collector of the process that runs it."""
    handlers = {number: signal.getsignal(number) for number in (*STOP_SIGNALS, signal.SIGINT)}
    yield
    gc.enable()
    for number, handler in handlers.items():
        signal.signal(number, handler)
