"""What the two gambles are worth: lying in wait, and looking at the color deck."""

from math import inf

from .. import legal
from .. import moves as m
from ..board import Spaces, members
from ..cards import Color
from ..state import WAIT_LIMIT, State, copy
from .imagine import after
from .judge import LANDINGS, Judge
from .search import Line, Search, by_score

Option = tuple[float, m.Move]


def best_wait(state: State, judge: Judge) -> Option | None:
    """The color that most improves the prospects, and by how much, if any does."""
    gains = judge.wait_gains(state, judge.holdings(state))
    color = max(gains, key=gains.__getitem__, default=None)
    return (gains[color], m.Wait(color)) if color and gains[color] > 0 else None


def ambushes(start: Line, lines: list[Line], judge: Judge) -> list[Option]:
    """The expected score of lying in wait now, and then following whichever line the new bugs favor.

    No roll is searched. The lines that leave an action over already tell what a detour to each space costs.
    """
    spare = [line for line in lines if line.state.actions]
    best = max(spare, key=by_score)
    trails = [(line.score - best.score, _trail(start, line)) for line in spare]
    options: list[Option] = []
    for color, later in judge.wait_gains(best.state, best.held).items():
        if not (bugs := min(WAIT_LIMIT, start.state.supply[color])):
            continue
        meal = judge.weights.ambush * judge.meal(start.state, color)
        gains: dict[int, float] = {}
        for detour, trail in trails:
            if meal + detour > 0:
                for space in members(trail.get(color, 0)):
                    gains[space] = max(gains.get(space, 0), meal + detour)
        by_roll = sorted(gains.get(space, 0.0) for space in LANDINGS)
        faces = len(by_roll)
        luckiest = sum(gain * ((n + 1) ** bugs - n**bugs) for n, gain in enumerate(by_roll)) / faces**bugs
        # A second lucky bug is often off the path to the first.
        others = (bugs * sum(by_roll) / faces - luckiest) / 3
        options.append((best.score + luckiest + others + later, m.Wait(color)))
    return options


def _trail(start: Line, line: Line) -> dict[Color, Spaces]:
    """For each color, the spaces on which the line would eat such a bug."""
    me = start.state.chameleons[start.state.active]
    space, colors = me.space, me.colors
    trail = dict.fromkeys(colors, 1 << space)
    for move in line.moves[len(start.moves) :]:
        if type(move) is m.Walk or type(move) is m.Sneak:
            space = move.to
        elif type(move) is m.ChangeColor:
            colors = move.card
        else:
            continue
        for color in colors:
            trail[color] = trail.get(color, 0) | 1 << space
    return trail


def peek(start: Line, lines: list[Line], search: Search, to_beat: float) -> list[Option]:
    """The expected score of looking at the deck, if it beats the other. Each card gets a narrow search."""
    state, judge = start.state, search.judge
    discard = max(line.score for line in lines if line.state.actions)
    deck = state.color_deck or state.color_discards
    kept = []
    for card in deck:
        peeked = copy(state)
        peeked.actions, peeked.peeked = state.actions - 1, card
        if m.Keep() in legal.moves(peeked, state.active):
            kept.append(after(peeked, m.Keep()))
    kept.sort(key=lambda position: -judge.score(position, start.held))
    gains: list[float] = []
    for position in kept:
        # The likeliest cards come first, so two that fall short speak for the rest.
        hope = sum(gains) + max(gains[-2:], default=inf) * (len(kept) - len(gains))
        if search.spent or (len(gains) > 1 and discard + hope / len(deck) <= to_beat):
            break
        gains.append(max(0, max(line.score for line in search.lines(position, width=1)) - discard))
    score = discard + sum(gains) / len(deck)
    return [(score, m.Peek())] if score > to_beat else []
