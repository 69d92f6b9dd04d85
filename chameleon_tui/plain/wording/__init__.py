"""Chameleon's part of the grammar. A line is respelled, and then read as an order or else as a question."""

from functools import partial

from tabletop_tui.plain.grammar import Wording
from tabletop_tui.plain.voice import player_words
from tabletop_tui.session.seat import AnyUpdate

from ..arguments import own_seat
from . import orders, spellings, topics


def wording(now: AnyUpdate) -> Wording:
    view, own = now.view, own_seat(now)
    decision = view.decision if now.actor is not None else None
    sayings = topics.sayings(view, own, now.shared)
    if now.mine:  # In a replay, `go to 7` is no move.
        sayings = {**orders.by_position(now, own), **sayings, **orders.COMMAND_FIRST}
    return Wording(
        spellings=spellings.spellings(view, own),
        answers=orders.ANSWERS.get(decision, {}) if decision else {},
        sayings=sayings,
        topics=topics.TOPICS,
        names={**player_words(now, own), **spellings.SHORT_COLORS},
        expects={"scare": "flee", "wait": "wait"}.get(decision or "", ""),
        joins=orders.JOINS,
        doubts=orders.doubts(view) if decision else {},
        verbs=orders.VERBS,
        hunches=partial(orders.hunches, view) if decision else dict,
        terms=topics.TERMS,
        outcomes=topics.OUTCOMES,
        weighty=topics.WEIGHTY,
    )
