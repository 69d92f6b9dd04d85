"""Runs an app on the terminal."""

import asyncio
import os
import signal
import sys
from concurrent.futures import wait
from contextlib import suppress
from functools import partial

from tabletop_tui.session.shutdown import STOP_SIGNALS, Stopped
from tabletop_tui.storage.waiting import HUNG_SECONDS

from .base_app import BaseApp, Exit
from .terminal.patches import release_apps

_JOB_CONTROL = [getattr(signal, name) for name in ("SIGTSTP", "SIGCONT") if hasattr(signal, name)]


def run_app(app: BaseApp) -> Exit:
    # Left over from another window, these would override this one's real size.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    # A bot thinks on a thread, which would otherwise keep the keyboard waiting 5 ms at a time.
    sys.setswitchinterval(0.0005)
    stops = (*STOP_SIGNALS, signal.SIGINT)
    handlers = {number: signal.getsignal(number) for number in (*stops, *_JOB_CONTROL)}

    async def run() -> None:
        loop = asyncio.get_running_loop()
        for number in stops:
            with suppress(NotImplementedError):  # Windows has no such handlers.
                loop.add_signal_handler(number, partial(app.stop, Stopped(number)))
        try:
            await app.run_async()
        finally:
            for number, handler in handlers.items():
                with suppress(NotImplementedError):
                    loop.remove_signal_handler(number)
                # A hangup often comes twice, and the game is about to be saved.
                signal.signal(number, signal.SIG_IGN if app.fault and number in stops else handler)

    asyncio.run(run())
    release_apps()
    wait(app.storing, HUNG_SECONDS)
    if app.fault:
        raise app.fault
    if app.farewell:
        print(app.farewell)
    return app.return_value or "quit"
