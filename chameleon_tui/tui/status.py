"""What the status line and the key line say."""

from collections.abc import Sequence

from chameleon_tui.menus import only
from engine.chameleon import moves as m
from engine.chameleon.words import space_contents
from tabletop_tui.tui.look.text import tags
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import KeyHint


def about(page: GamePage, space: int) -> str:
    said = f"Space {space}: {space_contents(page.now.view, space, page.now.names)}."
    if len(said) >= page.app.size.width - 1:
        return f"Space {space}: {space_contents(page.now.view, space, tags(page.now.names, 10), with_colors=False)}."
    return said


def wanted(page: GamePage, space: int) -> str:
    now, view = page.now, page.now.view
    if page.replay or now.result:
        return page.idle_status()
    if page.watching:
        return f"{now.names[view.active]} is playing."
    if now.actor is None:
        return f"{page.idle_status()} {about(page, space)}"
    if now.coach:
        return now.coach.task if page.menu.top else _guidance(page, space, now.coach.move)
    can = "You can move here." if m.Walk(space) in now.moves else next_step(page) if space == view.me.space else ""
    # What does not fit on one line is left out, since the space itself matters most.
    said = f"{about(page, space)} {can}".strip()
    return said if len(said) < page.app.size.width - 1 else about(page, space)


def next_step(page: GamePage) -> str:
    now, view, label = page.now, page.now.view, page.app.keymap.label
    if only(now.moves, m.Eat):
        return f"You can eat: {label('select')}."
    if view.actions:
        return f"Go to a marked space, or {label('select')} for more."
    if any(isinstance(move, m.Feeding) for move in now.moves) or view.me.cards:
        return f"{label('select')}: use your stash or cards, or end."
    return f"Nothing more to do: {label('end_turn')} ends it."


def _guidance(page: GamePage, space: int, move: m.Move | None) -> str:
    """Which keys lead to the move that the tutorial asks for."""
    select = page.app.keymap.label("select")
    if isinstance(move, m.Walk) and move.to != space:
        return f"Take the cursor to {move.to} with the arrows, or type {move.to}. Then press {select}."
    return f"Press {select} for your actions. The right one will be chosen already."


def key_hints(page: GamePage, space: int) -> Sequence[KeyHint]:
    now = page.now
    if hints := page.idle_hints():
        return hints
    if now.actor is None:
        return [("arrows", "look around"), ("tableaus", "tableaus"), ("log", "log")]
    return [
        ("arrows", "look"),
        ("select", "actions"),
        *[("move", "move")] * (m.Walk(space) in now.moves),
        *[("eat", "eat")] * bool(only(now.moves, m.Eat)),
        ("end_turn", "end turn"),
        *[("undo", "undo")] * now.can_undo,
        ("hint", "hint"),
        *[("cards", "cards")] * bool(page.now.view.me.cards),
        *[("color", "color"), ("snake", "snake"), ("wait", "wait")] * bool(page.now.view.actions),
        ("tableaus", "tableaus"),
        ("log", "log"),
    ]
