"""How long plain mode takes to hear: espeak-ng at 175 words a minute, a line at a time, as a screen reader sends it."""

import os
import re
import subprocess
import sys
import tempfile
import wave
from collections import defaultdict
from functools import cache
from statistics import median

SEEDS = range(101, 107)
QUESTIONS = (
    *("board", "board all", "near", "objectives", "need", "food", "food as red", "where red", "route from 1 to 7"),
    *("decks", "status", "score", "recap"),
)


@cache
def _line_seconds(line):
    with tempfile.NamedTemporaryFile(suffix=".wav") as sound:
        subprocess.run(["espeak-ng", "-s", "175", "-w", sound.name, "--stdin"], input=line.encode(), check=True)
        with wave.open(sound.name) as spoken:
            return spoken.getnframes() / spoken.getframerate()


def seconds(text):
    return sum(_line_seconds(line.replace(">", " greater than")) for line in text.splitlines() if line.strip())


def _play(game, players, seed, verbose, questions):
    """Yields each kind of output, with the prompt that follows it. Ana takes every hint, or always the snail."""
    command = [sys.executable, "-m", f"{game}_tui", "--plain", "--players", players, "--seed", str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

        def ask(line):
            process.stdin.write(f"{line}\n".encode() if line else b"")
            said = b""
            while not said.endswith(b"> "):
                said += process.stdout.read(1 << 16) or sys.exit(f"{game} stopped after: {line}")
            return said.decode()

        ask("")
        said = ask(f"verbose {'on' if verbose else 'off'}")
        if questions:
            yield "`board` at the opening", ask("board")
        while "Game over" not in said:
            move = "snail" if game == "lizard" else re.search("Type: (.*)", ask("hint"))[1]
            said = ask(move)
            if "1. Yes" in said:
                said = ask("yes")
            if "Game over" in said:
                yield "The last move, with the result", said
            elif move in ("end", "snail"):
                yield "From ending your turn to your next prompt", said
                yield "Of that, the prompt", said.rpartition("\n")[2]
                for question in questions:
                    yield f"`{question}`", ask(question)
            else:
                yield "A move of your own", said
        process.stdin.close()


def run(commands=None):
    tables = (("chameleon", "Ana,bot", QUESTIONS), ("chameleon", "Ana,bot,bot,bot", ()), ("lizard", "Ana,bot", ()))
    print("| Game | Output, with the next prompt | Brief: median | Longest | Verbose: median | Outputs |")
    print("| --- | --- | --- | --- | --- | --- |")
    for game, players, questions in tables:
        heard = defaultdict(lambda: {False: [], True: []})
        for verbose in (False, True):
            for seed in SEEDS:
                for kind, said in _play(game, players, seed, verbose, questions):
                    if questions or kind.startswith(("From", "Of that")):
                        heard[kind][verbose].append(seconds(said))
        for kind, times in heard.items():
            brief, full = times[False], times[True]
            figures = f"{median(brief):.1f} s | {max(brief):.1f} s | {median(full):.1f} s | {len(brief)}"
            print(f"| {game}, `{players}` | {kind} | {figures} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
        run()
