"""What is always true of a position. A save that breaks any of it is refused."""

from collections import Counter

from msgspec import UNSET
from msgspec.structs import astuple

from ..chance import D4
from .board import SPACES
from .cards import COLORS, COLORS_ON_OFFER, OBJECTIVES_ON_OFFER, Components, deck_fault
from .food_chain import scared_bugs, snake_against
from .state import ACTIONS, BUGS_PER_COLOR, STASH_LIMIT, WAIT_LIMIT, State


def fault(state: State, components: Components, players: int) -> str | None:
    return (
        deck_fault(components)
        or _table(state, players)
        or _cards(state, components)
        or _bugs(state)
        or _food_chain(state)
        or _decision(state)
    )


def _table(state: State, players: int) -> str | None:
    if len(state.chameleons) != players or state.active >= players:
        return "the chameleons do not match the players"
    if len(state.bugs) != len(SPACES) or len(state.supply) != len(COLORS):
        return "a space or a color is missing"
    if len(set(state.snakes.values())) != len(COLORS):
        return "six snakes must stand on six spaces"
    if len(state.color_offers) > COLORS_ON_OFFER or len(state.objective_offers) > OBJECTIVES_ON_OFFER:
        return "too many cards are on offer"
    return None


def cards_in(state: State) -> Components:
    """All the cards of a position, wherever they lie."""
    pieces, peeked = state.chameleons, [state.peeked] if state.peeked else []
    return Components(
        (*state.color_deck, *state.color_discards, *state.color_offers, *peeked, *(me.colors for me in pieces)),
        (*state.objective_deck, *state.objective_offers, *(claim.card for me in pieces for claim in me.tableau)),
        (*state.achievement_deck, *state.achievement_discards, *(card for me in pieces for card in me.hand + me.goals)),
    )


def _cards(state: State, components: Components) -> str | None:
    for in_play, in_box in zip(astuple(cards_in(state)), astuple(components), strict=True):
        if Counter(in_play) != Counter(in_box):
            return "every card must be in exactly one place"
    return None


def _bugs(state: State) -> str | None:
    bugs = Counter(state.supply)
    bugs.update(bug for on_space in state.bugs.values() for bug in on_space)
    for me in state.chameleons:
        if len(me.stash) > STASH_LIMIT:
            return f"a stash holds more than {STASH_LIMIT} bugs"
        if any(claim.filled > len(claim.order) for claim in me.tableau):
            return "an objective holds more bugs than it shows"
        bugs.update(me.stash)
        bugs.update(bug for claim in me.tableau for bug in claim.order[: claim.filled])
    for color in COLORS:
        if bugs[color] != BUGS_PER_COLOR:
            return f"there are {bugs[color]} {color} bugs, not {BUGS_PER_COLOR}"
    return None


def _food_chain(state: State) -> str | None:
    for me in state.chameleons:
        if snake := snake_against(state, me.space, me.colors, me.sneak):
            return f"a chameleon shares {me.space} with the {snake} snake without matching it"
        if me.sneak and state.snakes[me.sneak] != me.space:
            return "a Sneak has outlived its snake"
        if me.space != state.scare and scared_bugs(state, me.space):
            return f"a bug rests on {me.space} with a chameleon that scares it"
    if state.scare and not scared_bugs(state, state.scare):
        return "a scare is open, yet no bug is scared"
    return None


def _plays_out(state: State) -> bool:
    """Whether a round may still be going on with the track at its end: with equal turns, after its first turn."""
    return state.last_seat is not UNSET and state.track == state.goal and state.turn % len(state.chameleons) != 1


def _decision(state: State) -> str | None:
    seats = range(len(state.chameleons))
    open_decisions = [state.scare or state.waits_left, state.peeked, state.voters, state.ending]
    if sum(map(bool, open_decisions)) > 1 or state.waits_left >= WAIT_LIMIT:
        return "two decisions are open at once"
    if sorted(state.voters) != [seat for seat in seats if seat in state.voters and seat != state.active]:
        return "the voters do not match the players"
    if state.last_chances > (len(seats) if state.ending else 0) or state.last_placed > state.turn:
        return "the turns are out of order"
    if state.last_seat is not UNSET and state.last_seat != (state.active - state.turn) % len(seats):
        return "the round does not end with the seat before the one that began"
    if state.track >= state.goal + max(D4) or (state.last_round and not _plays_out(state)):
        return "the track is past its end"
    if state.actions > ACTIONS + len(state.achievement_discards):
        return "there are more actions than a turn can have"
    return None
