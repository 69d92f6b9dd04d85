"""Chameleon's legal moves as menus, for the full screen and plain mode alike.

People choose by habit, so a list keeps its order, and only the cursor goes to the best entry. Where the choices are
always the same, such as the six snakes, one that is unavailable keeps its number.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, partial
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, COLORS_ON_OFFER, KINDS, Achievement, Color
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.move_words import action, bugs, destination, snake
from engine.chameleon.moves import STASH, Move, card_of
from engine.chameleon.preview import effects, path
from engine.chameleon.ranking import MoveRanking, could_finish
from engine.chameleon.refusals import STASH_FULL, why_no, why_not
from engine.chameleon.state import PENALTY, WAIT_LIMIT
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, card_name, space_contents
from engine.game import Names
from engine.words import Part, Phrase, capitalized, count, listed, phrase, spoken
from tabletop_tui.session.choices import Entry, Lazy, by, fold, start_of

T = TypeVar("T")
M = TypeVar("M", bound=Move)
_Listing: TypeAlias = Callable[[Sequence[M]], list[Entry]]

ACTIONS: dict[str, tuple[str, str, type[Move]]] = {
    "move": ("Move", "To a marked space. Each step is 1 action.", m.Walk),
    "eat": ("Eat a bug", "", m.Eat),
    "snake": ("Move a snake", "Any snake. 1 action.", m.MoveSnake),
    "color": ("Change color", "Take a color card. 1 action.", m.ChangeColor),
    "wait": ("Lie in wait", f"Up to {WAIT_LIMIT} new bugs, on random spaces. 1 action.", m.Wait),
    "stash": ("Use the stash", "Place a bug, or trade two for one. Free.", m.Place),
}
"""In the order of a turn's list: each one's label, its explanation, and its kind of move."""

_NOT_NOW = "That cannot be done now."
_OWN_ONLY = "The last chance is for your own objectives only."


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


def _place_in_list(move: Move) -> tuple[object, ...]:
    """By color in the rainbow's order, then by space, or by the stash, the player's objectives and the offers."""
    colors = [COLORS.index(getattr(move, field)) for field in ("pair", "color") if hasattr(move, field)]
    onto = getattr(move, "onto", STASH)
    spaces = [getattr(move, field, 0) for field in ("start", "to", "space")]
    return colors, ("stash", "tableau", "offer").index(onto.place), onto.index, onto.backward, spaces


def starting_at(entries: Sequence[Entry], start: Entry | None) -> list[Entry]:
    return [replace(entry, default=entry is start) for entry in entries]


def first_choice(entry: Entry) -> Move | None:
    """The move that Enter alone would lead to."""
    return first_choice(start_of(entry.children)) if entry.children else entry.move


class Menus:
    def __init__(self, view: View, moves: Sequence[Move], names: Names, waited: Color | None = None) -> None:
        """`waited` is the color that this player last lay in wait for."""
        self.view, self.moves, self.names, self.waited = view, moves, names, waited
        self.ranking = MoveRanking(view)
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
        return self._rows([([move], self.entry(move)) for move in sorted(moves, key=_place_in_list)])

    def _rows(self, rows: Sequence[tuple[Sequence[Move], Entry]]) -> list[Entry]:
        """The entries, each given with the moves that it leads to, with the cursor on the one for the best move.

        A list never starts on an objective that there is no time to finish.
        """
        entries = [entry for _, entry in rows]
        best = max((move for moves, _ in rows for move in moves), key=self.ranking.merit, default=None)
        if self.ranking.too_late(best):
            return [*starting_at(entries, None), Entry("Leave it", default=True)]
        return starting_at(entries, next((entry for moves, entry in rows if best in moves), None))

    def _row(
        self, title: Phrase, moves: Sequence[M], inner: _Listing[M] | None = None, why: str = ""
    ) -> tuple[Sequence[M], Entry]:
        """One entry for the moves: the list that `inner` makes of them, a lone one itself, or `why` there are none."""
        letters = "".join(dict.fromkeys("".join(map(_letters, moves))))
        if not moves:
            return moves, replace(_titled(title), unavailable=why)
        children = Lazy(partial(inner or self.entries, moves))
        if len(moves) == 1 and (not inner or len(children) == 1):
            return moves, self.entry(moves[0])
        return moves, replace(_titled(title, letters), children=children)

    def _groups(
        self,
        moves: Sequence[M],
        key: Callable[[M], Hashable],
        title: Callable[[M], Phrase],
        inner: _Listing[M] | None = None,
    ) -> list[Entry]:
        """An entry for each value of the key."""
        groups = by(sorted(moves, key=_place_in_list), key).values()
        return self._rows([self._row(title(alike[0]), alike, inner) for alike in groups])

    def _always(self, move: Move) -> Entry:
        """A move's entry, whether it is legal or not."""
        if move in self.moves:
            return self.entry(move)
        reason = why_not(self.view, move, self.names) or _NOT_NOW
        return replace(_titled(action(self.view, move), _letters(move)), unavailable=reason)

    def _remark(self, move: Move) -> Phrase:
        view = self.view
        match move:
            case m.Eat() | m.Place() | m.Trade() | m.Wild():
                *where, points = destination(view, move.onto)
                if self.ranking.too_late(move):
                    points = Part(f"{points.text}, likely too late to finish", " (late)")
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
            loss = f"You {can} still finish an objective, or lose {PENALTY} points for it."
            return loss if could_finish(view) else ""
        food = dict.fromkeys(move.color for move in only(self.moves, m.Eat))
        goals = dict.fromkeys(move.card for move in self.moves if isinstance(move, m.Hide | m.Gather))
        undone = [f"eat {listed(food, 'or')}"] if food else []
        undone += [f"play {card_name(card)}" for card in goals]
        return f"You can still {listed(undone)}." if undone else ""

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

    # The lists

    def walks(self) -> list[Entry]:
        """A walk to each space in reach that is not stopped on the way."""
        return self.entries([way.move for space, way in self.ranking.ways.items() if way.stop == space])

    def feedings(self, moves: Sequence[m.Eat | m.Wild]) -> list[Entry]:
        """The stash is always 1 and the player's own objectives 2, so that neither number ever takes an offer."""
        places = by(sorted(moves, key=_place_in_list), lambda move: move.onto.place)
        if not moves or (len(moves) == 1 and "offer" not in places):
            return self.entries(moves)
        full = _OWN_ONLY if self.view.ending else STASH_FULL
        unwanted = "None of your objectives takes such a bug next."
        return self._rows(
            [
                self._row(phrase("into the stash"), places.get("stash", ()), why=full),
                self._row(phrase("onto your objective"), places.get("tableau", ()), why=unwanted),
                *(([move], self.entry(move)) for move in places.get("offer", ())),
            ]
        )

    def eats(self) -> list[Entry]:
        return self.feedings(only(self.moves, m.Eat))

    def stash(self) -> list[Entry]:
        places = by(only(self.moves, m.Place), lambda move: move.onto.place)
        trades = by(only(self.moves, m.Trade), lambda move: move.onto.place)
        if not (places or trades):
            return []
        no_pair = why_no(self.view, m.Trade)
        no_offer = _OWN_ONLY if self.view.ending else ""
        rows: list[tuple[str, Sequence[m.Place | m.Trade], str]] = [
            ("place on your objective", places.get("tableau", ()), "No objective of yours takes a stashed bug next."),
            ("trade for your objective", trades.get("tableau", ()), no_pair or "No trade fits an objective of yours."),
            ("place on an offer", places.get("offer", ()), no_offer or "No offer begins or ends with a stashed bug."),
            ("trade for an offer", trades.get("offer", ()), no_offer or no_pair or "No trade fits an offer."),
        ]
        # A color's letter never spends a pair on a bug that the stash holds.
        held = {move.color[0] for move in only(self.moves, m.Place)}
        return [
            replace(entry, letters="".join(set(entry.letters) - held)) if entry.label.startswith("Trade") else entry
            for entry in self._rows([self._row(phrase(title), moves, why=why) for title, moves, why in rows])
        ]

    def _fixed(self, moves: Sequence[Move], start: Move | None = None) -> list[Entry]:
        """An entry for each of the moves, legal or not. The cursor is on `start` if that is legal, or else the best."""
        legal = [move for move in moves if move in self.moves]
        start = start if start in legal else max(legal, key=self.ranking.merit, default=None)
        return [replace(self._always(move), default=move == start) for move in moves]

    def colors(self) -> list[Entry]:
        """The offers as the table shows them, and the deck."""
        *offers, deck = self._fixed([*map(m.ChangeColor, self.view.color_offers), m.Peek()])
        taken = Entry("Taken", unavailable="A new color card comes on offer at the end of the turn.")
        return [*offers, *[taken] * (COLORS_ON_OFFER - len(offers)), deck]

    def waits(self) -> list[Entry]:
        """It starts on the color that was waited for last, unless a later turn has no use for it."""
        me, waited = self.view.me, self.waited
        again = m.Wait(waited) if waited and (self.view.waits_left or waited in (*me.needs, *me.colors)) else None
        return self._fixed([m.Wait(color) for color in COLORS], again)

    def snakes(self) -> list[Entry]:
        moves = by(only(self.moves, m.MoveSnake), lambda move: move.color)
        return self._rows(
            [
                self._row(
                    phrase(snake(color), f" on {self.view.snakes[color]}"),
                    moves.get(color, ()),
                    why=f"The {color} snake has no space to go to.",
                )
                for color in COLORS
            ]
        )

    def plays(self, card: Achievement) -> list[Entry]:
        """The ways to play one card."""
        moves = [move for move in self.moves if card_of(move) == card]
        if moves and card.kind == "wild":
            wilds = by(only(moves, m.Wild), lambda move: move.color)
            return self._rows([self._wild_row(color, wilds.get(color, ())) for color in COLORS])
        if card.kind == "move bug":
            return self._groups(
                only(moves, m.MoveBug),
                lambda move: move.color,
                lambda move: phrase("move ", bugs(move.color)),
                self.bugs_to_move,
            )
        return self.entries(moves)

    def _wild_row(self, color: Color, moves: Sequence[m.Wild]) -> tuple[Sequence[Move], Entry]:
        why = "You have no place for such a bug." if self.view.supply[color] else f"The supply has no {color} bugs."
        return self._row(action(self.view, m.Wild(color, STASH)), moves, self.feedings, why)

    def bugs_to_move(self, moves: Sequence[m.MoveBug]) -> list[Entry]:
        """Where there is just one such bug, the spaces for it."""
        entries = self._groups(
            moves, lambda move: (move.color, move.start), lambda move: phrase(bugs(move.color), f" on {move.start}")
        )
        return list(entries[0].children) if len(entries) == 1 and entries[0].children else entries

    def hand(self) -> list[Achievement]:
        """The different cards in the hand, by their kind."""
        return sorted(set(self.view.hand), key=lambda card: (KINDS.index(card.kind), card))

    def best_card(self) -> Achievement | None:
        """A card that scores now, or else one that can be played."""
        plays = [move for move in self.moves if move.from_hand]
        scoring = max(filter(self.ranking.completes, plays), key=self.ranking.merit, default=None)
        playable = {card_of(move) for move in ([scoring] if scoring else plays)}
        return next((card for card in self.hand() if card in playable), None)

    def cards(self) -> list[Entry]:
        """Those that can be played."""
        found = {card: entry for card in self.hand() for entry in fold(f"Play {card_name(card)}", self.plays(card))}
        best = self.best_card()
        scores = best and self.ranking.completes(first_choice(found[best]))
        return starting_at(list(found.values()), found[best] if best and scores else None)

    def flights(self) -> list[Entry]:
        alone, together = only(self.moves, m.Flee), only(self.moves, m.FleeAll)
        scared = scared_bugs(self.view, self.view.scare or 0)
        if len(scared) == 1:
            return self.entries(alone)
        _, first = self._row(phrase("send ", bugs(*scared), " together"), together, why="They have no space in common.")
        rest = self._groups(alone, lambda move: move.color, lambda move: phrase("send ", bugs(move.color), " alone"))
        return starting_at([first, *rest], first) if together else [first, *rest]

    # A turn's actions

    def action(self, name: str) -> Entry:
        """One of `ACTIONS`, by the name of its key."""
        label, detail, kind = ACTIONS[name]
        lists: dict[str, Callable[[], list[Entry]]]
        lists = {"move": self.walks, "snake": self.snakes, "color": self.colors, "wait": self.waits}
        if name == "eat" and (eats := self.eats()):
            return fold(label, eats, name)[0]
        if name == "stash" and (uses := self.stash()):
            return Entry(label, children=uses, detail=detail, shortcut=name)
        if name in lists and (only(self.moves, kind) or (name == "color" and m.Peek() in self.moves)):
            return Entry(label, children=Lazy(lists[name]), detail=detail, shortcut=name)
        return Entry(label, shortcut=name, unavailable=why_no(self.view, kind) or _NOT_NOW)

    def most_urgent(self, entries: Sequence[Entry]) -> Entry | None:
        """Among a turn's actions: the one that scores most, or else a meal, or else the end once no action is left."""
        # Nothing scores in the lists of main actions, which are worked out only when they are opened.
        free = [(entry, first_choice(entry)) for entry in entries if not isinstance(entry.children, Lazy)]
        scoring = [(self.ranking.merit(move), entry) for entry, move in free if move and self.ranking.completes(move)]
        if scoring:
            return max(scoring, key=lambda pair: pair[0])[1]
        meals = [entry for entry, move in free if isinstance(move, m.Eat) and not self.ranking.too_late(move)]
        ends = [entry for entry in entries if entry.move == m.EndTurn() and not self.view.actions]
        return next(iter(meals + ends), None)

    def everything(self) -> list[Entry]:
        match self.view.decision:
            case "scare":
                return self.flights()
            case "wait":
                return [*self.waits(), self.entry(m.StopWaiting())]
            case "peek":
                return self._fixed([m.Keep(), m.Discard()])
            case "vote":
                return [self.entry(move) for move in self.moves]
        move, *entries = map(self.action, ACTIONS)
        if move.children:  # One step at a time, or the list would be too long to hear.
            move = replace(move, children=Lazy(partial(self.entries, only(self.moves, m.Walk))))
        if self.view.seat is not None:  # A shared screen must not tell whether a card can be played.
            cards = self.cards()
            entries.append(Entry("Play a card", children=cards, unavailable="" if cards else "No card can be played."))
        entries = [move, *entries, self._always(m.EndTurn()), self._always(m.ProposeFinish())]
        if self.view.ending:  # The last chance has a list of its own: the stash, the cards and its end.
            entries = entries[list(ACTIONS).index("stash") : -1]
        return starting_at(entries, self.most_urgent(entries))


def card_line(card: Achievement, playable: bool) -> str:
    return f"{card_name(card)}: {card_effect(card)} {'Playable now' if playable else 'Not playable now'}."
