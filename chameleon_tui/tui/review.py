"""The review's screen: the board of the turn under the graph's cursor, with a line of moves drawn on it."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Size
from textual.widget import Widget

from engine.chameleon.preview import Step, steps
from engine.chameleon.words import bugs_name, card_name
from engine.game import Refusal
from engine.review import Review, Turn
from engine.words import listed, upper_first
from tabletop_tui.session import review_words as words
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.practice import go_on
from tabletop_tui.session.review import Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.look.text import shorten
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.screens.leaving import save_then
from tabletop_tui.tui.screens.messages import Sit
from tabletop_tui.tui.screens.reader import Chapter, Reader
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.chance_graph import ChanceGraph, Chart, TurnSpot
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Group
from tabletop_tui.tui.widgets.review_notes import (
    Notes,
    ReviewNotes,
    figures_explained,
    highlight_line,
    highlights,
    turn_lines,
)

from .layout import TableLayout
from .moment import Moment
from .scene import arrows_of
from .screen import ChameleonPage
from .steps import StepList
from .widgets.spots import Player

_BETTER, _PLAYED = "the better line", "what was played"


class ReviewLayout(TableLayout):
    def __init__(self, menu: Widget) -> None:
        super().__init__(menu)
        self.graph, self.notes = ChanceGraph(), ReviewNotes()
        self.side = Group(self.graph, self.notes, self.players, self.tableau, self.offers, self.hand, menu, id="side")

    def fill_side(self, page: GamePage, moment: Moment, side: Size) -> None:
        """The cards get what room the graph and the notes leave, and none at the result."""
        super().fill_side(page, moment, Size(side.width, min(side.height, 29)))
        players = len(page.now.players)
        shared_with_notes = side.height - (17 if side.height >= 38 else 9)
        self.graph.styles.height = 2 + players * max(2, min(7, shared_with_notes // 2 // players))
        for panel, least in ((self.tableau, 0), (self.hand, 30), (self.offers, 38), (self.players, 44)):
            panel.display = side.height >= least and not page.now.result


class ReviewPage(ChameleonPage):
    def __init__(self, seat: Reviewed) -> None:
        super().__init__(seat)
        self.table: ReviewLayout = ReviewLayout(self.menu)
        self.controls = None
        self._seat = seat
        self._as_played = self._coming_back = False

    @property
    def _review(self) -> Review:
        return self._seat.review

    @property
    def _cursor(self) -> int:
        turn = self._seat.turn_shown
        return turn.number if turn else len(self._review.turns) + 1

    def on_mount(self) -> None:
        # After the first frame, which the search would slow.
        self.call_after_refresh(self._seat.judge_meanwhile, self.app.input.busy)

    def end(self) -> None:
        super().end()
        if not self._coming_back:
            self._seat.leave()

    def on_seat_page_woken(self) -> None:
        self._seat.go_to_turn(self._cursor, self._as_played)  # A verdict on this turn may have come.

    def _go(self, number: int, as_played: bool = False) -> None:
        self._as_played = as_played
        self.request(partial(self._seat.go_to_turn, number, as_played))

    def _visit(self, number: int) -> None:
        self._go(number, as_played=number == (self._review.best and self._review.best.number))

    # Keys and clicks

    def action_key(self, action: str) -> None:
        marked, cursor, result = list(highlights(self._review)), self._cursor, len(self._review.turns) + 1
        stops = [*marked, result]
        at = stops.index(cursor) if cursor in stops else -1
        goals = {"left": cursor - 1, "right": cursor + 1, "home": 1, "end": result}
        goals |= {"down": stops[(at + 1) % len(stops)], "up": stops[at % len(stops) - 1]}
        goals |= {str(place): number for place, number in enumerate(marked, 1)}
        if isinstance(self.menu.top, StepList):
            return
        if action in ("up", "down", *DIGITS) and not self._review.done:
            raise Refusal("The key turns come once every turn is judged.")
        if action in goals:
            self._visit(goals[action])
        elif action == "hint":
            self._switch_line()
        elif action == "move":
            self._step_through()
        elif action == "select":
            self.menu.open(Choices("Review", self._entries()))
        else:
            super().action_key(action)

    def clicked(self, meaning: object) -> None:
        if self.menu.top:
            self.menu.back()
        elif isinstance(meaning, TurnSpot):
            self._visit(meaning.number)
        elif isinstance(meaning, Player):
            self.open_tableaus(meaning.seat)
        else:
            self.action_key("select")

    def dragged(self, start: object, meaning: object) -> None:
        self.clicked(meaning)

    def _switch_line(self) -> None:
        self._go(self._cursor, not self._as_played)

    @property
    def _line_name(self) -> str:
        turn = self._seat.turn_shown
        return _BETTER if turn and turn.better and not self._as_played else _PLAYED

    def _step_through(self) -> None:
        if not (line := self._line()):
            raise Refusal("Go to a turn first, to step through its moves.")
        self.menu.open(StepList(upper_first(self._line_name), self.moment, line))

    def _entries(self) -> list[Entry]:
        review, turn = self._review, self._seat.turn_shown
        here = []
        if turn:
            here = [
                Entry("Try it yourself", does=self._try, detail=words.trying(saved=bool(self.launcher))),
                Entry("Step through the moves", does=self._step_through, shortcut="move"),
                Entry("Read about this turn", does=partial(self._read, turn)),
            ]
        if turn and turn.better:
            other = _BETTER if self._as_played else _PLAYED
            here.append(Entry(f"Draw {other}", does=self._switch_line, shortcut="hint"))
        turns = [
            Entry(
                "".join(span.text for span in highlight_line(review, review.turns[number - 1], 25)),
                does=partial(self._visit, number),
            )
            for number in highlights(review)
        ]
        return [
            *(here or turns),
            Entry("Skill, luck and counts", does=self._read_figures),
            Entry("Tableaus", does=self.open_tableaus, shortcut="tableaus"),
            Entry("Menu", does=self.action_menu, shortcut="menu"),
        ]

    def _try(self) -> None:
        # A launcher puts the finished game's table away. Over ssh that table waits, and is what to go back to.
        back_to = self._seat if self.launcher else self.back_to or self._seat
        begin = partial(go_on, self._seat, self.launcher)
        self._coming_back = back_to is self._seat

        def show(seat: Seat) -> None:
            self.post_message(Sit(seat, back_to))
            way_back = f"{self.app.keymap.label('menu')} has the way back."
            self.app.tell(f"A new game from here, with new dice. {way_back}", "accent")

        sit = partial(self.app.in_background, begin, show)
        save_then(self, self.table_seat, sit) if self.launcher else sit()

    def _read(self, turn: Turn) -> None:
        self.ask(Reader([Chapter(words.title(self._review, turn), partial(turn_lines, self._review, turn, False))]))

    def _read_figures(self) -> None:
        self.ask(Reader([Chapter("Skill, luck and counts", partial(figures_explained, self._review))]))

    # Drawing

    def _line(self) -> list[Step]:
        """The one that is drawn. There is none until the board has caught up with the cursor."""
        seat, turn = self._seat, self._seat.turn_shown
        if not turn or seat.behind:
            return []
        if self._as_played or not turn.better:
            return [Step(*played) for played in seat.rest_of_turn()]
        return list(steps(self.view, (*turn.better.moves, *turn.better.then))) if turn.better.at == seat.at else []

    def present(self) -> None:
        review, turn, table = self._review, self._seat.turn_shown, self.table
        if isinstance(top := self.menu.top, StepList):
            table.present(self, *top.shown())
        else:
            table.present(self, self.moment, self.moment.position._replace(arrows=arrows_of(self._line())))
        self.put(table.graph, Chart(review, self._cursor, highlights(review)))
        self.put(table.notes, Notes(review, turn, self._as_played))

    def wanted(self) -> str:
        review, turn = self._review, self._seat.turn_shown
        if self.menu.entry:
            return self.menu.entry.detail
        if not turn:
            return f"{words.turning_point(review)} {review.note * review.done}"
        stash, cards = bugs_name(self.view.me.stash) or "empty", listed(map(card_name, self.view.hand)) or "none"
        rest = f"Stash: {stash}. Cards: {cards}." if review.done else words.progress(review)
        return shorten(f"Drawn: {self._line_name}. {rest}", self.app.size.width - 2)

    def key_hints(self) -> Sequence[KeyHint]:
        if isinstance(self.menu.top, StepList):
            return [("up or down", "step"), ("back", "back")]
        if self.menu.top:
            return super().key_hints()
        turn = self._seat.turn_shown
        other = [("hint", "better" if self._as_played else "played")] if turn and turn.better else []
        here = [("move", "step"), *other] if turn else []
        jump = "up or down", "jump" if turn else "key turns"
        return [("sideways", "turn"), jump, ("select", "more"), *here, ("back", "close")]
