"""The commands that step through a replay."""

from functools import partial

from engine.game import Refusal
from tabletop_tui.session.replay import Replay

from .grammar import Answer, Command, Typed


def replay_commands(replay: Replay) -> list[Command[Typed]]:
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

    return [
        Command("next [turn]", "one move on, or one turn; so does an empty line", partial(step, 1), ("forward", "n")),
        Command("back [turn]", "one move back, or one turn", partial(step, -1), ("previous", "b")),
        Command("go N", "to move N", go),
        *(
            [Command("hint", "a good move here, and why", lambda _: [replay.hint(True).reason])]
            if replay.game.hint
            else []
        ),
        Command("start", "to the start", lambda _: replay.go_to(0)),
        Command("end", "to the end", lambda _: replay.go_to(replay.length)),
    ]
