"""The puzzle of the day, the further ones and the run of days, from the command line."""

import json
import re
from datetime import date, timedelta

import pytest

from tabletop_tui.session import puzzle_book
from tabletop_tui.storage.folders import data_folder

from .talk import command, entries

MONDAY = date(2027, 1, 4)


@pytest.fixture
def today(monkeypatch):
    """Sets the local date."""

    class Date(date):
        now = MONDAY

        @classmethod
        def today(cls):
            return cls.now

    monkeypatch.setattr(puzzle_book, "date", Date)
    return Date


def by_hints():
    """Types what each hint gives, and returns the answer that says Solved."""
    for _ in range(40):
        answer = yield (yield "hint").rpartition("Type: ")[2]
        if re.search("^Solved", answer, re.MULTILINE):
            return answer
    raise AssertionError("the hints lead nowhere")


def solve(day, *after):
    def script():
        yield from by_hints()
        for line in after:  # noqa: UP028 - A tuple cannot be sent the answers.
            yield line

    return command("chameleon", "puzzle", "--date", day, script=script())


def verdict(talk):
    return re.search("^Solved.*", talk.text, re.MULTILINE)[0]


def listed():
    return command("chameleon", script=["puzzles"]).answers[0]


def test_the_days_puzzle_states_its_goal_and_hints_solve_it(today):
    talk = solve(MONDAY)
    gain = int(re.search(r"^Score (\d+) points this turn\.$", talk.heard[0], re.MULTILINE)[1])
    start, goal = map(int, re.search(r"You have (-?\d+), so reach (-?\d+)", talk.heard[0]).groups())
    assert "Monday's puzzle, Jan 4, 2027" in talk.heard[0] and goal - start == gain
    assert (verdict(talk), talk.status, talk.error) == ("Solved! Your run is 1 day.", 0, "")


def test_without_a_date_it_is_todays():
    assert command("chameleon", "puzzle").text == command("chameleon", "puzzle", "--date", date.today()).text


@pytest.mark.parametrize("day", ["tomorrow", "2027-02-30", "4/1/2027", ""])
def test_a_wrong_date_is_named(day):
    talk = command("chameleon", "puzzle", "--date", day)
    assert talk.status == 2 and f'"{day}" is not a date' in talk.error


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31", " 2027-1-4 "])
def test_every_date_has_a_puzzle(day):
    assert "points this turn." in command("chameleon", "puzzle", "--date", day).text


def test_a_puzzle_has_no_chance_in_it():
    talk = command("chameleon", "puzzle", script=["wait red", "peek", "finish"])
    assert [answer.rpartition(", so ")[2] for answer in talk.answers] == [
        "you cannot lie in wait.",
        "you cannot look at the deck.",
        "Only your own moves count in a puzzle.",
    ]


def test_hints_take_a_player_back_from_where_no_line_is_left(today):
    def script():
        for _ in range(3):
            yield "snake"
            yield "1"
            yield "1"
        assert (yield "hint").endswith("Undo, or end your turn to start again. Type: undo")
        yield from by_hints()

    assert verdict(command("chameleon", "puzzle", "--date", MONDAY, script=script()))


def test_only_the_days_own_puzzle_extends_the_run(today):
    solve(MONDAY)
    today.now = MONDAY + timedelta(1)
    assert listed().startswith("Your run is 1 day.")
    assert verdict(solve(MONDAY + timedelta(2))) == verdict(solve(MONDAY)) == "Solved!"
    assert verdict(solve(today.now)) == verdict(solve(today.now)) == "Solved! Your run is 2 days."
    today.now = MONDAY + timedelta(3)
    assert listed().startswith("No run of days now. Longest: 2.")
    assert "Earlier this week, 3 of 3 solved" in entries(listed())


def test_more_puzzles_follow_at_the_level_that_is_asked_for_and_are_remembered(today):
    def script():
        assert "type puzzle easy, puzzle middling or puzzle hard" in (yield from by_hints())
        assert (yield "puzzle hard").startswith("Hard puzzle 1.")
        assert (yield "puzzle hard").startswith("Hard puzzle 2.")
        assert (yield "another easy one").startswith("Easy puzzle 1.")
        yield from by_hints()

    assert command("chameleon", "puzzle", "--date", MONDAY, script=script()).status == 0
    assert entries(listed())[:4] == [
        "Today's puzzle, Monday, solved",
        "Easy puzzle 2, 1 solved",
        "Middling puzzle 1, 0 solved",
        "Hard puzzle 1, 0 solved",
    ]


def test_a_teaching_puzzle_is_remembered_too():
    def script():
        yield "puzzle 2"
        yield from by_hints()

    command("chameleon", "tutorial", script=script())
    talk = command("chameleon", script=["puzzles", "teaching", "2"])
    assert "Teaching puzzles, 1 of 11 solved" in entries(talk.answers[0])
    assert entries(talk.answers[1])[:2] == ["Two bites", "Shoo!, solved"]
    assert "Puzzle 2 of 11: Shoo!" in talk.answers[2]


def test_retry_sets_the_puzzle_out_again_and_ending_a_solved_one_leads_to_the_menu(today):
    again, left = solve(MONDAY, "retry").answers[-1], solve(MONDAY, "end").answers[-1]
    assert again.startswith("Monday's puzzle") and "Bugs:" in again
    assert "New game" in entries(left)


def test_a_damaged_list_is_named_and_left_alone(today):
    (file := data_folder() / "puzzles.json").parent.mkdir(parents=True, exist_ok=True)
    file.write_text("{oops")
    talk = solve(MONDAY)
    assert "cannot be saved" in verdict(talk) and "puzzles.json. It is damaged" in talk.text + talk.error
    assert "puzzles.json. It is damaged" in listed()
    assert file.read_text() == "{oops"


def test_what_another_terminal_has_solved_meanwhile_is_kept(today):
    file = data_folder() / "puzzles.json"

    def script():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text('{"puzzles": ["Shoo!"], "days": ["2026-12-24"]}')
        yield from by_hints()

    command("chameleon", "puzzle", "--date", MONDAY, script=script())
    assert json.loads(file.read_text()) == {"puzzles": ["2027-01-04", "Shoo!"], "days": ["2026-12-24", "2027-01-04"]}


def test_lizards_has_no_puzzles():
    assert command("lizard", "puzzle").status == 2
    assert "Puzzles" not in command("lizard").text
