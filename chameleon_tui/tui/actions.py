"""Where the keys and the clicks of a turn lead: to a move, to a list, or to the reason why not."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.cards import Achievement
from engine.chameleon.food_chain import snake_on
from engine.chameleon.move_words import row
from engine.chameleon.moves import Move, Target
from engine.chameleon.preview import path
from engine.chameleon.refusals import why_no, why_not, why_unplayable, why_unreachable
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, card_name
from engine.game import Refusal
from engine.words import phrase
from tabletop_tui.session.choices import Entry, Lazy, fold, group
from tabletop_tui.tui.look.text import BOLD, Line, Span

from . import art
from .widgets.spots import BugOn, Card, ColorOnOffer, ObjectiveOnOffer, OwnObjective, SnakeOn, Space, Supply

_EATS_LISTED = 4  # More ways to eat than this go in a menu of their own.
_YOUR_CHOICE = "This key takes no gamble, such as a second offer or a trade that does not score. Choose that yourself."
_BESIDE_THIS_SPACE = {"move": "Move elsewhere", "snake": "Move another snake"}
"""What these entries are called when the list begins with the same action for the cursor's space."""
_KINDS: dict[str, type[Move]] = {"eat": m.Eat, "snake": m.MoveSnake, "color": m.Peek, "wait": m.Wait, "stash": m.Place}


def walk(menus: Menus, space: int) -> Entry:
    if way := menus.ranking.ways.get(space):
        return Entry("Move here", way.move, shortcut="move")
    raise Refusal(why_unreachable(menus.view, space))


def snakes(menus: Menus, space: int) -> list[Entry]:
    """The snake on the space, or failing that every snake."""
    snake = snake_on(menus.view, space)
    its_moves = [move for move in only(menus.moves, m.MoveSnake) if move.color == snake]
    if its_moves:
        return group(f"Move the {snake} snake", Lazy(partial(menus.entries, its_moves)), "1 action.", "snake")
    return menus.any_snake()


def root(menus: Menus, space: int, cards: Entry, rewinding: Sequence[Entry], more: Sequence[Entry]) -> list[Entry]:
    """The last three are the screen's own entries."""
    view, moves, eats = menus.view, menus.moves, menus.eats()
    at_home = space == view.me.space
    plays = [move for move in moves if isinstance(move, m.Sneak | m.Gather | m.Hide)]
    here = [walk(menus, space)] if space in menus.ranking.ways else []
    here += menus.entries([move for move in plays if path(view, move)[-1] == space])
    elsewhere = eats if at_home and len(eats) <= _EATS_LISTED else fold("Eat a bug", eats, "eat")
    elsewhere += menus.entries([move for move in plays if path(view, move)[-1] != space and type(move) is not m.Sneak])
    elsewhere += menus.entries([move for move in only(moves, m.Wild) if menus.ranking.completes(move)])
    if not view.actions:  # Ending is then what is wanted next, unless there is something to eat or score.
        elsewhere.append(menus.entry(m.EndTurn()))
    elsewhere += menus.main_action(m.Walk, "Move", "To a marked space. Each step is 1 action.", "move")
    if snake_on(view, space) and not at_home:
        here += snakes(menus, space)
    elsewhere += menus.any_snake()
    elsewhere += menus.general()
    if view.me.cards:
        elsewhere.append(cards)
    if view.actions:
        elsewhere.append(menus.entry(m.EndTurn()))
    more = [*more, *menus.entries(only(moves, m.ProposeFinish))]
    rest = [*rewinding, Entry("More", children=more, detail="Hint, tableaus, log, finishing early, help, menu.")]
    # Among the ways to eat, `Leave it` would only close the menu.
    useful = [entry for entry in menus.scoring_first(elsewhere) if not entry.goes_back]
    hungry = view.actions and not eats and not any(way.food for way in menus.ranking.ways.values())
    if hungry and useful[0].shortcut == "move":
        useful.sort(key=lambda entry: entry.shortcut != "color")
    useful.sort(key=menus.too_late)
    taken = {entry.shortcut for entry in here} & _BESIDE_THIS_SPACE.keys()
    others = (
        replace(entry, label=_BESIDE_THIS_SPACE[entry.shortcut], shortcut="") if entry.shortcut in taken else entry
        for entry in useful
    )
    return [*here, *others, *rest]


def shortcut(menus: Menus, space: int, action: str) -> Entry:
    """What a letter leads to, or a Refusal that says why it leads nowhere now."""
    if action == "move":
        return walk(menus, space)
    if action == "end_turn":
        return menus.entry(m.EndTurn())
    if action == "snack":
        if move := menus.snack():
            return menus.entry(move)
        choices = any(isinstance(move, m.Eat | m.Place | m.Trade) for move in menus.moves)
        raise Refusal(_YOUR_CHOICE if choices else why_no(menus.view, m.Eat))
    found = fold("Eat a bug", menus.eats(), "eat") if action == "eat" else []
    found = found or (snakes(menus, space) if action == "snake" else menus.general())
    if entry := next((entry for entry in found if entry.shortcut == action), None):
        return entry
    raise Refusal(why_no(menus.view, _KINDS[action]))


def _refuse(view: View, card: Achievement) -> None:
    raise Refusal(why_unplayable(view, card))


def card_entry(menus: Menus, card: Achievement) -> Entry:
    plays = menus.plays(card)
    name = phrase("Gather ", row(card.colors)) if card.kind == "gather" else phrase(card_name(card))
    if not plays:
        refuse = partial(_refuse, menus.view, card)
        return Entry(card_name(card), does=refuse, detail=card_effect(card), parts=phrase(name, " (not now)"))
    found = plays[0] if len(plays) == 1 else Entry("", children=plays)
    tip = " A color's letter goes straight to those bugs." if card.kind == "move bug" else ""
    return replace(found, label=card_name(card), parts=name, letters="", detail=card_effect(card) + tip)


def caption(menus: Menus, entry: Entry) -> Line:
    """Shorter than the label, with pieces in place of words."""
    if not entry.parts:
        return [Span(entry.label)]
    move = entry.move
    in_words = isinstance(move, m.Wait) or any(part.shape == "snake" for part in entry.parts)
    line = list(art.pictured(entry.parts, in_words))
    if isinstance(move, m.ChangeColor):
        line.append(Span(f" {entry.parts[-1].text}"))
    return [*line, Span("!", "accent", BOLD)] if menus.ranking.completes(move) else line


# Clicks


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
            return shortcut(menus, space, "snake")
        case BugOn(view.me.space):
            return _eat(menus, spot)
        case Space(space) if space != view.me.space:
            sneaks = m.Sneak(space) in menus.moves
            return None if sneaks or not view.actions else walk(menus, space)
        case ColorOnOffer(card):
            return checked(menus, m.ChangeColor(card))
        case Card(card) if card:
            return card_entry(menus, card)
        case Supply(color):
            waits = shortcut(menus, view.me.space, "wait")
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
