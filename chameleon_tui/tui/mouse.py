"""What a click on each thing leads to, and what is said of it while the mouse is over it."""

from collections.abc import Sequence

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.moves import Target
from engine.chameleon.refusals import why_no, why_not
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, card_name, color_name, objective_name
from engine.game import Names, Refusal
from engine.words import count, listed
from tabletop_tui.session.choices import Entry, fold

from . import actions
from .widgets.spots import BugOn, Card, ColorOnOffer, ObjectiveOnOffer, OwnObjective, Player, SnakeOn, Space, Supply


def checked(menus: Menus, move: m.Move) -> Entry:
    if move in menus.moves:
        return menus.entry(move)
    raise Refusal(why_not(menus.view, move, menus.names))


def _eat(menus: Menus, bug: BugOn) -> Entry:
    """At once if it can go to just one place, or to just one objective of the player's own."""
    eats = [move for move in only(menus.moves, m.Eat) if move.color == bug.color]
    if not eats:
        raise Refusal(why_no(menus.view, m.Eat) or f"You have no place for that {bug.color} bug.")
    own = [move for move in eats if move.onto.place == "tableau"]
    return fold("Eat it", menus.entries(own if len(own) == 1 else eats))[0]


def _onto(menus: Menus, target: Target) -> Entry | None:
    moves = [move for move in menus.moves if isinstance(move, m.Feeding)]
    fitting = [move for move in moves if replace(move.onto, backward=False) == target]
    return Entry("Put a bug on it", children=menus.entries(fitting)) if fitting else None


def clicked(menus: Menus, spot: object) -> Entry | None:
    """Where a click leads. None is to the spot's own menu, if it has one."""
    view = menus.view
    match spot:
        case SnakeOn(space):
            return actions.shortcut(menus, space, "snake")
        case BugOn(view.me.space):
            return _eat(menus, spot)
        case Space(space) if space != view.me.space:
            sneaks = m.Sneak(space) in menus.moves
            return None if sneaks or not view.actions else actions.walk(menus, space)
        case ColorOnOffer(card):
            return checked(menus, m.ChangeColor(card))
        case Card(card) if card:
            return actions.card_entry(menus, card)
        case Supply(color):
            waits = actions.shortcut(menus, view.me.space, "wait")
            return replace(waits, children=[replace(each, default=each.move.color == color) for each in waits.children])
        case ObjectiveOnOffer(index):
            return _onto(menus, Target("offer", index))
        case OwnObjective(index):
            return _onto(menus, Target("tableau", index))
    return None


def bug_move(menus: Menus, moves: Sequence[m.MoveBug], spot: Space) -> Entry | None:
    """While Move Bug is being played: a click on a bug, and then on where it goes."""
    if len({(move.color, move.start) for move in moves}) == 1:
        return next((menus.entry(move) for move in moves if move.to == spot.number), None)
    there = [move for move in moves if move.start == spot.number]
    there = [move for move in there if spot == BugOn(move.start, move.color)] or there
    return fold("Which bug?", menus.bugs_to_move(there))[0] if there else None


def describe(view: View, names: Names, spot: object) -> str:
    """Of what is not on a space."""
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
        case Player(seat):
            me = view.chameleons[seat]
            needs = f", and needs {listed(me.needs, 'or')}" if me.needs else ""
            return f"{names[seat]} is {color_name(me.colors)} on {me.space}{needs}. A click shows the tableau."
    return ""
