"""Chameleon's prompts."""

from collections.abc import Sequence

from chameleon_tui.menus import Menus, only
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon import words
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.view import View
from engine.words import count, listed
from tabletop_tui.plain.voice import Voice
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate

from .actions import ACTIONS, phrase
from .questions import QUESTIONS
from .rewording import reword


class ChameleonVoice(Voice):
    questions = QUESTIONS
    actions = ACTIONS
    welcome = (
        "Spaces 1 to 12 ring the board like a clock, 13 to 18 lie inside them, and 19 is the center.\n"
        "Type moves for what you can do, near for what is around you, map for the numbering, or help."
    )

    def prompt(self, now: AnyUpdate) -> str:
        view: View = now.view
        name, me = now.names[now.actor or 0], view.me
        match view.decision:
            case "scare":
                several = len(scared_bugs(view, view.scare or 0)) > 1
                return f"{name}, the {'bugs flee' if several else 'bug flees'} to"
            case "peek":
                choice = "keep or discard" if m.Keep() in now.moves else "discard"
                return f"{name}, {choice} {words.color_name(view.peeked or ())}"
            case "wait":
                return f"{name}, wait for a color, or stop"
            case "vote":
                return f"{name}, finish early, yes or no"
            case "last chance":
                return f"{name}, last chance"
        left = count(view.actions, "action") if view.actions else "end when ready"
        return f"{name}, {words.color_name(me.colors)} on {me.space}, {left}"

    def briefing(self, now: AnyUpdate) -> Sequence[str]:
        view: View = now.view
        if view.scare:
            together = [move.to for move in only(now.moves, m.FleeAll)]
            places = sorted(set(together or [move.to for move in only(now.moves, m.Flee)]))
            bugs = words.bugs_name(scared_bugs(view, view.scare))
            return [f"Send {bugs} from {view.scare} to {listed(places, 'or')}."]
        if note := words.peek_note(view):
            return [note]
        lines = []
        drew = any(isinstance(event, e.Drew) for event in now.events)
        if drew and now.shared and len(view.me.tableau) == view.me.cards == 1:  # A player's first card.
            lines.append("Type hand to see it, once the others look away.")
        if view.ending and isinstance(now.events[-1] if now.events else None, e.TurnBegan):
            lines.append("You may still place, trade and play Wilds on your objectives. Then type end.")
        if eats := only(now.moves, m.Eat):
            lines.append(f"You can eat {listed(dict.fromkeys(move.color for move in eats), 'or')}.")
        return lines

    def menu(self, now: AnyUpdate) -> Sequence[Entry]:
        return Menus(now.view, now.moves, now.names).everything()

    def phrase(self, move: m.Move) -> str:
        return phrase(move)

    def reword(self, words: list[str], now: AnyUpdate) -> list[str]:
        return reword(words, now.view.decision if now.actor is not None else "over")
