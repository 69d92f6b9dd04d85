"""What a move would do, found by making it on an imagined position. No die is rolled and no card is seen."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..game import Names
from ..words import Phrase, capitalized, count, listed, phrase, series
from . import legal
from . import moves as m
from .cards import Color
from .food_chain import flight, scared_bugs, slither
from .move_words import bugs, color_word, destination
from .moves import Move, card_of
from .reach import Way, food_on, uses, ways
from .rules import after
from .state import ACTIONS
from .view import FACE_DOWN, View, imagine
from .view import view as view_of

_UNFORESEEN = (m.Peek, m.Wait, m.EndTurn, m.ProposeFinish, m.Withdraw, m.Vote)


class ShownMove(NamedTuple):
    before: View
    move: Move
    after: View


def path(view: View, move: Move) -> tuple[int, ...]:
    """The spaces that a legal move touches, ending where it ends."""
    match move:
        case m.Walk(to, via):
            return view.me.space, *via, to
        case m.Sneak(to):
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


def is_final(view: View, move: Move) -> bool:
    """Whether undo will not reach the move. A proposal stands once another player has voted, which may be at once."""
    if not isinstance(move, m.Feeding):
        return isinstance(move, _UNFORESEEN)
    if move.onto.place == "stash" or view.ending or not view.cards_to_draw:
        return False
    return move.onto.place == "offer" or len(view.me.tableau[move.onto.index].left) == 1


def moved_bugs(view: View, move: Move) -> tuple[Color, ...]:
    if isinstance(move, m.FleeAll):
        return scared_bugs(view, view.scare or 0)
    return (move.color,) if isinstance(move, m.Flee | m.MoveBug) else ()


def meals(view: View) -> list[Way]:
    """The ways to food with the actions that are left: to wanted bugs first, and then the nearest."""
    found = ways(replace(view, decision="turn")).values()
    return sorted((way for way in found if way.food), key=lambda way: (not way.wanted, way.cost, -len(way.food)))


def view_after(view: View, move: Move) -> View:
    """The position after a legal move. Where a die or a card decides it, the one before."""
    return view if isinstance(move, _UNFORESEEN) else view_of(after(imagine(view), move), view.seat)


def moves_in(view: View) -> list[Move]:
    """Those of the player whose turn it is, without any card that the view does not hold."""
    return legal.moves(imagine(view), view.active)


def steps(view: View, moves: Iterable[Move]) -> Iterator[ShownMove]:
    """Moves in a row, if the dice bring nothing. They end with the first card that the view does not hold."""
    for move in moves:
        before, card = view, card_of(move)
        if card and card not in view.hand:
            yield ShownMove(before, move, before)
            return
        then = view_after(view, move)
        view = replace(then, hand=tuple(card for card in then.hand if card != FACE_DOWN))
        yield ShownMove(before, move, view)


def effects(view: View, move: Move, names: Names) -> Phrase:
    """What would follow from a move, in short sentences, or nothing."""
    then, told = view_after(view, move), []
    if isinstance(move, m.Feeding):
        told.append(destination(view, move.onto))
        kept = view.me.cards - 1 if move.from_hand else view.me.cards
        if then.me.cards > kept:
            told.append(phrase("you draw a card"))
    elif (card := card_of(move)) and card.colors:
        told.append(phrase(f"scores {count(card.points, 'point')}"))
    elif not isinstance(move, _UNFORESEEN):
        told = [*_for_the_player(view, move, then), *_for_the_rivals(view, move, then, names)]
    return phrase(*(phrase(" " if place else "", capitalized(each), ".") for place, each in enumerate(told)))


def _for_the_player(view: View, move: Move, then: View) -> Iterator[Phrase]:
    """The bugs that a move would scare, and those that it brings to the player or newly within reach."""
    if then.scare and not view.scare:
        yield phrase("scares ", bugs(*scared_bugs(then, then.scare)))
    food = food_on(then, then.me.space, uses(then, view.active))
    if food and (then.me.colors != view.me.colors or path(view, move)[-1:] == (then.me.space,)):
        yield phrase("you can eat ", bugs(*food), *_progress(then, food[0]))
        return
    known = {(way.steps[-1], way.food) for way in meals(view)}
    if new := next((way for way in meals(then) if (way.steps[-1], way.food) not in known), None):
        yield phrase("you can reach ", bugs(*new.food), f" on {new.steps[-1]} in {count(new.cost, 'step')}")


def _for_the_rivals(view: View, move: Move, then: View, names: Names) -> Iterator[Phrase]:
    """Who needs a bug that is moved and could reach it in a turn, or whom a snake would keep from one."""
    rivals = {seat: rival for seat, rival in enumerate(view.chameleons) if seat != view.active}
    moved = moved_bugs(view, move)
    if near := [
        seat
        for seat, rival in rivals.items()
        if set(moved) & set(rival.needs) & set(rival.colors)
        and path(view, move)[-1] in (rival.space, *ways(then, seat, ACTIONS))
    ]:
        needed = {bug for seat in near for bug in rivals[seat].needs}
        colors = [phrase(color_word(bug)) for bug in dict.fromkeys(moved) if bug in needed]
        yield phrase(f"within reach of {listed(names[seat] for seat in near)}, needing ", series(colors))
    if isinstance(move, m.MoveSnake):
        blocked = [names[seat] for seat in rivals if _wanted_in_reach(then, seat) < _wanted_in_reach(view, seat)]
        if blocked:
            yield phrase(f"keeps {listed(blocked)} from a needed bug")


def _wanted_in_reach(view: View, seat: int) -> int:
    return sum(len(way.wanted) for way in ways(view, seat, ACTIONS).values())


def _progress(view: View, bug: Color) -> Phrase:
    """Which objective the bug would move on."""
    for number, claim in view.me.open_claims:
        if claim.needs == bug:
            return phrase(f" {'and complete' if len(claim.left) == 1 else 'for'} objective {number}")
    return ()
