"""The review and its exercises over ssh."""

from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from tests.engine.positions import ANA, new_match, play
from tests.terminal import ENTER

from .hosting import saved
from .test_screens import wait_for


def test_guests_learn_from_their_mistakes_and_come_back_to_the_rematch(host, home):
    """Ana has finished early when she had the better chances, and only the last chance is left."""
    match = new_match(CHAMELEON)
    while match.state.scare:
        play(match, match.moves(ANA)[0])
    play(match, m.ProposeFinish(), m.Vote(True), m.EndTurn())
    table = host("chameleon", "--resume", saved(home, match))
    ben, ana = table.terminal("Ben", "no-animation"), table.join("Ana")
    ana.expect("last chance> ")
    ana.ask("end", "Type rematch")

    ana.ask("review", "Type learn")
    ana.ask("learn", "Find a better way")
    ana.ask("end", "anyway")
    ana.ask("yes", "best line!|than before")
    ana.ask("end", "Type rematch")

    for text, keys in ("Review the game", "2"), ("Costliest turns", "r"), ("Find a better way", "e"):
        wait_for([ben], text)
        ben.send(keys)
    for text in ("anyway", "Try it again"):
        wait_for([ben], text)
        ben.send("1" if text == "anyway" else ENTER)
    wait_for([ben], "Rematch")
    ben.send("1")
    ana.expect("Ben wants a rematch")
