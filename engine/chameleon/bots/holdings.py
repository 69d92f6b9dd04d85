"""What a player's objectives, stash and hand are likely to score by the end."""

from math import tanh

from msgspec import Struct

from ..cards import COLORS, Achievement, Color, Objective
from ..state import PENALTY, STASH_LIMIT, Chameleon, State
from .weights import Weights

BUGS_IN_A_LAST_TURN = 1.5
"""What a rival is expected to catch in the turn that equal turns still owe them."""


class Holdings(Struct, frozen=True):
    points: float
    wants: dict[Color, float]
    """What one more bug of each color would add."""
    gluts: dict[Color, float]
    """How fast further bugs of each color stop counting."""
    time: float
    """From 1, with the whole game ahead, to 0 when it is over."""


def impatience(state: State) -> float:
    """A bonus for any bug put on an objective, which grows after a few rounds without one."""
    return max(0.0, (state.turn - state.last_placed) / len(state.chameleons) - 4)


def overdue(state: State) -> float:
    """Rounds, up to three, by which the game drags. Someone has to finish it: a stall is nobody's win."""
    late = max(0, state.turn - state.track - state.goal) / 2
    quiet = max(0, state.turn - state.last_placed - len(state.chameleons))
    return min(3.0, (late + quiet) / len(state.chameleons))


def bugs_to_come(state: State, seat: int, advance: float, weights: Weights) -> float:
    """How many bugs a player can expect to catch in later turns, if the track now advances so far."""
    left, players = state.goal - state.track - advance, len(state.chameleons)
    if left <= 0:
        return BUGS_IN_A_LAST_TURN if seat in state.owed_turns else 0.0
    rivals = [me for other, me in enumerate(state.chameleons) if other != seat]
    lull = min([4, *(len(claim.left) for me in rivals for claim in me.tableau if claim.needs)])
    return weights.catch * (left / players + overdue(state)) + weights.lull * lull


def holdings(me: Chameleon, offers: tuple[Objective, ...], to_come: float, w: Weights) -> Holdings:
    time = to_come / (to_come + w.fade)
    points = float(sum([goal.points for goal in me.goals]))
    spare = list(me.stash)
    lacking = []
    for claim in me.tableau:
        if not (left := claim.left):
            points += claim.card.points
            continue
        missing = []
        for bug in left:
            if bug in spare:
                spare.remove(bug)
            else:
                missing.append(bug)
        lacking.append((len(missing), -claim.card.points, missing, left[0]))

    jokers = pairs = sum([spare.count(bug) // 2 for bug in set(spare)]) if len(spare) > 1 else 0
    extras = w.spare * len(spare) + w.pair * pairs - w.crowded * max(0, len(me.stash) - 3)
    extras -= w.clutter * len(spare) * (len(spare) - 1) / 2
    # A Wild is a bug, and keeps like one. The other cards need the right moment to come.
    card_time = to_come / (to_come + w.fade + w.card_fade)
    for card in me.hand:
        if card.kind == "wild":
            extras += w.wild
            jokers += 1
        else:
            points += card_time * _card_worth(card, w)
    # Never quite nothing, so that placing a bug always beats keeping it.
    points -= (w.kept * time + 0.01) * (len(me.stash) - len(spare))

    room = len(me.stash) < STASH_LIMIT
    wants = dict.fromkeys(COLORS, w.spare * time if room else 0.0)
    gluts = dict.fromkeys(COLORS, w.glut)
    doubt = 2 * (w.doubt + w.doubt_growth * to_come)
    needed: dict[Color, float] = {}
    # The objectives share the time left, the nearest to completion first.
    owed = -jokers
    for ahead, (count, minus_points, missing, next_bug) in enumerate(sorted(lacking)):
        owed += count
        effort = w.missing * count - w.repeat * (count - len(set(missing))) + w.long_way * count * (count - 3)
        prize = PENALTY - minus_points + card_time * w.face_down - time * effort
        chance = _chance(owed, to_come, doubt)
        points += chance * max(prize, 0.5) - PENALTY - time * (w.unfinished + w.juggling * ahead)
        gain = _chance(owed - 1, to_come, doubt) * (prize + time * w.missing) - chance * prize
        for bug in missing:
            if bug in needed:
                gluts[bug] /= 1 + w.depth
            if (room or bug == next_bug) and gain > needed.get(bug, 0):
                needed[bug] = gain

    any_opener = time * (w.spare + w.opener * _chance(owed + 3, to_come, doubt))
    head_start = 0
    for offer in offers:
        for first, *rest in (offer.bugs, offer.bugs[::-1]):
            at_hand = sum([min(rest.count(bug), spare.count(bug)) for bug in set(spare)])
            head_start = max(head_start, at_hand)
            count = len(rest) - at_hand
            prize = PENALTY + offer.points + time * (w.face_down - w.missing * count)
            taking = _chance(owed + count, to_come, doubt) * prize - PENALTY
            taking += time * (w.face_down - w.spare * at_hand)
            wants[first] = max(wants[first], any_opener + w.opening * (taking - any_opener))
    for bug, gain in needed.items():
        if gain > wants[bug]:
            wants[bug] = gain
    return Holdings(points + time * (extras + w.variety * len(needed) + w.head_start * head_start), wants, gluts, time)


def _chance(owed: int, to_come: float, doubt: float) -> float:
    """The chance of catching so many bugs in the time left."""
    if owed <= 0:
        return 1.0
    return 0.5 + 0.5 * tanh((to_come - owed + 0.5) / doubt) if to_come else 0.0


def _card_worth(card: Achievement, w: Weights) -> float:
    match card.kind:
        case "hide" | "gather":
            return w.goal * card.points if card.colors else w.face_down
        case "extra action":
            return w.extra_action
        case "move bug":
            return w.move_bug
        case _:
            return w.sneak
