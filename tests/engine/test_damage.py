"""However a real file is damaged, it gives a sentence or a game that can be played."""

import json
import re
from copy import deepcopy
from random import Random

from engine.game import Refusal
from engine.record import dump, load

from .playouts import dealt, decisions, play_on
from .positions import each_game, fault, new_match

pytestmark = each_game

ODD_VALUES = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    4,
    5,
    18,
    19,
    20,
    10**30,
    1.5,
    "",
    "\x1b[2J",
    "track",
    [],
    {},
    [1],
]
ODD_TEXT = [
    b"",
    b"0",
    b"-1",
    b"9" * 99,
    b"\xff",
    b"\0",
    b"\n",
    b"\\",
    b"true",
    b"nan",
    b"1979-05-27",
    b"[]",
    b"{}",
]


def saves_of(game):
    """For each sort of decision a save from early on and one from later, and a finished game's."""
    match, saves = dealt(game, 4), {}
    for _ in decisions(match, 4):
        sort = getattr(match.state, "decision", len(match.deciders)), len(match.steps) > 40
        saves.setdefault(sort, dump(match))
    return [*saves.values(), dump(match)]


def slots(part):
    """Every container in a JSON value, with each of its keys."""
    if isinstance(part, dict | list):
        for key in list(part) if isinstance(part, dict) else range(len(part)):
            yield part, key
            yield from slots(part[key])


def with_a_changed_value(data, random):
    save = json.loads(data)
    # Left to chance, nearly every change would fall among the moves and the decks.
    position = save["position"]
    everywhere = list(slots(random.choice([save, position, position.get("chameleons", position)])))
    part, key = random.choice(random.choice([everywhere, [(position, key) for key in position]]))
    alike = [other[at] for other, at in everywhere if type(other[at]) is type(part[key])]
    match random.randrange(5):
        case 0:
            del part[key]
        case 1 if isinstance(part, list):
            part.append(part[key])
        case 2 if alike:
            part[key] = deepcopy(random.choice(alike))
        case _:
            part[key] = random.choice(ODD_VALUES)
    return json.dumps(save).encode()


def with_changed_text(data, random):
    tokens = re.findall(rb"\w+|\s+|.", data)
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(tokens))
        tokens[start : start + random.choice([0, 1, 1, 1, 9])] = [random.choice(random.choice([tokens, ODD_TEXT]))]
    return b"".join(tokens)


def assert_playable(match):
    game, names = match.game, match.setup.names
    for moves in 0, 12:
        play_on(match, limit=len(match.steps) + moves)
        assert fault(match) is None
        assert all(match.moves(seat) for seat in match.deciders)
        assert bool(match.deciders) != bool(match.result)
        for seat in None, *range(len(names)):
            assert game.progress(match.view(seat))
            assert len(game.scoring(match.view(seat))) == len(names)
    assert all(game.describe(event, names).isprintable() for event in match.log)
    assert load(game, dump(match)).state == match.state


def assert_refused_or_playable(files, open_file):
    refused = 0
    for data in files:
        try:
            match = open_file(data)
        except Refusal as refusal:
            assert str(refusal).isprintable() and len(str(refusal)) < 250, data
            refused += 1
        else:
            assert_playable(match)
    assert 20 < refused < len(files) - 20, "the damage must lead to both outcomes"


def test_a_damaged_save_is_refused_or_playable(game):
    random, saves = Random(0), saves_of(game)
    damages = [with_a_changed_value, with_a_changed_value, with_changed_text] * 400
    files = [damage(random.choice(saves), random) for damage in damages]
    assert_refused_or_playable(files, lambda data: load(game, data))


def test_a_damaged_component_file_is_refused_or_playable(game):
    random, text = Random(0), game.components_file.read_bytes()
    bare = re.sub(rb"#.*", b"", text)
    files = [with_changed_text(bare, random) for _ in range(1000)]
    assert_refused_or_playable(files, lambda data: new_match(game, 4, components=game.read_components(data)))
