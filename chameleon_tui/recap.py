"""What has changed since a player's last turn: as data for marks on the board, and in words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.chameleon import events as e
from engine.chameleon.board import distance
from engine.chameleon.cards import Claim, Color, Objective
from engine.chameleon.events import Event
from engine.chameleon.food_chain import flight, slither
from engine.chameleon.move_words import bugs, color_card, color_word, snake
from engine.chameleon.rules import without
from engine.chameleon.view import View
from engine.chameleon.words import describe
from engine.game import Names
from engine.words import Part, Phrase, count, listed, phrase, series
from tabletop_tui.session.choices import by

# The kinds of clause in a sentence about a rival.
BRIEF = frozenset({"is", "took", "scored", "needs"})
FULL = (BRIEF - {"is"}) | {"turned", "went", "moved", "waited", "ate", "traded", "played"}
_SHORTER = (
    FULL - {"needs"},
    FULL - {"needs", "moved", "ate"},
    frozenset({"went", "took", "scored"}),
    frozenset({"scored"}),
)
"""What a screen may leave out. A meal is never told without the walks and the colors that made it legal."""


class Bug(NamedTuple):
    color: Color
    space: int


class Trail(NamedTuple):
    """A snake or a bug, and every space that it touched, from where it was to where it is."""

    color: Color
    way: tuple[int, ...]


class RivalTurn(Struct):
    """What one rival did."""

    seat: int
    events: list[Event] = []
    way: list[int] = []
    """Where they started and each space that they entered, or nothing if they stayed."""
    eaten: list[Bug] = []


class Recap(Struct):
    """A piece is listed only while it lies where the others' turns left it."""

    seat: int
    start: int
    """Where in the log the others' turns begin."""
    turns: list[RivalTurn] = []
    """The nearest threat first."""
    slides: list[Trail] = []
    """The snakes that were moved."""
    arrivals: list[Bug] = []
    """Bugs that are new to the board, the nearest first."""
    shifts: list[Trail] = []
    """Bugs that were on the board already, and have fled or been moved."""
    gone: list[Bug] = []
    """Bugs that have been eaten or gathered, each on the space where the player last knew it."""
    track: int = 0
    """How far the track has moved, the roll after the player's own turn included."""
    news: list[Event] = []
    """A warning of a stall while it holds, or the coming of the end."""
    offers: list[e.ColorOffered | e.ObjectiveOffered] = []
    """The cards that have come on offer and are still there."""
    begun: bool = False
    """Whether the player has done more in this turn than settle the new bug."""


def turn_starts(log: Sequence[Event], number: int) -> list[int]:
    """Where the last so many turns began, the latest first."""
    starts = (at for at in reversed(range(len(log))) if isinstance(log[at], e.TurnBegan))
    return list(islice(starts, number))


def last_wait(log: Sequence[Event], seat: int) -> Color | None:
    """The color that a seat last lay in wait for."""
    rolls = (event for event in reversed(log) if isinstance(event, e.BugRolled))
    return next((roll.color for roll in rolls if roll.waited and roll.seat == seat), None)


# Going back through the log


def with_chameleon(view: View, seat: int, **changes: object) -> View:
    chameleons = (replace(me, **changes) if at == seat else me for at, me in enumerate(view.chameleons))
    return replace(view, chameleons=tuple(chameleons))


def lifted(view: View, space: int, colors: Iterable[Color]) -> View:
    """The view with those bugs taken off the space."""
    left = view.bugs[space]
    for color in colors:
        left = without(left, color)
    return replace(view, bugs={**view.bugs, space: left})


def _dropped(view: View, space: int, colors: Iterable[Color]) -> View:
    return replace(view, bugs={**view.bugs, space: (*view.bugs[space], *colors)})


