"""Finished games to review. Each is played and judged once for all the tests."""

from functools import cache

from msgspec.structs import replace

from benchmarks.bots import selfplay
from engine import record
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review.report import reviews
from engine.players import Player
from tests.engine.positions import ANA, new_match, play


@cache
def finished():
    """Ana plays as the beginner does, against the normal bot."""
    match = selfplay.play(["beginner", "normal"], seed=4)
    match.setup = replace(match.setup, players=(Player("Ana"), Player("Bot", "normal")))
    return match


@cache
def stages():
    return list(reviews(record.dump(finished())))


def finished_early(components=None):
    match = new_match(CHAMELEON, components=components)
    while match.state.scare:
        play(match, match.moves(ANA)[0])
    play(match, m.ProposeFinish(), m.Vote(True), m.EndTurn(), m.EndTurn())
    return match
