"""What the widgets draw, for every position and size."""

from itertools import combinations, product

import pytest
from textual.geometry import Region

from engine.lizard.components import BEADS, LIZARDS
from engine.players import Player
from lizard_tui.pacing import frames
from lizard_tui.tui.art.faces import FACE_INKS
from lizard_tui.tui.art.lizards import racers
from lizard_tui.tui.track_layout import TrackLayout
from lizard_tui.tui.widgets.podium import Finish, Podium
from lizard_tui.tui.widgets.summary import draw_summary
from lizard_tui.tui.widgets.tiles import scale_for
from lizard_tui.tui.widgets.track import Race, Track
from lizard_tui.tui.widgets.tray import Showing, Tray
from tabletop_tui.tui.look.canvas import Canvas

from .test_pacing import ROUNDS

FIELD = racers([Player(name, piece=color) for name, color in zip("WXYZ", LIZARDS, strict=True)])
TRACKS = [(80, 12), (120, 20), (160, 27), (220, 33), (300, 12), (80, 60)]


def drawn(panel, subject, width, height, ascii_only=False):
    canvas = Canvas(width, height, panel.ground, ascii_only)
    panel.draw(canvas, subject)
    return canvas


def columns_of(canvas, ink):
    return [x for row in canvas.rows for x, cell in enumerate(row) if ink in cell[1:3]]


