"""The mouse, and taps on a phone, as a whole way to play."""

import pytest

from chameleon_tui.tui.prompts import SpaceChoice
from chameleon_tui.tui.widgets.spots import BugOn, Card, ColorOnOffer, PlayerSpot, SnakeOn, Space, Supply, Tab
from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, MOVE_BUG, SNEAK, WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import card_of
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.screens.curtain import Curtain
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel
from tests.engine.positions import ana, chameleons, claim, mine, new_match, piece
from tests.tui.sitting import sit


def cells_of(s, meaning):
    """Every cell of the window that has the meaning."""
    for panel in [*s.app.screen.query(Panel), *s.page.query(Panel)]:
        for columns, rows, meant in panel.canvas.spots:
            if meant == meaning and panel.region:
                inside = ((x, y) for y in rows for x in columns if panel.canvas.meaning_at(x, y) == meaning)
                places = ((x + panel.region.x, y + panel.region.y) for x, y in inside)
                yield from (place for place in places if panel.screen.get_widget_at(*place)[0] is panel)


def at(s, meaning):
    return next(cells_of(s, meaning))


async def click(s, meaning):
    await s.mouse(("down", *at(s, meaning)), ("up", *at(s, meaning)))


async def click_entry(s, wanted):
    menu = s.menu
    index = next(index for index, entry in enumerate(menu.top.entries) if wanted(entry))
    rows = len(menu.top.preface(menu.size.width - 2))
    place = menu.region.x + 6, menu.content_region.y + rows + index - round(menu.scroll_y)
    await s.mouse(("down", *place), ("up", *place))


def moves(s):
    return [step.move for step in s.match.steps]


async def test_one_click_anywhere_in_a_marked_space_but_on_its_snake_walks_there():
    async with sit(chameleons(bugs={12: "red"}, snakes={"red": 12})) as s:
        made = []
        s.page.seat.submit = made.append
        places = [*cells_of(s, Space(12)), *cells_of(s, BugOn(12, "red"))]
        for place in places:
            await s.mouse(("down", *place), ("up", *place))
        assert (len(places) > 30, made) == (True, [m.Walk(12, (13,))] * len(places))


async def test_a_snake_is_moved_by_two_clicks_or_a_drag():
    async with sit(chameleons()) as s:
        await s.click(*at(s, SnakeOn(4, "red")))
        assert not s.match.steps
        await s.click(*at(s, Space(15)))
        await s.mouse(("down", *at(s, SnakeOn(15, "red"))), ("move", *at(s, Space(3))), ("up", *at(s, Space(3))))
        assert moves(s) == [m.MoveSnake("red", 15), m.MoveSnake("red", 3)]


async def test_a_drag_from_anywhere_else_does_nothing():
    async with sit(chameleons(bugs={1: "blue"})) as s:
        await s.mouse(("down", *at(s, BugOn(1, "blue"))), ("up", *at(s, Space(13))))
        assert not s.match.steps


async def test_a_click_eats_a_bug_on_the_own_space_but_the_second_half_of_a_double_click_does_not():
    async with sit(chameleons(piece(tableau=[claim("blue red red")]), bugs={13: "red"})) as s:
        await click(s, Space(13))
        bug = at(s, BugOn(13, "red"))
        await s.press("u")
        await s.mouse(*[("down", *bug), ("up", *bug)] * 2, gaps=[1, 0.05, 0.1, 0.05])
        assert moves(s) == [m.Walk(13)]
        await click(s, BugOn(13, "red"))
        assert moves(s) == [m.Walk(13), m.Eat("red", mine())]


async def test_a_click_changes_color_plays_a_card_and_shows_a_tableau():
    ben = piece(11, "blue", tableau=[claim("red red green", points=17)])
    async with sit(chameleons(piece(hand=[EXTRA_ACTION, SNEAK]), ben), (0,)) as s:
        await click(s, ColorOnOffer(("green",)))
        await click(s, Card(EXTRA_ACTION))
        await click(s, Card(SNEAK))
        assert "Sneak is for a snake that you do not match" in s.text
        assert moves(s) == [m.ChangeColor(("green",)), m.ExtraAction()]
        await click(s, PlayerSpot(1))
        assert "17pt" in s.text


async def test_move_bug_takes_a_click_on_the_bug_and_one_on_where_it_goes():
    async with sit(chameleons(piece(hand=[MOVE_BUG]), bugs={1: "red blue", 3: "blue"}), (0,)) as s:
        for spot in (Card(MOVE_BUG), BugOn(1, "blue"), Space(14)):
            await click(s, spot)
        assert moves(s) == [m.MoveBug("blue", 1, 14)]


