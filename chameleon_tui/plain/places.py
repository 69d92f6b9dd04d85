"""Answers about the board: what is where, how far it is, and the way there."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from chameleon_tui.recap import recap, with_chameleon
from engine.chameleon import moves as m
from engine.chameleon import words
from engine.chameleon.board import NEIGHBORS, SPACES, distance
from engine.chameleon.cards import COLORS, SNEAK, Color
from engine.chameleon.events import BugRolled
from engine.chameleon.food_chain import snake_against
from engine.chameleon.preview import meals
from engine.chameleon.reach import Use, Way, food_on, uses, ways
from engine.chameleon.state import ACTIONS
from engine.chameleon.view import View
from engine.game import Refusal
from engine.words import count, listed, upper_first
from tabletop_tui.plain.grammar import Answer
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.choices import Entry, by

from .arguments import ANY_COLOR, OFF_THE_BOARD, Query, Standpoint, own_seat
from .players import need, whereabouts

_MEALS_TOLD = 3
_PUSHES_TOLD = 2
_NEIGHBORS_TOLD = 2
_DISTANT = "near|nearby|around|next|close|closest|nearest|quickest|fastest|easiest|far"
MAP = [
    "The outer ring is a clock face: spaces 1 to 12, with 12 at the top and 6 at the bottom.",
    "The middle ring is 13 to 18: 13 is inside 12 o'clock, 14 inside 2, 15 inside 4, 16 inside 6, "
    "17 inside 8 and 18 inside 10.",
    "An even hour touches one middle space. An odd hour touches the two that it lies between.",
    "The center is 19, and touches the whole middle ring.",
]


def contents(asked: Asked, space: int) -> str:
    return f"Space {space}: {words.space_contents(asked.now.view, space, asked.now.names)}."


def _heaps(view: View, color: Color, spaces: Iterable[int]) -> str:
    """`on 3 and 8, a pair on 7, 3 bugs on 9`. No count stands next to a space, for which it would be taken by ear."""
    alike = by(spaces, lambda space: view.bugs[space].count(color))
    few = {1: "on", 2: "a pair on"}
    return ", ".join(
        f"{few.get(many, f'{many} bugs on')} {listed(alike[many])}{' each' if many > 1 and alike[many][1:] else ''}"
        for many in sorted(alike)
        if many
    )


def bugs(view: View) -> list[str]:
    found = {color: _heaps(view, color, SPACES) for color in COLORS}
    told = " ".join(f"{color.title()}{'' if at.startswith('on') else ','} {at}." for color, at in found.items() if at)
    return [f"Bugs: {told or 'none.'}"]


def snakes(view: View) -> list[str]:
    return [f"Snakes: {', '.join(f'{color} on {view.snakes[color]}' for color in COLORS)}."]


def space(asked: Asked) -> Answer:
    query = Query(asked)
    seats = [query.own] if "who" in asked.words else query.seats or [query.own]
    spaces = query.spaces or [asked.now.view.chameleons[seat].space for seat in seats]
    asked.sequel.spaces += spaces
    if len(spaces) > _NEIGHBORS_TOLD:
        return [contents(asked, space) for space in spaces]
    return [f"{contents(asked, space)} Next to {listed(NEIGHBORS[space])}." for space in dict.fromkeys(spaces)]


def near(asked: Asked) -> Answer:
    query = Query(asked)
    if query.colors and query.numbers:  # `is a red bug near 7`
        query.start = query.spaces[0]
        if asked.mentions("next|adjacent|beside"):
            query.limit = 1
        return _where(asked, query)
    if query.limit and not asked.mentions("snakes?|who"):
        return where(replace(asked, words=[*asked.words, "bugs"]))
    if query.colors or query.limit:
        return where(asked)
    if len(query.numbers) + bool(query.start) > 1 and not asked.mentions(r"\d+ and \d+$"):
        return route(asked)
    if query.seats and "who" not in asked.words and asked.mentions("(near|to|beside) me|am i"):
        return where(asked)
    lines = []
    for point in query.standpoints([] if "who" in asked.words else query.seats):
        centers = query.spaces or [point.me.space]
        lines += point.introduce([line for center in centers for line in _around(asked, point, center)])
    return lines


def _around(asked: Asked, point: Standpoint, center: int) -> list[str]:
    view, names = point.view, asked.now.names
    blocked = [space for space in NEIGHBORS[center] if snake_against(view, space, point.me.colors)]
    # The short form does not say what is on a blocked space.
    if asked.in_full or asked.mentions("snakes?|bugs?|who"):
        around = [contents(asked, space) + (" Blocked." if space in blocked else "") for space in NEIGHBORS[center]]
        return [f"Around space {center}: {words.space_contents(view, center, names)}.", *around]
    alike = by(
        (space for space in (center, *NEIGHBORS[center]) if space not in blocked),
        lambda space: words.space_contents(view, space, names, with_colors=False),
    )
    told = [f"On {listed(spaces)}: {things}." for things, spaces in alike.items()]
    under = [f"{words.bugs_name(view.bugs[space])} on {space}" for space in blocked if view.bugs[space]]
    told += [f"Snakes block {listed(blocked)}."] if blocked else []
    under += [f"{names[seat]} on {me.space}" for seat, me in enumerate(view.chameleons) if me.space in blocked]
    return [*told, f"Under them: {'; '.join(under)}."] if under else told


# How far things are


def _how_far(point: Standpoint) -> dict[int, str]:
    """For every space within the question's limit, the nearest first."""
    here, limit, open_ways = point.me.space, point.limit or len(SPACES), ways(point.view, point.seat, None)
    found = {here: "here"} | {space: count(way.cost, "step") for space, way in open_ways.items() if way.cost <= limit}
    closed = [space for space in SPACES if space != here and space not in open_ways]
    return found | {space: "blocked" for space in closed if distance(here, space) <= limit}


