"""How a guest wants the game to look. Whatever the client sends only chooses among values of ours."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec import Struct

from engine.game import Refusal
from engine.words import listed, quoted
from tabletop_tui.storage.settings import THEMES, choose

_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
HEARD_VARIABLES = ("COLORTERM", "COLORFGBG", "NO_COLOR", *_LOCALE)

_SWITCHES: dict[str, dict[str, Any]] = {
    "plain": {"plain": True},
    "full-screen": {"plain": False},
    "ascii": {"ascii": True},
    "unicode": {"ascii": False},
    "no-animation": {"animation": "off"},
    "animation": {"animation": "normal"},
    "no-bell": {"bell": False},
    "bell": {"bell": True},
    "verbose": {"verbose": True},
    "brief": {"verbose": False},
    "truecolor": {},
}
WORDS = f"{', '.join(_SWITCHES)}, or a theme: {listed(THEMES, 'or')}"


class Preferences(Struct, frozen=True):
    settings: dict[str, Any]
    """Those that the guest has named. They are remembered for a member."""
    environment: dict[str, str]
    advice: str = ""
    """For a guest who will not get what they seem to expect."""

    @property
    def has_screen(self) -> bool:
        return self.environment["TERM"] != "dumb"


def _meaning(word: str) -> dict[str, Any]:
    if word in _SWITCHES:
        return _SWITCHES[word]
    with suppress(Refusal):
        if re.fullmatch(r"[a-z-]+", word):
            return {"theme": choose("theme", word)}
    raise Refusal(f"{quoted(word)} is not known here, and no commands are run. You may add status, or {WORDS}.")


def _environment(term: str, sent: Mapping[str, str], truecolor: bool) -> dict[str, str]:
    charset = next((sent[name] for name in _LOCALE if sent.get(name)), "").partition(".")[2].lower()
    environment = {
        "TERM": term if re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,39}", term) else "xterm",
        "PYTHONIOENCODING": "ascii:replace" if charset and not charset.startswith("utf") else "utf-8:replace",
    }
    if truecolor or sent.get("COLORTERM") in ("truecolor", "24bit"):
        environment["COLORTERM"] = "truecolor"
    if colors := re.fullmatch(r"([0-9]{1,2});(?:default;)?([0-9]{1,2})", sent.get("COLORFGBG", "")):
        environment["COLORFGBG"] = ";".join(colors.groups())
    if sent.get("NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment


def _words(command: str) -> list[str]:
    """The flags of the command line are taken too: `--theme dark`, `--theme=dark`."""
    words = [word.lstrip("-") for word in command.lower().replace("=", " ").replace(",", " ").split()]
    return [word for word in words if word not in ("", "theme")]


def asks_for_status(command: str) -> bool:
    """Beside other words too, since a guest's saved command may end in `plain`."""
    return "status" in _words(command)


def read(command: str, term: str | None, sent: Mapping[str, str]) -> Preferences:
    """`command` is what follows the address in the ssh command. `term` is None without a pseudo-terminal."""
    words = _words(command)
    chosen = {name: value for word in words for name, value in _meaning(word).items()}
    advice = ""
    if term is None and words and "plain" not in words and not chosen.keys() <= {"bell", "verbose"}:
        advice = "This is plain mode. For the full screen, begin the command with ssh -t."
    return Preferences(
        chosen, _environment(term if term and term.lower() != "dumb" else "dumb", sent, "truecolor" in words), advice
    )
