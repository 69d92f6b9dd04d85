"""The review in plain mode, and the `review` command."""

import json
import re

from msgspec.structs import replace

from chameleon_tui.__main__ import PLUGIN
from engine import record
from engine.chameleon.game import CHAMELEON
from engine.chameleon.review import report
from tabletop_tui.club.guest.plain import TO_THE_LOBBY
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.grammar import Exit
from tabletop_tui.plain.session import PlainSession
from tabletop_tui.session.replay import Reviewed
from tabletop_tui.storage import saves
from tabletop_tui.storage.settings import SettingsFile
from tests.engine.positions import new_match
from tests.engine.review.games import finished, finished_early, stages

from .talk import Talk, at_table, command


def test_it_tells_the_result_the_costliest_turns_the_praise_and_the_luck(finished_save):
    talk, review = command("chameleon", "review", finished_save, script=["summary"]), stages()[-1]
    heard = talk.heard[0]
    assert heard.startswith("Review: Bot won")
    assert [int(number) for number in re.findall(r"^Round (\d+), Ana\. It gave away", heard, re.M)] == [
        turn.round for turn in review.costliest
    ]
    assert "The better line" not in heard, "that would give the exercises away"
    assert len(re.findall(r"^(Instead of|Before) .*\. The better line ", talk.answers[0], re.M)) == 3
    assert re.search(r"^Ana: own choices -\d+%, rivals' choices [-+]\d+%, dice and draws [-+]\d+%\.$", heard, re.M)


def test_a_turn_is_told_by_its_round_and_the_board_follows(finished_save):
    turn = stages()[-1].costliest[0]
    talk = command(
        "chameleon", "review", finished_save, script=[str(turn.round), "status", "", "back", "99", "chances"]
    )
    told, status, following, again, refused, chances = talk.answers
    assert turn.better.reason in told and turn.played[1:] in told
    assert "Ana" in status and "over" not in status
    assert following.startswith(f"Round {turn.round}, Bot.")
    assert again == told
    assert refused == f"Say which round, by a number from 1 to {stages()[0].turns[-3].round}."
    assert len(chances.splitlines()) == len(stages()) - 1


def test_a_turn_is_found_by_a_name_as_a_last_chance_and_by_its_number_in_the_json(finished_save):
    script = ["round 2 bot", "turn 4", "go to round two", "last chance Bot", "2 Cy"]
    named, numbered, anas, last, refused = command("chameleon", "review", finished_save, script=script).answers
    assert named == numbered and named.startswith("Round 2, Bot.") and anas.startswith("Round 2, Ana.")
    assert last.startswith("Last chance, Bot.") and refused == 'There was no turn in that round for "cy".'


def test_finishing_early_is_judged_as_a_choice():
    heard = at_table(finished_early(), ["review", "summary"]).answers[1]
    assert re.search(r"Round 1, Ana\. It gave away \d+%.*\nInstead of finishing early, ", heard)


def test_asking_what_was_better_tells_the_turn_again(finished_save):
    number = str(stages()[-1].costliest[0].round)
    summary, told, *again = command(
        "chameleon", "review", finished_save, script=["better", number, "better", "hint"]
    ).answers
    assert summary.startswith("The costliest turns")
    assert again == [told, told]
    assert command("chameleon", "review", finished_save, script=["what was my worst move?"]).answers == [summary]


def test_trying_a_turn_makes_a_new_save_and_comes_back(finished_save):
    talk = command("chameleon", "review", finished_save, script=["try", "2", "should I try?", "try", "menu", "next"])
    assert talk.answers[0].startswith("The game is over here.")
    assert talk.prompts[3] == "Review, round 2> "
    assert talk.prompts[4].startswith("Ana")
    assert talk.answers[5].startswith("Round 2, Bot")
    [new] = saves.each(CHAMELEON)
    assert record.read(CHAMELEON, new.path.read_bytes()).practice
    assert finished_save.read_bytes() == record.dump(finished())


def test_a_table_with_no_files_has_the_review_too():
    talk = at_table(finished_early(), ["review", "1", "try", "menu", "menu"])
    assert "review" in talk.prompts[0]
    assert talk.answers[0].startswith("Review: ")
    assert "is not saved" in talk.answers[2]
    assert talk.answers[4] == "The review is closed."
    assert not saves.each(CHAMELEON)


def test_a_game_in_play_has_no_review_yet():
    assert at_table(new_match(CHAMELEON), ["review"]).answers == ["Only a finished game can be reviewed."]


def test_json_has_every_turns_seat_chances_and_loss(finished_save):
    printed = json.loads(command("chameleon", "review", finished_save, "--json").heard[0])
    assert printed["winners"] == list(finished().result.winners)
    assert [turn["seat"] for turn in printed["turns"]][:4] == [0, 1, 0, 1]
    assert all(len(turn["win_chances"]) == 2 and 0 <= turn["loss"] <= 1 for turn in printed["turns"])
    assert printed["turns"][printed["costliest"][0] - 1]["better"]["moves"][0]["do"]


def test_without_a_file_the_latest_finished_game_is_reviewed():
    assert command("chameleon", "review").status == 2
    deck = CHAMELEON.components()
    saves.folder(CHAMELEON).mkdir(parents=True)
    for match in (finished_early(replace(deck, objectives=deck.objectives[1:])), new_match(CHAMELEON)):
        saves.new_path(CHAMELEON).write_bytes(record.dump(match))
    assert report.OTHER_DECK in command("chameleon", "review").heard[0]


def test_an_unfinished_file_is_refused_in_a_line(tmp_path):
    (path := tmp_path / "open.json").write_bytes(record.dump(new_match(CHAMELEON)))
    talk = command("chameleon", "review", path, "--json")
    assert (talk.status, talk.error.count("\n")) == (2, 1)
    assert "Only a finished game can be reviewed" in talk.error


def test_a_review_takes_the_commands_of_whoever_opened_it(finished_save):
    session = PlainSession(Console(), PLUGIN, PLUGIN.voice(), SettingsFile(PLUGIN))
    ways = []
    Talk(["lobby"]).run(lambda: ways.append(session.run(Reviewed(PLUGIN, finished_save.read_bytes()), [TO_THE_LOBBY])))
    assert ways == [Exit("menu")]


def test_the_exercises_give_a_verdict_and_lead_back_to_the_results_with_the_rematch():
    talk = at_table(finished_early(), ["review", "learn from my mistakes", "end", "yes", "end", "rematch"])
    assert "Round 1, Ana. This turn gave away" in talk.answers[1] and "Instead of" not in talk.answers[1]
    assert re.match("(As good as the best line|Better than before|No better than before)", talk.answers[3])
    assert "rematch" in talk.prompts[5] and "rematch" not in talk.prompts[6]


def test_exercises_of_a_saved_game_lead_back_to_the_review_and_save_nothing(finished_save):
    talk = command("chameleon", "review", finished_save, script=["learn", "menu", "next"])
    assert "Exercise 1 of 3: Round " in talk.answers[0]
    assert talk.answers[1] == "Back in the review." and talk.prompts[2] == "Review> "
    assert not saves.each(CHAMELEON)
