"""The table of Life of a Chameleon: the board, and beside it the players, their cards and what has happened."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from textual.geometry import Region, Size
from textual.widget import Widget

from engine.chameleon import events as e
from engine.chameleon.moves import card_of
from engine.chameleon.state import ACTIONS
from engine.chameleon.view import View
from engine.game import RANDOM_FIRST, Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, shorten, width
from tabletop_tui.tui.widgets.bars import Header
from tabletop_tui.tui.widgets.game_table import GameTable, Position, TableView
from tabletop_tui.tui.widgets.panel import Panel

from . import animation, art, layout
from .chapters import legend
from .scene import Scene, Situation, target_marks
from .widgets.board import HexBoard
from .widgets.panels import Decks, Hand, Held, Offers, Players, Rivals, Tableau, Tabs, deck_lines
from .widgets.spots import Tab
from .widgets.story import Story, coach_lines

_WANTED = {"scare": "where do they flee?", "vote": "finish early?", "last chance": "last chance"}


class ChameleonTable(GameTable):
    TURN_BEGAN = e.TurnBegan

    def __init__(self, menu: Widget | None = None, notes: Widget | None = None) -> None:
        """The `menu` lies in the corner. A review's `notes` take the place of the recap and the log."""
        self.header, self.board, self.tabs, self.story = Header(), HexBoard(), Tabs(), Story()
        self.players, self.tableau, self.rivals = Players(), Tableau(), Rivals()
        self.offers, self.hand, self.decks = Offers(), Hand(), Decks()
        self._panels: dict[str, Widget] = {
            "story": notes or self.story,
            "players": self.players,
            "tableau": self.tableau,
            "rivals": self.rivals,
            "offers": self.offers,
            "hand": self.hand,
            "decks": self.decks,
            "tabs": self.tabs,
        }
        self._menu, self._titles = menu, (layout.TABS | {"story": "Notes"} if notes else layout.TABS)
        super().__init__(self.header, self.board, *self._panels.values(), *([menu] if menu else []))
        self.frame: animation.BoardFrame | None = None
        """That of the animation that is playing."""
        self.hovered: object = None
        """The spot that the mouse points at, until a key or a move."""
        self._situation: Situation | None = None
        self._contents: layout.Contents | None = None
        self._prompting = False
        self._chosen_tab = ""

    # Layout

    def places(self, size: Size) -> dict[Widget, Region]:
        if not self._contents:
            return {self.board: size.region}
        board, side = layout.board_and_side(size, self._contents.covered, self._contents.wanted_below)
        places: dict[Widget, Region] = {self.header: Region(0, 0, size.width, 1), self.board: board}
        places |= {self._panels[name]: region for name, region in layout.panels(side, self._contents).items()}
        if self._menu:
            # Under a dialog in the corner it lies out of sight, and keeps the focus. A long list scrolls.
            rows = 0 if self._prompting else min(self._contents.covered, side.height)
            places[self._menu] = self.corner(size, rows) if rows else Region(size.width, 0, 40, 9)
        return places

    def corner(self, size: Size, rows: int) -> Region:
        """The foot of the side. Under the board it leaves no scrap of a panel above it."""
        board, side = layout.board_and_side(size, rows, self._contents.wanted_below if self._contents else 0)
        if side.y == board.bottom and side.height - rows < 3:
            rows = max(rows, side.height)
        rows = min(rows, size.height - 1)
        return Region(side.x, side.bottom - rows, side.width, rows)

    @property
    def has_tabs(self) -> bool:
        return self.tabs in self.places(self.outer_size)

    def menu_entries(self) -> list[Entry]:
        choices = [Entry(title, does=partial(self._choose_tab, name)) for name, title in self._titles.items()]
        return [Entry("Switch the panel", children=choices)] if self.has_tabs else []

    def next_tab(self) -> None:
        if not (self._contents and self.has_tabs):
            raise Refusal("This key switches the panel in a narrow window. Here there is no need.")
        names = list(self._titles)
        self._choose_tab(names[(names.index(self._contents.tab) + 1) % len(names)])

    def _choose_tab(self, name: str) -> None:
        self._chosen_tab = name

    def on_panel_clicked(self, event: Panel.Clicked) -> None:
        if isinstance(event.meaning, Tab):
            event.stop()
            self._choose_tab(event.meaning.name)

    def on_panel_hovered(self, event: Panel.Hovered) -> None:
        if event.meaning or event.left in (None, self.hovered):
            self.hovered = event.meaning

    # What it shows

    def show_position(self, position: Position, palette: Palette) -> None:
        self.board.show(palette, Scene(position.view, tuple(player.name for player in position.players)))

    def show_game(self, shown: TableView, situation: Situation, scene: Scene) -> None:
        """`scene` is for the board, unless an animation is playing."""
        palette, frame, earlier = shown.palette, self.frame, self._situation or situation
        if self.rolling:  # The panels stay as they were, or they would tell the roll first.
            situation = earlier
        elif situation.now.actor is not None and situation.view.turn != earlier.view.turn:
            self._chosen_tab = ""  # A turn opens on what has happened since the last.
        self._situation = situation
        if frame:
            dice = frame.dice or situation.position.dice
            scene = Scene(frame.view, scene.names, dice, target_marks(frame.flash), ghost=frame.ghost)
        rules = (option.title for option in shown.game.chosen(shown.now.options) if option != RANDOM_FIRST)
        self.show(palette, None)
        self.board.show(palette, scene._replace(house_rules=", ".join(rules)))
        headed = scene.view if self.rolling else replace(situation.view, track=scene.view.track)
        self.header.show(palette, *_header(shown, headed, bool(situation.now.result)))
        self._show_panels(shown, situation)
        self._arrange(shown, situation)

    def _show_panels(self, shown: TableView, situation: Situation) -> None:
        now, view, label, palette = situation.now, situation.view, shown.keymap.label, shown.palette
        upright = layout.board_and_side(shown.size)[1].x == 0
        for panel in (self.story, self.players, self.tableau, self.rivals, self.offers, self.hand, self.decks):
            panel.ground = "panel" if upright else "ground"  # There it must stand apart from the status line.
        for panel in (self.players, self.rivals, self.decks):
            panel.show(palette, situation)
        self.story.show(palette, situation, shown.keymap, shown.covered, shown.talk)
        self.tableau.show(palette, situation, label("tableaus"))
        self.offers.show(palette, view.objective_offers, len(view.objective_deck))
        playable = {card_of(move) for move in now.moves if move.from_hand}
        cards = tuple((card, card in playable) for card in sorted(view.hand, key=lambda card: card not in playable))
        name, size = situation.short_names[view.own_seat], view.chameleons[view.own_seat].cards
        key = label("cards") if now.mine else ""
        self.hand.show(palette, Held(name, size, cards, key, bool(view.cards_to_draw), bool(view.ending)))

    def _arrange(self, shown: TableView, situation: Situation) -> None:
        view, recap, coach = situation.view, situation.recap, situation.coach
        # Until the player chooses a panel: the recap or the lesson, and once the turn is under way their objectives.
        tab = self._chosen_tab or ("tableau" if recap and recap.begun else "story")
        self.tabs.show(shown.palette, self._titles, tab)
        reviewing, claims = self._panels["story"] is not self.story, [len(me.open_claims) for me in view.chameleons]
        lesson_rows = 2 + len(coach_lines(coach, shown.size.width - 2)) if coach else 0
        contents = layout.Contents(
            players=len(claims),
            claims=claims[view.own_seat],
            rival_claims=sum(claims) - claims[view.own_seat],
            cards=len(view.hand),
            deck_rows=len(deck_lines(situation, layout.board_and_side(shown.size)[1].width - 1)),
            tab=tab,
            covered=shown.covered,
            wanted_below=9 if reviewing and tab == "story" else lesson_rows,
            reviewing=reviewing,
            over=bool(situation.now.result),
        )
        if (contents, shown.prompting) != (self._contents, self._prompting):
            before = self.places(shown.size)
            self._contents, self._prompting = contents, shown.prompting
            if before != self.places(shown.size):
                self.rearrange()

    # Animation

    def frames(self, before: AnyUpdate, now: AnyUpdate) -> Iterator[float]:
        return self.animate_with(animation.frames(before.view, now.view, now.events))

    def animate_with(self, frames: Iterable[animation.BoardFrame]) -> Iterator[float]:
        for self.frame in frames:
            yield self.frame.seconds
        self.frame = None

    @property
    def rolling(self) -> bool:
        """Whether a die has yet to land."""
        return bool(self.frame and self.frame.rolling and not self.frame.event)

    def legend(self, columns: int) -> Sequence[Line]:
        return legend(columns)


