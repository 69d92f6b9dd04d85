"""Previews: what the cursor, a menu's bar or the mouse points at, as marks on the board and in words."""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from chameleon_tui.menus import Menus
from engine.chameleon import moves as m
from engine.chameleon.preview import meals, preview
from engine.chameleon.view import View
from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.menu import Choices

from . import mouse, status
from .moment import Moment
from .prompts import HintList, SpaceChoice
from .scene import Arrow, Mark, Scene, arrow_of, reach_marks, target_marks
from .widgets.spots import BugOn, Card, ColorOnOffer, SnakeOn, Space


class Pointer(NamedTuple):
    top: Choices | None
    entry: Entry | None
    cursor: int
    hovered: object
    menus: Menus
    """These know the hand while it is open."""
    walk_goal: int | None
    """Where the key that moves would take up a walk that has stopped."""

    @property
    def space(self) -> int:
        if isinstance(self.hovered, Space):
            return self.hovered.number
        return self.top.cursor.space if isinstance(self.top, SpaceChoice) else self.cursor

    @property
    def move(self) -> m.Move | None:
        """The one that choosing would make, unless that is a walk of the cursor's."""
        move = None
        if isinstance(self.top, SpaceChoice):
            move = self.top.move_to(self.space)
        elif self.entry:
            move = self.entry.move
        elif isinstance(self.hovered, BugOn | ColorOnOffer | Card) and self.menus.moves:
            with suppress(Refusal):
                entry = mouse.clicked(self.menus, self.hovered)
                move = entry.move if entry and not isinstance(entry.move, m.Walk) else None
        # A hint from behind the curtain may name a card that this view does not hold.
        return move if move in self.menus.moves or isinstance(move, m.Walk) else None


def scene(moment: Moment, pointer: Pointer) -> Scene:
    top, entry, move, view = pointer.top, pointer.entry, pointer.move, pointer.menus.view
    shown = moment.scene._replace(cursor=pointer.cursor)
    if isinstance(top, HintList):
        shown = shown.with_hint(view, top.line)
        if not isinstance(top.line[0], m.ChangeColor | m.Keep):
            return shown
        return shown._replace(view=_recolored(view, preview(view, top.line[0]).view))
    if isinstance(top, SpaceChoice):
        shown = shown._replace(cursor=top.cursor.space)
        if not isinstance(top.move_to(next(iter(top.spaces))), m.Walk):
            shown = shown._replace(marks=target_marks(top.spaces))
    elif top and entry and entry.letters:
        shown = _piece_pointed_at(shown, top, entry)
    if not move:
        way = None if top or isinstance(pointer.hovered, SnakeOn) else moment.ways.get(pointer.space)
        if not (way or top or pointer.hovered) and pointer.walk_goal:
            way = moment.ways[pointer.walk_goal]
        lesson = moment.now.coach and moment.now.coach.move
        if way:
            return shown._replace(arrows=(Arrow((view.me.space, *way.steps)),))
        return shown._replace(arrows=(arrow_of(view, lesson),)) if isinstance(lesson, m.Walk) else shown
    if isinstance(move, m.ChangeColor | m.Keep):
        # The new color, the bugs that it scares and its meals. Redrawing all the reach would send too much.
        then = preview(view, move).view
        marks = {space: Mark(mark.cost) for space, mark in shown.marks}
        marks.update(reach_marks({way.steps[-1]: way for way in meals(then)}))
        return shown._replace(view=_recolored(view, then), marks=(*marks.items(),))
    return shown._replace(arrows=(arrow_of(view, move),))


def _recolored(view: View, then: View) -> View:
    return replace(view, chameleons=then.chameleons, scare=then.scare)


def _piece_pointed_at(shown: Scene, top: Choices, entry: Entry) -> Scene:
    """In a list of snakes to move, of bugs to move, or of places to move one to."""
    first = next(entry.moves(), None)
    if isinstance(first, m.MoveSnake):
        return shown._replace(cursor=shown.view.snakes[first.color])
    if not isinstance(first, m.MoveBug):
        return shown
    if entry.move and len({each.move and (each.move.color, each.move.start) for each in top.entries}) == 1:
        return shown._replace(marks=target_marks(each.move.to for each in top.entries), cursor=first.to)
    return shown._replace(marks=target_marks({move.start: 0 for move in entry.moves()}), cursor=first.start)


def words(page: GamePage, moment: Moment, pointer: Pointer) -> str:
    top, entry, move, hovered = pointer.top, pointer.entry, pointer.move, pointer.hovered
    coach = moment.now.coach
    if top and coach and coach.move:
        return coach.task
    if isinstance(top, SpaceChoice):
        return status.at_space(page, moment.menus, pointer.space, None if move and move.from_hand else move)
    if entry and entry.detail:
        return entry.detail
    if move and pointer.menus.ranking.too_late(move):
        return "The game will most likely end before you can finish this one, which would cost points."
    if move:
        return status.foreseen(page, pointer.menus, move)
    if entry:
        return f"{entry.label}."
    if isinstance(hovered, SnakeOn) and moment.view.actions and moment.now.actor is not None:
        return f"The {hovered.color} snake. Click it and then a space, or drag it there. 1 action."
    described = mouse.describe(moment.view, moment.now.names, hovered)
    return described or status.wanted(page, moment, pointer.space, pointer.walk_goal)
