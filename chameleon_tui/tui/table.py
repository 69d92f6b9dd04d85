"""The table of Life of a Chameleon: the board, and beside it the players, their cards and what has happened."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from textual.geometry import Region, Size
from textual.widget import Widget

from chameleon_tui.recap import turn_starts
from engine.chameleon import events as e
from engine.chameleon.moves import card_of
from engine.chameleon.state import ACTIONS
from engine.chameleon.view import View
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, tags
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.game_table import GameTable, Position, TableView

from . import animation, art
from .legend import legend
from .scene import Scene, Situation, target_marks
from .widgets.board import HexBoard
from .widgets.hand import Hand, Held, rows_wanted
from .widgets.hexes import Hexes
from .widgets.objectives import Offers, Own, Tableau
from .widgets.players import Players, Row
from .widgets.story import PRIMER, Story, Told

_NARROWEST_SIDE = 33
_ROOMY_ROWS = 27
_NOTES_ROWS = 17
_SENTENCES = 30
_WANTED = {"scare": "where do they flee?", "vote": "finish early?", "last chance": "last chance"}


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


def side_of(size: Size) -> Region:
    """Where a table of that size has its panels. Lists and prompts lie at the bottom of it."""
    rows = size.height - 1
    board = Hexes.within(size.width - max(_NARROWEST_SIDE, size.width // 3), rows).width
    side = Region(board + 1, 1, max(_NARROWEST_SIDE - 1, size.width - board - 1), rows)
    above = 1 if rows >= _ROOMY_ROWS else 0
    beside = 1 if side.width > _NARROWEST_SIDE + 1 else 0
    return side.shrink((above, beside, 0, 0))


class ChameleonTable(GameTable):
    def __init__(self, menu: Widget | None = None, notes: Widget | None = None) -> None:
        """The `menu` lies over the foot of the side. `notes` take the place of the recap and the log."""
        self.header, self.board, self.players, self.offers = Header(), HexBoard(), Players(), Offers()
        self.tableau, self.hand, self.story = Tableau(), Hand(), Story()
        self._menu, self._notes = menu, notes
        panels = self.header, self.board, self.players, self.tableau, self.offers, self.hand, notes or self.story
        super().__init__(*panels, *([menu] if menu else []))
        self.frame: animation.Frame | None = None
        """That of the animation that is playing."""
        self._situation: Situation | None = None
        self._around: object = None
        self._told = Told([])
        self._menu_hidden = False

    # Layout

    def places(self, size: Size) -> dict[Widget, Region]:
        if not self._situation:
            return {self.board: size.region}
        side = side_of(size)
        board = Region(0, 1, Hexes.within(side.x - 1, size.height - 1).width, size.height - 1)
        places: dict[Widget, Region] = {self.header: Region(0, 0, size.width, 1), self.board: board}
        gap = 1 if side.height >= _ROOMY_ROWS else 0
        rows = self._panel_rows(self._situation.view, side.size)
        if self._notes:
            for panel in (self.hand, self.players, self.offers):
                if side.height - sum(rows.values()) - gap * len(rows) < _NOTES_ROWS:
                    del rows[panel]
        rest = max(0, side.height - sum(rows.values()) - gap * len(rows))
        y = side.y
        for widget, height in ({self._notes: rest} | rows if self._notes else rows | {self.story: rest}).items():
            places[widget] = Region(side.x, y, side.width, height)
            y += height + gap
        if (menu := self._menu) and menu.display:
            height = menu.get_content_height(size, size, side.width - menu.gutter.width) + menu.gutter.height
            height = min(height, side.height)
            # Out of sight it keeps the focus, and is there again after a question that was answered no.
            places[menu] = Region(size.width if self._menu_hidden else side.x, side.bottom - height, side.width, height)
        return places

    def _panel_rows(self, view: View, side: Size) -> dict[Widget, int]:
        """The height of each panel of cards, with its heading."""
        room = Size(side.width, min(side.height, _ROOMY_ROWS)) if self._notes else side
        fitting = (tier for tier in _TIERS if room.width >= tier.least.width and room.height >= tier.least.height)
        tier = next(fitting, _TIERS[-1])
        claims = len(view.chameleons[view.own_seat].open_claims)
        busy = len(view.chameleons) == 4 and view.round > 1
        return {
            self.players: 1 + len(view.chameleons),
            self.tableau: 1 + max(1, min(claims * tier.claim, tier.tableau)),
            self.offers: 1 + (tier.offers_when_busy if busy else tier.offers),
            self.hand: 1 + min(tier.hand, rows_wanted(len(view.hand), side.width)),
        }

    def hide_menu(self, hidden: bool) -> None:
        """For as long as a prompt lies in its place."""
        if hidden != self._menu_hidden:
            self._menu_hidden = hidden
            if self._menu and self._menu.display:
                self.rearrange()

    # What it shows

    def show_position(self, position: Position, palette: Palette) -> None:
        self.board.show(Scene(position.view, tuple(player.name for player in position.players)), palette)

    def show_game(self, shown: TableView, situation: Situation, scene: Scene, covered: int = 0) -> None:
        """`scene` is for the board, unless an animation is playing. A list covers so many rows of the side."""
        palette, frame = shown.palette, self.frame
        self.show(None, palette)
        if frame:
            dice = frame.dice or (self._situation if self.rolling and self._situation else situation).position.dice
            scene = Scene(frame.view, scene.names, dice, target_marks(frame.flash), ghost=frame.ghost)
        self.board.show(scene, palette)
        if self.rolling and self._situation:  # The side stays as it was, or it would tell the roll first.
            self._show_header(shown, scene.view)
            return
        self._show_header(shown, replace(situation.view, track=scene.view.track))
        # A cursor key changes none of the panels, and should not pay for asking.
        if (situation, (palette, shown.keymap)) != (self._situation, self._around):
            places = self.places(self.outer_size)
            self._situation, self._around = situation, (palette, shown.keymap)
            self._show_panels(shown, situation)
            if places != self.places(self.outer_size):
                self.rearrange()
        self.story.show(self._told._replace(covered=covered), palette)

    def _show_header(self, shown: TableView, view: View) -> None:
        title = [Span(shown.game.title, "accent", BOLD)]
        now = shown.now
        if now.result and not self.rolling:
            turn: Line = [Span(f"{now.verdict}!", "text", BOLD)]
        else:
            turn = _turn(view, now.names[view.active])
        track = _track(view, 10 if shown.columns < 100 else view.goal)
        self.header.show((title, turn, [*shown.badges, *track]), shown.palette)

    def _show_panels(self, shown: TableView, situation: Situation) -> None:
        now, view, label, palette = shown.now, situation.view, shown.keymap.label, shown.palette
        active = None if now.result else view.active
        rows = tuple(
            Row(who.name, who.bot or "", not who.bot and seat in now.away, me, seat == active)
            for seat, (who, me) in enumerate(zip(now.players, view.chameleons, strict=True))
        )
        self.players.show(rows, palette)

        seat = view.own_seat
        me, name = view.chameleons[seat], tags(now.names, 11)[seat]
        self.tableau.show(Own(name, seat, me, label("tableaus")), palette)
        playable = {card_of(move) for move in now.moves if move.from_hand}
        cards = tuple((card, card in playable) for card in sorted(view.hand, key=lambda card: card not in playable))
        self.hand.show(Held(name, me.cards, cards, label("cards") if now.mine else ""), palette)
        self.offers.show((view.objective_offers, len(view.objective_deck)), palette)
        self._told = _told(shown, situation)

    # Animation

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        return self.animate_with(animation.frames(before.view, now.view, now.events))

    def animate_with(self, frames: Iterable[animation.Frame]) -> Iterator[float]:
        for self.frame in frames:
            yield self.frame.seconds
        self.frame = None

    @property
    def rolling(self) -> bool:
        """Whether a die has yet to land."""
        return bool(self.frame and self.frame.rolling and not self.frame.event)

    def starts_turn(self, event: Any) -> bool:
        return isinstance(event, e.TurnBegan)

    def legend(self, columns: int) -> Sequence[Line]:
        return legend(columns)


def _turn(view: View, name: str) -> Line:
    who = [*art.color_card(view.me.colors), Span(name, "text", BOLD)]
    if view.decision in _WANTED:
        return [*who, Span(f": {_WANTED[view.decision]}", "warn", BOLD)]
    left, spent = Span("●" * view.actions, "accent", BOLD), Span("○" * (ACTIONS - view.actions), "dim")
    return [*who, Span(" to play  "), Span("actions ", "dim"), left, spent]


def _track(view: View, columns: int) -> Line:
    reached = min(view.track, view.goal)
    filled = -(-reached * columns // view.goal)
    bar = [Span("█" * filled, "accent", ART), Span("░" * (columns - filled), "line", ART)]
    return [Span("track ", "dim"), *bar, Span(f" {reached}/{view.goal}", "text", BOLD)]


def _told(shown: TableView, situation: Situation) -> Told:
    now, view, log, label = shown.now, situation.view, shown.log, shown.keymap.label
    if now.coach and not now.result:
        return Told([], now.coach)
    begun = next(iter(turn_starts(log, 1)), 0)
    sentences = []
    for at in range(max(0, len(log) - _SENTENCES), len(log)):
        ink = "accent" if isinstance(log[at], e.TurnBegan) else "text" if at >= begun else "dim"
        sentences.append((shown.game.describe(log[at], now.names), ink))
    primer = tuple((action, label(action)) for action in PRIMER) if situation.recap and view.round == 1 else ()
    if not (recap := situation.recap) or (recap.begun and not recap.turns):
        return Told(sentences, primer=primer)
    turn = f"{now.names[view.active]}'s {'last chance' if view.ending else 'turn'}"
    key = label("again") if recap.turns else ""
    return Told(sentences, None, "" if recap.begun else turn, situation.tellings, key, primer)
