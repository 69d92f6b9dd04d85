"""The modals that belong to Chameleon: choosing a space, a scare, and the hand-over."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.geometry import Region

from chameleon_tui.menus import Menus
from engine.chameleon import moves as m
from engine.chameleon.food_chain import mismatches, scared_bugs
from engine.chameleon.moves import Move
from engine.chameleon.preview import path
from engine.chameleon.view import View
from engine.chameleon.words import bugs_name
from engine.game import Refusal
from engine.words import listed
from tabletop_tui.session.choices import Entry, by, fold
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.modal import Modal

from . import art, status
from .widgets.board import Space
from .widgets.hexes import Cursor

if TYPE_CHECKING:
    from .screen import ChameleonPage

Directed = m.Walk | m.Sneak | m.MoveSnake | m.MoveBug | m.Flee | m.FleeAll


def steer(cursor: Cursor, press: Press) -> bool:
    if press.action in ("up", "down", "left", "right"):
        cursor.step(press.action)
    elif press.action and press.action.isdigit():
        cursor.type(press.action)
    else:
        return False
    return True


class SpaceModal(Modal):
    """Chooses among entries by their space. The board stays in view, with those spaces marked."""

    docked = True
    page: "ChameleonPage"

    def __init__(self, title: str, view: View, entries: dict[int, list[Entry]], suggested: Move | None) -> None:
        super().__init__()
        self._title, self._view, self.entries = title, view, entries
        pointed = [space for space, found in entries.items() if any(suggested in each.moves() for each in found)]
        self.cursor = Cursor([*pointed, *entries][0])

    @property
    def chain(self) -> tuple[int, ...]:
        """The way to the space under the cursor."""
        found = self.entries.get(self.cursor.space)
        if not found:
            return ()
        return path(self._view, found[0].move) if found[0].move else (self.cursor.space,)

    def story(self, columns: int) -> list[Line]:
        spaces = f": {listed(sorted(self.entries), 'or')}" if len(self.entries) <= 8 else ""
        return paragraph(f"Choose a marked space{spaces}.", columns)

    def wanted_size(self, room: Region) -> tuple[int, int]:
        return room.width, len(self.story(room.width - 4)) + 4

    def subject(self) -> object:
        return self.cursor.space

    def paint(self, canvas: Canvas) -> None:
        self.entitle(canvas, self._title)
        y = canvas.lines(2, 1, self.story(canvas.width - 4))
        way = " » ".join(map(str, self.chain)) if len(self.chain) < 6 else "»".join(map(str, self.chain))
        canvas.put(2, y + 1, way or f"Not to {self.cursor.space}.", "accent" if way else "dim", BOLD)

    def wanted(self) -> str:
        return status.about(self.page, self.cursor.space)

    def key_hints(self) -> Sequence[KeyHint]:
        return [("arrows", "or a number: choose"), ("select", "go there"), *[("back", "back")] * (not self.sticky)]

    def press(self, press: Press) -> bool:
        if press.action != "select":
            return steer(self.cursor, press) or (not self.sticky and super().press(press))
        if found := self.entries.get(self.cursor.space):
            self.page.follow(fold("Which bug?", found)[0])
            return True
        sample = next(iter(self.entries.values()))[-1].move
        if sample is None:
            raise Refusal(f"There is no bug on {self.cursor.space}.")
        raise Refusal(self.page.seat.why_not(replace(sample, to=self.cursor.space)))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Space):
            self.cursor.jump(meaning.number)
            self.press(Press("select"))


class ScareModal(SpaceModal):
    sticky = True

    def __init__(self, menus: Menus, suggested: Move | None) -> None:
        view = menus.view
        # All together comes first, as the commonest wish.
        flights = menus.entries(sorted(menus.moves, key=lambda move: isinstance(move, m.Flee)))
        super().__init__("Scare!", view, by(flights, lambda entry: entry.move.to), suggested)
        self._menus = menus

    def story(self, columns: int) -> list[Line]:
        space = self._view.scare or 0
        bugs = scared_bugs(self._view, space)
        scarers = listed(self._menus.names[seat] for seat in mismatches(self._view, space, bugs))
        shown = art.bugs(bugs) if len(bugs) * 3 <= columns else art.packed(bugs[:columns])
        return [shown, *paragraph(f"{scarers} scared {bugs_name(bugs)} on {space}.", columns), *super().story(columns)]


class HandOver(Modal):
    """Says whose turn it is and what they missed. Any key closes it, and still does its own work."""

    docked = True
    page: "ChameleonPage"

    def __init__(self, title: str, recap: Sequence[str]) -> None:
        super().__init__()
        self._title, self._recap = title, recap

    def _lines(self, columns: int) -> list[Line]:
        return [line for text in self._recap for line in paragraph(text, columns)]

    def wanted_size(self, room: Region) -> tuple[int, int]:
        # It says what the log does, so it takes the log's place.
        return room.width, max(len(self._lines(room.width - 3)) + 3, self.page.table.log.area.height)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(1, 1, canvas.width - 2, 1, "select")
        canvas.center(1, [Span(self._title, "ground", BOLD)], 1, canvas.width - 2)
        canvas.lines(2, 2, self._lines(canvas.width - 3)[3 - canvas.height :])

    def wanted(self) -> str:
        return status.next_step(self.page)

    def key_hints(self) -> Sequence[KeyHint]:
        return self.page.key_hints()

    def press(self, press: Press) -> bool:
        self.page.close(self)
        return False

    def clicked(self, meaning: object) -> None:
        self.press(Press(None))
        self.page.clicked(meaning)


def by_space(entry: Entry) -> dict[int, list[Entry]]:
    """The entry's children by their space, if the board is the way to choose among them."""
    moves = [child.move for child in entry.children]
    if all(isinstance(move, Directed) for move in moves) and len({move.to for move in moves}) == len(moves):
        return by(entry.children, lambda child: child.move.to)
    if all(isinstance(move, m.MoveBug) for move in entry.moves()) and len({move.start for move in entry.moves()}) > 1:
        return by(entry.children, lambda child: next(child.moves()).start)
    return {}
