"""What holds for every game, checked over seeded playouts."""

from copy import deepcopy
from functools import cache
from itertools import product
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS
from engine.chameleon.events import Drew, Reshuffled, StallNear
from engine.chameleon.game import CHAMELEON
from engine.chameleon.state import Decision
from engine.chance import Dice, OffScript, Script, outcome
from engine.game import Refusal
from engine.lizard.components import CREATURES
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick, Poured
from engine.match import Match
from engine.record import dump, load

from .playouts import QUICK_BOX, dealt, decisions, kinds_in, play_on
from .positions import chameleons, each_game, fault, only, play

SEEDS = range(12)

pytestmark = each_game


@cache
def _chameleon_universe():
    box = CHAMELEON.components()
    targets = [m.Target(*parts) for parts in product(["stash", "offer", "tableau"], range(5), [False, True])]
    values = {
        "to": SPACES, "start": SPACES, "space": SPACES,
        "color": COLORS, "pair": COLORS, "onto": targets, "yes": [True, False], "via": [()],
    }  # fmt: skip
    moves = []
    for kind in get_args(m.Move):
        cards = box.colors if kind is m.ChangeColor else sorted({*box.achievements, *QUICK_BOX.achievements})
        moves += [kind(*parts) for parts in product(*(values.get(name, cards) for name in kind.__struct_fields__))]
    return moves


def universe(game):
    """Well-typed moves of every kind, nearly all of them illegal at any moment."""
    return list(map(Pick, CREATURES)) if game is LIZARD else _chameleon_universe()


def some_moves(game, random, number):
    return random.sample(universe(game), min(number, len(universe(game))))


def seats(match):
    return range(len(match.setup.players))


def test_the_playouts_reach_every_kind_of_move_and_decision(game):
    made, asked = set(), set()
    for seed in SEEDS:
        match = dealt(game, seed)
        for _, move in decisions(match, seed):
            made.add(type(move))
            asked.add(getattr(match.state, "decision", None))
        asked.add(getattr(match.state, "decision", None))
    assert made == kinds_in(game.move_type)
    assert asked == (set(get_args(Decision)) if game is CHAMELEON else {None})


def test_the_invariants_hold_and_whoever_must_decide_has_a_move(game):
    for seed in SEEDS:
        match = dealt(game, seed)
        for _ in decisions(match, seed):
            assert fault(match) is None
            assert match.result is None
            assert all(match.moves(seat) for seat in match.deciders)
        assert fault(match) is None
        assert match.result.winners


def test_legal_moves_and_refusals_agree(game):
    random, situations = Random(0), set()
    for seed in SEEDS:
        match = dealt(game, seed)
        for decider, _ in decisions(match, seed):
            # The whole universe is too slow for every position, so it is tried on each new sort.
            rare = {type(move) for move in match.moves(decider)} - {m.Walk, m.ChangeColor, m.ProposeFinish}
            situation = frozenset(rare)
            for seat in seats(match):
                listed = match.moves(seat)
                legal = set(listed)
                assert len(legal) == len(listed)
                in_full = seat == decider and situation not in situations
                tried = universe(game) if in_full else some_moves(game, random, 60 if legal else 5)
                for move in (*listed, *tried):
                    sentence = match.refusal(seat, move)
                    assert (sentence is None) == (move in legal), (move, sentence)
                    assert sentence is None or (sentence[0].isupper() and sentence.endswith("."))
            situations.add(situation)


def test_a_refused_move_changes_nothing(game):
    random, refusals = Random(0), 0
    for seed in SEEDS[:3]:
        match = dealt(game, seed)
        for _ in decisions(match, seed):
            before = dump(match), match.log[:], match.undoer
            for seat in seats(match):
                for move in set(some_moves(game, random, 8)) - set(match.moves(seat)):
                    with pytest.raises(Refusal):
                        match.play(seat, move)
                    refusals += 1
            assert (dump(match), match.log, match.undoer) == before
    assert refusals > 100


def test_copies_and_views_are_independent(game):
    for seed in SEEDS:
        match = dealt(game, seed)
        for seat, move in decisions(match, seed):
            twin = game.copy(match.state)
            assert twin == match.state
            kept = match.state, game.view(twin, seat)
            before = msgspec.json.encode(kept)
            game.apply(twin, seat, move, Dice(seed))
            assert twin != match.state
            assert msgspec.json.encode(kept) == before


def test_the_same_seed_and_moves_give_the_same_game(game):
    for seed in SEEDS:
        match, again = play_on(dealt(game, seed), seed), dealt(game, seed)
        for step in match.steps:
            again.play(step.seat, step.move)
        assert (dump(again), again.log) == (dump(match), match.log)


