"""The full screen over ssh."""

import os
import re
import signal
import sys

import pytest

from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from tabletop_tui.club import limits
from tests.engine.positions import chameleons, hide, new_match, piece
from tests.storage.saved import put
from tests.terminal import DOWN, ENTER, ESCAPE, LEFT, PATIENCE, Terminal, until

from .hosting import SKIP_PRELOADING, latest, saved, stored_member


def wait_for(screens, *texts):
    for screen in screens:
        screen.wait_until(lambda screen=screen: all(text in screen.text for text in texts))


def wait_for_last_line(screen):
    screen.wait_until(lambda: "? help" in screen.text.splitlines()[-1])


def test_a_whole_game_of_lizards(host, home):
    match = new_match(LIZARD)
    table = host("lizard", "--resume", saved(home, match))
    ana, ben = screens = [table.terminal(name, "no-animation") for name in ("Ana", "Ben")]
    while not match.result:
        wait_for(screens, f"Round {match.state.round}", "pick a card")
        ben.send("2")
        ana.send("1")
        match.play(1, Pick("snail"))
        match.play(0, Pick("butterfly"))
        wait_for(screens, "Game over" if match.result else "Enter next round")
        for screen in screens:
            screen.send(ENTER)
    wait_for(screens, f"{match.setup.names[match.result.winners[0]]} wins")


def test_each_screen_has_its_own_size_colors_and_hand(host, home):
    match = chameleons(piece(hand=[hide("green")]))
    table = host("chameleon", "--resume", saved(home, match))
    ana = table.terminal("Ana", size=(120, 40), flags=["-o", "SendEnv=COLORTERM"])
    ben = table.terminal("Ben", "ascii", env={"TERM": "linux"})
    for screen in (ana, ben):
        wait_for_last_line(screen)
    assert b"38;2;" in ana.output and not ana.output.isascii()
    assert b"38;2;" not in ben.output and b"38;5;" not in ben.output and ben.output.isascii()
    assert "Hide" in ana.text and "Hide" not in ben.text

    ben.resize(100, 32)
    wait_for_last_line(ben)


def test_a_size_that_is_claimed_among_the_keys_does_not_get_around_the_limit(lizards):
    ana = lizards().terminal("Ana")
    wait_for_last_line(ana)
    ana.send("\x1b[48;150;400;1500;4000t", "1")
    ana.wait_for("Waiting for Ben")
    ana.send("q")
    ana.wait_for("Settings")
    assert max(map(int, re.findall(rb"\x1b\[(\d+);\d+H", ana.output))) <= limits.ROWS


def test_the_terminal_is_put_back_however_the_screen_ends(lizards):
    table = lizards()
    screens = []
    for _ in range(2):
        screens.append(table.terminal("Ana"))
        screens[-1].wait_for("Ana, pick a card")
    taken_over, killed = screens
    assert taken_over.wait_for_exit() == 1
    assert taken_over.restored and b"taken this seat over" in taken_over.output

    [screen] = table.children()
    os.kill(screen, signal.SIGKILL)
    assert killed.wait_for_exit() == 1
    assert killed.restored

    closed = table.terminal("Ana")
    closed.wait_for("Ana, pick a card")
    table.type("quit")
    assert closed.wait_for_exit() == 1
    assert closed.restored and b"The host has closed the table" in closed.output


def choose(screen, *labels):
    """Each by its number in the list that shows it."""
    for label in labels:
        row = rf"(\d) +{label}"
        screen.wait_until(lambda: re.search(row, screen.text))  # noqa: B023
        screen.send(re.search(row, screen.text)[1])


def tap(screen, text, row=""):
    """On the text, in a row that also shows `row`."""

    def place():
        lines = enumerate(screen.text.splitlines(), 1)
        return next(((line.index(text) + 1, y) for y, line in lines if text in line and row in line), None)

    screen.wait_until(place)
    screen.send("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m".format(*place()))


