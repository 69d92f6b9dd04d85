"""Talk, questions and denials change nothing."""

from contextlib import closing, suppress
from random import Random

import pytest

from engine.chameleon import moves as m
from engine.chameleon.game import CHAMELEON
from engine.lizard.game import LIZARD
from engine.lizard.rules import Pick
from tabletop_tui.plain.console import Console
from tabletop_tui.plain.game import PlainGame
from tabletop_tui.plain.grammar import Command
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.local import LocalGame
from tabletop_tui.session.table import Table
from tabletop_tui.storage.settings import SettingsFile
from tests.engine.playouts import dealt, decisions, play_on
from tests.engine.positions import each_game, lizards

from .talk import PLUGINS, Talk, answer, command, requests
from .test_phrases import position

REMARKS = [
    "peek at my cards", "I don't understand", "don't end my turn", "I don't know", "do I have cards", "end of game?",
    "what can I eat", "wait a minute", "wait for me", "wait what", "go on", "go away", "move over", "the end",
    "my move", "my turn", "your turn", "well done", "done yet", "pass the salt", "keep going", "keep my color",
    "stop that", "stop talking", "yes and no", "yes but wait", "no idea", "no way", "no no", "oh no", "not yet",
    "but", "but why", "do", "do it", "so", "be quiet", "hi", "a", "one moment", "2 more", "1 or 2", "red", "red snake",
    "the red snake is on 3", "I like the snail", "snails are slow", "lady first", "drag it", "extra hard", "hide it",
    "undo nothing", "oops I spilled my tea", "rematch later", "play on words", "take five", "eat or stash", "bug off",
    "end it all", "finish your dinner", "turn around", "place your bets", "trade places",
]  # fmt: skip
QUESTIONS = ["{}?", "{} ?", "? {}", "{}\uff1f", "can I {}", "should I {}", "what if I {}", "why {}", "do I {}",
             "is it {}", "how do I {}", "did you {}", "could you {}", "when can I {}", "tell me about {}"]  # fmt: skip
DENIALS = ["don't {}", "do not {}", "don\u2019t {}", "dont {}", "never {}", "not {}", "I can't {}",
           "I won't {}", "{} not",
           "no {} now", "I did not mean {}", "please don't {}", "{}, no wait", "I don't want to {}"]  # fmt: skip
OTHER_WORDS = ["maybe", "later", "yesterday", "hmm", "was", "good", "silly", "you", "she", "if", "or", "but", "because"]


def said_about(order, random):
    """Ways to mention an order without giving it."""
    words = order.split()
    words.insert(random.randrange(len(words) + 1), random.choice(OTHER_WORDS))
    return [random.choice(QUESTIONS).format(order), random.choice(DENIALS).format(order), " ".join(words)]


def moments(game):
    """Positions from whole games: a few with each kind of move on offer, and the ends."""
    met = {}
    for seed in range(4):
        match = dealt(game, seed)
        for _ in decisions(match, seed):
            kinds = {type(move) for move in match.moves(match.deciders[0])}
            if any(met.get(kind, 0) < 2 for kind in kinds):
                met |= {kind: met.get(kind, 0) + 1 for kind in kinds}
                yield match
    yield play_on(match)


@each_game
def test_talk_is_never_a_move_an_undo_a_rematch_or_an_answer(game):
    random, phrase, tried = Random(1), PLUGINS[game.key].voice().phrase, 0
    for match in moments(game):
        legal = match.moves(match.deciders[0]) if match.deciders else []
        kinds = {type(move): move for move in random.sample(legal, len(legal))}
        orders = [*map(phrase, kinds.values()), "undo", "oops", "redo", "rematch", "yes", "y", "1", "quit"]
        lines = random.sample(REMARKS, 20) + [line for order in orders for line in said_about(order, random)]
        # With no list open, with the list of moves, and with a question that a yes would answer.
        openings = [[], ["moves"], *[["finish"]] * (m.ProposeFinish() in legal)]

        def script(made, lines=lines, openings=openings):
            nonlocal tried
            for line in lines:
                while not (yield "back").startswith(("No list", "The list is closed")):
                    pass
                for typed in (*random.choice(openings), line):  # noqa: UP028 - It is sent answers.
                    yield typed
                assert not made, line
                tried += 1
            yield "redo"

        assert requests(match, script, random.choice([None, match.deciders[:1] or None])) == ["redo"]
    assert tried > 100


@pytest.mark.parametrize("match", [position, lambda: lizards(0, 0)], ids=[CHAMELEON.key, LIZARD.key])
def test_no_remark_is_a_move(match):
    assert requests(match(), REMARKS) == []


def test_talk_does_not_end_a_turn_that_has_no_actions_left():
    spent = ["snake red 12", "snake red 11", "snake red 10"]
    talk = command("chameleon", "--players", "Sam,bot:easy", "--seed", 11, script=[*spent, *REMARKS])
    assert set(talk.prompts[3:]) == {talk.prompts[3]}
    assert talk.prompts[3].endswith("end when ready> ")
    assert "Bot is" not in "".join(talk.answers[3:])


@pytest.mark.parametrize(
    "line", ["what about it", "wat red?", "mvoe 1?", "was red", "when end", "will it", "don't eta", "eat rde?"]
)
def test_no_move_is_suggested_for_a_question_or_a_denial(line):
    assert "Did you mean" not in answer(position(), line)


def test_talk_about_saving_names_no_file(home, monkeypatch):
    monkeypatch.chdir(home)
    lines = ["save it for later", "save me", "save where?", "save?", "save later", "save where", "save not"]
    lines += ["save often", "save early"]
    talk = command("lizard", "--players", "Ana,Ben", script=[*lines, "save what you can.", "save and quit?", "status"])
    assert talk.answers[1].startswith("Saved in")
    assert talk.typed[-1] == "status"
    assert [path for path in home.iterdir() if path.is_file()] == []


def test_a_question_that_a_rivals_move_closes_is_said_to_be_closed():
    resigned = []
    question = Entry("", question="Resign?", children=[Entry("Yes", does=lambda: resigned.append(True)), Entry("No")])
    resign, plugin = Command("resign", "give up", lambda _: question, acts=True), PLUGINS["lizard"]
    with closing(LocalGame(Table(lizards(0, 0)))) as table:
        ana, ben = table.join((0,)), table.join((1,))

        def script():
            yield "resign"
            ben.submit(Pick("snail"))
            assert "that question is closed" in (yield "yes")
            assert not resigned
            yield "resign"
            yield "yes"
            assert "is closed" not in (yield "snail")

        game = PlainGame(Console(), plugin.voice(), SettingsFile(plugin), ana, [resign])
        with suppress(EOFError):
            Talk(script()).run(game.run)
    assert resigned
