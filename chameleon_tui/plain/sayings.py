"""Chameleon's other ways of saying a command. The patterns are tried in order, each on what the last has left."""

from engine.chameleon.board import CENTER
from engine.chameleon.cards import COLORS
from engine.chameleon.state import Decision
from tabletop_tui.plain.grammar import NO, YES, Sayings

_COLOR = f"(?:{'|'.join(COLORS)})"
_INITIALS = "".join(color[0] for color in COLORS)
_SNAKE = rf"(the |a )?{_COLOR} snake\b"

_SPELLINGS = {
    r"\bpurples?\b": "violet",
    rf"\b({_COLOR})s\b": r"\1",
    r"\b(center|centre|middle)\b": str(CENTER),
    r" o ?clock\b": "",
    r"\b(space|offer|objective) number\b": r"\1",
}

_QUESTIONS = {
    r"^((what|which)( \w+)? (can|could|do) i eat|what is (there )?to eat|where is( the)? food)\b.*": "food",
    r"^(can eat|is there (any )?food)( anything| something)?$": "food",
    r"^(where can i (go|move|walk|get)|what can i reach|how far can i)\b.*": "reach",
    r"^(what|which)( \w+)? (do|does) (.*?) ?(still )?(need|want)\b.*": r"need \4",
    r"^(how (do|can) i (get|go|walk)|how to get|how far|how many steps|what is the way)\b": "route",
    r"^(what|which) colors? (am|is|are) (?!on offer|available|offered|there)": "where ",
    r"^(what|which) (is|are|space am) (my colors?|i on)$|^who am i$|^colors? me$": "where me",
    r"^((what|which) (are the )?colors\b.*|colors( on offer)?)$": "offers colors",
    r"^what is (the |my )?last chance$": "rules last chance",
    r"^what is on offer$": "offers",
    r"^(what|who) is (on|at|in) (?=(the |space )?\d)": "space ",
    r"^(what|which|who)( \w+)? (is|are) (near|around|next to)\b": "near",
    r"^how many cards\b.*": "players",
    r"^what is (\w+?)s colors?$": r"where \1",
    r"^how many actions\b.*|^what round\b.*": "status",
    r"^how (many (more )?(points|turns|rounds)|long)\b.*|^when (does|will) (it|the game) end$": "score",
    r"^(is (it|this) the )?end of (the )?game$": "score",
    r"^(peek|look|check|see|open) (at |in )?(my |the )?(cards|hand)$|^what (cards do i have|do i hold)$": "hand",
    r"^(look at|check|see) (?!(the )?(deck|top))": "",
    r"^(what|how) (does|do) (the |a |i )?(?=.)(.*?)( cards?)?( do| mean| work)?$": r"help \4",
    r"^(what|which) (is|are) (in |on |left in )?(?=.)": "",
    r"^(?:what|which|how many) (objectives|offers|bugs|snakes)\b.*": r"\1",
    r"^(?!where|help|rules)([^\W\d]+?)s (objectives?|stash|tableau)$": r"\2 \1",
    r"^(find|locate|(is|are) there)\b": "where",
    rf"^(?=(the )?(snakes|bugs)$|{_SNAKE}$|(the )?{_COLOR}( bugs?)?$)": "where ",
    r"^look around\b": "near",
}

_MOVES = {
    r"^(play|use)( a card)?$": "hand",
    r"^(play|use) (a |an |the |my )?(?=wi|sn|ex|hi|ga|bu|move bug|stash)": "",
    r"^end (my |the )?last chance$": "end",
    r"^(end|finish) (the )?game( early)?$": "finish",
    r"^finish (my |the )?turn$": "end",
    r"^(look|check)(?=( at)?( the)? (deck|top)\b)": "peek",
    r"^take (?=.*\b(offer|objective)\b)": "eat ",
    rf"^stash (?=(a |an |the )?{_COLOR}\b)": "eat stash ",
    r"^(move|push) (?=.*\bsnake\b)": "snake ",
    rf"^(?={_SNAKE})": "snake ",
    r"^move (?=.*\bbug\b)": "bug ",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, Sayings] = {
    "scare": {rf"^(?=(\d+|to|all|both|{_COLOR}(?! snake))\b)": "flee ", r"^move (?=.*\b(bugs?|it|them)\b)": "flee "},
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
