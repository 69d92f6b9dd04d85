"""Chameleon's prompts."""

from collections.abc import Sequence

from engine.chameleon import moves as m
from engine.chameleon import words
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.view import View
from engine.words import count, listed
from tabletop_tui.menu import Entry
from tabletop_tui.plain.voice import Voice
from tabletop_tui.seats.seat import AnyUpdate

from ..menus import Menus, only
from .actions import ACTIONS, phrase
from .questions import MAP, QUESTIONS


class ChameleonVoice(Voice):
    questions = QUESTIONS
    actions = ACTIONS
    welcome = (
        "Spaces 1 to 12 ring the board like a clock, 13 to 18 lie inside them, and 19 is the center.\n"
        "Type moves for what you can do, near for what is around you, or help."
    )

    def __init__(self) -> None:
        self.topics = {"map": MAP}

    def prompt(self, now: AnyUpdate) -> str:
        view: View = now.view
        name, me = now.names[now.actor or 0], view.me
        match view.decision:
            case "scare":
                return f"{name}, where to flee"
            case "peek":
                choice = "keep or discard" if m.Keep() in now.moves else "discard"
                return f"{name}, {choice} {words.color_name(view.peeked or ())}"
            case "wait":
                return f"{name}, wait for a color, or stop"
            case "vote":
                return f"{name}, finish early, yes or no"
            case "last chance":
                return f"{name}, last chance"
        return f"{name}, {words.color_name(me.colors)} on {me.space}, {count(view.actions, 'action')}"

    def briefing(self, now: AnyUpdate) -> Sequence[str]:
        view: View = now.view
        if view.scare:
            together = [move.to for move in only(now.moves, m.FleeAll)]
            places = sorted(set(together or [move.to for move in only(now.moves, m.Flee)]))
            bugs = words.bugs_name(scared_bugs(view, view.scare))
            return [f"Send {bugs} from {view.scare} to {listed(places, 'or')}. Type flee and the space."]
        if view.peeked and m.Keep() not in now.moves:
            return ["The snake on your space would see you in that color, so it must be discarded."]
        if eats := only(now.moves, m.Eat):
            return [f"You can eat {listed(dict.fromkeys(move.color for move in eats), 'or')}."]
        return []

    def menu(self, now: AnyUpdate) -> Sequence[Entry]:
        return Menus(now.view, now.moves, now.names).everything()

    def phrase(self, move: m.Move) -> str:
        return phrase(move)

    def reword(self, words: list[str]) -> list[str]:
        """`play wild red`, `move the red snake to 3`, `move bug red 3 4`."""
        if words[:1] == ["play"]:
            words = words[1:] or ["hand"]
        if words[:1] == ["move"]:
            for piece in ("snake", "bug"):
                if piece in words:
                    return [piece, *words[1:]]
        return words
