import json
from pathlib import Path

import pytest

from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.game import Refusal, Result
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from engine.match import MAX_MOVES, MAX_SEED_DIGITS, Step
from engine.record import MAX_SAVE_BYTES, dump, glance, load, read, retrace

from .playouts import dealt, play_on
from .positions import ANA, BEN, claim, each_game, fault, hide, new_match, told

# Written by the first release, and never to be written again: every later one must open them.
FIXTURES = Path(__file__).parents[1] / "fixtures"
MID_GAME = {"lizard": "lizard-mid-game", "chameleon": "chameleon-mid-scare"}


def fixture(name):
    return (FIXTURES / f"{name}.json").read_bytes()


def edited(game, changes):
    """The mid-game fixture, with the values at paths such as `position/track` replaced."""
    save = json.loads(fixture(MID_GAME[game.key]))
    for path, value in changes.items():
        *parents, last = path.split("/")
        part = save
        for key in parents:
            part = part[int(key) if isinstance(part, list) else key]
        part[int(last) if isinstance(part, list) else last] = value
    return json.dumps(save).encode()


def refusal_of(game, data):
    with pytest.raises(Refusal) as refusal:
        load(game, data)
    return str(refusal.value)


def test_a_lizards_save_between_two_picks_opens_with_the_same_dice_to_come():
    match = load(LIZARD, fixture("lizard-mid-game"))
    assert match.setup.names == ("Ana", "Zoë", "Bot")
    assert (match.state.positions, match.state.picks) == ([9, 5, 7], [None, None, "snail"])
    assert (len(match.steps), len(match.log), match.deciders) == (10, 28, (ANA, BEN))
    match.play(ANA, Pick("snail"))
    assert told(match, match.play(BEN, Pick("snail")))[1].startswith(
        "Cards: Ana snail, Zoë snail, Bot snail. Tiles: 5 butterflies, 1 snail, 1 ladybug and 3 dragonflies."
    )
    assert match.state.positions == [10, 7, 8]


def test_a_finished_lizards_save_opens():
    match = load(LIZARD, fixture("lizard-finished"))
    assert match.result == Result(winners=(BEN,), scores=(13, 18, 12))
    assert (len(match.steps), len(match.log)) == (21, 61)
    assert told(match, match.log)[-1] == "Zoë is past the pink bead!"


def test_a_chameleon_save_in_the_middle_of_a_scare_opens():
    match = load(CHAMELEON, fixture("chameleon-mid-scare"))
    view = match.view(ANA)
    assert [player.bot for player in match.setup.players] == [None, None, "hard"]
    assert (view.decision, view.scare, view.round, view.hand) == ("scare", 16, 4, (hide("violet"),))
    assert view.me.tableau == (claim("red yellow yellow violet", 1, 5, backward=True),)
    assert match.moves(ANA) == [m.Flee("red", to) for to in (5, 6, 7, 15, 17, 19)]
    assert (len(match.steps), len(match.log), match.undoer) == (70, 98, ANA)
    assert told(match, match.log)[-1] == "Ana scared a red bug on 16."


def test_a_finished_chameleon_save_opens():
    match = load(CHAMELEON, fixture("chameleon-finished"))
    assert match.result == Result(winners=(BEN,), scores=(0, 6, -12), early=True)
    assert (len(match.steps), len(match.log), match.state.track, match.state.ending) == (256, 368, 3, "early")


@each_game
def test_a_replay_passes_through_every_position(game):
    record = read(game, fixture(f"{game.key}-finished"))
    lengths = [len(match.steps) for match in retrace(game, record)]
    assert lengths == list(range(len(record.moves) + 1))


@each_game
def test_a_save_survives_a_text_editor(game):
    data = fixture(MID_GAME[game.key])
    tidied = json.dumps(json.loads(data), indent=2, sort_keys=True).replace("\n", "\r\n").encode("utf-8-sig")
    assert load(game, tidied).log == load(game, data).log != []


