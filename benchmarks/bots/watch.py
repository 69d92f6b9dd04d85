"""Watches bots play: the CPU time of a turn and of a hint, and which cards on offer they pick."""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median, quantiles
from time import process_time

from msgspec import Struct, field
from msgspec.structs import replace

from engine import arena
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.chameleon.view import View
from engine.chameleon.words import color_name
from engine.game import Bot

COMPONENTS = CHAMELEON.components()


class Notes(Struct):
    totals: arena.Totals = field(default_factory=arena.Totals)
    seconds: dict[tuple[str, int], float] = {}
    """By level and turn."""
    hints: list[float] = []
    offered: Counter[str] = field(default_factory=Counter)
    picked: Counter[str] = field(default_factory=Counter)

    def note_pick(self, view: View, move: m.Move) -> None:
        """Counts a pick only where there was another kind to pick."""
        if isinstance(move, m.ChangeColor):
            picked, offered = color_name(move.card), {color_name(card) for card in view.color_offers}
        elif isinstance(move, m.Feeding) and move.onto.place == "offer":
            lengths = [f"{len(card.bugs)} bugs" for card in view.objective_offers]
            picked, offered = lengths[move.onto.index], set(lengths)
        else:
            return
        if len(offered) > 1:
            self.offered.update(offered)
            self.picked[picked] += 1


def watch(lineup: arena.Lineup, hints: bool, number: int) -> Notes:
    notes = Notes()

    def watched(level: str, seed: int) -> Bot[View, m.Move]:
        bot = CHAMELEON.bot(level, seed)

        def choose(look: Callable[[], View], moves: Sequence[m.Move]) -> m.Move:
            began = process_time()
            move = bot(look, moves)
            spent, view = process_time() - began, look()
            if not view.ending:
                notes.seconds[level, view.turn] = notes.seconds.get((level, view.turn), 0) + spent
            notes.note_pick(view, move)
            if hints and CHAMELEON.hint:
                began = process_time()
                CHAMELEON.hint(view, moves)
                notes.hints.append(process_time() - began)
            return move

        return choose

    arena.play(replace(CHAMELEON, bot=watched), lineup, number, notes.totals)
    return notes


def milliseconds(seconds: list[float]) -> str:
    p95 = quantiles(seconds, n=20)[-1]
    return f"median {median(seconds) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms, most {max(seconds) * 1000:.0f} ms"


def share(part: float, whole: int) -> str:
    low, high = arena.interval(part, whole)
    return f"{part / whole:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+", choices=CHAMELEON.levels)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hints", action="store_true", help="also time a hint at every decision")
    options = parser.parse_args()

    lineup = arena.Lineup(CHAMELEON.key, tuple(options.levels), COMPONENTS, options.seed)
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(watch, lineup, options.hints), range(options.games)))
    total = Notes()
    for notes in games:
        total.totals.add(notes.totals)
        total.offered += notes.offered
        total.picked += notes.picked
        total.hints += notes.hints

    totals = total.totals
    print(f"{totals.games} games, {totals.unfinished} unfinished, median {median(totals.turns.elements())} turns")
    print(f"median winning score {median(totals.winning_scores.elements())}")
    print(f"first seat wins {share(totals.seat_wins[0] / arena.SHARES, totals.games)}")
    for level in dict.fromkeys(options.levels):
        turns = [spent for notes in games for (whose, _), spent in notes.seconds.items() if whose == level]
        print(f"{level} turn: {milliseconds(turns)}")
    if total.hints:
        print(f"hint: {milliseconds(total.hints)}")
    for card, times in sorted(totals.cards.items()):
        print(f"{card}: {times / totals.games:.2f} a game")
    for card, times in sorted(total.offered.items()):
        print(f"{card}: picked {share(total.picked[card], times)} of {times} times on offer")


if __name__ == "__main__":
    main()
