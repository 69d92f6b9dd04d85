"""A finished round at a glance: each player's lizard, their cards and how far each card took them."""

from textual.geometry import Region

from engine.lizard.components import CREATURES as NAMES
from engine.lizard.events import Leaped
from lizard_tui.pacing import Moment
from lizard_tui.tui.art.creatures import CREATURES, ICONS, INKS
from lizard_tui.tui.art.lizards import LIZARDS, Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, largest, tall
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Span

_LONGEST_NAME = max(map(len, NAMES))


def _distance(leap: Leaped) -> Span:
    beads = leap.to - leap.start
    return Span(f"{beads:+}" if beads else " 0", "warn" if beads < 0 else "text", BOLD)


def draw_summary(canvas: Canvas, area: Region, racers: tuple[Racer, ...], end: Moment, key: str) -> None:
    pitch = (area.height - 2) // len(racers) // 2 * 2
    lizard = largest(LIZARDS, area.width * 0.38, pitch)
    left = area.x + lizard.width + 1
    for seat, racer in enumerate(racers):
        y = seat * pitch + pitch // 2
        draw_lizard(canvas, area.x + lizard.width // 2, y + tall(lizard) // 2 + 1, lizard, racer)
        leaps = [leap for leap in end.leaps if leap.seat == seat]
        # After the winning leap, some cards were never played.
        cards = [leap.creature for leap in leaps] or [end.poured.picks[seat]]
        room = (area.right - left) // len(cards)
        for place, card in enumerate(cards):
            x = left + place * room
            picture = largest((ICONS[card], *CREATURES[card]), (area.right - left) // 2 - 3, pitch - 1)
            draw(canvas, x, y - tall(picture) // 2, picture, INKS[card])
            name = card if room > picture.width + 1 + _LONGEST_NAME else ""
            distance = [_distance(leaps[place])] if leaps else []
            canvas.lines(x + picture.width + bool(name), y // 2 - 1, [distance, [Span(name, "dim")]])
    if key:
        canvas.put(left, canvas.height - 1, f" ◄─┘ {key} ", "ground", BOLD, "cursor")
