"""Keeps a small child out of the menu, by a sequence that a grown-up reads from the screen."""

import random
from collections.abc import Sequence

from textual import events

from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span, joined
from tabletop_tui.tui.screens.dialog import Dialog
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.panel import Panel

_ARROWS = {"left": "◄", "up": "▲", "down": "▼", "right": "►"}
_LENGTH = 5
_READING_SECONDS = 0.5  # A key sooner than this comes from someone who has not read the sequence.
_BUTTON = 8


def _sequence() -> list[str]:
    """No arrow follows itself, since that could be a held key."""
    arrows: list[str] = []
    while len(arrows) < _LENGTH:
        arrows.append(random.choice([arrow for arrow in _ARROWS if arrow not in arrows[-1:]]))
    return [*arrows, "select"]


class Keypad(Panel[Sequence[str], int]):
    ground = "panel"

    def draw(self, canvas: Canvas, keys: Sequence[str], pressed: int) -> None:
        canvas.frame(0, 0, canvas.width, canvas.height, "accent")
        canvas.center(0, [Span(" For grown-ups ", "accent", BOLD)])
        canvas.center(2, [Span("Press or tap these, in order:")])
        done, to_come = keys[:pressed], keys[pressed:]
        words = [Span(key, "ground", BOLD, "select") for key in done] + [Span(key, "text", BOLD) for key in to_come]
        canvas.center(4, joined(([word] for word in words), "  "))
        buttons = {**_ARROWS, "select": keys[-1]}
        for place, (action, sign) in enumerate(buttons.items()):
            x = (canvas.width - len(buttons) * _BUTTON) // 2 + place * _BUTTON
            canvas.frame(x, 6, _BUTTON - 1, 3)
            canvas.center(7, [Span(sign, "accent", BOLD)], x + 1, _BUTTON - 3)
            canvas.spot(x, 6, _BUTTON - 1, 3, KeySpot(action))


class Gate(Dialog[bool]):
    """Answers True after the whole sequence. Any slip closes it, and the next sequence is another."""

    def __init__(self, opened_at: float) -> None:
        self._opened_at, self._sequence, self._pressed, self._keypad = opened_at, _sequence(), 0, Keypad()
        super().__init__(self._keypad)

    def present(self) -> None:
        self.put(self._keypad, [*map(self.app.keymap.label, self._sequence)], self._pressed)

    def wanted(self) -> str:
        return "Any other key goes back to the race."

    def key_hints(self) -> Sequence[KeyHint]:
        return [("back", "back")]

    def on_key(self, event: events.Key) -> None:
        event.stop().prevent_default()
        press = self.app.guard.press
        if press.held:  # Or a held key would open and close it without end.
            return
        unread = 0 <= press.time - self._opened_at < _READING_SECONDS
        if unread or self.app.action_of(event) != self._sequence[self._pressed]:
            self.answer()
            return
        self._pressed += 1
        if self._pressed == len(self._sequence):
            self.answer(True)

    def clicked(self, meaning: object) -> None:
        self.answer()
