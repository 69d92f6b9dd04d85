"""How a typed line finds its command.

Talk is never a move: a command that `acts` runs only if the line is no question, holds no denial, and has no word but
those that the command `takes` or `allows`. No question gets the answer to another unawares: it goes to the first
`Topic` that it mentions and that knows all its words, or else the answer begins by naming what it leaves out.
"""

from .clauses import steps_in
from .reading import command_about, exactly
from .understanding import understand
from .vocabulary import (
    NUMBER,
    PLAYER,
    TEXT,
    Answer,
    Command,
    Exit,
    NotUnderstoodError,
    Topic,
    Typed,
    Wording,
    find,
    in_full,
)

__all__ = [
    "NUMBER", "PLAYER", "TEXT", "Answer", "Command", "Exit", "NotUnderstoodError", "Topic", "Typed", "Wording",
    "command_about", "exactly", "find", "in_full", "steps_in", "understand",
]  # fmt: skip
