from engine import match

from .talk import command


def test_a_bot_that_meets_the_move_limit_ends_the_run_with_the_reason(monkeypatch):
    monkeypatch.setattr(match, "MAX_MOVES", 3)
    talk = command("chameleon", "--players", "bot:random,bot:random")
    assert (talk.status, talk.error) == (2, "chameleon-tui: This game has reached the limit of 3 moves.\n")
