"""What has happened, in as few words as a decision needs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chameleon_tui import recap
from engine.chameleon import events as e
from engine.chameleon.board import distance
from engine.chameleon.cards import COLORS, Color, Objective
from engine.chameleon.events import Event
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.reach import still_wants
from engine.chameleon.state import ACTIONS
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, color_name, describe, objective_name
from engine.chance import D4
from engine.game import Names
from engine.words import listed, spoken, upper_first
from tabletop_tui.session.choices import by
from tabletop_tui.session.seat import AnyUpdate

_FOR_EVERYONE = (e.FinishProposed, e.Withdrew, e.Voted, e.LastRound, e.StallNear, e.EndCame)
_UPKEEP = (e.ColorOffered, e.ObjectiveOffered, e.Reshuffled)
_TURN_WORDS = 44
"""What can be said of a rival's turn in 20 seconds, with the prompt that follows, at 175 words a minute."""
_SCARE_WORDS = 14
"""What it takes to say where a bug can flee, and to ask for that."""
_ROLL_WORDS = 5
_MORE = "More in recap."


class _News(NamedTuple):
    rank: float
    """The lowest is told first, and 0 whatever the time."""
    words: str
    heading: str = ""
    """What it is listed under, unless it is a sentence."""


def in_full(event: Event, names: Names) -> str:
    explained = f" It says: {card_effect(event.card)}" if isinstance(event, e.Drew) and event.card else ""
    return describe(event, names) + explained


def _played_here(now: AnyUpdate, seat: int | None) -> bool:
    return seat is not None and seat in now.mine and not now.players[seat].bot


def _own(events: Sequence[Event], names: Names) -> list[str]:
    """A player's own events, with a walk of several steps as one."""
    lines: list[str] = []
    passed: list[int] = []
    for event, following in zip(events, [*events, None][1:], strict=True):
        if isinstance(event, e.Walked) and isinstance(following, e.Walked):
            passed.append(event.to)
        elif isinstance(event, e.Walked) and passed:
            lines.append(f"{names[event.seat]} moved to {event.to}, by way of {listed(passed)}.")
            passed = []
        elif isinstance(event, e.TrackAdvanced):
            lines.append(f"The track moves to {min(event.track, event.goal)}.")
        elif not isinstance(event, _UPKEEP) and not (isinstance(event, e.BugRolled) and not event.waited):
            lines.append(in_full(event, names))
    return lines


def _what_matters(changes: recap.Recap, log: Sequence[Event], view: View, names: Names, room: int) -> list[str]:
    """The changes that bear on the listener's turn, the weightiest first, in about `room` words."""
    if view.ending:
        return []
    me = view.chameleons[changes.seat]
    needed = [color for color in COLORS if color in me.needs or still_wants(me, color)]
    gathered = [color for card in view.hand if card.kind == "gather" for color in card.colors]
    present = {bug for bugs in view.bugs.values() for bug in bugs}
    run_out = [color for color in needed if color not in present and any(bug.color == color for bug in changes.gone)]

    def steps(color: Color, space: int) -> int:
        """The actions that it takes to eat such a bug there, or more than a turn has if it is of no use."""
        if color in me.colors:
            return distance(me.space, space)
        return distance(me.space, space) + 1 if color in needed else ACTIONS + 1

    news = [_News(0, f"No {listed(run_out, 'or')} bug is left on the board.")] if run_out else []
    if changes.track and 0 < view.goal - view.track <= max(D4):
        news.append(_News(0.5, "One more roll may end the game."))
    news += _offer_news(changes, log, view)
    for color, way in changes.slides:
        ends = way[0], way[-1]
        guards_food = any(steps(bug, space) <= ACTIONS for space in ends for bug in view.bugs[space])
        if min(distance(me.space, space) for space in ends) <= 1 or (guards_food and color not in me.colors):
            news.append(_News(2, f"The {color} snake is now on {way[-1]}."))
    bugs = [
        *(("Gone", color, f"from {space}", [space]) for color, space in changes.gone if color not in run_out),
        *(("Moved", color, f"from {way[0]} to {way[-1]}", [way[0], way[-1]]) for color, way in changes.shifts),
        *(("New", color, f"on {space}", [space]) for color, space in changes.arrivals if space != view.scare),
    ]
    for (heading, color, where), alike in by(bugs, lambda bug: bug[:3]).items():
        told = f"{len(alike)} {color} {where}" if alike[1:] else f"{color} {where}"
        if color in needed or color in me.colors:
            cost = min(steps(color, space) for space in alike[0][3])
            rank = (1 if color in me.needs else 3) + (3 if cost > ACTIONS else 0) + (cost - len(alike)) / 100
            news.append(_News(rank, told, heading))
        elif color in gathered:
            news.append(_News(7, told, heading))
    return _in_time([*news, *_standing(changes, view, names)], room)


