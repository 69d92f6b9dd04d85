"""How the screens answer keys."""

import errno
from itertools import product

import pytest
from textual import events

from chameleon_tui.tui.widgets import hexes
from chameleon_tui.tui.widgets.crowd import Occupant, arrange
from chameleon_tui.tui.widgets.hexes import Cursor
from engine import record
from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, WILD
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tabletop_tui.storage import save_file, saves
from tabletop_tui.storage.folders import settings_file
from tabletop_tui.tui.look.text import tags
from tests.engine.playouts import play_on
from tests.engine.positions import ana, chameleons, claim, each_game, new_match, piece

from .sitting import SIZES, arrows_to, sit


def test_arrows_lead_from_every_space_to_every_other_in_few_keys():
    assert max(len(arrows_to(Cursor(start), end)) for start in SPACES for end in SPACES) <= 6


@pytest.mark.parametrize(
    ("typed", "space"), [("7", 7), ("1", 1), ("12", 12), ("10", 10), ("127", 7), ("111", 1), ("0", 19)]
)
def test_a_second_digit_extends_the_first(typed, space):
    cursor = Cursor(19)
    for digit in typed:
        cursor.type(digit)
    assert cursor.space == space


@pytest.mark.parametrize("to", range(13, 19))
async def test_a_step_takes_three_keys_at_most(to):
    async with sit(chameleons()) as s:
        await s.press(*arrows_to(s.page.cursor, to), "m")
        assert (ana(s.match).space, s.pressed <= 3) == (to, True)


async def test_eating_a_bug_for_an_objective_takes_two_keys():
    async with sit(chameleons(piece(tableau=[claim("blue red green")]), bugs={19: "red"})) as s:
        await s.press("enter", "enter")
        assert ana(s.match).tableau[0].filled == 2


async def test_an_illegal_step_says_why():
    async with sit(chameleons(snakes={"green": 13})) as s:
        await s.press("up", "m")
        assert "The green snake on 13 blocks you: your chameleon has no green." in s.text
        assert not s.match.steps


async def test_the_scare_modal_names_the_bug_shows_the_chain_and_can_send_them_all():
    async with sit(chameleons(piece(), piece(12, "blue"), bugs={13: "green green yellow"})) as s:
        await s.press("up", "m")
        assert "Ana scared a yellow bug and" in s.text
        await s.press("1", "2", "enter")
        assert "cannot rest on 12" in s.text
        await s.press("escape", "1", "1", "enter")
        await s.choose("Send")
        assert sorted(s.match.state.bugs[11]) == ["green", "green", "yellow"]


async def test_a_chain_is_shown_before_it_is_chosen():
    async with sit(chameleons(piece(), piece(14, "blue"), bugs={13: "green"})) as s:
        await s.press("up", "m", "3")
        assert "13 » 14 » 3" in s.text


async def test_ending_a_turn_asks_first_only_with_actions_left():
    async with sit(chameleons()) as s:
        await s.press("e")
        assert "You have 3 actions left" in s.text
        await s.choose("No")
        assert not s.match.steps
    async with sit(chameleons(actions=0)) as s:
        await s.press("e")
        assert "Ben's turn" in s.text


@pytest.mark.parametrize(
    ("stash", "hand", "asks"), [("green green", [], True), ("", [WILD], True), ("green", [], False)]
)
async def test_ending_a_last_chance_asks_first_if_an_objective_could_be_finished(stash, hand, asks):
    me = piece(stash=stash, hand=hand, tableau=[claim("red blue")])
    async with sit(chameleons(me, ending="track", last_chances=2, actions=0), (0,)) as s:
        await s.press("e")
        assert (not s.match.steps) == asks


async def test_undo_and_redo_and_a_refusal_that_says_why():
    async with sit(chameleons()) as s:
        await s.press("up", "m", "u")
        assert ana(s.match).space == 19
        await s.press("r")
        assert ana(s.match).space == 13
        await s.press("w", "enter", "u")
        assert "Nothing to undo: a die was rolled" in s.text


async def test_the_hand_over_tells_what_the_others_did():
    async with sit("chameleon", "Ana,Ben") as s:
        await s.play(next(move for move in s.match.moves(0) if isinstance(move, m.MoveSnake)))
        await s.play(m.EndTurn())
        assert "Ben's turn" in s.text
        assert "Ana stayed on 19 and moved" in s.text


