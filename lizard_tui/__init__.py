"""Leaping Lizards at the terminal, and its ways to play. Those are settings under these names, and change no rule."""

from tabletop_tui.storage.settings import Setting

HOP_BY_HOP, OPEN_PICKS = "hands_on", "open_picks"

WAYS = {
    HOP_BY_HOP: Setting(
        "Hop by hop", (False, True), "A key shakes the cup, turns each card and makes each hop.", "hop", at_first=True
    ),
    OPEN_PICKS: Setting("Open picks", (False, True), "Pick cards with no curtain.", "open"),
}
