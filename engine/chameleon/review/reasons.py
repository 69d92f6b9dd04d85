"""Why one line was better than another. Each reason is a fact that was counted in the positions that they leave."""

from collections import Counter
from collections.abc import Callable, Sequence

from ...chance import D4
from ...words import a, count, listed
from .. import moves as m
from ..cards import Color
from ..food_chain import snake_against
from ..reach import ways
from ..rules import after
from ..state import ACTIONS, PENALTY, Chameleon, State
from ..view import FACE_DOWN, view
from ..words import bugs_name, card_name
from .alternatives import Alternative, next_turns
from .win_chance import chances, final_score, worth_of
from .words import completed, objectives

Fact = Callable[[State, State, State], str]
"""Takes the position before two lines and after each, and says what the first has over the second, if anything."""

_MOST_REASONS = 2
_WORTH_SAYING = 0.2
"""In points. A part of the position that differs by less did not decide between the lines."""


def reason(start: State, best: Alternative, played: Alternative, ended: State) -> str:
    """The rest of a sentence about the better line, or nothing if no fact speaks for it.

    `played` goes on as well as could be foreseen, and `ended` is where the turn really came to. A fact must hold
    against both: the first makes it a fault of the choice, and the second lets the player see that it is so.
    """
    if played.moves[-1] == m.ProposeFinish():
        return _playing_on(start)
    if start.ending:
        return f"scores {count(_me(best.end, start).score - _me(played.end, start).score, 'point')} more"

    def holding(facts: Sequence[Fact]) -> list[str]:
        both = (fact(start, best.end, ended) for fact in facts if fact(start, best.end, played.end))
        return [said for said in both if said][:_MOST_REASONS]

    decisive, lesser = _ranked(best.end, played.end)
    found = holding(decisive)
    if hope := _hope(start, best):
        found[_MOST_REASONS - 1 :] = [hope]
    if not found and isinstance(gamble := played.moves[-1], m.Wait | m.Peek):
        found = [f"does better on average than {'waiting' if isinstance(gamble, m.Wait) else 'looking at the deck'}"]
    said = ", and ".join(found or holding(lesser)[:1])
    return f"{said}, though it completes less for now" if said and _completes(start, ended, best.end) else said


def _playing_on(start: State) -> str:
    scores = [me.score for me in start.chameleons]
    if behind := max(scores) - scores[start.active]:
        return f"plays on, where finishing began the last chances {count(behind, 'point')} behind"
    return "plays on, which gives a better chance than the last chances do"


def _ranked(best: State, played: State) -> tuple[list[Fact], list[Fact]]:
    """The facts that may have decided between two lines, and the others.

    The points and the ending come first, and then each part of the position, by how much the lines differ in it.
    """
    seat, rival = best.active, (best.active + 1) % len(best.chameleons)
    good, bad = next_turns(best)[0], next_turns(played)[0]
    mine, instead = worth_of(good, seat), worth_of(bad, seat)
    denied = (worth_of(bad, rival).prospects - worth_of(good, rival).prospects) / (len(best.chameleons) - 1)
    parts: list[tuple[float, list[Fact]]] = [
        (mine.holdings - instead.holdings, [_more_bugs, _kept_card, _one_short, _objective_taken, _nearer, _kept_bugs]),
        (mine.prospects - instead.prospects, [_in_reach, _wanted_color]),
        (denied, [_denied]),
    ]
    parts.sort(key=lambda part: -part[0])
    decisive = [fact for difference, facts in parts if difference > _WORTH_SAYING for fact in facts]
    lesser = [fact for _, facts in parts for fact in facts if fact not in decisive]
    return [_completes, _ending, _safer, _goals, *decisive], lesser


def _me(state: State, start: State) -> Chameleon:
    return state.chameleons[start.active]


def _to_catch(me: Chameleon) -> Counter[Color]:
    """The bugs that the objectives ask for, beyond those in the stash."""
    return Counter(bug for claim in me.tableau for bug in claim.left) - Counter(me.stash)


def _hope(start: State, best: Alternative) -> str:
    """What a line's wait or look may bring. An offer that the line takes only afterward is no need yet."""
    *sure, gamble = best.moves
    state = after(start, *sure)
    me = _me(state, start)
    needed = _to_catch(me)
    if isinstance(gamble, m.Wait):
        use = ", which your objectives need" if gamble.color in needed & _to_catch(_me(best.end, start)) else ""
        return f"may bring {a(gamble.color)} bug within reach{use}"
    if isinstance(gamble, m.Peek):
        deck = state.color_deck or state.color_discards
        keepable = [card for card in deck if not snake_against(state, me.space, card, me.sneak)]
        if useful := sum(any(color in needed and color not in me.colors for color in card) for card in keepable):
            return f"may turn up a color that you need, as {useful} of the deck's {len(deck)} cards would"
        return "may turn up a better color"
    return ""


# The facts


def _ending(start: State, best: State, played: State) -> str:
    def ends(state: State) -> list[bool]:
        """For each roll that ends the game, whether the player is then the favorite."""
        finals = [chances(turn) for turn in next_turns(state) if turn.ending]
        return [each[start.active] > max(each[: start.active] + each[start.active + 1 :]) for each in finals]

    with_best, with_played = ends(best), ends(played)
    if with_played and not with_best and not any(with_played):
        return "keeps the game going, where ending it favors a rival"
    if with_best and not with_played and all(with_best):
        return "can end the game while that favors you"
    return ""


