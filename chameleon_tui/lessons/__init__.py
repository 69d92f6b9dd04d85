"""The tutorial: one guided turn, and then puzzles."""

from engine.chameleon import moves as m
from engine.chameleon.cards import SNEAK
from engine.chameleon.moves import Target
from tabletop_tui.session.tutorial import Course, Lesson

from .positions import piece, position, setup_of
from .puzzles import PUZZLES

POSITION = position(
    piece(19, "r"),
    piece(2, "oy"),
    {14: "r", 3: "g", 4: "bb", 7: "v", 8: "o", 9: "y", 11: "g", 12: "o", 16: "v"},
    (14, 18, 17, 6, 5, 10),
    color_offers="b yv og",
    offers="rbg voy gyyo oogrv",
    draws=(SNEAK,),
    no_chance=False,
)

LESSONS = (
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
    return Course(setup_of(POSITION), POSITION, LESSONS, farewell, PUZZLES)
