"""A score that the rest of a turn cannot exceed. It is generous wherever it is unsure, so the solver may trust it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from ..board import APART
from ..cards import COLORS, EXTRA_ACTION, MOVE_BUG, WILD, Claim, Color, Objective
from ..food_chain import scared_bugs
from ..state import PENALTY, WAIT_LIMIT, State

Bugs = tuple[Color, ...]
Counts = tuple[int, ...]
"""A number of bugs for each color, in rainbow order."""


def _counted(bugs: Sequence[Color]) -> Counts:
    return tuple(map(bugs.count, COLORS))


def actions_left(state: State) -> int:
    return state.actions + state.chameleons[state.active].hand.count(EXTRA_ACTION)


def wearable(state: State) -> set[Color]:
    """The colors that the player has, or could still change to."""
    cards = [state.chameleons[state.active].colors, state.peeked or ()]
    if actions_left(state):
        cards += state.color_offers if state.no_chance else state.color_offers + state.color_deck
    return {color for card in cards for color in card}


def with_bugs(state: State, choices: Iterable[Bugs], of_any_color: int = 0) -> int:
    """The score if the best of these catches joined the stash, and everything could be placed in any order."""
    me = state.chameleons[state.active]
    wilds = me.hand.count(WILD) + state.achievement_deck.count(WILD) + of_any_color
    most = _scorer(me.tableau, () if state.ending else state.objective_offers, wilds)
    return max([most(me.stash + bugs) for bugs in choices]) + sum([goal.points for goal in me.goals])


@lru_cache(maxsize=64)
def _scorer(tableau: tuple[Claim, ...], offers: tuple[Objective, ...], wilds: int) -> Callable[[Bugs], int]:
    """Gives the most that the objectives can score with some bugs."""
    now = sum(-PENALTY if claim.needs else claim.card.points for claim in tableau)
    completions = _completions(tableau, offers)

    @cache
    def most(bugs: Bugs) -> int:
        held, at_most = _counted(bugs), len(bugs) + wilds
        for gain, number, needed in completions:
            if number <= at_most:
                short = 0
                for has, needs in zip(held, needed, strict=True):
                    short += needs - has if needs > has else -((has - needs) // 2)  # A spare pair buys a bug.
                if short <= wilds:
                    return now + gain
        return now

    return most


@lru_cache(maxsize=256)
def _completions(tableau: tuple[Claim, ...], offers: tuple[Objective, ...]) -> list[tuple[int, int, Counts]]:
    """What each set of objectives would add to the score, the most first, and how many bugs it takes, and which."""
    each = [(claim.card.points + PENALTY, claim.left) for claim in tableau if claim.needs]
    each += [(card.points, card.bugs) for card in offers]
    sets = (chosen for size in range(1, len(each) + 1) for chosen in combinations(each, size))
    found = []
    for some in sets:
        needed = [bug for _, bugs in some for bug in bugs]
        found.append((sum([gain for gain, _ in some]), len(needed), _counted(needed)))
    return sorted(found, reverse=True)


def catches(state: State) -> list[Bugs]:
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

    def within(steps: int, colors: Iterable[Color]) -> Bugs:
        walked = [bug for away, bug in near if away <= steps and bug in colors]
        if not pushes:
            return tuple(walked)
        farther = [bug for away, bug in near if steps < away <= steps + pushed and bug in colors]
        return *walked, *[bug for bug in dict.fromkeys(farther) for _ in range(min(pushes, farther.count(bug)))]

    if state.peeked or (actions and not state.no_chance):
        return [within(actions, wearable(state))]
    found = [within(actions, me.colors)]
    if actions:
        found += [within(actions - 1, me.colors + card) for card in state.color_offers]
    if actions > 1:
        found.append(within(actions - 2, wearable(state)))
    return found


def _could_hide(state: State, colors: Bugs) -> bool:
    return bool(actions_left(state)) or state.snakes[colors[0]] == state.chameleons[state.active].space


def _could_gather(state: State, colors: Bugs) -> bool:
    """A bug that the player can get to may be scared to anywhere, and each Move Bug may bring any other."""
    me, actions = state.chameleons[state.active], actions_left(state)
    if not state.no_chance:
        return True
    apart, fixed = APART[me.space], set(colors)
    if state.scare:
        fixed.difference_update(scared_bugs(state, state.scare))
    if actions:
        fixed.difference_update(*(bugs for space, bugs in state.bugs.items() if apart[space] <= actions))
    pushes = me.hand.count(MOVE_BUG)
    in_reach = (bugs for space, bugs in state.bugs.items() if apart[space] <= actions + 1)
    return any(len(fixed.difference(bugs)) <= pushes for bugs in in_reach)


def ceiling(state: State, caught: list[Bugs]) -> int:
    """`caught` is what `catches` returns."""
    called = 0 if state.no_chance else state.waits_left + WAIT_LIMIT * actions_left(state)
    most = with_bugs(state, caught, called)
    for goal in state.chameleons[state.active].hand:
        could_play = _could_hide if goal.kind == "hide" else _could_gather
        if goal.colors and could_play(state, goal.colors):
            most += goal.points
    return most
