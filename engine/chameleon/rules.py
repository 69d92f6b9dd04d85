"""What each move does, and what the game does by itself: the deal, a turn's start and end, and the ending.

A move is taken to be legal.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, get_args

from ..chance import D4, D20, Chance, LoadedDice
from ..game import Option, Result, pause
from . import events as e
from . import moves as m
from .board import CENTER, LANDINGS, MIDDLE_RING, SPACES
from .cards import COLORS, COLORS_ON_OFFER, OBJECTIVES_ON_OFFER, Claim, Color, ColorCard, Components
from .events import Event
from .food_chain import mismatches, scared_bugs, snake_on
from .moves import Move, card_of
from .state import (
    ACTIONS,
    BUGS_PER_COLOR,
    STALL_ROUNDS,
    STALL_WARNING_ROUNDS,
    WAIT_LIMIT,
    Chameleon,
    Ending,
    State,
    copy,
)

EQUAL_TURNS = Option("equal-turns", "Equal turns", "Once the track reaches its end, the round is played out.")

NO_DICE = LoadedDice(0)
"""Plans stop short of every roll, so the only thing left to pick is one face-down card among others."""


def apply(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    play = _Play(state, seat, chance)
    if move.from_hand:
        play.show_card(move)
    _EFFECTS[type(move)](play, move)
    return play.log


def after(state: State, *moves: Move) -> State:
    """The position once the active player has made the moves."""
    pause.get()()
    state = copy(state)
    for move in moves:
        apply(state, state.active, move, NO_DICE)
    return state


class _Play:
    """One move being carried out. Each kind of move has the method of its name: `move_snake` for a `MoveSnake`."""

    __slots__ = ("chance", "log", "me", "seat", "state")

    def __init__(self, state: State, seat: int, chance: Chance) -> None:
        self.state = state
        self.seat = seat
        self.me = state.chameleons[seat]
        self.chance = chance
        self.log: list[Event] = []

    # Main actions

    def walk(self, move: m.Walk) -> None:
        for space in move.via:
            self._step(space)
        self._step(move.to)

    def _step(self, to: int) -> None:
        self.state.actions -= 1
        self.log.append(e.Walked(self.seat, self.me.space, to))
        self.me.space, self.me.sneak = to, None
        check_scare(self.state, to, self.log)

    def move_snake(self, move: m.MoveSnake) -> None:
        state = self.state
        state.actions -= 1
        self.log.append(e.SnakeMoved(self.seat, move.color, state.snakes[move.color], move.to))
        state.snakes[move.color] = move.to
        for chameleon in state.chameleons:
            if chameleon.sneak == move.color:
                chameleon.sneak = None

    def change_color(self, move: m.ChangeColor) -> None:
        self.state.actions -= 1
        self.state.color_offers = without(self.state.color_offers, move.card)
        self._wear(move.card)

    def peek(self, move: m.Peek) -> None:
        self.state.actions -= 1
        self.state.peeked = draw_color(self.state, self.chance, self.log)
        self.log.append(e.Peeked(self.seat, self.state.peeked))

    def keep(self, move: m.Keep) -> None:
        card, self.state.peeked = self.state.peeked or (), None
        self._wear(card)

    def discard(self, move: m.Discard) -> None:
        card, self.state.peeked = self.state.peeked or (), None
        self.state.color_discards += (card,)
        self.log.append(e.Discarded(self.seat, card))

    def _wear(self, card: ColorCard) -> None:
        self.state.color_discards += (self.me.colors,)
        self.log.append(e.ColorChanged(self.seat, card, self.me.colors))
        self.me.colors = card
        check_scare(self.state, self.me.space, self.log)

    def wait(self, move: m.Wait) -> None:
        state = self.state
        if not state.waits_left:
            state.actions -= 1
            state.waits_left = WAIT_LIMIT
        state.waits_left -= 1
        roll_bug(state, move.color, self.chance, self.log, waited=True)

    def stop_waiting(self, move: m.StopWaiting) -> None:
        self.state.waits_left = 0
        self.log.append(e.StoppedWaiting(self.seat))

    # Scares

    def flee(self, move: m.Flee | m.FleeAll) -> None:
        state, start = self.state, self.state.scare or 0
        scared = scared_bugs(state, start)
        bugs = (move.color,) if isinstance(move, m.Flee) else scared
        for bug in bugs:
            self._shift(bug, start, move.to)
        self.log.append(e.Fled(bugs, start, move.to))
        if len(bugs) == len(scared):
            state.scare = None

    flee_all = flee

    def _shift(self, bug: Color, start: int, to: int) -> None:
        self.state.bugs[start] = without(self.state.bugs[start], bug)
        self.state.bugs[to] += (bug,)

    # Feeding

    def eat(self, move: m.Eat) -> None:
        self.state.bugs[self.me.space] = without(self.state.bugs[self.me.space], move.color)
        self._feed(move, "eat")

    def place(self, move: m.Place) -> None:
        self.me.stash = without(self.me.stash, move.color)
        self._feed(move, "stash")

    def trade(self, move: m.Trade) -> None:
        self.me.stash = without(without(self.me.stash, move.pair), move.pair)
        self.state.supply[move.pair] += 2
        self.state.supply[move.color] -= 1
        self._feed(move, "trade", move.pair)

    def wild(self, move: m.Wild) -> None:
        self.state.supply[move.color] -= 1
        self._feed(move, "wild")

    def _feed(self, move: m.Feeding, source: e.Source, pair: Color | None = None) -> None:
        state, me, onto = self.state, self.me, move.onto
        if onto.place == "stash":
            me.stash += (move.color,)
            self.log.append(e.Fed(self.seat, move.color, source, None))
            return
        if onto.place == "offer":
            offers = state.objective_offers
            claim = Claim(offers[onto.index], onto.backward, 1)
            state.objective_offers = offers[: onto.index] + offers[onto.index + 1 :]
            me.tableau += (claim,)
        else:
            old = me.tableau[onto.index]
            claim = Claim(old.card, old.backward, old.filled + 1)
            me.tableau = (*me.tableau[: onto.index], claim, *me.tableau[onto.index + 1 :])
        state.last_placed = state.turn
        number = len(me.tableau) if onto.place == "offer" else onto.index + 1
        self.log.append(e.Fed(self.seat, move.color, source, claim, pair, number))
        if not claim.needs:
            state.completed = True
        if (onto.place == "offer" or not claim.needs) and state.achievement_deck and not state.ending:
            card, state.achievement_deck = draw(state.achievement_deck, self.chance)
            me.hand += (card,)
            self.log.append(e.Drew(self.seat, card))

    # Achievements

    def show_card(self, move: Move) -> None:
        card = card_of(move)
        assert card
        self.me.hand = without(self.me.hand, card)
        if card.colors:
            self.me.goals += (card,)
        else:
            self.state.achievement_discards += (card,)
        self.log.append(e.Played(self.seat, card))

    def hide(self, move: m.Hide) -> None:
        """Showing the card is all there is to it."""

    def gather(self, move: m.Gather) -> None:
        for bug in move.card.colors:
            self.state.bugs[move.space] = without(self.state.bugs[move.space], bug)
            self.state.supply[bug] += 1
        self.log.append(e.Gathered(move.card.colors, move.space))

    def move_bug(self, move: m.MoveBug) -> None:
        self._shift(move.color, move.start, move.to)
        self.log.append(e.BugMoved(move.color, move.start, move.to))
        check_scare(self.state, move.to, self.log)

    def extra_action(self, move: m.ExtraAction) -> None:
        self.state.actions += 1

    def sneak(self, move: m.Sneak) -> None:
        self._step(move.to)
        self.me.sneak = snake_on(self.state, move.to)

    # Ending

    def end_turn(self, move: m.EndTurn) -> None:
        end_turn(self.state, self.chance, self.log)

    def propose_finish(self, move: m.ProposeFinish) -> None:
        self.state.proposed = True
        self.state.voters = tuple(seat for seat in range(len(self.state.chameleons)) if seat != self.seat)
        self.log.append(e.FinishProposed(self.seat))

    def withdraw(self, move: m.Withdraw) -> None:
        self.state.voters = ()
        self.log.append(e.Withdrew(self.seat))

    def vote(self, move: m.Vote) -> None:
        self.state.voters = without(self.state.voters, self.seat) if move.yes else ()
        self.log.append(e.Voted(self.seat, move.yes))
        if move.yes and not self.state.voters:
            end_game(self.state, "early", self.log)


# The effects are looked up in a table, because a `match` over so many classes costs more than most moves do.
_EFFECTS: dict[type, Callable[[_Play, Any], None]] = {
    kind: getattr(_Play, kind.__struct_config__.tag.replace(" ", "_")) for kind in get_args(Move)
}


T = TypeVar("T")


def without(pile: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = pile.index(item)
    return pile[:index] + pile[index + 1 :]


def draw(pile: tuple[T, ...], chance: Chance) -> tuple[T, tuple[T, ...]]:
    """A card, and the rest of the pile."""
    card = chance.pick(pile)
    return card, without(pile, card)


def setup(
    components: Components, players: int, first: int, options: Collection[str], chance: Chance
) -> tuple[State, list[Event]]:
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
    if EQUAL_TURNS.key in options:
        state.last_seat = (first - 1) % players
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
    space = LANDINGS[roll - 1] if state.supply[color] else None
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
    was_last_round = state.last_round
    if state.completed and not was_last_round:
        roll = chance.pick(D4)
        state.track += roll
        log.append(e.TrackAdvanced(roll, state.track, state.goal))
    quiet_rounds, odd_turns = divmod(state.turn - state.last_placed, len(state.chameleons))
    if state.track >= state.goal and not state.owed_turns:
        end_game(state, "track", log)
    elif _all_complete(state):
        end_game(state, "all complete", log)
    elif quiet_rounds >= STALL_ROUNDS:
        end_game(state, "stalled", log)
    else:
        if state.last_round and not was_last_round:
            state.track = state.goal
            log.append(e.LastRound(tuple(state.owed_turns)))
        elif quiet_rounds >= STALL_WARNING_ROUNDS and not odd_turns:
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
    return Result(winners, scores, stalled=state.ending == "stalled", early=state.ending == "early")