async def test_the_scare_is_a_modal_prompt_that_passes_the_mouse_on_to_the_board():
    async with sit(chameleons(piece(), piece(14, "blue"), bugs={13: "green"})) as s:
        await click(s, Space(13))
        assert s.app.screen.is_modal
        await s.mouse(("move", *at(s, Space(3))))
        assert "Space 3: empty." in s.text
        await click(s, Space(6))
        assert (s.app.screen.is_modal, moves(s)) == (True, [m.Walk(13)])
        await click(s, Space(3))
        assert (s.app.screen.is_modal, moves(s)) == (False, [m.Walk(13), m.Flee("green", 3)])


async def test_hovering_describes_and_changes_nothing():
    me = piece(hand=[WILD], tableau=[claim("blue red")])
    async with sit(chameleons(me, bugs={13: "red", 19: "red"}), (0,)) as s:
        for spot, words in (
            (Space(13), "Space 13: a red bug. 1 step. You can eat a red bug and complete objective 1."),
            (SnakeOn(4, "red"), "The red snake."),
            (ColorOnOffer(("green",)), "Turn green. Scares a red bug."),
            (Card(WILD), "Wild: Take a bug of any color"),
            (PlayerSpot(1), "Ben is blue on 11."),
            (Supply("red"), "The supply has 13 red bugs."),
        ):
            await s.mouse(("move", *at(s, spot)))
            assert words in s.text
        assert (s.match.steps, s.page.cursor.space, ana(s.match).colors) == ([], 19, ("red",))


def first_spot(s, move):
    """What a player would click to begin the move."""
    view = s.page.view
    match move:
        case m.Walk(to):
            return Space(to)
        case m.MoveSnake(color):
            return SnakeOn(view.snakes[color], color)
        case m.ChangeColor(card):
            return ColorOnOffer(card)
        case m.Wait(color):
            return Supply(color)
        case m.EndTurn():
            return KeySpot("end_turn")
    return Card(None) if card_of(move) else Space(view.me.space)


@pytest.mark.parametrize(("size", "players"), [((120, 36), 2), ((44, 30), 3)], ids=["mouse", "phone"])
async def test_a_whole_game_by_clicks_or_taps_alone(size, players):
    async with sit(new_match(CHAMELEON, players, seed=3), size=size) as s:
        bot = CHAMELEON.bot("normal", 0)
        while s.match.deciders:
            seat, made = s.match.deciders[0], len(s.match.steps)
            move = bot(lambda seat=seat: s.match.view(seat), s.match.moves(seat))
            for _ in range(8):
                if len(s.match.steps) > made:
                    break
                if isinstance(s.app.screen, Curtain):
                    await click(s, "lift")
                elif isinstance(s.menu.top, SpaceChoice):
                    await click(s, Space(move.to))
                elif s.menu.top:
                    await click_entry(s, lambda entry, move=move: move in entry.moves())
                elif any(cells_of(s, spot := first_spot(s, move))):
                    await click(s, spot)
                else:  # The cards, in a window where the panels take turns.
                    await click(s, Tab("hand"))
            assert moves(s)[made:] == [move], s.text
        assert (s.pressed, s.match.state.ending) == (0, "track")
        assert "win" in s.text


async def test_end_turn_stays_in_one_place():
    async with sit(chameleons(bugs={13: "red"})) as s:
        place = at(s, KeySpot("end_turn"))
        await click(s, Space(13))
        assert ("f eat" in s.text, at(s, KeySpot("end_turn"))) == (True, place)


async def test_on_a_phone_each_panel_is_reached_by_a_tap_by_a_key_and_by_arrows_and_enter():
    me = piece(hand=[WILD], tableau=[claim("blue red green", points=17)])
    async with sit(chameleons(me), (0,), size=(44, 30)) as s:
        sights = {"players": "Ben", "tableau": "#1 17pt", "offers": "4 3pt", "hand": "Wild", "decks": "Discards"}
        for name, sight in sights.items():
            await click(s, Tab(name))
            assert sight in s.text
        await s.press("n", "n")
        assert ("Ben" in s.text, "Discards" in s.text) == (True, False)
        await s.press("enter")
        await s.choose("More", "Switch the panel", "Decks")
        assert "Discards" in s.text


async def test_on_a_phone_a_list_that_is_too_long_scrolls_under_the_board():
    async with sit(chameleons(), size=(44, 30)) as s:
        s.page.menu.open(Choices("Long", [Entry(f"Row {number}") for number in range(1, 15)]))
        await s.press("home")
        assert s.menu.region.y >= s.page.table.board.region.bottom
        assert "Row 14" not in s.text
        await s.tap("down")
        await s.tap("down")
        assert "Row 14" in s.text


async def test_on_a_phone_a_long_list_covers_no_space_of_the_board():
    async with sit(chameleons(piece(tableau=[claim("blue red")]), bugs={19: "red"}), size=(44, 30)) as s:
        await click(s, KeySpot("select"))
        assert s.menu.region.y >= s.page.table.board.region.bottom
        assert all(any(cells_of(s, Space(number))) for number in range(1, 20))
        assert not s.menu.max_scroll_y
