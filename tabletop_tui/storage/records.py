"""Results by name, head to head and against each bot level."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from engine.game import AnyGame, Result
from engine.players import Player, comparable
from engine.words import count, listed

from . import saves
from .folders import shown

RUN_OF_WINS = 3
"""So many in a row against one level, and the next is suggested."""
NONE_YET = "No game has been finished yet."
_NAMED = 3
"""So many of the saves that cannot be read are named."""


class Tally(Struct, kw_only=True):
    games: int = 0
    wins: int = 0
    ties: int = 0
    losses: int = 0

    def add(self, score: int, best_of_the_others: int) -> None:
        self.games += 1
        if score > best_of_the_others:
            self.wins += 1
        elif score == best_of_the_others:
            self.ties += 1
        else:
            self.losses += 1

    def __str__(self) -> str:
        ties = f"{self.ties} tied, " if self.ties else ""
        return f"{self.wins} won, {ties}{self.losses} lost"


class PlayerRecord(Tally, kw_only=True):
    """One person's games. Against a rival, to finish ahead of them is a win, whoever won the game."""

    name: str
    piece: str | None = None
    """That of their latest game."""
    head_to_head: dict[str, Tally] = field(default_factory=dict)
    bots: dict[str, Tally] = field(default_factory=dict)
    """By level, weakest first. Of several bots of one level, the best finisher counts."""
    run: int = 0
    """Wins in a row, in the latest games with bots, with `run_level` as the strongest at the table."""
    run_level: str | None = None
    next_level: str | None = None
    """The one to try, once the run is long enough."""

    @property
    def advice(self) -> str:
        run = f"{self.name} has beaten the {self.run_level} bot {self.run} times in a row."
        return f"{run} Try {self.next_level} next." if self.next_level else ""


def _what_counts(players: Sequence[Player], result: Result) -> tuple[Sequence[Player], Result] | None:
    """A bot agrees to any early finish, so such a game counts only between its people."""
    if result.forfeits:  # Some of its scores are a stand-in's.
        return None
    if not result.early:
        return players, result
    people = [seat for seat, player in enumerate(players) if not player.bot]
    if len(people) < 2:
        return None
    scores = tuple(result.scores[seat] for seat in people)
    winners = tuple(at for at, score in enumerate(scores) if score == max(scores))
    return [players[seat] for seat in people], Result(winners, scores)


def standings(game: AnyGame, finished: Iterable[tuple[Sequence[Player], Result]]) -> list[PlayerRecord]:
    """From games in the order in which they ended. Most wins come first. A name counts in any letter case."""
    games = [counted for players, result in finished if (counted := _what_counts(players, result))]
    spelling = {comparable(player.name): player.name for players, _ in games for player in players if not player.bot}
    found = {name: PlayerRecord(name=name) for name in spelling.values()}
    for players, result in games:
        scores = result.scores
        people = {seat: spelling[comparable(each.name)] for seat, each in enumerate(players) if not each.bot}
        bots = sorted((game.levels.index(each.bot), scores[seat]) for seat, each in enumerate(players) if each.bot)
        best_by_level = {game.levels[level]: score for level, score in bots}
        for seat, name in people.items():
            standing = found[name]
            standing.piece = players[seat].piece
            standing.add(scores[seat], max(scores[:seat] + scores[seat + 1 :]))
            for other, rival in people.items():
                if other != seat:
                    standing.head_to_head.setdefault(rival, Tally()).add(scores[seat], scores[other])
            for level, score in best_by_level.items():
                standing.bots.setdefault(level, Tally()).add(scores[seat], score)
            if bots:
                strongest = game.levels[bots[-1][0]]
                before = standing.run if standing.run_level == strongest else 0
                standing.run, standing.run_level = (before + 1 if result.winners == (seat,) else 0), strongest
    for standing in found.values():
        standing.bots = {level: standing.bots[level] for level in game.levels if level in standing.bots}
        standing.head_to_head = dict(sorted(standing.head_to_head.items(), key=lambda rival: -rival[1].games))
        if standing.run >= RUN_OF_WINS:
            standing.next_level = next((up for level, up in pairwise(game.levels) if level == standing.run_level), None)
    return sorted(found.values(), key=lambda each: (-each.wins, -each.ties, each.losses, comparable(each.name)))


def rivals(game: AnyGame, standing: PlayerRecord) -> list[tuple[str, Tally]]:
    """People, then bots, each as a player would call them."""
    bots = [
        (f"the {level} bot" if len(game.levels) > 1 else "the bot", tally) for level, tally in standing.bots.items()
    ]
    return [*standing.head_to_head.items(), *bots]


def sentences(game: AnyGame, table: Sequence[PlayerRecord]) -> list[str]:
    """A line a person, fit to be read aloud."""
    lines = []
    for standing in table:
        against = [f"Against {rival}: {tally}." for rival, tally in rivals(game, standing)]
        whole = f"{standing.name}, {count(standing.games, 'game')}: {standing}."
        lines.append(" ".join([whole, *against, standing.advice]).rstrip())
    return lines or [NONE_YET]


class Records(NamedTuple):
    standings: list[PlayerRecord]
    unreadable: list[Path]

    @property
    def left_out(self) -> str:
        """A sentence on the saves that could not be counted, or nothing."""
        if not self.unreadable:
            return ""
        names = [shown(Path(path.name)) for path in self.unreadable[:_NAMED]]
        if more := len(self.unreadable) - len(names):
            names.append(f"{more} more")
        return f"Not counted, since {'it' if len(names) == 1 else 'they'} cannot be read: {listed(names)}."


def read_records(game: AnyGame) -> Records:
    """From the finished saves. Copies of one game count once, in the place of the oldest."""
    oldest_first = [(save, save.summary) for save in saves.each_read(game)][::-1]
    summaries = {summary.digest: summary for _, summary in oldest_first}.values()
    finished = [
        (each.players, each.result) for each in summaries if each.result and not (each.practice or each.stood_in)
    ]
    unreadable = [save.path for save, summary in oldest_first if summary.problem and not summary.foreign]
    return Records(standings(game, finished), unreadable)
