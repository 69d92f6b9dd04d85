"""Modal screens, which leave the page in view and are typed by their answer."""

from collections.abc import Iterable
from typing import ClassVar, Self, TypeVar, cast

from textual.binding import BindingType
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget

from tabletop_tui.session.choices import Entry
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.widgets.menu import Choices

from .page import Page

T = TypeVar("T")


class Dialog(Page[T], ModalScreen[T], inherit_bindings=False):
    """Its answer is None if it is cancelled."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("back"), bind("help", "page('help')"), bind("menu", "page('menu')")]

    def __init__(self) -> None:
        super().__init__()
        self._behind: list[Strip] = []
        self._withdrawn = False

    def answer(self, answer: T | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    def withdraw(self) -> None:
        """Closes it unanswered: now, or as soon as what lies over it has closed."""
        self._withdrawn = True
        self.answer()

    def on_screen_resume(self) -> None:
        if self._withdrawn:
            self.answer()

    def action_back(self) -> None:
        self.answer()

    async def action_page(self, action: str) -> None:
        await self.app.run_action(action, self.app.page)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        if not layout:
            self._behind = []
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The page, without any dialog between it and this one."""
        page = cast("Page[None]", self.app.page)
        if page.outer_size != self.outer_size:
            return super().render_lines(crop)
        if len(self._behind) != self.outer_size.height or self._behind[0].cell_length != self.outer_size.width:
            self._behind = page.composited()
        return [strip.crop(crop.x, crop.right) for strip in self._behind[crop.y : crop.bottom]]


class MenuDialog(Dialog[Entry]):
    """Answers with the entry that was chosen. While its first list is sticky, it carries out entries itself."""

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.menu.stack = [choices]

    def body(self) -> Iterable[Widget]:
        yield self.menu

    def follow(self, entry: Entry) -> None:
        if entry.children or entry.goes_back or self.menu.stack[0].sticky:
            super().follow(entry)
        else:
            self.guarded(lambda: self.answer(entry))

    def on_menu_closed(self) -> None:
        self.answer()

    def clicked(self, meaning: object) -> None:
        if self.menu.top and not self.menu.top.sticky:
            self.menu.back()
