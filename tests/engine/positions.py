"""Set positions, built from the pieces and cards that a test states, and short ways to play them."""

from collections import Counter
from itertools import product

import pytest

from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, Achievement, Claim, Objective
from engine.chameleon.game import CHAMELEON
from engine.chameleon.invariants import cards_in
from engine.chameleon.moves import Target
from engine.chameleon.state import BUGS_PER_COLOR, Chameleon, State
from engine.chance import Dice, Script
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.match import Match, Setup
from engine.players import parse_players
from engine.record import dump

NAMES = ("Ana", "Ben", "Cleo", "Dev")
ANA, BEN, CLEO, DEV = range(4)

each_game = pytest.mark.parametrize("game", [LIZARD, CHAMELEON], ids=lambda game: game.key)


def new_match(game, players=2, seed=1, first=0, components=None, chance=None):
    setup = Setup(parse_players(game, NAMES[:players]), components or game.components(), seed, first)
    return Match.begin(game, setup, chance)


def fault(match):
    return match.game.fault(match.state, match.setup.components, len(match.setup.players))


class Lowest:
    """Every die shows its lowest face, and every pile gives its first card. A new bug is red, on 1."""

    def pick(self, options):
        return options[0]


def play(match, *moves, dice=(), seat=None):
    """Makes the moves, which must be listed, by default for whoever must decide, and returns their events."""
    script, events = Script(dice, Lowest()), []
    for move in moves:
        mover = match.deciders[0] if seat is None else seat
        listed = match.moves(mover)
        events += match.play(mover, move, script)
        assert move in listed or getattr(move, "via", ())  # A walk is listed one step at a time.
        assert fault(match) is None
    assert not script.outcomes, "some of the dice were never rolled"
    return events


def refused(match, move, seat=None):
    """The sentence that refuses a move, which must be unlisted and change nothing."""
    seat = match.deciders[0] if seat is None else seat
    before = dump(match), match.log[:]
    assert move not in match.moves(seat)
    with pytest.raises(Refusal) as refusal:
        match.play(seat, move)
    assert (dump(match), match.log) == before
    return str(refusal.value)


def legal(match, kind):
    """The legal moves of one kind."""
    return {move for move in match.moves(match.deciders[0]) if isinstance(move, kind)}


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def told(match, events, seat=None):
    """The events as a seat, or the public, hears of them."""
    return [match.game.describe(event.seen_by(seat), match.setup.names) for event in events]


# Leaping Lizards


def lizards(*positions, shaker=ANA):
    match = new_match(LIZARD, len(positions))
    match.state.positions, match.state.shaker = list(positions), shaker
    assert fault(match) is None
    return match


def pour(mood, **counts):
    """The dice of a pour in which the named creatures show so many times."""
    for faces in product(*LIZARD.components().tiles):
        if all(faces.count(creature) == number for creature, number in counts.items()):
            return [*faces, mood]
    raise ValueError(f"the tiles cannot show {counts}")


def play_round(match, picks, dice):
    return play(match, *map(Pick, picks.split()), dice=dice)


# Life of a Chameleon

PARKED_SNAKES = dict(zip(COLORS, range(4, 10), strict=True))
"""Along the bottom, which leaves the center, the middle ring and 10 to 3 clear."""


def colors(text):
    return tuple(text.split())


def objective(bugs, points=3):
    return Objective(colors(bugs), points)


def claim(bugs, filled=1, points=3, backward=False):
    return Claim(objective(bugs, points), backward, filled)


def hide(snake, points=1):
    return Achievement("hide", (snake,), points)


def gather(bugs, points=3):
    return Achievement("gather", colors(bugs), points)


def offer(index=0, backward=False):
    return Target("offer", index, backward)


def mine(index=0):
    return Target("tableau", index)


def piece(space=19, card="red", *, stash="", tableau=(), hand=(), goals=(), sneak=None):
    return Chameleon(space, colors(card), sneak, colors(stash), tuple(tableau), tuple(hand), tuple(goals))


def chameleons(
    *pieces,
    bugs=None,
    snakes=None,
    out_of="",
    color_offers=("green", "blue", "red blue"),
    color_deck=("yellow", "orange", "violet"),
    color_discards=(),
    offers=("violet orange red", "green blue yellow", "blue blue green", "yellow green violet"),
    objective_deck=("orange yellow green", "orange blue violet"),
    achievement_deck=(),
    **rest,
):
    """A match in Ana's turn, on a board that is empty but for what is stated.

    A lone piece gets a blue Ben on 11 for company. The bugs of an `out_of` color are heaped on 6.
    """
    pieces = [*(pieces or [piece()])]
    if len(pieces) == 1:
        pieces.append(piece(11, "blue"))
    board = {space: colors((bugs or {}).get(space, "")) for space in SPACES}
    used = Counter(bug for on_space in board.values() for bug in on_space)
    for me in pieces:
        used.update(me.stash + tuple(bug for taken in me.tableau for bug in taken.order[: taken.filled]))
    supply = {color: BUGS_PER_COLOR - used[color] for color in COLORS}
    for color in colors(out_of):
        board[6] += (color,) * supply[color]
        supply[color] = 0
    state = State(
        chameleons=pieces,
        bugs=board,
        snakes=PARKED_SNAKES | (snakes or {}),
        supply=supply,
        color_offers=tuple(map(colors, color_offers)),
        color_deck=tuple(map(colors, color_deck)),
        color_discards=tuple(map(colors, color_discards)),
        objective_offers=tuple(map(objective, offers)),
        objective_deck=tuple(map(objective, objective_deck)),
        achievement_deck=tuple(achievement_deck),
        **{"active": ANA, **rest},
    )
    setup = Setup(parse_players(CHAMELEON, NAMES[: len(pieces)]), cards_in(state), seed=1)
    match = Match(CHAMELEON, setup, state, Dice(setup.seed))
    assert fault(match) is None, fault(match)
    return match


def ana(match):
    return match.state.chameleons[ANA]
