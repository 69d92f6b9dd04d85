"""Previews: what the cursor, a menu's bar or the mouse points at, and its marks on the board."""

from contextlib import suppress
from typing import NamedTuple

from chameleon_tui.menus import Menus
from engine.chameleon import moves as m
from engine.chameleon.preview import meals, view_after
from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.widgets.menu import Choices

from . import actions
from .prompts import HintList, SpaceChoice
from .scene import Arrow, Mark, Scene, Situation, arrow_of, reach_marks, target_marks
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
                entry = actions.clicked(self.menus, self.hovered)
                move = entry.move if entry and not isinstance(entry.move, m.Walk) else None
        # A hint from behind the curtain may name a card that this view does not hold.
        return move if move in self.menus.moves or isinstance(move, m.Walk) else None


def previewed(situation: Situation, pointer: Pointer) -> Scene:
    top, entry, move, view = pointer.top, pointer.entry, pointer.move, pointer.menus.view
    shown = situation.scene._replace(cursor=pointer.cursor)
    if isinstance(top, HintList):
        return shown.with_hint(view, top.line) if top.line else shown
    if isinstance(top, SpaceChoice):
        shown = shown._replace(cursor=top.cursor.space)
        if not isinstance(top.move_to(next(iter(top.spaces))), m.Walk):
            shown = shown._replace(marks=target_marks(top.spaces))
    elif top and entry and entry.letters:
        shown = _piece_pointed_at(shown, top, entry)
    if not move:
        way = None if top or isinstance(pointer.hovered, SnakeOn) else situation.ways.get(pointer.space)
        if not (way or top or pointer.hovered) and pointer.walk_goal:
            way = situation.ways[pointer.walk_goal]
        lesson = situation.now.coach and situation.now.coach.move
        if way:
            return shown._replace(arrows=(Arrow((view.me.space, *way.steps)),))
        return shown._replace(arrows=(arrow_of(view, lesson),)) if isinstance(lesson, m.Walk) else shown
    if isinstance(move, m.ChangeColor | m.Keep):
        # The new color, the bugs that it scares and its meals. Redrawing all the reach would send too much.
        then = view_after(view, move)
        costs = {space: Mark(mark.cost) for space, mark in shown.marks.items()}
        return shown.with_color(then)._replace(marks=costs | reach_marks(meals(then)))
    return shown._replace(arrows=(arrow_of(view, move),))


def _piece_pointed_at(shown: Scene, top: Choices, entry: Entry) -> Scene:
    """In a list of snakes to move, of bugs to move, or of places to move one to."""
    first = next(entry.moves(), None)
    if isinstance(first, m.MoveSnake):
        return shown._replace(cursor=shown.view.snakes[first.color])
    if not isinstance(first, m.MoveBug):
        return shown
    if entry.move and len({each.move and (each.move.color, each.move.start) for each in top.entries}) == 1:
        return shown._replace(marks=target_marks(each.move.to for each in top.entries), cursor=first.to)
    return shown._replace(marks=target_marks(move.start for move in entry.moves()), cursor=first.start)
