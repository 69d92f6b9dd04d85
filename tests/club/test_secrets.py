"""Two evenings that differ only in Ben's secrets must look the same to everyone else, byte for byte."""

import shutil

import pytest

from engine.chameleon import moves as m
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from tabletop_tui.club.server.folders import club_folder
from tests.engine.positions import chameleons, claim, hide, mine, new_match, piece

from .hosting import make, memory_of, saved

NAMES = ("Ana", "Ben", "Spectators")

# A full screen is drawn from what its process is sent, so that is recorded as well as what ssh prints.
_TAP = """
import time
from tabletop_tui.club import messages
from tabletop_tui.club.server import clock, visitor
send = visitor.Visitor.send
def tapped_send(self, message):
    with open({folder!r} + f"/{{self.member.name.replace('A spectator', 'Spectators')}}.tap", "ab") as tap:
        tap.write(messages.packed(message))
    send(self, message)
visitor.Visitor.send = tapped_send
time.time = lambda: 4e9
clock.monotonic = lambda: 0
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
        **{name: ((folder / f"{name}.tap").read_bytes(), clients[n].output) for n, name in enumerate(NAMES)},
    }


def assert_only_ben_can_tell(one, other):
    assert one.pop("Ben")[0] != other.pop("Ben")[0]
    assert one == other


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
        questions = ["board", "hand", "moves", "hint", "last", "replay", "tables"]
        result = received(host, home / held, match, moves, questions)
        assert hide(drawn) in match.state.chameleons[1].hand
        return result

    assert_only_ben_can_tell(game("red", "blue"), game("blue", "red"))


def test_a_pick_reaches_no_other_table_and_not_the_lobby(club, home):
    """Cleo plays at another table and then comes to watch. Ana sits with Ben, and goes to the lobby and back."""

    def evening(card):
        (folder := home / card).mkdir()
        server = club(prelude=_TAP.format(folder=str(folder)))
        ben = server.join("Ben")
        ben.ask("new lizards Ana, Ben", "pick a card> ")
        cleo = server.join("Cleo")
        cleo.ask("new lizards me, open", "pick a card> ")
        ben.ask(card, "Ben picked a card")
        ana = server.connect("Ana")
        ana.expect("It is your turn at table 1.(?s:.*?)Lobby> ")
        for line in ("tables", "who", "standings", "join 1", "board", "last", "review 1", "lobby", "review 1"):
            ana.ask(line, "> ")
        for line in ("tables", "watch 1", "board", "last", "hand"):
            cleo.ask(line, "> ")
        server.ask("who", "In the lobby: Ana")
        result = {name: ((folder / f"{name}.tap").read_bytes(), None) for name in ("Ana", "Ben", "Cleo")}
        result["printed"] = cleo.output, ana.output.partition(b"Table 1, ")[2], server.text.partition("Type who")[2]
        server.kill()
        shutil.rmtree(club_folder())
        return result

    assert_only_ben_can_tell(evening("snail"), evening("ladybug"))


def test_a_screens_memory_holds_no_secret(host, home, monkeypatch):
    monkeypatch.setenv("HOST_SECRET", "the host's own words")
    seed = "314159265358979323846264338327950288"
    table = host("lizard", "--players", "Ana,Ben", "--seed", seed, "--save", home / "race.json")
    ben = table.join("Ben")
    ben.ask("lobby", "Lobby> ")
    ben.ask("say for the lobby alone", "Ben says")
    [bens] = table.children()
    table.join("Ana")
    [anas] = set(table.children()) - {bens}
    if (held := memory_of(anas)) is None:
        pytest.skip("this system does not show a process's memory")
    key = next(home.rglob("host_key")).read_text().splitlines()[2]
    for secret in (seed, *table.codes.values(), key, "the host's own words", "race.json", "for the lobby alone"):
        assert secret.encode() not in held
    assert b"for the lobby alone" in memory_of(bens)
