"""Moves as people say them. What is left unsaid is asked for, unless only one move fits."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.board import NEIGHBORS, SPACES
from engine.chameleon.cards import COLORS, Color, Kind, in_rainbow_order
from engine.chameleon.components import MAX_DECK
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.moves import STASH, Move, Target
from engine.chameleon.preview import path
from engine.game import Refusal
from tabletop_tui.plain.voice import Answer, Asked, Command
from tabletop_tui.session.choices import Entry

from .said import Said

T = TypeVar("T")

_TARGET_WORDS = ("stash", "offer", "objective", "left", "right")


def _menus(asked: Asked, secret: bool = False) -> Menus:
    now = asked.now
    if secret:
        secrets = asked.secrets()
        return Menus(secrets.view, secrets.moves, now.names)
    return Menus(now.view, now.moves, now.names)


def _settle(
    menus: Menus, fitting: Sequence[Move], guess: Move, listing: Callable[[Menus], list[Entry]] | None = None
) -> Entry:
    """The one move that fits, or the choice between several. With none, the rules explain a guess."""
    if len(fitting) < 2:
        return menus.entry(fitting[0]) if fitting else Entry("", guess)
    narrowed = Menus(menus.view, fitting, menus.names)
    entries = listing(narrowed) if listing else narrowed.entries(fitting)
    while len(entries) == 1 and entries[0].children:
        entries = list(entries[0].children)
    return Entry("Which one", children=entries)


def _first(*choices: Sequence[T]) -> T:
    """What was said, or failing that any stand-in that lets the rules give their reason."""
    return next(choice[0] for choice in choices if choice)


def _fits(said: Sequence[object], *actual: object) -> bool:
    return all(wanted == value for wanted, value in zip(said, actual, strict=False))


def _fixed(move: Move, asked: Asked) -> Answer:
    menus = _menus(asked, move.from_hand)
    return _settle(menus, [move] if move in menus.moves else [], move)


def _step(kind: type[m.Walk] | type[m.Sneak], asked: Asked) -> Answer:
    menus, spaces = _menus(asked, kind.from_hand), Said(asked.words).at_most(0, 1, "move 7").spaces
    fitting = [move for move in menus.moves if isinstance(move, kind) and _fits(spaces, move.to)]
    return _settle(menus, fitting, kind(_first(spaces, NEIGHBORS[menus.view.me.space])))


def _snake(asked: Asked) -> Answer:
    menus, said = _menus(asked), Said(asked.words).at_most(1, 2, "snake red 3")
    snakes, starts, ends = menus.view.snakes, said.spaces[:-1], said.spaces[-1:]
    colors = said.colors or [snake for snake, space in snakes.items() if space in starts]
    if starts and not (colors and snakes[colors[0]] == starts[0]):
        raise Refusal(f"There is no {' '.join([*colors, 'snake'])} on {starts[0]}.")
    legal = only(menus.moves, m.MoveSnake)
    fitting = [move for move in legal if _fits(colors, move.color) and _fits(ends, move.to)]
    if legal and not fitting and not colors:
        raise Refusal(f"No snake can go to {ends[0]}.")
    snake = _first(colors, COLORS)
    return _settle(menus, fitting, m.MoveSnake(snake, _first(ends, NEIGHBORS[snakes[snake]])), Menus.snakes)


def _color(asked: Asked) -> Answer:
    menus, said = _menus(asked), Said(asked.words, ("deck", "top")).at_most(2, 0, "color red blue")
    if said.keywords or not menus.colors():
        return _fixed(m.Peek(), asked)
    if not said.colors:
        return Entry("Which one", children=menus.colors())
    wanted, offers = set(said.colors), menus.view.color_offers
    cards = [card for card in offers if set(card) == wanted] or [card for card in offers if set(card) > wanted]
    fitting = [move for move in only(menus.moves, m.ChangeColor) if move.card in cards]
    return _settle(menus, fitting, m.ChangeColor(_first(cards, [in_rainbow_order(tuple(wanted))])))


def _wait(asked: Asked) -> Answer:
    menus, colors = _menus(asked), Said(asked.words).at_most(1, 0, "wait red").colors
    fitting = [move for move in only(menus.moves, m.Wait) if _fits(colors, move.color)]
    return _settle(menus, fitting, m.Wait(_first(colors, COLORS)))


def _flee(asked: Asked) -> Answer:
    menus, said = _menus(asked), Said(asked.words, ("all", "both")).at_most(1, 1, "flee red 7")
    view, colors, spaces = menus.view, said.colors, said.spaces
    scared = scared_bugs(view, view.scare) if view.scare else ()
    if scared and not (colors or spaces):
        return Entry("Which one", children=menus.flights())
    to = _first(spaces, SPACES)
    if len(scared) > 1 and (said.keywords or not colors):
        return Entry("", m.FleeAll(to)) if spaces else Entry("Which one", children=menus.flights())
    fitting = [move for move in only(menus.moves, m.Flee) if _fits(colors, move.color) and _fits(spaces, move.to)]
    return _settle(menus, fitting, m.Flee(_first(colors, scared, COLORS), to))


def _target_fits(said: Said, onto: Target) -> bool:
    places = [{"objective": "tableau"}.get(word, word) for word in said.keywords if word not in ("left", "right")]
    ends = [word == "right" for word in said.keywords if word in ("left", "right")]
    numbered = not said.numbers or (onto != STASH and said.numbers[0] == onto.index + 1)
    return _fits(places, onto.place) and numbered and _fits(ends, onto.backward)


def _named_target(said: Said) -> Target | None:
    if "stash" in said.keywords:
        return STASH
    if not said.numbers:
        return None
    if not 1 <= said.numbers[0] <= MAX_DECK:
        raise Refusal("There is no such objective.")
    if "offer" in said.keywords:
        return Target("offer", said.numbers[0] - 1, "right" in said.keywords)
    return Target("tableau", said.numbers[0] - 1)


def _bugs(move: m.Feeding) -> tuple[Color, ...]:
    return (move.pair, move.color) if isinstance(move, m.Trade) else (move.color,)


def _feed(kind: type[m.Feeding], asked: Asked) -> Answer:
    trading, stashed = kind is m.Trade, kind in (m.Place, m.Trade)
    menus, words = _menus(asked, kind.from_hand), asked.words
    if trading:  # In `trade 2 red for 1 blue` the numbers count bugs, and name no objective.
        words = [word for before, word in pairwise(["for", *words]) if not (before == "for" and word.isdecimal())]
    if stashed and "from" in words:
        words = [word for word in words if word != "stash"]
    said = Said(words, _TARGET_WORDS).at_most(1 + trading, 1, "trade red blue" if trading else "eat blue offer 2")
    view, me = menus.view, menus.view.me
    right_bugs = [move for move in menus.moves if isinstance(move, kind) and _fits(said.colors, *_bugs(move))]
    fitting = [move for move in right_bugs if _target_fits(said, move.onto)]

    bug = _first(said.colors, me.stash if stashed else view.bugs[me.space] + me.colors, COLORS)
    onto = _named_target(said)
    has_bug = right_bugs or (stashed and me.stash.count(bug) > trading and m.EndTurn() in menus.moves)
    if has_bug and not fitting and not onto:
        raise Refusal(f"No {'offer' if 'offer' in said.keywords else 'objective'} can take that bug now.")
    other = _first(said.colors[1:], [color for color in COLORS if color != bug])
    bugs: Any = (bug, other) if trading else (bug,)
    listing = Menus.stash if stashed else Menus.cards if kind.from_hand else Menus.eats
    return _settle(menus, fitting, kind(*bugs, onto=onto or STASH), listing)  # type: ignore[misc]


def _goal(kind: Kind, asked: Asked) -> Answer:
    menus, said = _menus(asked, secret=True), Said(asked.words)
    cards = [card for card in menus.view.hand if card.kind == kind and set(card.colors) >= set(said.colors)]
    if not cards:
        raise Refusal(f"You hold no {' '.join([kind.title(), *said.colors])} card.")
    plays = [move for move in menus.moves if m.card_of(move) in cards]
    fitting = [move for move in plays if _fits(said.spaces, path(menus.view, move)[-1])]
    guess = m.Hide(cards[0]) if kind == "hide" else m.Gather(cards[0], _first(said.spaces, SPACES))
    return _settle(menus, fitting, guess)


def _move_bug(asked: Asked) -> Answer:
    menus, said = _menus(asked, secret=True), Said(asked.words).at_most(1, 2, "bug red 3 4")
    colors, spaces = said.colors, said.spaces
    fitting = [
        move
        for move in only(menus.moves, m.MoveBug)
        if _fits(colors, move.color) and _fits(spaces, move.start, move.to)
    ]
    start = _first(spaces, SPACES)
    bug = _first(colors, menus.view.bugs[start], COLORS)
    return _settle(menus, fitting, m.MoveBug(bug, start, _first(spaces[1:], NEIGHBORS[start])), Menus.cards)


def phrase(move: Move) -> str:
    """The full command for a move."""
    match move:
        case m.Walk(to):
            return f"move {to}"
        case m.MoveSnake(color, to):
            return f"snake {color} {to}"
        case m.ChangeColor(card):
            return f"color {' '.join(card)}"
        case m.Wait(color):
            return f"wait {color}"
        case m.Flee(color, to):
            return f"flee {color} {to}"
        case m.FleeAll(to):
            return f"flee all {to}"
        case m.Eat(color, onto) | m.Place(color, onto) | m.Wild(color, onto):
            return f"{type(move).__name__.lower()} {color} {_target_phrase(onto)}"
        case m.Trade(pair, color, onto):
            return f"trade {pair} {color} {_target_phrase(onto)}"
        case m.Hide(card):
            return f"hide {card.colors[0]}"
        case m.Gather(card, space):
            return f"gather {' '.join(card.colors)} {space}"
        case m.MoveBug(color, start, to):
            return f"bug {color} {start} {to}"
        case m.Sneak(to):
            return f"sneak {to}"
    return next(name for name, (fixed, _) in _FIXED.items() if fixed == move)


def _target_phrase(onto: Target) -> str:
    if onto.place == "offer":
        return f"offer {onto.index + 1} {'right' if onto.backward else 'left'}"
    return "stash" if onto == STASH else f"objective {onto.index + 1}"


_FIXED: dict[str, tuple[Move, str]] = {
    "peek": (m.Peek(), "look at the top color card; then keep or discard"),
    "keep": (m.Keep(), "wear the color that you looked at"),
    "discard": (m.Discard(), "leave the color that you looked at"),
    "stop": (m.StopWaiting(), "stop lying in wait"),
    "extra": (m.ExtraAction(), "play Extra Action"),
    "end": (m.EndTurn(), "end your turn"),
    "finish": (m.ProposeFinish(), "propose to finish early"),
    "yes": (m.Vote(True), "agree to finish early"),
    "no": (m.Vote(False), "play on"),
}

_ONTO = "add stash, objective 1, or offer 2 with left or right"


def _fixed_commands(*names: str) -> list[Command]:
    also = {"end": ("done", "pass"), "yes": ("y", "agree"), "no": ("n",)}
    return [Command(name, _FIXED[name][1], partial(_fixed, _FIXED[name][0]), also.get(name, ())) for name in names]


ACTIONS = {
    "playing": [
        Command("move 7", "move your chameleon one space", partial(_step, m.Walk), ("go", "walk", "step", "m")),
        Command("snake red 3", "move a snake", _snake),
        Command("color red blue", "take a color card on offer", _color, ("change", "colour", "turn", "become")),
        *_fixed_commands("peek"),
        Command("wait red", "lie in wait for a bug", _wait, ("lie",)),
        Command("eat blue", f"eat a bug; {_ONTO}", partial(_feed, m.Eat)),
        Command("place blue", "put a stashed bug on an objective", partial(_feed, m.Place), ("put",)),
        Command("trade red blue", "two stashed red bugs for a blue one, onto an objective", partial(_feed, m.Trade)),
        *_fixed_commands("end", "finish"),
    ],
    "achievements": [
        Command("wild blue", "play a Wild", partial(_feed, m.Wild)),
        Command("sneak 7", "play Sneak and move there", partial(_step, m.Sneak)),
        Command("bug red 3 4", "play Move Bug, from 3 to 4", _move_bug),
        Command("hide [COLOR]", "play Hide", partial(_goal, "hide")),
        Command("gather [SPACE]", "play Gather", partial(_goal, "gather")),
        *_fixed_commands("extra"),
    ],
    "answers": [
        Command("flee 7", "send the scared bugs to a space; flee red 7 sends one", _flee, ("send", "scare")),
        *_fixed_commands("keep", "discard", "stop", "yes", "no"),
    ],
}
