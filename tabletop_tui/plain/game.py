"""The prompt of one game, or one replay."""

import re
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.game import Refusal
from engine.words import printable, quoted
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.replay import Replay
from tabletop_tui.session.seat import Seat
from tabletop_tui.storage.settings import SettingsFile

from .commands import Commands
from .console import Console
from .grammar import Answer, Command, Exit, NotUnderstoodError, Typed, Wording, steps_in, understand
from .grammar.english import YES, after_yes_or_no, any_of, as_answer
from .narrator import Narrator
from .prompt import AGREED, YES_OR_NO_ALONE, CommandPrompt
from .voice import Pause, Voice

_DO_IT = rf"(({any_of(YES)}) )?((do|play|make) (it|so|that( move| trade| change| step)?)|go (ahead|for it))"
_COACHED = {
    r"^what (is (the|my) (goal|task|puzzle)|do i (have|need) to do)( again)?$": "goal",
    r"^(start|try) (again|over)$": "retry",
}


class PlainGame(CommandPrompt):
    def __init__(
        self, console: Console, voice: Voice, settings: SettingsFile, seat: Seat, extra: Sequence[Command[Typed]] = ()
    ) -> None:
        """The `extra` commands are added to the game's, and replace any of the same name."""
        self.voice, self.seat = voice, seat
        self.narrator = Narrator(console, voice, settings, seat)
        self.narrator.has_review = any(command.name == "review" for command in extra)
        commands = Commands(self.narrator, lambda replay: PlainGame(console, voice, settings, replay).run())
        self._untold: deque[str] = deque()
        """What waits behind a pause, the pause first."""
        self._sequel, self._steps = commands.sequel, commands.sequel.steps
        self._step = ""
        """The move that is being made, of a line with several."""
        self._steps_typed = 0
        """How many steps were waiting as it began."""
        self._meant = ""
        """The line that the last refusal asked about."""
        self._halted = False
        """Whether something has come up that those moves did not foresee."""
        super().__init__(console, commands.groups(extra), self.narrator.prompt)

    def run(self) -> Exit:
        try:
            self._guard_typing()
            self.console.say(*self.narrator.greeting())
            self.seat.wake = self._interrupt
            return super().run()
        finally:
            self.seat.wake = lambda: None
            self.console.hide_typing(False)
            self.narrator.cover()

    def text(self) -> str:
        """Empty while a bot moves, since it would be out of date at once."""
        if self._untold:
            return f"{self._untold[0]}> "
        return "" if self._bots_to_move else super().text()

    def read(self) -> str:
        self._catch_up()
        if self._steps:
            must_choose = self._lists and not self.named(as_answer(self._steps[0]), self._lists[-1].children)
            if not (self._halted or must_choose or self.voice.outdates(self.seat.now, self._steps[0])):
                self._step = self._steps.popleft()
                return self._step
            self.console.say(*() if self._lists else self.narrator.choices())
            self._say_not_done(self._steps)
            self._steps.clear()
        self._guard_typing()
        self._step = ""
        line = self._taken_up(self.console.read(self.text, self._tell_at_the_prompt))
        self.narrator.heard.appendleft(self.seat.now)
        self._halted = False
        if not self.voice.secret_moves and not isinstance(self.seat, Replay):
            line, *later = steps_in(line, self.voice.moves, self.wording())
            self._steps += later
        return line

    def _say_not_done(self, steps: Iterable[str]) -> None:
        self.console.say(f"Not done: {printable(', then '.join(steps).rstrip('.!'), 200)}.")

    def _taken_up(self, line: str) -> str:
        """The line itself, or if it agrees to one that was just proposed, that one with anything that it adds."""
        meant, orders = self._meant, set(self._sequel.orders)
        self._forget_proposals()
        said = as_answer(line)
        agrees = re.fullmatch(rf"(?:{_DO_IT}|(?P<yes>{AGREED}))(?P<more> (and|then|onto|on|for) .*)?", said)
        if meant and not agrees and said.partition(" ")[0] in YES and after_yes_or_no(line) == line:
            raise NotUnderstoodError(YES_OR_NO_ALONE, meant)
        if not agrees:
            return "" if meant and said == "no" else line
        if meant:
            return meant + (agrees["more"] or "")
        # A yes answers only a question, and a suggestion is none.
        if not agrees["yes"] and len(orders) == 1:
            return orders.pop() + (agrees["more"] or "")
        return line

    def _forget_proposals(self) -> None:
        self._meant = ""
        self._sequel.turn_over()

    def obey(self, line: str) -> Answer:
        paused, said, self._steps_typed = bool(self._untold), as_answer(line), len(self._steps)
        if paused and (not line or said.isdecimal() or said in self.voice.at_a_pause):
            self._untold.popleft()
            return self._up_to_a_pause()
        if paused and self._leaves(line):  # The rest is told when the game is resumed.
            return super().obey(line)
        self._catch_up()
        while self._untold:  # Any other line skips to the end of the telling.
            self._untold.popleft()
            self.console.say(*self._up_to_a_pause())
        if paused and said == "skip":
            return None
        return super().obey("next" if not line and isinstance(self.seat, Replay) else line)

    def _leaves(self, line: str) -> bool:
        with suppress(Refusal):
            understood = understand(line, self.commands, self.wording())
            return bool(understood and understood[0].name in ("quit", "menu", "save"))
        return False

    def refuse(self, refusal: Refusal) -> None:
        self._halted = True
        while len(self._steps) > self._steps_typed:  # Those that the refused step itself had added.
            self._steps.popleft()
        if self._step:
            self._steps.appendleft(self._step)
        if self.seat.broken:
            raise refusal
        if isinstance(refusal, NotUnderstoodError) and self._picking:
            # To repeat a mistyped secret move, or to guess at it, would give it away.
            refusal = Refusal(self.voice.not_a_move)
        self._meant = refusal.meant if isinstance(refusal, NotUnderstoodError) else ""
        if self._meant and self._question:  # A yes must not have two questions to answer.
            self.close_lists()
        super().refuse(refusal)

    def wording(self) -> Wording:
        now, wording = self.seat.now, self.voice.wording(self.seat.now)
        after_the_end = {r"^play( a| the)?( bot| game)?$": "new"} if now.result else {}
        coached = _COACHED if now.coach else {}
        a_number = {r"^(number |option )?(?=\d+$)": "go " if isinstance(self.seat, Replay) else "moves "}
        return replace(wording, sayings={**after_the_end, **coached, **wording.sayings, **a_number})

    def named(self, said: str, entries: Sequence[Entry]) -> Entry | None:
        return self.voice.named(self.seat.now, said.split(), entries)

    def carry_out(self, entry: Entry) -> object:
        if entry.move is None:
            return super().carry_out(entry)
        if self.voice.secret_moves or getattr(entry.move, "from_hand", False):
            self.console.keep_line_secret()
        order, choice = self.unchosen or ("", None)
        passes_over = choice and type(entry.move) not in map(type, choice.moves())
        if passes_over and entry.shortcut == "end_turn":
            raise Refusal(f"Nothing was done, since {quoted(order)} still needs a choice. Make it, or type back.")
        self.seat.submit(entry.move)
        if passes_over:
            self._say_not_done([order])
        elif choice and self._sequel.after_choice:
            self._sequel.then(self._sequel.after_choice)
        if entry.detail:  # It says how the move falls short of what was asked.
            self._halted = True
            self.console.say(entry.detail)
        if self.seat.now.coach and self.seat.now.coach.done:
            self._catch_up()
        return Exit("menu") if self.seat.now.coach and self.seat.now.coach.over else None

    @property
    def _picking(self) -> bool:
        return self.narrator.secret_moves and bool(self.seat.now.mine) and not self.seat.now.result

    @property
    def _bots_to_move(self) -> bool:
        """A game that is only watched may stand still with a bot to move."""
        seat = self.seat
        return seat.now.bots_to_move and not isinstance(seat, Replay) and not (seat.remote and not seat.now.mine)

    def _guard_typing(self) -> None:
        self.console.hide_typing(self._picking)

    def _news(self) -> list[str]:
        before = self.seat.now
        self._untold += self.narrator.news(with_choices=not self._steps)
        if (before.view, before.actor) != (self.seat.now.view, self.seat.now.actor):
            if self._question:  # Its 1 and 2 would be taken for answers to the new prompt.
                self._untold.append("The game has moved on, so that question is closed.")
            self.close_lists()
            self._forget_proposals()
        if before.actor != self.seat.now.actor or self.seat.now.notes:
            self._halted = True
        return self._up_to_a_pause()

    def _up_to_a_pause(self) -> list[str]:
        lines = []
        while self._untold and not isinstance(self._untold[0], Pause):
            lines.append(self._untold.popleft())
        self.seat.note_unshown(bool(self._untold))
        return lines

    def _catch_up(self) -> None:
        """Tells all that has happened, and waits for the bots and the disk, so that no prompt is out of date."""
        self.seat.wait_until_saved()
        while self.seat.behind or self._bots_to_move:
            self.console.say(*self._news())
            if not self._bots_to_move:
                self.seat.wait_until_saved()

    def _tell_at_the_prompt(self) -> None:
        """Tells what happens at other terminals, or to the save, while this one waits."""
        with self.console.speaking:
            lines: list[str] = []
            prompt = self.text()
            while self.console.waiting and self.seat.behind:
                lines += self._news()
            if lines or self.text() not in (prompt, ""):
                self._guard_typing()  # Another terminal may have ended the game, or begun the rematch.
                self.console.announce(*lines)

    def _interrupt(self) -> None:
        try:
            self._tell_at_the_prompt()
        except BaseException as error:
            if threading.current_thread() is threading.main_thread():
                raise
            self.seat.wake = lambda: None
            self.seat.deliver(error)  # For the main thread to raise.
