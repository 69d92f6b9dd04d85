"""What the status line and the key line say during play."""

from collections.abc import Sequence

from chameleon_tui.menus import Menus, only
from engine.chameleon import counting
from engine.chameleon import moves as m
from engine.chameleon.move_words import action, destination
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, card_name, color_name, objective_name, space_contents
from engine.game import Names
from engine.words import capitalized, count, listed, spoken
from tabletop_tui.storage.keys import Keymap
from tabletop_tui.tui.look.text import tags
from tabletop_tui.tui.widgets.bars import KeyHint

from .pointer import Pointer
from .prompts import SpaceChoice
from .scene import Situation
from .widgets.spots import Card, ColorOnOffer, ObjectiveOnOffer, OwnObjective, PlayerSpot, SnakeOn, Supply


class StatusLine:
    def __init__(self, situation: Situation, keymap: Keymap, columns: int) -> None:
        self._situation, self._label, self._columns = situation, keymap.label, columns
        self._now, self._view = situation.now, situation.view

    def _fits(self, text: str) -> bool:
        return len(text) < self._columns - 1

    def _fitting(self, *choices: str) -> str:
        """The first that fits, or else the last."""
        return next(filter(self._fits, choices), choices[-1]).strip()

    def pointed_at(self, pointer: Pointer) -> str:
        """What a list's bar or the mouse is on, if either is on anything but a plain space."""
        top, entry, move, hovered, now = pointer.top, pointer.entry, pointer.move, pointer.hovered, self._now
        if top and now.coach and now.coach.move:
            return now.coach.task
        if isinstance(top, SpaceChoice):
            return self._at_space(pointer.space, None if move and move.from_hand else move)
        if isinstance(move, m.Peek):
            return counting.odds_words(self._view)
        if entry and entry.detail:
            return entry.detail
        if move and pointer.menus.ranking.too_late(move):
            return "The game will most likely end before you can finish this one, which would cost points."
        if move:
            return self._foreseen(pointer.menus, move)
        if entry:
            return f"{entry.label}."
        if isinstance(hovered, SnakeOn) and self._view.actions and now.actor is not None:
            return f"The {hovered.color} snake. Click it and then a space, or drag it there. 1 action."
        return _describe(self._view, now.names, hovered)

    def while_waiting(self, space: int) -> str:
        return f"{self._label('select')} withdraws your proposal." if self._now.moves else self._about(space)

    def advice(self, space: int, walk_goal: int | None) -> str:
        """On the player's own turn: the cursor's space, and what to do next."""
        now, view, label = self._now, self._view, self._label
        if now.coach and now.coach.move:
            return self._guidance(space, now.coach.move)
        if way := self._situation.ways.get(space):
            stop = f"{count(way.cost, 'step')}." if way.stop == space else f"The walk stops on {way.stop}."
            return self._at_space(space, way.move, stop)
        if view.ending:
            choices = f"Last chance: {label('select')} to place, trade or play a Wild, or {label('end_turn')} to end."
            return self._snack() or choices
        if space != view.me.space:
            return self._about(space)
        advice = self._next_step(walk_goal)
        alone = sum(me.space == space for me in view.chameleons) == 1
        urgent = (self._situation.snack or walk_goal) and alone
        return self._fitting(f"{self._about(space)} {advice}", advice if urgent else self._about(space))

    def _about(self, space: int) -> str:
        view, names = self._view, self._now.names
        if self._fits(in_full := f"Space {space}: {space_contents(view, space, names)}."):
            return in_full
        return f"Space {space}: {space_contents(view, space, tags(names, 10), with_colors=False)}."

    def _foreseen(self, menus: Menus, move: m.Move) -> str:
        """A move, and what would come of it."""
        said, follows = spoken(capitalized(action(menus.view, move))), menus.effects(move)
        return self._fitting(f"{said}. {follows}", follows or f"{said}.")

    def _at_space(self, space: int, move: m.Move | None, note: str = "") -> str:
        """A space, and what going there would do. That names the bugs, so the contents may give way to it."""
        contents = self._about(space)
        follows = f"{note} {self._situation.menus.effects(move) if move else ''}".strip()
        crowded = any(me.space == space for me in self._view.chameleons)
        return self._fitting(
            f"{contents} {follows}", contents if crowded or not follows else f"Space {space}. {follows}"
        )

    def _snack(self) -> str:
        """The key for the best free move, and what that is."""
        snack, view, key = self._situation.snack, self._view, self._label("snack")
        if not (snack and key):
            return ""
        said = f"{key}: {spoken(action(view, snack))}"
        if not isinstance(snack, m.Feeding):
            return f"{said}."
        onto = f"{'offer' if snack.onto.place == 'offer' else 'objective'} {snack.onto.index + 1}"
        return self._fitting(f"{said}, {spoken(destination(view, snack.onto))}.", f"{said}, onto {onto}.")

    def _next_step(self, walk_goal: int | None) -> str:
        now, view, label = self._now, self._view, self._label
        if snack := self._snack():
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

    def _guidance(self, space: int, move: m.Move) -> str:
        """Which keys lead to the move that the tutorial asks for."""
        label = self._label
        if isinstance(move, m.Walk) and move.to != space:
            return f"Click {move.to}, or take the cursor there with the arrows or by typing {move.to}."
        if isinstance(move, m.Walk):
            return f"Press {label('move')} to move there. {label('select')} lists all that you can do."
        keys: dict[type, str] = {m.Eat: "eat", m.ChangeColor: "color", m.EndTurn: "end_turn"}
        return f"Press {label(keys.get(type(move), 'select'))}, or {label('select')} for all your actions."


