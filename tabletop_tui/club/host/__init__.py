"""The host's side: opening the club or a party, the operator's commands, and closing again."""

from collections.abc import Sequence

from engine.game import Refusal
from engine.words import listed, quoted

_ANYWHERE = {
    "who": "show who is connected, and who is awaited",
    "members": "list the members, and when each was last seen",
    "invite NAME": "print that member's ssh line, making the member if need be",
    "invitations": "print every member's ssh line",
    "renew NAME": "replace an invitation that has got out; the member keeps every seat",
    "remove NAME": "withdraw an invitation at once; --erase takes their talk and standings too",
    "mute NAME": "keep that member from talking",
    "unmute NAME": "let that member talk again",
    "notify NAME URL": "send that member's notices to an Apprise address, or with off to none",
    "bot NAME [LEVEL]": "hand that seat to a bot, until its player comes; add at N to name the table",
    "back NAME": "take the bot off that seat",
    "help": "list these commands",
    "quit": "save every game and close",
}
SHELL_COMMANDS = _ANYWHERE | {
    "backup FOLDER": "copy the club into a new folder, while it runs too",
    "restore FOLDER": "put a backup back, while the club is stopped",
}
TERMINAL_COMMANDS = _ANYWHERE | {"play NAME": "play as that person here; words such as plain may follow a comma"}


def help_lines(commands: dict[str, str]) -> list[str]:
    return [f"{usage}: {does}." for usage, does in commands.items()]


def checked_command(words: Sequence[str], commands: dict[str, str], prefix: str = "") -> str:
    """The first word, if it is one of those commands and has the words that it needs."""
    command = words[0].strip().lower()
    usages = {usage.split()[0]: usage for usage in commands}
    if command not in usages:
        raise Refusal(f"{quoted(words[0])} is not a command of the club. They are {listed(usages)}.")
    needed = sum(not word.startswith("[") for word in usages[command].split()[1:])
    given = len(" ".join(words[1:]).split())
    if given < needed or (given and not needed):
        raise Refusal(f"Type it like this: {prefix}{usages[command]}.")
    return command