def test_another_seed_gives_another_game(game):
    assert play_on(dealt(game, 0)).log != play_on(dealt(game, 6)).log


def _with_another_secret(match, step, events):
    """A step that differs from this one only in what its seat alone knows, if there can be one."""
    if match.game is LIZARD:
        other = CREATURES[CREATURES.index(step.move.creature) - 1]
        return None if only(Poured, events) else replace(step, move=Pick(other))
    for drew in only(Drew, events):
        for card in reversed(match.state.achievement_deck):
            if card != drew.card:
                return replace(step, chance=(outcome(card),))
    return None


def _fork(match):
    return Match(match.game, match.setup, deepcopy(match.state), Dice(0))


def _follow(match, step):
    return match.play(step.seat, step.move, Script(step.chance))


def _known_to(seat, match, events, tried):
    seen = [event.seen_by(seat) for event in events], match.view(seat), match.deciders, match.undoer
    return seen if seat is None else (seen, match.moves(seat), [match.refusal(seat, move) for move in tried])


def test_one_seats_secrets_make_no_difference_to_anyone_else_until_they_are_revealed(game):
    random, compared = Random(0), 0
    for seed in SEEDS[:6]:
        steps, match = play_on(dealt(game, seed), seed).steps, dealt(game, seed)
        for index, secret in enumerate(steps):
            other = _with_another_secret(match, secret, _follow(_fork(match), secret))
            if other:
                compared += _compare_until_revealed(match, steps[index : index + 25], other, random)
            _follow(match, secret)
    assert compared > 100


def _compare_until_revealed(match, steps, other, random):
    one, twin = _fork(match), _fork(match)
    for compared, (step, twin_step) in enumerate(zip(steps, [other, *steps[1:]], strict=True)):
        if step.seat == other.seat and twin.refusal(step.seat, step.move) and step.move.from_hand:
            return compared  # The card is played.
        events = _follow(one, step)
        if only(Poured, events):
            return compared
        try:
            twin_events = _follow(twin, twin_step)
        except OffScript:
            assert only(Drew, events)  # The card in the twin's hand cannot be drawn again.
            return compared
        assert one.view(other.seat) != twin.view(other.seat)
        tried = some_moves(match.game, random, 20)
        for seat in {None, *seats(match)} - {other.seat}:
            assert _known_to(seat, one, events, tried) == _known_to(seat, twin, twin_events, tried)
    return len(steps)


def test_every_event_has_a_sentence(game):
    matches = [play_on(dealt(game, seed), seed) for seed in SEEDS]
    if game is CHAMELEON:
        matches.append(chameleons(turn=24, color_deck=[], color_discards=["red"] * 3))
        assert {Reshuffled, StallNear} <= set(map(type, play(matches[-1], m.Peek(), m.Keep(), m.EndTurn())))
        matches.append(chameleons(track=15, completed=True, last_seat=1))
        play(matches[-1], m.EndTurn())
    for match in matches:
        for event, seat in product(match.log, (0, None)):
            sentence = game.describe(event.seen_by(seat), match.setup.names)
            assert sentence[0] == sentence[0].upper() and sentence[-1] in ".!" and "None" not in sentence
    assert {type(event) for match in matches for event in match.log} == kinds_in(game.event_type)


def test_views_moves_and_events_survive_being_sent_as_json(game):
    match = dealt(game, 0)
    for seat, move in decisions(match):
        sent = match.view(seat), move, match.log[-3:]
        kind = tuple[game.view_type, game.move_type, list[game.event_type]]
        assert msgspec.json.decode(msgspec.json.encode(sent), type=kind) == sent


def _assert_same(one, other):
    assert (dump(one), one.state, one.log, one.undoer) == (dump(other), other.state, other.log, other.undoer)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_saving_and_loading_at_every_decision_changes_nothing(game, seed):
    match = dealt(game, seed)
    resumed = load(game, dump(match))
    for seat, move in decisions(match, seed):
        # `resumed` made the last move with its own dice.
        _assert_same(resumed, match)
        resumed = load(game, dump(resumed))
        _assert_same(resumed, match)
        assert resumed.moves(seat) == match.moves(seat)
        resumed.play(seat, move)
    _assert_same(load(game, dump(resumed)), match)


def test_undo_restores_the_whole_match_and_redo_repeats_the_move(game):
    undone = 0
    for seed in SEEDS[:3]:
        match = dealt(game, seed)
        before = None
        for _ in decisions(match, seed):
            now = dump(match), match.log[:]
            if (seat := match.undoer) is not None:
                match.undo(seat)
                assert (dump(match), match.log) == before
                match.redo(seat)
                assert (dump(match), match.log) == now
                undone += 1
            before = now
    assert undone > 20
