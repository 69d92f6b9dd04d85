"""The tutorial's guided turn, and one-turn puzzles: those that teach, and those that were found in games.

Positions are set for Cam, who learns, and Rex. Their colors are written by their first letters.
"""

from collections import Counter
from typing import Any

from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.bots.solver import Idea, Solver
from engine.chameleon.cards import (
    COLOR_NAMES,
    COLORS,
    EXTRA_ACTION,
    MOVE_BUG,
    SNEAK,
    WILD,
    Achievement,
    Claim,
    Color,
    Components,
    Objective,
)
from engine.chameleon.invariants import cards_in
from engine.chameleon.move_words import action, destination
from engine.chameleon.moves import Move, Target
from engine.chameleon.puzzles import LEVELS, Found, of_level, of_the_day
from engine.chameleon.rules import NO_DICE
from engine.chameleon.state import BUGS_PER_COLOR, PENALTY, Chameleon, State
from engine.chameleon.view import view
from engine.chance import Chance, LoadedDice
from engine.game import Hint
from engine.match import Setup
from engine.players import Player
from engine.words import listed, spoken, upper_first
from tabletop_tui.session.tutorial import Course, Lesson, Puzzle, PuzzleSource

_POINTS = {3: 3, 4: 5, 5: 7}


# Positions


def colors(letters: str) -> tuple[Color, ...]:
    return tuple(COLOR_NAMES[letter] for letter in letters)


def objective(bugs: str) -> Objective:
    return Objective(colors(bugs), _POINTS[len(bugs)])


def piece(space: int, card: str, *claims: str, stash: str = "", hand: tuple[Achievement, ...] = ()) -> Chameleon:
    """A claim such as `rg>b` has red and green on it, and needs blue."""
    tableau = tuple(Claim(objective(claim.replace(">", "")), False, claim.index(">")) for claim in claims)
    return Chameleon(space, colors(card), stash=colors(stash), tableau=tableau, hand=hand)


def position(
    cam: Chameleon,
    rex: Chameleon,
    bugs: dict[int, str],
    snakes: tuple[int, ...],
    *,
    color_offers: str,
    top_color: str = "",
    offers: str = "vvgry oovyb bbyvo ggobr",
    draws: tuple[Achievement, ...] = (),
    **rest: Any,
) -> State:
    """The snakes are in rainbow order. The first card of each deck is the one that a puzzle draws."""
    board = {space: colors(bugs.get(space, "")) for space in SPACES}
    used = Counter(bug for on_space in board.values() for bug in on_space)
    for me in (cam, rex):
        used.update(me.stash + tuple(bug for claim in me.tableau for bug in claim.order[: claim.filled]))
    return State(
        chameleons=[cam, rex],
        bugs=board,
        snakes=dict(zip(COLORS, snakes, strict=True)),
        supply={color: BUGS_PER_COLOR - used[color] for color in COLORS},
        color_deck=(colors(top_color) or rex.colors,) * 3,
        color_offers=tuple(map(colors, color_offers.split())),
        objective_deck=(),
        objective_offers=tuple(map(objective, offers.split())),
        achievement_deck=draws,
        active=0,
        **{"no_chance": True, **rest},
    )


def setup_of(state: State) -> Setup[Components]:
    """With a box that holds just the position's cards."""
    return Setup((Player("Cam"), Player("Rex", bot="easy")), cards_in(state), seed=1)


# Puzzles

_HIDE = Achievement("hide", colors("v"), 1)
_GATHERS = Achievement("gather", colors("oyb"), 3), Achievement("gather", colors("rgv"), 3)
_COMPLETE = "Complete your objective."


def _reaching(score: int, start: State, dice: Chance, **words: Any) -> Puzzle:
    """A puzzle that any way to the score solves."""

    def solved(state: State) -> bool:
        return state.chameleons[0].score >= score

    def hint(state: State) -> Hint[Move | None]:
        if not (move := Solver(score, dice).next_move(state)):
            return Hint(None, "No line reaches the goal from here. Undo, or end your turn to start again.")
        seen = view(state, 0)
        step = upper_first(spoken(action(seen, move)))
        if isinstance(move, m.Feeding):
            step += f": {spoken(destination(seen, move.onto))}"
        return Hint(move, f"{step}.")

    return Puzzle(setup=setup_of(start), position=start, end=m.EndTurn(), solved=solved, hint=hint, dice=dice, **words)


def _teaching(title: str, say: str, task: str, nudge: str, start: State, score: int, roll: int = 0) -> Puzzle:
    """Its title is stored with those that were solved."""
    return _reaching(score, start, LoadedDice(roll), title=title, say=say, task=task, nudge=nudge, key=title)


