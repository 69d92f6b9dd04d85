"""Palettes by computation, and snapshots of the main screens."""

from itertools import combinations, product
from pathlib import Path

import pytest

from engine import record
from engine.chameleon.cards import COLORS
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from tabletop_tui.storage.settings import Settings
from tabletop_tui.tui.look.palette import Palette, rgb
from tabletop_tui.tui.look.text import ART, BOLD, PLAIN
from tabletop_tui.tui.look.themes import DEPTHS, PIECES, SURFACES, THEMES

from .sitting import sit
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


@pytest.mark.parametrize("game", [LIZARD, CHAMELEON], ids=lambda game: game.key)
@pytest.mark.parametrize("ascii_only", [False, True], ids=["unicode", "ascii"])
async def test_snapshot_of_the_start_screen_and_the_results(game, ascii_only, snapshot):
    async with sit(game.key, ascii_only=ascii_only) as s:
        assert s.text == snapshot
    async with sit(
        record.load(game, (FIXTURES / f"{game.key}-finished.json").read_bytes()), ascii_only=ascii_only
    ) as s:
        assert s.text == snapshot
