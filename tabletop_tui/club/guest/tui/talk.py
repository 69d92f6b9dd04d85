"""Talk in the full screen: its recent lines, and the dialog in which no letter is a move."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar
from zlib import crc32

from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.widgets import Input

from engine.game import Refusal
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, glyphs, width, wrap
from tabletop_tui.tui.screens.dialog import TextInput, TypingDialog
from tabletop_tui.tui.screens.seat_page import CornerDialog
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.panel import Panel

from ... import limits
from ... import messages as m
from ..connection import Connection
from ..wording import NO_TALK, ago

_NAME_INKS = ("red", "green", "blue", "violet")
"""Orange, yellow and pink are too pale for letters on a light theme."""


def name_span(name: str) -> Span:
    """A member keeps one color throughout the club."""
    return Span(name, _NAME_INKS[crc32(name.encode()) % len(_NAME_INKS)], BOLD)


def talk_lines(talk: Sequence[m.TalkLine], columns: int) -> list[Line]:
    """Only a speaker's name begins a row, so no text can pass for another's line."""
    lines: list[Line] = []
    when = ""
    for line in talk:
        if ago(line.time) != when:
            when = ago(line.time)
            lines.append([Span(f"  ({when or 'lately'})", "dim")])
        room = len(glyphs(line.speaker))
        first, *rest = wrap(f"{'_' * room}: {line.text}", columns - 2)
        lines.append([name_span(line.speaker), Span(first[room:])])
        lines += [[Span(f"  {row}")] for row in rest]
    return lines


def draw_talk(canvas: Canvas, x: int, y: int, talk: Sequence[m.TalkLine], back: int = 0) -> None:
    """The latest lines that fit between row y and the bottom, or those so many rows `back`."""
    rows = canvas.height - y
    lines = talk_lines(talk[-rows - back :], canvas.width - 2 * x) or [[Span(NO_TALK, "dim")]]
    canvas.lines(x, y, lines[: max(rows, len(lines) - back)][-rows:] if rows > 0 else [], canvas.width - x)


def _who_is_here(people: Sequence[m.Presence], columns: int) -> Line:
    """As many as fit, with the table that each is at."""
    line = [Span("Here:", "dim")]
    for at, person in enumerate(people):
        table = "" if person.table is None else f" #{person.table}"
        words = [Span(", " if at else " ", "dim"), name_span(person.name), Span(table, "dim")]
        left_out = Span(f" and {len(people) - at} more", "dim")
        if width([*line, *words, *([left_out] if at < len(people) - 1 else [])]) > columns:
            return [*line, left_out]
        line += words
    return line


class TalkPane(Panel[Sequence[m.Presence], Sequence[m.TalkLine], str]):
    """The lobby's. Takes who is here, the lines, and the key that opens the talk, which a spectator lacks."""

    def draw(self, canvas: Canvas, people: Sequence[m.Presence], talk: Sequence[m.TalkLine], key: str) -> None:
        here = Span(f"{len(people)} here", "dim")
        canvas.heading("Talk" if key else "Here", [here, Span(f"  {key} to speak", "accent")] if key else [here])
        names_fit = canvas.height > 3 or not (key and talk)
        if names_fit:
            canvas.line(0, 1, _who_is_here(people, canvas.width))
        if key:
            draw_talk(canvas, 0, 2 if names_fit else 1, talk)
            canvas.spot(0, 0, canvas.width, canvas.height, KeySpot("talk"))


class History(Panel[str, Sequence[m.TalkLine], int]):
    def draw(self, canvas: Canvas, title: str, talk: Sequence[m.TalkLine], back: int) -> None:
        draw_talk(canvas, 2, 1, talk, back)
        canvas.frame(0, 0, canvas.width, canvas.height + 1, "accent")
        canvas.line(2, 0, [Span(f" {title} ", "accent", BOLD)])


class TalkDialog(TypingDialog[None]):
    """It stays open after a line is sent, or the next one would be typed into the game. A draft outlasts it."""

    CSS_PATH = "talk.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding("up", "scroll_back(1)"), Binding("down", "scroll_back(-1)")),
        *(Binding("pageup", "scroll_back(8)", priority=True), Binding("pagedown", "scroll_back(-8)", priority=True)),
    ]
    dims = False

    def __init__(self, connection: Connection, region: Callable[[], Region] | None = None) -> None:
        self._connection = connection
        self._history, self._input = History(), TextInput("Say", connection.draft, limits.TALK_LENGTH)
        self._input.select_on_focus = False  # Or the next letter would replace the draft.
        self._back = 0
        super().__init__(Vertical(self._history, self._input, id="talk"), region)

    def on_mount(self) -> None:
        self.set_focus(self._input)
        self._input.cursor_position = len(self._input.value)

    def present(self) -> None:
        super().present()
        table = self._connection.place.table
        title = "Talk in the lobby" if table is None else f"Talk at table {table}"
        self.put(self._history, title, self._connection.talk, self._back)

    def key_hints(self) -> Sequence[KeyHint]:
        return [("up", "earlier"), ("enter", "say it"), ("escape", "close")]

    def action_scroll_back(self, rows: int) -> None:
        size = self._history.outer_size
        most = len(talk_lines(self._connection.talk, size.width - 4)) - size.height + 1
        self._back = max(0, min(self._back + rows, most))

    def on_input_changed(self, event: Input.Changed) -> None:
        self._connection.draft = event.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        def refused(refusal: Refusal) -> None:
            self._connection.draft = event.value + self._connection.draft
            self._input.insert(event.value, 0)
            raise refusal

        if event.value.strip():
            self._input.clear()
            self._back = 0
            self.app.in_background(partial(self._connection.ask, m.Say(event.value)), lambda _: None, refused)


class TableTalk(TalkDialog, CornerDialog[None]):
    """The table makes room for it."""

    def rows(self, columns: int) -> int:
        return max(8, self.app.size.height // 4)

    def wanted(self) -> str:
        seat = self._connection.seat
        return "It is your move, once you close the talk." if seat and seat.now.actor is not None else ""
