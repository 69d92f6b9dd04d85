"""The commands that every game has in plain mode."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from msgspec.structs import asdict, replace

from engine.game import AnyGame, Refusal
from engine.words import quoted
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.storage.folders import shown, typed_path

from . import plans
from .console import Console
from .grammar import NUMBER, TEXT, Answer, Command, Exit, Typed
from .grammar.english import FILLERS, JOINING, names_a_file
from .narrator import Narrator
from .prompt import Groups
from .tutorial import tutorial_commands
from .voice import LAST_MOVE, Asked, Sequel, why_no_move

_BEFORE_THE_FILE = re.compile(r"((the|my|me|it|this|game|as|to|in|now|later|please)(\s+|[.!]?$))*", re.IGNORECASE)
_THE_GAME = ("this", "my", "game")
_PARAGRAPHS_READ = 3


def rules_entries(game: AnyGame, console: Console) -> list[Entry]:
    sections = game.rule_sections()
    return [Entry(title, does=partial(console.say, f"{title}.", *text)) for title, text in sections.items()]


class Commands:
    def __init__(self, narrator: Narrator, watch: Callable[[Replay], Exit]) -> None:
        self.narrator, self.seat, self.voice = narrator, narrator.seat, narrator.voice
        self._watch = watch
        self.sequel = Sequel()
        self._warned_at: object = None
        """The position at which leaving last warned that it is not saved."""

    def groups(self, extra: Sequence[Command[Typed]]) -> Groups:
        groups = {title: self._bound(commands) for title, commands in self.voice.questions.items()}
        groups["questions"] += [
            Command("recap", "what has happened since your last turn", self._recap),
            Command("last [N]", "the latest events, in full", self._last, ("log", "repeat"), takes=("event",)),
        ]
        if isinstance(self.seat, Replay):
            groups["replaying"] = _replay_commands(self.seat)
        else:
            groups |= {title: self._bound(commands) for title, commands in self.voice.actions.items()}
            groups["game"] = self._at_the_table()
        groups["other"] = [
            self._switch("verbose", "tell every event and detail, or be brief again", "Verbose"),
            Command("rules [TOPIC]", "the rules, a section at a time", self._rules),
            Command("menu", "leave this game", partial(self._leave, "menu"), acts=True),
            Command("quit", "save and stop", partial(self._leave, "quit"), ("exit",), acts=True, takes=_THE_GAME),
        ]
        replaced = {command.name for command in extra}
        kept = {title: [each for each in groups[title] if each.name not in replaced] for title in groups}
        more = [replace(command, yields=True) for command in (*tutorial_commands(self.seat), *extra)]
        return {**kept, "more": more} if more else kept

    def _ask(self, run: Callable[[Asked], Answer], typed: Typed) -> Answer:
        narrator = self.narrator
        asked = Asked(
            **asdict(typed), seat=self.seat, now=self.seat.now, console=narrator.console, settings=narrator.settings,
            secrets=narrator.secrets, hand_open=narrator.hand_open, sequel=self.sequel,
        )  # fmt: skip
        return run(asked)

    def _bound(self, commands: Sequence[Command[Asked]]) -> list[Command[Typed]]:
        def run(command: Command[Asked], typed: Typed) -> Answer:
            if command.acts:
                self.sequel.after_choice = ""
            return self._ask(command.run, typed)

        return [cast("Command[Typed]", replace(command, run=partial(run, command))) for command in commands]

    def _at_the_table(self) -> list[Command[Typed]]:
        seat = self.seat
        remote: list[Command[Typed]] = [
            self._switch("bell", "switch the bell at your turn on or off", "The bell"),
            Command("who", "who is connected", self._who),
        ]
        save: Command[Typed] = Command(
            "save [FILE]", "where it is saved, or move it", self._save, acts=True, takes=(TEXT, *_THE_GAME)
        )
        can = partial(self._ask, partial(plans.can, self.voice))
        return [
            Command("moves", "what you can do now, by number", self._moves, ("options",), takes=(NUMBER,)),
            Command("can I MOVE", "whether you can make that move, or several, without making any", can, yields=True),
            Command("hint", "a good move, and why", self._hint),
            Command(
                "undo",
                "take back your last move; undo 2 takes back two",
                self._undo,
                ("oops",),
                acts=True,
                takes=(*LAST_MOVE, NUMBER),
            ),
            Command("redo", "make it again", lambda _: seat.redo(), acts=True, takes=LAST_MOVE),
            Command("rematch", "play again, after the end", lambda _: seat.rematch(), acts=True),
            Command("replay", "step through the game, after the end", self._replay),
            *(remote if seat.remote else [save]),
        ]

    def _moves(self, typed: Typed) -> Answer:
        now = self.seat.now
        if not now.moves:
            return [why_no_move(now)]
        return Entry(
            "A number picks from a list" if " ".join(typed.words).isdecimal() else "",
            children=self.voice.menu(now, self.seat.log),
        )

    def _undo(self, typed: Typed) -> None:
        now = self.seat.now
        if self.voice.secret_moves and now.shared and now.can_undo:  # The keyboard has passed to the next player.
            raise Refusal(f"The last move was not {now.names[now.actor or 0]}'s, and only your own can be undone.")
        if typed.numbers and (typed.numbers == [0] or set(typed.words) & (JOINING - {"the"})):
            raise Refusal("Nothing was done. Say how many moves, as in: undo 2.")
        self.seat.undo()
        if typed.numbers and typed.numbers[0] > 1:
            self.sequel.then(f"undo {typed.numbers[0] - 1}")

    def _recap(self, typed: Typed) -> Answer:
        return self.voice.recap(self.seat.now, self.seat.log, with_own=False) or ["Nothing has happened yet."]

    def _last(self, typed: Typed) -> Answer:
        events = self.seat.log[-max(1, next(iter(typed.numbers), 6)) :]
        return self.narrator.sentences(events) or ["Nothing has happened yet."]

    def _hint(self, typed: Typed) -> Answer:
        hint = self.seat.hint(with_hand=self.narrator.hand_open)
        order = self.voice.phrase(hint.move) if hint.move else "undo"
        self.sequel.orders.append(order)
        return [f"{hint.reason} Type: {order}"]

    def _save(self, typed: Typed) -> Answer:
        name = "" if typed.text.endswith("?") else _BEFORE_THE_FILE.sub("", typed.text, count=1)
        if name and typed.words in (["quit"], ["exit"]):
            return self._leave("quit", typed)
        if name and not names_a_file(name):
            raise Refusal("That does not look like a file. Type it like this: save game.json.")
        path = self.seat.save(typed_path(name) if name else None)
        return [f"Saved in {shown(path)}." if path else "A tutorial is not saved."]

    def _replay(self, typed: Typed) -> Answer:
        if self._watch(Replay(self.seat.game, self.seat.record())).to == "quit":
            return self._leave("quit", typed)
        return ["The replay is closed."]

    def _switch(self, setting: str, meaning: str, title: str) -> Command[Typed]:
        def switch(typed: Typed) -> Answer:
            settings = self.narrator.settings
            on = "off" not in typed.words if typed.words else not getattr(settings.now, setting)
            return [f"{title} is {'on' if on else 'off'}. {settings.change(setting, on)}".strip()]

        return Command(f"{setting} [on, off]", meaning, switch, acts=True, takes=("on", "off"))

    def _who(self, typed: Typed) -> Answer:
        now = self.seat.now
        seats = [f"{name}: {now.presence(seat) or 'here'}." for seat, name in enumerate(now.names)]
        return [*seats, f"Watching: {now.watchers}."]

    def _rules(self, typed: Typed) -> Answer:
        """The section of that name, or else what the rules say of it, or else the sections that say so much."""
        words = [word for word in typed.words if word not in FILLERS] or sorted(set(typed.words) - JOINING)
        stems = [r"\b" + re.sub(r"(?<=\w{3})(e?s|ed|ing|e)$", "", word) for word in words]
        sections = self.seat.game.rule_sections()
        entries = dict(zip(sections, rules_entries(self.seat.game, self.narrator.console), strict=True))

        def speaks_of_it(text: str) -> bool:
            return all(re.search(stem, text, re.IGNORECASE) for stem in stems)

        titles = [title for title in sections if title.lower().split() == typed.words]
        titles = titles or [title for title in sections if speaks_of_it(title)]
        titles = titles or [
            title
            for title, texts in sections.items()
            if re.search("|".join(stems), title, re.IGNORECASE) and speaks_of_it(" ".join(texts))
        ]
        if not titles:
            found = [(title, text) for title, texts in sections.items() for text in texts if speaks_of_it(text)]
            if not found:
                raise Refusal(f"No rule was found that has {quoted(' '.join(words))}. Type rules, or help.")
            if len(found) <= _PARAGRAPHS_READ:
                return [f"From the rules, {title}: {text.removeprefix('- ')}" for title, text in found]
            titles = list(dict.fromkeys(title for title, _ in found))
        if len(titles) == 1:
            return [f"{titles[0]}.", *sections[titles[0]]]
        return Entry("Rules, by number, or back", children=[entries[title] for title in titles])

    def _leave(self, to: str, typed: Typed) -> Answer:
        try:
            self.seat.save()
        except Refusal as refusal:
            if self._warned_at != self.seat.now.view:
                self._warned_at = self.seat.now.view
                return [str(refusal), f"Type save FILE to keep the game elsewhere, or {to} again to lose it."]
        return Exit(to)


def _replay_commands(replay: Replay) -> list[Command[Typed]]:
    def step(direction: int, typed: Typed) -> Answer:
        was = replay.at
        if typed.words and ("turn".startswith(typed.words[0]) or typed.words[0] == "round"):
            replay.turn(direction)
        else:
            replay.step(direction * next(iter(typed.numbers), 1))
        return [f"This is the {'end' if direction > 0 else 'start'} of the replay."] if replay.at == was else None

    def go(typed: Typed) -> None:
        if not typed.numbers:
            raise Refusal("Say which move, by its number.")
        replay.go_to(typed.numbers[0])

    far = ("round", "move")
    commands: list[Command[Typed]] = [
        Command(
            "next [turn]", "a move on, or a turn; so does an empty line", partial(step, 1), ("forward", "n"), takes=far
        ),
        Command("back [turn]", "one move back, or one turn", partial(step, -1), ("previous", "b"), takes=far),
        Command("go N", "to move N", go, takes=("move",)),
        Command("start", "to the start", lambda _: replay.go_to(0)),
        Command("end", "to the end", lambda _: replay.go_to(replay.length)),
    ]
    if replay.game.hint:
        commands.append(Command("hint", "a good move here, and why", lambda _: [replay.hint(True).reason]))
    return commands
