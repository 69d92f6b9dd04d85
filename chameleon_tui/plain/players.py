"""Answers about the players and their cards."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from chameleon_tui.menus import Menus, card_line, only
from chameleon_tui.recap import new_offers, recap, with_chameleon
from engine.chameleon import counting, words
from engine.chameleon import moves as m
from engine.chameleon.board import NEIGHBORS, SPACES
from engine.chameleon.cards import COLORS, Achievement, Claim, Color, Objective, in_rainbow_order
from engine.chameleon.events import ColorOffered, ObjectiveOffered, Played, TurnBegan
from engine.chameleon.food_chain import scared_bugs
from engine.chameleon.ranking import MoveRanking, could_fill, could_finish
from engine.chameleon.reach import ways
from engine.chameleon.refusals import why_no
from engine.chameleon.state import ACTIONS, PENALTY, STASH_LIMIT
from engine.chameleon.view import ChameleonView, View
from engine.chance import D4
from engine.game import Refusal
from engine.words import by_name, count, listed, upper_first
from tabletop_tui.plain.grammar import Answer
from tabletop_tui.plain.voice import HAND_FIRST, Asked, options_words, why_no_move
from tabletop_tui.session.choices import Entry
from tabletop_tui.session.seat import AnyUpdate

from .actions import phrase
from .arguments import ANY_COLOR, Query, own_seat

_OFFERED = (ColorOffered, ObjectiveOffered)
_COSTS = (
    f"A turn has {ACTIONS} actions. A step, a snake's move, a color and lying in wait each take one. "
    "Eating, placing, trading and playing a card are free, but the step of a Sneak takes its action."
)
_KEEPS = "Cards and stashed bugs keep until you use them. Actions that you leave unused are lost."
_BEST = "Best is a rule of thumb: it goes by what your objectives need, and by what there is time to finish."
_HOW_IT_ENDS = "The end comes at {}. The track moves 1 to 4 after each turn that completes an objective."


def _numbered(lines: Sequence[str], number: int, thing: str) -> list[str]:
    if not number:
        raise Refusal("That does not name one objective. Type offers, or objectives.")
    if not 1 <= number <= len(lines):
        raise Refusal(f"There is no such {thing}: there {'is' if len(lines) == 1 else 'are'} {len(lines) or 'none'}.")
    return [lines[number - 1]]


def _in_order(claim: Claim) -> str:
    """`red, then blue, green`."""
    return ", ".join(claim.left).replace(", ", ", then ", 1)


def _claim(number: int, claim: Claim) -> str:
    """In the order in which it fills."""
    state = f"needs {_in_order(claim)}" if claim.left else "is complete"
    return f"objective {number} {state}; {words.objective_name(Objective(claim.order, claim.card.points))}."


def tableau(name: str, me: ChameleonView) -> list[str]:
    return [f"{name}'s {_claim(number, claim)}" for number, claim in enumerate(me.tableau, 1)]


def needs(name: str, me: ChameleonView) -> list[str]:
    lines = [
        f"objective {number} needs {_in_order(claim)}, for {count(claim.card.points, 'point')}."
        for number, claim in me.open_claims
    ]
    if not lines:
        return [f"{name} has no {'unfinished ' if me.tableau else ''}objectives."]
    return [f"{name}'s {lines[0]}", *map(upper_first, lines[1:])]


def need(asked: Asked) -> list[str]:
    now, query = asked.now, Query(asked)
    if query.numbers:
        lines = _objective(query)
    else:
        lines = [line for seat in query.whose() for line in needs(now.names[seat], now.view.chameleons[seat])]
    menus = Menus(now.view, now.moves, now.names)
    best = max(
        filter(menus.ranking.completes, (move for move in now.moves if isinstance(move, m.Feeding))),
        key=menus.ranking.merit,
        default=None,
    )
    if best and now.actor in query.whose():
        asked.sequel.orders.append(phrase(best))
        lines.append(f"You can complete objective {best.onto.index + 1} now. Type: {phrase(best)}")
    elif asked.words[:1] == ["soon"]:
        lines += [line for seat in query.whose() for line in _prospects(now.view, seat, now.names[seat])]
    return lines


def _prospects(view: View, seat: int, name: str) -> list[str]:
    """How a player stands to complete an objective. It looks one walk ahead, and says so: only a hint searches."""
    me, on_turn = view.chameleons[seat], view.active == seat
    if on_turn and view.seat == seat and could_finish(view):
        return ["Yes, with your stash and any Wilds. For the first move, type hint."]
    if could_finish(replace(with_chameleon(view, seat, cards=0), active=seat)):
        return ["Yes, with the stash alone."]
    if on_turn and view.ending:  # On a shared screen any card may be a Wild.
        return ["Perhaps, with your stash and cards." if could_finish(view) else "No: your stash and cards fall short."]
    offers = enumerate(view.objective_offers, 1)
    if on_turn and view.seat == seat and (whole := [number for number, card in offers if could_fill(view, card.bugs)]):
        return [f"Yes: your stash and any Wilds would fill offer {listed(whole, 'or')}."]
    last_bugs = {claim.left[0]: number for number, claim in me.open_claims if len(claim.left) == 1}
    for goal, way in ways(view, seat, view.actions if on_turn else ACTIONS).items():
        if on_turn and (bug := next((bug for bug in way.food if bug in last_bugs), None)):
            return [f"You can complete objective {last_bugs[bug]} this turn: move {goal}, then eat {bug}."]
        haul = [bug for space in (me.space, *way.steps) for bug in view.bugs[space] if bug in me.colors]
        fed = with_chameleon(view, seat, stash=(*me.stash, *haul)[:STASH_LIMIT], cards=0)
        if {*way.food} & {*last_bugs} or could_finish(replace(fed, active=seat)):
            return [f"Yes, by a walk to {goal}, with the bugs on the way and what {name} holds."]
    when = "this" if on_turn else "next"
    lines = [f"No walk completes an objective {when} turn. A change of color, a wait or a card still might."]
    for color in me.needs:
        worn = with_chameleon(view, seat, colors=me.colors if color in me.colors else (color,))
        steps = {me.space: 0} | {goal: way.cost for goal, way in ways(worn, seat, None).items()}
        nearest = next((f"on {at}, {count(steps[at], 'step')} away" for at in steps if color in view.bugs[at]), "")
        offered = "on offer" if any(color in card for card in view.color_offers) else "not on offer"
        change = "" if color in me.colors else f", after a change of color, which is {offered}"
        lines.append(f"The nearest {color} bug is {nearest}{change}." if nearest else f"No {color} bug can be reached.")
    return [*lines, f"{name} has {words.bugs_name(me.stash) or 'nothing'} stashed, and {count(me.cards, 'card')}."]


def _shortest(view: View, seat: int) -> list[str]:
    """The objectives, one's own or on offer, with the fewest bugs to go."""
    left = {f"your objective {number}": claim.left for number, claim in view.chameleons[seat].open_claims}
    left |= {f"offer {number}": card.bugs for number, card in enumerate(view.objective_offers, 1)}
    fewest = min(map(len, left.values()), default=0)
    told = [f"{name}, {' '.join(bugs)}" for name, bugs in left.items() if len(bugs) == fewest]
    return [f"The fewest bugs to go: {'; '.join(told)}." if told else "No objective is left to fill."]