def _how_far_off(point: Standpoint, space: int) -> str:
    """For a snake or a rival, which matter even where one cannot walk to them."""
    steps = _how_far(point._replace(limit=None))[space]
    apart = count(distance(point.me.space, space), "space")
    return f"{apart} away, but the way is blocked" if steps == "blocked" else steps


def _where_bugs(view: View, far: dict[int, str], color: Color) -> str:
    alike = by((space for space in far if color in view.bugs[space]), far.get)
    places = "; ".join(f"{_heaps(view, color, spaces)}, {steps}" for steps, spaces in alike.items())
    return f"{color.title()} bugs: {places or 'none'}."


def _where_pieces(asked: Asked, point: Standpoint, colors: Sequence[Color]) -> list[str]:
    view, far, lines = point.view, _how_far(point), []
    of_bugs, of_snakes = asked.mentions("bugs?|need\\w*"), asked.mentions("snakes?")
    for color in colors:
        spaces = [space for space in far if color in view.bugs[space]]
        asked.sequel.spaces += [
            space for space in spaces if not asked.mentions(_DISTANT) or far[space] == far[spaces[0]]
        ]
        told = [_where_bugs(view, far, color)] if of_bugs or not of_snakes else []
        if of_snakes or not of_bugs:
            told.append(f"{color.title()} snake: on {view.snakes[color]}, {_how_far_off(point, view.snakes[color])}.")
        if asked.mentions("many(?! steps)|left|count") and not of_snakes:
            on_board = sum(bugs.count(color) for bugs in view.bugs.values())
            told.insert(0, f"{on_board} on the board, and {view.supply[color]} in the supply.")
        lines.append(" ".join(told))
    if colors:
        return lines
    if not (point.intro or asked.mentions(_DISTANT)):
        return (bugs(view) if of_bugs else []) + (snakes(view) if of_snakes else [])
    if of_bugs:
        alike = list(by((space for space in far if view.bugs[space]), far.__getitem__).items())
        for steps, spaces in alike[: None if point.limit else 2]:
            heaps = listed(f"{words.bugs_name(view.bugs[space])} on {space}" for space in spaces)
            lines.append(f"{upper_first(steps)}: {heaps}.")
    if of_snakes:
        apart = {color: distance(point.me.space, space) for color, space in view.snakes.items()}
        told = [
            f"{color} on {view.snakes[color]}, {apart[color]} away" for color in sorted(apart, key=apart.__getitem__)
        ]
        lines.append(f"Snakes, the nearest first: {'; '.join(told)}.")
    return lines or ["There is no bug."]


def where(asked: Asked) -> Answer:
    query = Query(asked)
    if query.numbers:
        if asked.mentions(f"as|from|{_DISTANT}"):
            return route(asked)
        if asked.mentions(rf"\d+ ({ANY_COLOR}|bug|snake|step|@\d)"):
            raise Refusal("Leave out the number, or ask for that space, such as: space 3.")
        return space(asked)
    return _where(asked, query)


