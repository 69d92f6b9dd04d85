"""Every legal move can be made by its phrase and by numbers, in positions from all over the game."""

import pytest

from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import Move, Withdraw
from engine.lizard.game import LIZARD
from tests.engine.playouts import dealt, decisions, kinds_in

from .talk import PLUGINS, entries, requests


def positions(game):
    """Each position with a kind of move that has not yet been met four times."""
    met = {}
    for seed in range(8):
        match = dealt(game, seed)
        for _ in decisions(match, seed):
            kinds = {type(move) for move in match.moves(match.deciders[0])}
            if any(met.get(kind, 0) < 4 for kind in kinds):
                met |= {kind: met.get(kind, 0) + 1 for kind in kinds}
                yield match
    assert set(met) == kinds_in(Move if game is CHAMELEON else game.move_type) - {Withdraw}


def walk(start):
    """Follows every number of every list."""

    def explore(line):
        said = yield line
        listed = entries(said)
        assert len(listed) <= 12
        asks_first = "?\n1. Yes" in said or "chance.\n1. Yes" in said
        for number in range(1, 2 if asks_first else len(listed) + 1):
            if f"{number}. Leave it" not in said:
                yield from explore(str(number))
        if listed and not asks_first:
            yield "back"

    return explore(start)


@pytest.mark.parametrize("game", [LIZARD, CHAMELEON], ids=lambda game: game.key)
def test_every_legal_move_is_made_by_its_phrase(game):
    phrase = PLUGINS[game.key].voice().phrase
    for match in positions(game):
        legal = match.moves(match.deciders[0])

        def script(legal=legal):
            for move in legal:
                if "1. Yes" in (yield phrase(move)):
                    yield "yes"

        assert requests(match, script()) == legal


@pytest.mark.parametrize("game", [LIZARD, CHAMELEON], ids=lambda game: game.key)
def test_a_lone_player_reaches_every_legal_move_by_numbers_from_moves(game):
    for match in positions(game):
        actor = match.deciders[0]
        assert set(requests(match, walk("moves"), (actor,))) == set(match.moves(actor))


def test_on_a_shared_screen_card_plays_are_listed_by_hand_and_the_rest_by_moves():
    for match in positions(CHAMELEON):
        everyone, legal = tuple(range(len(match.setup.players))), set(match.moves(match.deciders[0]))
        if plays := {move for move in legal if move.from_hand}:
            assert set(requests(match, walk("hand"), everyone)) == plays
            assert set(requests(match, walk("moves"), everyone)) == legal - plays