def _header(shown: TableView, view: View, over: bool) -> tuple[Line, Line, Line]:
    """The fullest form that fits. The title gives way by itself."""
    name, room = shown.now.names[view.active], shown.size.width - 3
    who = [*art.color_card(view.me.colors), Span(name, "text", BOLD)]
    actions = [Span("●" * view.actions, "accent", BOLD), Span("○" * (ACTIONS - view.actions), "dim")]
    short = [*art.color_card(view.me.colors), Span(shorten(name, 10) + " ", "text", BOLD), *actions]
    if over:
        turns: list[Line] = [[Span(f"{shown.now.verdict}!", "text", BOLD)]]
    elif view.decision in _WANTED:
        turns = [[*who, Span(f": {_WANTED[view.decision]}", "warn", BOLD)], who]
    else:
        turns = [[*who, Span(" to play  "), Span("actions ", "dim"), *actions], [*who, Span(" "), *actions], short]
    tracks = [[*shown.badges, *_track(view, bar)] for bar in (10 if room < 97 else view.goal, 0)]
    forms = [(turn, track) for turn in turns for track in tracks]
    turn, track = next((form for form in forms if sum(map(width, form)) <= room), forms[-1])
    return [Span(shown.game.title, "accent", BOLD)], turn, track


def _track(view: View, columns: int) -> Line:
    reached = min(view.track, view.goal)
    filled = -(-reached * columns // view.goal)
    bar = [Span("█" * filled, "accent", ART), Span("░" * (columns - filled), "line", ART), Span(" ")] if columns else []
    return [Span("track ", "dim"), *bar, Span(f"{reached}/{view.goal}", "text", BOLD)]
