"""What Chameleon's screen shows."""

import re

import pytest

from chameleon_tui.tui.widgets.spots import Space
from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import SNEAK, WILD
from engine.chameleon.food_chain import snake_on
from engine.chameleon.game import CHAMELEON
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import ART, PLAIN
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, claim, gather, new_match, piece, play
from tests.tui.sitting import SIZES, sit


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(("theme", "ascii_only"), [("dark", False), ("monochrome", False), ("dark", True)])
async def test_every_piece_can_be_read_with_all_styling_stripped(size, theme, ascii_only):
    match = play_on(dealt(CHAMELEON, 5), 5, limit=90)
    async with sit(match, size=size, theme=theme, ascii_only=ascii_only) as s:
        board, state = s.page.table.board, match.state
        shown = dict.fromkeys(SPACES, "")
        for y, row in enumerate(s.cells):
            for x, (glyph, _) in enumerate(row):
                if isinstance(space := board.canvas.meaning_at(x - board.region.x, y - board.region.y), Space):
                    shown[space.number] += glyph
        for space, text in shown.items():
            assert str(space) in text
            assert all(bug[0] in text for bug in state.bugs[space]), (space, text)
            assert (snake_on(state, space) or " ")[0].upper() in text, (space, text)
        for name, me in zip(match.setup.names, state.chameleons, strict=True):
            assert name[0] in shown[me.space]
            assert "".join(color[0].upper() for color in me.colors) in shown[me.space]
        assert s.text.isascii() == ascii_only


def chameleon_position():
    return chameleons(
        piece(
            14, "red blue", stash="red red green", tableau=[claim("red orange blue yellow", 2, 5)], hand=[SNEAK, WILD]
        ),
        piece(7, "green", stash="violet", tableau=[claim("green blue red", 3)], hand=[gather("red yellow blue")]),
        piece(17, "orange yellow"),
        piece(4, "violet", stash="blue blue"),
        bugs={
            1: "red red blue",
            2: "violet",
            3: "yellow",
            9: "yellow orange red",
            12: "green",
            14: "blue",
            17: "orange",
        },
        snakes={"red": 13, "orange": 3, "yellow": 18, "green": 7, "blue": 10, "violet": 15},
        track=9,
    )


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_snapshot_of_chameleon(size, snapshot):
    async with sit(chameleon_position(), (0,), size=size) as s:
        await s.press("up")
        assert s.text == snapshot
        assert s.colors == snapshot


@pytest.mark.parametrize("keys", ["up enter", "2 m", "c", "?", "t", "q"])
async def test_snapshot_of_a_chameleon_modal(keys, snapshot):
    async with sit(chameleon_position()) as s:
        await s.press(*keys.split())
        assert s.text == snapshot


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_what_a_rival_needs_stands_beside_their_name(size):
    rivals = (
        piece(space, "blue", tableau=[claim(bugs, 2)]) for space, bugs in ((1, "red red green"), (2, "red red violet"))
    )
    async with sit(chameleons(piece(), piece(11), *rivals), size=size) as s:
        assert re.search(r"Cleo +>g<!", s.text)
        assert re.search(r"Dev +>v<!", s.text)


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_turn_that_opens_with_a_scare_still_tells_and_marks_what_changed(size):
    match = chameleons(piece(tableau=[claim("blue red green")]), piece(11, "blue"), bugs={12: "blue"})
    play(match, m.EndTurn(), m.Walk(12), m.Eat("blue", m.STASH), m.MoveSnake("red", 3))
    play(match, m.EndTurn(), dice=["green", 19])
    async with sit(match, (0,), size=size) as s:
        assert all(sight in s.text for sight in ("Scare!", "Ben went to 12", "#1 3pt", "↗", "~↑"))
        assert "×b" in s.text or size == SIZES[0], "a small hex has no room for it beside a chameleon"


async def test_reach_shows_each_cost_and_the_meals():
    async with sit(chameleons(piece(tableau=[claim("blue red green")]), bugs={12: "red"}, actions=2)) as s:
        assert re.search(r"13 +●[^●]", s.text)
        assert re.search(r"12 +★●●[^●]", s.text)


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_on_a_large_board_chameleons_that_share_a_space_keep_their_shapes(players):
    async with sit(new_match(CHAMELEON, players), size=(160, 48)) as s:
        assert len(re.findall("[█▙]●[█▙]", s.text)) == players


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
async def test_at_the_start_every_chameleon_has_its_colors_and_an_eye_and_the_own_one_has_legs(size, players):
    cards = ["red blue", "orange green", "yellow violet", "green blue"][:players]
    async with sit(chameleons(*(piece(19, card) for card in cards)), size=size) as s:
        board = s.page.table.board.canvas.rows
        eyes = [ground for row in board for glyph, ink, ground, _ in row if (glyph, ink) == ("●", "black")]
        snakes = 6 * (size != SIZES[0])
        assert len(eyes) - snakes == players
        assert all(letters in s.text for letters in ("RB", "OG", "YV", "GB")[:players])
        assert ("▛A▜" if size == SIZES[0] else "RB Ana") in "\n".join("".join(cell[0] for cell in row) for row in board)


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_first_turn_lists_what_a_turn_is_made_of(size):
    async with sit(new_match(CHAMELEON, 4), size=size) as s:
        await s.click_on("Wait for new bugs")
        assert "Wait for red" in s.text


async def test_a_prompt_does_not_cover_the_latest_of_the_log():
    match = chameleons(piece(), piece(11, "blue"), piece(12, "blue"), piece(1, "blue"), bugs={13: "green"})
    play(match, m.MoveSnake("red", 3), m.MoveSnake("red", 4), m.Walk(13))
    async with sit(match) as s:
        assert all(words in s.text for words in ("Scare!", "Ana moved to 13."))


async def test_the_nearest_threat_is_told_above_a_scare_in_the_smallest_window():
    cleo = piece(2, "blue", tableau=[claim("red red green", 2, 5)])
    match = chameleons(piece(), piece(11, "blue"), cleo, piece(3, "blue"))
    play(match, m.EndTurn(), m.Walk(12), m.EndTurn(), m.Walk(14), m.EndTurn(), m.Walk(15))
    play(match, m.EndTurn(), dice=["green", 19])
    async with sit(match, (0,)) as s:
        assert all(words in s.text for words in ("Scare!", "Cleo needs green to score 5."))


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_four_tableaus_are_read_without_scrolling_and_beside_the_board_where_there_is_room(size):
    tableau = [claim("red red green", 3), claim("red blue green violet", 1, 5), claim("blue green red")]
    players = (piece(space, stash="red", tableau=tableau) for space in (1, 2, 3, 11))
    async with sit(chameleons(*players), size=size) as s:
        await s.press("t")
        assert (s.text.count("Stash: "), "more ▼" in s.text) == (4, False)
        assert ("Colors on offer" in s.text) == (size != SIZES[0])


@pytest.mark.parametrize("color", ["yellow", "orange"])
def test_in_the_light_theme_a_bright_color_is_the_same_in_a_piece_and_behind_its_word(color):
    palette = Palette("light", 2**24)
    body, word = palette["█", color, color, ART][1].color, palette["y", color, "ground", PLAIN][1].bgcolor
    assert (body == word, body.triplet.red) == (True, 255)
