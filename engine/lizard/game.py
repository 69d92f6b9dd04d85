"""Leaping Lizards behind the shared interface."""

from pathlib import Path
from random import Random

from ..game import Bot, Game
from . import components, rules, state, words


def _bot(level: str, seed: int) -> Bot[state.LizardView, rules.Pick]:
    """The race is luck, so the computer picks at random."""
    random = Random(seed)
    return lambda look, picks: random.choice(picks)


LIZARD: Game[state.LizardState, state.LizardView, rules.Pick, rules.Event, components.LizardComponents] = Game(
    key="lizard",
    title="Leaping Lizards",
    rules_file=Path(__file__).with_name("rules.md"),
    components_file=Path(__file__).with_name("tiles.toml"),
    levels=("random",),
    default_level="random",
    pieces=components.LIZARDS,
    state_type=state.LizardState,
    view_type=state.LizardView,
    move_type=rules.Pick,
    event_type=rules.Event,
    components_type=components.LizardComponents,
    read_components=components.read_components,
    setup=rules.setup,
    copy=state.copy,
    deciders=rules.deciders,
    turn=lambda position: position.round,
    moves=rules.moves,
    refusal=rules.refusal,
    apply=rules.apply,
    is_final=lambda view, pick: True,  # Another pick may follow at once, and the last one pours the tiles.
    view=state.view,
    result=rules.result,
    scores=lambda position: tuple(position.positions),
    fault=state.fault,
    describe=words.describe,
    progress=words.progress,
    scoring=words.scoring,
    ending=words.ending,
    bot=_bot,
    cards_played=lambda log: (card for event in log if type(event) is rules.Poured for card in event.picks),
)
