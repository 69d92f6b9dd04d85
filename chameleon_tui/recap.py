"""What the others did since a player's last turn, in a sentence each."""

from collections.abc import Sequence

from engine.chameleon import events as e
from engine.chameleon.events import Event
from engine.chameleon.words import color_name, describe
from engine.game import Names
from engine.words import count


def turn_start(log: Sequence[Event], end: int) -> int:
    """Where the turn that holds the event before `end` began."""
    return next((at for at in range(end - 1, -1, -1) if isinstance(log[at], e.TurnBegan)), 0)


def _deeds(events: Sequence[Event]) -> list[str]:
    """Only what bears on the next player's plans, so that three turns fit a small window."""
    deeds = [f"now {color_name(event.card)}" for event in events if isinstance(event, e.ColorChanged)][-1:]
    deeds += [f"to {event.to}" for event in events if isinstance(event, e.Walked)][-1:]
    snakes = {event.color: event.to for event in events if isinstance(event, e.SnakeMoved)}
    deeds += [f"{color} snake to {to}" for color, to in snakes.items()]
    fed = [event for event in events if isinstance(event, e.Fed)]
    claims = [event.claim for event in fed if event.claim]
    points = sum(claim.card.points for claim in claims if not claim.needs)
    points += sum(event.card.points for event in events if isinstance(event, e.Played))
    eaten, taken = sum(event.source == "eat" for event in fed), sum(claim.filled == 1 for claim in claims)
    tallies = ((eaten, f"ate {eaten}"), (taken, f"took {count(taken, 'offer')}"), (points, f"scored {points}"))
    return deeds + [deed for number, deed in tallies if number]


def recap(log: Sequence[Event], names: Names) -> list[str]:
    """The others' last turns, then any news of the ending, then what has happened in this turn."""
    end = start = turn_start(log, len(log))
    turns: list[str] = []
    news: list[Event] = []
    while end and len(turns) < len(names) - 1:
        begun = turn_start(log, end)
        events, end = log[begun:end], begun
        turns.insert(0, f"{names[getattr(events[0], 'seat', 0)]}: {', '.join(_deeds(events)) or 'stayed put'}.")
        news[:0] = [event for event in events if isinstance(event, e.StallNear | e.EndCame)]
    latest = list({type(event): event for event in news}.values())
    return turns + [describe(event, names) for event in (*latest, *log[start + 1 :])]
