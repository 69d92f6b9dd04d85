"""Textual's own widgets, with no subclass, in every palette."""

from contextlib import asynccontextmanager

from textual import widgets
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll

from tabletop_tui.storage.settings import SettingsFile
from tabletop_tui.tui.base_app import BaseApp
from tabletop_tui.tui.look.palette import Palette, rgb
from tabletop_tui.tui.look.roles import styled
from tabletop_tui.tui.look.text import Span
from tabletop_tui.tui.look.themes import THEMES
from tabletop_tui.tui.screens.page import Page

from .sitting import PLUGINS, Sitting
from .vision import contrast

WORDS = ("label", "[b]Ana[/]", "button", "off", "radio", "typed", "option", "cell", "heading", "tab", "picked", "row")


class Gallery(Page):
    DEFAULT_CSS = "Gallery Grid { grid-size: 4 4; height: 28; }"

    def body(self):
        table, tree, bar = widgets.DataTable(), widgets.Tree("branch"), widgets.ProgressBar(10, show_eta=False)
        table.add_column("name")
        table.add_rows([["cell"]] * 20)
        tree.root.add_leaf("leaf")
        bar.advance(4)
        yield Grid(
            Vertical(widgets.Label("label"), widgets.Label(styled([Span("[b]Ana[/]", "orange")])), widgets.Rule()),
            Vertical(widgets.Button("button"), widgets.Button("primary", "primary")),
            Vertical(widgets.Checkbox("on", True), widgets.Checkbox("off")),
            Horizontal(widgets.Switch(True), widgets.Switch()),
            widgets.RadioSet(widgets.RadioButton("radio", True), "other"),
            widgets.Input("typed"),
            widgets.OptionList(*["option"] * 20),
            table,
            widgets.Markdown("## heading\n- **bold** and `code`"),
            widgets.Tabs("tab", "second"),
            widgets.Select([("picked", 1)], allow_blank=False),
            tree,
            widgets.Collapsible(widgets.Label("inside"), title="folded"),
            VerticalScroll(widgets.Static("row\n" * 30)),
            bar,
        )


class GalleryApp(BaseApp):
    def get_default_screen(self):
        return Gallery()


@asynccontextmanager
async def gallery(theme, ascii_only=False):
    app = GalleryApp(SettingsFile.load(PLUGINS["lizard"]).with_flags(theme, ascii_only, False, True))
    async with app.run_test(size=(100, 30)) as pilot:
        s = Sitting(app, pilot)
        await s.until(lambda: all(word in s.text for word in WORDS))
        yield s


def shade(codes):
    """Of the codes that set a color in true color."""
    return tuple(map(int, codes.split(";")[2:]))


async def test_stock_widgets_follow_the_theme_as_it_changes_and_stay_legible(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    async with gallery("dark") as s:
        for theme in THEMES:
            s.app.settings.apply("theme", theme)
            s.app.apply_settings()
            await s.settle()
            own = set(map(rgb, Palette(theme, 2**24).shades.values()))
            for glyph, pen in {cell for row in s.cells for cell in row}:
                assert {shade(pen.ink), shade(pen.ground)} <= own, (theme, glyph)
                assert not glyph.isalnum() or contrast(shade(pen.ink), shade(pen.ground)) >= 4.5, (theme, glyph)


async def test_on_a_console_stock_widgets_use_16_colors_and_its_font(monkeypatch):
    monkeypatch.setenv("TERM", "linux")
    async with gallery("dark") as s:
        assert all(pen.ink.isdigit() and pen.ground.isdigit() for row in s.cells for _, pen in row)
        assert {glyph for glyph in s.text if not glyph.encode("cp437", "ignore")} <= set("•►▼")


async def test_with_no_color_and_in_ascii_every_state_and_scrollbar_can_be_seen(snapshot):
    async with gallery("monochrome", ascii_only=True) as s:
        assert s.text.isascii()
        assert not any(pen.ink or pen.ground for row in s.cells for _, pen in row)
        assert "[X] on" in s.text and "[ ] off" in s.text
        assert s.text == snapshot
