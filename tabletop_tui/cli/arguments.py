"""Parses and checks the command line that both games share."""

import argparse
import sys
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, NoReturn

from engine.game import Refusal
from engine.match import MAX_SEED_DIGITS
from engine.words import listed, printable, quoted
from tabletop_tui import __version__
from tabletop_tui.plugin import Plugin

from .commands import NEW_GAME, commands_of

_LOOK = {"plain", "ascii", "theme", "no_animation"}


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.color = False  # From Python 3.14 it would color the help, in plain mode too.

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{printable(message, 160)}. See {self.prog} --help.")

    def _print_message(self, message: str, file: object = None) -> None:
        # argparse's own hides a failure to write.
        sys.stdout.write(message)
        sys.stdout.flush()


def number(low: int, high: int, span: str = "") -> Any:
    def parse(text: str) -> int:
        try:
            if low <= int(text) <= high:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number {span or f'from {low} to {high}'}")

    return parse


def _file(text: str) -> str:
    if not text:
        raise argparse.ArgumentTypeError("the name of the file is empty")
    return text


def _day(text: str) -> date:
    try:
        return datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a date, written like 2027-01-31") from None


def add_display_options(parser: argparse.ArgumentParser) -> Any:
    group = parser.add_argument_group("display")
    add = group.add_argument
    add("--plain", action="store_true", help="line by line, for screen readers and dumb terminals")
    add("--ascii", action="store_true", help="draw with ASCII alone")
    add("--theme", metavar="NAME", help="auto, dark, light, high-contrast, color-blind or monochrome")
    add("--no-animation", action="store_true", help="show every result at once")
    return group


def add_network_options(parser: argparse.ArgumentParser, title: str) -> Any:
    group = parser.add_argument_group(title)
    add = group.add_argument
    add("--listen", metavar="ADDRESS", help="where to listen (127.0.0.1, this machine alone)")
    add("--port", metavar="N", type=number(0, 65535), help="the port; 0 takes any free one")
    add("--address", metavar="NAME", help="the host name or address to put in the invitations")
    return group


def _parser(plugin: Plugin) -> argparse.ArgumentParser:
    commands = "\n".join(
        f"  {'(none)' if name == 'play' else f'{name} {command.file}':<19}{command.does}"
        for name, command in commands_of(plugin).items()
    )
    parser = Parser(
        prog=plugin.command,
        usage="%(prog)s [COMMAND] [OPTIONS]",
        description=f"{plugin.game.title}, for 2 to 4 players.\n\ncommands:\n{commands}",
        epilog=f"example:\n  {plugin.command} --players Ana,Ben,bot",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("words", nargs="*", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"%(prog)s (reptile-games) {__version__}")
    levels = f", or bot:LEVEL with {listed(plugin.game.levels, 'or')}" if len(plugin.game.levels) > 1 else ""

    add = parser.add_argument_group("playing").add_argument
    add("--players", metavar="NAMES", help=f"names in seat order, with commas; the computer is bot{levels}")
    add(
        "--resume",
        metavar="FILE",
        nargs="?",
        const="",
        help="continue that game, or the latest unfinished one",
    )
    add("--save", metavar="FILE", type=_file, help="autosave there")
    add(
        "--seed",
        metavar="N",
        type=number(1 - 10**MAX_SEED_DIGITS, 10**MAX_SEED_DIGITS - 1, f"of up to {MAX_SEED_DIGITS} digits"),
        help="fix the dice",
    )
    add("--components", metavar="FILE", type=_file, help="play with your own cards or tiles")
    for option in plugin.game.options:
        meaning = option.meaning[0].lower() + option.meaning[1:].removesuffix(".")
        add(f"--{option.key}", dest="options", action="append_const", const=option, help=meaning)
    parser.set_defaults(options=None)

    add = add_display_options(parser).add_argument
    add("--json", action="store_true", default=None, help="print a command's figures as one JSON object")

    if plugin.puzzles:
        add = parser.add_argument_group("puzzle").add_argument
        add("--date", metavar="YYYY-MM-DD", type=_day, help="the puzzle of that day (today's)")

    add = parser.add_argument_group("simulate").add_argument
    add("--games", metavar="N", type=number(1, 10_000_000), help="how many games (100)")
    add("--jobs", metavar="J", type=number(1, 256), help="how many processes (one a core)")

    add_network_options(parser, "host")
    return parser


def tidy(arguments: Sequence[str]) -> list[str]:
    """Options in any letter case, and `--players Ana, Ben`, which the shell splits."""
    tidied: list[str] = []
    in_players = False
    for argument in arguments:
        if argument.startswith("--"):
            option, equals, value = argument.partition("=")
            tidied.append(option.lower() + equals + value)
            in_players = option.lower() == "--players"
        elif in_players and (tidied[-1].endswith(",") or argument.startswith(",")) and tidied[-1] != "--players":
            tidied[-1] += argument
        else:
            tidied.append(argument)
    return tidied


def parse(plugin: Plugin, arguments: Sequence[str]) -> argparse.Namespace:
    parser, commands = _parser(plugin), commands_of(plugin)
    args = parser.parse_intermixed_args(tidy(arguments))
    args.command, *files = args.words or ["play"]
    args.command = args.command.strip().lower()
    if args.command == "help":
        parser.parse_args(["--help"])
    if args.command not in commands:
        advice = "Put commas between names, and quotes around a name with a space."
        choices = f"The commands are {listed(list(commands)[1:])}."
        raise Refusal(f"{quoted(args.words[0])} is not a command. {advice if args.players else choices}")
    command = commands[args.command]
    args.file = files.pop(0) if command.file and files else None
    if args.file == "":
        raise Refusal(f"The name of the file after {args.command} is empty.")
    if command.file == "FILE" and not args.file:
        raise Refusal(f"{args.command} needs the saved game: {args.command} FILE.")
    if files:
        raise Refusal(f"{quoted(files[0])} is one word too many for {args.command}.")
    given = {name for name, value in vars(args).items() if value is not None} - _LOOK
    for name in sorted(given - {"words", "command", "file"} - set(command.flags)):
        suits = listed(other for other in commands if name in commands[other].flags)
        raise Refusal(f"{_flag(args, name)} is for {suits}, not for {args.command}.")
    if args.resume is not None and (extra := sorted(given & set(NEW_GAME))):
        raise Refusal(f"{_flag(args, extra[0])} cannot go with --resume: a saved game has its own.")
    if args.command in ("simulate", "host") and args.players is None and args.resume is None:
        raise Refusal(f"{args.command} needs --players, such as --players {_example(args.command)}.")
    return args


def _flag(args: argparse.Namespace, name: str) -> str:
    return f"--{args.options[0].key if name == 'options' else name}"


def _example(command: str) -> str:
    return "bot,bot" if command == "simulate" else "Ana,Ben,bot"
