"""Orders that put a bug somewhere: eating, placing, trading and the Wild."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon.cards import COLOR_NAMES, COLORS, MAX_DECK, WILD, Color
from engine.chameleon.moves import STASH, Target
from engine.chameleon.ranking import MoveRanking
from engine.chameleon.view import View
from engine.chameleon.words import describe
from engine.game import Refusal
from engine.words import count, listed
from tabletop_tui.plain.grammar import NotUnderstoodError
from tabletop_tui.plain.voice import Asked, FirstError
from tabletop_tui.session.choices import Entry

from .arguments import ANY_COLOR, Arguments, counted
from .narrowing import fits, legal, menus_for, narrowed, which

F = TypeVar("F", bound=m.Feeding)

PLACES = {"stash": "stash", "offer": "offer", "objective": "tableau", "finish": "tableau"}
ENDS = {"left": False, "right": True}
_SOURCES: dict[str, type[m.Feeding]] = {"eat": m.Eat, "stash": m.Place, "trade": m.Trade, "wild": m.Wild}
_USAGE = {m.Eat: "eat blue offer 2", m.Place: "place blue", m.Wild: "wild blue", m.Trade: "trade red blue"}
_ONE_LIST = rf"^(?:(?!{ANY_COLOR}).)*(?:{ANY_COLOR}(?: (?:bugs?|and|then|the|an?|my|both|\d))* ?)+(?!.*{ANY_COLOR})"
"""Where all the colors stand together, as in `the red and 2 blue bugs`, they are bugs for one place."""


def feed(kind: type[m.Feeding], asked: Asked) -> Entry:
    view = menus_for(asked).view
    kind, text = _as_before(asked, kind, " ".join(COLOR_NAMES.get(word, word) for word in asked.words))
    kind, text = _source(kind, text, view), text.replace("from stash", "")
    menus, trading = menus_for(asked, kind.from_hand), kind is m.Trade
    if two := re.fullmatch(rf".*({ANY_COLOR}) bugs 1 (.*) and (1|the other|the rest|the others) (.*)", text):
        text = f"{two[1]} {two[2]}"
        asked.sequel.then(
            f"{kind.__name__.lower()} {'all ' if two[3].endswith(('rest', 's')) else ''}{two[1]} {two[4]}"
        )
    if re.search(r"(?<!offer )(?<!objective )\b\d+ (on|onto|in|into|to|for)\b", text) and not trading:
        raise Refusal("Nothing was done. Name one place at a time, as in: eat blue stash.")
    if kind is m.Eat:
        text = _without_space(text, view)
    at_hand: Sequence[Color] = (
        [bug for bug in view.bugs[view.me.space] if bug in view.me.colors] if kind is m.Eat else view.me.stash
    )
    bugs, words = counted(text.split(), () if kind.from_hand else at_hand)
    said = Arguments(words).at_most(len(bugs) if re.search(_ONE_LIST, text) else 1 + trading, 1, _USAGE[kind])
    if trading:
        return _one_bug(menus, kind, said.at_most(2, 1, _USAGE[kind]), _traded(said, only(menus.moves, m.Trade)))
    said.colors = bugs[:1]
    moves: list[m.Feeding] = [move for move in only(menus.moves, kind) if fits(bugs[:1], move.color)]
    if kind is m.Eat and not bugs and text.startswith(("take", "start")):
        moves += only(menus.moves, m.Place)
    entry = _one_bug(menus, kind, said, moves)
    if bugs[1:] and entry.move:
        onto = Target("tableau", len(view.me.tableau)) if entry.move.onto.place == "offer" else entry.move.onto
        asked.sequel.then(f"{kind.__name__.lower()} {' '.join(bugs[1:])} {place_words(onto)}")
    elif bugs[1:]:
        there = at_hand.count(bugs[0])
        short = f", and there is only {count(1, f'{bugs[0]} bug')}" if there == 1 < bugs.count(bugs[0]) else ""
        asked.sequel.after_choice = f"{kind.__name__.lower()} another {' '.join(bugs[1:])}"
        return replace(entry, label="", question=f"Bugs go one at a time{short}. The first:")
    return entry


def _as_before(asked: Asked, kind: type[m.Feeding], text: str) -> tuple[type[m.Feeding], str]:
    """With the color and the place of the last bug for `the same again`, and its objective for `that objective`."""
    feedings = (event for event in reversed(asked.seat.log) if isinstance(event, e.Fed))
    last = next((event for event in feedings if event.seat == asked.now.actor), None)
    place = f"objective {last.number}" if last and last.claim else "stash"
    if text == "same again":
        if not (last and last in asked.now.events):
            raise Refusal("Nothing was done. Say which move to make.")
        if not any(move.color == last.color for move in only(asked.now.moves, _SOURCES[last.source])):
            raise Refusal(f"Your last move cannot be made again. It was: {describe(last, asked.now.names)}")
        return _SOURCES[last.source], f"{last.pair or ''} {last.color} {place}"
    if not (last and last.claim and last.claim.needs):
        place = "objective" if asked.now.view.me.open_claims else "unsaid"
    return kind, re.sub(r"\bsame objective\b(?! \d)", place, text)


def _source(kind: type[m.Feeding], text: str, view: View) -> type[m.Feeding]:
    """`put` and `take` may mean a bug from either the player's space or their stash."""
    if kind not in (m.Eat, m.Place) or "from stash" in text:
        return m.Place if kind is m.Eat else kind
    named = Arguments(text.split()).colors[:1] or COLORS
    here, stashed = {*named} & {*view.bugs[view.me.space]} & {*view.me.colors}, {*named} & {*view.me.stash}
    if kind is m.Place:
        return m.Eat if (here and (not stashed or "here" in text)) or "stash" in text else m.Place
    return m.Place if stashed and not here and text.startswith(("take", "start", "finish")) else m.Eat


