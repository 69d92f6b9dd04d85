"""What the club adds to the lobby and to a game's screen: notices, the talk and the players' votes."""

import time
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from textual.timer import Timer

from tabletop_tui.session.choices import Entry, group
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.base_app import BaseApp, ClubHook
from tabletop_tui.tui.look.text import BOLD, Line, Span, prose, shorten
from tabletop_tui.tui.screens.dialog import MenuDialog
from tabletop_tui.tui.screens.reader import Chapter, Reader
from tabletop_tui.tui.widgets.menu import Choices

from ... import messages as m
from ...terms import DAY, HOUR, MINUTE, Terms
from .. import wording
from ..connection import Connection, Heard
from .talk import TableTalk, TalkDialog, name_span


class Hook(ClubHook):
    has_talk = True

    def __init__(self, app: BaseApp, connection: Connection) -> None:
        self.app, self.connection = app, connection
        self.may_talk = not connection.welcome.spectator

    def start(self) -> None:
        self.connection.listen(lambda heard: self.app.call_later(self.app.attempt, partial(self.hear, heard)))

    def hear(self, heard: Heard) -> None:
        if isinstance(heard, m.Notice):
            self.app.announce(heard.text)
            if heard.urgent and self.app.settings.now.bell:
                self.app.bell()
        elif isinstance(heard, m.Report):
            self.app.open_dialog(Reader([Chapter(heard.title, partial(prose, heard.lines))]))

    def request(self, label: str, request: m.Request, detail: str = "") -> Entry:
        return Entry(label, does=partial(self.send, request), detail=detail)

    def send(self, request: m.Request) -> None:
        self.app.in_background(partial(self.connection.ask, request), lambda _: self.answered())

    def answered(self) -> None:
        """The server has done what it was sent."""

    def talk(self) -> None:
        self.connection.check_member()
        if not self.app.topmost(TalkDialog):
            self.app.open_dialog(self.talk_dialog())

    def talk_dialog(self) -> TalkDialog:
        return TableTalk(self.connection)

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return [("talk", "talk")] if self.may_talk else []

    def menu_entries(self) -> list[Entry]:
        return [Entry("Talk", does=self.talk, shortcut="talk")] if self.may_talk else []


_RECENT_LINES = 12
_SHOWN_SECONDS = 8.0
"""For a line of talk in the status line, where it hides what the game wants."""


def _badge_step(left: float) -> tuple[int, int, str]:
    """The seconds by which a clock's badge counts down, and its unit's seconds and letter."""
    for size, letter in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m")):
        if left >= 3 * size:
            return size, size, letter
    return 10, 1, "s"


