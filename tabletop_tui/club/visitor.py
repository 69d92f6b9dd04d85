"""One screen, as the club sees it."""

from collections.abc import Callable

from .link import Link
from .members import Member
from .messages import Lobby, Message, Notice, Question


class Visitor:
    def __init__(self, member: Member) -> None:
        self.member = member
        self.settings = member.settings
        self.origin = ""
        self.link: Link | None = None
        self.on_dismissal: Callable[[], object] = lambda: None

        self.arrived = False
        self.table: int | None = None
        self.lobby_shown: Lobby | None = None
        """The latest that was sent, while the screen follows the lobby."""
        self.question = Question()
        """The proposal that was last put to it."""

        self.farewell: str | None = None
        """For the guest, once the visit has been ended."""
        self.reason = ""
        """Why the guest was dropped, for the host."""
        self.left_full_screen_on = False

    def send(self, message: Message) -> None:
        if self.link:
            self.link.send(message)

    def tell(self, text: str, urgent: bool = False) -> None:
        self.send(Notice(text, urgent))

    def dismiss(self, farewell: str) -> None:
        """Ends the screen. From this moment it cannot act."""
        if self.farewell is None:
            self.farewell = farewell
            if self.link:
                self.link.cut()  # The screen sees that, puts its terminal in order and ends.
            self.on_dismissal()
