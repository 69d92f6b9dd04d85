"""Cards and tiles as an owner of the box types and saves them."""

import pytest

from engine.chameleon.cards import MOVE_BUG, WILD
from engine.chameleon.game import CHAMELEON
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.record import dump, load

from .playouts import play_on
from .positions import each_game, fault, gather, hide, new_match, objective


def cards(color='"red"', goal='{ bugs = "red blue", points = 2 }', achievement='"wild"', colors=8, objectives=4):
    """A small file whose decks each end with the given entry."""
    return f"""
        colors = [{'"green", ' * (colors - 1)}{color}]
        objectives = [{'{ bugs = "green green", points = 1 }, ' * (objectives - 1)}{goal}]
        achievements = [{achievement}]
    """.encode()


def tiles(last, number=10):
    return f"""tiles = [{'"snail ladybug", ' * (number - 1)}{last}]""".encode()


def refusal_of(game, data):
    with pytest.raises(Refusal) as refusal:
        game.read_components(data)
    return str(refusal.value)


@each_game
@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        bytes.upper,
        bytes.title,
        lambda data: data.replace(b'"', b"'").replace(b"    ", b"\t").rstrip(),
    ],
    ids=["Windows line ends", "byte-order mark", "capitals", "title case", "single quotes and tabs"],
)
def test_the_built_in_file_reads_the_same_however_it_is_saved(game, saved):
    assert game.read_components(saved(game.components_file.read_bytes())) == game.components()


@pytest.mark.parametrize(
    "bugs",
    [
        '"purple, orange and red"',
        '"V O R"',
        '"vor"',
        '"P-o-r"',
        '["Violet", "orange", "r"]',
        '" violet/orange/red "',
        '"violet -> orange -> red."',
        '"v, o and r"',
    ],
)
def test_colors_are_read_as_people_write_them(bugs):
    box = CHAMELEON.read_components(cards(goal=f"{{ bugs = {bugs}, points = 3 }}"))
    assert box.objectives[-1] == objective("violet orange red", 3)


def test_first_letters_may_stand_in_several_runs_that_can_be_nothing_else():
    box = CHAMELEON.read_components(cards(goal='{ bugs = "rr yy b", points = 3 }', color='"or"'))
    assert (box.objectives[-1], box.colors[-1]) == (objective("red red yellow yellow blue"), ("red", "orange"))


@pytest.mark.parametrize(
    ("bugs", "cause"),
    [
        ("red or yellow", '"or" could be a word, or the first letters of orange and red'),
        ("r or y", '"or" could be a word'),
        ("r by g", '"by" could be a word'),
        ("red go blue", '"go" could be a word'),
        ("gr org b", '"gr" could be a word'),
        ("blue gry", '"gry" could be a word'),
        ("red/yellow blue", "a slash between some of its bugs"),
        ("r | y, b", "a slash between some of its bugs"),
        ("red ? blue", '"?" is not a color'),
        ("red \N{LARGE YELLOW CIRCLE} blue", "is not a color"),
        ("red <- blue", '"<" is not a color'),
    ],
)
def test_what_could_mean_something_else_is_never_read_as_colors(bugs, cause):
    assert cause in refusal_of(CHAMELEON, cards(goal=f'{{ bugs = "{bugs}", points = 3 }}'))


def test_no_other_entry_is_misread_so():
    assert "could be a word" in refusal_of(CHAMELEON, cards(achievement='{ card = "gather blue or", points = 3 }'))
    assert "could be a word" in refusal_of(CHAMELEON, cards(color='"red or"'))
    assert "is not a creature" in refusal_of(LIZARD, tiles('"snail\'s"'))
    assert "could be a word" in refusal_of(LIZARD, tiles('"snail lb"'))


@pytest.mark.parametrize("points", ['"4"', "4.0"])
def test_points_may_be_quoted_or_have_a_decimal_point(points):
    box = CHAMELEON.read_components(cards(goal=f'{{ bugs = "rb", points = {points} }}'))
    assert box.objectives[-1].points == 4


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('"Move-Bug"', (MOVE_BUG,)),
        ('{ card = "wild", copies = 2 }', (WILD, WILD)),
        ('{ card = "wild", copies = 0 }', ()),
        ('{ Points = 2, Card = "Hide: purple" }', (hide("violet", 2),)),
        ('{ card = "gather b, r, g", points = 3 }', (gather("red green blue"),)),
    ],
)
def test_achievements_are_read_as_people_write_them(entry, expected):
    assert CHAMELEON.read_components(cards(achievement=entry)).achievements == expected


def test_the_order_of_a_color_cards_two_colors_does_not_matter():
    assert CHAMELEON.read_components(cards(color='"blue & red"')).colors[-1] == ("red", "blue")


@pytest.mark.parametrize("tile", ['"BL"', '"Butterfly / Ladybird"', '["b", "ladybug"]'])
def test_tiles_are_read_as_people_write_them(tile):
    assert LIZARD.read_components(tiles(tile)).tiles[-1] == ("butterfly", "ladybug")