class TableHook(Hook):
    def __init__(self, app: BaseApp, connection: Connection, seat: Seat) -> None:
        super().__init__(app, connection)
        self._seat = seat
        self._unread = 0
        self._tick: Timer | None = None

    def start(self) -> None:
        if (table := self.connection.table) and table.terms != Terms():
            self.app.tell(wording.terms(table), "accent")
        self._wind_clock()
        super().start()

    def hear(self, heard: Heard) -> None:
        app = self.app
        match heard:
            case m.Moved() if self.connection.seat is not self._seat:
                self.connection.was_talking = bool(app.topmost(TalkDialog))
                app.exit("menu")
            case m.AtTable():
                self._wind_clock()
            case m.Said(line) if not app.topmost(TalkDialog):
                self._unread += 1
                app.tell(text := shorten(f"{line.speaker} says: {line.text}", app.size.width - 2), "accent")
                app.set_timer(_SHOWN_SECONDS, partial(app.attempt, partial(self._fade, text)))
            case m.Question(text=text, late=late) if heard.is_open:
                super().hear(m.Notice(f"{late or text} Answer in the menu: {app.keymap.label('menu')}.", urgent=True))
            case m.Question(late=late) if late:
                app.announce(self.instead_of_waiting() if heard.may_claim else late)
            case _:
                super().hear(heard)

    def _fade(self, text: str) -> None:
        if self.app.notice == text:
            self.app.notice = ""

    def talk(self) -> None:
        super().talk()
        self._unread = 0

    def recent_talk(self) -> Sequence[Line]:
        return [[name_span(line.speaker), Span(f": {line.text}")] for line in self.connection.talk[-_RECENT_LINES:]]

    def key_hints(self) -> Sequence[tuple[str, str]]:
        return [("talk", f"talk ({self._unread} new)")] if self._unread else super().key_hints()

    def _clock(self) -> tuple[m.SeatListing, float] | None:
        """The one to show, with its seconds: this member's own, or else the first to run out."""
        table = self.connection.table
        running = [seat for seat in table.seats if seat.deadline is not None] if table else []
        running.sort(key=lambda seat: (seat.player.name != self.connection.name, seat.deadline))
        return (running[0], (running[0].deadline or 0) - time.time()) if running else None

    def _wind_clock(self) -> None:
        """Redraws only when the badge will read differently, so that an idle screen is sent nothing."""
        if self._tick:
            self._tick.stop()
        if (clock := self._clock()) and clock[1] > 0:
            wait = clock[1] % _badge_step(clock[1])[0] + 0.05
            self._tick = self.app.set_timer(wait, partial(self.app.attempt, self._wind_clock))

    def badges(self) -> Line:
        badges = [Span(" VOTE ", "ground", BOLD, "warn"), Span(" ")] if self.connection.question.is_open else []
        if not (clock := self._clock()):
            return badges
        seat, left = clock
        now = self._seat.now
        if seat.player.name not in (now.names[each] for each in now.deciders):
            return badges  # An earlier turn is still being shown, and the clock would pass for its player's.
        if left <= 0:
            return [*badges, Span(" TIME UP ", "ground", BOLD, "warn"), Span(" ")]
        step, size, letter = _badge_step(left)
        amount = f"{int(left // step) * step // size}{letter}" if left >= step else f"<{step}s"
        return [*badges, Span(f"{amount} left  ", "accent" if seat.player.name == self.connection.name else "dim")]

    def _claim_on_offer(self) -> Entry | None:
        if not (table := self.connection.table):
            return None
        claim = partial(self._ask_first, m.MakeClaim)
        if late := wording.late_rivals(table, self.connection.name):
            return Entry("Claim", does=claim, detail=late)
        if wording.may_take_the_win(table, self.connection.name):
            return Entry("Claim the win", does=claim, detail="No other member is left.")
        if (question := self.connection.question).may_claim:
            return Entry("Claim", does=claim, detail=question.late)
        return None

    def instead_of_waiting(self) -> str:
        claim = self._claim_on_offer()
        return f"{claim.detail} {claim.label} in the menu: {self.app.keymap.label('menu')}." if claim else ""

    def _vote_entries(self) -> list[Entry]:
        asked = self.connection.question
        yes, no = m.CastVote(True, asked.motion), m.CastVote(False, asked.motion)
        if asked.agreed:
            return [self.request("Withdraw your vote", no, asked.text)]
        answers = [Entry("Not now"), self.request("Agree", yes), self.request("Disagree", no)]
        return [Entry("Vote", children=answers, question=asked.text, detail=asked.text)] if asked.is_open else []

    def menu_entries(self) -> list[Entry]:
        now, table, me = self._seat.now, self.connection.table, self.connection.name
        entries = [*self._vote_entries(), *super().menu_entries()]
        if now.result or not table:
            return entries
        seat = wording.own_seat(table, me)
        plays = bool(seat and seat.forfeit != "resigned")
        if claim := self._claim_on_offer():
            entries.insert(0, claim)
        if wording.bot_plays_for(table, me):
            entries.insert(0, self.request("Play on yourself", m.Join(table.number), "Stop the bot in your seat."))
        entries += self._terms_entries(table, plays)
        if plays:
            away = [each for each in now.away if table.seats[each].open or not table.terms.seconds]
            detail = "For an open seat." if table.terms.seconds else "For a player who is away, until their return."
            entries += group("Hand a seat to a bot", [self._bot_for(each) for each in away], detail)
            entries.append(Entry("Resign", does=partial(self._ask_first, m.Resign), detail="Give up, and rank last."))
        # One who watches may have opened the table for others, or for bots, and can abandon it while nobody plays.
        if plays or (self.may_talk and not seat and all(map(now.presence, range(len(now.names))))):
            entries.append(self._abandon())
        return entries

    def _terms_entries(self, table: m.TableListing, plays: bool) -> list[Entry]:
        if table.terms == Terms() and not table.void and not any(seat.forfeit for seat in table.seats):
            return []
        text = wording.terms_and_clocks(table, self.connection.name)
        claim = Entry("Claim", does=partial(self._ask_first, m.MakeClaim), detail="When a rival's time is up.")
        label, choices = ("Time, and claim", [Entry("Back"), claim]) if plays else ("Time", [Entry("Back")])
        return [Entry(label, children=choices, question=text, detail=text)]

    def _abandon(self) -> Entry:
        answers = [Entry("No"), self.request("Yes, propose it", m.ProposeAbandon())]
        return Entry("Abandon the game", children=answers, question=wording.ABANDON_QUESTION)

    def _ask_first(self, kind: type[m.Resign | m.MakeClaim]) -> None:
        def confirm(question: str, answer: Entry | None) -> None:
            if answer:
                self.app.in_background(partial(self.connection.confirm, kind(question)), lambda _: None)

        def ask(question: str) -> None:
            title = "Resign" if kind is m.Resign else "Claim"
            choices = Choices(title, [Entry("No"), Entry("Yes", move=True)], question, guarded=True)
            self.app.open_dialog(MenuDialog(choices), partial(confirm, question))

        self.app.in_background(partial(self.connection.ask, kind()), ask)

    def _bot_for(self, seat: int) -> Entry:
        game, name = self._seat.game, self._seat.now.names[seat]
        if len(game.levels) == 1:
            return self.request(name, m.ProposeBot([str(seat + 1)]))
        levels = [
            replace(
                self.request(level.title(), m.ProposeBot([str(seat + 1), level])), default=level == game.default_level
            )
            for level in game.levels
        ]
        return Entry(name, children=levels, question=f"Which bot should play for {name}?")
