"""What has changed since a player's last turn: as data for marks on the board, and in words."""

from collections.abc import Collection, Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from engine.chameleon import events as e
from engine.chameleon.board import distance
from engine.chameleon.cards import Achievement, Claim, Color
from engine.chameleon.events import Event
from engine.chameleon.move_words import bugs, color_card, color_word, snake
from engine.chameleon.view import View
from engine.chameleon.words import describe
from engine.game import Names
from engine.words import Part, Phrase, capitalized, count, listed, phrase, series

NEAR = 2
"""A bug within so many steps is worth telling by ear."""

# The clauses of a sentence about a rival.
BRIEF = frozenset({"is", "took", "scored", "needs"})
FULL = (BRIEF - {"is"}) | {"turned", "went", "moved", "waited", "ate", "traded", "played"}
_SHORTER = (
    FULL,
    FULL - {"needs"},
    FULL - {"needs", "moved", "ate"},
    frozenset({"went", "took", "scored"}),
    frozenset({"scored"}),
)
"""What a screen may leave out, since the board and the players' rows show it. A threat to score is always told."""


class Bug(NamedTuple):
    color: Color
    space: int


class Turn(Struct):
    """What one rival did."""

    seat: int
    way: list[int] = []
    """Where they started and each space that they entered, or nothing if they stayed."""
    changed_color: bool = False
    snakes: dict[Color, int] = {}
    """Where they left each snake that they moved."""
    eaten: list[Bug] = []
    taken: list[Claim] = []
    completed: list[Claim] = []
    traded: list[Color] = []
    """The bugs that trades bought."""
    waited: list[Color] = []
    cards: list[Achievement] = []


class Recap(Struct):
    seat: int
    start: int
    """Where in the log the others' turns begin."""
    turns: list[Turn] = []
    """The nearest threat first."""
    snakes: dict[Color, int] = {}
    """Where each snake was before, if it still lies where a rival moved it."""
    arrivals: list[Bug] = []
    """Bugs that are new to the space where they now lie, the nearest first."""
    track: int = 0
    """How far the track has moved, the roll after the player's own turn included."""
    news: list[Event] = []
    """The latest warning of a stall, and the coming of the end."""
    begun: bool = False
    """Whether the player has done more in this turn than settle the new bug."""


def turn_starts(log: Sequence[Event], number: int) -> list[int]:
    """Where the last so many turns began, the latest first."""
    found: list[int] = []
    for at in range(len(log) - 1, -1, -1):
        if isinstance(log[at], e.TurnBegan):
            found.append(at)
            if len(found) == number:
                break
    return found


def last_wait(log: Sequence[Event], seat: int) -> Color | None:
    """The color that a seat last lay in wait for."""
    rolls = (event for event in reversed(log) if isinstance(event, e.BugRolled))
    return next((roll.color for roll in rolls if roll.waited and roll.seat == seat), None)


def recap(log: Sequence[Event], view: View, seat: int) -> Recap:
    """From the end of the seat's last turn to now. Of a turn that it is taking, only the new bug counts."""
    starts = turn_starts(log, len(view.chameleons) + 1)
    own = next((place for place, at in enumerate(starts) if place and getattr(log[at], "seat", None) == seat), None)
    found = Recap(seat, starts[own - 1] if own else starts[-1] if starts else len(log))
    for event in log[starts[own] if own else found.start :]:
        if isinstance(event, e.TrackAdvanced):
            found.track += event.roll
        elif isinstance(event, e.StallNear | e.EndCame):
            found.news = [event]
    spaces = [me.space for me in view.chameleons]
    for event in reversed(log[found.start :]):
        if isinstance(event, e.Walked):
            spaces[event.seat] = event.start
    turn = Turn(seat)
    for event in log[found.start :]:
        if isinstance(event, e.TurnBegan):
            turn = Turn(event.seat)
            found.turns += [turn] * (event.seat != seat)
        elif turn.seat == seat and not _opens_turn(event):
            found.begun = True
            break
        else:
            _note(found, turn, event, spaces)
    left = {color: space for turn in found.turns for color, space in turn.snakes.items()}
    found.snakes = {color: was for color, was in found.snakes.items() if was != view.snakes[color] == left[color]}
    here = view.chameleons[seat].space
    found.arrivals = [bug for bug in found.arrivals if bug.color in view.bugs[bug.space]]
    found.arrivals.sort(key=lambda bug: distance(here, bug.space))
    found.turns.sort(key=lambda turn: _threat(view, seat, turn.seat))
    return found


def _opens_turn(event: Event) -> bool:
    return isinstance(event, e.Scared | e.Fled) or (isinstance(event, e.BugRolled) and not event.waited)


def _note(found: Recap, turn: Turn, event: Event, spaces: list[int]) -> None:
    def leave(color: Color, space: int) -> None:
        if Bug(color, space) in found.arrivals:
            found.arrivals.remove(Bug(color, space))

    match event:
        case e.Walked(seat, start, to):
            turn.way, spaces[seat] = [*(turn.way or [start]), to], to
        case e.SnakeMoved(_, color, start, to):
            found.snakes.setdefault(color, start)
            turn.snakes[color] = to
        case e.ColorChanged():
            turn.changed_color = True
        case e.BugRolled(_, color, _, space, waited) if space:
            found.arrivals.append(Bug(color, space))
            turn.waited += [color] * waited
        case e.Fled() | e.BugMoved():
            for color in event.bugs if isinstance(event, e.Fled) else (event.color,):
                leave(color, event.start)
                found.arrivals.append(Bug(color, event.to))
        case e.Fed(seat, color, source, claim):
            if source == "eat":
                leave(color, spaces[seat])
                turn.eaten.append(Bug(color, spaces[seat]))
            turn.traded += [color] * (source == "trade")
            if claim:
                turn.taken += [claim] * (claim.filled == 1)
                turn.completed += [claim] * (not claim.needs)
        case e.Played(_, card):
            turn.cards.append(card)


