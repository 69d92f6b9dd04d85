"""Runs a command. Each imports only what it needs, since imports are most of a launch."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.chance import fresh_seed
from engine.game import Refusal
from engine.players import Player
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.shutdown import run_safely

from .arguments import parse

if TYPE_CHECKING:
    from tabletop_tui.session.launcher import Launcher


def _path(text: str | None) -> Path | None:
    return Path(os.path.expanduser(text)) if text else None


def _print(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write the output: {error.strerror}.") from None


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM", "").lower() != "dumb"


class _Run:
    def __init__(self, plugin: Plugin, arguments: Sequence[str]) -> None:
        self.plugin = plugin
        self.arguments = arguments
        self.launcher: Launcher | None = None

    def __call__(self) -> None:
        plugin, game = self.plugin, self.plugin.game
        args = parse(plugin, self.arguments)
        if args.command in ("rules", "components"):
            _print((game.rules_file if args.command == "rules" else game.components_file).read_text())
            return

        from tabletop_tui.session.launcher import Launcher, players_in
        from tabletop_tui.storage.autosave import check_free
        from tabletop_tui.storage.folders import read_file
        from tabletop_tui.storage.settings import SettingsFile

        players: tuple[Player, ...] = ()
        if args.players is not None:
            players = players_in(game, args.players)
        own = _path(args.components)
        components = read_file(own, game.read_components) if own else None
        settings = SettingsFile.load(plugin).with_flags(args.theme, args.ascii, args.plain, args.no_animation)

        if args.command == "simulate":
            from .simulate import simulate

            gc.enable()
            seed = fresh_seed() if args.seed is None else args.seed
            simulate(
                game, players, components or game.components(), args.games or 100, args.jobs, seed,
                bool(args.json), progress=not settings.now.plain,
            )  # fmt: skip
            return

        save = _path(args.save)
        if save and args.resume is None:
            check_free(save)  # Now, rather than after the players have been through the setup.
        self.launcher = launcher = Launcher(plugin, components, args.seed, save)
        launcher.random_first = bool(getattr(args, "random_first", False))
        if args.command == "host":
            from .host import host

            gc.enable()
            host(plugin, launcher, players, _path(args.resume), args.listen, args.port, args.address)
            return
        launcher.patient = plain = settings.now.plain or not has_screen()
        seat = None
        if args.command == "tutorial":
            seat = launcher.tutorial()
        elif args.command == "replay":
            seat = launcher.replay(Path(os.path.expanduser(args.file)))
        elif args.resume is not None:
            seat = launcher.resume(_path(args.resume))
        elif players:
            seat = launcher.new_game(players)
        plugin.play(settings, launcher, seat, plain)

    def finish(self) -> str:
        return self.launcher.close() if self.launcher else ""


def run_command(plugin: Plugin, arguments: Sequence[str] | None = None) -> int:
    # Collecting garbage during the imports would cost a tenth of the launch. Each front end turns it back on.
    gc.disable()
    if sys.stdout is None:
        sys.exit(f"{plugin.command}: standard output is closed.")
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    run = _Run(plugin, sys.argv[1:] if arguments is None else arguments)
    return run_safely(plugin.command, run, run.finish)
