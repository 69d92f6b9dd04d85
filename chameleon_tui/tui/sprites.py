"""The shapes of the chameleons, snakes and bugs, the largest of each first.

`A` and `B` stand for the letters of a piece's colors, on its body, and `a` for one in lowercase. `S` is a snake's
letter beside it, `N` the owner's initial, `▒` a stripe and `●` an eye.
"""

from typing import NamedTuple


class Sprite(NamedTuple):
    blocks: tuple[str, ...]
    lines: tuple[str, ...]
    """The stand-in for a terminal that has no blocks, or cannot fill them."""


def _sprite(blocks: str, lines: str = "") -> Sprite:
    return Sprite(*(tuple(shape.strip("\n").splitlines()) for shape in (blocks, lines or blocks)))


CHAMELEONS = (
    _sprite(
        """
     ▄▄▟███▙▄ ▗█▄▖
  ▗▟██▒█▒█▒███▟████▄
 ▟████▒█▒█▒█▒████●██▙
▟▛▘  ▀███████▛▘▝▜▙▄▄
█ ▟▀▙ ▟▛   ▀▙▖
▀▙▄▄▛ ▟▜▄  ▟▜▄
""",
        r"""
     .-------.  /\_
  .-' |  |  | '-   \
 /    |  |  |    o  >
| .--.__________.--'
 \_@  //     \\
""",
    ),
    _sprite(
        """
  ▗▄▟███▙▄▗█▄▖
▗▟██▒█▒█▒███●█▙
█▘▄▖▜▛▀▀▜▛▘▝▀▀
▜▄▄▛▗█▖ ▗█▖
""",
        r"""
   .-----._/\
 _/ | | |   o\
(@\_______.--'
    //  \\
""",
    ),
    _sprite(
        """
 ▗▄███▄▗█▄
▟▀█▒█▒██●█▙
▚▟ ▐▙ █▖▝▀
""",
        """
  .---.__
@(_____o_>
   "  "
""",
    ),
    _sprite(
        """
▗▟AB▙●▙
@▝▛N▜
""",
        """
 /AB\\o>
@ "N"
""",
    ),
    _sprite(
        """
▟AB▙●▙
 @▙N▙
""",
        """
/AB\\o>
 @"N"
""",
    ),
)

SNAKES = (
    _sprite(
        """
  ▞▀▚  ▞▀▚ ▗A●─<
▀▀   ▀▀   ▀▘
""",
        r"""
   _   _  (A:)-<
\_/ \_/ \_/
""",
    ),
    _sprite(
        """
 ▞▀▖▗▀▚ ▞A●<
▀  ▝▘  ▀
""",
        r"""
  _   _(A:)<
_/ \_/
""",
    ),
    _sprite("▄▞▀▚▄▞A<", "~~~~~A<"),
    _sprite("~~~S"),
    _sprite("~S"),
)

BUGS = (
    _sprite(
        """
╲ ▄▄▄ ╱
─▐█a█▌─
╱ ▀▀▀ ╲
""",
        r"""
\ .-. /
-( a )-
/ '-' \
""",
    ),
    _sprite(
        """
╲▗▄▖╱
─█a█─
╱▝▀▘╲
""",
        r"""
\ _ /
-(a)-
/   \
""",
    ),
    _sprite(
        """
╲▗▄▖╱
╱▜a▛╲
""",
        r"""
\ _ /
/(a)\
""",
    ),
    _sprite(">a<"),
    _sprite("a"),
)