NOT_A_COLOR = '"pink" is not a color: use red, orange, yellow, green, blue or violet.'


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        ('"pink"', f'Color card 8, "pink": {NOT_A_COLOR}'),
        ('["red", "pink"]', f'Color card 8, "red pink": {NOT_A_COLOR}'),
        ('"red red"', 'Color card 8, "red red": a color card shows one color, or two different ones.'),
        ('"rgb"', 'Color card 8, "rgb": a color card shows one color, or two different ones.'),
        ("7", 'Color card 8, "7": "7" should be words in quotes.'),
    ],
)
def test_a_mistake_names_the_color_card(entry, sentence):
    assert refusal_of(CHAMELEON, cards(color=entry)) == sentence


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        ('{ points = 3, bugs = "red pink" }', f'"red pink": {NOT_A_COLOR}'),
        ('{ bugs = "red", points = 3 }', '"red": an objective shows 2 to 7 bugs, not 1.'),
        ('{ bugs = "rb" }', '"rb": "points" is missing.'),
        ('{ bugs = "rb", points = -1 }', '"rb": "points" must be a whole number from 0 to 99, not "-1".'),
        ('{ bugs = "rb", points = 2.5 }', '"rb": "points" must be a whole number from 0 to 99, not "2.5".'),
        ('{ bugs = "rb", pts = 3 }', '"rb": "pts" is not known here: use bugs, points or copies.'),
        ('{ bugs = "rb", points = 3, Points = 4 }', '"rb": "points" is given twice.'),
        ('"rb"', '"rb": "rb" should be a table with bugs and points.'),
    ],
)
def test_a_mistake_names_the_objective(entry, sentence):
    assert refusal_of(CHAMELEON, cards(goal=entry)) == f"Objective 4, {sentence}"


@pytest.mark.parametrize(
    ("entry", "sentence"),
    [
        ('"jump"', '"jump": a card\'s name starts with hide, gather, wild, move bug, extra action or sneak.'),
        ('"hide red"', '"hide red": a goal needs its "points".'),
        ('"hide"', '"hide": hide takes one color.'),
        ('"gather r r b"', '"gather r r b": gather takes 3 different colors.'),
        ('"wild red"', '"wild red": wild takes no color.'),
        ('{ card = "sneak", points = 1 }', '"sneak": only hide and gather cards carry points.'),
    ],
)
def test_a_mistake_names_the_achievement(entry, sentence):
    assert refusal_of(CHAMELEON, cards(achievement=entry)) == f"Achievement 1, {sentence}"


def test_a_mistake_names_the_tile():
    assert refusal_of(LIZARD, tiles('"snail"')) == 'Tile 10, "snail": a tile has 2 sides, not 1.'
    assert refusal_of(LIZARD, tiles('"snail frog"')) == (
        'Tile 10, "snail frog": "frog" is not a creature: use butterfly, snail, ladybug or dragonfly.'
    )


def test_a_deck_of_the_wrong_size_is_refused_with_the_limit():
    assert refusal_of(CHAMELEON, cards(colors=7)).endswith("color deck has 7 cards, and the minimum is 8.")
    assert refusal_of(CHAMELEON, cards(objectives=3)).endswith("has 3 cards, and the minimum is 4.")
    assert refusal_of(CHAMELEON, cards(colors=201)).endswith("has 201 cards, and the limit is 200.")
    assert refusal_of(LIZARD, tiles('"bs"', 9)) == "The game needs exactly 10 tiles, and the file has 9."


@pytest.mark.parametrize(("colors", "objectives"), [(8, 4), (200, 200)], ids=["smallest", "largest"])
def test_four_can_play_and_save_with_decks_at_the_limits(colors, objectives):
    box = CHAMELEON.read_components(cards(achievement="", colors=colors, objectives=objectives))
    match = play_on(new_match(CHAMELEON, 4, components=box))
    assert fault(match) is None
    assert load(CHAMELEON, dump(match)).setup.components == box


TOO_DEEP = "It is nested more than 16 levels deep."
UNREADABLE = {
    "empty": (b"", '"tiles" is missing.'),
    "other game": (cards(), '"colors" is not known here: use tiles.'),
    "no list": (b'tiles = "bs"', "The tiles should be a list in [square brackets]."),
    "no comma": (
        b'tiles = [\n"bs"\n"sl"]',
        'It is not valid TOML: Unclosed array (at line 3, column 1). The line reads: "sl"]',
    ),
    "UTF-16": (tiles('"bs"').decode().encode("utf-16"), "It is not UTF-8 text: save it again as UTF-8."),
    "oversized": (b"#" * (64 * 1024 + 1), "It is larger than the limit of 64 KiB."),
    "endless brackets": (b"tiles = " + b"[" * 50_000, TOO_DEEP),
    "deep lists": (b"tiles = " + b"[1, " * 20 + b"]" * 20, TOO_DEEP),
    "dotted key": (b"a." * 30_000 + b"a = 1", TOO_DEEP),
    "quoted dotted key": (b"tiles = [{" + b'"a b".' * 5_000 + b"a = 1}]", TOO_DEEP),
    "huge number": (b"tiles = [0x" + b"f" * 5_000 + b"]", "It holds a number that is far too large."),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_file_gets_a_sentence(case):
    data, sentence = UNREADABLE[case]
    assert refusal_of(LIZARD, data) == sentence


def test_a_message_repeats_no_control_character_and_stays_short():
    sentence = refusal_of(LIZARD, tiles('"\\u001b[2J' + "x" * 5_000 + '"'))
    assert sentence.isprintable() and len(sentence) < 200
