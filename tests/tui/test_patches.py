"""What lies between Textual and the terminal, without either."""

import gc

import pytest
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.geometry import Region, Size
from textual.strip import Strip

from tabletop_tui.tui.terminal import sequences
from tabletop_tui.tui.terminal.frames import Frames
from tests.engine.positions import chameleons
from tests.tui.sitting import sit

RED, BLUE = Style(color="red", bgcolor="black"), Style(color="blue", bgcolor="black")


def whole(*rows):
    return LayoutUpdate([[Strip([Segment(text, RED)])] for text in rows], Region(0, 0, 20, len(rows)))


def test_a_color_is_sent_only_when_it_changes():
    assert Frames(Size(2, 2)).changes(whole("ab", "ab")) == "\x1b[1;1H\x1b[0;31;40mab\x1b[2;1Hab\x1b[0m"


def test_only_the_changed_cells_are_sent():
    frames = Frames(Size(20, 1))
    frames.changes(whole("0123456789abcdefghij"))
    assert frames.changes(whole("0123456789abcdefghij")) == ""
    row = {0: Strip([Segment("01x3456789", RED)]), 10: Strip([Segment("abcdefghij", BLUE)])}
    sent = frames.changes(ChopsUpdate([row], [(0, 0, 12)], [[10, 20]]))
    assert sent == "\x1b[1;3H\x1b[0;31;40mx\x1b[1;11H\x1b[34mab\x1b[0m"


def test_a_wide_glyph_is_sent_whole():
    frames = Frames(Size(4, 1))
    frames.changes(whole("a李b"))
    assert frames.changes(whole("a小b")) == "\x1b[1;2H\x1b[0;31;40m小\x1b[0m"


@pytest.mark.parametrize(
    ("name", "sent"), [("A👍🏽|", "A👍|"), ("A❤️|", "A❤ |"), ("👩\u200d👧|", "👩|"), ("e\u0301|", "e\u0301|")]
)
def test_an_emoji_is_sent_in_a_form_whose_width_all_terminals_agree_on(name, sent):
    assert Frames(Size(20, 1)).changes(whole(name)) == f"\x1b[1;1H\x1b[0;31;40m{sent}\x1b[0m"


def heard(monkeypatch, *pieces):
    """A number among the pieces is a pause."""
    now, reader, found = [100.0], sequences.SequenceReader(), []
    monkeypatch.setattr(sequences, "monotonic", lambda: now[0])
    for piece in (*pieces, 0.3):
        if isinstance(piece, float):
            now[0] += piece
        found += reader.tick() if isinstance(piece, float) else reader.feed(piece)
    return [each.key if isinstance(each, events.Key) else type(each).__name__ for each in found]


WHOLE = {
    b"\x1b[A": ["up"], b"\x1bOD": ["left"], b"\x1b[1;5C": ["ctrl+right"], b"\x1b[3~": ["delete"],
    b"\x1b[<0;12;4M": ["MouseDown"], b"\x1b[MC\xc3\xa9": ["MouseMove"], b"\x1b[M 11": ["MouseDown"],
    b"\x1b[M#\xff1": ["MouseUp"], b"\x1b[35;12;4M": [], b"\x1b[?1;2c": [], b"\x1b]11;rgb:1e/1e/1e\x07": [],
    b"\x1b]11;e\x1b\\": [], b"\x1b[200~e\re\x1b[201~": ["Paste"], b"\x1b[27u": ["escape"],
    b"\x1b[99;5u": ["ctrl+c"], b"\x1b[" + b"1;" * 40 + b"c": [], "й".encode(): ["й"],
}  # fmt: skip


@pytest.mark.parametrize("sequence", WHOLE, ids=repr)
def test_a_sequence_means_the_same_wherever_a_slow_link_splits_it(monkeypatch, sequence):
    assert heard(monkeypatch, sequence + b"2") == [*WHOLE[sequence], "2"]
    for at in range(1, len(sequence)):
        lone_escape = ["escape"] * (sequence[:at] == b"\x1b")
        assert heard(monkeypatch, sequence[:at], 0.3, sequence[at:] + b"2") == [*lone_escape, *WHOLE[sequence], "2"]


@pytest.mark.parametrize(
    ("pieces", "keys"),
    [
        ([b"\x1b", b"1"], ["escape", "1"]),
        ([b"\x1b1"], []),
        ([b"\x1b\x1b\r"], ["escape", "escape", "enter"]),
        ([b"\x1b", 0.3, b"P"], ["escape", "P"]),
        ([b"\x1b", 0.3, b"P>|XTerm(379)\x1b\\"], ["escape"]),
        ([b"\x1b[200~never ended", 0.3, b"\x03"], ["ctrl+c"]),
        ([b"\x1b[200~never ended", 3.0, b"e"], ["e"]),
        ([b"\x1b[200~", *[b"e" * 4096] * 50, b"\x1b[2", b"01~q"], ["Paste", "q"]),
        ([b"\x1b[<35;1", 2.5, b"2;14M"], ["MouseMove"]),
        ([b"\x1b[200~hello", 2.5, b"1 2\r\x1b[201~"], ["Paste"]),
        ([piece for byte in b"\x1bP>|XTerm(312)\x1b\\" for piece in (bytes([byte]), 0.03)], ["escape"]),
        ([b"\xe9", b"e"], ["e"]),
        ([b"w\r\n"], ["w", "enter"]),
        ([b"\r", 0.3, b"\n\r\n\r\r"], ["enter"] * 4),
        ([b"\r\n\n"], ["enter", "ctrl+j"]),
    ],
)
def test_keys_are_told_from_the_pieces_of_a_sequence(monkeypatch, pieces, keys):
    assert heard(monkeypatch, *pieces) == keys


async def test_what_a_closed_screen_drew_is_not_kept():
    async def kept_after_reading_the_help():
        for key in ("?", "escape"):
            await s.press(key)
            assert s.text
        gc.collect()
        return sum(isinstance(each, Strip) for each in gc.get_objects())

    async with sit(chameleons()) as s:
        *_, before, after = [await kept_after_reading_the_help() for _ in range(6)]
    assert after <= before
