"""Moves as people say them. What is left unsaid is asked for, unless only one move fits."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from engine.chameleon import moves as m
from engine.chameleon.cards import COLOR_NAMES, MAX_DECK, MOVE_BUG, WILD, Color, Kind, in_rainbow_order
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.moves import STASH, Move, Target
from engine.chameleon.preview import path
from engine.chameleon.reach import ways
from engine.chameleon.refusals import why_no, why_unplayable, why_unreachable
from engine.chameleon.words import color_name
from engine.game import Refusal
from engine.words import listed
from tabletop_tui.plain.grammar import JOINING, NO, NUMBER, YES, Command
from tabletop_tui.plain.voice import Asked, why_no_move
from tabletop_tui.session.choices import Entry, fold

from .arguments import COLOR_PAIRS, COLOR_WORDS, Arguments

M = TypeVar("M", bound=Move)

_PLACES = ("stash", "objective", "offer", "left", "right")
ONE_WORD: dict[str, Move] = {
    "peek": m.Peek(),
    "keep": m.Keep(),
    "discard": m.Discard(),
    "stop": m.StopWaiting(),
    "extra": m.ExtraAction(),
    "end": m.EndTurn(),
    "finish": m.ProposeFinish(),
    "withdraw": m.Withdraw(),
    "yes": m.Vote(True),
    "no": m.Vote(False),
}


def _menus(asked: Asked, secret: bool = False) -> Menus:
    now = asked.now
    if now.actor is None:
        raise Refusal(why_no_move(now))
    if secret:
        secrets = asked.secrets()
        return Menus(secrets.view, secrets.moves, now.names)
    return Menus(now.view, now.moves, now.names)


def _legal(menus: Menus, kind: type[M]) -> list[M]:
    """The legal moves of a kind, of which there must be one."""
    if not (moves := only(menus.moves, kind)):
        raise Refusal(why_no(menus.view, cast("type[Move]", kind)))
    return moves


def _whole(menus: Menus, move: Move) -> Entry:
    """A move that was said in full. If it is illegal, the table will say why."""
    return menus.entry(move) if move in menus.moves else Entry("", move)


def _narrow(menus: Menus, fitting: Sequence[Move], otherwise: str = "") -> Entry:
    """The one move that fits what was said, or the choice between several."""
    if not fitting:
        raise Refusal(otherwise)
    return menus.entry(fitting[0]) if len(fitting) == 1 else _which(menus.entries(fitting))


def _which(entries: Sequence[Entry]) -> Entry:
    return Entry("Which one", children=entries)


def _fits(said: Sequence[object], *actual: object) -> bool:
    return all(wanted in (value, None) for wanted, value in zip(said, actual, strict=False))


def _one_word(move: Move, asked: Asked) -> Entry:
    if isinstance(move, m.Withdraw):  # The proposer is the one player who is not being asked.
        return Entry("", move)
    menus = _menus(asked, move.from_hand)
    if (peeked := menus.view.peeked) and not set(Arguments(asked.words).colors) <= set(peeked):
        raise Refusal(f"The card from the deck is {color_name(peeked)}. Type keep or discard.")
    return _whole(menus, move)


def _goal_space(menus: Menus, asked: Asked, usage: str) -> int | None:
    said = Arguments([word for word in asked.words if word != "on"]).at_most(0, 2, usage)
    start, end = said.start_and_end()
    if start not in (None, menus.view.me.space):
        raise Refusal(f"You are on {menus.view.me.space}, not {start}. Type it like this: {usage}.")
    return end


def _walk(asked: Asked) -> Entry:
    menus = _menus(asked)
    if not (end := _goal_space(menus, asked, "move 7")):
        steps = _legal(menus, m.Walk)
        return _which(walks) if len(walks := menus.walks()) > 1 else menus.entry(steps[0])
    if reason := why_unreachable(asked.secrets().view if asked.hand_open else menus.view, end):
        raise Refusal(reason)
    way = ways(menus.view)[end]
    entry = menus.entry(way.move)
    return entry if way.stop == end else replace(entry, detail=f"On the way to {end}, you stop on {way.stop}.")


def _sneak(asked: Asked) -> Entry:
    menus = _menus(asked, secret=True)
    snakes = Arguments(asked.words).colors
    end = menus.view.snakes[snakes[0]] if snakes and not asked.numbers else _goal_space(menus, asked, "sneak 7")
    return _whole(menus, m.Sneak(end)) if end else _narrow(menus, _legal(menus, m.Sneak))


def _snake(asked: Asked) -> Entry:
    menus, said = _menus(asked), Arguments(asked.words).at_most(1, 2, "snake red 3")
    snakes, (start, end) = menus.view.snakes, said.start_and_end()
    colors = said.colors or [snake for snake, space in snakes.items() if space == start]
    if start and not (colors and snakes[colors[0]] == start):
        raise Refusal(f"There is no {' '.join([*colors, 'snake'])} on {start}.")
    if colors and end:
        return _whole(menus, m.MoveSnake(colors[0], end))
    fitting = [move for move in _legal(menus, m.MoveSnake) if _fits(colors, move.color) and _fits([end], move.to)]
    if not (colors or end):
        return _which(menus.snakes())
    return _narrow(menus, fitting, f"No snake can go to {end}." if end else "That snake cannot move.")


def _color(asked: Asked) -> Entry:
    menus, colors = _menus(asked), Arguments(asked.words, pairs=True).at_most(2, 0, "color red blue").colors
    if not colors and {"deck", "top"} & set(asked.words):
        return _whole(menus, m.Peek())
    if not colors:
        return menus.action("color")
    wanted, offers = set(colors), menus.view.color_offers
    cards = {card for card in offers if set(card) == wanted} or {card for card in offers if set(card) > wanted}
    if len(cards) < 2:
        return _whole(menus, m.ChangeColor(cards.pop() if cards else in_rainbow_order(tuple(wanted))))
    fitting = [move for move in _legal(menus, m.ChangeColor) if move.card in cards]
    return _narrow(menus, fitting, "The snake on your space would see you in each of those cards.")


def _wait(asked: Asked) -> Entry:
    menus, colors = _menus(asked), Arguments(asked.words).at_most(1, 0, "wait red").colors
    if colors:
        return _whole(menus, m.Wait(colors[0]))
    return menus.action("wait")


def _flee(asked: Asked) -> Entry:
    menus, said = _menus(asked), Arguments([word for word in asked.words if word != "on"]).at_most(1, 2, "flee red 7")
    flights, view, (start, end) = _legal(menus, m.Flee), menus.view, said.start_and_end()
    if start not in (None, view.scare):
        raise Refusal(f"The scare is on {view.scare}. Type it like this: flee red 7.")
    scared = scared_bugs(view, view.scare or 0)
    several = {"all", "both", "bugs"} & set(said.words)
    everyone = len(scared) > 1 and (not said.colors or (several and set(scared) == set(said.colors)))
    if end:
        return _whole(menus, m.FleeAll(end) if everyone else m.Flee((said.colors or scared)[0], end))
    if everyone or not said.colors:
        return _which(menus.flights())
    fitting = [move for move in flights if move.color == said.colors[0]]
    return _narrow(menus, fitting, f"No {said.colors[0]} bug is scared.")


def _target_fits(said: Arguments, onto: Target) -> bool:
    places = {"stash": "stash", "offer": "offer", "objective": "tableau"}
    ends = {"left": False, "right": True}
    return (
        (not said.numbers or (onto != STASH and said.numbers[0] == onto.index + 1))
        and all(onto.place == places[word] for word in said.words if word in places)
        and all(onto.place == "offer" and onto.backward == ends[word] for word in said.words if word in ends)
    )


def chosen(words: Sequence[str], entries: Sequence[Entry]) -> Entry | None:
    """What a bare color chooses from a list of colors, or a bare place from a list of places for a bug."""
    words = [
        word for word in words if word not in (*JOINING, "my", "put", "take", "start", "begin", "it", "end", "keep")
    ]
    said = Arguments(words)
    if words and all(len(word) > 1 and word in COLOR_NAMES for word in words):
        wanted = {color[0] for color in said.colors}
        fitting = [entry for entry in entries if wanted <= set(entry.letters)]
        fitting = [entry for entry in fitting if wanted == set(entry.letters)] or fitting
        if len(fitting) == sum(bool(entry.letters) for entry in entries) or not entries[0].letters:
            return None
    elif words and words[0] in _PLACES and all(word in _PLACES or word.isdecimal() for word in words):
        leaves = [leaf for entry in entries for leaf in entry.children or [entry] if not leaf.goes_back]
        if not all(isinstance(leaf.move, m.Feeding) or leaf.unavailable for leaf in leaves):
            return None
        fitting = [leaf for leaf in leaves if leaf.move and _target_fits(said, leaf.move.onto)]
    else:
        return None
    return fold("Which one", fitting)[0] if fitting else None


def _named_target(said: Arguments) -> Target | None:
    if not said.numbers:
        return STASH if "stash" in said.words and not {"offer", "objective"} & set(said.words) else None
    if "stash" in said.words or not 1 <= said.numbers[0] <= MAX_DECK:
        raise Refusal("There is no such objective.")
    if "offer" in said.words:
        return Target("offer", said.numbers[0] - 1, "right" in said.words)
    return Target("tableau", said.numbers[0] - 1)


def _bugs(move: m.Feeding) -> tuple[Color, ...]:
    return (move.pair, move.color) if isinstance(move, m.Trade) else (move.color,)


def _without_counts(words: list[str], trading: bool) -> list[str]:
    """In `trade 2 red for 1 blue` the numbers count bugs, and name no objective."""
    kept = []
    for (before, word), after in zip(pairwise(["", *words]), [*words, ""][1:], strict=True):
        counts = word.isdecimal() and before not in ("offer", "objective") and after in (*COLOR_WORDS, "bug", "bugs")
        if not counts:
            kept.append(word)
        elif word != "1" and not (trading and word == "2"):
            raise Refusal("Bugs go one at a time. Leave out how many.")
    return kept


def _without_space(words: list[str], own: int) -> list[str]:
    """In `eat the bug on 3` the number is a space, and names no objective."""
    text = " ".join(words)
    if not (found := re.search(r"\b(?:on|at|from)(?: the)?(?: space)? (\d+)", text)):
        return words
    if int(found[1]) != own:
        raise Refusal(f"You eat only on your own space, which is {own}. For the way there, type route {found[1]}.")
    return text.replace(found[0], "", 1).split()


def _feed(kind: type[m.Feeding], asked: Asked) -> Entry:
    me, named = _menus(asked).view.me, Arguments(asked.words).colors
    if kind is m.Place and named and named[0] not in me.stash and named[0] in asked.now.view.bugs[me.space]:
        kind = m.Eat  # `put the red bug on offer 1`, of one that lies on the player's space
    elif kind is m.Eat and "from stash" in " ".join(word for word in asked.words if word not in ("my", "the")):
        kind = m.Place  # `take offer 1 with a red bug from my stash`
    trading, stashed = kind is m.Trade, kind in (m.Place, m.Trade)
    menus, words = _menus(asked, kind.from_hand), _without_counts(asked.words, trading)
    if stashed and "from" in words:
        words = [word for word in words if word != "stash"]
    words = re.sub(rf" from (the |its )?{named[0] if named else ''} end$", "", " ".join(words)).split()
    if kind is m.Eat:
        words = _without_space(words, menus.view.me.space)
    said = Arguments(words).at_most(1 + trading, 1, "trade red blue" if trading else "eat blue offer 2")
    legal: list[Any] = only(menus.moves, kind)
    # In `trade for green` the one color is the bug that is wanted, and not the pair that is given.
    wanted_only = (
        trading and len(said.colors) == 1 and not Arguments(" ".join(words).partition("for")[0].split()).colors
    )
    right_bugs = [move for move in legal if _fits([None, *said.colors] if wanted_only else said.colors, *_bugs(move))]
    if trading and len(said.colors) == 1 and "for" not in words:
        right_bugs = right_bugs or [move for move in legal if move.color == said.colors[0]]
    fitting = [move for move in right_bugs if _target_fits(said, move.onto)]
    if not fitting and len(said.colors) == 1 + trading and (onto := _named_target(said)):
        bugs: Any = said.colors
        return Entry("", kind(*bugs, onto=onto))  # type: ignore[misc]
    possible = listed(dict.fromkeys(" for ".join(_bugs(move)) for move in _legal(menus, kind)), "or")
    verb = "take" if kind is m.Wild else kind.__name__.lower()
    otherwise = "That bug cannot go there now." if right_bugs else f"You can {verb} only {possible} now."
    if len(fitting) < 2 or len(fitting) < len(right_bugs) or stashed:
        return _narrow(menus, fitting, otherwise)
    return _which(menus.plays(WILD) if kind is m.Wild and not said.colors else menus.feedings(fitting))


def _goal(kind: Kind, asked: Asked) -> Entry:
    menus, said = _menus(asked, secret=True), Arguments(asked.words).at_most(3, 1, kind)
    view = menus.view
    cards = [card for card in view.hand if card.kind == kind and set(card.colors) >= set(said.colors)]
    if not cards:
        raise Refusal(f"You hold no {' '.join([kind.title(), *said.colors])} card.")
    fitting = [move for move in menus.moves if m.card_of(move) in cards and _fits(said.spaces, path(view, move)[-1])]
    return _narrow(menus, fitting, why_unplayable(view, cards[0]) or "It cannot be played on that space.")


def _move_bug(asked: Asked) -> Entry:
    menus, said = _menus(asked, secret=True), Arguments(asked.words).at_most(1, 2, "bug red 3 4")
    colors, (start, end) = said.colors, said.start_and_end(lone_is_start=True)
    if colors and start and end:
        return _whole(menus, m.MoveBug(colors[0], start, end))
    fitting = [
        move
        for move in _legal(menus, m.MoveBug)
        if _fits(colors, move.color) and _fits([start, end], move.start, move.to)
    ]
    if len(fitting) > 1 and not end:
        return _which(menus.bugs_to_move(fitting) if colors or start else menus.plays(MOVE_BUG))
    return _narrow(menus, fitting, "No such bug can go there: Move Bug takes one bug one space.")


def _move(
    usage: str, meaning: str, run: Callable[[Asked], Entry] | None, takes: str = "", also: Sequence[str] = ()
) -> Command[Asked]:
    """`takes` is the words that may follow, in which COLOR stands for any color and PAIR for `rb` and its like."""
    kinds = {"COLOR": COLOR_WORDS, "PAIR": tuple(COLOR_PAIRS), "N": (NUMBER,)}
    words = [word for part in takes.split() for word in kinds.get(part, (part,))]
    return Command(usage, meaning, run or partial(_one_word, ONE_WORD[usage]), also, acts=True, takes=words)


# Bugs go one at a time, so `both` and `all` begin with the first.
_FEEDING = """COLOR N stash offer objective left right bug bugs my it that this here end another again too other up
    both all its"""

MOVES = {
    "playing": [
        _move("move 7", "walk there, for an action a step", _walk, "N me my chameleon",
              ("go", "walk", "step", "head", "m")),
        _move("snake red 3", "push a snake one space, for an action", _snake, "COLOR N snake away over out my way",
              ("push", "slide", "shove")),
        _move("color red blue", "change to a color card on offer, for an action", _color,
              "COLOR PAIR deck top color colors card my me myself here", ("change", "turn", "become", "switch",
              "take")),
        _move("peek", "look at the top color card, for an action; then keep or discard", None,
              "deck top color card again"),
        _move("wait red", "lie in wait: for an action, up to three bugs of colors that you name land on random spaces",
              _wait, "COLOR wait bug bugs another again", ("lie", "call", "summon", "lure")),
        _move("eat blue", "eat a bug that you match on your space, for free; add stash, objective 1 or offer 2 left",
              partial(_feed, m.Eat), _FEEDING, ("grab", "catch", "gobble")),
        _move("place blue", "put a stashed bug on an objective", partial(_feed, m.Place), _FEEDING, ("put", "add")),
        _move("trade red blue", "two stashed red bugs for a blue one, onto an objective", partial(_feed, m.Trade),
              _FEEDING, ("swap", "exchange")),
        _move("end", "end your turn", None, "my this turn", ("done", "pass")),
        _move("finish", "propose to finish early", None, "early"),
        replace(_move("withdraw", "take back your proposal to finish", None, "my proposal"), yields=True),
    ],
    "achievements": [
        _move("wild blue", "play a Wild, for a bug of any color from the supply", partial(_feed, m.Wild),
              f"{_FEEDING} card as get"),
        _move("sneak 7", "play Sneak, and move onto a snake that you do not match", _sneak, "COLOR N card snake"),
        _move("bug red 3 4", "play Move Bug, which moves any bug one space, here from 3 to 4", _move_bug,
              "COLOR N bug card"),
        _move("hide [COLOR]", "play Hide, on the space of its snake", partial(_goal, "hide"), "COLOR N snake card"),
        _move("gather [SPACE]", "play Gather, next to a space that holds its bugs", partial(_goal, "gather"),
              "COLOR N bugs card"),
        _move("extra", "play Extra Action, for one more action", None, "action card"),
    ],
    "answers": [
        _move("flee 7", "send the scared bugs to a space; flee red 7 sends one", _flee,
              "COLOR N all both bug bugs it them scared over away back other", ("send", "scare")),
        _move("keep", "wear the color that you looked at", None, "COLOR it that this card"),
        _move("discard", "leave the color that you looked at", None, "COLOR it that this card"),
        _move("stop", "stop lying in wait", None, "waiting lying wait"),
        _move("yes", "agree to finish early", None, also=(*YES, "agree")),
        _move("no", "play on", None, also=NO),
    ],
}  # fmt: skip


def phrase(move: Move) -> str:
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
            return f"{type(move).__name__.lower()} {color} {_target(onto)}"
        case m.Trade(pair, color, onto):
            return f"trade {pair} {color} {_target(onto)}"
        case m.Hide(card):
            return f"hide {card.colors[0]}"
        case m.Gather(card, space):
            return f"gather {' '.join(card.colors)} {space}"
        case m.MoveBug(color, start, to):
            return f"bug {color} {start} {to}"
        case m.Sneak(to):
            return f"sneak {to}"
    return next(word for word, named in ONE_WORD.items() if named == move)


def _target(onto: Target) -> str:
    if onto.place == "offer":
        return f"offer {onto.index + 1} {'right' if onto.backward else 'left'}"
    return "stash" if onto == STASH else f"objective {onto.index + 1}"
