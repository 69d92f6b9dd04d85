import threading

from tabletop_tui.club.games import installed_games
from tabletop_tui.club.guest.tui.apps import warm_up
from tabletop_tui.tui.base_app import BaseApp


def test_warming_up_draws_each_game_and_leaves_no_thread_for_a_fork_to_lose(monkeypatch, capsys):
    drawn, display, threads = set(), BaseApp._display, set(threading.enumerate())
    monkeypatch.setattr(BaseApp, "_display", lambda app, *frame: drawn.add(app) or display(app, *frame))
    warm_up()
    assert [app.fault for app in drawn] == [None] * len(installed_games())
    assert set(threading.enumerate()) <= threads
    assert capsys.readouterr() == ("", "")
