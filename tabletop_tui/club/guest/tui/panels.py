"""The lobby's panels: the table under the cursor, who is here, and the talk."""

from collections.abc import Sequence

from engine.words import count, upper_first
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.emblems import Emblem, draw_emblems
from tabletop_tui.tui.widgets.panel import Panel

from ... import messages as m
from ...games import installed_games
from .. import wording
from .talk import draw_talk, name_span

_SEATS_COLUMNS = 23


def _seat_line(seat: m.SeatListing, table: m.TableListing) -> Line:
    name = upper_first(wording.seat_name(seat, table.game)) if seat.open else wording.seat_name(seat, table.game)
    away = [Span(" away", "dim")] * (seat.member and not seat.here and not seat.stand_in)
    who = name_span(seat.player.name)._replace(text=name) if seat.member else Span(name, "dim" if seat.open else "text")
    return [Span("► " if seat.awaited else "  ", "accent"), who, *away]


class Preview(Panel[m.TableListing | None]):
    def draw(self, canvas: Canvas, subject: m.TableListing | None) -> None:
        games = installed_games()
        if not subject:
            draw_emblems(canvas, "GAME NIGHT", [Emblem(each.game.title, each.emblem()) for each in games.values()])
            return
        if canvas.height < 2 + len(subject.seats):
            return
        watchers = [Span(f"{subject.watchers} watching", "dim")] * bool(subject.watchers)
        canvas.heading(f"Table {subject.number}: {wording.title(subject.game)}", watchers)
        picture = games[subject.game].emblem()
        times = max(1, min((canvas.width - _SEATS_COLUMNS - 2) // picture.width, (canvas.height - 2) // picture.height))
        picture = picture.scaled(times)
        x = max(0, (canvas.width - picture.width - _SEATS_COLUMNS - 2) // 2)
        if canvas.height > picture.height + 1:
            canvas.picture(x, (canvas.height - picture.height) // 2, picture, "orange")
        lines = [_seat_line(seat, subject) for seat in subject.seats]
        canvas.lines(x + picture.width + 2, max(1, (canvas.height - len(lines)) // 2), lines)
        canvas.center(canvas.height - 1, [Span(upper_first(subject.progress), "dim")])


class People(Panel[Sequence[m.Presence]]):
    def draw(self, canvas: Canvas, subject: Sequence[m.Presence]) -> None:
        canvas.heading("Here", [Span(count(len(subject), "member"), "dim")])
        rows, columns = max(1, canvas.height - 2), max(1, (canvas.width + 2) // 20)
        columns = min(columns, -(-len(subject) // rows)) or 1
        shown = subject if len(subject) <= rows * columns else subject[: rows * columns - 1]
        for at, person in enumerate(shown):
            column, y = divmod(at, rows)
            x, end = column * (canvas.width + 2) // columns, (column + 1) * (canvas.width + 2) // columns - 2
            place = "lobby" if person.table is None else f"table {person.table}"
            canvas.line(x, y + 1, [name_span(person.name)], end - len(place) - 1)
            canvas.put(end - len(place), y + 1, place, "dim")
            canvas.spot(x, y + 1, end - x, 1, person)
        if len(shown) < len(subject):
            canvas.right(rows, [Span(f"and {len(subject) - len(shown)} more", "dim")])


class RecentTalk(Panel[tuple[Sequence[m.TalkLine], str]]):
    """Takes the lines, and the key that opens the talk."""

    def draw(self, canvas: Canvas, subject: tuple[Sequence[m.TalkLine], str]) -> None:
        talk, key = subject
        canvas.heading("Talk", [Span(key, "accent", BOLD), Span(" to speak", "dim")] if key else ())
        draw_talk(canvas, 0, 1, talk, "Nothing has been said yet.")
        canvas.spot(0, 0, canvas.width, canvas.height, KeySpot("talk"))
