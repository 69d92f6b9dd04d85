"""What the widgets draw, for every position and size."""

from itertools import combinations, product

import pytest
from textual.geometry import Region

from engine.lizard.components import BEADS, LIZARDS
from engine.players import Player
from lizard_tui.pacing import frames
from lizard_tui.tui.art.lizards import FACE_INKS, racers
from lizard_tui.tui.art.pixels import tall
from lizard_tui.tui.track_layout import TrackLayout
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
    length, up = layout.lizard.width, tall(layout.lizard)
    crowds = {
        tuple(min(BEADS, first + ahead) for ahead in lead)
        for first in range(BEADS)
        for lead in product(range(3), repeat=4)
    }
    for positions in (each for each in crowds if each.count(BEADS) < 2):
        bodies = [Region(x - length // 2, y - up, length, up) for x, y in layout.stands(positions)]
        assert all(Region(0, 0, width, 2 * height).contains_region(body) for body in bodies), positions
        # A tail may pass behind a neighbor's nose.
        assert all(a.intersection(b).area <= length * up // 3 for a, b in combinations(bodies, 2)), positions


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
        lead = layout.stands(moment.positions)[moment.touched[0]][0]
        assert abs(sum(face) / len(face) - lead) < 30
        assert {racer.initial for racer in field} <= {cell[0] for row in canvas.rows for cell in row}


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
