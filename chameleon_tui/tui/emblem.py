"""The game's picture in a list of games."""

from tabletop_tui.tui.look.canvas import Picture

EMBLEM = Picture.of(
    """
    .......gggggg...gg....
    .....gggyggyggg.gggg..
    ...ggggyggyggyggwwwgg.
    ..gggggyggyggyggwkwggg
    .gg..guuuuuuuuuggggggg
    gg.gg..gg....gg..ggg..
    g...g.gg......gg......
    .ggg..g.g.....g.g.....
    """,
    "    .-----._/\\\n  _/ | | |   o\\\n (@\\_______.--'\n     //  \\\\",
)
