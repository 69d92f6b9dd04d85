"""The `review` command."""

import json
from typing import Any

import msgspec

from engine.review import Review, Turn
from tabletop_tui.storage import saves

from .invocation import Invocation

_BETTER_KEYS = ("at", "moves", "change", "line", "reason", "instead_of")


def run(call: Invocation) -> None:
    seat = call.launcher.review(call.file or saves.latest(call.game, finished=True))
    if call.args.json:
        seat.judge()
        print(json.dumps(msgspec.to_builtins(_figures(seat.review))))
    else:
        call.show(seat)


def _figures(review: Review) -> dict[str, Any]:
    return {
        "players": review.names,
        "winners": review.result.winners,
        "scores": review.result.scores,
        "forfeits": review.result.forfeits,
        "note": review.note or None,
        "turns": [_turn(turn) for turn in review.turns],
        "costliest": [turn.number for turn in review.costliest],
        "best": review.best and review.best.number,
        "swings": [review.swing(seat) for seat in range(len(review.players))],
        "counts": {heading.replace(" ", "_"): row for heading, row in review.figures.items()},
    }


def _turn(turn: Turn) -> dict[str, Any]:
    better = turn.better
    return {
        "number": turn.number,
        "round": turn.round,
        "seat": turn.seat,
        "last_chance": turn.last_chance,
        "stand_in": turn.stand_in,
        "at": turn.at,
        "win_chances": turn.win_chances,
        "loss": turn.loss,
        "played": turn.played,
        "better": better and {key: getattr(better, key) for key in _BETTER_KEYS},
    }
