"""What a command is handed: its game, and its arguments as the things that they name."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from engine.game import Refusal
from engine.players import Player, players_in
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.folders import shown
from tabletop_tui.storage.save_file import check_free
from tabletop_tui.storage.settings import SettingsFile


def _path(text: str | None) -> Path | None:
    if not text:
        return None
    path = Path(os.path.expanduser(text))
    try:
        path.absolute()
    except FileNotFoundError:
        raise Refusal(f"Cannot use {shown(path)}: the current folder no longer exists.") from None
    return path


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM", "").lower() != "dumb"


class Invocation:
    def __init__(self, plugin: Plugin, args: Namespace) -> None:
        self.plugin, self.game, self.args = plugin, plugin.game, args
        self.file, self.resume = _path(args.file), _path(args.resume)
        self.players: tuple[Player, ...] = () if args.players is None else players_in(self.game, args.players)
        self.settings = SettingsFile.load(plugin).with_flags(args.theme, args.ascii, args.plain, args.no_animation)
        self.plain = self.settings.now.plain or not has_screen()
        save = _path(args.save)
        if save and args.resume is None:
            check_free(save)  # Now, rather than after the players have been through the setup.
        self.launcher = Launcher(plugin, args.seed, save)
        draft = self.launcher.draft
        draft.players = self.players
        draft.use_components(_path(args.components))
        for option in args.options or ():
            draft.switch(option, True)

    def show(self, seat: Seat | None) -> None:
        """Runs the front end at that seat, or with None at the start screen."""
        self.plugin.play(self.settings, self.launcher, seat, self.plain)
