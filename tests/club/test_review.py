"""The review and its exercises over ssh."""

from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from tests.engine.positions import ANA, new_match, play
from tests.terminal import ENTER

from .hosting import saved
from .test_screens import wait_for


def test_a_guest_learns_from_their_own_mistakes_and_comes_back_to_the_rematch(host, home):
    """Ana has finished early when she had the better chances, and only her last chance is left."""
    match = new_match(CHAMELEON)
    while match.state.scare:
        play(match, match.moves(ANA)[0])
    play(match, m.ProposeFinish(), m.Vote(True), m.EndTurn())
    table = host("chameleon", "--resume", saved(home, match))
    ana, ben = table.terminal("Ana", "no-animation"), table.join("Ben")
    steps = [
        ("Ana's last chance", "e"),
        ("Review the game", "2"),
        ("Costliest turns", "r"),
        ("Find a better way", "e"),
        ("anyway", "1"),
        ("Try it again", ENTER),
        ("Rematch", "1"),
    ]
    for text, key in steps:
        wait_for([ana], text)
        ana.send(key)
    ben.expect("Ana wants a rematch")
    ben.ask("review", "Round 1, Ana. It gave away")
    ben.ask("learn", "no costly turn of yours")
