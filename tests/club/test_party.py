"""`GAME host`: a party's own members, its folder, and how it closes and opens again."""

import base64
import errno
import hashlib
import json
import os
import re
import shlex
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from engine import record
from engine.game import Refusal
from engine.lizard.game import LIZARD
from tabletop_tui.club.host.party import EarlierParties
from tabletop_tui.club.server.folders import hosting_folder, parties_folder
from tabletop_tui.club.ssh.server import host_key
from tabletop_tui.storage import saves
from tabletop_tui.storage.folders import data_folder
from tests.engine.playouts import play_on
from tests.engine.positions import new_match
from tests.terminal import Terminal

from .hosting import launch, saved

OLD_PARTY = Path(__file__).parents[1] / "fixtures" / "party-1.0"
OLD_CODES = {"Ana": "jpih4zpkfhb4gw6rycd6", "Ben": "cdqmphn5n4hw6fecqw9y", "Spectators": "cmib85a7st7rx9jvmayk"}
PARTY_1_1 = OLD_PARTY.with_name("release-1.1") / "party"
CODES_1_1 = {
    "Ana": "xtt6xg4ekdnxxw9d82sv",
    "Ben": "cui8ji353i53rxadq5mm",
    "Dev": "ptf6bh6wsbjwkfax3yz5",
    "Spectators": "ktb9gkibtzq5hq3jj48s",
}


def advice(table):
    table.type("quit")
    table.wait_for_exit()
    command, *arguments = shlex.split(re.search(r"\w+-tui host .*", table.text)[0])
    return command.removesuffix("-tui"), *arguments[1:]


@pytest.fixture
def old_party(home):
    """As release 1.0 left it. Its file is named after the save's path and holds it, so both follow the save here."""
    save = Path(shutil.copy(OLD_PARTY / "race.json", home)).resolve()
    stored = json.loads(next(OLD_PARTY.glob("lizard-*.json")).read_text())
    hosting_folder().mkdir(parents=True)
    shutil.copy(OLD_PARTY / "host_key", hosting_folder())
    file = hosting_folder() / f"lizard-{hashlib.sha256(bytes(save)).hexdigest()[:24]}.json"
    file.write_text(json.dumps(stored | {"save": base64.b64encode(bytes(save)).decode()}))
    return save, file


def test_a_party_of_release_1_0_keeps_its_invitations_until_its_folder_is_deleted(host, old_party):
    save, file = old_party
    table = host("lizard", "--resume")
    assert table.codes == OLD_CODES and not file.exists()
    assert "SHA256:fb6D+rtkGtnY2X9QueKXivFEcGS6Ve/PTo/QXZ0J3Bs" in table.text
    table.join("Ben").ask("snail", "Ana dragonfly")
    late = table.ask("invite Dev", r"\w+@").removesuffix("@")
    advice(table)

    shutil.rmtree(parties_folder() / file.stem)
    anew = host("lizard", "--resume", save)
    for code in (*OLD_CODES.values(), late):
        assert anew.connect(code).wait_for_exit() == 255


def test_a_party_of_release_1_1_keeps_its_invitations_tables_and_talk(host):
    shutil.copytree(PARTY_1_1, data_folder())
    table = host("lizard", "--resume")
    assert table.codes == CODES_1_1 and "@games.example" in table.text
    assert not list(hosting_folder().glob("lizard-*"))
    ben = table.join("Ben")
    ben.ask("talk", "Ana sa[^:]+: Hurry up, Ben")
    ben.ask("ladybug", "Ana snail")
    ben.ask("join 2", "Life of a Chameleon: Dev and Ben(?s:.*)Ben[^\n]*3 actions> ")


def test_a_party_of_release_1_2_resumes(host):
    shutil.copytree(PARTY_1_1.parents[1] / "release-1.2" / "party", data_folder())
    table = host("lizard", "--resume")
    assert (table.codes["Ben"], table.codes["Spectators"]) == ("685hpjucj8qmhnt559qj", "ckbvurwsuezjv6idjib9")
    table.join("Ben").ask("ladybug", "Ana snail")


