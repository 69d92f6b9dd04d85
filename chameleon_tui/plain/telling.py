"""What has happened, in as few words as a decision needs."""

from collections.abc import Sequence

from chameleon_tui import recap
from engine.chameleon import events as e
from engine.chameleon.events import Event
from engine.chameleon.view import View
from engine.chameleon.words import card_effect, describe
from engine.game import Names
from engine.words import listed, spoken
from tabletop_tui.session.seat import AnyUpdate

_FOR_EVERYONE = (e.FinishProposed, e.Withdrew, e.Voted, e.StallNear, e.EndCame)
_UPKEEP = (e.ColorOffered, e.ObjectiveOffered, e.TrackAdvanced, e.Reshuffled)


def in_full(event: Event, names: Names) -> str:
    explained = f" It says: {card_effect(event.card)}" if isinstance(event, e.Drew) and event.card else ""
    return describe(event, names) + explained


def _played_here(now: AnyUpdate, seat: int | None) -> bool:
    return seat is not None and seat in now.mine and not now.players[seat].bot


def _own(events: Sequence[Event], names: Names) -> list[str]:
    """A player's own events, with a walk of several steps as one."""
    lines: list[str] = []
    passed: list[int] = []
    for event, following in zip(events, [*events, None][1:], strict=True):
        if isinstance(event, e.Walked) and isinstance(following, e.Walked):
            passed.append(event.to)
        elif isinstance(event, e.Walked) and passed:
            lines.append(f"{names[event.seat]} moved to {event.to}, by way of {listed(passed)}.")
            passed = []
        elif not isinstance(event, _UPKEEP) and not (isinstance(event, e.BugRolled) and not event.waited):
            lines.append(in_full(event, names))
    return lines


def briefly(now: AnyUpdate, log: Sequence[Event]) -> list[str]:
    """An update's events. A rival's turn is one sentence as it ends, and the changes nearby open one's own."""
    view: View = now.view
    events, names = now.events, now.names

    def told(events: Sequence[Event], seat: int | None) -> list[str]:
        return _own([each for each in events if _played_here(now, seat) or isinstance(each, _FOR_EVERYONE)], names)

    begins = [at for at, event in enumerate(events) if isinstance(event, e.TurnBegan)]
    if not begins:
        return told(events, view.active)
    # A set position has no turn in its log.
    seat = next((event.seat for event in reversed(log[: now.kept]) if isinstance(event, e.TurnBegan)), now.mover)
    changes = recap.recap(log, view, view.active)
    ended = [turn for turn in changes.turns if not _played_here(now, turn.seat) and (turn.seat == seat or begins[1:])]
    lines = [spoken(recap.turn_words(turn, view, names, recap.BRIEF)) for turn in ended]
    lines += told(events[: begins[-1]], seat) + told([events[begins[-1]]], view.active)
    if _played_here(now, view.active):
        changes.turns, changes.news = [], []
        lines += [" ".join(map(spoken, recap.sentences(changes, view, names, brief=True)))]
    return [line for line in (*lines, *told(events[begins[-1] + 1 :], view.active)) if line]


def since(now: AnyUpdate, log: Sequence[Event]) -> list[str]:
    """All that the others have done since the listener's last turn."""
    view: View = now.view
    seat = now.mine[0] if len(now.mine) == 1 else view.active
    changes = recap.recap(log, view, seat)
    # Someone who has yet to move has not stayed put.
    changes.turns = [turn for turn in changes.turns if now.result or turn != recap.Turn(view.active)]
    return list(map(spoken, recap.sentences(changes, view, now.names)))


def this_turn(now: AnyUpdate, log: Sequence[Event]) -> list[str]:
    """The turn so far, if it is the listener's."""
    starts = recap.turn_starts(log, 1)
    return _own(log[starts[0] :], now.names) if starts and _played_here(now, now.view.active) else []
