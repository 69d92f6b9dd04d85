"""The game screen of Life of a Chameleon."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

from msgspec.structs import replace
from textual import events
from textual.binding import BindingType
from textual.widget import Widget

from chameleon_tui.keys import KEYS
from chameleon_tui.menus import Menus, only
from chameleon_tui.recap import last_wait, recap, sentences
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import Color
from engine.chameleon.preview import path
from engine.chameleon.unavailable import why_not
from engine.chameleon.view import View
from engine.chameleon.words import color_name, peek_note
from engine.game import Hint, Refusal
from engine.words import spoken
from tabletop_tui.session.choices import Entry, fold
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices

from . import actions, art, motion, reading, status
from .layout import TableLayout
from .prompts import HandOver, Scare, SpaceChoice, by_space
from .widgets.board import Scene, Space
from .widgets.hexes import Cursor


class _Hint(Choices):
    pass


class ChameleonPage(GamePage):
    BINDINGS: ClassVar[list[BindingType]] = [bind(action, f"key('{action}')", KEYS) for action in (*KEYS, *DIGITS)]

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.table = TableLayout()
        self._frame: motion.Frame | None = None
        self._greeted = 0  # The last turn that was announced.
        self.cursor = Cursor(self.view.me.space)

    @property
    def view(self) -> View:
        view: View = self.now.view
        return view

    @property
    def menus(self) -> Menus:
        return Menus(self.view, self.now.moves, self.now.names, last_wait(self.seat.log, self.view.active))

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
            self.menu.open(Scare(menus, self.suggested))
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
            self.menu.open(
                Choices(title, menus.everything(), question, closable=False, guarded=view.decision != "wait")
            )
        elif fresh and not now.coach:
            told = sentences(recap(self.seat.log, view, now.actor), view, now.names)
            self.menu.open(HandOver(f"{name}'s {view.decision}", list(map(spoken, told))))

    def repeats_quickly(self, move: Any) -> bool:
        return isinstance(move, m.Wait) and self.view.decision == "wait"

    def submenu(self, entry: Entry) -> Choices:
        if spaces := by_space(entry):
            return SpaceChoice(entry.label, self.view, spaces, self.suggested)
        return super().submenu(entry)

    def suggests(self, entry: Entry) -> bool:
        return super().suggests(entry) or (
            entry.shortcut == "cards" and bool(self.suggested and self.suggested.from_hand)
        )

    # Keys

    def on_key(self, event: events.Key) -> None:
        if isinstance(self.menu.top, HandOver):
            self.menu.close()

    def action_key(self, action: str) -> None:
        anytime = {"tableaus": self.open_tableaus, "hint": self.open_hint}
        anytime[action]() if action in anytime else super().action_key(action)

    def play_key(self, action: str) -> None:
        top = self.menu.top
        cursor = top.cursor if isinstance(top, SpaceChoice) else self.cursor
        if top and top.entries:
            return
        if action in ("up", "down", "left", "right", *DIGITS):
            cursor.type(action) if action in DIGITS else cursor.step(action)
            self.menu.reload() if top else None
        elif isinstance(top, SpaceChoice):
            self._choose_space(top) if action == "select" else self.menu.back() if action == "back" else None
        elif action == "cards":
            self.open_cards()
        elif action == "select":
            self._open_actions()
        elif action in KEYS:
            if self.now.actor is None:
                raise Refusal(self.idle_status())
            self.follow(actions.shortcut(self.menus, self.cursor.space, action))

    def _choose_space(self, choice: SpaceChoice) -> None:
        space = choice.cursor.space
        if found := choice.spaces.get(space):
            self.follow(fold("Which bug?", found)[0])
            return
        sample = next(iter(choice.spaces.values()))[-1].move
        why = sample and not sample.from_hand and why_not(self.view, replace(sample, to=space), self.now.names)
        raise Refusal(why or f"Choose a marked space: {space} is not one.")

    def clicked(self, meaning: object) -> None:
        top = self.menu.top
        if isinstance(top, SpaceChoice):
            if isinstance(meaning, Space):
                top.cursor.jump(meaning.number)
                self._choose_space(top)
        elif top and not isinstance(top, HandOver):
            self.menu.back()
        elif isinstance(meaning, Space) and not self.replay:
            self.menu.close()
            self.cursor.jump(meaning.number)
            if self.now.actor is not None:
                self._open_actions()

    def _open_actions(self) -> None:
        now, view, space = self.now, self.view, self.cursor.space
        if now.result:
            self.open_results()
        elif now.actor is None:
            self.menu.open(Choices("Waiting", self.menus.everything())) if now.moves else self.action_menu()
        else:
            cards = Entry("Cards", does=self.open_cards, detail="Read and play them.", shortcut="cards")
            more = [
                Entry("Hint", does=self.open_hint, shortcut="hint"),
                Entry(
                    "Tableaus", does=self.open_tableaus, detail="Everyone's objectives and goals.", shortcut="tableaus"
                ),
                Entry("Log", does=self.action_log, shortcut="log"),
                Entry("Help and rules", does=self.action_help, shortcut="help"),
                Entry("Menu", does=self.action_menu, shortcut="menu"),
            ]
            self.menu.open(Choices(f"Space {space}", actions.root(self.menus, space, cards, self.rewinding(), more)))
            if space != view.me.space and view.actions and m.Walk(space) not in now.moves:
                self.app.tell(why_not(view, m.Walk(space), now.names) or "")

    def open_tableaus(self) -> None:
        from tabletop_tui.tui.screens.reader import Chapter, Reader

        self.ask(Reader([Chapter("Tableaus", partial(reading.tableaus, self.view, self.now.names))]))

    def open_cards(self) -> None:
        now, view = self.now, self.view
        if not now.mine or (now.shared and now.actor is None):
            raise Refusal("A hand opens only for its owner, on their turn.")
        if not view.chameleons[view.active if view.seat is None else view.seat].cards:
            raise Refusal("You hold no cards. Taking an objective draws one, and so does completing it.")
        self.behind_the_curtain(self._show_hand, closable=True)

    def _show_hand(self) -> None:
        secrets = self.seat.secrets() if self.now.shared else self.now
        entries = actions.hand(Menus(secrets.view, secrets.moves, self.now.names))
        hint = Entry(
            "Hint", does=partial(self.open_hint, True), detail="One that counts on these cards.", shortcut="hint"
        )
        self.menu.open(Choices("Your cards", [*entries, *[hint] * self.now.shared, Entry("Close")], guarded=True))

    def open_hint(self, with_hand: bool = False) -> None:
        blind = self.now.shared and self.view.me.cards and not with_hand
        detail = "This leaves out your cards: open them for a hint that does not." if blind else "Makes this one move."

        def show(hint: Hint[m.Move]) -> None:
            self.menu.close(keep=lambda choices: not isinstance(choices, _Hint))
            self.menu.open(_Hint("Hint", [Entry("Do it", hint.move, detail=detail), Entry("Back")], hint.reason))

        self.consult(partial(self.seat.hint, with_hand), show, slow=True)

    # Drawing

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        for self._frame in motion.frames(before.view, now.view, now.events):
            yield self._frame.seconds
        self._frame = None

    def body(self) -> Iterable[Widget]:
        return self.table.compose(self.menu)

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        colors, picture = self.view.chameleons[seat].colors, art.CHAMELEONS[-1]
        canvas.picture(x - picture.width // 2, y, picture, colors[0], colors[-1])

    def present(self) -> None:
        self.table.present(self, self._scene())

    def _dice(self) -> tuple[Color, int] | None:
        rolled = next((event for event in reversed(self.seat.log) if isinstance(event, e.BugRolled)), None)
        return (rolled.color, rolled.roll) if rolled else None

    def _scene(self) -> Scene:
        now, view, top, frame = self.now, self.view, self.menu.top, self._frame
        if frame:
            return Scene(frame.view, now.names, frame.dice or self._dice(), trail=frame.flash, ghost=frame.ghost)
        scene = Scene(view, now.names, self._dice())
        if isinstance(top, SpaceChoice):
            return scene._replace(marks=frozenset(top.spaces), trail=top.chain[:-1], cursor=top.cursor.space)
        if self.replay or self.watching or now.result:
            return scene
        marks = frozenset(move.to for move in only(now.moves, m.Walk))
        pointed = self.suggested
        if entry := self.menu.entry:
            ways = [path(view, move) for move in entry.moves()]
            # A group of moves is marked by the space that they all start from.
            shared_start = ways and all(way[:1] == ways[0][:1] for way in ways)
            trail = ways[0] if len(ways) == 1 else ways[0][:1] if shared_start else ()
            return scene._replace(marks=marks, trail=trail, cursor=self.cursor.space)
        trail = path(view, pointed)[-1:] if pointed in now.moves else ()
        return scene._replace(marks=marks, trail=trail, cursor=self.cursor.space)

    def caption(self, entry: Entry) -> Line:
        return actions.caption(self.view, entry)

    def wanted(self) -> str:
        top, entry = self.menu.top, self.menu.entry
        if isinstance(top, SpaceChoice):
            return status.about(self, top.cursor.space)
        if isinstance(top, HandOver):
            return status.next_step(self)
        detail = entry and (entry.detail or (f"{entry.label}." if entry.move and not self.now.coach else ""))
        return detail or status.wanted(self, self.cursor.space)

    def key_hints(self) -> Sequence[KeyHint]:
        if isinstance(top := self.menu.top, SpaceChoice):
            return [("arrows", "or a number: choose"), ("select", "go there"), *[("back", "back")] * top.closable]
        return super().key_hints() if self.menu.entry else status.key_hints(self, self.cursor.space)

    def legend(self, columns: int) -> Sequence[Line]:
        return reading.legend(columns)
