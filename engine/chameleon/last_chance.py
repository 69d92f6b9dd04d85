"""Whether the last chance still holds something, judged from a view."""

from collections import Counter

from .cards import WILD, Color
from .view import View


def could_finish(view: View) -> bool:
    """Whether any one unfinished objective can be filled. In the public view any card may be a Wild."""
    wilds = view.hand.count(WILD) if view.seat == view.active else view.me.cards
    stash, supply = Counter(view.me.stash), Counter(view.supply)
    return any(claim.left and _can_fill(claim.left, stash, supply, wilds) for claim in view.me.tableau)


def _can_fill(bugs: tuple[Color, ...], stash: Counter[Color], supply: Counter[Color], wilds: int) -> bool:
    if not bugs:
        return True
    bug, rest = Counter(bugs[:1]), bugs[1:]
    if stash >= bug and _can_fill(rest, stash - bug, supply, wilds):
        return True
    if not supply >= bug:
        return False
    pairs = [Counter({color: 2}) for color, held in stash.items() if held >= 2 and color not in bug]
    traded = any(_can_fill(rest, stash - pair, supply + pair - bug, wilds) for pair in pairs)
    return traded or (wilds > 0 and _can_fill(rest, stash, supply - bug, wilds - 1))
