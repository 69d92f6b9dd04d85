"""Finds a way to reach a score within the turn, with the real rules, or proves that there is none.

It leaves a move out only where another does as well, and a test holds it to a search of every legal move. The dice
must be set, and the achievement deck may hold only Wilds and cards that could not be played.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Literal, TypeAlias

from ...chance import Chance
from ...game import pause
from .. import legal
from .. import moves as m
from ..board import APART, NEIGHBORS
from ..cards import COLORS, EXTRA_ACTION, MOVE_BUG, SNEAK, WILD, Claim, Color, Objective
from ..food_chain import scared_bugs
from ..moves import Move
from ..refusals import refusal
from ..rules import NO_DICE, after, apply
from ..state import PENALTY, STASH_LIMIT, WAIT_LIMIT, State, copy

Line: TypeAlias = tuple[Move, ...]
Idea: TypeAlias = Literal["scare", "trade", "snake", "card", "color"]
"""What a solution can turn on. A Wild is too plain to count as a card."""

MAX_UNFINISHED = 6
"""The most unfinished objectives that it is quick with, since the ceiling weighs every set of them."""

_NAMES = ("",) * 4


class TooDeep(Exception):
    """The search has used up its positions."""


class Solver:
    def __init__(
        self, target: int, dice: Chance = NO_DICE, without: Idea | None = None, budget: int | None = None
    ) -> None:
        """It may not use the idea `without`. Past a `budget` of positions, it raises TooDeep."""
        self._target, self._dice, self._without, self._budget = target, dice, without, budget
        self._known: dict[object, Line | None] = {}
        self._unfinishable: set[object] = set()
        self.positions = 0

    def any_solution(self, state: State) -> Line | None:
        if self._without == "card":
            state = copy(state)
            me = state.chameleons[state.active]
            me.hand = (WILD,) * me.hand.count(WILD)
        return self._search(state)

    def solution(self, state: State) -> Line | None:
        """One that takes the fewest actions, and has no move to spare."""
        for actions in range(state.actions + 1):
            fewer = copy(state)
            fewer.actions = actions
            if (line := self._search(fewer)) is not None:
                return self._shortened(state, line)
        return None

    def next_move(self, state: State) -> Move | None:
        """The first of a solution. A bug that is bound for an objective goes straight there, if it can."""
        if not (line := self.solution(state)):
            return None
        if isinstance(line[0], m.Eat) and line[0].onto == m.STASH:
            for onto in legal.targets(state, state.chameleons[state.active], line[0].color):
                rest = self.solution(self._after(state, move := m.Eat(line[0].color, onto)))
                if rest is not None and len(rest) < len(line) - 1:
                    return move
        return line[0]

    def _after(self, state: State, move: Move) -> State:
        pause.get()()
        self.positions += 1
        if self._budget is not None and self.positions > self._budget:
            raise TooDeep
        state = copy(state)
        apply(state, state.active, move, self._dice)
        if state.scare and self._without == "scare":
            scared = scared_bugs(state, state.scare)
            state.bugs[state.scare] = tuple(bug for bug in state.bugs[state.scare] if bug not in scared)
            state.scare = None
        return state

    def _shortened(self, start: State, line: Line) -> Line:
        for place in reversed(range(len(line))):
            shorter, state = line[:place] + line[place + 1 :], start
            for move in shorter:
                if refusal(state, state.active, move, _NAMES):
                    break
                state = self._after(state, move)
            else:
                if state.chameleons[state.active].score >= self._target:
                    line = shorter
        return line

    def _search(self, state: State) -> Line | None:
        me = state.chameleons[state.active]
        key = (
            me.space, me.colors, me.sneak, tuple(sorted(me.stash)), me.tableau, me.hand, len(me.goals), state.actions,
            state.scare, state.peeked, state.waits_left, state.color_offers, state.objective_offers,
            *state.bugs.values(), *state.snakes.values(), *state.supply.values(),
        )  # fmt: skip
        if key not in self._known:
            self._known[key] = self._search_anew(state)
        return self._known[key]

    def _search_anew(self, state: State) -> Line | None:
        caught = _catches(state)
        if _ceiling(state, caught) < self._target:
            return None
        if state.decision in ("turn", "last chance") and (line := self._finish(state)) is not None:
            return line
        for move in self._candidates(state, max(map(len, caught))):
            if (rest := self._search(self._after(state, move))) is not None:
                return move, *rest
        return None

    def _finish(self, state: State) -> Line | None:
        """Reaches the target with the bugs that are at hand, if they are enough."""
        me = state.chameleons[state.active]
        here = () if state.ending else state.bugs[me.space]
        if _with_bugs(state, [here]) < self._target:
            return None
        if me.score >= self._target:
            return ()
        key = (me.stash, me.tableau, me.hand, me.goals, here, *state.supply.values())
        if key not in self._unfinishable:
            for move in self._feedings(state):
                if (rest := self._finish(self._after(state, move))) is not None:
                    return move, *rest
            self._unfinishable.add(key)
        return None

    def _feedings(self, state: State) -> list[Move]:
        feedings = legal.useful_feedings(state, state.chameleons[state.active])
        return [move for move in feedings if type(move) is not m.Trade or self._without != "trade"]

    def _candidates(self, state: State, prey: int) -> Iterator[Move]:
        """`prey` is the most bugs that could still be eaten."""
        me = state.chameleons[state.active]
        gathered = {color for card in me.hand if card.kind == "gather" for color in card.colors}
        useful = _wearable(state) | gathered
        if state.decision != "turn":
            yield from _answers(state, useful)
            return
        for card in me.hand:
            if card.colors:
                for goal in legal.card_plays(state, me, card):
                    yield goal
                    if card.kind == "hide":  # A Hide takes nothing away.
                        return
        # Placing bugs can wait until the end, or until the stash is full.
        if bugs := state.bugs[me.space]:
            if len(me.stash) == STASH_LIMIT:
                yield from self._feedings(state)
            elif not gathered and state.no_chance and len(me.stash) + prey <= STASH_LIMIT:
                yield m.Eat(bugs[0], m.STASH)
                return
            else:
                yield from (m.Eat(bug, m.STASH) for bug in dict.fromkeys(bugs))
        if state.actions:
            yield from self._main_actions(state, useful)
        elif EXTRA_ACTION in me.hand:
            yield m.ExtraAction()
        if MOVE_BUG in me.hand:
            yield from _pushes(state, useful, gathered)

    def _main_actions(self, state: State, useful: set[Color]) -> Iterator[Move]:
        me = state.chameleons[state.active]
        actions = legal.main_actions(state, me)
        for move in actions:
            if type(move) is m.MoveSnake or (type(move) is m.Wait and move.color not in useful):
                continue
            if type(move) is not m.ChangeColor or self._without != "color":
                yield move
        if SNEAK in me.hand:
            yield from legal.card_plays(state, me, SNEAK)
        if state.snakes and self._without != "snake" and self._search(_rid_of_snakes(state)) is not None:
            yield from (move for move in actions if type(move) is m.MoveSnake)


def better_scores(state: State, at_least: int, budget: int) -> Iterator[int]:
    """Ever higher scores that the turn can reach, up to its best. Past the budget it raises TooDeep."""
    while line := Solver(at_least, budget=budget).any_solution(state):
        yield (score := after(state, *line).chameleons[state.active].score)
        at_least = score + 1


def _rid_of_snakes(state: State) -> State:
    """Better than any snake move could leave the position: for one action they are all gone, and every Hide scores."""
    state = copy(state)
    me = state.chameleons[state.active]
    state.actions, state.snakes, me.sneak = state.actions - 1, {}, None
    me.goals += tuple(card for card in me.hand if card.kind == "hide")
    me.hand = tuple(card for card in me.hand if card.kind != "hide")
    return state


def _answers(state: State, useful: set[Color]) -> Iterable[Move]:
    """To a scare, a card from the deck, or a wait. In a last chance, nothing but placing bugs is left."""
    if state.ending:
        return []
    moves = legal.moves(state, state.active)
    if not state.scare:
        return [move for move in moves if type(move) is not m.Wait or move.color in useful]
    bug = scared_bugs(state, state.scare)[0]
    flights = [move for move in moves if type(move) is m.Flee and move.color == bug]
    return flights if bug in useful else flights[:1]


def _pushes(state: State, useful: set[Color], gathered: set[Color]) -> Iterator[Move]:
    """A Move Bug can wait until it brings a bug to a chameleon or to a Gather, alone or with the others in the hand."""
    me = state.chameleons[state.active]
    others = me.hand.count(MOVE_BUG) - 1
    for space, bugs in state.bugs.items():
        for bug in dict.fromkeys(bugs):
            if bug in useful:
                for to in NEIGHBORS[space]:
                    apart = APART[to]
                    if any(apart[each.space] <= others for each in state.chameleons) or (
                        bug in gathered and apart[me.space] <= others + 1
                    ):
                        yield m.MoveBug(bug, space, to)


# The ceiling: a score that the rest of a turn cannot exceed. It is generous where unsure, so the solver may trust it.

Bugs = tuple[Color, ...]
Counts = tuple[int, ...]
"""A number of bugs for each color, in rainbow order."""


def _counted(bugs: Sequence[Color]) -> Counts:
    return tuple(map(bugs.count, COLORS))


def _actions_left(state: State) -> int:
    return state.actions + state.chameleons[state.active].hand.count(EXTRA_ACTION)


def _wearable(state: State) -> set[Color]:
    """The colors that the player has, or could still change to."""
    cards = [state.chameleons[state.active].colors, state.peeked or ()]
    if _actions_left(state):
        cards += state.color_offers if state.no_chance else state.color_offers + state.color_deck
    return {color for card in cards for color in card}


def _with_bugs(state: State, choices: Iterable[Bugs], of_any_color: int = 0) -> int:
    """The score if the best of these catches joined the stash, and everything could be placed in any order."""
    me = state.chameleons[state.active]
    wilds = me.hand.count(WILD) + state.achievement_deck.count(WILD) + of_any_color
    most = _scorer(me.tableau, () if state.ending else state.objective_offers, wilds)
    return max([most(me.stash + bugs) for bugs in choices]) + sum([goal.points for goal in me.goals])


@lru_cache(maxsize=64)
def _scorer(tableau: tuple[Claim, ...], offers: tuple[Objective, ...], wilds: int) -> Callable[[Bugs], int]:
    """Gives the most that the objectives can score with some bugs."""
    now = sum(-PENALTY if claim.needs else claim.card.points for claim in tableau)
    completions = _completions(tableau, offers)

    @cache
    def most(bugs: Bugs) -> int:
        held, at_most = _counted(bugs), len(bugs) + wilds
        for gain, number, needed in completions:
            if number <= at_most:
                short = 0
                for has, needs in zip(held, needed, strict=True):
                    short += needs - has if needs > has else -((has - needs) // 2)  # A spare pair buys a bug.
                if short <= wilds:
                    return now + gain
        return now

    return most


@lru_cache(maxsize=256)
def _completions(tableau: tuple[Claim, ...], offers: tuple[Objective, ...]) -> list[tuple[int, int, Counts]]:
    """What each set of objectives would add to the score, the most first, and how many bugs it takes, and which."""
    each = [(claim.card.points + PENALTY, claim.left) for claim in tableau if claim.needs]
    each += [(card.points, card.bugs) for card in offers]
    sets = (chosen for size in range(1, len(each) + 1) for chosen in combinations(each, size))
    found = []
    for some in sets:
        needed = [bug for _, bugs in some for bug in bugs]
        found.append((sum([gain for gain, _ in some]), len(needed), _counted(needed)))
    return sorted(found, reverse=True)


def _catches(state: State) -> list[Bugs]:
    """For each way to use the color cards, the bugs that could be eaten if nothing were in the way."""
    me, actions = state.chameleons[state.active], _actions_left(state)
    pushes = me.hand.count(MOVE_BUG)
    # A pushed bug goes one space, and then one more for each rival that scares it.
    pushed = pushes * len(state.chameleons)
    apart = APART[me.space]
    near = [
        (apart[space], bug) for space, bugs in state.bugs.items() if apart[space] <= actions + pushed for bug in bugs
    ]
    if state.scare and state.scare != me.space:
        near += [(0, bug) for bug in scared_bugs(state, state.scare)]

    def within(steps: int, colors: Iterable[Color]) -> Bugs:
        walked = [bug for away, bug in near if away <= steps and bug in colors]
        if not pushes:
            return tuple(walked)
        farther = [bug for away, bug in near if steps < away <= steps + pushed and bug in colors]
        return *walked, *[bug for bug in dict.fromkeys(farther) for _ in range(min(pushes, farther.count(bug)))]

    if state.peeked or (actions and not state.no_chance):
        return [within(actions, _wearable(state))]
    found = [within(actions, me.colors)]
    if actions:
        found += [within(actions - 1, me.colors + card) for card in state.color_offers]
    if actions > 1:
        found.append(within(actions - 2, _wearable(state)))
    return found


def _could_hide(state: State, colors: Bugs) -> bool:
    return bool(_actions_left(state)) or state.snakes[colors[0]] == state.chameleons[state.active].space


def _could_gather(state: State, colors: Bugs) -> bool:
    """A bug that the player can get to may be scared to anywhere, and each Move Bug may bring any other."""
    me, actions = state.chameleons[state.active], _actions_left(state)
    if not state.no_chance:
        return True
    apart, fixed = APART[me.space], set(colors)
    if state.scare:
        fixed.difference_update(scared_bugs(state, state.scare))
    if actions:
        fixed.difference_update(*(bugs for space, bugs in state.bugs.items() if apart[space] <= actions))
    pushes = me.hand.count(MOVE_BUG)
    in_reach = (bugs for space, bugs in state.bugs.items() if apart[space] <= actions + 1)
    return any(len(fixed.difference(bugs)) <= pushes for bugs in in_reach)


def _ceiling(state: State, caught: list[Bugs]) -> int:
    """`caught` is what `_catches` returns."""
    called = 0 if state.no_chance else state.waits_left + WAIT_LIMIT * _actions_left(state)
    most = _with_bugs(state, caught, called)
    for goal in state.chameleons[state.active].hand:
        could_play = _could_hide if goal.kind == "hide" else _could_gather
        if goal.colors and could_play(state, goal.colors):
            most += goal.points
    return most
