"""The pictures of Life of a Chameleon outside play: its cover, its pieces and the rules' figures."""

from functools import cache, partial

from msgspec.structs import replace

from engine.chameleon.board import NEIGHBORS, SPACES
from engine.chameleon.cards import COLORS
from engine.chameleon.game import CHAMELEON
from engine.chameleon.view import View
from engine.match import Match, Setup
from engine.players import Player
from tabletop_tui.tui.look.artwork import Artwork, Figure, Painter, draw_title, in_a_row
from tabletop_tui.tui.look.canvas import Canvas, Picture

from . import art
from .scene import Scene, target_marks
from .sprites import BUGS, CHAMELEONS, SNAKES, Sprite
from .widgets.board import HexBoard
from .widgets.panels import Hand, Held, Offers

_COVER = Picture.of(
    """
    ................ggg.ggg.........gg........................................
    ............gggggyggggyggg.....gggg.......................................
    ..........ggyggggyggggyggggg..gggggg...............................e...e..
    ........ggggygggoyoggoyogggggggwwwggg...............................e.e...
    .......gggggygggoyoggoyoggggggwwkkwggg.............................vvvvv..
    ......ggggggygggoyoggoyoggggggwwkkwgggg...........................vvwvwvv.
    .....ggguggggggggyggggygggggggggwwgggggg..............pppppppppppppvvvvvv.
    ....gggguuuuuuuuuuuuuuuuuuugggggggggkkkkppppppppppppppp............vvvvv..
    ....ggg..uuuuuuuuuuuuuuuuu..uuuuuuuuuuu...........................v..v..v.
    ...ggg.....ggg........ggg.................................................
    ...gg.....ggg..........ggg..................................gg............
    nnnggnnnnggnggnnnnnnnnggnggnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnngggg...........
    .nnggnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn........gggg..........
    ...gg..ggg..................................nnn...........................
    ...ggg.g.gg...................................nggg........................
    ....gggggg.....................................gggg.......................
    """,
    r"""
          _.-----------._   /\
       .-'  |   |   |    '-/  \_                    \_/
      /     |   |   |       (o) \__________________(o o)
     /  .-.____________.---.____/                  /| |\
=====| |===//========\\==========================
      \ \_@
""",
)
_ALONE = Picture(tuple(row[3:40] for row in _COVER.pixels), tuple(row[:36] for row in _COVER.letters))
"""The cover's chameleon without its prey."""
_NAMES = ("Ana", "Ben")
_SEAT_COLORS = (("green", "yellow"), ("blue", "violet"), ("orange", "red"), ("violet", "green"))


