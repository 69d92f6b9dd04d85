import pytest

from engine.chameleon.game import CHAMELEON
from engine.game import Refusal
from engine.lizard.game import LIZARD
from engine.match import Match, Setup
from engine.players import Player, as_typed, check_players, parse_players, seat_players
from engine.record import dump, load

from .positions import each_game


@pytest.mark.parametrize(
    "name",
    [
        "A",
        "x" * 16,
        "e\u0301" * 16,
        "Mary Jo",
        "[b]O'Neil[/b]",
        "小明",
        "علی\u200cرضا",
        "👩\u200d🚀",
        "Bottom",
        "a:b",
        "Abbot",
        "Talbot",
        "Mr Bot",
        "Hardy",
        "Easy",
        "The Player",
    ],
    ids=ascii,
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert parse_players(CHAMELEON, [f" {name} ", "Ben"])[0] == Player(name)


@pytest.mark.parametrize(
    ("entries", "sentence"),
    [
        (["Ana"], "Life of a Chameleon takes 2 to 4 players, not 1."),
        (["bot"] * 5, "Life of a Chameleon takes 2 to 4 players, not 5."),
        (["Ana", " "], "Every player needs a name."),
        (["Ana", "\u200d \u200d"], "Every player needs a name."),
        (["Ana", "x" * 17], f'The name "{"x" * 17}" is longer than 16 characters.'),
        (["Ana", "B,en"], 'The name "B,en" holds a comma or a control character.'),
        (["Ana", "\x1b[2J"], 'The name "?[2J" holds a comma or a control character.'),
        (["Ana", "\u202eneB"], 'The name "?neB" holds a comma or a control character.'),
        (["Ana", "B\udcffn"], 'The name "B?n" holds a comma or a control character.'),
        (["Ana", "ANA"], 'Two players are called "ANA": names must differ.'),
        (["Zoe\u0308", "Zoë"], 'Two players are called "Zoë": names must differ.'),
        (["Ana", "bot:best"], 'There is no bot level "best": choose random, beginner, easy, normal or hard.'),
    ],
    ids=ascii,
)
def test_a_table_is_refused(entries, sentence):
    with pytest.raises(Refusal) as refusal:
        parse_players(CHAMELEON, entries)
    assert str(refusal.value) == sentence


def test_bot_in_any_letter_case_seats_the_computer():
    assert parse_players(CHAMELEON, ["Ana", "BOT"])[1] == Player("Bot", "normal")
    assert parse_players(CHAMELEON, ["Ana", "Bot: Hard"])[1] == Player("Bot", "hard")


@pytest.mark.parametrize(
    "entry", ["easy bot", "Bot Easy", "an easy bot", "bot-easy", "bot (easy)", "easy:bot", "easybot", "easy computer"]
)
def test_a_bot_is_seated_however_people_ask_for_it(entry):
    assert parse_players(CHAMELEON, ["Sam", entry])[1] == Player("Bot", "easy")
    assert parse_players(LIZARD, ["Sam", entry])[1].bot == "random"


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("eazy bot", "no bot level"), ("very hard bot", "no bot level"), ("two bots", "each bot"), ("bots", "each bot")],
)
def test_a_bot_that_is_asked_for_wrongly_is_never_seated_as_a_person(entry, cause):
    with pytest.raises(Refusal, match=cause):
        parse_players(CHAMELEON, ["Sam", entry])


def test_a_saved_person_whose_name_now_means_a_bot_stays_a_person():
    players = (Player("Sam"), Player("easy bot"))
    match = Match.begin(CHAMELEON, Setup(players, CHAMELEON.components(), 1))
    assert load(CHAMELEON, dump(match)).setup.players == players


def test_bots_are_numbered_around_the_names_that_people_took():
    players = parse_players(CHAMELEON, ["bot", "bot 1", "bot"])
    assert [player.name for player in players] == ["Bot 2", "bot 1", "Bot 3"]


def test_lizards_ignores_the_level():
    assert parse_players(LIZARD, ["Ana", "bot:hard"])[1].bot == "random"


def test_each_player_chooses_a_lizard_of_their_own():
    seated = seat_players(LIZARD, [Player("Ana"), Player("Ben", piece="orange")])
    assert [player.piece for player in seated] == ["blue", "orange"]
    for piece in "pink", "mauve", None:
        with pytest.raises(Refusal, match="a piece of their own"):
            check_players(LIZARD, [Player("Ana", piece="pink"), Player("Ben", piece=piece)])


@each_game
def test_a_table_can_be_typed_again(game):
    players = parse_players(game, ["Ana", "bot:easy", "bot"])
    assert parse_players(game, [as_typed(game, player) for player in players]) == players
