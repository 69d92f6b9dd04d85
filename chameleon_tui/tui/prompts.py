"""Chameleon's lists and modal prompts, which all leave the board in view."""

from collections.abc import Sequence
from functools import cache, partial

from textual import events

from chameleon_tui import KEYS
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
from tabletop_tui.session.choices import Entry, by, start_of
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind, key_of
from tabletop_tui.tui.look.text import BOLD, Line, Span, paragraph
from tabletop_tui.tui.screens.curtain import Curtain, Prompt
from tabletop_tui.tui.screens.play import PlayPage
from tabletop_tui.tui.screens.seat_page import CornerDialog
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel

from . import art
from .table import ChameleonTable
from .widgets.hexes import Cursor


class SpaceChoice(Choices):
    """Chooses among entries by their space. It lists none, so the keys go to the board, where they are marked."""

    def __init__(self, title: str, view: View, entries: Sequence[Entry], suggested: Move | None) -> None:
        """The cursor starts on the space of the suggested move, or else of the default entry."""
        super().__init__(title, question=self._lines)
        self.view, self.spaces = view, by(entries, lambda entry: int(entry.move.to))
        pointed = [entry for entry in entries if entry.move == suggested]
        self._story = cache(self.story)
        self.cursor = Cursor(start_of(pointed or entries).move.to)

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
        flights = [menus.entry(move) for move in menus.ranking.best_first(menus.moves)]
        flights.sort(key=lambda each: (each.move.to == goal, type(each.move) is m.Flee))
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
        return Entry(f"Move {a(moves[0].color)} bug", children=self.menus.bugs_to_move(moves))


class HintList(Choices):
    def __init__(self, hint: Hint[Move], entries: Sequence[Entry]) -> None:
        super().__init__("Hint", entries, hint.reason)
        self.line = (hint.move, *hint.then) if hint.move else ()


def pending_list(menus: Menus, actor: int, latest: str) -> Choices | None:
    """What the pending decision asks, if that is a list. It covers the log's `latest` sentence, and so repeats it."""
    view, names = menus.view, menus.names
    match view.decision:
        case "peek":
            card = color_card(view.peeked or ())
            text = [*art.pictured(phrase("It is ", card)), Span(f" {card.text}. {peek_note(view)}".rstrip())]
            question = partial(art.flowed, text)
            return Choices("The deck's top card", menus.everything(), question, closable=False, guarded=True)
        case "wait":
            more = f"{latest} You may wait for {count(view.waits_left, 'more bug')}.".lstrip()
            return Choices("Lying in wait", menus.everything(), partial(paragraph, more), closable=False)
        case "vote":
            proposal = f"{names[view.active]} proposes to go to the last chance now."
            return Choices(f"{names[actor]}: finish early?", menus.everything(), proposal, closable=False, guarded=True)
    return None


def goes_by_space(entry: Entry) -> bool:
    """Whether the board is the way to choose among the entry's children."""
    moves = [child.move for child in entry.children]
    directed = all(isinstance(move, m.Walk | m.Sneak | m.MoveSnake) for move in moves)
    return directed and len({move.to for move in moves}) == len(moves)


class HandCurtain(CornerDialog[bool], Curtain):
    closable = True

    def rows(self, columns: int) -> int:
        return 15 if columns >= 66 else 11


class ScarePrompt(Prompt[Move], CornerDialog[Move]):
    """Answers with the flight that was chosen, and lies where the page's own lists do.

    The choice is made on the board, so it passes keys and clicks on to the page, which previews them.
    """

    BINDINGS = bind("up", "down", "left", "right", "select", *DIGITS, *KEYS, does="""page('key("{}")')""", own=KEYS)

    def __init__(self, page: PlayPage[ChameleonTable], scare: Scare) -> None:
        super().__init__()
        self.page, self.menu.stack = page, [scare]

    def wanted(self) -> str:
        return self.page.wanted()

    def key_hints(self) -> Sequence[KeyHint]:
        return self.page.key_hints()

    def caption(self, entry: Entry) -> Line:
        return self.page.caption(entry)

    def suggests(self, entry: Entry) -> bool:
        return self.page.suggests(entry)

    def make(self, move: Move) -> None:
        self.page.if_meant(move, partial(self.answer, move))

    def on_key(self, event: events.Key) -> None:
        scare, key = self.menu.top, key_of(event)
        redoes = self.page.now.can_redo and self.app.action_of(event) == "redo"
        self.page.table.hovered = None
        if isinstance(scare, Scare) and len(key) == 1 and not redoes and (entry := scare.lettered(key)):
            event.stop().prevent_default()
            self.app.attempt(partial(self.follow, entry))

    def on_click(self, event: events.Click) -> None:  # type: ignore[override]
        event.prevent_default()
        self.post_message(Panel.Clicked(self.page.table.meaning_at(event.screen_offset)))

    def clicked(self, meaning: object) -> None:
        self.page.clicked(meaning)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.page.table.hovered = self.page.table.meaning_at(event.screen_offset)
