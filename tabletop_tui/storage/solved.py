"""Which puzzles a player has solved, and the file that remembers them at home."""

import os
from datetime import date
from pathlib import Path
from typing import Annotated, Self

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta, Struct

from engine.game import Refusal

from .folders import data_folder, make_folder, read_file, shown, trying_to, write_privately
from .waiting import HUNG_SECONDS


class Solved(Struct, frozen=True):
    puzzles: frozenset[Annotated[str, Meta(max_length=40)]] = frozenset()
    """A teaching puzzle's title, a day's date, or a level and a number."""
    days: frozenset[date] = frozenset()
    """Those whose puzzle was solved on the day itself."""

    def __or__(self, other: Self) -> Self:
        return type(self)(self.puzzles | other.puzzles, self.days | other.days)

    def _runs(self) -> dict[int, int]:
        """For each solved day, by its ordinal, the days in a row that end with it."""
        runs: dict[int, int] = {}
        for day in sorted(day.toordinal() for day in self.days):
            runs[day] = runs.get(day - 1, 0) + 1
        return runs

    def run(self, today: date) -> int:
        """The days in a row. The run stands until a day has gone by unsolved."""
        runs = self._runs()
        return runs.get(today.toordinal()) or runs.get(today.toordinal() - 1, 0)

    @property
    def longest_run(self) -> int:
        return max(self._runs().values(), default=0)

    def to_json(self) -> bytes:
        return msgspec.json.encode(self, order="deterministic")

    @classmethod
    def from_json(cls, data: bytes | str) -> Self:
        try:
            return msgspec.json.decode(data, type=cls)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise Refusal("It is damaged. Delete it to begin a new list of solved puzzles.") from None


def _file() -> Path:
    return data_folder() / "puzzles.json"


def read() -> Solved:
    path = _file()
    return read_file(path, Solved.from_json) if os.path.exists(path) else Solved()


def add(solved: Solved) -> None:
    """Keeps whatever another terminal has added meanwhile. A damaged file is left alone."""
    path = _file()
    with trying_to("write", path):
        make_folder(path.parent)
        try:
            with FileLock(path.with_name(f".{path.name}.lock"), HUNG_SECONDS, 0o600):
                write_privately(path, (read() | solved).to_json())
        except Timeout:
            raise Refusal(f"Cannot write {shown(path)}: another program holds it.") from None
