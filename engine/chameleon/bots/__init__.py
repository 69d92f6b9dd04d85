"""Computer players and hints. Each works from its seat's view alone."""

from .hints import hint
from .levels import LEVELS, bot

__all__ = ["LEVELS", "bot", "hint"]
