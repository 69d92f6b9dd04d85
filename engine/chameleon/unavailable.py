"""Says from a view why a kind of move, a card or a space is out of the active player's reach."""

from ..game import Names
from ..words import count
from . import legal
from . import moves as m
from .board import NEIGHBORS, distance
from .cards import SNEAK, Achievement, Kind
from .food_chain import snake_against
from .imagine import imagine
from .moves import Move
from .reach import ways
from .refusals import STASH_FULL, refusal, unmet, wrong_moment
from .view import View
from .words import card_name

PLAYS: dict[Kind, type[Move]] = {
    "hide": m.Hide,
    "gather": m.Gather,
    "wild": m.Wild,
    "move bug": m.MoveBug,
    "extra action": m.ExtraAction,
    "sneak": m.Sneak,
}

_OVER = "The game is over."
_NO_MOVE: dict[type[Move], str] = {
    m.Walk: "Snakes block every space next to yours. Move one, or change to its color.",
    m.ChangeColor: "You can take none of the color cards on offer here. You may still look at the deck.",
    m.Wait: "The supply has no bugs left.",
    m.FleeAll: "The scared bugs cannot be sent together.",
    m.Keep: "The snake on your space would see you in that color.",
    m.Wild: "The supply has no bug that you have a place for.",
    m.MoveBug: "There is no bug on the board.",
    m.Sneak: "Sneak is for a snake that you do not match, and none is next to you.",
    m.MoveSnake: "No snake has a space to go to.",
}


def why_no(view: View, kind: type[Move]) -> str | None:
    """Why no move of this kind is legal, or None if one is. A card's kind needs the player's own view."""
    if view.decision == "over":
        return _OVER
    state = imagine(view)
    if reason := wrong_moment(state, kind):
        return reason
    if any(type(move) is kind for move in legal.moves(state, view.active)):
        return None
    me = view.me
    if kind.from_hand:
        name = next(name for name, play in PLAYS.items() if play is kind)
        held = [card for card in view.hand if card.kind == name]
        return why_unplayable(view, held[0]) if held else f"You hold no {name.title()} card."
    if kind is m.Eat:
        if not view.bugs[me.space]:
            return "There is no bug on your space."
        return f"{STASH_FULL} No objective can take a bug from your space."
    if kind is m.Trade and len(set(me.stash)) == len(me.stash):
        return "A trade takes two stashed bugs of one color."
    if kind in (m.Place, m.Trade):
        return "No objective can take a bug from your stash now." if me.stash else "Your stash is empty."
    return _NO_MOVE[kind]


def why_unplayable(view: View, card: Achievement) -> str | None:
    """Why a card cannot be played now, or None if it can."""
    if card not in view.hand:
        return f"You hold no {card_name(card)} card."
    if view.decision == "over":
        return _OVER
    if view.seat != view.active:
        return "Cards are played on your own turn."
    state, kind = imagine(view), PLAYS[card.kind]
    if reason := wrong_moment(state, kind):
        return reason
    if any(legal.card_plays(state, state.chameleons[view.active], card)):
        return None
    return unmet(card) if card.colors else _NO_MOVE[kind]


def why_unreachable(view: View, space: int) -> str | None:
    """Why no walk leads to the space, or None if one does. Only a view that shows a Sneak mentions it."""
    me = view.me
    if reason := _OVER if view.decision == "over" else wrong_moment(imagine(view), m.Walk):
        return reason
    if space == me.space:
        return f"You are on {space} already."
    if space in ways(view):
        return None
    if snake := snake_against(view, space, me.colors):
        near = "" if space in NEIGHBORS[me.space] else ", from next to it"
        sneak = f" Your Sneak card gets you there{near}." * (SNEAK in view.hand)
        return f"The {snake} snake on {space} blocks you: your chameleon has no {snake}.{sneak}"
    left = count(view.actions, "action")
    if way := ways(view, limit=None).get(space):
        detour = ", around the snakes" * (way.cost > distance(me.space, space))
        return f"{space} is {way.cost} steps away{detour}, and you have {left} left."
    return f"Snakes block every way to {space}. Move one, or change to its color."


def why_not(view: View, move: Move, names: Names) -> str | None:
    """Why the active player may not make the move, with no trip to the table."""
    return _OVER if view.decision == "over" else refusal(imagine(view), view.active, move, names)
