"""Counting cards."""

from collections import Counter

from engine.chameleon import counting
from engine.chameleon import moves as m
from engine.chameleon.cards import EXTRA_ACTION, SNEAK, WILD
from engine.chameleon.game import CHAMELEON

from .playouts import dealt, play_on
from .positions import chameleons, piece, play


def test_the_odds_of_a_look_count_each_color_in_the_deck():
    view = chameleons(color_deck=("yellow", "orange yellow", "violet"), color_discards=("orange",)).view(0)
    assert counting.odds_words(view) == (
        "A look draws from 3 cards, of which you could keep 1 with orange, 2 with yellow and 1 with violet."
    )
    assert counting.color_deck_words(view) == "The color deck has 3 cards. Discarded: orange."


def test_a_card_that_the_snake_here_rules_out_is_not_counted():
    view = chameleons(snakes={"red": 19}, color_deck=("yellow", "red green", "violet")).view(0)
    assert counting.odds_words(view).endswith("3 cards, of which you could keep 1 with red and 1 with green.")


def test_a_look_at_an_empty_deck_draws_from_the_discards():
    view = chameleons(color_deck=(), color_discards=("violet",) * 3).view(0)
    assert counting.odds_words(view) == "A look draws from 3 shuffled discards, of which you could keep 3 with violet."


def test_a_played_achievement_is_counted_and_a_hidden_hand_is_not_told_from_the_deck():
    match = chameleons(piece(hand=[EXTRA_ACTION]), piece(11, "blue", hand=[WILD]), achievement_deck=[SNEAK])
    play(match, m.ExtraAction())
    view = match.view(0)
    assert counting.achievements(view, match.log) == [("Extra Action", 1, 0), ("Sneak", 0, 1), ("Wild", 0, 1)]
    assert counting.achievements_words(view, match.log).endswith("1 Extra Action. Their deck has 1 card.")


def test_every_achievement_is_played_unseen_or_in_the_viewers_hand():
    match = play_on(dealt(CHAMELEON, 2), 2, limit=300)
    view = match.view(0)
    counted = Counter({each.kind: each.played + each.unseen for each in counting.achievements(view, match.log)})
    counted.update(card.kind.title() for card in view.hand)
    assert any(each.played for each in counting.achievements(view, match.log))
    assert counted == Counter(card.kind.title() for card in match.setup.components.achievements)
