"""Runs every benchmark, or those named, and prints Markdown tables. It needs Linux."""

import os
import subprocess
import sys
import tempfile

from . import keys, long_games, peers, puzzles, reviews, speech, targets

SUITES = {
    "targets": targets.run,
    "long-games": long_games.run,
    "speech": speech.run,
    "keys": keys.run,
    "reviews": reviews.run,
    "puzzles": puzzles.run,
    "hosting": lambda commands: subprocess.run([sys.executable, "-m", "benchmarks.hosting"], check=True),
}


def main():
    names = sys.argv[1:] or SUITES
    if unknown := set(names) - set(SUITES):
        sys.exit(f"There is no suite {unknown.pop()}: choose from {', '.join(SUITES)}.")
    commands = peers.ours()
    for name in names:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
            print(f"\n## {name}\n", flush=True)
            SUITES[name](commands)


main()
