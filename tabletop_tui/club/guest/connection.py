"""A screen's end of the socket to the server: what it has been told so far, and the seat that it holds."""

import socket
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeAlias, cast

import msgspec

from engine.game import AnyGame, Refusal
from tabletop_tui.plugin import Plugin
from tabletop_tui.session.puzzle_book import PuzzleBook
from tabletop_tui.session.replay import Replay, Reviewed
from tabletop_tui.session.seat import CLOSED, Seat, Secrets, TableMethod, Update
from tabletop_tui.storage.settings import Settings, SettingsFile, with_change
from tabletop_tui.storage.waiting import start_daemon

from .. import limits
from .. import messages as m
from ..games import installed_games

Heard: TypeAlias = m.Moved | m.AtTable | m.Report | m.Lobby | m.Said | m.Notice | m.Question

_DECODER: msgspec.msgpack.Decoder[m.FromServer] = msgspec.msgpack.Decoder(m.FromServer)


def update_type(game: AnyGame) -> Any:
    return cast(Any, Update)[game.view_type, game.move_type, game.event_type]


class RemoteSeat(Seat):
    """Its table is the server's."""

    remote = True

    def __init__(self, game: AnyGame, ask: Callable[[m.SeatCall, Any], Any]) -> None:
        super().__init__(game)
        self._ask = ask
        self._decoder = msgspec.msgpack.Decoder(update_type(game))

    def receive(self, updates: list[msgspec.Raw]) -> None:
        for update in [*map(self._decoder.decode, updates)]:  # All are decoded first, so that they are drawn as one.
            self.queue(update)
        self.wake()

    def _request(self, method: TableMethod, *arguments: Any) -> Any:
        secrets = cast(Any, Secrets)[self.game.view_type, self.game.move_type]
        answer_types = {"why_not": str | None, "secrets": secrets, "hint_basis": secrets, "record": bytes}
        return self._ask(m.SeatCall(method, *map(m.raw, arguments)), answer_types.get(method))

    def record(self) -> bytes:
        return bytes(self._request("record"))


class Connection:
    def __init__(self, link: socket.socket) -> None:
        self._link, self._frames = link, m.frames(link)
        self.welcome = msgspec.msgpack.decode(next(self._frames), type=m.Welcome)
        self.name, self.settings = self.welcome.name, self.welcome.settings
        self.has_screen = self.welcome.environment["TERM"] != "dumb"
        self.place = m.Moved(None, "", [])
        self.table: m.TableListing | None = None
        """How the table stands at which this screen is."""
        self.seat: RemoteSeat | None = None
        """Only once it has an update, so that no front end waits at a table that closed before it could be shown."""
        self._seat: RemoteSeat | None = None
        self.talk: list[m.TalkLine] = []
        self.draft = ""
        """What has been typed into the talk, and not said yet."""
        self.was_talking = False
        """Whether the talk was open when the table closed. The lobby opens it again, so no letter is a command."""
        self.question = m.Question()
        self.lobby = m.Lobby([], [])
        self._books: dict[str, PuzzleBook] = {}
        self._asking, self._hearing = threading.Lock(), threading.RLock()
        self._answers: SimpleQueue[m.Answer] = SimpleQueue()
        self._listener: Callable[[Heard], object] | None = None
        self._unheard: list[Heard] = []

    def arrive(self, on_lost: Callable[[], object]) -> None:
        """Returns once this screen has its place. `on_lost` is called, on another thread, when the server has gone."""
        start_daemon(partial(self._read, on_lost), "link")
        self.ask(m.Ready())

    def ask(self, request: m.Ready | m.Request, answer_type: Any = None) -> Any:
        """Whatever the request brought about has arrived by the time that it returns."""
        with self._asking:
            self._link.sendall(m.packed(request))
            answer = self._answers.get()
        return answer.decoded(answer_type or request.answer_type)

    def book(self, plugin: Plugin) -> PuzzleBook:
        """The member's own puzzles. What a spectator solves is forgotten when they leave."""
        kept = PuzzleBook(plugin, partial(self.ask, m.GetSolved()), lambda solved: self.ask(m.AddSolved(solved)))
        return self._books.setdefault(plugin.game.key, PuzzleBook(plugin) if self.welcome.spectator else kept)

    def listen(self, listener: Callable[[Heard], object] | None) -> None:
        """It is called on any thread, and must ask nothing. What came while nobody listened is passed on first."""
        with self._hearing:
            self._listener = listener
            while listener and self._unheard:
                listener(self._unheard.pop(0))

    def _read(self, on_lost: Callable[[], object]) -> None:
        try:
            for frame in self._frames:
                match message := _DECODER.decode(frame):
                    case m.Answer():
                        self._answers.put(message)
                    case m.Updates(updates) if seat := self._seat:
                        seat.receive(updates)
                        self.seat = seat
                    case m.RecentTalk(lines):
                        self.talk = lines
                    case m.Moved() | m.AtTable() | m.Report() | m.Lobby() | m.Said() | m.Notice() | m.Question():
                        self._hear(message)
        finally:
            self._answers.put(m.Answer(refusal=CLOSED))
            on_lost()

    def _hear(self, message: Heard) -> None:
        with self._hearing:
            match message:
                case m.Moved(table, game, talk):
                    self.place, self.talk, self.question = message, talk[:], m.Question()
                    self.seat = self.table = None
                    self._seat = None if table is None else RemoteSeat(installed_games()[game].game, self.ask)
                    self._unheard = [heard for heard in self._unheard if isinstance(heard, m.Notice | m.Report)]
                case m.AtTable(listing):
                    self.table, self.place.table = listing, listing.number
                case m.Said(line):
                    self.talk = [*self.talk, line][-limits.TALK_KEPT :]
                case m.Question():
                    self.question = message
                case m.Lobby():
                    self.lobby = message
            if self._listener:
                self._listener(message)
            elif not isinstance(message, m.Lobby | m.AtTable):
                self._unheard = [*self._unheard, message][-limits.TALK_KEPT :]

    def check_member(self) -> None:
        """Spares a spectator a question or a dialog. It is the server that holds them to it."""
        if self.welcome.spectator:
            raise Refusal(m.ONLY_WATCHES)

    def confirm(self, request: m.Resign | m.MakeClaim) -> None:
        """Sends a request to whose question the player has said yes."""
        if self.ask(request):
            raise Refusal("Something has changed at the table since you were asked, so nothing was done.")

    def finished_game(self, number: int | None) -> Replay:
        """Its review, where the game has one, and otherwise its replay."""
        key, data = self.ask(m.GetRecord(number))
        plugin = installed_games()[key]
        return Reviewed(plugin, data, [self.name]) if plugin.review else Replay(plugin.game, data)

    def settings_for(self, plugin: Plugin) -> SettingsFile:
        return SettingsFile(plugin, self.settings, partial(self._store, plugin))

    def _store(self, plugin: Plugin, name: str, value: Any) -> None:
        self.remember(with_change(plugin, self.settings, name, value))

    def remember(self, settings: Settings) -> None:
        self.settings = settings
        self.ask(m.Remember(settings))
