"""A score that the rest of a turn cannot exceed. It is generous wherever it is unsure, so the solver may trust it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from .. import legal
from ..board import APART
from ..cards import COLORS, EXTRA_ACTION, MOVE_BUG, WILD, Claim, Color, Objective
from ..food_chain import scared_bugs
from ..state import PENALTY, WAIT_LIMIT, Chameleon, State

Counts = tuple[int, ...]
"""A number of bugs for each color, in rainbow order."""


def _counted(bugs: Iterable[Color]) -> Counts:
    return tuple(map(list(bugs).count, COLORS))


def actions_left(state: State) -> int:
    return state.actions + state.chameleons[state.active].hand.count(EXTRA_ACTION)


def wearable(state: State) -> set[Color]:
    """The colors that the player has, or could still change to."""
    cards = [state.chameleons[state.active].colors, state.peeked or ()]
    if actions_left(state):
        cards += state.color_offers if state.no_chance else state.color_offers + state.color_deck
    return {color for card in cards for color in card}


def with_bugs(state: State, bugs: Iterable[Color], of_any_color: int = 0) -> int:
    """The score if these bugs joined the stash, and everything could be placed in any order."""
    me = state.chameleons[state.active]
    wilds = me.hand.count(WILD) + state.achievement_deck.count(WILD) + of_any_color
    offers = () if state.ending else state.objective_offers
    return me.score + _most_gained(me.tableau, offers, _counted((*me.stash, *bugs)), wilds)


@lru_cache(maxsize=4096)
def _most_gained(tableau: tuple[Claim, ...], offers: tuple[Objective, ...], held: Counts, wilds: int) -> int:
    for gain, needed in _completions(tableau, offers):
        short = 0
        for has, needs in zip(held, needed, strict=True):
            short += needs - has if needs > has else -((has - needs) // 2)  # A spare pair buys a bug.
        if short <= wilds:
            return gain
    return 0


@lru_cache(maxsize=256)
def _completions(tableau: tuple[Claim, ...], offers: tuple[Objective, ...]) -> list[tuple[int, Counts]]:
    """What each set of objectives would add to the score, the most first, and the bugs that it takes."""
    each = [(claim.card.points + PENALTY, claim.left) for claim in tableau if claim.needs]
    each += [(card.points, card.bugs) for card in offers]
    sets = (chosen for size in range(1, len(each) + 1) for chosen in combinations(each, size))
    found = [(sum(gain for gain, _ in some), _counted(bug for _, bugs in some for bug in bugs)) for some in sets]
    return sorted(found, reverse=True)


def catches(state: State) -> list[list[Color]]:
    """For each way to use the color cards, the bugs that could be eaten if nothing were in the way."""
    me, actions = state.chameleons[state.active], actions_left(state)
    pushes = me.hand.count(MOVE_BUG)
    # A pushed bug goes one space, and then one more for each rival that scares it.
    pushed = pushes * len(state.chameleons)
    apart = APART[me.space]
    near = [
        (apart[space], bug) for space, bugs in state.bugs.items() if apart[space] <= actions + pushed for bug in bugs
    ]
    if state.scare and state.scare != me.space:
        near += [(0, bug) for bug in scared_bugs(state, state.scare)]

    def within(steps: int, colors: Iterable[Color]) -> list[Color]:
        walked = [bug for away, bug in near if away <= steps and bug in colors]
        farther = [bug for away, bug in near if steps < away <= steps + pushed and bug in colors] if pushes else []
        return walked + [bug for bug in dict.fromkeys(farther) for _ in range(min(pushes, farther.count(bug)))]

    if state.peeked or (actions and not state.no_chance):
        return [within(actions, wearable(state))]
    found = [within(actions, me.colors)]
    if actions:
        found += [within(actions - 1, me.colors + card) for card in state.color_offers]
    if actions > 1:
        found.append(within(actions - 2, wearable(state)))
    return found


def _goal_points(state: State, me: Chameleon) -> int:
    bugs_may_move = actions_left(state) or state.scare or state.peeked or state.waits_left or MOVE_BUG in me.hand
    goals = [card for card in me.hand if card.colors]
    return sum(card.points for card in goals if bugs_may_move or any(legal.card_plays(state, me, card)))


def ceiling(state: State, caught: list[list[Color]]) -> int:
    """`caught` is what `catches` returns."""
    called = 0 if state.no_chance else state.waits_left + WAIT_LIMIT * actions_left(state)
    most = max(with_bugs(state, bugs, called) for bugs in caught)
    return most + _goal_points(state, state.chameleons[state.active])
