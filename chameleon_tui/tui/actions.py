"""Where the keys and the clicks of a turn lead: to a move, to a list, or to the reason why not."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from chameleon_tui.menus import ACTIONS, Menus, only, starting_at
from engine.chameleon import moves as m
from engine.chameleon.cards import COLORS, Achievement
from engine.chameleon.food_chain import snake_on
from engine.chameleon.move_words import row
from engine.chameleon.moves import Target
from engine.chameleon.preview import path
from engine.chameleon.refusals import why_no, why_not, why_unplayable, why_unreachable
from engine.chameleon.words import card_effect, card_name
from engine.game import Refusal
from engine.words import phrase
from tabletop_tui.session.choices import Entry, Lazy, fold
from tabletop_tui.tui.look.text import BOLD, Line, Span

from . import art
from .widgets.spots import BugOn, Card, ColorOnOffer, ObjectiveOnOffer, OwnObjective, SnakeOn, Space, Supply

_YOUR_CHOICE = "This key takes no gamble, such as a second offer or a trade that does not score. Choose that yourself."


def walk(menus: Menus, space: int) -> Entry:
    if way := menus.ranking.ways.get(space):
        return Entry("Move here", way.move, shortcut="move")
    raise Refusal(why_unreachable(menus.view, space))


def _snake(menus: Menus, space: int) -> Entry | None:
    """The moves of the snake on the space, if there is one and it can move."""
    snake = snake_on(menus.view, space)
    moves = [move for move in only(menus.moves, m.MoveSnake) if move.color == snake]
    children = Lazy(partial(menus.entries, moves))
    return Entry(f"Move the {snake} snake", children=children, detail="1 action.", shortcut="snake") if moves else None


def root(menus: Menus, space: int, cards: Entry, rewinding: Sequence[Entry], more: Sequence[Entry]) -> list[Entry]:
    """The nine numbered entries are the same in every turn. The last three arguments are the screen's own entries."""
    view, ranking = menus.view, menus.ranking
    step = walk(menus, space) if space in ranking.ways else None
    snake = _snake(menus, space) if space != view.me.space else None
    actions = {name: menus.action(name) for name in ACTIONS}
    actions |= {entry.shortcut: entry for entry in (step, snake) if entry}
    # What scores or fills an objective is one Enter away, in rows that have no number.
    snack = menus.snack()
    direct: list[m.Move] = [snack] if isinstance(snack, m.Eat) and snack.onto.place == "tableau" else []
    direct += [move for move in menus.moves if move == m.Sneak(space) or (move.from_hand and ranking.completes(move))]
    plays = [menus.entry(move) for move in direct]
    more = [*more, *menus.entries(only(menus.moves, m.ProposeFinish))]
    first = "Hint, tableaus" if any(entry.shortcut == "hint" for entry in more) else "Tableaus"
    entries = [
        *actions.values(),
        cards if view.me.cards else replace(cards, unavailable="You hold no cards."),
        menus.entry(m.EndTurn()),
        Entry("More", children=more, detail=f"{first}, log, finishing early, help, menu."),
        *plays,
        *rewinding,
    ]
    here = next((entry for entry in plays if entry.move.from_hand and path(view, entry.move)[-1:] == (space,)), None)
    hungry = not any(way.food for way in ranking.ways.values()) and not actions["color"].unavailable
    usual = actions["color"] if hungry else None
    return starting_at(entries, step or here or snake or menus.most_urgent([*plays, *entries]) or usual)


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
    return _available((action == "snake" and _snake(menus, space)) or menus.action(action))


def _available(entry: Entry) -> Entry:
    if entry.unavailable:
        raise Refusal(entry.unavailable)
    return entry


def card_entry(menus: Menus, card: Achievement) -> Entry:
    plays = menus.plays(card)
    name = phrase("Gather ", row(card.colors)) if card.kind == "gather" else phrase(card_name(card))
    if not plays:
        reason = why_unplayable(menus.view, card) or "It cannot be played now."
        return Entry(card_name(card), detail=card_effect(card), parts=name, unavailable=reason)
    found = plays[0] if len(plays) == 1 else Entry("", children=plays)
    tip = " A color's letter goes straight to those bugs." if card.kind == "move bug" else ""
    detail, best = card_effect(card) + tip, card == menus.best_card()
    return replace(found, label=card_name(card), parts=name, letters="", detail=detail, default=best)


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
    return fold("Eat it", menus.feedings(own if len(own) == 1 else eats))[0]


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
            return _available(card_entry(menus, card))
        case Supply(color):
            waits = shortcut(menus, view.me.space, "wait")
            return replace(waits, children=starting_at(waits.children, waits.children[COLORS.index(color)]))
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
