"""Evenings at the club, with OpenSSH's client in plain mode."""

import re
import shutil
from pathlib import Path

from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from tabletop_tui.cli.reptile_games import main
from tabletop_tui.club.server.folders import club_folder
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import data_folder
from tests.engine.playouts import Chooser
from tests.terminal import until

from .hosting import SKIP_PRELOADING, files, latest, make

FIXTURES = Path(__file__).parents[1] / "fixtures"
ON_A_MONDAY = f"""{SKIP_PRELOADING}
import datetime, sys
class Date(datetime.date):
    today = staticmethod(lambda: datetime.date(2027, 1, 4))
for name, module in sys.modules.items():
    if name.startswith("tabletop_tui") and vars(module).get("date") is datetime.date:
        module.date = Date
"""


def race(clients, match):
    choose = Chooser(0)
    while match.deciders:
        make(clients, match, *choose(match))


def test_three_members_talk_play_both_games_take_in_a_fourth_lose_one_and_go_on(club, capsys):
    server = club()
    ana, ben, cleo = friends = [server.join(name) for name in ("Ana", "Ben", "Cleo")]
    ana.ask("who", "Ana: in the lobby.\nBen: in the lobby.\nCleo: in the lobby.")
    ana.type("say Lizards first?")
    for friend in friends:
        friend.hear("Ana says: Lizards first?")

    ana.ask("new lizards Ana, ben, open", "Leaping Lizards: Ana")
    ben.hear("Ana has a seat for you at table 1")
    cleo.ask("tables", "Table 1, Leaping Lizards: Ana, Ben and an open seat; round 1")
    for friend in (ben, cleo):
        friend.ask("join 1", "pick a card> ")
    ben.type("say I don't know: snail?")
    cleo.hear("Ben says: I don't know: snail?")
    match = latest(LIZARD)
    assert (match.setup.names, match.steps) == (("Ana", "Ben", "Cleo"), [])
    race(friends, match)
    winner = match.setup.names[match.result.winners[0]]
    ana.expect("Game over")
    ana.ask("standings", f"Leaping Lizards:\n{winner}, 1 game: 1 won")

    assert main(["club", "invite", "Dev"]) == 0
    server.codes["Dev"] = re.fullmatch(rf"Dev: ssh -p {server.port} (\w+)@127.0.0.1\n", capsys.readouterr().out)[1]
    dev = server.join("Dev")
    dev.ask("finished", f"Game 1, Leaping Lizards: Ana, Ben and Cleo. {winner} won")
    dev.ask("review 1", f"move 0 of {len(match.steps)}> ")
    dev.ask("menu", "Lobby> ")
    dev.ask("new chameleon Cleo, Ana, Ben, me with no clock", "Waiting for Cleo")
    for friend in friends:
        friend.ask("join 2", "Life of a Chameleon: Cleo")

    assert main(["club", "remove", "cleo"]) == 0
    assert cleo.wait_for_exit() == 1 and "Your invitation has been withdrawn" in cleo.text
    assert server.connect("Cleo").wait_for_exit() == 255
    ana.expect("Cleo has left")
    ana.ask("bot Cleo easy", "It is up to Ben and Dev")
    for friend in (ben, dev):
        friend.expect("Ana proposes to let an easy bot play for Cleo. The game would count for nobody. Type agree")
        friend.type("agree")
    ana.expect("A bot now plays for Cleo(?s:.*)Ana[^\n]*> ")
    assert latest(CHAMELEON).deciders == (1,)
    assert not saves.each(LIZARD) and not saves.each(CHAMELEON)  # None is among the operator's own.


