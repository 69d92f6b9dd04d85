"""Leaping Lizards in plain mode."""

from collections.abc import Sequence
from functools import partial

from engine.game import Refusal
from engine.lizard import words
from engine.lizard.components import BEADS, CREATURES, Creature
from engine.lizard.moves import Pick
from engine.words import listed
from tabletop_tui.menu import Entry
from tabletop_tui.plain.voice import Answer, Asked, Command, Voice
from tabletop_tui.seats.seat import AnyUpdate


def _standings(asked: Asked) -> list[str]:
    now = asked.now
    order = sorted(range(len(now.players)), key=lambda seat: -now.view.positions[seat])
    return [
        f"{now.names[seat]} ({now.players[seat].piece}): {words.place(now.view.positions[seat])}." for seat in order
    ]


def _board(asked: Asked) -> Answer:
    now = asked.now
    picked = listed(name for name, done in zip(now.names, now.view.picked, strict=True) if done)
    return [
        f"Round {now.view.round}. {now.names[now.view.shaker]} has the cup. The string has {BEADS} beads.",
        *_standings(asked),
        f"Picked so far: {picked or 'nobody'}.",
    ]


def _pick(creature: Creature | None, asked: Asked) -> Answer:
    said = creature or "".join(asked.words[-1:])
    for number, card in enumerate(CREATURES, 1):
        if said and (card.startswith(said) or said == str(number)):
            return Entry("", Pick(card))
    raise Refusal(f"Pick {listed(CREATURES, 'or')}.")


class LizardVoice(Voice):
    secret_moves = True
    welcome = "Pick 1 butterfly, 2 snail, 3 ladybug or 4 dragonfly. What you type is hidden. Type help for more."

    def __init__(self) -> None:
        self.topics = {}
        self.questions = [
            Command("board", "the whole position", _board, ("look",)),
            Command("score", "where the lizards are, leader first", _standings, ("where",)),
            Command("hand", "your cards", lambda _: [f"Everyone always has {listed(CREATURES)}."]),
        ]
        self.actions = [
            *(Command(card, f"pick the {card}", partial(_pick, card), (card[0],)) for card in CREATURES),
            Command("pick CARD", "the same", partial(_pick, None), ("choose", "play")),
        ]

    def prompt(self, now: AnyUpdate) -> str:
        return f"{now.names[now.actor or 0]}, pick a card"

    def menu(self, now: AnyUpdate) -> Sequence[Entry]:
        return [Entry(move.creature.title(), move) for move in now.moves]

    def phrase(self, move: Pick) -> str:
        return move.creature
