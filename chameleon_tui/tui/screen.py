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
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.preview import meals
from engine.chameleon.unavailable import why_not, why_unreachable
from engine.chameleon.view import View
from engine.game import Hint, Refusal
from tabletop_tui.session.choices import Entry, fold, group
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind, key_of
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel

from . import actions, art, motion, mouse, pointing, prompts, reading, status
from .layout import TableLayout
from .moment import Moment
from .prompts import HandList, HintList, Scare, SpaceChoice
from .scene import target_marks
from .sprites import CHAMELEONS
from .widgets.hexes import Cursor
from .widgets.spots import Card, Player, SnakeOn, Space


class ChameleonPage(GamePage):
    BINDINGS: ClassVar[list[BindingType]] = [bind(action, f"key('{action}')", KEYS) for action in (*KEYS, *DIGITS)]

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.table = TableLayout(self.menu)
        self.moment = Moment(seat.now, seat.log)
        self.cursor = Cursor(self.view.me.space)
        self._frame: motion.Frame | None = None
        self._hovered: object = None

    @property
    def view(self) -> View:
        return self.moment.view

    @property
    def menus(self) -> Menus:
        return self.moment.menus

    # Decisions

    def decision(self, now: AnyUpdate) -> object:
        return now.view, now.actor, now.coach

    def starts_turn(self, event: Any) -> bool:
        return isinstance(event, e.TurnBegan)

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        self.moment, self._hovered = Moment(now, self.seat.log), None
        super().arrived(before, now)
        view, old = self.view, before.view
        anew = view.turn != old.turn or (now.coach and now.mover is None and view != old)
        # A walk that only a scare has stopped leaves the cursor on its goal.
        goes_on = view.scare and view.actions and not set(view.bugs[view.me.space]) & set(view.me.colors)
        if now.actor is not None and (anew or view != old):
            home = anew or (view.me.space != old.me.space and not goes_on)
            self.cursor.jump(view.me.space if home else self.cursor.space)

    def prompt(self) -> None:
        now = self.now
        if now.result:
            self.open_results()
        elif now.actor is not None and self.view.decision == "scare":
            self.menu.open(Scare(self.menus, self.suggested))
        elif now.actor is not None:
            latest = self.sentence(-1) if self.seat.log else ""
            if question := prompts.question(self.menus, now.actor, latest):
                self.menu.open(question)

    def repeats_quickly(self, move: Any) -> bool:
        return isinstance(move, m.Wait) and self.view.decision == "wait"

    def submenu(self, entry: Entry) -> Choices:
        if prompts.goes_by_space(entry):
            return SpaceChoice(entry.label, self.view, entry.children, self.suggested)
        return super().submenu(entry)

    # Keys

    def on_key(self, event: events.Key) -> None:
        self._hovered = None
        top, key = self.menu.top, key_of(event)
        if isinstance(top, Scare) and len(key) == 1 and not (self.now.can_redo and self.app.action_of(event) == "redo"):
            entries = top.spaces.get(top.cursor.space, [])
            if len(entries) > 1 and (named := [entry for entry in entries if key in entry.letters]):
                event.stop()
                self.app.attempt(partial(self.follow, named[0]))

    def action_key(self, action: str) -> None:
        anytime = {"tableaus": self.open_tableaus, "hint": self.open_hint, "again": self.play_again}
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
            self._space_key(top, action)
        elif action == "cards":
            self.open_cards()
        elif action == "select":
            self._open_actions()
        elif action in KEYS and self.now.actor is None:
            raise Refusal(self.idle_status())
        elif action == "next_meal":
            self._next_of([way.steps[-1] for way in meals(self.view)], cursor)
        elif action in KEYS:
            self.follow(actions.shortcut(self.menus, cursor.space, action))

    def _next_of(self, spaces: Sequence[int], cursor: Cursor) -> None:
        if not spaces:
            raise Refusal("No bug that you could eat is within reach.")
        cursor.jump(spaces[(spaces.index(cursor.space) + 1) % len(spaces) if cursor.space in spaces else 0])

    def _space_key(self, choice: SpaceChoice, action: str) -> None:
        if action in ("select", "move"):
            self._choose_space(choice, at_once=action == "move")
        elif action == "next_meal":
            self._next_of(list(choice.spaces), choice.cursor)
            self.menu.reload()
        elif action == "back":
            self.menu.back()
        elif action in KEYS:
            raise Refusal("Choose a marked space first.")

    def _choose_space(self, choice: SpaceChoice, at_once: bool = False) -> None:
        space = choice.cursor.space
        if found := choice.spaces.get(space):
            self.follow(fold("Which bugs?", found[:1] if at_once else found)[0])
            return
        sample = next(iter(choice.spaces.values()))[-1].move
        if isinstance(sample, m.Walk):
            self.follow(actions.walk(self.menus, space))
            return
        why = not sample.from_hand and why_not(self.view, replace(sample, to=space), self.now.names)
        raise Refusal(why or f"Choose a marked space: {space} is not one.")

    # The mouse

    def on_panel_hovered(self, event: Panel.Hovered) -> None:
        if event.meaning or event.left == self._hovered:
            self._hovered = event.meaning

    def dragged(self, start: object, meaning: object) -> None:
        """A snake or the player's own piece can be dragged. Any other drag is a change of mind."""
        if not (isinstance(start, Space) and isinstance(meaning, Space)):
            return
        if start.number == meaning.number:
            self.clicked(start)
        elif isinstance(start, SnakeOn) and not self.menu.top and self.now.actor is not None:
            self.follow(mouse.checked(self.menus, m.MoveSnake(start.color, meaning.number)))
        elif start.number == self.view.me.space:
            self.clicked(Space(meaning.number))

    def clicked(self, meaning: object) -> None:
        top = self.menu.top
        if isinstance(meaning, Player):
            self.open_tableaus(meaning.seat)
        elif top:
            self._clicked_beside(top, meaning)
        elif meaning == Card(None):
            self.open_cards()
        elif self.now.result and not self.replay:
            self.open_results()
        elif not self.replay:
            if isinstance(meaning, Space):
                self.cursor.jump(meaning.number)
            if self.now.actor is None:
                self._open_actions() if self.now.moves else None
            elif entry := mouse.clicked(self.menus, meaning):
                self.follow(entry)
            elif isinstance(meaning, Space):
                self._open_actions()

    def _clicked_beside(self, top: Choices, meaning: object) -> None:
        moves = [move for entry in top.entries for move in entry.moves()]
        bug_moves = only(moves, m.MoveBug)
        if not isinstance(meaning, Space):
            self.menu.back()
        elif isinstance(top, SpaceChoice) and (meaning.number in top.spaces or not top.closable):
            top.cursor.jump(meaning.number)
            self.menu.reload()
            self._choose_space(top)
        elif moves and moves == bug_moves and (entry := mouse.bug_move(self._known_menus(), bug_moves, meaning)):
            self.follow(entry)
        elif isinstance(meaning, SnakeOn) and top.closable and (not moves or moves == only(moves, m.MoveSnake)):
            self.menu.close()
            self.clicked(meaning)
        else:
            self.menu.back()

    # Menus

    def _open_actions(self) -> None:
        now, view, space = self.now, self.view, self.cursor.space
        if now.result:
            self.open_results()
        elif now.actor is None:
            self.menu.open(
                Choices("Waiting", self.menus.everything(), guarded=True)
            ) if now.moves else self.action_menu()
        else:
            cards = Entry("Cards", does=self.open_cards, detail="Read and play them.", shortcut="cards")
            more = [
                Entry("Hint", does=self.open_hint, shortcut="hint"),
                Entry("The others' turns again", does=self.play_again, shortcut="again"),
                Entry("Tableaus", does=self.open_tableaus, detail="Everyone's objectives.", shortcut="tableaus"),
                Entry("Log", does=self.action_log, shortcut="log"),
                Entry("Help and rules", does=self.action_help, shortcut="help"),
                Entry("Menu", does=self.action_menu, shortcut="menu"),
            ]
            self.menu.open(Choices(f"Space {space}", actions.root(self.menus, space, cards, self.rewinding(), more)))
            if space != view.me.space and view.actions:
                self.app.tell(why_unreachable(view, space) or "")

    def menu_entries(self) -> list[Entry]:
        titles = self.now.coach.puzzles if self.now.coach else ()
        puzzles = [Entry(title, does=partial(self._go_to, number)) for number, title in enumerate(titles, 1)]
        return [*super().menu_entries(), *group("Go to a puzzle", puzzles)]

    def _go_to(self, puzzle: int) -> None:
        from tabletop_tui.session.tutorial import GoToPuzzle

        self.request(partial(self.seat.submit, GoToPuzzle(puzzle)))

    def open_tableaus(self, first: int = 0) -> None:
        from tabletop_tui.tui.screens.reader import Chapter, Reader

        names = self.now.names
        seats = sorted(range(len(names)), key=lambda seat: seat != first)
        self.ask(Reader([Chapter("Tableaus", partial(reading.tableaus, self.view, names, seats))]))

    def open_cards(self) -> None:
        now, view = self.now, self.view
        if not now.mine or (now.shared and now.actor is None):
            raise Refusal("A hand opens only for its owner, on their turn.")
        if not view.chameleons[view.active if view.seat is None else view.seat].cards:
            raise Refusal("You hold no cards. Taking an objective draws one, and so does completing it.")
        self.behind_the_curtain(self._show_hand, closable=True)

    def _show_hand(self) -> None:
        secrets = self.seat.secrets() if self.now.shared else self.now
        menus = Menus(secrets.view, secrets.moves, self.now.names)
        entries = [actions.card_entry(menus, card) for card in menus.hand()]
        hint = Entry("Hint", does=partial(self.open_hint, True), detail="One that counts on these.", shortcut="hint")
        self.menu.open(HandList(menus, [*entries, *[hint] * self.now.shared, Entry("Close")]))

    def _known_menus(self) -> Menus:
        """With the cards, while a hand is open."""
        return next((each.menus for each in self.menu.stack if isinstance(each, HandList)), self.menus)

    def open_hint(self, with_hand: bool = False) -> None:
        blind = self.now.shared and self.view.me.cards and not with_hand
        detail = "This leaves out your cards: open them for a hint that does not." if blind else ""

        def show(hint: Hint[m.Move]) -> None:
            self.menu.close(keep=lambda choices: not isinstance(choices, HintList))
            self.menu.open(HintList("Hint", [Entry("Do it", hint.move, detail=detail), Entry("Back")], hint.reason))

        self.consult(partial(self.seat.hint, with_hand), show, slow=True)

    # Drawing

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        return self._showing(motion.frames(before.view, now.view, now.events))

    def _showing(self, frames: Iterable[motion.Frame]) -> Iterator[float]:
        for self._frame in frames:
            yield self._frame.seconds
        self._frame = None

    def play_again(self) -> None:
        recap = self.moment.recap
        if not (recap and recap.turns):
            raise Refusal("On your turn, this shows what the others have done since your last.")
        self.playback.play(self._showing(motion.again(self.view, self.seat.log[recap.start :])))

    @property
    def watching(self) -> bool:
        return super().watching or bool(self._frame and self._frame.event)

    def body(self) -> Iterable[Widget]:
        return self.table.compose()

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        shape = art.drawing(CHAMELEONS[1], self.view.chameleons[seat].colors, not self.app.palette.ascii)
        art.draw(canvas, x - art.size(shape)[0] // 2, y, shape)

    def _pointer(self) -> pointing.Pointer:
        return pointing.Pointer(self.menu.top, self.menu.entry, self.cursor.space, self._hovered, self._known_menus())

    def present(self) -> None:
        moment, frame = self.moment, self._frame
        scene = moment.position
        if frame:
            marks = target_marks(frame.flash)
            scene = scene._replace(view=frame.view, dice=frame.dice or scene.dice, marks=marks, ghost=frame.ghost)
        elif not (self.replay or self.watching or self.now.result):
            scene = pointing.scene(moment, self._pointer())
        self.table.present(self, moment, scene)

    def caption(self, entry: Entry) -> Line:
        return actions.caption(self._known_menus(), entry)

    def wanted(self) -> str:
        if self._frame and self._frame.event:
            return self.seat.game.describe(self._frame.event, self.now.names)
        return pointing.words(self, self.moment, self._pointer())

    def key_hints(self) -> Sequence[KeyHint]:
        top = self.menu.top
        if isinstance(top, SpaceChoice):
            several = len(top.spaces.get(top.cursor.space, ())) > 1
            send = [("select", "choose bugs"), ("move", "send all")] if several else [("select", "go there")]
            return [("arrows", "or a number"), *send, ("back", "back") if top.closable else ("undo", "undo")]
        return super().key_hints() if self.menu.entry else status.key_hints(self, self.moment)

    def legend(self, columns: int) -> Sequence[Line]:
        return reading.legend(columns)
