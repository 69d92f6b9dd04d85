"""What a move would do, found by making it on an imagined position. No die is rolled and no card is seen."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..game import Names
from ..words import Phrase, capitalized, count, listed, phrase, series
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


class MovePreview(NamedTuple):
    view: View
    """The position afterward. Where a die or a card decides it, the one before."""
    path: tuple[int, ...] = ()
    scared: tuple[Color, ...] = ()
    """The bugs that the move would scare, on `view.scare`."""
    food: tuple[Color, ...] = ()
    """What could then be eaten on the spot."""
    meals: tuple[Way, ...] = ()
    """Ways to food that the move opens for the actions that are left, the best first."""
    rivals: tuple[int, ...] = ()
    """The seats that need the bug which is moved, and could reach it in a turn."""
    blocked: tuple[int, ...] = ()
    """The seats that would have fewer wanted bugs within a turn's reach."""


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


def _wanted_in_reach(view: View, seat: int) -> int:
    return sum(len(way.wanted) for way in ways(view, seat, ACTIONS).values())


def preview(view: View, move: Move) -> MovePreview:
    """The move is taken to be legal."""
    if isinstance(move, _UNFORESEEN):
        return MovePreview(view)
    then = view_of(after(imagine(view), move), view.seat)
    way, me, moved = path(view, move), then.me, moved_bugs(view, move)
    others = [seat for seat in range(len(view.chameleons)) if seat != view.active]
    known = {(way.steps[-1], way.food) for way in meals(view)}
    scared = scared_bugs(then, then.scare) if then.scare and not view.scare else ()
    food = () if view.ending else food_on(then, me.space, uses(then, view.active))
    rivals = [
        seat
        for seat in others
        if set(moved) & set(view.chameleons[seat].needs) & set(view.chameleons[seat].colors)
        and way[-1] in (view.chameleons[seat].space, *ways(then, seat, ACTIONS))
    ]
    blocks = isinstance(move, m.MoveSnake)
    blocked = [seat for seat in others if blocks and _wanted_in_reach(then, seat) < _wanted_in_reach(view, seat)]
    opened = tuple(way for way in meals(then) if (way.steps[-1], way.food) not in known)
    return MovePreview(then, way, scared, food, opened, tuple(rivals), tuple(blocked))


def steps(view: View, moves: Iterable[Move]) -> Iterator[ShownMove]:
    """Moves in a row, if the dice bring nothing. They end with the first card that the view does not hold."""
    for move in moves:
        before, card = view, card_of(move)
        if card and card not in view.hand:
            yield ShownMove(before, move, before)
            return
        if not isinstance(move, _UNFORESEEN):
            then = view_of(after(imagine(view), move), view.seat)
            view = replace(then, hand=tuple(card for card in then.hand if card != FACE_DOWN))
        yield ShownMove(before, move, view)


def effects(view: View, move: Move, names: Names) -> Phrase:
    """What would follow from a move, in short sentences, or nothing."""
    seen = preview(view, move)
    then, told = seen.view, []
    if isinstance(move, m.Feeding):
        told.append(destination(view, move.onto))
        kept = view.me.cards - 1 if move.from_hand else view.me.cards
        if then.me.cards > kept:
            told.append(phrase("you draw a card"))
    elif (card := card_of(move)) and card.colors:
        told.append(phrase(f"scores {count(card.points, 'point')}"))
    else:
        if seen.scared:
            told.append(phrase("scares ", bugs(*seen.scared)))
        if seen.food and (then.me.colors != view.me.colors or seen.path[-1:] == (then.me.space,)):
            told.append(phrase("you can eat ", bugs(*seen.food), *_progress(then, seen.food[0])))
        elif seen.meals:
            way = seen.meals[0]
            told.append(phrase("you can reach ", bugs(*way.food), f" on {way.steps[-1]} in {count(way.cost, 'step')}"))
        if seen.rivals:
            needed = {bug for seat in seen.rivals for bug in view.chameleons[seat].needs}
            colors = [phrase(color_word(bug)) for bug in dict.fromkeys(moved_bugs(view, move)) if bug in needed]
            who = listed(names[seat] for seat in seen.rivals)
            told.append(phrase(f"within reach of {who}, needing ", series(colors)))
        if seen.blocked:
            told.append(phrase(f"keeps {listed(names[seat] for seat in seen.blocked)} from a needed bug"))
    return phrase(*(phrase(" " if place else "", capitalized(each), ".") for place, each in enumerate(told)))


def _progress(view: View, bug: Color) -> Phrase:
    """Which objective the bug would move on."""
    for number, claim in view.me.open_claims:
        if claim.needs == bug:
            return phrase(f" {'and complete' if len(claim.left) == 1 else 'for'} objective {number}")
    return ()
