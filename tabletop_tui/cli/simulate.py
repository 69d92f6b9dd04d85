"""The `simulate` command: runs bots against bots, and prints a table or JSON."""

import json
import os
import sys
from collections import Counter
from statistics import median
from time import perf_counter
from typing import Any

from engine import arena
from engine.chance import fresh_seed
from engine.game import RANDOM_FIRST, AnyGame, Refusal
from engine.players import as_typed
from engine.words import count, quoted

from .invocation import Invocation

BAR_WIDTH = 30
_SEEDS = 10**9
"""A seed that is drawn is printed, and should be short enough to type again."""


def run(call: Invocation) -> None:
    """Ctrl+C ends the workers, and is passed on."""
    args, game, draft, players = call.args, call.game, call.launcher.draft, call.players
    for player in players:
        if player.bot is None:
            raise Refusal(f"simulate seats only bots, and {quoted(player.name)} is not one.")
    if RANDOM_FIRST.key in draft.options:
        raise Refusal(f"simulate lets the players begin in turn, so it takes no --{RANDOM_FIRST.key}.")
    levels, games = tuple(player.bot for player in players if player.bot), args.games or 100
    seed = fresh_seed() % _SEEDS if args.seed is None else args.seed
    lineup = arena.Lineup(game.key, levels, draft.components or game.components(), seed, draft.options)
    can_draw = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    bar = _Bar(games) if can_draw and not call.settings.now.plain else None
    began = perf_counter()
    try:
        totals = arena.run(game, lineup, games, args.jobs, bar.show if bar else None)
    finally:
        if bar:
            bar.clear()
    figures = _figures(totals, [as_typed(game, player) for player in players], lineup, perf_counter() - began)
    print(json.dumps(figures) if args.json else "\n".join(_report(game, figures)))


class _Bar:
    def __init__(self, games: int) -> None:
        self._games = games
        self._line = ""
        self.show(0)

    def show(self, done: int) -> None:
        line = f"[{'#' * (BAR_WIDTH * done // self._games):.<{BAR_WIDTH}}] {done:,} of {self._games:,}"
        if line != self._line:
            self._line = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        # Two more, for the ^C that a terminal echoes.
        print(f"\r{' ' * (len(self._line) + 2)}\r", end="", file=sys.stderr, flush=True)


def _figures(totals: arena.Totals, players: list[str], lineup: arena.Lineup, seconds: float) -> dict[str, Any]:
    seats = range(len(players))
    finished = totals.games - totals.unfinished
    wins = [totals.wins[player] / arena.SHARES for player in seats]
    seat_wins = [totals.seat_wins[seat] / arena.SHARES for seat in seats]
    return {
        "players": players,
        "seed": lineup.seed,
        "options": lineup.options,
        "games": totals.games,
        "unfinished": totals.unfinished,
        "wins": wins,
        "win_intervals": [arena.interval(won, totals.games) for won in wins],
        "seat_wins": seat_wins,
        "seat_win_intervals": [arena.interval(won, totals.games) for won in seat_wins],
        "mean_scores": [totals.points[player] / finished if finished else None for player in seats],
        "winning_score": _spread(totals.winning_scores),
        "turns": _spread(totals.turns),
        "cards": dict(sorted(totals.cards.items())),
        "moves": totals.moves,
        "seconds": seconds,
    }


def _spread(counted: Counter[int]) -> dict[str, float | None] | None:
    return {"median": float(median(counted.elements())), "min": min(counted), "max": max(counted)} if counted else None


def _report(game: AnyGame, figures: dict[str, Any]) -> list[str]:
    games = figures["games"]

    def share(name: str, wins: float, interval: tuple[float, float]) -> str:
        return f"{name:<14}{wins:>10.1f}{wins / games:>8.1%}{interval[0]:>9.1%} to {interval[1]:>6.1%}"

    heading = f"{'Wins':>10}{'Share':>8}{'95% interval':>19}"
    played = ", ".join([game.title, *(option.title.lower() for option in game.chosen(figures["options"]))])
    lines = [
        f"{played}: {count(games, 'game')}, {figures['unfinished']} unfinished, seed {figures['seed']}",
        "",
        f"{'Player':<14}{heading}{'Mean score':>13}",
    ]
    for player, name in enumerate(figures["players"]):
        score = figures["mean_scores"][player]
        row = share(f"{player + 1} {name}", figures["wins"][player], figures["win_intervals"][player])
        lines.append(f"{row}{'-' if score is None else format(score, '.1f'):>13}")
    lines += ["", f"{'Seat':<14}{heading}"]
    for seat, wins in enumerate(figures["seat_wins"]):
        lines.append(share(str(seat + 1), wins, figures["seat_win_intervals"][seat]))
    lines.append("")
    for name, key in (("Winning score", "winning_score"), ("Length in turns", "turns")):
        if spread := figures[key]:
            lines.append(f"{name}: median {spread['median']:g}, from {spread['min']} to {spread['max']}")
    if figures["unfinished"]:
        lines.append("An unfinished game is nobody's win, and is left out of scores and lengths.")
    if cards := figures["cards"]:
        width = max(map(len, cards))
        lines += ["", f"{'Cards played':<{width}}{'In all':>12}{'A game':>9}"]
        lines += [f"{card:<{width}}{times:>12,}{times / games:>9.2f}" for card, times in cards.items()]
    rate = figures["moves"] / figures["seconds"]
    return [*lines, "", f"{figures['moves']:,} decisions in {figures['seconds']:.1f} s, {rate:,.0f} a second"]