def _objective(query: Query) -> list[str]:
    if query.words[0].isalpha() and not any(word.startswith("objective") for word in query.words):
        raise Refusal(f"Say what {query.numbers[0]} is: a space, an offer or an objective.")
    tableaus = [tableau(query.now.names[seat], query.now.view.chameleons[seat]) for seat in query.whose()]
    return [line for lines in tableaus for number in query.numbers for line in _numbered(lines, number, "objective")]


def objectives(asked: Asked) -> Answer:
    view, names, query = asked.now.view, asked.now.names, Query(asked)
    if query.numbers:
        return _objective(query)
    if asked.words[:1] == ["shortest"]:
        return _shortest(view, query.own)
    lines = []
    for seat in query.whose():
        whole = asked.in_full or asked.mentions("many|completed|finished|done|progress")
        me = view.chameleons[seat]
        lines += tableau(names[seat], me) if whole and me.tableau else needs(names[seat], me)
    return (
        lines
        if query.seats or asked.mentions("my|mine|all|(do|have|am) i|i have")
        else lines + offered(view, asked.in_full)
    )


def offered(view: View, in_full: bool = True) -> list[str]:
    offers = enumerate(view.objective_offers, 1)
    lines = [
        f"Offer {number}: {words.objective_name(card)}."
        if in_full
        else f"Offer {number} is {' '.join(card.bugs)} for {card.points}."
        for number, card in offers
    ]
    return lines or ["No objective is on offer."]