def key_hints(situation: Situation, narrow: bool) -> Sequence[KeyHint]:
    """The same wherever the cursor is, so that a key neither shifts the line nor sends it again."""
    now, view = situation.now, situation.view
    if now.actor is None:
        return [("arrows", "look around"), ("tableaus", "tableaus"), ("log", "log")]
    keys = [
        ("select", "actions", True),
        ("end_turn", "end turn", True),  # Before any that come and go, so that the mouse finds it in one place.
        ("move", "move", situation.ways and not narrow),
        ("eat", "eat", only(now.moves, m.Eat)),
        ("snack", "devour", situation.snack),
        ("undo", "undo", now.can_undo),
        ("cards", "cards", view.me.cards),
        ("hint", "hint", now.hints),
        ("color", "color", view.actions),
        ("snake", "snake", view.actions),
        ("wait", "wait", view.actions and not view.no_chance),
        ("stash", "stash", any(isinstance(move, m.Place | m.Trade) for move in now.moves)),
        ("next_meal", "next meal", any(way.food for way in situation.ways.values())),
        ("tableaus", "tableaus", True),
        ("log", "log", True),
    ]
    return [(name, does) for name, does, works in keys if works]


def _describe(view: View, names: Names, spot: object) -> str:
    """What the mouse is over, away from the spaces."""
    own = view.chameleons[view.own_seat]
    match spot:
        case ColorOnOffer(card):
            return f"Turn {color_name(card)}, for 1 action."
        case Card(card):
            return f"{card_name(card)}: {card_effect(card)}" if card else "A click opens the hand."
        case Supply(color):
            return f"The supply has {count(view.supply[color], f'{color} bug')}. Lie in wait to call one."
        case ObjectiveOnOffer(index) if index < len(view.objective_offers):
            return f"Offer {index + 1}: {objective_name(view.objective_offers[index])}, from either end."
        case OwnObjective(index) if index < len(own.tableau):
            return f"Objective {index + 1} needs {', then '.join(own.tableau[index].left) or 'nothing more'}."
        case PlayerSpot(seat):
            me = view.chameleons[seat]
            needs = f", and needs {listed(me.needs, 'or')}" if me.needs else ""
            return f"{names[seat]} is {color_name(me.colors)} on {me.space}{needs}. A click shows the tableau."
    return ""
