"""Chameleon's prompts that leave the board in view: choosing a space, a scare, and the hand-over."""

from collections.abc import Sequence

from chameleon_tui.menus import Menus
from engine.chameleon import moves as m
from engine.chameleon.food_chain import mismatches, scared_bugs
from engine.chameleon.moves import Move
from engine.chameleon.preview import path
from engine.chameleon.view import View
from engine.chameleon.words import bugs_name
from engine.words import listed
from tabletop_tui.session.choices import Entry, by
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.widgets.menu import Choices

from . import art
from .widgets.hexes import Cursor

Directed = m.Walk | m.Sneak | m.MoveSnake | m.MoveBug | m.Flee | m.FleeAll


class SpaceChoice(Choices):
    """Chooses among entries by their space. It lists none, so the keys go to the board, where they are marked."""

    def __init__(self, title: str, view: View, spaces: dict[int, list[Entry]], suggested: Move | None) -> None:
        super().__init__(title, question=self._lines)
        self.view, self.spaces = view, spaces
        pointed = [space for space, found in spaces.items() if any(suggested in each.moves() for each in found)]
        self.cursor = Cursor([*pointed, *spaces][0])

    @property
    def chain(self) -> tuple[int, ...]:
        """The way to the space under the cursor."""
        found = self.spaces.get(self.cursor.space)
        if not found:
            return ()
        return path(self.view, found[0].move) if found[0].move else (self.cursor.space,)

    def story(self, columns: int) -> list[Line]:
        spaces = f": {listed(sorted(self.spaces), 'or')}" if len(self.spaces) <= 8 else ""
        return paragraph(f"Choose a marked space{spaces}.", columns)

    def _lines(self, columns: int) -> list[Line]:
        way = (" » " if len(self.chain) < 6 else "»").join(map(str, self.chain))
        return [
            *self.story(columns),
            [],
            [Span(way or f"Not to {self.cursor.space}.", "accent" if way else "dim", BOLD)],
        ]


class Scare(SpaceChoice):
    def __init__(self, menus: Menus, suggested: Move | None) -> None:
        # All together comes first, as the commonest wish.
        flights = sorted(menus.entries(menus.moves), key=lambda entry: isinstance(entry.move, m.Flee))
        super().__init__("Scare!", menus.view, by(flights, lambda entry: entry.move.to), suggested)
        self.closable, self._names = False, menus.names

    def story(self, columns: int) -> list[Line]:
        space = self.view.scare or 0
        bugs = scared_bugs(self.view, space)
        scarers = listed(self._names[seat] for seat in mismatches(self.view, space, bugs))
        shown = art.bugs(bugs) if len(bugs) * 3 <= columns else art.packed(bugs[:columns])
        return [shown, *paragraph(f"{scarers} scared {bugs_name(bugs)} on {space}.", columns), *super().story(columns)]


class HandOver(Choices):
    """Says whose turn it is and what they missed. Any key closes it, and still does its own work."""

    def __init__(self, title: str, recap: Sequence[str]) -> None:
        super().__init__(title, question=lambda columns: [line for text in recap for line in paragraph(text, columns)])


def by_space(entry: Entry) -> dict[int, list[Entry]]:
    """The entry's children by their space, if the board is the way to choose among them."""
    moves = [child.move for child in entry.children]
    if all(isinstance(move, Directed) for move in moves) and len({move.to for move in moves}) == len(moves):
        return by(entry.children, lambda child: child.move.to)
    if all(isinstance(move, m.MoveBug) for move in entry.moves()) and len({move.start for move in entry.moves()}) > 1:
        return by(entry.children, lambda child: next(child.moves()).start)
    return {}
