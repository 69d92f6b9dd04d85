"""Counts the keys that Chameleon's turns take: normal bots decide, and each move is typed in the fewest keys.

python -m benchmarks.keys
"""

from collections import defaultdict
from copy import copy
from itertools import takewhile
from statistics import mean, median

from chameleon_tui.menus import Menus
from chameleon_tui.recap import last_wait
from chameleon_tui.tui import actions
from chameleon_tui.tui.prompts import HandList, Scare, SpaceChoice, goes_by_space
from chameleon_tui.tui.widgets.hexes import Cursor
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.chameleon.preview import meals
from engine.match import Match, Setup
from engine.players import parse_players

GAMES = 30
_LETTERS = {
    m.Eat: ("f", "eat"), m.Place: ("p", "stash"), m.Trade: ("p", "stash"), m.ChangeColor: ("v", "color"),
    m.Peek: ("v", "color"), m.Wait: ("w", "wait"), m.MoveSnake: ("s", "snake"), m.EndTurn: ("e", "end_turn"),
}  # fmt: skip


def dealt(seed):
    players = parse_players(CHAMELEON, ["Ana", "Ben", "Cleo", "Dev"][: 2 + seed % 3])
    return Match.begin(CHAMELEON, Setup(players, CHAMELEON.components(), seed))


def decided(seed):
    """The moves of a game between normal bots."""
    match, bot = dealt(seed), CHAMELEON.bot("normal", seed)
    while match.deciders:
        seat = match.deciders[0]
        match.play(seat, bot(lambda seat=seat: match.view(seat), match.moves(seat)))
    return [step.move for step in match.steps]


def steer(cursor, space, tabs=()):
    """By its number, by an arrow, or by Tab if it is the first stop."""
    if cursor.space == space:
        return []
    for arrow in ("up", "down", "left", "right"):
        moved = copy(cursor)
        moved.step(arrow)
        if moved.space == space:
            return [arrow]
    following = tabs[(tabs.index(cursor.space) + 1) % len(tabs) if cursor.space in tabs else 0] if tabs else None
    return ["tab"] if following == space else list(str(space))


def in_list(view, entries, move):
    at = next(at for at, entry in enumerate(entries) if move in entry.moves())
    entry, start = entries[at], next((at for at, entry in enumerate(entries) if entry.default), 0)
    letters = [letter for letter in entry.letters if sum(letter in each.letters for each in entries) == 1]
    if at == start or at < 9 or letters:
        keys = ["enter" if at == start else str(at + 1) if at < 9 else letters[0]]
    else:
        keys = ["down"] * (at - start) + ["enter"]
    return keys + beyond(view, entry, move)


def beyond(view, entry, move):
    if not entry.children:
        return []
    if goes_by_space(entry):
        choice = SpaceChoice("", view, entry.children, None)
        return [*steer(choice.cursor, move.to, list(choice.spaces)), "enter"]
    return in_list(view, entry.children, move)


def next_act(match, ahead, shared):
    """The keys for the next move, or for several steps in one walk, and how many moves they make."""
    seat, move, names = match.deciders[0], ahead[0], match.setup.names
    view = match.view(None if shared else seat)
    moves = [each for each in match.moves(seat) if not (shared and each.from_hand)]
    menus = Menus(view, moves, names, last_wait(match.log, seat))
    if view.decision == "scare":
        scare = Scare(menus, None)
        entries = scare.spaces[move.to]
        send = "m" if entries[0].move == move else move.color[0]
        return [*steer(scare.cursor, move.to, list(scare.spaces)), send], 1
    if view.decision not in ("turn", "last chance"):
        return in_list(view, menus.everything(), move), 1
    if isinstance(move, m.Walk):
        steps = [step.to for step in takewhile(lambda each: isinstance(each, m.Walk), ahead)]
        ways, food = menus.ranking.ways, [way.steps[-1] for way in meals(view)]
        taken = max(n for n, to in enumerate(steps, 1) if to in ways and (ways[to].stop, ways[to].cost) == (to, n))
        return [*steer(Cursor(view.me.space), steps[taken - 1], food), "m"], taken
    if move == menus.snack():
        return ["d"], 1
    if move.from_hand:
        own = Menus(match.view(seat), match.moves(seat), names)
        hand = [actions.card_entry(own, card) for card in own.hand()]
        if isinstance(move, m.MoveBug):
            keys = [move.color[0], *beyond(own.view, HandList(own, hand).lettered(move.color[0]), move)]
        else:
            keys = in_list(own.view, hand, move)
        return ["c", *["enter"] * shared, *keys], 1
    letter, action = _LETTERS[type(move)]
    entry = actions.shortcut(menus, view.me.space, action)
    if move in entry.moves():
        return [letter, *beyond(view, entry, move)], 1
    # The cursor is on another snake.
    return ["enter", *in_list(view, actions.root(menus, view.me.space, entry, (), ()), move)], 1


def count(shared):
    """The keys of each turn, and of each act by its kind."""
    turns, acts = defaultdict(int), defaultdict(list)
    for seed in range(GAMES):
        match, ahead = dealt(seed), decided(seed)
        while ahead:
            keys, made = next_act(match, ahead, shared)
            if not match.state.ending:
                turns[seed, match.state.turn] += len(keys)
            acts[type(ahead[0]).__name__].append(len(keys))
            for move in ahead[:made]:
                match.play(match.deciders[0], move)
            del ahead[:made]
    return list(turns.values()), acts


def run(_commands=None):
    print("| Screen | Turns | Median keys a turn | Mean | Most for a Move Bug | Most for a Wild |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name, shared in (("One player", False), ("Shared", True)):
        turns, acts = count(shared)
        most = " | ".join(str(max(acts[kind])) for kind in ("MoveBug", "Wild"))
        print(f"| {name} | {len(turns)} | {median(turns):g} | {mean(turns):.1f} | {most} |")


if __name__ == "__main__":
    run()
