"""Reads a game's rules, which are written once in a small part of Markdown."""

import re

from engine.game import AnyGame


def sections(game: AnyGame) -> dict[str, list[str]]:
    """Each heading's paragraphs, unwrapped. A bullet is a paragraph that starts with a dash."""
    found = {}
    for section in re.split(r"^#+ ", game.rules_file.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        title, _, body = section.partition("\n")
        found[title] = [" ".join(text.split()) for text in re.split(r"\n\n|\n(?=- )", body) if text.strip()]
    return found
