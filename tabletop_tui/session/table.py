"""A match and those who are at it. It takes their requests, and keeps an update for each screen after every change.

A table does nothing by itself. Whoever drives it calls it from one thread at a time, and after a change saves the
match, hands on what `take_updates` returns, and answers any `bot_question`.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine import record
from engine.chance import derive
from engine.game import MAX_PLAYERS, AnyGame, Bot, Hint, Refusal
from engine.match import AnyMatch
from engine.players import Player, check_players
from engine.words import listed

from . import secrecy
from .seat import NOT_PLAYING, AnyUpdate, Secrets, Update, hint_from


class BotQuestion(Struct, frozen=True):
    """It holds only what the bot's seat may see, so it can be sent to another process."""

    seat: int
    level: str
    seed: int
    """The same throughout a turn, during which a bot keeps its plan. So a resumed game goes as it would have."""
    view: Any
    moves: list[Any]


def answerer(game: AnyGame) -> Callable[[BotQuestion], Any]:
    bot: Callable[[str, int], Bot[Any, Any]] = lru_cache(MAX_PLAYERS)(game.bot)
    return lambda question: bot(question.level, question.seed)(lambda: question.view, question.moves)


class ScreenPlace(Struct):
    """One screen's place at the table."""

    seats: tuple[int, ...]
    """Those that it came to play. With none it watches."""
    told: int = 0
    """How many of the log's events its updates have held."""
    updates: list[AnyUpdate] = []
    """Those that have not been taken yet."""


