"""Answers about the position."""

from collections import Counter
from collections.abc import Iterable

from chameleon_tui.menus import Menus, card_line
from engine.chameleon import words
from engine.chameleon.board import NEIGHBORS, SPACES, distance
from engine.chameleon.cards import COLORS, Claim
from engine.chameleon.food_chain import snake_against
from engine.chameleon.view import ChameleonView, View
from engine.game import Refusal
from engine.words import count, listed, upper_first
from tabletop_tui.plain.voice import Answer, Asked, Command
from tabletop_tui.session.choices import Entry

from .said import Said

MAP = [
    "The outer ring is a clock face: spaces 1 to 12, with 12 at the top and 6 at the bottom.",
    "The middle ring is 13 to 18: 13 is inside 12 o'clock, 14 inside 2, 15 inside 4, 16 inside 6, "
    "17 inside 8 and 18 inside 10.",
    "An even hour touches one middle space. An odd hour touches the two that it lies between.",
    "The center is 19, and touches the whole middle ring.",
]


def _own_seat(asked: Asked) -> int:
    now = asked.now
    return now.mine[0] if len(now.mine) == 1 else int(now.view.active if now.actor is None else now.actor)


def _space(asked: Asked, space: int) -> str:
    return f"Space {space}: {words.space_contents(asked.now.view, space, asked.now.names)}."


def _claim(number: int, claim: Claim) -> str:
    state = f"needs {', then '.join(claim.left)}" if claim.left else "complete"
    return f"objective {number} {state}; {words.objective_name(claim.card)}."


def _tableau(name: str, me: ChameleonView) -> list[str]:
    lines = [f"{name}'s {_claim(number, claim)}" for number, claim in enumerate(me.tableau, 1)]
    return lines or [f"{name} has no objectives."]


def _player(name: str, me: ChameleonView) -> str:
    goals = f" Goals: {listed(map(words.card_name, me.goals))}." if me.goals else ""
    return (
        f"{name}: {words.color_name(me.colors)}, on {me.space}, {count(me.score, 'point')}, "
        f"{count(me.cards, 'card')}. Stash: {words.bugs_name(me.stash) or 'empty'}.{goals}"
    )


def _offers(view: View) -> list[str]:
    offers = enumerate(view.objective_offers, 1)
    return [f"Offer {number}: {words.objective_name(card)}." for number, card in offers] or [
        "No objective is on offer."
    ]


def _colors(asked: Asked) -> list[str]:
    return [f"Colors on offer: {', '.join(map(words.color_name, asked.now.view.color_offers)) or 'none'}."]


def _on_offer(asked: Asked) -> Answer:
    return _colors(asked) if asked.words == ["colors"] else _offers(asked.now.view) + _colors(asked)


def _supply(asked: Asked) -> list[str]:
    return [f"Supply: {', '.join(f'{asked.now.view.supply[color]} {color}' for color in COLORS)}."]


def _track(view: View) -> str:
    return f"{upper_first(words.progress(view))}."


def _moment(view: View, name: str) -> list[str]:
    """Whose turn it is, and any decision that is open."""
    if view.ending:
        return [f"{name}'s last chance."] if view.last_chances else []
    pending = {
        "scare": f"Bugs are scared on {view.scare}.",
        "peek": f"The deck shows {words.color_name(view.peeked or ())}.",
        "wait": f"Lying in wait, for up to {count(view.waits_left, 'more bug')}.",
        "vote": "A vote to finish early is open.",
    }
    turn = f"{name} to play, {count(view.actions, 'action')} left."
    return [turn, pending[view.decision]] if view.decision in pending else [turn]


def _board(asked: Asked) -> Answer:
    view, names = asked.now.view, asked.now.names
    seats = list(zip(names, view.chameleons, strict=True))
    return [
        " ".join([*_moment(view, names[view.active]), _track(view)]),
        *(_player(name, me) for name, me in seats),
        *(_space(asked, space) for space in SPACES),
        *_offers(view),
        *_colors(asked),
        *(line for name, me in seats if me.tableau for line in _tableau(name, me)),
        *_supply(asked),
    ]


def _score(asked: Asked) -> Answer:
    return [*words.scoring(asked.now.view, asked.now.names), _track(asked.now.view)]


def _named_seats(asked: Asked, exactly: bool = False) -> list[int]:
    """The players that the words name."""
    names = ["".join(filter(str.isalnum, name.lower())) for name in asked.now.names]
    said = "".join(asked.words)
    if said not in names:
        said = "".join(word for word in asked.words if word not in ("is", "of", "for", "s"))
    exact = [seat for seat, name in enumerate(names) if name == said]
    if exact or exactly:
        return exact
    return [seat for seat, name in enumerate(names) if said == "all" or name.startswith(said)]