def colors(view: View) -> list[str]:
    return [f"Colors on offer: {', '.join(map(words.color_name, view.color_offers)) or 'none'}."]


def offers(asked: Asked) -> Answer:
    view, query = asked.now.view, Query(asked)
    if asked.words[:1] == ["colors"] or (asked.mentions("colors?") and not (query.numbers or asked.mentions("my"))):
        return colors(view)
    lines = offered(view)[: len(view.objective_offers)]
    if query.numbers:
        told = [line for number in query.numbers for line in _numbered(lines, number, "offer")]
        first = view.objective_offers[query.numbers[0] - 1]
        if asked.mentions("start|begin"):
            told.append(f"It can begin with {listed(first.ends, 'or')}.")
        if asked.mentions("finish|complete") and view.seat == view.active:
            fills = could_fill(view, first.bugs)
            told.append(f"Your stash, trades and Wilds would {'' if fills else 'not '}fill it without another meal.")
        return told
    [seat, *_] = query.seats or [query.own]
    me = view.chameleons[seat]
    if query.colors and not asked.mentions("take|starts?|begins?|first|ends?|best|should"):
        having = [
            line for line, card in zip(lines, view.objective_offers, strict=True) if {*query.colors} & {*card.bugs}
        ]
        return having or [f"No objective on offer has {listed(query.colors, 'or')}."]
    if query.colors or asked.mentions("starts?|begins?|match(es)?|fits?|suits?|best|easiest|should|my(?! last| turn)"):
        ends = list(dict.fromkeys(query.colors or (*me.colors, *me.stash)))
        offers = zip(lines, view.objective_offers, strict=True)
        fitting = [line for line, card in offers if {*card.ends} & {*ends}]
        heading = f"begun with {listed(ends, 'or')}{f', as {asked.now.names[seat]} has' if query.seats else ''}"
        if not fitting:
            return [f"No offer can be {heading}.", *lines]
        return [
            f"These can be {heading}:",
            *fitting,
            *(_best_offer(view, ends) if asked.mentions("best|easiest|should") else ()),
        ]
    told = offered(view) + ([] if asked.mentions("objectives?") else colors(view))
    if asked.mentions("change|new"):
        new = listed(f"offer {number}" for number in new_offers(recap(asked.seat.log, view, query.own), view))
        told.insert(0, f"New objectives since your last turn: {new or 'none'}.")
    return told


def _best_offer(view: View, ends: Sequence[Color]) -> list[str]:
    beginnings = [
        m.Eat(card.bugs[-1 if backward else 0], m.Target("offer", index, backward))
        for index, card in enumerate(view.objective_offers)
        for backward in (False, True)
    ]
    best = max((move for move in beginnings if move.color in ends), key=MoveRanking(view).merit)
    return [f"Best is offer {best.onto.index + 1}, from its {best.color} end."]


