"""Chameleon's table in windows of every shape."""

from itertools import combinations, product

import pytest
from textual.geometry import Size

from chameleon_tui.tui import layout
from chameleon_tui.tui.scene import Scene
from chameleon_tui.tui.widgets.board import HexBoard
from chameleon_tui.tui.widgets.hexes import Hexes
from chameleon_tui.tui.widgets.spots import Space
from engine.chameleon.board import SPACES
from engine.chameleon.game import CHAMELEON
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tests.engine.playouts import dealt, play_on

UPRIGHT = [Size(width, height - 3) for width in range(44, 80, 5) for height in range(30, 70, 3)]
WIDE = [Size(width, height - 2) for width in range(80, 260, 7) for height in range(24, 80, 3)]


@pytest.mark.parametrize("claims", [0, 3, 10])
def test_the_whole_board_fits_and_no_panel_lies_on_it_or_on_another(claims):
    for size, list_rows, reviewing in product(UPRIGHT + WIDE, (0, 11), (False, True)):
        board, side = layout.board_and_side(size, list_rows)
        hexes = Hexes.within(*board.size)
        assert hexes.width <= board.width and hexes.least_height <= board.height, size
        contents = layout.Contents(4, claims, 2 * claims, claims, 3, covered=list_rows, reviewing=reviewing)
        panels = layout.panels(side, contents)
        assert "tabs" in panels or {"story", "players", "tableau", "offers"} <= panels.keys(), size
        regions = [board, *(region for name, region in panels.items() if name != "tabs")]
        assert all(region.height > 0 and size.region.contains_region(region) for region in regions), size
        assert not any(one.overlaps(other) for one, other in combinations(regions, 2)), size


@pytest.mark.parametrize("theme", ["dark", "monochrome"])
def test_a_bare_position_has_every_space_in_a_pane_from_41x14_up(theme):
    match = play_on(dealt(CHAMELEON, 5), 5, limit=90)
    scene = Scene(match.view(None), match.setup.names)
    for size in [(41, 14), (42, 14), (44, 18), (52, 15), (42, 20), (62, 25), (68, 30), (78, 14), (90, 40)]:
        canvas = Canvas.suiting(Palette(theme, 2**24), *size)
        HexBoard().draw(canvas, scene)
        shown = dict.fromkeys(SPACES, "")
        for y, row in enumerate(canvas.rows):
            assert len(row) == size[0]
            for x, (glyph, *_) in enumerate(row):
                if isinstance(spot := canvas.meaning_at(x, y), Space):
                    shown[spot.number] += glyph
        assert [space for space, text in shown.items() if str(space) not in text] == [], size
