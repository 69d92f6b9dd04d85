"""Narrows the legal moves to those worth a look. Most snake moves and Move Bugs change little."""

from collections import Counter

from .. import legal
from .. import moves as m
from ..board import APART, NEIGHBORS
from ..cards import EXTRA_ACTION, KINDS, MOVE_BUG, SNEAK, Color
from ..food_chain import scared_bugs
from ..moves import Move
from ..state import ACTIONS, Chameleon, State, copy
from ..view import FACE_DOWN


def actions(state: State, blocking: bool) -> list[Move]:
    """Main actions that roll no die and turn no card."""
    me = state.chameleons[state.active]
    found: list[Move] = []
    slithers: dict[Color, list[m.MoveSnake]] = {}
    for move in legal.main_actions(state, me):
        if type(move) is m.MoveSnake:
            slithers.setdefault(move.color, []).append(move)
        elif type(move) is m.Walk or type(move) is m.ChangeColor:
            found.append(move)
    if SNEAK in me.hand:
        found += legal.card_plays(state, me, SNEAK)

    rival = state.chameleons[(state.active + 1) % len(state.chameleons)]
    hides = [card.colors[0] for card in me.hand if card.kind == "hide" and card.colors]
    apart = APART[me.space]
    for snake, options in slithers.items():
        space = state.snakes[snake]
        if space == me.space or (apart[space] == 1 and snake not in me.colors):
            found.append(max(options, key=lambda move: apart[move.to] - len(state.bugs[move.to]) / 2))
        if snake in hides:
            found.append(min(options, key=lambda move: apart[move.to]))
        if blocking and snake not in rival.colors:
            block = max(options, key=lambda move: _food(state, rival, move.to))
            if _food(state, rival, block.to) > _food(state, rival, space):
                found.append(block)
    return found


def _food(state: State, rival: Chameleon, space: int) -> float:
    """How much a snake on the space would keep from the rival."""
    bugs, apart = state.bugs[space], APART[rival.space][space]
    if not bugs or not 0 < apart < 3:
        return 0
    return sum([bug in rival.colors for bug in bugs]) / apart


def bug_moves(state: State) -> list[Move]:
    """Move Bugs that bring a meal, or the last bug of a Gather."""
    me = state.chameleons[state.active]
    if MOVE_BUG not in me.hand:
        return []
    gathers = [card.colors for card in me.hand if card.kind == "gather"]

    def helps(move: m.MoveBug) -> bool:
        if move.to == me.space:
            return move.color in me.colors or any(move.color in colors for colors in gathers)
        if not gathers or move.to not in NEIGHBORS[me.space]:
            return False
        there = state.bugs[move.to]
        return any([bug for bug in colors if bug not in there] == [move.color] for colors in gathers)

    return [move for move in legal.card_plays(state, me, MOVE_BUG) if type(move) is m.MoveBug and helps(move)]


def flights(state: State) -> list[Move]:
    """Where the first scared bug can go. Bugs of one color stay together."""
    bugs = scared_bugs(state, state.scare or 0)
    options = legal.moves(state, state.active)
    if len(bugs) > 1 and len(set(bugs)) == 1:
        return [move for move in options if type(move) is m.FleeAll]
    return [move for move in options if type(move) is m.Flee and move.color == bugs[0]]


def can_go_on(state: State) -> bool:
    return bool(state.actions) or EXTRA_ACTION in state.chameleons[state.active].hand


MOST_OF_A_KIND = 6
"""The most cards of one kind that a plan counts on. The built-in deck has no more."""


def trimmed(state: State) -> State:
    """The position with no more cards or actions than the built-in deck allows."""
    state = copy(state)
    state.actions = min(state.actions, ACTIONS + MOST_OF_A_KIND)
    me = state.chameleons[state.active]
    seen = [card for card in me.hand if card != FACE_DOWN]
    if any(held > MOST_OF_A_KIND for held in Counter(card.kind for card in seen).values()):
        # Goals that can be played at once come first, and then those worth most.
        seen.sort(key=lambda card: (not (card.colors and any(legal.card_plays(state, me, card))), -card.points))
        by_kind = ([card for card in seen if card.kind == kind] for kind in KINDS)
        me.hand = tuple(card for cards in by_kind for card in cards[:MOST_OF_A_KIND])
    return state
