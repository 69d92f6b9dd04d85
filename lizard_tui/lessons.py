"""Four rounds that show every rule."""

from engine.chance import Outcome
from engine.lizard.components import Creature, LizardComponents
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.lizard.state import LizardState
from engine.match import Setup
from engine.players import Player
from tabletop_tui.session.tutorial import Course, Lesson

B: Creature = "butterfly"
S: Creature = "snail"
L: Creature = "ladybug"
D: Creature = "dragonfly"

_TILES = ((B, S), (B, S), (S, L), (S, L), (L, D), (L, D), (B, D), (B, D), (B, L), (S, D))


def _lesson(
    title: str, say: str, points_at: str, card: Creature, dice: tuple[Outcome, ...], rival: Creature | None = None
) -> Lesson:
    """`rival` is Rex's card for the next round."""
    task = f"Pick the {card}."
    return Lesson(title, say, task, Pick(card), dice, rival and Pick(rival), f"Not that one! {task}", points_at)


def course() -> Course:
    lessons = (
        _lesson(
            "Your lizard",
            "You are Liz, the orange lizard. You hop once for each tile like your card.",
            "me",
            S,
            (B, S, L, L, L, L, B, D, B, S, "happy"),
            rival=S,
        ),
        _lesson(
            "The happy face",
            "You are last. The happy face gives the last lizard one more card!",
            "happy",
            B,
            (B, B, S, L, D, D, B, B, L, D, "happy", D),
            rival=D,
        ),
        _lesson(
            "The sad face",
            "You are first. Oh no! The sad face makes the first lizard hop back.",
            "sad",
            L,
            (B, S, S, L, D, D, D, D, B, D, "sad"),
            rival=B,
        ),
        _lesson(
            "The pink bead",
            "Hop over the pink bead before Rex does, and you win!",
            "finish",
            D,
            (S, S, S, S, D, D, D, D, B, D, "happy", S),
        ),
    )
    players = (Player("Liz", piece="orange"), Player("Rex", bot=LIZARD.default_level, piece="blue"))
    return Course(
        Setup(players, LizardComponents(_TILES), seed=1),
        # Rex always picks first, as any bot does: a front end waits for the bots before it asks.
        LizardState(_TILES, positions=[2, 2], picks=[None, L], shaker=0),
        lessons,
        "You did it! Now you can race for real.",
    )
