"""The celebration: every lizard on the step that it earned, over a trophy for each race won in this sitting."""

from typing import NamedTuple

from lizard_tui.tui.art import props
from lizard_tui.tui.art.confetti import draw_confetti
from lizard_tui.tui.art.labels import draw_name
from lizard_tui.tui.art.lizards import LIZARDS, Racer, draw_lizard
from lizard_tui.tui.art.pixels import draw, draw_centered, largest, tall
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import ART, BOLD
from tabletop_tui.tui.widgets.panel import Panel

_JUMP = (0, 1, 2, 1)


class Finish(NamedTuple):
    racers: tuple[Racer, ...]
    positions: tuple[int, ...]
    wins: tuple[int, ...]
    tick: int = 0
    solid: bool = True
    """Without color a lizard would run into a step that is filled in."""


def _tally(canvas: Canvas, middle: int, width: int, trophy: Picture, wins: int) -> None:
    pitch, y = trophy.width + 1, 2 * canvas.height - tall(trophy)
    if wins * pitch <= width:
        for number in range(wins):
            draw(canvas, middle - wins * pitch // 2 + number * pitch + 1, y, trophy, "yellow")
    else:
        draw(canvas, middle - trophy.width, y, trophy, "yellow")
        canvas.put(middle + 1, canvas.height - 1, f"x {wins}", "yellow", BOLD)


class Steps(Panel[Finish]):
    ground = "leaf1"

    def draw(self, canvas: Canvas, subject: Finish) -> None:
        positions, height = subject.positions, 2 * canvas.height
        first, second, *others = sorted(range(len(positions)), key=lambda seat: -positions[seat])
        width = min(canvas.width // len(positions), height * 2 // 3 + 2)
        trophy = largest(props.TROPHIES, width, height / 8)
        lizard = largest(LIZARDS, width + 2, height / 4.5)
        crown = largest(props.CROWNS, lizard.width / 2.2, height)
        digit = largest(props.large("1"), width, height / 4.5)
        floor = canvas.height - trophy.height - 1
        lowest = digit.height + 1
        rise = (floor - lowest - lizard.height - crown.height - 1) / 3

        for column, seat in enumerate((second, first, *others)):
            racer, x = subject.racers[seat], (canvas.width - width * len(positions)) // 2 + column * width
            place = 1 + sum(other > positions[seat] for other in positions)
            top, middle = floor - lowest - int(rise * (4 - place)), x + width // 2
            ink = {1: "yellow", 2: "gray", 3: "brown"}.get(place, "line")
            if not subject.solid:
                canvas.frame(x, top, width - 1, floor - top + 1, ink)
            else:
                for row in range(top, floor):
                    canvas.put(x, row, "█" * (width - 1), ink, ART, ink)
            number = largest(props.large(str(place)), width, tall(digit))
            draw_centered(canvas, middle, 2 * top + lowest, number, "black" if subject.solid else ink)
            feet = 2 * top - _JUMP[subject.tick % len(_JUMP)] * (2 if seat == first else 0) // 2 * 2
            own = lizard if seat == first else largest(LIZARDS, lizard.width - 1, height)
            draw_lizard(canvas, middle, feet + canvas.ascii, own, racer, column <= 1)
            if seat == first:
                draw_centered(canvas, middle + own.width // 4 + 1, feet - tall(own) - tall(crown) // 2, crown, "yellow")
            draw_name(canvas, x, floor, width - 1, racer)
            _tally(canvas, middle, width, trophy, subject.wins[seat])
        draw_confetti(canvas, subject.tick)
