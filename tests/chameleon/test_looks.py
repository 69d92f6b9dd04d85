"""What Chameleon's screen shows."""

import pytest

from chameleon_tui.tui.widgets.spots import Space
from engine.chameleon.board import SPACES
from engine.chameleon.cards import SNEAK, WILD
from engine.chameleon.food_chain import snake_on
from engine.chameleon.game import CHAMELEON
from tests.engine.playouts import dealt, play_on
from tests.engine.positions import chameleons, claim, gather, piece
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
