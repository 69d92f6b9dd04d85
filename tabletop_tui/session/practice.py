"""Plays a reviewed game again: from some point on as a new game, or its costliest turns as exercises."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from engine import record
from engine.chance import Dice, fresh_seed
from engine.game import Refusal
from engine.match import Absences, AnyMatch, Step
from engine.review import Turn

from . import review_words as words
from .launcher import Launcher
from .local import LocalGame
from .replay import Replay, Reviewed
from .seat import Seat
from .table import Table
from .tutorial import Puzzle, PuzzleTable


def go_on(replay: Replay, launcher: Launcher | None) -> Seat:
    """A game with new dice from the position shown, which the records leave out. Over ssh no launcher saves it."""
    match = _match_at(replay, replay.at)
    if replay.at == replay.length:
        raise Refusal("The game is over here. Go back to one of its turns first.")
    players = list(match.setup.players)
    if all(player.bot for player in players):
        players[match.deciders[0]] = replace(players[match.deciders[0]], bot=None)
    match.setup = replace(match.setup, players=tuple(players), seed=fresh_seed(), practice=True, series=())
    match.dice, match.absences = Dice(match.setup.seed), Absences()
    if launcher:
        return launcher.start(match)
    return LocalGame(Table(match)).join()


def exercises(seat: Reviewed) -> Seat:
    """The costliest turns, to be played again. They touch no file, so the game that was reviewed stays open."""
    review = seat.review
    if not review.done:
        raise Refusal(f"The exercises come once every turn is judged. {words.progress(review)}")
    if not seat.mistakes:
        raise Refusal("There is nothing to learn from: no costly turn of yours was found.")
    puzzles = [_exercise(seat, turn) for turn in seat.mistakes]
    return LocalGame(PuzzleTable(seat.game, puzzles, "Exercise")).join()


def _exercise(seat: Reviewed, turn: Turn) -> Puzzle:
    assert turn.verdict
    review, before = seat.review, turn.verdict.choices

    def judge(steps: Sequence[Step[Any]]) -> str:
        ended = [*steps, Step(turn.seat, review.end_move)]
        return words.second_try(before, review.judge_again(before.retry_at, ended))

    match = _match_at(seat, before.retry_at)
    players = tuple(replace(each, bot=None) if at == turn.seat else each for at, each in enumerate(review.players))
    return Puzzle(
        title=words.title(review, turn),
        say=words.exercise(turn),
        task="Find a better way, then end the turn.",
        setup=replace(match.setup, players=players, series=()),
        position=match.state,
        end=review.end_move,
        judge=judge,
        hint=review.hint,
    )


def _match_at(replay: Replay, moves: int) -> AnyMatch:
    *_, match = islice(record.retrace(replay.game, replay.saved), moves + 1)
    return match