def _objectives(asked: Asked) -> Answer:
    view, names = asked.now.view, asked.now.names
    seats = _named_seats(asked) if asked.words else [_own_seat(asked)]
    if not seats:
        raise Refusal(f"Say whose: {listed([*names, 'all'], 'or')}.")
    tableaus = [line for seat in seats for line in _tableau(names[seat], view.chameleons[seat])]
    return tableaus if asked.words else tableaus + _offers(view)


def _players(asked: Asked, seats: Iterable[int] | None = None) -> list[str]:
    now = asked.now
    return [_player(now.names[seat], now.view.chameleons[seat]) for seat in seats or range(len(now.names))]


def _one_space(asked: Asked) -> Answer:
    spaces = Said(asked.words).spaces or [asked.now.view.chameleons[_own_seat(asked)].space]
    return [f"{_space(asked, space)} Next to {listed(NEIGHBORS[space])}." for space in spaces]


def _near(asked: Asked) -> Answer:
    view = asked.now.view
    me = view.chameleons[_own_seat(asked)]
    center = (Said(asked.words).spaces or [me.space])[0]
    around = (
        _space(asked, space) + " Blocked." * bool(snake_against(view, space, me.colors)) for space in NEIGHBORS[center]
    )
    return [f"Around {_space(asked, center).replace('Space', 'space', 1)}", *around]


def _snakes(asked: Asked) -> Answer:
    return [f"Snakes: {', '.join(f'{color} on {asked.now.view.snakes[color]}' for color in COLORS)}."]


def _where(asked: Asked) -> Answer:
    view: View = asked.now.view
    here = view.chameleons[_own_seat(asked)].space
    if not asked.words or asked.words[-1] in ("me", "i"):
        return _players(asked, [_own_seat(asked)])
    if asked.words[-1] == "snakes":
        return _snakes(asked)
    try:
        colors = Said([word for word in asked.words if word != "are"]).colors
    except Refusal:
        colors = []
    seats = _named_seats(asked, exactly=bool(colors))
    if seats:
        colors = [color for color in colors if color in asked.words]  # Bo is not blue and orange, but Violet is both.
    if not colors and not seats:
        raise Refusal("Say a color or a player, such as: where red.")
    lines = _players(asked, seats) if seats else []
    for color in colors:
        spaces = sorted(
            (space for space in SPACES if color in view.bugs[space]), key=lambda space: distance(here, space)
        )
        numbers = {space: view.bugs[space].count(color) for space in spaces}
        places = listed(f"{space} ({number} of them)" if number > 1 else space for space, number in numbers.items())
        lines.append(
            f"{color.title()} bugs, nearest first: {places or 'none'}. {color.title()} snake: {view.snakes[color]}."
        )
    return lines


def _hand(asked: Asked) -> Answer:
    if asked.now.mine and asked.words and _named_seats(asked, exactly=True) not in ([], [_own_seat(asked)]):
        raise Refusal(f"Only {asked.now.names[_own_seat(asked)]}'s hand can be opened now.")
    if not asked.now.mine:  # Only a finished game's replay shows a hand.
        shown: View = asked.now.view
        if shown.seat is None:
            raise Refusal("The hands are secret.")
        return [f"{asked.now.names[shown.seat]}'s hand: {listed(map(words.card_name, shown.hand)) or 'empty'}."]
    secrets = asked.secrets()
    menus = Menus(secrets.view, secrets.moves, asked.now.names)
    lines = [
        f"{copies} of " * (copies > 1) + card_line(card, bool(menus.plays(card)))
        for card, copies in Counter(secrets.view.hand).items()
    ] or ["You hold no cards."]
    plays = menus.cards()
    return Entry("", children=plays, question="\n".join(lines)) if plays else lines


QUESTIONS = [
    Command("board", "the whole position, which is long", _board),
    Command("near [SPACE]", "your space and those around it", _near, ("look", "around")),
    Command("space N", "what is on a space, and what it touches", _one_space, ("here",)),
    Command("where COLOR", "that color's bugs and snake; or name a player, or snakes", _where, ("me",)),
    Command("objectives [NAME]", "yours and those on offer; or a player's, or all", _objectives, ("tableau",)),
    Command("offers [colors]", "the objectives and colors on offer", _on_offer),
    Command("hand", "your cards, and how they can be played", _hand, ("cards",)),
    Command("players", "everyone's color, space and stash", _players, ("stash",)),
    Command("score", "the scores and the track", _score, ("track",)),
    Command("supply", "the bugs left in the supply", _supply),
    Command("map", "how the spaces are numbered", lambda _: MAP),
]
