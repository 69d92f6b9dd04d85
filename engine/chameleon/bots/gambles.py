"""What the two gambles are worth: lying in wait, and looking at the color deck."""

from math import inf

from .. import legal
from .. import moves as m
from ..board import LANDINGS, Spaces, members
from ..cards import Color
from ..rules import after
from ..state import WAIT_LIMIT, State, copy
from .judge import Judge
from .search import Search, Variation, by_score

MAX_DETOUR = 4
"""Points. No lucky bug makes up for more."""

ScoredMove = tuple[float, m.Move]


def best_wait(state: State, judge: Judge) -> ScoredMove | None:
    """The color that most improves the prospects, and by how much, if any does."""
    gains = judge.wait_gains(state, judge.holdings(state))
    color = max(gains, key=gains.__getitem__, default=None)
    return (gains[color], m.Wait(color)) if color and gains[color] > 0 else None


def ambushes(start: Variation, lines: list[Variation], rolls: int, search: Search) -> list[ScoredMove]:
    """The expected score of lying in wait now, and then following whichever line the new bugs favor.

    No roll is searched: the lines that can follow the wait already tell what a detour to each space costs.
    """
    judge, w = search.judge, search.judge.weights
    best = max(lines, key=by_score)
    # By color and space: the line that gives up least to eat there.
    detours: dict[tuple[Color, int], Variation] = {}
    passed: dict[Color, Spaces] = {}
    for line in sorted(lines, key=by_score, reverse=True):
        if line.score < best.score - MAX_DETOUR:
            break
        for color, spaces in _trail(start, line).items():
            for space in members(spaces & ~passed.get(color, 0)):
                detours[color, space] = line
            passed[color] = passed.get(color, 0) | spaces

    options: list[ScoredMove] = []
    for color, later in judge.wait_gains(best.state, best.held).items():
        if not (bugs := min(rolls, start.state.supply[color])):
            continue
        by_roll = [0.0] * len(LANDINGS)
        catches: dict[float, float] = {}
        seconds = 0.0
        for face, space in enumerate(LANDINGS):
            if way := detours.get((color, space)):
                if way.held.points not in catches:
                    catches[way.held.points] = _catch(way, color, search)
                by_roll[face] = max(0, way.score - best.score + w.ambush * catches[way.held.points])
                # A second bug cannot complete the same objective again.
                seconds += max(0, min(by_roll[face], way.score - best.score + way.held.wants[color]))
        by_roll.sort()
        faces = len(by_roll)
        luckiest = sum(gain * ((n + 1) ** bugs - n**bugs) for n, gain in enumerate(by_roll)) / faces**bugs
        others = seconds and (bugs * sum(by_roll) / faces - luckiest) * seconds / sum(by_roll)
        gain = luckiest + w.second_catch * others + later * bugs / WAIT_LIMIT
        if rolls == WAIT_LIMIT:
            gain -= w.wait_cost * best.held.time
        options.append((best.score + gain, m.Wait(color)))
    return options


def _catch(line: Variation, color: Color, search: Search) -> float:
    """What one more bug would add to a line. Feeding it shows the trades, completions and endings that it brings."""
    judge, state = search.judge, copy(line.state)
    space = state.chameleons[state.active].space
    state.bugs[space] = (color,)
    search.feeder.feed(state)
    state.bugs[space] = line.state.bugs[space]
    held = judge.holdings(state)
    prospects = judge.prospects(state, held) - judge.prospects(line.state, line.held)
    return held.points - line.held.points + judge.weights.after_catch * prospects


def _trail(start: Variation, line: Variation) -> dict[Color, Spaces]:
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


def peek(start: Variation, lines: list[Variation], search: Search, to_beat: float) -> list[ScoredMove]:
    """The expected score of looking at the deck, if it beats the other. Each card gets a narrow search."""
    state, judge = start.state, search.judge
    discard = max(line.score for line in lines)
    deck = state.color_deck or state.color_discards
    kept = []
    for card in deck:
        peeked = copy(state)
        peeked.actions, peeked.peeked = state.actions - 1, card
        if m.Keep() in legal.moves(peeked, state.active):
            kept.append(after(peeked, m.Keep()))
    kept.sort(key=lambda position: -judge.score(position, start.held))
    w = judge.weights
    base = discard - w.peek_cost * start.held.time * (state.actions - 1)
    odds = w.peek / len(deck)
    gains: list[float] = []
    for position in kept:
        # The likeliest cards come first, so two that fall short speak for the rest.
        hope = sum(gains) + max(gains[-2:], default=inf) * (len(kept) - len(gains))
        if search.spent or (len(gains) > 1 and base + hope * odds <= to_beat):
            break
        gains.append(max(0, max(line.score for line in search.lines(position, width=1)) - discard))
    score = base + sum(gains) * odds
    return [(score, m.Peek())] if any(gains) and score > to_beat else []
