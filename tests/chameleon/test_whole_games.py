"""Whole games and the tutorial, by each way of playing."""

import pytest

from benchmarks import keys
from chameleon_tui.lessons import PUZZLES
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from tests.engine.playouts import dealt, decisions, kinds_in
from tests.engine.positions import new_match
from tests.tui.sitting import sit


async def test_a_whole_four_player_game_with_arrows_and_enter():
    async with sit(new_match(CHAMELEON, 4, seed=7)) as s:
        bots = [CHAMELEON.bot("easy", seat) for seat in range(4)]
        while s.match.deciders:
            seat = s.match.deciders[0]
            await s.play(bots[seat](lambda seat=seat: s.match.view(seat), s.match.moves(seat)))
        assert s.match.state.ending == "track"
        result, lines = s.match.result, [line.replace("│", " ").split() for line in s.text.splitlines()]
        ranked = sorted(range(4), key=result.places.__getitem__)
        for row in ([s.match.setup.names[seat] for seat in ranked], [str(result.scores[seat]) for seat in ranked]):
            assert any(" ".join(row) in " ".join(line) for line in lines), s.text
        await s.press("enter")
        assert s.match.state.active == 1, "the rematch passes the start on"


async def test_the_keys_that_the_benchmark_counts_do_play_its_game():
    ahead, twin = keys.decided(0), keys.dealt(0)
    async with sit(keys.dealt(0)) as s:
        while ahead:
            pressed, made = keys.next_act(twin, ahead, shared=True)
            await s.press(*pressed)
            for move in ahead[:made]:
                twin.play(twin.deciders[0], move)
            del ahead[:made]
            assert s.match.state == twin.state, (pressed, s.text)


def _first_position_with(kind):
    for seed in range(0, 60, 2):
        match = dealt(CHAMELEON, seed)
        for seat, _ in decisions(match, seed):
            if any(isinstance(move, kind) for move in match.moves(seat)):
                return match
    raise AssertionError(kind)


@pytest.mark.parametrize("kind", sorted(kinds_in(m.Move) - {m.Withdraw}, key=str), ids=lambda kind: kind.__name__)
@pytest.mark.parametrize("shared", [True, False], ids=["shared", "alone"])
async def test_every_legal_move_can_be_made_with_arrows_and_enter(kind, shared):
    match = _first_position_with(kind)
    seat = match.deciders[0]
    async with sit(match, None if shared else (seat,)) as s:
        made = []
        s.page.seat.submit = made.append
        prompts = s.menu.stack[:] if match.state.decision not in ("turn", "scare") else []
        wanted = [move for move in match.moves(seat) if isinstance(move, kind)]
        for move in wanted:
            await s.make(move, lambda move=move: move in made)
            s.page.menu.close(keep=prompts.__contains__)
            if match.state.decision == "scare":
                s.page.prompt()
                await s.settle()
        assert made == wanted


def tutorial(launcher):
    return launcher.tutorial()


async def test_the_tutorial_can_be_played_with_arrows_and_enter_and_ends_on_a_game_against_a_bot():
    async with sit("chameleon", seat=tutorial) as s:
        while not s.page.now.result:
            coach = s.page.now.coach
            said = "".join("".join(line[48:] for line in s.text.splitlines()).split())
            assert s.menu.top or "".join(f"{coach.title}{coach.say}{coach.task}".split()) in said
            before = s.page.now
            await s.make(s.page.seat.hint(True).move, lambda before=before: s.page.now is not before)
        await s.choose("Play a bot")
        await s.until(lambda: "Round 1" in s.text)
        assert [player.bot for player in s.match.setup.players] == [None, "beginner"]


async def test_no_puzzle_is_solved_by_enter_alone():
    async with sit("chameleon", seat=tutorial) as s:
        for puzzle in PUZZLES:
            await s.press("q")
            await s.choose("Go to a puzzle", puzzle.title)
            seen = []
            # Enter always does the same in the same place, so once a screen comes again, nothing new can.
            while (here := (s.page.now.view, s.text)) not in seen:
                assert s.page.now.coach.say == puzzle.say, puzzle.title
                seen.append(here)
                await s.press("enter")
