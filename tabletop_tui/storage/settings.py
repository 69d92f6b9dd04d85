"""The settings, and their TOML file."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from engine import parsing
from engine.game import Refusal
from engine.words import listed, quoted

from .folders import cause, read_file, settings_file, shown, write_privately
from .keys import GameKeys, Keymap, key_name

THEMES = ("auto", "dark", "light", "high-contrast", "color-blind", "monochrome")
PACES = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 1.8}
_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off", "mono": "monochrome"}


class Option(Struct, frozen=True):
    title: str
    values: tuple[Any, ...]
    meaning: str


OPTIONS = {
    "theme": Option("Theme", THEMES, "The colors. Auto follows the terminal, and NO_COLOR."),
    "animation": Option("Animation", tuple(PACES), "How quickly dice, leaps and bots' turns are shown."),
    "ascii": Option("ASCII only", (False, True), "Draw without line and block characters."),
    "plain": Option("Plain mode", (False, True), "Line by line, for screen readers. From the next start."),
    "bell": Option("Bell", (False, True), "Ring at your turn when you play over ssh."),
}


class Settings(Struct, frozen=True):
    theme: str = "auto"
    animation: str = "normal"
    ascii: bool = False
    plain: bool = False
    bell: bool = True
    keys: Mapping[str, Mapping[str, str]] = {}
    """For each game, the actions that have another key than usual."""


def value_name(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)


def _letters(value: object) -> str:
    word = "".join(filter(str.isalnum, value_name(value).lower())).replace("colour", "color")
    return _SYNONYMS.get(word, word)


def choose(name: str, wanted: object) -> Any:
    """An option's value, however it is spelled."""
    values = OPTIONS[name].values
    for value in values:
        if _letters(value) == _letters(wanted):
            return value
    raise Refusal(f"{name} cannot be {quoted(wanted)}: choose {listed(map(value_name, values), 'or')}.")


def _read_keys(info: GameKeys, tables: object) -> dict[str, dict[str, str]]:
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise Refusal(f"Keys are set for each game, under a heading such as [keys.{info.game.key}].")
    keys: dict[str, dict[str, str]] = {}
    for heading, table in tables.items():
        # The game's title or command will do too. Any other heading is taken to be another game's.
        game = info.game.key if info.game.key in heading.lower() else heading
        changes = parsing.fields(table, (), _spelled(table))
        keys.setdefault(game, {}).update({action: key_name(str(key)) for action, key in changes.items()})
    return keys


def _spelled(table: dict[str, Any]) -> list[str]:
    return ["_".join(parsing.words_of(action)) for action in table]


def parse(info: GameKeys, data: bytes) -> Settings:
    table = parsing.fields(parsing.read_toml(data), (), [*OPTIONS, "keys"])
    keys = _read_keys(info, table.pop("keys", {}))
    Keymap(info.keys, keys.get(info.game.key, {}))
    return Settings(keys=keys, **{name: choose(name, value) for name, value in table.items()})


def _quoted(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def as_toml(settings: Settings) -> str:
    lines = ["# Settings for reptile-games. The Settings screen rewrites this file.", ""]
    for name, option in OPTIONS.items():
        lines.append(f"# {option.meaning} One of {', '.join(map(_quoted, option.values))}.")
        lines += [f"{name} = {_quoted(getattr(settings, name))}", ""]
    for game, changes in settings.keys.items():
        lines += [
            f"[keys.{_quoted(game)}]",
            *(f"{_quoted(a)} = {_quoted(key)}" for a, key in changes.items()),
            "",
        ]
    return "\n".join(lines)


class SettingsFile:
    """What the file holds, and what is in force `now` that flags and this run's changes are added."""

    def __init__(self, info: GameKeys, path: Path | None = None) -> None:
        """With no path nothing is read or written, as for a guest."""
        self.now = Settings()
        self.problem = ""
        self._info = info
        self._path = path

    @classmethod
    def load(cls, info: GameKeys) -> Self:
        file = cls(info, settings_file())
        try:
            file.now = file._stored()
        except Refusal as refusal:
            file.problem = f"{refusal} The default settings are used."
        return file

    def _stored(self) -> Settings:
        if not self._path or not os.path.exists(self._path):
            return Settings()
        return read_file(self._path, lambda data: parse(self._info, data))

    def with_flags(self, theme: str | None, ascii_only: bool, plain: bool, no_animation: bool) -> Self:
        now = self.now
        self.now = replace(
            now,
            theme=now.theme if theme is None else choose("theme", theme),
            ascii=now.ascii or ascii_only,
            plain=now.plain or plain,
            animation="off" if no_animation else now.animation,
        )
        return self

    @property
    def keymap(self) -> Keymap:
        return Keymap(self._info.keys, self.now.keys.get(self._info.game.key, {}))

    def change(self, name: str, value: Any) -> str:
        """Takes effect at once. Returns why it could not be stored, if so: a broken file is left as it is."""

        def changed(settings: Settings) -> Settings:
            new = {**settings.keys, self._info.game.key: value} if name == "keys" else value
            return replace(settings, **{name: new})

        self.now = changed(self.now)
        try:
            if self._path:
                write_privately(self._path, as_toml(changed(self._stored())).encode())
        except Refusal as refusal:
            return f"Changed for now only. {refusal}"
        except OSError as error:
            return f"Changed for now only. Cannot write {shown(settings_file())}: {cause(error)}."
        return ""

    def cycle(self, name: str, step: int = 1) -> str:
        values = OPTIONS[name].values
        return self.change(name, values[(values.index(getattr(self.now, name)) + step) % len(values)])
