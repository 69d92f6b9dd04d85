"""What the status line and the key line say."""

from collections.abc import Sequence

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.move_words import action, destination
from engine.chameleon.words import space_contents
from engine.words import capitalized, count, spoken
from tabletop_tui.tui.look.text import tags
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import KeyHint

from .moment import Moment


def _fitting(page: GamePage, *choices: str) -> str:
    """The first that fits on one line, or else the last."""
    return next((text for text in choices if len(text) < page.app.size.width - 1), choices[-1]).strip()


def about(page: GamePage, space: int) -> str:
    view, names = page.now.view, page.now.names
    return _fitting(
        page,
        f"Space {space}: {space_contents(view, space, names)}.",
        f"Space {space}: {space_contents(view, space, tags(names, 10), with_colors=False)}.",
    )


def foreseen(page: GamePage, menus: Menus, move: m.Move) -> str:
    """A move, and what would come of it."""
    said, follows = spoken(capitalized(action(menus.view, move))), menus.effects(move)
    return _fitting(page, f"{said}. {follows}", follows or f"{said}.")


def at_space(page: GamePage, menus: Menus, space: int, move: m.Move | None, note: str = "") -> str:
    """A space, and what going there would do. That names the bugs, so the contents may give way to it."""
    view, contents = menus.view, about(page, space)
    follows = f"{note} {menus.effects(move) if move else ''}".strip()
    crowded = any(me.space == space for me in view.chameleons)
    return _fitting(page, f"{contents} {follows}", contents if crowded or not follows else f"Space {space}. {follows}")


def wanted(page: GamePage, moment: Moment, space: int, walk_goal: int | None) -> str:
    now, view = page.now, moment.view
    if page.replay or now.result:
        return page.idle_status()
    if page.watching:
        return f"{now.names[view.active]} is playing."
    if now.actor is None:
        withdraw = f"{page.app.keymap.label('select')} withdraws your proposal."
        return f"{page.idle_status()} {withdraw if now.moves else about(page, space)}"
    if now.coach and now.coach.move:
        return _guidance(page, space, now.coach.move)
    if way := moment.ways.get(space):
        stop = f"{count(way.cost, 'step')}." if way.stop == space else f"The walk stops on {way.stop}."
        return at_space(page, moment.menus, space, way.move, stop)
    if view.ending:
        return _last_chance(page, moment)
    if space != view.me.space:
        return about(page, space)
    advice = _next_step(page, moment, walk_goal)
    alone = sum(me.space == space for me in view.chameleons) == 1
    urgent = (moment.snack or walk_goal) and alone
    return _fitting(page, f"{about(page, space)} {advice}", advice if urgent else about(page, space))


def _snack(page: GamePage, moment: Moment) -> str:
    """The key for the best free move, and what that is."""
    snack, view, key = moment.snack, moment.view, page.app.keymap.label("snack")
    if not (snack and key):
        return ""
    said = f"{key}: {spoken(action(view, snack))}"
    if not isinstance(snack, m.Feeding):
        return f"{said}."
    onto = f"{'offer' if snack.onto.place == 'offer' else 'objective'} {snack.onto.index + 1}"
    return _fitting(page, f"{said}, {spoken(destination(view, snack.onto))}.", f"{said}, onto {onto}.")


def _last_chance(page: GamePage, moment: Moment) -> str:
    label = page.app.keymap.label
    choices = f"Last chance: {label('select')} to place, trade or play a Wild, or {label('end_turn')} to end."
    return _snack(page, moment) or choices


def _next_step(page: GamePage, moment: Moment, walk_goal: int | None) -> str:
    now, view, label = page.now, moment.view, page.app.keymap.label
    if snack := _snack(page, moment):
        return snack
    if walk_goal:
        return f"{label('move')}: walk on to {walk_goal}."
    if only(now.moves, m.Eat):
        return f"You can eat: {label('select')}."
    if view.actions:
        return f"Go to a marked space, or {label('select')} for more."
    if any(isinstance(move, m.Feeding) or move.from_hand for move in now.moves) or (now.shared and view.me.cards):
        return f"{label('select')}: use your stash or cards, or end."
    return f"Nothing more to do: {label('end_turn')} ends it."


def _guidance(page: GamePage, space: int, move: m.Move) -> str:
    """Which keys lead to the move that the tutorial asks for."""
    label = page.app.keymap.label
    if isinstance(move, m.Walk) and move.to != space:
        return f"Click {move.to}, or take the cursor there with the arrows or by typing {move.to}."
    if isinstance(move, m.Walk):
        return f"Press {label('move')} to move there. {label('select')} lists all that you can do."
    keys: dict[type, str] = {m.Eat: "eat", m.ChangeColor: "color", m.EndTurn: "end_turn"}
    return f"Press {label(keys.get(type(move), 'select'))}, or {label('select')} for all your actions."


def key_hints(page: GamePage, moment: Moment) -> Sequence[KeyHint]:
    """The same wherever the cursor is, so that a key neither shifts the line nor sends it again."""
    now, view = page.now, moment.view
    if hints := page.idle_hints():
        return hints
    if now.actor is None:
        return [("arrows", "look around"), ("tableaus", "tableaus"), ("log", "log")]
    keys = [
        ("select", "actions", True),
        ("end_turn", "end turn", True),  # Before any that come and go, so that the mouse finds it in one place.
        ("move", "move", moment.ways),
        ("eat", "eat", only(now.moves, m.Eat)),
        ("snack", "devour", moment.snack),
        ("undo", "undo", now.can_undo),
        ("cards", "cards", view.me.cards),
        ("hint", "hint", True),
        ("color", "color", view.actions),
        ("snake", "snake", view.actions),
        ("wait", "wait", view.actions),
        ("stash", "stash", any(isinstance(move, m.Place | m.Trade) for move in now.moves)),
        ("next_meal", "next meal", any(way.food for way in moment.ways.values())),
        ("tableaus", "tableaus", True),
        ("log", "log", True),
    ]
    return [(name, does) for name, does, works in keys if works]
