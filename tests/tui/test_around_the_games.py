"""The screens around the games: start, setup, rules, saved games, records, settings, results and the chooser."""

import re
import time
from datetime import datetime
from itertools import product
from pathlib import Path

import pytest
from textual import events

from engine import record
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tabletop_tui.session.draft import last_players
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import settings_file
from tabletop_tui.storage.settings import SettingsFile
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.screens.saved_games import day_and_time
from tests.engine.playouts import play_on
from tests.engine.positions import each_game, new_match
from tests.storage.saved import put, race

from .sitting import PLUGINS, sit, ways_from

PHONE = (44, 30)
FIXTURES = Path(__file__).parents[1] / "fixtures"


def finished(game):
    return record.load(game, (FIXTURES / f"{game.key}-finished.json").read_bytes())


def words(s):
    return " ".join(s.text.split())


def assert_whole(s):
    """The arrows reach all that can be chosen, and each thing is in view, clear of the status bar."""
    screen = s.app.screen
    room = screen.region.shrink((0, 0, screen.query_one("StatusBar").size.height, 0))
    for widget in screen.focus_chain:
        assert widget in ways_from(screen), f"{widget} is out of reach:\n{s.text}"
        assert widget.region and widget.region in room, f"{widget} is out of view:\n{s.text}"
        assert screen.get_widget_at(*map(int, widget.region.center))[0] is widget, f"{widget} is hidden:\n{s.text}"


@pytest.mark.parametrize(("key", "size"), [("lizard", PHONE), ("chameleon", PHONE), ("chameleon", (80, 24))])
async def test_every_screen_is_whole_in_the_smallest_windows_and_in_ascii(key, size):
    put(finished(PLUGINS[key].game), "over.json")
    async with sit(key, size=size, ascii_only=True) as s:
        assert_whole(s)
        for label in ("New game", "Saved games", "Records", "Rules", "Settings"):
            await s.tap(label)
            assert s.text.splitlines()[0].split()[:3] == ["<", "Back", label.split()[0]]
            assert s.text.replace("Zoë", "").isascii()
            assert_whole(s)
            await s.tap("< Back")
            assert s.app.screen is s.page


@each_game
def test_every_picture_can_be_drawn_in_whatever_room_a_resizing_window_leaves(game):
    artwork = PLUGINS[game.key].app().ARTWORK
    figures = [figure.painter for figure in artwork.figures.values()]
    for painter in (artwork.cover, artwork.sample, artwork.mascot, *figures, *artwork.ways.values()):
        for width, height in product((1, 5, 12, 14, 30), (1, 3, 9)):
            painter(canvas := Canvas.suiting(Palette("dark", 256), width, height))
            assert [len(row) for row in canvas.rows] == [width] * height


async def test_setup_is_whole_after_a_phone_is_turned_and_turned_back():
    async with sit("lizard", size=PHONE) as s:
        await s.tap("New game", "Add a bot", "Add a bot")
        upright = s.text
        for size in ((120, 36), PHONE):
            await s.pilot.resize_terminal(*size)
            await s.until(lambda: s.app.screen.size == size)  # noqa: B023
            assert_whole(s)
        assert s.text == upright


async def test_the_list_of_keys_fills_its_window():
    async with sit("chameleon", size=PHONE) as s:
        await s.tap("Settings", "Change the keys")
        assert " of " in s.text.splitlines()[-4]


async def test_without_color_the_button_under_the_cursor_is_filled():
    async with sit("chameleon", theme="monochrome") as s:

        def pen(label):
            y, line = next((y, line) for y, line in enumerate(s.text.splitlines()) if label in line)
            return s.cells[y][line.index(label)][1]

        def reversed_buttons():
            return [label for label in ("New game", "Tutorial") if "7" in ";".join(pen(label)).split(";")]

        assert reversed_buttons() == ["New game"], pen("New game")
        await s.press("right")
        assert reversed_buttons() == ["Tutorial"]


# Setup


async def test_setup_takes_names_order_and_bots_and_remembers_them():
    async with sit("chameleon") as s:
        await s.choose("New game", "Player 1")
        await s.press(*"[b]Zoë", "enter")
        await s.choose("Add a bot", "Normal bot", "Hard", "Hard bot", "Move up", "Add a player")
        await s.press(*"[B]zoë", "enter")
        assert "names must differ" in s.text
        await s.press("escape")
        assert "[b]Zoë" in s.text
        await s.choose("Equal turns", "Start")
        assert "[b]Zoë" in s.text
        assert s.match.setup.options == ("equal-turns",)
    players = [("[b]Zoë", None), ("Bot 1", "hard"), ("Bot 2", "beginner")]
    assert [(player.name, player.bot) for player in last_players(CHAMELEON)] == players


