"""Life of a Chameleon behind the shared interface."""

from pathlib import Path

from ..game import Game
from . import bots, components, events, invariants, legal, moves, refusals, rules, state, turns, view, words

CHAMELEON: Game[state.State, view.View, moves.Move, events.Event, components.Components] = Game(
    key="chameleon",
    title="Life of a Chameleon",
    rules_file=Path(__file__).with_name("rules.md"),
    components_file=Path(__file__).with_name("cards.toml"),
    levels=bots.LEVELS,
    default_level="normal",
    start_rotates=True,
    state_type=state.State,
    view_type=view.View,
    move_type=moves.Move,
    event_type=events.Event,
    components_type=components.Components,
    read_components=components.read_components,
    setup=turns.setup,
    copy=state.copy,
    deciders=legal.deciders,
    turn=lambda position: position.turn,
    moves=legal.moves,
    refusal=refusals.refusal,
    apply=rules.apply,
    view=view.view,
    result=turns.result,
    fault=invariants.fault,
    describe=words.describe,
    progress=words.progress,
    scoring=words.scoring,
    ending=words.ending,
    bot=bots.bot,
    hint=bots.hint,
)
