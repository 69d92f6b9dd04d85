"""Lets a search on a thread stand still. Python runs one thread at a time, so it would halve the speed of a key."""

from collections.abc import Callable
from contextvars import ContextVar

pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)
"""A search calls its thread's function between steps, and goes on when that returns."""
