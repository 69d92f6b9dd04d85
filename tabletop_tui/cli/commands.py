"""The table of a game's commands, and those that are too short for a file of their own."""

import json
from collections.abc import Callable
from datetime import date
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.game import AnyGame
from engine.review import Review
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.watch import WatchingSeat
from tabletop_tui.storage import records, saves
from tabletop_tui.storage.folders import as_argument, shown, write_new

from . import host, simulate
from .invocation import Invocation

NEW_GAME = ("players", "seed", "components", "options")
"""`options` stands for the flags of the options that the game declares."""

# The fields that `review --json` prints of a turn, and of its better line.
_TURN_KEYS = ("number", "round", "seat", "last_chance", "stand_in", "at", "win_chances", "loss", "played")
_BETTER_KEYS = ("at", "moves", "change", "line", "reason", "instead_of")


class Subcommand(Struct, frozen=True):
    does: str
    run: Callable[[Invocation], None]
    flags: tuple[str, ...] = ()
    """Those that make sense with it, besides the display's."""
    file: Literal["", "FILE", "[FILE]"] = ""
    offered: Callable[[Plugin], bool] = lambda plugin: True


def _play(call: Invocation) -> None:
    if call.args.resume is not None:
        call.show(call.launcher.resume(call.resume))
    elif call.players:
        call.settings.skip_setup()
        call.show(call.launcher.new_game(call.players))
    else:
        call.show(None)


def _tutorial(call: Invocation) -> None:
    call.show(call.launcher.tutorial())


def _puzzle(call: Invocation) -> None:
    call.show(call.launcher.book.open_day(call.args.date or date.today()))


def _rules(call: Invocation) -> None:
    print(call.game.rules_file.read_text("utf-8"), end="")


def _replay(call: Invocation) -> None:
    assert call.file
    call.show(call.launcher.replay(call.file))


def _watch(call: Invocation) -> None:
    seat = WatchingSeat(call.game, call.file or saves.latest(call.game, finished=None))
    try:
        # With no launcher there is no start screen to go back to, and no file is written.
        call.plugin.play(call.settings, None, seat, call.plain)
    finally:
        seat.leave()


def _records_table(game: AnyGame, standings: list[records.PlayerRecord]) -> list[str]:
    """The numbers come first, so that names of any width leave the columns straight."""

    def row(tally: records.Tally, label: str) -> str:
        return f"{tally.games:>5}{tally.wins:>6}{tally.ties:>6}{tally.losses:>6}  {label}"

    lines = ["Games   Won  Tied  Lost"]
    for standing in standings:
        against = [row(tally, f"  against {rival}") for rival, tally in records.rivals(game, standing)]
        lines += [row(standing, standing.name), *against, ""]
    return [*lines[:-1], *(f"\n{each.advice}" for each in standings if each.advice)]


def _records(call: Invocation) -> None:
    game, found = call.game, records.read_records(call.game)
    standings = found.standings
    if call.args.json:
        players = [{"name": each.name, **msgspec.to_builtins(each)} for each in standings]
        print(json.dumps({"game": game.key, "players": players, "unreadable": list(map(str, found.unreadable))}))
        return
    if call.settings.now.plain or not standings:
        print(*records.sentences(game, standings), sep="\n")
    else:
        print(f"{game.title}: records\n", *_records_table(game, standings), sep="\n")
    if found.left_out:
        print(found.left_out)


def _fields(source: object, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: getattr(source, key) for key in keys}


def _review_figures(review: Review) -> dict[str, Any]:
    return {
        "players": review.names,
        "winners": review.result.winners,
        "scores": review.result.scores,
        "forfeits": review.result.forfeits,
        "note": review.note or None,
        "turns": [
            {**_fields(turn, _TURN_KEYS), "better": turn.better and _fields(turn.better, _BETTER_KEYS)}
            for turn in review.turns
        ],
        "costliest": [turn.number for turn in review.costliest],
        "best": review.best and review.best.number,
        "swings": [review.swing(seat) for seat in range(len(review.players))],
        "counts": {heading.replace(" ", "_"): row for heading, row in review.figures.items()},
    }


def _review(call: Invocation) -> None:
    seat = call.launcher.review(call.file or saves.latest(call.game, finished=True))
    if call.args.json:
        seat.judge()
        print(json.dumps(msgspec.to_builtins(_review_figures(seat.review))))
    else:
        call.show(seat)


def _components(call: Invocation) -> None:
    if call.file:
        write_new(call.file, call.game.components_file.read_bytes())
        print(f"Edit {shown(call.file)}, then play with: {call.plugin.command} --components {as_argument(call.file)}")
    else:
        print(call.game.components_file.read_text("utf-8"), end="")


_COMMANDS = {
    "play": Subcommand("the start screen, or with --players or --resume a game", _play, (*NEW_GAME, "resume", "save")),
    "tutorial": Subcommand("learn by playing", _tutorial, ("seed",)),
    "puzzle": Subcommand("the puzzle of the day", _puzzle, ("date",), offered=lambda plugin: bool(plugin.puzzles)),
    "rules": Subcommand("print the rules", _rules),
    "replay": Subcommand("step through a saved game", _replay, file="FILE"),
    "watch": Subcommand("show the public board of a game in another terminal, live", _watch, file="[FILE]"),
    "records": Subcommand("results by name, head to head and against each bot level", _records, ("json",)),
    "review": Subcommand(
        "where a finished game turned, and what was better; without a file, the latest",
        _review,
        ("json",),
        file="[FILE]",
        offered=lambda plugin: plugin.review is not None,
    ),
    "components": Subcommand(
        "write the built-in cards or tiles to a new file to edit, or print them", _components, file="[FILE]"
    ),
    "simulate": Subcommand(
        "play bots against bots", simulate.run, ("players", "seed", "components", "options", "games", "jobs", "json")
    ),
    "host": Subcommand(
        "seat everyone at their own terminal, over ssh",
        host.run,
        (*NEW_GAME, "resume", "save", "listen", "port", "address"),
    ),
}


def commands_of(plugin: Plugin) -> dict[str, Subcommand]:
    return {name: command for name, command in _COMMANDS.items() if command.offered(plugin)}
