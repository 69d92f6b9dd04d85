"""A screen's place at the table. One at this keyboard and one across a socket look alike."""

import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, Literal, TypeAlias, cast

from msgspec import Struct, field

from engine.game import AnyGame, E, Hint, M, Refusal, Result, V
from engine.players import Player, Seated
from engine.words import listed

NOT_PLAYING = "You are watching this game, not playing it."
CLOSED = "The table has closed."


class Coach(Struct, Generic[M], frozen=True):
    """What a lesson or a puzzle says now, and the move that it asks for."""

    title: str
    say: str
    task: str = ""
    move: M | None = None
    points: str = ""
    """A name for what the screen points at."""
    puzzles: tuple[str, ...] = ()
    """The titles of the puzzles that can be gone to. In one that is unsolved there is no `move`."""
    number: int = 0
    """The puzzle's place among them. In a lesson it is 0."""
    tries: int = 0
    """It goes up whenever a puzzle begins, or begins again."""
    levels: tuple[str, ...] = ()
    """Those of which another puzzle can be asked for."""
    slow_move: M | None = None
    """A move that takes long to answer, so it is submitted in the background."""
    done: bool = False
    """Whether the puzzle is solved or judged. All that is left is `move`, which goes on, or another try."""
    over: bool = False
    """Whether the player has gone on from the last puzzle, so the front end goes back to where it came from."""


class Update(Seated, Generic[V, M, E], frozen=True, kw_only=True):
    """All that one screen may show in the open, after one move or other change."""

    mine: tuple[int, ...] = ()
    """The seats that this screen plays. Several share it; with none it watches."""
    deciders: tuple[int, ...]
    view: V
    moves: list[M] = field(default_factory=list)
    """This screen's legal moves. On a shared screen, without those that would tell what a hand holds."""
    kept: int
    """How much of the log so far still stands. `events` follow that."""
    events: list[E]
    mover: int | None = None
    """Whose move this update brings, if it brings one."""
    can_undo: bool = False
    can_redo: bool = False
    result: Result | None = None
    away: tuple[int, ...] = ()
    """Human seats that no screen is playing."""
    watchers: int = 0
    again: tuple[int, ...] = ()
    """Who has asked for a rematch."""
    trouble: str = ""
    """Why the game is not saved, if it is not."""
    coach: Coach[M] | None = None
    notes: tuple[str, ...] = ()
    """Sentences that come with this update, such as why a puzzle starts again."""
    hints: bool = True
    """Whether the table's terms allow them."""
    options: tuple[str, ...] = ()
    """The keys of the game's options that are on."""
    series: tuple[int, ...] = ()
    """Each seat's wins in this run of rematches, with this game once it is over."""

    @property
    def actor(self) -> int | None:
        """The seat that this screen decides for now."""
        return next((seat for seat in self.deciders if seat in self.mine), None)

    @property
    def shared(self) -> bool:
        return len(self.mine) > 1

    @property
    def bots_to_move(self) -> bool:
        return any(self.players[seat].bot for seat in self.deciders)

    @property
    def awaited(self) -> str:
        """`Ana and Ben (away)`."""
        return listed(self.names[seat] + (" (away)" if seat in self.away else "") for seat in self.deciders)

    @property
    def save_news(self) -> str:
        return f"{self.trouble} Play goes on, and saving is retried." if self.trouble else "Saved again."

    @property
    def series_score(self) -> str:
        """`Series: 2 for Ana, 1 for Ben.`, or nothing unless this game is a rematch."""
        if sum(self.series) <= len(self.result.winners if self.result else ()):
            return ""
        scores = (f"{wins} for {name}" for name, wins in zip(self.names, self.series, strict=True))
        return f"Series: {', '.join(scores)}."

    def presence(self, seat: int) -> str:
        """`bot`, `away`, or nothing for a human who is here."""
        return "bot" if self.players[seat].bot else "away" if seat in self.away else ""

    @property
    def verdict(self) -> str:
        winners = [self.names[seat] for seat in self.result.winners] if self.result else []
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"


class Secrets(Struct, Generic[V, M], frozen=True):
    """The actor's own view and all their moves, to be shown behind the curtain."""

    view: V
    moves: list[M]


AnyUpdate: TypeAlias = Update[Any, Any, Any]
TableMethod: TypeAlias = Literal["submit", "why_not", "secrets", "hint_basis", "undo", "redo", "rematch", "record"]


def hint_from(game: AnyGame, basis: Secrets[Any, Any]) -> Hint[Any]:
    if not game.hint:
        raise Refusal(f"{game.title} is a game of luck, so there are no hints.")
    return game.hint(basis.view, basis.moves)


