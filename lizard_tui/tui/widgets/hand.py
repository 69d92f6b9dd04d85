"""The secret pick: four large cards."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.widget import Widget

from engine.lizard.components import CREATURES
from engine.lizard.moves import Pick
from lizard_tui.tui import art
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span
from tabletop_tui.tui.screens.curtain import Prompt
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.panel import Panel

NUMBERS = {str(number): Pick(creature) for number, creature in enumerate(CREATURES, 1)}


class Cards(Panel[tuple[str, int, Pick | None, tuple[str, ...]]]):
    ground = "panel"

    def draw(self, canvas: Canvas, subject: tuple[str, int, Pick | None, tuple[str, ...]]) -> None:
        name, cursor, suggested, keys = subject
        canvas.frame(0, 0, canvas.width, canvas.height, "accent")
        canvas.put(2, 0, f" {name}, pick a card ", "accent", BOLD)
        times = 2 if canvas.height >= 16 and canvas.width >= 130 else 1
        width, height = min(13 * times + 10, (canvas.width - 4) // 4), min(canvas.height - 2, 6 * times + 4)
        top = (canvas.height - height) // 2
        for index, pick in enumerate(NUMBERS.values()):
            x, chosen = (canvas.width - 4 * width) // 2 + index * width, index == cursor
            canvas.fill(x + 1, top + 1, width - 3, height - 2, "leaf2")
            canvas.frame(x, top, width - 1, height, "cursor" if chosen else "line", chosen)
            picture = art.CREATURES[pick.creature][2].scaled(times)
            ink = art.CREATURE_INKS[pick.creature]
            canvas.picture(
                x + (width - 1 - picture.width) // 2, top + (height - picture.height) // 2, picture, ink, "green"
            )
            star = "*" * (suggested == pick)
            label = f" {star}{keys[index]} {pick.creature.title()} "
            span = Span(label, "ground", BOLD, "select") if chosen else Span(label, ink, BOLD)
            canvas.center(top + height - 1, [span], x, width - 1)
            canvas.spot(x, top, width - 1, height, pick)


class PickDialog(Prompt[Pick]):
    """Always opens on the first card, and a number picks without moving the cursor: neither shows a choice."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(bind("left", "step(-1)"), bind("up", "step(-1)"), bind("right", "step(1)"), bind("down", "step(1)")),
        *(bind(number, f"pick({index})") for index, number in enumerate(NUMBERS)),
        bind("select", "pick"),
    ]

    def __init__(self, name: str, suggested: Pick | None) -> None:
        super().__init__()
        self._player, self._suggested, self._index, self._cards = name, suggested, 0, Cards()

    def body(self) -> Iterable[Widget]:
        yield self._cards

    def present(self) -> None:
        self.put(self._cards, (self._player, self._index, self._suggested, tuple(map(self.app.keymap.label, NUMBERS))))

    def wanted(self) -> str:
        return "Which creature will the tiles show most?"

    def key_hints(self) -> Sequence[KeyHint]:
        numbers = "".join(map(self.app.keymap.label, NUMBERS))
        return [("arrows", "choose"), ("select", "pick"), ("1-4" if numbers == "1234" else numbers, "pick unseen")]

    def action_step(self, step: int) -> None:
        self._index = (self._index + step) % len(CREATURES)

    def action_pick(self, index: int | None = None) -> None:
        self.clicked(Pick(CREATURES[self._index if index is None else index]))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Pick):
            self.guarded(partial(self.answer, meaning))
