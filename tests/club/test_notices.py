"""Hearing that it is your turn: notices to mail and HTTP servers on loopback, and `ssh ... status`."""

import asyncio
import json
import math
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from queue import Queue
from unittest.mock import Mock

import pytest
import requests
from aiosmtpd.controller import Controller

from tabletop_tui.club import limits
from tabletop_tui.club import messages as m
from tabletop_tui.club.server import notices
from tests.terminal import PATIENCE, until

from .hosting import Inbox, launch, stored_member
from .rooms import open_room

MARKED_UP = "<b>*@here*</b>"


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@contextmanager
def serving():
    with Inbox() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def inbox():
    """A test names it before `club`, so that it listens for as long as the club runs."""
    with serving() as server:
        yield server


@pytest.fixture
def refusing_inbox():
    with serving() as server:
        server.refusals = math.inf
        yield server


@pytest.fixture
def silent_port():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        yield silent.getsockname()[1]


def test_a_member_who_is_away_hears_once_of_a_turn_a_vote_and_the_end(inbox, club, run):
    server = club(MARKED_UP, "Ben")
    ana, ben = server.join(MARKED_UP), server.join("Ben")
    assert "go by JSON" in run("club", "notify", "Ben", inbox.address)
    ana.ask("new lizards me, Ben", "pick a card> ")
    ben.ask("join 1", "pick a card> ")
    ben.ask("snail", "Waiting for")
    ben.type("quit")
    server.expect("Ben has left")
    ana.ask("ladybug", "Round 2")
    assert inbox.next().startswith(f"It is your turn at table 1, Leaping Lizards, with {MARKED_UP}. You have ")

    until(lambda: "turn" in stored_member("Ben").noticed)
    ana.ask("snail", "Waiting for Ben")
    server.ask("quit", "The club is closed")
    server.wait_for_exit()
    ana = club(MARKED_UP, "Ben").join(MARKED_UP)
    ana.ask("abandon\nyes", "It is up to Ben")
    assert inbox.next().startswith("Your vote is wanted at table 1")
    ana.ask("time", "left for (Ben and )?the vote")
    ana.ask("resign\nyes", "Game over")
    assert "table 1, Leaping Lizards, is over. Ben won" in inbox.next()

    run("club", "notify", "Ben", "OFF")
    ana.ask("new lizards me, Ben", "pick a card> ")
    run("club", "notify", MARKED_UP, inbox.address)
    ana.ask("abandon\nyes", "abandoned")
    ana.ask("new lizards me, Ben", "pick a card> ")
    run("club", "notify", "Ben", inbox.address)
    assert "table 3" in inbox.next() and inbox.messages.empty()


def test_a_reminder_comes_before_the_time_runs_out_and_a_dead_address_holds_up_nothing(
    inbox, refusing_inbox, silent_port, club, run
):
    server = club("Ana", "Ben", "Cleo", "Dev", REMINDER_PART=0.99, NOTICE_RETRY_SECONDS=(0.01,))
    run("club", "notify", "Ben", f"json://127.0.0.1:{silent_port}/?rto=600")
    run("club", "notify", "Cleo", f"json://cleo:hunter2@127.0.0.1:{refusing_inbox.server_port}/token")
    run("club", "notify", "Dev", inbox.address)
    inbox.refusals = 1
    ana = server.join("Ana")
    ana.ask("new lizards me, Ben, Cleo, Dev with 1 minute", "pick a card> ")
    heard = sorted([inbox.next(), inbox.next()])
    assert heard[0].startswith("It is your turn") and heard[1].startswith("Your time is running out")
    server.expect("Cannot send Cleo a notice by json.*given up")
    ana.ask("snail", "Waiting for")
    server.type("quit")
    assert server.wait_for_exit() == 0
    assert inbox.messages.empty() and "hunter2" not in server.text and "token" not in server.text


def test_a_games_end_that_had_not_gone_out_is_sent_once_after_a_kill(inbox, club, run):
    server = club()
    run("club", "notify", "Ben", inbox.address)
    ana = server.join("Ana")
    ana.ask("new chameleon me, Ben with hints", "actions> ")
    inbox.refusals = 1
    ana.ask("abandon\nyes", "abandoned")
    server.expect("Cannot send Ben a notice")
    server.kill()

    server = club()
    assert "table 1, Life of a Chameleon, has been abandoned" in inbox.next()
    run("club", "quit")
    club().join("Ana").ask("new lizards me, Ben", "pick a card> ")
    assert "table 2" in inbox.next() and inbox.messages.empty()


