"""The sentences that the log, plain mode and replays share."""

from ..game import Names
from ..words import count, listed
from .components import BEADS, CREATURES, Creature
from .rules import Event, Leaped, Picked, Poured, RoundBegan, Won
from .state import LizardView


def plural(creature: Creature) -> str:
    return creature[:-1] + "ies" if creature.endswith("y") else creature + "s"


def creatures(number: int, creature: Creature) -> str:
    return count(number, creature, plural(creature)) if number else f"no {plural(creature)}"


def place(position: int) -> str:
    if position == 0:
        return "at the start"
    return "past the pink bead" if position == BEADS else f"past {count(position, 'bead')}"


def lead_lizard(event: Poured, names: Names) -> str:
    """What the Lead Lizard tile means. It is read after the leaps too, so the places are told in the past tense."""
    leads = listed(names[seat] for seat in event.leads)
    if not leads:
        return "All began the round level, so the Lead Lizard does not count."
    were, cards = ("was", "that card counts") if len(event.leads) == 1 else ("were", "their cards count")
    if event.mood == "happy":
        return f"Happy Lead Lizard: {leads} {were} last, which earns a bonus card."
    return f"Sad Lead Lizard: {leads} {were} first, so {cards} backward."


def leap(event: Leaped) -> str:
    """How far a lizard goes, and why."""
    why = creatures(event.count, event.creature) + (" on the bonus card" if event.kind == "bonus" else "")
    if event.to == event.start:
        return f"stays {'at the start' if event.to == 0 else f'on {event.to}'}: {why}"
    beads = f"back {event.start - event.to}" if event.kind == "sad" else event.count
    where = {0: "is at the start", BEADS: "finishes"}.get(event.to, f"is on {event.to}")
    return f"leaps {beads} for {why}, and {where}"


def describe(event: Event, names: Names) -> str:
    match event:
        case RoundBegan():
            return f"Round {event.round}. {names[event.shaker]} has the cup."
        case Picked():
            return f"{names[event.seat]} picked a card."
        case Poured():
            tiles = listed(creatures(event.faces.count(creature), creature) for creature in CREATURES)
            cards = ", ".join(f"{name} {pick}" for name, pick in zip(names, event.picks, strict=True))
            return f"Cards: {cards}. Tiles: {tiles}. {lead_lizard(event, names)}"
        case Leaped():
            return f"{names[event.seat]} {leap(event)}."
        case Won():
            return f"{names[event.seat]} is past the pink bead!"


def progress(view: LizardView) -> str:
    return f"round {view.round}, leader at {max(view.positions)} of {BEADS}"


def scoring(view: LizardView) -> list[str]:
    won = f"past the pink bead in round {view.round}."
    return [won if at == BEADS else f"{count(BEADS - at, 'bead')} from the finish." for at in view.positions]


def ending(view: LizardView) -> str:
    return f"The race took {count(view.round, 'round')}."
