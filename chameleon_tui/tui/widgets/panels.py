"""The panels beside the board: the players, the objectives, the hand and the decks, and the tabs that switch them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from chameleon_tui.tui import art
from chameleon_tui.tui.scene import Situation
from chameleon_tui.tui.sprites import BUGS
from engine.chameleon import counting
from engine.chameleon.cards import Achievement, Claim, Objective, in_rainbow_order
from engine.chameleon.view import ChameleonView
from engine.chameleon.words import card_effect
from engine.words import count
from tabletop_tui.tui.look.canvas import Canvas
from tabletop_tui.tui.look.text import ART, BOLD, Line, Span, glyphs, joined, paragraph, tags, width
from tabletop_tui.tui.widgets.bars import KeySpot
from tabletop_tui.tui.widgets.panel import Panel

from .spots import Card, ObjectiveOnOffer, OwnObjective, PlayerSpot, Tab

_BEETLES = {3: BUGS["large"], 2: BUGS["medium"]}
"""By their rows."""
_PITCH = 6
_DECK_LABEL_COLUMNS = 9


# The players


def _needs(me: ChameleonView, columns: int) -> Line:
    """Each objective's next bug, and a warning if that would complete it. With room, the bugs after it too."""
    lefts = [claim.left for _, claim in me.open_claims]
    warnings = [[Span("!", "warn", BOLD)] if len(left) == 1 else [] for left in lefts]
    forms = (
        [[*art.bug(left[0]), *(Span(bug[0], bug, ART) for bug in left[1:])] for left in lefts],
        [art.bug(left[0]) for left in lefts],
        [art.packed(left[:1]) for left in lefts],
    )
    lines = (joined([*piece, *warning] for piece, warning in zip(form, warnings, strict=True)) for form in forms)
    return next((line for line in lines if width(line) <= columns), art.packed(me.needs)) or [Span(" -", "dim")]