def test_an_invitation_is_marked_only_when_enter_would_open_it(club):
    server = club()
    ben, ana = server.terminal("Ben", "no-animation"), server.join("Ana")
    ben.wait_for("There are none yet")
    ana.ask("new chameleon me, Ben with no clock", "actions> ")
    ben.wait_for("Invited")
    assert "► Chameleon" not in ben.text
    ben.send(DOWN, DOWN)
    ben.wait_for("► Chameleon #1")


def test_an_evening_in_the_full_screen(club):
    server = club(screen_prelude="")
    ana, ben = (server.terminal(name, "no-animation") for name in ("Ana", "Ben"))
    wait_for([ana, ben], "2 here")
    ana.send("/", "q? [b]Chameleon[/b]", ENTER)
    wait_for([ana, ben], "Ana: q? [b]Chameleon[/b]")
    ana.send(ESCAPE)
    ana.wait_until(lambda: "Say" not in ana.text)

    choose(ana, "New table", "Life of a Chameleon")
    tap(ana, "Open seat")
    choose(ana, "Ben")
    ana.wait_for("Rated")
    ana.wait_for("[X] First player by lot")
    tap(ana, "Start")
    tap(ben, "Your turn ", row="Chameleon #1")
    choose(ben, "Go to the table")  # The lot falls on him.
    wait_for([ana, ben], "Objectives on offer", "/ talk")
    ana.send("/", "e e m 14 u q", ENTER)
    ben.wait_for("Ana says: e e m 14 u q")
    ana.wait_for("Ana: e e m 14 u q")
    assert latest(CHAMELEON).steps == []

    cleo = server.join("Cleo")
    cleo.ask("tables", "Table 1, Life of a Chameleon: Ana and Ben")
    ben.send("q")
    choose(ben, "Abandon", "Yes")
    ana.wait_for("VOTE")
    ana.send(ESCAPE)
    ana.wait_until(lambda: "Say" not in ana.text)
    ana.send("q")
    choose(ana, "Vote")
    tap(ana, "2 Agree")  # Its digit may be the one that asked the question, which does not answer it.
    wait_for([ana, ben], "New table", "table 1 has been abandoned")


def test_talk_that_is_open_when_its_table_closes_is_open_in_the_lobby(club):
    server = club()
    ben = server.join("Ben")
    ben.ask("new lizards me, Ana", "pick a card> ")
    ana = server.terminal("Ana")
    ana.wait_for("Lizards #1")
    ana.send(ENTER)
    choose(ana, "Go to the table")
    ana.wait_for("Ana, pick a card")
    ana.send("q")
    choose(ana, "Abandon", "Yes")
    ben.hear("Type agree")
    ana.send("/")
    ana.wait_for("Talk at table 1")
    ben.type("agree")
    wait_for([ana], "New table", "Talk in the lobby")  # The table's own last frame may bear that title too.
    ana.send("1 quick game?", ENTER)
    ben.hear("Ana says: 1 quick game?")
    ana.wait_for("Ana: 1 quick")
    assert ana.text.count("1 quick") == 1  # The dialog covers the lobby's own panel of talk.


def test_a_member_who_arrives_at_one_table_is_told_of_a_turn_at_another(club):
    server = club()
    first = server.join("Ana")
    first.ask("new lizards me, Ben", "pick a card> ")
    first.ask("new lizards me, Ben", "Table 2")
    server.terminal("Ana").wait_for("It is your turn at table 1.")


def test_a_members_theme_and_keys_are_remembered(club):
    server = club()
    first = server.terminal("Ana", "monochrome")
    choose(first, "Settings")
    tap(first, "Change the keys")
    choose(first, "Up")
    first.wait_for("Press the new key")
    first.send("k")
    first.wait_until(lambda: re.search("k +Go up", first.text))
    until(lambda: '"k"' in stored_member("Ana").settings)
    server.kill()

    again = club().terminal("Ana", flags=["-o", "SendEnv=COLORTERM"])
    again.wait_for("New table")
    again.send(DOWN)
    again.wait_for("Learn by playing")
    again.send("k")
    again.wait_for("Either game")
    assert b"38;2;" not in again.output