def decks(asked: Asked) -> Answer:
    """What anyone who counted the cards would know."""
    view, log, wanted = asked.now.view, asked.seat.log, Query(asked).colors
    if len(set(wanted)) == 2 and not asked.mentions("or|and"):
        card = in_rainbow_order(tuple(set(wanted)))
        places = f"{view.color_deck.count(card)} in the color deck, and {view.color_discards.count(card)} discarded"
        return [f"{upper_first(words.color_name(card))}: {places}. The deck has {count(len(view.color_deck), 'card')}."]
    if wanted and asked.mentions("discard\\w*"):
        gone = [words.color_name(card) for card in view.color_discards if {*card} & {*wanted}]
        return [f"Discarded, with {listed(wanted, 'or')}: {listed(gone) or 'none'}."]
    if asked.mentions(f"in the color deck|(colors?|{ANY_COLOR}) cards .*in the deck") and not asked.mentions("many"):
        left = [card for card in view.color_deck if {*card} & {*(wanted or COLORS)}]
        named = listed(map(words.color_name, sorted(left, key=lambda card: [*map(COLORS.index, card)]))) or "none"
        having = f" with {listed(wanted, 'or')}" if wanted else ""
        return [f"The color deck holds {count(len(left), 'card')}{having}, in no order: {named}."]
    if wanted:
        drawn, keepable = counting.look_odds(view)
        odds = {str(color): keepable[color] for color in wanted}
        if len(odds) > 1:
            odds["any of them"] = sum(not set(wanted).isdisjoint(card) for card in counting.keepable_cards(view))
        told_of = listed(f"{many} with {color}" for color, many in odds.items())
        return [f"Of the {drawn} cards that a look can draw, you could keep {told_of}."]
    if kinds := [each for each in counting.achievements(view, log) if asked.mentions(f"{each.kind.lower()}s?")]:
        return [f"{each.kind}: {each.played} played, and {each.unseen} in the deck or hidden hands." for each in kinds]
    told = {
        "colors?|discard\\w*": counting.color_deck_words(view),
        "colors?|odds|chances?|peek|look": counting.odds_words(view),
        "achievements?|played": counting.achievements_words(view, log),
        "objectives?": f"The objective deck has {count(len(view.objective_deck), 'card')}.",
    }
    return [line for topic, line in told.items() if asked.mentions(topic)] or list(told.values())


def _stash(me: ChameleonView) -> str:
    return words.bugs_name(me.stash) or "empty"


def _uses(asked: Asked) -> Answer:
    """The moves that put a bug somewhere, of the kind and the color that are asked about."""
    now, colors = asked.now, Query(asked).colors or COLORS
    kinds: list[type[m.Move]] = [m.Place, m.Trade] if asked.mentions("stash") else [m.Place, m.Trade, m.Eat]
    if asked.mentions("trad(es?|ing)|get for|pairs?"):
        kinds = [m.Trade]
    elif asked.mentions("place|put"):
        kinds = [m.Place, m.Eat] if asked.mentions("put") else [m.Place]
    moves = [move for move in now.moves if type(move) in kinds and {move.color, getattr(move, "pair", "")} & {*colors}]
    if moves:
        menus = Menus(now.view, now.moves, now.names)
        return Entry("", children=menus.feedings(moves) if only(moves, m.Eat) == moves else menus.entries(moves))
    nowhere = f"No {'such' if colors is COLORS else listed(colors, 'or')} bug can go anywhere now."
    if not now.moves:
        raise Refusal(why_no_move(now))
    raise Refusal((why_no(now.view, kinds[0]) if len(kinds) < 3 else "") or nowhere)


def stash(asked: Asked) -> Answer:
    now = asked.now
    if asked.words[:1] == ["uses"]:
        return _uses(asked)
    lines = [f"{now.names[seat]}'s stash: {_stash(now.view.chameleons[seat])}." for seat in Query(asked).whose()]
    return [*lines, f"A stash holds {STASH_LIMIT}."] if asked.mentions("many|much|full|room") else lines


def whereabouts(name: str, me: ChameleonView) -> str:
    return f"{name} is {words.color_name(me.colors)} on {me.space}{', by a Sneak' if me.sneak else ''}"


def player(name: str, me: ChameleonView) -> str:
    goals = f" Goals: {listed(map(words.card_name, me.goals))}." if me.goals else ""
    return (
        f"{name}: {words.color_name(me.colors)}, on {me.space}, {count(me.score, 'point')}, "
        f"{count(me.cards, 'card')}. Stash: {_stash(me)}.{goals}"
    )


def players(asked: Asked) -> list[str]:
    now = asked.now
    if asked.words[:1] == ["deeds"]:
        return _deeds(asked)
    named = Query(asked).seats
    lines = []
    for seat in named or range(len(now.names)):
        lines.append(player(now.names[seat], now.view.chameleons[seat]))
        if named and not asked.mentions("cards?"):
            lines += needs(now.names[seat], now.view.chameleons[seat])
    return lines


