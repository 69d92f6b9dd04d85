"""The secret pick: four large cards."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from engine.lizard.components import CREATURES
from engine.lizard.moves import Pick
from lizard_tui.tui import art
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.curtain import REPEAT_SECONDS
from tabletop_tui.tui.widgets.modal import Modal

NUMBERS = {str(number): Pick(creature) for number, creature in enumerate(CREATURES, 1)}
_DOUBLE_PRESS_SECONDS = 0.3


class PickModal(Modal):
    """Always opens on the first card, and a number picks without moving the cursor: neither shows a choice."""

    docked = sticky = True

    def __init__(self, name: str, then: Callable[[Pick], None], wary: bool) -> None:
        """`wary` is for one that an Enter has just opened, where a second may be a slip."""
        super().__init__()
        self._player, self._then = name, then
        self._index = 0
        self._wary = wary

    def wanted_size(self, room: Region) -> tuple[int, int]:
        return room.size

    def subject(self) -> object:
        return self._index

    def paint(self, canvas: Canvas) -> None:
        self.entitle(canvas, f"{self._player}, pick a card")
        times = 2 if canvas.height >= 16 and canvas.width >= 130 else 1
        width, height = min(13 * times + 10, (canvas.width - 4) // 4), min(canvas.height - 2, 6 * times + 4)
        top = (canvas.height - height) // 2
        for index, (number, pick) in enumerate(NUMBERS.items()):
            x, chosen = (canvas.width - 4 * width) // 2 + index * width, index == self._index
            canvas.fill(x + 1, top + 1, width - 3, height - 2, "leaf2")
            canvas.frame(x, top, width - 1, height, "cursor" if chosen else "line", chosen)
            picture = art.CREATURES[pick.creature][2].scaled(times)
            ink = art.CREATURE_INKS[pick.creature]
            canvas.picture(
                x + (width - 1 - picture.width) // 2, top + (height - picture.height) // 2, picture, ink, "green"
            )
            star = "*" * (self.page.suggested == pick)
            label = f" {star}{self.page.tabletop.keymap.label(number)} {pick.creature.title()} "
            span = Span(label, "ground", BOLD, "select") if chosen else Span(label, ink, BOLD)
            canvas.center(top + height - 1, [span], x, width - 1)
            canvas.spot(x, top, width - 1, height, pick)

    def key_hints(self) -> Sequence[KeyHint]:
        numbers = "".join(self.page.tabletop.keymap.label(number) for number in NUMBERS)
        return [("arrows", "choose"), ("select", "pick"), ("1-4" if numbers == "1234" else numbers, "pick unseen")]

    def press(self, press: Press) -> bool:
        steps = {"left": -1, "up": -1, "right": 1, "down": 1}
        if press.action in steps:
            self._index, self._wary = (self._index + steps[press.action]) % len(CREATURES), False
        elif press.action == "select":
            app = self.page.tabletop
            if not self._wary or app.clock() - app.last_select >= _DOUBLE_PRESS_SECONDS:
                self._then(Pick(CREATURES[self._index]))
            self._wary = self._wary and app.clock() - app.last_select < REPEAT_SECONDS
        elif press.action in NUMBERS:
            self._then(NUMBERS[press.action])
        else:
            return False
        return True

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Pick):
            self._then(meaning)
