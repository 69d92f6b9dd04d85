"""The `watch` command: the public board of a game that another terminal is playing."""

from tabletop_tui.session.watch import Watch
from tabletop_tui.storage import saves

from .invocation import Invocation


def run(call: Invocation) -> None:
    seat = Watch(call.game, call.file or saves.latest(call.game, finished=None))
    try:
        # With no launcher there is no start screen to go back to, and no file is written.
        call.plugin.play(call.settings, None, seat, call.plain)
    finally:
        seat.leave()