async def test_a_notice_that_is_tried_again_names_the_time_that_is_left_by_then_and_floods_are_held_back(monkeypatch):
    monkeypatch.setattr(limits, "NOTICE_RETRY_SECONDS", (0.001,))
    monkeypatch.setattr(limits, "NOTICES", limits.Rate(1e-9, 2))
    async with open_room(monkeypatch) as room:
        tries = Queue()

        def deliver(address, title, text):
            room.now = 600
            tries.put(text)
            return "60 minutes" not in text

        monkeypatch.setattr(notices, "deliver", deliver)
        room.club.members.named("Ben").notify = "mock://"
        await room.ask("Ana", m.NewTable("lizards", "me, Ben", "1 hour"))
        for left in ("60 minutes", "50 minutes"):
            assert left in await asyncio.to_thread(tries.get, timeout=PATIENCE)
        await room.ask("Ana", m.NewTable("lizards", "me, Ben"))
        await room.club.notices.close()
        assert tries.empty()


def test_a_game_that_ends_while_a_link_is_silent_is_told_by_notice_and_on_arrival(inbox, club, run):
    server = club(KEEPALIVE_SECONDS=1.5, MISSED_KEEPALIVES=1)
    run("club", "notify", "Ben", inbox.address)
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards me, Ben", "pick a card> ")
    ben.process.send_signal(signal.SIGSTOP)
    ana.ask("abandon\nyes", "abandoned")
    server.expect("Ben has left .the connection went silent")
    until(lambda: "has been abandoned" in inbox.next())  # On a slow machine the notice of his turn comes first.
    server.connect("Ben").expect("Since your last visit:\nThe game at table 1")


def test_a_notice_goes_by_mail_with_names_as_text():
    mail = Queue()

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            mail.put(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    smtp = Controller(Handler(), hostname="127.0.0.1", port=port, server_hostname="localhost")
    smtp.start()
    try:
        address = f"mailto://127.0.0.1:{port}?from=club@games.example&to=ben@games.example"
        assert notices.deliver(address, "Table 1: your turn", f"With {MARKED_UP}.")
    finally:
        smtp.stop()
    message = mail.get(timeout=PATIENCE)
    assert (message["To"], message["Subject"]) == ("ben@games.example", "Table 1: your turn")
    assert MARKED_UP in message.get_body(["plain"]).get_content()
    assert "<b>" not in (html.get_content() if (html := message.get_body(["html"])) else "")


def test_in_a_chat_a_name_is_neither_markup_nor_a_call_to_everyone(monkeypatch):
    request = Mock(return_value=Mock(status_code=200, headers={}, content=b""))
    monkeypatch.setattr(requests.Session, "request", request)
    assert notices.deliver(f"discord://{'1' * 18}/{'a' * 64}", "Title", MARKED_UP)
    assert json.loads(request.call_args.kwargs["data"])["content"].endswith("\\<b\\>\\*@\u200bhere\\*\\</b\\>")


def test_an_address_that_apprise_cannot_use_is_refused_without_its_password(run):
    run("club", "invite", "Ana")
    assert "hunter2" not in run("club", "notify", "Ana", "pigeon://ana:hunter2@loft", status=2)


def test_apprise_is_not_loaded_until_an_address_is_set():
    loaded = "import atexit, sys; atexit.register(lambda: print('apprise' in sys.modules))"
    command = launch("club", "--port", 0, prelude=loaded)
    assert subprocess.run(command, input="invite Ana\nquit\n", capture_output=True, text=True).stdout.endswith(
        "False\n"
    )
    code = "import sys, tabletop_tui.club.guest.main, tabletop_tui.club.ssh.bots; sys.exit('apprise' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_status_prints_what_waits_and_leaves_the_other_connection_alone(club):
    server = club()
    ana = server.join("Ana")
    ana.ask("new lizards me, Ben", "pick a card> ")
    for name, said in (("Ana", "It is your turn at table 1.\nTime left"), ("Cleo", "Nothing waits for you.\n")):
        status = server.connect(name, "Status")
        assert status.wait_for_exit() == 0 and status.text.startswith(said)
    ana.ask("snail", "Waiting for Ben")
    assert "Cleo" not in ana.text + server.text
