"""The game's picture in a list of games."""

from tabletop_tui.tui.look.canvas import Picture

EMBLEM = Picture.of(
    """
    .......ggygggg...gg...
    .....gggyggyggg.gggg..
    ...gggygyggyggggwwggg.
    ..ggggggggggggggwkgggg
    .gg..uuuuuuuuuuggggkk.
    .g.gg..gg...gg..uuuu..
    .g..g.gg.....gg.......
    ..gg.nnnnnnnnnnnnnnn..
    """,
    "    .-----._/\\\n  _/ | | |   o\\\n (@\\_______.--'\n   ==//==\\\\===",
)
