"""The settings, and their TOML file."""

import os
import threading
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import Any, Self

from msgspec import Struct, json
from msgspec.structs import replace

from engine import parsing
from engine.game import AnyGame, Refusal, game_keys
from engine.words import listed, printable, quoted

from .folders import read_file, settings_file, shown, trying_to, write_privately
from .keys import Action, Keymap, key_name

THEMES = ("auto", "dark", "light", "high-contrast", "color-blind", "monochrome")
PACES = {"off": 0.0, "fast": 0.5, "normal": 1.0, "slow": 1.8}
_SYNONYMS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off", "mono": "monochrome"}


class Setting(Struct, frozen=True):
    title: str
    values: tuple[Any, ...]
    meaning: str
    word: str = ""
    """What switches a game's way to play in plain mode's setup."""
    at_first: bool = False
    """Whether the setup screen suggests that way to play for a first game."""


class GameSettings(Struct, frozen=True, kw_only=True):
    """What a game adds to the settings."""

    game: AnyGame
    keys: Mapping[str, Action]
    """Its own shortcuts."""
    ways: Mapping[str, Setting] = {}
    """Its own ways to play, by their names in the settings. Each is on or off, and every setup offers it."""


# A setting of every game is a row here and a field of Settings.
OPTIONS = {
    "theme": Setting("Theme", THEMES, "The colors. Auto follows the terminal, and NO_COLOR."),
    "animation": Setting("Animation", tuple(PACES), "How quickly dice, leaps and bots' turns are shown."),
    "ascii": Setting("Draw with letters only", (False, True), "In ASCII, if lines and blocks look broken."),
    "plain": Setting("Plain mode", (False, True), "Line by line, for screen readers. From the next start."),
    "bell": Setting("Ring at my turn", (False, True), "When you play over ssh."),
    "verbose": Setting("Tell every event", (False, True), "In plain mode, in full and not in brief."),
}