def _before(view: View, event: Event) -> View:
    match event:
        case e.Walked(seat, start):
            return with_chameleon(view, seat, space=start)
        case e.ColorChanged(seat, old=old):
            return with_chameleon(view, seat, colors=old)
        case e.SnakeMoved(_, color, start):
            return replace(view, snakes={**view.snakes, color: start})
        case e.BugRolled(_, color, _, space) if space:
            return lifted(view, space, [color])
        case e.Fled(colors, start, to):
            return _dropped(lifted(view, to, colors), start, colors)
        case e.BugMoved(color, start, to):
            return _dropped(lifted(view, to, [color]), start, [color])
        case e.Fed(seat, color, "eat"):
            return _dropped(view, view.chameleons[seat].space, [color])
        case e.Gathered(colors, space):
            return _dropped(view, space, colors)
        case e.TrackAdvanced(roll, track):
            return replace(view, track=track - roll)
    return view


def boards_along(view: View, events: Sequence[Event]) -> list[View]:
    """The pieces and the track as they were before each of the events that led to the view, and then the view."""
    views = [view]
    for event in reversed(events):
        views.append(_before(views[-1], event))
    return views[::-1]


# What changed


class _Pieces:
    """Follows each snake and bug that the events touch. Of two like bugs on a space, one that came leaves first."""

    def __init__(self) -> None:
        self.snakes: dict[Color, tuple[int, ...]] = {}
        self.new: list[Bug] = []
        self.shifts: list[Trail] = []
        self.gone: list[Bug] = []

    def follow(self, event: Event, before: View) -> None:
        match event:
            case e.SnakeMoved(_, color, _, to):
                self.snakes[color] = self.snakes.get(color, ())[:-1] + slither(before, color, to)
            case e.BugRolled(_, color, _, space) if space:
                self.new.append(Bug(color, space))
            case e.Fled(colors, start, to):
                for color in colors:
                    self._shift(color, flight(before, start, to, color))
            case e.BugMoved(color, start, to):
                self._shift(color, (start, to))
            case _:
                for bug in _leaving(event, before):
                    if way := self._lift(bug):
                        self.gone.append(Bug(bug.color, way[0]))

    def forget(self, event: Event, before: View) -> None:
        """What the player has moved or eaten is news no longer."""
        if isinstance(event, e.SnakeMoved):
            self.snakes.pop(event.color, None)
        for bug in _leaving(event, before):
            self._lift(bug)

    def _shift(self, color: Color, way: tuple[int, ...]) -> None:
        earlier = self._lift(Bug(color, way[0]))
        if not earlier:
            self.new.append(Bug(color, way[-1]))
        elif earlier[0] != way[-1]:
            self.shifts.append(Trail(color, earlier[:-1] + way))

    def _lift(self, bug: Bug) -> tuple[int, ...]:
        """Stops following the bug. Returns its way so far, which for a new one is empty."""
        if bug in self.new:
            self.new.remove(bug)
            return ()
        for trail in self.shifts:
            if bug == (trail.color, trail.way[-1]):
                self.shifts.remove(trail)
                return trail.way
        return (bug.space,)


def _leaving(event: Event, before: View) -> list[Bug]:
    """The bugs that the event takes from their space."""
    match event:
        case e.Fed(seat, color, "eat"):
            return [Bug(color, before.chameleons[seat].space)]
        case e.Gathered(colors, space) | e.Fled(colors, space):
            return [Bug(color, space) for color in colors]
        case e.BugMoved(color, start):
            return [Bug(color, start)]
    return []


