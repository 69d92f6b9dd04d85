"""Makes Chameleon's book of puzzles: `python -m benchmarks.puzzle_book`. A new book changes every day's puzzle."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from pathlib import Path

import msgspec

from chameleon_tui.menus import Menus
from chameleon_tui.tui import actions
from chameleon_tui.tui.prompts import Scare
from engine.chameleon import legal
from engine.chameleon.bots.solver import Idea
from engine.chameleon.moves import EndTurn
from engine.chameleon.puzzles import BOOK_FILE, LEVELS, WEEK, Found, puzzles_in
from engine.chameleon.rules import after
from engine.chameleon.state import State
from engine.chameleon.view import view
from tabletop_tui.session.choices import Entry, by, start_of

GAMES = 1500
WEEKS = 156
OF_A_LEVEL = 250
MAX_PILE = 5
"""A space with more bugs is hard to read in a small window."""


def _in_the_full_screen(menus: Menus) -> list[Entry]:
    if menus.view.scare:
        scare = Scare(menus, None)
        return scare.spaces[scare.cursor.space]
    return actions.root(menus, menus.view.me.space, Entry("Cards", children=menus.cards()), [], [])


def gain_by_enter(position: State, entries: Callable[[Menus], Sequence[Entry]]) -> int:
    """The most that is scored at any point by always taking the entry that the cursor starts on."""
    state, scores = position, []
    while True:
        scores.append(state.chameleons[0].score)
        entry = start_of(entries(Menus(view(state, 0), legal.moves(state, 0), ("Cam", "Rex"))))
        while entry.children:
            entry = start_of(entry.children)
        if entry.move in (None, EndTurn()):
            return max(scores) - scores[0]
        state = after(state, entry.move)


def is_fair(found: Found) -> bool:
    position = found.position
    if max(map(len, position.bugs.values())) > MAX_PILE:
        return False
    return all(gain_by_enter(position, menu) < found.gain for menu in (_in_the_full_screen, Menus.everything))


def _by_idea(puzzles: Iterable[Found]) -> dict[Idea, list[Found]]:
    return by(puzzles, lambda found: found.ideas[0])


def varied(puzzles: Iterable[Found], most: int, days_before: Sequence[list[Found]]) -> list[Found]:
    """As even a share of each main idea as there is, spread over the shelf and apart from its week's other ideas."""
    in_turn = [found for found in chain(*zip_longest(*_by_idea(puzzles).values())) if found]
    left = _by_idea(in_turn[:most])
    sizes = {idea: len(alike) for idea, alike in left.items()}
    shelf: list[Found] = []

    def lateness(idea: Idea) -> float:
        """In weeks, how long the idea's next puzzle should still wait."""
        this_week = [days[len(shelf)].ideas[0] for days in days_before]
        return (1 - (len(left[idea]) - 0.5) / sizes[idea]) * most + 5 * (this_week + this_week[-1:]).count(idea)

    while ideas := [idea for idea in left if left[idea]]:
        shelf.append(left[min(ideas, key=lateness)].pop(0))
    return shelf


def shelved(puzzles: list[Found]) -> dict[str, list[Found]]:
    shelves: dict[str, list[Found]] = {}
    for name, difficulties in (WEEK | LEVELS).items():
        fitting = [found for found in puzzles if found.difficulty in difficulties]
        if name in WEEK:
            shelves[name] = varied(fitting, WEEKS, list(shelves.values()))
        else:
            shelves[name] = varied(fitting, OF_A_LEVEL, [])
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
    fair = list(filter(is_fair, puzzles))
    shelves = shelved(fair)
    lines = [f'"{name}": {msgspec.json.encode(shelf).decode()}' for name, shelf in shelves.items()]
    BOOK_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
    print(f"{len(puzzles)} found, {len(fair)} fair:", {name: len(shelf) for name, shelf in shelves.items()})


if __name__ == "__main__":
    main()
