"""Arrows: to the right, down, and the arc of a hop."""

from tabletop_tui.tui.look.canvas import Picture

from .pixels import doubled

of = Picture.of

RIGHT_ARROWS = (
    of("a.. aa. aaa aa. a..", "==>"),
    of("....a... ....aa.. aaaaaaa. aaaaaaaa aaaaaaa. ....aa.. ....a...", "====>"),
    of(
        """
        ......a.....
        ......aa....
        ......aaa...
        aaaaaaaaaa..
        aaaaaaaaaaa.
        aaaaaaaaaaaa
        aaaaaaaaaaa.
        aaaaaaaaaa..
        ......aaa...
        ......aa....
        ......a.....
        """,
        "     \\\n======>\n     /",
    ),
)
DOWN_ARROWS = (of("aaaaa .aaa. ..a..", "\\/"), of("..aaa.. ..aaa.. aaaaaaa .aaaaa. ..aaa.. ...a...", "||\n\\/"))
_HOP = of(
    """
    ...aaaa.....
    .aaaaaaaa...
    aaa....aaa..
    aa......aa..
    aa....aaaaaa
    aa.....aaaa.
    ........aa..
    """,
    "  .---.\n /     \\\n'      \\/",
)
HOP_ARROWS = (_HOP, doubled(_HOP))
