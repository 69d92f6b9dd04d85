"""Chameleon's part of the grammar: its other ways of saying a move, and the questions that it knows."""

from engine.chameleon.board import CENTER
from engine.chameleon.cards import COLORS
from engine.chameleon.state import Decision
from tabletop_tui.plain.grammar import NO, YES, Sayings, Topic, Wording
from tabletop_tui.plain.lists import ORDINALS
from tabletop_tui.plain.voice import player_words
from tabletop_tui.session.seat import AnyUpdate

from .arguments import own_seat

_COLOR = f"(?:{'|'.join(COLORS)})"
_INITIALS = "".join(color[0] for color in COLORS)
_SNAKE = rf"(the |a )?{_COLOR} snake\b"
_TOWARD = r"(me |my chameleon )?(to|onto|into|next to|towards?) "
_IF = r"\b(if|when|once|after|suppose|supposing|assuming) (i )?"

_SPELLINGS = {
    r"\bpurples?\b": "violet",
    rf"\b({_COLOR})s\b": r"\1",
    r"\b(insect|bee|fly|flie)(s?)\b": r"bug\2",
    r"\b(hex|tile|square|spot)(e?s)?\b": "space",
    r"\b(center|centre|middle)\b(?! ring)": str(CENTER),
    rf"^(can|could) i eat (?=((an?|the|any|that) )?({_COLOR}( bugs?)?|bugs? on \d+)( on \d+)?$)": "food ",
    r" o ?clock\b": "",
    r"\b(space|offer|objective) number\b": r"\1",
    **{rf"\b(the |my )?{word} (offer|objective)\b": rf"\2 {number}" for number, word in enumerate(ORDINALS[:4], 1)},
    r"\b(my )?objective (\d+) on offer\b|\boffered objective\b": r"offer \2",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, Sayings] = {
    "turn": {r"^(that is (all|it)|next turn|no more moves)$": "end"},
    "scare": {rf"^(?=(\d+|to|all|both|{_COLOR}(?! snake)|[{_INITIALS}] (to )?\d+)\b)": "flee ",
              r"^(move|put|push|chase) (?=.*\b(bugs?|it|them)\b)": "flee ",
              rf"^where (can|could) (i send )?(it|they|them|the( {_COLOR})? bugs?)( (go|flee|run))?( to)?$": "moves"},
    "wait": {rf"^((an?|another|(1 )?more) )?({_COLOR}|[{_INITIALS}])( bug)?( again)?$": r"wait \4",
             r"^(another|(1 )?more)$": "wait",
             r"^(no|no more|done|(that is )?enough|that is (all|it))$": "stop"},
    "peek": {rf"^({'|'.join(YES)}|(take|wear|use) it)$": "keep",
             rf"^({'|'.join(NO)}|(throw|put) it (away|back)|(leave|drop|toss) it)$": "discard"},
    "vote": {r"^yes finish early$": "yes", r"^(no )?play on$": "no"},
}  # fmt: skip

# A supposed color becomes `as red`, and a supposed place `from 7`.
_SUPPOSING = {
    rf"{_IF}(were|was|am|being|(turn|chang|switch)\w*|bec[oa]m\w+|take|took|go|went)( my)?( color)?( to| into)?( the)? "
    rf"(?={_COLOR})": "as ",
    rf"{_IF}(were|was|am|stand|stood|(mov|walk|go)\w*|went|get|got)( on| at| to| in)?( the| space)? (?=\d)": "from ",
    rf"{_IF}(were|was) ": "as ",
    rf"\b(as {_COLOR}( and)?( {_COLOR})?)( and)? (on|at) (?=(the |space )?\d)": r"\1 from ",
    r" (away )?from (me|here|where i am|my (space|position))\b": "",
}

