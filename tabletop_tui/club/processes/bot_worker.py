"""The process in which bots think. On a thread of the server they would delay every guest's keys."""

import gc
import pickle
import socket
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tabletop_tui.session.bots import BotQuestion, answerer

from ..framing import framed, frames
from ..games import installed_games
from ..priority import BOTS, give_way


@lru_cache(64)
def _answerer(game: str, table: int) -> Callable[[BotQuestion], Any]:
    """One for each table, since a bot keeps its plan from one move to the next."""
    return answerer(installed_games()[game].game)


def main(link: int) -> int:
    give_way(BOTS)
    gc.enable()
    server = socket.socket(fileno=link)
    for asked in frames(server):
        began = time.process_time()
        game, table, question = pickle.loads(asked)
        move = _answerer(game, table)(question)
        server.sendall(framed(pickle.dumps((move, time.process_time() - began))))
    return 0
