"""What a tutorial adds: its lessons' words, and a way to each puzzle."""

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate, Seat

from .grammar import NUMBER, Answer, Command, Typed
from .voice import Voice


def welcome(now: AnyUpdate) -> str:
    skip = " To skip to the puzzles, type puzzle." * bool(now.coach and now.coach.puzzles)
    return f"Each lesson ends with what to type. hint repeats it, and help lists the other commands.{skip}"


def coaching(voice: Voice, before: AnyUpdate | None, now: AnyUpdate) -> list[str]:
    """What the tutorial says, when that has changed. A puzzle that begins comes with its position."""
    coach, said = now.coach, before and before.coach
    begins = not said or (coach and said.title != coach.title) or now.notes
    if not coach or (coach == said and not begins):
        return []
    if not coach.task:
        return [coach.say]
    title = coach.title + "." * coach.title[-1].isalnum()
    if coach.move is not None:
        return [f"{title} " * bool(begins) + coach.say, f"{coach.task} Type: {voice.phrase(coach.move)}"]
    if not begins:
        return [coach.task]
    return [*[f"{title} {coach.say}"] * (not now.notes), *voice.position(now), coach.task]


def tutorial_commands(seat: Seat) -> list[Command[Typed]]:
    titles = seat.now.coach.puzzles if seat.now.coach else ()

    def puzzle(typed: Typed) -> Answer:
        from tabletop_tui.session.tutorial import GoToPuzzle

        if typed.numbers:
            return Entry("", GoToPuzzle(typed.numbers[0]))
        return Entry("", children=[Entry(title, GoToPuzzle(number)) for number, title in enumerate(titles, 1)])

    return [Command("puzzle [N]", "go to a puzzle", puzzle, ("puzzles",), acts=True, takes=(NUMBER,))] * bool(titles)