def _without_space(text: str, view: View) -> str:
    """In `eat the bug on 3` the number is a space, unless it can only be that of an objective."""
    if not (found := re.search(r"\b(?:on|at|from)(?: the)?(?: space)? (\d+)", text)):
        return text
    number, own = int(found[1]), view.me.space
    if number == own:
        return text.replace(found[0], "", 1)
    bug = claim.needs if (claim := dict(view.me.open_claims).get(number)) else None
    if text == f"{bug} on {number}" and bug in view.bugs[own] and bug not in view.bugs.get(number, ()):
        return f"{bug} objective {number}"
    other = f"For your objective, say objective {number}" if claim else f"For the way there, type route {number}"
    raise FirstError(f"You eat only on your own space, which is {own}. {other}.", f"move {number}")


def _traded(said: Arguments, trades: Sequence[m.Trade]) -> list[m.Trade]:
    """The trades of the colors that are named. In `trade for green` the one color is the bug that is wanted."""
    given = Arguments(" ".join(said.words).partition("for")[0].split()).colors
    if not given:
        said.colors.reverse()  # As in `trade for green with my reds`.
        return [move for move in trades if fits(said.colors[::-1], move.color, move.pair)]
    fitting = [move for move in trades if fits(said.colors, move.pair, move.color)]
    return fitting or [move for move in trades if said.colors == [move.color] and "for" not in said.words]


def _one_bug(menus: Menus, kind: type[m.Feeding], said: Arguments, right_bugs: Sequence[m.Feeding]) -> Entry:
    fitting = in_place(said, right_bugs, menus.view)
    if not fitting and len(said.colors) == 1 + (kind is m.Trade) and (onto := _named_target(said, menus.view)):
        bugs: Any = said.colors
        return Entry("", kind(*bugs, onto=onto))  # type: ignore[misc]
    possible = listed(dict.fromkeys(" for ".join(_bugs(move)) for move in legal(menus, kind)), "or")
    verb = "take" if kind is m.Wild else kind.__name__.lower()
    otherwise = "That bug cannot go there now." if right_bugs else f"You can {verb} only {possible} now."
    if right_bugs and not menus.view.me.open_claims and {"objective", "finish"} & set(said.words):
        otherwise = "You have no unfinished objective. To take one, name it, as in offer 2."
    if "finish" in said.words and fitting and not (said.colors or any(map(menus.ranking.completes, fitting))):
        raise Refusal("Nothing was done: no one bug completes an objective now. Type need for what is missing.")
    if len(fitting) == 1 and fitting[0].onto.place == "offer" and not _asks_for_an_offer(said, menus.view):
        own = [
            f"Your objective {n} needs {claim.needs} next."
            for n, claim in menus.view.me.open_claims
            if n in said.numbers
        ]
        return replace(which([menus.entry(fitting[0])]), question=" ".join([*own, "Only an offer takes that bug:"]))
    if len(fitting) < 2 or len(fitting) < len(right_bugs) or kind in (m.Place, m.Trade):
        return narrowed(menus, fitting, otherwise)
    eaten = cast("list[m.Eat | m.Wild]", fitting)
    return which(menus.plays(WILD) if kind is m.Wild and not said.colors else menus.feedings(eaten))


def in_place(said: Arguments, moves: Sequence[F], view: View) -> list[F]:
    """The moves that put a bug where the words say."""

    def is_there(onto: Target) -> bool:
        return (
            (not said.numbers or (onto != STASH and said.numbers[0] == onto.index + 1))
            and all(onto.place == PLACES[word] for word in said.words if word in PLACES)
            and all(onto.place == "offer" and onto.backward == ENDS[word] for word in said.words if word in ENDS)
        )

    fitting = [move for move in moves if is_there(move.onto)]
    return ("finish" in said.words and list(filter(MoveRanking(view).completes, fitting))) or fitting


def _named_target(said: Arguments, view: View) -> Target | None:
    """Where the words would put a bug that fits nowhere, so that the rules can say why not."""
    if not said.numbers and {"objective", "finish"} & set(said.words) and len(view.me.open_claims) == 1:
        return Target("tableau", view.me.open_claims[0][0] - 1)
    if not said.numbers:
        return STASH if "stash" in said.words and not {"offer", "objective"} & set(said.words) else None
    if said.numbers == [0]:
        raise Refusal("Nothing was done. That does not name one objective: say its number, as in offer 2.")
    if "stash" in said.words:
        raise NotUnderstoodError("Nothing was done. Name one place for the bug. For a stashed one, type place.")
    if not 1 <= said.numbers[0] <= MAX_DECK:
        raise Refusal("There is no such objective.")
    if "offer" in said.words:
        return Target("offer", said.numbers[0] - 1, "right" in said.words)
    return Target("tableau", said.numbers[0] - 1)


def _asks_for_an_offer(said: Arguments, view: View) -> bool:
    """To take an offer cannot be undone, so a line that may have meant another place gets a list, even of one."""
    if {"offer", "take", "start"} & set(said.words):
        return True
    if said.numbers:
        return said.numbers[0] not in dict(view.me.open_claims)
    return bool(said.colors) and all(word in COLORS or word in ("for", "a", "an", "bug") for word in said.words)


def _bugs(move: m.Feeding) -> tuple[Color, ...]:
    return (move.pair, move.color) if isinstance(move, m.Trade) else (move.color,)


def place_words(onto: Target) -> str:
    if onto.place == "offer":
        return f"offer {onto.index + 1} {'right' if onto.backward else 'left'}"
    return "stash" if onto == STASH else f"objective {onto.index + 1}"
