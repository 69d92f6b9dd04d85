"""Hints: the first move of a quick plan by the hard bot, and the reason in plain words."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...game import Hint
from ...words import a, count, listed, upper_first
from .. import moves as m
from ..cards import Claim
from ..move_words import orders
from ..moves import Move
from ..reach import still_wants
from ..rules import after
from ..state import Chameleon, State
from ..view import FACE_DOWN, View, imagine
from .levels import STYLES, Plan, plan, quick

MAX_REASON = 150
_PREPARES = m.Walk | m.Sneak | m.ChangeColor | m.ExtraAction | m.MoveBug | m.Flee | m.FleeAll | m.EndTurn
"""Moves that by themselves serve only a later turn."""
_STYLE = quick(STYLES["hard"])


def hint(view: View, moves: Sequence[Move]) -> Hint[Move]:
    if view.decision == "vote":
        return _vote(view)
    state = imagine(view)
    best = plan(state, _STYLE)
    if best[0] not in moves:
        # The caller may hold back card plays that the view shows.
        state = imagine(replace(view, seat=None, hand=()))
        best = plan(state, _STYLE)
    if state.last_round and state.decision == "turn" and all(isinstance(move, _PREPARES) for move in best):
        return Hint(m.EndTurn(), f"End your turn: it is your last, and no action would help{_blind(state)}.")
    reason, told = _reason(state, best)
    return Hint(best[0], reason, best[1:told])


def _vote(view: View) -> Hint[Move]:
    seat = view.seat if view.seat in view.voters else view.voters[0]
    behind = max(me.score for me in view.chameleons) - view.chameleons[seat].score
    if behind:
        return Hint(m.Vote(False), f"Play on: you are {count(behind, 'point')} behind.")
    return Hint(m.Vote(True), "Agree to finish: nobody has more points than you now.")


def _reason(state: State, moves: Plan) -> tuple[str, int]:
    """Tells the plan as far as the best payoff that there is room for, and how many moves that is."""
    if alone := _on_its_own(state, moves[0]):
        return alone, 1
    steps: list[tuple[State, Move]] = []
    told: list[tuple[int, list[str], str, int]] = []
    position = state
    for made, move in enumerate(moves, 1):
        if isinstance(move, m.EndTurn | m.Wait | m.Peek):
            break
        before, position = position, after(position, move)
        # Scares further on would bury the point, and are asked about when they come.
        if not (steps and isinstance(move, m.Flee | m.FleeAll)):
            steps.append((before, move))
        if payoff := _payoff(before.chameleons[state.active], position.chameleons[state.active], move):
            told.append((payoff[0], orders(steps), payoff[1], made))
    told.sort(key=lambda telling: -telling[0])
    told = told or [(0, orders(steps), _aim(state, position, moves), len(moves))]
    for _, phrases, why, made in told:
        if len(reason := f"{upper_first(listed(phrases))}: that {why}.") <= MAX_REASON:
            return reason, made
    _, phrases, why, made = told[0]
    return f"{upper_first(phrases[0])}: that starts a plan which {why}.", made


def _blind(state: State) -> str:
    """A hint that cannot see the hand must not claim that nothing in it helps."""
    return " without your cards" if FACE_DOWN in state.chameleons[state.active].hand else ""


def _on_its_own(state: State, move: Move) -> str | None:
    blind = _blind(state)
    match move:
        case m.Wait():
            wait = "Wait again, for" if state.waits_left else "Lie in wait for"
            return f"{wait} {a(move.color)} bug: you can use that color, and it may land within reach."
        case m.StopWaiting():
            return "Stop waiting: another bug would do you no more good than it does your rivals."
        case m.Peek():
            return "Look at the top of the color deck: it is likely to suit you better than the colors on offer."
        case m.EndTurn() if state.ending:
            return f"Finish: you cannot complete another objective{blind}."
        case m.EndTurn() if state.actions:
            return f"End your turn: no action would help{blind}."
        case m.EndTurn():
            return "End your turn: your actions are spent."
    return None


def _payoff(before: Chameleon, now: Chameleon, move: Move) -> tuple[int, str] | None:
    """What a move achieves, ranked by how well that explains a plan."""
    if isinstance(move, m.Hide | m.Gather):
        return 3, f"scores {count(move.card.points, 'point')}"
    if not isinstance(move, m.Feeding):
        return None
    if move.onto.place == "stash":
        if still_wants(before, move.color):
            return 1, f"stashes {a(move.color)} bug for later in your objective"
        return 1, f"stashes a spare {move.color} bug"
    if move.onto.place == "offer":
        return 2, f"takes the {_objective(now.tableau[-1])}"
    claim = now.tableau[move.onto.index]
    if claim.needs:
        return 2, f"leaves your {_objective(claim)} {count(len(claim.left), 'bug')} short"
    return 4, f"completes your {_objective(claim)}"


def _objective(claim: Claim) -> str:
    return f"{claim.card.points}-point objective"


def _aim(start: State, end: State, moves: Plan) -> str:
    """Why a plan that catches nothing is the best there is."""
    me = end.chameleons[end.active]
    if any(isinstance(move, m.MoveSnake) for move in moves):
        return "leaves the snakes better placed for you"
    if start.scare:
        return "leaves the bugs best placed for you"
    if isinstance(moves[0], m.Discard) and end.chameleons == start.chameleons:
        return "keeps the color which suits you better"
    if start.last_round:
        return "is as good as any other way to end your last turn"
    return f"sets you up to catch {listed(me.colors, 'or')} bugs later"
