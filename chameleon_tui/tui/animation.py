"""Animations: each event as frames that lead from the position before it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from engine.chameleon import events as e
from engine.chameleon.cards import COLORS, Color
from engine.chameleon.events import Event
from engine.chameleon.food_chain import flight, slither
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import Line

from . import art
from .scene import Ghost

_GLIDE = (0.25, 0.5, 0.75, 1.0)
_READING_SECONDS = 0.6
_UNSEEN = (e.ColorOffered, e.ObjectiveOffered, e.Reshuffled, e.Drew, e.Scared, e.StoppedWaiting, e.Discarded)


class Frame(NamedTuple):
    seconds: float
    view: View
    ghost: Ghost | None = None
    dice: tuple[Color, int] | None = None
    flash: tuple[int, ...] = ()
    event: Event | None = None
    """What is being shown again."""
    rolling: bool = False
    """Whether a die has yet to land, so that nothing else may tell of it."""


def _glide(view: View, piece: Line, way: Sequence[int]) -> Iterator[Frame]:
    for start, end in pairwise(way):
        for progress in _GLIDE if len(way) < 4 else _GLIDE[1::2]:
            yield Frame(0.04, view, Ghost(piece, start, end, progress))


def _lifted(view: View, space: int, bugs: Sequence[Color]) -> View:
    left = list(view.bugs[space])
    for bug in bugs:
        left.remove(bug)
    return replace(view, bugs={**view.bugs, space: tuple(left)})


def _with(view: View, seat: int, **changes: object) -> View:
    chameleons = (replace(me, **changes) if at == seat else me for at, me in enumerate(view.chameleons))
    return replace(view, chameleons=tuple(chameleons))


def _dropped(view: View, space: int, bugs: Sequence[Color]) -> View:
    return replace(view, bugs={**view.bugs, space: (*view.bugs[space], *bugs)})


def _before(view: View, event: Event) -> View:
    """The board and the track as they were before the event."""
    match event:
        case e.Walked(seat, start):
            return _with(view, seat, space=start)
        case e.ColorChanged(seat, old=old):
            return _with(view, seat, colors=old)
        case e.SnakeMoved(_, color, start):
            return replace(view, snakes={**view.snakes, color: start})
        case e.BugRolled(_, color, _, space) if space:
            return _lifted(view, space, [color])
        case e.Fled(bugs, start, to):
            return _dropped(_lifted(view, to, bugs), start, bugs)
        case e.BugMoved(color, start, to):
            return _dropped(_lifted(view, to, [color]), start, [color])
        case e.Fed(seat, color, "eat"):
            return _dropped(view, view.chameleons[seat].space, [color])
        case e.Gathered(bugs, space):
            return _dropped(view, space, bugs)
        case e.TrackAdvanced(roll, track):
            return replace(view, track=track - roll)
    return view


def again(view: View, events: Sequence[Event]) -> Iterator[Frame]:
    """The events that led to the view, each with time to read it."""
    views = [replace(view, scare=None)]
    for event in reversed(events):
        views.append(_before(views[-1], event))
    for event, (before, after) in zip(events, pairwise(reversed(views)), strict=True):
        if not isinstance(event, _UNSEEN):
            yield from (frame._replace(event=event) for frame in frames(before, after, [event]))
            yield Frame(_READING_SECONDS, after, event=event)


def frames(before: View, after: View, events: Sequence[Event]) -> Iterator[Frame]:
    for event in events:
        match event:
            case e.Walked(seat, start, to):
                piece = art.chameleon(before.chameleons[seat].colors)
                yield from _glide(_with(before, seat, space=0), piece, (start, to))  # Space 0 is off the board.
            case e.SnakeMoved(_, color, _, to):
                others = {snake: space for snake, space in before.snakes.items() if snake != color}
                yield from _glide(replace(before, snakes=others), art.snake(color), slither(before, color, to))
            case e.Fled(bugs, start, to):
                way = flight(before, start, to, bugs[0])
                yield from _glide(_lifted(before, start, bugs), art.bugs(bugs[:3]), way)
            case e.BugMoved(color, start, to):
                yield from _glide(_lifted(before, start, [color]), art.bug(color), (start, to))
            case e.BugRolled(_, color, roll, space):
                for tumble in range(1, 6):
                    face = COLORS[(COLORS.index(color) + tumble) % len(COLORS)]
                    yield Frame(0.06, before, dice=(face, (roll + 7 * tumble) % 20 + 1), rolling=True)
                yield Frame(0.35, after, flash=(space,) if space else ())
            case e.Fed(seat, source="eat") | e.ColorChanged(seat):
                yield Frame(0.2, after, flash=(after.chameleons[seat].space,))
            case e.Gathered(_, space):
                yield Frame(0.3, before, flash=(space,))
            case e.TrackAdvanced(roll, track):
                for step in range(track - roll + 1, track + 1):
                    before = replace(before, track=step)
                    yield Frame(0.15, before, rolling=True)