def test_invitations_that_were_withdrawn_as_release_1_1_taught_are_not_imported():
    shutil.copytree(PARTY_1_1, data_folder())
    next(hosting_folder().glob("*.json")).unlink()
    with pytest.raises(Refusal, match="No hosted game"):
        EarlierParties().latest_unfinished(LIZARD)


def test_an_import_that_is_cut_short_is_made_again(monkeypatch):
    shutil.copytree(PARTY_1_1, data_folder())
    with monkeypatch.context() as full, pytest.raises(Refusal, match="no space left"):
        full.setattr(os, "rename", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
        EarlierParties().latest_unfinished(LIZARD)
    assert EarlierParties().latest_unfinished(LIZARD)[1].parent == saves.folder(LIZARD)


def test_an_old_party_waits_for_a_save_that_is_away(old_party, home):
    save, file = old_party
    away = save.rename(home / "away.json")
    EarlierParties()
    assert file.exists()
    away.rename(save)
    assert EarlierParties().latest_unfinished(LIZARD) == (LIZARD, save)


def test_invitations_belong_to_one_game_in_one_file(old_party, home):
    save, file = old_party
    match, parties = record.load(LIZARD, save.read_bytes()), EarlierParties()
    assert parties.folder_of(match, save) == parties_folder() / file.stem
    assert parties.folder_of(new_match(LIZARD, seed=2), save) is None
    assert parties.folder_of(match, home / "copy.json") is None
    assert parties.latest_unfinished(LIZARD) == (LIZARD, save)
    saved(home, play_on(match), save.name)
    with pytest.raises(Refusal, match="No hosted game"):
        parties.latest_unfinished(LIZARD)


def test_damaged_files_are_named_and_left_alone(old_party):
    save, file = old_party
    for damaged in hosting_folder().iterdir():
        damaged.write_text('{"seats": {"0": ""}, "spectators": ""}')
    with pytest.raises(Refusal, match=r"lizard-\w+\.json.*damaged"):
        EarlierParties().folder_of(record.load(LIZARD, save.read_bytes()), save)
    with pytest.raises(Refusal, match="host_key is damaged"):
        host_key()
    assert file.exists()


def test_a_party_takes_in_a_late_friend_and_switches_games(host, lizards):
    table = lizards()
    ana, watcher = table.join("Ana"), table.join("Spectators")
    table.codes["Dev"] = table.ask("invite Dev", r"\w+@").removesuffix("@")
    dev = table.join("Dev")
    dev.ask("new chameleon Dev, Ana", "Life of a Chameleon: Dev")
    ana.ask("join 2", "Waiting for Dev")
    watcher.ask("watch 2", "Life of a Chameleon")
    table.ask("who", "Table 2, Life of a Chameleon:\n1. Dev: here")

    again = host(*advice(table))
    assert again.codes == table.codes
    assert "Life of a Chameleon" in again.join("Dev").text


def test_the_spectators_line_has_no_seat_and_no_talk(lizards):
    table = lizards()
    ana, watcher = table.join("Ana"), table.join("Spectators")
    ana.ask("new lizards me, open", "Table 2")
    watcher.ask("watch 2", "You are watching")
    ana.ask("say between us", "Ana says")
    for line in ("say hello", "join 2", "new lizards bot, bot", "bot 2", "talk", "abandon"):
        watcher.ask(line, "only watches")
    assert "between us" not in watcher.text and "hello" not in ana.text


def test_a_partys_invitations_reach_neither_the_club_nor_another_party(lizards, club):
    one, other, server = lizards(), lizards(), club()
    for place, code in ((other, one.codes["Ana"]), (server, one.codes["Ana"]), (one, server.codes["Ana"])):
        assert place.connect(code).wait_for_exit() == 255
    one.join("Ana").ask("tables", "Table 1.*\n[^\n]*> ")


def test_the_hosts_quit_starts_no_rematch_and_promises_nothing_after_a_finished_game(host, home):
    table = host("lizard", "--resume", saved(home, play_on(new_match(LIZARD))))
    ana, ben = table.join("Ana"), table.join("Ben")
    ana.type("rematch")
    ben.expect("Ana wants a rematch")
    command = advice(table)
    ben.wait_for_exit()
    assert "Thank you for playing" in ben.text and "resumed" not in ben.text
    assert "rematch has begun" not in table.text and len(saves.each(LIZARD)) == 1
    assert host(*command).codes == table.codes


def test_a_kill_as_a_rematch_begins_loses_no_invitation(host, home):
    die = "import os; from tabletop_tui.club.server.club import Club; Club._renumber = lambda *_: os._exit(9)"
    table = host("lizard", "--resume", finished := saved(home, play_on(new_match(LIZARD))), prelude=die)
    table.join("Ana").type("rematch")
    assert table.wait_for_exit() == 9
    [rematch] = saves.folder(LIZARD).glob("*.json")
    assert EarlierParties().latest_unfinished(LIZARD) == (LIZARD, finished)
    assert host("lizard", "--resume", rematch).codes == table.codes


def test_a_game_that_is_rescued_at_quit_is_the_one_that_is_resumed(host, home):
    table = host("lizard", "--players", "Ana,Ben", "--save", home / "race.json")
    ana = table.join("Ana")
    stale = (home / "race.json").read_bytes()
    (home / "race.json").write_bytes(stale + b" ")  # As with a full disk, nothing more can be saved there.
    ana.ask("snail", "The host could not save the game")
    *_, spare = advice(table)
    assert table.wait_for_exit() == 1 and f"It is kept in {spare}" in table.text

    again = host("lizard", "--resume")
    assert again.codes == table.codes
    again.join("Ben").ask("ladybug", "Ana snail")


def test_a_proposal_to_finish_is_withdrawn_while_a_voter_is_away(host):
    ana = host("chameleon", "--players", "Ana,Ben", "--seed", 1).join("Ana")
    ana.ask("finish\nyes", "Waiting for Ben \\(away\\)")
    ana.ask("withdraw", "withdr(?s:.*)Ana[^\n]*> ")


def test_the_host_plays_in_the_terminal_that_hosts(home):
    with Terminal(launch("lizard", "--players", "Ana,Ben", "--port", 0), size=(120, 40)) as terminal:
        terminal.wait_for("Type who")
        terminal.send("play ana, plain\n")
        terminal.wait_for("pick a card>")
        terminal.send("snail\n")
        terminal.wait_for("Waiting for Ben")
        terminal.send("\x03")  # It ends her screen, and not everyone's evening.
        terminal.wait_for("back at the host's prompt")
        terminal.send("play Ben\n")
        terminal.wait_for("Ben, pick a card")
        terminal.process.terminate()
        terminal.wait_for_exit()
        assert terminal.restored and b"snail\r\n" not in terminal.output


def test_a_line_that_ends_with_a_carriage_return_alone_is_answered_at_once(lizards):
    ana = lizards().join("Ana")
    ana.process.stdin.write(b"snail\r")
    ana.process.stdin.flush()
    ana.expect("Ana picked a card")


def test_ctrl_c_ends_a_guests_plain_mode_when_the_host_runs_in_the_background(lizards):
    ana = lizards(prelude="import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)").terminal("Ana", "plain")
    ana.wait_for("pick a card>")
    ana.send("\x03")
    assert ana.wait_for_exit() == 130


def test_a_renewed_invitation_keeps_the_seat_and_the_old_one_stays_dead(host, lizards):
    table = lizards()
    old = table.codes["Ben"]
    new = table.ask("renew ben", r"\w+(?=@)")
    table.kill()
    again = host("lizard", "--resume")
    assert again.codes["Ben"] == new != old
    assert "Ben, pick a card" in again.join("Ben").text
    assert again.connect(old).wait_for_exit() == 255
