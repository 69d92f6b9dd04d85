"""Where the board and each panel lie: side by side, or in an upright window one above the other."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from .widgets.hexes import Hexes

TABS = {"story": "Turn", "players": "Players", "tableau": "Mine", "offers": "Offers", "hand": "Cards", "decks": "Decks"}
"""The panels that take turns where they do not all fit, in order."""

_NARROW = 80
_NARROWEST_SIDE = 32
_LOWEST_PANEL = 5
_WHOLE_SIDE = 21
"""In so many rows the panels that every turn needs all fit."""
_FLAT = Hexes(3, 7)


class Contents(NamedTuple):
    """How much the panels hold."""

    players: int
    claims: int
    """The player's own objectives that are unfinished."""
    rival_claims: int
    cards: int
    """Those that lie face up."""
    deck_rows: int
    tab: str = "story"
    covered: int = 0
    """The rows of the list or the prompt that is open."""
    wanted_below: int = 0
    """The rows that a lesson or a review needs under the board."""
    reviewing: bool = False
    """Whether a review's notes take the place of the story."""
    over: bool = False


def _beside(size: Size) -> Hexes:
    return Hexes.within(size.width - max(_NARROWEST_SIDE + 1, size.width // 3), size.height - 1)


@lru_cache(maxsize=64)
def board_and_side(size: Size, covered: int = 0, wanted_below: int = 0) -> tuple[Region, Region]:
    """The side lies under the board where that gives the larger board, which then gives way to what needs the rows."""
    beside, rows = _beside(size), size.height - 1
    if size.width < _NARROW and covered <= _LOWEST_PANEL:
        rows -= 1  # A turn's buttons take a second row there, and a list's do not.
    above = Hexes.within(size.width, rows - _WHOLE_SIDE)
    if beside.flat or above.rows > beside.rows:
        room = rows - max(_LOWEST_PANEL if beside.flat else _WHOLE_SIDE, covered, wanted_below)
        height = min(rows, max(_FLAT.least_height, min(Hexes.within(size.width, room).height, room)))
        return Region(0, 1, size.width, height), Region(0, 1 + height, size.width, rows - height)
    side = Region(beside.width + 1, 1, size.width - beside.width - 1, rows)
    margins = (1 if rows >= 27 else 0), (1 if side.width > _NARROWEST_SIDE + 2 else 0), 0, 0
    return Region(0, 1, beside.width, rows), side.shrink(margins)


def panels(side: Region, contents: Contents) -> dict[str, Region]:
    """By name, with `tabs` where the panels take turns."""
    return _all_at_once(side, contents) if side.height >= _WHOLE_SIDE else _in_turns(side, contents)


def _least_rows(contents: Contents) -> dict[str, int]:
    """With the heading."""
    return {
        "players": 1 + contents.players,
        "tableau": 1 + max(1, min(contents.claims, 3)),
        "offers": 3,
        "hand": 3 if contents.cards > 2 else 2,
    }


def _all_at_once(side: Region, contents: Contents) -> dict[str, Region]:
    """Each panel grows in turn, for as long as the story keeps the rows that a recap or a list needs."""
    rows, gap = _least_rows(contents), 1 if side.height >= 27 else 0
    kept = 11 if side.height < 40 else 13
    wishes = [("tableau", 1 + min(contents.claims, 5)), ("rivals", 1 + contents.rival_claims)]
    if side.width >= 40:
        wishes += [("hand", 1 + contents.cards), ("tableau", 1 + 2 * contents.claims), ("offers", 7)]
    wishes.append(("decks", 1 + contents.deck_rows))
    if side.width >= 54:
        wishes += [("hand", 6 if contents.cards else 0), ("offers", 9), ("tableau", 1 + 3 * contents.claims)]
    if contents.reviewing:
        kept, wishes = max(14, side.height // 2), [("hand", rows.pop("hand")), *wishes]
        if contents.over:
            rows, wishes = {"players": rows["players"]}, []

    def left(rows: dict[str, int]) -> int:
        return side.height - sum(rows.values()) - gap * len(rows)

    for name, wanted in wishes:
        if wanted > rows.get(name, 1) and left(rows | {name: wanted}) >= kept:
            rows[name] = wanted
    order = ["players", "tableau", "rivals", "offers", "hand", "decks"]
    order.insert(0 if contents.reviewing else len(order), "story")
    rows["story"] = left(rows)
    places, y = {}, side.y
    for name in filter(rows.__contains__, order):
        places[name] = Region(side.x, y, side.width, rows[name])
        y += rows[name] + gap
    return places


def _in_turns(side: Region, contents: Contents) -> dict[str, Region]:
    """The chosen panel, and as many of those after it as fit."""
    if side.height < 2:
        return {}
    rows = _least_rows(contents) | {
        "story": max(8, contents.covered - 1, contents.wanted_below - 1),
        "decks": 1 + contents.deck_rows,
    }
    rows |= {"tableau": 1 + max(1, contents.claims), "hand": 1 + max(1, contents.cards)}
    names = list(TABS)
    first = names.index(contents.tab)
    # Where rows are scarce, the tabs stand in for the first panel's heading.
    y = side.y if side.height <= _LOWEST_PANEL + 1 else side.y + 1
    heights = {contents.tab: min(rows[contents.tab], side.bottom - y)}
    for name in () if contents.reviewing and contents.tab == "story" else names[first + 1 :] + names[:first]:
        if y + sum(heights.values()) + rows[name] > side.bottom:
            break
        heights[name] = rows[name]
    heights["story" if "story" in heights else list(heights)[-1]] += side.bottom - y - sum(heights.values())
    places = {}
    for name, height in heights.items():
        places[name] = Region(side.x, y, side.width, height)
        y += height
    return places | {"tabs": Region(side.x, side.y, side.width, 1)}
