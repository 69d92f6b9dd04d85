"""The lobby's panels: the table under the cursor, who is here, and the talk."""

from collections.abc import Mapping, Sequence

from engine.words import count, upper_first
from tabletop_tui.storage.records import NONE_YET
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import BOLD, Line, Span, glyphs, paragraph, shorten
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.emblems import Emblem, draw_emblems
from tabletop_tui.tui.widgets.panel import Panel

from ... import messages as m
from ...games import installed_games
from .. import wording
from .talk import draw_talk, name_span

_SEATS_COLUMNS = 23


def _seat_line(seat: m.SeatListing, table: m.TableListing, me: str) -> Line:
    name = "An open seat" if seat.open else wording.seat_name(seat, table.game)
    is_away = seat.member and not (seat.here or seat.stand_in or seat.player.name == me)
    who = name_span(seat.player.name)._replace(text=name) if seat.member else Span(name, "dim" if seat.open else "text")
    return [Span("► " if seat.awaited else "  ", "accent"), who, Span(" away" if is_away else "", "dim")]


class Preview(Panel[tuple[m.TableListing | None, str]]):
    """Takes the table under the cursor, if any, and the member's name."""

    def draw(self, canvas: Canvas, subject: tuple[m.TableListing | None, str]) -> None:
        (table, me), games = subject, installed_games()
        if not table:
            draw_emblems(canvas, "GAME NIGHT", [Emblem(each.game.title, each.emblem()) for each in games.values()])
            return
        picture = games[table.game].emblem()
        if canvas.width >= 2 * picture.width + _SEATS_COLUMNS and canvas.height >= 2 * picture.height + 5:
            picture = picture.scaled(2)
        rows = max(picture.height, len(table.seats))
        if (spare := canvas.height - rows - 2) < 0:
            return
        top, gap = max(0, spare - 2) // 2, 1 if spare >= 2 else 0
        canvas.center(top, [Span(f"Table {table.number}: {wording.title(table.game)}", "accent", BOLD)])
        x, y = max(0, (canvas.width - picture.width - _SEATS_COLUMNS - 2) // 2), top + 1 + gap
        canvas.picture(x, y, picture, "orange")
        lines = [_seat_line(seat, table, me) for seat in table.seats]
        canvas.lines(x + picture.width + 2, y + (rows - len(lines)) // 2, lines)
        watchers = f"; {table.watchers} watching" if table.watchers else ""
        canvas.center(y + rows + gap, [Span(upper_first(table.progress or "finished") + watchers, "dim")])


def standings_lines(standings: Sequence[m.Standing], columns: int) -> list[Line]:
    if not standings:
        return [[], *paragraph(NONE_YET, columns)]
    rows: list[tuple[str, ...]] = [("", "Rating", "Won", "Tied", "Lost", "Bots")]
    for each in standings:
        games, bots = each.games, each.against_bots
        numbers = (str(number) for number in (games.wins, games.ties, games.losses))
        rows.append((each.name, str(each.rating or ""), *numbers, f"{bots.wins}/{bots.games}" if bots.games else ""))
    room, lines = min(24, columns - 28), []
    for name, rating, won, tied, lost, alone in rows:
        label = shorten(name, room)
        figures = f"{' ' * (room - len(glyphs(label)))}{rating:>7}{won:>5}{tied:>5}{lost:>5}{alone:>6}"
        lines.append([name_span(name)._replace(text=label), Span(figures, "text" if name else "dim")])
    return [*lines, [], *paragraph("Bots: games won of those against bots alone, which do not rank.", columns, "dim")]


class Leaders(Panel[Mapping[str, Sequence[m.Standing]]]):
    def draw(self, canvas: Canvas, subject: Mapping[str, Sequence[m.Standing]]) -> None:
        ranked = {game: [each for each in standings if each.games.games] for game, standings in subject.items()}
        if not (played := {game: standings for game, standings in ranked.items() if standings}):
            return
        canvas.heading("Leaders")
        columns = (canvas.width + 3) // len(subject)
        for at, (game, standings) in enumerate(played.items()):
            x, end = at * columns, (at + 1) * columns - 3
            canvas.put(x, 1, wording.short_title(game), "dim")
            for y, standing in enumerate(standings[: canvas.height - 2], 2):
                score = str(standing.rating or f"{standing.games.wins} of {standing.games.games}")
                canvas.line(x, y, [name_span(standing.name)], end - len(score) - 1)
                canvas.put(end - len(score), y, score)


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
        draw_talk(canvas, 0, 1, talk)
        canvas.spot(0, 0, canvas.width, canvas.height, KeySpot("talk"))