def recap(log: Sequence[Event], view: View, seat: int) -> Recap:
    """From the end of the seat's last turn to now. Of a turn that it is taking, only the new bug counts."""
    starts = turn_starts(log, len(view.chameleons) + 1)
    own = next((place for place, at in enumerate(starts) if place and getattr(log[at], "seat", None) == seat), None)
    found = Recap(seat, starts[own - 1] if own else starts[-1] if starts else len(log))
    _note_the_table(found, log[starts[own] if own else found.start :], view)
    events, pieces, turn = log[found.start :], _Pieces(), RivalTurn(seat)
    for event, before in zip(events, boards_along(view, events), strict=False):
        if isinstance(event, e.TurnBegan):
            turn = RivalTurn(event.seat)
            if event.seat != seat:
                found.turns.append(turn)
        elif turn.seat == seat and (found.begun or not opens_turn(event)):
            found.begun = True
            pieces.forget(event, before)
        else:
            pieces.follow(event, before)
            turn.events.append(event)
            if isinstance(event, e.Walked):
                turn.way = [*(turn.way or [event.start]), event.to]
            elif isinstance(event, e.Fed):
                turn.eaten += _leaving(event, before)
    here = view.chameleons[seat].space
    found.slides = [Trail(color, way) for color, way in pieces.snakes.items() if way[0] != way[-1]]
    found.arrivals = sorted(pieces.new, key=lambda bug: distance(here, bug.space))
    found.shifts, found.gone = pieces.shifts, pieces.gone
    found.turns.sort(key=lambda turn: _threat(view, seat, turn.seat))
    return found


def _note_the_table(found: Recap, events: Sequence[Event], view: View) -> None:
    for event in events:
        match event:
            case e.TrackAdvanced(roll):
                found.track += roll
            case e.LastRound() | e.StallNear() | e.EndCame():
                found.news = [event]
            case e.Fed(claim=claim) if claim and not (view.ending or view.last_round):
                found.news = []
            case e.ColorOffered(card) | e.ObjectiveOffered(card) if card in view.color_offers + view.objective_offers:
                found.offers.append(event)


def opens_turn(event: Event) -> bool:
    return isinstance(event, e.Scared | e.Fled) or (isinstance(event, e.BugRolled) and not event.waited)


def _bugs_short(view: View, seat: int) -> int:
    """How many bugs a player is from scoring. More than three are no more distant a threat than three."""
    return min([3, *(len(claim.left) for _, claim in view.chameleons[seat].open_claims)])


def _threat(view: View, seat: int, rival: int) -> tuple[int, int]:
    """Lower for a rival who is fewer bugs from scoring, and then for one who is closer."""
    return _bugs_short(view, rival), distance(view.chameleons[seat].space, view.chameleons[rival].space)


# In words


def _clause_of(event: Event) -> str:
    match event:
        case e.Walked():
            return "went"
        case e.ColorChanged():
            return "turned"
        case e.SnakeMoved():
            return "moved"
        case e.BugRolled(waited=True):
            return "waited"
        case e.Fed(source="eat"):
            return "ate"
        case e.Fed(source="trade"):
            return "traded"
        case e.Played():
            return "played"
    return ""


def _deed(clause: str, events: Sequence[Any]) -> Phrase:
    """One clause, for events of its kind that came in a row."""
    match clause:
        case "went":
            start, end = events[0].start, events[-1].to
            return phrase(f"went to {end}" if start != end else f"went out and back to {end}")
        case "turned":
            return phrase("turned ", series((phrase(color_card(event.card)) for event in events), "then"))
        case "moved":
            ends = {event.color: event.to for event in events}
            return phrase("moved ", series(phrase(snake(color), f" to {to}") for color, to in ends.items()))
        case "played":
            return phrase(f"played {listed(dict.fromkeys(event.card.kind.title() for event in events))}")
    verb = {"waited": "waited for ", "ate": "ate ", "traded": "traded for "}[clause]
    return phrase(verb, bugs(*(event.color for event in events)))


def new_offers(found: Recap, view: View) -> dict[int, Objective]:
    """By their numbers."""
    come = [event.card for event in found.offers]
    return {number: card for number, card in enumerate(view.objective_offers, 1) if card in come}


def _claims(turn: RivalTurn) -> list[Claim]:
    """As each bug left them."""
    return [event.claim for event in turn.events if isinstance(event, e.Fed) and event.claim]


def objectives_taken(turn: RivalTurn) -> list[Claim]:
    return [claim for claim in _claims(turn) if claim.filled == 1]


