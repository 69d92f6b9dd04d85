"""Games between OpenSSH clients, in plain mode."""

import os
import re
import signal

from chameleon_tui.plain.actions import phrase
from engine import record
from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from tabletop_tui.storage import saves
from tests.engine.playouts import Chooser, dealt, decisions, play_on
from tests.engine.positions import chameleons, new_match
from tests.terminal import until

from .hosting import described, make, running, saved


def stored(game, path):
    return record.load(game, path.read_bytes())


def play_out(clients, match):
    choose = Chooser(0)
    while match.deciders:
        make(clients, match, *choose(match))
    for client in clients:
        client.expect("Game over")


def mid_scare():
    match = dealt(CHAMELEON, 0)
    next(step for step in decisions(match) if match.state.decision == "scare")
    return match


def test_a_whole_game_of_lizards_and_a_rematch_that_outlasts_the_host(host, home):
    table = host("lizard", "--players", "Ana,Ben", "--seed", 1, "--save", home / "race.json")
    ana, ben = clients = [table.join("Ana"), table.join("Ben")]
    match = new_match(LIZARD, seed=1)
    play_out(clients, match)
    table.expect(f"Game over: {match.setup.names[match.result.winners[0]]} wins")
    ben.ask("replay", f"move 0 of {len(match.steps)}> ")
    ben.ask("menu", "The replay is closed")

    ana.type("rematch")
    ben.expect("Ana wants a rematch")
    ben.type("rematch")
    match = match.rematch()
    for client in clients:
        client.expect("Round 1")
    make(clients, match, 1, Pick("snail"))
    table.type("quit")
    assert table.wait_for_exit() == 0
    assert stored(LIZARD, home / "race.json").result

    again = host("lizard", "--resume")
    assert again.codes == table.codes
    again.connect("Ben").expect("round 1.*(?s:.*)Waiting for Ana \\(away\\)> ")


def test_a_whole_game_of_chameleon(host, home):
    match = dealt(CHAMELEON, 0)
    table = host("chameleon", "--resume", saved(home, match))
    clients = [table.join("Ana"), table.join("Ben")]
    play_out(clients, match)
    for client in clients:
        client.type("quit")
        assert client.wait_for_exit() == 0
    table.process.terminate()
    assert table.wait_for_exit() == 128 + signal.SIGTERM
    assert stored(CHAMELEON, home / "game.json").state == match.state


def test_hints_undo_and_finishing_early(host, home):
    match = chameleons(bugs={13: "red"})
    table = host("chameleon", "--resume", saved(home, match))
    ana, ben = clients = [table.join("Ana"), table.join("Ben")]
    hinted = ana.ask("hint", "Type: .*\n").removeprefix("Type: ").strip()
    assert hinted in map(phrase, match.moves(0))
    ben.ask("hint", "There is nothing to decide: it is up to Ana")

    make(clients, match, 0, m.Walk(14))
    ben.ask("undo", "the last move was Ana's")
    ana.ask("undo", "3 actions> ")
    ana.ask("redo", "2 actions> ")

    make(clients, match, 0, m.ProposeFinish())
    ben.expect("finish early, yes or no> ")
    make(clients, match, 1, m.Vote(True))
    play_out(clients, match)


def test_a_move_out_of_turn_or_by_a_spectator_is_refused(host, home):
    match = new_match(CHAMELEON)
    table = host("chameleon", "--resume", saved(home, match))
    walk = phrase(next(move for move in match.moves(0) if isinstance(move, m.Walk)))
    table.join("Ben").ask(walk, "Ana's turn|not your|up to Ana")
    table.join("Spectators").ask(walk, "You are (only )?watching")
    table.ask("quit", "The table is closed")
    assert table.wait_for_exit() == 0
    assert stored(CHAMELEON, home / "game.json").steps == []


def test_picks_are_made_in_any_order_and_each_player_has_one(lizards):
    table = lizards()
    ana, ben = table.join("Ana"), table.join("Ben")
    ben.ask("snail", "Waiting for Ana> ")
    ben.ask("ladybug", "You have picked already")
    ana.ask("dragonfly", "Cards: Ana dragonfly, Ben snail")


def test_a_player_who_drops_in_a_scare_returns_to_it(host, home):
    match = mid_scare()
    seat = match.deciders[0]
    name = match.setup.names[seat]
    table = host("chameleon", "--resume", saved(home, match))
    clients = [table.join("Ana"), table.join("Ben")]
    prompt = re.search(".*> ", clients[seat].text)[0]
    assert prompt.startswith(name) and "scared" in clients[seat].text

    clients[seat].kill()
    table.expect(f"{name} has left")
    clients[1 - seat].hear(f"Waiting for {name} (away)> ")

    clients[seat] = table.join(name)
    assert prompt in clients[seat].text
    clients[1 - seat].expect(f"{name} is here")
    make(clients, match, seat, match.moves(seat)[0])


