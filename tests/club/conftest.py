from contextlib import ExitStack

import pytest

from tabletop_tui.cli.reptile_games import main

from .hosting import SSH, Host, invite, launch

SEEDS = "import itertools, tabletop_tui.club.server.new_tables as n; n.fresh_seed = itertools.count(1).__next__"


@pytest.fixture
def host(home):
    """Starts hosts, and ends them and their clients. `--port 0` is added unless `same_port` is set.

    The dice of the tables that members open follow from the seeds 1, 2 and so on.
    """
    if not SSH:
        pytest.skip("OpenSSH's client is not installed")
    with ExitStack() as hosts:

        def start(game, *arguments, same_port=False, popen=None, prelude="", **changes):
            port = [] if same_port else ["--port", 0]
            command = launch(game, *arguments, *port, prelude=f"{SEEDS}\n{prelude}", **changes)
            table = hosts.enter_context(Host(home, command, **(popen or {})))
            hosts.callback(lambda: print(table.text))  # pytest shows it if the test has failed.
            return table.wait_until_open()

        yield start


@pytest.fixture
def club(host):
    """Starts the club with these members."""

    def start(*names, arguments=(), **options):
        codes = invite(*names or ("Ana", "Ben", "Cleo"))
        started = host("club", *arguments, **options)
        started.codes = codes
        return started

    return start


@pytest.fixture
def lizards(host):
    return lambda **changes: host("lizard", "--players", "Ana,Ben", "--seed", 1, **changes)


@pytest.fixture
def run(capsys):
    """Runs `reptile-games` in this process, and returns what it printed."""

    def run(*words, status=0):
        assert main(words) == status
        out, error = capsys.readouterr()
        assert error.count("\n") == bool(status)
        return error or out

    return run
