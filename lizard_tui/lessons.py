"""Four rounds that show every rule."""

from engine.lizard.components import Components, Creature
from engine.lizard.game import LIZARD
from engine.lizard.moves import Pick
from engine.lizard.state import State
from engine.match import Setup
from engine.players import Player
from tabletop_tui.session.tutorial import Course, Lesson

B: Creature = "butterfly"
S: Creature = "snail"
L: Creature = "ladybug"
D: Creature = "dragonfly"

_TILES = ((B, S), (B, S), (S, L), (S, L), (L, D), (L, D), (B, D), (B, D), (B, L), (S, D))


def course() -> Course:
    lessons = (
        Lesson(
            "Pick a card",
            "You are Liz. Each round everyone picks a creature in secret, and the tiles are poured. "
            "You leap one bead for each tile that shows your creature.",
            "Pick the snail.",
            (Pick(S),),
            (B, S, L, L, L, L, B, D, B, S, "happy"),
            ((Pick(S), ()),),
        ),
        Lesson(
            "The happy lizard",
            "Two snails, so you leaped two beads. Now you are last. If the Lead Lizard tile lands happy, "
            "whoever is last leaps first, then turns over a bonus card and leaps again.",
            "Pick the butterfly.",
            (Pick(B),),
            (B, B, S, L, D, D, B, B, L, D, "happy", D),
            ((Pick(D), ()),),
        ),
        Lesson(
            "The sad lizard",
            "The bonus put you in front. But if the Lead Lizard tile lands sad, whoever is first leaps "
            "backward. Nobody goes further back than the start.",
            "Pick the ladybug.",
            (Pick(L),),
            (B, S, S, L, D, D, D, D, B, D, "sad"),
            ((Pick(B), ()),),
        ),
        Lesson(
            "The pink bead",
            "Rex leads now. The first lizard past the pink bead wins at once, even if others have "
            "yet to leap. Every card has the same chance, so trust your luck.",
            "Pick the dragonfly.",
            (Pick(D),),
            (S, S, S, S, D, D, D, D, B, D, "happy", S),
        ),
    )
    players = (Player("Liz", piece="orange"), Player("Rex", bot=LIZARD.default_level, piece="blue"))
    return Course(
        Setup(players, Components(_TILES), seed=1),
        # Rex always picks first, as any bot does: a front end waits for the bots before it asks.
        State(_TILES, positions=[2, 2], picks=[None, L], shaker=0),
        lessons,
        "That is the whole game. Start a real race from the start screen.",
    )
