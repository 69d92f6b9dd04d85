"""Records, the score of a series, and the advice to move up a level."""

import copy
import json
import os
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.chameleon.game import CHAMELEON
from engine.game import Result
from engine.lizard.components import BEADS
from engine.lizard.game import LIZARD
from engine.players import parse_players
from engine.record import load
from tabletop_tui.storage import records, saves
from tabletop_tui.storage.records import Tally, sentences, standings
from tests.engine.positions import each_game
from tests.engine.review.games import finished
from tests.plain.talk import command

from .saved import launcher, play_out, put, race

FIXTURES = Path(__file__).parents[1] / "fixtures"


def ended(players, *scores):
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    return parse_players(CHAMELEON, players.split(",")), Result(winners, scores)


def test_each_person_is_counted_in_any_letter_case_and_against_each_rival_and_level():
    games = [ended("ana,Ben,bot:hard", 9, 5, 12), ended("Ben,Ana", 7, 7), ended("Ana,bot:easy,bot:easy", 9, 2, 8)]
    assert sentences(CHAMELEON, standings(CHAMELEON, games)) == [
        "Ana, 3 games: 1 won, 1 tied, 1 lost. Against Ben: 1 won, 1 tied, 0 lost. "
        "Against the easy bot: 1 won, 0 lost. Against the hard bot: 0 won, 1 lost.",
        "Ben, 2 games: 0 won, 1 tied, 1 lost. Against Ana: 0 won, 1 tied, 1 lost. Against the hard bot: 0 won, 1 lost.",
    ]


def test_a_game_that_was_finished_early_is_won_by_the_best_of_its_people():
    players, result = ended("Ana,bot,Ben", 3, 9, 5)
    assert sentences(CHAMELEON, standings(CHAMELEON, [(players, replace(result, early=True))])) == [
        "Ben, 1 game: 1 won, 0 lost. Against Ana: 1 won, 0 lost.",
        "Ana, 1 game: 0 won, 1 lost. Against Ben: 0 won, 1 lost.",
    ]


def test_a_level_is_beaten_only_by_finishing_ahead_of_all_its_bots():
    [ana] = standings(CHAMELEON, [ended("bot,Ana,bot", 9, 5, 2)])
    assert ana.bots == {"normal": Tally(games=1, losses=1)}


WIN, LOSS = ended("Ana,bot:easy", 2, 1), ended("Ana,bot:easy", 1, 2)


@pytest.mark.parametrize(
    ("games", "level"),
    [
        ([WIN, WIN], None),
        ([LOSS, WIN, WIN, WIN], "normal"),
        ([WIN, WIN, WIN, LOSS], None),
        ([WIN, WIN, ended("Ana,Ben", 1, 2), WIN], "normal"),
        ([WIN, WIN, ended("Ana,bot:easy", 2, 2)], None),
        ([WIN, WIN, ended("Ana,bot:easy,bot:normal", 3, 2, 1)], None),
        ([ended("Ana,bot:hard", 2, 1)] * 3, None),
    ],
)
def test_the_next_level_is_suggested_after_three_wins_in_a_row(games, level):
    assert standings(CHAMELEON, games)[0].next_level == level


def test_the_game_that_makes_the_run_offers_the_same_table_a_level_up():
    match = copy.copy(finished())  # Other tests share that game.
    entries = ["Ana" if (seat,) == match.result.winners else "bot:easy" for seat in range(len(match.setup.players))]
    match.setup, offers = replace(match.setup, players=parse_players(CHAMELEON, entries)), []
    for seed in range(3):
        match.setup = replace(match.setup, seed=seed)
        with launcher("chameleon") as games:
            games.resume(put(match, f"{seed}.json"))
            offers.append(games.step_up())
    assert offers[:2] == [None, None]
    assert offers[2].advice == "Ana has beaten the easy bot 3 times in a row. Try normal next."
    assert {player.bot for player in offers[2].players} == {None, "normal"}


@each_game
def test_a_finished_save_from_the_first_release_counts_once_however_many_copies_there_are(game):
    saves.folder(game).mkdir(parents=True)
    for name in ("game.json", "game (conflicted copy).json"):
        path = shutil.copy(FIXTURES / f"{game.key}-finished.json", saves.folder(game) / name)
    match = load(game, path.read_bytes())
    found = json.loads(command(game.key, "records", "--json").text)["players"]
    assert {each["name"]: (each["games"], each["wins"]) for each in found} == {
        player.name: (1, (seat,) == match.result.winners)
        for seat, player in enumerate(match.setup.players)
        if not player.bot
    }


def test_unfinished_damaged_and_practice_games_do_not_count_but_a_rematch_of_practice_does():
    put(race(3, 4), "unfinished.json")
    put(race(seed=2), "damaged.json").write_text("{")
    practice = put(race(practice=True), "practice.json")
    assert command("lizard", "records").text.splitlines() == [
        "No game has been finished yet.",
        "Not counted, since it cannot be read: damaged.json.",
    ]
    with launcher() as games:
        seat = games.resume(practice)
        seat.rematch()
        play_out(seat)
    assert (seat.now.series_score, [each.games for each in records.read_records(LIZARD).standings]) == ("", [1, 1])