class Table:
    def __init__(self, match: AnyMatch) -> None:
        self.match, self.game = match, match.game
        self.places: dict[Hashable, ScreenPlace] = {}
        """By screen, which is whatever the driver knows one by."""
        self.stand_ins: dict[int, str] = {}
        """The levels of the bots that play for absent humans, by seat."""
        self.hints = True
        self.again: set[int] = set()
        """Who has asked for a rematch."""
        self.changed = True
        """Whether anything has happened since the updates were last taken."""

    # Who is here

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.match.setup.players) if player.bot is None)

    @property
    def players(self) -> tuple[Player, ...]:
        """With the bots that stand in."""
        seated = enumerate(self.match.setup.players)
        return tuple(replace(player, bot=self.stand_ins.get(seat, player.bot)) for seat, player in seated)

    @property
    def away(self) -> tuple[int, ...]:
        present = {seat for place in self.places.values() for seat in place.seats}
        return tuple(seat for seat in self.humans if seat not in present and seat not in self.stand_ins)

    def join(self, screen: Hashable, seats: tuple[int, ...]) -> None:
        self.places[screen] = ScreenPlace(seats)
        self.publish()

    def join_at_unshown_roll(self, screen: Hashable, seats: tuple[int, ...]) -> None:
        """The screen first gets the position before the roll, and then the roll as if it had just been made."""
        match = self.match
        self.match = earlier = record.before_latest_roll(match) or match
        self.join(screen, seats)
        self.match = match
        if earlier is not match:
            self.publish(match.steps[len(earlier.steps)].seat)

    def note_unshown(self, unshown: bool) -> None:
        if unshown != self.match.unshown:
            self.match.unshown, self.changed = unshown, True

    def leave(self, screen: Hashable) -> None:
        if self.places.pop(screen, None):
            self.again -= set(self.away)
            self._begin_rematch_if_agreed()
            self.publish()

    def stand_in(self, seat: int, level: str | None) -> None:
        """Hands a human's seat to a bot, or with None back."""
        self.stand_ins.pop(seat, None)
        if level:
            self.stand_ins[seat] = level
        self._begin_rematch_if_agreed()
        self.publish()

    def reseat(self, players: tuple[Player, ...]) -> None:
        """Gives the same number of seats to these players, for good."""
        check_players(self.game, players)
        self.match.setup = replace(self.match.setup, players=players)
        self.publish()

    def _without_stand_ins(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat not in self.stand_ins)

    # Updates

    def update(self, place: ScreenPlace, mover: int | None = None) -> AnyUpdate:
        match, mine = self.match, self._without_stand_ins(place.seats)
        kept = min(place.told, len(match.log))
        return Update(
            players=self.players,
            mine=mine,
            deciders=match.deciders,
            view=secrecy.open_view(match, place.seats),
            moves=secrecy.open_moves(match, mine),
            kept=kept,
            events=secrecy.open_events(match.log[kept:], place.seats),
            mover=mover,
            can_undo=match.undoer in mine,
            can_redo=match.redoer in mine,
            result=match.result,
            away=self.away,
            watchers=sum(not each.seats for each in self.places.values()),
            again=tuple(sorted(self.again)),
            hints=self.hints,
            options=match.setup.options,
            series=match.series,
        )

    def public(self) -> AnyUpdate:
        """How things stand, for one who has no seat and is not counted as watching. It brings no events."""
        return self.update(ScreenPlace((), told=len(self.match.log)))

    def publish(self, mover: int | None = None) -> None:
        self.changed = True
        for place in self.places.values():
            place.updates.append(self.update(place, mover))
            place.told = len(self.match.log)

    def take_updates(self) -> dict[Any, list[AnyUpdate]]:
        """By screen."""
        taken = {screen: place.updates for screen, place in self.places.items() if place.updates}
        for place in self.places.values():
            place.updates = []
        self.changed = False
        return taken

    # A screen's requests. It acts only for its own seats.

    def _playing(self, screen: Hashable) -> tuple[int, ...]:
        if seats := self._without_stand_ins(self.places[screen].seats):
            return seats
        raise Refusal(NOT_PLAYING)

    def _actor(self, screen: Hashable) -> int:
        return secrecy.acting_seat(self.match, self._playing(screen))

    def _own(self, screen: Hashable, seat: int | None) -> int:
        """That seat if the screen plays it, or else one that it does play."""
        playing = self._playing(screen)
        return seat if seat in playing else playing[0]

    def submit(self, screen: Hashable, move: Any) -> None:
        self.play(self._actor(screen), move)

    def play(self, seat: int, move: Any) -> None:
        self.match.play(seat, move, by_stand_in=seat in self.stand_ins)
        self.publish(seat)

    def why_not(self, screen: Hashable, move: Any) -> str | None:
        return self.match.refusal(self._actor(screen), move)

    def secrets(self, screen: Hashable) -> Secrets[Any, Any]:
        return secrecy.hand(self.match, self._playing(screen))

    def undo(self, screen: Hashable) -> None:
        self.match.undo(self._own(screen, self.match.undoer))
        self.publish()

    def redo(self, screen: Hashable) -> None:
        seat = self._own(screen, self.match.redoer)
        self.match.redo(seat)
        self.publish(seat)

    def hint_basis(self, screen: Hashable, with_hand: bool = True) -> Secrets[Any, Any]:
        """What a hint may be worked out from. On a shared screen the hand is used only `with_hand`."""
        if self.game.hint and not self.hints:
            raise Refusal("Hints are off at this table.")
        match, seats = self.match, self._playing(screen)
        if self._actor(screen) not in match.deciders:
            awaited = listed(match.setup.names[seat] for seat in match.deciders)
            why = f"it is up to {awaited}" if awaited else "the game is over"
            raise Refusal(f"There is nothing to decide: {why}.")
        if with_hand:
            return secrecy.hand(match, seats)
        return Secrets(secrecy.open_view(match, seats), secrecy.open_moves(match, seats))

    def hint(self, basis: Secrets[Any, Any]) -> Hint[Any]:
        """It is slow and changes nothing, so a driver may let other requests go on meanwhile."""
        return hint_from(self.game, basis)

    def record(self, screen: Hashable) -> bytes:
        return secrecy.finished_record(self.match)

    def rematch(self, screen: Hashable) -> None:
        """It begins once every human who is here has asked for it. Whoever watches bots alone may ask too."""
        seats = self._playing(screen) if self.humans else ()
        if self.match.deciders:
            raise Refusal("A rematch comes after the end of the game.")
        self.again.update(seats)
        self._begin_rematch_if_agreed() if seats else self._begin_rematch()
        self.publish()

    def _begin_rematch_if_agreed(self) -> None:
        if self.again and set(self.humans) <= {*self.again, *self.away, *self.stand_ins}:
            self._begin_rematch()

    def _begin_rematch(self) -> None:
        self.match = self.match.rematch()
        self.again.clear()
        for place in self.places.values():
            place.told = 0

    # Bots

    def bot_to_move(self) -> tuple[int, str] | None:
        """Its seat and its level."""
        players = self.players
        return next(((seat, level) for seat in self.match.deciders if (level := players[seat].bot)), None)

    def bot_question(self) -> BotQuestion | None:
        if not (bot := self.bot_to_move()):
            return None
        match, (seat, level) = self.match, bot
        seed = derive(match.setup.seed, "bot", seat, self.game.turn(match.state))
        seen = secrecy.hand(match, (seat,))
        return BotQuestion(seat, level, seed, seen.view, seen.moves)

    def bot_answer(self, question: BotQuestion, move: Any) -> None:
        """The move is dropped if it is no longer wanted, as when a player has come back to that seat."""
        if (asked := self.bot_question()) and replace(asked, view=None) == replace(question, view=None):
            self.play(question.seat, move)
