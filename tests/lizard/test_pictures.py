"""What the widgets draw, for every position and size."""

from itertools import combinations, product

import pytest
from textual.geometry import Region

from engine.lizard.components import BEADS, LIZARDS
from engine.players import Player
from lizard_tui.pacing import frames
from lizard_tui.tui.art.lizards import racers
from lizard_tui.tui.celebration import Podium
from lizard_tui.tui.widgets.track import Race, Track, TrackLayout
from lizard_tui.tui.widgets.tray import SCALES, Showing, Tray
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette

from .test_pacing import ROUNDS

FIELD = racers([Player(name, piece=color) for name, color in zip("WXYZ", LIZARDS, strict=True)])
TRACKS = [(42, 14), (44, 16), (44, 40), (60, 16), (80, 12), (120, 20), (160, 27), (200, 34), (300, 12), (80, 60)]


def drawn(panel, subject, width, height, ascii_only=False, theme="dark"):
    canvas = Canvas.suiting(Palette(theme, 256, ascii_only), width, height, panel.ground)
    panel.draw(canvas, subject)
    return canvas


def cells_of(canvas, area):
    return [cell for row in canvas.rows[area.y // 2 : (area.bottom + 1) // 2] for cell in row[area.x : area.right]]


def moments(rounds, *steps):
    return [moment for _, end in rounds for moment, _ in frames(end) if moment.step in steps]


@pytest.mark.parametrize(("width", "height"), TRACKS)
def test_every_crowd_keeps_to_its_own_place_and_in_view(width, height):
    layout = TrackLayout.fitting(width, 2 * height)
    places = [layout.place(position) for position in range(BEADS + 1)]
    assert all(Region(0, 0, width, 2 * height).contains_region(place) for place in places)
    assert not any(a.overlaps(b) for a, b in combinations(places, 2))
    for position, count in product(range(BEADS), range(1, 5)):
        room = places[position].grow((0, 0, 1, 0))  # Feet may reach a pixel down between the beads.
        assert all(room.contains_region(body.area) for body in layout.bodies([position] * count)), (position, count)


@pytest.mark.parametrize(("width", "height"), TRACKS)
def test_every_bead_is_whole_and_has_string_on_both_sides(width, height):
    layout = TrackLayout.fitting(width, 2 * height)
    beads = [layout.bead_area(bead) for bead in range(1, BEADS + 1)]
    assert all(Region(0, 0, width, 2 * height).contains_region(bead) for bead in beads)
    assert not any(a.grow((0, 1, 0, 1)).overlaps(b) for a, b in combinations(beads, 2))


@pytest.mark.parametrize(("width", "height"), [(44, 16), (80, 12), (120, 20)])
def test_no_lizard_or_pointer_ever_covers_a_bead(width, height):
    layout, empty = TrackLayout.fitting(width, 2 * height), drawn(Track(), Race((), ()), width, height)
    beads = [layout.bead_area(bead) for bead in range(1, BEADS + 1)]

    def gray(canvas):
        return [[cell[1:3].count("gray") for cell in cells_of(canvas, bead)] for bead in beads]

    for moment in moments(ROUNDS[:24], "face", "card"):
        field = FIELD[: len(moment.positions)]
        race = Race(field, moment.positions, moment, lit=tuple(range(len(field))))
        assert gray(drawn(Track(), race, width, height)) == gray(empty), moment.positions


def test_a_lizard_that_lands_on_another_climbs_on_top():
    layout = TrackLayout.fitting(80, 24)
    for moment in (moment for moment in moments(ROUNDS, "hop", "landed") if moment.hops):
        tops = [body.area.y for body in layout.bodies(moment.positions, moment.arrivals)]
        place = moment.positions[moment.seat]
        assert all(tops[moment.seat] <= tops[seat] for seat, at in enumerate(moment.positions) if at == place)


@pytest.mark.parametrize(("width", "height"), [(44, 16), (80, 12), (200, 34)])
@pytest.mark.parametrize("theme", ["monochrome", "dark"])
def test_the_lizard_that_is_pointed_at_is_marked_in_any_crowd(width, height, theme):
    for positions in ((3, 7, 9, 0), (5, 5, 9, 9), (0, 0, 0, 0), (6, 6, 6, 6)):
        plain, lit = (drawn(Track(), Race(FIELD, positions, lit=lit), width, height, theme=theme) for lit in ((), (0,)))
        assert plain.rows != lit.rows


@pytest.mark.parametrize(("width", "height"), [(42, 14), (44, 16), (80, 12), (120, 20), (200, 34)])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_however_many_share_a_place_each_shows_its_initial(width, height, ascii_only):
    for place, count in product((0, 1, 4, 9, 17), range(1, 5)):
        canvas = drawn(Track(), Race(FIELD[:count], (place,) * count), width, height, ascii_only)
        text = "".join(cell[0] for row in canvas.rows for cell in row)
        assert [text.count(racer.initial) for racer in FIELD[:count]] == [1] * count


@pytest.mark.parametrize("scale", SCALES, ids=lambda scale: scale.columns)
def test_the_lead_lizard_is_a_pink_tile_among_the_others_which_the_summary_keeps_clear_of(scale):
    field = FIELD[:2] + FIELD[3:] + (FIELD[2]._replace(color="red"),)
    tiles = [scale.tile(scale.columns, slot).shrink((1, 1, 1, 1)) for slot in range(11)]
    for _, end in ROUNDS[:12]:
        landed = next(moment for moment, _ in frames(end) if moment.step == "pour" and moment.tiles == 11)
        before, after = (
            drawn(Tray(), Showing(field[: len(end.positions)], moment), scale.columns, scale.rows)
            for moment in (landed, end)
        )
        assert [cells_of(before, tile) for tile in tiles] == [cells_of(after, tile) for tile in tiles]
        pink = [2 * sum("pink" in cell[1:3] for cell in cells_of(after, tile)) > tile.area // 2 for tile in tiles]
        assert pink.count(True) == 1


def test_the_only_numerals_of_a_leap_are_its_hops_on_the_tiles_and_the_beads():
    for moment in moments(ROUNDS[:12], "hop", "landed"):
        field = FIELD[: len(moment.positions)]
        canvases = (
            drawn(Track(), Race(field, moment.positions, moment), 80, 12),
            drawn(Tray(), Showing(field, moment), 80, 9),
        )
        for canvas in canvases:
            signs = [cell[0] for row in canvas.rows for cell in row if cell[0] in "-0123456789"]
            assert len(set(signs)) == len(signs)
            assert set(signs) <= set(map(str, range(1, moment.leap.count + 1)))


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(("width", "height"), [(44, 15), (56, 21), (90, 33), (130, 45), (56, 70), (270, 21)])
@pytest.mark.parametrize("positions", [(18, 3), (17, 18, 17), (9, 9, 9, 18), (12, 18, 15, 9)], ids=str)
def test_the_podium_shows_every_lizard_with_the_winner_highest(positions, width, height, ascii_only):
    field = FIELD[: len(positions)]
    places = tuple(1 + sum(other > own for other in positions) for own in positions)
    canvas = Canvas.suiting(Palette("dark", 256, ascii_only), width, height, Podium.ground)
    Podium().draw(canvas, field, places, (1,) * len(field), 0)
    rows = {cell[2]: y for y, row in enumerate(canvas.rows) for cell in row if cell[0].isupper() and cell[1] == "black"}
    assert set(rows) == {racer.color for racer in field}
    winner = rows.pop(field[positions.index(BEADS)].color)
    assert winner < min(rows.values())


def test_the_card_in_view_is_the_one_that_is_counted():
    tray, cards = Tray(), {}
    for _, end in ROUNDS[:40]:
        for moment, _ in frames(end):
            if moment.step == "count" and not moment.lit:
                canvas = drawn(tray, Showing(FIELD, moment), 80, 9)
                card = tuple(cell for row in canvas.rows[5:8] for cell in row[2:11])
                cards.setdefault(card, set()).add((moment.leap.creature, moment.leap.kind == "bonus"))
    assert len(cards) == 4
    assert all(len({creature for creature, _ in shown}) == 1 for shown in cards.values())
    assert any(bonus for shown in cards.values() for _, bonus in shown)


@pytest.mark.parametrize("ascii_only", [False, True])
def test_the_beads_still_to_hop_are_told_apart_without_color(ascii_only):
    hops = [moment for _, end in ROUNDS[:12] for moment, _ in frames(end) if moment.step == "hop"]
    assert {moment.leap.kind for moment in hops} >= {"plain", "bonus", "sad"}
    for moment in hops:
        canvas = drawn(Track(), Race(FIELD[: len(moment.positions)], moment.positions, moment), 120, 20, ascii_only)
        cells = [cell for row in canvas.rows for cell in row]
        marks = [int(cell[0]) for cell in cells if cell[0].isdecimal() and cell[2] in ("cursor", "green", "pink")]
        assert sorted(marks) == list(range(moment.hops + 1, abs(moment.leap.to - moment.leap.start) + 1))
