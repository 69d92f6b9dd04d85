"""Installed away from the checkout, as a user would, each command starts a game."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.terminal import Terminal

ROOT = Path(__file__).parent.parent
SHIPPED = ["engine", "tabletop_tui", "lizard_tui", "chameleon_tui", "pyproject.toml", "README.md", "LICENSE"]


def run(*command, cwd=None):
    subprocess.run([str(word) for word in command], cwd=cwd, check=True, capture_output=True)


def as_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    return next((source / "dist").glob("reptile_games-*.whl"))


def as_git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(
    "package",
    [as_wheel, pytest.param(as_git_url, marks=pytest.mark.skipif(not shutil.which("git"), reason="needs git"))],
)
def test_each_installed_command_starts_a_game(package, tmp_path):
    source, env = tmp_path / "source", tmp_path / "env"
    source.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    run(sys.executable, "-m", "venv", "--without-pip", env)
    run(sys.executable, "-m", "pip", "--python", env / "bin/python", "install", "--no-compile", package(source))
    shutil.rmtree(source)
    assert (Path(sysconfig.get_path("purelib", vars={"base": env})) / "engine").is_dir()

    for command, sight in (("lizard-tui", "Ana may look"), ("chameleon-tui", "Objectives on offer")):
        words = [env / "bin" / command, "--players", "Ana,Ben", "--seed", "1"]
        with Terminal(words, env={"PYTHONPATH": None}, cwd=tmp_path) as terminal:
            terminal.wait_for(sight)
            terminal.send("?")
            terminal.wait_for("Reading the screen")