def place_of(screen, text):
    return next((y, line.index(text)) for y, line in enumerate(screen.text.splitlines()) if text in line)


def test_the_lobbys_actions_stay_put_and_its_cursor_stays_on_its_table(club):
    server = club()
    ana, ben = server.terminal("Ana"), server.join("Ben")
    ana.wait_for("There are none yet")
    ana.wait_for("Settings")
    actions = [place_of(ana, text) for text in ("1 New table", "Standings", "Settings", "Quit")]
    ben.ask("new lizards me, open", "pick a card> ")
    ana.wait_for("Lizards #1")
    ana.send(DOWN, DOWN)
    ana.wait_for("► Lizards #1")
    ben.ask("new lizards me, Ana", "Table 2")
    ana.wait_for("Lizards #2")
    ana.wait_for("► Lizards #1")
    assert place_of(ana, "Lizards #2") < place_of(ana, "Lizards #1")
    assert [place_of(ana, text) for text in ("1 New table", "Standings", "Settings", "Quit")] == actions


def test_the_lobby_gives_a_tables_whole_terms_and_every_seat_and_calls_away_only_who_is_not_connected(club):
    server = club()
    ben = server.join("Ben")
    ben.ask("new chameleon me, Cleo with equal turns", "Table 1")
    ben.ask("lobby", "Lobby>")
    ana = server.terminal("Ana", size=(80, 24))
    for text in ("Cleo away", "Here: Ben, Ana", "equal turns."):
        ana.wait_for(text)
    assert "Ben away" not in ana.text
    ana.resize(44, 30)
    wait_for_last_line(ana)
    ben.ask("new lizards me, open, open, Cleo", "Table 2")
    tap(ana, "Lizards #2")
    ana.wait_until(lambda: re.search(r"Ben.*open.*open.*Cleo", ana.text))


def test_on_a_phone_a_tap_shows_a_tables_position(club):
    server = club()
    ben = server.join("Ben")
    ben.ask("new lizards me, bot", "pick a card> ")
    ben.ask("new chameleon me, bot", "Table 2")
    ana = server.terminal("Ana", "ascii", size=(44, 30))
    tap(ana, "Lizards #1")
    ana.wait_for("O---")
    tap(ana, "Watch", row="Chameleon #2")
    ana.wait_until(lambda: "O---" not in ana.text and all(str(space) in ana.text for space in range(10, 20)))
    assert "New table" in ana.text


@pytest.mark.parametrize(("game", "in_view"), [("lizards", "O---"), ("chameleon", "19")])
def test_talk_leaves_the_game_in_view_keeps_its_draft_and_works_under_a_phones_keyboard(club, game, in_view):
    server = club()
    server.join("Ana").ask(f"new {game} me, bot", "Table 1(?s:.*)> ")
    ana = server.terminal("Ana", "ascii", size=(44, 30))
    tap(ana, "/ talk")
    ana.wait_for("Talk at table 1")
    assert in_view in ana.text
    ana.send("good lu")
    tap(ana, "Esc close")
    ana.wait_until(lambda: "Say" not in ana.text)
    ana.send("/")
    ana.wait_for("good lu")
    ana.resize(44, 15)
    ana.send("ck", ENTER)
    ana.wait_for("Ana: good luck")


