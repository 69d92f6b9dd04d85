"""One table of the club. It wakes when someone comes to it, and sleeps on the disk once nobody needs it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Literal, NamedTuple

import msgspec

from engine.game import Refusal, Result
from engine.match import AnyMatch
from engine.words import listed
from tabletop_tui.session.seat import stand_in_news
from tabletop_tui.session.table import BotQuestion, Table
from tabletop_tui.storage.autosave import Autosave
from tabletop_tui.storage.save_file import SaveFile, take_over

from .. import limits
from ..games import installed_games
from ..messages import Moved
from . import talk
from .clock import Uptime, run_clocks
from .context import Context
from .members import Member
from .results import outcome
from .rows import TableRow, mark_of, stored_path
from .running_game import RunningGame, Snapshot
from .visitor import Visitor

WANTED = {"turn": "It is your turn", "vote": "Your vote is wanted"}


class AwaitedMember(NamedTuple):
    member: int
    seat: int
    kind: Literal["turn", "vote"]
    left: float | None
    """Seconds, or None at a table with no clock."""
    on_proposal: bool = False
    """Whether the vote is on the table's own proposal, while the game goes on."""


class ClubTable:
    def __init__(
        self,
        context: Context,
        row: TableRow,
        uptime: Uptime,
        on_change: Callable[["ClubTable"], object],
        on_rematch: Callable[["ClubTable"], object],
    ) -> None:
        """`on_rematch` must give this table the row of the new game."""
        self.context, self.row, self.uptime = context, row, uptime
        self._on_change, self._on_rematch = on_change, on_rematch
        self.game = installed_games()[row.game].game
        self.visitors: list[Visitor] = []
        self.running: RunningGame | None = None
        self.stays_awake = False
        """Whether it is the table that a party's host has opened, which never sleeps."""
        self.damaged = False
        self.vote_timer: asyncio.TimerHandle | None = None
        self._reminder: asyncio.TimerHandle | None = None
        self._lock = asyncio.Lock()
        self._expected = 0
        self._latest: Snapshot | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def number(self) -> int:
        return self.row.number

    @property
    def present(self) -> set[int]:
        return {visitor.member.id for visitor in self.visitors}

    @property
    def is_listed(self) -> bool:
        """While it is unfinished and some member's, or is open for a rematch."""
        if self.visitors or self.stays_awake:
            return self.row.state != "abandoned"
        if self.row.state != "playing":
            return False
        owners = [seat.member for seat in self.row.seats if not seat.set_aside]
        return any(map(self.context.members.get, owners if self.damaged else [*owners, self.row.opener]))

    def is_deserted(self, seat: int) -> bool:
        """Whether its member has been removed from the club, and no bot has taken over."""
        row = self.row.seats[seat]
        return row.member is not None and not self.context.members.get(row.member) and not row.stand_in

    def awaits(self, member: int) -> bool:
        return any(wait.member == member and not wait.on_proposal for wait in self.waits())

    def waits(self) -> list[AwaitedMember]:
        row, now, waits = self.row, self.uptime(), []
        if row.state != "playing" or self.damaged:
            return []

        def left(used: float) -> float | None:
            return max(0.0, row.terms.seconds - used) if row.terms.seconds else None

        missing = self.missing_votes()
        for number, seat in enumerate(row.seats):
            if not (member := self.context.members.get(seat.member)):
                continue
            if number in row.awaited and not seat.stand_in:
                kind: Literal["turn", "vote"] = "vote" if row.voting else "turn"
                waits.append(AwaitedMember(member.id, number, kind, left(seat.time_used(now))))
            if row.proposal and member.id in missing:
                waits.append(AwaitedMember(member.id, number, "vote", left(now - row.proposal.since), on_proposal=True))
        return waits

    def can_claim(self, member: int) -> bool:
        is_in = any(seat.member == member and not seat.forfeit for seat in self.row.seats)
        return is_in and any(wait.left == 0 and wait.member != member for wait in self.waits())

    def voters(self, abandoning: bool) -> list[int]:
        """A bot takes a seat if those at the table agree. To abandon takes all who have played, wherever they are.

        A member for whom a bot plays has no vote, but with a clock only resigning gives it up.
        """
        present, has_clock = self.present, self.row.terms.seconds
        return [
            member.id
            for seat in self.row.seats
            if (member := self.context.members.get(seat.member))
            and (member.id in present or (abandoning and seat.accepted))
            and (seat.forfeit != "resigned" if has_clock else not seat.stand_in)
        ]

    def missing_votes(self) -> list[int]:
        if not (proposal := self.row.proposal):
            return []
        return [voter for voter in self.voters(proposal.seat is None) if voter not in proposal.agreed]

    def has_stand_in_for(self, member: int) -> bool:
        """One from which the member can take the seat back."""
        seats = [seat for seat in self.row.seats if seat.stand_in and seat.forfeit != "resigned"]
        return self.row.state == "playing" and any(seat.member == member for seat in seats)

    def counts_against(self, member: int) -> bool:
        """For the limit on tables. Its opener answers for it until a member is playing there."""
        if self.row.state != "playing" or self.damaged:
            return False
        seats = [seat for seat in self.row.seats if seat.accepted and seat.forfeit != "resigned"]
        playing = [seat.member for seat in seats if self.context.members.get(seat.member)]
        return member in (playing or [self.row.opener])

    def ending(self) -> str:
        how = f"is over. {outcome(self.row)}" if self.row.result else "has been abandoned."
        return f"The game at table {self.number}, {self.game.title}, {how}"

    def report(self, text: str) -> None:
        """Tells the host. A party's first table needs no number."""
        self.context.report(text if self.row.opener is None else f"Table {self.number}: {text}")

    def tell_all(self, text: str) -> None:
        for visitor in self.visitors:
            visitor.tell(text)

    def tell_now_or_later(self, member: int | None, text: str) -> None:
        """Tells a member now, or else on their next arrival. The caller stores the row."""
        if self.context.is_connected(member):
            self.context.tell(member, text)
        elif member is not None:
            self.row.untold[member] = text

    def announce_the_end(self) -> None:
        self.row.time, self.row.proposal = time.time(), None
        self.uptime.follow(self.row)
        for seat in self.row.seats:
            if (member := self.context.members.get(seat.member)) and member.id not in self.present:
                self.tell_of_the_end(member)

    def tell_of_the_end(self, member: Member) -> None:
        self.tell_now_or_later(member.id, self.ending())
        if member.notify and member.id in self.row.untold:
            self.row.unsent.add(member.id)

    async def store(self) -> None:
        await self.context.database.store_table(self.row)
        self._on_change(self)

    def soon(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    # Waking and sleeping

    def saving(self, match: AnyMatch, file: SaveFile) -> Autosave:
        """A party's games are the host's own too, so they are listed on the start screen."""
        return Autosave(match, file, self.context.new_path, listed=self.context.is_party)

    def _load(self) -> Autosave:
        match, file = take_over(self.game, self.row.path)
        if mark_of(match.setup.seed) != self.row.mark or len(match.setup.players) != len(self.row.seats):
            file.close()
            raise Refusal("Its file now holds another game.")
        return self.saving(match, file)

    async def begin(self, autosave: Autosave) -> None:
        async with self._lock:
            await self._run(autosave)

    async def _run(self, autosave: Autosave) -> RunningGame:
        row, table = self.row, Table(autosave.match)
        for number, seat in enumerate(row.seats):
            seat.set_aside = False
            if table.match.absences.forfeits.get(number) == "resigned" and table.match.deciders:
                seat.stand_in = seat.stand_in or self.game.default_level
        table.hints = row.terms.hints
        table.stand_ins = {number: seat.stand_in for number, seat in enumerate(row.seats) if seat.stand_in}
        if table.match.setup.players != row.players:  # A kill came between the database's write and the save's.
            table.reseat(row.players)
        self._latest, self.damaged = None, False
        self.running = running = RunningGame(
            table,
            autosave,
            self._ask_bot,
            self._note_rematch,
            self._after_saving,
            lambda error: self.soon(self._fail(error)),
        )
        await running.flush()
        return running

    async def _ask_bot(self, question: BotQuestion) -> tuple[Any, float]:
        row, seat = self.row, self.row.seats[question.seat]
        if row.terms.seconds and seat.stand_in and seat.forfeit != "resigned" and self.game.no_vote in question.moves:
            return self.game.no_vote, 0.0  # A stand-in never consents for a member.
        return await self.context.ask_bot(row.game, row.number, row.opener, question)

    @asynccontextmanager
    async def awake(self) -> AsyncIterator[RunningGame]:
        async with self._lock:
            if self.row.state == "abandoned":
                raise Refusal(f"The game at table {self.number} was abandoned.")
            if self.row.rematch and not self.running:
                raise Refusal(f"The game at table {self.number} is over, and a rematch has followed it.")
            running = self.running or await self._wake()
            try:
                yield running
                await running.flush()
            finally:
                self.soon(self._sleep_if_idle())

    @contextmanager
    def expecting(self) -> Iterator[None]:
        """Someone is on the way, so it does not go back to sleep meanwhile."""
        self._expected += 1
        try:
            yield
        finally:
            self._expected -= 1
            self.soon(self._sleep_if_idle())

    async def _wake(self) -> RunningGame:
        try:
            autosave = await asyncio.to_thread(self._load)
        except Exception as error:
            self.report(str(error) if isinstance(error, Refusal) else f"A fault of ours ({type(error).__name__}).")
            self.damaged = self.row.awake = True  # Each start of the server tries it again.
            await self._give_time_back()
            raise Refusal(f"The save of table {self.number} cannot be opened. The host has been told why.") from None
        return await self._run(autosave)

    async def _give_time_back(self) -> None:
        """Nobody's time runs at a table that cannot be played. The clocks start anew when it next wakes."""
        for seat in self.row.seats:
            seat.since, seat.used = None, 0.0
        await self.store()

    async def catch_up(self) -> None:
        """After a kill: reads what the save holds, and lets the bots finish their turns."""
        with suppress(Refusal):
            async with self.awake():
                pass

    @property
    def _bots_must_play_on(self) -> bool:
        """To a member's turn, which would otherwise never come."""
        awaits_bot = any(self.row.seats[seat].player.bot or self.row.seats[seat].stand_in for seat in self.row.awaited)
        return awaits_bot and any(seat.member and not seat.stand_in for seat in self.row.seats)

    async def _sleep_if_idle(self) -> None:
        async with self._lock:
            needed = self.visitors or self._expected or self.stays_awake or self._bots_must_play_on
            if self.running and not needed and not self.running.autosave.trouble and (trouble := await self._sleep()):
                self.report(trouble)

    async def _sleep(self) -> str:
        if not (running := self.running):
            return ""
        self.running = None
        trouble = await running.close()
        self.row.save, self.row.awake = stored_path(running.autosave.path), self._bots_must_play_on
        await self.store()
        self._latest = None
        return trouble

    async def close(self) -> str:
        """As the server stops. Returns why the game could not be saved, if it could not."""
        async with self._lock:
            self.visitors = []
            return await self._sleep()

    async def send_everyone_away(self, why: str) -> None:
        async with self._lock:
            for visitor in self.visitors[:]:
                lines = await talk.recent(self.context, visitor, None)
                if visitor.table == self.number:
                    visitor.table = None
                    visitor.send(Moved(None, "", lines, why))
            self.visitors = []
            if trouble := await self._sleep():
                self.report(trouble)

    async def _fail(self, error: Exception) -> None:
        self.report(f"The game was stopped by a fault of ours ({type(error).__name__}). It is saved.")
        await self.send_everyone_away(f"Table {self.number} was stopped by a fault of ours. The game is safe.")
        await self._give_time_back()

    # What follows from each change

    async def _note_rematch(self, mark: str) -> None:
        self.row.rematch_mark = mark
        await self.store()

    async def _after_saving(self, now: Snapshot) -> None:
        """It runs before any screen hears of the change, so what was acknowledged is found again after a kill."""
        before, self._latest = self._latest, now
        stored = msgspec.json.encode(self.row)
        if before and now.mark != before.mark:
            self._on_rematch(self)
        row, public = self.row, now.public
        now.copy_to(row)
        run_clocks(row, now.turn, self.uptime())
        self.uptime.follow(row)
        if public.result and row.state == "playing":
            self._record_result(public.result)
        elif row.result and not public.result:  # An earlier save has been put back.
            row.state, row.result = "playing", None
        has_changed = msgspec.json.encode(row) != stored
        if before and now.moves != before.moves and not public.result and now.mark == before.mark:
            row.time = time.time()  # This alone is not worth a write in the middle of a turn.
        database = self.context.database
        await (database.store_table(row) if has_changed else database.flush())
        self._on_change(self)
        self._announce(before, now)
        if not self.visitors:
            self.soon(self._sleep_if_idle())

    def _record_result(self, result: Result) -> None:
        row = self.row
        row.state, row.result = "over", result
        self.announce_the_end()
        # A rematch is every member's own again, unless the players have agreed on the bot.
        for number, seat in enumerate(row.seats):
            if seat.stand_in and (seat.forfeit or row.terms.seconds) and self.running:
                seat.stand_in = None
                self.running.table.stand_in(number, None)
                self.soon(self.running.flush())

    def _announce(self, before: Snapshot | None, now: Snapshot) -> None:
        """To the host, and to members wherever they are. With nothing `before`, the table has just woken."""
        old, new = (before or now).public, now.public
        if new.trouble != (old.trouble if before else ""):
            self.report(new.save_news)
        if new.result and (not old.result if before else self.stays_awake):
            self.report(f"Game over: {new.verdict}. The table stays open for a rematch.")
        if old.result and not new.result:
            self.report("A rematch has begun.")
        for was, player in zip(old.players, new.players, strict=True):
            if was.bot != player.bot and not new.result:
                self.report(stand_in_news(was, player))
        for wait in self.waits():
            if wait.seat not in old.deciders and not wait.on_proposal:
                self.context.tell(wait.member, f"{WANTED[wait.kind]} at table {self.number}.", unless_at=self.number)
        if not before or before.moves != now.moves or old.away != new.away:
            if self._reminder:
                self._reminder.cancel()
            self._reminder = asyncio.get_running_loop().call_later(limits.REMINDER_SECONDS, self._remind)

    def _remind(self) -> None:
        awaited = {wait.member for wait in self.waits() if not wait.on_proposal}
        idle = self.present - awaited
        if waiting := [seat.player.name for seat in self.row.seats if seat.member in idle and not seat.stand_in]:
            text = f"{listed(waiting)} {'is' if len(waiting) == 1 else 'are'} waiting for you at table {self.number}."
            for member in awaited:
                self.context.tell(member, text)
