"""The questions that a player can ask, and the two ways to tell the whole board."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from engine.chameleon import words
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS
from engine.game import Refusal
from engine.words import count, listed, quoted
from tabletop_tui.plain.grammar import PLAYER, Answer, Command
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.seat import AnyUpdate

from . import places, players
from .arguments import own_seat

_WHOLE_LISTS = ("need", "objectives", "offers", "stash", "space", "near", "where", "route", "hand")
"""The questions whose answer says something of a color by leaving it out."""


def _checked(name: str, run: Callable[[Asked], Answer]) -> Callable[[Asked], Answer]:
    """An answer must name every color, number and rival of its question. Otherwise it answers another question."""

    def answer(asked: Asked) -> Answer:
        told = run(asked)
        if not isinstance(told, list) or asked.words[:1] in (["best"], ["lands"]):
            return told
        named = [word for word in asked.words if word in COLORS or word.isdecimal()]
        seats = {int(word[1:]) for word in asked.words if word.startswith(PLAYER)} - {own_seat(asked.now)}
        if name != "status":  # To say whose turn it is says whose it is not.
            named += [asked.now.names[seat] for seat in seats]
        text = " ".join(told)
        unused = [word for word in dict.fromkeys(named) if not re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", text)]
        if unused and name in _WHOLE_LISTS and set(unused) <= set(COLORS):
            return told if asked.in_part else [*told, f"So no {listed(unused, 'or')}."]
        if unused:
            raise Refusal(f"There is no answer that takes {listed(map(quoted, unused))} into account. Ask without it.")
        return told

    return answer


def _supply(asked: Asked) -> list[str]:
    return [f"Supply: {', '.join(f'{asked.now.view.supply[color]} {color}' for color in COLORS)}."]


def _pieces(now: AnyUpdate) -> list[str]:
    seats = zip(now.names, now.view.chameleons, strict=True)
    chameleons = " ".join(f"{players.whereabouts(name, me)}." for name, me in seats)
    return [chameleons, *places.bugs(now.view), *places.snakes(now.view)]


def puzzle(now: AnyUpdate) -> list[str]:
    """The pieces, what the learner has, and what is on offer."""
    view, me = now.view, now.view.me
    hand = [words.card_name(card) + (f" ({count(card.points, 'point')})" if card.points else "") for card in view.hand]
    return [
        *_pieces(now),
        *(players.needs(now.names[view.active], me) if me.tableau else []),
        *([] if view.ending else players.offered(view)),
        *([f"Stash: {words.bugs_name(me.stash)}."] if me.stash else []),
        *([f"Hand: {listed(hand)}."] if hand else []),
        *players.colors(view),
    ]


def _board(asked: Asked) -> Answer:
    view = asked.now.view
    seats = list(zip(asked.now.names, view.chameleons, strict=True))
    if not asked.in_full:
        return _pieces(asked.now)
    return [
        f"{players.moment(asked)} {players.progress(view)}",
        *(players.player(name, me) for name, me in seats),
        *(places.contents(asked, space) for space in SPACES),
        *players.offered(view),
        *players.colors(view),
        *(line for name, me in seats for line in players.tableau(name, me)),
        *_supply(asked),
    ]


_QUESTIONS: dict[str, list[Command[Asked]]] = {
    "places": [
        Command("board", "the chameleons, bugs and snakes; board all tells the whole position", _board),
        Command(
            "food [as COLOR] [from N]",
            "what you can eat within reach, and what to type for it",
            places.food,
            yields=True,
        ),
        Command("near [SPACE]", "your space and those around it", places.near, ("look", "around", "neighbors")),
        Command("space N", "what is on a space, and what it touches", places.space, ("here",)),
        Command("where COLOR", "how far that color's bugs and snake are; or a player", places.where, ("me",)),
        Command("route [from N] to N", "the way to a space", places.route, ("path", "way", "distance"), yields=True),
        Command("reach [as COLOR]", "the spaces that you can walk to", places.reach),
        Command("map", "how the spaces are numbered", lambda _: places.MAP),
    ],
    "questions": [
        Command("status", "whose turn it is, and how you stand", players.status, yields=True),
        Command(
            "need [NAME]", "the bugs that your objectives lack, or a player's", players.need, ("needs",), yields=True
        ),
        Command(
            "objectives [NAME]", "yours and those on offer; or a player's, or all", players.objectives, ("tableau",)
        ),
        Command("offers [N]", "the objectives and colors on offer, or one objective", players.offers),
        Command("hand", "your cards, and how they can be played", players.hand, ("cards",)),
        Command("stash [NAME]", "your stash, or a player's", players.stash, yields=True),
        Command("players", "everyone's color, space, score and stash", players.players),
        Command(
            "score [all]",
            "who leads, and the track; or how the scores add up",
            players.score,
            ("scores", "points"),
        ),
        Command("decks [COLOR]", "the cards that are left, and the odds of a look", players.decks, ("deck", "odds")),
        Command("supply", "the bugs left in the supply", _supply),
    ],
}
QUESTIONS = {
    title: [replace(command, run=_checked(command.name, command.run)) for command in commands]
    for title, commands in _QUESTIONS.items()
}
