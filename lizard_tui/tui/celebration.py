"""After the winning leap: the podium, and what to do next."""

from collections.abc import Callable, Iterable, Sequence

from textual.containers import Container
from textual.geometry import Region
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.look.canvas import Canvas, Picture
from tabletop_tui.tui.look.text import BOLD, Line, paragraph
from tabletop_tui.tui.screens.dialog import MenuDialog
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel

from .art import props
from .art.keys import draw_key
from .art.lizards import LIZARDS, RACING_LIZARDS, Racer, crown_for, draw_lizard, draw_name, footing, racers
from .art.pixels import draw, draw_centered, largest, tall

_TICKS, _TICK_SECONDS = 32, 0.15  # The cheering comes to rest, so that a screen left alone costs nothing.
_DEAF_SECONDS = 3.0  # A child is still pressing keys from the race.
_JUMP = (0, 2, 2, 0)  # The pixels between the winner and the step, tick by tick.
_FEWEST_ROWS = 10
_STEP_INKS = {1: "yellow", 2: "gray", 3: "brown", 4: "line"}


def _draw_tally(canvas: Canvas, middle: int, width: int, trophy: Picture, wins: int) -> None:
    pitch, y = trophy.width + 1, 2 * canvas.height - tall(trophy)
    if wins * pitch <= width:
        for number in range(wins):
            draw(canvas, middle - wins * pitch // 2 + number * pitch + 1, y, trophy, "yellow")
    else:
        draw(canvas, middle - trophy.width, y, trophy, "yellow")
        canvas.put(middle + 1, canvas.height - 1, f"x {wins}", "yellow", BOLD)


def _draw_step(canvas: Canvas, step: Region, place: int, digit_height: int) -> None:
    # Without color a lizard would run into a step that is filled in.
    ink, solid = _STEP_INKS[place], canvas.colored and not canvas.ascii
    if solid:
        draw(canvas, step.x, step.y, Picture(("a" * step.width,) * step.height), ink)
    else:
        canvas.frame(step.x, (step.y + 1) // 2, step.width, step.height // 2 + 1, ink)
    digit = largest(props.large_sign(str(place)), step.width, digit_height)
    draw_centered(
        canvas, step.x + step.width // 2, step.y + digit.height + (1 if solid else 2), digit, "black" if solid else ink
    )


class Podium(Panel[Sequence[Racer], Sequence[int], Sequence[int], int]):
    """Every lizard on the step that it earned, over a trophy for each race won in this sitting."""

    ground = "leaf1"

    def draw(
        self, canvas: Canvas, field: Sequence[Racer], places: Sequence[int], wins: Sequence[int], tick: int
    ) -> None:
        """`places` count from 1, and several may share one."""
        if canvas.height < _FEWEST_ROWS:  # The window is too small to play in.
            return
        height = 2 * canvas.height
        first, second, *others = sorted(range(len(places)), key=places.__getitem__)
        width = min(canvas.width // len(places), height * 2 // 3 + 2)
        trophy = largest(props.TROPHIES, width, height / 8)
        champion = largest(LIZARDS, width * 1.5, height / 4.5)
        smaller = largest(RACING_LIZARDS, min(width, champion.width) - 1, height)
        digit = largest(props.large_sign("1"), width, height / 4.5)
        floor, lowest = canvas.height - trophy.height - 1, digit.height + 1
        headroom = champion.height + crown_for(champion).height + max(_JUMP) // 2 + 1
        rise = (floor - lowest - headroom) / 3

        for column, seat in enumerate((second, first, *others)):
            racer, x = field[seat], (canvas.width - width * len(places)) // 2 + column * width
            place = places[seat]
            # The winner's step is so much higher that a large lizard on it clears its neighbors.
            top = floor - lowest - int(rise * (3 if place == 1 else (4 - place) * 0.7))
            middle, won = x + (width - 1) // 2, place == 1
            lizard = champion if won and places.count(1) == 1 else smaller
            level = footing(lizard, 2 * top)
            _draw_step(canvas, Region(x, level, width - 1, 2 * floor - level), place, tall(digit))
            jump = _JUMP[tick % len(_JUMP)] if won else 0
            feet = 2 * top - jump + (1 if canvas.ascii else 0)
            draw_lizard(canvas, middle, feet, lizard, racer, rightward=column <= 1, crowned=won)
            draw_name(canvas, x, floor, width - 1, racer)
            _draw_tally(canvas, middle, width, trophy, wins[seat])
        props.draw_confetti(canvas, tick)


class KeyPicture(Panel[str]):
    def draw(self, canvas: Canvas, key: str) -> None:
        draw_key(canvas, Region(0, 0, canvas.width, 2 * canvas.height), key)
        canvas.spot(0, 0, canvas.width, canvas.height, KeySpot("select"))


class Celebration(MenuDialog):
    def __init__(self, seat: Seat, entries: Callable[[], Sequence[Entry]], for_a_child: bool) -> None:
        super().__init__(Choices("Game over", entries, self._story, guarded=True))
        self._ending, self._now, self._tick = seat.ending, seat.now, 0
        self.deaf = for_a_child
        self._podium, self._key = Podium(), KeyPicture()

    def body(self) -> Iterable[Widget]:
        yield Container(self._podium, Container(self.menu, self._key, id="what-next"), id="celebration")

    def on_mount(self) -> None:
        if self.deaf:
            self.set_timer(_DEAF_SECONDS, self._listen)
        if self.app.pace:
            self.set_interval(_TICK_SECONDS, self._cheer, repeat=_TICKS - 1)

    def _listen(self) -> None:
        self.deaf = False
        self.app.redraw()

    def _cheer(self) -> None:
        self._tick += 1
        self.present()

    def present(self) -> None:
        now = self._now
        assert now.result
        self.put(self._podium, racers(now.players), now.result.places, now.series, self._tick)
        self.put(self._key, "" if self.deaf else self.app.keymap.label("select"))

    def _story(self, columns: int) -> list[Line]:
        now = self._now
        ending = now.coach.say if now.coach else self._ending
        return [*paragraph(f"{now.verdict}!", columns, "accent", BOLD), *paragraph(ending, columns, "dim"), []]

    def wanted(self) -> str:
        return super().wanted() or self._now.series_score

    def key_hints(self) -> Sequence[KeyHint]:
        return [] if self.deaf else super().key_hints()

    def action_back(self) -> None:
        self.guarded(self.answer)
