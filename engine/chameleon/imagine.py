"""A full position that fits a view, so that a bot or a preview can try moves with the real rules."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import UNSET

from ..game import pause
from .cards import Achievement
from .moves import Move
from .rules import apply
from .state import Chameleon, State, copy
from .view import View

T = TypeVar("T")

FACE_DOWN = Achievement("hide")
"""Stands for every achievement that the seat cannot see. It shows no snake, so it can never be played."""


class _NoDice:
    """Plans stop short of every roll, so the only thing left to pick is one face-down card among others."""

    def pick(self, options: Sequence[T]) -> T:
        return options[0]


NO_DICE = _NoDice()


def imagine(view: View) -> State:
    chameleons = [
        Chameleon(
            me.space,
            me.colors,
            me.sneak,
            me.stash,
            me.tableau,
            view.hand if seat == view.seat else (FACE_DOWN,) * me.cards,
            me.goals,
        )
        for seat, me in enumerate(view.chameleons)
    ]
    return State(
        chameleons=chameleons,
        bugs=view.bugs.copy(),
        snakes=view.snakes.copy(),
        supply=view.supply.copy(),
        color_deck=view.color_deck,
        color_discards=view.color_discards,
        color_offers=view.color_offers,
        objective_deck=view.objective_deck,
        objective_offers=view.objective_offers,
        achievement_deck=(FACE_DOWN,) * view.cards_to_draw,
        track=view.track,
        turn=view.turn,
        active=view.active,
        actions=view.actions,
        completed=view.completed,
        last_placed=view.last_placed,
        scare=view.scare,
        peeked=view.peeked,
        waits_left=view.waits_left,
        voters=view.voters,
        ending=view.ending,
        last_chances=view.last_chances,
        last_seat=UNSET if view.last_seat is None else view.last_seat,
        no_chance=view.no_chance or UNSET,
    )


def after(state: State, *moves: Move) -> State:
    """The position once the active player has made the moves."""
    pause.get()()
    state = copy(state)
    for move in moves:
        apply(state, state.active, move, NO_DICE)
    return state