async def test_a_familys_first_race_is_hop_by_hop_after_two_presses_and_then_as_they_choose():
    async with sit("lizard") as s:
        await s.press("enter", "enter")
        assert s.match.deciders and s.app.settings.now.value("hands_on")
    async with sit("lizard") as s:
        assert s.app.settings.now.value("hands_on")
        await s.choose("New game", "Hop by hop", "Open picks")
    async with sit("lizard") as s:
        await s.choose("New game")
        assert [s.app.settings.now.value(name) for name in ("hands_on", "open_picks")] == [False, True]


async def test_a_phone_sets_up_by_taps_and_takes_a_name_while_its_keyboard_halves_the_window():
    async with sit("lizard", size=PHONE) as s:
        await s.tap("New game", "Orange", "Blue", "Add a bot", "Player 2")
        await s.pilot.resize_terminal(44, 15)
        await s.press(*"Pip")
        assert "Name for seat 2" in s.text and "Pip" in s.text
        await s.tap("Enter done")
        await s.until(lambda: "go on in plain mode" in words(s))
        assert "put the keyboard away" in s.text
        await s.pilot.resize_terminal(*PHONE)
        await s.until(lambda: "Start" in s.text)
        await s.tap("Start")
        seats = [(player.name, player.piece) for player in s.match.setup.players]
        assert seats == [("Player 1", "blue"), ("Pip", "orange"), ("Bot", "pink")]


async def test_a_name_stops_at_its_longest_and_the_status_line_says_why():
    async with sit("lizard") as s:
        await s.tap("New game", "Player 2")
        await s.press(*"abcdefghijklmnopq")
        assert "abcdefghijklmnop " in s.text and "That takes up to 16 characters" in s.text


async def test_setup_takes_a_file_of_tiles_and_says_what_is_wrong_with_one(tmp_path):
    (tmp_path / "mine.toml").write_bytes(
        LIZARD.components_file.read_bytes().replace(b"butterfly snail", b"ladybug snail", 1)
    )
    async with sit("lizard") as s:
        await s.choose("New game")
        for name, sight in (("none.toml", "no such file"), ("mine.toml", "Tiles: mine.toml")):
            await s.choose("Tiles: built in")
            await s.send(events.Paste(str(tmp_path / name)))
            await s.press("enter")
            assert sight.lower() in words(s).lower()
        await s.choose("Start")
        assert s.match.setup.components != LIZARD.components()


async def test_a_lizard_is_chosen_by_a_tap_on_its_picture_or_by_its_number():
    async with sit("lizard", ascii_only=True) as s:
        await s.choose("New game")
        await s.click(12, 8)
        await s.press("4")
        await s.choose("Start")
        assert [player.piece for player in s.match.setup.players] == ["green", "blue"]


async def test_a_dialog_dims_the_screen_that_it_was_opened_from():
    async with sit("lizard") as s:
        await s.choose("New game")
        bright = s.cells[0]
        await s.choose("Player 1")
        assert [glyph for glyph, _ in s.cells[0]] == [glyph for glyph, _ in bright]
        assert all(dimmed != cell for dimmed, cell in zip(s.cells[0], bright, strict=True) if cell[0] != " ")


# Rules


@each_game
async def test_reading_down_the_rules_passes_every_word_and_picture(game):
    async with sit(game.key, size=(120, 60)) as s:
        assert set(s.app.ARTWORK.figures) <= set(game.rule_sections())
        await s.choose("Rules")
        read = set(s.text.split())
        while "▼" in s.text.splitlines()[-3]:
            await s.press("pagedown")
            read |= set(s.text.split())
        assert read >= {word for text in game.rule_sections().values() for word in " ".join(text).split()}


async def test_a_phone_goes_to_a_part_of_the_rules_by_taps():
    async with sit("chameleon", size=PHONE) as s:
        await s.tap("Rules", "Contents", "2 The board")
        assert s.text.splitlines()[3].startswith("The board ─")


# Saved games