def test_a_phone_reaches_the_clock_resigning_the_standings_and_finished_games(club):
    server = club()
    ben = server.join("Ben")
    ben.ask("new lizards me, Ana", "pick a card> ")
    ben.ask("snail", "Waiting for Ana")
    ana = server.terminal("Ana", "no-animation", size=(44, 30))
    tap(ana, "Enter sit down")
    tap(ana, "Go to the table")
    ana.wait_for("71h left")
    tap(ana, "Snail")
    ana.wait_for("next round")
    tap(ana, "q menu")
    tap(ana, "Resign")
    choose(ana, "Yes")
    ana.wait_for("Ben wins!")
    tap(ana, "Back to the lobby")
    ana.wait_for("New table")
    tap(ana, "Standings")
    ana.wait_until(lambda: re.search(r"Ben +1 +0 +0", ana.text))
    ana.send(ESCAPE)
    tap(ana, "Finished", row="Puzzles")
    ana.wait_for("Finished games")
    ana.send(ENTER)
    ana.wait_for("move 0")


def test_a_claim_is_refused_while_the_rival_plays_and_wins_once_he_has_resigned(club):
    news_stays_together = f"from tabletop_tui.tui import base_app; base_app._TOGETHER_SECONDS = {PATIENCE}"
    server = club(screen_prelude=f"{SKIP_PRELOADING}\n{news_stays_together}")
    ben, ana = server.join("Ben"), server.terminal("Ana", "no-animation")
    ben.ask("new lizards me, Ana, bot", "pick a card> ")
    ben.ask("snail", "Waiting for Ana")
    tap(ana, "Your turn ", row="Lizards #1")
    tap(ana, "Go to the table")
    ana.wait_for("Ana, pick a card")

    def claim():
        ana.send("q")
        tap(ana, "Time, and claim")
        ana.wait_for("2 Claim")
        ana.send(DOWN, ENTER)

    claim()
    ana.wait_for("nothing to claim")
    tap(ana, "Snail")
    ben.hear("Round 2")
    ben.type("resign")
    ben.type("yes")
    wait_for([ana], "ranks last", "A bot now plays for Ben")
    claim()
    choose(ana, "Yes")
    ana.wait_for("Ana wins!")


def test_a_window_that_is_too_small_goes_on_in_plain_mode_with_one_key(lizards):
    ana = lizards().terminal("Ana", size=(40, 20))
    ana.wait_for("Press p")
    ana.send("p")
    ana.wait_for("pick a card>")
    ana.send("say hello\n")
    ana.wait_for("Ana says: hello")
    ana.send("lobby\n")
    ana.wait_for("Lobby>")
    ana.resize(80, 24)
    ana.send("screen\n")
    choose(ana, "Tutorial", "Leaping Lizards")
    ana.wait_for("Pick the snail")


def test_a_guest_keeps_no_app_that_has_ended(lizards, home):
    count_apps = f"""
import gc, types
from tabletop_tui.club.guest.tui import apps
def collect():
    gc.collect()
    with open({str(home / "kept")!r}, "a") as kept:
        kept.write(str(sum(isinstance(each, apps.BaseApp) for each in gc.get_objects())))
apps.gc = types.SimpleNamespace(collect=collect)
"""
    ana = lizards(screen_prelude=count_apps).terminal("Ana")
    ana.wait_for("Ana, pick a card")
    ana.send("q")
    tap(ana, "Back to the lobby")
    ana.wait_for("Lizards #1")
    ana.send(ENTER)
    ana.wait_for("Ana, pick a card")
    assert (home / "kept").read_text() == "00"


def test_bare_reptile_games_starts_on_the_unfinished_game_and_escape_leads_back():
    put(new_match(LIZARD), "game.json")
    code = f"from tabletop_tui.tui import base_app; base_app._FIRST_FRAME_SECONDS = {PATIENCE}\n"
    code += "from tabletop_tui.cli.reptile_games import main; main()"
    with Terminal([sys.executable, "-c", code]) as terminal:
        terminal.wait_for("Unfinished: Ana, Ben")
        terminal.send(ENTER)
        terminal.wait_for("Esc games")
        assert "round 1" in terminal.text
        terminal.send(ESCAPE)
        terminal.wait_for("Unfinished: Ana, Ben")
        terminal.send(LEFT, ENTER)
        terminal.wait_for("New game")
        terminal.send("3")
        terminal.wait_for("Life of a Chameleon")
