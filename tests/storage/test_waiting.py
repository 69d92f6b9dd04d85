import signal

from tabletop_tui.storage.waiting import bounded


def test_work_in_the_background_leaves_signals_to_the_main_thread():
    blocked = bounded(lambda: signal.pthread_sigmask(signal.SIG_BLOCK, []))
    assert {signal.SIGCONT, signal.SIGTERM, signal.SIGINT, signal.SIGWINCH} <= blocked