class Players(Panel[Situation]):
    """Where there is room, each figure has its unit, since on a phone the tabs cover the heading."""

    def draw(self, canvas: Canvas, subject: Situation) -> None:
        wide, units = canvas.width >= 56, canvas.width >= 43
        stash = canvas.width - (16 if wide else 5)
        cards = stash - (9 if units else 5)
        points = cards - (8 if units else 4)
        needs = points - max(6, (points - 14) * 2 // 3)
        canvas.heading("Players")
        canvas.put(needs - 1, 0, " needs ", "dim")
        canvas.put(stash - 1, 0, " stash ", "dim")
        if not units:
            canvas.put(points - 1, 0, " pts hand", "dim")
        now, view = subject.now, subject.view
        names, initials = tags(now.names, needs - 5), art.initials(now.names)
        for seat, me in enumerate(view.chameleons):
            y, away = 1 + seat, now.presence(seat) == "away"
            canvas.spot(0, y, canvas.width, 1, PlayerSpot(seat))
            if seat == view.active and not now.result:
                canvas.fill(0, y, canvas.width, 1, "bar")
                canvas.put(0, y, "►", "accent", BOLD)
            canvas.line(1, y, art.letters(me.colors))
            end = canvas.line(4, y, _name(names[seat], initials[seat]), needs - 1)
            canvas.line(needs, y, _needs(me, points - needs - (1 if me.score < -9 else 0)), points)
            canvas.line(points, y, [Span(f"{me.score:>3}", "text", BOLD), Span(" pt" if units else "", "dim")])
            canvas.put(cards, y, count(me.cards, "card") if units else f"{me.cards:>3}", "dim")
            canvas.line(stash, y, art.row(in_rainbow_order(me.stash), canvas.width - stash if wide else 0))
            note = [Span("away", "warn") if away else Span(now.players[seat].bot or "", "dim")]
            if end + width(note) + 1 < needs:
                canvas.line(end + 1, y, note)
            elif away:
                canvas.put(cards, y, "away".ljust(stash - cards), "warn")


def _name(name: str, initial: str) -> Line:
    """Where two share an initial, the second letter that tells them apart on the board stands out."""
    at = name.lower().find(initial[1:].lower(), 1) if initial[1:] else -1
    if at < 0:
        return [Span(name, "text", BOLD)]
    return [
        Span(name[0], "accent", BOLD),
        Span(name[1:at], "text", BOLD),
        Span(name[at], "accent", BOLD),
        Span(name[at + 1 :], "text", BOLD),
    ]


# Objectives. Each has the number that the lists give it.


def claim_line(number: int, claim: Claim, columns: int) -> Line:
    start = [Span(f"#{number} ", "accent", BOLD), Span(f"{claim.card.points}pt ", "text", BOLD)]
    line = [*start, *art.claim(claim, columns - width(start))]
    note = [Span(" needs ", "dim"), Span(claim.needs, claim.needs)] if claim.needs else [Span(" complete", "accent")]
    return [*line, *note] if width([*line, *note]) <= columns else line


class Offers(Panel[Sequence[Objective], int]):
    def draw(self, canvas: Canvas, cards: Sequence[Objective], in_deck: int) -> None:
        canvas.heading("Objectives on offer", [Span(f"{in_deck} more", "dim")])
        rows, across = (canvas.height - 1) // 2, canvas.width // 2
        longest = max((len(card.bugs) for card in cards), default=0)
        for index, card in enumerate(cards):
            x, y = index % 2 * across, 1 + index // 2 * rows
            canvas.spot(x, y, across, rows, ObjectiveOnOffer(index))
            number, points = Span(f"{index + 1}", "accent", BOLD), Span(f"{card.points}pt", "dim")
            if rows < 3:
                bugs = art.row(card.bugs, (across - 7) // longest * len(card.bugs))
                canvas.line(x + 1, y, [number, Span(" "), points, Span(" "), *bugs], x + across)
                continue
            canvas.frame(x, y, across, rows)
            canvas.line(x + 2, y, [Span(" "), number, Span(f"  {card.points} points ", "dim")], x + across)
            pitch = min(_PITCH, (across - 2) // longest)
            if rows > 3 and pitch >= _PITCH - 1:
                for place, color in enumerate(card.bugs):
                    left = x + (across + 1 - pitch * len(card.bugs)) // 2 + pitch * place
                    art.draw(canvas, left, y + 1, art.drawing(_BEETLES[2], (color,), canvas.filled))
            else:
                canvas.center(y + 1, art.row(card.bugs, (across - 2) // longest * len(card.bugs)), x + 1, across - 2)


class Tableau(Panel[Situation, str]):
    """The player's own objectives. It also takes the key that shows every tableau whole."""

    def draw(self, canvas: Canvas, situation: Situation, key: str) -> None:
        view, seat = situation.view, situation.view.own_seat
        name, me = situation.short_names[seat], view.chameleons[seat]
        claims, room = me.open_claims, canvas.height - 1
        done = len(me.tableau) - len(claims)
        canvas.heading(f"{name}'s objectives", [Span(f"{done} done", "dim")] if done else ())
        canvas.spot(0, 0, canvas.width, 1, PlayerSpot(seat))
        if not claims:
            canvas.put(1, 1, "None unfinished." if view.ending else "Eat a bug to take an offer.", "dim")
            return
        rows = min(3, room // len(claims))
        longest = max(len(claim.left) for _, claim in claims)
        if rows > 2 and 8 * longest + 20 > canvas.width:
            rows = 2
        if rows > 1 and _PITCH * longest + 15 <= canvas.width:
            for place, (number, claim) in enumerate(claims):
                self._large(canvas, 1 + place * rows, rows, number, claim)
            return
        if len(claims) > room:
            claims = claims[: room - 1]
            canvas.put(1, room, f"and {len(me.open_claims) - len(claims)} more: {key} shows all", "dim")
        for y, (number, claim) in enumerate(claims, 1):
            canvas.line(1, y, claim_line(number, claim, canvas.width - 1))
            canvas.spot(0, y, canvas.width, 1, OwnObjective(number - 1))

    def _large(self, canvas: Canvas, y: int, rows: int, number: int, claim: Claim) -> None:
        canvas.spot(0, y, canvas.width, rows, OwnObjective(number - 1))
        canvas.line(1, y + 1, [Span(f"#{number} ", "accent", BOLD), Span(f"{claim.card.points}pt", "text", BOLD)])
        x, pitch = 9, 8 if rows > 2 else _PITCH
        for place, color in enumerate(claim.order):
            if place < claim.filled:
                x = canvas.line(x, y + 1, [Span(color[0], color, ART), Span("✓ ", "dim")])
                continue
            if place == claim.filled:
                x = canvas.put(x, y + 1, "► ", "accent", BOLD)
                canvas.fill(x - 1, y, pitch + 1, rows, "lit")
            art.draw(canvas, x, y, art.drawing(_BEETLES[rows], (color,), canvas.filled))
            x += pitch + 1 if place == claim.filled else pitch
        if claim.needs and x + 7 + len(claim.needs) <= canvas.width:
            canvas.line(x, y + 1, [Span("needs ", "dim"), Span(claim.needs, claim.needs, BOLD)])


class Rivals(Panel[Situation]):
    def draw(self, canvas: Canvas, subject: Situation) -> None:
        view, names = subject.view, subject.short_names
        seats = [seat for seat in range(len(names)) if seat != view.own_seat]
        several = len(seats) > 1
        canvas.heading("Rivals' objectives" if several else f"{names[seats[0]]}'s objectives")
        x, y = 2 + max(len(glyphs(names[seat])) for seat in seats) if several else 1, 1
        for seat in seats:
            claims = view.chameleons[seat].open_claims
            canvas.spot(0, y, canvas.width, len(claims), PlayerSpot(seat))
            if claims and several:
                canvas.put(1, y, names[seat], "text", BOLD)
            y = canvas.lines(x, y, (claim_line(number, claim, canvas.width - x) for number, claim in claims))


# The hand


class Held(NamedTuple):
    name: str
    size: int
    cards: tuple[tuple[Achievement, bool], ...] = ()
    """Each with whether it can be played now. None are given while they lie face down."""
    key: str = ""
    more_to_draw: bool = True
    ending: bool = False
    """Whether the turns are over, so that no card can come."""


def _card_title(card: Achievement, playable: bool) -> Line:
    colors = art.snake(card.colors[0]) if card.kind == "hide" else art.packed(card.colors)
    title = f"{card.kind.title()} " if colors else card.kind.title()
    name = Span(title, "text", BOLD) if playable else Span(title, "dim")
    return [Span("•", "accent", BOLD), name, *colors] if playable else [name, *colors]


def _brief(card: Achievement) -> str:
    return {
        "hide": f"{card.points}pt for sharing its space",
        "gather": f"{card.points}pt for these on one neighbor",
        "wild": "any bug from the supply",
        "move bug": "any bug, one space",
        "extra action": "one more this turn",
        "sneak": "move onto any snake",
    }[card.kind]


class Hand(Panel[Held]):
    """Open for a lone player, and face down on a shared screen."""

    def draw(self, canvas: Canvas, subject: Held) -> None:
        note = [Span(subject.key, "accent", BOLD), Span(" opens", "dim")] if subject.size and subject.key else []
        canvas.heading(f"{subject.name}'s cards", note)
        canvas.spot(0, 0, canvas.width, canvas.height, Card(None))
        roomy = canvas.height >= 6
        if not subject.size and subject.ending:
            canvas.put(1, 1, "None.", "dim")
        elif not subject.size:
            canvas.put(1, 1, "Objectives bring cards." if subject.more_to_draw else "None, and none to draw.", "dim")
        elif not subject.cards:
            self._backs(canvas, subject.size)
        elif roomy and subject.size * 18 <= canvas.width:
            self._faces(canvas, subject)
        elif subject.size < canvas.height and canvas.width >= 40:
            for y, (card, playable) in enumerate(subject.cards, 1):
                canvas.line(1, y, [*_card_title(card, playable), Span(f"  {_brief(card)}", "dim")])
                canvas.spot(0, y, canvas.width, 1, Card(card))
        else:
            self._titles(canvas, subject)

    def _backs(self, canvas: Canvas, size: int) -> None:
        shown = min(size, (canvas.width - 20) // 3)
        canvas.line(1, 1, [Span("░░ " * shown, "line", ART), Span(f"{count(size, 'card')}, face down", "dim")])

    def _faces(self, canvas: Canvas, held: Held) -> None:
        across = min(28, canvas.width // held.size)
        for place, (card, playable) in enumerate(held.cards):
            x = place * across
            canvas.spot(x, 1, across, canvas.height - 1, Card(card))
            canvas.fill(x, 1, across, canvas.height - 1, "panel")
            canvas.frame(x, 1, across, canvas.height - 1, "accent" if playable else "line")
            canvas.line(x + 1, 1, [Span(" "), *_card_title(card, playable), Span(" ")], x + across - 1)
            effect = paragraph(card_effect(card), across - 2, "dim")
            if len(effect) > canvas.height - 3:
                effect = paragraph(_brief(card), across - 2, "dim")
            canvas.lines(x + 1, 2, effect[: canvas.height - 3])

    def _titles(self, canvas: Canvas, held: Held) -> None:
        x, y = 1, 1
        for shown, (card, playable) in enumerate(held.cards):
            title, last_row = _card_title(card, playable), y == canvas.height - 1
            spare = 4 if last_row and shown < held.size - 1 else 0
            if x + width(title) + spare > canvas.width:
                if last_row:
                    canvas.put(x, y, f"+{held.size - shown}", "dim")
                    return
                x, y = 1, y + 1
            canvas.spot(x, y, width(title), 1, Card(card))
            x = canvas.line(x, y, title) + 2


# The decks


@lru_cache(maxsize=1)
def deck_lines(situation: Situation, columns: int) -> list[Line]:
    """For a player who counts cards. They are kept, since the layout asks how many there are at every key."""
    view, odds = situation.view, counting.look_odds(situation.view)
    chances = ([*art.letters([color]), Span(f"{number}")] for color, number in odds.keepable.items())
    played = (f"{each.played} {each.kind}" for each in counting.achievements(view, situation.log) if each.played)
    rows = {
        "A look": [*joined(chances), Span(f"  of {count(odds.cards, 'card')}", "dim")],
        "Discards": joined(map(art.letters, sorted(view.color_discards))) or [Span("none")],
        "Played": [Span(", ".join(played) or "none"), Span(f"; {view.cards_to_draw} left to draw", "dim")],
    }
    return [
        [Span(("" if at else label).ljust(_DECK_LABEL_COLUMNS), "text", BOLD), *line]
        for label, row in rows.items()
        for at, line in enumerate(art.flowed(row, columns - _DECK_LABEL_COLUMNS))
    ]


class Decks(Panel[Situation]):
    def draw(self, canvas: Canvas, subject: Situation) -> None:
        canvas.heading("Decks")
        canvas.spot(0, 0, canvas.width, canvas.height, KeySpot("tableaus"))
        if canvas.lines(1, 1, deck_lines(subject, canvas.width - 1)) > canvas.height:
            canvas.right(canvas.height - 1, [Span(" …", "dim")])


class Tabs(Panel[dict[str, str], str]):
    ground = "bar"

    def draw(self, canvas: Canvas, titles: dict[str, str], chosen: str) -> None:
        padding = " " * max(1, (canvas.width - sum(map(len, titles.values()))) // len(titles) // 2)
        x = 0
        for name, title in titles.items():
            text = padding + title + padding
            canvas.spot(x, 0, len(text), 1, Tab(name))
            x = canvas.line(x, 0, [Span(text, "ground", BOLD, "select") if name == chosen else Span(text)])
