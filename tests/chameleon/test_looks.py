"""What Chameleon's screen shows."""

import re

import pytest
from msgspec.structs import replace

from chameleon_tui.tui import art
from chameleon_tui.tui.play import ChameleonPlay
from chameleon_tui.tui.widgets.spots import Space
from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, EXTRA_ACTION, SNEAK, WILD
from engine.chameleon.food_chain import snake_on
from engine.chameleon.game import CHAMELEON
from engine.match import Match
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import ART, PLAIN
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, claim, gather, new_match, piece, play
from tests.tui.sitting import SIZES, sit

PHONE = (44, 30)


@pytest.mark.parametrize("size", [PHONE, *SIZES], ids=str)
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


@pytest.mark.parametrize("size", [PHONE, *SIZES], ids=str)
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


def on_space(s, space):
    """The rows of text in a hex."""
    board = s.page.table.board.canvas
    rows = (
        "".join(cell[0] for x, cell in enumerate(row) if getattr(board.meaning_at(x, y), "number", 0) == space)
        for y, row in enumerate(board.rows)
    )
    return "\n".join(filter(None, rows))


@pytest.mark.parametrize("size", [PHONE, *SIZES], ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
async def test_at_the_start_each_chameleon_is_one_token_with_its_colors_and_the_own_one_comes_first(size, players):
    cards = ["red blue", "orange green", "yellow violet", "green blue"][:players]
    async with sit(chameleons(*(piece(19, card) for card in cards)), (1,), size=size) as s:
        tokens = [re.search(r"RB|OG|YV|GB", word) for word in on_space(s, 19).split()]
        assert [token[0] for token in tokens if token] == ["OG", "RB", "YV", "GB"][:players]
        assert all(initial in on_space(s, 19) for initial in "ACD"[: players - 1])


@pytest.mark.parametrize(("size", "players"), [(PHONE, 3), (SIZES[0], 3), (SIZES[1], 4), (SIZES[2], 4)], ids=str)
async def test_in_a_crowd_the_own_chameleon_keeps_its_shape_and_the_rivals_shrink(size, players):
    cards = ["red blue", "orange green", "yellow violet", "green blue"][:players]
    async with sit(chameleons(*(piece(19, card) for card in cards)), (0,), size=size) as s:
        assert on_space(s, 19).count("●") == 1, "an eye"


@pytest.mark.parametrize(("size", "tags"), [(PHONE, "ARB BOG CYV DGB"), (SIZES[0], "A:RB B:OG C:YV D:GB")], ids=str)
async def test_of_four_on_a_small_hex_only_the_own_chameleon_is_filled_with_color(size, tags):
    cards = ["red blue", "orange green", "yellow violet", "green blue"]
    async with sit(chameleons(*(piece(19, card) for card in cards)), (0,), size=size) as s:
        assert all(tag in on_space(s, 19) for tag in tags.split())
        filled = [
            any(cell[2] in COLORS for cell in row[x : x + len(tag)])
            for tag in tags.split()
            for row in s.page.table.board.canvas.rows
            if (x := "".join(cell[0] for cell in row).find(tag)) >= 0
        ]
        assert filled == [True, False, False, False]


async def test_the_first_turn_on_a_phone_says_what_to_do_and_tells_of_the_new_bug_once():
    async with sit(new_match(CHAMELEON, 4), size=PHONE) as s:
        assert ("Choose a marked space" in s.text, s.text.count("New")) == (True, 1)


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_hint_is_offered_only_where_the_table_allows_it(allowed, monkeypatch):
    monkeypatch.setattr(ChameleonPlay, "now", property(lambda page: replace(page.seat.now, hints=allowed)))
    async with sit(chameleons(piece(hand=[WILD]), piece(11, "blue"))) as s:
        for keys in (["enter", "end"], ["9"], ["escape", "escape", "c", "enter"]):
            await s.press(*keys)
            assert ("Hint" in s.text) == allowed


async def test_a_last_chance_promises_no_meal_and_does_not_call_the_deck_empty():
    match = chameleons(piece(stash="red"), piece(11, "blue"))
    play(match, m.ProposeFinish(), m.Vote(True))
    async with sit(match) as s:
        assert "last chance" in s.text
        assert not any(words in s.text for words in ("none to draw", "Eat a bug", "bring cards"))


@pytest.mark.parametrize(
    ("names", "initials"),
    [
        ("Ana,Ben", "A,B"),
        ("Ben,Bea,Ana", "Bn,Ba,A"),
        ("Bot 1,Bot 2,Bot 3", "B1,B2,B3"),
        ("Al,Alf,ana", "Al,Af,An"),
        ("7,77", "#1,#7"),
    ],
)
def test_players_who_share_an_initial_get_a_second_letter_and_never_look_like_a_space(names, initials):
    assert art.initials(names.split(",")) == initials.split(",")


async def test_a_large_window_shows_the_rivals_objectives_and_the_decks_and_no_log_that_repeats_the_recap():
    match = chameleons(piece(), piece(11, "blue", tableau=[claim("red green violet", 1, 7)]), color_discards=["green"])
    play(match, m.EndTurn(), m.Walk(12), m.EndTurn())
    async with sit(match, (0,), size=(200, 55)) as s:
        assert re.search(r"Ben's objectives.*\n.*#1 7pt r ► >g< >v<", s.text)
        assert re.search(r"A look +R0 O1 Y1 G0 B0 V1 +of 3 cards.*\n.*Discards G", s.text)
        assert ("Ben went to 12" in s.text, "Ben moved to 12" in s.text) == (True, False)


async def test_the_smallest_window_tells_the_odds_of_a_look_and_what_has_been_played():
    async with sit(chameleons(piece(hand=[EXTRA_ACTION])), (0,)) as s:
        assert "deck 3" in s.text
        await s.press("c", "enter", "v", "end")
        assert "A look draws from 3 cards" in s.text
        await s.press("escape", "t", "end")
        assert "Achievements played: 1 Extra Action." in s.text


async def test_a_snakes_arrows_follow_the_way_that_it_slid_and_a_bug_that_fled_is_not_marked_new():
    rivals = piece(11, "blue"), piece(1, "blue")
    snakes = {"red": 15, "orange": 14, "yellow": 13, "green": 18}
    match = chameleons(piece(6), *rivals, snakes=snakes, bugs={12: "red"})
    play(match, m.EndTurn(), dice=["green", 20])
    play(match, m.MoveSnake("red", 10), m.Walk(12), m.Flee("red", 13))
    play(match, m.EndTurn(), dice=["green", 20])
    play(match, m.EndTurn(), dice=["green", 20])
    async with sit(match, (0,), size=(200, 55)) as s:
        assert sorted(re.findall("~[↑↗↘↓↙↖]", s.text)) == sorted(["~↑", "~↖", "~↙", "~↖"])
        assert ("r↓" in s.text, "+" in on_space(s, 13)) == (True, False)


@pytest.mark.parametrize("size", [PHONE, SIZES[0]], ids=str)
async def test_the_table_shows_its_house_rule_and_the_menu_explains_it(size):
    match = Match.begin(CHAMELEON, replace(new_match(CHAMELEON, 2).setup, options=("equal-turns",)))
    async with sit(match, size=size) as s:
        assert "Equal turns" in s.text
        await s.press("q")
        assert "Equal turns: " in s.text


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
async def test_four_tableaus_are_read_without_scrolling(size):
    tableau = [claim("red red green", 3), claim("red blue green violet", 1, 5), claim("blue green red")]
    players = (piece(space, stash="red", tableau=tableau) for space in (1, 2, 3, 11))
    async with sit(chameleons(*players), size=size) as s:
        await s.press("t")
        assert s.text.count("Stash: ") == 4


@pytest.mark.parametrize("color", ["yellow", "orange"])
def test_in_the_light_theme_a_bright_color_is_the_same_in_a_piece_and_behind_its_word(color):
    palette = Palette("light", 2**24)
    body, word = palette["█", color, color, ART][1].color, palette["y", color, "ground", PLAIN][1].bgcolor
    assert (body == word, body.triplet.red) == (True, 255)
