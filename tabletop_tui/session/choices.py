"""Choices as a tree. The full screen walks it with arrows, and plain mode with numbers."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.words import Phrase

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Entry(Struct, frozen=True):
    """Leads to a move, to further entries, or to something that the front end does. With none it goes back."""

    label: str
    move: Any = None
    children: "Sequence[Entry]" = ()
    does: Callable[[], object] | None = None
    question: str = ""
    """What heads the children, if the label is not enough."""
    detail: str = ""
    shortcut: str = ""
    """The action whose key also chooses it."""
    parts: Phrase = ()
    """The label as a screen may draw it, where it names pieces."""
    letters: str = ""
    """The color letters that choose it."""
    default: bool = False
    """Whether the cursor starts here. A list keeps its order, so this is all that marks its best entry."""
    unavailable: str = ""
    """Why it cannot be chosen now. It keeps its number, dimmed, and says this when it is tried."""

    @property
    def goes_back(self) -> bool:
        return self.move is None and not (self.children or self.does or self.unavailable)

    @property
    def asks_yes_or_no(self) -> bool:
        return bool(self.question) and len(self.children) == 2 and self.children[1].goes_back

    def moves(self) -> Iterator[Any]:
        if self.move is not None:
            yield self.move
        for child in self.children:
            yield from child.moves()


class Lazy(Sequence[Entry]):
    """Children, known to exist, that are worked out only when their list is opened."""

    def __init__(self, make: Callable[[], Sequence[Entry]]) -> None:
        self._entries = cache(make)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._entries())

    def __getitem__(self, index: Any) -> Any:
        return self._entries()[index]


def start_of(entries: Sequence[Entry]) -> Entry:
    """The entry that the cursor starts on: the default, or else the first that can be chosen."""
    return min(entries, key=lambda entry: (not entry.default, bool(entry.unavailable)))


def group(label: str, children: Sequence[Entry], detail: str = "", shortcut: str = "") -> list[Entry]:
    """One entry that leads to the children, or none if there are none."""
    return [Entry(label, children=children, detail=detail, shortcut=shortcut)] if children else []


def fold(label: str, children: Sequence[Entry], shortcut: str = "") -> list[Entry]:
    """Like `group`, but a lone child stands for itself."""
    if len(children) == 1:
        return [replace(children[0], shortcut=shortcut)]
    return group(label, children, shortcut=shortcut)


def by(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    grouped: dict[K, list[T]] = {}
    for item in items:
        grouped.setdefault(key(item), []).append(item)
    return grouped
