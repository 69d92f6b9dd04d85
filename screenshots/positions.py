"""Games in progress, played by bots from fixed seeds and saved as if people had played them."""

from engine import record
from engine.match import Match, Setup
from engine.players import parse_players


def saved_game(game, path, players, seed, until):
    """Plays until the condition holds of the match, or the game is over."""
    match = Match.begin(game, Setup(parse_players(game, players.split(",")), game.components(), seed))
    bots = [game.bot(game.default_level, seed + seat) for seat in range(len(match.setup.players))]
    while match.deciders and not until(match):
        seat = match.deciders[0]
        match.play(seat, bots[seat](lambda seat=seat: match.view(seat), match.moves(seat)))
    path.write_bytes(record.dump(match))
    return path
