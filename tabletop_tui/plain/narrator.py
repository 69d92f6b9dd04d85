"""Turns updates into sentences, and keeps secrets off the screen at a hand-over."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from engine.words import by_name, listed
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import AnyUpdate, Seat, Secrets, table_news
from tabletop_tui.storage.settings import SettingsFile

from . import tutorial
from .console import Console
from .voice import Voice, options_words

_AFTER_A_JUMP = 3
_PROMPTS_REMEMBERED = 10
_ECHOED = "Your own terminal shows what you type. To hide your picks, begin with ssh -t and end with plain."


class Narrator:
    def __init__(self, console: Console, voice: Voice, settings: SettingsFile, seat: Seat) -> None:
        self.console, self.voice, self.settings, self.seat = console, voice, settings, seat
        self.has_review = False
        self.epilogue: Callable[[], Sequence[str]] = list
        """What follows a result."""
        self.exposed: int | None = None
        """Whose secrets are on the screen."""
        self.heard: deque[AnyUpdate] = deque(maxlen=_PROMPTS_REMEMBERED)
        """How things stood at the prompts that this player has answered, the latest first."""

    @property
    def hand_open(self) -> bool:
        return self.exposed is not None or not self.seat.now.shared

    @property
    def secret_moves(self) -> bool:
        return self.voice.hides_typing(self.settings.now)

    def sentences(self, events: Sequence[Any]) -> list[str]:
        return [self.seat.game.describe(event, self.seat.now.names) for event in events]

    def greeting(self) -> list[str]:
        game, now = self.seat.game, self.seat.now
        players = listed(player.name + (f" ({player.piece})" if player.piece else "") for player in now.players)
        lines = [f"{game.title}: {players}; {game.progress(now.view)}."]
        if self.seat.only_follows or not self.seat.remote:  # A club names the options among its table's terms.
            lines += options_words(self.seat)
        if isinstance(self.seat, Replay):
            lines.append("Replay. Type next or back, alone or with turn; go 12; board; help; quit.")
        elif not now.mine:
            lines.append("You are watching. Type board, last, help or quit.")
        elif not now.result:
            lines.append(tutorial.welcome(now) if now.coach else self.voice.welcome)
            ways = [way.title for name, way in self.settings.ways.items() if self.settings.now.value(name)]
            lines += [f"{title} is on." for title in ways]
            if self.console.hidden:
                lines.append("What you type is hidden.")
            elif self.secret_moves and self.seat.remote:
                lines.append(_ECHOED)
        return [
            *lines,
            *self.voice.recap(now, self.seat.log, with_own=True),
            *self._changes(None, now),
            *self.choices(),
        ]

    def prompt(self) -> str:
        now = self.seat.now
        if isinstance(self.seat, Replay):
            return f"Replay, move {self.seat.at} of {self.seat.length}"
        if now.result:
            review = "review, " if self.has_review else ""
            return "Type menu or quit" if now.coach else f"Type rematch, {review}replay, menu or quit"
        return f"Waiting for {now.awaited}" if now.actor is None else self.voice.prompt(now, self.heard)

    def news(self, with_choices: bool) -> list[str]:
        """Takes the next update. Its choices need not be told to one who has typed the next move already."""
        before, told = self.seat.now, self.seat.log[:]
        now = self.seat.take()
        if now.shared and now.actor != before.actor:
            self.cover()
        if now.kept < len(told) or now.notes:  # An undo, a rematch or another puzzle.
            self.heard.clear()
        if self.settings.now.bell and self.seat.calls_me(before):
            self.console.write("\a")
        if isinstance(self.seat, Replay):
            events: Sequence[str] = self.sentences(now.events[-_AFTER_A_JUMP:] if self.seat.skipped else now.events)
        else:
            events = self.voice.tell(now, self.seat.log, self.settings.now)
        lines = [*self._unsaid(before, told[now.kept :]), *events, *table_news(before, now)]
        return [
            *lines,
            *self._changes(before, now),
            *(self.choices() if with_choices and before.view != now.view else ()),
        ]

    def choices(self) -> Sequence[str]:
        return self.voice.choices(self.seat.now) if self._may_choose else []

    @property
    def _may_choose(self) -> bool:
        now = self.seat.now
        return bool(now.moves) and not (now.coach and now.coach.move is not None)

    def _unsaid(self, before: AnyUpdate, events: Sequence[Any]) -> list[str]:
        """Why events that were told no longer stand."""
        if not events:
            return []
        [first] = self.sentences(events[:1])
        if isinstance(self.seat, Replay):
            return [f"Back to just before: {first}"]
        if before.result:
            return ["The rematch begins."]
        # A brief telling has left out the moves of a turn that is taken elsewhere.
        heard = self.settings.now.verbose or before.actor is not None or before.deciders != self.seat.now.deciders
        return [f"Undone: {first}"] if heard else []

    def _changes(self, before: AnyUpdate | None, now: AnyUpdate) -> list[str]:
        lines, game = [], self.seat.game
        if now.trouble and not before:
            lines.append(now.save_news)
        ends = now.result and not (before and before.result)
        if ends:
            lines.append(f"Game over: {now.verdict}. {self.seat.ending}")
            lines += [*by_name(now.names, game.scoring(now.view)), *now.series_score.splitlines()]
        lines += tutorial.coaching(self.voice, before, now)
        if self._may_choose and not (before and before.view == now.view):
            lines += self.voice.briefing(before, now)
        return [*lines, *(self.epilogue() if ends else ())]

    def secrets(self) -> Secrets[Any, Any]:
        secrets = self.seat.secrets()
        self.console.keep_line_secret()
        if self.seat.now.shared:
            self.exposed, self.console.shows_secret = self.seat.now.actor, True
        return secrets

    def cover(self) -> None:
        self.exposed = None
        self.heard.clear()
        self.console.hand_over()
