"""Records, the series and the next level on the screen, and the board of a game that is only watched."""

from pathlib import Path

from msgspec.structs import replace

from engine.chameleon.cards import WILD
from engine.chameleon.game import CHAMELEON
from engine.chameleon.moves import Peek
from engine.players import parse_players
from engine.record import load
from tabletop_tui.session.watch import WatchingSeat
from tests.engine.positions import chameleons, piece
from tests.storage.saved import launcher, put

from .sitting import sit

FINISHED = Path(__file__).parents[1] / "fixtures" / "chameleon-finished.json"


def wins_for_ana(games):
    """Returns the last of them, a rematch."""
    match, players = load(CHAMELEON, FINISHED.read_bytes()), parse_players(CHAMELEON, ["Ben", "Ana", "bot:easy"])
    match.state.ending, match.state.track = "track", 20  # A game that was finished early counts against no bot.
    for game in range(games):
        match.setup = replace(match.setup, players=players, seed=game, series=(0, game, 0))
        path = put(match, f"{game}.json", game + 1)
    return path


async def test_the_start_screen_shows_the_records():
    wins_for_ana(2)
    async with sit("chameleon") as s:
        await s.choose("Records")
        shown = " ".join(s.text.split())
        assert all(row in shown for row in ("Ana 2 2 0 0", "Ben 2 2 0 0", "easy bot 2 2 0 0", "Ana's trophies"))


async def test_the_results_give_the_series_and_after_a_run_of_wins_offer_the_next_level():
    path = wins_for_ana(3)
    async with sit("chameleon", seat=lambda launcher: launcher.resume(path)) as s:
        await s.until(lambda: "Try normal next" in s.text)
        assert "Series: 0 for Ben, 3 for Ana, 0 for Bot" in " ".join(line[1:46].strip() for line in s.text.splitlines())
        await s.choose("Play the normal bot")
        await s.until(lambda: s.app.launcher.table and s.match.deciders)
        assert [player.bot for player in s.match.setup.players] == [None, None, "normal"]


async def test_a_watched_game_is_drawn_as_it_goes_on_and_shows_no_hand():
    path = put(chameleons(piece(hand=[WILD])), "game.json")
    watch = WatchingSeat(CHAMELEON, path)
    with launcher("chameleon") as games:
        async with sit("chameleon", seat=lambda _: watch) as s:
            games.resume(path).submit(Peek())
            await s.until(lambda: "Ana looked" in s.text)
            await s.press("c", "enter")
            assert "wild" not in s.text.lower()
    watch.leave()
