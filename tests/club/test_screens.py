"""The full screen over ssh."""

import os
import re
import signal

from engine.lizard.game import LIZARD
from engine.lizard.moves import Pick
from tabletop_tui.club import limits
from tests.engine.positions import chameleons, hide, new_match, piece
from tests.terminal import ENTER

from .hosting import saved


def wait_for(screens, *texts):
    """Reads them all meanwhile, since an ssh whose output is not read passes on no keys."""

    def shown():
        for screen in screens:
            screen.read()
        return all(text in screen.text for screen in screens for text in texts)

    screens[0].wait_until(shown)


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