class Settings(Struct, frozen=True):
    theme: str = "auto"
    animation: str = "normal"
    ascii: bool = False
    plain: bool = False
    bell: bool = True
    verbose: bool = False
    ways: Mapping[str, bool] = {}
    """The ways to play, of any game, that have been switched on or off."""
    keys: Mapping[str, Mapping[str, str]] = {}
    """For each game, the actions that have another key than usual."""

    def value(self, name: str) -> Any:
        """A way to play is off until it has been chosen."""
        return getattr(self, name) if name in OPTIONS else self.ways.get(name, False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        """As a club stores a member's. Its databases of schema 1 have the ways to play among the other fields."""
        settings, fields = json.decode(text, type=cls), json.decode(text)
        ways = {name: on for name, on in fields.items() if name not in OPTIONS and isinstance(on, bool)}
        return replace(settings, ways={**ways, **settings.ways})


def value_name(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)


def _letters(value: object) -> str:
    word = "".join(filter(str.isalnum, value_name(value).lower())).replace("colour", "color")
    return _SYNONYMS.get(word, word)


def choose(name: str, wanted: object) -> Any:
    """An option's value, however it is spelled."""
    values = OPTIONS[name].values if name in OPTIONS else (False, True)
    for value in values:
        if _letters(value) == _letters(wanted):
            return value
    raise Refusal(f"{name} cannot be {quoted(wanted)}: choose {listed(map(value_name, values), 'or')}.")


def _is_heading_of(info: GameSettings, heading: str) -> bool:
    """The game's title or command will do too."""
    return info.game.key in heading.lower()


def _read_keys(info: GameSettings, tables: object) -> dict[str, dict[str, str]]:
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise Refusal(f"Keys are set for each game, under a heading such as [keys.{info.game.key}].")
    keys: dict[str, dict[str, str]] = {}
    for heading, table in tables.items():
        game = info.game.key if _is_heading_of(info, heading) else heading
        changes = parsing.fields(table, (), [*map(parsing.field_name, table)])
        keys.setdefault(game, {}).update({action: key_name(str(key)) for action, key in changes.items()})
    return keys


def _ways_of_all_games() -> list[str]:
    """Each game's package names them, since its entry point would take a twentieth of the launch to find."""
    return [name for key in game_keys() for name in getattr(import_module(f"{key}_tui"), "WAYS", ())]


def parse(info: GameSettings, data: bytes) -> Settings:
    typed, known = parsing.read_toml(data), [*OPTIONS, *info.ways, "keys"]
    if any(parsing.field_name(name) not in known for name in typed):  # All games share the file.
        known = [*OPTIONS, *_ways_of_all_games(), "keys"]
    table = parsing.fields(typed, (), known)
    keys = _read_keys(info, table.pop("keys", {}))
    Keymap(info.keys, keys.get(info.game.key, {}))
    values = {name: choose(name, value) for name, value in table.items()}
    ways = {name: values.pop(name) for name in table if name not in OPTIONS}
    return Settings(keys=keys, ways=ways, **values)


def _template() -> str:
    lines = ["# Settings for reptile-games. The Settings screen changes this file, and keeps your comments."]
    for name, option in OPTIONS.items():
        values = ", ".join(json.encode(value).decode() for value in option.values)
        default = json.encode(getattr(Settings(), name)).decode()
        lines += ["", f"# {option.meaning} One of {values}.", f"{name} = {default}"]
    return "\n".join([*lines, ""])


def _as_typed(table: Mapping[str, Any], name: str) -> str:
    return next((typed for typed in table if parsing.field_name(typed) == name), name)


def _set_keys(info: GameSettings, tables: Any, changes: Mapping[str, str]) -> None:
    headings = [heading for heading in tables if _is_heading_of(info, heading)]
    missing = dict(changes)
    for heading in headings:
        for typed in list(table := tables[heading]):
            if (key := missing.pop(parsing.field_name(typed), None)) is None:
                del table[typed]
            elif key_name(str(table[typed])) != key:
                table[typed] = key
    if headings:
        tables[headings[0]].update(missing)
    elif missing:
        tables[info.game.key] = missing


def _edited(info: GameSettings, data: bytes, name: str, value: Any) -> bytes:
    """The file with one setting changed, and all else as its owner typed it."""
    import tomlkit

    parse(info, data)
    document = tomlkit.parse(data.decode("utf-8-sig").replace("\r\n", "\n"))
    if name == "keys":
        _set_keys(info, document.setdefault(_as_typed(document, name), tomlkit.table(is_super_table=True)), value)
    else:
        document[_as_typed(document, name)] = value
    edited = document.as_string().replace("\n", "\r\n" if b"\r\n" in data else "\n").encode()
    parse(info, edited)  # The change may have taken it past a limit.
    return edited


def _store_in_file(info: GameSettings, name: str, value: Any) -> None:
    path, edit = settings_file(), partial(_edited, info, name=name, value=value)
    with trying_to("write", path):
        write_privately(path, read_file(path, edit) if os.path.exists(path) else edit(_template().encode()))


def with_change(info: GameSettings, settings: Settings, name: str, value: Any) -> Settings:
    """The value of `keys` is this game's remapping."""
    if name == "keys":
        return replace(settings, keys={**settings.keys, info.game.key: value})
    if name in OPTIONS:
        return replace(settings, **{name: value})
    return replace(settings, ways={**settings.ways, name: value})


class SettingsFile:
    """What is in force `now`: the stored settings, with flags and this run's changes."""

    def __init__(
        self, info: GameSettings, now: Settings | None = None, store: Callable[[str, Any], object] | None = None
    ) -> None:
        """`store` is given each change's name and value, and may raise a Refusal. `load` stores in the usual file."""
        self.now = now or Settings()
        self.problem = ""
        self.ways = info.ways
        self.options = {**OPTIONS, **info.ways}
        """All that can be set for this game, but its keys."""
        self._info = info
        self._store = store
        self._storing = threading.Lock()

    @classmethod
    def load(cls, info: GameSettings) -> Self:
        file = cls(info, store=partial(_store_in_file, info))
        try:
            path = settings_file()
        except Refusal:  # With no home there are none to miss.
            return file
        try:
            if os.path.exists(path):
                file.now = read_file(path, partial(parse, info))
        except Refusal as refusal:
            file.problem = f"{refusal} The default settings are used."
        if strays := [heading for heading in file.now.keys if not any(key in heading.lower() for key in game_keys())]:
            headings = listed((f"[keys.{key}]" for key in game_keys()), "or")
            stray = f"[keys.{printable(strays[0])}] in {shown(path)}"
            file.problem = f"{stray} names no game, so its keys are not used: write {headings}."
        return file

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

    def skip_setup(self) -> None:
        """For a game that begins without its setup: the ways to play, which are chosen there, are off."""
        self.now = replace(self.now, ways={})

    def suggested_ways(self) -> list[str]:
        """Those to switch on for a first game. A choice that has been made stands."""
        return [name for name, way in self.ways.items() if way.at_first and name not in self.now.ways]

    def apply(self, name: str, value: Any) -> None:
        """For this run. It never waits."""
        self.now = with_change(self._info, self.now, name, value)

    def store(self, name: str) -> str:
        """Keeps the value that is in force, from any thread. Returns why it could not: a broken file is left alone."""
        with self._storing:
            value = self.now.keys.get(self._info.game.key, {}) if name == "keys" else self.now.value(name)
            try:
                if self._store:
                    self._store(name, value)
            except Refusal as refusal:
                return f"Changed for now only. {refusal}"
        return ""

    def change(self, name: str, value: Any) -> str:
        self.apply(name, value)
        return self.store(name)

    def cycle(self, name: str) -> str:
        values = self.options[name].values
        return self.change(name, values[(values.index(self.now.value(name)) + 1) % len(values)])
