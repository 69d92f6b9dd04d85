"""The ways to order a move, each rewritten to begin with its command. What may follow that is in `actions`."""

import re
from typing import NamedTuple

from engine.chameleon.board import NEIGHBORS
from engine.chameleon.cards import COLORS
from engine.chameleon.events import Discarded
from engine.chameleon.reach import ways
from engine.chameleon.state import Decision
from engine.chameleon.view import ChameleonView, View
from tabletop_tui.plain.grammar.english import NO, YES, Sayings, any_of, rewritten
from tabletop_tui.session.seat import AnyUpdate

from ..actions import ALONG
from ..arguments import ANY_COLOR as COLOR
from .spellings import COLOR_CARD

# Ending a turn

_TURN = r"(my |the |this )?(turn|go|last chance|(?<!the )round)"
_DONE = (
    r"(i am )?(all )?(done|finished)|i am through|i have (finished|done)|that (is|will be) (all|enough|me)|"
    r"that is it(?= for| from)|(thatll|that will|that should) do( it)?"
)
_ENDS = (
    rf"({_DONE})( (with |for )?{_TURN}| t?here| (from|for) (me|now))?( done)?|"
    rf"(end|finish|pass|skip( the rest of)?|wrap up|that (is|ends)|end of) {_TURN}( t?here| on)?|"
    rf"next player|(my )?turn (is )?over|"
    rf"(over|pass( it| {_TURN})?) to (you|(you |the )?bots?|the (computer|next player))|"
    r"let the bots? (play|go)|end here|"
    r"pass the dice (along|on)|no more moves|nothing (else|more)( from me)?"
)
_HANDS_OVER = (
    r"(it is )?(your|their|his|her|the \w+|\w+s) (turn|go|move)|(i am )?out of (actions|moves)|go ahead( \w+)?|"
    r"(the )?\w+ (may|can) (go|play)|next turn|that is it|"
    r"(i have |there is )?nothing( else| more| left)?"
    r"( from me| (to|i can) (do|place|play|eat|add)( this turn)?|(?<=left))|"
    r"(keep|save) (my|the|that) (cards?|wilds?|sneak|extra action|move bug)( card)? for (later|now)"
)
"""These end a turn only beside one of `_ENDS`, since alone they may be talk."""
_ENDING = (
    rf"^(({_HANDS_OVER}) (so |and )?)?({_ENDS}|end)"
    rf"( (so |and )?(i |ill |i will )?({_ENDS}|{_HANDS_OVER}|end( it)?|pass))?$"
)

# Answering a prompt

_A_BUG = rf"(the |both |all |[23] |an? |another |other |my )*{COLOR}( bugs?)?"
_INITIAL = f"[{''.join(color[0] for color in COLORS)}]"
ANSWERS: dict[Decision, Sayings] = {
    "scare": {
        r"^(\d+) (is (fine|good|ok|okay|best)|will do|works)$": r"\1",
        rf"^(?=(((over |back |off )?to )?\d+|(back )?to me|{_INITIAL} (to )?\d+)\b)": "flee ",
        rf"^(move|put|push) (?!.*snake)(?=.*\b(bugs?|it|them|both|all|{COLOR})\b)": "flee ",
        rf"^where (can|could) (i send )?(it|they|them|the( {COLOR})?( bugs?)?)"
        r"( (go|flee|run))?( to| safely)?$": "flights",
        rf"^(?=(the |an? )?({COLOR} )?(bugs? )?(on|at|in) (space )?\d+( \d+)*$)": "what about ",
        r"^(which way|what are my (choices|options))$": "flights",
    },
    "wait": {
        rf"^(?={_INITIAL}$)": "wait ",
        rf"^(?=(the )?{COLOR}( bugs|( bugs?)? here)$)": "where ",
        # As in `let the last one be red` and `for the next I would like a blue`.
        r"^((let |make |for )?((the )?(next|last|second|third|final)( bug| 1)?|it) )?"
        r"((?<=. )(should |will )?be |(i |i will |ill )?call |(i would |id |would )like |"
        rf"(try|go) (with|for) |try |give me |a (second|third) )?(?<= )(?={_A_BUG}\b)": "wait ",
        r"^((another|(1 )?more)( 1| bug| of (those|them|the same))?|(the )?same( color)?( again)?)$": "wait same",
        rf"^(no|(no|nothing) more( bugs)?|stop t?here|that is it|enough|{_DONE})( waiting| stop| bugs)?$": "stop",
    },
    "peek": {
        rf"^({any_of(YES)}|(({any_of(YES)}) (ill )?)?(keep|take|wear|use|hang on to|want) (it|that))$": "keep",
        r"^(put it on|(thatll|that will) do)$": "keep",
        rf"^wear(?= (the )?{COLOR})": "keep",
        rf"^({any_of(NO)}|(no (thanks )?)?(throw|put|toss) (it|that|the card) (away|back|out))$": "discard",
        r"^(nah |no (thanks )?)?(discard|leave|drop|toss|ditch|get rid of|(i )?do not want) (it|that)$": "discard",
        r"^(stay as i am|keep (what i have|my (own|old|current) colors?))$": "discard",
        r"^what (color |card )?(is (it|that)|did i (draw|get|see))$": "status",
    },
    "vote": {r"^(yes )?finish early$": "yes", r"^(no )?play on$": "no"},
}

