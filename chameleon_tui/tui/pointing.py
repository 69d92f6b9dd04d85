"""Previews: what the cursor, a menu's bar or the mouse points at, as marks on the board and in words."""

from contextlib import suppress
from typing import NamedTuple

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.preview import path, preview
from engine.chameleon.reach import ways
from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.menu import Choices

from . import mouse, status
from .moment import Moment
from .prompts import SpaceChoice
from .scene import Arrow, Scene, arrow_of, reach_marks, target_marks
from .widgets.spots import BugOn, Card, ColorOnOffer, SnakeOn, Space


class Pointer(NamedTuple):
    top: Choices | None
    entry: Entry | None
    cursor: int
    hovered: object
    menus: Menus
    """These know the hand while it is open."""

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
    if isinstance(top, SpaceChoice):
        shown = shown._replace(cursor=top.cursor.space)
        if not isinstance(top.move_to(next(iter(top.spaces))), m.Walk):
            shown = shown._replace(marks=target_marks(top.spaces))
    elif top and entry and (bug_moves := only([*entry.moves()], m.MoveBug)) and not entry.detail:
        everything = only([move for each in top.entries for move in each.moves()], m.MoveBug)
        spaces = {each.to for each in everything} if move else {each.start for each in bug_moves}
        shown = shown._replace(marks=target_marks(spaces), cursor=bug_moves[0].to if move else bug_moves[0].start)
    elif (
        entry
        and not move
        and len(starts := {path(view, each)[:1] for each in only([*entry.moves()], m.MoveSnake)}) == 1
    ):
        shown = shown._replace(cursor=starts.pop()[0])
    if not move:
        way = None if top or isinstance(pointer.hovered, SnakeOn) else moment.ways.get(pointer.space)
        lesson = moment.now.coach and moment.now.coach.move
        if way:
            return shown._replace(arrows=(Arrow((view.me.space, *way.steps)),))
        return shown._replace(arrows=(arrow_of(view, lesson),)) if isinstance(lesson, m.Walk) else shown
    if isinstance(move, m.ChangeColor | m.Keep):
        # The board as it would be: the new color, the bugs that it scares, and what it could then reach.
        then = preview(view, move).view
        return shown._replace(view=then, marks=reach_marks(ways(then, limit=then.actions) if then.actions else {}))
    return shown._replace(arrows=(arrow_of(view, move),))


def words(page: GamePage, moment: Moment, pointer: Pointer) -> str:
    top, entry, move, hovered = pointer.top, pointer.entry, pointer.move, pointer.hovered
    coach = moment.now.coach
    if top and coach and coach.move:
        return coach.task
    if isinstance(top, SpaceChoice):
        return status.at_space(page, pointer.space, None if move and move.from_hand else move)
    if entry and entry.detail:
        return entry.detail
    if move and pointer.menus.too_late(Entry("", move)):
        return "The game will most likely end before you can finish this one, which would cost points."
    if move:
        return status.foreseen(page, pointer.menus.view, move)
    if entry:
        return f"{entry.label}." if entry.parts or entry.move else ""
    if isinstance(hovered, SnakeOn) and moment.view.actions and moment.now.actor is not None:
        return f"The {hovered.color} snake. Click it and then a space, or drag it there. 1 action."
    return mouse.describe(moment.view, moment.now.names, hovered) or status.wanted(page, moment, pointer.space)
