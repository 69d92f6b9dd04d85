"""The review's sentences: what a turn earned, and why another line was better."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...chance import D4
from ...words import a, count, listed
from .. import moves as m
from ..cards import Claim
from ..imagine import FACE_DOWN, after
from ..move_words import orders
from ..moves import Move
from ..state import Chameleon, State
from ..words import bugs_name, card_name, color_name
from .alternatives import Alternative, next_turns
from .win_chance import weights, worth_of

LONGEST_LINE = 20
_WORTH_SAYING = 0.15
"""A difference in log odds, which is about four points of an even chance."""


def line(start: State, moves: Sequence[Move], then: Sequence[Move] = ()) -> str:
    """Only the last of the moves may roll. `then` is what follows if that brings nothing."""
    *sure, last = moves
    positions = [*accumulate([*sure, *then], after, initial=start)]
    said = told([*zip(positions, sure, strict=False), (positions[len(sure)], last)])
    later = [step for step in zip(positions[len(sure) :], then, strict=False) if step[1] != m.StopWaiting()]
    return f"{said}; then, if nothing better turns up, {told(later)}" if later else said


def told(steps: Sequence[tuple[State, Move]]) -> str:
    """Each move with the position before it. That the turn ends is said only if that is all, or wastes an action."""
    last, ends = steps[-1][0], steps[-1][1] == m.EndTurn()
    said = orders(steps[:-1] if ends and len(steps) > 1 and not last.actions else steps)
    if ends and last.actions:
        said[-1] += f" with {count(last.actions, 'action')} unspent"
    if len(said) > LONGEST_LINE:
        said[LONGEST_LINE - 1 :] = [f"{len(said) - LONGEST_LINE + 1} more moves"]
    return listed(said)


def _completed(me: Chameleon) -> Counter[Claim]:
    return Counter(claim for claim in me.tableau if not claim.needs)


def _objectives(claims: Counter[Claim]) -> str:
    points = [claim.card.points for claim in claims.elements()]
    return (
        f"{len(points)} objectives for {sum(points)} points" if len(points) > 1 else f"the {points[0]}-point objective"
    )


def _bugs(me: Chameleon) -> int:
    return len(me.stash) + sum(claim.filled for claim in me.tableau)


def earned(before: Chameleon, now: Chameleon, eaten: int) -> str:
    gains = [f"ate {count(eaten, 'bug')}"] if eaten else []
    if done := _completed(now) - _completed(before):
        gains.append(f"completed {_objectives(done)}")
    if goals := now.goals[len(before.goals) :]:
        gains.append(f"scored {count(sum(goal.points for goal in goals), 'point')} with {count(len(goals), 'goal')}")
    return listed(gains)


def reason(start: State, best: Alternative, played: Alternative) -> str:
    """It names only what sets the two lines apart."""
    seat = start.active
    mine, theirs = best.end.chameleons[seat], played.end.chameleons[seat]
    if start.ending:
        return f"scores {count(mine.score - theirs.score, 'point')} more"
    ends, ended = (any(turn.ending for turn in next_turns(alternative.end)) for alternative in (best, played))
    if ended and not ends:
        return "keeps the game going, where ending it favors a rival"
    reasons = [*_holds_more(start.chameleons[seat], mine, theirs)][:2]
    safer = round(worth_of(best.end, seat).banked - worth_of(played.end, seat).banked)
    if safer > max(0, mine.score - theirs.score) and start.goal - start.track <= max(D4):
        reasons[1:] = [f"scores {count(safer, 'point')} more if the game ends now"]
    if ends and not ended:
        reasons.append("can end the game while that favors you")
    if isinstance(gamble := best.moves[-1], m.Wait):
        reasons.append(f"adds the chance of {a(gamble.color)} bug that you can use")
    elif isinstance(gamble, m.Peek):
        reasons.append("adds the chance of a color that catches more")
    held, *placed = _differences(best.end, played.end)
    if max(placed)[0] > max(held[0], _WORTH_SAYING):
        reasons = [max(placed)[1], *reasons][:3]
    return listed(reasons) or max(held, *placed)[1]


def _holds_more(before: Chameleon, best: Chameleon, played: Chameleon) -> Iterator[str]:
    def points(me: Chameleon) -> int:
        return sum(claim.card.points for claim in _completed(me).elements())

    if points(best) > points(played):
        also = "also " if _completed(best) & _completed(played) - _completed(before) else ""
        yield f"{also}completes {_objectives(_completed(best) - _completed(played))}"
    if goals := Counter(best.goals) - Counter(played.goals):
        named = card_name(max(goals)) if goals.total() == 1 else f"{goals.total()} goals"
        yield f"scores {count(sum(goal.points for goal in goals.elements()), 'point')} with {named}"
    if (more := _bugs(best) - _bugs(played)) > 0:
        yield f"gains {count(more, 'more bug' if _bugs(played) > _bugs(before) else 'bug')}"
    if kept := Counter(best.hand) - Counter((*played.hand, *played.goals)) - Counter({FACE_DOWN: len(best.hand)}):
        yield f"keeps your {card_name(max(kept))} for later"
    if len(best.tableau) < len(played.tableau) and played.tableau[-1].needs:
        yield f"passes up the {played.tableau[-1].card.points}-point objective that is hard to finish in time"


def _differences(best: State, played: State) -> tuple[tuple[float, str], ...]:
    """How far the lines differ in holdings, in prospects and in the next player's prospects, each with its words."""
    seat, rival = best.active, (best.active + 1) % len(best.chameleons)
    me = best.chameleons[seat]
    good, bad = next_turns(best)[0], next_turns(played)[0]
    w = weights(good)
    (my_good, my_bad), (their_good, their_bad) = ((worth_of(good, who), worth_of(bad, who)) for who in (seat, rival))
    needed = [bug for claim in me.tableau for bug in claim.left[:1]]
    return (
        (
            w.worth * (my_good.holdings - my_bad.holdings),
            f"suits your objectives better, which then need {bugs_name(needed)} next"
            if needed
            else "leaves you bugs and cards that are easier to score",
        ),
        (
            w.worth * (my_good.prospects - my_bad.prospects),
            f"leaves you better placed for your next turn, as {color_name(me.colors)} on {me.space}",
        ),
        (
            (w.worth + w.prospects_now) * (their_bad.prospects - their_good.prospects) / (len(best.chameleons) - 1),
            "leaves the next player less to catch",
        ),
    )
