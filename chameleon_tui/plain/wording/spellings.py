"""One way to write each thing: `purple` is `violet`, and `the red blue green card` is `offer 2`."""

import re
from functools import partial

from engine.chameleon.board import CENTER, SPACES
from engine.chameleon.cards import COLORS
from engine.chameleon.view import View
from tabletop_tui.plain.grammar.english import Sayings, in_the_present
from tabletop_tui.plain.lists import ORDINALS

from ..arguments import ANY_COLOR as COLOR
from ..arguments import Arguments

COLOR_CARD = rf"{COLOR}( and)?( {COLOR})?"
SHORT_COLORS = {rf"(?<= )(?!or )({color[0]}|{color[:2]}|{color[:3]}|{color[:4]})\b": color for color in COLORS}

_SYNONYMS = {
    "bug": "insect|bee|fly|critter",
    "bugs": "insects|bees|flies|critters",
    "space": "hex(es)?|tiles?|squares?|spots?",
    str(CENTER): "(the )?(center|centre|middle)(?! ring)( space)?",
    "my space": "(the )?space (that )?i am (standing )?(on|at)",
    "to me": "(on|in)?to my (own )?space",
    "offer": r"display(ed)?|offered objective|(?:(?<=take )|(?<=claim )|(?<=start ))objective(?= \d)",
    "objective": "objective card|mission|quest|obj",
    "objectives": "objective cards|objs",
    "farthest": "furthest|further|farther",
    "move": f"shift|nudge|(bring|pull|drag|draw|lure|tug|slide)(?=.* (bug|snake|{COLOR}).* (to|from|here))",
    "put": r"stick|pop(?= (it|them|the|that|a|my)\b)|tuck|slot|feed(?= the| a)",
    "eat": "steal|snatch|munch( on)?|snack on|devour|swallow|snap up|scoop up|gulp|chomp|nab|snag|collect(?= the| a)",
    "food": "tasty|yummy|snacks?|lunch",
    "scare": "(frighten|spook)s?|(run away|runs?|flees?|scared (off|away))(?=.* if )",
    "send": r"shoo|chase|drive(?= (the|it|them) )|^(scaring|sending|chasing)(?=.* to \d)",
    "next to me": "next door",
    "next to": "connected to",
    "lie in wait": "(?<!stop )lying in wait|lay in wait|ambush|lurk",
    "from stash": "(from|out of) (my |the )?stash",
    "with": "(?<= )w(?= )",
}
_FLIGHTS = {r"\bthe (rest|others|other \d(?= to))\b|\bevery(thing|body|one)( else)?\b": "all"}
_SPELLINGS: Sayings = {
    r"\b(space|offer|objective|to) number\b": r"\1",
    **{rf"\b({others})\b": word for word, others in _SYNONYMS.items()},
    **{rf"\b(the |my )?{word} (offer|objective)\b": rf"\2 {number}" for number, word in enumerate(ORDINALS[:4], 1)},
    **{rf"(?<=(on|to|or) )my {word}$": f"objective {number}" for number, word in enumerate(ORDINALS[:4], 1)},
    r"\b(my )?objective (\d+) on offer\b": r"offer \2",
    r"\bmy (gather|hide|sneak)s\b": r"my \1",
    r"\b(send|scare) everything( else)?\b": r"\1 all",
    rf"\b({COLOR})(s| ones)\b": r"\1 bugs",
    rf"\b(?:stashed|(?<=\ba )stash|saved|stored|spare) ({COLOR}( bugs?)?)": r"\1 from stash",
    r"(^|[oi]n )(the )?(outer|outside) ring\b": f"on {' '.join(map(str, range(1, 13)))}",
    r"(^|[oi]n )(the )?(inner|middle) ring\b": f"on {' '.join(map(str, range(13, CENTER)))}",
    # What is supposed is put in the present.
    r"(?<=\bif i )\w+": lambda verb: in_the_present(verb[0]),
    # In a question, a number that counts things would be taken for a space.
    rf"^((?:wh|how|is|are|do|ha).* (?:the|my|there|still|have|has|got|any)) \d+ (?={COLOR}|bugs|color)": r"\1 ",
    r"\b(the|my|all|there|have|has|got|just|only) \d+ (?=cards?|colors|offers?|objectives?|rivals|opponents)": r"\1 ",
    r"\b(are|is|would|will) (my |the )?\d+ (?=actions?|steps?|moves)": r"\1 \2",
    rf"\b(the {COLOR} and {COLOR}) 1$": r"\1",
    r"\b[12] color(?= cards?)": "color",
    rf"\b(the |my )?other (?={COLOR}|bug|snake|bots)|\bthe [23] (?=bots)": "the ",
    # `it` would be passed over, and the question be taken for one about the player who asks.
    r"\bit (?=(have|has|got|hold|holds)\b.*\b(objective|card|stash|point))": "he ",
    # Words that add nothing.
    r" as a color\b| o ?clock\b| lying around\b": "",
    rf"({COLOR}( card)?) (while|since|now that|given that) i am (\w+ )?(here|(on|with) .*snake)$": r"\1",
    # Questions about a move, and some that only sound so.
    rf"^(can|could) ((the )?{COLOR} snake) (go|move|get|slide|be (pushed|moved)) (?=.*to \d)": r"can i move \2 ",
    r"^where (can|could) i (play |use )?(my )?(?=sneak( card)?$)": "can i ",
    r"^am i allowed (on|onto) (\d+)( with .*snake( there)?)?$": r"can i move \2",
    r"^(can|could) i (stand on|(go|walk|pass) through) (?=\d+$)": "route to ",
    r"^((can|could) i|is it possible to) (eat|catch|(get|grab)(?= (an?|any|both|[23]) )) "
    rf"(?=((an?|the|any|that|both|[23]) )?({COLOR}( bugs?)?|bugs? on \d+)( on \d+| this turn)?$)([23] )?": "food ",
}


