"""The base of both screens: panels at set places, modals over them, and the status and key lines."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from textual import events
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from engine.game import Refusal
from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.keyboard import Press
from tabletop_tui.tui.look.text import PLAIN, Line, tinted, wrap
from tabletop_tui.tui.widgets.bars import KeyHint, KeyLine, StatusLine, TooSmall
from tabletop_tui.tui.widgets.choice import Choice
from tabletop_tui.tui.widgets.modal import Modal
from tabletop_tui.tui.widgets.panel import HIDDEN, Panel, as_strip

if TYPE_CHECKING:
    from tabletop_tui.tui.app import TabletopApp

SMALLEST = Size(80, 24)
LARGEST = Size(180, 56)
"""A larger window gets a margin."""


class _AsPlaced(Layout):
    """Each panel where it says, which takes a small part of the time of a layout from CSS."""

    def arrange(self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        # Textual repaints a widget whose place from the end of this list changes, so modals come first.
        shown = [panel for panel in children if isinstance(panel, Panel) and panel.area]
        shown.sort(key=lambda panel: not isinstance(panel, Modal))
        return [WidgetPlacement(panel.area, NULL_OFFSET, NULL_SPACING, panel, _depth(panel)) for panel in shown]


def _depth(panel: Panel[Any]) -> int:
    return 3 if isinstance(panel, TooSmall | StatusLine) else 2 if isinstance(panel, Modal) else 1


class Page(Screen[None], inherit_css=False, inherit_bindings=False):
    suggested: Any = None
    """A move that the menus point to."""
    leaves_a_row = False
    """Whether even the smallest window has a row free for a long status."""

    def __init__(self, app: "TabletopApp") -> None:
        super().__init__()
        self.tabletop = app
        self.modals: list[Modal] = []
        self.notice = ""
        self.dock = HIDDEN
        """Where a modal opens that must leave the board in view."""
        self._window = app.size
        self._status, self._key_line, self._too_small = StatusLine(), KeyLine(), TooSmall()
        self._as_placed = _AsPlaced()
        self._composed = self._ended = self._interrupted = False

    # What a page adds

    def panels(self) -> Iterable[Panel[Any]]:
        raise NotImplementedError

    def present(self, room: Region) -> None:
        """Places each panel in the room above the status line, and shows it its subject."""
        raise NotImplementedError

    def begin(self) -> None:
        """Called once, before it is first drawn."""

    def end(self) -> None:
        self._ended = True

    def press(self, press: Press) -> None:
        """A key that no modal took."""

    def clicked(self, meaning: object) -> None:
        """A click on a panel's spot, with no modal open."""

    def wanted(self) -> str:
        return ""

    def key_hints(self) -> Sequence[KeyHint]:
        return []

    def caption(self, entry: Entry) -> Line:
        return tinted(entry.label)

    def detail(self, entry: Entry) -> str:
        return entry.detail

    def make(self, move: Any) -> None:
        raise NotImplementedError

    def open_help(self) -> None:
        from .help import help_reader

        self.open(help_reader(self.tabletop, self.legend))

    def legend(self, columns: int) -> Sequence[Line]:
        """How to read the board."""
        return []

    def open_menu(self) -> None:
        raise NotImplementedError

    def quit(self) -> None:
        self.tabletop.exit()

    # Drawing

    @property
    def layout(self) -> Layout:
        return self._as_placed

    def compose(self) -> Iterable[Widget]:
        self._window = self.tabletop.size
        self.redraw()
        self._composed = True
        return self.everything()

    def everything(self) -> list[Panel[Any]]:
        return [*self.panels(), *self.modals, self._key_line, self._status, self._too_small]

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        # Mounting a modal asks for a layout, which itself repaints whatever has moved.
        return super().refresh(*regions, repaint=repaint and not layout, layout=layout, recompose=recompose)

    def on_resize(self, event: events.Resize) -> None:
        self._window = event.size
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        return [as_strip([(" ", "text", "ground", PLAIN)] * crop.width, self.tabletop.palette)] * crop.height

    @property
    def cramped(self) -> bool:
        return self._window.width < SMALLEST.width or self._window.height < SMALLEST.height

    def put(self, panel: Panel[Any], area: Region, subject: object) -> None:
        panel.place(area)
        panel.show(subject, self.tabletop.palette)

    def redraw(self) -> None:
        if self._ended:
            return
        self.put(self._too_small, self._window.region if self.cramped else HIDDEN, SMALLEST)
        if self.cramped:
            for panel in (*self.panels(), *self.modals, self._status, self._key_line):
                panel.place(HIDDEN)
            return
        width, height = min(self._window.width, LARGEST.width), min(self._window.height, LARGEST.height)
        whole = Region((self._window.width - width) // 2, (self._window.height - height) // 2, width, height)
        roomy = height > SMALLEST.height
        room = whole.shrink((0, 0, 2 + roomy, 0))
        self.present(room)
        top = self.modal
        for modal in self.modals:
            if modal is top:
                area = modal.fit(room.shrink((1, 0, 0, 0)), self.dock)
                self.put(modal, area, modal.subject())
            else:
                modal.place(HIDDEN)
        text = self.notice or (top.wanted() if top else "") or self.wanted()
        rows = min(5, len(wrap(text, width - 1)))
        # Rather than hide any of the game, a status that finds no free row borrows the key line's.
        borrows = rows > 1 + (roomy or self.leaves_a_row)
        status = Region(whole.x, whole.bottom - (not borrows) - rows, width, rows)
        self.put(self._status, status, (text, "warn" if self.notice else "text"))
        self.put(
            self._key_line, HIDDEN if borrows else Region(whole.x, whole.bottom - 1, width, 1), self._labeled_keys()
        )

    def _labeled_keys(self) -> list[tuple[str, str, str]]:
        keymap, top = self.tabletop.keymap, self.modal
        hints = [*(top.key_hints() if top else self.key_hints())]
        if not (top and top.typing):
            hints += [("help", "help"), ("menu", "menu")]
        arrows = "/".join(keymap.label(action) for action in ("left", "up", "down", "right"))
        labels = {"arrows": "Arrows" if arrows == "Left/Up/Down/Right" else arrows}
        return [
            (action, keymap.label(action) if action in keymap.keys else labels.get(action, action), does)
            for action, does in hints
        ]

    def restyle(self) -> None:
        self.tabletop.apply_settings()
        self.refresh()

    def tell(self, notice: str) -> None:
        self.notice = notice or self.notice

    # Modals

    @property
    def modal(self) -> Modal | None:
        return self.modals[-1] if self.modals else None

    def open(self, modal: Modal, at: int | None = None) -> None:
        modal.page = self
        self.modals.insert(len(self.modals) if at is None else at, modal)
        if isinstance(modal, Choice):
            modal.index = next(
                (index for index, entry in enumerate(modal.entries) if self.suggests(entry)), modal.index
            )
        if self._composed:
            self.mount(modal)

    def close(self, modal: Modal) -> None:
        if modal in self.modals:
            self.modals.remove(modal)
            modal.place(HIDDEN)
            if self._composed:
                # Later, so that the page is repainted first.
                self.call_after_refresh(modal.remove)
            if isinstance(self.modal, Choice):
                self.modal.reload()

    def suggests(self, entry: Entry) -> bool:
        return self.suggested is not None and self.suggested in entry.moves()

    def submenu(self, entry: Entry) -> Modal:
        top = self.modal
        return Choice(entry.label, entry.children, entry.question, docked=top.docked if top else True)

    def follow(self, entry: Entry) -> None:
        if entry.children:
            self.open(self.submenu(entry))
        elif entry.goes_back:
            if self.modal:
                self.close(self.modal)
        elif entry.does:
            while self.modal and not self.modal.sticky:
                self.close(self.modal)
            try:
                entry.does()
            finally:
                for modal in self.modals:
                    if isinstance(modal, Choice):
                        modal.reload()
        else:
            self.make(entry.move)

    # Input

    def attempt(self, action: Callable[[], object]) -> None:
        """Does it, shows any refusal, and brings the screen up to date."""
        try:
            action()
        except Refusal as refusal:
            self.notice = str(refusal)
        self.redraw()

    def handle(self, press: Press) -> None:
        self.notice = ""
        self.attempt(partial(self.dispatch, press))

    def dispatch(self, press: Press) -> None:
        top = self.modal
        again, self._interrupted = self._interrupted, press.key == "ctrl+c"
        if self._interrupted:
            self.quit() if again else self.open_menu()
        elif self.cramped or (press.key == "paste" and not (top and top.typing)) or (top and top.press(press)):
            pass
        elif press.action == "help":
            self.open_help()
        elif press.action == "menu":
            self.open_menu()
        else:
            self.press(press)

    def click(self, x: int, y: int) -> None:
        panels: list[Panel[Any]] = [self._key_line, *self.modals[-1:], *self.panels()]
        under = next((panel for panel in panels if panel.area.contains(x, y)), None)
        meaning = under.canvas.meaning_at(x - under.area.x, y - under.area.y) if under else None
        if isinstance(meaning, Press):
            self.handle(meaning)
        else:
            self.notice = ""
            self.attempt(partial(self.dispatch_click, meaning, under is self.modal))

    def dispatch_click(self, meaning: object, inside_modal: bool) -> None:
        top = self.modal
        if isinstance(top, Choice) and top.closable and not top.sticky and not inside_modal:
            self.close(top)
        elif top:
            top.clicked(meaning)
        else:
            self.clicked(meaning)
