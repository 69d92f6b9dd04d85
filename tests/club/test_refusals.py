"""An invitation opens one seat, and nothing else of the host's machine."""

import os
import shutil
import signal
import socket
from pathlib import Path

import pytest

from tabletop_tui.club import limits
from tabletop_tui.storage.folders import log_file, settings_file
from tests.terminal import until

from .hosting import SKIP_PRELOADING, Piped, running

on_linux = pytest.mark.skipif(not os.path.exists("/proc/self/environ"), reason="it looks into /proc")


def test_only_a_whole_invitation_gets_in(lizards):
    table = lizards()
    code = table.codes["Ana"]
    for wrong in ("root", code[:-1], code + "a", "Anna"):
        client = table.connect(wrong, flags=["-v"])
        assert client.wait_for_exit() == 255
        assert "That is not an invitation to this table" in client.text
        assert "Authentications that can continue" not in client.text
    table.expect("Refused a wrong invitation from 127.0.0.1")
    assert table.children() == []


def test_no_command_is_run_and_no_file_is_copied(lizards, home):
    table = lizards()
    for command in (f"touch {home}/made", f"plain; touch {home}/made", f"plain --save {home}/made", "sh"):
        client = table.connect("Ana", command)
        assert client.wait_for_exit() == 2
        assert "no commands are run" in client.text
    sftp = table.connect("Ana", "sftp", flags=["-s"])
    assert sftp.wait_for_exit() == 255
    assert "subsystem request failed" in sftp.text
    if scp := shutil.which("scp"):
        with Piped([scp, *table.options(), __file__, f"{table.codes['Ana']}@127.0.0.1:{home}/made"]) as copy:
            assert copy.wait_for_exit() != 0
    assert not (home / "made").exists()
    assert table.children() == []


def test_nothing_is_forwarded(lizards, home):
    table = lizards()
    with socket.create_server(("127.0.0.1", 0)) as target:
        there = f"127.0.0.1:{target.getsockname()[1]}"
        outward = table.connect("Ana", flags=["-W", there])
        assert outward.wait_for_exit() == 255
        assert "forwarding failed" in outward.text
        for listener in ("127.0.0.1:0", home / "socket"):
            inward = table.connect("Ana", flags=["-N", "-o", "ExitOnForwardFailure=yes", "-R", f"{listener}:{there}"])
            inward.expect("remote port forwarding failed")
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()
    assert not (home / "socket").exists()


@on_linux
def test_the_environment_is_neither_the_guests_nor_the_hosts(lizards, home):
    table = lizards(popen={"env": {**os.environ, "HOST_SECRET": "1"}})
    sent = f"SetEnv=LD_PRELOAD={home} PYTHONPATH={home} XDG_CONFIG_HOME={home} NO_COLOR={home} COLORTERM={home}"
    table.join("Ana", flags=["-o", sent])
    [screen] = table.children()
    text = Path(f"/proc/{screen}/environ").read_text()
    assert str(home) not in text and "HOST_SECRET" not in text
    assert f"Max data size {limits.SCREEN_MEMORY}" in " ".join(Path(f"/proc/{screen}/limits").read_text().split())
    # Its terminal, the pipe for its exit status and its link, but no save, lock or listening socket.
    held = [os.readlink(path) for path in Path(f"/proc/{screen}/fd").iterdir()]
    assert sorted(name.partition(":")[0] for name in held) == ["pipe", "pipe", "pipe", "pipe", "socket"]


def test_the_hosts_settings_and_files_are_out_of_reach(lizards, home):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("bell = false\n")
    table = lizards()
    ana = table.join("Ana")
    ana.ask("bell", "The bell is off")  # So it was on.
    ana.ask("bell", "The bell is on")
    ana.ask(f"save {home}/mine.json", "That is no card or command")
    ana.ask("menu", "Lobby> ")
    ana.type("quit")
    assert ana.wait_for_exit() == 0
    assert settings_file().read_text() == "bell = false\n"
    assert not (home / "mine.json").exists()


def test_trouble_with_the_save_names_the_file_to_the_host_alone(host, home):
    table = host("lizard", "--players", "Ana,Ben", "--save", home / "race.json")
    ana = table.join("Ana")
    until((home / "race.json").exists)
    (home / "race.json").write_text("another program's")
    ana.ask("snail", "The host could not save the game")
    table.expect("Not saved: .*race.json")
    assert "race.json" not in ana.text


def test_a_crash_shows_the_guest_no_path_and_writes_no_log(lizards, home):
    broken = "from lizard_tui.plain.voice import LizardVoice; LizardVoice.prompt = lambda *_: {}['a secret']"
    table = lizards(screen_prelude=f"{SKIP_PRELOADING}\n{broken}")
    ana = table.connect("Ana")
    assert ana.wait_for_exit() != 0
    assert "fault of ours" in ana.text and "/" not in ana.text
    table.expect("Ana has left \\(the screen failed: KeyError at <string>:\\d+\\)")
    assert "a secret" not in ana.text + table.text
    assert not log_file().exists()


def test_a_killed_or_frozen_screen_touches_nobody_else(lizards):
    table = lizards(GRACE_SECONDS=0.1)
    ana = table.join("Ana")
    [killed] = table.children()
    table.join("Spectators")
    [frozen] = set(table.children()) - {killed}
    ben = table.join("Ben")
    os.kill(frozen, signal.SIGSTOP)
    os.kill(killed, signal.SIGKILL)
    assert ana.wait_for_exit() == 1
    assert "connect again" in ana.text

    ben.ask("snail", "Waiting for Ana \\(away\\)")
    table.join("Ana").ask("snail", "Round 2")
    screens = table.children()
    table.type("quit")
    assert table.wait_for_exit() == 0
    assert not any(map(running, screens))


def test_no_screen_outlives_its_connection_or_a_killed_host(lizards):
    table = lizards()
    table.join("Ana").kill()
    until(lambda: not table.children())
    table.join("Ana")
    table.terminal("Ben", "plain").wait_for("pick a card>")
    screens = table.children()
    assert len(screens) == 2
    table.kill()
    until(lambda: not any(map(running, screens)))
