"""The lobby's list of tables, and the position of the chosen one."""

from collections.abc import Collection, Sequence
from functools import partial

from textual.containers import Vertical
from textual.widgets import OptionList

from engine.words import count, upper_first
from tabletop_tui.tui.look.artwork import draw_title, in_a_row
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import BOLD, Line, Span, joined, prose, shorten, width
from tabletop_tui.tui.widgets.game_table import GameTable, Position
from tabletop_tui.tui.widgets.menu import Drawing, draw_row
from tabletop_tui.tui.widgets.panel import Panel

from ... import messages as m
from ...games import installed_games
from .. import wording
from .talk import name_span


def may_take_a_seat(table: m.TableListing, me: m.Welcome) -> bool:
    return wording.has_open_seat(table) and not me.spectator and not wording.own_seat(table, me.name)


def _tag(table: m.TableListing, me: m.Welcome) -> Span:
    if table.over or table.damaged:
        return Span("Over" if table.over else "Damaged", "dim")
    if wording.is_my_turn(table, me.name):
        return Span("Your turn", "accent", BOLD)
    if wording.is_invited(table, me.name):
        return Span("Invited", "violet", BOLD)
    if may_take_a_seat(table, me):
        return Span("Open seat", "blue", BOLD)
    return Span("Yours" if wording.own_seat(table, me.name) else "Watch", "dim")


def _draw_table(table: m.TableListing, me: m.Welcome, canvas: Canvas) -> None:
    seat = wording.own_seat(table, me.name)
    others = ", ".join(each.player.name for each in table.seats if each is not seat and not each.open)
    about = table.outcome or (f"with {others}" if seat and others else others or "nobody yet")
    title = [Span(f"{wording.title(table.game).split()[-1]} #{table.number} ", "text", BOLD)]
    if canvas.height == 1:
        title.append(Span(about.removeprefix("with "), "dim"))
    draw_row(canvas, title, [_tag(table, me)], [Span(about, "dim")])


class TableList(OptionList):
    def __init__(self, me: m.Welcome) -> None:
        super().__init__(classes="pane")
        self.tables: Sequence[m.TableListing] = ()
        self._me = me

    @property
    def chosen(self) -> m.TableListing | None:
        at = self.highlighted or 0
        return self.tables[at] if at < len(self.tables) else None

    def _row_height(self, columns: int) -> int:
        return 2 if self.app.size.height >= 36 else 1

    def show(self, title: str, tables: Sequence[m.TableListing], more: int = 0) -> None:
        """The cursor stays on its table, wherever that goes, so that Enter does what was meant."""
        before, scrolled = self.chosen if title == self.border_title else None, self.scroll_y
        rows = [Drawing(partial(_draw_table, table, self._me), self._row_height) for table in tables]
        if more or not tables:
            note = Span(count(more, "more table") if more else "There are none yet.", "dim")
            rows.append(Drawing(partial(draw_row, title=[note])))
        self.tables, self.border_title, self.can_focus = tables, title, bool(tables)
        self.set_options(rows)
        self.scroll_y = scrolled
        same = (at for at, table in enumerate(tables) if before and table.number == before.number)
        self.highlighted = next(same, 0) if tables else None


def _seats(table: m.TableListing, here: Collection[str], columns: int) -> Line:
    """Every seat. Where they do not fit, the names are cut and nobody is marked as away."""

    def marked(seat: m.SeatListing, name: str) -> list[Span]:
        ink = "dim" if seat.open else "text"
        who = name_span(seat.player.name)._replace(text=name) if seat.member else Span(name, ink)
        return [Span("►" if seat.awaited else "", "accent"), who]

    def away(seat: m.SeatListing) -> Span:
        is_away = seat.member and not (seat.player.name in here or seat.stand_in or table.over)
        return Span(" away" if is_away else "", "dim")

    names = ["open seat" if seat.open else wording.seat_name(seat, table.game) for seat in table.seats]
    line = joined(([*marked(seat, name), away(seat)] for seat, name in zip(table.seats, names, strict=True)), "  ")
    if width(line) <= columns:
        return line
    return joined(map(marked, table.seats, (shorten(name, columns // len(names) - 2) for name in names)))


def _draw_welcome(canvas: Canvas) -> None:
    """The games side by side, under large letters."""
    games = in_a_row(*((each.app().ARTWORK.mascot, each.game.title) for each in installed_games().values()))
    rows = min(canvas.height // 2, max(8, canvas.width // 7))
    top = canvas.height // 2 - rows
    canvas.inset(1, top, canvas.width - 2, rows, partial(draw_title, words="GAME NIGHT", colors="royguv"))
    canvas.inset(0, top + rows, canvas.width, rows, games)


class Caption(Panel[m.TableListing | None, Collection[str]]):
    """Takes the chosen table and who is connected. With no table, it has the pane to itself for the games' mascots."""

    def draw(self, canvas: Canvas, table: m.TableListing | None, here: Collection[str]) -> None:
        if not table:
            _draw_welcome(canvas)
            return
        watchers = f"; {table.watchers} watching" if table.watchers else ""
        progress, terms = f"{upper_first(table.progress or 'finished')}{watchers}.", wording.terms(table)
        # The terms are what a member agrees to by sitting down, so the progress gives way to them.
        lines = prose((progress, terms), canvas.width - 2, "dim")
        for y, line in enumerate([_seats(table, here, canvas.width), *lines[-2:]]):
            canvas.center(y, line)


class Preview(Vertical):
    def __init__(self) -> None:
        self.table: m.TableListing | None = None
        self._caption = Caption()
        self._boards: dict[str, GameTable] = {}
        super().__init__(self._caption)

    def show(
        self, table: m.TableListing | None, position: Position | None, here: Collection[str], palette: Palette
    ) -> None:
        self.table = table
        self.set_class(not table, "-empty")
        self._caption.show(palette, table, here)
        if table and position and table.game not in self._boards:
            self._boards[table.game] = installed_games()[table.game].app().TABLE()
            self.mount(self._boards[table.game])
        for game, board in self._boards.items():
            board.display = bool(table and position and game == table.game)
            if board.display:
                board.show(palette, position)