def _snakes_to_pass(view: View, seat: int) -> list[str]:
    places = {color: f"{color} on {view.snakes[color]}" for color in COLORS}
    matched = [places.pop(color) for color in view.chameleons[seat].colors]
    return [f"You match, and can join: {listed(matched)}. These block you: {listed(places.values())}."]


def _together(asked: Asked, colors: Sequence[Color]) -> list[str]:
    view = asked.now.view
    if not colors or asked.mentions("or"):
        raise Refusal("Name the colors that should be together, such as: which space has red and blue.")
    wanted = listed(dict.fromkeys(colors))
    spaces = [space for space in SPACES if set(colors) <= set(view.bugs[space])]
    return [f"There are {wanted} bugs on {listed(spaces)}." if spaces else f"No space holds {wanted} bugs."]


def _where(asked: Asked, query: Query) -> Answer:
    now = asked.now
    if asked.words[:1] == ["together"]:
        return _together(asked, query.colors)
    if query.limit and not (query.colors or query.seats or asked.mentions("bugs?|snakes?")):
        return reach(asked)
    if query.pushed.colors:
        raise Refusal("With a snake moved, say where to, such as: route 7 if I move the red snake.")
    if asked.words[:1] == ["new"]:
        rolled = [event for event in asked.seat.log if isinstance(event, BugRolled) and not event.waited]
        latest = [f"This turn: {words.describe(event, now.names)}" for event in rolled[-1:]]
        before = [f"{bug.color} on {bug.space}" for bug in recap(asked.seat.log, now.view, query.own).arrivals]
        return [*latest, f"All that have come since your last turn, where they are now: {listed(before) or 'none'}."]
    if asked.words[:1] == ["slid"]:
        slides = recap(asked.seat.log, now.view, query.own).slides
        moved = listed(f"{color} from {way[0]} to {way[-1]}" for color, way in slides) or "none"
        return [f"Snakes that have moved since your last turn: {moved}.", *snakes(now.view)]
    if asked.words[:1] == ["pass"]:
        return _snakes_to_pass(now.view, query.own)
    if asked.mentions(rf"({ANY_COLOR}|bugs?|snakes?) .*(from|to|near) .*({ANY_COLOR}|bugs?|snakes?)"):
        raise Refusal("Say where from by its space, such as: where red from 7.")
    colors = list(query.colors)
    if asked.mentions(rf"(am i|you|@\d) (\w+ )?{ANY_COLOR}$") or (
        query.seats and asked.words[:1] == ["is"] and not asked.mentions(f"bugs?|snakes?|{_DISTANT}")
    ):
        colors = []  # `am I red` asks for a player's color.
    if asked.mentions("need\\w*") and not colors:
        if asked.mentions("snakes?"):
            raise Refusal("That question was not understood. For what it takes to move a snake, type rules push.")
        colors = [color for seat in query.whose() for color in now.view.chameleons[seat].needs]
        if not colors:
            return query.standpoints()[0].introduce(need(asked))
    of_pieces = colors or asked.mentions("bugs?|snakes?")
    measured_from = query.seats if of_pieces and asked.mentions(f"from|need\\w*|{_DISTANT}") else []
    seats = [] if measured_from else query.seats + query.namesakes()
    if not (of_pieces or seats):
        if asked.mentions(f"it|that|this|those|{_DISTANT}") and "who" not in asked.words:
            raise Refusal("Say which piece you mean, such as: where red, or where snakes.")
        seats = [query.own] if asked.mentions("i|me|my") else list(range(len(now.names)))
    lines = []
    for point in query.standpoints(measured_from):
        told = []
        for seat in seats:
            me = now.view.chameleons[seat]
            steps = "" if seat == point.seat and not query.start else f", {_how_far_off(point, me.space)}"
            told.append(f"{whereabouts(now.names[seat], me)}{steps}.")
        lines += point.introduce(told + (_where_pieces(asked, point, list(dict.fromkeys(colors))) if of_pieces else []))
    if len(colors) == 1 and asked.mentions("snake") and asked.mentions("moves"):
        moves = [move for move in only(now.moves, m.MoveSnake) if move.color == colors[0]]
        if entries := Menus(now.view, moves, now.names).entries(moves):
            return Entry("", children=entries, question="\n".join(lines))
    return lines


def _actions(point: Standpoint) -> int:
    """Those that are left, or a whole turn's for a question out of turn or one that supposes something."""
    if point.limit:
        return point.limit
    return point.view.actions if point.view.active == point.seat and not point.intro else ACTIONS


def _without(view: View, snake: Color) -> View:
    return replace(view, snakes={**view.snakes, snake: OFF_THE_BOARD})


