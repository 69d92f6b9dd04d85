"""The one wording of a move, for menus, hints and reviews. Each is an order in lowercase, such as `move to 7`."""

from collections.abc import Sequence
from itertools import groupby

from ..words import Part, Phrase, count, listed, phrase, spoken
from . import moves as m
from .cards import Color, ColorCard, Objective, in_rainbow_order
from .food_chain import scared_bugs
from .moves import Move, Target
from .state import State
from .view import View
from .view import view as view_of
from .words import bugs_name, card_name, color_name

_FIXED: dict[Move, Part] = {
    m.Peek(): Part("look at the deck's top card", "look at the deck"),
    m.StopWaiting(): Part("stop waiting"),
    m.ExtraAction(): Part("play Extra Action"),
    m.ProposeFinish(): Part("finish early"),
    m.Withdraw(): Part("withdraw the proposal"),
    m.Vote(True): Part("yes, finish early"),
    m.Vote(False): Part("no, play on"),
}


def bugs(*colors: Color) -> Part:
    """`2 red bugs and a blue bug`."""
    return Part(bugs_name(colors), shape="bugs", colors=in_rainbow_order(colors))


def color_word(color: Color) -> Part:
    return Part(color, colors=(color,))


def row(colors: tuple[Color, ...]) -> Part:
    """Bugs in the order that an objective asks for them."""
    return Part(" ".join(colors), shape="row", colors=colors)


def snake(color: Color) -> Part:
    return Part(f"the {color} snake", shape="snake", colors=(color,))


def color_card(card: ColorCard) -> Part:
    return Part(color_name(card), shape="card", colors=card)


def action(view: View, move: Move, times: int = 1) -> Phrase:
    """What the move does. `times` tells several in a row that read alike: `eat 2 red bugs`."""

    def some(color: Color, each: int = 1) -> Part:
        return bugs(*[color] * (each * times))

    match move:
        case m.Walk(to, via):
            return phrase(f"move to {to}", Part(f" by way of {listed(via)}" if via else "", ""))
        case m.Sneak(to):
            return phrase(Part("play Sneak", "sneak"), f" onto {to}")
        case m.MoveSnake(color, to):
            return phrase("move ", snake(color), f" to {to}")
        case m.ChangeColor(card):
            return phrase("turn ", color_card(card))
        case m.Keep() | m.Discard():
            return phrase("keep " if move == m.Keep() else "discard ", color_card(view.peeked or ()))
        case m.Wait(color):
            return phrase("wait for ", some(color))
        case m.Flee(color, to):
            return phrase("send ", some(color), f" to {to}")
        case m.FleeAll(to):
            return phrase("send ", bugs(*scared_bugs(view, view.scare or 0)), f" to {to}")
        case m.Eat(color):
            return phrase("eat ", some(color))
        case m.Place(color):
            return phrase("place ", some(color))
        case m.Trade(pair, color):
            given, taken = (part._replace(shape="row") for part in (some(pair, 2), some(color)))
            return phrase("trade ", given, Part(" for ", "→"), taken)
        case m.Wild(color):
            return phrase(Part(f"play {f'{times} Wilds' if times > 1 else 'Wild'} for ", "Wild "), some(color))
        case m.MoveBug(color, start, to):
            cards = f"{times} Move Bugs" if times > 1 else "Move Bug"
            return phrase(Part(f"play {cards} to bring ", "bring "), some(color), f" from {start} to {to}")
        case m.Hide(card):
            return phrase(f"play {card_name(card)}")
        case m.Gather(card, space):
            return phrase("play Gather ", row(card.colors), f" on {space}")
        case m.EndTurn():
            return phrase("end last chance" if view.ending else "end turn")
    return (_FIXED[move],)


def _points(card: Objective) -> Part:
    return Part(f" ({count(card.points, 'point')})", f" {card.points}pt")


def destination(view: View, onto: Target) -> Phrase:
    """Where a bug would go, and what would come of it."""
    number = onto.index + 1
    if onto.place == "stash":
        return phrase("into the stash")
    if onto.place == "offer":
        card = view.objective_offers[onto.index]
        order = card.bugs[::-1] if onto.backward else card.bugs
        # In a menu the offer's number would be taken for the row's.
        return phrase(Part(f"take offer {number}, ", "take "), row(order), _points(card))
    claim = view.me.tableau[onto.index]
    if len(claim.left) == 1:
        return phrase(Part(f"complete objective {number}", f"finish #{number}"), _points(claim.card))
    onto_it = Part(f"onto objective {number}{_points(claim.card).text}, then needing ", f"on #{number}, then ")
    return phrase(onto_it, row(claim.left[1:]))


_COUNTED = m.Feeding | m.Flee | m.MoveBug | m.Wait


def orders(steps: Sequence[tuple[State, m.Move]]) -> list[str]:
    """Takes each move with the position before it. Moves in a row that read alike are said once, with their number."""

    def order(step: tuple[State, m.Move], times: int = 1) -> str:
        return spoken(action(view_of(step[0], None), step[1], times))

    def reading(step: tuple[State, m.Move]) -> tuple[str, int | None]:
        """Two waits in a row are told apart, by the actions that each leaves."""
        state, move = step
        if not isinstance(move, m.Wait):
            return order(step), None
        return order(step), state.actions if state.waits_left else state.actions - 1

    said = []
    for (once, _), alike in groupby(steps, key=reading):
        first, *more = alike
        if not more or isinstance(first[1], _COUNTED):
            said.append(order(first, 1 + len(more)))
        else:
            said.append(f"{once} {1 + len(more)} times")
    return said
