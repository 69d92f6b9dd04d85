"""What a seat may see, which is all but the other hands and the dice to come, and a position imagined from that."""

from msgspec import UNSET, Struct

from .cards import Achievement, Claim, Color, ColorCard, Objective
from .state import Chameleon, Decision, Ending, State

FACE_DOWN = Achievement("hide")
"""Stands for every achievement that the seat cannot see. It shows no snake, so it can never be played."""


class ChameleonView(Struct, frozen=True, cache_hash=True):
    space: int
    colors: ColorCard
    sneak: Color | None
    stash: tuple[Color, ...]
    tableau: tuple[Claim, ...]
    goals: tuple[Achievement, ...]
    cards: int
    score: int

    @property
    def open_claims(self) -> list[tuple[int, Claim]]:
        """The unfinished objectives, each with the number that prompts give it, the nearest to done first."""
        numbered = [(number, claim) for number, claim in enumerate(self.tableau, 1) if claim.needs]
        return sorted(numbered, key=lambda pair: (len(pair[1].left), -pair[1].card.points))

    @property
    def needs(self) -> tuple[Color, ...]:
        """The colors that an objective can take next, in the same order."""
        return tuple(dict.fromkeys(claim.left[0] for _, claim in self.open_claims))


class View(Struct, frozen=True, kw_only=True):
    seat: int | None
    """Whose view this is. None is the public's, which has an empty hand."""
    hand: tuple[Achievement, ...]

    chameleons: tuple[ChameleonView, ...]
    bugs: dict[int, tuple[Color, ...]]
    snakes: dict[Color, int]
    supply: dict[Color, int]

    color_offers: tuple[ColorCard, ...]
    objective_offers: tuple[Objective, ...]
    # What anyone who counts cards would know of the piles.
    color_deck: tuple[ColorCard, ...]
    color_discards: tuple[ColorCard, ...]
    objective_deck: tuple[Objective, ...]
    unseen: tuple[Achievement, ...]
    """The achievement deck and the hidden hands, sorted together."""

    track: int
    goal: int
    turn: int
    active: int
    actions: int
    completed: bool
    last_placed: int

    decision: Decision
    scare: int | None
    peeked: ColorCard | None
    waits_left: int
    voters: tuple[int, ...]
    ending: Ending | None
    last_chances: int
    last_seat: int | None
    """With equal turns, the seat whose turn ends each round."""
    last_round: bool
    no_chance: bool

    @property
    def me(self) -> ChameleonView:
        """The chameleon whose turn it is."""
        return self.chameleons[self.active]

    @property
    def own_seat(self) -> int:
        """The viewer's, or in the public view the one whose turn it is."""
        return self.active if self.seat is None else self.seat

    @property
    def cards_to_draw(self) -> int:
        """The size of the achievement deck."""
        return len(self.unseen) + len(self.hand) - sum(me.cards for me in self.chameleons)

    @property
    def round(self) -> int:
        players = len(self.chameleons)
        last_chances_begun = min(players, players - self.last_chances + 1) if self.ending else 0
        return (self.turn - last_chances_begun - 1) // players + 1


def _public(me: Chameleon) -> ChameleonView:
    return ChameleonView(me.space, me.colors, me.sneak, me.stash, me.tableau, me.goals, len(me.hand), me.score)


_CONVERTED = {"chameleons", "bugs", "snakes", "supply", "last_seat", "no_chance"}
_AS_THEY_ARE = [name for name in View.__struct_fields__ if name in State.__struct_fields__ and name not in _CONVERTED]
"""The fields that pass unchanged between a state and a view. None of them can be altered in place."""


def view(state: State, seat: int | None) -> View:
    hidden = [card for other, me in enumerate(state.chameleons) if other != seat for card in me.hand]
    return View(
        seat=seat,
        hand=() if seat is None else state.chameleons[seat].hand,
        chameleons=tuple(map(_public, state.chameleons)),
        bugs=state.bugs.copy(),
        snakes=state.snakes.copy(),
        supply=state.supply.copy(),
        unseen=tuple(sorted([*state.achievement_deck, *hidden])),
        goal=state.goal,
        decision=state.decision,
        last_seat=None if state.last_seat is UNSET else state.last_seat,
        last_round=state.last_round,
        no_chance=bool(state.no_chance),
        **{name: getattr(state, name) for name in _AS_THEY_ARE},
    )


def imagine(view: View) -> State:
    """A full position that fits the view, so that a bot or a preview can try moves with the real rules."""
    chameleons = []
    for seat, me in enumerate(view.chameleons):
        hand = view.hand if seat == view.seat else (FACE_DOWN,) * me.cards
        chameleons.append(Chameleon(me.space, me.colors, me.sneak, me.stash, me.tableau, hand, me.goals))
    return State(
        chameleons=chameleons,
        bugs=view.bugs.copy(),
        snakes=view.snakes.copy(),
        supply=view.supply.copy(),
        achievement_deck=(FACE_DOWN,) * view.cards_to_draw,
        last_seat=UNSET if view.last_seat is None else view.last_seat,
        no_chance=view.no_chance or UNSET,
        **{name: getattr(view, name) for name in _AS_THEY_ARE},
    )