def test_the_newer_connection_takes_the_seat_over(lizards):
    table = lizards()
    ben, older = table.join("Ben"), table.join("Ana")
    newer = table.join("Ana")
    older.expect("A newer connection has taken this seat over")
    assert older.wait_for_exit() == 1
    table.expect("Ana has reconnected")
    newer.type("snail")
    ben.expect("Ana picked a card")
    assert "has left" not in ben.text + table.text


def test_a_killed_host_resumes_with_the_same_commands(host, home):
    table = host("lizard", "--players", "Ana,Ben", "--seed", 1, "--save", home / "race.json")
    ana = table.join("Ana")
    ana.ask("snail", "Waiting for Ben")
    until(lambda: stored(LIZARD, home / "race.json").steps)
    table.kill()
    assert ana.wait_for_exit() == 255

    # A newer game that was never hosted is not the one to bring back.
    saves.folder(LIZARD).mkdir()
    saved(saves.folder(LIZARD), play_on(new_match(LIZARD), limit=1))
    again = host("lizard", "--resume", same_port=True)
    assert (again.codes, again.port) == (table.codes, table.port)
    # The known_hosts file of the first visit is still in force, so the key is the same too.
    again.join("Ben", flags=["-o", "StrictHostKeyChecking=yes"]).ask("ladybug", "Cards: Ana snail, Ben ladybug")


def test_the_host_hands_a_seat_to_a_bot_and_back(host):
    table = host("chameleon", "--players", "Ana Lu,Ben", "--seed", 1)
    ben = table.join("Ben")
    table.ask("bot Cleo", "Name the player: Ana Lu or Ben")
    table.ask("bot ana lu perfect", 'There is no bot level "perfect"')
    table.ask("back Ben", "No bot plays for Ben")
    table.ask("who", "1. Ana Lu: away.\n2. Ben: here.\nWatching: 0.\nWaiting for Ana Lu \\(away\\)")

    table.ask("bot ana lu easy", "A bot now plays for Ana Lu")
    ben.expect("A bot now plays for Ana Lu(?s:.*)Ben's turn")
    table.ask("back 1", "A bot no longer plays for Ana Lu")
    table.ask("bot 1", "A bot now plays for Ana Lu")
    table.join("Ana Lu").ask("who", "Ana Lu: here.\nBen: here.\nWatching: 0")
    table.expect("A bot no longer plays for Ana Lu")


def test_the_bell_rings_at_your_turn_unless_it_is_off(host):
    table = host("lizard", "--players", "Ana,Ben,Cleo,bot", "--seed", 1)
    ana, ben, cleo = table.join("Ana"), table.join("Ben", "no-bell"), table.join("Cleo")
    ana.ask("snail", "Waiting for")
    ben.ask("snail", "Waiting for")
    assert "\a" not in ana.text
    cleo.type("snail")
    for client in (ana, ben):
        client.expect("Round 2")
    assert (ana.text.count("\a"), ben.text.count("\a")) == (1, 0)


def test_input_may_come_before_the_screen_and_its_end_leaves_the_table(lizards, home):
    (home / "typed").write_text("snail\nwho\n")
    table = lizards()
    with (home / "typed").open() as typed:
        ana = table.connect("Ana", stdin=typed)
    assert ana.wait_for_exit() == 0
    assert "Ana picked a card" in ana.text and "Ben: away" in ana.text


def test_bots_think_in_a_process_that_the_game_can_lose_and_that_ends_with_the_host(host):
    table = host("chameleon", "--players", "bot:easy,Ben,Cleo", "--seed", 1)
    watcher = table.join("Spectators")
    until(lambda: "Waiting for Ben" in watcher.text)
    os.kill(max(table.children(), key=lambda pid: int(described(pid, "nice"))), signal.SIGKILL)

    table.type("bot Ben easy")
    watcher.expect("Waiting for Cleo")
    table.type("bot Cleo easy")
    watcher.expect("Bot's turn")
    processes = table.children()
    table.kill()
    until(lambda: not any(map(running, processes)))


def test_over_ssh_a_half_typed_line_is_shown_again_after_talk(host, home):
    table = host("chameleon", "--resume", saved(home, chameleons()))
    ben, ana = table.join("Ben"), table.terminal("Ana", "plain")
    ana.wait_for("3 actions>")
    ana.send("move 18")
    ana.wait_for("> move 18")
    ben.type("say hello")
    ana.wait_until(lambda: re.search(r"Ben says: hello\s+Ana.*> move 18\s*$", ana.text))
    ana.send("\x7f4\r")
    ana.wait_for("Ana moved to 14.")
