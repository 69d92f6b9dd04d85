"""The full screen's menus: what can be done on a space, then everything else."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.cards import MOVE_BUG, Achievement
from engine.chameleon.food_chain import snake_on
from engine.chameleon.moves import Move
from engine.chameleon.preview import path
from engine.chameleon.unavailable import why_no, why_not, why_unplayable
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, card_name, color_name
from engine.game import Refusal
from tabletop_tui.session.choices import Entry, fold, group
from tabletop_tui.tui.look.text import BOLD, Line, Span

from . import art

_EATS_LISTED = 4  # More ways to eat than this go in a menu of their own.


def snakes(menus: Menus, space: int) -> list[Entry]:
    """The snake on the space, or failing that every snake."""
    snake = snake_on(menus.view, space)
    its_moves = [move for move in only(menus.moves, m.MoveSnake) if move.color == snake]
    if its_moves:
        return group(f"Move the {snake} snake", menus.entries(its_moves), "1 action.", "snake")
    return group("Move a snake", menus.snakes(), "Any snake. 1 action.", "snake")


def root(menus: Menus, space: int, cards: Entry, rewinding: Sequence[Entry], more: Sequence[Entry]) -> list[Entry]:
    """The last three are the screen's own entries."""
    view, moves = menus.view, menus.moves
    here: list[Entry] = []
    elsewhere: list[Entry] = []
    if m.Walk(space) in moves:
        here.append(Entry("Move here", m.Walk(space), detail=f"Move to {space}. 1 action.", shortcut="move"))
    eats = menus.eats()
    if space == view.me.space and len(eats) <= _EATS_LISTED:
        here += eats
    else:
        elsewhere += fold("Eat a bug", eats, "eat")
    plays = [move for move in moves if isinstance(move, m.Sneak | m.Gather | m.Hide)]
    here += menus.entries([move for move in plays if path(view, move)[-1] == space])

    elsewhere += group("Move", menus.entries(only(moves, m.Walk)), "To a space next to yours. 1 action.")
    if snake_on(view, space):
        here += snakes(menus, space)
        elsewhere += group("Move another snake", menus.snakes())
    else:
        elsewhere += snakes(menus, space)
    elsewhere += menus.general()
    if view.me.cards:
        elsewhere.append(cards)
    # With no action left, ending is what is wanted next, unless there is something to eat.
    ending_at = len(elsewhere) if view.actions else sum(entry.shortcut == "eat" for entry in elsewhere)
    elsewhere.insert(ending_at, menus.entry(m.EndTurn()))
    elsewhere += rewinding
    more = [*more, *menus.entries(only(moves, m.ProposeFinish))]
    return [*here, *elsewhere, Entry("More", children=more, detail="Hint, tableaus, log, finishing early, help, menu.")]


def shortcut(menus: Menus, space: int, action: str) -> Entry:
    """What a letter leads to, or a Refusal that says why it leads nowhere now."""
    found = [*fold("Eat a bug", menus.eats(), "eat"), *snakes(menus, space), *menus.general(), menus.entry(m.EndTurn())]
    if entry := next((entry for entry in found if entry.shortcut == action), None):
        return entry
    if action == "move":
        if m.Walk(space) in menus.moves:
            return menus.entry(m.Walk(space))
        raise Refusal(why_not(menus.view, m.Walk(space), menus.names))
    kinds: dict[str, type[Move]] = {
        "eat": m.Eat,
        "snake": m.MoveSnake,
        "color": m.Peek,
        "wait": m.Wait,
        "stash": m.Place,
    }
    raise Refusal(why_no(menus.view, kinds[action]))


def _refuse(view: View, card: Achievement) -> None:
    raise Refusal(why_unplayable(view, card))


def _short_name(card: Achievement) -> str:
    return f"Gather {' '.join(color[0] for color in card.colors)}" if card.kind == "gather" else card_name(card)


def hand(menus: Menus) -> list[Entry]:
    """Each card with what it does, those that can be played first."""

    def entry(card: Achievement) -> Entry:
        plays = menus.bugs_to_move(only(menus.moves, m.MoveBug)) if card == MOVE_BUG else menus.plays(card)
        if not plays:
            return Entry(
                f"{_short_name(card)} (not now)", does=partial(_refuse, menus.view, card), detail=card_effect(card)
            )
        found = plays[0] if len(plays) == 1 else Entry("", children=plays)
        return replace(found, label=_short_name(card), parts=(), detail=card_effect(card))

    return [entry(card) for card in sorted(menus.view.hand, key=lambda card: not menus.plays(card))]


def caption(view: View, entry: Entry) -> Line:
    """Shorter than the label, with pieces in place of words."""
    move = entry.move
    if isinstance(move, m.Feeding) and not entry.detail:
        return [*_source(move), *_target(view, move.onto)]
    if isinstance(move, m.ChangeColor):
        return [*art.color_card(move.card), Span(f" {color_name(move.card)}")]
    if isinstance(move, m.Wait):
        return [*art.bug(move.color), Span(f" {move.color} ({view.supply[move.color]} left)")]
    return [Span(part.text if part.brief is None else part.brief) for part in entry.parts] or [Span(entry.label)]


def _source(move: m.Feeding) -> Sequence[Span]:
    if isinstance(move, m.Trade):
        return [*art.packed([move.pair] * 2), Span("→"), *art.bug(move.color)]
    return [Span(type(move).__name__), *art.bug(move.color)]


def _target(view: View, onto: m.Target) -> Sequence[Span]:
    if onto.place == "stash":
        return [Span("into the stash")]
    if onto.place == "offer":
        card = view.objective_offers[onto.index]
        return [Span(f"take {card.points}pt "), *art.packed(card.bugs[::-1] if onto.backward else card.bugs)]
    claim = view.me.tableau[onto.index]
    if len(claim.left) == 1:
        return [Span(f"complete {claim.card.points}pt!", "accent", BOLD)]
    return [Span(f"on {claim.card.points}pt, then "), *art.packed(claim.left[1:])]
