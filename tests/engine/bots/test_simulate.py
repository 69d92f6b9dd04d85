"""The arena's counting, and what `simulate` prints."""

import json
import os
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace

from engine import arena
from engine.chameleon.game import CHAMELEON
from engine.game import Result
from engine.lizard.game import LIZARD
from tabletop_tui.cli.main import run_command
from tests.plain.talk import PLUGINS, Talk, command


@pytest.fixture
def run():
    def run(game, players, games, jobs=1, seed=1, as_json=True, components=None, options=()):
        game = replace(game, read_components=lambda data: components) if components else game
        plugin = replace(PLUGINS[game.key], game=game)
        arguments = ["simulate", f"--players={players}", f"--games={games}", f"--jobs={jobs}", f"--seed={seed}"]
        arguments += [f"--{flag}" for flag in ((*options, "json") if as_json else options)]
        talk = Talk([]).run(lambda: run_command(plugin, arguments))
        assert (talk.status, talk.error) == (0, "")
        return json.loads(talk.text) if as_json else talk.text

    return run


@pytest.mark.parametrize(("game", "games"), [(LIZARD, 50), (CHAMELEON, 5)], ids=["lizard", "chameleon"])
def test_results_depend_on_the_seed_and_not_on_the_jobs(run, game, games):
    one, three, other = (
        run(game, "bot:easy,bot:easy", games, jobs, seed) | {"seconds": 0, "seed": 0}
        for jobs, seed in [(1, 1), (3, 1), (1, 2)]
    )
    assert one == three != other
    assert one["games"] == sum(one["wins"]) == sum(one["seat_wins"]) == games


def test_wins_follow_the_player_while_seats_rotate(run):
    figures = run(CHAMELEON, "bot:random,bot:easy", 4)
    assert (figures["wins"], figures["seat_wins"]) == ([0, 4], [2, 2])
    assert figures["mean_scores"][0] < figures["mean_scores"][1]


def test_equal_turns_reach_the_workers_and_are_named(run):
    figures = run(CHAMELEON, "bot:easy,bot:easy,bot:easy", 2, jobs=2, options=("equal-turns",))
    assert figures["options"] == ["equal-turns"]
    assert figures["turns"]["min"] % 3 == figures["turns"]["max"] % 3 == 0
    assert ", equal turns: 1 game," in run(CHAMELEON, "bot:easy,bot:easy", 1, as_json=False, options=("equal-turns",))


def test_a_shared_win_is_split(run):
    tied = replace(LIZARD, result=lambda state: Result((0, 1, 2), (5, 5, 5, -1)))
    figures = run(tied, "bot,bot,bot,bot", 1)
    assert figures["wins"] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])
    assert figures["mean_scores"] == [5, 5, 5, -1]


def test_a_stalled_game_is_nobodys_win(run):
    passing = replace(CHAMELEON, bot=lambda level, seed: lambda look, moves: moves[-2 if len(moves) > 1 else 0])
    figures = run(passing, "bot,bot", 2)
    assert (figures["unfinished"], figures["wins"], figures["winning_score"]) == (2, [0, 0], None)
    assert "2 games, 2 unfinished" in run(passing, "bot,bot", 2, as_json=False)


def test_bots_finish_with_a_deck_whose_objectives_are_worth_little(run):
    box = CHAMELEON.components()
    cheap = replace(box, objectives=tuple(replace(card, points=1) for card in box.objectives))
    figures = run(CHAMELEON, "bot:easy,bot:easy", 2, components=cheap)
    assert figures["unfinished"] == 0
    assert figures["winning_score"]["max"] < 20


def test_the_table_is_ascii_and_fits_80_columns(run):
    table = run(CHAMELEON, "bot:easy,bot:random", 2, as_json=False)
    assert table.isascii() and max(map(len, table.splitlines())) < 80
    for part in ("1 bot:easy", "95% interval", "Seat", "Winning score", "Length", "objective of 3 bugs"):
        assert part in table


def test_a_human_cannot_be_simulated():
    talk = command("lizard", "simulate", "--players", "Ana,bot")
    assert (talk.status, '"Ana" is not one' in talk.error) == (2, True)


def test_intervals_are_wilsons():
    assert arena.interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert arena.interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(("scores", "middle"), [([3], 3), ([1, 9, 9], 9), ([1, 2, 4, 9], 3)])
def test_the_median_winning_score(run, scores, middle):
    results = iter(Result((0,), (score, 0)) for score in scores)
    figures = run(replace(LIZARD, result=lambda state: next(results)), "bot,bot", len(scores))
    assert figures["winning_score"] == {"median": middle, "min": scores[0], "max": scores[-1]}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_leaves_nothing_behind():
    ours, theirs = os.openpty()
    arguments = [sys.executable, "-m", "lizard_tui", "simulate", "--players", "bot,bot", "--games", "999999"]
    with subprocess.Popen(
        [*arguments, "--jobs", "2"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        start_new_session=True,
        # A shell starts background jobs with Ctrl+C ignored, and the command would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        shown = b""
        while shown.count(b"of 999,999") < 2:
            shown += os.read(ours, 4096)
        os.killpg(process.pid, signal.SIGINT)
        # The workers share this pipe, so it closes only when the last of them is gone.
        assert process.communicate(timeout=30)[0] == b""
    os.write(theirs, b"end")
    while not shown.endswith(b"end"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert process.returncode
    assert b"Traceback" not in shown
