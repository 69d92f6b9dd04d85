"""Waiting for a disk that may never answer."""

import threading
from collections.abc import Callable
from typing import TypeVar

from engine.game import Refusal

T = TypeVar("T")

HUNG_SECONDS = 3.0
"""The longest that anyone waits for one write."""
HUNG = "the disk is not answering"


def bounded(work: Callable[[], T]) -> T:
    """Its result, or a Refusal if the disk hangs. An executor's thread would hold up the exit; a daemon does not."""
    from concurrent.futures import Future

    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="disk", daemon=True).start()
    try:
        return future.result(HUNG_SECONDS)
    except TimeoutError:
        raise Refusal(f"Not saved: {HUNG}.") from None
