"""A screen for long text, with the titles of its chapters beside it; and the chapters of the help and the rules."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from textual.containers import Container, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList

from engine.game import AnyGame
from tabletop_tui.session.choices import Entry
from tabletop_tui.storage.keys import DIGITS, SHARED, Keymap
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.bindings import bind
from tabletop_tui.tui.look.artwork import Artwork, Figure
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.palette import Palette
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, paragraph, prose, side_by_side, width
from tabletop_tui.tui.widgets.bars import KeyHint, KeySpot
from tabletop_tui.tui.widgets.panel import Panel

from .full_page import EntryButton, FullDialog

_STEP = 3


class Chapter(NamedTuple):
    title: str
    lines: Callable[[int], Sequence[Line]]
    """Is given the number of columns, when the chapter comes into view."""


class Bookmark(NamedTuple):
    chapter: int = 0
    row: int = 0


class Chapters(Panel[Bookmark | None]):
    """Shows the chapters one after another, from a place or else up to their end.

    Only those in view are laid out, so that the rules with all their pictures, or a log of any length, open at once.
    """

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        super().__init__()
        self._chapters = chapters
        self._laid_out = cache(lambda chapter, columns: chapters[chapter].lines(columns))

    def _lines(self, chapter: int) -> Sequence[Line]:
        return self._laid_out(chapter, self.outer_size.width)

    def lines_from(self, place: Bookmark, most: int) -> list[Line]:
        lines = list(self._lines(place.chapter)[place.row :])
        for chapter in range(place.chapter + 1, len(self._chapters)):
            if len(lines) >= most:
                break
            lines += self._lines(chapter)
        return lines[:most]

    def last_page(self) -> Bookmark:
        last = len(self._chapters) - 1
        return self.moved(Bookmark(last, len(self._lines(last))), -self.outer_size.height)

    def moved(self, place: Bookmark, rows: int) -> Bookmark:
        """So many rows on or back, but no further than the last page or the first."""
        chapter, row = place
        height = self.outer_size.height
        row += rows if rows < 0 else max(0, len(self.lines_from(place, height + rows)) - height)
        while row < 0 < chapter:
            chapter -= 1
            row += len(self._lines(chapter))
        while row >= len(self._lines(chapter)) and chapter + 1 < len(self._chapters):
            row -= len(self._lines(chapter))
            chapter += 1
        return Bookmark(chapter, max(0, row))

    def draw(self, canvas: Canvas, subject: Bookmark | None) -> None:
        canvas.lines(0, 0, self.lines_from(subject or self.last_page(), canvas.height))
        canvas.spot(0, 0, canvas.width, canvas.height // 3, KeySpot("pageup"))
        canvas.spot(0, canvas.height // 3, canvas.width, canvas.height, KeySpot("pagedown"))


class Reader(FullDialog[None]):
    BINDINGS = bind(up=f"lines({-_STEP})", down=f"lines({_STEP})", page_up="pages(-1)", page_down="pages(1)")
    BINDINGS += bind(left="turn(-1)", right="turn(1)", home="turn_to(0)", end="end")
    BINDINGS += bind("select", "help", "log", does="back")

    def __init__(self, chapters: Sequence[Chapter], title: str = "", from_end: bool = False) -> None:
        """Chapters that all have one title are only the parts of one text, which then needs no title of its own."""
        super().__init__(title or chapters[0].title)
        self._titles, self._text = [chapter.title for chapter in chapters], Chapters(chapters)
        self._frame = Vertical(self._text, classes="pane", id="text")
        self._place = None if from_end else Bookmark()
        self._contents: OptionList | None = None
        if len(set(self._titles)) > 1:
            self._contents = OptionList(*map(Content, self._titles), id="contents")
            self._contents.border_title = "Contents"
            self._contents.can_focus = False  # The arrows belong to the text, and the list follows it.
            # A narrow window has no room for the list, and opens it from a button.
            self._opener = EntryButton(Entry("Contents ▼", does=self._offer_contents), compact=True, id="open-contents")
            self._opener.can_focus = False
        self.back_button.can_focus = False

    def panes(self) -> Iterable[Widget]:
        yield Container(*([self._contents, self._opener] if self._contents else []), self._frame, classes="panes")

    def present(self) -> None:
        super().present()
        self.put(self._text, self._place)
        if self._contents and self._place:
            self._contents.highlighted = self._place.chapter
        if self._text.outer_size:
            place = self._here
            more = [arrow for arrow, step in (("▲", -1), ("▼", 1)) if self._text.moved(place, step) != place]
            if (subtitle := " ".join(["more", *more]) if more else None) != self._frame.border_subtitle:
                self._frame.border_subtitle = subtitle

    def key_hints(self) -> Sequence[KeyHint]:
        turning = [("left", "part before"), ("right", "next part")] if self._contents else []
        paging = [("pageup", "up"), ("pagedown", "down")] if self.app.narrow else [("up or down", "scroll"), *turning]
        return [("select", "close"), *paging]

    @property
    def _here(self) -> Bookmark:
        return self._place or self._text.last_page()

    def action_lines(self, rows: int) -> None:
        self._place = self._text.moved(self._here, rows)

    def action_pages(self, pages: int) -> None:
        self.action_lines(pages * max(1, self._text.outer_size.height - 2))

    def action_turn_to(self, chapter: int) -> None:
        self._place = Bookmark(chapter)

    def action_end(self) -> None:
        self._place = self._text.last_page()

    def action_turn(self, step: int) -> None:
        if self._contents:
            self.action_turn_to((self._here.chapter + step) % self._contents.option_count)
        else:
            self.action_pages(step)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_turn_to(event.option_index)

    def _offer_contents(self) -> None:
        turns = [
            Entry(title, does=partial(self.action_turn_to, at), default=at == self._here.chapter)
            for at, title in enumerate(self._titles)
        ]
        self.offer("Contents", turns)


# The help and the rules

_INTRO = "Arrows and Enter reach everything, and so does the mouse. The rest are shortcuts."
_TERMINALS = (
    "To select text, hold Shift as you drag (Option in iTerm2, Fn in the Mac's Terminal).",
    "Ctrl+L repaints. If lines look broken or cut off, start with --ascii.",
)
_KEY_COLUMNS = 36
_TEXT_COLUMNS = range(38, 91)
"""The widths that text is easily read at."""


def headed(title: str, lines: Callable[[int], Sequence[Line]]) -> Chapter:
    """A chapter that begins with its title, on a rule."""

    def with_heading(columns: int) -> list[Line]:
        words = Span(f"{title} ", "accent", BOLD)
        return [[words, Span("─" * (columns - width([words])), "line", ART)], [], *lines(columns), []]

    return Chapter(title, with_heading)


def _keys(keymap: Keymap, columns: int) -> list[Line]:
    named = [*keymap.own, *SHARED]
    keys = [(keymap.label(name) or "no key", keymap.actions[name].meaning) for name in named]
    digits = "".join(map(keymap.label, DIGITS))
    keys.append(("0-9" if digits == "".join(DIGITS) else digits, "Choose by number"))
    rows: list[Line] = [[Span(f"{key:>6}  ", "accent", BOLD), Span(meaning)] for key, meaning in keys]
    if columns >= 2 * _KEY_COLUMNS:
        half = (len(rows) + 1) // 2
        rows = side_by_side(rows[:half], rows[half:], min(columns // 2, _KEY_COLUMNS + 8))
    return [*paragraph(_INTRO, columns), [], *rows, [], *prose(_TERMINALS, columns, "dim")]


def _rules_text(paragraphs: Sequence[str], columns: int) -> list[Line]:
    lines: list[Line] = []
    for text, following in pairwise([*paragraphs, ""]):
        lines += paragraph(text, min(columns, _TEXT_COLUMNS[-1]))
        if following and not (text.startswith("- ") and following.startswith("- ")):
            lines.append([])
    return lines


def _drawn(figure: Figure, palette: Palette, columns: int) -> list[Line]:
    canvas = Canvas.suiting(palette, min(columns, figure.columns), figure.rows)
    figure.painter(canvas)
    return [*canvas.as_lines(), *paragraph(figure.caption, canvas.width, "dim")]


def _section(paragraphs: Sequence[str], figure: Figure | None, palette: Palette, columns: int) -> list[Line]:
    """The picture stands beside the text where there is room for both, and else above it."""
    if not figure:
        return _rules_text(paragraphs, columns)
    picture, beside = _drawn(figure, palette, columns), min(columns - figure.columns - 3, _TEXT_COLUMNS[-1])
    if beside in _TEXT_COLUMNS:
        return side_by_side(_rules_text(paragraphs, beside), picture, beside + 3)
    return [*picture, [], *_rules_text(paragraphs, columns)]


def _rules_chapters(game: AnyGame, artwork: Artwork, palette: Palette) -> list[Chapter]:
    return [
        headed(title, partial(_section, text, artwork.figures.get(title), palette))
        for title, text in game.rule_sections().items()
    ]


def keys_chapter(keymap: Keymap) -> Chapter:
    return headed("Keys", partial(_keys, keymap))


def help_reader(app: BaseApp, game: AnyGame, legend: Callable[[int], Sequence[Line]] | None = None) -> Reader:
    board = [headed("Reading the screen", legend)] if legend else []
    rules = _rules_chapters(game, app.ARTWORK, app.palette)
    return Reader([keys_chapter(app.keymap), *board, *rules], "Help and rules")


def rules_reader(app: BaseApp, game: AnyGame, artwork: Artwork) -> Reader:
    return Reader([*_rules_chapters(game, artwork, app.palette), keys_chapter(app.keymap)], "Rules")
