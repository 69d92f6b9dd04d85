"""Two games that differ only in Ben's secrets must look the same to everyone else, byte for byte."""

from engine.chameleon import moves as m
from engine.lizard.game import LIZARD
from engine.lizard.moves import Pick
from tests.engine.positions import chameleons, claim, hide, mine, new_match, piece

from .hosting import make, saved

NAMES = ("Ana", "Ben", "Spectators")

# A full screen is drawn from what its process is sent, so that is recorded as well as what ssh prints.
_TAP = """
from tabletop_tui.club.ssh import link
from tabletop_tui.club.ssh import wire
sit, send = link.Link.sit, link.Link._send
def tapped_sit(self, place):
    self.tap = open({folder!r} + f"/{{(*place, 2)[0]}}.tap", "wb", 0)
    return sit(self, place)
def tapped_send(self, message):
    self.tap.write(wire.framed(message))
    send(self, message)
link.Link.sit, link.Link._send = tapped_sit, tapped_send
"""


def received(host, folder, match, moves, questions):
    """For each of NAMES, what its process was sent and what its ssh printed; and what the host printed."""
    folder.mkdir()
    table = host(match.game.key, "--resume", saved(folder, match), prelude=_TAP.format(folder=str(folder)))
    clients = [table.join("Spectators"), table.join("Ben")]
    clients[0].expect("> ")
    clients.append(table.join("Ana"))
    for client in clients[:2]:
        client.expect("> ")
    clients.reverse()
    for seat, move in moves:
        make(clients, match, seat, move)
        for client in clients:
            client.expect("> ")
    for client in clients:
        for question in questions:
            client.ask(question, "> ")
    table.ask("who", "Waiting for .*\n")
    return {
        "host": table.text.partition("Type who")[2],
        **{name: ((folder / f"{n}.tap").read_bytes(), clients[n].output) for n, name in enumerate(NAMES)},
    }


def assert_only_ben_can_tell(one, other):
    assert one["Ben"][0] != other["Ben"][0]
    for name in ("Ana", "Spectators", "host"):
        assert one[name] == other[name]


def test_a_pick_is_sent_to_nobody_else(host, home):
    one, other = (
        received(host, home / card, new_match(LIZARD), [(1, Pick(card))], ["board", "moves", "last", "replay"])
        for card in ("snail", "ladybug")
    )
    assert b"Ben picked a card" in one["Ana"][1]
    assert_only_ben_can_tell(one, other)


def test_a_hand_and_a_draw_are_sent_to_nobody_else(host, home):
    def game(held, drawn):
        """The deck is all of one card, which scripts the draw. The dice follow from the same seed."""
        ben = piece(11, "blue", stash="red", tableau=[claim("blue red")], hand=[hide(held)] * 2)
        match = chameleons(piece(hand=[hide("green")]), ben, achievement_deck=[hide(drawn)] * 2, active=1)
        moves = [(1, m.Place("red", mine())), (1, m.EndTurn())]
        result = received(host, home / held, match, moves, ["board", "hand", "moves", "hint", "last", "replay"])
        assert hide(drawn) in match.state.chameleons[1].hand
        return result

    assert_only_ben_can_tell(game("red", "blue"), game("blue", "red"))
