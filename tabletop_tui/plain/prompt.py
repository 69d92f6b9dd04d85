"""A prompt that takes commands, and numbers from the lists that they open."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from engine.game import Refusal
from engine.words import quoted
from tabletop_tui.session.choices import Entry

from .console import Console
from .grammar import Answer, Command, Exit, NotUnderstoodError, Typed, Wording, command_about, find, understand
from .grammar.english import NO, YES, after_yes_or_no, any_of, as_answer, asks, is_courtesy, is_startled, words_in
from .lists import number_in, paged, picked, read_out

Groups: TypeAlias = Mapping[str, Sequence[Command[Typed]]]
"""Commands by their page of help."""
AGREED = (
    rf"({any_of(YES)})( (that|do (it|that|so)|go (ahead|for it)|i (do|did|would)))?|"
    rf"(({any_of(YES)}) )?(i am sure|(?<= )that is it|that is (right|what i meant?)|correct|exactly|mhm|uh huh)"
)
YES_OR_NO_ALONE = "Nothing was done. Answer with yes or no alone."
_DECLINED = re.compile(
    r"(wait |oops |oh )?no( wait)?|(no )?not( yet)?|(hang|hold) on|(no )?(keep playing|i am not done( yet)?)"
)


class CommandPrompt:
    """It adds `back`, `again`, `help` and `quit`. Of two commands with one name, the first counts."""

    def __init__(self, console: Console, groups: Groups, text: Callable[[], str]) -> None:
        """`text` says who is asked for what."""
        self.console, self._text = console, text
        own: list[Command[Typed]] = [
            Command("back", "to the list before, or out of it", self._back, ("cancel",)),
            Command("again", "say that again", lambda _: console.say_again()),
            Command("help [TOPIC]", "this help", self._help, ("commands",)),
            Command("quit", "stop", lambda _: Exit("quit"), ("exit",), acts=True),
        ]
        named: dict[str, Command[Typed]] = {}
        self._groups = {
            title: [command for command in commands if named.setdefault(command.name, command) is command]
            for title, commands in {**groups, "other": [*groups.get("other", ()), *own]}.items()
        }
        self.commands = list(named.values())
        self._lists: list[Entry] = []
        """The numbered lists that are open. A number picks from the last."""
        self._just_asked = False
        """Whether the last list is the last thing said. After any other answer, `that's right` is about that."""
        self._last_choice: tuple[str, Entry] | None = None

    def run(self) -> Exit:
        while True:
            try:
                if leave := self.answer(self.obey(self.read())):
                    return leave
            except Refusal as refusal:
                self.refuse(refusal)

    def text(self) -> str:
        return f"{self._text()}> "

    def read(self) -> str:
        return self.console.read(self.text)

    def refuse(self, refusal: Refusal) -> None:
        self.console.say(str(refusal))

    def wording(self) -> Wording:
        return Wording()

    def named(self, said: str, entries: Sequence[Entry]) -> Entry | None:
        """What the words choose from the open list, in place of a number."""
        return None

    def carry_out(self, entry: Entry) -> object:
        return entry.does() if entry.does else None

    @property
    def unchosen(self) -> tuple[str, Entry] | None:
        """The order that has left a choice open, and that choice."""
        return self._last_choice if self._last_choice and self._last_choice[1] in self._lists else None

    def close_lists(self) -> None:
        self._lists = []

    def obey(self, line: str) -> Answer:
        said = "" if is_startled(line) else as_answer(line)
        if self._lists and re.fullmatch("(take )?the best( option| choice)?", said):
            said = next((str(n) for n, each in enumerate(paged(self._lists[-1].children), 1) if each.default), said)
        if self._lists and number_in(said) is not None and (said.isdecimal() or not self._question):
            entries = paged(self._lists[-1].children)
            if entry := picked(entries, said):
                return self._follow(entry)
            raise Refusal(f"Choose a number from 1 to {len(entries)}, or type back to close the list.")
        if question := self._question:
            return self._yes_or_no(line, *question.children)
        if self.unchosen and said == "no":
            return self._command("back")
        if self._lists and (named := self.named(said, self._lists[-1].children)):
            return self._follow(named)
        return self._command(line)

    def _yes_or_no(self, line: str, yes: Entry, no: Entry) -> Answer:
        said, rest = as_answer(line), after_yes_or_no(line)
        if said == as_answer(no.label) or _DECLINED.fullmatch(said):
            return self._follow(no)
        if said in (as_answer(yes.label), "yes") or (self._just_asked and re.fullmatch(AGREED, said)):
            return self._follow(yes)
        first = {*words_in(line)[:1]}
        if first & {*YES, *NO, "agree"} and rest == line:
            raise Refusal(YES_OR_NO_ALONE)
        if first & {*NO}:  # What follows may be an order, as in `no, eat the red`, or only a reason.
            self._follow(no)
            try:
                understood = understand(rest, self.commands, self.wording())
            except NotUnderstoodError as error:
                if error.meant:
                    raise
                return None
            return self._command(rest) if asks(rest) or (understood and understood[0].acts) else None
        return self._command(line)

    def _command(self, line: str) -> Answer:
        self._just_asked = False
        try:
            understood = understand(line, self.commands, self.wording())
        except NotUnderstoodError:
            if is_courtesy(line):
                return None
            raise
        if not understood:
            return None
        command, typed = understood
        answer = command.run(typed)
        if command.acts and self._question and answer == self._question:  # To say it twice is to mean it.
            return self._question.children[0]
        if command.acts and isinstance(answer, Entry) and answer.children and not answer.asks_yes_or_no:
            self._last_choice = line, answer
        return answer

    def answer(self, answer: Answer) -> Exit | None:
        """Says it, or follows it."""
        if isinstance(answer, Entry):
            if answer.children:
                self.close_lists()
            return self.answer(self._follow(answer))
        if isinstance(answer, Exit):
            return answer
        self.console.say(*answer or ())
        return None

    @property
    def _question(self) -> Entry | None:
        """The open list, if it asks for a yes or a no."""
        last = self._lists[-1] if self._lists else None
        return last if last and last.asks_yes_or_no else None

    def _follow(self, entry: Entry) -> Answer:
        if entry.unavailable:
            raise Refusal(entry.unavailable)
        if entry.children:
            self._lists.append(entry)
            self._just_asked = True
            return read_out(entry)
        if entry.goes_back:
            self.close_lists()
        elif self._question:  # A question is answered once.
            self._lists.pop()
        done = self.carry_out(entry)
        return done if isinstance(done, Exit) else None

    def _back(self, typed: Typed) -> Answer:
        if not self._lists:
            can_undo = any(command.name == "undo" for command in self.commands)
            return ["No list is open. To take back a move, type undo." if can_undo else "No list is open."]
        self._lists.pop()
        return self._follow(self._lists.pop()) if self._lists else ["The list is closed."]

    def _help(self, typed: Typed) -> Answer:
        groups = self._groups
        if typed.words in ([], ["me"]):
            return [
                *(f"{title.title()}: {', '.join(each.name for each in groups[title])}." for title in groups),
                "Commands may be shortened. After a numbered list, type a number.",
                f"For more, type help and a command or heading, such as: help {next(iter(groups))}.",
            ]
        topic = " ".join(typed.words)
        found = groups.get(topic) or list(filter(None, [command_about(topic, self.commands, self.wording())]))
        if not found and (rules := find(self.commands, "rules")) and "TOPIC" in rules.usage:
            return rules.run(typed)
        if not found:
            raise Refusal(f"There is no help on {quoted(topic)}. Type help alone for the commands.")
        return [f"{command.usage}: {command.meaning}." for command in found]
