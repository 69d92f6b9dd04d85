"""The table's widgets, how much room each gets, and each one's part of the view. chameleon.tcss places them."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from textual.geometry import Size
from textual.widget import Widget

from chameleon_tui.recap import tellings, turn_starts
from engine.chameleon import events as e
from engine.chameleon.moves import card_of
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import BOLD, Span, tags
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.panel import Group, Panel

from .moment import Moment
from .scene import Scene
from .widgets import track
from .widgets.board import HexBoard
from .widgets.hand import Hand, Held
from .widgets.hexes import Hexes
from .widgets.objectives import Offers, Own, Tableau
from .widgets.players import Players, Row
from .widgets.story import Story, Told

_BARS = 3
_NARROWEST_SIDE = 33
_ROOMY_ROWS = 27
_TIERS = (Size(40, 30), Size(54, 42), Size(66, 54))
"""The sides from which on the cards are drawn a size larger."""


def side_width(window: Size) -> int:
    """The columns that the board and the gap beside it leave."""
    room = window.width - max(_NARROWEST_SIDE, window.width // 3)
    return window.width - Hexes.within(room, window.height - _BARS).width - 1


def _covers_lesson(page: GamePage) -> bool:
    """Whether the player has opened a menu, which in a small window would cut an explanation off."""
    return bool(page.now.coach and page.menu.top and page.menu.stack[0].closable and page.app.size.height < 30)


class TableLayout:
    def __init__(self, menu: Widget) -> None:
        self.header, self.board, self.players, self.offers = Header(), HexBoard(), Players(), Offers()
        self.tableau, self.hand, self.story = Tableau(), Hand(), Story()
        self.side = Group(self.players, self.tableau, self.offers, self.hand, self.story, menu, id="side")
        self._shown: object = None

    def compose(self) -> Iterable[Widget]:
        yield self.header
        yield Group(self.board, self.side, id="table")

    def present(self, page: GamePage, moment: Moment, scene: Scene, rolling: bool = False) -> None:
        """While a die is `rolling` the side stays as it was, or it would tell the roll first."""
        app = page.app
        # A cursor key changes none of the rest, and should not pay for asking.
        looks = app.size, app.palette.theme, app.palette.ascii, app.keymap
        shown = moment, scene.view.track, looks, _covers_lesson(page), page.badges()
        if rolling and self._shown:
            self._header(page, scene.view, "")
            self._shown = scene  # So that the header is put right when the die has landed.
        elif shown != self._shown:
            self._shown = shown
            self._header(
                page, replace(moment.view, track=scene.view.track), page.now.verdict if page.now.result else ""
            )
            width, height = side_width(app.size), app.size.height - _BARS
            self.board.styles.width = app.size.width - width - 1
            roomy, aside = int(height >= _ROOMY_ROWS), int(width > _NARROWEST_SIDE + 1)
            self.side.styles.margin = (roomy, aside, 0, aside)
            self.fill_side(page, moment, Size(width - 2 * aside, height - roomy))
        page.put(self.board, scene)

    def _header(self, page: GamePage, view: View, verdict: str) -> None:
        title = [Span(page.seat.game.title, "accent", BOLD)]
        turn = [Span(f"{verdict}!", "text", BOLD)] if verdict else track.turn(view, page.now.names[view.active])
        columns = 10 if page.app.size.width < 100 else view.goal
        page.put(self.header, (title, turn, [*page.badges(), *track.track(view, columns)]))

    def fill_side(self, page: GamePage, moment: Moment, side: Size) -> None:
        now, view, label = page.now, moment.view, page.app.keymap.label
        tier = sum(side.width >= least.width and side.height >= least.height for least in _TIERS)

        def put(panel: Panel[Any], rows: int, subject: object) -> None:
            panel.styles.height, panel.styles.margin = 1 + rows, (0, 0, int(side.height >= _ROOMY_ROWS), 0)
            page.put(panel, subject)

        active = None if now.result else view.active
        rows = tuple(
            Row(who.name, who.bot or "", not who.bot and seat in now.away, me, seat == active)
            for seat, (who, me) in enumerate(zip(now.players, view.chameleons, strict=True))
        )
        put(self.players, len(rows), rows)

        seat = view.own_seat
        me, name = view.chameleons[seat], tags(now.names, side.width - 22)[seat]
        claims = len(me.open_claims)
        tableau_rows = min(claims * (1, 2, 3, 3)[tier], (3 if side.height < _ROOMY_ROWS else 5, 5, 9, 9)[tier])
        put(self.tableau, max(1, tableau_rows), Own(name, seat, me, label("tableaus")))
        put(self.offers, (2, 6 if len(rows) < 4 else 2, 6, 8)[tier], (view.objective_offers, len(view.objective_deck)))

        playable = {card_of(move) for move in now.moves if move.from_hand}
        cards = tuple((card, card in playable) for card in sorted(view.hand, key=lambda card: card not in playable))
        hand_rows = (1 + (len(cards) > 2), min(len(cards), 4), 5, 5)[tier] if cards else 1
        put(self.hand, hand_rows, Held(name, me.cards, cards, label("cards") if now.mine else ""))
        page.put(self.story, self._told(page, moment))

    def _told(self, page: GamePage, moment: Moment) -> Told:
        now, view, log = page.now, moment.view, page.seat.log
        begun = next(iter(turn_starts(log, 1)), 0)
        sentences = [
            (page.sentence(at), "accent" if isinstance(log[at], e.TurnBegan) else "text" if at >= begun else "dim")
            for at in range(max(0, len(log) - page.app.size.height // 2), len(log))
        ]
        if now.coach and not now.result:
            return Told([], replace(now.coach, say="") if _covers_lesson(page) else now.coach)
        if not (recap := moment.recap) or (recap.begun and not recap.turns):
            return Told(sentences)
        turn = f"{now.names[view.active]}'s {'last chance' if view.ending else 'turn'}"
        key = page.app.keymap.label("again") if recap.turns else ""
        return Told(sentences, None, turn * (not recap.begun), tellings(recap, view, now.names), key)
