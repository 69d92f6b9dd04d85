import os
import signal

from tests.terminal import until

from .hosting import children, running


def test_guests_play_on_and_more_can_come_once_the_fork_server_has_been_lost(lizards):
    table = lizards()
    ana = table.join("Ana")
    [fork_server] = children(table.process.pid)
    os.kill(fork_server, signal.SIGKILL)
    until(lambda: not running(fork_server))
    table.join("Ben").type("snail")
    ana.ask("snail", "Round 2")
    ana.type("quit")
    assert ana.wait_for_exit() == 0
