"""The game screen of Life of a Chameleon: what its keys, clicks and menus do."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.binding import BindingType

from chameleon_tui.keys import KEYS
from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.preview import meals
from engine.chameleon.refusals import why_not, why_unreachable
from engine.game import Hint, Refusal
from tabletop_tui.session.choices import Entry, fold, group
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind, key_of
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel

from . import actions, mouse
from .prompts import HandList, HintList, Scare, SpaceChoice
from .table_page import TablePage
from .widgets.hexes import Cursor
from .widgets.spots import Card, ColorOnOffer, Player, SnakeOn, Space


class ChameleonPage(TablePage):
    BINDINGS: ClassVar[list[BindingType]] = [bind(action, f"key('{action}')", KEYS) for action in (*KEYS, *DIGITS)]

    # Keys

    def on_key(self, event: events.Key) -> None:
        self._hovered = None
        top, key = self.menu.top, key_of(event)
        redoes = isinstance(top, Scare) and self.now.can_redo and self.app.action_of(event) == "redo"
        if not isinstance(top, Scare | HandList) or len(key) > 1 or redoes or self.watching:
            return
        if entry := top.lettered(key):
            event.stop().prevent_default()
            self.app.attempt(partial(self.follow, entry))

    def action_key(self, action: str) -> None:
        anytime = {"tableaus": self.open_tableaus, "hint": self.open_hint, "again": self.play_again}
        anytime.get(action, partial(super().action_key, action))()

    def play_key(self, action: str) -> None:
        top = self.menu.top
        cursor = top.cursor if isinstance(top, SpaceChoice) else self.cursor
        if top and top.entries:
            if action in KEYS:
                back = f", or close it with {self.app.keymap.label('back')}" * top.closable
                raise Refusal(f"Choose from the list first{back}.")
            return
        if action in ("up", "down", "left", "right", *DIGITS):
            cursor.type(action) if action in DIGITS else cursor.step(action)
            self.menu.reword()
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
            space = (action == "move" and self.walk_goal) or cursor.space
            self.follow(actions.shortcut(self.menus, space, action))

    def _next_of(self, spaces: Sequence[int], cursor: Cursor) -> None:
        if not spaces:
            raise Refusal("No bug that you could eat is within reach.")
        cursor.jump(spaces[(spaces.index(cursor.space) + 1) % len(spaces) if cursor.space in spaces else 0])

    def _space_key(self, choice: SpaceChoice, action: str) -> None:
        if action in ("select", "move"):
            self._choose_space(choice, at_once=action == "move")
        elif action == "next_meal":
            self._next_of(list(choice.spaces), choice.cursor)
            self.menu.reword()
        elif action == "back":
            self.menu.back()
        elif action in KEYS:
            scared = isinstance(choice, Scare)
            raise Refusal("Send what is scared to a marked space first." if scared else "Choose a marked space first.")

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
                if self.now.moves:
                    self._open_actions()
            elif entry := mouse.clicked(self.menus, meaning):
                self.follow(entry)
            elif isinstance(meaning, Space):
                self._open_actions()

    def _clicked_beside(self, top: Choices, meaning: object) -> None:
        moves = [move for entry in top.entries for move in entry.moves()]
        bug_moves = only(moves, m.MoveBug)
        if isinstance(meaning, ColorOnOffer | Card) and self.menu.stack[0].closable:
            self.menu.close()
            self.clicked(meaning)
        elif not isinstance(meaning, Space):
            self.menu.back()
        elif isinstance(top, SpaceChoice) and (meaning.number in top.spaces or not top.closable):
            top.cursor.jump(meaning.number)
            self.menu.reword()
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
        elif now.actor is None and now.moves:
            self.menu.open(Choices("Waiting", self.menus.everything(), guarded=True))
        elif now.actor is None:
            self.action_menu()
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
        from .tableaus import Tableaus

        self.ask(Tableaus(self.view, self.now.names, first))

    def open_cards(self) -> None:
        now, view = self.now, self.view
        if not now.mine or (now.shared and now.actor is None):
            raise Refusal("A hand opens only for its owner, on their turn.")
        if not view.chameleons[view.own_seat].cards:
            raise Refusal("You hold no cards. Taking an objective draws one, and so does completing it.")
        self.behind_the_curtain(self._show_hand, closable=True)

    def _show_hand(self) -> None:
        secrets = self.seat.secrets() if self.now.shared else self.now
        menus = Menus(secrets.view, secrets.moves, self.now.names)
        entries = [actions.card_entry(menus, card) for card in menus.hand()]
        hint = Entry("Hint", does=partial(self.open_hint, True), detail="One that counts on these.", shortcut="hint")
        self.menu.open(HandList(menus, [*entries, *[hint] * self.now.shared, Entry("Close")]))

    def open_hint(self, with_hand: bool = False) -> None:
        blind = self.now.shared and self.view.me.cards and not with_hand
        detail = "This leaves out your cards: open them for a hint that does not." if blind else ""

        def show(hint: Hint[m.Move]) -> None:
            self.menu.close(keep=lambda choices: not isinstance(choices, HintList))
            follow = [] if self.replay else [Entry("Do it", hint.move, detail=detail)]
            self.menu.open(HintList(hint, [*follow, Entry("Back")]))

        self.consult(partial(self.seat.hint, with_hand), show, slow=True)