def points_scored(turn: RivalTurn) -> int:
    goals = sum(event.card.points for event in turn.events if isinstance(event, e.Played))
    return goals + sum(claim.card.points for claim in _claims(turn) if not claim.needs)


def _outcome(turn: RivalTurn, view: View) -> dict[str, Phrase]:
    """The clauses that sum a turn up."""
    me, told = view.chameleons[turn.seat], {}
    if taken := len(objectives_taken(turn)):
        told["took"] = phrase(f"took {'an objective' if taken == 1 else count(taken, 'objective')}")
    if points := points_scored(turn):
        told["scored"] = phrase(f"scored {points}")
    if me.needs and not view.ending:
        claim = me.open_claims[0][1]
        if len(claim.left) == 1:
            told["needs"] = phrase("needs ", color_word(me.needs[0]), f" to score {claim.card.points}")
        else:
            told["needs"] = phrase("needs ", series((phrase(color_word(color)) for color in me.needs), "or"))
    return told


def turn_words(turn: RivalTurn, view: View, names: Names, clauses: Collection[str] = FULL) -> Phrase:
    """The deeds in the order in which they were done, so that the sentence is a legal turn."""
    me = view.chameleons[turn.seat]
    deeds = groupby((event for event in turn.events if _clause_of(event) in clauses), _clause_of)
    told = [_deed(clause, list(events)) for clause, events in deeds]
    told += [words for clause, words in _outcome(turn, view).items() if clause in clauses]
    if "is" in clauses:
        told.insert(0, phrase("is ", color_card(me.colors), f" on {me.space}"))
    elif not turn.way and ("went" in clauses or not told):
        told.insert(0, phrase(f"stayed on {me.space}"))
    return phrase(Part(names[turn.seat], shape="name"), " ", series(told) or f"went to {me.space}", ".")


def _heaps(heading: str, places: Iterable[tuple[Color, str]]) -> list[Phrase]:
    """A sentence about bugs, each given with the words for its place. Those in one place are named together."""
    heaps = by(places, lambda bug: bug[1]).items()
    told = series(phrase(bugs(*(color for color, _ in heap)), f" {place}") for place, heap in heaps)
    return [phrase(heading, told, ".")] if told else []


def track_words(found: Recap, view: View) -> list[Phrase]:
    return [phrase(f"Track {view.track} of {view.goal}.")] if found.track and not view.ending else []


def sentences(found: Recap, view: View, names: Names) -> list[Phrase]:
    """News of the end, the rivals, and then the board."""
    return [
        *(phrase(describe(event, names)) for event in found.news),
        *(turn_words(turn, view, names) for turn in found.turns),
        *_heaps("Gone: ", ((color, f"from {space}") for color, space in found.gone)),
        *_heaps("Moved: ", ((color, f"from {way[0]} to {way[-1]}") for color, way in found.shifts)),
        *_heaps("New: ", ((color, f"on {space}") for color, space in found.arrivals)),
        *track_words(found, view),
    ]


def tellings(found: Recap, view: View, names: Names) -> Iterator[list[Phrase]]:
    """For a screen, the fullest first. Each says less of one more rival, but always tells a threat to score."""
    yield sentences(replace(found, gone=[]), view, names)  # The board shows where they were eaten.
    news = [phrase(describe(event, names)) for event in found.news]
    rivals = [turn_words(turn, view, names) for turn in found.turns]
    yield [*news, *rivals, *track_words(found, view)]
    for clauses in _SHORTER:
        for at, turn in reversed(list(enumerate(found.turns))):
            threat = {"needs"} if _bugs_short(view, turn.seat) == 1 else set()
            rivals[at] = turn_words(turn, view, names, clauses | threat)
            yield [*news, *rivals, *track_words(found, view)]
    for kept in range(len(rivals), 0, -1):
        yield [*news, *rivals[:kept]]
