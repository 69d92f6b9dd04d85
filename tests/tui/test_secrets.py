"""A shared screen is public."""

import pytest

from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, SNEAK, WILD
from engine.lizard.game import LIZARD
from tests.engine.positions import chameleons, claim, hide, new_match, offer, piece

from .sitting import SIZES, sit


async def screens(match, keys, size=(80, 24)):
    async with sit(match, size=size) as s:
        seen = [s.cells]
        for key in keys:
            await s.press(*key.split())
            seen.append(s.cells)
        return seen


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_nothing_on_screen_depends_on_a_lizards_pick(size):
    after = ["l", "escape", "q", "escape", "enter"]
    picks = [["enter", "1"], ["enter", "4"], ["enter", "right right enter"]]
    first, *others = [await screens(new_match(LIZARD, 3), pick + after, size) for pick in picks]
    assert others == [first, first]


async def test_an_undone_pick_is_asked_for_again_behind_the_curtain():
    keys = ["u", "enter"]
    one, other = [await screens(new_match(LIZARD, 3), ["enter", pick, *keys]) for pick in ("2", "right right enter")]
    assert one == other
    assert one[-1] == one[1]


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_nothing_on_screen_depends_on_a_hand_until_the_curtain_lifts(size):
    keys = ["up", "enter", "up", "enter", "escape escape", "h", "escape", "t", "escape", "c", "enter escape", "enter"]
    hands = [(WILD, SNEAK), (EXTRA_ACTION, hide("red"))]
    table = {"snakes": {"green": 13}, "bugs": {14: "red"}}
    one, other = [await screens(chameleons(piece(hand=hand), **table), keys, size) for hand in hands]
    assert one == other


async def test_a_drawn_card_lies_face_down():
    async with sit(chameleons(bugs={19: "red"}, achievement_deck=[SNEAK])) as s:
        await s.play(m.Eat("red", offer(0, backward=True)))
        assert "1 card, face down" in s.text
        await s.press("l")
        assert "Ana drew an achievement" in s.text
        assert "Sneak" not in s.text


async def test_the_question_before_ending_a_last_chance_gives_no_wild_away():
    def last_chance(card):
        me = piece(hand=[card], tableau=[claim("red blue")])
        return chameleons(me, ending="track", last_chances=2, actions=0)

    assert await screens(last_chance(WILD), ["e"]) == await screens(last_chance(SNEAK), ["e"])


async def test_the_hand_closes_when_a_card_is_played():
    async with sit(chameleons(piece(hand=[EXTRA_ACTION, SNEAK]))) as s:
        await s.press("c")
        assert "Ana may look" in s.text
        assert "Sneak" not in s.text
        await s.lift()
        assert "Sneak" in s.text
        await s.choose("Extra Action")
        assert s.match.state.actions == 4
        assert "Sneak" not in s.text


async def test_a_lone_player_has_an_open_hand_and_no_curtain():
    async with sit(chameleons(piece(hand=[SNEAK]), piece(11, "blue", hand=[WILD])), (0,)) as s:
        await s.press("up")
        assert "Sneak" in s.text
        await s.press("c")
        assert "Your cards" in s.text
        assert "Wild" not in s.text


async def test_only_enter_or_its_button_lifts_the_curtain():
    async with sit("lizard", "Ana,Ben") as s:
        await s.press("space", "5", "right", "escape", "y")
        await s.click_on("may look")
        assert "Ana may look" in s.text
        await s.click_on("show me")
        assert "Ladybug" in s.text