def _completes(start: State, best: State, played: State) -> str:
    mine, instead = completed(_me(best, start)), completed(_me(played, start))
    if sum(card.points for card in mine.elements()) <= sum(card.points for card in instead.elements()):
        return ""
    also = "also " if (mine & instead) - completed(_me(start, start)) else ""
    return f"{also}completes {objectives(mine - instead)}"


def _goals(start: State, best: State, played: State) -> str:
    goals = Counter(_me(best, start).goals) - Counter(_me(played, start).goals)
    if not goals:
        return ""
    named = card_name(max(goals)) if goals.total() == 1 else f"{goals.total()} goals"
    return f"scores {count(sum(goal.points for goal in goals.elements()), 'point')} with {named}"


def _safer(start: State, best: State, played: State) -> str:
    more = final_score(best, start.active) - final_score(played, start.active)
    if start.goal - start.track > max(D4) or start.owed_turns or more <= 0 or _completes(start, best, played):
        return ""
    return f"scores {count(more, 'point')} more if the game ends now"


def _more_bugs(start: State, best: State, played: State) -> str:
    def bugs(me: Chameleon) -> int:
        return len(me.stash) + sum(claim.filled for claim in me.tableau)

    more = bugs(_me(best, start)) - bugs(_me(played, start))
    return f"leaves you {count(more, 'more bug')}" if more > 0 else ""


def _kept_card(start: State, best: State, played: State) -> str:
    instead = _me(played, start)
    kept = Counter(_me(best, start).hand) - Counter((*instead.hand, *instead.goals))
    del kept[FACE_DOWN]
    return f"keeps your {card_name(max(kept))} for later" if kept else ""


def _one_short(start: State, best: State, played: State) -> str:
    mine, instead = ([claim for claim in _me(state, start).tableau if len(claim.left) == 1] for state in (best, played))
    if not mine or instead or _completes(start, played, best):
        return ""
    return f"leaves the {mine[0].card.points}-point objective only {a(mine[0].left[0])} bug short"


def _objective_taken(start: State, best: State, played: State) -> str:
    had = len(_me(start, start).tableau)
    mine, instead = _me(best, start).tableau[had:], _me(played, start).tableau[had:]
    if len(mine) > len(instead) and start.achievement_deck:
        return f"takes {'another' if instead else 'an'} objective, which brings a card"
    late = start.goal - start.track <= 2 * max(D4)
    if late and not mine and len(instead) == 1 and instead[0].needs:
        track = f"with the track at {start.track} of {start.goal}"
        return f"does not risk {PENALTY} points on an objective {count(len(instead[0].left), 'bug')} short, {track}"
    return ""


def _nearer(start: State, best: State, played: State) -> str:
    mine, instead = _me(best, start), _me(played, start)
    short, short_instead = _to_catch(mine).total(), _to_catch(instead).total()
    if len(mine.tableau) != len(instead.tableau) or not 0 < short < short_instead:
        return ""
    return f"leaves {count(short, 'bug')} to catch for your objectives, not {short_instead}"


def _kept_bugs(start: State, best: State, played: State) -> str:
    mine, instead = _me(best, start), _me(played, start)
    kept = Counter(mine.stash) - Counter(instead.stash)
    if not kept or len(mine.tableau) >= len(instead.tableau):
        return ""
    return f"keeps {bugs_name(kept.elements())} in the stash, not yet tied to an objective"


def _catches(state: State, seat: int) -> tuple[int, int]:
    """The bugs that a seat could walk to and eat in one turn, in the color that it has: those it needs, and all."""
    food = Counter(bug for way in ways(view(state, None), seat, ACTIONS).values() for bug in way.food)
    return (food & _to_catch(state.chameleons[seat])).total(), food.total()


def _some(number: int, thing: str) -> str:
    return count(number, thing) if number else f"no {thing}"


def _in_reach(start: State, best: State, played: State) -> str:
    (needed, food), (needed_instead, food_instead) = (_catches(state, start.active) for state in (best, played))
    if needed > needed_instead:
        return f"leaves {count(needed, 'needed bug')} within your reach, against {needed_instead or 'none'}"
    if needed == needed_instead and food > food_instead:
        return f"leaves {count(food, 'bug')} within your reach, against {food_instead or 'none'}"
    return ""


def _wanted_color(start: State, best: State, played: State) -> str:
    mine, instead = (
        [color for color in me.colors if color in _to_catch(me)] for me in (_me(best, start), _me(played, start))
    )
    return f"leaves you wearing {listed(mine)}, which you then need" if mine and not instead else ""


def _denied(start: State, best: State, played: State) -> str:
    rival = (start.active + 1) % len(start.chameleons)
    (needed, food), (needed_instead, food_instead) = (_catches(state, rival) for state in (best, played))
    if needed < needed_instead:
        return f"leaves the next player {_some(needed, 'needed bug')} within reach, against {needed_instead}"
    if needed == needed_instead and food + 1 < food_instead:
        return f"leaves the next player {_some(food, 'bug')} within reach, against {food_instead}"
    return ""
