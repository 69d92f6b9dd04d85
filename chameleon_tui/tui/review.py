"""The review's screen: the board of the turn under the graph's cursor, with a line of moves drawn on it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from chameleon_tui import KEYS
from engine.chameleon import moves as m
from engine.chameleon.move_words import action, destination
from engine.chameleon.preview import ShownMove, steps
from engine.chameleon.words import card_name
from engine.game import Refusal
from engine.review import Review, Turn
from engine.words import capitalized, listed, spoken, upper_first
from tabletop_tui.session import review_words as words
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Reviewed
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.keys import DIGITS
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.text import shorten, tags
from tabletop_tui.tui.screens.page import ShowGame, WayBack
from tabletop_tui.tui.screens.reader import Chapter, Reader
from tabletop_tui.tui.screens.seat_page import Surroundings
from tabletop_tui.tui.widgets.bars import KeyHint
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.review_pane import ReviewPane, TurnSpot, game_lines, highlights, turn_lines

from . import art
from .page import ChameleonPage
from .scene import Scene, Situation, arrows_of
from .widgets.spots import PlayerSpot

_BETTER, _PLAYED = "the better line", "what was played"


def _step_entry(step: ShownMove) -> Entry:
    """Choosing it does nothing more than the cursor has."""
    before, move, _ = step
    parts = capitalized(action(before, move))
    onto = f": {spoken(destination(before, move.onto))}" if isinstance(move, m.Feeding) else ""
    return Entry(spoken(parts), does=lambda: None, detail=f"{spoken(parts)}{onto}.", parts=parts)


class StepList(Choices):
    """A line of moves as a list, whose cursor takes the table through them."""

    def __init__(self, title: str, start: Situation, line: Sequence[ShownMove]) -> None:
        entries = [*map(_step_entry, line)]
        super().__init__(title, lambda: entries, caption=lambda entry: art.pictured(entry.parts))
        # The end of a turn leads into the next player's.
        views = [step.before if step.move == m.EndTurn() else step.after for step in line]
        self._situations = [Situation(replace(start.now, view=view), start.log) for view in views]
        self._start, self._line = start, line

    def shown(self) -> tuple[Situation, Scene]:
        """The position after the move under the cursor, with that move's arrow."""
        at = self.index or 0
        situation = self._situations[at]
        return situation, self._start.position._replace(view=situation.view, arrows=arrows_of(self._line[at : at + 1]))


