"""What the header says: whose turn it is, their actions, and the track."""

from engine.chameleon.state import ACTIONS
from engine.chameleon.view import View
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span

from . import art

_WANTED = {"scare": "where do they flee?", "vote": "finish early?", "last chance": "last chance"}


def turn(view: View, name: str) -> Line:
    who = [*art.color_card(view.me.colors), Span(name, "text", BOLD)]
    if view.decision in _WANTED:
        return [*who, Span(f": {_WANTED[view.decision]}", "warn", BOLD)]
    spent = max(0, ACTIONS - view.actions)
    return [
        *who,
        Span(" to play  ", "text"),
        Span("actions ", "dim"),
        Span("●" * view.actions, "accent", BOLD),
        Span("○" * spent, "dim"),
    ]


def track(view: View, columns: int) -> Line:
    reached = min(view.track, view.goal)
    filled = -(-reached * columns // view.goal)
    bar = [Span("█" * filled, "accent", ART), Span("░" * (columns - filled), "line", ART)]
    return [Span("track ", "dim"), *bar, Span(f" {reached}/{view.goal}", "text", BOLD)]