def _standing(changes: recap.Recap, view: View, names: Names) -> list[_News]:
    """By ear, the points that a rival has just scored may be taken for their total."""
    scorers = [turn.seat for turn in changes.turns if recap.points_scored(turn)]
    totals = [f"{names[seat]} has {view.chameleons[seat].score}" for seat in scorers]
    return [_News(3.5, f"{', '.join(totals)}, and you {view.chameleons[changes.seat].score}.")] if scorers else []


def _offer_news(changes: recap.Recap, log: Sequence[Event], view: View) -> list[_News]:
    """Color cards for a bug that the listener needs and does not match, and objectives that they may want."""
    me, news = view.chameleons[changes.seat], []
    lacking = set(me.needs) - set(me.colors)
    come = [event.card for event in changes.offers]
    if useful := [color_name(card) for card in view.color_offers if card in come and lacking & set(card)]:
        news.append(_News(0, f"{upper_first(listed(useful))} came on offer."))
    # A card from the deck is announced by a look at it, and was never on offer.
    worn = pairwise(log[changes.start :])
    taken = {color for a, b in worn if isinstance(b, e.ColorChanged) and type(a) is not e.Peeked for color in b.card}
    if lost := [
        color for color in COLORS if color in lacking & taken and not any(color in c for c in view.color_offers)
    ]:
        news.append(_News(2, f"No card with {listed(lost, 'or')} is on offer now."))
    for number, card in recap.new_offers(changes, view).items():
        can_begin = {*card.ends} & {*me.colors, *me.stash}
        if can_begin or not me.needs:
            news.append(_News(4.5 if can_begin and not me.needs else 5, f"New offer {number}: {' '.join(card.bugs)}."))
    return news


def _in_time(news: list[_News], room: int) -> list[str]:
    """Sentences for as many as fit, with those of one heading together."""
    kept: list[_News] = []
    for item in sorted(news):
        fits = sum(len(each.words.split()) + 1 for each in (*kept, item)) + len(_MORE.split()) <= room
        if item.rank == 0 or fits:
            kept.append(item)
    kept += [_News(0, _MORE)] if len(kept) < len(news) else []
    headed = by(kept, lambda item: item.heading or item.words).values()
    return [
        f"{items[0].heading}: {', '.join(item.words for item in items)}." if items[0].heading else items[0].words
        for items in headed
    ]


def _in_order_of_play(log: Sequence[Event], view: View, seat: int) -> recap.Recap:
    """A screen shows the nearest threat first. By ear, the order of the sentences is taken for that of the turns."""
    changes = recap.recap(log, view, seat)
    changes.turns.sort(key=lambda turn: (turn.seat - seat - 1) % len(view.chameleons))
    return changes


