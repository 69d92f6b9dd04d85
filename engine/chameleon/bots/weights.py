"""What things are worth to a bot, in points unless noted. benchmarks/bots/tune.py tunes them by self-play."""

from msgspec import Struct


class Weights(Struct, frozen=True, kw_only=True):
    """A weight with a default is a finer point, which a level overlooks unless it sets that weight."""

    # Achievements in hand, with most of the game still to come.
    face_down: float
    wild: float
    extra_action: float
    move_bug: float
    sneak: float
    goal: float
    """The share of a goal's points that holding it is worth."""
    nearly_gathered: float
    herding: float = 0
    """More, if the last bug of the Gather is one space off."""

    # Bugs and objectives.
    missing: float
    """The cost of each bug that an objective still lacks."""
    repeat: float = 0
    """What is saved on each that is of the same color as another."""
    long_way: float = 0
    """How much that cost grows with each bug that is lacking."""
    kept: float
    """The cost of a bug that waits in the stash for its place."""
    spare: float
    pair: float = 0
    crowded: float
    """The cost of each stashed bug past the third."""
    clutter: float = 0
    """What each spare bug takes from the worth of each other one."""
    head_start: float = 0
    """For each spare bug that fits the same objective on offer."""
    variety: float
    """For each color that some objective lacks."""
    unfinished: float
    juggling: float = 0
    """The cost of an unfinished objective, for each one that is nearer to completion."""
    tempo: float
    """For completing an objective now and not later."""

    # The time left, counted in bugs that a player can still expect to catch.
    catch: float
    """For each step of the track, shared among the players."""
    lull: float
    """Bugs gained for each one that the nearest rival is short of a completion."""
    doubt: float
    doubt_growth: float
    fade: float
    """With this many bugs to come, Wilds and spare bugs are worth half."""
    card_fade: float = 0
    """How many more it takes for the other cards."""
    too_late: float = 0
    """The share of the prospects that is lost as time runs out."""

    # Prospects: the share of a bug's worth that counts when it is so many actions away.
    one_away: float
    two_away: float
    three_away: float
    far_away: float
    far_change: float = 1
    """What is left of the last two if the bug also needs a change of color."""
    pile: float = 0
    """How much more bugs count that one step would catch together."""
    contested: float = 0
    """How much less a bug counts beside the next player, if they match it."""
    best_meal: float = 0
    """The share that counts of the best catch on one space."""
    glut: float
    """How fast further bugs of one color stop counting."""
    depth: float = 0
    """How much slower, for each further one that is needed."""
    on_offer: float
    """The share that counts for the best color card on offer."""
    any_color: float
    opener: float
    """What a bug gains by being able to take an objective."""
    opening: float = 0
    """How far that gain follows the objective in question, from 0 to 1."""
    second_color: float
    wanted_color: float
    lure: float = 0
    """For wearing a wanted color where a wait is likely to pay."""
    freedom: float
    """For being near to many spaces."""
    wait: float
    """The share of its expected prospects that lying in wait is credited with."""
    ambush: float = 0
    """The share of its worth that a bug counts for if a wait brings it within this turn's reach."""
    second_catch: float = 0
    """The share that a second such bug counts for, since it is often off the path to the first."""
    wait_cost: float = 0
    """What a wait must gain to be worth beginning."""
    peek: float = 1
    """What the gain from a look at the deck is multiplied by, since its narrow search misses some."""
    peek_cost: float = 0
    """What a look must gain, for each action that would follow it."""

    # For a bot that minds its rivals.
    rival: float = 0
    """The share of the next player's prospects that counts against the bot."""
    spite: float = 0
    """How much that share grows when the bot is behind, and shrinks when it is ahead."""
    gift: float = 0
    """How many times over it counts for the bugs that a wait would bring them."""
    rival_cards: float = 0
    """What a card in a rival's hand is worth beyond a face-down one."""
    initiative: float = 0
    """What moving next is worth to the rivals, if the game goes on."""
    swing: float = 0
    """How far a lead may still change, for each square root of a bug to come."""
    after_catch: float = 0
    """The share that counts of how a bug caught by a wait changes the prospects."""
    next_turn: float = 0
    """The share that counts of what its own next turn finds beyond the prospects."""
    reply: float = 0
    """The same for the next player's turn."""


# Each set was tuned for its own level's way of planning.
EASY = Weights(
    face_down=1.11, wild=2.44, extra_action=1.19, move_bug=0.77, sneak=0.29, goal=0.31, nearly_gathered=0.44,
    missing=2.06, kept=0.15, spare=0.91, pair=0.15, crowded=0.26, variety=0.13, unfinished=0.2, tempo=0.45,
    catch=0.57, lull=0.33, doubt=0.47, doubt_growth=0.24, fade=1.17, one_away=0.39, two_away=0.14,
    three_away=0.11, far_away=0.037, glut=0.64, on_offer=0.2, any_color=0.1, opener=0.54, second_color=0.28,
    wanted_color=0.13, freedom=1.24, wait=0.46,
)  # fmt: skip

NORMAL = Weights(
    face_down=1.93, wild=4.02, extra_action=2.12, move_bug=1.54, sneak=0.57, goal=0.2, nearly_gathered=0.27,
    herding=0.3, missing=2.87, repeat=0.305, long_way=0.0874, kept=0.114, spare=1.67, crowded=0.798,
    clutter=0.103, head_start=0.0938, variety=0.216, unfinished=0.184, juggling=0.233, tempo=0.6, catch=0.87,
    lull=0.238, doubt=0.505, doubt_growth=0.115, fade=1.73, card_fade=0.742, too_late=0.608, one_away=0.432,
    two_away=0.172, three_away=0.0826, far_away=0.0361, far_change=0.667, pile=0.289, contested=0.449,
    glut=0.704, depth=0.484, on_offer=0.18, any_color=0.12, opener=0.473, opening=0.319, second_color=0.173,
    wanted_color=0.0923, lure=0.373, freedom=1.01, wait=0.666, ambush=0.72, second_catch=0.295, wait_cost=0.1,
    peek=1.2, peek_cost=0.15, after_catch=0.6,
)  # fmt: skip

HARD = Weights(
    face_down=2.13, wild=4.12, extra_action=2.3, move_bug=1.77, sneak=0.631, goal=0.296, nearly_gathered=0.231,
    herding=0.411, missing=3.04, repeat=0.28, long_way=0.104, kept=0.104, spare=1.85, crowded=0.892,
    clutter=0.124, head_start=0.124, variety=0.205, unfinished=0.173, juggling=0.35, tempo=0.45, catch=0.95,
    lull=0.194, doubt=0.514, doubt_growth=0.0912, fade=1.87, card_fade=0.922, too_late=0.674, one_away=0.436,
    two_away=0.195, three_away=0.083, far_away=0.0401, far_change=0.5, pile=0.356, contested=0.51,
    best_meal=0.206, glut=0.654, depth=0.441, on_offer=0.188, any_color=0.114, opener=0.424, opening=0.267,
    second_color=0.168, wanted_color=0.0909, lure=0.357, freedom=0.892, wait=0.775, ambush=0.95,
    second_catch=0.338, wait_cost=0.0982, peek=1.21, peek_cost=0.152, rival=0.97, spite=0.352, gift=1.66,
    rival_cards=0.231, initiative=0.865, swing=6.26, after_catch=0.38, next_turn=0.35, reply=0.35,
)  # fmt: skip
