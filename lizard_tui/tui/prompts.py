"""The curtain and the pick. A digit picks from either, and is the page's to handle."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from engine.lizard.components import CREATURES, MOODS
from engine.lizard.rules import Pick
from tabletop_tui.session.seat import Coach
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.screens.curtain import Curtain, Prompt
from tabletop_tui.tui.widgets.bars import KeyHint

from .art.lizards import Racer
from .widgets.cards import Cards, Picking

DIGITS = {str(number): Pick(creature) for number, creature in enumerate(CREATURES, 1)}
_DIGIT_BINDINGS = bind(*DIGITS, does="""page('key("{}")')""")


def digit_hints(app: BaseApp) -> list[KeyHint]:
    """None in a narrow window, where a hint is a button for one key."""
    remapped = any(app.keymap.keys[digit] != digit for digit in DIGITS)
    return [] if app.narrow else [(" ".join(map(app.keymap.label, DIGITS)) if remapped else "1-4", "pick unseen")]


class PickCurtain(Curtain):
    BINDINGS = _DIGIT_BINDINGS + bind(up="page('menu')")

    def key_hints(self) -> Sequence[KeyHint]:
        return [*super().key_hints(), *digit_hints(self.app)]


class PickDialog(Prompt[Pick]):
    """Always opens on the first card, and a digit picks without moving the cursor: neither shows a choice."""

    BINDINGS = _DIGIT_BINDINGS + bind(left="step(-1)", up="step(-1)", right="step(1)", down="step(1)", select="pick")

    def __init__(self, racer: Racer, coach: Coach[Pick] | None, tray: Callable[[], Region]) -> None:
        self._racer, self._coach, self._index, self._cards = racer, coach, 0, Cards()
        super().__init__(self._cards, tray)

    def present(self) -> None:
        super().present()
        label, coach = self.app.keymap.label, self._coach
        wanted = coach.move.creature if coach and coach.move else None
        way = CREATURES.index(wanted) - self._index if wanted else 0
        action = "right" if way > 0 else "left" if way < 0 else "select"
        mood = next((mood for mood in MOODS if coach and coach.points == mood), None)
        picking = Picking(self._racer, action, label(action), tuple(map(label, DIGITS)), wanted, mood)
        self.put(self._cards, picking, CREATURES[self._index])

    def wanted(self) -> str:
        return self._coach.say if self._coach else "Which creature will the tiles show most?"

    def key_hints(self) -> Sequence[KeyHint]:
        return [("arrows", "choose"), ("select", "pick"), *digit_hints(self.app)]

    def action_step(self, step: int) -> None:
        self._index = (self._index + step) % len(CREATURES)

    def action_pick(self) -> None:
        self.clicked(Pick(CREATURES[self._index]))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Pick):
            self.guarded(partial(self.answer, meaning))
