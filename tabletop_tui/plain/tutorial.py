"""What lessons and puzzles add: the coach's words, a way to each puzzle, and the list of puzzles."""

from collections.abc import Callable
from functools import partial

from engine.game import Refusal
from engine.words import listed
from tabletop_tui.session.choices import Entry, by
from tabletop_tui.session.puzzle_book import AnotherPuzzle, PuzzleBook
from tabletop_tui.session.seat import AnyUpdate, Seat
from tabletop_tui.session.tutorial import GoToPuzzle

from .grammar import NUMBER, Answer, Command, Typed
from .voice import Voice


def welcome(now: AnyUpdate) -> str:
    if now.coach and now.coach.number:
        return "hint gives the next step, undo takes one back, and retry starts again. help lists the other commands."
    skip = " To skip to the puzzles, type puzzle." if now.coach and now.coach.puzzles else ""
    return f"Each lesson ends with what to type. hint repeats it, and help lists the other commands.{skip}"


def coaching(voice: Voice, before: AnyUpdate | None, now: AnyUpdate) -> list[str]:
    """What the coach says, when that has changed. A puzzle that begins comes with its position."""
    coach, said = now.coach, before.coach if before else None
    if not coach or coach == said or coach.over:
        return []
    if not coach.task:
        return [coach.say]
    if coach.done and coach.levels:
        return [coach.say, f"For another, type {listed((f'puzzle {level}' for level in coach.levels), 'or')}."]
    title = f"{coach.title}." if coach.title[-1].isalnum() else coach.title
    if coach.move is not None:
        return [coach.say if coach.done else f"{title} {coach.say}", f"{coach.task} Type: {voice.phrase(coach.move)}"]
    introduction = [] if now.notes else [f"{title} {coach.say}"]
    return [*introduction, *voice.position(now), coach.task]


def tutorial_commands(seat: Seat) -> list[Command[Typed]]:
    if not (coach := seat.now.coach) or not (coach.puzzles or coach.number):
        return []
    titles, levels = coach.puzzles, coach.levels

    def go_to(typed: Typed) -> Answer:
        if typed.numbers:
            return Entry("", GoToPuzzle(typed.numbers[0]))
        return Entry("", children=[Entry(title, GoToPuzzle(number)) for number, title in enumerate(titles, 1)])

    def another(typed: Typed) -> Answer:
        entries = [Entry(level.capitalize(), AnotherPuzzle(level)) for level in levels]
        named = [entry for entry in entries if entry.move.level in typed.words]
        return named[0] if len(named) == 1 else Entry("Another puzzle", children=entries)

    def retry(typed: Typed) -> Answer:
        if not (seat.now.coach and seat.now.coach.number):
            raise Refusal("Only a puzzle can be started again.")
        return Entry("", GoToPuzzle(seat.now.coach.number))

    def goal(typed: Typed) -> Answer:
        coach = seat.now.coach
        return [*filter(None, [coach.task, coach.say])] if coach else None

    commands: list[Command[Typed]] = [
        Command("goal", "what you are asked to do", goal, ("task",)),
        Command("retry", "start this puzzle again", retry, ("restart",), acts=True, takes=("puzzle", "it")),
    ]
    if titles:
        commands.append(Command("puzzle [N]", "go to a puzzle", go_to, ("puzzles",), acts=True, takes=(NUMBER,)))
    if levels:
        usage, also = f"puzzle [{', '.join(levels)}]", ("puzzles", "another", "next")
        commands.append(Command(usage, "another puzzle", another, also, acts=True, takes=(*levels, "puzzle", "1")))
    return commands


def puzzle_list(book: PuzzleBook, sit: Callable[[Callable[[], Seat]], object]) -> Entry:
    """An entry hands `sit` the way to open its seat. It waits for the disk, or for the host."""
    entries = []
    for group, rows in by(book.contents(), lambda row: row.group).items():
        inner = []
        for row in rows:
            label = ", ".join([row.label, *([] if group else [row.note]), *(["solved"] if row.solved else [])])
            inner.append(Entry(label, does=partial(sit, row.open)))
        solved = sum(row.solved for row in rows)
        entries += [Entry(f"{group}, {solved} of {len(rows)} solved", children=inner)] if group else inner
    return Entry("Puzzles", children=entries, question=f"{book.trouble} {book.run_in_words()}".strip())
