"""What one player's position is worth, in points: what they hold, and their prospects. The review counts these too."""

from functools import lru_cache
from math import tanh

from msgspec import Struct

from ..board import CENTER, LANDINGS, NEIGHBORS, SPACES, Spaces, distance
from ..cards import COLORS, Achievement, Color, ColorCard, Objective
from ..food_chain import barred
from ..state import PENALTY, STASH_LIMIT, WAIT_LIMIT, Chameleon, State
from .weights import Weights

# Holdings: what a player's objectives, stash and hand are likely to score by the end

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


# Prospects: what the bugs on the board promise a player, by the actions that it takes to reach them

FAR = 4

_NONE_NEAR = dict.fromkeys(COLORS, 0.0)


@lru_cache(maxsize=8192)
def _actions_away(start: int, blocked: Spaces) -> tuple[int, ...]:
    """By space. A snake in the way costs one more action, to move it."""
    away = [FAR] * (len(SPACES) + 1)
    away[start] = 0
    reached = [start]
    for space in reached:
        for to in NEIGHBORS[space]:
            cost = away[space] + 1 + (blocked >> to & 1)
            if cost < away[to]:
                away[to] = cost
                reached.append(to)
    return tuple(away)


@lru_cache(maxsize=256)
def _left_by(rival_space: int, contested: float) -> tuple[float, ...]:
    """By space, the share of a bug that is left by a rival who matches it and moves first."""
    steps = [max(1, distance(rival_space, space)) for space in SPACES]
    return (0, *(max(0, 1 - contested / apart) if apart < 3 else 1 for apart in steps))


class _Reach(Struct, frozen=True):
    away: tuple[int, ...]
    matched: list[float]
    """By space, the share of its worth that a bug of the player's colors counts for."""
    unmatched: list[float]
    mean: float
    """The share on a space rolled at random."""


class Prospects:
    """Where a `rival` is given, that player moves first, and may get to a bug sooner."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._reaches: dict[tuple[int, Spaces], _Reach] = {}

    def _reach(self, state: State, me: Chameleon) -> _Reach:
        blocked = barred(state, me.colors)
        if (known := self._reaches.get((me.space, blocked))) is None:
            w = self._weights
            away = _actions_away(me.space, blocked)
            near, far = (1.5, w.one_away, w.two_away), (w.three_away, w.far_away)
            matched = [*map((*near, *far).__getitem__, away)]
            # A change of color costs an action too, which puts the far bugs out of one turn's reach.
            unmatched = [*map((*near, far[0] * w.far_change, far[1] * w.far_change).__getitem__, away)]
            mean = (sum(matched) - matched[0] + matched[CENTER] - matched[me.space] / 2) / len(LANDINGS)
            known = self._reaches[me.space, blocked] = _Reach(away, matched, unmatched, mean)
        return known

    def _nearby(self, state: State, me: Chameleon, reach: _Reach, rival: Chameleon | None) -> dict[Color, float]:
        near, mine, pile = _NONE_NEAR.copy(), me.colors, 1 + self._weights.pile
        matched, unmatched = reach.matched, reach.unmatched
        theirs, left = (rival.colors, _left_by(rival.space, self._weights.contested)) if rival else ((), ())
        for space, bugs in state.bugs.items():
            if not bugs:
                continue
            piled = len(bugs) > 1
            both_mine = piled and len(mine) > 1 and mine[0] in bugs and mine[1] in bugs
            for bug in bugs:
                share = matched[space] if bug in mine else unmatched[space]
                if piled and (bugs.count(bug) > 1 or (both_mine and bug in mine)):
                    share *= pile
                near[bug] += share * left[space] if bug in theirs else share
        return near

    def meals(self, state: State, me: Chameleon, held: Holdings, rival: Chameleon | None = None) -> float:
        w, wants, gluts = self._weights, held.wants, held.gluts
        reach = self._reach(state, me)
        food = self._nearby(state, me, reach, rival)
        for bug, near in food.items():
            food[bug] = wants[bug] * near / (1 + gluts[bug] * near)
        total = w.any_color * sum(food.values())
        for bug in me.colors:
            total += food[bug] + (w.wanted_color + w.lure * reach.mean) * wants[bug]
            food[bug] = 0.0
        best_offer = 0.0
        for card in state.color_offers:
            offer = food[card[0]] + food[card[1]] if len(card) > 1 else food[card[0]]
            if offer > best_offer:
                best_offer = offer
        total += w.on_offer * best_offer
        if w.best_meal:
            total += w.best_meal * _best_meal(state, me, held, reach.away)
        ease = w.freedom * reach.mean + w.second_color * (len(me.colors) - 1)
        return total * (1 - w.too_late * (1 - held.time)) + held.time * ease

    def gathering(self, state: State, me: Chameleon, colors: tuple[Color, ...]) -> float:
        """What the space that is nearest to a Gather of these colors promises."""
        w = self._weights
        first, second, third = colors
        shares, best = self._reach(state, me).matched, 0.0
        for space, bugs in state.bugs.items():
            if len(bugs) > 1 and (found := (first in bugs) + (second in bugs) + (third in bugs)) > 1:
                worth = w.nearly_gathered * (found - 1)
                if found == 2:
                    last = first if first not in bugs else second if second not in bugs else third
                    if any(last in state.bugs[beside] for beside in NEIGHBORS[space]):
                        worth += w.herding
                best = max(best, worth * (0.6 + min(shares[space], 0.4)))
        return best

    def new_bugs(
        self, state: State, me: Chameleon, held: Holdings, rival: Chameleon | None = None
    ) -> dict[Color, float]:
        """What a wait for each color in the supply adds to the player's prospects."""
        w = self._weights
        reach = self._reach(state, me)
        gains = {}
        for bug, near in self._nearby(state, me, reach, rival).items():
            if left := state.supply[bug]:
                counts = w.any_color
                if bug in me.colors:
                    counts += 1
                elif any(bug in card for card in state.color_offers):
                    counts += w.on_offer
                more = near + reach.mean * min(left, WAIT_LIMIT)
                growth = more / (1 + w.glut * more) - near / (1 + w.glut * near)
                gains[bug] = w.wait * counts * held.wants[bug] * growth
        return gains


def _best_meal(state: State, me: Chameleon, held: Holdings, away: tuple[int, ...]) -> float:
    """The most that one space offers within a turn, in the player's colors or some on offer, less the actions."""
    wants, best = held.wants, 0.0
    worn: tuple[ColorCard, ...] = (me.colors,)
    any_card = (*worn, *state.color_offers)
    for space, bugs in state.bugs.items():
        if bugs and (steps := away[space]) < FAR:
            cost, most = steps * held.time, 0.0
            for bug in bugs:
                most += wants[bug]
            if most - cost > best:
                for card in any_card if steps < FAR - 1 else worn:
                    meal = -cost if card is me.colors else -cost - held.time
                    for bug in bugs:
                        if bug in card:
                            meal += wants[bug]
                    if meal > best:
                        best = meal
    return best
