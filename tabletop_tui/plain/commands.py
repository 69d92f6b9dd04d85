"""The commands that every game has in plain mode."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, TypeAlias

from engine.game import AnyGame, Refusal
from tabletop_tui.session import rulebook
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.storage.folders import shown, typed_path

from .console import Console
from .narrator import Narrator
from .voice import Answer, Asked, Command, find

Leaving: TypeAlias = Literal["menu", "quit"]

_BEFORE_THE_FILE = re.compile(r".*?\bsa\S*(\s+(the|my|game|as|to|in|please)(?!\S))*", re.IGNORECASE)


def rules_entries(game: AnyGame, console: Console) -> list[Entry]:
    sections = rulebook.sections(game)
    return [Entry(title, does=partial(console.say, f"{title}.", *text)) for title, text in sections.items()]


def _number(asked: Asked, default: int | None = None) -> int:
    number = next((int(word) for word in asked.words if word.isdecimal()), default)
    if number is None:
        raise Refusal("Say which move, by its number.")
    return number


def _replay_commands(replay: Replay) -> list[Command]:
    def go(direction: int, asked: Asked) -> Answer:
        was = replay.at
        if asked.words and ("turn".startswith(asked.words[0]) or asked.words[0] == "round"):
            replay.turn(direction)
        else:
            replay.step(direction * _number(asked, 1))
        return [f"This is the {'end' if direction > 0 else 'start'} of the replay."] if replay.at == was else None

    return [
        Command("next [turn]", "one move on, or one turn; so does an empty line", partial(go, 1), ("forward", "n")),
        Command("back [turn]", "one move back, or one turn", partial(go, -1), ("previous", "b")),
        Command("go N", "to move N", lambda asked: replay.go_to(_number(asked))),
        Command("start", "to the start", lambda _: replay.go_to(0)),
        Command("end", "to the end", lambda _: replay.go_to(replay.length)),
    ]


class Commands:
    def __init__(self, narrator: Narrator, watch: Callable[[Replay], object], back: Callable[[], Answer]) -> None:
        self.narrator, self.seat, self.voice = narrator, narrator.seat, narrator.voice
        self.leaving: Leaving | None = None
        self._watch = watch
        self._back = back
        self._warned_at: object = None
        """The position at which leaving last warned that it is not saved."""
        replay = self.seat if isinstance(self.seat, Replay) else None
        self._groups: dict[str, Sequence[Command]] = {
            "questions": [
                *self.voice.questions,
                Command("last [N]", "the latest events", self._last, ("log", "repeat")),
            ],
            **({"replaying": _replay_commands(replay)} if replay else self.voice.actions),
            "other": [
                *([] if replay else self._at_the_table()),
                Command("rules [TOPIC]", "the rules, a section at a time", self._rules),
                Command("help [TOPIC]", "this help", self._help),
                Command("menu", "leave this game", partial(self._leave, "menu")),
                Command("quit", "save and stop", partial(self._leave, "quit"), ("exit",)),
            ],
        }

    def all(self) -> list[Command]:
        return [command for commands in self._groups.values() for command in commands]

    def _at_the_table(self) -> list[Command]:
        seat = self.seat
        remote = [
            Command("bell", "switch the bell at your turn on or off", self._bell),
            Command("who", "who is connected", self._who),
        ]
        return [
            Command("moves", "what you can do now, by number", lambda _: self.moves(), ("options",)),
            Command("back", "to the list before, or out of it", lambda _: self._back(), ("cancel",)),
            Command("hint", "a good move, and why", self._hint),
            Command("undo", "take back your last move", lambda _: seat.undo()),
            Command("redo", "make it again", lambda _: seat.redo()),
            Command("rematch", "play again, after the end", lambda _: seat.rematch()),
            Command("replay", "step through the game, after the end", self._replay),
            *(remote if seat.remote else [Command("save [FILE]", "where it is saved, or move it", self._save)]),
        ]

    def moves(self) -> Answer:
        now = self.seat.now
        if now.actor is None:
            return ["There are no moves: the game is over." if now.result else "It is not your move."]
        return Entry("", children=self.voice.menu(now))

    def _last(self, asked: Asked) -> Answer:
        return self.narrator.sentences(self.seat.log[-max(1, _number(asked, 6)) :]) or ["Nothing has happened yet."]

    def _hint(self, asked: Asked) -> Answer:
        hint = self.seat.hint(with_hand=self.narrator.exposed is not None)
        return [f"{hint.reason} Type: {self.voice.phrase(hint.move)}"]

    def _save(self, asked: Asked) -> Answer:
        # From the line as typed, since a file's name keeps its case and punctuation.
        name = _BEFORE_THE_FILE.sub("", asked.line, count=1).strip()
        if asked.words[-1:] in (["quit"], ["exit"]) and len(asked.words) <= 2:
            return self._leave("quit", asked)
        path = self.seat.save(typed_path(name) if name else None)
        return [f"Saved in {shown(path)}." if path else "A tutorial is not saved."]

    def _replay(self, asked: Asked) -> Answer:
        if self._watch(Replay(self.seat.game, self.seat.record())) == "quit":
            return self._leave("quit", asked)
        return ["The replay is closed."]

    def _bell(self, asked: Asked) -> Answer:
        settings = self.narrator.settings
        settings.change("bell", asked.words == ["on"] if asked.words else not settings.now.bell)
        return [f"The bell is {'on' if settings.now.bell else 'off'}."]

    def _who(self, asked: Asked) -> Answer:
        now = asked.now
        seats = [f"{name}: {now.presence(seat) or 'here'}." for seat, name in enumerate(now.names)]
        return [*seats, f"Watching: {now.watchers}."]

    def _rules(self, asked: Asked) -> Answer:
        entries = rules_entries(self.seat.game, self.narrator.console)
        found = [entry for entry in entries if " ".join(asked.words) in entry.label.lower()]
        return found[0] if len(found) == 1 else Entry("Rules, by number, or back", children=found or entries)

    def _help(self, asked: Asked) -> Answer:
        groups = self._groups
        if not asked.words:
            return [
                *(f"{title.title()}: {', '.join(each.name for each in groups[title])}." for title in groups),
                "Commands may be shortened. After a numbered list, type a number.",
                f"For more, type help and a command or heading, such as: help {list(groups)[1]}.",
            ]
        topic = asked.words[0]
        found = groups.get(topic) or [find(self.all(), topic, False)]
        return [f"{command.usage}: {command.meaning}." for command in found]

    def _leave(self, leaving: Leaving, asked: Asked) -> Answer:
        try:
            self.seat.save()
        except Refusal as refusal:
            if self._warned_at != asked.now.view:
                self._warned_at = asked.now.view
                return [
                    str(refusal),
                    f"Type save FILE to keep the game elsewhere, or {leaving} again to lose it.",
                ]
        self.leaving = leaving
        return None
