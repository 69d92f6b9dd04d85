"""What things are worth to a bot, in points unless noted. benchmarks/bots/tune.py finds them by self-play."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    # Achievements in hand, with most of the game still to come.
    face_down: float = 1.11
    wild: float = 2.44
    extra_action: float = 1.19
    move_bug: float = 0.77
    sneak: float = 0.29
    goal: float = 0.31
    """The share of a goal's points that holding it is worth."""
    nearly_gathered: float = 0.44

    # Bugs and objectives.
    missing: float = 2.06
    """The cost of each bug that an objective still lacks."""
    kept: float = 0.15
    """The cost of a bug that waits in the stash for its place."""
    spare: float = 0.91
    pair: float = 0.15
    crowded: float = 0.26
    """The cost of each stashed bug past the third."""
    variety: float = 0.13
    """For each color that some objective lacks."""
    unfinished: float = 0.2
    tempo: float = 0.45
    """For completing an objective now and not later."""

    # The time left, counted in bugs that a player can still expect to catch.
    catch: float = 0.57
    """For each step of the track, shared among the players."""
    lull: float = 0.33
    """Bugs gained for each one that the nearest rival is short of a completion."""
    doubt: float = 0.47
    doubt_growth: float = 0.24
    fade: float = 1.17
    """With this many bugs to come, cards and spare bugs are worth half."""

    # Prospects: the share of a bug's worth that counts when it is so many actions away.
    one_away: float = 0.39
    two_away: float = 0.14
    three_away: float = 0.11
    glut: float = 0.64
    """How fast further bugs of one color stop counting."""
    on_offer: float = 0.2
    """The share that counts for the best color card on offer."""
    any_color: float = 0.1
    opener: float = 0.54
    """What a bug gains by being able to take an objective."""
    second_color: float = 0.28
    wanted_color: float = 0.13
    freedom: float = 1.24
    """For being near to many spaces."""
    wait: float = 0.46
    """The share of its expected prospects that lying in wait is credited with."""

    # For a bot that minds its rivals and the dice.
    rival: float = 0.96
    """The share of the next player's prospects that counts against the bot."""
    swing: float = 3.5
    """How far a lead may still change, for each square root of a bug to come."""
    next_turn: float = 0.5
    reply: float = 0.5
    ambush: float = 0.77
    """The share of its worth that a bug counts for if a wait may bring it within reach."""