PUZZLES = (
    _teaching(
        "Two bites",
        "Your objective needs two red bugs, and you have 3 actions. Undo takes a move back, and a hint gives the next "
        "step from wherever you stand.",
        _COMPLETE,
        "The nearest red bug is a dead end. Find two that lie side by side.",
        position(
            piece(19, "r", "g>rr"), piece(8, "b"), {16: "r", 2: "r", 3: "r", 11: "r", 9: "y", 12: "v"},
            (14, 18, 17, 5, 13, 15), color_offers="g yv ob",
        ),
        3,
    ),
    _teaching(
        "Shoo!",
        "A green snake guards the blue bug on 13. An action moves any snake one space, or on over other snakes, but "
        "never onto a chameleon that does not match it.",
        _COMPLETE,
        "Move the green snake first: it can slide over the snakes around it.",
        position(
            piece(19, "b", "ro>b"), piece(18, "r"), {13: "b", 6: "y", 4: "o", 8: "g"},
            (12, 1, 11, 13, 7, 14), color_offers="ry v oy", actions=2,
        ),
        3,
    ),
    _teaching(
        "Either end",
        "An offer fills from either end, and a bug in your stash can be placed for free. Take only what you can "
        "finish: each unfinished objective costs 2.",
        "Take an offer and complete it.",
        "Eat yellow, then blue, then place green: which offer reads so from its right end?",
        position(
            piece(19, "yb", stash="g"), piece(5, "o"), {13: "y", 12: "b", 15: "b", 8: "v", 3: "r"},
            (18, 14, 13, 4, 16, 7), color_offers="r ov g", offers="ybgr bvo gby yyb", actions=2,
        ),
        3,
    ),
    _teaching(
        "A trade",
        "Your stash keeps up to 5 bugs. Two stashed bugs of one color buy one of any other, which goes straight onto "
        "an objective. Trading is free.",
        _COMPLETE,
        "You have one yellow bug. Eat a second into your stash.",
        position(
            piece(17, "yg", "v>ob", stash="oy"), piece(3, "r"), {9: "y", 19: "g", 16: "b", 1: "b", 6: "v"},
            (13, 4, 12, 8, 18, 7), color_offers="r v ro", actions=1,
        ),
        3,
    ),
    _teaching(
        "The deck",
        "On a snake's space you may not change to a card without its color. Instead of an offer, an action can look "
        "at the deck's top card, to keep or discard.",
        _COMPLETE,
        "Step first, and the violet bug flees. No offer has both orange and violet, so try the deck.",
        position(
            piece(16, "ro", "gb>v"), piece(11, "g"), {6: "v", 15: "r", 2: "v", 9: "y"},
            (3, 16, 13, 8, 14, 10), color_offers="v oy bv", top_color="ov", actions=2, no_chance=False,
        ),
        3,
    ),
    _teaching(
        "Lie in wait",
        "One action calls up to 3 bugs of your choice, each to a space that the die picks. Today it always picks 13, "
        "where Rex scares all but red.",
        _COMPLETE,
        "Wait for the colors that you need, and send each from Rex to your own space.",
        position(
            piece(19, "gb", "y>bgg"), piece(13, "r"), {6: "g", 2: "b", 9: "o", 4: "v"},
            (14, 18, 17, 10, 3, 15), color_offers="v oy ro", actions=1, no_chance=False,
        ),
        5, roll=13,
    ),
    _teaching(
        "Sneak",
        "Cards are secret, and free to play. Sneak lets a step enter a snake that you do not match. Hide is a goal: "
        "it scores while you are with its snake.",
        "Complete your objective, and play Hide.",
        "Walk next to the violet snake, then play Sneak for the second step.",
        position(
            piece(19, "r", "by>r", hand=(SNEAK, _HIDE)), piece(7, "g"), {2: "r", 16: "r", 10: "o", 5: "b"},
            (9, 13, 15, 17, 18, 2), color_offers="g oy yb", actions=2,
        ),
        4,
    ),
    _teaching(
        "Stampede",
        "A Gather scores when one space next to yours holds its three colors. Bugs that are scared together may flee "
        "together, or each its own way.",
        "Play both of your Gathers.",
        "Scare the bugs on 13, and send them one by one to the bugs that they match up with.",
        position(
            piece(19, "r", hand=_GATHERS), piece(6, "b"), {13: "oyg", 12: "b", 1: "rv", 16: "r", 8: "y"},
            (10, 3, 4, 15, 17, 7), color_offers="g oy yb", actions=1,
        ),
        6,
    ),
    _teaching(
        "A chain",
        "You have no actions left, but Extra Action gives one, and Move Bug shifts any bug one space. A scared bug "
        "runs on through each chameleon that scares it.",
        _COMPLETE,
        "Push the blue bug onto Rex. He scares it one space further, toward you.",
        position(
            piece(15, "b", "oo>b", hand=(MOVE_BUG, EXTRA_ACTION)), piece(18, "r"), {10: "b", 5: "g", 12: "y", 7: "v"},
            (9, 2, 14, 16, 8, 1), color_offers="g oy rv", actions=0,
        ),
        3,
    ),
    _teaching(
        "A windfall",
        "Taking an objective draws a card, and so does completing one. The next card is a Wild: a bug of any color. "
        "Your stash is full.",
        "Reach 8 points.",
        "One offer can be filled from your stash alone. The Wild and a trade then give two green bugs.",
        position(
            piece(19, "r", "b>grg", stash="oybbv"), piece(7, "y"), {13: "r", 15: "o", 11: "g", 4: "v"},
            (6, 14, 9, 12, 18, 16), color_offers="o yv b", offers="bbr vvgr yvo oybbr", actions=1,
            draws=(WILD, *_GATHERS),
        ),
        8,
    ),
    _teaching(
        "Last chance",
        "Each turn with a completion rolls the track on. At its end, everyone gets a last chance: place, trade and "
        "play Wilds, on their own objectives. Rex has 3.",
        "Win the game.",
        "The quick 3 points are not enough. Spend everything on the 7-point objective.",
        position(
            piece(14, "o", "bb>r", "oo>gvy", stash="rrg", hand=(WILD,)), piece(8, "b", "ryo>"), {3: "o", 6: "v"},
            (13, 1, 17, 5, 10, 16), color_offers="g oy rv", actions=0, track=16, ending="track", last_chances=1,
            turn=14,
        ),
        4,
    ),
)  # fmt: skip


