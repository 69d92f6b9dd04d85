"""Setup: the seats at a glance, each with its name, piece and level, and the options beside them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from textual.containers import Container, Grid, Vertical
from textual.widget import Widget

from engine.game import MAX_PLAYERS, MIN_PLAYERS
from engine.players import MAX_NAME, Player
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.draft import Draft, remember_players
from tabletop_tui.session.launcher import Launcher
from tabletop_tui.storage.folders import typed_path
from tabletop_tui.tui.look.artwork import Artwork, Painter
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import Span

from .dialog import TextDialog
from .full_page import EntryButton, FullDialog, Illustration, PictureChoice, pane
from .settings import change_setting


class SeatCard(Grid):
    """A seat's piece, over the buttons that change who sits there. An empty seat has two buttons that fill it."""

    def __init__(self) -> None:
        self.picture = Illustration(ground="panel")
        self.upper, self.lower, self.color = (EntryButton(Entry(""), compact=True) for _ in range(3))
        self.upper.add_class("-upper")
        super().__init__(self.picture, self.upper, self.lower, self.color, classes="pane")

    def show(self, seat: int, piece: Painter, name: Entry, kind: Entry, color: Entry | None) -> None:
        def draw(canvas: Canvas) -> None:
            piece(canvas)
            canvas.spot(0, 0, canvas.width, canvas.height, color or name)

        self.picture.painter = draw
        self._label(f"Seat {seat + 1}", name, kind, color)
        self.remove_class("-empty")

    def show_empty(self, add_person: Entry, add_bot: Entry) -> None:
        self._label("Empty seat", add_person, add_bot, None)
        self.add_class("-empty")

    def _label(self, title: str, upper: Entry, lower: Entry, color: Entry | None) -> None:
        self.border_title, self.color.display = title, bool(color)
        self.lower.styles.column_span = 1 if color else 2
        self.upper.show(upper)
        self.lower.show(lower)
        if color:
            self.color.show(color)


