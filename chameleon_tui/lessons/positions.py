"""Set positions for Cam, who learns, and Rex. Colors are written by their first letters."""

from collections import Counter
from typing import Any

from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLOR_NAMES, COLORS, Achievement, Claim, Color, Components, Objective
from engine.chameleon.invariants import cards_in
from engine.chameleon.state import BUGS_PER_COLOR, Chameleon, State
from engine.match import Setup
from engine.players import Player

_POINTS = {3: 3, 4: 5, 5: 7}


def colors(letters: str) -> tuple[Color, ...]:
    return tuple(COLOR_NAMES[letter] for letter in letters)


def objective(bugs: str) -> Objective:
    return Objective(colors(bugs), _POINTS[len(bugs)])


def piece(space: int, card: str, *claims: str, stash: str = "", hand: tuple[Achievement, ...] = ()) -> Chameleon:
    """A claim such as `rg>b` has red and green on it, and needs blue."""
    tableau = tuple(Claim(objective(claim.replace(">", "")), False, claim.index(">")) for claim in claims)
    return Chameleon(space, colors(card), stash=colors(stash), tableau=tableau, hand=hand)


def position(
    cam: Chameleon,
    rex: Chameleon,
    bugs: dict[int, str],
    snakes: tuple[int, ...],
    *,
    color_offers: str,
    top_color: str = "",
    offers: str = "vvgry oovyb bbyvo ggobr",
    draws: tuple[Achievement, ...] = (),
    **rest: Any,
) -> State:
    """The snakes are in rainbow order. The first card of each deck is the one that a puzzle draws."""
    board = {space: colors(bugs.get(space, "")) for space in SPACES}
    used = Counter(bug for on_space in board.values() for bug in on_space)
    for me in (cam, rex):
        used.update(me.stash + tuple(bug for claim in me.tableau for bug in claim.order[: claim.filled]))
    return State(
        chameleons=[cam, rex],
        bugs=board,
        snakes=dict(zip(COLORS, snakes, strict=True)),
        supply={color: BUGS_PER_COLOR - used[color] for color in COLORS},
        color_deck=(colors(top_color) or rex.colors,) * 3,
        color_offers=tuple(map(colors, color_offers.split())),
        objective_deck=(),
        objective_offers=tuple(map(objective, offers.split())),
        achievement_deck=draws,
        active=0,
        **{"no_chance": True, **rest},
    )


def setup_of(state: State) -> Setup[Components]:
    """With a box that holds just the position's cards."""
    return Setup((Player("Cam"), Player("Rex", bot="easy")), cards_in(state), seed=1)
