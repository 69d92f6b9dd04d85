"""The time to vote on a proposal, through OpenSSH's client."""

from .test_screens import choose


def test_everyone_at_the_table_hears_when_the_time_to_vote_is_up(club):
    server = club("Ana", "Ben", "Cleo", "Dev", prelude="from tabletop_tui.club import terms; terms.SHORTEST_TURN = 1")
    ana, ben, cleo, dev = (server.join(name) for name in ("Ana", "Ben", "Cleo", "Dev"))
    ana.ask("new lizards me, Ben with 2 seconds", "pick a card> ")
    ben.ask("join 1", "pick a card> ")
    cleo.ask("watch 1", "Table 1")
    ben.ask("snail", "Waiting for Ana")
    ana.ask("abandon\nyes", "It is up to Ben")
    ana.hear("Time is up for Ben to vote. Type claim, or wait on.")
    ben.hear("Time is up for Ben to vote. Ana proposes to abandon this game. Type agree or disagree.")
    cleo.hear("Time is up for Ben to vote.\n")
    dev.ask("watch 1", "Time is up for Ben to vote")

    screen = server.terminal("Ana", "no-animation")
    screen.wait_for("Time is up for Ben to vote. Claim in the menu: q.")
    screen.send("q")
    choose(screen, "Claim")
    screen.wait_for("Time has run out for Ben. Count it as")
