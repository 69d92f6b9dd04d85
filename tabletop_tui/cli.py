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

from .arguments import parse
from .box import Box
from .survival import survive

if TYPE_CHECKING:
    from .files.settings import SettingsFile
    from .lobby import Lobby
    from .seats.seat import Seat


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
    def __init__(self, box: Box, arguments: Sequence[str]) -> None:
        self.box = box
        self.arguments = arguments
        self.lobby: Lobby | None = None

    def __call__(self) -> None:
        box, game = self.box, self.box.game
        args = parse(box, self.arguments)
        if args.command in ("rules", "components"):
            _print((game.rules_file if args.command == "rules" else game.components_file).read_text())
            return

        from .files.autosave import check_free
        from .files.folders import read_file
        from .files.settings import SettingsFile
        from .lobby import Lobby, players_in

        players: tuple[Player, ...] = ()
        if args.players is not None:
            players = players_in(game, args.players)
        own = _path(args.components)
        components = read_file(own, game.read_components) if own else None
        settings = SettingsFile.load(box).with_flags(args.theme, args.ascii, args.plain, args.no_animation)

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
        self.lobby = lobby = Lobby(box, components, args.seed, save)
        lobby.random_first = bool(getattr(args, "random_first", False))
        if args.command == "host":
            from .ssh.host import host

            gc.enable()
            host(box, lobby, players, _path(args.resume), args.listen, args.port, args.address)
            return
        lobby.patient = plain = settings.now.plain or not has_screen()
        seat = None
        if args.command == "tutorial":
            seat = lobby.tutorial()
        elif args.command == "replay":
            seat = lobby.replay(Path(os.path.expanduser(args.file)))
        elif args.resume is not None:
            seat = lobby.resume(_path(args.resume))
        elif players:
            seat = lobby.new_game(players)
        play(box, settings, lobby, seat, plain)

    def finish(self) -> str:
        return self.lobby.close() if self.lobby else ""


def play(box: Box, settings: "SettingsFile", lobby: "Lobby | None", seat: "Seat | None", plain: bool) -> None:
    """Runs a front end. Without a seat it opens the start screen; without a lobby it touches no file."""
    if plain:
        from .plain.start import run_plain

        gc.enable()
        run_plain(box, settings, lobby, seat)
    else:
        from .app import run_app

        run_app(box, settings, lobby, seat)


def main(box: Box, arguments: Sequence[str] | None = None) -> int:
    # Collecting garbage during the imports would cost a tenth of the launch. Each front end turns it back on.
    gc.disable()
    if sys.stdout is None:
        sys.exit(f"{box.command}: standard output is closed.")
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    run = _Run(box, sys.argv[1:] if arguments is None else arguments)
    return survive(box.command, run, run.finish)
