"""What the game screen shows: the position, the pending decision's prompt, previews and animations."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from textual.widget import Widget

from chameleon_tui.menus import Menus
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.view import View
from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Line
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices

from . import actions, art, motion, pointing, prompts, status
from .layout import TableLayout, side_width
from .moment import Moment
from .prompts import HandList, HintList, Scare, SpaceChoice
from .scene import target_marks
from .sprites import CHAMELEONS
from .widgets.hexes import Cursor

if TYPE_CHECKING:
    from .question import Question


class TablePage(GamePage):
    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self.table = TableLayout(self.menu)
        self.moment = Moment(seat.now, seat.log)
        self.cursor = Cursor(self.view.me.space)
        self._frame: motion.Frame | None = None
        self._hovered: object = None
        self._question: Question | None = None
        self._stopped_short_of: int | None = None
        self._dice_before = self.moment.position.dice

    @property
    def view(self) -> View:
        return self.moment.view

    @property
    def menus(self) -> Menus:
        return self.moment.menus

    @property
    def walk_goal(self) -> int | None:
        """Where a walk was going when it stopped for a meal, while the cursor is on the player and it is in reach."""
        goal = self._stopped_short_of
        return goal if self.cursor.space == self.view.me.space and goal in self.moment.ways else None

    # Decisions

    def decision(self, now: AnyUpdate) -> object:
        return now.view, now.actor, now.coach

    def starts_turn(self, event: Any) -> bool:
        return isinstance(event, e.TurnBegan)

    def arrived(self, before: AnyUpdate, now: AnyUpdate) -> None:
        self._dice_before, earlier = self.moment.position.dice, self.moment
        self.moment, self._hovered = Moment(now, self.seat.log), None
        super().arrived(before, now)
        if now.actor is not None:
            self._place_cursor(earlier)

    def _place_cursor(self, earlier: Moment) -> None:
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
        now = self.now
        if now.result:
            self.open_results()
        elif now.actor is not None and self.view.decision == "scare":
            last = self.seat.log[-1] if self.seat.log else None
            begun = isinstance(last, e.Fled) and last.start == self.view.scare
            self.menu.open(Scare(self.menus, self.suggested, self._stopped_short_of, begun))
        elif now.actor is not None:
            latest = self.sentence(-1) if self.seat.log else ""
            if question := prompts.question(self.menus, now.actor, latest):
                self.menu.open(question)

    def repeats_quickly(self, move: Any) -> bool:
        return isinstance(move, m.Wait) and self.view.decision == "wait"

    def submenu(self, entry: Entry) -> Choices:
        if prompts.goes_by_space(entry):
            return SpaceChoice(entry.label, self.view, entry.children, self.suggested)
        choices = super().submenu(entry)
        trades = [child.move for child in entry.children if isinstance(child.move, m.Trade)]
        if len(trades) == len(entry.children) > 1 and len({(trade.pair, trade.color) for trade in trades}) == 1:
            choices.title = "Trade: where does it go?"
        return choices

    def follow(self, entry: Entry) -> None:
        if entry.asks_yes_or_no:
            from .question import Question

            self._question = Question(self.submenu(entry), self._explain)
            self.open_prompt(self._question, self.follow)
        else:
            super().follow(entry)

    def _explain(self, answer: Entry) -> str:
        return pointing.words(self, self.moment, self._pointer()._replace(top=self._asking(), entry=answer))

    def _asking(self) -> Choices | None:
        return self._question.menu.top if self._question and self._question in self.app.screen_stack else None

    def _known_menus(self) -> Menus:
        """With the cards, while a hand is open."""
        return next((each.menus for each in self.menu.stack if isinstance(each, HandList)), self.menus)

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

    @property
    def _rolling(self) -> bool:
        return bool(self._frame and self._frame.rolling and not self._frame.event)

    def body(self) -> Iterable[Widget]:
        return self.table.compose()

    def portrait(self, seat: int, canvas: Canvas, x: int, y: int) -> None:
        shape = art.drawing(CHAMELEONS["large"], self.view.chameleons[seat].colors, not self.app.palette.ascii)
        art.draw(canvas, x - art.size(shape)[0] // 2, y, shape)

    def _pointer(self) -> pointing.Pointer:
        top, entry, menus = self.menu.top, self.menu.entry, self._known_menus()
        return pointing.Pointer(top, entry, self.cursor.space, self._hovered, menus, self.walk_goal)

    def present(self) -> None:
        moment, frame = self.moment, self._frame
        scene = moment.position
        if frame:
            dice = frame.dice or (self._dice_before if self._rolling else scene.dice)
            scene = scene._replace(view=frame.view, dice=dice, marks=target_marks(frame.flash), ghost=frame.ghost)
        elif isinstance(self.menu.top, HintList) or not (self.replay or self.watching or self.now.result):
            scene = pointing.scene(moment, self._pointer())
        asking = self._asking()
        # Out of sight and not closed, so that it still takes the keys that are typed ahead, and is there after a no.
        self.menu.styles.offset = (self.app.size.width * bool(self._rolling or asking), 0)
        self.table.present(self, moment, scene, asking or self.menu.top, self._rolling)

    def results_width(self) -> int:
        return side_width(self.app.size)

    def caption(self, entry: Entry) -> Line:
        return actions.caption(self._known_menus(), entry)

    def wanted(self) -> str:
        if self._frame and self._frame.event:
            return self.seat.game.describe(self._frame.event, self.now.names)
        return "Rolling…" if self._rolling else pointing.words(self, self.moment, self._pointer())

    def key_hints(self) -> Sequence[KeyHint]:
        top = self.menu.top
        if self._rolling:
            return self.idle_hints() or ()
        if isinstance(top, SpaceChoice):
            several = len(top.spaces.get(top.cursor.space, ())) > 1
            send = [("select", "choose bugs"), ("move", "send all")] if several else [("select", "go there")]
            return [("arrows", "or click"), *send, ("back", "back") if top.closable else ("undo", "undo")]
        return super().key_hints() if self.menu.entry else status.key_hints(self, self.moment)

    def legend(self, columns: int) -> Sequence[Line]:
        from .legend import legend

        return legend(columns)
