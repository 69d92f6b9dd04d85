"""Answers about what is on the board."""

from collections.abc import Iterable

from engine.chameleon import words
from engine.chameleon.board import NEIGHBORS, SPACES
from engine.chameleon.cards import COLORS, Color
from engine.chameleon.food_chain import snake_against
from engine.chameleon.view import View
from engine.words import listed
from tabletop_tui.plain.grammar import Answer
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.choices import by

from .arguments import Arguments, own_seat

MAP = [
    "The outer ring is a clock face: spaces 1 to 12, with 12 at the top and 6 at the bottom.",
    "The middle ring is 13 to 18: 13 is inside 12 o'clock, 14 inside 2, 15 inside 4, 16 inside 6, "
    "17 inside 8 and 18 inside 10.",
    "An even hour touches one middle space. An odd hour touches the two that it lies between.",
    "The center is 19, and touches the whole middle ring.",
]


def here(asked: Asked) -> int:
    return int(asked.now.view.chameleons[own_seat(asked)].space)


def contents(asked: Asked, space: int) -> str:
    return f"Space {space}: {words.space_contents(asked.now.view, space, asked.now.names)}."


def holding(view: View, color: Color, spaces: Iterable[int]) -> list[str]:
    """`3`, `7 twice`."""
    numbers = {space: view.bugs[space].count(color) for space in spaces}
    return [f"{space}{ {1: '', 2: ' twice'}.get(many, f' times {many}') }" for space, many in numbers.items() if many]


def bugs(view: View) -> list[str]:
    found = {color: holding(view, color, SPACES) for color in COLORS}
    told = " ".join(f"{color.title()} on {listed(spaces)}." for color, spaces in found.items() if spaces)
    return [f"Bugs: {told or 'none.'}"]


def snakes(view: View) -> list[str]:
    return [f"Snakes: {', '.join(f'{color} on {view.snakes[color]}' for color in COLORS)}."]


def space(asked: Asked) -> Answer:
    spaces = Arguments(asked.words).spaces or [here(asked)]
    return [f"{contents(asked, space)} Next to {listed(NEIGHBORS[space])}." for space in spaces]


def near(asked: Asked) -> Answer:
    view, names = asked.now.view, asked.now.names
    center = (Arguments(asked.words).spaces or [here(asked)])[0]
    colors = view.chameleons[own_seat(asked)].colors
    blocked = [space for space in NEIGHBORS[center] if snake_against(view, space, colors)]
    if asked.in_full:
        around = (contents(asked, space) + " Blocked." * (space in blocked) for space in NEIGHBORS[center])
        return [f"Around space {center}: {words.space_contents(view, center, names)}.", *around]
    alike = by(
        (space for space in (center, *NEIGHBORS[center]) if space not in blocked),
        lambda space: words.space_contents(view, space, names, with_colors=False),
    )
    told = [f"On {listed(spaces)}: {things}." for things, spaces in alike.items()]
    return told + [f"Snakes block {listed(blocked)}."] * bool(blocked)
