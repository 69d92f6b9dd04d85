"""Answers about the board: what is where, how far it is, and the way there."""

from collections.abc import Iterable

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon import words
from engine.chameleon.board import NEIGHBORS, SPACES
from engine.chameleon.cards import COLORS, Color
from engine.chameleon.food_chain import snake_against
from engine.chameleon.preview import meals
from engine.chameleon.reach import Way, uses, ways
from engine.chameleon.state import ACTIONS
from engine.chameleon.view import View
from engine.game import Refusal
from engine.words import count, listed, upper_first
from tabletop_tui.plain.grammar import Answer
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.choices import Entry, by

from .arguments import Arguments, own_seat, seats_by_name, seats_meant
from .players import whereabouts

_MEALS_TOLD = 3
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


def _how_far(asked: Asked) -> dict[int, str]:
    """For every space, the nearest first."""
    found = {here(asked): "here"}
    found |= {space: count(way.cost, "step") for space, way in ways(asked.now.view, own_seat(asked), None).items()}
    return found | {space: "blocked" for space in SPACES if space not in found}


def _where_bugs(asked: Asked, color: Color) -> str:
    view, far = asked.now.view, _how_far(asked)
    alike = by((space for space in far if color in view.bugs[space]), far.get)
    places = "; ".join(f"on {listed(holding(view, color, spaces))}, {steps}" for steps, spaces in alike.items())
    return f"{color.title()} bugs: {places or 'none'}."


def _where_snake(asked: Asked, color: Color) -> str:
    space = asked.now.view.snakes[color]
    return f"{color.title()} snake: on {space}, {_how_far(asked)[space]}."


def _where_player(asked: Asked, seat: int) -> str:
    me = asked.now.view.chameleons[seat]
    steps = f", {_how_far(asked)[me.space]}" * (seat != own_seat(asked))
    return f"{whereabouts(asked.now.names[seat], me)}{steps}."


def where(asked: Asked) -> Answer:
    now, said = asked.now, Arguments(asked.words)
    of_bugs, of_snakes = (any(word.startswith(kind) for word in said.words) for kind in ("bug", "snake"))
    of_pieces = said.colors or of_bugs or of_snakes
    seats = seats_by_name(asked) if of_pieces else seats_meant(asked) if asked.words else range(len(now.names))
    # Bo is not blue and orange, but Violet is both a player and a color.
    colors = [color for color in said.colors if not seats or color in said.words]
    lines = [_where_player(asked, seat) for seat in seats]
    for color in colors:
        both = [_where_bugs(asked, color)] * (of_bugs or not of_snakes) + [_where_snake(asked, color)] * (not of_bugs)
        lines.append(" ".join(both))
    if of_snakes and len(colors) == 1 and "moves" in said.words:
        moves = [move for move in only(now.moves, m.MoveSnake) if move.color == colors[0]]
        if entries := Menus(now.view, moves, now.names).entries(moves):
            return Entry("", children=entries, question="\n".join(lines))
    if lines or of_bugs or of_snakes:
        return lines or (snakes(now.view) if of_snakes else bugs(now.view))
    if said.numbers:
        return route(asked)
    raise Refusal("Say a color or a player, such as: where red.")


def _actions(asked: Asked) -> int:
    """Those that are left, or out of turn those of a whole turn."""
    view: View = asked.now.view
    return view.actions if view.active == own_seat(asked) else ACTIONS


def _halt(way: Way) -> str:
    return f", with a stop on {way.stop}" * (way.stop != way.steps[-1])


def route(asked: Asked) -> Answer:
    view, said, seat = asked.now.view, Arguments(asked.words), own_seat(asked)
    if not said.spaces:
        return where(asked)
    goal = said.spaces[-1]
    if goal == here(asked):
        return [f"You are on {goal}."]
    if snake := snake_against(view, goal, view.chameleons[seat].colors):
        return [f"The {snake} snake blocks {goal}. Move it, or turn {snake}."]
    if not (way := ways(view, seat, None).get(goal)):
        return [f"Snakes block every way to {goal}. Move one, or change to its color."]
    through = f", by way of {listed(way.steps[:-1])}" * (way.cost > 1)
    left = _actions(asked)
    advice = f"Type move {goal}." if way.cost <= left else f"You have {count(left, 'action')}."
    return [f"{goal} is {count(way.cost, 'step')} away{through}{_halt(way)}. {advice}"]


def reach(asked: Asked) -> Answer:
    left = _actions(asked)
    found = ways(asked.now.view, own_seat(asked), left) if left else {}
    alike = by(found, lambda space: found[space].cost)
    lines = [f"In {count(cost, 'step')}: {listed(sorted(spaces))}." for cost, spaces in alike.items()]
    return lines or ["Snakes block every space next to yours." if left else "You have no actions left."]


def food(asked: Asked) -> Answer:
    view: View = asked.now.view
    if view.ending:
        return ["Nothing: the time for eating is over."]
    seat, left = own_seat(asked), _actions(asked)
    me, edible = view.chameleons[seat], uses(view, seat)
    at_hand = [bug for color in edible for bug in view.bugs[me.space] if bug == color]
    lines = [f"Here, {words.bugs_name(at_hand)}: eat {at_hand[0]}."] if at_hand else []
    found = meals(replace(view, active=seat, actions=len(SPACES)))
    within = [way for way in found if way.cost <= left]
    told = within if asked.in_full else within[:_MEALS_TOLD]
    for way in told:
        goal, needed = way.steps[-1], ", needed" * bool(way.wanted)
        cost = f"{count(way.cost, 'action')}{_halt(way)}"
        lines.append(f"{upper_first(words.bugs_name(way.food))}{needed}, {cost}: move {goal}, then eat {way.food[0]}.")
    if len(within) > len(told):
        lines.append(f"For {len(within) - len(told)} more, type food all.")
    if lines:
        return lines
    nearest = min(found, key=lambda way: way.cost, default=None)
    beyond = (
        f" The nearest is {nearest.food[0]} on {nearest.steps[-1]}, {count(nearest.cost, 'step')} away."
        if nearest
        else ""
    )
    return [f"Nothing is within reach as {words.color_name(me.colors)}.{beyond}"]