_IDEAS: dict[Idea, str] = {
    "scare": "a bug that you scare to the right place",
    "snake": "a snake's move",
    "card": "a card",
    "trade": "a trade",
    "color": "a change of color",
}


def _found(found: Found) -> Puzzle:
    start = found.position
    me = start.chameleons[0]
    say = f"You have {me.score}, so reach {me.score + found.gain}."
    if any(claim.needs for claim in me.tableau):
        say += f" An objective counts -{PENALTY} until it is complete."
    say += " There is no waiting, no look at the deck and no card to draw."
    nudge = f"It takes {listed(_IDEAS[idea] for idea in found.ideas)}."
    task = f"Score {found.gain} points this turn."
    return _reaching(me.score + found.gain, start, NO_DICE, title="", say=say, task=task, nudge=nudge)


SOURCE = PuzzleSource(
    tuple(LEVELS),
    lambda day: _found(of_the_day(day)),
    lambda level, number: _found(of_level(level, number)),
)


# The guided turn

_POSITION = position(
    piece(19, "r"),
    piece(2, "oy"),
    {14: "r", 3: "g", 4: "bb", 7: "v", 8: "o", 9: "y", 11: "g", 12: "o", 16: "v"},
    (14, 18, 17, 6, 5, 10),
    color_offers="b yv og",
    offers="rbg voy gyyo oogrv",
    draws=(SNEAK,),
    no_chance=False,
)

_LESSONS = (
    Lesson(
        "Moving",
        "You are Cam, the red chameleon in the center. A turn has 3 actions, and a step costs one. You may join a "
        "snake only if you match its color.",
        "Move to 14, where the snake is red.",
        m.Walk(14),
    ),
    Lesson(
        "Eating",
        "Eating a bug that you match is free. Points come from objectives: rows of bugs to fill in order. Your first "
        "bug on an offer makes it yours, and draws you a card.",
        "Eat the red bug onto offer 1.",
        m.Eat("red", Target("offer", 0)),
    ),
    Lesson(
        "Scares",
        "Your objective needs blue next, and there are blue bugs on 4. On the way sits a green bug, and a bug flees "
        "from a chameleon that does not match it.",
        "Move to 3, and scare the green bug.",
        m.Walk(3),
    ),
    Lesson(
        "Fleeing",
        "You choose where it flees: one space, and on again if it is scared there too. You will need green after "
        "blue, so keep it near.",
        "Send the green bug to 15.",
        m.Flee("green", 15),
    ),
    Lesson(
        "Camouflage",
        "To eat blue bugs you must be blue. Changing color costs an action: take one of the three cards on offer.",
        "Change color to blue.",
        m.ChangeColor(("blue",)),
    ),
    Lesson(
        "Turn's end",
        "Your actions are spent. In a game the others play now, until completed objectives have moved the track to "
        "its end. Here come puzzles instead, in which you decide.",
        "End your turn.",
        m.EndTurn(),
    ),
)


def course() -> Course:
    farewell = "That was the last puzzle. Now try a whole game, against the beginner bot."
    return Course(setup_of(_POSITION), _POSITION, _LESSONS, farewell, PUZZLES)