async def test_a_hint_gives_a_reason_marks_the_board_and_can_be_followed():
    async with sit(chameleons(piece(tableau=[claim("blue red", points=5)]), bugs={13: "red"}, actions=1)) as s:
        await s.press("5", "h")
        assert "13»" in s.text
        assert "5-point" in s.text
        await s.press("enter")
        assert ana(s.match).space == 13


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_most_crowded_space_is_drawn_and_spelled_out(size):
    crowd = [piece(19, card) for card in ("red", "red blue", "red green", "red yellow")]
    async with sit(chameleons(*crowd, bugs={19: "red " * 12}, snakes={"red": 19}), size=size) as s:
        await s.press("1", "9")
        said = " ".join(s.text.split())
        assert all(words in said for words in ("Space 19: Ana", "Dev", "the red snake, 12 red bugs."))
        assert "r12" in s.text


@pytest.mark.parametrize("hexes", hexes.SIZES, ids=str)
def test_any_crowd_fits_on_a_hex(hexes):
    swarms = [COLORS[:colors] * each for colors in range(7) for each in (1, 2, 15)]
    for players, snake, bugs in product(range(5), (None, "red"), swarms):
        occupants = (Occupant(("red", "blue"), "x" * (hexes.edge - 2), "X", False),) * players
        placed, snake_drawn = arrange(hexes, occupants, snake, bugs)
        letters = "".join(span.text for _, _, figure in placed for span in figure.label)
        assert (letters.count("RB"), set(letters) & set("roygbv")) == (players, {bug[0] for bug in bugs})
        assert snake_drawn == ("R" in letters.replace("RB", ""))


@pytest.mark.parametrize(
    ("names", "columns", "short"),
    [
        ("Ana,Ben", 1, "A,B"),
        ("Ana,Abe,Bot 1", 1, "A,2,B"),
        ("Bot 1,Ana,Bot 2", 3, "Bo1,Ana,Bo2"),
        ("Maximiliana-Rose,Maximiliana-Ruth", 7, "Maxi…se,Maxi…th"),
        ("李小龍,Ana", 1, "1,A"),
    ],
)
def test_long_names_become_short_tags_that_differ(names, columns, short):
    assert tags(names.split(","), columns) == short.split(",")


async def test_a_tableau_of_ten_can_be_read():
    tableau = [claim(f"{first} blue green", points=points) for points, first in enumerate(["red", "yellow"] * 5, 11)]
    async with sit(chameleons(piece(tableau=tableau))) as s:
        await s.press("t")
        assert all(f"{points}pt" in s.text for points in range(11, 21))


async def test_a_bots_turn_is_shown_step_by_step_and_any_key_skips_it():
    async with sit("chameleon", "bot:easy,Ana", seed=2, animation=True) as s:
        s.app.pace = 1000
        await s.until(lambda: s.match.deciders == (1,) and s.page.seat.behind)
        assert "Any key skip" in s.text
        made = len(s.match.steps)
        await s.press("e")
        assert (s.page.now.actor, len(s.match.steps)) == (1, made)


async def test_the_mouse_moves_and_picks():
    async with sit(chameleons()) as s:
        await s.click_on("14•")
        await s.click_on("Move here")
        assert ana(s.match).space == 14
    async with sit("lizard", "Ana,bot") as s:
        await s.until(lambda: "Ladybug" in s.text)
        await s.click_on("Ladybug")
        await s.until(lambda: s.match.state.round == 2)
        assert "ladybug" in [step.move.creature for step in s.match.steps if step.seat == 0]


async def test_a_paste_plays_nothing():
    async with sit("lizard", "Ana,bot") as s:
        await s.send(events.Paste("1\n2\n"))
        assert s.match.state.picks[0] is None


async def test_a_small_window_says_what_is_needed_and_keeps_the_game():
    async with sit(chameleons()) as s:
        await s.pilot.resize_terminal(60, 20)
        await s.until(
            lambda: "Needs 80x24, and this window is 60x20" in " ".join(s.text.split()) if s.app.cramped else False
        )
        await s.press("up", "m")
        await s.pilot.resize_terminal(80, 24)
        await s.until(lambda: s.page.size == (80, 24) and "Players" in s.text)
        assert not s.match.steps


