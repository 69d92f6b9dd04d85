"""Lays the widgets out for the window, and shows each its part of the view."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from textual.geometry import Region

from engine.chameleon import events as e
from engine.chameleon.moves import card_of
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import BOLD, Span, tags
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.log import CoachCard, Log, coach_lines
from tabletop_tui.tui.widgets.panel import HIDDEN, Panel

from .widgets import track
from .widgets.board import HexBoard, Scene
from .widgets.hand import Hand, Held
from .widgets.hexes import SIZES
from .widgets.objectives import Offers, Tableau
from .widgets.players import Players, Row

if TYPE_CHECKING:
    from .screen import ChameleonPage

_NARROWEST_SIDE, _WIDEST_SIDE = 32, 66


class TableTop:
    def __init__(self) -> None:
        self.header, self.board, self.players, self.offers = Header(), HexBoard(), Players(), Offers()
        self.tableau, self.hand, self.log, self.coach = Tableau(), Hand(), Log(), CoachCard()
        self.dock = HIDDEN
        self._shown: object = None

    def panels(self) -> Iterable[Panel[Any]]:
        return self.header, self.board, self.players, self.offers, self.tableau, self.hand, self.log, self.coach

    def present(self, page: "ChameleonPage", room: Region, scene: Scene) -> None:
        header, rest = room.split_horizontal(1)
        hexes = [size for size in SIZES if size.width + _NARROWEST_SIDE < rest.width and size.height <= rest.height][-1]
        margin = int(rest.width - hexes.width > _NARROWEST_SIDE + 4)
        width = min(_WIDEST_SIDE, rest.width - hexes.width - 1 - 3 * margin)
        left = rest.x + (rest.width - hexes.width - width - 1 - margin) // 2
        page.put(self.board, Region(left, rest.y + (rest.height - hexes.height) // 2, hexes.width, hexes.height), scene)
        side = Region(
            left + hexes.width + 1 + margin, rest.y + (rest.height > 21), width, rest.height - (rest.height > 21)
        )
        # A cursor key changes none of the rest, and should not pay for asking.
        shown = (room, page.now, scene.view.track, page.tabletop.palette, page.tabletop.keymap, self.header.area)
        if shown != self._shown:
            self._header(page, header, scene.view)
            self._side(page, side)
            self._shown = (*shown[:-1], self.header.area)

    def _header(self, page: "ChameleonPage", area: Region, moving: View) -> None:
        now = page.now
        title = [Span(page.seat.game.title, "accent", BOLD)]
        turn = (
            [Span(f"{now.verdict}!", "text", BOLD)] if now.result else track.turn(now.view, now.names[now.view.active])
        )
        columns = 10 if area.width < 100 else moving.goal
        page.put(self.header, area, (title, turn, [*page.badges(), *track.track(moving, columns)]))

    def _side(self, page: "ChameleonPage", side: Region) -> None:
        now, keymap = page.now, page.tabletop.keymap
        view: View = now.view
        tier = 0 if side.height < 30 or side.width < 40 else 1 if side.height < 42 or side.width < 54 else 2
        gap = int(side.height >= 28)
        rest = side

        def take(rows: int) -> Region:
            nonlocal rest
            area, rest = rest.split_horizontal(rows + gap)
            return area.shrink((0, 0, gap, 0))

        rows = tuple(
            Row(name, now.players[seat].bot or now.presence(seat), me, seat == view.active and not now.result)
            for seat, (name, me) in enumerate(zip(now.names, view.chameleons, strict=True))
        )
        page.put(self.players, take(1 + len(rows) * (2 if tier == 2 else 1)), rows)
        page.put(self.offers, take((5, 7, 9)[tier]), (view.objective_offers, len(view.objective_deck)))

        seat = view.active if view.seat is None else view.seat
        me, name = view.chameleons[seat], tags(now.names, side.width - 22)[seat]
        open_claims = sum(bool(claim.needs) for claim in me.tableau)
        tableau_rows = max(1, min(open_claims, 4)) if tier == 0 else max(2, min(len(me.tableau), 4))
        page.put(self.tableau, take(1 + tableau_rows), (name, me, keymap.label("tableaus")))
        playable = {card_of(move) for move in now.moves if move.from_hand}
        cards = tuple((card, card in playable) for card in view.hand)
        held = Held(name, me.cards, cards, keymap.label("cards") if now.mine else "")
        page.put(self.hand, take((2 + (len(cards) > 2), 1 + max(1, min(len(cards), 4)), 7)[tier]), held)

        log = page.seat.log
        sentences = [
            (page.sentence(at), "accent" if isinstance(log[at], e.TurnBegan) else "text" if at >= now.kept else "dim")
            for at in range(max(0, len(log) - rest.height), len(log))
        ]
        page.put(self.log, rest, sentences)
        coach = now.coach if not now.result else None
        rows_needed = len(coach_lines(coach, CoachCard.columns(side.width))) + 2 if coach else 0
        page.put(
            self.coach, Region(side.x, side.bottom - rows_needed, side.width, rows_needed) if coach else HIDDEN, coach
        )
        self.dock = side.shrink((0, 0, rows_needed, 0))
