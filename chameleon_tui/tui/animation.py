"""Animations: each event as frames that lead from the position before it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from chameleon_tui.recap import boards_along, lifted, with_chameleon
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
_OFF_THE_BOARD = 0
_UNSEEN = (e.ColorOffered, e.ObjectiveOffered, e.Reshuffled, e.Drew, e.Scared, e.StoppedWaiting, e.Discarded)


class BoardFrame(NamedTuple):
    seconds: float
    view: View
    ghost: Ghost | None = None
    dice: tuple[Color, int] | None = None
    flash: tuple[int, ...] = ()
    event: Event | None = None
    """What is being shown again."""
    rolling: bool = False
    """Whether a die has yet to land, so that nothing else may tell of it."""


def _glide(view: View, piece: Line, way: Sequence[int]) -> Iterator[BoardFrame]:
    for start, end in pairwise(way):
        for progress in _GLIDE if len(way) < 4 else _GLIDE[1::2]:
            yield BoardFrame(0.04, view, Ghost(piece, start, end, progress))


def again(view: View, events: Sequence[Event]) -> Iterator[BoardFrame]:
    """The events that led to the view, each with time to read it."""
    views = boards_along(replace(view, scare=None), events)
    for event, (before, after) in zip(events, pairwise(views), strict=True):
        if not isinstance(event, _UNSEEN):
            yield from (frame._replace(event=event) for frame in frames(before, after, [event]))
            yield BoardFrame(_READING_SECONDS, after, event=event)


def frames(before: View, after: View, events: Sequence[Event]) -> Iterator[BoardFrame]:
    for event in events:
        match event:
            case e.Walked(seat, start, to):
                piece = art.chameleon(before.chameleons[seat].colors)
                yield from _glide(with_chameleon(before, seat, space=_OFF_THE_BOARD), piece, (start, to))
            case e.SnakeMoved(_, color, _, to):
                others = {snake: space for snake, space in before.snakes.items() if snake != color}
                yield from _glide(replace(before, snakes=others), art.snake(color), slither(before, color, to))
            case e.Fled(bugs, start, to):
                way = flight(before, start, to, bugs[0])
                yield from _glide(lifted(before, start, bugs), art.bugs(bugs[:3]), way)
            case e.BugMoved(color, start, to):
                yield from _glide(lifted(before, start, [color]), art.bug(color), (start, to))
            case e.BugRolled(_, color, roll, space):
                for tumble in range(1, 6):
                    face = COLORS[(COLORS.index(color) + tumble) % len(COLORS)]
                    yield BoardFrame(0.06, before, dice=(face, (roll + 7 * tumble) % 20 + 1), rolling=True)
                yield BoardFrame(0.35, after, flash=(space,) if space else ())
            case e.Fed(seat, source="eat") | e.ColorChanged(seat):
                yield BoardFrame(0.2, after, flash=(after.chameleons[seat].space,))
            case e.Gathered(_, space):
                yield BoardFrame(0.3, before, flash=(space,))
            case e.TrackAdvanced(roll, track):
                for step in range(track - roll + 1, track + 1):
                    before = replace(before, track=step)
                    yield BoardFrame(0.15, before, rolling=True)
