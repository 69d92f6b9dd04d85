"""What a table asks of a bot, and the usual way to answer: on a thread of this process."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct

from engine.game import MAX_PLAYERS, AnyGame, Bot
from tabletop_tui.storage.waiting import start_daemon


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


class Asker(Protocol):
    def bot_question(self) -> BotQuestion | None: ...
    def bot_answer(self, question: BotQuestion, move: Any) -> None: ...
    def fail(self, error: Exception) -> None: ...


class BotThread:
    """The thread lives only while a bot is to move."""

    def __init__(self, game: AnyGame, table: Asker) -> None:
        self._answer, self._table = answerer(game), table
        self._running = False
        self._lock = threading.Lock()

    def _next(self) -> BotQuestion | None:
        with self._lock:
            question = self._table.bot_question()
            self._running = question is not None
            return question

    def wake(self) -> None:
        with self._lock:
            if not self._running and self._table.bot_question():
                self._running = True
                start_daemon(self._run, "bots")

    def _run(self) -> None:
        try:
            while question := self._next():
                self._table.bot_answer(question, self._answer(question))
        except Exception as error:
            self._table.fail(error)