# Verbs

_GO = (
    "go|move|walk|step|head|run|crawl|hop|jump|climb|creep|stroll|scoot|slip|slink|travel|return|advance|proceed|"
    "continue|wander|scurry|scamper|dash|nip|pop|come|trot|shuffle|amble|skip|zip|slide|retreat|onwards?|"
    "keep (going|walking|moving)|carry on|(take|get|put|bring|send|slide) (me|us|myself|my chameleon)"
)
VERBS = """be do let want eat have get go move walk step join share pass play use take turn switch pick choose become
    change start begin put place add trade push keep save hang make catch wear draw""".split()  # noqa: SIM905
"""Those that a question may hold too."""
_CARDS = ("wild", "sneak", "extra", "hide", "gather", "bug")
_USE = "play|reveal|use|spend|cash in|cash|put down|lay down|burn"
_TAKE = "take|get|grab|start|begin|claim|pick up|go for|pick|choose"
_FINISH = "finish|complete|fill"
_SWAP = "swap|trade|exchange"
_GAMBLE = "try my luck|take a (gamble|chance)|gamble"
_LOOK = f"{_GAMBLE}|((take|have) a )?(look|peek|draw|flip|turn over|try|chance|risk)"
_WEAR = (
    "go (back to|for|with)|go|be|(make|paint|dress) (me|myself)( up)?( in)?|(give|get) me|get|pick up|pick|choose|grab|"
    "wear|put on|try|dress( up)? in"
)
_STASH = rf"stash|store|bank|pocket|save(?=.* ({COLOR}|bugs?)\b)|keep(?!.*card)(?=.* (bugs?|stash|later)\b)"

# What follows them

_WAY = any_of([*ALONG.split(), "on", "me"])
_NOT_TOWARD = r"^(?!(me |my chameleon )?(\w+ )?(to|onto|into|next to|towards?) )"
_A_PLACE = r"\b(offer|objective|stash|finish|(on|onto|for) (my|that|the same) card)\b"
_A_CARD = rf"(the )?(plain )?{COLOR_CARD}( color)?( card)?( again)?$"
_THE_DECK = r"((top |next |new )?(color )?card (from|of|off) the )?(color )?deck\b"


class _Order(NamedTuple):
    """One way to give an order: a verb, which the command takes the place of, and something that follows it."""

    command: str
    verbs: str
    follows: str = "^$"