class Seat:
    """Updates queue up from any thread, and the front end takes them at its own pace.

    A request returns once its update is queued, or raises a Refusal. This base refuses them all.
    """

    remote = False
    """Whether the other players are at terminals of their own."""
    only_follows = False
    """Whether it follows a game that another process plays, which may stand still even on a bot's turn."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.log: list[Any] = []
        self.wake: Callable[[], object] = lambda: None
        """Called, on any thread, when there is something to take."""
        self.broken = False
        """Whether taking an update has raised, after which play cannot go on."""
        self._left = threading.Event()
        self._now: AnyUpdate | None = None
        self._queue: deque[AnyUpdate | BaseException] = deque()
        self._arrived = threading.Condition()

    def queue(self, update: AnyUpdate | BaseException) -> None:
        """An exception is raised where the front end takes it."""
        with self._arrived:
            self._queue.append(update)
            self._arrived.notify_all()

    def deliver(self, update: AnyUpdate | BaseException) -> None:
        self.queue(update)
        self.wake()

    @property
    def behind(self) -> bool:
        return bool(self._queue)

    @property
    def now(self) -> AnyUpdate:
        """The update that was taken last."""
        return self._now or self.take()

    def take(self) -> AnyUpdate:
        """The next update, waiting for one if need be."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._queue)
            update = self._queue.popleft()
        if isinstance(update, BaseException):
            self.broken = True
            raise update
        self.log[update.kept :] = update.events
        self._now = update
        return update

    @property
    def ending(self) -> str:
        """How the game came to its end, and who forfeited."""
        now = self.now
        assert now.result
        forfeited = f"{now.result.who_forfeited(now.names)}." if now.result.forfeits else ""
        return forfeited if now.result.awarded else f"{self.game.ending(now.view)} {forfeited}".strip()

    def calls_me(self, before: AnyUpdate) -> bool:
        """Whether the latest update brings the turn to this terminal from another."""
        return self.remote and before.actor is None and self.now.actor is not None

    def is_final(self, move: Any) -> bool:
        """Whether undo might not take this legal move back. It asks nothing of the table."""
        return self.now.coach is not None or self.game.is_final(self.now.view, move)

    def _request(self, method: TableMethod, *arguments: Any) -> Any:
        """Calls that method of the table for this screen, wherever the table is."""
        raise Refusal(NOT_PLAYING)

    def submit(self, move: Any) -> None:
        self._request("submit", move)

    def why_not(self, move: Any) -> str | None:
        return cast(str | None, self._request("why_not", move))

    def secrets(self) -> Secrets[Any, Any]:
        return cast(Secrets[Any, Any], self._request("secrets"))

    def hint(self, with_hand: bool) -> Hint[Any]:
        """It is worked out in this process. On a shared screen the hand is used only `with_hand`."""
        return hint_from(self.game, self._request("hint_basis", with_hand))

    def undo(self) -> None:
        self._request("undo")

    def redo(self) -> None:
        self._request("redo")

    def rematch(self) -> None:
        self._request("rematch")

    def record(self) -> bytes:
        """The finished game, for a replay."""
        raise Refusal("There is no replay of this game here.")

    def note_unshown(self, unshown: bool) -> None:
        """While the latest roll is being shown press by press, a saved game resumes just before it."""

    def wait_until_saved(self) -> None:
        """Until the position is on the disk, or an update is queued that says why it is not."""

    def save(self, path: Path | None = None) -> Path | None:
        """Makes sure of the save, from now on at `path` if one is given. Returns where it is."""
        if path:
            raise Refusal("This game cannot be saved from here.")
        return None

    def leave(self) -> None:
        """Stops the updates."""
        self._left.set()


def stand_in_news(old: Player, new: Player) -> str:
    """By the old name, since a bot that takes an open seat brings its own."""
    return f"A bot {'now' if new.bot else 'no longer'} plays for {old.name}."


def table_news(before: AnyUpdate, now: AnyUpdate) -> list[str]:
    """What has become of the save, and who has come, gone or asked for a rematch, between two updates."""
    news = [now.save_news] if now.trouble != before.trouble else []
    if before.result and not now.result and now.series_score:
        news.append(now.series_score)
    news += [f"{now.names[seat]} wants a rematch." for seat in now.again if seat not in before.again]
    for seat, (old, new) in enumerate(zip(before.players, now.players, strict=True)):
        if old.bot != new.bot:
            news += [] if now.result else [stand_in_news(old, new)]
        elif (seat in before.away) != (seat in now.away):
            news.append(f"{new.name} {'has left' if seat in now.away else 'is here'}.")
    return [*news, *now.notes]