def spellings(view: View, own: int) -> Sayings:
    flights = _FLIGHTS if view.decision == "scare" else {}
    return {r"\bpurple": "violet", **_objective_names(view, own), **flights, **_SPELLINGS, **_space_names(view)}


def _objective_names(view: View, own: int) -> Sayings:
    colors, points = rf"{COLOR}(?: (?:and )?{COLOR})", r"\d+ point"
    named = rf"\b(?P<whose>the|my|that) (?P<name>{colors}*|{points}) (objective( card)?|offer)\b( on offer)?"
    # An ordinal past the player's own objectives counts those on offer, which were read out in that order.
    past_own = "|".join(ORDINALS[len(view.chameleons[own].tableau) : 4]) or "(?!)"
    return {
        rf"\bthe ({past_own}) objective\b": r"the \1 offer",
        rf"\b((?:take|start|claim) the (?:{'|'.join(ORDINALS)})) objective\b": r"\1 offer",
        rf"\bthe (\d+ )?(\w+ )?that (starts|begins) with ({colors}*)": r"the \4 objective",
        rf"\bthe {points} (?={colors})": "the ",
        rf"\b({points})er\b": r"\1 objective",
        rf"\b(its|his|her|their) {points} (objective|card)": r"\1 objective",
        rf"(^is|^(?:eat|put|place|wild) .* (?:for|on)|\b(?:take|start|claim|onto|complete|finish)) "
        rf"(?={colors}{{2,}}\b)": r"\1 the ",
        # A color card has two colors at most, and a Gather is called so.
        rf"^(?!.*gather)(.*\b(?:the|my|that) (?:{colors}{{2,}}|{points}))"
        r"(?: card|(?= with| using|$| and| too| start| from| still| avail| on offer))": r"\1 objective",
        named: partial(_objective_named, view, own),
    }


def _objective_named(view: View, own: int, found: re.Match[str]) -> str:
    """`offer 2` for `the red blue green objective` or `the 5 point one`, or `objective 0` unless just one fits."""
    name = Arguments(found["name"].split())
    colors = tuple(name.colors)
    cards = {f"objective {number}": claim.card for number, claim in view.chameleons[own].open_claims}
    if found["whose"] != "my":
        cards |= {f"offer {number}": card for number, card in enumerate(view.objective_offers, 1)}
    whole = [place for place, card in cards.items() if colors in (card.bugs, card.bugs[::-1])]
    begun = [
        place
        for place, card in cards.items()
        if name.numbers in ([], [card.points]) and colors in (card.bugs[: len(colors)], card.bugs[::-1][: len(colors)])
    ]
    fitting = whole or begun
    if len(fitting) > 1:  # One takes an offer, and feeds one's own.
        takes = re.search(r"\b(take|start|claim|begin) $", found.string[: found.start()])
        fitting = [place for place in fitting if place.startswith("offer" if takes else "objective")]
    return fitting[0] if len(fitting) == 1 else "objective 0"


def _space_names(view: View) -> Sayings:
    """Where one goes to a piece, and says truly where it is, the space is enough."""

    def space(found: re.Match[str]) -> str:
        [color], number = Arguments([found["color"]]).colors, int(found["number"] or 0)
        places = [view.snakes[color]] if found["piece"] == "snake" else [at for at in SPACES if color in view.bugs[at]]
        is_known = number in places if number else found["piece"] == "snake" and found["to"] == "onto"
        return f"{found['to']} {number or places[0]}" if is_known else found[0]

    piece = rf"the (?P<color>{COLOR})(?: (?P<piece>snake|bug)s?)?"
    return {
        rf"^(send .*) (under|to) (?=the {COLOR} snake$)": r"\1 onto ",
        rf"\b(?P<to>(?:on)?to) {piece}( space)?(?: (?:on|at) (?:space )?(?P<number>\d+))?$": space,
        rf"\b(?P<to>(?:on)?to) (?:space )?(?P<number>\d+) (?:with|where) {piece}( there| on it| is)?$": space,
    }
