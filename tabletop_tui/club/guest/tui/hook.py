"""What the club adds to the lobby and to a game's screen: notices, the talk and the players' votes."""

from collections.abc import Sequence
from functools import partial

from textual.widget import Widget

from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.look.text import BOLD, Line, Span, shorten

from ... import messages as m
from .. import wording
from ..connection import Connection, Heard
from .new_table import level_entries
from .talk import TalkDialog


class Hook:
    talk_panel: Widget | None = None
    """Where the page shows the talk already."""

    def __init__(self, app: BaseApp, connection: Connection) -> None:
        self.app, self.connection = app, connection
        self.may_talk = not connection.welcome.spectator

    def start(self) -> None:
        self.connection.listen(lambda heard: self.app.call_later(self.app.attempt, partial(self.hear, heard)))

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, m.Notice):
            self.app.tell(heard.text, "accent")
            if heard.urgent and self.app.settings.now.bell:
                self.app.bell()

    def request(self, label: str, request: m.Request, detail: str = "") -> Entry:
        return Entry(label, does=partial(self.send, request), detail=detail)

    def send(self, request: m.Request) -> None:
        self.app.in_background(partial(self.connection.ask, request), lambda _: self.answered())

    def answered(self) -> None:
        """The server has done what it was sent."""

    @property
    def talking(self) -> bool:
        return any(isinstance(screen, TalkDialog) for screen in self.app.screen_stack)

    def talk(self) -> None:
        self.connection.check_member()
        if not self.talking:
            self.app.open_dialog(TalkDialog(self.connection, self.news, self.talk_panel), lambda _: None)

    def news(self) -> str:
        """What a player should know while the talk has the keys."""
        return ""

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return [("talk", "talk")] if self.may_talk else []

    def badges(self) -> Line:
        return []

    def menu_entries(self) -> list[Entry]:
        return [Entry("Talk", does=self.talk, shortcut="talk")] if self.may_talk else []


_SHOWN_SECONDS = 8.0
"""For a line of talk in the status line, where it hides what the game wants."""


class TableHook(Hook):
    def __init__(self, app: BaseApp, connection: Connection, seat: Seat) -> None:
        super().__init__(app, connection)
        self._seat = seat
        self._unread = 0

    def hear(self, heard: Heard) -> None:
        app = self.app
        match heard:
            case m.Moved() if self.connection.seat is not self._seat:
                self.connection.was_talking = self.talking
                app.exit("menu")
            case m.Said(line) if not self.talking:
                self._unread += 1
                app.tell(text := shorten(f"{line.speaker} says: {line.text}", app.size.width - 2), "accent")
                app.set_timer(_SHOWN_SECONDS, partial(app.attempt, partial(self._fade, text)))
            case m.Question(text=text) if heard.is_open:
                super().hear(m.Notice(f"{text} Answer in the menu: {app.keymap.label('menu')}.", urgent=True))
            case _:
                super().hear(heard)

    def _fade(self, text: str) -> None:
        if self.app.notice == text:
            self.app.notice = ""

    def talk(self) -> None:
        super().talk()
        self._unread = 0

    def news(self) -> str:
        return "It is your move, once you close the talk." if self._seat.now.actor is not None else ""

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return [("talk", f"talk ({self._unread} new)")] if self._unread else super().key_hints()

    def badges(self) -> Line:
        return [Span(" VOTE ", "ground", BOLD, "warn"), Span(" ")] if self.connection.question.is_open else []

    def _vote_entries(self) -> list[Entry]:
        asked = self.connection.question
        yes, no = m.Vote(True, asked.motion), m.Vote(False, asked.motion)
        if asked.agreed:
            return [self.request("Withdraw your vote", no, asked.text)]
        answers = [Entry("Not now"), self.request("Agree", yes), self.request("Disagree", no)]
        return [Entry("Vote", children=answers, question=asked.text, detail=asked.text)] if asked.is_open else []

    def menu_entries(self) -> list[Entry]:
        now, entries = self._seat.now, [*self._vote_entries(), *super().menu_entries()]
        # One who watches may have opened the table for others, or for bots, and can abandon it while nobody plays.
        if now.result or not self.may_talk or not (now.mine or all(map(now.presence, range(len(now.names))))):
            return entries
        if now.mine:
            away = [self._bot_for(seat) for seat in now.away]
            entries += group(
                "Hand a seat to a bot", away, "For a player who is away. They get it back on their return."
            )
        abandon = [Entry("No"), self.request("Yes, propose it", m.ProposeAbandon())]
        return [*entries, Entry("Abandon the game", children=abandon, question=wording.ABANDON_QUESTION)]

    def _bot_for(self, seat: int) -> Entry:
        game, name = self._seat.game, self._seat.now.names[seat]
        if len(game.levels) == 1:
            return self.request(name, m.ProposeBot([str(seat + 1)]))
        levels = level_entries(game, lambda level: self.send(m.ProposeBot([str(seat + 1), level])))
        return Entry(name, children=levels, question=f"Which bot should play for {name}?")
