"""Life of a Chameleon behind the shared interface."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..game import RANDOM_FIRST, Game
from . import bots, cards, events, invariants, legal, moves, preview, refusals, rules, state, view, words


def cards_played(log: Iterable[events.Event]) -> Iterator[str]:
    for event in log:
        if type(event) is events.Played:
            yield f"achievement: {event.card.kind}"
        elif type(event) is events.ColorChanged:
            yield f"color card: {'one color' if len(event.card) == 1 else 'two colors'}"
        elif type(event) is events.Fed and (claim := event.claim) and (claim.filled == 1 or not claim.needs):
            yield f"objective of {len(claim.card.bugs)} bugs: {'taken' if claim.needs else 'completed'}"


CHAMELEON: Game[state.State, view.View, moves.Move, events.Event, cards.Components] = Game(
    key="chameleon",
    title="Life of a Chameleon",
    rules_file=Path(__file__).with_name("rules.md"),
    components_file=Path(__file__).with_name("cards.toml"),
    levels=bots.LEVELS,
    default_level="normal",
    options=(RANDOM_FIRST, rules.EQUAL_TURNS),
    state_type=state.State,
    view_type=view.View,
    move_type=moves.Move,
    event_type=events.Event,
    components_type=cards.Components,
    read_components=cards.read_components,
    setup=rules.setup,
    copy=state.copy,
    deciders=legal.deciders,
    turn=lambda position: position.turn,
    moves=legal.moves,
    idle_moves=legal.idle_moves,
    no_vote=moves.Vote(False),
    refusal=refusals.refusal,
    apply=rules.apply,
    is_final=preview.is_final,
    view=view.view,
    result=rules.result,
    scores=lambda position: tuple(chameleon.score for chameleon in position.chameleons),
    fault=invariants.fault,
    describe=words.describe,
    progress=words.progress,
    scoring=words.scoring,
    ending=words.ending,
    bot=bots.bot,
    cards_played=cards_played,
    hint=bots.hint,
)
