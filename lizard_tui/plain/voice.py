"""Leaping Lizards in plain mode."""

from collections.abc import Sequence
from functools import partial

from engine.game import Refusal
from engine.lizard import words
from engine.lizard.components import BEADS, CREATURE_NAMES, CREATURES, Creature
from engine.lizard.moves import Pick
from engine.words import listed
from tabletop_tui.plain.voice import Answer, Asked, Command, Voice
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate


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


def _card(word: str) -> Creature | None:
    """By its number, its plural or any start of its name."""
    for number, card in enumerate(CREATURES, 1):
        if word == str(number) or card.startswith(word) or words.creatures(2, card) == f"2 {word}":
            return card
    return CREATURE_NAMES.get(word)


def _pick(creature: Creature | None, asked: Asked) -> Answer:
    said = {card for card in (creature, *map(_card, asked.words)) if card}
    if len(said) != 1:
        raise Refusal(f"Pick one of {listed(CREATURES, 'or')}.")
    return Entry("", Pick(said.pop()))


class LizardVoice(Voice):
    secret_moves = True
    welcome = "Pick 1 butterfly, 2 snail, 3 ladybug or 4 dragonfly, by name or number. Type help for more."

    def __init__(self) -> None:
        self.questions = [
            Command("board", "the whole position", _board, ("look",)),
            Command("score", "where the lizards are, leader first", _standings, ("where",)),
            Command("hand", "your cards", lambda _: [f"Everyone always has {listed(CREATURES)}."]),
        ]
        picks = [
            *(Command(card, f"pick the {card}", partial(_pick, card), (card[0],)) for card in CREATURES),
            Command("pick CARD", "the same", partial(_pick, None), ("choose", "play")),
        ]
        self.actions = {"playing": picks}

    def prompt(self, now: AnyUpdate) -> str:
        return f"{now.names[now.actor or 0]}, pick a card"

    def menu(self, now: AnyUpdate) -> Sequence[Entry]:
        return [Entry(move.creature.title(), move) for move in now.moves]

    def phrase(self, move: Pick) -> str:
        return move.creature

    def reword(self, words: list[str], now: AnyUpdate) -> list[str]:
        """`2`, `snails`, `ladybird`. A short word is left alone: it may be the start of another command."""
        if words and now.mine and (words[0].isdecimal() or (len(words[0]) > 4 and _card(words[0]))):
            return ["pick", *words]
        return words
