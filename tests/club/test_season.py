"""Games with a clock, through OpenSSH's client."""

import shutil
from contextlib import closing
from pathlib import Path

from engine.lizard.game import LIZARD
from tabletop_tui.club.server.database import Database
from tabletop_tui.club.server.folders import club_database
from tabletop_tui.storage.folders import data_folder
from tests.terminal import until

from .hosting import latest
from .test_screens import choose, tap

RELEASE_1_1 = Path(__file__).parents[1] / "fixtures" / "release-1.1" / "club"


def set_by(file):
    """A prelude with which the server's time is the number in that file."""
    file.write_text("0")
    return f"""
from pathlib import Path
from tabletop_tui.club.server import clock
clock.monotonic, clock._LONGEST_BEAT = lambda: float(Path({str(file)!r}).read_text() or 0), 0.05
"""


def test_terms_are_shown_to_everyone_and_hold(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new chameleon Ana, Ben with 20 days", "from 1 minute to 14 days")
    ana.ask("new chameleon Ana, Ben with 1 day, hints, equal turns", "Terms: 1 day a turn, hints, equal turns")
    ana.ask("hint", "Type: ")
    ben.ask("tables", r"Waiting for Ana. 2\d hours left for Ana. Terms: 1 day a turn, hints, equal turns. You may join")
    ana.ask("new chameleon me, Ben", "Rated: 3 days a turn, no hints, first player by lot")
    ana.ask("hint", "Hints are off at this table")
    ana.ask("bot Ben random", "Ben's seat cannot be given away")


def test_plain_mode_names_the_options_once_and_says_which_commands_are_the_lobbys(club):
    ana = club().join("Ana")
    ana.ask("new chameleon me, bot with equal turns", "3 actions> ")
    assert ana.text.count("equal turns.") == 1
    ana.ask("members", '"members" is a command of the lobby. Type lobby')
    ana.ask("end", "anyway")
    ana.ask("yes", "Bot(?s:.*)3 actions> ")
    ana.ask("resign", "The game ends")
    ana.ask("yes", "Game over")
    ana.ask("finished", '"finished" is a command of the lobby. Type lobby')


def test_both_front_ends_say_when_a_rivals_time_is_up_and_how_to_claim(club, home):
    server = club(prelude=set_by(time := home / "time"))
    cleo, ana = server.join("Cleo"), server.terminal("Ana", "no-animation")
    cleo.ask("new lizards me, Ana, Ben with 1 hour", "pick a card> ")
    cleo.ask("snail", "Waiting for")
    tap(ana, "Your turn ", row="Lizards #1")
    tap(ana, "Go to the table")
    ana.wait_for("Ana, pick a card")
    time.write_text("3598")  # Each screen hears with the next move that Ben has 2 seconds, and counts them itself.
    tap(ana, "Snail")
    ana.wait_for("Time is up for Ben. Claim in the menu: q.")
    cleo.hear("Ben. Type claim")
    time.write_text("3600")
    ana.send("q")
    choose(ana, "Claim")
    ana.wait_for("Time has run out for Ben")


def test_a_member_who_stalls_is_claimed_against_across_a_kill_and_hears_of_it(club, home):
    server = club(prelude=set_by(time := home / "time"))
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards me, Ben with 1 hour", "pick a card> ")
    ben.ask("join 1", "pick a card> ")
    ben.ask("snail", "Waiting for Ana")
    ana.ask("snail", "Round 2")
    ana.ask("snail", "Waiting for Ben")
    time.write_text("3000")
    with closing(Database(club_database())) as database:
        until(lambda: database.options().get("uptime") == 3000)
    server.kill()

    server = club(prelude=set_by(time))
    ana = server.join("Ana")
    ana.ask("claim", "Ben has 10 minutes left")
    ben = server.join("Ben")
    time.write_text("600")
    ana.ask("claim", "Time has run out for Ben.*claim a second time to take the win")
    ana.ask("yes", "Round 3")
    ben.hear("Your time ran out at table 1")
    ben.ask("snail", "It has stopped, so you can play on")
    ben.kill()
    server.expect("Ben has left")
    ana.ask("claim", "Take the win now")
    ana.ask("claim", "Game over: Ana wins. Ben timed out.")
    assert latest(LIZARD).result.forfeits == ((1, "timed out"),)

    news = "The game at table 1, Leaping Lizards, is over. Ana won; Ben timed out. A bot stood in for Ben."
    ben = server.connect("Ben")
    ben.hear(news)
    ben.ask("standings", "Ana, 1 game: 1 won, 0 lost.\nBen, 1 game: 0 won, 1 lost.")
    again = server.join("Ben")
    again.ask("lobby", "Lobby> ")
    again.ask("review", "move 0 of")
    assert news not in again.text


def test_the_results_and_tables_of_release_1_1_are_kept_unrated_and_with_no_clock(club):
    shutil.copytree(RELEASE_1_1, data_folder(), dirs_exist_ok=True)
    ben = club().join("Ben")
    ben.ask("lobby", "Lobby> ")
    ben.ask("standings", "Dev, 2 games: 2 won, 0 lost.\nAna, 2 games: 0 won, 2 lost.")
    ben.ask(
        "finished", r"Game 5, Life of a Chameleon: Ben and Cleo(?s:.*)Game 6, Leaping Lizards: Ana and Dev. Dev won"
    )
    assert "Ben, 1 game: 0 won, 1 tied, 0 lost.\n" in ben.text and "Game 1, Leaping" in ben.text
    for number in (1, 6):
        ben.ask(f"review {number}", "move 0 of")
        ben.ask("lobby", "Lobby> ")
    ben.ask("join 2", "Ben[^\n]*> ")
    ben.ask("time", "Terms: no clock, hints.")
    ben.ask("resign", "yes|Yes")
    ben.ask("no", "> ")
    ben.ask("new lizards me, bot", "Table 7.")
