"""Chameleon's prompts."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from chameleon_tui.menus import Menus, only
from chameleon_tui.recap import last_wait
from engine.chameleon import events as e
from engine.chameleon import moves as m
from engine.chameleon import words
from engine.chameleon.board import members
from engine.chameleon.counting import odds_words
from engine.chameleon.food_chain import resting_places, scared_bugs
from engine.chameleon.preview import effects, moves_in, steps, view_after
from engine.chameleon.refusals import why_not
from engine.chameleon.view import View
from engine.game import Refusal
from engine.words import count, listed, spoken
from tabletop_tui.plain.grammar import Wording
from tabletop_tui.plain.grammar.english import rewritten, words_in
from tabletop_tui.plain.voice import IN_PRIVATE, Voice
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate
from tabletop_tui.storage.settings import Settings

from . import telling
from .actions import MOVES, chosen, phrase
from .players import flight_words
from .questions import QUESTIONS, puzzle
from .wording import wording
from .wording.orders import FEEDING


def _took_an_offer(now: AnyUpdate) -> bool:
    fed = next((event for event in now.events if isinstance(event, e.Fed)), None)
    return bool(fed and fed.seat == now.actor and fed.claim and fed.claim.filled == 1)


def _renumbering(before: View, view: View) -> list[str]:
    """By ear nothing shows that the offers close up when one is taken, and to take the wrong one cannot be undone."""
    offers = enumerate(zip(before.objective_offers, view.objective_offers, strict=False), 1)
    first, last = next((number for number, (was, card) in offers if was != card), 0), len(view.objective_offers)
    if first == last:
        return [f"Offer {last + 1} is now {last}."] if last else []
    return [f"Offers {first + 1} to {last + 1} are now {first} to {last}."] if first else []


class ChameleonVoice(Voice):
    questions = QUESTIONS
    actions = MOVES
    welcome = (
        "Spaces 1 to 12 ring the board like a clock, 13 to 18 lie inside them, and 19 is the center.\n"
        "Type moves for what you can do, food for what you can eat, recap for every change, or help."
    )

    def prompt(self, now: AnyUpdate, heard: Sequence[AnyUpdate]) -> str:
        view: View = now.view
        name, me = now.names[now.actor or 0], view.me
        match view.decision:
            case "scare":
                several = len(scared_bugs(view, view.scare or 0)) > 1
                return f"{name}, say where the {'bugs flee' if several else 'bug flees'}"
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
        known = next((then.view.me for then in heard if then.view.decision == "turn" and then.actor == now.actor), None)
        changed = [] if known and known.colors == me.colors else [words.color_name(me.colors)]
        changed += [] if known and known.space == me.space else [f"on {me.space}"]
        return ", ".join(filter(None, [name, " ".join(changed), left]))

    def tell(self, now: AnyUpdate, log: Sequence[e.Event], settings: Settings) -> Sequence[str]:
        if settings.verbose:
            return [telling.in_full(event, now.names) for event in now.events]
        return telling.briefly(now, log)

    def recap(self, now: AnyUpdate, log: Sequence[e.Event], with_own: bool) -> Sequence[str]:
        if with_own:
            return telling.since(now, log) + telling.this_turn(now, log)
        return telling.since(now, log, ["Nobody else has moved yet."])

    def briefing(self, before: AnyUpdate | None, now: AnyUpdate) -> Sequence[str]:
        view: View = now.view
        if now.actor is None:
            return ["To take the proposal back, type withdraw."] if m.Withdraw() in now.moves else []
        if note := words.peek_note(view):
            return [note]
        lines = []
        this_turn = takewhile(lambda event: not isinstance(event, e.TurnBegan), reversed(now.events))
        drew = any(isinstance(event, e.Drew) for event in this_turn)
        if drew and now.shared and len(view.me.tableau) == view.me.cards == 1:  # A player's first card.
            lines.append(f"Type hand to hear it, {IN_PRIVATE}.")
        if view.ending and isinstance(now.events[-1] if now.events else None, e.TurnBegan):
            left = "You may still place, trade and play Wilds on your objectives. Then type end."
            lines.append(left if view.me.open_claims else "You have no objective to finish. Type end.")
        if before and _took_an_offer(now):
            lines += _renumbering(before.view, view)
        return lines

    def choices(self, now: AnyUpdate) -> Sequence[str]:
        if now.view.scare and now.actor is not None:
            return [flight_words(now)]
        food = dict.fromkeys(move.color for move in only(now.moves, m.Eat))
        return [f"You can eat {listed(food, 'or')}."] if food else []

    def named(self, now: AnyUpdate, words: Sequence[str], entries: Sequence[Entry]) -> Entry | None:
        if " ".join(words) in ("finish", "save", "keep"):  # Alone these are commands, and no places for a bug.
            return None
        return chosen(rewritten(" ".join(words), wording(now).spellings, FEEDING).split(), entries, now.view)

    def outdates(self, now: AnyUpdate, step: str) -> bool:
        return _took_an_offer(now) and bool(
            re.search(r"offer( number)? \d|(first|second|third|fourth) o", " ".join(words_in(step)))
        )

    def position(self, now: AnyUpdate) -> Sequence[str]:
        return puzzle(now)

    def outlook(self, now: AnyUpdate, move: m.Move) -> str:
        if isinstance(move, m.Peek):
            return f"It takes an action, and you may discard the card. {odds_words(now.view)}"
        if move.from_hand and now.view.seat is None:  # Its effects would be worked out from a view without the card.
            return ""
        cost = f"It takes {count(len(move.via) + 1, 'action')}. " if isinstance(move, m.Walk) else ""
        then, told = view_after(now.view, move), spoken(effects(now.view, move, now.names))
        if then.scare and not now.view.scare:
            bug = scared_bugs(then, then.scare)[0]
            refuges = members(resting_places(then, then.scare, bug))
            return f"{cost}{told} The {bug} bug could flee to {listed(refuges, 'or')}."
        return f"{cost}Scares nothing. {told}" if isinstance(move, m.Walk | m.ChangeColor) else told

    def after(self, now: AnyUpdate, move: m.Move) -> AnyUpdate:
        if reason := why_not(now.view, move, now.names):
            raise Refusal(reason)
        [(before, _, view)] = steps(now.view, [move])
        return now if view == before else replace(now, view=view, moves=moves_in(view), events=[])

    def interrupted(self, now: AnyUpdate) -> bool:
        return now.actor is not None and bool(now.view.scare)

    def menu(self, now: AnyUpdate, log: Sequence[e.Event]) -> Sequence[Entry]:
        return Menus(now.view, now.moves, now.names, last_wait(log, now.view.active)).everything()

    def phrase(self, move: m.Move) -> str:
        return phrase(move)

    def wording(self, now: AnyUpdate) -> Wording:
        return wording(now)
