"""A line of talk in plain mode."""

import shutil
import sys

from tabletop_tui.tui.look.text import wrap

from ...messages import TalkLine
from ..wording import ago


def talk_text(line: TalkLine) -> str:
    """Further rows are indented. Left to the terminal, one could begin with another speaker's name."""
    when = ago(line.time)
    text = f"{line.speaker} {f'said, {when}' if when else 'says'}: {line.text}"
    return "\n  ".join(wrap(text, shutil.get_terminal_size().columns - 3)) if sys.stdout.isatty() else text
