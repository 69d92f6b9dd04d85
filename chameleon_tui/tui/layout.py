"""The table's widgets, and each one's part of the view. chameleon.tcss places them."""

from collections.abc import Iterable
from typing import Any

from textual.widget import Widget

from engine.chameleon import events as e
from engine.chameleon.moves import card_of
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import BOLD, Span, tags
from tabletop_tui.tui.screens.game import GamePage
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.log import CoachCard, Log, coach_lines
from tabletop_tui.tui.widgets.panel import Group, Panel

from .widgets import track
from .widgets.board import HexBoard, Scene
from .widgets.hand import Hand, Held
from .widgets.objectives import Offers, Tableau
from .widgets.players import Players, Row


class TableLayout:
    def __init__(self) -> None:
        self.header, self.board, self.players, self.offers = Header(), HexBoard(), Players(), Offers()
        self.tableau, self.hand, self.log, self.coach = Tableau(), Hand(), Log(), CoachCard()
        self._shown: object = None

    def compose(self, menu: Widget) -> Iterable[Widget]:
        yield self.header
        side = Group(self.players, self.offers, self.tableau, self.hand, self.log, self.coach, menu, id="side")
        yield Group(self.board, side, id="table")

    def present(self, page: GamePage, scene: Scene) -> None:
        page.put(self.board, scene)
        # A cursor key changes none of the rest, and should not pay for asking.
        app = page.app
        shown = (app.size, page.now, scene.view.track, app.palette.theme, app.palette.ascii, app.keymap)
        if shown != self._shown:
            self._shown = shown
            self._header(page, scene.view)
            self._side(page)

    def _header(self, page: GamePage, moving: View) -> None:
        now = page.now
        title = [Span(page.seat.game.title, "accent", BOLD)]
        turn = (
            [Span(f"{now.verdict}!", "text", BOLD)] if now.result else track.turn(now.view, now.names[now.view.active])
        )
        columns = 10 if page.app.size.width < 100 else moving.goal
        page.put(self.header, (title, turn, [*page.badges(), *track.track(moving, columns)]))

    def _side(self, page: GamePage) -> None:
        now, keymap = page.now, page.app.keymap
        view: View = now.view
        tier = page.app.has_class("-medium") + page.app.has_class("-large")
        width = (32, 40, 54)[tier]

        def put(panel: Panel[Any], rows: int, subject: object) -> None:
            panel.styles.height = rows
            page.put(panel, subject)

        rows = tuple(
            Row(name, now.players[seat].bot or now.presence(seat), me, seat == view.active and not now.result)
            for seat, (name, me) in enumerate(zip(now.names, view.chameleons, strict=True))
        )
        put(self.players, 1 + len(rows) * (2 if tier == 2 else 1), rows)
        page.put(self.offers, (view.objective_offers, len(view.objective_deck)))

        seat = view.active if view.seat is None else view.seat
        me, name = view.chameleons[seat], tags(now.names, width - 22)[seat]
        open_claims = sum(bool(claim.needs) for claim in me.tableau)
        tableau_rows = max(1, min(open_claims, 4)) if tier == 0 else max(2, min(len(me.tableau), 4))
        put(self.tableau, 1 + tableau_rows, (name, me, keymap.label("tableaus")))
        playable = {card_of(move) for move in now.moves if move.from_hand}
        cards = tuple((card, card in playable) for card in view.hand)
        held = Held(name, me.cards, cards, keymap.label("cards") if now.mine else "")
        put(self.hand, (2 + (len(cards) > 2), 1 + max(1, min(len(cards), 4)), 7)[tier], held)

        log = page.seat.log
        sentences = [
            (page.sentence(at), "accent" if isinstance(log[at], e.TurnBegan) else "text" if at >= now.kept else "dim")
            for at in range(max(0, len(log) - page.app.size.height // 2), len(log))
        ]
        page.put(self.log, sentences)
        coach = now.coach if not now.result else None
        rows_needed = len(coach_lines(coach, CoachCard.columns(width))) + 2 if coach else 0
        put(self.coach, rows_needed, coach)
        page.menu.styles.margin = (0, 0, rows_needed, 0)
