"""Says why a move is illegal, or a kind of move, a card or a space is out of reach, naming the rule and the pieces."""

from ..game import Names
from ..words import a, count, listed
from . import legal
from . import moves as m
from .board import NEIGHBORS, as_set, chain_ends, distance
from .cards import SNEAK, Achievement, Color, ColorCard, Kind
from .food_chain import mismatches, resting_places, scared_bugs, snake_against, snake_on
from .legal import deciders, idle_moves, is_gathered, targets
from .moves import Move, Target, card_of
from .reach import ways
from .rules import after
from .state import STASH_LIMIT, Chameleon, Decision, State
from .view import View, imagine
from .words import card_name, color_name

_OVER = "The game is over."
STASH_FULL = f"Your stash is full: it holds {STASH_LIMIT} bugs at most."

_MAIN_ACTIONS = (m.Walk, m.MoveSnake, m.ChangeColor, m.Peek, m.Wait, m.Sneak)

_ONLY: dict[Decision, tuple[tuple[type, ...], str]] = {
    "scare": ((m.Flee, m.FleeAll), "A scare is open: send the scared bugs on their way first."),
    "peek": ((m.Keep, m.Discard), "Keep or discard the card from the deck first."),
    "wait": ((m.Wait, m.StopWaiting), "You are lying in wait: call another bug, or stop waiting first."),
    "vote": ((m.Vote,), "Answer the proposal to finish early first."),
    "last chance": (
        (m.Place, m.Trade, m.Wild, m.EndTurn),
        "In the last chance you may only place, trade and play Wilds.",
    ),
    "over": ((), _OVER),
}
_NOT_IN_A_PUZZLE: dict[type, str] = {
    m.Wait: "This puzzle has no luck in it, so you cannot lie in wait.",
    m.Peek: "This puzzle has no luck in it, so you cannot look at the deck.",
    m.ProposeFinish: "Only your own moves count in a puzzle.",
}
_UNASKED: dict[type, str] = {
    **dict.fromkeys((m.Flee, m.FleeAll), "No bug is scared now."),
    **dict.fromkeys((m.Keep, m.Discard), "You have not looked at the color deck."),
    m.StopWaiting: "You are not lying in wait.",
    **dict.fromkeys((m.Vote, m.Withdraw), "Nobody has proposed to finish early."),
}


def refusal(state: State, seat: int, move: Move, names: Names) -> str | None:
    if move in idle_moves(state, seat):
        return None
    if seat not in (waiting := deciders(state)):
        return f"It is not your move: the game is waiting for {listed(names[other] for other in waiting)}."
    if isinstance(move, m.Walk) and move.via:
        return _long_walk(state, seat, move, names)
    return wrong_moment(state, type(move)) or _wrong_move(state, state.chameleons[seat], move, names)


def wrong_moment(state: State, kind: type[Move]) -> str | None:
    """Why no move of the kind can be made now, whatever is on the board."""
    if state.decision in _ONLY:
        allowed, reason = _ONLY[state.decision]
        return None if kind in allowed else reason
    if state.no_chance and kind in _NOT_IN_A_PUZZLE:
        return _NOT_IN_A_PUZZLE[kind]
    if kind is m.ProposeFinish and state.proposed:
        return "You may propose to finish early only once a turn."
    if kind in _MAIN_ACTIONS and not state.actions:
        return "You have no main actions left this turn."
    return _UNASKED.get(kind)


def _long_walk(state: State, seat: int, move: m.Walk, names: Names) -> str | None:
    for number, step in enumerate(map(m.Walk, (*move.via, move.to))):
        if number and state.scare:
            return f"A walk stops at a scare, and you would scare a bug on {state.scare}."
        if number and not state.actions:
            return f"That walk takes {len(move.via) + 1} actions, and you have {number} left."
        if reason := refusal(state, seat, step, names):
            return reason
        state = after(state, step)
    return None