@each_game
async def test_continue_and_delete_from_the_start_screen(game):
    match = play_on(new_match(game), limit=5)
    (put(match, "good.json").parent / "bad.json").write_bytes(b"{")
    async with sit(game.key) as s:
        await s.choose("Continue")
        assert s.match.state == match.state
        await s.press("q")
        await s.choose("Start screen", "Saved games")
        await s.tap("Unreadable")
        await s.press("enter", "enter")
        await s.choose("Yes")
        assert "Ana, Ben" in s.text
    assert [save.path.name for save in saves.each(game)] == ["good.json"]


async def test_the_position_follows_the_cursor_down_a_long_list_of_saves():
    for number in range(50):
        put(
            race(1, 2, players="Ana,Zed" if number == 49 else "Ana,Ben"),
            f"{number}.json",
            time.time() - 24 * 3600 - number,
        )
    async with sit("lizard", size=(120, 36)) as s:
        await s.choose("Saved games")
        assert "50 games" in s.text and "yesterday" in s.text
        await s.press("end")
        await s.until(lambda: s.app.screen.focused.option_count == 50)
        await s.press("end")
        await s.until(lambda: any("Z" in line[50:] for line in s.text.splitlines()))
        await s.press("enter", "enter")
        assert s.match.setup.names == ("Ana", "Zed")


@pytest.mark.parametrize(
    ("then", "said"),
    [
        ("2026-03-10 00:05", "today 00:05"),
        ("2026-03-09 23:59", "yesterday"),
        ("2026-03-04 09:00", "Wednesday"),
        ("2026-03-03 09:00", "3 Mar"),
        ("2025-12-31 09:00", "31 Dec 2025"),
        ("2026-03-11 09:00", "11 Mar"),
    ],
)
def test_a_saves_day_is_said_as_people_say_it(then, said):
    assert day_and_time(datetime.fromisoformat(then), datetime(2026, 3, 10, 0, 10)) == said


# Settings and results


async def test_a_theme_is_shown_as_it_is_chosen_and_kept():
    async with sit("chameleon", size=PHONE) as s:
        await s.tap("Settings")
        dark = s.cells[0]
        await s.tap("Light", "Tell every event")
        assert "(●) Light" in s.text and s.cells[0] != dark
    stored = SettingsFile.load(PLUGINS["chameleon"]).now
    assert (stored.theme, stored.verbose) == ("light", True)


async def test_a_broken_settings_file_is_named_and_left_alone():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("theme = ")
    async with sit("lizard") as s:
        assert "settings.toml" in "".join(s.text.split())
        await s.choose("Settings")
        await s.press("down", "down", "enter")
        assert s.app.palette.theme == "light"
    assert settings_file().read_text() == "theme = "


async def test_the_results_are_a_table_whose_columns_add_up():
    async with sit(match := finished(CHAMELEON), size=PHONE) as s:
        assert_whole(s)
        rows = {cells[0]: cells[1:] for line in s.text.splitlines() if (cells := line.strip("│ ").split())}
        parts = zip(rows["Objectives"], rows["Goals"], rows["Unfinished"], strict=True)
        scores = sorted(match.result.scores, reverse=True)
        assert [sum(map(int, column)) for column in parts] == list(map(int, rows["Total"])) == scores
        await s.tap("See the board")
        assert s.app.screen is s.page


async def test_in_a_large_window_the_results_keep_the_board_in_view():
    async with sit(finished(CHAMELEON), size=(120, 36)) as s:
        assert "Rematch" in s.text and {str(space) for space in range(10, 20)} <= set(re.findall(r"\d+", s.text))


async def test_with_no_games_the_saves_and_the_records_say_so_and_enter_leads_back():
    async with sit("chameleon") as s:
        for label, said in (("Saved games", "There are none yet"), ("Records", "No game has been finished yet")):
            await s.choose(label)
            assert said in s.text
            await s.press("down", "right", "enter")
            assert s.app.screen is s.page


async def test_remapped_arrows_and_enter_work_on_stock_widgets():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('[keys.lizard]\ndown = "j"\nselect = "x"')
    async with sit("lizard") as s:
        await s.choose("Settings")
        await s.press("j", "j", "x", "j", "j", "j", "j", "x")
        assert (s.app.settings.now.theme, s.app.settings.now.ascii) == ("light", True)


async def test_a_window_that_is_resized_under_the_help_has_its_table_and_prompt_whole_afterwards():
    async with sit("lizard", "Ana,Ben", size=PHONE) as s:
        expected = s.text
    async with sit("lizard", "Ana,Ben") as s:
        await s.press("?")
        await s.pilot.resize_terminal(*PHONE)
        await s.until(lambda: s.app.screen.size == PHONE)
        await s.press("escape")
        assert s.text == expected
