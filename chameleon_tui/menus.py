"""Chameleon's legal moves as menus, for the full screen and plain mode alike."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, Achievement, Objective
from engine.chameleon.food_chain import flight, scared_bugs, slither
from engine.chameleon.last_chance import could_finish
from engine.chameleon.moves import Move, Target, card_of
from engine.chameleon.state import PENALTY, WAIT_LIMIT
from engine.chameleon.view import View
from engine.chameleon.words import (
    bugs_name,
    card_effect,
    card_name,
    color_name,
    objective_name,
    space_contents,
)
from engine.game import Names
from engine.words import count, listed
from tabletop_tui.session.choices import Entry, by, fold, group

T = TypeVar("T")


def only(moves: Sequence[Move], kind: type[T]) -> list[T]:
    return [move for move in moves if isinstance(move, kind)]


def path(view: View, move: Move) -> tuple[int, ...]:
    """The spaces that a legal move touches, ending where it ends."""
    match move:
        case m.Walk(to) | m.Sneak(to):
            return view.me.space, to
        case m.MoveSnake(snake, to):
            return slither(view, snake, to)
        case m.Flee(bug, to):
            return flight(view, view.scare or 0, to, bug)
        case m.FleeAll(to):
            return path(view, m.Flee(scared_bugs(view, view.scare or 0)[0], to))
        case m.MoveBug(_, start, to):
            return start, to
        case m.Gather(_, space):
            return (space,)
        case m.Eat() | m.Hide():
            return (view.me.space,)
    return ()


def destination(view: View, onto: Target) -> str:
    """Where a bug would go, and what would come of it."""
    if onto.place == "stash":
        return "into the stash"
    if onto.place == "offer":
        card = view.objective_offers[onto.index]
        order = card.bugs[::-1] if onto.backward else card.bugs
        return f"take offer {onto.index + 1}, {objective_name(Objective(order, card.points))}"
    claim = view.me.tableau[onto.index]
    points = count(claim.card.points, "point")
    if len(claim.left) == 1:
        return f"complete objective {onto.index + 1} ({points})"
    return f"onto objective {onto.index + 1} ({points}), then needing {' '.join(claim.left[1:])}"


def verb(move: m.Feeding) -> str:
    if isinstance(move, m.Trade):
        return f"Trade 2 {move.pair} for {move.color}"
    return f"{type(move).__name__} {move.color}"


class Menus:
    def __init__(self, view: View, moves: Sequence[Move], names: Names) -> None:
        self.view, self.moves, self.names = view, moves, names

    def entry(self, move: Move) -> Entry:
        if isinstance(move, m.EndTurn):
            return self._end_turn()
        if isinstance(move, m.ProposeFinish):
            question = "Finish early? If everyone agrees, the game goes to the last chance."
            return Entry("Finish early", children=[Entry("Yes, propose it", move), Entry("No")], question=question)
        return Entry(self._label(move), move)

    def entries(self, moves: Sequence[Move]) -> list[Entry]:
        return [self.entry(move) for move in moves]

    def _label(self, move: Move) -> str:
        view = self.view
        match move:
            case m.Walk() | m.Sneak():
                return f"{'Move' if isinstance(move, m.Walk) else 'Sneak'} to {self._place(move)}"
            case m.MoveSnake(snake):
                return f"{snake.title()} snake to {self._place(move)}"
            case m.Flee(bug) | m.MoveBug(bug):
                return f"{bug.title()} bug to {self._place(move)}"
            case m.FleeAll():
                bugs = len(scared_bugs(view, view.scare or 0))
                return f"{'Both' if bugs == 2 else f'All {bugs}'} bugs to {self._place(move)}"
            case m.ChangeColor(card):
                return f"Turn {color_name(card)}"
            case m.Peek():
                return "Look at the deck's top card"
            case m.Keep() | m.Discard():
                return f"{type(move).__name__} {color_name(view.peeked or ())}"
            case m.Wait(color):
                return f"Wait for {color} ({view.supply[color]} left)"
            case m.StopWaiting():
                return "Stop waiting"
            case m.Eat() | m.Place() | m.Trade() | m.Wild():
                return f"{verb(move)}: {destination(view, move.onto)}"
            case m.Gather(card, space):
                return f"Play {card_name(card)} on {space}"
            case m.Vote(yes):
                return "Yes, finish early" if yes else "No, play on"
        card_played = card_of(move)
        assert card_played
        return f"Play {card_name(card_played)}"

    def _place(self, move: Move) -> str:
        _, *through, to = path(self.view, move)
        chain = f", by way of {listed(through)}" if through else ""
        contents = space_contents(self.view, to, self.names)
        return f"{to}{chain}: {contents if contents == 'empty' else f'joins {contents}'}"

    def _end_turn(self) -> Entry:
        view = self.view
        label, question = "End turn", ""
        if view.ending:
            label = "End last chance"
            if could_finish(view):
                # On a shared screen this goes by the number of cards alone, and so gives no Wild away.
                can = "can" if view.seat is not None or not view.me.cards else "may"
                question = f"You {can} still finish an objective, or lose {PENALTY} points for it. End anyway?"
        elif view.actions:
            question = f"You have {count(view.actions, 'action')} left. End the turn anyway?"
        if not question:
            return Entry(label, m.EndTurn(), shortcut="end_turn")
        answers = [Entry(f"Yes, {label.lower()}", m.EndTurn(), shortcut="end_turn"), Entry("No, play on")]
        return Entry(label, children=answers, question=question, shortcut="end_turn")

    def feedings(self, moves: Sequence[m.Feeding]) -> list[Entry]:
        """The best places first: objectives in hand, nearest to done; then offers; then the stash."""

        def rank(move: m.Feeding) -> tuple[int, int]:
            if move.onto.place == "tableau":
                return 0, len(self.view.me.tableau[move.onto.index].left)
            return 1 if move.onto.place == "offer" else 2, 0

        return self.entries(sorted(moves, key=rank))

    def _by(
        self, moves: Sequence[T], label: Callable[[T], str], inner: Callable[[list[T]], list[Entry]]
    ) -> list[Entry]:
        return [entry for title, found in by(moves, label).items() for entry in fold(title, inner(found))]

    def eats(self) -> list[Entry]:
        return self.feedings(only(self.moves, m.Eat))

    def stash(self) -> list[Entry]:
        return self.feedings(only(self.moves, m.Place)) + self._by(only(self.moves, m.Trade), verb, self.feedings)

    def colors(self) -> list[Entry]:
        return self.entries([move for move in self.moves if isinstance(move, m.ChangeColor | m.Peek)])

    def waits(self) -> list[Entry]:
        return self.entries(sorted(only(self.moves, m.Wait), key=lambda move: COLORS.index(move.color)))

    def snakes(self) -> list[Entry]:
        return self._by(
            only(self.moves, m.MoveSnake),
            lambda move: f"{move.color.title()} snake, on {self.view.snakes[move.color]}",
            self.entries,
        )

    def plays(self, card: Achievement) -> list[Entry]:
        """The ways to play one card."""
        moves = [move for move in self.moves if card_of(move) == card]
        if card.kind == "wild":
            return self._by(only(moves, m.Wild), verb, self.feedings)
        if card.kind == "move bug":
            return self._by(only(moves, m.MoveBug), lambda move: f"Move a bug: {move.color}", self.bugs_to_move)
        return self.entries(moves)

    def bugs_to_move(self, moves: Sequence[m.MoveBug]) -> list[Entry]:
        return self._by(moves, lambda move: f"The {move.color} bug on {move.start}", self.entries)

    def cards(self) -> list[Entry]:
        return [
            entry
            for card in dict.fromkeys(self.view.hand)
            for entry in fold(f"Play {card_name(card)}", self.plays(card))
        ]

    def flights(self) -> list[Entry]:
        bugs = scared_bugs(self.view, self.view.scare or 0)
        if len(bugs) == 1:
            return self.entries(self.moves)
        singly = self._by(only(self.moves, m.Flee), lambda move: f"Send one {move.color} bug", self.entries)
        return fold(f"Send {bugs_name(bugs)} together", self.entries(only(self.moves, m.FleeAll))) + singly

    def general(self) -> list[Entry]:
        """What is not tied to a space."""
        return [
            *group("Change color", self.colors(), "Take a color card. 1 action.", "color"),
            *group("Lie in wait", self.waits(), f"Up to {WAIT_LIMIT} new bugs, on random spaces. 1 action.", "wait"),
            *group("Use the stash", self.stash(), "Place a bug, or trade two for one. Free.", "stash"),
        ]

    def everything(self) -> list[Entry]:
        decision = self.view.decision
        if decision == "scare":
            return self.flights()
        if decision == "wait":
            return [*self.waits(), self.entry(m.StopWaiting())]
        if decision in ("peek", "vote"):
            return self.entries(self.moves)
        return [
            *fold("Eat a bug", self.eats()),
            *fold("Move", self.entries(only(self.moves, m.Walk))),
            *group("Move a snake", self.snakes()),
            *self.general(),
            *fold("Play a card", self.cards()),
            *self.entries([move for move in self.moves if isinstance(move, m.EndTurn | m.ProposeFinish)]),
        ]


def card_line(card: Achievement, playable: bool) -> str:
    return f"{card_name(card)}: {card_effect(card)} {'Playable now' if playable else 'Not playable now'}."
