"""Makes Chameleon's book of puzzles: `python -m benchmarks.puzzle_book`. A new book changes every day's puzzle."""

import argparse
from collections.abc import Iterable
from itertools import chain, zip_longest
from pathlib import Path

import msgspec

from engine.chameleon.puzzles import book
from engine.chameleon.puzzles.finder import Found, puzzles_in

GAMES = 2000
WEEKS = 208
OF_A_LEVEL = 250
MAX_PILE = 5
"""A space with more bugs is hard to read in a small window."""


def varied(puzzles: Iterable[Found], most: int, shift: float) -> list[Found]:
    """As even a share of each main idea as there is, with each idea spread out over the shelf."""
    by_idea: dict[str, list[Found]] = {}
    for found in puzzles:
        by_idea.setdefault(found.ideas[0], []).append(found)
    taken = set([found for found in chain(*zip_longest(*by_idea.values())) if found][:most])
    places = {}
    for number, idea in enumerate(sorted(by_idea)):
        alike = [found for found in by_idea[idea] if found in taken]
        # Each shelf has a shift of its own, so that the days of one week differ in their ideas.
        places |= {found: (rank + (number / len(by_idea) + shift) % 1) / len(alike) for rank, found in enumerate(alike)}
    return sorted(places, key=places.__getitem__)


def shelved(puzzles: list[Found]) -> dict[str, list[Found]]:
    shelves = {}
    for number, (name, difficulties) in enumerate((book.WEEK | book.LEVELS).items()):
        fitting = [found for found in puzzles if found.difficulty in difficulties]
        shelves[name] = varied(fitting, WEEKS if name in book.WEEK else OF_A_LEVEL, number * 0.41)
        taken = set(shelves[name])
        puzzles = [found for found in puzzles if found not in taken]
    return shelves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--found", type=Path, help="a file that keeps what the search found, for the next time")
    kept = parser.parse_args().found
    if kept and kept.exists():
        puzzles = msgspec.json.Decoder(Found).decode_lines(kept.read_bytes())
    else:
        puzzles = [found for game in range(GAMES) for found in puzzles_in(game)]
        if kept:
            kept.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    fair = [found for found in puzzles if max(map(len, found.position.bugs.values())) <= MAX_PILE]
    shelves = shelved(fair)
    lines = [f'"{name}": {msgspec.json.encode(shelf).decode()}' for name, shelf in shelves.items()]
    book.FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
    print(f"{len(puzzles)} found, {len(fair)} fair:", {name: len(shelf) for name, shelf in shelves.items()})


if __name__ == "__main__":
    main()
