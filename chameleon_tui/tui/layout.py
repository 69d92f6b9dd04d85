"""The table's widgets, how much room each gets, and each one's part of the view. chameleon.tcss places them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace
from textual.geometry import Size
from textual.widget import Widget

from chameleon_tui.recap import turn_starts
from engine.chameleon import events as e
from engine.chameleon.moves import card_of
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import BOLD, Span, tags
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.menu import Choices
from tabletop_tui.tui.widgets.panel import Group, Panel

from . import header
from .moment import Moment
from .scene import Scene
from .widgets.board import HexBoard
from .widgets.hand import Hand, Held, rows_wanted
from .widgets.hexes import Hexes
from .widgets.objectives import Offers, Own, Tableau
from .widgets.players import Players, Row
from .widgets.story import PRIMER, Story, Told

_BARS = 3
_NARROWEST_SIDE = 33
_ROOMY_ROWS = 27


class Tier(NamedTuple):
    """How large the cards are drawn, in rows."""

    least: Size
    """The smallest side that it is for."""
    claim: int
    tableau: int
    offers: int
    offers_when_busy: int
    """From the second round of four players on, when the recap needs the room."""
    hand: int


_TIERS = (
    Tier(Size(66, 54), claim=3, tableau=9, offers=8, offers_when_busy=8, hand=5),
    Tier(Size(54, 42), claim=3, tableau=9, offers=8, offers_when_busy=6, hand=5),
    Tier(Size(40, 30), claim=2, tableau=5, offers=6, offers_when_busy=2, hand=4),
    Tier(Size(0, _ROOMY_ROWS), claim=1, tableau=5, offers=2, offers_when_busy=2, hand=2),
    Tier(Size(0, 0), claim=1, tableau=3, offers=2, offers_when_busy=2, hand=2),
)


def side_width(window: Size) -> int:
    """The columns that the board and the gap beside it leave."""
    room = window.width - max(_NARROWEST_SIDE, window.width // 3)
    return window.width - Hexes.within(room, window.height - _BARS).width - 1


def _menu_rows(top: Choices | None, columns: int) -> int:
    """With its frame."""
    return 2 + len(top.preface(columns - 4)) + len(top.entries) if top else 0


def _told(page: GamePage, moment: Moment) -> Told:
    now, view, log = page.now, moment.view, page.seat.log
    if now.coach and not now.result:
        return Told([], now.coach)
    begun = next(iter(turn_starts(log, 1)), 0)
    sentences = [
        (page.sentence(at), "accent" if isinstance(log[at], e.TurnBegan) else "text" if at >= begun else "dim")
        for at in range(max(0, len(log) - page.app.size.height // 2), len(log))
    ]
    label = page.app.keymap.label
    primer = tuple((action, label(action)) for action in PRIMER) if moment.recap and view.round == 1 else ()
    if not (recap := moment.recap) or (recap.begun and not recap.turns):
        return Told(sentences, primer=primer)
    turn = f"{now.names[view.active]}'s {'last chance' if view.ending else 'turn'}"
    key = label("again") if recap.turns else ""
    return Told(sentences, None, "" if recap.begun else turn, moment.tellings, key, primer)


class TableLayout:
    def __init__(self, menu: Widget) -> None:
        self.header, self.board, self.players, self.offers = Header(), HexBoard(), Players(), Offers()
        self.tableau, self.hand, self.story = Tableau(), Hand(), Story()
        self.side = Group(self.players, self.tableau, self.offers, self.hand, self.story, menu, id="side")
        self._shown: object = None
        self._told, self._columns = Told([]), _NARROWEST_SIDE

    def compose(self) -> Iterable[Widget]:
        yield self.header
        yield Group(self.board, self.side, id="table")

    def present(
        self, page: GamePage, moment: Moment, scene: Scene, menu: Choices | None = None, rolling: bool = False
    ) -> None:
        """While a die is `rolling` the side stays as it was, or it would tell the roll first."""
        app = page.app
        # A cursor key changes none of the rest, and should not pay for asking.
        looks = app.size, app.palette.theme, app.palette.ascii, app.keymap
        shown = moment, scene.view.track, looks, page.badges()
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
        if not rolling:
            page.put(self.story, self._told._replace(covered=_menu_rows(menu, self._columns)))
        page.put(self.board, scene)

    def _header(self, page: GamePage, view: View, verdict: str) -> None:
        title = [Span(page.seat.game.title, "accent", BOLD)]
        turn = [Span(f"{verdict}!", "text", BOLD)] if verdict else header.turn(view, page.now.names[view.active])
        columns = 10 if page.app.size.width < 100 else view.goal
        page.put(self.header, (title, turn, [*page.badges(), *header.track(view, columns)]))

    def fill_side(self, page: GamePage, moment: Moment, side: Size) -> None:
        now, view, label = page.now, moment.view, page.app.keymap.label
        fitting = (tier for tier in _TIERS if side.width >= tier.least.width and side.height >= tier.least.height)
        tier = next(fitting, _TIERS[-1])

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
        tableau_rows = min(len(me.open_claims) * tier.claim, tier.tableau)
        put(self.tableau, max(1, tableau_rows), Own(name, seat, me, label("tableaus")))

        playable = {card_of(move) for move in now.moves if move.from_hand}
        cards = tuple((card, card in playable) for card in sorted(view.hand, key=lambda card: card not in playable))
        held = Held(name, me.cards, cards, label("cards") if now.mine else "")
        put(self.hand, min(tier.hand, rows_wanted(len(cards), side.width)), held)

        offer_rows = tier.offers_when_busy if len(rows) == 4 and view.round > 1 else tier.offers
        put(self.offers, offer_rows, (view.objective_offers, len(view.objective_deck)))
        self._told, self._columns = _told(page, moment), side.width