def _wrong_move(state: State, me: Chameleon, move: Move, names: Names) -> str | None:
    if (card := card_of(move)) and card not in me.hand:
        return f"You hold no {card_name(card)} card."
    match move:
        case m.Walk(to) | m.Sneak(to) if to == me.space:
            return f"You are on {to} already."
        case m.Walk(to) | m.Sneak(to) if to not in NEIGHBORS[me.space]:
            return f"You move one space at a time, and {to} is not next to {me.space}."
        case m.Walk(to):
            if snake := snake_against(state, to, me.colors):
                return _blocks(snake, to)
        case m.Sneak(to):
            if not snake_against(state, to, me.colors):
                return f"Sneak is for a snake that you do not match, and {to} holds none."
        case m.MoveSnake(snake, to):
            return _snake_move(state, snake, to, names)
        case m.ChangeColor(colors):
            if colors not in state.color_offers:
                return f"No {color_name(colors)} card is on offer."
            return _exposed(state, me, colors)
        case m.Keep():
            return _exposed(state, me, state.peeked or ())
        case m.Wait(color):
            return _out_of(state, color)
        case m.Flee(bug, to):
            return _flight(state, (bug,), to, names)
        case m.FleeAll(to):
            bugs = scared_bugs(state, state.scare or 0)
            return _flight(state, bugs, to, names) if len(bugs) > 1 else "Only one bug is scared."
        case m.Eat() | m.Place() | m.Trade() | m.Wild():
            return _no_bug(state, me, move) or _no_room(state, me, move)
        case m.Hide(goal):
            if goal.kind != "hide":
                return f"{card_name(goal)} is not a Hide card."
            if snake_on(state, me.space) not in goal.colors:
                return unmet(goal)
        case m.Gather(goal, space):
            if goal.kind != "gather":
                return f"{card_name(goal)} is not a Gather card."
            if space not in NEIGHBORS[me.space] or not is_gathered(state, goal, space):
                return unmet(goal)
        case m.MoveBug(bug, start, to):
            if bug not in state.bugs[start]:
                return f"There is no {bug} bug on {start}."
            if to not in NEIGHBORS[start]:
                return f"Move Bug moves a bug one space, and {to} is not next to {start}."
    return None


def unmet(goal: Achievement) -> str:
    if goal.kind == "hide":
        return f"To hide, you must share a space with the {goal.colors[0]} snake."
    return f"To gather, one space next to yours must hold {listed(goal.colors)} bugs."


def _blocks(snake: Color, space: int) -> str:
    return f"The {snake} snake on {space} blocks you: your chameleon has no {snake}."


def _snake_move(state: State, snake: Color, to: int, names: Names) -> str | None:
    start = state.snakes[snake]
    if to == start:
        return f"The {snake} snake may not end where it began."
    if other := snake_on(state, to):
        return f"The {other} snake is on {to}, and snakes never share a space."
    if not chain_ends(start, as_set(state.snakes.values())) >> to & 1:
        return f"The {snake} snake on {start} cannot reach {to}: it goes one space, or on through other snakes."
    if seats := mismatches(state, to, [snake]):
        return f"The {snake} snake cannot stop on {to}: {names[seats[0]]}'s chameleon there has no {snake}."
    return None


def _exposed(state: State, me: Chameleon, colors: ColorCard) -> str | None:
    if snake := snake_against(state, me.space, colors, me.sneak):
        return f"The {snake} snake on your space would see you: that card has no {snake}."
    return None


def _out_of(state: State, color: Color) -> str | None:
    return None if state.supply[color] else f"The supply has no {color} bugs left."


def _flight(state: State, bugs: tuple[Color, ...], to: int, names: Names) -> str | None:
    space = state.scare or 0
    for bug in bugs:
        if bug not in scared_bugs(state, space):
            return f"No {bug} bug is scared."
        if seats := mismatches(state, to, [bug]):
            return f"The {bug} bug cannot rest on {to}: {names[seats[0]]}'s chameleon scares it there."
        if not resting_places(state, space, bug) >> to & 1:
            return f"The {bug} bug cannot reach {to}: it flees one space, and on only if it is scared again."
    return None


def _no_bug(state: State, me: Chameleon, move: m.Feeding) -> str | None:
    color = move.color
    match move:
        case m.Eat():
            if color not in me.colors:
                return f"You eat only bugs that you match, and your chameleon has no {color}."
            return None if color in state.bugs[me.space] else f"There is no {color} bug on your space."
        case m.Place():
            return None if color in me.stash else f"Your stash holds no {color} bug."
        case m.Trade(pair) if me.stash.count(pair) < 2:
            return f"A trade takes two bugs of one color, and your stash does not hold two {pair} ones."
        case m.Trade(pair) if pair == color:
            return "A trade is for a bug of another color."
    return _out_of(state, color)


def _no_room(state: State, me: Chameleon, move: m.Feeding) -> str | None:
    may_stash = isinstance(move, m.Eat | m.Wild)
    if move.onto in targets(state, me, move.color, may_stash):
        return None
    if state.ending and move.onto.place != "tableau":
        return "In the last chance, bugs go only on your own objectives."
    if move.onto == m.STASH:
        return STASH_FULL if may_stash else "That bug must go on an objective, not into the stash."
    return _misfit(state, me, move.color, move.onto)