_ORDERS = (
    # Cards: `use my wild as a red`, `play sneak to step onto 14`
    _Order("wild", f"{_USE}|put|make|turn", r"\bwild\b"),
    _Order("wild take", _TAKE, r"\bwild\b"),
    _Order("wild finish", _FINISH, r"\bwild\b"),
    _Order("sneak", f"({_USE}) (my |the |a )?sneak( card)? (to|and) ({_GO})", ""),
    _Order("sneak", f"{_USE}|{_GO}", r"\bsneak\b"),
    *(_Order(card, f"{_USE}|score|take|get(?! to)|give me", rf"\b{card}\b") for card in ("hide", "gather", "extra")),
    _Order("bug", _USE, r"\bmove bug\b|\bbug card\b|^bug\b"),
    # Steps: `take me down to 16`, `on to 7`
    _Order("move", _GO, rf"^(({_WAY}) )*((on ?|in ?)?to (space )?\d|(to )?there$|\d+$)"),
    _Order("move", f"({_WAY}|) ?(?=to )|onto|into|(put )?me on|visit", r"^(to )?(space )?\d+$"),
    # Colors: `try the deck`, `give me the red card`. The color that is given up is no part of the new one.
    _Order("peek", _LOOK, rf"^((at|from|on|with|over) )?((the |a )?{_THE_DECK}|the (top|next)\b.* card\b)"),
    _Order("peek", "draw", r"^(a |the |another )?(new )?color( card)?( from the deck)?$"),
    _Order("peek", _GAMBLE, r"^(again)?$"),
    _Order("color", f"(change|switch|turn|go|{_SWAP})( me| my color)? from {COLOR_CARD} (to|into)", COLOR),
    _Order("color", f"({_SWAP})( me)?( back)?( to| into| (my )?({COLOR_CARD} )?(colors?|(color )?card) (for|to|with))",
           COLOR),
    _Order("color", _WEAR, f"^{_A_CARD}"),
    # Bugs: `stash both`, `take offer 2 with the red`, `blue onto my objective`, `2 reds for a blue`
    _Order("place", "use", r"^(the |my )?stash$"),
    _Order("place", "stash", rf"^{COLOR} (on|onto|to) (my )?(offer|objective)"),
    _Order("eat stash", _STASH,
           rf"^(?!as |if |after ).*\b({COLOR}|bugs?|it|them|both|all|that|everything|\w*other)\b"),
    _Order("eat take", _TAKE, rf"{_A_PLACE}|^(the |an? )?({COLOR} )?bug"),
    _Order("put", "use|play|move", rf"^(?!.*snake).*\b{COLOR}\b.*{_A_PLACE}"),
    _Order("eat finish", _FINISH, rf"{COLOR}|with it$"),
    _Order("eat take", "", rf"^{_A_BUG} (from stash )?(goes |can go )?((on|onto|to|into|for) (my |the )?"
           r"(objective|stash|mine|(it|there)( too)?$)|(onto|to|for) offer \d|in (my|the) stash too$)\b"),
    _Order("trade", "", rf"^(my )?(2 )?{COLOR}( bugs)? for (an? |1 |the (last |next )?)?{COLOR}\b"),
    _Order("trade", "turn|change|convert", rf"^(the |my )?2 {COLOR} bugs (into|to) "),
    _Order("eat same again", "(do )?(the )?same( thing)? again|do (that|it) again|do the same"),
    _Order("eat", "", r"^(the other|another)( too)?$"),
    # Other pieces: `move the red snake to 3`. To move to a snake or a bug is to move oneself.
    _Order("flee", "let|", rf"^({_A_BUG} ((can )?(goes|go|runs?|flee) )?(to )?|(both|all) to )\d+$"),
    _Order("snake", "move|put|send|kick|bump|scoot|get", rf"{_NOT_TOWARD}(?!it |them ).*\bsnake\b"),
    _Order("snake", "", rf"^(the |a )?{COLOR} snake\b"),
    _Order("bug", "move", rf"{_NOT_TOWARD}.*\b(bug|{COLOR})\b"),
    _Order("wait", "(lie in )?wait( and)? (hope|hoping|call)|set (a|an|up an?) lie in wait", COLOR),
    _Order("discard", "throw (it|that|the card) away"),
    _Order("finish", "(propose (to |we )?)?((end|finish) (the )?game( early)?|finish early)"),
    *(_Order(card, f"({_USE}) {card[:2]}[{card}]*", "") for card in _CARDS),
)  # fmt: skip
"""The first that fits counts."""

