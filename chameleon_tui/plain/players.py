"""Answers about the players and their cards."""

from collections import Counter
from collections.abc import Sequence

from chameleon_tui.menus import Menus, card_line
from engine.chameleon import words
from engine.chameleon.cards import Claim, Objective
from engine.chameleon.view import ChameleonView, View
from engine.game import Refusal
from engine.words import by_name, count, listed, upper_first
from tabletop_tui.plain.grammar import Answer
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.choices import Entry

from .arguments import own_seat, seats_by_name, seats_meant, whose


def _numbered(lines: Sequence[str], number: int, thing: str) -> list[str]:
    if not 1 <= number <= len(lines):
        raise Refusal(f"There is no such {thing}: there {'is' if len(lines) == 1 else 'are'} {len(lines) or 'none'}.")
    return [lines[number - 1]]


def _in_order(claim: Claim) -> str:
    """`red, then blue, green`."""
    return ", ".join(claim.left).replace(", ", ", then ", 1)


def _claim(number: int, claim: Claim) -> str:
    """In the order in which it fills."""
    state = f"needs {_in_order(claim)}" if claim.left else "is complete"
    return f"objective {number} {state}; {words.objective_name(Objective(claim.order, claim.card.points))}."


def tableau(name: str, me: ChameleonView) -> list[str]:
    return [f"{name}'s {_claim(number, claim)}" for number, claim in enumerate(me.tableau, 1)]


def needs(name: str, me: ChameleonView) -> list[str]:
    lines = [
        f"objective {number} needs {_in_order(claim)}, for {count(claim.card.points, 'point')}."
        for number, claim in me.open_claims
    ]
    if not lines:
        return [f"{name} has no {'unfinished ' * bool(me.tableau)}objectives."]
    return [f"{name}'s {lines[0]}", *map(upper_first, lines[1:])]


def need(asked: Asked) -> list[str]:
    return [line for seat in whose(asked) for line in needs(asked.now.names[seat], asked.now.view.chameleons[seat])]


def objectives(asked: Asked) -> Answer:
    view, names = asked.now.view, asked.now.names
    if "offer" in asked.words:
        return offered(view)
    lines = [line for seat in whose(asked) for line in tableau(names[seat], view.chameleons[seat])]
    if asked.numbers and not seats_by_name(asked):  # A name may hold a number too.
        return _numbered(lines, asked.numbers[0], "objective")
    return (lines if lines and asked.in_full else need(asked)) + offered(view, asked.in_full) * (not seats_meant(asked))


def offered(view: View, in_full: bool = True) -> list[str]:
    offers = enumerate(view.objective_offers, 1)
    lines = [
        f"Offer {number}: {words.objective_name(card)}."
        if in_full
        else f"Offer {number} is {' '.join(card.bugs)} for {card.points}."
        for number, card in offers
    ]
    return lines or ["No objective is on offer."]


def colors(view: View) -> list[str]:
    return [f"Colors on offer: {', '.join(map(words.color_name, view.color_offers)) or 'none'}."]


def offers(asked: Asked) -> Answer:
    view = asked.now.view
    if asked.numbers:
        return _numbered(offered(view)[: len(view.objective_offers)], asked.numbers[0], "offer")
    return colors(view) if "colors" in asked.words else offered(view) + colors(view)


def _stash(me: ChameleonView) -> str:
    return words.bugs_name(me.stash) or "empty"


def stash(asked: Asked) -> Answer:
    return [f"{asked.now.names[seat]}'s stash: {_stash(asked.now.view.chameleons[seat])}." for seat in whose(asked)]


def whereabouts(name: str, me: ChameleonView) -> str:
    return f"{name} is {words.color_name(me.colors)} on {me.space}"


def player(name: str, me: ChameleonView) -> str:
    goals = f" Goals: {listed(map(words.card_name, me.goals))}." if me.goals else ""
    return (
        f"{name}: {words.color_name(me.colors)}, on {me.space}, {count(me.score, 'point')}, "
        f"{count(me.cards, 'card')}. Stash: {_stash(me)}.{goals}"
    )


def players(asked: Asked) -> list[str]:
    return list(map(player, asked.now.names, asked.now.view.chameleons))


def progress(view: View) -> str:
    return f"{upper_first(words.progress(view))}."


def moment(asked: Asked) -> str:
    """Whose turn it is, and any decision that is open."""
    now = asked.now
    view, name = now.view, now.names[now.view.active]
    if view.ending:
        return f"{name}'s last chance." if view.last_chances else f"The game is over: {now.verdict}."
    pending = {
        "scare": f" Bugs are scared on {view.scare}.",
        "peek": f" The deck shows {words.color_name(view.peeked or ())}.",
        "wait": f" Lying in wait, for up to {count(view.waits_left, 'more bug')}.",
        "vote": " A vote to finish early is open.",
    }
    return f"{name} to play, {count(view.actions, 'action')} left.{pending.get(view.decision, '')}"


def status(asked: Asked) -> Answer:
    now, seat = asked.now, own_seat(asked)
    return [f"{moment(asked)} {progress(now.view)}", player(now.names[seat], now.view.chameleons[seat])]


def score(asked: Asked) -> Answer:
    view, names = asked.now.view, asked.now.names
    scores = sorted(
        ((me.score, name) for name, me in zip(names, view.chameleons, strict=True)), key=lambda pair: -pair[0]
    )
    leaders = [name for points, name in scores if points == scores[0][0]]
    lead = (
        f"{leaders[0]} leads by {scores[0][0] - scores[1][0]}."
        if len(leaders) == 1
        else f"{listed(leaders)} are level."
    )
    short = [" ".join(f"{name}: {count(points, 'point')}." for points, name in scores)]
    lead = f"{asked.now.verdict}." if asked.now.result else lead
    return [lead, *(by_name(names, words.scoring(view)) if asked.in_full else short), progress(view)]


def hand(asked: Asked) -> Answer:
    if not asked.now.mine:  # Only a finished game's replay shows a hand.
        shown: View = asked.now.view
        if shown.seat is None:
            raise Refusal("The hands are secret.")
        return [f"{asked.now.names[shown.seat]}'s hand: {listed(map(words.card_name, shown.hand)) or 'empty'}."]
    named, own = seats_by_name(asked), own_seat(asked)
    if named not in ([], [own]):
        raise Refusal(f"Only {asked.now.names[own]}'s hand can be opened now.")
    if not (asked.hand_open or named or set(asked.words) <= {"in", "my", "hand"}):  # As in `my cards are bad`.
        raise Refusal("To hear your cards, type hand alone, once the others look away.")
    secrets = asked.secrets()
    menus = Menus(secrets.view, secrets.moves, asked.now.names)
    lines = [
        f"{copies} of " * (copies > 1) + card_line(card, bool(menus.plays(card)))
        for card, copies in Counter(secrets.view.hand).items()
    ] or ["You hold no cards."]
    plays = menus.cards()
    return Entry("", children=plays, question="\n".join(lines)) if plays else lines