class ReviewPage(ChameleonPage):
    BINDINGS = bind("hint", "move", "redo", "tableaus", "panel", *DIGITS, does="key('{}')", own=KEYS)

    def __init__(self, seat: Reviewed, around: Surroundings) -> None:
        self.pane = ReviewPane()
        super().__init__(seat, around, self.pane)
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
        elif action == "redo":
            self._learn()
        elif action == "select":
            self.menu.open(Choices("Review", self._entries()))
        elif action == "panel":
            self.table.next_tab()
        elif action == "tableaus":
            self.action_tableaus()
        elif action == "back":
            self.guarded(self.close)

    def clicked(self, meaning: object) -> None:
        if self.menu.top:
            self.menu.back()
        elif isinstance(meaning, TurnSpot):
            self._visit(meaning.number)
        elif isinstance(meaning, PlayerSpot):
            self.action_tableaus(meaning.seat)
        else:
            self.action_key("select")

    def _switch_line(self) -> None:
        self._go(self._cursor, not self._as_played)

    @property
    def _line_name(self) -> str:
        turn = self._seat.turn_shown
        return _BETTER if turn and turn.better and not self._as_played else _PLAYED

    def _step_through(self) -> None:
        if not (line := self._line()):
            raise Refusal("Go to a turn first, to step through its moves.")
        self.menu.open(StepList(upper_first(self._line_name), self.situation, line))

    def _entries(self) -> list[Entry]:
        review, turn = self._review, self._seat.turn_shown
        here = []
        if turn:
            here = [
                Entry("Try it yourself", does=self._try, detail=words.trying(saved=bool(self.around.launcher))),
                Entry("Step through the moves", does=self._step_through, shortcut="move"),
                Entry("Read about this turn", does=partial(self._read, turn)),
            ]
        if turn and turn.better:
            other = _BETTER if self._as_played else _PLAYED
            here.append(Entry(f"Draw {other}", does=self._switch_line, shortcut="hint"))
        turns = [
            Entry(words.title(review, each), does=partial(self._visit, each.number), detail=words.cost(each))
            for each in (review.turns[number - 1] for number in highlights(review))
        ]
        learn = Entry(
            "Learn from your mistakes", does=self._learn, detail="Play your costliest turns again.", shortcut="redo"
        )
        return [
            *here,
            *([learn] if self._seat.mistakes else []),
            *([] if turn else turns),
            Entry("Skill, luck and counts", does=self._read_figures),
            *self.table.menu_entries(),
            Entry("Tableaus", does=self.action_tableaus, shortcut="tableaus"),
            Entry("Menu", does=self.action_menu, shortcut="menu"),
        ]

    def _way_back(self, to_results: bool) -> WayBack:
        """To the results, if that is wanted and the review was opened from them, or else to the review."""
        if to_results and self.around.way_back:
            return self.around.way_back
        self._coming_back = True
        return WayBack(self._seat, "Back to the review")

    def _learn(self) -> None:
        self.post_message(ShowGame(self._seat.exercises(), self._way_back(to_results=True)))

    def _try(self) -> None:
        # A launcher puts the finished game's table away. Over ssh that table waits, and is what to go back to.
        launcher = self.around.launcher
        begin = partial(self._seat.go_on, launcher.start if launcher else None)
        way_back = self._way_back(to_results=not launcher)

        def show(seat: Seat) -> None:
            self.post_message(ShowGame(seat, way_back))
            key = self.app.keymap.label("menu")
            self.app.tell(f"A new game from here, with new dice. {key} has the way back.", "accent")

        sit = partial(self.app.in_background, begin, show)
        self.save_then(self.played_seat, sit) if launcher else sit()

    def _read(self, turn: Turn) -> None:
        self.ask(Reader([Chapter(words.title(self._review, turn), partial(turn_lines, self._review, turn))]))

    def _read_figures(self) -> None:
        self.ask(Reader([Chapter("Skill, luck and counts", partial(game_lines, self._review))]))

    # Drawing

    def _line(self) -> list[ShownMove]:
        """The one that is drawn. There is none until the board has caught up with the cursor."""
        seat, turn = self._seat, self._seat.turn_shown
        if not turn or seat.behind:
            return []
        if self._as_played or not turn.better:
            return [ShownMove(*played) for played in seat.rest_of_turn()]
        return list(steps(self.view, (*turn.better.moves, *turn.better.then))) if turn.better.at == seat.at else []

    def present(self) -> None:
        review, turn, situation = self._review, self._seat.turn_shown, self.situation
        if isinstance(top := self.menu.top, StepList):
            situation, scene = top.shown()
        else:
            scene = situation.position._replace(arrows=arrows_of(self._line()))
        self.table.show_game(self.table_view(), situation, scene)
        self.put(self.pane, review, turn, self._as_played)

    def wanted(self) -> str:
        """It keeps to one row, since a second would cover the keys or the pane."""
        review, columns = self._review, self.app.size.width - 2
        if self.menu.entry:
            return self.menu.entry.detail
        if not self._seat.turn_shown:
            in_full = words.turning_point(review)
            return in_full if len(in_full) < columns else words.turning_point_in_brief(review, tags(review.names, 7))
        drawn = f"On the board: {self._line_name}."
        cards = f"Cards: {listed(map(card_name, self.view.hand)) or 'none'}." if review.done else words.progress(review)
        return drawn if self.app.narrow else shorten(f"{drawn} {cards}", columns)

    def key_hints(self) -> Sequence[KeyHint]:
        if isinstance(self.menu.top, StepList):
            return [("up or down", "step"), ("back", "back")]
        if self.menu.top:
            return super().key_hints()
        turn = self._seat.turn_shown
        # A tap cannot stand for two keys, so a narrow window has a button for each.
        if self.app.narrow:
            hints = [("left", "back"), ("right", "on"), ("down", "jump")]
        else:
            hints = [("sideways", "turn"), ("up or down", "jump")]
        hints.append(("select", "more"))
        if self._seat.mistakes and not turn:
            hints.append(("redo", "learn"))
        hints.append(("back", "close"))
        if turn and turn.better:
            hints.append(("hint", "better" if self._as_played else "played"))
        return [*hints, ("move", "step")] if turn else hints