def _steps_away(way: Way) -> str:
    return f"{count(way.cost, 'step')} away" + (f", by way of {listed(way.steps[:-1])}" if way.cost > 1 else "")


def _halt(way: Way) -> str:
    return "" if way.stop == way.steps[-1] else f", with a stop on {way.stop}"


def route(asked: Asked) -> Answer:
    view, query = asked.now.view, Query(asked)
    goals, seats = list(query.spaces), query.seats
    from_a_player = (seats or asked.mentions("i")) and not (query.colors or asked.mentions("to"))
    if len(goals) == 2 and asked.mentions(r"\d+ (steps?|spaces?) to"):  # `2 steps to 7`
        raise Refusal(f"Nothing was done. Leave out the number of steps, as in: move {goals[1]}.")
    if len(goals) == 2 and not query.start and not asked.mentions(r"\d+ or \d+|to (the )?(\w+ )*\d+ and \d+"):
        query.start = goals.pop(0)
    elif query.start and not goals and (from_a_player or asked.mentions("scar\\w+|safe")):
        goals, query.start = [query.start], None  # `how far is Ben from 7`, `will the red bug run if I go to 7`
    if goals and query.colors and not asked.mentions(r"(on|at) (the )?(space )?\d+|scar\w+"):
        raise Refusal("Name a space or a piece to go to, not both. To suppose a color, type route 7 as red.")
    lines = []
    if not goals and seats and not query.colors and asked.mentions("to") and "who" not in asked.words:
        lines.append(f"{whereabouts(asked.now.names[seats[-1]], view.chameleons[seats[-1]])}.")
        goals, seats = [view.chameleons[seats[-1]].space], seats[:-1]
    if asked.mentions("before|than|first|closer|nearer") and seats:  # `can Ben get there before me`
        seats = list(dict.fromkeys([query.own, *seats]))
    for point in query.standpoints(seats):
        if query.via and goals:
            leg = point._replace(intro=f"{point.intro or 'From here'}, to {query.via[0]} first")
            for goal in (*query.via, goals[0]):
                lines += leg.introduce([_way_to(asked, leg, goal)])
                leg = point._replace(view=with_chameleon(point.view, point.seat, space=goal), intro=f"Then from {goal}")
        elif goals:
            lines += point.introduce([_way_to(asked, point, goal) for goal in goals])
            lines += [contents(asked, goal) for goal in goals if query.colors]
        elif query.colors and (query.pushed.colors or not asked.mentions("far|close|steps?|distance")):
            lines += point.introduce([_way_to_piece(asked, point, color) for color in query.colors])
    if not lines and not (query.colors or seats or asked.mentions("bugs?|snakes?")):
        raise Refusal("Say where to, such as: route 7, or route from 1 to 7.")
    return lines or where(asked)


def _way_to_piece(asked: Asked, point: Standpoint, color: Color) -> str:
    view = point.view
    if asked.mentions("snake"):
        if view.snakes[color] not in SPACES:
            raise Refusal("Say where that snake would go.")
        matched = ", and does not block you" if color in point.me.colors else ""
        return f"The {color} snake is on {view.snakes[color]}{matched}. {_way_to(asked, point, view.snakes[color])}"
    if goal := next((space for space in _how_far(point) if color in view.bugs[space]), None):
        meal = "" if color in point.me.colors else f" To eat it you need its color: ask food as {color}."
        apart = partial(distance, point.me.space)
        nearer = [space for space in SPACES if color in view.bugs[space] and apart(space) < apart(goal)]
        blocked = f" Snakes are in the way of a nearer one, on {listed(nearer)}." if nearer else ""
        return f"The nearest {color} bug is on {goal}. {_way_to(asked, point, goal)}{meal}{blocked}"
    return f"There is no {color} bug."


