"""What may be said, and who hears it."""

import time
import unicodedata
from contextlib import suppress

from engine.game import Refusal
from engine.players import fits_in_name

from .. import limits
from ..messages import RecentTalk, Said, TalkLine
from .context import Context
from .database import LOBBY
from .visitor import Visitor

_MOST_MARKS = 3
"""On one letter. More spill over the lines above and below."""
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


def checked(text: str) -> str:
    """One line with no control character and no run of blanks, so that none of it can pass for another's line."""
    if len(text := unicodedata.normalize("NFC", text).strip()) > limits.TALK_LENGTH:
        raise Refusal(f"That is {len(text)} characters. A line of talk has at most {limits.TALK_LENGTH}.")
    kept, marks = [], 0
    for letter in text.translate(_BLANKS):
        marks = marks + 1 if unicodedata.category(letter) in ("Mn", "Me", "Cf") else 0
        if (fits_in_name(letter) or letter == "," or letter.isspace()) and marks <= _MOST_MARKS:
            kept.append(letter)
    if not (text := " ".join("".join(kept).split())):
        raise Refusal("There is nothing to say.")
    return text


async def say(context: Context, speaker: Visitor, text: str) -> None:
    if speaker.member.muted:
        raise Refusal("The host has muted you, so that was not sent. You can still play, and hear the others.")
    line, place = TalkLine(speaker.member.name, checked(text), int(time.time())), speaker.table
    if not speaker.member.talk.take():
        raise Refusal("That is too much talk at once. Wait a moment, and say it again.")
    await context.database.write(None, context.database.add_talk, place or LOBBY, speaker.member.id, line)
    for listener in context.visitors:
        if listener.table == place and not listener.member.is_spectator:
            listener.send(Said(line))


async def recent(context: Context, listener: Visitor, table: int | None) -> list[TalkLine]:
    if not listener.member.is_spectator:
        with suppress(Refusal):  # A database that cannot be read keeps nobody from a table.
            return await context.database.call(context.database.talk, table or LOBBY)
    return []


async def send_again(context: Context) -> None:
    for listener in context.visitors[:]:
        lines = await recent(context, listener, place := listener.table)
        if listener.table == place:
            listener.send(RecentTalk(lines))