def test_a_killed_club_comes_back_with_every_acknowledged_move(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben", "no-bell")
    ana.ask("say before the kill", "Ana says")
    ana.ask("new lizards Ana, Ben", "pick a card> ")
    ben.ask("join 1", "pick a card> ")
    race([ana, ben], match := latest(LIZARD))
    for friend in (ana, ben):
        friend.expect("Game over")
        friend.type("rematch")
    ben.expect("Round 1")
    make([ana, ben], match := match.rematch(), 1, Pick("snail"))
    server.kill()

    again = club(same_port=True)
    assert (again.port, again.codes) == (server.port, server.codes)
    cleo = again.join("Cleo", flags=["-o", "StrictHostKeyChecking=yes"])
    assert "Ana says: before the kill" in cleo.text
    cleo.ask("tables", "Ana and Ben; round 1.* Waiting for Ana.")
    cleo.ask("standings", "1 game")
    ana, ben = again.join("Ana"), again.join("Ben")
    ana.ask("ladybug", "Ben snail")
    ben.ask("bell", "The bell is on")


def test_a_move_is_not_shown_before_the_disk_has_it(club):
    slow_disk = (
        "import time; from tabletop_tui.storage.save_file import SaveFile; write = SaveFile.write\n"
        "SaveFile.write = lambda file, data: time.sleep(0.2) or write(file, data)"
    )
    server = club(prelude=slow_disk)
    ana = server.join("Ana")
    ana.ask("new lizards Ana, Ben", "pick a card> ")
    ana.ask("snail", "Ana picked a card")
    server.kill()
    assert len(latest(LIZARD).steps) == 1


def test_a_table_sleeps_and_its_bots_play_on_to_a_members_turn(club):
    server = club()
    ana = server.join("Ana")
    ana.type("new chameleon bot:easy, Ben, me\nlobby")
    ana.expect("Table 1(?s:.*)Lobby> ")
    until(lambda: not list(club_folder().rglob("*.json.lock")))
    assert latest(CHAMELEON).deciders == (1,)
    ben = server.connect("Ben")
    ben.expect("It is your turn at table 1")
    ben.ask("tables", "Your turn")
    ben.ask("join 1", "Ben[^\n]*> ")
    ben.kill()
    assert "Table 1." in server.join("Ben").text  # Straight back to it.


def test_a_damaged_save_or_a_fault_touches_no_other_table(club):
    fault = (
        "from tabletop_tui.session.table import Table; play = Table.play\n"
        "Table.play = lambda table, seat, move: 1 / 0 if move.creature == 'dragonfly' else play(table, seat, move)"
    )
    server = club(prelude=fault)
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards me, Cleo", "pick a card> ")
    ana.ask("lobby", "Lobby> ")
    until(lambda: not list(club_folder().rglob("*.json.lock")))
    files(LIZARD)[0].write_text("{")
    ben.ask("new lizards me, bot", "pick a card> ")

    ana.ask("join 1", "The save of table 1 cannot be opened")
    server.expect("Table 1: Cannot use .*json")
    ana.ask("new lizards me, bot", "pick a card> ")
    ana.ask("dragonfly", "Table 3 was stopped by a fault of ours")
    ana.ask("join 3", "pick a card> ")
    ben.ask("snail", "Round 2")
    assert ".json" not in ana.text


def test_a_given_seat_can_be_declined_and_is_then_open(club):
    server = club()
    ana, ben, cleo = (server.join(name) for name in ("Ana", "Ben", "Cleo"))
    ana.ask("new lizards Ana, Ben", "pick a card> ")
    ana.ask("decline 1", "You are playing at table 1 already")
    cleo.ask("join 1", "no open seat")
    ben.ask("decline 1", "You have declined")
    ana.expect("Ben has declined the seat")
    cleo.ask("join 1", "Cleo, pick a card> ")
    ben.ask("join 1", "no open seat")
    ben.ask("watch 1", "You are watching")
    ana.ask("snail", "Waiting for Cleo> ")


def test_an_open_seat_is_announced_only_to_those_who_have_none(club):
    server = club()
    ana, ben, cleo = (server.join(name) for name in ("Ana", "Ben", "Cleo"))
    ana.type("new lizards me, Ben, open")
    cleo.hear("has an open seat")
    ben.ask("join 1", "pick a card> ")
    assert "has an open seat" not in ben.text


def test_a_bot_gives_the_seat_back_and_to_abandon_takes_everyone_who_has_played(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards Ana, Ben, open with no clock", "pick a card> ")
    ben.ask("join 1", "pick a card> ")
    ana.ask("bot Ben", "Ben is not away")
    ana.ask("bot", "It is up to Ben")
    ben.ask("disagree", "Ben does not agree")
    ben.ask("snail", "Waiting for")
    ben.ask("lobby", "Lobby> ")
    ana.ask("bot open seat", "A bot now plays for Open seat")
    ana.ask("bot Ben", "A bot now plays for Ben")
    ana.ask("snail", "Round 2")
    ben.ask("join 1", "Ben")
    ana.expect("A bot no longer plays for Ben")

    ben.ask("lobby", "Lobby> ")
    ana.ask("abandon", "Propose to abandon")
    ana.ask("yes", "It is up to Ben")
    ana.ask("snail", "Ana plays on, so the game is not abandoned")
    ana.ask("abandon\nyes", "It is up to Ben")
    ben.ask("join 1", "Ana proposes to abandon this game")
    ben.type("agree")
    for friend in (ana, ben):
        friend.expect("table 1 has been abandoned")
        friend.ask("tables", "There are no tables")
    ana.ask("standings", "No game has counted yet")


def test_a_member_is_told_where_a_bot_plays_for_them_and_where_their_vote_is_wanted(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    ben.ask("new lizards me, Ana", "pick a card> ")
    ben.ask("lobby", "Lobby> ")
    ana.ask("join 1", "pick a card> ")
    ana.ask("abandon\nyes", "It is up to Ben")
    ana.ask("new lizards me, Ben with no clock", "Table 2(?s:.*)pick a card> ")
    ana.type("bot")
    ben.hear("A bot plays for you at table 2")
    server.connect("Ben").hear("your turn at table 1. Your vote is wanted at table 1. A bot plays for you at table 2.")


def test_a_proposal_that_waits_only_for_a_removed_member_is_carried_out(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    ben.ask("new lizards me, Ana", "pick a card> ")
    ben.ask("lobby", "Lobby> ")
    ana.ask("join 1", "pick a card> ")
    ana.ask("abandon\nyes", "It is up to Ben")
    server.type("remove Ben")
    ana.hear("table 1 has been abandoned")


def test_to_propose_another_level_is_not_to_agree_to_the_first(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new chameleon me, Ben, Cleo with no clock", "Table 1")
    ben.ask("join 1", "Table 1. ")
    ana.ask("bot Cleo random", "a random bot play for Cleo. It is up to Ben")
    ben.ask("bot Cleo hard", "a hard bot play for Cleo. It is up to Ana")


def test_a_slow_player_is_told_that_the_others_are_waiting(club):
    server = club(REMINDER_SECONDS=0.05)
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards Ana, Ben", "pick a card> ")
    ana.type("snail")
    ben.hear("\aAna is waiting for you at table 1.")
    assert "waiting for you" not in ana.text


def test_talk_stays_where_it_was_said_and_is_never_a_move(club):
    server = club()
    ana, ben = server.join("Ana"), server.join("Ben")
    ana.ask("new lizards Ana, Cleo", "pick a card> ")
    ana.ask("say snail", "Ana says: snail")
    ben.ask("say hello, lobby", "Ben says")
    ben.ask("talk", "Ben says: hello, lobby")
    ana.ask("talk", "Ana says: snail")
    assert "snail" not in ben.text and "hello" not in ana.text and latest(LIZARD).steps == []
    ben.ask("watch 1", "Ana says: snail")


def test_the_tutorials_and_the_rules_are_in_the_lobby(club):
    ana = club().join("Ana")
    ana.ask("rules lizards", "1\\. ")
    ana.ask("tutorial", "Which game")
    ana.ask("2", "Lesson 1")
    ana.ask("menu", "Lobby> ")
    ana.ask("tutorial chameleon", "Lesson 1")
    ana.ask("lobby", "Lobby> ")


def test_solved_puzzles_are_each_members_own_and_outlast_the_server(club):
    server = club(screen_prelude=ON_A_MONDAY)
    ana = server.join("Ana")
    ana.ask("puzzle", "points this turn")
    while "Solved" not in ana.text:
        ana.type(ana.ask("hint", r"Type: .*\n")[6:].strip())
        ana.expect(r"(?s)(Cam \w+ |fled ).*> ")
    assert "Solved! Your run is 1 day." in ana.text
    ana.ask("lobby", "Lobby> ")
    ana.ask("puzzles", "Your run is 1 day")
    server.join("Ben").ask("puzzles", "No run of days")
    server.process.terminate()
    server.wait_for_exit()
    club(screen_prelude=ON_A_MONDAY).join("Ana").ask("puzzles", r"Today's puzzle, \w+, solved")
    assert not (data_folder() / "puzzles.json").exists()


def test_plain_mode_is_remembered_but_not_for_want_of_a_terminal(club):
    server = club()
    server.join("Ben").kill()
    server.terminal("Ana", "plain").wait_for("Lobby> ")
    server.terminal("Ana").wait_for("Lobby> ")
    server.terminal("Ben").wait_for("New table")


def test_a_backup_of_a_running_club_opens_in_another_place(club, home, monkeypatch):
    server = club()
    ana = server.join("Ana")
    ana.ask("new lizards Ana, Ben", "pick a card> ")
    ana.ask("snail", "Waiting for Ben")
    assert main(["club", "backup", str(home / "elsewhere" / "reptile-games")]) == 0
    server.kill()
    shutil.rmtree(data_folder())
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "elsewhere"))
    ben = club(same_port=True).join("Ben", flags=["-o", "StrictHostKeyChecking=yes"])
    ben.ask("join 1", "pick a card> ")
    ben.ask("ladybug", "Ana snail")


def test_a_club_of_the_first_schema_opens_whole(club):
    shutil.copytree(FIXTURES / "club-1", club_folder())
    ana = club().join("Ana")
    assert "Table 2." in ana.text and "Ben" in ana.text
    ana.ask("talk", "Your move")
    ana.ask("standings", "Leaping Lizards:\n.*1 game")
    ana.ask("bell", "The bell is on")
    ana.ask("lobby", "Shall we race(?s:.*)Lobby> ")
    ana.ask("review 1", "move 0 of")
    ana.ask("lobby", "Lobby> ")
    ana.ask("review", "move 0 of")
