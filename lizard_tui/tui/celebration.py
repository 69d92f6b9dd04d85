"""After the winning leap: the podium, and what to do next."""

from collections.abc import Callable, Iterable, Sequence

from textual.containers import Container
from textual.geometry import Region
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import Seat
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, paragraph
from tabletop_tui.tui.screens.dialog import MenuDialog
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Panel

from .art.keys import draw_key
from .art.lizards import racers
from .widgets.podium import Finish, Podium

_TICKS, _TICK_SECONDS = 32, 0.15  # The cheering comes to rest, so that a screen left alone costs nothing.
_DEAF_SECONDS = 3.0  # A child is still pressing keys from the race.


class KeyPicture(Panel[str]):
    def draw(self, canvas: Canvas, subject: str) -> None:
        draw_key(canvas, Region(0, 0, canvas.width, 2 * canvas.height), subject)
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
        now, colored = self._now, bool(self.app.palette.shades)
        assert now.result
        self.put(self._podium, Finish(racers(now.players), now.result.places, now.series, self._tick, colored))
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
