"""Seeded games between bots, kept as saves so that a second run need not play them again."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from engine import record
from engine.chameleon.game import CHAMELEON
from engine.chance import derive
from engine.match import AnyMatch, Match, Setup
from engine.players import parse_players


def play(levels: Sequence[str], seed: int, options: tuple[str, ...] = ()) -> AnyMatch:
    players = parse_players(CHAMELEON, [f"bot:{level}" for level in levels])
    match = Match.begin(CHAMELEON, Setup(players, CHAMELEON.components(), seed, options=options))
    bots = [CHAMELEON.bot(level, derive(seed, "bot", seat)) for seat, level in enumerate(levels)]
    while match.deciders:
        seat = match.deciders[0]
        match.play(seat, bots[seat](partial(match.view, seat), match.moves(seat)))
    return match


def game(levels: Sequence[str], seed: int, number: int, cache: Path) -> record.AnyRecord:
    save = cache / f"{'-'.join(levels)}-{seed}-{number}.json"
    if not save.exists():
        cache.mkdir(parents=True, exist_ok=True)
        save.write_bytes(record.dump(play(levels, derive(seed, *levels, number))))
    return record.read(CHAMELEON, save.read_bytes())