def test_the_command_prints_a_table_or_in_plain_mode_sentences():
    put(race(BEADS, 3, 9, players="Ana,小明,bot"), "over.json")
    assert command("lizard", "records").text.splitlines()[2:6] == [
        "Games   Won  Tied  Lost",
        "    1     1     0     0  Ana",
        "    1     1     0     0    against 小明",
        "    1     1     0     0    against the bot",
    ]
    assert command("lizard", "records", "--plain").text.startswith("Ana, 1 game: 1 won, 0 lost. Against 小明: 1 won")


def test_a_rematch_shows_the_score_of_the_series_and_keeps_it_in_its_save():
    with launcher() as games:
        seat = games.resume(put(race(), "first.json"))
        assert seat.now.series_score == ""
        seat.rematch()
        assert seat.take().series_score == "Series: 1 for Ana, 0 for Ben."
        seat = games.resume(None)
        play_out(seat)
    assert seat.now.series == {(0,): (2, 0), (1,): (1, 1)}[seat.now.result.winners]


def finish_early(players, seed):
    script = ["finish", "yes", *["end"] * 4]
    assert "Game over" in command("chameleon", "--players", players, "--seed", seed, script=script).text


def figures(game):
    return json.loads(command(game, "records", "--json").text)


def test_a_game_that_was_finished_early_does_not_count_against_a_bot():
    for seed in range(3):
        finish_early("Ana,bot:easy", seed)
    assert [save.finished for save in saves.each(CHAMELEON)] == [True] * 3
    assert figures("chameleon")["players"] == []


def test_a_game_that_was_finished_early_counts_between_its_people_and_leaves_a_run_as_it_was():
    players, result = ended("Ana,bot:easy,Ben", 5, 9, 2)
    early, early_win = (players, replace(result, early=True)), (WIN[0], replace(WIN[1], early=True))
    ana, ben = standings(CHAMELEON, [WIN, early, early_win, WIN])
    assert (ana.games, ana.wins, ana.run, ana.bots) == (3, 3, 2, {"easy": Tally(games=2, wins=2)})
    assert (ben.losses, ben.bots, ben.head_to_head) == (1, {}, {"Ana": Tally(games=1, losses=1)})


def a_loss_and_then_two_wins():
    """Returns the file of the loss, which is written as another program might have."""
    loss = put(race(3, BEADS, players="Ana,bot"), "loss.json")
    loss.write_text(json.dumps(json.loads(loss.read_text()), indent=2))
    os.utime(loss, (1000, 1000))
    for seed in (2, 3):
        put(race(players="Ana,bot", seed=seed), f"win {seed}.json", date=1000 * seed)
    return loss


def test_the_run_of_wins_is_that_of_the_latest_games():
    a_loss_and_then_two_wins()
    assert figures("lizard")["players"][0]["run"] == 2
    put(race(3, BEADS, players="Ana,bot", seed=4), "latest.json", date=4000)
    assert figures("lizard")["players"][0]["run"] == 0


@pytest.mark.parametrize("script", [["quit"], ["replay", "quit"], ["save moved.json", "quit"]])
def test_opening_or_moving_an_old_finished_game_leaves_the_order_of_play_alone(script, home, monkeypatch):
    monkeypatch.chdir(home)
    loss = a_loss_and_then_two_wins()
    command("lizard", "--players", "Cleo,Dev")
    before = figures("lizard")
    assert "Game over" in command("lizard", "--resume", loss, script=script).text
    assert figures("lizard") == before
    assert [save.modified // 10**9 for save in saves.each(LIZARD)][1:] == [3000, 2000, 1000]


def test_a_new_copy_of_an_old_game_leaves_the_run_of_wins_alone():
    loss = a_loss_and_then_two_wins()
    shutil.copy(loss, loss.with_name("copy.json"))
    assert figures("lizard")["players"][0]["run"] == 2


def test_a_damaged_save_is_named_wherever_the_records_are_told():
    put(race(), "whole.json")
    (torn := put(race(seed=2), "torn.json")).write_text("{")
    sentence = "Not counted, since it cannot be read: torn.json."
    assert sentence in command("lizard", "records").text
    assert sentence in command("lizard", script=["records"]).answers[0]
    assert figures("lizard")["unreadable"] == [str(torn)]


def seed_of_the_rematch(*arguments, script=()):
    command("lizard", *arguments, script=[*script, "rematch"])
    return load(LIZARD, saves.latest(LIZARD).read_bytes()).setup.seed


def test_two_rematches_of_one_save_have_different_dice_but_a_seed_repeats_a_series():
    finished = put(race(), "finished.json")
    assert seed_of_the_rematch("--resume", finished) != seed_of_the_rematch("--resume", finished)
    seeded = [seed_of_the_rematch("--players", "Ana,Ben", "--seed", 1, script=["snail"] * 60) for _ in range(2)]
    assert seeded[0] == seeded[1] != 1
