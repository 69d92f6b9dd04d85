"""The last two turns of a game, which meet every part of it."""

from collections import Counter

from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, SNEAK, WILD, Achievement, Claim, Color, ColorCard, Objective
from engine.chameleon.components import Components
from engine.chameleon.moves import STASH, Target
from engine.chameleon.state import BUGS_PER_COLOR, Chameleon, State
from engine.match import Setup
from engine.players import Player
from tabletop_tui.session.tutorial import Course, Lesson

_HIDE = Achievement("hide", ("blue",), 1)
_FIRST = Objective(("red", "blue", "green"), 3)
_BEGUN = Claim(Objective(("orange", "yellow", "red", "violet"), 5), backward=False, filled=3)
_RIVALS = Claim(Objective(("yellow", "violet", "yellow", "green", "red"), 7), backward=False, filled=5)
_OFFERS = (
    _FIRST,
    Objective(("violet", "orange", "yellow"), 3),
    Objective(("green", "yellow", "yellow", "orange"), 5),
    Objective(("orange", "orange", "green", "red", "violet"), 7),
)
_NEXT_OFFER = Objective(("yellow", "red", "orange", "violet"), 5)
_COLOR_OFFERS: tuple[ColorCard, ...] = (("blue",), ("yellow", "violet"), ("orange", "green"))
_COLOR_DECK: tuple[ColorCard, ...] = (("violet",), ("red", "yellow"), ("green",), ("orange",))
_OLD, _NEW = Target("tableau", 0), Target("tableau", 1)


def _position() -> State:
    placed: dict[int, tuple[Color, ...]] = {
        14: ("red",), 3: ("green",), 4: ("blue", "blue"), 7: ("violet",), 8: ("orange",),
        9: ("yellow",), 11: ("green",), 12: ("orange",), 16: ("violet",),
    }  # fmt: skip
    cam = Chameleon(19, ("red",), stash=("blue",), tableau=(_BEGUN,))
    used = Counter(bug for bugs in placed.values() for bug in bugs)
    used.update(cam.stash + _BEGUN.order[: _BEGUN.filled] + _RIVALS.order)
    return State(
        chameleons=[cam, Chameleon(2, ("orange", "yellow"), tableau=(_RIVALS,))],
        bugs={space: placed.get(space, ()) for space in SPACES},
        snakes={"red": 14, "orange": 18, "yellow": 17, "green": 4, "blue": 5, "violet": 10},
        supply={color: BUGS_PER_COLOR - used[color] for color in COLORS},
        color_deck=_COLOR_DECK,
        color_offers=_COLOR_OFFERS,
        objective_deck=(_NEXT_OFFER,),
        objective_offers=_OFFERS,
        achievement_deck=(WILD, _HIDE, SNEAK),
        track=14,
        active=0,
    )


