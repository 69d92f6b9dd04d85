"""Waiting for a disk that may never answer."""

import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from engine.game import Refusal

T = TypeVar("T")

HUNG_SECONDS = 3.0
"""The longest that anyone waits for one write."""
HUNG = "the disk is not answering"


def start_daemon(work: Callable[[], object], name: str) -> threading.Thread:
    """A thread that takes no signal. Handed one as a stopped job goes on, it would leave the main thread asleep."""

    def run() -> None:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        work()

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


def in_daemon(work: Callable[[], T]) -> Future[T]:
    """Python waits for an executor's threads as it exits, however long a disk or a host hangs. For this it does not."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    future.set_running_or_notify_cancel()
    start_daemon(run, "background")
    return future


def bounded(work: Callable[[], T]) -> T:
    """Its result, or a Refusal if the disk hangs."""
    try:
        return in_daemon(work).result(HUNG_SECONDS)
    except TimeoutError:
        raise Refusal(f"Not saved: {HUNG}.") from None
