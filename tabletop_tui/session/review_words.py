"""A review in sentences, for both front ends."""

from collections.abc import Iterator
from itertools import product

from engine.game import Names
from engine.review import NOTABLE, Better, Chances, Judgment, Review, Turn
from engine.words import count, listed, upper_first

SWING_HEADINGS = ("own choices", "rivals' choices", "dice and draws")
OWN_CHOICES = "Own choices cover every turn: what was given away, and the gains and losses that no move is faulted for."
_LONGEST_REMINDER = 120
_ALL_BUT_LOST = 0.05
"""With less of a chance, even a wasted turn loses too little to get advice."""


def points(chance: float) -> int:
    """The chance in percent: never 0 or 100 while the game is still open."""
    return round(100 * (chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)))


def percent(chance: float) -> str:
    return f"{points(chance)}%"


def signed(change: float) -> str:
    return f"{round(change * 100):+}%" if round(change * 100) else "0%"


def chances(review: Review, each: Chances) -> str:
    return ", ".join(f"{name} {percent(chance)}" for name, chance in zip(review.names, each, strict=True))


def when(turn: Turn) -> str:
    return "Last chance" if turn.last_chance else f"Round {turn.round}"


def _mover(review: Review, turn: Turn) -> str:
    return f"a bot for {review.names[turn.seat]}" if turn.stand_in else review.names[turn.seat]


def title(review: Review, turn: Turn) -> str:
    return f"{when(turn)}, {_mover(review, turn)}"


def progress(review: Review) -> str:
    return f"Judged {review.judged} of {len(review.turns)} turns."


def _went(review: Review, turn: Turn, seat: int) -> str:
    before, after = percent(turn.win_chances[seat]), percent(review.after(turn)[seat])
    return f"stayed at {before}" if before == after else f"went from {before} to {after}"


def course(review: Review, turn: Turn) -> str:
    """What became of the player's chance in the turn, in parts that add up to the change as it is shown."""
    seat = turn.seat
    went = f"{review.names[seat]}'s chance {_went(review, turn, seat)}"
    luck, loss = round(100 * turn.luck(seat)), points(turn.loss) if turn.better else 0
    if not (luck or loss):
        return f"{went}."
    rest = points(review.after(turn)[seat]) - points(turn.win_chances[seat]) - luck + loss
    parts = {
        "from dice and draws": luck,
        "given away": -loss,
        "that no move is faulted for" if rest < 0 else "from the rest of the play": rest,
    }
    return f"{went}: {listed(f'{change:+}% {cause}' for cause, change in parts.items() if change)}."


def cost(turn: Turn) -> str:
    if not turn.verdict:
        return "Not judged yet."
    if turn.better:
        return f"It gave away {percent(turn.loss)} of a win against the best line."
    if turn.win_chances[turn.seat] < _ALL_BUT_LOST:
        return "There was little left to lose."
    return "Nothing clearly better was found." if turn.verdict.choices.loss < NOTABLE else "It cost next to nothing."


def reason(better: Better) -> str:
    return f"The better line {better.reason}."


def advice(better: Better) -> str:
    return f"{better.change} {reason(better)}"


def praise(review: Review, turn: Turn) -> str:
    return f"Well played! {review.names[turn.seat]} {turn.earned}, and nothing clearly better was found."


def swings(review: Review) -> dict[str, tuple[str, ...]]:
    """Each seat's swings, under their headings."""
    each = [review.swing(seat) for seat in range(len(review.players))]
    rows = zip(*((swing.own_choices, swing.rivals_choices, swing.luck) for swing in each), strict=True)
    return {heading: tuple(map(signed, row)) for heading, row in zip(SWING_HEADINGS, rows, strict=True)}


def _biggest_swing(review: Review) -> tuple[Turn, int]:
    """The turn in which a seat's chance moved furthest, by the figures that are shown, and that seat."""

    def size(moved: tuple[Turn, int]) -> tuple[int, int]:
        turn, seat = moved
        rise = points(review.after(turn)[seat]) - points(turn.win_chances[seat])
        return abs(rise), rise

    return max(product(review.turns, range(len(review.players))), key=size)


def turning_point(review: Review) -> str:
    turn, seat = _biggest_swing(review)
    mover = review.names[turn.seat]
    where = f"{mover}'s last chance" if turn.last_chance else f"round {turn.round}, on {mover}'s turn"
    swing = "The biggest swing on the board" if review.result.forfeits else "The biggest swing"
    return f"{swing} came in {where}: {review.names[seat]} {_went(review, turn, seat)}."


def turning_point_in_brief(review: Review, names: Names) -> str:
    turn, seat = _biggest_swing(review)
    before, after = percent(turn.win_chances[seat]), percent(review.after(turn)[seat])
    return f"Top swing: {when(turn).lower()}, {names[seat]} {before} to {after}."


def remarks(review: Review) -> list[str]:
    """What else settled the game, outside the players' own turns, and how far the figures can be trusted."""
    agreements = [
        f"{review.names[seat]} agreed to finish early in round {turn.round}, and {_went(review, turn, seat)}."
        for turn in review.turns
        for seat in turn.agreed
        if turn.win_chances[seat] - review.after(turn)[seat] >= NOTABLE
    ]
    return [*_absences(review), *agreements, *filter(None, [review.note])]


def _absences(review: Review) -> Iterator[str]:
    for seat, how in review.result.forfeits:
        name, chance = review.names[seat], percent(review.at_the_end[seat])
        if review.result.awarded:
            yield f"{name} {how}. The game stopped with their chance on the board at {chance}."
        else:
            yield f"{name} {how}, and ranks last. The chances are those on the board, which leave that out."
    for seat, name in enumerate(review.names):
        if turns := [turn for turn in review.turns if turn.stand_in and turn.seat == seat]:
            stood_in = f"{count(len(turns), 'turn')}, from round {turns[0].round}"
            yield f"A bot stood in for {name} in {stood_in}: its moves count among the rivals' choices."


def played(review: Review, turn: Turn) -> str:
    moves = f"{upper_first(turn.played)}."
    return f"{moves} In all, {_mover(review, turn)} {turn.earned}." if turn.earned else moves


def exercise(turn: Turn) -> str:
    """What is said of a turn that is to be played again. It gives nothing of the answer away."""
    assert turn.verdict
    said = f"This turn gave away {percent(turn.loss)} of a win."
    if turn.verdict.choices.retry_at != turn.at:
        return f"{said} Its first moves were not the main fault, and are made already."
    return f"{said} Last time: {turn.played}." if len(turn.played) <= _LONGEST_REMINDER else said


def second_try(before: Judgment, now: Judgment) -> str:
    """How the choices of an exercise compare with the best line, and with those of the game."""
    if now.loss < min(NOTABLE, before.retry_loss / 2):
        return "As good as the best line!"
    gained = before.retry_loss - now.loss >= min(NOTABLE, before.retry_loss / 4)
    said = "Better than before, but not the best." if gained else "No better than before."
    return f"{said} {advice(now.better)}" if now.better else said


def trying(saved: bool) -> str:
    return f"A new game from here, with new dice. It {'does not count in the records' if saved else 'is not saved'}."
