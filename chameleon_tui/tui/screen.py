"""The game screen of Life of a Chameleon."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from textual.geometry import Region

from chameleon_tui.menus import Menus, only
from chameleon_tui.recap import recap, sentences
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import Color
from engine.chameleon.preview import path
from engine.chameleon.view import View
from engine.chameleon.words import color_name, peek_note
from engine.game import Refusal
from engine.words import spoken
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.app import TabletopApp
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.modal import Modal
from tabletop_tui.tui.widgets.panel import Panel
from tabletop_tui.tui.widgets.reader import Reader, chapter

from . import actions, art, motion, reading, status
from .modals import HandOver, ScareModal, SpaceModal, by_space, steer
from .table import TableTop
from .widgets.board import Scene, Space
from .widgets.hexes import Cursor


class _Hint(Choice):
    pass


class ChameleonPage(GamePage):
    def __init__(self, app: TabletopApp, seat: Seat) -> None:
        super().__init__(app, seat)
        self.table = TableTop()
        self._frame: motion.Frame | None = None
        self._greeted = 0  # The last turn that was announced.
        self.cursor = Cursor(self.view.me.space)

    @property
    def view(self) -> View:
        view: View = self.now.view
        return view

    @property
    def menus(self) -> Menus:
        return Menus(self.view, self.now.moves, self.now.names)

    # Decisions

    def decision(self, now: AnyUpdate) -> object:
        return now.view, now.actor

    def starts_turn(self, event: Any) -> bool:
        return isinstance(event, e.TurnBegan)

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        super().arrived(before, now)
        moved = (before.view.turn, before.view.me.space) != (now.view.turn, now.view.me.space)
        if moved and now.actor is not None:
            self.cursor.jump(now.view.me.space)

    def prompt(self) -> None:
        now, view, menus = self.now, self.view, self.menus
        if now.result:
            self.open_results()
        if now.actor is None:
            return
        name = now.names[now.actor]
        if view.decision == "scare":
            self.ask(ScareModal(menus, self.suggested))
            return
        fresh, self._greeted = self._greeted != view.turn, view.turn
        # The question covers the end of the log, and so repeats it.
        landed = f"{self.sentence(-1)} " if self.seat.log else ""
        questions = {
            "peek": ("The deck's top card", f"It is {color_name(view.peeked or ())}. {peek_note(view)}".strip()),
            "wait": ("Lying in wait", f"{landed}You may wait for {view.waits_left} more."),
            "vote": (f"{name}: finish early?", f"{now.names[view.active]} proposes to go to the last chance now."),
        }
        if view.decision in questions:
            title, question = questions[view.decision]
            self.ask(Choice(title, menus.everything(), question, docked=True, closable=False))
        elif fresh and not now.coach:
            told = sentences(recap(self.seat.log, view, now.actor), view, now.names)
            self.ask(HandOver(f"{name}'s {view.decision}", list(map(spoken, told))))

    def submenu(self, entry: Entry) -> Modal:
        if entries := by_space(entry):
            return SpaceModal(entry.label, self.view, entries, self.suggested)
        menu = super().submenu(entry)
        if isinstance(menu, Choice) and self.view.ending and entry.children[-1].goes_back:
            menu.index = len(entry.children) - 1  # A slip here would cost points.
        return menu

    def suggests(self, entry: Entry) -> bool:
        return super().suggests(entry) or (
            entry.shortcut == "cards" and bool(self.suggested and self.suggested.from_hand)
        )

    # Keys

    def play_key(self, press: Press) -> None:
        now = self.now
        if steer(self.cursor, press) or not press.action:
            return
        if press.action == "cards":
            self.open_cards()
        elif press.action == "select":
            self._open_actions()
        elif press.action in self.tabletop.info.keys:
            if now.actor is None:
                raise Refusal(self.idle_status())
            found = actions.shortcut(self.menus, self.cursor.space, press.action)
            self.follow(found) if isinstance(found, Entry) else self.make(found)

    def press(self, press: Press) -> None:
        anytime = {"tableaus": self.open_tableaus, "hint": self.open_hint}
        if press.action in anytime and (not self.modal or self.modal.docked):
            anytime[press.action]()
        else:
            super().press(press)

    def clicked(self, meaning: object) -> None:
        if isinstance(meaning, Space) and not self.replay:
            self.cursor.jump(meaning.number)
            if self.now.actor is not None:
                self._open_actions()

    def _open_actions(self) -> None:
        now, view, space = self.now, self.view, self.cursor.space
        if now.result:
            self.open_results()
        elif now.actor is None:
            self.open_menu()
        else:
            self.open(Choice(f"Space {space}", actions.root(self, self.menus, space), docked=True))
            if space != view.me.space and view.actions and m.Walk(space) not in now.moves:
                self.tell(self.seat.why_not(m.Walk(space)) or "")

    def open_tableaus(self) -> None:
        view, names = self.view, self.now.names
        self.open(Reader(lambda columns: [chapter("Tableaus", reading.tableaus(view, names, columns))]))

    def open_cards(self) -> None:
        now, view = self.now, self.view
        if not now.mine or (now.shared and now.actor is None):
            raise Refusal("A hand opens only for its owner, on their turn.")
        if not view.chameleons[view.active if view.seat is None else view.seat].cards:
            raise Refusal("You hold no cards. Taking an objective draws one, and so does completing it.")
        self.behind_the_curtain(self._show_hand, closable=True)

    def _show_hand(self) -> None:
        secrets = self.seat.secrets()
        entries = actions.hand(Menus(secrets.view, secrets.moves, self.now.names))
        hint = Entry(
            "Hint", does=partial(self.open_hint, True), detail="One that counts on these cards.", shortcut="hint"
        )
        self.open(Choice("Your cards", [*entries, *[hint] * self.now.shared, Entry("Close")], docked=True))

    def open_hint(self, with_hand: bool = False) -> None:
        hint = self.seat.hint(with_hand)
        if isinstance(self.modal, _Hint):
            self.close(self.modal)
        blind = self.now.shared and self.view.me.cards and not with_hand
        detail = "This leaves out your cards: open them for a hint that does not." if blind else "Makes this one move."
        self.open(_Hint("Hint", [Entry("Do it", hint.move, detail=detail), Entry("Back")], hint.reason, docked=True))

    # Drawing

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        for self._frame in motion.frames(before.view, now.view, now.events):
            yield self._frame.seconds
        self._frame = None

    def panels(self) -> Iterable[Panel[Any]]:
        return self.table.panels()

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        colors, picture = self.view.chameleons[seat].colors, art.CHAMELEONS[-1]
        canvas.picture(x - picture.width // 2, y, picture, colors[0], colors[-1])

    def present(self, room: Region) -> None:
        self.table.present(self, room, self._scene())
        self.dock = self.table.dock

    def _dice(self) -> tuple[Color, int] | None:
        rolled = next((event for event in reversed(self.seat.log) if isinstance(event, e.BugRolled)), None)
        return (rolled.color, rolled.roll) if rolled else None

    def _scene(self) -> Scene:
        now, view, top, frame = self.now, self.view, self.modal, self._frame
        if frame:
            return Scene(frame.view, now.names, frame.dice or self._dice(), trail=frame.flash, ghost=frame.ghost)
        scene = Scene(view, now.names, self._dice())
        if isinstance(top, SpaceModal):
            return scene._replace(marks=frozenset(top.entries), trail=top.chain[:-1], cursor=top.cursor.space)
        if self.replay or self.watching or now.result:
            return scene
        marks = frozenset(move.to for move in only(now.moves, m.Walk))
        pointed = self.suggested
        if isinstance(top, Choice) and top.docked:
            ways = [path(view, move) for move in top.entry.moves()]
            # A group of moves is marked by the space that they all start from.
            shared_start = ways and all(way[:1] == ways[0][:1] for way in ways)
            trail = ways[0] if len(ways) == 1 else ways[0][:1] if shared_start else ()
            return scene._replace(marks=marks, trail=trail, cursor=self.cursor.space)
        trail = path(view, pointed)[-1:] if pointed in now.moves else ()
        return scene._replace(marks=marks, trail=trail, cursor=self.cursor.space)

    def caption(self, entry: Entry) -> Line:
        return actions.caption(self.view, entry)

    def detail(self, entry: Entry) -> str:
        return entry.detail or (f"{entry.label}." if entry.move and not self.now.coach else "")

    def wanted(self) -> str:
        return status.wanted(self)

    def key_hints(self) -> Sequence[KeyHint]:
        return status.key_hints(self)

    def legend(self, columns: int) -> Sequence[Line]:
        return reading.legend(columns)