class SetupPage(FullDialog[None]):
    """Edits a draft. A subclass says how the game begins, and may seat people another way or add options."""

    AUTO_FOCUS = "#start"

    def __init__(self, draft: Draft, artwork: Artwork, note: str, title: str = "New game") -> None:
        """`note` is said while the cursor is on Start."""
        super().__init__(title, [Span(draft.game.title, "dim")])
        self.draft, self.artwork = draft, artwork
        self.cards = [SeatCard() for _ in range(MAX_PLAYERS)]
        self._seats = Grid(*self.cards, classes="quarters", id="seats")
        begin = Entry("Start", does=lambda: self.guarded(self.begin, quick=True), detail=note)
        self._start = EntryButton(begin, id="start")
        self._option_picture = Illustration(id="option-picture")

    # What a subclass adds

    def begin(self) -> None:
        raise NotImplementedError

    def seat_person(self, seat: int) -> None:
        """Asks who sits there. The seat after the last adds one."""
        draft = self.draft
        named = seat < len(draft.players) and not draft.players[seat].bot
        suggestion = draft.players[seat].name if named else draft.unused_name(seat)
        dialog = TextDialog(f"Name for seat {seat + 1}", suggestion, partial(replace(draft).seat, seat), MAX_NAME)
        self.ask(dialog, partial(self.seat, seat))

    def options(self) -> Iterable[Widget]:
        for option in self.draft.game.options:
            on = option.key in self.draft.options
            yield from self.switch(option.key, option.title, option.meaning, on, partial(self.draft.switch, option))

    def option_picture(self) -> Painter:
        """It fills what room the options leave."""
        return self.artwork.sample

    def name_of(self, player: Player) -> str:
        return player.name

    def reseated(self) -> None:
        """After each change of the seats."""
        self._show_seats()

    # The screen

    def panes(self) -> Iterable[Widget]:
        self._show_seats()
        options = pane("Options", *self.options(), self._option_picture, id="options").add_class("form")
        yield Container(self._seats, Vertical(options, self._start, id="beside"), classes="panes")

    def present(self) -> None:
        self._option_picture.painter = self.option_picture()
        super().present()

    def _show_seats(self) -> None:
        game, players = self.draft.game, self.draft.players
        self._seats.set_class(len(players) <= MAX_PLAYERS // 2, "-half-empty")
        for seat, player in enumerate(players):
            about = "Seat a person here." if player.bot else "Change who it is."
            name = Entry(self.name_of(player), does=partial(self.seat_person, seat), detail=about)
            color = None
            if player.piece:
                choose = partial(self._choose_piece, seat)
                color = Entry(f"{player.piece.title()} ▼", does=choose, detail="Choose another color.")
            kind = self._bot_label(player.bot) if player.bot else "Person"
            offer = partial(self.offer, f"Seat {seat + 1}: {name.label}", self._changes(seat))
            changes = Entry(f"{kind} ▼", does=offer, detail="Person or bot; move or remove the seat.")
            self.cards[seat].show(seat, self.artwork.piece(player, seat), name, changes, color)
        person = Entry("Add a player", does=partial(self.seat_person, len(players)))
        bot = Entry("Add a bot", does=partial(self.seat, len(players), f"bot:{game.default_level}"))
        for card in self.cards[len(players) :]:
            card.show_empty(person, bot)

    # Seats

    def seat(self, seat: int, typed: str) -> None:
        """Seats a name, or `bot:LEVEL`."""
        added = seat == len(self.draft.players)
        self._edit(self.draft.seat, seat, typed)
        if added:
            self.set_focus(self.cards[seat].lower)

    def _edit(self, edit: Callable[..., None], *arguments: object) -> None:
        edit(*arguments)
        self.reseated()

    def _bot_label(self, level: str) -> str:
        return f"{level.title()} bot" if len(self.draft.game.levels) > 1 else "Bot"

    def _changes(self, seat: int) -> Sequence[Entry]:
        draft, level = self.draft, self.draft.players[seat].bot
        bots = [
            Entry(self._bot_label(each), does=partial(self.seat, seat, f"bot:{each}"), default=each == level)
            for each in draft.game.levels
        ]
        too_few = f"A game takes at least {MIN_PLAYERS} players." if len(draft.players) <= MIN_PLAYERS else ""
        return [
            Entry("Person", does=partial(self.seat_person, seat)),
            *bots,
            Entry("Move up", does=partial(self._move_up, seat), unavailable="" if seat else "It is the first seat."),
            Entry("Remove", does=partial(self._edit, draft.remove, seat), unavailable=too_few),
            Entry("Back"),
        ]

    def _move_up(self, seat: int) -> None:
        self._edit(self.draft.swap, seat - 1, seat)
        self.set_focus(self.cards[seat - 1].lower)

    def _choose_piece(self, seat: int) -> None:
        player = self.draft.players[seat]
        owners = {each.piece: each.name for each in self.draft.players if each is not player}
        pictures = []
        for piece in self.draft.game.pieces:
            swap = f"{owners[piece]} has it now, and would get the {player.piece} one." if piece in owners else ""
            give = partial(self._edit, self.draft.give_piece, seat, piece)
            entry = Entry(piece.title(), does=give, detail=swap, default=piece == player.piece)
            pictures.append((entry, self.artwork.piece(replace(player, piece=piece), seat)))
        self.ask(PictureChoice(f"Which one is {player.name}'s?", pictures), self.follow)


class LocalSetup(SetupPage):
    """At one keyboard, where the ways to play and the players' own cards or tiles are chosen too."""

    def __init__(self, launcher: Launcher, artwork: Artwork, note: str) -> None:
        super().__init__(launcher.draft, artwork, note)
        self._launcher = launcher
        self._box = launcher.game.components_file.stem  # What the game calls its components: cards or tiles.
        self._components = EntryButton(self._components_entry(), compact=True)
        self._typed_file = ""

    def begin(self) -> None:
        self._remember()
        self.open_game(self._launcher.new_game)

    def reseated(self) -> None:
        super().reseated()
        self._remember()

    def _remember(self) -> None:
        self.app.store(partial(remember_players, self.draft.game, self.draft.players))

    def options(self) -> Iterable[Widget]:
        settings = self.app.settings
        for name, way in settings.ways.items():
            change = partial(change_setting, self.app, name)
            yield from self.switch(name, way.title, way.meaning, settings.now.value(name), change)
        yield from super().options()
        yield self._components

    def option_picture(self) -> Painter:
        """Of the way to play under the cursor, or else of the first."""
        settings = self.app.settings
        if not settings.ways:
            return super().option_picture()
        name = max(settings.ways, key=lambda name: self.switches[name] is self.focused)
        return self.artwork.ways[name, settings.now.value(name)]

    # Cards or tiles of the players' own

    def _components_entry(self) -> Entry:
        file = self.draft.components_file
        label = f"{self._box.title()}: {file.name if file else 'built in'}"
        return Entry(label, does=self._ask_for_file, detail=f"Play with the {self._box} of your own box, from a file.")

    def _ask_for_file(self) -> None:
        suggestion = self._typed_file or str(self.draft.components_file or "")
        advice = f"Type the file's name, or nothing for the built-in {self._box}."
        dialog = TextDialog(f"Your own {self._box}", suggestion, lambda name: name and typed_path(name), advice=advice)
        self.ask(dialog, self._read_file)

    def _read_file(self, name: str) -> None:
        self._typed_file = name
        read = partial(self.draft.use_components, typed_path(name) if name else None)
        self.app.in_background(read, lambda _: self._components.show(self._components_entry()))
