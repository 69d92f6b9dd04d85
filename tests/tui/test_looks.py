"""Palettes by computation, and snapshots of the main screens."""

from itertools import combinations, product
from pathlib import Path

import pytest

from engine import record
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, SNEAK, WILD
from engine.chameleon.food_chain import snake_on
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tabletop_tui.storage.settings import Settings
from tabletop_tui.tui.look.palette import Palette, rgb
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN
from tabletop_tui.tui.look.themes import DEPTHS, PIECES, SURFACES, THEMES
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, claim, gather, lizards, piece, play_round, pour

from .sitting import SIZES, sit
from .vision import EYES, contrast, difference

each_palette = pytest.mark.parametrize(("theme", "depth"), [*product(THEMES, DEPTHS)])
FIXTURES = Path(__file__).parent.parent / "fixtures"


def colors_of(palette, cell):
    style = palette[cell][1]
    return [color.triplet or rgb(color.number) for color in (style.color, style.bgcolor)]


@each_palette
def test_any_text_on_any_ground_has_a_contrast_of_4_5(theme, depth):
    palette = Palette(theme, depth)
    for ink, ground, weight in product(THEMES[theme], THEMES[theme], (PLAIN, BOLD)):
        assert contrast(*colors_of(palette, ("x", ink, ground, weight))) >= 4.5, (ink, ground)


@each_palette
def test_pieces_and_the_cursor_have_a_contrast_of_3(theme, depth):
    palette = Palette(theme, depth)
    for ink, ground in [*product(PIECES, SURFACES), *product(["cursor"], SURFACES), ("select", "panel")]:
        assert contrast(*colors_of(palette, ("▌", ink, ground, ART))) >= 3, (ink, ground)


@each_palette
def test_the_six_colors_stay_apart(theme, depth):
    shades = Palette(theme, depth).shades
    assert min(difference(rgb(shades[one]), rgb(shades[other])) for one, other in combinations(COLORS, 2)) >= 20


@pytest.mark.parametrize(("depth", "eyes"), [*product(DEPTHS, EYES)])
def test_the_color_blind_theme_keeps_them_apart_for_every_kind_of_eyes(depth, eyes):
    shades = Palette("color-blind", depth).shades
    closest = min(difference(rgb(shades[one]), rgb(shades[other]), eyes) for one, other in combinations(COLORS, 2))
    assert closest >= (15 if depth == 16 else 30)


@pytest.mark.parametrize(
    ("env", "theme", "depth"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, "dark", 2**24),
        ({"TERM": "xterm-kitty"}, "dark", 2**24),
        ({"TERM": "tmux-256color"}, "dark", 256),
        ({"TERM": "screen", "COLORTERM": "truecolor"}, "dark", 16),
        ({"TERM": "linux"}, "dark", 16),
        ({"TERM": "xterm", "COLORFGBG": "0;15"}, "light", 16),
        ({"TERM": "xterm", "NO_COLOR": "1"}, "monochrome", 16),
        ({"TERM": "xterm", "NO_COLOR": ""}, "dark", 16),
        ({"TERM": "vt100"}, "monochrome", 16),
    ],
)
def test_the_right_palette_is_used_without_being_asked_for(env, theme, depth):
    palette = Palette.suiting(Settings(), "utf-8", env)
    assert (palette.theme, palette.depth) == (theme, depth)


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(("theme", "ascii_only"), [("dark", False), ("monochrome", False), ("dark", True)])
async def test_every_piece_can_be_read_with_all_styling_stripped(size, theme, ascii_only):
    match = play_on(dealt(CHAMELEON, 5), 5, limit=90)
    async with sit(match, size=size, theme=theme, ascii_only=ascii_only) as s:
        board, state = s.page.table.board, match.state
        shown = dict.fromkeys(SPACES, "")
        for y, row in enumerate(s.cells):
            for x, (glyph, _) in enumerate(row):
                if space := board.canvas.meaning_at(x - board.region.x, y - board.region.y):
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


def lizard_position():
    match = lizards(3, 7, 7, 11)
    play_round(match, "butterfly snail ladybug", [])
    return match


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
async def test_snapshot_of_a_lizards_pick_and_its_round(size, snapshot):
    match = lizard_position()
    async with sit(match, size=size) as s:
        await s.lift()
        assert s.text == snapshot
        play_round(match, "dragonfly", [*pour("happy", butterfly=2, snail=3, ladybug=3), "snail"])
        s.app.launcher.table.publish()
        await s.until(lambda: not s.app.screen.is_modal)
        assert s.text == snapshot


@pytest.mark.parametrize("game", [LIZARD, CHAMELEON], ids=lambda game: game.key)
@pytest.mark.parametrize("ascii_only", [False, True], ids=["unicode", "ascii"])
async def test_snapshot_of_the_start_screen_and_the_results(game, ascii_only, snapshot):
    async with sit(game.key, ascii_only=ascii_only) as s:
        assert s.text == snapshot
    async with sit(
        record.load(game, (FIXTURES / f"{game.key}-finished.json").read_bytes()), ascii_only=ascii_only
    ) as s:
        assert s.text == snapshot