def progress(view: View) -> str:
    return f"{upper_first(words.progress(view))}."


def moment(asked: Asked) -> str:
    """Whose turn it is, and any decision that is open."""
    now = asked.now
    view, name = now.view, now.names[now.view.active]
    if view.ending:
        return f"{name}'s last chance." if view.last_chances else f"The game is over: {now.verdict}."
    pending = {
        "scare": f" Bugs are scared on {view.scare}.",
        "peek": f" The deck shows {words.color_name(view.peeked or ())}.",
        "wait": f" Lying in wait, for up to {count(view.waits_left, 'more bug')}.",
        "vote": " A vote to finish early is open.",
    }
    return f"{name} to play, {count(view.actions, 'action')} left.{pending.get(view.decision, '')}"


def flight_words(now: AnyUpdate) -> str:
    """Where the scared bugs can go. No list is opened, since its numbers would be taken for spaces."""
    together = [move.to for move in only(now.moves, m.FleeAll)]
    places = sorted(set(together or [move.to for move in only(now.moves, m.Flee)]))
    return f"Send {words.bugs_name(scared_bugs(now.view, now.view.scare))} to {listed(places, 'or')}."


def status(asked: Asked) -> Answer:
    now = asked.now
    if told_of := {"costs": _COSTS, "keeps": _KEEPS, "best": _BEST}.get("".join(asked.words[:1])):
        return [told_of]
    if asked.words[:1] == ["lands"]:
        return [counting.landing_words(now.view)]
    flights = [flight_words(now)] if now.view.decision == "scare" and now.moves else []
    if asked.words[:1] == ["flights"]:
        return [moment(asked), *flights]
    if asked.mentions("options|house"):
        return options_words(asked.seat) or ["No option is on: these are the published rules."]
    if asked.mentions("next") and not now.view.ending:
        return [f"{moment(asked)} Then {now.names[(now.view.active + 1) % len(now.names)]}."]
    if asked.mentions("actions?|moves|steps|turn|round|done|finished"):
        return [progress(now.view) if asked.mentions("round") else moment(asked)]
    told = [player(now.names[seat], now.view.chameleons[seat]) for seat in Query(asked).whose()]
    told += [
        line
        for seat in (Query(asked).whose() if asked.words else ())
        for line in needs(now.names[seat], now.view.chameleons[seat])
    ]
    if asked.mentions("stuff|have") and now.view.hand and not Query(asked).seats:
        told.append(f"Hand: {listed(map(words.card_name, now.view.hand))}.")
    return [f"{moment(asked)} {progress(now.view)}", *told, *options_words(asked.seat), *flights]


def _time_left(view: View) -> str:
    if view.ending:
        return f"{progress(view)} The last chances are being taken."
    enough = len(D4) + 1 - (view.goal - view.track)
    odds = f"gets there {enough} times in {len(D4)}" if enough > 1 else f"gets there once in {len(D4)}"
    odds = "cannot get there" if enough < 1 else "gets there for sure" if enough >= len(D4) else odds
    roll = "This turn ends with a roll, which" if view.completed else "The next roll"
    return f"{progress(view)} {_HOW_IT_ENDS.format(view.goal)} {roll} {odds}."


def _deeds(asked: Asked) -> list[str]:
    """A player's last turn in full, with any last chance that followed it."""
    log, lines = asked.seat.log, []
    for seat in Query(asked).whose():
        starts = [at for at, event in enumerate(log) if isinstance(event, TurnBegan) and event.seat == seat]
        whole = [at for at in starts if not log[at].last_chance]
        for start in [at for at in starts if at >= max(whole, default=0)]:
            turn = [log[start], *takewhile(lambda event: not isinstance(event, TurnBegan), log[start + 1 :])]
            told = [words.describe(event, asked.now.names) for event in turn if not isinstance(event, _OFFERED)]
            lines += told if told[1:] else [*told, "Nothing was played."]
    return lines or [f"{listed(asked.now.names[seat] for seat in Query(asked).whose())} had no turn yet."]


