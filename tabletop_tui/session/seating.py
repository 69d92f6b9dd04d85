"""Who is at a table: the screens, the bots that stand in, and who wants a rematch."""

from msgspec.structs import replace

from engine.players import Player

from .seat import Seat


class Seating:
    def __init__(self, players: tuple[Player, ...]) -> None:
        self.seated = players
        """Whose the seats are."""
        self.screens: dict[Seat, tuple[int, ...]] = {}
        """The seats that each screen came to play."""
        self.stand_ins: dict[int, str] = {}
        """Bot levels that play for absent humans."""
        self.again: set[int] = set()
        """Who has asked for a rematch."""

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.seated) if player.bot is None)

    @property
    def players(self) -> tuple[Player, ...]:
        """Who plays them now."""
        return tuple(
            replace(player, bot=self.stand_ins.get(seat, player.bot)) for seat, player in enumerate(self.seated)
        )

    @property
    def away(self) -> tuple[int, ...]:
        present = {seat for seats in self.screens.values() for seat in seats}
        return tuple(seat for seat in self.humans if seat not in present and seat not in self.stand_ins)

    @property
    def watchers(self) -> int:
        return sum(not seats for seats in self.screens.values())

    @property
    def rematch_agreed(self) -> bool:
        """Whether every human who is here has asked for one."""
        return set(self.humans) <= {*self.again, *self.away, *self.stand_ins}

    def played_by(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        """Those of a screen's seats that no bot has taken over."""
        return tuple(seat for seat in seats if seat not in self.stand_ins)

    def remove(self, screen: Seat) -> None:
        del self.screens[screen]
        self.again -= set(self.away)
