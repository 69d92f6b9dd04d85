"""What the game does by itself: the deal, the start and end of a turn, and the ending."""

from typing import TypeVar

from ..chance import D4, D20, Chance
from ..game import Result
from . import events as e
from .board import CENTER, MIDDLE_RING, SPACES
from .cards import COLORS, Color, ColorCard
from .components import COLORS_ON_OFFER, OBJECTIVES_ON_OFFER, Components
from .events import Event
from .food_chain import mismatches, scared_bugs
from .state import ACTIONS, BUGS_PER_COLOR, STALL_ROUNDS, STALL_WARNING_ROUNDS, Chameleon, Ending, State

T = TypeVar("T")


def without(pile: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = pile.index(item)
    return pile[:index] + pile[index + 1 :]


def draw(pile: tuple[T, ...], chance: Chance) -> tuple[T, tuple[T, ...]]:
    """A card, and the rest of the pile."""
    card = chance.pick(pile)
    return card, without(pile, card)


def setup(components: Components, players: int, first: int, chance: Chance) -> tuple[State, list[Event]]:
    pool = COLORS * BUGS_PER_COLOR
    bugs: dict[int, tuple[Color, ...]] = dict.fromkeys(SPACES, ())
    for space in SPACES:
        if space != CENTER:
            bug, pool = draw(pool, chance)
            bugs[space] = (bug,)
    snakes, free = {}, tuple(MIDDLE_RING)
    for snake in COLORS:
        snakes[snake], free = draw(free, chance)
    state = State(
        chameleons=[],
        bugs=bugs,
        snakes=snakes,
        supply={color: pool.count(color) for color in COLORS},
        color_deck=components.colors,
        objective_deck=components.objectives,
        achievement_deck=components.achievements,
        active=first,
    )
    state.chameleons = [Chameleon(CENTER, draw_color(state, chance, [])) for _ in range(players)]
    _refill(state, chance, [])
    log: list[Event] = []
    _begin_turn(state, chance, log)
    return state, log


def draw_color(state: State, chance: Chance, log: list[Event]) -> ColorCard:
    # The deck's minimum size leaves a card in one of the two piles.
    if not state.color_deck:
        state.color_deck, state.color_discards = state.color_discards, ()
        log.append(e.Reshuffled())
    card, state.color_deck = draw(state.color_deck, chance)
    return card


def roll_bug(state: State, color: Color, chance: Chance, log: list[Event], waited: bool) -> None:
    roll = chance.pick(D20)
    space = min(roll, CENTER) if state.supply[color] else None
    log.append(e.BugRolled(state.active, color, roll, space, waited))
    if space:
        state.supply[color] -= 1
        state.bugs[space] += (color,)
        check_scare(state, space, log)


def check_scare(state: State, space: int, log: list[Event]) -> None:
    if bugs := scared_bugs(state, space):
        state.scare = space
        log.append(e.Scared(space, bugs, mismatches(state, space, bugs)))


def _begin_turn(state: State, chance: Chance, log: list[Event]) -> None:
    state.actions, state.completed, state.proposed = ACTIONS, False, False
    log.append(e.TurnBegan(state.active))
    roll_bug(state, chance.pick(COLORS), chance, log, waited=False)


def _refill(state: State, chance: Chance, log: list[Event]) -> None:
    while len(state.color_offers) < COLORS_ON_OFFER:
        colors = draw_color(state, chance, log)
        state.color_offers += (colors,)
        log.append(e.ColorOffered(colors))
    while len(state.objective_offers) < OBJECTIVES_ON_OFFER and state.objective_deck:
        card, state.objective_deck = draw(state.objective_deck, chance)
        state.objective_offers += (card,)
        log.append(e.ObjectiveOffered(card))


def end_turn(state: State, chance: Chance, log: list[Event]) -> None:
    if state.ending:
        state.last_chances -= 1
        if state.last_chances:
            _pass_on(state)
            log.append(e.TurnBegan(state.active, last_chance=True))
        return
    _refill(state, chance, log)
    if state.completed:
        roll = chance.pick(D4)
        state.track += roll
        log.append(e.TrackAdvanced(roll, state.track, state.goal))
    quiet_rounds, odd_turns = divmod(state.turn - state.last_placed, len(state.chameleons))
    if state.track >= state.goal:
        end_game(state, "track", log)
    elif _all_complete(state):
        end_game(state, "all complete", log)
    elif quiet_rounds >= STALL_ROUNDS:
        end_game(state, "stalled", log)
    else:
        if quiet_rounds >= STALL_WARNING_ROUNDS and not odd_turns:
            log.append(e.StallNear(STALL_ROUNDS - quiet_rounds))
        _pass_on(state)
        _begin_turn(state, chance, log)


def _all_complete(state: State) -> bool:
    """For use after a refill, when an empty display means an empty deck."""
    return not state.objective_offers and not any(claim.needs for me in state.chameleons for claim in me.tableau)


def _pass_on(state: State) -> None:
    state.turn += 1
    state.active = (state.active + 1) % len(state.chameleons)


def end_game(state: State, ending: Ending, log: list[Event]) -> None:
    state.ending, state.last_chances, state.actions = ending, len(state.chameleons), 0
    _pass_on(state)
    log += [e.EndCame(ending), e.TurnBegan(state.active, last_chance=True)]


def result(state: State) -> Result | None:
    if state.decision != "over":
        return None
    scores = tuple(chameleon.score for chameleon in state.chameleons)
    winners = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    return Result(winners, scores, stalled=state.ending == "stalled")
