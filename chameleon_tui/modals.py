"""The modals that belong to Chameleon: choosing a space, a scare, and the hand-over."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.geometry import Region

from engine.chameleon import moves as m
from engine.chameleon.food_chain import mismatches, scared_bugs
from engine.chameleon.moves import Move
from engine.chameleon.view import View
from engine.chameleon.words import bugs_name
from engine.game import Refusal
from engine.words import listed
from tabletop_tui.keyboard import Press
from tabletop_tui.look.canvas import Canvas
from tabletop_tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.menu import Entry, by
from tabletop_tui.widgets.bars import KeyHint
from tabletop_tui.widgets.choice import Choice
from tabletop_tui.widgets.modal import Modal

from . import art
from .menus import Menus, path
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
    """Chooses among moves by where they end. The board stays in view, with those spaces marked."""

    docked = True
    page: "ChameleonPage"

    def __init__(self, title: str, view: View, moves: Sequence[Directed], suggested: Move | None) -> None:
        super().__init__()
        self._title, self._view = title, view
        self.moves = by(moves, lambda move: move.to)
        first = moves[0] if suggested not in moves else suggested
        assert isinstance(first, Directed)
        self.cursor = Cursor(first.to)

    @property
    def chain(self) -> tuple[int, ...]:
        """The way to the space under the cursor."""
        moves = self.moves.get(self.cursor.space)
        return path(self._view, moves[0]) if moves else ()

    def story(self, columns: int) -> list[Line]:
        return paragraph(f"Choose a marked space: {listed(sorted(self.moves), 'or')}.", columns)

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
        return self.page.about(self.cursor.space)

    def key_hints(self) -> Sequence[KeyHint]:
        return [("arrows", "or a number: choose"), ("select", "go there"), *[("back", "back")] * (not self.sticky)]

    def choose(self, moves: Sequence[Directed]) -> None:
        self.page.make(moves[0])

    def press(self, press: Press) -> bool:
        if press.action != "select":
            return steer(self.cursor, press) or (not self.sticky and super().press(press))
        if moves := self.moves.get(self.cursor.space):
            self.choose(moves)
            return True
        tried = replace(next(iter(self.moves.values()))[-1], to=self.cursor.space)
        raise Refusal(self.page.seat.why_not(tried))

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Space):
            self.cursor.jump(meaning.number)
            self.press(Press("select"))


class ScareModal(SpaceModal):
    sticky = True

    def __init__(self, menus: Menus, suggested: Move | None) -> None:
        view = menus.view
        flights = [move for move in menus.moves if isinstance(move, m.Flee | m.FleeAll)]
        # All together comes first, as the commonest wish.
        super().__init__("Scare!", view, sorted(flights, key=lambda move: isinstance(move, m.Flee)), suggested)
        self._menus = menus

    def story(self, columns: int) -> list[Line]:
        space = self._view.scare or 0
        bugs = scared_bugs(self._view, space)
        scarers = listed(self._menus.names[seat] for seat in mismatches(self._view, space, bugs))
        shown = art.bugs(bugs) if len(bugs) * 3 <= columns else art.packed(bugs[:columns])
        return [shown, *paragraph(f"{scarers} scared {bugs_name(bugs)} on {space}.", columns), *super().story(columns)]

    def choose(self, moves: Sequence[Directed]) -> None:
        if len(moves) == 1:
            self.page.make(moves[0])
        else:
            self.page.open(Choice("Send which?", self._menus.entries(moves), docked=True))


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

    def key_hints(self) -> Sequence[KeyHint]:
        return self.page.key_hints()

    def press(self, press: Press) -> bool:
        self.page.close(self)
        return False

    def clicked(self, meaning: object) -> None:
        self.press(Press(None))
        self.page.clicked(meaning)


def spatial(entry: Entry) -> list[Directed]:
    """The entry's moves, if they differ only in where they end, so that the board is the way to choose."""
    moves = [child.move for child in entry.children]
    if all(isinstance(move, Directed) for move in moves) and len({move.to for move in moves}) == len(moves):
        return moves
    return []
