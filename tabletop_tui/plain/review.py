"""The review of a finished game, line by line."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from time import monotonic

from msgspec.structs import replace

from engine.game import Refusal
from engine.review import Review, Turn
from engine.words import quoted, upper_first
from tabletop_tui.session import review_words as words
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.session.replay import Reviewed
from tabletop_tui.session.seat import Seat

from .commands import Commands
from .grammar import Answer, Command, Exit, Topic, Typed, Wording
from .grammar.english import words_in
from .narrator import Narrator
from .prompt import CommandPrompt

PROGRESS_SECONDS = 2
_SAYINGS = {
    r"^(?=\d+\b)": "round ",
    r"^go (to )?(?=(turn|round|last)\b)": "",
}
_SUMMARY = Topic(
    "summary", "worst|best|mistakes?|wrong|luck|lucky|unlucky", "@ where was were did go turn move how make"
)


class PlainReview(CommandPrompt):
    def __init__(
        self,
        seat: Reviewed,
        narrator: Narrator,
        launcher: Launcher | None,
        play: Callable[[Seat], Exit],
        extra: Sequence[Command[Typed]],
    ) -> None:
        """`play` runs the prompt of a game that is taken up from here."""
        self._seat, self._voice, self._launcher, self._play = seat, narrator.voice, launcher, play
        self._progress_due = monotonic() + PROGRESS_SECONDS
        self._summed_up = False
        commands: list[Command[Typed]] = [
            Command(
                "summary",
                "the costliest turns, the best one, and skill and luck",
                lambda _: _summary(seat),
                ("review",),
            ),
            Command(
                "round N [NAME]", "a turn of that round and what was better; so does the number alone", self._round
            ),
            Command("last [NAME]", "a last chance", self._last_chance),
            Command("turn N", "the turn of that number, counted through the whole game", self._turn),
            Command("next", "the next turn; so does an empty line", partial(self._step, 1), ("forward", "n")),
            Command("back", "the turn before", partial(self._step, -1), ("previous", "b")),
            Command("better", "this turn again, and what was better", partial(self._step, 0), ("hint", "why")),
            Command("chances", "each player's chance to win, turn by turn", self._chances, ("graph",)),
            Command("counts", "bugs, objectives, cards and actions", lambda _: _counts(seat.review), ("figures",)),
            Command(
                "learn",
                "play your costliest turns again, and hear how you did",
                self._learn,
                ("exercises", "exercise", "practice"),
                acts=True,
                takes=("my", "your", "mistakes"),
            ),
            Command("try", "go on from this turn as a new game, with new dice", self._try, acts=True, takes=("it",)),
        ]
        groups = Commands(narrator, play).groups(extra)
        groups = {"review": commands, **{title: each for title, each in groups.items() if title != "replaying"}}
        super().__init__(narrator.console, groups, self._where)

    def _where(self) -> str:
        turn = self._seat.turn_shown
        return f"Review, {words.when(turn).lower()}" if turn else "Review"

    def run(self) -> Exit:
        review, seat = self._seat.review, self._seat
        self._take_updates()
        seat.wake = self._tell_progress
        self.console.say(f"Review: {review.result.who_won(review.names)}.", *words.remarks(review))
        self.console.say(words.turning_point(review), *_counts(review), f"Judging {len(review.turns)} turns.")
        # A script's next line is there already, and expects the verdicts.
        seat.judge_meanwhile() if sys.stdin.isatty() else seat.judge()
        try:
            return super().run()
        finally:
            seat.leave()

    def obey(self, line: str) -> Answer:
        return super().obey(line or "next")

    def wording(self) -> Wording:
        wording = self._voice.wording(self._seat.now)
        return replace(wording, sayings={**_SAYINGS, **wording.sayings}, topics=(_SUMMARY, *wording.topics))

    def _tell_progress(self) -> None:
        review = self._seat.review
        with self.console.speaking:
            if not self._summed_up and (review.done or monotonic() >= self._progress_due):
                self._summed_up, self._progress_due = review.done, monotonic() + PROGRESS_SECONDS
                self.console.announce(*_summary(self._seat, with_advice=not self._seat.mistakes))

    def _take_updates(self) -> None:
        """For questions about the board. Their events go untold, since a review tells a turn in its own words."""
        while self._seat.behind:
            self._seat.take()

    def _chances(self, typed: Typed) -> Answer:
        review = self._seat.review
        return [f"{words.title(review, turn)}: {words.chances(review, turn.win_chances)}." for turn in review.turns]

    def _round(self, typed: Typed) -> Answer:
        turns = [turn for turn in self._seat.review.turns if not turn.last_chance]
        number, *name = typed.words or [""]
        if not (number.isdecimal() and 1 <= int(number) <= turns[-1].round):
            raise Refusal(f"Say which round, by a number from 1 to {turns[-1].round}.")
        return self._one_of([turn for turn in turns if turn.round == int(number)], name, "turn in that round")

    def _last_chance(self, typed: Typed) -> Answer:
        name = [word for word in typed.words if word not in ("chance", "chances")]
        return self._one_of([turn for turn in self._seat.review.turns if turn.last_chance], name, "last chance")

    def _one_of(self, turns: Sequence[Turn], name: list[str], what: str) -> Answer:
        """The named player's turn, or else the one that the summary tells of, or else the first person's."""
        review = self._seat.review
        if name:
            turns = [turn for turn in turns if words_in(review.names[turn.seat]) == name]
        if not turns:
            raise Refusal(f"There was no {what} for {quoted(' '.join(name))}." if name else f"There was no {what}.")
        preferred = [*review.costliest, review.best, *review.to_learn_from(), *turns]
        return self._tell(next(turn for turn in preferred if turn and turn in turns))

    def _turn(self, typed: Typed) -> Answer:
        turns = self._seat.review.turns
        if not (typed.numbers and 1 <= typed.numbers[0] <= len(turns)):
            raise Refusal(f"Say which turn, by a number from 1 to {len(turns)}.")
        return self._tell(turns[typed.numbers[0] - 1])

    def _step(self, direction: int, typed: Typed) -> Answer:
        turns, shown = self._seat.review.turns, self._seat.turn_shown
        if not (shown or direction):
            return _summary(self._seat)
        number = shown.number + direction if shown else 1 if direction > 0 else len(turns)
        if not 1 <= number <= len(turns):
            return [f"This is the {'last' if direction > 0 else 'first'} turn."]
        return self._tell(turns[number - 1])

    def _tell(self, turn: Turn) -> Answer:
        review, better = self._seat.review, turn.better
        self._seat.go_to_turn(turn.number)
        self._take_updates()
        lines = [
            f"{words.title(review, turn)}. Chances: {words.chances(review, turn.win_chances)}.",
            f"Played: {words.played(review, turn)}",
            words.course(review, turn),
            words.praise(review, turn) if review.done and turn == review.best else words.cost(turn),
        ]
        if better:
            lines += [words.advice(better), f"From there, in full: {better.line}."]
            lines.append("Type board to hear the position, or try to play on from it.")
        return lines

    def _learn(self, typed: Typed) -> Answer:
        leave = self._play_aside(self._seat.exercises(), "Type menu to stop early.")
        return leave if leave.to == "quit" or self._seat.from_results else ["Back in the review."]

    def _try(self, typed: Typed) -> Answer:
        launcher = self._launcher
        seat = self._seat.go_on(launcher.start if launcher else None)
        leave = self._play_aside(seat, words.trying(saved=bool(launcher)), "Type menu to come back to the review.")
        if leave.to == "quit":
            return leave
        if launcher:  # It has put the finished game's table away.
            self._seat.from_results = False
        self._tell_progress()
        return [*(launcher.close() if launcher else "").splitlines(), "Back in the review."]

    def _play_aside(self, seat: Seat, *introduction: str) -> Exit:
        """The review says nothing meanwhile."""
        self.console.say(*introduction)
        self._seat.wake = lambda: None
        leave = self._play(seat)
        self._seat.wake = self._tell_progress
        if leave.to != "quit":
            seat.leave()
        return leave


def _counts(review: Review) -> list[str]:
    def by_name(row: Sequence[int]) -> str:
        return ", ".join(f"{name} {number}" for name, number in zip(review.names, row, strict=True))

    return [f"{upper_first(heading)}: {by_name(row)}." for heading, row in review.figures.items()]


def _summary(seat: Reviewed, with_advice: bool = True) -> list[str]:
    """The advice would give away the answers to the exercises, so then it waits to be asked for."""
    review = seat.review
    if not review.done:
        return [words.progress(review)]
    lines = ["The costliest turns:" if review.costliest else "No costly turn was found."]
    for turn in review.costliest:
        assert turn.better
        lines.append(f"{words.title(review, turn)}. {words.cost(turn)}")
        if with_advice:
            lines.append(words.advice(turn.better))
    if best := review.best:
        lines.append(f"The best turn: {words.title(review, best)}. {words.praise(review, best)}")
    lines.append("What moved each player's chance to win:")
    for at, name in enumerate(review.names):
        lines.append(f"{name}: {', '.join(f'{what} {row[at]}' for what, row in words.swings(review).items())}.")
    lines.append(words.OWN_CHOICES)
    if seat.mistakes:
        advice = "" if with_advice else ", or summary to hear what was better"
        lines.append(f"Type learn to play your costliest turns again{advice}.")
    return [*lines, f"{'Or type' if seat.mistakes else 'Type'} a round's number, next, chances, try, help or menu."]
