"""A table as a row of the lobby's list, and what choosing it does."""

from msgspec.structs import replace

from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.look.text import BOLD, Line, Span

from ... import messages as m
from .. import wording
from .hook import Hook


def _may_take_a_seat(table: m.TableListing, me: m.Welcome) -> bool:
    has_open_seat = not table.over and any(seat.open for seat in table.seats)
    return has_open_seat and not me.spectator and not wording.own_seat(table, me.name)


def _tag(table: m.TableListing, me: m.Welcome) -> Span:
    if table.over or table.damaged:
        return Span("Over" if table.over else "Damaged", "dim")
    if wording.is_my_turn(table, me.name):
        return Span("Your turn", "accent", BOLD)
    if wording.is_invited(table, me.name):
        return Span("Invited", "violet", BOLD)
    if _may_take_a_seat(table, me):
        return Span("Open seat", "blue", BOLD)
    return Span("Yours" if wording.own_seat(table, me.name) else "Watch", "dim")


def table_caption(table: m.TableListing, me: m.Welcome) -> Line:
    seat, tag = wording.own_seat(table, me.name), _tag(table, me)
    others = [each.player.name for each in table.seats if each is not seat and not each.open]
    players = f"{'with ' if seat and others else ''}{', '.join(others)}"
    title = f"{wording.short_title(table.game)} #{table.number} "
    return [tag._replace(text=f"{tag.text:<11}"), Span(title), Span(players, "dim")]


def table_entry(table: m.TableListing, club: Hook) -> Entry:
    me, number = club.connection.welcome, table.number
    seat = wording.own_seat(table, me.name)
    go, watch = club.request("Go to the table", m.Join(number)), club.request("Watch", m.Watch(number))
    entry = Entry(f"Table {number}", table, detail=f"Table {number}. {wording.state(table, me.name)}.")
    if seat and (seat.given or table.damaged) and not table.over:
        choices = [go, club.request("Decline the seat", m.Decline(number))]
    elif _may_take_a_seat(table, me):
        choices = [replace(go, label="Take the open seat"), watch]
    else:
        return replace(entry, does=(go if seat else watch).does)
    return replace(entry, children=[*choices, Entry("Back")], question=wording.table_sentence(table, me.name))
