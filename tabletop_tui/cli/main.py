"""Parses and checks the command line that both games share, and runs its command."""

import argparse
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NoReturn

from engine.game import Refusal
from engine.match import MAX_SEED_DIGITS
from engine.words import listed, printable, quoted
from tabletop_tui import __version__
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.shutdown import run_safely

from .commands import NEW_GAME, commands_of
from .invocation import Invocation

_LOOK = {"plain", "ascii", "theme", "no_animation"}


class Parser(argparse.ArgumentParser):
    """It takes `words`, of which the first names a command, and options anywhere among them."""

    def __init__(self, program: str, version: str, about: str, commands: Mapping[str, str], example: str = "") -> None:
        """`commands` says what each does, by its usage."""
        width = max(map(len, commands)) + 2
        rows = "\n".join(f"  {usage:<{width}}{does}" for usage, does in commands.items())
        super().__init__(
            prog=program,
            usage="%(prog)s [COMMAND] [OPTIONS]",
            description=f"{about}\n\ncommands:\n{rows}",
            epilog=f"example:\n  {program} {example}" if example else None,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        self.color = False  # From Python 3.14 it would color the help, in plain mode too.
        self.add_argument("words", nargs="*", help=argparse.SUPPRESS)
        self.add_argument("--version", action="version", version=f"{program} {version}")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        """The word `help` prints the help, and exits."""
        args = self.parse_intermixed_args(_tidy(arguments))
        if args.words and args.words[0].strip().lower() == "help":
            self.parse_args(["--help"])
        return args

    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{printable(message, 160)}. See {self.prog} --help.")

    def _print_message(self, message: str, file: object = None) -> None:
        # argparse's own hides a failure to write.
        sys.stdout.write(message)
        sys.stdout.flush()


def _number(low: int, high: int, span: str = "") -> Callable[[str], int]:
    def parse(text: str) -> int:
        with suppress(ValueError):
            if low <= int(text) <= high:
                return int(text)
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number {span or f'from {low} to {high}'}")

    return parse


_seed = _number(1 - 10**MAX_SEED_DIGITS, 10**MAX_SEED_DIGITS - 1, f"of up to {MAX_SEED_DIGITS} digits")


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
    add("--port", metavar="N", type=_number(0, 65535), help="the port; 0 takes any free one")
    add("--address", metavar="NAME", help="the host name or address to put in the invitations")
    return group


def _parser(plugin: Plugin) -> Parser:
    commands = {
        "(none)" if name == "play" else f"{name} {command.file}": command.does
        for name, command in commands_of(plugin).items()
    }
    about = f"{plugin.game.title}, for 2 to 4 players."
    parser = Parser(plugin.command, f"(reptile-games) {__version__}", about, commands, "--players Ana,Ben,bot")
    levels = f", or bot:LEVEL with {listed(plugin.game.levels, 'or')}" if len(plugin.game.levels) > 1 else ""

    add = parser.add_argument_group("playing").add_argument
    add("--players", metavar="NAMES", help=f"names in seat order, with commas; the computer is bot{levels}")
    add("--resume", metavar="FILE", nargs="?", const="", help="continue that game, or the latest unfinished one")
    add("--save", metavar="FILE", type=_file, help="autosave there")
    add("--seed", metavar="N", type=_seed, help="fix the dice")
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
    add("--games", metavar="N", type=_number(1, 10_000_000), help="how many games (100)")
    add("--jobs", metavar="J", type=_number(1, 256), help="how many processes (one a core)")

    add_network_options(parser, "host")
    return parser


def _tidy(arguments: Sequence[str]) -> list[str]:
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


def _parse(plugin: Plugin, arguments: Sequence[str]) -> argparse.Namespace:
    args, commands = _parser(plugin).read(arguments), commands_of(plugin)
    args.command, *files = args.words or ["play"]
    args.command = args.command.strip().lower()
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
        example = "bot,bot" if args.command == "simulate" else "Ana,Ben,bot"
        raise Refusal(f"{args.command} needs --players, such as --players {example}.")
    return args


def _flag(args: argparse.Namespace, name: str) -> str:
    return f"--{args.options[0].key if name == 'options' else name}"


def run_command(
    plugin: Plugin, arguments: Sequence[str] | None = None, back_to_chooser: Callable[[], None] | None = None
) -> int:
    call: Invocation | None = None

    def run() -> None:
        nonlocal call
        args = _parse(plugin, sys.argv[1:] if arguments is None else arguments)
        call = Invocation(plugin, args)
        call.launcher.back_to_chooser = back_to_chooser
        commands_of(plugin)[args.command].run(call)

    return run_safely(plugin.command, run, lambda: call.launcher.close() if call else "")
