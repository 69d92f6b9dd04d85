"""The tutorial: one guided turn, and then puzzles."""

from tabletop_tui.session.tutorial import Course

from . import first_turn
from .positions import setup_of
from .puzzles import PUZZLES


def course() -> Course:
    farewell = "That was the last puzzle. Now try a whole game, against the beginner bot."
    return Course(setup_of(first_turn.POSITION), first_turn.POSITION, first_turn.LESSONS, farewell, PUZZLES)