FEEDING = {
    r"\b(completes?|completing|finishes|finishing|fill)\b": "finish",
    r"\b(begin|claim|grab|starting|taking)\b(?<!^grab)": "take",
    r"\b((keep|save|store|hold(?= (it|them) .)|stash)( (it|them)( both)?)?(?! bugs?)|for later|safe)\b": "stash",
    r"\beverything\b": "all",
    r"\bbut (?=stash)": "",
    rf"^(?!.*{_A_PLACE})(put .*) away$": r"\g<0> stash",
    rf"^(?!.*{_A_PLACE})(.*\b(for|as) the (last {COLOR}|{COLOR}( bug)? (that )?i need))$": r"\g<0> objective",
    rf"^add {_A_BUG}( from stash)?$": r"\g<0> same objective",
    r"\b(mine|my own objective)\b": "my objective",
    r"\b(?<=(on|to|or) )(my|that|the same|this|the(?= new))( new| own)? card\b": r"\2\3 objective",
    r"\bsame card\b|(?<=(on|to|or) the )same$": "same objective",
    r"\b(that same|the same|that|this|(my|the)(?= new))( new)? objective\b": "same objective",
    r"(?<= on )(it|that|there)(?=( too)?$)|(?:(?<=to )|(?<=for ))(it|that)(?=( too)?$)": "same objective",
    r"\b(all|both) (of )?(the )?[2-9]\b(?! (on|onto|in|for|to) )|\ball [2-9]\b": "all",
    r"\b(take|start) (an?|the|another) (new )?objective\b(?! \d)|\ba new objective\b": "offer",
    r"\boff(?= \d)": "offer",
    r"\bright (here|away|there)\b|\bthat is(?= here| in my stash)| (that )?(i|it) ((still )?needs?|can)\b": "",
    rf"(\b{COLOR}\b.*?) (take )?((from|at|on) )?((the|its) )?{COLOR} (end|side)\b": r"\1",
    rf"(\b({COLOR})\b.*) take (with|from) (the )?\2$": r"\1",
    r"\b(end|side)$": "",
    rf"\b((with|using) {_A_BUG}) in (my|the) stash$": r"\1 from stash",
    rf"(?<=[a-z]) in (my|the) stash(?=.* (offer|objective|finish|for (an? )?{COLOR}))": " from stash",
}
"""For the words of an order that puts a bug somewhere."""


def _command_first(line: re.Match[str]) -> str:
    for order in _ORDERS:
        found = re.fullmatch(rf"(?:{order.verbs})\b ?(?P<rest>.*)", line[0])
        if found and re.search(order.follows, found["rest"]):
            return f"{order.command} {found['rest']}".strip()
    return line[0]


COMMAND_FIRST: Sayings = {
    ".+": _command_first,
    # `wait red x2`, `wait for blue bugs, all 3`
    r"^(wait|lie|call)\b.*": lambda line: re.sub(
        rf"(an? )?({COLOR})( bugs?)? ((x|times|all) ([23])|([23])( times|$))", r"\6\7 \2", line[0]
    ),
    r"^(eat|place|put|add|trade|swap|exchange|wild|grab|catch|gobble)\b.*": lambda line: rewritten(line[0], FEEDING),
}

JOINS = (
    rf"\b{COLOR}( bugs?)? \| (the |an? |\d )?{COLOR}\b(?!.* snake)",
    r"\d \| \d+( this turn)?$| \| where$",
    # What is done with a bug is part of eating it, unless another bug is named.
    rf"\b(eat|place|put|trade|swap|wild|grab|gobble|catch|use|take|turn.* into an?)\b.* \| "
    rf"(?!end|.*\b({COLOR}(?! end| side)|(an)?other)\b).*\b(it|them|offer|objective|stash|later|my card)\b",
    rf"^(eat|place|put|stash) {_A_BUG} \|\| {_A_BUG}\b(?!.* snake)",
    r"\b(use|play) (my |the |a )?(move bug|sneak|wild)( card)? \| ",
    r"\bmove bug\b.* \| (move|send|put|push) it\b",
    r"lie in wait \| (hop|call)",
    r"\b(both|all|\d) .* \| (1|the others?|the rest) (on|onto|for|to|in|into) (?!\d)",
    r"^1 (on|onto|for|to|in|into) (?!\d).* \| (1|the others?|the rest) ",
    rf"^({_ENDS}) \| ",
)


