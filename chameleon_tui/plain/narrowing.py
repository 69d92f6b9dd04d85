"""From the moves that fit an order to its answer: the one move, a choice, or why there is none."""

from collections.abc import Sequence
from typing import TypeVar, cast

from chameleon_tui.menus import Menus, only
from engine.chameleon.moves import Move
from engine.chameleon.refusals import why_no
from engine.game import Refusal
from tabletop_tui.plain.voice import Asked, why_no_move
from tabletop_tui.session.choices import Entry

M = TypeVar("M", bound=Move)


def menus_for(asked: Asked, secret: bool = False) -> Menus:
    now = asked.now
    if now.actor is None:
        raise Refusal(why_no_move(now))
    if secret:
        secrets = asked.secrets()
        return Menus(secrets.view, secrets.moves, now.names)
    return Menus(now.view, now.moves, now.names)


def legal(menus: Menus, kind: type[M]) -> list[M]:
    """The legal moves of a kind, of which there must be one."""
    if not (moves := only(menus.moves, kind)):
        raise Refusal(why_no(menus.view, cast("type[Move]", kind)))
    return moves


def whole(menus: Menus, move: Move) -> Entry:
    """A move that was said in full. If it is illegal, the table will say why."""
    return menus.entry(move) if move in menus.moves else Entry("", move)


def narrowed(menus: Menus, fitting: Sequence[Move], otherwise: str = "") -> Entry:
    """The one move that fits what was said, or the choice between several."""
    if not fitting:
        raise Refusal(otherwise)
    return menus.entry(fitting[0]) if len(fitting) == 1 else which(menus.entries(fitting))


def which(entries: Sequence[Entry]) -> Entry:
    return Entry("Which one", children=entries)


def fits(said: Sequence[object], *actual: object) -> bool:
    return all(wanted in (value, None) for wanted, value in zip(said, actual, strict=False))