def _centered(canvas: Canvas, picture: Picture, ink: str) -> None:
    """As many times as large as fits."""
    picture = picture.scaled(max(1, min(canvas.width // picture.width, canvas.height // picture.height)))
    canvas.picture((canvas.width - picture.width) // 2, (canvas.height - picture.height) // 2, picture, ink)


def _hunting(canvas: Canvas) -> None:
    _centered(canvas, _COVER if canvas.width >= _COVER.width else _ALONE, "green")


def _cover(canvas: Canvas) -> None:
    times = max(1, min(canvas.width // _COVER.width, canvas.height // 13))
    small = 4 if times > 1 and canvas.height >= 14 * times + 6 else 1
    large = 3 * max(times, min(canvas.width // 50, (canvas.height - 8 * times - small - 2) // 3))
    gap = 1 if canvas.height > 8 * times + small + large + 1 else 0
    y = (canvas.height - 8 * times - small - large - gap + 1) // 2
    canvas.inset(0, y, canvas.width, min(small, 3), lambda part: draw_title(part, "LIFE OF A", "e"))
    canvas.inset(0, y + small, canvas.width, large, lambda part: draw_title(part, "CHAMELEON", "royguv"))
    canvas.inset(0, y + small + large + gap, canvas.width, 8 * times, _hunting)


def _sprite(sizes: dict[str, Sprite], colors: tuple[str, ...], canvas: Canvas) -> None:
    """The largest that fits, in the middle."""
    for sprite in sizes.values():
        shape = art.drawing(sprite, colors, canvas.filled)
        columns, rows = art.size(shape)
        if columns <= canvas.width and rows <= canvas.height:
            art.draw(canvas, (canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, shape)
            return


def piece_in(colors: tuple[str, ...]) -> Painter:
    """A chameleon in the colors of that card."""

    def draw(canvas: Canvas) -> None:
        if canvas.width < _ALONE.width or canvas.height < _ALONE.height or not canvas.filled:
            _sprite(CHAMELEONS, colors, canvas)
            return
        # The body takes the first color and the stripes the second. The leaves keep their green.
        recolored = str.maketrans("gyou", "abbb")
        picture = Picture(tuple(row.translate(recolored) for row in _ALONE.pixels))
        picture = picture.scaled(min(canvas.width // picture.width, canvas.height // picture.height))
        x, y = (canvas.width - picture.width) // 2, (canvas.height - picture.height + 1) // 2
        canvas.picture(x, y, picture, colors[0], colors[-1])

    return draw


# The rules' figures


@cache
def _dealt() -> View:
    """The start of a game, as Ana sees it."""
    match = Match.begin(CHAMELEON, Setup(tuple(map(Player, _NAMES)), CHAMELEON.components(), 3))
    return CHAMELEON.view(match.state, 0)


def _start(canvas: Canvas) -> None:
    HexBoard().draw(canvas, Scene(_dealt(), _NAMES))


def _neighbors(canvas: Canvas) -> None:
    view = _dealt()
    alone = replace(view, chameleons=(replace(view.me, space=1),), bugs=dict.fromkeys(SPACES, ()), snakes={})
    HexBoard().draw(canvas, Scene(alone, _NAMES[:1], marks=target_marks(NEIGHBORS[1])))


def _bug(color: str) -> Painter:
    return partial(_sprite, BUGS, (color,))


def _snake(color: str) -> Painter:
    return partial(_sprite, SNAKES, (color,))


def _offers(canvas: Canvas) -> None:
    Offers().draw(canvas, _dealt().objective_offers, len(_dealt().objective_deck))


def _hand(canvas: Canvas) -> None:
    cards = {card.kind: (card, True) for card in _dealt().unseen}
    Hand().draw(canvas, Held(_NAMES[0], len(cards), tuple(cards.values())))


def _sample(canvas: Canvas) -> None:
    """The board; or with less room some pieces, or only a chameleon."""
    chameleon, rows = piece_in(("green", "yellow")), min(canvas.height, 14)
    if canvas.height >= 21 and canvas.width >= 42:
        _start(canvas)
    elif rows < 8:
        chameleon(canvas)
    else:
        top, upper = (canvas.height - rows) // 2, rows // 2 + 1
        canvas.inset(0, top, canvas.width, upper, in_a_row((chameleon, ""), (_snake("violet"), "")))
        canvas.inset(0, top + upper, canvas.width, rows - upper + 1, in_a_row(*[(_bug(each), "") for each in COLORS]))


_HUNTER = piece_in(("blue", "green")), "blue-green"
_FIGURES = {
    "Life of a Chameleon": Figure(_hunting, 74, 8),
    "The board": Figure(_neighbors, 47, 21, "From space 1, one step leads to 12, 2, 13 or 14."),
    "Colors and pieces": Figure(in_a_row(*[(_bug(color), color) for color in COLORS]), 48, 4),
    "The start": Figure(_start, 47, 21, "Ana and Ben begin in the center, ringed by the snakes."),
    "Scares": Figure(in_a_row(_HUNTER, (_bug("blue"), "stays"), (_bug("red"), "flees")), 48, 5),
    "Snakes": Figure(in_a_row(_HUNTER, (_snake("blue"), "may share"), (_snake("red"), "bars the way")), 48, 5),
    "Objectives": Figure(_offers, 64, 9),
    "Achievements": Figure(_hand, 50, 7),
}

ARTWORK = Artwork(_cover, _sample, lambda player, seat: piece_in(_SEAT_COLORS[seat]), _FIGURES)
