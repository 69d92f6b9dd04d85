"""Chameleon's prompts, which all leave the board in view."""

from collections.abc import Sequence
from functools import cache

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.food_chain import mismatches, scared_bugs
from engine.chameleon.move_words import bugs, color_card
from engine.chameleon.moves import Move
from engine.chameleon.preview import path
from engine.chameleon.view import View
from engine.chameleon.words import bugs_name, peek_note
from engine.game import Hint
from engine.words import a, count, listed, phrase
from tabletop_tui.session.choices import Entry, by
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.widgets.menu import Choices

from . import art
from .widgets.hexes import Cursor


class SpaceChoice(Choices):
    """Chooses among entries by their space. It lists none, so the keys go to the board, where they are marked."""

    def __init__(self, title: str, view: View, entries: Sequence[Entry], suggested: Move | None) -> None:
        """The cursor starts on the first entry's space."""
        super().__init__(title, question=self._lines)
        self.view, self.spaces = view, by(entries, lambda entry: int(entry.move.to))
        pointed = [entry for entry in entries if entry.move == suggested]
        self._story = cache(self.story)
        self.cursor = Cursor([*pointed, *entries][0].move.to)

    def move_to(self, space: int) -> Move | None:
        return self.spaces[space][0].move if space in self.spaces else None

    def story(self, columns: int) -> list[Line]:
        spaces = f": {listed(sorted(self.spaces), 'or')}" if len(self.spaces) <= 8 else ""
        return paragraph(f"Choose a marked space{spaces}.", columns)

    def _lines(self, columns: int) -> list[Line]:
        move = self.move_to(self.cursor.space)
        chain = path(self.view, move) if move else ()
        way = (" » " if len(chain) < 6 else "»").join(map(str, chain))
        return [*self._story(columns), [Span(way or f"Not to {self.cursor.space}.", "accent" if way else "dim", BOLD)]]


class Scare(SpaceChoice):
    def __init__(self, menus: Menus, suggested: Move | None, goal: int | None = None, begun: bool = False) -> None:
        """All together comes first, as the commonest wish. The `goal` of a walk that was stopped comes last.

        It has `begun` if some of its bugs have fled already.
        """
        flights = sorted(menus.entries(menus.moves), key=lambda each: (each.move.to == goal, type(each.move) is m.Flee))
        super().__init__("Scare! Where to?", menus.view, flights, suggested)
        self.closable, self._names, self._begun = False, menus.names, begun

    def lettered(self, key: str) -> Entry | None:
        """A color's letter sends that one of several bugs to the cursor.

        It does not send a lone one, since it may have been typed ahead for the next bug of a wait.
        """
        entries = self.spaces.get(self.cursor.space, [])
        several = self._begun or len(entries) > 1
        return next((entry for entry in entries if several and key in entry.letters), None)

    def story(self, columns: int) -> list[Line]:
        space = self.view.scare or 0
        scared = scared_bugs(self.view, space)
        scarers = listed(self._names[seat] for seat in mismatches(self.view, space, scared))
        shown = art.pictured((bugs(*scared),))
        return art.flowed([*shown, Span(f" {scarers} scared {bugs_name(scared)} on {space}.")], columns)


class HandList(Choices):
    """An open hand. On a shared screen, only it and the lists above it know the cards."""

    def __init__(self, menus: Menus, entries: Sequence[Entry]) -> None:
        super().__init__("Your cards", entries, guarded=True)
        self.menus = menus

    def lettered(self, key: str) -> Entry | None:
        """A color's letter goes straight to the bugs that Move Bug can move. It opens a list, and plays nothing."""
        moves = [move for move in only(self.menus.moves, m.MoveBug) if move.color[0] == key]
        if not moves:
            return None
        first, *others = entries = self.menus.bugs_to_move(moves)
        return first if first.children and not others else Entry(f"Move {a(moves[0].color)} bug", children=entries)


class HintList(Choices):
    def __init__(self, hint: Hint[Move], entries: Sequence[Entry]) -> None:
        super().__init__("Hint", entries, hint.reason)
        self.line = hint.move, *hint.then


def question(menus: Menus, actor: int, latest: str) -> Choices | None:
    """What the pending decision asks, if that is a list. It covers the log's `latest` sentence, and so repeats it."""
    view, names = menus.view, menus.names
    match view.decision:
        case "peek":
            card = color_card(view.peeked or ())
            text = [*art.pictured(phrase("It is ", card)), Span(f" {card.text}. {peek_note(view)}".rstrip())]
            return Choices(
                "The deck's top card", menus.everything(), lambda width: art.flowed(text, width), False, True
            )
        case "wait":
            more = f"{latest} You may wait for {count(view.waits_left, 'more bug')}.".lstrip()
            return Choices("Lying in wait", menus.everything(), more, closable=False)
        case "vote":
            proposal = f"{names[view.active]} proposes to go to the last chance now."
            return Choices(f"{names[actor]}: finish early?", menus.everything(), proposal, False, True)
    return None


def goes_by_space(entry: Entry) -> bool:
    """Whether the board is the way to choose among the entry's children."""
    moves = [child.move for child in entry.children]
    directed = all(isinstance(move, m.Walk | m.Sneak | m.MoveSnake) for move in moves)
    return directed and len({move.to for move in moves}) == len(moves)
