"""What things are worth to a bot, in points unless noted. benchmarks/bots/tune.py finds them by self-play."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    # Achievements in hand, with most of the game still to come.
    face_down: float = 1.0
    wild: float = 1.7
    extra_action: float = 0.9
    move_bug: float = 0.8
    sneak: float = 0.4
    goal: float = 0.3
    """The share of a goal's points that holding it is worth."""
    nearly_gathered: float = 0.5

    # Bugs and objectives.
    missing: float = 1.4
    """The cost of each bug that an objective still lacks."""
    kept: float = 0.15
    """The cost of a bug that waits in the stash for its place."""
    spare: float = 0.65
    pair: float = 0.15
    crowded: float = 0.3
    """The cost of each stashed bug past the third."""
    variety: float = 0.15
    """For each color that some objective lacks."""
    unfinished: float = 0.2
    tempo: float = 0.5
    """For completing an objective now and not later."""

    # The time left, counted in bugs that a player can still expect to catch.
    catch: float = 1.2
    """For each step of the track, shared among the players."""
    lull: float = 0.4
    """Bugs gained for each one that the nearest rival is short of a completion."""
    doubt: float = 0.5
    doubt_growth: float = 0.22
    fade: float = 1.2
    """With this many bugs to come, cards and spare bugs are worth half."""

    # Prospects: the share of a bug's worth that counts when it is so many actions away.
    one_away: float = 0.4
    two_away: float = 0.25
    three_away: float = 0.12
    glut: float = 0.5
    """How fast further bugs of one color stop counting."""
    on_offer: float = 0.45
    """The share that counts for the best color card on offer."""
    any_color: float = 0.12
    opener: float = 0.6
    """What a bug gains by being able to take an objective."""
    second_color: float = 0.3
    wanted_color: float = 0.15
    freedom: float = 1.5
    """For being near to many spaces."""
    wait: float = 0.8
    """The share of its expected prospects that lying in wait is credited with."""

    # For a bot that minds its rivals and the dice.
    rival: float = 0.8
    """The share of the next player's prospects that counts against the bot."""
    swing: float = 2.5
    """How far a lead may still change, for each square root of a bug to come."""
    ambush: float = 1.0
    """The share of its worth that a bug counts for if a wait may bring it within reach."""
