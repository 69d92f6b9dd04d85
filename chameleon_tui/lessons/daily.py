"""The found puzzles, put into words."""

from engine.chameleon.bots.solver import Idea
from engine.chameleon.imagine import NO_DICE
from engine.chameleon.puzzles import book
from engine.chameleon.puzzles.finder import Found
from engine.chameleon.state import PENALTY
from engine.words import listed
from tabletop_tui.session.tutorial import Puzzle, PuzzleSource

from .positions import reaching

_IDEAS: dict[Idea, str] = {
    "scare": "a bug that you scare to the right place",
    "snake": "a snake's move",
    "card": "a card",
    "trade": "a trade",
    "color": "a change of color",
}


def _puzzle(found: Found) -> Puzzle:
    start = found.position
    me = start.chameleons[0]
    say = f"You have {me.score}, so reach {me.score + found.gain}."
    if any(claim.needs for claim in me.tableau):
        say += f" An objective counts -{PENALTY} until it is complete."
    say += " There is no waiting, no look at the deck and no card to draw."
    nudge = f"It takes {listed(_IDEAS[idea] for idea in found.ideas)}."
    task = f"Score {found.gain} points this turn."
    return reaching(me.score + found.gain, start, NO_DICE, title="", say=say, task=task, nudge=nudge)


SOURCE = PuzzleSource(
    tuple(book.LEVELS),
    lambda day: _puzzle(book.of_the_day(day)),
    lambda level, number: _puzzle(book.of_level(level, number)),
)
