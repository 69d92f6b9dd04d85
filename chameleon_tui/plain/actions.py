"""Moves as people say them. What is left unsaid is asked for, unless only one move fits."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from chameleon_tui.menus import Menus
from chameleon_tui.recap import last_wait
from engine.chameleon import moves as m
from engine.chameleon.cards import COLOR_NAMES, COLORS, MOVE_BUG, Kind, in_rainbow_order
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.moves import Move
from engine.chameleon.preview import path
from engine.chameleon.reach import ways
from engine.chameleon.refusals import why_unplayable, why_unreachable
from engine.chameleon.state import WAIT_LIMIT
from engine.chameleon.view import View
from engine.chameleon.words import color_name
from engine.game import Refusal
from engine.words import count
from tabletop_tui.plain.grammar import NUMBER, Command
from tabletop_tui.plain.grammar.english import JOINING, NO, YES
from tabletop_tui.plain.voice import Asked
from tabletop_tui.session.choices import Entry, fold

from .arguments import ANY_COLOR, COLOR_PAIRS, COLOR_WORDS, Arguments, counted
from .feeding import ENDS, PLACES, feed, in_place, place_words
from .narrowing import fits, legal, menus_for, narrowed, which, whole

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


def _one_word(move: Move, asked: Asked) -> Entry:
    if isinstance(move, m.Withdraw):  # The proposer is the one player who is not being asked.
        return Entry("", move)
    menus = menus_for(asked, move.from_hand)
    if (peeked := menus.view.peeked) and not set(Arguments(asked.words).colors) <= set(peeked):
        raise Refusal(f"The card from the deck is {color_name(peeked)}. Type keep or discard.")
    if "both" in asked.words:
        asked.sequel.then(phrase(move))
    return whole(menus, move)


def _with_spaces(asked: Asked) -> list[str]:
    """The words, with the numbers of the spaces that they end by calling `to me`, `here` or `there`."""
    text = re.sub(r"\b(on)?to (me|here)\b|\bhere$", f"to {asked.now.view.me.space}", " ".join(asked.words))
    if text.endswith("there") and not re.search(r"to \d", text):
        if not asked.sequel.there:
            raise Refusal("Nothing was done. Say which space, by its number.")
        text = f"{text.removesuffix('there')} to {asked.sequel.there}"
    return text.split()


def _goal_space(menus: Menus, asked: Asked, usage: str) -> int | None:
    said = Arguments([word for word in _with_spaces(asked) if word != "on"]).at_most(0, 2, usage)
    start, end = said.start_and_end()
    if start not in (None, menus.view.me.space):
        via = f" To go by way of {start}, add via {start}." if end and "from" not in asked.words else ""
        raise Refusal(f"You are on {menus.view.me.space}, not {start}. Type it like this: {usage}.{via}")
    return end


def _walk(asked: Asked) -> Entry:
    menus = menus_for(asked)
    if found := re.fullmatch(r"(.*)via (?:space )?(\d+(?: (?:and )?\d+)*)(.*)", " ".join(asked.words)):
        goal = _goal_space(menus, replace(asked, words=(found[1] + found[3]).split()), "move 7 via 19")
        first, *later = *Arguments(found[2].split()).spaces, *([goal] if goal else [])
        entry = _walk(replace(asked, words=[str(first)]))
        for space in reversed(later):
            asked.sequel.then(f"move {space}")
        return entry
    if not (end := _goal_space(menus, asked, "move 7")):
        steps = legal(menus, m.Walk)
        return which(walks) if len(walks := menus.walks()) > 1 else menus.entry(steps[0])
    if reason := why_unreachable(asked.secrets().view if asked.hand_open else menus.view, end):
        raise Refusal(reason)
    way = ways(menus.view)[end]
    entry = menus.entry(way.move)
    return entry if way.stop == end else replace(entry, detail=f"On the way to {end}, you stop on {way.stop}.")


def _sneak(asked: Asked) -> Entry:
    menus = menus_for(asked, secret=True)
    snakes = Arguments(asked.words).colors
    end = _goal_space(menus, replace(asked, words=[word for word in asked.words if word not in COLOR_NAMES]), "sneak 7")
    if snakes and end not in (None, menus.view.snakes[snakes[0]]):
        raise Refusal(f"There is no {snakes[0]} snake on {end}.")
    end = menus.view.snakes[snakes[0]] if snakes else end
    return whole(menus, m.Sneak(end)) if end else narrowed(menus, legal(menus, m.Sneak))


def _snake(asked: Asked) -> Entry:
    menus, said = menus_for(asked), Arguments(_with_spaces(asked)).at_most(1, 2, "snake red 3")
    snakes, (start, end) = menus.view.snakes, said.start_and_end()
    colors = said.colors or [snake for snake, space in snakes.items() if space == start]
    if start and not (colors and snakes[colors[0]] == start):
        raise Refusal(f"There is no {' '.join([*colors, 'snake'])} on {start}.")
    if colors and end:
        return whole(menus, m.MoveSnake(colors[0], end))
    fitting = [move for move in legal(menus, m.MoveSnake) if fits(colors, move.color) and fits([end], move.to)]
    if not (colors or end):
        return which(menus.snakes())
    return narrowed(menus, fitting, f"No snake can go to {end}." if end else "That snake cannot move.")


def _color(asked: Asked) -> Entry:
    menus, colors = menus_for(asked), Arguments(asked.words, pairs=True).at_most(2, 0, "color red blue").colors
    if not colors and {"deck", "top"} & set(asked.words):
        return whole(menus, m.Peek())
    if not colors:
        return menus.action("color")
    wanted, offers = set(colors), menus.view.color_offers
    cards = {card for card in offers if set(card) == wanted} or {card for card in offers if set(card) > wanted}
    if len(cards) < 2:
        return whole(menus, m.ChangeColor(cards.pop() if cards else in_rainbow_order(tuple(wanted))))
    fitting = [move for move in legal(menus, m.ChangeColor) if move.card in cards]
    return narrowed(menus, fitting, "The snake on your space would see you in each of those cards.")


def _wait(asked: Asked) -> Entry:
    menus, (colors, words) = menus_for(asked), counted(asked.words, ())
    if Arguments(words).numbers:
        raise Refusal("Nothing was done. The die picks the space. Type it like this: wait red.")
    if not colors and "same" in words and (last := last_wait(asked.seat.log, menus.view.active)):
        colors = [last]
    if not colors:
        return menus.action("wait")
    if len(colors) > (menus.view.waits_left or WAIT_LIMIT):
        raise Refusal(f"Nothing was done. This wait has room for {count(menus.view.waits_left or WAIT_LIMIT, 'bug')}.")
    if colors[1:]:
        asked.sequel.then(f"wait {' '.join(colors[1:])}")
    return whole(menus, m.Wait(colors[0]))


def _flee(asked: Asked) -> Entry:
    menus = menus_for(asked)
    flights, view = legal(menus, m.Flee), menus.view
    scared = scared_bugs(view, view.scare or 0)
    text = " ".join(word for word in _with_spaces(asked) if word != "on")
    flight = rf"{ANY_COLOR}(?: bugs?)?(?: to)? \d+"
    if two := re.fullmatch(rf"(.*?{flight}) (\D*{flight}.*)", text):  # As in `green 2 yellow 12`.
        text = two[1]
        asked.sequel.then(f"flee {two[2]}")
    if len(set(scared)) > 1 and re.match(r"(the other|another|[1-3]) to", text):
        raise Refusal("Nothing was done. Say which color, as in: flee red 7.")
    text = re.sub(r"^(the other|another|1)(?= to)", scared[0], text)
    bugs, words = counted(text.split(), scared, len(re.findall(r"\d+", text)) > 1)
    start, end = Arguments(words).at_most(len(COLORS), 2, "flee red 7").start_and_end()
    if start not in (None, view.scare):
        raise Refusal(f"The scare is on {view.scare}. Type it like this: flee red 7.")
    if absent := [bug for bug in bugs if bug not in scared]:
        raise Refusal(f"No {absent[0]} bug is scared.")
    everyone = len(scared) > 1 and sorted(bugs or scared) == sorted(scared)
    if not end and (everyone or len(set(bugs)) != 1):
        return which(menus.flights())
    if not end:
        return narrowed(menus, [move for move in flights if move.color == bugs[0]])
    if bugs[1:] and not everyone:
        asked.sequel.then(f"flee {' '.join(bugs[1:])} {end}")
    return whole(menus, m.FleeAll(end) if everyone else m.Flee((bugs or scared)[0], end))


def chosen(words: Sequence[str], entries: Sequence[Entry], view: View) -> Entry | None:
    """What a bare color chooses from a list of colors, or a place alone from a list of places for a bug."""
    to_a_space = re.fullmatch(r"((push|move|send|put) it |(?=onto|to))(on|onto|to) (space )?\d+", " ".join(words))
    colors = [word for word in words if word not in (*JOINING, "take", "card")]
    words = [word for word in words if word not in (*JOINING, *_ANY_ORDER, *_ANY_FEEDING)]
    said = Arguments(words)
    if colors and all(len(word) > 1 and word in COLOR_NAMES for word in colors):
        wanted = {color[0] for color in said.colors}
        fitting = [entry for entry in entries if wanted <= set(entry.letters)]
        fitting = [entry for entry in fitting if wanted == set(entry.letters)] or fitting
        if len(fitting) == sum(bool(entry.letters) for entry in entries) or not entries[0].letters:
            return None
    elif to_a_space:
        fitting = [entry for entry in entries if [getattr(entry.move, "to", None)] == said.numbers]
    elif words and words[0] in PLACES and all(word in PLACES | ENDS or word.isdecimal() for word in words):
        leaves = [leaf for entry in entries for leaf in entry.children or [entry] if not leaf.goes_back]
        if not all(isinstance(leaf.move, m.Feeding) or leaf.unavailable for leaf in leaves):
            return None
        moves = in_place(said, [leaf.move for leaf in leaves if leaf.move], view)
        fitting = [leaf for leaf in leaves if leaf.move in moves]
    else:
        return None
    return fold("Which one", fitting)[0] if fitting else None


def _goal(kind: Kind, asked: Asked) -> Entry:
    menus, said = menus_for(asked, secret=True), Arguments(asked.words).at_most(3, 1, kind)
    view = menus.view
    cards = [card for card in view.hand if card.kind == kind and set(card.colors) >= set(said.colors)]
    if not cards:
        raise Refusal(f"You hold no {' '.join([kind.title(), *said.colors])} card.")
    fitting = [move for move in menus.moves if m.card_of(move) in cards and fits(said.spaces, path(view, move)[-1])]
    return narrowed(menus, fitting, why_unplayable(view, cards[0]) or "It cannot be played on that space.")


def _move_bug(asked: Asked) -> Entry:
    menus = menus_for(asked, secret=True)
    said = Arguments(counted(_with_spaces(asked), (), asked.mentions("1 (of|bug)"))[1]).at_most(1, 2, "bug red 3 4")
    colors, (start, end) = said.colors, said.start_and_end(lone_is_start=True)
    if colors and start and end:
        return whole(menus, m.MoveBug(colors[0], start, end))
    fitting = [
        move for move in legal(menus, m.MoveBug) if fits(colors, move.color) and fits([start, end], move.start, move.to)
    ]
    if len(fitting) > 1 and not end:
        return which(menus.bugs_to_move(fitting) if colors or start else menus.plays(MOVE_BUG))
    return narrowed(menus, fitting, "No such bug can go there: Move Bug takes one bug one space.")


def _move(
    usage: str, meaning: str, run: Callable[[Asked], Entry] | None, takes: str = "", also: str = "", allows: str = ""
) -> Command[Asked]:
    """In `takes`, COLOR stands for any color, PAIR for `rb` and its like, and N for a number."""
    kinds = {"COLOR": COLOR_WORDS, "PAIR": tuple(COLOR_PAIRS), "N": (NUMBER,)}
    words = [word for part in takes.split() for word in kinds.get(part, (part,))]
    run = run or partial(_one_word, ONE_WORD[usage])
    return Command(usage, meaning, run, also.split(), True, words, {*allows.split(), *(_ANY_ORDER if allows else ())})


_ANY_ORDER = ("my", "that", "this", "another", "again", "too", "also", "first", "next", "last", "just", "now")
ALONG = "over back down up across along around round away off out straight directly right forward ahead there"
_ANY_FEEDING = """bug bugs it them its here there both all other others remaining same those these new card as eat
    put place add take start use using get make toward towards up off away down go goes keep more then own
    rest""".split()  # noqa: SIM905
_FEEDING = "COLOR N stash offer objective left right", " ".join([*_ANY_FEEDING, "finish"])
_CARD = "card play use using goal"

MOVES = {
    "playing": [
        _move("move 7", "walk there, for an action a step", _walk, "N", "go walk step head m",
              f"me myself chameleon via {ALONG}"),
        _move("snake red 3", "push a snake one space, for an action", _snake, "COLOR N", "push slide shove",
              f"snake way aside me here {ALONG}"),
        _move("color red blue", "change to a color card on offer, for an action", _color, "COLOR PAIR deck top",
              "change turn become switch take",
              "color colors card me myself chameleon here back over plain only offer"),
        _move("peek", "look at the top color card, for an action; then keep or discard", None, "deck top", "",
              "color card new next here at over off"),
        _move("wait red", "lie in wait: for an action, up to three bugs of colors that you name land on random spaces",
              _wait, "COLOR", "lie call summon lure",
              "wait bug bugs more here around same some board x times 1 2 3"),
        _move("eat blue", "eat a bug that you match on your space, for free; add stash, objective 1 or offer 2 left",
              partial(feed, m.Eat), _FEEDING[0], "grab catch gobble", _FEEDING[1]),
        _move("place blue", "put a stashed bug on an objective", partial(feed, m.Place), _FEEDING[0], "put add",
              _FEEDING[1]),
        _move("trade red blue", "two stashed red bugs for a blue one, onto an objective", partial(feed, m.Trade),
              _FEEDING[0], "swap exchange", f"{_FEEDING[1]} pair"),
        _move("end", "end your turn", None, "my this turn", "done pass"),
        _move("finish", "propose to finish early", None, "early"),
        replace(_move("withdraw", "take back your proposal to finish", None, "my proposal"), yields=True),
    ],
    "achievements": [
        _move("wild blue", "play a Wild, for a bug of any color from the supply", partial(feed, m.Wild),
              _FEEDING[0], "", f"{_FEEDING[1]} {_CARD} wild supply"),
        _move("sneak 7", "play Sneak, and move onto a snake that you do not match", _sneak, "COLOR N", "",
              f"{_CARD} sneak snake go move step walk get past me {ALONG}"),
        _move("bug red 3 4", "play Move Bug, which moves any bug one space, here from 3 to 4", _move_bug, "COLOR N", "",
              f"{_CARD} bug bugs it move push send me here {ALONG}"),
        _move("hide [COLOR]", "play Hide, on the space of its snake", partial(_goal, "hide"), "COLOR N", "",
              f"{_CARD} hide snake here behind under"),
        _move("gather [SPACE]", "play Gather, next to a space that holds its bugs", partial(_goal, "gather"),
              "COLOR N", "", f"{_CARD} gather bug bugs there those up"),
        _move("extra", "play Extra Action, for one more action", None, "action", "",
              f"{_CARD} cards extra actions other second both"),
    ],
    "answers": [
        _move("flee 7", "send the scared bugs to a space; flee red 7 sends one", _flee, "COLOR N all", "send scare",
              "both bug bugs it them they scared other me here go goes run runs flee flees escape can should will may "
              f"let make have move put push send toward towards {ALONG}"),
        _move("keep", "wear the color that you looked at", None, "COLOR it that this card"),
        _move("discard", "leave the color that you looked at", None, "COLOR it that this card"),
        _move("stop", "stop lying in wait", None, "waiting lying wait"),
        _move("yes", "agree to finish early", None, also=" ".join([*YES, "agree"])),
        _move("no", "play on", None, also=" ".join(NO)),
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
            return f"{type(move).__name__.lower()} {color} {place_words(onto)}"
        case m.Trade(pair, color, onto):
            return f"trade {pair} {color} {place_words(onto)}"
        case m.Hide(card):
            return f"hide {card.colors[0]}"
        case m.Gather(card, space):
            return f"gather {' '.join(card.colors)} {space}"
        case m.MoveBug(color, start, to):
            return f"bug {color} {start} {to}"
        case m.Sneak(to):
            return f"sneak {to}"
    return next(word for word, named in ONE_WORD.items() if named == move)
