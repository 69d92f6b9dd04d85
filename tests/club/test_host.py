"""The host command: what it prints, what it stores and what it refuses."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from unittest.mock import Mock

import pytest

from engine import record
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tabletop_tui.club.ssh import network, preferences
from tabletop_tui.club.ssh.network import Listener, Where
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import data_folder
from tests.terminal import PATIENCE, Terminal, game_command

from .hosting import Piped, launch


def refusal(*arguments, **changes):
    with Piped(launch("lizard", *arguments, **changes)) as run:
        assert run.wait_for_exit() == 2
    assert run.text.count("\n") == 1
    return run.text


def test_it_prints_a_command_for_each_human_and_listens_on_loopback(host, home):
    table = host("chameleon", "--players", "Ana,bot,[b]Zoë", "--seed", 1, popen={"stdin": subprocess.DEVNULL})
    assert list(table.codes) == ["Ana", "[b]Zoë", "Spectators"]
    assert f"Ana: ssh -p {table.port} {table.codes['Ana']}@127.0.0.1\n" in table.text
    assert f"Listening on 127.0.0.1, port {table.port}" in table.text and "--listen 0.0.0.0" in table.text
    table.join("[b]Zoë", flags=["-v"]).ask("who", "Zoë: here")
    if shutil.which("ssh-keygen"):
        known = subprocess.check_output(["ssh-keygen", "-lf", home / "known_hosts"], text=True)
        assert known.split()[1] in table.text


def test_invitations_ignore_the_seed_and_all_tables_share_one_key(host, home):
    tables = [host(game, "--players", "Ana,Ben", "--seed", 1) for game in ("lizard", "lizard", "chameleon")]
    codes = [code for table in tables for code in table.codes.values()]
    assert len(set(codes)) == 9
    assert all(re.fullmatch("[a-z0-9]{20}", code) for code in codes)
    assert len({re.search(r"SHA256:\S+", table.text)[0] for table in tables}) == 1

    for table in tables:
        table.process.send_signal(signal.SIGINT)
        assert table.wait_for_exit() == 128 + signal.SIGINT
    private = [data_folder() / "hosting", *data_folder().glob("hosting/*"), *data_folder().glob("parties/*/club.db")]
    assert len(private) == 6 and not any(path.stat().st_mode & 0o077 for path in private)
    games = [path.read_text() for game in ("lizard", "chameleon") for path in (data_folder() / game).glob("*.json")]
    assert len(games) == 3
    assert not any(code in game for code in codes for game in games)


def test_the_named_address_is_printed_and_kept(host):
    table = host("lizard", "--players", "Ana,Ben", "--address", "games.example")
    table.type("quit")
    table.wait_for_exit()
    assert table.text.count("@games.example\n") == 3
    printed = shlex.split(re.search("lizard-tui host (.*)", table.text)[1])
    again = host("lizard", *printed)
    assert again.codes == table.codes
    again.ask("invitations", f"Ben: ssh -p {again.port} {table.codes['Ben']}@games.example\n")


def test_the_games_options_are_taken(host):
    table = host("chameleon", "--players", "Ana,Ben", "--seed", 1, "--equal-turns", "--random-first")
    table.join("Ana").ask("terms", "equal turns")
    saved = record.load(CHAMELEON, saves.latest(CHAMELEON).read_bytes())
    assert set(saved.setup.options) == {"equal-turns", "random-first"}


def test_a_port_in_use_is_one_line_and_leaves_no_game():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("--players", "Ana,Ben", "--port", port)
    assert not list(saves.each(LIZARD))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--resume"], "No hosted game of Leaping Lizards is unfinished"),
        (["--players", "bot,bot"], "needs a human player"),
        (["--players", "Ana,Ben", "--address", "me; rm x"], "--address takes a host name"),
        (["--players", "Ana,Ben", "--listen", "127.0.0.1:22"], "without a port"),
        (["--players", "Ana,Ben", "--listen", ""], "--listen takes a host name"),
    ],
)
def test_wrong_arguments(arguments, reason):
    assert reason in refusal(*arguments, "--port", 0)


def test_a_platform_without_pseudo_terminals_is_told_so():
    without = "import os, sys; del os.openpty; sys.modules.update(termios=None, resource=None)"
    assert "Hosting needs pseudo-terminals" in refusal("--players", "Ana,Ben", prelude=without)


def test_neither_playing_nor_a_guests_screen_loads_asyncssh():
    code = "import sys, lizard_tui.__main__, tabletop_tui.club.guest.main; sys.exit('asyncssh' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.skipif(not shutil.which("bash"), reason="it needs a shell with job control")
def test_a_host_in_the_background_keeps_running():
    with Terminal(["bash", "--norc", "-i"], size=(200, 50), env={"HISTFILE": os.devnull}) as shell:
        shell.send(shlex.join(game_command("lizard", "host", "--players", "Ana,Ben", "--port", 0)), " &\n")
        shell.wait_for("Type who")
        job, port = (int(re.search(pattern, shell.text)[1]) for pattern in (r"\[1\] (\d+)", r"-p (\d+)"))
        try:
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as caller:
                assert caller.recv(4) == b"SSH-"
            shell.send("fg\n")
            shell.wait_until(lambda: os.tcgetpgrp(shell.master) == job)
            shell.send("quit\n")
            shell.wait_for("The table is closed")
        finally:
            with suppress(ProcessLookupError):
                os.kill(job, signal.SIGKILL)


def test_an_open_table_says_so_and_why(monkeypatch):
    monkeypatch.setattr(network, "bind", lambda *where: Mock(getsockname=lambda: where))
    everywhere = Where("0.0.0.0", 1, "games.example")
    assert "OPEN TO THE NETWORK. " in Listener(everywhere, Where(), 1).who_can_connect()
    assert "OPEN TO THE NETWORK, as when this game was last" in Listener(Where(), everywhere, 1).who_can_connect()


def test_the_address_for_a_host_that_listens_everywhere(home, monkeypatch):
    routes = home / "route"
    monkeypatch.setattr(network, "_ROUTES", routes)
    monkeypatch.setattr(network, "_interface_address", {"docker0": "192.0.2.1", "wlan0": "192.0.2.2"}.get)
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    assert network.reachable("0.0.0.0") == socket.gethostname()
    routes.write_text("heading\ndocker0 000011AC 0 1 0 0 0 0000FFFF\nwlan0 00000000 1 3 0 0 600 00000000\n")
    assert network.reachable("0.0.0.0") == "192.0.2.2"
    monkeypatch.setenv("SSH_CONNECTION", "192.0.2.9 50000 192.0.2.3 22")
    assert network.reachable("0.0.0.0") == "192.0.2.3"
    assert network.reachable("192.0.2.4") == "192.0.2.4"


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("", {}),
        ("Plain no-bell", {"plain": True, "bell": False}),
        ("full-screen unicode bell", {"plain": False, "ascii": False, "bell": True}),
        ("ascii, light no-animation", {"ascii": True, "theme": "light", "animation": "off"}),
        ("--theme=colour-blind --ascii", {"ascii": True, "theme": "color-blind"}),
    ],
)
def test_words_after_the_address_choose_settings(words, settings):
    assert preferences.read(words, "xterm", {}).settings == settings


@pytest.mark.parametrize("term", [None, "", "dumb", "DUMB"])
def test_without_a_capable_terminal_there_is_no_full_screen(term):
    assert not preferences.read("", term, {}).has_screen


def test_asking_for_the_full_screen_without_a_terminal_gets_advice():
    assert "ssh -t" in preferences.read("light", None, {}).advice
    assert not preferences.read("plain", None, {}).advice


def test_what_a_client_sends_only_chooses_among_our_values():
    sent = {"COLORTERM": "24bit", "COLORFGBG": "0;default;15", "NO_COLOR": "x", "LANG": "de_DE.ISO-8859-1"}
    assert preferences.read("", "linux", sent).environment == {
        "TERM": "linux",
        "COLORTERM": "truecolor",
        "COLORFGBG": "0;15",
        "NO_COLOR": "1",
        "PYTHONIOENCODING": "ascii:replace",
    }
    odd = dict.fromkeys(["COLORTERM", "COLORFGBG", "LANG"], "$(x)")
    assert preferences.read("", "../../x", odd).environment == {"TERM": "xterm", "PYTHONIOENCODING": "utf-8:replace"}