def _bugs_short(view: View, seat: int) -> int:
    """How many bugs a player is from scoring. More than three are no more distant a threat than three."""
    return min([3, *(len(claim.left) for _, claim in view.chameleons[seat].open_claims)])


def _threat(view: View, seat: int, rival: int) -> tuple[int, int]:
    """Lower for a rival who is fewer bugs from scoring, and then for one who is closer."""
    return _bugs_short(view, rival), distance(view.chameleons[seat].space, view.chameleons[rival].space)


def _needs(view: View, seat: int) -> Phrase:
    """`needs green to score 5`, `needs green or red`, or nothing."""
    me = view.chameleons[seat]
    if not me.needs:
        return ()
    claim = me.open_claims[0][1]
    if len(claim.left) == 1:
        return phrase("needs ", color_word(me.needs[0]), f" to score {claim.card.points}")
    return phrase("needs ", series((phrase(color_word(color)) for color in me.needs), "or"))


def _clauses(turn: Turn, view: View) -> dict[str, Phrase]:
    me = view.chameleons[turn.seat]
    points = sum(claim.card.points for claim in turn.completed) + sum(card.points for card in turn.cards)
    events = listed(dict.fromkeys(card.kind.title() for card in turn.cards))
    moved = series(phrase(snake(color), f" to {to}") for color, to in turn.snakes.items())
    taken = "an objective" if len(turn.taken) == 1 else count(len(turn.taken), "objective")
    deeds: dict[str, tuple[object, Phrase]] = {
        "is": (True, phrase("is ", color_card(me.colors), f" on {me.space}")),
        "turned": (turn.changed_color, phrase("turned ", color_card(me.colors))),
        "went": (True, phrase(f"went to {me.space}" if turn.way else f"stayed on {me.space}")),
        "moved": (turn.snakes, phrase("moved ", moved)),
        "waited": (turn.waited, phrase("waited for ", bugs(*turn.waited))),
        "ate": (turn.eaten, phrase("ate ", bugs(*(bug.color for bug in turn.eaten)))),
        "traded": (turn.traded, phrase("traded for ", bugs(*turn.traded))),
        "played": (turn.cards, phrase(f"played {events}")),
        "took": (turn.taken, phrase(f"took {taken}")),
        "scored": (points, phrase(f"scored {points}")),
        "needs": (me.needs, _needs(view, turn.seat)),
    }
    return {clause: deed for clause, (done, deed) in deeds.items() if done}


def _sentence(name: str, clauses: dict[str, Phrase], wanted: Collection[str]) -> Phrase:
    told = [words for clause, words in clauses.items() if clause in wanted] or [clauses["went"]]
    return phrase(Part(name, shape="name"), " ", series(told), ".")


def turn_words(turn: Turn, view: View, names: Names, clauses: Collection[str] = FULL) -> Phrase:
    return _sentence(names[turn.seat], _clauses(turn, view), clauses)


def _arrivals(arrivals: Sequence[Bug]) -> Phrase:
    spaces = dict.fromkeys(bug.space for bug in arrivals)
    heaps = (phrase(bugs(*(bug.color for bug in arrivals if bug.space == space)), f" on {space}") for space in spaces)
    return phrase(Part("New: ", "Arrived: "), series(heaps), ".")


def sentences(found: Recap, view: View, names: Names, brief: bool = False) -> list[Phrase]:
    """News of the end, the rivals, and then the board. Brief, it has only the snakes and the food nearby."""
    me = view.chameleons[found.seat]
    told = [phrase(describe(event, names)) for event in found.news]
    told += [turn_words(turn, view, names, BRIEF if brief else FULL) for turn in found.turns]
    arrivals = found.arrivals
    if brief:
        near = [color for color in found.snakes if distance(me.space, view.snakes[color]) <= 1]
        told += [capitalized(phrase(snake(color), f" is now on {view.snakes[color]}.")) for color in near]
        usable = (*me.colors, *me.needs)
        arrivals = [bug for bug in arrivals if bug.color in usable and distance(me.space, bug.space) <= NEAR]
    if arrivals:
        told.append(_arrivals(arrivals))
    return told + _track(found, view)


def _track(found: Recap, view: View) -> list[Phrase]:
    return [phrase(f"Track {view.track} of {view.goal}.")] if found.track and not view.ending else []


def tellings(found: Recap, view: View, names: Names) -> list[list[Phrase]]:
    """For a screen, the fullest first. Each says less of one more rival, the least threatening first."""
    news = [phrase(describe(event, names)) for event in found.news]
    rivals = []
    for turn in found.turns:
        clauses, threat = _clauses(turn, view), {"needs"} if _bugs_short(view, turn.seat) == 1 else set()
        rivals.append([_sentence(names[turn.seat], clauses, wanted | threat) for wanted in _SHORTER])
    told = [[forms[0] for forms in rivals]]
    for level, at in product(range(1, len(_SHORTER)), reversed(range(len(rivals)))):
        told.append([*told[-1][:at], rivals[at][level], *told[-1][at + 1 :]])
    whole = [[*news, *each, *_track(found, view)] for each in told]
    return [
        sentences(found, view, names),
        *whole,
        *([*news, *told[-1][:kept]] for kept in range(len(rivals), 0, -1)),
    ]
