"""What each move does. The move is taken to be legal."""

from collections.abc import Callable
from typing import Any

from ..chance import Chance
from . import events as e
from . import moves as m
from .cards import Claim, Color, ColorCard
from .events import Event
from .food_chain import scared_bugs, snake_on
from .moves import Move, card_of
from .state import WAIT_LIMIT, State
from .turns import check_scare, draw, draw_color, end_game, end_turn, roll_bug, without


def apply(state: State, seat: int, move: Move, chance: Chance) -> list[Event]:
    play = _Play(state, seat, chance)
    if move.from_hand:
        play.show_card(move)
    _EFFECTS[type(move)](play, move)
    return play.log


class _Play:
    """One move being carried out."""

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

    def settle_peek(self, move: m.Keep | m.Discard) -> None:
        card, self.state.peeked = self.state.peeked or (), None
        if isinstance(move, m.Keep):
            self._wear(card)
        else:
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


# A table, because a `match` over so many classes costs more than most moves do.
_EFFECTS: dict[type, Callable[[_Play, Any], None]] = {
    m.Walk: _Play.walk,
    m.MoveSnake: _Play.move_snake,
    m.ChangeColor: _Play.change_color,
    m.Peek: _Play.peek,
    m.Keep: _Play.settle_peek,
    m.Discard: _Play.settle_peek,
    m.Wait: _Play.wait,
    m.StopWaiting: _Play.stop_waiting,
    m.Flee: _Play.flee,
    m.FleeAll: _Play.flee,
    m.Eat: _Play.eat,
    m.Place: _Play.place,
    m.Trade: _Play.trade,
    m.Wild: _Play.wild,
    m.Hide: _Play.hide,
    m.Gather: _Play.gather,
    m.MoveBug: _Play.move_bug,
    m.ExtraAction: _Play.extra_action,
    m.Sneak: _Play.sneak,
    m.EndTurn: _Play.end_turn,
    m.ProposeFinish: _Play.propose_finish,
    m.Withdraw: _Play.withdraw,
    m.Vote: _Play.vote,
}
