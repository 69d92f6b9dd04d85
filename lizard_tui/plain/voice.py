"""Leaping Lizards in plain mode."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.game import Names, Refusal
from engine.lizard import words
from engine.lizard.components import BEADS, CREATURE_NAMES, CREATURES, Creature
from engine.lizard.rules import Event, Leaped, Pick, Picked, Poured, RoundBegan
from engine.words import listed
from lizard_tui import HOP_BY_HOP, OPEN_PICKS
from lizard_tui.pacing import RoundSoFar, call_to_hop, caption, frames, last_round
from tabletop_tui.plain.grammar import NUMBER, Answer, Command, Topic, Wording
from tabletop_tui.plain.grammar.english import Sayings
from tabletop_tui.plain.voice import Asked, Pause, Voice, player_words
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.storage.settings import Settings


def _standings(asked: Asked) -> list[str]:
    now = asked.now
    order = sorted(range(len(now.players)), key=lambda seat: -now.view.positions[seat])
    return [
        f"{now.names[seat]} ({now.players[seat].piece}): {words.place(now.view.positions[seat])}." for seat in order
    ]


def _status(asked: Asked) -> list[str]:
    now = asked.now
    if now.result:
        return [f"The race is over: {now.verdict}."]
    return [f"Round {now.view.round}. {now.names[now.view.shaker]} has the cup. Still to pick: {now.awaited}."]


def _board(asked: Asked) -> Answer:
    return [*_status(asked), f"The string has {BEADS} beads.", *_standings(asked)]


def _pick(named: Creature | None, asked: Asked) -> Answer:
    numbered = {str(number): card for number, card in enumerate(CREATURES, 1)}
    said = {numbered.get(word, word) for word in (named or "", *asked.words) if word.isdecimal() or word in CREATURES}
    for card in CREATURES:
        if said == {card} and len(asked.numbers) < 2:
            return Entry("", Pick(card))
    raise Refusal(f"Pick one of {listed(CREATURES, 'or')}.")


def _briefly(event: Event, now: AnyUpdate) -> str:
    """Each leap names its card and its tiles, so the pour need not."""
    match event:
        case Picked(seat) if now.players[seat].bot:
            return ""
        case Poured():
            return words.lead_lizard(event, now.names) if event.leads else ""
        case RoundBegan():
            return f"Round {event.round}."
    return words.describe(event, now.names)


def _hop_by_hop(end: RoundSoFar, by_hand: Sequence[int], names: Names) -> Iterator[str]:
    """A round in which Enter shakes the cup, turns each card and makes each hop."""
    for moment, seconds in frames(end, by_hand):
        leap, said = moment.leap, caption(moment, names)
        if moment.step == "hop" and seconds is None:
            yield Pause(call_to_hop(moment, names) if moment.hops else said)
            yield f"{moment.hops + 1}!"
        elif seconds is None:
            yield Pause(f"{said} Press Enter")
        elif leap and moment.step == "landed":
            yield words.describe(leap, names)
        elif moment.step == "face" and end.poured.leads:
            yield said


_SPELLINGS = {**CREATURE_NAMES, **{words.plural(card): card for card in CREATURES}}
_SAYINGS: Sayings = {
    r"\b(butter|lady|dragon) (?=fl|b)": r"\1",
    **{rf"\b{name}\b": card for name, card in _SPELLINGS.items() if len(name) > 1 and name != card},
    rf"^(want )?(the|a|my) (?={'|'.join(CREATURES)})": "",
}
_A_CARD = rf"\b({'|'.join(name for name in _SPELLINGS if len(name) > 1)}|butter|lady|dragon|\d)\b"
_REMARKS = {rf"^(?!pick|choose|play|take)((an?|the|another) )?{_A_CARD}.*!$|^\d \w+s$": "pick"}
"""Such as `ugh, a snail` and `two snails`. A pick at a shared keyboard cannot be undone."""
_TOPICS = (
    Topic(
        "score",
        "where|how far|beads?|positions?|first|last|finish",
        "@ how many lizard left go from away who place behind ahead need win",
    ),
    Topic("hand", "cards?|hand", "@ left how many"),
    Topic("rules tiles", "tiles?", "cup how many"),
    Topic("status", "cup|picked|round", "@ who holding"),
    Topic("board", "board|string|race", "how long"),
)


class LizardVoice(Voice):
    secret_moves = True
    not_a_move = "That is no card or command. Type moves, or help."
    at_a_pause = ("hop", "shake")
    welcome = "Pick 1 butterfly, 2 snail, 3 ladybug or 4 dragonfly, by name or number. Type help for more."

    def __init__(self) -> None:
        questions: list[Command[Asked]] = [
            Command("board", "the whole position", _board, ("look",)),
            Command("score", "where the lizards are, leader first", _standings, ("where",)),
            Command("status", "the round, and who has yet to pick", _status, yields=True),
            Command("hand", "your cards", lambda _: [f"Everyone always has {listed(CREATURES)}."]),
        ]
        takes = (*CREATURES, NUMBER, "card", "again")
        picks: list[Command[Asked]] = [
            *(
                Command(
                    card,
                    f"pick it, to leap a bead for each {card} poured",
                    partial(_pick, card),
                    (card[0],),
                    True,
                    takes,
                )
                for card in CREATURES
            ),
            Command("pick CARD", "the same", partial(_pick, None), ("choose", "play", "take"), True, takes),
        ]
        self.questions, self.actions = {"questions": questions}, {"playing": picks}

    def hides_typing(self, settings: Settings) -> bool:
        return not settings.value(OPEN_PICKS)

    def prompt(self, now: AnyUpdate, heard: Sequence[AnyUpdate]) -> str:
        return f"{now.names[now.actor or 0]}, pick a card"

    def tell(self, now: AnyUpdate, log: Sequence[Event], settings: Settings) -> Sequence[str]:
        by_hand = [seat for seat in now.mine if not now.players[seat].bot and settings.value(HOP_BY_HOP)]
        lines: list[str] = []
        for event in now.events:
            if by_hand and isinstance(event, Poured) and (end := last_round(now.events, now.view.positions)):
                lines += _hop_by_hop(end, by_hand, now.names)
            elif not (by_hand and isinstance(event, Leaped)):
                lines.append(words.describe(event, now.names) if settings.verbose else _briefly(event, now))
        return [line for line in lines if line]

    def recap(self, now: AnyUpdate, log: Sequence[Event], with_own: bool) -> Sequence[str]:
        start = next((at for at in reversed(range(len(log))) if isinstance(log[at], Poured)), 0)
        return [words.describe(event, now.names) for event in log[start:]]

    def outlook(self, now: AnyUpdate, move: Pick) -> str:
        return "To pick a card, type its name alone."

    def menu(self, now: AnyUpdate, log: Sequence[Event]) -> Sequence[Entry]:
        return [Entry(move.creature.title(), move) for move in now.moves]

    def phrase(self, move: Pick) -> str:
        return move.creature

    def wording(self, now: AnyUpdate) -> Wording:
        answers = {r"^(?=\d+\b)": "pick "} if now.mine else {}
        doubts = _REMARKS if now.actor is not None else {}
        return Wording(_SAYINGS, answers, topics=_TOPICS, names=player_words(now, now.actor), doubts=doubts)