_LESSONS = (
    Lesson(
        "Moving",
        "You are Cam, the red chameleon, on 19 in the center. Spaces 1 to 12 go round the edge like a clock, with 13 "
        "to 18 inside. A turn has 3 actions. You may join a snake only if you match it.",
        "Move to 14, where the snake is red.",
        (m.Walk(14),),
    ),
    Lesson(
        "Objectives",
        "Eating a bug that you match is free. Points come from objectives: rows of bugs, filled in order from "
        "either end. Putting a bug on an offer takes it, and draws an achievement card.",
        "Eat the red bug and take red blue green.",
        (m.Eat("red", Target("offer", 0)),),
        ("wild",),
    ),
    Lesson(
        "Scares",
        "Your new objective needs blue next, and there are blue bugs on 4. The way there leads over 3, where a "
        "green bug sits. A bug flees from any chameleon that does not match it.",
        "Move to 3, and scare the green bug.",
        (m.Walk(3),),
    ),
    Lesson(
        "A scare chain",
        "You choose where it flees: one space, and on again if it is scared there too. Rex, on 2, is not green "
        "either, so a chain through him carries it further.",
        "Send the green bug through 2 to 1.",
        (m.Flee("green", 1),),
    ),
    Lesson(
        "Camouflage",
        "To eat blue bugs you must be blue. Changing color costs an action: take one of the three cards on "
        "offer, or try your luck with the deck.",
        "Change color to blue.",
        (m.ChangeColor(("blue",)),),
    ),
    Lesson(
        "Ending a turn",
        "Your 3 actions are spent. When a turn ends the offers are refilled, and each new turn starts with "
        "one new bug on a random space.",
        "End your turn.",
        (m.EndTurn(),),
        ("violet", None, "yellow", 2),
        ((m.Eat("yellow", STASH), ()), (m.EndTurn(), ("red", 9))),
    ),
    Lesson(
        "A snake chain",
        "The green snake on 4 blocks you, but an action moves any snake one space. Snakes never share a space, so "
        "one that meets another slides on over it. The blue snake is on 5.",
        "Move the green snake from 4, over 5, to 6.",
        (m.MoveSnake("green", 6),),
    ),
    Lesson(
        "To the bugs",
        "The way is clear. You are blue, so the blue bugs will not flee from you.",
        "Move to 4.",
        (m.Walk(4),),
    ),
    Lesson(
        "Filling an objective",
        "Bugs never leave an objective, and each objective left unfinished at the end costs 2 points. So take "
        "only what you can finish.",
        "Eat a blue bug onto your new objective.",
        (m.Eat("blue", _NEW),),
    ),
    Lesson(
        "The stash",
        "No objective of yours needs the other blue bug now. Your stash keeps up to 5 bugs for later, and holds one "
        "blue bug already.",
        "Eat the other blue bug into your stash.",
        (m.Eat("blue", STASH),),
    ),
    Lesson(
        "Achievements",
        "Achievement cards are secret, and free to play. Your Wild takes a bug of any color from the supply. "
        "Completing an objective draws another card.",
        "Play your Wild: green, onto your new objective.",
        (m.Wild("green", _NEW),),
        ("hide blue 1",),
    ),
    Lesson(
        "Goals",
        "Your new card, Hide blue, is a goal: it scores if you play it while you share a space with the blue snake.",
        "Move to 5, and join the blue snake.",
        (m.Walk(5),),
    ),
    Lesson(
        "Hiding",
        "Your actions are spent, but cards are free. A goal that is left in your hand is worth nothing.",
        "Play Hide blue.",
        (m.Hide(_HIDE),),
    ),
    Lesson(
        "The track",
        "After a turn that completes an objective, a four-sided die moves the track. The game ends when it "
        "reaches 16, or 20 with three or four players. It stands at 14.",
        "End your turn.",
        (m.EndTurn(),),
        (2,),
        ((m.EndTurn(), ()),),
    ),
    Lesson(
        "The last chance",
        "At the end, all may still fill their objectives from stash and Wilds. Rex leads, but your older objective "
        "lacks only violet. Here, as in any turn, two stashed bugs of one color buy one of another.",
        "Trade your 2 blue bugs for a violet one.",
        (m.Trade("blue", "violet", _OLD),),
    ),
    Lesson(
        "Scoring",
        "That turned a loss of 2 points into a gain of 5. Objectives and goals add up, and the best score wins.",
        "End your last chance.",
        (m.EndTurn(),),
    ),
)


def course() -> Course:
    position = _position()
    worn = tuple(chameleon.colors for chameleon in position.chameleons)
    objectives = (*_OFFERS, _NEXT_OFFER, _BEGUN.card, _RIVALS.card)
    components = Components(worn + _COLOR_OFFERS + _COLOR_DECK, objectives, position.achievement_deck)
    return Course(
        Setup((Player("Cam"), Player("Rex", bot="easy")), components, seed=1),
        position,
        _LESSONS,
        "You are ready. One action is left to try: lying in wait brings up to 3 new bugs in colors that you choose.",
    )