@pytest.mark.parametrize(("width", "height"), TRACKS)
def test_every_lizard_is_whole_and_in_view_however_they_crowd(width, height):
    layout = TrackLayout(width, 2 * height)
    crowds = {
        tuple(min(BEADS, first + ahead) for ahead in lead)
        for first in range(BEADS)
        for lead in product(range(4), repeat=4)
    }
    for positions in (each for each in crowds if each.count(BEADS) < 2):
        bodies = layout.bodies(positions)
        assert all(Region(0, 0, width, 2 * height).contains_region(body) for body in bodies), positions
        # A tail may pass behind a neighbor's nose.
        assert all(a.intersection(b).area <= a.area // 3 for a, b in combinations(bodies, 2)), positions


@pytest.mark.parametrize(("width", "height"), TRACKS)
def test_every_bead_is_whole_and_has_string_on_both_sides(width, height):
    layout = TrackLayout(width, 2 * height)
    beads = [layout.bead_area(bead) for bead in range(1, BEADS + 1)]
    assert all(Region(0, 0, width, 2 * height).contains_region(bead) for bead in beads)
    assert not any(a.grow((0, 1, 0, 1)).overlaps(b) for a, b in combinations([layout.log, *beads, layout.finish], 2))


@pytest.mark.parametrize(("width", "height"), TRACKS)
def test_whoever_is_at_the_start_stands_on_the_log_far_from_the_flag(width, height):
    layout = TrackLayout(width, 2 * height)
    for positions in product((0, 5), repeat=4):
        starters = [body for body, position in zip(layout.bodies(positions), positions, strict=True) if not position]
        if starters:
            crowd = Region.from_union(starters)
            assert layout.log.y - crowd.bottom in (0, 1)
            assert layout.log.x <= crowd.x and crowd.right <= layout.log.right


@pytest.mark.parametrize(("width", "height"), TRACKS)
def test_no_crowding_pushes_a_lizard_past_the_pink_bead(width, height):
    layout = TrackLayout(width, 2 * height)
    for others in product(range(BEADS - 4, BEADS - 1), repeat=3):
        assert layout.bodies((BEADS - 1, *others))[0].center[0] > layout.bead_area(BEADS).right


def test_a_lizard_that_lands_on_another_climbs_on_top():
    layout = TrackLayout(80, 24)
    hops = [moment for _, end in ROUNDS for moment, _ in frames(end) if moment.hops]
    for moment in hops:
        bodies, place = layout.bodies(moment.positions, moment.arrivals), moment.positions[moment.seat]
        assert all(bodies[moment.seat].y <= bodies[seat].y for seat, at in enumerate(moment.positions) if at == place)


def test_the_lizard_whose_turn_it_is_has_an_arrow_or_a_glow():
    for moment in (
        moment for _, end in ROUNDS for moment, _ in frames(end) if moment.step == "count" and not moment.lit
    ):
        canvas = drawn(Track(), Race(FIELD[: len(moment.positions)], moment.positions, moment), 80, 12)
        body = TrackLayout(80, 24).bodies(moment.positions, moment.arrivals)[moment.seat]
        near = [cell for row in canvas.rows[: body.bottom // 2] for cell in row[body.x : body.right]]
        assert any({"cursor", "trail"} & set(cell[1:3]) for cell in near), moment.positions


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(("width", "height"), [(80, 9), (120, 13), (160, 18), (220, 24)])
def test_the_summary_of_a_round_keeps_clear_of_the_tiles(width, height, ascii_only):
    for _, end in ROUNDS[:30]:
        canvas = Canvas(width, height, ascii_only=ascii_only)
        scale = scale_for(canvas)
        area = Region(0, 0, scale.columns - scale.tiles_width, 2 * height)
        draw_summary(canvas, area, FIELD[: len(end.positions)], end, "Enter")
        assert {cell[0] for row in canvas.rows for cell in row[area.right :]} == {" "}


def test_a_lessons_arrow_leaves_the_green_bead_and_the_pink_one_whole():
    def beads(lesson, positions):
        canvas = drawn(Track(), Race(FIELD[:2], positions, lesson=lesson), 80, 12)
        return columns_of(canvas, "green"), columns_of(canvas, "pink")

    for lesson, positions in {"me": (2, 2), "happy": (4, 6), "sad": (11, 7), "finish": (10, 12)}.items():
        assert beads(lesson, positions) == beads("", positions)


@pytest.mark.parametrize("colored", [False, True])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_no_lizard_hides_anothers_initial(ascii_only, colored):
    for _, end in ROUNDS:
        for moment in (moment for moment, _ in frames(end) if moment.step in ("card", "hop", "landed")):
            field = FIELD[: len(moment.positions)]
            canvas = drawn(Track(), Race(field, moment.positions, moment, colored=colored), 80, 12, ascii_only)
            assert {racer.initial for racer in field} <= {cell[0] for row in canvas.rows for cell in row}, moment


@pytest.mark.parametrize("ascii_only", [False, True])
def test_four_on_one_place_are_four_lizards_each_with_its_initial(ascii_only):
    track = Track()
    for place in range(BEADS):
        canvas = drawn(track, Race(FIELD, (place,) * 4), 80, 12, ascii_only)
        text = "".join(cell[0] for row in canvas.rows for cell in row)
        assert [text.count(racer.initial) for racer in FIELD] == [1] * 4
        assert all(len(set(columns_of(canvas, racer.color))) >= 10 for racer in FIELD)


def test_the_face_is_beside_the_lizards_that_it_touches_and_hides_no_initial():
    track, layout = Track(), TrackLayout(80, 24)
    faces = [moment for _, end in ROUNDS for moment, _ in frames(end) if moment.step == "face" and moment.touched]
    assert {moment.poured.mood for moment in faces} == {"happy", "sad"}
    for moment in faces:
        field = FIELD[: len(moment.positions)]
        canvas = drawn(track, Race(field, moment.positions, moment), 80, 12)
        ink = FACE_INKS[moment.poured.mood]
        face = [x for row in canvas.rows for x, cell in enumerate(row) if cell[:2] == ("█", ink)]
        lead = layout.bodies(moment.positions)[moment.touched[0]].center[0]
        assert abs(sum(face) / len(face) - lead) < 30
        assert {racer.initial for racer in field} <= {cell[0] for row in canvas.rows for cell in row}


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(("width", "height"), [(56, 21), (90, 33), (130, 45), (56, 70), (270, 21)])
@pytest.mark.parametrize("positions", [(18, 3), (17, 18, 17), (9, 9, 9, 18), (12, 18, 15, 9)], ids=str)
def test_the_podium_shows_every_lizard_with_the_winner_highest(positions, width, height, ascii_only):
    field = FIELD[: len(positions)]
    canvas = drawn(Podium(), Finish(field, positions, (1,) * len(field)), width, height, ascii_only)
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
                card = tuple(cell for row in canvas.rows[1:4] for cell in row[2:11])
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
