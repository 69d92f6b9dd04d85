"""Who scares whom and who blocks whom, in a state or in a view."""

from collections.abc import Sequence

from .board import Spaces, as_set, chain_ends, route
from .cards import Color, ColorCard
from .state import Chameleon, State
from .view import ChameleonView, View


def unmatched(position: State | View, color: Color) -> Spaces:
    """Where a chameleon lacks the color: such a bug flees from there, and that snake may not stop."""
    spaces = 0
    for chameleon in position.chameleons:
        if color not in chameleon.colors:
            spaces |= 1 << chameleon.space
    return spaces


def mismatches(position: State | View, space: int, colors: Sequence[Color]) -> tuple[int, ...]:
    """The seats on the space that lack any of the colors."""
    chameleons: Sequence[Chameleon | ChameleonView] = position.chameleons
    return tuple(
        seat
        for seat, chameleon in enumerate(chameleons)
        if chameleon.space == space and any(color not in chameleon.colors for color in colors)
    )


def scared_bugs(position: State | View, space: int) -> tuple[Color, ...]:
    if bugs := position.bugs[space]:
        for chameleon in position.chameleons:
            if chameleon.space == space:
                return tuple([bug for bug in bugs if unmatched(position, bug) >> space & 1])
    return ()


def resting_places(position: State | View, space: int, bug: Color) -> Spaces:
    return chain_ends(space, unmatched(position, bug))


def flight(position: State | View, start: int, end: int, bug: Color) -> tuple[int, ...]:
    """The chain that a scared bug follows to a resting place."""
    return route(start, end, unmatched(position, bug))


def slither(position: State | View, snake: Color, end: int) -> tuple[int, ...]:
    """The chain that a snake follows to a space."""
    return route(position.snakes[snake], end, as_set(position.snakes.values()))


def snake_on(position: State | View, space: int) -> Color | None:
    for snake, there in position.snakes.items():
        if there == space:
            return snake
    return None


def barred(position: State | View, colors: ColorCard) -> Spaces:
    """Where a chameleon of these colors may not walk: every space with a snake against it."""
    spaces = 0
    for snake, space in position.snakes.items():
        if snake not in colors:
            spaces |= 1 << space
    return spaces


def snake_against(position: State | View, space: int, colors: ColorCard, sneak: Color | None = None) -> Color | None:
    """The snake that forbids a chameleon of these colors to be on the space."""
    snake = snake_on(position, space)
    return None if snake in colors or snake == sneak else snake