def _misfit(state: State, me: Chameleon, bug: Color, onto: Target) -> str:
    if onto.place == "offer" and onto.index < len(state.objective_offers):
        card = state.objective_offers[onto.index]
        if bug not in card.ends:
            ends = listed(card.ends, "or")
            return f"An objective fills from one end: offer {onto.index + 1} starts with {ends}, not {bug}."
        return f"{a(bug).capitalize()} bug starts that objective from its other end."
    if onto.place == "tableau" and onto.index < len(me.tableau):
        needs = me.tableau[onto.index].needs
        if needs == bug:
            return "That objective's first bug has fixed its direction."
        if not needs:
            return "That one is complete."
        return f"An objective fills in order: objective {onto.index + 1} needs {needs} next."
    return "There is no such objective."


PLAYS: dict[Kind, type[Move]] = {
    "hide": m.Hide,
    "gather": m.Gather,
    "wild": m.Wild,
    "move bug": m.MoveBug,
    "extra action": m.ExtraAction,
    "sneak": m.Sneak,
}

_NO_MOVE: dict[type[Move], str] = {
    m.Walk: "Snakes block every space next to yours. Move one, or change to its color.",
    m.ChangeColor: "You can take none of the color cards on offer here.",
    m.Wait: "The supply has no bugs left.",
    m.FleeAll: "The scared bugs cannot be sent together.",
    m.Keep: "The snake on your space would see you in that color.",
    m.Wild: "The supply has no bug that you have a place for.",
    m.MoveBug: "There is no bug on the board.",
    m.Sneak: "Sneak is for a snake that you do not match, and none is next to you.",
    m.MoveSnake: "No snake has a space to go to.",
}


def why_no(view: View, kind: type[Move]) -> str | None:
    """Why no move of this kind is legal, or None if one is. A card's kind needs the player's own view."""
    state = imagine(view)
    if reason := wrong_moment(state, kind):
        return reason
    if any(type(move) is kind for move in legal.moves(state, view.active)):
        return None
    me = view.me
    if kind.from_hand:
        name = next(name for name, play in PLAYS.items() if play is kind)
        held = [card for card in view.hand if card.kind == name]
        return why_unplayable(view, held[0]) if held else f"You hold no {name.title()} card."
    if kind is m.Eat:
        if not view.bugs[me.space]:
            return "There is no bug on your space."
        return f"{STASH_FULL} No objective can take a bug from your space."
    if kind is m.Trade and len(set(me.stash)) == len(me.stash):
        return "A trade takes two stashed bugs of one color."
    if kind in (m.Place, m.Trade):
        return "No objective can take a bug from your stash now." if me.stash else "Your stash is empty."
    if kind is m.ChangeColor and not view.no_chance:
        return f"{_NO_MOVE[kind]} You may still look at the deck."
    return _NO_MOVE[kind]


def why_unplayable(view: View, card: Achievement) -> str | None:
    """Why a card cannot be played now, or None if it can."""
    if card not in view.hand:
        return f"You hold no {card_name(card)} card."
    if view.decision == "over":
        return _OVER
    if view.seat != view.active:
        return "Cards are played on your own turn."
    state, kind = imagine(view), PLAYS[card.kind]
    if reason := wrong_moment(state, kind):
        return reason
    if any(legal.card_plays(state, state.chameleons[view.active], card)):
        return None
    return unmet(card) if card.colors else _NO_MOVE[kind]


def why_unreachable(view: View, space: int) -> str | None:
    """Why no walk leads to the space, or None if one does. Only a view that shows a Sneak mentions it."""
    me = view.me
    if reason := wrong_moment(imagine(view), m.Walk):
        return reason
    if space == me.space:
        return f"You are on {space} already."
    if space in ways(view):
        return None
    if snake := snake_against(view, space, me.colors):
        near = "" if space in NEIGHBORS[me.space] else ", from next to it"
        sneak = f" Your Sneak card gets you there{near}." if SNEAK in view.hand else ""
        return _blocks(snake, space) + sneak
    left = count(view.actions, "action")
    if way := ways(view, limit=None).get(space):
        detour = ", around the snakes" if way.cost > distance(me.space, space) else ""
        return f"{space} is {way.cost} steps away{detour}, and you have {left} left."
    return f"Snakes block every way to {space}. Move one, or change to its color."


def why_not(view: View, move: Move, names: Names) -> str | None:
    """Why the active player may not make the move, with no trip to the table."""
    return _OVER if view.decision == "over" else refusal(imagine(view), view.active, move, names)
