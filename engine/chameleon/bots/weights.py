"""What things are worth to a bot, in points unless noted. benchmarks/bots/tune.py finds them by self-play."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    # Achievements in hand, with most of the game still to come.
    face_down: float = 1.47
    wild: float = 3.39
    extra_action: float = 1.73
    move_bug: float = 1.08
    sneak: float = 0.39
    goal: float = 0.32
    """The share of a goal's points that holding it is worth."""
    nearly_gathered: float = 0.36

    # Bugs and objectives.
    missing: float = 2.46
    """The cost of each bug that an objective still lacks."""
    repeat: float = 0.32
    """What is saved on each that is of the same color as another."""
    kept: float = 0.16
    """The cost of a bug that waits in the stash for its place."""
    spare: float = 1.06
    pair: float = 0.12
    crowded: float = 0.55
    """The cost of each stashed bug past the third."""
    variety: float = 0.21
    """For each color that some objective lacks."""
    unfinished: float = 0.2
    tempo: float = 0.5
    """For completing an objective now and not later."""

    # The time left, counted in bugs that a player can still expect to catch.
    catch: float = 0.58
    """For each step of the track, shared among the players."""
    lull: float = 0.41
    """Bugs gained for each one that the nearest rival is short of a completion."""
    doubt: float = 0.43
    doubt_growth: float = 0.19
    fade: float = 1.64
    """With this many bugs to come, cards and spare bugs are worth half."""

    # Prospects: the share of a bug's worth that counts when it is so many actions away.
    one_away: float = 0.36
    two_away: float = 0.11
    three_away: float = 0.082
    far_away: float = 0.031
    glut: float = 0.88
    """How fast further bugs of one color stop counting."""
    depth: float = 0.51
    """How much slower, for each further one that is needed."""
    on_offer: float = 0.18
    """The share that counts for the best color card on offer."""
    any_color: float = 0.11
    opener: float = 0.53
    """What a bug gains by being able to take an objective."""
    opening: float = 0.46
    """How far that gain follows the objective in question, from 0 to 1."""
    second_color: float = 0.2
    wanted_color: float = 0.085
    lure: float = 0.41
    """For wearing a wanted color where a wait is likely to pay."""
    freedom: float = 1.37
    """For being near to many spaces."""
    wait: float = 0.45
    """The share of its expected prospects that lying in wait is credited with."""
    ambush: float = 0.69
    """The share of its worth that a bug counts for if a wait brings it within this turn's reach."""
    second_catch: float = 0.27
    """The share that a second such bug counts for, since it is often off the path to the first."""

    # For a bot that minds its rivals.
    rival: float = 0.9
    """The share of the next player's prospects that counts against the bot."""
    initiative: float = 1.0
    """What moving next is worth to the rivals, if the game goes on."""
    swing: float = 3.5
    """How far a lead may still change, for each square root of a bug to come."""
    next_turn: float = 0.5
    """The share that counts of what its own next turn finds beyond the prospects."""
    reply: float = 0.5
    """The same for the next player's turn."""


EASY = Weights(
    face_down=1.11, wild=2.44, extra_action=1.19, move_bug=0.77, sneak=0.29, goal=0.31,
    nearly_gathered=0.44, missing=2.06, kept=0.15, spare=0.91, pair=0.15, crowded=0.26, variety=0.13,
    unfinished=0.2, tempo=0.45, catch=0.57, lull=0.33, doubt=0.47, doubt_growth=0.24, fade=1.17,
    one_away=0.39, two_away=0.14, three_away=0.11, far_away=0.037, glut=0.64, on_offer=0.2, any_color=0.1,
    opener=0.54, opening=0.0, depth=0.0, repeat=0.0, second_color=0.28, wanted_color=0.13, freedom=1.24,
    wait=0.46, lure=0.0,
)  # fmt: skip
"""The defaults are tuned for bots that plan around a wait. These were tuned for one that does not."""