def _way_to(asked: Asked, point: Standpoint, goal: int) -> str:
    view = point.view
    asked.sequel.spaces.append(goal)
    if goal == point.me.space:
        return f"{goal} is no steps away." if point.intro else f"You are on {goal}."
    touches = ""
    if asked.mentions("next|adjacent|touch(es)?"):
        touches = f"{goal} is {'' if goal in NEIGHBORS[point.me.space] else 'not '}next to {point.me.space}. "
    if snake := snake_against(view, goal, point.me.colors):
        sneak = " Your Sneak would take you onto it." if SNEAK in view.hand and view.seat == point.seat else ""
        cleared = ways(_without(view, snake), point.seat, None).get(goal)
        then = f" With it moved, {goal} is {_steps_away(cleared)}." if cleared else ""
        return f"{touches}The {snake} snake blocks {goal}. Move it, or turn {snake}.{then}{sneak}"
    open_ways = ways(view, point.seat, None)
    if not (way := open_ways.get(goal)):
        return f"{touches}Snakes block every way to {goal}. Move one, or change to its color."
    why = "" if way.stop == goal else " for a scare" if open_ways[way.stop].scares else " for a meal"
    told = [f"{touches}{goal} is {_steps_away(way)}{_halt(way)}{why}."]
    if point.limit:
        told.append("That is near enough." if way.cost <= point.limit else "That is too far.")
    elif point.seat != own_seat(asked.now) and asked.mentions("can|could"):
        told.append("One turn is enough." if way.cost <= ACTIONS else "That is too far for one turn.")
    if way.scares or (asked.mentions("scar\\w+|safe") and way.stop == goal):
        told.append(
            f"It scares {words.bugs_name(way.scares) or 'nothing'} {'there' if way.stop == goal else f'on {goal}'}."
        )
    if not point.intro and _may_act(point):
        asked.sequel.orders.append(f"move {goal}")
        told.append(f"Type move {goal}." if way.cost <= view.actions else f"You have {count(view.actions, 'action')}.")
    return " ".join(told)


def _may_act(point: Standpoint) -> bool:
    return point.view.active == point.seat and point.view.decision == "turn"


def reach(asked: Asked) -> Answer:
    query, lines = Query(asked), []
    if query.numbers or query.colors or asked.mentions(r"snakes?|reach @\d"):
        return route(asked)
    if asked.mentions("bugs?"):
        return food(asked)
    for point in query.standpoints(query.seats):
        left = len(SPACES) if asked.mentions("farthest") else _actions(point)
        found = ways(point.view, point.seat, left) if left else {}
        alike = by(found.values(), lambda way: way.cost).items()
        told = [f"In {count(cost, 'step')}: {listed(sorted(way.steps[-1] for way in each))}." for cost, each in alike]
        lines += point.introduce(told or ["Snakes block every space nearby." if left else "You have no actions left."])
    return lines


# What can be eaten


def food(asked: Asked) -> Answer:
    view, query, lines = asked.now.view, Query(asked), []
    if view.ending:
        return ["Nothing: the time for eating is over."]
    if asked.mentions("eat me"):
        return ["Nothing eats a chameleon."]
    if view.peeked and not (query.worn or query.colors or query.seats or query.origin):
        point = query.standpoint(query.own, view.peeked)
        intro = f"If you keep it, {point.intro[0].lower()}{point.intro[1:]}"
        return _meals(asked, query, point._replace(intro=intro), _MEALS_TOLD)
    if "offers" in asked.words:
        points = [query.standpoint(query.own, card) for card in dict.fromkeys(view.color_offers)]
        return [" ".join(_meals(asked, query, point, 1)) for point in points] or ["No color is on offer."]
    for point in query.standpoints(query.seats):
        # To ask for a bug that one does not match is to suppose its color.
        supposes = not query.worn and not set(query.colors) <= set(point.me.colors)
        eater = query.standpoint(point.seat, query.colors) if supposes else point
        lines += _meals(asked, query, eater, None if asked.in_full else _MEALS_TOLD)
    return lines


