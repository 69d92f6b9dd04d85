"""Chameleon's other ways of saying a command. The patterns are tried in order, each on what the last has left."""

from engine.chameleon.board import CENTER
from engine.chameleon.cards import COLORS
from engine.chameleon.state import Decision
from tabletop_tui.plain.grammar import NO, YES, Sayings, topics
from tabletop_tui.plain.lists import ORDINALS

_COLOR = f"(?:{'|'.join(COLORS)})"
_INITIALS = "".join(color[0] for color in COLORS)
_SNAKE = rf"(the |a )?{_COLOR} snake\b"
_TOWARD = r"(me |my chameleon )?(to|onto|into|next to) "

_SPELLINGS = {
    r"\bpurples?\b": "violet",
    rf"\b({_COLOR})s\b": r"\1",
    r"\b(center|centre|middle)\b": str(CENTER),
    r" o ?clock\b": "",
    r"\b(space|offer|objective) number\b": r"\1",
    **{rf"\b(the )?{word} (offer|objective)\b": rf"\2 {number}" for number, word in enumerate(ORDINALS[:4], 1)},
}

_QUESTIONS = {
    r"^can eat( anything| something)?$": "food",
    r"^can (get|reach)\b": "route",
    r"^(what|which) colors? (am|is|are) (?!on offer|available|offered|there)": "where ",
    rf"^(what|which) space am i on$|^who am i$|^colors? me$|^(what (is|are) )?my colors?$|^am i {_COLOR}$": "where me",
    r"^colors( on offer)?$": "offers colors",
    r"^what is (the |my )?last chance$": "rules last chance",
    r"^(is (it|this) the )?end of (the )?game$": "score",
    r"^((peek|look|check|see|open)( at| in)?|(what|which) (is|are)( in)?) (my |the )?(cards|hand)$": "hand",
    r"^what (cards do i have|do i hold)$|^(play|use)( a| my)?( cards?)?$": "hand",
    r"^(look at|check|see) (?!(the )?(deck|top))": "",
    r"^look around\b": "near",
    r"^what (does|do) (?!i\b)(the |a )?(.+?)( cards?)? (do|mean)$": r"help \3",
    r"^how (do i|can i|to) (?!get|go|walk|reach|move to)": "help ",
    **topics({
        "food": "(i|i can|to) eat|food",
        "need": "need(s|ed)?|want|missing|looking for",
        "reach": "(where|how far) can i (go|move|walk|get)|can i reach$",
        "near": "near|around|next to|adjacent|neighbors?",
        "route": "how far|steps|way|reach|reachable|(get|go|walk|move) to|safe|block(s|ed)?",
        "stash": "stash(ed)?|bugs do i have",
        "offers colors": "colors",
        "offers": "offers?",
        "objectives": "objectives?|tableau",
        "players": "how many cards|players|playing",
        "status": "status|actions|moves .*left|what do i have$",
        "score": "turns|rounds|how long|when .* end|track",
        "supply": "supply",
        "space": r"(on|at|in) (the |space )?\d+|space \d+|here",
        "board": "board",
        "map": "map",
        "where": rf"color|{_COLOR}|(?<!move )bugs?|snakes?",
    }),
    r"^what (is|are)\b": "help",
    r"^(?!where|help|rules)([^\W\d]+?)s (objectives?|stash|tableau)$": r"\2 \1",
    r"^(find|locate|nearest|closest|(is|are) there)\b": "where",
    rf"^{_SNAKE}$": r"where \g<0> moves",
    rf"^(?=(the )?(snakes|bugs|{_COLOR}( bugs?)?)$)": "where ",
}  # fmt: skip

_MOVES = {
    r"^(play|use) (a |an |the |my )?(?=wi|sn|ex|hi|ga|bu|move bug|stash)": "",
    r"^end (my |the )?last chance$": "end",
    r"^(end|finish) (the )?game( early)?$": "finish",
    r"^finish (my |the )?turn$": "end",
    r"^(go|move|walk) back (?=to\b)": "go ",
    r"^(look|check)(?=( at)?( the)? (deck|top)\b)": "peek",
    r"^take (?=.*\b(offer|objective)\b)|^put (?=.*\b(in|into) (my |the )?stash$)": "eat ",
    rf"^stash (another )?(?=(a |an |the )?({_COLOR}|bug|it)\b)": "eat stash ",
    # To move to a snake or a bug is to move oneself.
    rf"^(move|push) (?!{_TOWARD})(?=.*\bsnake\b)": "snake ",
    rf"^(?={_SNAKE})": "snake ",
    rf"^move (?!{_TOWARD})(?=.*\bbug\b)": "bug ",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, Sayings] = {
    "scare": {rf"^(?=(\d+|to|all|both|{_COLOR}(?! snake)|[{_INITIALS}] (to )?\d+)\b)": "flee ",
              r"^move (?=.*\b(bugs?|it|them)\b)": "flee "},
    "wait": {rf"^((an?|another|(1 )?more) )?({_COLOR}|[{_INITIALS}])( bug)?( again)?$": r"wait \4",
             r"^(another|(1 )?more)$": "wait",
             r"^(no|no more|done|(that is )?enough)$": "stop"},
    "peek": {rf"^({'|'.join(YES)}|take it)$": "keep", rf"^({'|'.join(NO)})$": "discard"},
    "vote": {r"^yes finish early$": "yes", r"^(no )?play on$": "no"},
}  # fmt: skip


def sayings(decision: Decision, shared: bool) -> Sayings:
    # To wonder about one's cards is not yet to have them read out to the others.
    mine = "status" if shared else "hand"
    holding = {r"^((do i (have|hold)|have i( got)?) (any |a )?cards?\b|how many cards (do|have) i).*": mine}
    return {**_SPELLINGS, **_ANSWERS.get(decision, {}), **holding, **_QUESTIONS, **_MOVES}
