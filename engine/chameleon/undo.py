"""Tells beforehand which moves undo will not reach."""

from . import moves as m
from .view import View


def is_final(view: View, move: m.Move) -> bool:
    if isinstance(move, m.Feeding):
        return _draws_achievement(view, move.onto)
    # A proposal stands once another player has voted on it, which may be at once.
    return isinstance(move, m.Peek | m.Wait | m.EndTurn | m.ProposeFinish | m.Withdraw | m.Vote)


def _draws_achievement(view: View, onto: m.Target) -> bool:
    in_hidden_hands = sum(chameleon.cards for chameleon in view.chameleons) - len(view.hand)
    if onto.place == "stash" or view.ending or len(view.unseen) == in_hidden_hands:
        return False
    if onto.place == "offer":
        return True
    claim = view.me.tableau[onto.index]
    return claim.filled + 1 == len(claim.card.bugs)
