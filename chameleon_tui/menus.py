"""Chameleon's legal moves as menus, best first, for the full screen and plain mode alike."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import TypeVar

from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, Achievement, Color
from engine.chameleon.food_chain import scared_bugs, snake_on
from engine.chameleon.move_words import action, bugs, destination, snake
from engine.chameleon.moves import Move, card_of
from engine.chameleon.preview import effects, moved_bugs, path
from engine.chameleon.ranking import Ranking, could_finish
from engine.chameleon.state import PENALTY, WAIT_LIMIT
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, card_name, color_name, space_contents
from engine.game import Names
from engine.words import Part, Phrase, capitalized, count, listed, phrase, spoken
from tabletop_tui.session.choices import Entry, Lazy, by, fold, group

T = TypeVar("T")
M = TypeVar("M", bound=Move)


def only(moves: Sequence[Move], kind: type[T]) -> list[T]:
    return [move for move in moves if isinstance(move, kind)]


def _titled(parts: Phrase, letters: str = "") -> Entry:
    parts = capitalized(parts)
    return Entry(spoken(parts), parts=parts, letters=letters)


def _letters(move: Move) -> str:
    match move:
        case m.ChangeColor(card):
            return "".join(color[0] for color in card)
        case m.Wait() | m.Flee() | m.MoveBug() | m.MoveSnake() | m.Eat() | m.Place() | m.Trade() | m.Wild():
            return move.color[0]
    return ""


def _first_free_move(entry: Entry) -> Move | None:
    """Without working out the lists of main actions, in which nothing scores."""
    return None if entry.shortcut in ("move", "snake", "color", "wait") else next(entry.moves(), None)


class Menus:
    def __init__(self, view: View, moves: Sequence[Move], names: Names, waited: Color | None = None) -> None:
        """`waited` is the color that this player last lay in wait for."""
        self.view, self.moves, self.names, self.waited = view, moves, names, waited
        self.ranking = Ranking(view)
        self.effects: Callable[[Move], str] = cache(lambda move: spoken(effects(view, move, names)))
        """What would follow from a move. A key redraws the status line more than once."""

    def entry(self, move: Move) -> Entry:
        entry = _titled(phrase(action(self.view, move), *self._remark(move)), _letters(move))
        if isinstance(move, m.EndTurn):
            return self._end_turn(replace(entry, shortcut="end_turn"))
        if isinstance(move, m.ProposeFinish):
            question = "Finish early? If everyone agrees, the game goes to the last chance."
            return replace(entry, children=[Entry("Yes, propose it", move), Entry("No")], question=question)
        return replace(entry, move=move)

    def entries(self, moves: Sequence[Move]) -> list[Entry]:
        return self._guarded([self.entry(move) for move in self.ranking.best_first(moves)])

    def _remark(self, move: Move) -> Phrase:
        view = self.view
        match move:
            case m.Eat() | m.Place() | m.Trade() | m.Wild():
                *where, points = destination(view, move.onto)
                if self.ranking.too_late(move):
                    points = Part(f"{points.text}, too late to finish", " (late)")
                return phrase(Part(": ", " "), *where, points)
            case m.Wait(color):
                return phrase(f" ({view.supply[color]} left)")
            case m.Walk() | m.Sneak() | m.MoveSnake() | m.Flee() | m.FleeAll() | m.MoveBug():
                _, *through, to = path(view, move)
                chain = f" by way of {listed(through)}" if through and not isinstance(move, m.Walk) else ""
                contents = space_contents(view, to, self.names)
                return (Part(f"{chain}: {contents if contents == 'empty' else f'joins {contents}'}", ""),)
        return ()

    def _end_turn(self, entry: Entry) -> Entry:
        view, loss = self.view, self._left_undone()
        if not loss and (not view.actions or len(self.moves) == 1):
            return replace(entry, move=m.EndTurn())
        left = f"You have {count(view.actions, 'action')} left." if view.actions else ""
        question = f"{left} {loss} {'End anyway?' if view.ending else 'End the turn anyway?'}"
        yes = Entry(f"Yes, {spoken(action(view, m.EndTurn()))}", m.EndTurn(), shortcut="end_turn")
        answers = [yes, Entry("No, play on", default=bool(loss))]
        return replace(entry, children=answers, question=" ".join(question.split()))

    def _left_undone(self) -> str:
        """What ending now would give up. On a shared screen the moves and the view leave the hand out."""
        view = self.view
        if view.ending:
            # On a shared screen this goes by the number of cards alone, and so gives no Wild away.
            can = "can" if view.seat is not None or not view.me.cards else "may"
            return f"You {can} still finish an objective, or lose {PENALTY} points for it." * could_finish(view)
        food = dict.fromkeys(move.color for move in self._only(m.Eat))
        goals = dict.fromkeys(move.card for move in self.moves if isinstance(move, m.Hide | m.Gather))
        undone = [f"eat {listed(food, 'or')}"] if food else []
        undone += [f"play {card_name(card)}" for card in goals]
        return f"You can still {listed(undone)}." if undone else ""

    def _only(self, kind: type[T]) -> list[T]:
        return only(self.moves, kind)

    def too_late(self, entry: Entry) -> bool:
        return self.ranking.too_late(_first_free_move(entry))

    def snack(self) -> Move | None:
        """The free move that is plainly wanted next, if there is one: a goal, or the best place for a bug."""
        free = [move for move in self.moves if isinstance(move, m.Hide | m.Gather | m.Eat | m.Place | m.Trade)]
        ranking = self.ranking
        wanted = (
            move
            for move in ranking.best_first(free)
            if ranking.completes(move)
            or (isinstance(move, m.Eat) and ranking.is_sound(move))
            or (isinstance(move, m.Place) and move.onto.place == "tableau")
        )
        return next(wanted, None)

    def _guarded(self, entries: list[Entry]) -> list[Entry]:
        """A list never starts on an objective that there is no time to finish."""
        if entries and self.too_late(entries[0]):
            return [*entries, Entry("Leave it", default=True)]
        return entries

    def _groups(
        self,
        moves: Sequence[M],
        key: Callable[[M], Hashable],
        title: Callable[[M], Phrase],
        inner: Callable[[list[M]], list[Entry]] | None = None,
    ) -> list[Entry]:
        """An entry for each value of the key, in the order of their best moves."""
        found = []
        for alike in by(self.ranking.best_first(moves), key).values():
            make = partial(inner or self.entries, alike)
            heading = replace(_titled(title(alike[0]), _letters(alike[0])), children=Lazy(make))
            # Only a list that may hold a single entry has to be made now.
            lone = (inner or len(alike) == 1) and len(heading.children) == 1
            found.append(heading.children[0] if lone else heading)
        return found

    def _action(self, move: Move) -> Phrase:
        return action(self.view, move)

    def walks(self) -> list[Entry]:
        """A walk to each space in reach that is not stopped on the way."""
        return self.entries([way.move for space, way in self.ranking.ways.items() if way.stop == space])

    def eats(self) -> list[Entry]:
        return self.entries(self._only(m.Eat))

    def stash(self) -> list[Entry]:
        moves = [move for move in self.moves if isinstance(move, m.Place | m.Trade)]

        def key(move: m.Feeding) -> Hashable:
            """Trades that differ only in where the bug goes share an entry."""
            return (move.pair, move.color) if isinstance(move, m.Trade) and not self.ranking.completes(move) else move

        # A color's letter never spends a pair on a bug that the stash holds.
        entries = self._groups(moves, key, self._action)
        held = {move.color[0] for move in self._only(m.Place)}
        return self._guarded(
            [
                replace(each, letters="") if each.letters in held and type(each.move) is not m.Place else each
                for each in entries
            ]
        )

    def _in_place(self, moves: Sequence[Move], start: Move | None = None) -> list[Entry]:
        """In the order that the table shows them, so that a row keeps its number, with the cursor on the best."""
        start = start if start in moves else max(moves, key=self.ranking.merit, default=None)
        return [replace(self.entry(move), default=move == start) for move in moves]

    def colors(self) -> list[Entry]:
        return self._in_place([*self._only(m.ChangeColor), *self._only(m.Peek)])

    def waits(self) -> list[Entry]:
        """It starts on the color that was waited for last, unless a later turn has no use for it."""
        me, waited = self.view.me, self.waited
        again = m.Wait(waited) if waited and (self.view.waits_left or waited in (*me.needs, *me.colors)) else None
        return self._in_place(sorted(self._only(m.Wait), key=lambda move: COLORS.index(move.color)), again)

    def snakes(self) -> list[Entry]:
        return self._groups(
            self._only(m.MoveSnake),
            lambda move: move.color,
            lambda move: phrase(snake(move.color), f" on {self.view.snakes[move.color]}"),
        )

    def plays(self, card: Achievement) -> list[Entry]:
        """The ways to play one card."""
        moves = [move for move in self.moves if card_of(move) == card]
        if card.kind == "wild":
            return self._guarded(self._groups(only(moves, m.Wild), lambda move: move.color, self._action))
        if card.kind == "move bug":
            return self._groups(
                only(moves, m.MoveBug),
                lambda move: move.color,
                lambda move: phrase("move ", bugs(move.color)),
                self.bugs_to_move,
            )
        return self.entries(moves)

    def bugs_to_move(self, moves: Sequence[m.MoveBug]) -> list[Entry]:
        return self._groups(
            moves, lambda move: (move.color, move.start), lambda move: phrase(bugs(move.color), f" on {move.start}")
        )

    def hand(self) -> list[Achievement]:
        """The different cards in the hand: goals that score now, then the rest that can be played."""
        playable = {card_of(move) for move in self.moves if move.from_hand}
        wilds = [self.ranking.completes(move) for move in self._only(m.Wild)]

        def rank(card: Achievement) -> tuple[bool, bool, int]:
            return card not in playable, not (card.kind == "wild" and any(wilds)), -card.points

        return sorted(dict.fromkeys(self.view.hand), key=rank)

    def cards(self) -> list[Entry]:
        return [entry for card in self.hand() for entry in fold(f"Play {card_name(card)}", self.plays(card))]

    def flights(self) -> list[Entry]:
        if len(scared_bugs(self.view, self.view.scare or 0)) == 1:
            return self.entries(self.moves)
        together = self._groups(
            self._only(m.FleeAll), type, lambda move: phrase("send ", bugs(*moved_bugs(self.view, move)), " together")
        )
        return together + self._groups(
            self._only(m.Flee), lambda move: move.color, lambda move: phrase("send ", bugs(move.color), " alone")
        )

    def main_action(self, kind: type[Move], label: str, detail: str, shortcut: str) -> list[Entry]:
        lists: dict[type[Move], Callable[[], list[Entry]]]
        lists = {m.Walk: self.walks, m.MoveSnake: self.snakes, m.Peek: self.colors, m.Wait: self.waits}
        possible = self._only(kind) or (kind is m.Peek and self._only(m.ChangeColor))
        return group(label, Lazy(lists[kind]), detail, shortcut) if possible else []

    def any_snake(self) -> list[Entry]:
        return self.main_action(m.MoveSnake, "Move a snake", "Any snake. 1 action.", "snake")

    def _ruled_out(self) -> str:
        view = self.view
        cards = [color_name(card) for card in view.color_offers if m.ChangeColor(card) not in self.moves]
        return f"The {snake_on(view, view.me.space)} snake here rules out {listed(cards)}." if cards else ""

    def general(self) -> list[Entry]:
        """What is not tied to a space."""
        colors = self.main_action(m.Peek, "Change color", "Take a color card. 1 action.", "color")
        return [
            *(replace(entry, question=self._ruled_out()) for entry in colors),
            *self.main_action(
                m.Wait, "Lie in wait", f"Up to {WAIT_LIMIT} new bugs, on random spaces. 1 action.", "wait"
            ),
            *group("Use the stash", self.stash(), "Place a bug, or trade two for one. Free.", "stash"),
        ]

    def everything(self) -> list[Entry]:
        decision = self.view.decision
        if decision == "scare":
            return self.flights()
        if decision == "wait":
            return [*self.waits(), self.entry(m.StopWaiting())]
        if decision == "peek":
            return self.entries(self.moves)
        if decision == "vote":
            return [self.entry(move) for move in self.moves]
        return self.scoring_first(
            [
                *fold("Eat a bug", self.eats()),
                *fold("Move", self.entries(self._only(m.Walk))),
                *self.any_snake(),
                *self.general(),
                *fold("Play a card", self.cards()),
                *(self.entry(move) for move in self.moves if isinstance(move, m.EndTurn | m.ProposeFinish)),
            ]
        )

    def scoring_first(self, entries: Sequence[Entry]) -> list[Entry]:
        """Brings to the top the entries that start on a completion or a goal."""

        def score(entry: Entry) -> float:
            move = _first_free_move(entry)
            return 1 + self.ranking.merit(move)[1] if move and self.ranking.completes(move) else 0

        return sorted(entries, key=score, reverse=True)


def card_line(card: Achievement, playable: bool) -> str:
    return f"{card_name(card)}: {card_effect(card)} {'Playable now' if playable else 'Not playable now'}."
