"""The menus around a game: pausing, what follows the results, and leaving, which never loses it unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.game import Refusal
from engine.words import listed
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.folders import typed_path
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from .game import GamePage


class _GameMenu(Choice):
    columns = 32


class _Unsaved(Choice):
    columns = 66


def _leave(page: "GamePage", seat: Seat, then: Callable[[Path | None], None]) -> None:
    """Makes sure of the save, offering another place if need be. `then` is told where it is."""
    try:
        path = seat.save()
    except Refusal as refusal:
        field = TextField(
            "Save in this file", f"{seat.game.key}-game.json", lambda name: then(seat.save(typed_path(name)))
        )
        entries = [
            Entry("Save somewhere else", does=lambda: page.open(field)),
            Entry("Try again", does=lambda: _leave(page, seat, then)),
            Entry("Keep playing"),
            Entry("Leave, and lose what is not saved", does=lambda: then(None)),
        ]
        page.open(_Unsaved("The game is not saved", entries, str(refusal)))
    else:
        then(path)


def _ways_out(page: "GamePage") -> list[Entry]:
    app = page.tabletop
    entries = [Entry("Close the replay", does=partial(app.sit, page.replayed))] if page.replayed else []
    if app.launcher and not page.replayed:
        entries.append(Entry("Start screen", does=partial(_leave, page, page.seat, lambda _: app.sit(None))))
    return [*entries, Entry("Quit", does=page.quit, shortcut="menu")]


def open_menu(page: "GamePage") -> None:
    from .settings import SettingsMenu

    if any(isinstance(modal, _GameMenu | _Unsaved) for modal in page.modals):
        return
    entries = [
        Entry("Back to the game"),
        *page.rewinding(),
        Entry("Log", does=page.open_log, shortcut="log"),
        Entry("Help and rules", does=page.open_help, shortcut="help"),
        Entry("Settings", does=lambda: page.open(SettingsMenu(page))),
        *_ways_out(page),
    ]
    page.open(_GameMenu("Menu", entries))


def quit_game(page: "GamePage") -> None:
    app = page.tabletop

    def stop(path: Path | None) -> None:
        if path and not page.now.result:
            app.farewell = f"Saved. To continue: {app.info.command} --resume"
        app.exit()

    if page.cramped or isinstance(page.modal, _Unsaved):
        stop(None)  # The offer cannot be seen, or has been. Closing the table still tries a spare file, and reports.
    else:
        _leave(page, page.replayed or page.seat, stop)


def open_results(page: "GamePage") -> None:
    from .results import Results

    now, game = page.now, page.seat.game
    ending = now.coach.say if now.coach else game.ending(now.view)
    page.open(Results(now, partial(_what_next, page), ending, game.scoring(now.view, now.names), page.portrait))


def _what_next(page: "GamePage") -> list[Entry]:
    now = page.now
    again = f"{listed(now.names[seat] for seat in now.again)} would play again." if now.again else ""
    rematch = [Entry("Rematch", does=partial(page.request, page.seat.rematch), detail=again)]
    replay = [Entry("Watch the replay", does=partial(_watch_replay, page))]
    may_rematch = bool(now.mine) or not page.seat.remote
    return [*([] if now.coach else rematch * may_rematch + replay), Entry("See the board"), *_ways_out(page)]


def _watch_replay(page: "GamePage") -> None:
    replay = page.tabletop.game_page(Replay(page.seat.game, page.seat.record()))
    replay.replayed = page.seat
    page.tabletop.show(replay)