def score(asked: Asked) -> Answer:
    view, names = asked.now.view, asked.now.names
    if asked.mentions("would (that|it|this)"):
        raise Refusal("Name the offer, the objective or the move that you mean.")
    about_the_end = asked.mentions("turns|rounds?|long|longer|track|end(s|ing)?|over|time") and "all" not in asked.words
    if about_the_end and not asked.now.result and asked.words[:1] != ["ahead"]:
        return [_time_left(view)]
    scores = sorted(
        ((me.score, name) for name, me in zip(names, view.chameleons, strict=True)), key=lambda pair: -pair[0]
    )
    leaders = [name for points, name in scores if points == scores[0][0]]
    lead = (
        f"{leaders[0]} leads by {scores[0][0] - scores[1][0]}."
        if len(leaders) == 1
        else f"{listed(leaders)} are level."
    )
    short = [" ".join(f"{name}: {count(points, 'point')}." for points, name in scores)]
    lead = f"{asked.now.verdict}." if asked.now.result else lead
    if asked.words[:1] == ["ahead"]:
        gains = [
            f"Completing objective {number} would give {names[seat]} {me.score + claim.card.points + PENALTY}."
            for seat in Query(asked).whose()
            for me in [view.chameleons[seat]]
            for number, claim in me.open_claims
        ]
        return [*short, *gains, _time_left(view)]
    return [lead, *(by_name(names, words.scoring(view)) if asked.in_full else short), progress(view)]


def _where_to_play(view: View, goal: Achievement, start: int | None) -> str:
    name, lacking = words.card_name(goal), {space: set(goal.colors) - set(view.bugs[space]) for space in SPACES}
    if goal.kind == "hide":
        places, why = [view.snakes[goal.colors[0]]], "where its snake is"
    elif heaps := [space for space in SPACES if not lacking[space]]:
        places = sorted({place for heap in heaps for place in NEIGHBORS[heap]})
        why = f"for the bugs on {listed(heaps, 'or')}"
    else:
        nearly = listed(f"{space} lacks only {lacks.pop()}" for space, lacks in lacking.items() if len(lacks) == 1)
        supposed = f"From {start}, no. " if start else ""
        return f"{supposed}No space holds all the bugs of {name}. {nearly or 'Each lacks two or more'}."
    supposed = f"From {start}, {'yes' if start in places else 'no'}. " if start else ""
    return f"{supposed}{name} can be played on {listed(places, 'or')}, {why}."


def hand(asked: Asked) -> Answer:
    if not asked.now.mine:  # Only a finished game's replay shows a hand.
        shown: View = asked.now.view
        if shown.seat is None:
            raise Refusal("The hands are secret.")
        return [f"{asked.now.names[shown.seat]}'s hand: {listed(map(words.card_name, shown.hand)) or 'empty'}."]
    named, own, names = Query(asked).seats, own_seat(asked.now), asked.now.names
    if named not in ([], [own]):
        held = [f"{names[seat]} holds {count(asked.now.view.chameleons[seat].cards, 'card')}." for seat in named]
        if asked.mentions("played"):
            played = (each.card for each in asked.seat.log if isinstance(each, Played) and each.seat in named)
            held.append(f"Played so far: {listed(map(words.card_name, played)) or 'none'}.")
        held += [line for seat in named for line in needs(names[seat], asked.now.view.chameleons[seat])]
        return [*held, f"Only {names[own]}'s hand can be opened now."]
    plainly = set(asked.words) <= {"in", "my", "hand"} and not asked.in_part  # Unlike `my cards are bad`.
    if not (asked.hand_open or named or plainly):
        raise Refusal(HAND_FIRST)
    secrets = asked.secrets()
    if asked.words[:1] == ["goals"]:
        goals = [card for card in dict.fromkeys(secrets.view.hand) if card.colors]
        return [_where_to_play(secrets.view, card, Query(asked).start) for card in goals] or ["You hold no goal."]
    menus = Menus(secrets.view, secrets.moves, asked.now.names)
    lines = [
        (f"{copies} of " if (copies := secrets.view.hand.count(card)) > 1 else "")
        + card_line(card, bool(menus.plays(card)))
        for card in menus.hand()
    ] or ["You hold no cards."]
    plays = menus.cards()
    return Entry("", children=plays, question="\n".join(lines)) if plays else lines
