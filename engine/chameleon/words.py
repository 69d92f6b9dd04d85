"""Names for pieces and cards, and the sentences that the log, plain mode and replays share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..game import Names
from ..words import a, count, listed, upper_first
from . import events as e
from .cards import Achievement, Color, ColorCard, Objective, in_rainbow_order
from .events import Event
from .food_chain import snake_against, snake_on
from .state import PENALTY, STALL_ROUNDS, Ending
from .view import ChameleonView, View

ENDINGS: dict[Ending, str] = {
    "track": "The track reached its end.",
    "all complete": "Every objective is complete.",
    "stalled": f"The game stalled: no bug went on an objective for {STALL_ROUNDS} rounds.",
    "early": "The players agreed to finish early.",
}


def color_name(card: ColorCard) -> str:
    return "-".join(card)


def bugs_name(bugs: Iterable[Color]) -> str:
    """`2 red bugs and a blue bug`."""
    counted = Counter(in_rainbow_order(tuple(bugs)))
    return listed(a(f"{bug} bug") if number == 1 else f"{number} {bug} bugs" for bug, number in counted.items())


def objective_name(card: Objective) -> str:
    return f"{' '.join(card.bugs)} ({count(card.points, 'point')})"


def card_name(card: Achievement) -> str:
    return " ".join((card.kind.title(), *card.colors))


def card_effect(card: Achievement) -> str:
    points = count(card.points, "point")
    return {
        "hide": f"{points} when you share a space with the {listed(card.colors)} snake.",
        "gather": f"{points} when one space next to yours holds {listed(card.colors)} bugs.",
        "wild": "Take a bug of any color from the supply.",
        "move bug": "Move any bug one space.",
        "extra action": "Take one more main action this turn.",
        "sneak": "Move onto a snake that you do not match. The move costs its action.",
    }[card.kind]


def space_contents(view: View, space: int, names: Names, with_colors: bool = True) -> str:
    """All that is on a space, however crowded."""
    things = [
        f"{names[seat]} ({color_name(me.colors)}{', sneaking' if me.sneak else ''})" if with_colors else names[seat]
        for seat, me in enumerate(view.chameleons)
        if me.space == space
    ]
    if snake := snake_on(view, space):
        things.append(f"the {snake} snake")
    if view.bugs[space]:
        things.append(bugs_name(view.bugs[space]))
    return ", ".join(things) or "empty"


def _fed(event: e.Fed, name: str) -> str:
    bug, claim = a(f"{event.color} bug"), event.claim
    got = {
        "eat": f"ate {bug}",
        "stash": f"placed {bug} from the stash",
        "trade": f"traded 2 {event.pair} bugs for {bug}",
        "wild": f"took {bug}",
    }[event.source]
    if claim is None:
        return f"{name} {got} and stashed it."
    if not claim.needs:
        return f"{name} {got} and completed objective {event.number}: {count(claim.card.points, 'point')}!"
    if claim.filled == 1:
        taken = objective_name(Objective(claim.order, claim.card.points))
        return f"{name} {got} and took objective {event.number}, {taken}."
    return f"{name} {got}; objective {event.number} needs {claim.needs} next."


def describe(event: Event, names: Names) -> str:
    name = names[getattr(event, "seat", 0)]
    match event:
        case e.TurnBegan():
            return f"{name}'s {'last chance' if event.last_chance else 'turn'}."
        case e.BugRolled(space=None):
            return f"No new bug: the supply has no {event.color} ones."
        case e.BugRolled(waited=True):
            return f"{name} lay in wait: {a(event.color)} bug landed on {event.space}."
        case e.BugRolled():
            return f"New {event.color} bug on {event.space}."
        case e.Walked():
            return f"{name} moved to {event.to}."
        case e.SnakeMoved():
            return f"{name} moved the {event.color} snake to {event.to}."
        case e.ColorChanged():
            return f"{name} turned {color_name(event.card)}."
        case e.Peeked():
            return f"{name} looked at the deck: {color_name(event.card)}."
        case e.Discarded():
            return f"{name} discarded {color_name(event.card)}."
        case e.Reshuffled():
            return "The color discards became the deck."
        case e.StoppedWaiting():
            return f"{name} stopped waiting."
        case e.Scared():
            return f"{listed(names[seat] for seat in event.by)} scared {bugs_name(event.bugs)} on {event.space}."
        case e.Fled():
            return f"{upper_first(bugs_name(event.bugs))} fled to {event.to}."
        case e.Fed():
            return _fed(event, name)
        case e.Drew():
            return f"{name} drew {card_name(event.card) if event.card else 'an achievement'}."
        case e.Played():
            points = f": {count(event.card.points, 'point')}!" if event.card.colors else "."
            return f"{name} played {card_name(event.card)}{points}"
        case e.BugMoved():
            return f"{upper_first(a(event.color))} bug went from {event.start} to {event.to}."
        case e.Gathered():
            return f"The bugs gathered on {event.space} returned to the supply."
        case e.ColorOffered():
            return f"Color on offer: {color_name(event.card)}."
        case e.ObjectiveOffered():
            return f"Objective on offer: {objective_name(event.card)}."
        case e.TrackAdvanced():
            return f"Track: {min(event.track, event.goal)} of {event.goal}, after a roll of {event.roll}."
        case e.LastRound():
            players = listed(names[seat] for seat in event.seats)
            return f"Last round: the game ends once {players} {'has' if len(event.seats) == 1 else 'have'} had a turn."
        case e.StallNear():
            return f"The game ends in {count(event.rounds_left, 'round')} unless a bug goes on an objective."
        case e.FinishProposed():
            return f"{name} proposes to finish early."
        case e.Withdrew():
            return f"{name} withdrew the proposal to finish early."
        case e.Voted():
            return f"{name} {'agrees to finish' if event.yes else 'wants to play on'}."
        case e.EndCame():
            return f"{ENDINGS[event.ending]} Everyone gets a last chance."


def progress(view: View) -> str:
    last = " (the last)" if view.last_round else ""
    return f"round {view.round}{last}, track {min(view.track, view.goal)} of {view.goal}"


def score_parts(me: ChameleonView) -> str:
    """`objectives 3 + 5, goals 1, 1 unfinished -2`."""
    done = [str(claim.card.points) for claim in me.tableau if not claim.needs]
    unfinished = len(me.tableau) - len(done)
    parts = [f"objectives {' + '.join(done)}" if done else "no objective completed"]
    if me.goals:
        parts.append(f"goals {' + '.join(str(goal.points) for goal in me.goals)}")
    if unfinished:
        parts.append(f"{unfinished} unfinished -{PENALTY * unfinished}")
    return ", ".join(parts)


def score_pad(view: View) -> dict[str, Sequence[int]]:
    """What gave points or cost them, and how many to each seat."""
    seats = view.chameleons
    return {
        "Objectives": [sum(claim.card.points for claim in me.tableau if not claim.needs) for me in seats],
        "Goals": [sum(goal.points for goal in me.goals) for me in seats],
        "Unfinished": [-PENALTY * len(me.open_claims) for me in seats],
    }


def scoring(view: View) -> list[str]:
    return [f"{count(me.score, 'point')} ({score_parts(me)})." for me in view.chameleons]


def ending(view: View) -> str:
    if view.ending == "track" and view.last_seat is not None:
        return "The track reached its end, and all have had equal turns."
    return ENDINGS[view.ending] if view.ending else ""


def peek_note(view: View) -> str:
    """Why the card from the deck cannot be kept, if it cannot."""
    snake = snake_against(view, view.me.space, view.peeked, view.me.sneak) if view.peeked else None
    return f"The {snake} snake on your space would see you in that color, so it must be discarded." if snake else ""
