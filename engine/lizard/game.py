"""Leaping Lizards behind the shared interface."""

from pathlib import Path

from ..game import Game
from . import bots, components, events, moves, rules, state, view, words

LIZARD: Game[state.State, view.View, moves.Pick, events.Event, components.Components] = Game(
    key="lizard",
    title="Leaping Lizards",
    rules_file=Path(__file__).with_name("rules.md"),
    components_file=Path(__file__).with_name("tiles.toml"),
    levels=("random",),
    default_level="random",
    pieces=components.LIZARDS,
    state_type=state.State,
    view_type=view.View,
    move_type=moves.Pick,
    event_type=events.Event,
    components_type=components.Components,
    read_components=components.read_components,
    setup=rules.setup,
    copy=state.copy,
    deciders=rules.deciders,
    turn=lambda position: position.round,
    moves=rules.moves,
    refusal=rules.refusal,
    apply=rules.apply,
    is_final=lambda view, pick: True,  # Another pick may follow at once, and the last one pours the tiles.
    view=view.view,
    result=rules.result,
    scores=lambda position: tuple(position.positions),
    fault=state.fault,
    describe=words.describe,
    progress=words.progress,
    scoring=words.scoring,
    ending=words.ending,
    bot=bots.bot,
    cards_played=lambda log: (card for event in log if type(event) is events.Poured for card in event.picks),
)