def briefly(now: AnyUpdate, log: Sequence[Event]) -> list[str]:
    """An update's events. A rival's turn is one sentence as it ends, and the changes nearby open one's own."""
    view: View = now.view
    events, names = now.events, now.names

    def told(events: Sequence[Event], seat: int | None) -> list[str]:
        return _own([each for each in events if _played_here(now, seat) or isinstance(each, _FOR_EVERYONE)], names)

    begins = [at for at, event in enumerate(events) if isinstance(event, e.TurnBegan)]
    if not begins:
        return told(events, view.active) + _final_chance(now, log)
    # A set position has no turn in its log.
    seat = next((event.seat for event in reversed(log[: now.kept]) if isinstance(event, e.TurnBegan)), now.mover)
    changes = _in_order_of_play(log, view, view.active)
    ended = [turn for turn in changes.turns if not _played_here(now, turn.seat) and (turn.seat == seat or begins[1:])]
    lines = [spoken(recap.turn_words(turn, view, names, recap.BRIEF)) for turn in ended]
    lines += told(events[: begins[-1]], seat) + told([events[begins[-1]]], view.active)
    opening = told(events[begins[-1] + 1 :], view.active)
    if _played_here(now, view.active):
        if view.scare and isinstance(events[-1], e.Scared):  # One sentence for the new bug and its scare saves time.
            opening[-1] = f"A new {scared_bugs(view, view.scare)[0]} bug on {view.scare} is scared."
        # The listener's own roll was told as it was made.
        rolled = sum(each.roll for turn in changes.turns for each in turn.events if isinstance(each, e.TrackAdvanced))
        track = list(map(spoken, recap.track_words(changes, view))) if rolled else []
        room = _TURN_WORDS - len(" ".join([*lines, *track, *opening]).split()) - (_SCARE_WORDS if view.scare else 0)
        room -= _ROLL_WORDS if changes.track > rolled else 0
        lines.append(" ".join([*_what_matters(changes, log, view, names, room), *track]))
    return [line for line in (*lines, *opening, *_final_chance(now, log)) if line]


def _final_chance(now: AnyUpdate, log: Sequence[Event]) -> list[str]:
    """A rival's turn is told as the next begins, and after the game's last there is none."""
    view: View = now.view
    if not now.result or now.mover != view.active or _played_here(now, view.active):
        return []
    turns = recap.recap(log, view, (view.active + 1) % len(view.chameleons)).turns
    return [spoken(recap.turn_words(turn, view, now.names, recap.BRIEF)) for turn in turns if turn.seat == view.active]


def _has_moved(turn: recap.RivalTurn) -> bool:
    return any(not recap.opens_turn(event) for event in turn.events)


def since(now: AnyUpdate, log: Sequence[Event], if_nothing: Sequence[str] = ()) -> list[str]:
    """All that the others have done since the listener's last turn."""
    view: View = now.view
    seat = now.mine[0] if len(now.mine) == 1 else view.active
    changes = _in_order_of_play(log, view, seat)
    # Someone who has yet to move has not stayed put.
    changes.turns = [turn for turn in changes.turns if now.result or turn.seat != view.active or _has_moved(turn)]
    told = map(spoken, recap.sentences(changes, view, now.names))
    return [*(() if changes.turns else if_nothing), *told, *_new_offers(changes, view, now.names)]


def _new_offers(changes: recap.Recap, view: View, names: Names) -> list[str]:
    """A screen shows the offers, so the recap that it shares with plain mode leaves them out."""
    if view.ending:
        return []
    lines = [
        f"{names[turn.seat]} took {objective_name(Objective(claim.order, claim.card.points))}."
        for turn in changes.turns
        for claim in recap.objectives_taken(turn)
    ]
    new = [f"New offer {number}: {objective_name(card)}." for number, card in recap.new_offers(changes, view).items()]
    lines += [*new, "The others may have moved up."] if new else []
    if any(event.card in view.color_offers for event in changes.offers):
        lines.append(f"Colors now: {', '.join(map(color_name, view.color_offers))}.")
    return lines


def this_turn(now: AnyUpdate, log: Sequence[Event]) -> list[str]:
    """The turn so far, if it is the listener's."""
    starts = recap.turn_starts(log, 1)
    return _own(log[starts[0] :], now.names) if starts and _played_here(now, now.view.active) else []
