"""A review in sentences, for both front ends."""

from engine.review import NOTABLE, Better, Chances, Review, Turn
from engine.words import upper_first

SWING_HEADINGS = ("own choices", "rivals' choices", "dice and draws")


def percent(chance: float) -> str:
    """Never 0% or 100% while the game is still open."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def signed(change: float) -> str:
    return f"{round(change * 100):+}%" if round(change * 100) else "0%"


def chances(review: Review, each: Chances) -> str:
    return ", ".join(f"{name} {percent(chance)}" for name, chance in zip(review.names, each, strict=True))


def title(review: Review, turn: Turn) -> str:
    named = f"Turn {turn.number}, {review.names[turn.seat]}"
    return f"{named}, last chance" if turn.last_chance else named


def progress(review: Review) -> str:
    return f"Judged {review.judged} of {len(review.turns)} turns."


def cost(turn: Turn) -> str:
    if not turn.verdict:
        return "Not judged yet."
    if turn.loss >= NOTABLE:
        return f"It gave away {turn.loss:.0%} of a win."
    return "Nothing clearly better was found."


def why(better: Better) -> str:
    return f"A better line {better.reason}:"


def praise(review: Review, turn: Turn) -> str:
    flawless = "" if turn.better else ", and nothing clearly better was to be had"
    return f"Well played! {review.names[turn.seat]} {turn.earned}{flawless}."


def swings(review: Review) -> dict[str, tuple[str, ...]]:
    """By seat, under their headings."""
    each = [review.swing(seat) for seat in range(len(review.players))]
    rows = zip(*((swing.own_choices, swing.rivals_choices, swing.luck) for swing in each), strict=True)
    return {heading: tuple(map(signed, row)) for heading, row in zip(SWING_HEADINGS, rows, strict=True)}


def turning_point(review: Review) -> str:
    """The turn in which a winner became the favorite for good."""
    seat, course = review.result.winners[0], review.course
    behind = [at for at, each in enumerate(course) if each[seat] < max(each)]
    if not behind:
        return f"{review.names[seat]} was the favorite from the first turn to the last."
    before, after = (percent(course[at][seat]) for at in (behind[-1], behind[-1] + 1))
    number = review.turns[behind[-1]].number
    return f"The game turned on turn {number}: {review.names[seat]} went from {before} to {after}."


def played(review: Review, turn: Turn) -> str:
    moves = f"{upper_first(turn.played)}."
    return f"{moves} In all, {review.names[turn.seat]} {turn.earned}." if turn.earned else moves


def trying(saved: bool) -> str:
    return f"A new game from here, with new dice. It {'does not count in the records' if saved else 'is not saved'}."