def _edible(view: View, me: ChameleonView) -> str:
    """A pattern for the colors of the bugs that a player matches and stands on."""
    return any_of(color for color in me.colors if color in view.bugs[me.space])


def by_position(now: AnyUpdate, own: int) -> Sayings:
    """The orders that mean what they do only as things stand."""
    view: View = now.view
    me = view.chameleons[own]
    edible = _edible(view, me)
    pairs = any_of(color for color in COLORS if me.stash.count(color) > 1)
    blocked = any_of(space for color, space in view.snakes.items() if color not in me.colors)
    orders = {
        rf"^(take|move|go|walk) (1|a) (step|space) (?=to (space )?({any_of(NEIGHBORS[me.space])})$)": "move ",
        rf"^(take|grab|get|pick up|go for) (?=(the|an?|that) ({edible})$)": "eat ",
        rf"^(?=(the|another) ({edible})( bug)? too\b)": "eat ",
        rf"^swap (?!({pairs})\b)(?={_A_CARD})": "color ",
        rf"^sneak (?=({_WAY}) to (space )?(?!({blocked})$)\d+$)": "move ",
    }
    if now.actor is not None:
        orders[_ENDING] = "end"
    if view.waits_left and view.scare:  # To be told that the scare holds the wait up.
        orders[rf"^(?=(an? |another )?{COLOR}( bug)?( again)?$)"] = "wait "
    if view.peeked or any(isinstance(event, Discarded) for event in now.events):
        orders[r"^((try|look|draw) (again|another)|(1 more|another) (look|try|gamble|from the deck))$"] = "peek"
    return orders


def doubts(view: View) -> Sayings:
    """Such as a bare number, which may be meant for a list that has closed, and `red on offer 2`, which may ask."""
    if view.decision != "turn":
        waiting = {"^again$": "the same again", rf"^({_A_BUG})!$": r"wait for \1"}
        return waiting if view.decision == "wait" else {}
    pairs = any_of(" ".join(card) for card in view.color_offers if len(card) > 1)
    edible = _edible(view, view.me)
    return {
        rf"^({_A_BUG}) (on(?= offer)|starts|finishes|completes) (?P<place>\w+ \d+)$": r"put \1 on \g<place>",
        "^(the )?(center|centre|middle)$": "move to the center",
        rf"^({edible}) on ({any_of(dict(view.me.open_claims))})$": r"eat \1 objective \2",
        r"^(an? )?(extra( action)?|sneak|hide|gather)( card)?!$": r"play \2",
        rf"^(?=({any_of(NEIGHBORS[view.me.space])})$)": "move ",
        r"^(\d+) (then |and |(?=eat ))(?=.*\w$)": r"move \1, then ",
        rf"^(?=({pairs})$)": "color ",
        rf"^the ({edible})$": r"eat \1",
        rf"^the ({COLOR})( bug)? from (my|the) stash$": r"place \1",
        rf"^(?!(it is )?(my|your) )({_HANDS_OVER})$": "end",
    }


def hunches(view: View) -> dict[str, str]:
    """Whatever its verb, an order that names just one thing within reach may be for that thing."""
    if view.scare:
        return {
            rf"^(?!.*{COLOR}.*{COLOR})\D*({COLOR})\D*(\d+)$": r"flee \1 \2",
            rf"^(?!.*{COLOR})\D*(\d+)$": r"flee \1",
        }
    if view.decision != "turn":
        return {}
    edible = _edible(view, view.me)
    near = ways(view)
    alone = r"^(?!.*\b(push|move bug|sneak|offer|objective|eat|put|stash|trade|wild))"
    return {
        rf"^(?!.*(stash|wild|trade)).*\b({edible})\b.* (objective \d)$": r"eat \2 \3",
        rf"{alone}(?!.*snake).*\b(on|onto|to|into|for|in|stop) (space )?({any_of(near)})$": r"move \4",
        **{
            rf"{alone}.*\b(join|onto|with) the {color} snake( on {at})?$": f"move {at}"
            for color, at in view.snakes.items()
            if at in near
        },
        rf"^(?!.*(stash|wild|trade|snake|\d|{COLOR}.*{COLOR})).*\bthe ({edible})\b": r"eat \2",
    }