def _meals(asked: Asked, query: Query, point: Standpoint, most: int | None) -> list[str]:
    view, me, left = point.view, point.me, _actions(point)
    edible = {color: use for color, use in uses(view, point.seat).items() if color in (query.colors or COLORS)}
    found = [
        way._replace(food=bugs, wanted=tuple(bug for bug in way.wanted if bug in edible))
        for way in meals(replace(view, active=point.seat, actions=len(SPACES)))
        if (bugs := food_on(view, way.steps[-1], edible)) and way.steps[-1] in (query.spaces or SPACES)
    ]
    first, note = _first_steps(asked, point)
    spare = asked.now.view.actions - len(first) if first is not None else -1
    lines = []
    if me.space in (query.spaces or SPACES) and (at_hand := food_on(view, me.space, edible)):
        typed = ""
        if spare >= 0:
            asked.sequel.orders.append(", then ".join([*(first or ()), f"eat {at_hand[0]}"]))
            typed = f": {asked.sequel.orders[-1]}"
        lines.append(f"{f'On {me.space}' if point.intro else 'Here'}, {words.bugs_name(at_hand)}{typed}.")
    within = [way for way in found if way.cost <= left]
    if asked.mentions("scar\\w+"):
        scared = [bug for bug in view.bugs[me.space] if bug not in me.colors]
        lines.insert(0, f"On {me.space} that scares {words.bugs_name(scared) or 'nothing'}.")
    if within and not lines and asked.mentions("here"):
        lines.append(f"Nothing on {me.space}.")
    within.sort(key=lambda way: way.cost > spare >= 0)
    for way in within[:most]:
        goal, meal = way.steps[-1], upper_first(words.bugs_name(way.food))
        if way.wanted:
            wanted = [bug for bug in dict.fromkeys(way.wanted) if bug in me.needs]
            which = (
                "" if {*(wanted or way.wanted)} == {*way.food} else f"{listed(wanted or dict.fromkeys(way.wanted))} "
            )
            meal += f", {which}needed{'' if wanted else ' later'}"
        asked.sequel.spaces.append(goal)
        if first is not None and way.cost <= spare:
            typed = ", then ".join([*first, f"move {goal}", f"eat {way.food[0]}"])
            asked.sequel.orders.append(typed)
            lines.append(f"{meal}, {count(way.cost + len(first), 'action')}{_halt(way)}: {typed}.")
        else:
            lines.append(f"{meal}, on {goal}, {count(way.cost, 'step')}.")
    if most and most > 1 and len(within) > most:
        lines.append(
            f"For {len(within) - most} more, {'add all to that' if point.intro or query.colors else 'type food all'}."
        )
    if not lines:
        what = f"No {listed(query.colors, 'or')} bug" if query.colors else "Nothing"
        there = f" on {listed(query.spaces, 'or')}" if query.spaces else ""
        lines = [f"{what}{there} is within reach{'' if point.intro else f' as {words.color_name(me.colors)}'}."]
        if nearest := min(found, key=lambda way: way.cost, default=None):
            lines[0] += f" The nearest is {nearest.food[0]} on {nearest.steps[-1]}, {count(nearest.cost, 'step')} away."
        elif not uses(view, point.seat):
            lines[0] += " The stash is full, and no objective takes such a bug."
        lines += [contents(asked, space) for space in query.spaces]
        if query.colors and asked.mentions("how|way"):
            lines.append("You might lie in wait for one, or trade two stashed bugs for it.")
    if not query.pushed.colors and most != 1:
        if not set(me.colors) <= {*asked.now.view.chameleons[point.seat].colors, *(view.peeked or ())}:
            left -= 1  # For the change of color.
        lines += _past_snakes(point, edible, left, query.spaces or SPACES, {way.steps[-1] for way in within})
    return point._replace(intro=point.intro + note).introduce(lines)


def _past_snakes(
    point: Standpoint, edible: dict[Color, Use], left: int, spaces: Sequence[int], reached: Collection[int]
) -> list[str]:
    """The nearest meals that come within reach only for the action of pushing a snake aside."""
    found = []
    for snake in COLORS if left > 1 else ():
        view = _without(point.view, snake)
        for goal, way in ways(view, point.seat, left - 1).items():
            if goal in spaces and goal not in reached and (bugs := food_on(view, goal, edible)):
                found.append((not way.wanted, way.cost, goal, snake, bugs))
    return [
        f"After a push of the {snake} snake, {words.bugs_name(bugs)} on {goal} "
        f"{'are' if bugs[1:] else 'is'} {count(cost, 'step')} away."
        for _, cost, goal, snake, bugs in sorted(found)[:_PUSHES_TOLD]
    ]


def _first_steps(asked: Asked, point: Standpoint) -> tuple[list[str] | None, str]:
    """What to type to be as the question supposes, or None if no line does that now. Then a remark on the color."""
    view: View = asked.now.view
    real, wanted = view.chameleons[point.seat], set(point.me.colors)
    stands_so = real.space == point.me.space and view.snakes == point.view.snakes
    acts = _may_act(point) and point.seat == own_seat(asked.now) and stands_so
    if wanted <= set(real.colors):
        return [] if acts else None, ""
    if view.peeked and wanted <= set(view.peeked):
        return None, ""
    cards = sorted((card for card in view.color_offers if wanted <= set(card)), key=len)
    if not cards:
        return None, ", which is not on offer"
    legal = [card for card in cards if m.ChangeColor(card) in asked.now.moves]
    note = "" if acts and legal else f", after an action to turn {words.color_name(cards[0])}"
    return [f"color {' '.join(legal[0])}"] if acts and legal else None, note
