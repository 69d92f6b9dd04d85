"""The `reptile-games` command: a choice of game, and the club."""

import signal
import sys
from collections.abc import Sequence

from engine.game import Refusal
from engine.words import quoted
from tabletop_tui import __version__
from tabletop_tui.club.games import game_named, installed_games
from tabletop_tui.club.host import SHELL_COMMANDS
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.lists import choose
from tabletop_tui.plugin import SCREEN_READER_HINT, Plugin
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.shutdown import STOP_SIGNALS, run_safely
from tabletop_tui.storage.settings import SettingsFile

from .host import run_club
from .invocation import has_screen
from .main import Parser, add_display_options, add_network_options, run_command

COMMAND = "reptile-games"


def _parser() -> Parser:
    commands = {
        "(none)": "choose a game",
        **{f"{key} ...": f"the same as {plugin.command} ..." for key, plugin in installed_games().items()},
        "club": "run one ssh server for both games and many tables",
        **{f"club {usage}": does for usage, does in SHELL_COMMANDS.items()},
    }
    parser = Parser(COMMAND, __version__, "Board games for the terminal.", commands)
    add_display_options(parser)
    add = add_network_options(parser, "club").add_argument
    add("--components", metavar="FILE", action="append", help="your own cards or tiles; once for each game")
    add("--erase", action="store_true", help="with remove: take out the member's talk and standings too")
    return parser


def _choose(settings: SettingsFile, left: Plugin | None) -> Plugin | None:
    """`left` is the game that the player has just come back from."""
    plugins = list(installed_games().values())
    if has_screen() and not settings.now.plain:
        from tabletop_tui.tui.chooser import Chooser, Offer
        from tabletop_tui.tui.run import run_app

        offers = [Offer(each.game, each.app().ARTWORK.mascot, each.about) for each in plugins]
        app = Chooser(settings, offers, plugins.index(left) if left else None)
        print(SCREEN_READER_HINT, flush=True)
        if run_app(app) != "plain":
            return None if app.chosen is None else plugins[app.chosen]
    console, entries = Console(), [Entry(plugin.game.title, move=plugin) for plugin in plugins]
    try:
        chosen = choose(console, "Choose a game", [*entries, Entry("Quit")])
    except EOFError:
        return None
    finally:
        console.close()
    return chosen.move if chosen else None


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    troubles: list[str] = []
    chosen: Plugin | None = None
    named = bool(given) and not given[0].startswith("-") and given[0].lower() not in ("club", "help")
    choosing = True

    def choose_again() -> None:
        nonlocal choosing
        choosing = True

    def run() -> None:
        nonlocal chosen
        if named:
            try:
                chosen = game_named(given[0])
            except Refusal:
                raise Refusal(f"{quoted(given[0])} is not a command. See {COMMAND} --help.") from None
            del given[0]
            return
        args = _parser().read(given)
        first, *rest = args.words or [""]
        settings = SettingsFile.load(next(iter(installed_games().values())))
        settings.with_flags(args.theme, args.ascii, args.plain, args.no_animation)
        if first.lower() == "club":
            run_club(rest, args, settings.now, troubles)
        elif first:
            raise Refusal(f"Name the game or the command first. See {COMMAND} --help.")
        else:
            chosen = _choose(settings, chosen)

    handlers = {number: signal.getsignal(number) for number in (*STOP_SIGNALS, signal.SIGINT)}

    def heed_signals() -> None:
        """A run ends with them ignored, and another may be still to come."""
        for number, handler in handlers.items():
            signal.signal(number, handler)

    while choosing:
        choosing = False
        heed_signals()
        status = run_safely(COMMAND, run, lambda: " ".join(troubles))
        if chosen and not status:
            heed_signals()
            status = run_command(chosen, given, None if named else choose_again)
    return status
