"""A review's line of moves as a list, whose cursor takes the table through them."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.chameleon.move_words import action, destination
from engine.chameleon.preview import Step
from engine.words import capitalized, spoken
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.widgets.menu import Choices

from . import art
from .moment import Moment
from .scene import Scene, arrows_of


def _entry(step: Step) -> Entry:
    """Choosing it does nothing more than the cursor has."""
    before, move, _ = step
    parts = capitalized(action(before, move))
    onto = f": {spoken(destination(before, move.onto))}" if isinstance(move, m.Feeding) else ""
    return Entry(spoken(parts), does=lambda: None, detail=f"{spoken(parts)}{onto}.", parts=parts)


class StepList(Choices):
    def __init__(self, title: str, start: Moment, line: Sequence[Step]) -> None:
        entries = [*map(_entry, line)]
        super().__init__(title, lambda: entries, caption=lambda entry: art.pictured(entry.parts))
        # The end of a turn leads into the next player's.
        views = [step.before if step.move == m.EndTurn() else step.after for step in line]
        self._moments = [Moment(replace(start.now, view=view), ()) for view in views]
        self._start, self._line = start, line

    def shown(self) -> tuple[Moment, Scene]:
        """The position after the move under the cursor, with that move's arrow."""
        at = self.index or 0
        moment = self._moments[at]
        return moment, self._start.position._replace(view=moment.view, arrows=arrows_of(self._line[at : at + 1]))