_QUESTIONS = {
    r"^((peek|look|check|see|open)( at| in)?|(what|which) (is|are)( in)?) (my |the )?(cards|hand)$": "hand",
    r"^what (cards do i have|do i hold|(card )?did i (just )?(draw|get)|do(es)? my cards? do)$": "hand",
    r"^(play|use)( a| my)?( cards?)?$": "hand",
    r"^(look at|check|see) (?!(the )?(deck|top))": "",
    r"^who am i$|^colors? me$|^my (color|position|location)s?$": "where me",
    rf"^{_SNAKE}$": r"where \g<0> moves",
    r"^(finish|complete) (?=.*\bobjective)": "need to finish ",
    r"^what is (the |my )?(last chance)$": r"rules \2",
    r"^what is the (stash(?= for$|$)|track(?= for)|supply(?= for))( for)?$": r"rules \1",
    r"^what is (the (goal|aim|point|object)( of (the|this) game)?|this game)$": "rules life of a chameleon",
    r"^how (do i|can i|to) (get|take|start|begin|fill) (an? )?(new )?objectives?$": "rules objectives",
    r"^how (do i|can i|to) (get|draw) (an? )?(more )?(card|achievement)s?$": "rules draw achievement",
    r"^how (do i|can i|to) use (the|my) stash$": "rules free actions",
    r"^(?=(do|does|can|will|are|why) (the |a )?snakes? (eat|hurt|kill|bite|attack|dangerous))(.*)": "rules snakes",
    r"^why (do|does|did|is|are) (the |a )?bugs? (run|flee|scared|move)\b.*": "rules scares",
}

_MOVES = {
    r"^(play|use) (a |an |the |my )?(?=wi|sn|ex|hi|ga|bu|move bug)": "",
    r"^use (the |my )?stash$": "place",
    r"^end (my |the )?last chance$|^(finish|skip) (my |the )?turn$": "end",
    r"^(end|finish) (the )?game( early)?$": "finish",
    r"^(go|move|walk|step|head) (back|over|on) (?=to\b)|^(head|run|crawl|continue) (?=to\b)": "go ",
    r"^(look|check|draw|try|gamble)(?=( at| from| on)?( the)?( color)? (deck|top)\b)": "peek",
    r"^(call|summon)\b": "wait",
    r"^(grab|catch|gobble)\b": "eat",
    r"^(start|begin|claim) (?=.*\boffer\b)": "take ",
    r"^take (?=.*\b(offer|objective|bug)\b)|^put (?=.*\b(in|into) (my |the )?stash$)": "eat ",
    r"^(eat .*) and (stash|keep) it$": r"\1 stash",
    r"^(eat .*) and (put it|use it|take|start|begin|finish|complete)\b": r"\1",
    rf"^stash (another )?(?=(a |an |the )?({_COLOR}|bug|it)\b)": "eat stash ",
    # To move to a snake or a bug is to move oneself.
    rf"^(move|push|slide|shove|put|send) (?!{_TOWARD})(?=.*\bsnake\b)": "snake ",
    rf"^(?={_SNAKE})": "snake ",
    rf"^move (?!{_TOWARD})(?=.*\bbug\b)": "bug ",
}

_SHORT_COLORS = {rf"(?<= )(?!or )({color[0]}|{color[:2]}|{color[:3]}|{color[:4]})\b": color for color in COLORS}
_COLORS = " ".join(COLORS)
_SUPPOSED = f"as from # @ {_COLORS} place shoe card"
_NEARBY = "near nearby around close closest nearest next far away"
_EATING = f"bug here {_NEARBY} reach reachable within turn where available left able get go will"
_CARDS = "wild sneak hide gather move bug extra action achievement"

