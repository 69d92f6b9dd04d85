"""Each limit, made small enough to reach."""

import os
import signal
import socket
import subprocess
import termios
from contextlib import ExitStack, suppress

import pytest

from tabletop_tui.club import limits
from tabletop_tui.club.limits import KIB, Allowance, Rate
from tabletop_tui.club.ssh.server import Server, host_key, origin
from tests.terminal import PATIENCE, until

NEVER = 1e-9  # A rate at which nothing is earned back during a test.


def knock(table):
    """A connection that says nothing."""
    return socket.create_connection(("127.0.0.1", table.port), timeout=PATIENCE)


def wait_until_closed(connection):
    with suppress(ConnectionResetError):
        while connection.recv(4096):
            pass


def test_spectators_are_limited_and_never_take_a_players_place(lizards):
    table = lizards(SPECTATORS=2)
    first, _ = table.join("Spectators"), table.join("Spectators")
    third = table.connect("Spectators")
    assert third.wait_for_exit() == 255
    assert "has its 2 spectators already" in third.text
    table.join("Ana").ask("who", "Watching: 2")
    first.kill()
    table.expect("A spectator has left")
    table.join("Spectators")


def test_idle_strangers_give_way_to_a_player(lizards):
    table = lizards(STRANGERS=3, LOGIN_SECONDS=10 * PATIENCE)
    ben = table.join("Ben")
    with ExitStack() as stack:
        strangers = [stack.enter_context(knock(table)) for _ in range(8)]
        for stranger in strangers[:5]:
            wait_until_closed(stranger)
        table.join("Ana").type("snail")
        ben.expect("Ana picked a card")


def test_a_member_has_few_connections_and_the_one_that_plays_is_kept(lizards):
    table = lizards(CONNECTIONS_PER_MEMBER=2, LOGIN_SECONDS=10 * PATIENCE)
    ana = table.join("Ana")
    idle = table.connect("Ana", flags=["-N", "-v"])
    idle.expect("Authenticated")
    table.connect("Ana", flags=["-N"])
    assert idle.wait_for_exit() == 255
    ana.ask("snail", "Ana picked a card")


def test_a_connection_has_one_screen(lizards, tmp_path_factory):
    table = lizards()
    shared = ["-S", str(tmp_path_factory.mktemp("s") / "s")]
    table.join("Spectators", flags=["-M", *shared])
    table.connect("Spectators", flags=shared).expect("[Ss]ession (open )?refused")


def test_login_time_runs_out_with_or_without_an_invitation(lizards):
    table = lizards(LOGIN_SECONDS=0.5)
    idle = table.connect("Ana", flags=["-N"])
    with knock(table) as stranger:
        wait_until_closed(stranger)
    assert idle.wait_for_exit() == 255


def test_failed_logins_slow_an_address_down_but_lock_nobody_out(lizards):
    # The wait is announced, so that the test need not time it.
    announce = (
        "from tabletop_tui.club.ssh.server import Server; arrive = Server.arrive\n"
        "Server.arrive = lambda it, client: [wait := arrive(it, client), it.visits.club.report(f'Waits {wait}.')][0]"
    )
    table = lizards(FAILED_LOGINS=Rate(NEVER, 2), PENALTY_SECONDS=0.1, prelude=announce)
    for wait in (0.0, 0.0, 0.1):
        assert table.connect("guess").wait_for_exit() == 255
        table.hear(f"Waits {wait}.")
    table.join("Ana")
    table.expect("Ana is here")
    assert table.text.count("Refused a wrong invitation") == 2


class Stranger:
    member = None

    def __init__(self, server, address):
        self.server, self.origin = server, origin(address)
        self.wait = server.arrive(self)

    def cut(self):
        self.server.depart(self)


def test_a_crowd_from_one_address_pushes_out_only_its_own(monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS", 4)
    server = Server(None, host_key())
    player = Stranger(server, "127.0.0.2")
    crowd = [Stranger(server, f"2001:db8::{number}") for number in range(20)]
    assert server.clients == [player, *crowd[-3:]]
    assert crowd[-1].wait and not Stranger(server, "::ffff:127.0.0.2").wait


def test_the_window_is_clamped(lizards):
    table = lizards()
    ana = table.terminal("Ana", "plain", size=(100, 30))
    ana.wait_for("pick a card>")
    [screen] = table.children()
    if not os.path.exists(path := f"/proc/{screen}/fd/0"):
        pytest.skip("it looks into /proc")
    terminal = os.open(path, os.O_RDONLY | os.O_NOCTTY)
    try:
        assert termios.tcgetwinsize(terminal) == (30, 100)
        termios.tcsetwinsize(ana.master, (1000, 2000))
        until(lambda: termios.tcgetwinsize(terminal) == (limits.ROWS, limits.COLUMNS))
    finally:
        os.close(terminal)


def test_typing_past_the_allowance_is_held_back(lizards):
    table = lizards(TYPING=Rate(NEVER, 100))
    ana, ben = table.join("Ana"), table.join("Ben")
    ana.ask("who" + " " * 200, "Watching")
    ana.type("snail")
    # Far more goes back and forth for Ben than Ana's pick would need.
    table.join("Spectators")
    ben.ask("snail", "Ben picked a card")
    ben.ask("board", "Still to pick: Ana\\.")
    ana.expect("Ben picked a card")


def test_typing_that_was_held_back_arrives_whole(lizards, home):
    (home / "typed").write_text(("who" + " " * 500 + "\n") * 100)
    with (home / "typed").open() as typed:
        ana = lizards(TYPING=Rate(200 * KIB, KIB)).connect("Ana", stdin=typed)
    assert ana.wait_for_exit() == 0
    assert ana.text.count("Watching") == 100


def test_a_flood_is_cut_off_and_the_others_play_on(lizards):
    table = lizards(TRAFFIC=Rate(NEVER, 12 * KIB))
    ben, flooder = table.join("Ben"), table.join("Spectators")
    flooder.type(" " * 14 * KIB)
    assert flooder.wait_for_exit() == 255
    table.hear("A spectator has left (too much was sent)")
    ben.ask("snail", "Ben picked a card")


def test_a_client_that_stops_reading_is_cut_off(host, home):
    table = host("chameleon", "--players", "Ana,Ben", "--seed", 1, UNSENT_OUTPUT=16 * KIB, TYPING=Rate(1e6, 1e6))
    ana = table.join("Ana")
    # Nobody reads this one's output, so its ssh stops taking more once its own 2 MiB are full.
    (home / "typed").write_text("board\n" * 8000)
    with (
        (home / "typed").open() as typed,
        subprocess.Popen(table.command("Ben", flags=["-T"]), stdin=typed, stdout=subprocess.PIPE) as stalled,
    ):
        try:
            table.hear("Ben has left (too much output was waiting)")
        finally:
            stalled.kill()
    ana.expect("Ben has left")  # Her screen is another process, which may hear of it after the host has said so.
    ana.ask("who", "Ben: away")


def test_a_connection_that_falls_silent_is_noticed(lizards):
    table = lizards(KEEPALIVE_SECONDS=0.5)
    os.kill(table.join("Ana").process.pid, signal.SIGSTOP)
    table.expect("Ana has left")


def test_an_allowance_is_earned_back_up_to_its_burst(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowance = Allowance(Rate(10, 20))
    assert [allowance.spend(20), allowance.spend(5)] == [0, 0.5]
    now[0] = 1000
    assert [allowance.take() for _ in range(22)] == [True] * 20 + [False] * 2
    now[0] += 0.15
    assert [allowance.take(), allowance.take()] == [True, False]
