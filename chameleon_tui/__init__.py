"""Life of a Chameleon at the terminal, and its own shortcuts."""

from tabletop_tui.storage.keys import Action

KEYS = {
    "move": Action("m", "Move to the cursor"),
    "eat": Action("f", "Feed: eat a bug"),
    "snake": Action("s", "Move a snake"),
    "color": Action("v", "Vary your color"),
    "wait": Action("w", "Lie in wait"),
    "stash": Action("p", "Place or trade stashed bugs"),
    "cards": Action("c", "Open your cards"),
    "tableaus": Action("t", "Every tableau, and the decks"),
    "end_turn": Action("e", "End the turn"),
    "hint": Action("h", "Hint"),
    "snack": Action("d", "Devour: the best free move", optional=True),
    "next_meal": Action("tab", "Point at the next meal", optional=True),
    "again": Action("a", "See the others' turns again", optional=True),
    "panel": Action("n", "Next panel, on a phone", optional=True),
}
