"""Whole games as recorded. What follows each prompt is typed again; `--snapshot-update` records the answers anew."""

import re
from pathlib import Path

import pytest

from .talk import command

FOLDER = Path(__file__).with_name("transcripts")
GAMES = {
    "lizard-game": ["--seed", 5, "--components", FOLDER / "tiles.toml"],
    "lizard-tutorial": ["tutorial"],
    "chameleon-game": ["--players", "Ana,Ben", "--seed", 5, "--components", FOLDER / "cards.toml"],
    "chameleon-tutorial": ["tutorial"],
}


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_told_as_recorded(name, request):
    path = FOLDER / f"{name}.txt"
    talk = command(name.partition("-")[0], *GAMES[name], script=re.findall(r"> (.*)", path.read_text()))
    if request.config.getoption("--snapshot-update"):
        path.write_text(talk.text)
    assert talk.text == path.read_text()
    assert (talk.status, talk.error) == (0, "")
    assert "\nGame over" in talk.text
    assert re.fullmatch(r"[ -~\n]*", talk.text)
