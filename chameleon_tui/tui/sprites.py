"""The shapes of the chameleons, snakes and bugs, each in several sizes.

`A` and `B` stand for the letters of a piece's colors, on its body, and `a` for one in lowercase. `C` is a `B` that
takes no room on a piece of one color. `S` is a snake's letter beside it, `N` the owner's name or initial, `▒` a
stripe and `●` an eye.
"""

from typing import NamedTuple


class Sprite(NamedTuple):
    blocks: tuple[str, ...]
    lines: tuple[str, ...]
    """The stand-in for a terminal that has no blocks, or cannot fill them."""


def _sprite(blocks: str, lines: str = "") -> Sprite:
    return Sprite(*(tuple(shape.strip("\n").splitlines()) for shape in (blocks, lines or blocks)))


CHAMELEONS = {
    "huge": _sprite(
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
    "large": _sprite(
        """
   ▄▟████▄▐█▄▖
 ▟██▒█▒█▒███●█▙
▐▌▄▄▝▜▀▀▀▜▘▀▀▀
▝▙▄▛ ▟▖  ▟▖
""",
        r"""
   .-----._/\
 _/ | | |   o\
(@\_______.--'
    //  \\
""",
    ),
    "medium": _sprite(
        """
  ▄▟██▙▐▙▄
▟▀▜▒█▒██●█▙
▜▄▘▗▛ ▐▖▀▀
""",
        """
  .---.__
@(_____o_>
   "  "
""",
    ),
    "small": _sprite(
        """
▗▟AB█●▙
@ ▛N▜
""",
        """
 /AB\\o>
@ "N"
""",
    ),
    "narrow": _sprite(
        """
▗AB█●▙
@▛N▜
""",
        """
/AB\\o>
@"N"
""",
    ),
    "named": _sprite("@AB●▙ N", "@ABo> N"),
    "low": _sprite("@AB● N", "@AB> N"),
    "nameless": _sprite("@AC●", "@AC>"),
    "plate": _sprite("AC N "),
}

SNAKES = {
    "huge": _sprite(
        """
  ▟▀▜▖ ▗▛▀A●─<
▀▀▘  ▀▀▀
""",
        r"""
   _   _  (A:)-<
\_/ \_/ \_/
""",
    ),
    "large": _sprite(
        """
 ▟▀▙ ▟▀A●<
▀▘ ▝▀▘
""",
        r"""
  _   _(A:)<
_/ \_/
""",
    ),
    "medium": _sprite("▄▟▀▙▄A●<", "~~~~~A<"),
    "small": _sprite("~~~S"),
    "tiny": _sprite("~S"),
}

BUGS = {
    "huge": _sprite(
        """
  ╰╮ ╭╯
╰╮ ▟█▙ ╭╯
──▐█a█▌──
╭╯▝▜█▛▘╰╮
""",
        r"""
   \ /
\_ (") _/
--( a )--
/ `._.' \
""",
    ),
    "large": _sprite(
        """
  ╰▄╯
╰─▟█▙─╯
╭─▜a▛─╮
""",
        r"""
 \_/
=/ \=
=\a/=
""",
    ),
    "medium": _sprite(
        """
 ╰▄╯
═█a█═
""",
        r"""
 \_/
=(a)=
""",
    ),
    "small": _sprite(">a<"),
    "tiny": _sprite("a"),
}
