"""Three turns from a set position, which meet every part of the game."""

from collections import Counter

from engine.chameleon import moves as m
from engine.chameleon.board import SPACES
from engine.chameleon.cards import COLORS, SNEAK, WILD, Achievement, Claim, Color, ColorCard, Objective
from engine.chameleon.components import Components
from engine.chameleon.moves import STASH, Target
from engine.chameleon.state import BUGS_PER_COLOR, Chameleon, State
from engine.match import Setup
from engine.players import Player
from tabletop_tui.seats.tutorial import Course, Lesson

_HIDE = Achievement("hide", ("blue",), 1)
_FIRST = Objective(("red", "blue", "green"), 3)
_RIVALS = Objective(("yellow", "violet", "yellow"), 3)
_OFFERS = (
    _FIRST,
    Objective(("violet", "orange", "yellow"), 3),
    Objective(("green", "yellow", "yellow", "orange"), 5),
    Objective(("orange", "orange", "green", "red", "violet"), 7),
)
_NEXT_OFFER = Objective(("yellow", "red", "orange", "violet"), 5)
_COLOR_OFFERS: tuple[ColorCard, ...] = (("blue",), ("yellow", "violet"), ("orange", "green"))
_COLOR_DECK: tuple[ColorCard, ...] = (("violet",), ("red", "yellow"), ("green",), ("orange",))
_MINE = Target("tableau", 0)


def _position() -> State:
    placed: dict[int, tuple[Color, ...]] = {
        14: ("red",), 2: ("green",), 4: ("blue", "blue"), 6: ("violet",), 8: ("orange",),
        9: ("yellow",), 11: ("green",), 12: ("orange",), 17: ("violet",),
    }  # fmt: skip
    used = Counter([bug for bugs in placed.values() for bug in bugs] + list(_RIVALS.bugs))
    return State(
        chameleons=[
            Chameleon(19, ("red",)),
            Chameleon(3, ("orange", "yellow"), tableau=(Claim(_RIVALS, False, 3),)),
        ],
        bugs={space: placed.get(space, ()) for space in SPACES},
        snakes={"red": 14, "green": 15, "blue": 5, "yellow": 16, "orange": 18, "violet": 10},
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
        "You are Cam, the red chameleon. Spaces 1 to 12 go round like a clock, 13 to 18 lie inside them, and you "
        "are on 19. A turn has 3 actions. You may join a snake only if you match it.",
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
        "Your objective needs blue next, and there are blue bugs on 4. First, a detour: a bug flees from any "
        "chameleon that does not match it.",
        "Move to 2, onto the green bug.",
        (m.Walk(2),),
    ),
    Lesson(
        "A scare chain",
        "You choose where it flees. Rex, on 3, is not green either, so the bug would be scared on from there. "
        "That chain carries it further than one space.",
        "Send the green bug through 3 to 15.",
        (m.Flee("green", 15),),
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
        ("violet", None, "yellow", 7),
        ((m.EndTurn(), ("red", 1)),),
    ),
    Lesson(
        "On the way",
        "Rex sat still. Any number of chameleons can share a space, so you can go straight through.",
        "Move to 3.",
        (m.Walk(3),),
    ),
    Lesson(
        "A snake chain",
        "You may move any snake, to clear your way or block a rival. Snakes never share a space, so one that "
        "meets another goes on through it, to the first space without a snake.",
        "Move the green snake from 15, through 14, to 1.",
        (m.MoveSnake("green", 1),),
    ),
    Lesson("To the bugs", "You are blue, so the blue bugs will not flee from you.", "Move to 4.", (m.Walk(4),)),
    Lesson(
        "Filling an objective",
        "Bugs never leave an objective, and each one left unfinished at the end costs 2 points. So take only "
        "what you can finish.",
        "Eat a blue bug onto your objective.",
        (m.Eat("blue", _MINE),),
    ),
    Lesson(
        "The stash",
        "Your stash keeps up to 5 bugs for later. Two of one color can be traded for one of any other.",
        "Eat the other blue bug into your stash.",
        (m.Eat("blue", STASH),),
    ),
    Lesson(
        "Achievements",
        "Achievement cards are secret, and free to play. Your Wild takes a bug of any color from the supply. "
        "Completing an objective draws another card.",
        "Play your Wild: green, onto your objective.",
        (m.Wild("green", _MINE),),
        ("hide blue 1",),
    ),
    Lesson(
        "The track",
        "3 points! After a turn that completes an objective, a four-sided die moves the track. The game ends "
        "when it reaches 16, or 20 with three or four players.",
        "End your turn.",
        (m.EndTurn(),),
        (1, "orange", 9),
        ((m.EndTurn(), ("violet", 11)),),
    ),
    Lesson(
        "Goals",
        "The track is at 15. You drew Hide blue, a goal: it scores when you share a space with the blue snake.",
        "Move to 5, beside the blue snake.",
        (m.Walk(5),),
    ),
    Lesson("Hiding", "Rex has 3 points too, and this puts you ahead.", "Play Hide blue.", (m.Hide(_HIDE),)),
    Lesson(
        "The ending",
        "One more completion would end this game. Players can also agree to finish early. Either way, everyone "
        "then gets a last chance.",
        "Propose to finish early.",
        (m.ProposeFinish(),),
        reply=((m.Vote(True), ()), (m.EndTurn(), ())),
    ),
    Lesson(
        "The last chance",
        "Now you could only place, trade and play Wilds, on your own objectives. You have nothing unfinished.",
        "End your last chance.",
        (m.EndTurn(),),
    ),
)


def course() -> Course:
    position = _position()
    worn = tuple(chameleon.colors for chameleon in position.chameleons)
    components = Components(
        worn + _COLOR_OFFERS + _COLOR_DECK, (*_OFFERS, _NEXT_OFFER, _RIVALS), position.achievement_deck
    )
    return Course(
        Setup((Player("Cam"), Player("Rex", bot="easy")), components, seed=1),
        position,
        _LESSONS,
        "You are ready. One action is left to try: lying in wait brings up to 3 new bugs in colors that you choose.",
    )
