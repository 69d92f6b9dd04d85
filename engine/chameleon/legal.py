"""Lists the legal moves. `refusals` explains the others with the same predicates."""

from collections.abc import Iterator
from functools import cache

from . import moves as m
from .board import AROUND, NEIGHBORS, SPACES, Spaces, as_set, chain_ends, members
from .cards import COLORS, WILD, Achievement, Color, Objective
from .food_chain import barred, resting_places, scared_bugs, snake_against, snake_on, unmatched
from .moves import STASH, Move, Target
from .state import STASH_LIMIT, Chameleon, State

# These moves are built once, since search and simulation list them millions of times.
_WALKS = {space: m.Walk(space) for space in SPACES}
_WAITS = {color: m.Wait(color) for color in COLORS}
_PEEK, _END_TURN, _PROPOSE_FINISH = m.Peek(), m.EndTurn(), m.ProposeFinish()
# Half a board has few enough sets of spaces to keep the moves to every one.
_LOW_SPACES, _HIGH_SPACES = as_set(SPACES[:10]), as_set(SPACES[10:])


def deciders(state: State) -> tuple[int, ...]:
    if state.ending and not state.last_chances:
        return ()
    return state.voters or (state.active,)


def moves(state: State, seat: int) -> list[Move]:
    me = state.chameleons[seat]
    match state.decision:
        case "turn":
            found = main_actions(state, me) if state.actions else []
            found += free_actions(state, me)
            found.append(_END_TURN)
            if not (state.proposed or state.no_chance):
                found.append(_PROPOSE_FINISH)
            return found
        case "scare":
            return _flights(state)
        case "peek":
            blocked = snake_against(state, me.space, state.peeked or (), me.sneak)
            return [m.Discard()] if blocked else [m.Keep(), m.Discard()]
        case "wait":
            return [*_waits(state), m.StopWaiting()]
        case "vote":
            return [m.Vote(True), m.Vote(False)]
        case "last chance":
            return [*free_actions(state, me), _END_TURN]
        case "over":
            return []


def idle_moves(state: State, seat: int) -> list[Move]:
    """What a seat may do although the game is not waiting for it."""
    return [m.Withdraw()] if state.voters and seat == state.active else []


def main_actions(state: State, me: Chameleon) -> list[Move]:
    snakes = as_set(state.snakes.values())
    found = [*_walks(me.space, barred(state, me.colors) & AROUND[me.space])]
    for snake, space in state.snakes.items():
        ends = chain_ends(space, snakes) & ~unmatched(state, snake)
        found += _snake_moves(snake, ends & _LOW_SPACES)
        found += _snake_moves(snake, ends & _HIGH_SPACES)
    on_snake = snakes >> me.space & 1
    for card in dict.fromkeys(state.color_offers):
        if not (on_snake and snake_against(state, me.space, card, me.sneak)):
            found.append(m.ChangeColor(card))
    if not state.no_chance:
        found.append(_PEEK)
        found += _waits(state)
    return found


@cache
def _walks(start: int, blocked: Spaces) -> tuple[Move, ...]:
    return tuple([_WALKS[to] for to in members(AROUND[start] & ~blocked)])


@cache
def _snake_moves(snake: Color, ends: Spaces) -> tuple[Move, ...]:
    return tuple([m.MoveSnake(snake, to) for to in members(ends)])


def _waits(state: State) -> list[Move]:
    return [_WAITS[color] for color, left in state.supply.items() if left]


def _flights(state: State) -> list[Move]:
    space = state.scare or 0
    bugs = scared_bugs(state, space)
    found: list[Move] = []
    shared = -1
    for bug in dict.fromkeys(bugs):
        places = resting_places(state, space, bug)
        shared &= places
        found += [m.Flee(bug, to) for to in members(places)]
    if len(bugs) > 1:
        found += [m.FleeAll(to) for to in members(shared)]
    return found


def free_actions(state: State, me: Chameleon) -> list[Move]:
    found: list[Move] = [*_feedings_without_cards(state, me)]
    for card in dict.fromkeys(me.hand):
        if card.kind == "wild" or not state.ending:
            found += card_plays(state, me, card)
    return found


def useful_feedings(state: State, me: Chameleon) -> list[m.Feeding]:
    """All but stashing a Wild, which in the hand is every color."""
    found = _feedings_without_cards(state, me)
    if WILD in me.hand:
        found += [move for move in card_plays(state, me, WILD) if type(move) is m.Wild and move.onto != STASH]
    return found


def _feedings_without_cards(state: State, me: Chameleon) -> list[m.Feeding]:
    found: list[m.Feeding] = []
    if state.bugs[me.space] and not state.ending:
        # With no scare open, a chameleon matches every bug on its space.
        for bug in dict.fromkeys(state.bugs[me.space]):
            found += [m.Eat(bug, onto) for onto in targets(state, me, bug, stash=True)]
    for bug in dict.fromkeys(me.stash):
        found += [m.Place(bug, onto) for onto in targets(state, me, bug)]
        if me.stash.count(bug) > 1:
            for color, left in state.supply.items():
                if left and color != bug:
                    found += [m.Trade(bug, color, onto) for onto in targets(state, me, color)]
    return found


def targets(state: State, me: Chameleon, bug: Color, stash: bool = False) -> list[Target]:
    """Where a bug can go. The last chance leaves only the player's own objectives."""
    found = [Target("tableau", index) for index, claim in enumerate(me.tableau) if claim.needs == bug]
    if not state.ending:
        found += _openings(state.objective_offers, bug)
        if stash and len(me.stash) < STASH_LIMIT:
            found.append(STASH)
    return found


def _openings(offers: tuple[Objective, ...], bug: Color) -> list[Target]:
    found = []
    for index, card in enumerate(offers):
        if card.bugs[0] == bug:
            found.append(Target("offer", index))
        # A card that reads the same from both ends leaves nothing to choose.
        if card.bugs[-1] == bug and card.bugs != card.bugs[::-1]:
            found.append(Target("offer", index, backward=True))
    return found


def is_gathered(state: State, card: Achievement, space: int) -> bool:
    bugs = state.bugs[space]
    return len(bugs) >= len(card.colors) and set(bugs).issuperset(card.colors)


def card_plays(state: State, me: Chameleon, card: Achievement) -> Iterator[Move]:
    match card.kind:
        case "hide":
            if snake_on(state, me.space) in card.colors:
                yield m.Hide(card)
        case "gather":
            for at in NEIGHBORS[me.space]:
                if is_gathered(state, card, at):
                    yield m.Gather(card, at)
        case "wild":
            for color, left in state.supply.items():
                if left:
                    yield from (m.Wild(color, onto) for onto in targets(state, me, color, stash=True))
        case "move bug":
            for space, bugs in state.bugs.items():
                for bug in dict.fromkeys(bugs):
                    yield from _bug_moves(bug, space)
        case "extra action":
            yield m.ExtraAction()
        case "sneak":
            if state.actions:
                yield from map(m.Sneak, members(barred(state, me.colors) & AROUND[me.space]))


@cache
def _bug_moves(bug: Color, space: int) -> tuple[Move, ...]:
    return tuple(m.MoveBug(bug, space, to) for to in NEIGHBORS[space])