async def test_setup_takes_names_order_and_bots_and_remembers_them():
    async with sit("chameleon") as s:
        await s.choose("New game", "Player 1", "Rename")
        await s.press(*"[b]Zoë", "enter")
        await s.choose("Add a bot", "Hard", "Bot", "Move up", "Add a player")
        await s.press(*"[B]zoë", "enter")
        assert "names must differ" in s.text
        await s.press("escape")
        await s.choose("Start")
        assert "[b]Zoë" in s.text
    players = [("[b]Zoë", None), ("Bot", "hard"), ("Player 2", None)]
    assert [(player.name, player.bot) for player in saves.last_players(CHAMELEON)] == players


async def test_each_player_chooses_a_lizard():
    async with sit("lizard") as s:
        await s.choose("New game", "Player 1", "Color", "Blue", "Start")
        assert [player.piece for player in s.match.setup.players] == ["blue", "orange"]


@each_game
async def test_continue_and_delete_from_the_start_screen(game):
    saves.folder(game).mkdir(parents=True)
    match = play_on(new_match(game), limit=5)
    (saves.folder(game) / "good.json").write_bytes(record.dump(match))
    (saves.folder(game) / "bad.json").write_bytes(b"{")
    async with sit(game.key) as s:
        await s.choose("Continue")
        assert s.match.state == match.state
        await s.press("q")
        await s.choose("Start screen", "Saved games", "Unreadable", "Delete", "Yes")
        assert "Ana, Ben" in s.text
    assert [save.path.name for save in saves.each(game)] == ["good.json"]


@each_game
async def test_the_replay_opens_from_the_results_and_steps_both_ways(game):
    match = play_on(new_match(game))
    async with sit(match) as s:
        await s.choose("Watch the replay")
        start = s.text
        await s.press("right", "right")
        assert f"move 2 of {len(match.steps)}" in s.text
        await s.press("down", "up", "up", "up", "up")
        assert s.text == start
        await s.press("end")
        assert s.page.now.result == match.result
        await s.press("escape")
        assert "Rematch" in s.text


async def test_a_full_disk_is_reported_and_quit_offers_another_place(monkeypatch, tmp_path):
    write = save_file.write_privately

    def full(path, data, **how):
        if path.name != "rescued.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, **how)

    monkeypatch.setattr(save_file, "write_privately", full)
    async with sit("lizard", "Ana,Ben") as s:
        await s.until(lambda: "NOT SAVED" in s.text)
        assert "no space left on device" in s.text
        await s.lift()
        await s.press("2", "q", "q")
        await s.choose("Save somewhere else")
        await s.send(events.Paste(str(tmp_path / "rescued.json")))
        await s.press("enter")
    assert record.load(LIZARD, (tmp_path / "rescued.json").read_bytes()).state.picks == ["snail", None]


async def test_a_remapped_key_works_and_the_key_line_and_help_follow():
    async with sit(chameleons(actions=0)) as s:
        await s.press("q")
        await s.choose("Settings", "Keys", "e ")
        await s.press("ж", "escape", "escape", "e")
        assert not s.match.steps
        assert "ж end turn" in s.text
        await s.press("?")
        assert "ж  End the turn" in s.text
        await s.press("escape", "Ж")
        assert s.match.steps[0].move == m.EndTurn()
    assert "ж" in settings_file().read_text()


async def test_a_broken_settings_file_is_named_and_left_alone():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text("theme = ")
    async with sit("lizard") as s:
        assert "settings.toml" in "".join(s.text.split())
        await s.choose("Settings", "Theme", "Theme")
        assert s.app.palette.theme == "light"
    assert settings_file().read_text() == "theme = "


async def test_a_click_that_dismisses_a_menu_makes_no_move():
    async with sit(chameleons(bugs={13: "green"})) as s:
        await s.press("up", "m", "q")
        x, y = hexes.SIZES[0].middle(18)
        await s.click(x, y + 1)
        assert "Back to the game" not in s.text
        assert s.match.state.scare == 13


async def test_the_curtain_is_still_there_after_reading_the_log():
    async with sit("lizard", "Ana,Ben") as s:
        await s.press("q", "l", "escape")
        assert "Ana may look" in s.text