@each_game
def test_a_save_names_no_module(game):
    assert b"engine" not in dump(play_on(dealt(game, 0)))


NOT_A_SAVE = "It is not a saved game of reptile-games."
NOT_JSON = "It is not a saved game, or is damaged: it is not complete JSON."
UNREADABLE = {
    "empty": (b"", "It is empty."),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0", NOT_A_SAVE),
    "list": (b"[1, 2]", NOT_A_SAVE),
    "another program's": (b'{"format": 3, "version": "1.0.0"}', NOT_A_SAVE),
    "cut short": (fixture("lizard-mid-game")[:-40], NOT_JSON),
    "nested": (b'{"a":' * 500_000, "It is not a saved game: it is nested too deeply."),
    "nested moves": (
        edited(LIZARD, {"moves": "here"}).replace(b'"here"', b"[" * 500_000 + b"]" * 500_000),
        "It is not a saved game: it is nested too deeply.",
    ),
    "newer": (
        edited(LIZARD, {"version": 2, "position": "in a new form"}),
        "It was saved by a newer release (format 2): upgrade to open it.",
    ),
    "other game": (
        fixture("chameleon-finished"),
        'It is a save of another game, "chameleon", not of Leaping Lizards.',
    ),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_a_file_that_is_no_save_of_this_game_gets_a_sentence(case):
    data, sentence = UNREADABLE[case]
    assert refusal_of(LIZARD, data) == sentence


def test_the_size_limit():
    data = fixture("lizard-mid-game").ljust(MAX_SAVE_BYTES)
    assert load(LIZARD, data).state.round == 4
    assert refusal_of(LIZARD, data + b" ") == "It is larger than a save can be (16 MiB)."


@each_game
@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("version", "one", "$.version"),
        ("dice/seed", "12 monkeys", "$.dice.seed"),
        ("dice/used", -1, "$.dice.used"),
        ("position", None, "$.position"),
        ("position/weather", "fine", "unknown field `weather`"),
        ("moves/0/move/do", "fly", "'fly'"),
        ("moves/0/seat", 3, "a move is by a seat that is not at the table"),
        ("first", 3, "the first player is not at the table"),
        ("players/0/name", "\x1b[2J", "control character"),
        ("players/2/bot", "genius", "no bot level"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(game, path, value, cause):
    assert cause in refusal_of(game, edited(game, {path: value}))


RED_SNAKE = json.loads(fixture("chameleon-mid-scare"))["position"]["snakes"]["red"]


@pytest.mark.parametrize(
    ("game", "changes", "broken"),
    [
        (LIZARD, {"positions": [9, 5]}, "the lizards do not match the players"),
        (LIZARD, {"positions": [18, 18, 7]}, "two lizards have won"),
        (LIZARD, {"picks": ["snail"] * 3}, "every card is picked, yet the tiles are not poured"),
        (LIZARD, {"tiles/0/0": "snail"}, "the tiles in the cup are not the game's tiles"),
        (CHAMELEON, {"active": 3}, "the chameleons do not match the players"),
        (CHAMELEON, {"bugs": {}}, "a space or a color is missing"),
        (CHAMELEON, {"snakes/blue": RED_SNAKE}, "six snakes must stand on six spaces"),
        (CHAMELEON, {"chameleons/1/hand": [{"kind": "wild"}]}, "every card must be in exactly one place"),
        (CHAMELEON, {"objective_deck": []}, "every card must be in exactly one place"),
        (CHAMELEON, {"chameleons/1/stash": ["red"]}, "there are 16 red bugs, not 15"),
        (CHAMELEON, {"chameleons/1/stash": ["red"] * 6}, "a stash holds more than 5 bugs"),
        (CHAMELEON, {"chameleons/0/tableau/0/filled": 5}, "an objective holds more bugs than it shows"),
        (CHAMELEON, {"scare": None}, "a bug rests on 16 with a chameleon that scares it"),
        (
            CHAMELEON,
            {"chameleons/0/space": RED_SNAKE},
            f"a chameleon shares {RED_SNAKE} with the red snake without matching it",
        ),
        (CHAMELEON, {"chameleons/0/sneak": "red"}, "a Sneak has outlived its snake"),
        (CHAMELEON, {"voters": [1]}, "two decisions are open at once"),
        (CHAMELEON, {"last_chances": 1}, "the turns are out of order"),
        (CHAMELEON, {"track": 20}, "the track is past its end"),
        (CHAMELEON, {"actions": 99}, "there are more actions than a turn can have"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_position_that_breaks_an_invariant_is_refused(game, changes, broken):
    data = edited(game, {f"position/{path}": value for path, value in changes.items()})
    assert refusal_of(game, data) == f"The save holds an impossible position: {broken}."


def test_a_glance_reads_the_position_but_not_the_moves():
    assert glance(LIZARD, edited(LIZARD, {"moves": ["nonsense"]})).position.round == 4


@each_game
@pytest.mark.parametrize(
    "changes",
    [
        lambda moves: {"moves/4/seat": (moves[4]["seat"] + 1) % 3},
        lambda moves: {"moves": [{**step, "chance": ["no such face"]} for step in moves]},
        lambda moves: {"deal": ["no such card"], "moves": moves[:3]},
    ],
    ids=["a move now refused", "dice now impossible", "a deal now impossible"],
)
def test_a_game_that_todays_rules_would_not_have_allowed_goes_on_from_its_position(game, changes):
    data = fixture(MID_GAME[game.key])
    sound, match = load(game, data), load(game, edited(game, changes(json.loads(data)["moves"])))
    assert (match.state, match.undoer) == (sound.state, None)
    assert len(match.log) < len(sound.log)

    history = match.steps[:]
    for more in 5, 30:
        match = load(game, dump(play_on(match, limit=len(match.steps) + more)))
        assert match.state == play_on(sound, limit=len(sound.steps) + more).state
    assert match.steps[: len(history)] == history
    assert fault(match) is None


@each_game
def test_the_longest_seed_can_be_saved_and_a_longer_one_is_refused_at_the_start(game):
    for seed in 10**MAX_SEED_DIGITS - 1, 1 - 10**MAX_SEED_DIGITS:
        assert load(game, dump(new_match(game, seed=seed))).setup.seed == seed
    with pytest.raises(Refusal, match="A seed has at most 60 digits"):
        new_match(game, seed=10**MAX_SEED_DIGITS)


@each_game
def test_play_stops_at_the_move_limit_and_that_save_still_opens(game):
    bulkiest = max(play_on(dealt(game, 1)).steps, key=lambda step: len(repr(step)))
    match = new_match(game, 3)
    match.jump_to(match.state, [bulkiest] * (MAX_MOVES - 1))
    match.play(ANA, match.moves(ANA)[0])

    resumed = load(game, dump(match))
    assert (resumed.state, len(resumed.steps)) == (match.state, MAX_MOVES)
    seat = resumed.deciders[0]
    move = resumed.moves(seat)[0]
    assert resumed.refusal(seat, move) == "This game has reached the limit of 50,000 moves."

    resumed.steps.append(Step(seat, move))
    assert refusal_of(game, dump(resumed)) == "It holds more moves than a game can (50,000)."


def test_a_rematch_keeps_the_score_of_its_series():
    assert load(LIZARD, fixture("lizard-rematch")).series == (0, 1, 0)


def test_a_practice_game_keeps_its_mark_a_long_walk_and_a_withdrawn_proposal():
    match = load(CHAMELEON, fixture("chameleon-practice"))
    assert (match.setup.practice, match.setup.players[2].bot) == (True, "beginner")
    assert (match.steps[0].move.via, match.state.chameleons[0].space, match.deciders) == ((18,), 10, (0,))
