"""The `records` command: results by name, head to head and against each bot level."""

import json

import msgspec

from engine.game import AnyGame
from tabletop_tui.storage import records, saves

from .invocation import Invocation


def _table(game: AnyGame, standings: list[records.Standing]) -> list[str]:
    """The numbers come first, so that names of any width leave the columns straight."""

    def row(tally: records.Tally, label: str) -> str:
        return f"{tally.games:>5}{tally.wins:>6}{tally.ties:>6}{tally.losses:>6}  {label}"

    lines = ["Games   Won  Tied  Lost"]
    for standing in standings:
        against = [row(tally, f"  against {rival}") for rival, tally in records.rivals(game, standing)]
        lines += [row(standing, standing.name), *against, ""]
    return [*lines[:-1], *(f"\n{advice}" for each in standings if (advice := records.advice(game, each)))]


def run(call: Invocation) -> None:
    game, found = call.game, saves.read_records(call.game)
    standings = found.standings
    if call.args.json:
        players = [
            {"name": each.name, **msgspec.to_builtins(each), "next_level": records.next_level(game, each)}
            for each in standings
        ]
        print(json.dumps({"game": game.key, "players": players, "unreadable": list(map(str, found.unreadable))}))
        return
    if call.settings.now.plain or not standings:
        print(*records.sentences(game, standings), sep="\n")
    else:
        print(f"{game.title}: records\n", *_table(game, standings), sep="\n")
    if found.left_out:
        print(found.left_out)
