"""The key to press, for a child who cannot read its name."""

from textual.geometry import Region

from tabletop_tui.storage.keys import Keymap
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import BOLD, Span

from .pixels import draw_centered, largest

# The Enter key, known by the bent arrow that is printed on it.
_ENTER = Picture.of(
    """
    .aaaaaaaaaaa.
    aaaaaaaaabbaa
    aaaabaaaabbaa
    aaabbaaaabbaa
    aabbbbbbbbbaa
    aaabbaaaaaaaa
    aaaabaaaaaaaa
    .eeeeeeeeeee.
    """,
    ".---------.\n|       | |\n|  <----' |\n'---------'",
)
_MEDIUM_ENTER = Picture.of(
    """
    .aaaaaaaaaaaaaaa.
    aaaaaaaaaaaaaaaaa
    aaaaaaaaaaaaabbaa
    aaaaabaaaaaaabbaa
    aaaabbaaaaaaabbaa
    aaabbbbbbbbbbbbaa
    aaabbbbbbbbbbbbaa
    aaaabbaaaaaaaaaaa
    aaaaabaaaaaaaaaaa
    eaaaaaaaaaaaaaaae
    .eeeeeeeeeeeeeee.
    """,
    "\n".join(_ENTER.letters),
)
_RIGHT = Picture.of(
    """
    .aaaaaaaaa.
    aaaaaaaaaaa
    aaaaaabaaaa
    aaaaaabbaaa
    aabbbbbbbaa
    aaaaaabbaaa
    aaaaaabaaaa
    .eeeeeeeee.
    """,
    ".-------.\n|       |\n|  -->  |\n'-------'",
)

_SMALL_ENTER = Picture.of(".aaaaaaa. aaabaaaba aabbbbbba aaabaaaaa .eeeeeee.", ".-----.\n| <-' |\n'-----'")

_usual_label = Keymap({}, {}).label
ENTER = _usual_label("select")
_PICTURES = {
    ENTER: (_SMALL_ENTER, _ENTER, _MEDIUM_ENTER, _MEDIUM_ENTER.scaled(2)),
    _usual_label("right"): (_RIGHT, _RIGHT.scaled(2)),
    _usual_label("left"): (_RIGHT.mirrored(), _RIGHT.mirrored().scaled(2)),
}


def draw_key(canvas: Canvas, area: Region, label: str) -> None:
    """The key's picture, or its name if it is one that a player has chosen."""
    x, y = area.x + area.width // 2, area.y + area.height // 2
    if label in _PICTURES:
        draw_centered(canvas, x, y, largest(_PICTURES[label], area.width, area.height), "cursor", "ground")
    elif label:
        canvas.center(y // 2, [Span(f"  {label}  ", "ground", BOLD, "cursor")], area.x, area.width)
