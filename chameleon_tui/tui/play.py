"""The screen on which Life of a Chameleon is played: its prompts, and what its keys, clicks and lists do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual import events

from chameleon_tui import KEYS
from chameleon_tui.menus import Menus, only
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.preview import meals
from engine.chameleon.refusals import why_not, why_unreachable
from engine.chameleon.view import View
from engine.chameleon.words import score_pad
from engine.game import Hint, Refusal
from tabletop_tui.session.choices import Entry, fold
from tabletop_tui.session.seat import AnyUpdate, Seat, Secrets
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind, key_of
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.screens.curtain import Drapes
from tabletop_tui.tui.screens.page import Page
from tabletop_tui.tui.screens.play import PlayPage
from tabletop_tui.tui.screens.results import Results
from tabletop_tui.tui.screens.seat_page import Surroundings
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices

from . import actions, animation, prompts, status
from .page import ChameleonPage
from .pictures import piece_in
from .pointer import Pointer, previewed
from .prompts import HandCurtain, HandList, HintList, Scare, ScarePrompt, SpaceChoice
from .scene import Situation
from .table import ChameleonTable
from .widgets.hexes import Cursor
from .widgets.spots import Card, ColorOnOffer, PlayerSpot, SnakeOn, Space


class ChameleonPlay(ChameleonPage, PlayPage[ChameleonTable]):
    BINDINGS = bind(*KEYS, *DIGITS, does="key('{}')", own=KEYS)

    def __init__(self, seat: Seat, around: Surroundings) -> None:
        super().__init__(seat, around)
        self.cursor = Cursor(self.view.me.space)
        self._stopped_short_of: int | None = None

    @property
    def menus(self) -> Menus:
        return self.situation.menus

    @property
    def _front(self) -> Page[Any]:
        """The screen whose list is being chosen from: the scare's prompt, or else this one."""
        return self.app.topmost(ScarePrompt) or self

    @property
    def _asking(self) -> bool:
        """Whether the list in view asks if a move is really meant."""
        top = self.menu.top
        return bool(top and top.asked_by and top.closable)

    @property
    def _walk_goal(self) -> int | None:
        """Where a walk was going when it stopped for a meal, while the cursor is on the player and it is in reach."""
        goal = self._stopped_short_of
        return goal if self.cursor.space == self.view.me.space and goal in self.situation.ways else None

    # Decisions

    def decision(self, now: AnyUpdate) -> object:
        return now.view, now.actor, now.coach

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        earlier, self.table.hovered = self.situation, None
        super().arrived(before, now)
        if now.actor is not None:
            self._place_cursor(earlier)

    def _place_cursor(self, earlier: Situation) -> None:
        now, view, old, pointed = self.now, self.view, earlier.view, self.cursor.space
        if view.turn != old.turn or (now.coach and now.mover is None and view != old):
            self._stopped_short_of = None
            self.cursor.jump(view.me.space)
        elif view.me.space != old.me.space:
            way = earlier.ways.get(pointed)
            self._stopped_short_of = pointed if way and way.stop == view.me.space != pointed else None
            # A walk that only a scare has stopped leaves the cursor on its goal.
            goes_on = view.scare and view.actions and not set(view.bugs[view.me.space]) & set(view.me.colors)
            self.cursor.jump(pointed if goes_on else view.me.space)
        elif view != old:
            self.cursor.jump(pointed)  # So that a digit typed before the move does not join one typed after it.

    def prompt(self) -> None:
        now, last = self.now, self.seat.log[-1] if self.seat.log else None
        if now.result:
            self._open_results()
        elif now.actor is not None and self.view.decision == "scare":
            begun = isinstance(last, e.Fled) and last.start == self.view.scare
            scare = Scare(self.menus, self.suggested, self._stopped_short_of, begun)
            self.open_prompt(ScarePrompt(self, scare), self.submit)
        elif now.actor is not None:
            latest = self.seat.game.describe(last, now.names) if last else ""
            if choices := prompts.pending_list(self.menus, now.actor, latest):
                if self.view.decision == "vote":
                    no = [entry.move for entry in self.menus.everything()].index(m.Vote(False))
                    choices.as_question(no, self.app.guard.press.key, self.app.keymap)
                self.menu.open(choices)

    def repeats_quickly(self, move: Any) -> bool:
        return isinstance(move, m.Wait) and self.view.decision == "wait"

    def submenu(self, entry: Entry) -> Choices:
        if prompts.goes_by_space(entry):
            return SpaceChoice(entry.label, self.view, entry.children, self.suggested)
        return super().submenu(entry)

    # Drawing

    @property
    def watching(self) -> bool:
        return super().watching or bool(self.table.frame and self.table.frame.event)

    def _known_menus(self) -> Menus:
        """With the cards, while a hand is open."""
        return next((each.menus for each in self.menu.stack if isinstance(each, HandList)), self.menus)

    def _pointer(self) -> Pointer:
        menu = self._front.menu
        return Pointer(
            menu.top, menu.entry, self.cursor.space, self.table.hovered, self._known_menus(), self._walk_goal
        )

    def present(self) -> None:
        still = self.table.frame or self.watching or self.now.result
        scene = self.situation.position if still else previewed(self.situation, self._pointer())
        self.table.show_game(self.table_view(), self.situation, scene)

    def caption(self, entry: Entry) -> Line:
        return actions.caption(self._known_menus(), entry)

    def wanted(self) -> str:
        now, frame, pointer = self.now, self.table.frame, self._pointer()
        if frame and frame.event:
            return self.seat.game.describe(frame.event, now.names)
        if self.table.rolling:
            return "Rolling…"
        # A narrow window gives the sentence two rows.
        columns = self.app.size.width
        line = status.StatusLine(self.situation, self.app.keymap, 2 * columns - 8 if self.app.narrow else columns)
        if words := line.pointed_at(pointer):
            return words
        if now.result:
            return self.idle_status()
        if self.watching:
            return f"{now.names[self.view.active]} is playing."
        if now.actor is None:
            return f"{self.idle_status()} {line.while_waiting(pointer.space)}"
        return line.advice(pointer.space, pointer.walk_goal)

    def key_hints(self) -> Sequence[KeyHint]:
        front = self._front
        if self.table.rolling:
            return self.idle_hints() or ()
        if isinstance(top := front.menu.top, SpaceChoice):
            several = len(top.spaces.get(top.cursor.space, ())) > 1
            send = [("select", "choose bugs"), ("move", "send all")] if several else [("select", "go there")]
            return [
                ("arrows", "or click"),
                *send,
                ("back", "back") if top.closable else ("undo", "undo"),
                ("tableaus", "tableaus"),
            ]
        return Page.key_hints(front) or self.idle_hints() or status.key_hints(self.situation, self.app.narrow)

    # Keys

    def on_key(self, event: events.Key) -> None:
        self.table.hovered = None
        top, key = self.menu.top, key_of(event)
        if isinstance(top, HandList) and len(key) == 1 and (entry := top.lettered(key)):
            event.stop().prevent_default()
            self.app.attempt(partial(self.follow, entry))

    def action_key(self, action: str) -> None:
        anytime: dict[str, Callable[[], None]] = {
            "tableaus": self.action_tableaus,
            "hint": self.open_hint,
            "again": self.play_again,
            "panel": self.table.next_tab,
        }
        if self._asking and action in ("hint", "again"):
            self.menu.back()
        anytime.get(action, partial(self._turn_key, action))()

    def _turn_key(self, action: str) -> None:
        top = self._front.menu.top
        cursor = top.cursor if isinstance(top, SpaceChoice) else self.cursor
        if top and top.entries:
            label = self.app.keymap.label
            if action in KEYS and self._asking:
                raise Refusal(f"Answer first, with {label('select')}, or go back with {label('back')}.")
            if action in KEYS:
                back = f", or close it with {label('back')}" if top.closable else ""
                raise Refusal(f"Choose from the list first{back}.")
            return
        if action in ("up", "down", "left", "right", *DIGITS):
            cursor.type(action) if action in DIGITS else cursor.step(action)
            self._front.menu.reword()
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
            space = (action == "move" and self._walk_goal) or cursor.space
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
            self._front.menu.reword()
        elif action == "back":
            self.menu.back()
        elif action in KEYS:
            scared = isinstance(choice, Scare)
            raise Refusal("Send what is scared to a marked space first." if scared else "Choose a marked space first.")

    def _choose_space(self, choice: SpaceChoice, at_once: bool = False) -> None:
        space = choice.cursor.space
        if found := choice.spaces.get(space):
            self._front.follow(fold("Which bugs?", found[:1] if at_once else found)[0])
            return
        sample = next(iter(choice.spaces.values()))[-1].move
        if isinstance(sample, m.Walk):
            self.follow(actions.walk(self.menus, space))
            return
        why = not sample.from_hand and why_not(self.view, replace(sample, to=space), self.now.names)
        raise Refusal(why or f"Choose a marked space: {space} is not one.")

    # The mouse

    def dragged(self, start: object, meaning: object) -> None:
        """A snake or the player's own piece can be dragged. Any other drag is a change of mind."""
        if not (isinstance(start, Space) and isinstance(meaning, Space)):
            return
        if start.number == meaning.number:
            self.clicked(start)
        elif isinstance(start, SnakeOn) and not self.menu.top and self.now.actor is not None:
            self.follow(actions.checked(self.menus, m.MoveSnake(start.color, meaning.number)))
        elif start.number == self.view.me.space:
            self.clicked(Space(meaning.number))

    def clicked(self, meaning: object) -> None:
        top = self._front.menu.top
        if self._asking:
            self.menu.back()
        elif isinstance(meaning, PlayerSpot):
            self.action_tableaus(meaning.seat)
        elif top:
            self._clicked_beside(top, meaning)
        elif meaning == Card(None):
            self.open_cards()
        elif self.now.result:
            self._open_results()
        else:
            if isinstance(meaning, Space):
                self.cursor.jump(meaning.number)
            if self.now.actor is None:
                if self.now.moves:
                    self._open_actions()
            elif entry := actions.clicked(self.menus, meaning):
                self.follow(entry)
            elif isinstance(meaning, Space):
                self._open_actions()
            else:
                self.table.hovered = meaning  # A finger cannot hover, so a tap that leads nowhere describes the thing.

    def _clicked_beside(self, top: Choices, meaning: object) -> None:
        menu, moves = self._front.menu, [move for entry in top.entries for move in entry.moves()]
        bug_moves = only(moves, m.MoveBug)
        if isinstance(meaning, ColorOnOffer | Card) and menu.stack[0].closable:
            menu.close()
            self.clicked(meaning)
        elif not isinstance(meaning, Space):
            menu.back()
        elif isinstance(top, SpaceChoice) and (meaning.number in top.spaces or not top.closable):
            top.cursor.jump(meaning.number)
            menu.reword()
            self._choose_space(top)
        elif moves and moves == bug_moves and (entry := actions.bug_move(self._known_menus(), bug_moves, meaning)):
            self.follow(entry)
        elif isinstance(meaning, SnakeOn) and top.closable and (not moves or moves == only(moves, m.MoveSnake)):
            menu.close()
            self.clicked(meaning)
        else:
            menu.back()

    # Menus

    def _open_actions(self) -> None:
        now, view, space = self.now, self.view, self.cursor.space
        if now.result:
            self._open_results()
        elif now.actor is None and now.moves:
            self.menu.open(Choices("Waiting", self.menus.everything(), guarded=True))
        elif now.actor is None:
            self.action_menu()
        else:
            cards = Entry("Cards", does=self.open_cards, detail="Read and play them.", shortcut="cards")
            more = [
                *([Entry("Hint", does=self.open_hint, shortcut="hint")] if now.hints else []),
                Entry("The others' turns again", does=self.play_again, shortcut="again"),
                Entry("Tableaus", does=self.action_tableaus, detail="Everyone's objectives.", shortcut="tableaus"),
                *self.table.menu_entries(),
                Entry("Log", does=self.action_log, shortcut="log"),
                Entry("Help and rules", does=self.action_help, shortcut="help"),
                Entry("Menu", does=self.action_menu, shortcut="menu"),
            ]
            # A narrow window has no rows to spare, so there undo is a button and an entry under More.
            undo, narrow = self.undo_entries(), self.app.narrow
            entries = actions.root(self.menus, space, cards, [] if narrow else undo, [*undo, *more] if narrow else more)
            self.menu.open(Choices(f"Space {space}", entries))
            if space != view.me.space and view.actions:
                self.app.tell(why_unreachable(view, space) or "")

    def open_cards(self) -> None:
        now, view = self.now, self.view
        if not now.mine or (now.shared and now.actor is None):
            raise Refusal("A hand opens only for its owner, on their turn.")
        if not view.chameleons[view.own_seat].cards:
            how = " Taking an objective draws one, and so does completing it." if view.cards_to_draw else ""
            raise Refusal(f"You hold no cards.{how}")
        if not now.shared:
            self._show_hand(now)
            return
        name = now.names[view.active]
        curtain = HandCurtain(name, Drapes(), (name, piece_in(view.me.colors)))
        self.open_prompt(curtain, lambda _: self._show_hand(self.seat.secrets()))

    def _show_hand(self, secrets: AnyUpdate | Secrets[View, m.Move]) -> None:
        menus = Menus(secrets.view, secrets.moves, self.now.names)
        entries = [actions.card_entry(menus, card) for card in menus.hand()]
        if self.now.shared and self.now.hints:
            hint = partial(self.open_hint, with_hand=True)
            entries.append(Entry("Hint", does=hint, detail="A hint that counts on these cards.", shortcut="hint"))
        self.menu.open(HandList(menus, [*entries, Entry("Close")]))

    def open_hint(self, with_hand: bool = False) -> None:
        blind = self.now.shared and self.view.me.cards and not with_hand
        detail = "This leaves out your cards: open them for a hint that does not." if blind else ""

        def show(hint: Hint[m.Move]) -> None:
            menu = self._front.menu
            menu.close(keep=lambda choices: not isinstance(choices, HintList))
            follow = Entry("Do it", hint.move, detail=detail) if hint.move else Entry("Undo", does=self.action_undo)
            menu.open(HintList(hint, [follow, Entry("Back")]))

        self.consult(partial(self.seat.hint, with_hand), show)

    def play_again(self) -> None:
        recap = self.situation.recap
        if not (recap and recap.turns):
            raise Refusal("On your turn, this shows what the others have done since your last.")
        self.close_prompts()
        self.playback.play(self.table.animate_with(animation.again(self.view, self.seat.log[recap.start :])))

    def _open_results(self) -> None:
        view = self.now.view
        pieces = [piece_in(me.colors) for me in view.chameleons]
        results = Results(self.seat, self.what_next, ChameleonTable(), pieces, score_pad(view))
        self.open_prompt(results)
        self.offer_step_up(results)
