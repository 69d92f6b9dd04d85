"""What the lobby and a table share: hearing from the server, and opening the talk."""

from collections.abc import Sequence
from functools import partial

from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.look.text import Line

from ... import messages as m
from ..connection import Connection, Heard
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
        """For one who is talking."""
        return ""

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return [("talk", "talk")] * self.may_talk

    def badges(self) -> Line:
        return []

    def menu_entries(self) -> list[Entry]:
        return [Entry("Talk", does=self.talk, shortcut="talk")] * self.may_talk