TOPICS = (
    Topic("food offers", r"colors? (should|is best|would be best)|(best|good|better) color",
          "take turn change switch pick choose offer become"),
    Topic("food offers", r"eat(?= .*offer)", "color card each"),
    Topic("food", r"eat|food|meals?|edible|^(what (about )?)?(as|from)", f"{_SUPPOSED} {_EATING} who"),
    Topic("food", r"eat|food|meals?", f"as from # {_COLORS} {_EATING} need needed useful best should"),
    Topic("food", rf"how(?= .*(eat|catch|get) (a|an|some) {_COLOR})", f"{_COLORS} eat catch get bug"),
    Topic("need", r"needs?|needed|wants?|missing|lacks?|looking for|working on|going for|after",
          f"@ # {_COLORS} who color bug objective next more how many much left finish complete eat order"),
    Topic("need", r"(from )?(finish|complete|completing|finishing)", "@ # how close far near objective left"),
    Topic("where moves", rf"{_COLOR} snake(?= (can )?(go|moves?))|(move|push)(?= the {_COLOR} snake)",
          f"where go move snake {_COLORS}"),
    Topic("reach", r"(where|how far|spaces?)(?= (can|could) .*(go|move|walk|get|step))|reach|reachable",
          f"{_SUPPOSED} where turn within go move walk get step left bug snake who"),
    Topic("near", r"near|nearby|around|next to|beside|adjacent|neighbou?rs?|neighbou?ring|touch(es)?|surroundings",
          "as from # @ bug snake who look here"),
    Topic("near", r"block(s|ed|ing)?|in my way", "snake where"),
    Topic("route", r"how far|how close|steps?|way|route|path|distance|(get|go|walk|move) to|reach|reachable|between|"
          r"block(s|ed|ing)?|safe|scare|adjacent|next to|touch(es)?",
          f"{_SUPPOSED} how many action turn cost take much need shortest best quickest why who will "
          f"{_NEARBY} bug snake"),
    Topic("decks", r"decks?|discards|discarded|discard pile|odds|chances?(?! of winning|$)|likely|"
          r"probability|played|counts?",
          f"{_COLORS} {_CARDS} color objective card how many left been get getting draw drawing peek look from "
          "remain"),
    Topic("decks", r"(wild|sneak|hide|gather|achievement)s?(?= .*(left|remain|unseen))", "how many card left remain"),
    Topic("stash", r"stash(ed|es)?|bugs(?= (do|does|have|has) .*(have|got)$)",
          f"@ {_COLORS} how many much bug full room left who"),
    Topic("offers colors", r"colors|color (cards?|offers?)|color(?= .*(offer|offered|available))|"
          rf"{_COLOR}(?= .*(on offer|offered|available))|color can i",
          f"{_COLORS} offer offered available change turn switch take become get choose from card"),
    Topic("offers", r"offers?|offered|"
          r"objectives?(?= .*(available|can i (take|start|begin)))|"
          r"objective(?= .*(best|should))|(available|best)(?= objectives?)",
          f"# {_COLORS} objective card available take start begin end match fit best should point worth how many much "
          "need bug new table color"),
    Topic("objectives", r"objectives?|tableau|goals?", "@ # how many completed finished done point worth progress"),
    Topic("players", r"how many cards|players|playing", "@ who against how many hold"),
    Topic("status", r"actions?|moves(?= .*left)|^what do i have$", "how many much left remaining turn more"),
    Topic("score all", r"why(?= .*(score|points|negative|minus))|breakdown", "@ # score point negative minus only"),
    Topic("score", r"turns|rounds|how (long|much longer)|track|game(?= (end|over|almost|nearly))|end of (the )?game",
          "how many far when will left more until end game over almost nearly close we along go where"),
    Topic("supply", r"supply", f"{_COLORS} how many bug left"),
    Topic("space", r"(on|at|in)(?= (the )?(space )?\d+)|space(?= \d+)|here|my space|under me",
          f"# @ {_COLORS} bug snake who color how many empty free standing"),
    Topic("where", rf"where|find|locate|{_COLOR}|color|bugs?|snakes?|positions?|locations?|nearest|closest|"
          r"(what|which) space", f"{_SUPPOSED} {_NEARBY} how many board left need needed chameleon standing wearing"),
    Topic("board", r"board|everything|whole position|situation", "whole look"),
    Topic("map", r"map|layout|laid out|numbered|numbering", "how board"),
    Topic("hand", r"cards?|hand|achievements?", "@ hold play playable use"),
)  # fmt: skip
"""In the order in which they are tried."""


def wording(now: AnyUpdate) -> Wording:
    # To wonder about one's cards is not yet to have them read out to the others.
    mine = "status" if now.shared else "hand"
    holding = {r"^((do i (have|hold)|have i( got)?) (any |a )?cards?|how many cards (do i have|have i( got)?))$": mine}
    answers = _ANSWERS.get(now.view.decision, {}) if now.actor is not None else {}
    sayings = {**holding, **_SUPPOSING, **_QUESTIONS, **_MOVES}
    return Wording(_SPELLINGS, answers, sayings, TOPICS, {**player_words(now, own_seat(now)), **_SHORT_COLORS})
