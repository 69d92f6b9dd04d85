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
    rf"^((can|could) i|is it possible to) eat "
    rf"(?=((an?|the|any|that) )?({_COLOR}( bugs?)?|bugs? on \d+)( on \d+| this turn)?$)": "food ",
    r"(?<=\bif i )(mov|chang|plac|trad)ed\b": r"\1e",
    r"(?<=\bif i )(turn|switch|walk|wait|play|end)ed\b": r"\1",
    r" as a color\b": "",
    r"\bthe (2|3|other) (?=bots)": "the ",
    r"\b(the )?space (that )?i am (standing )?(on|at)\b": "my space",
    r"(?<=^move )1 (step|space) (?=to )": "",
    r"\blying in wait\b(?<!stop lying in wait)": "lie in wait",
    r" o ?clock\b": "",
    r"\b(space|offer|objective) number\b": r"\1",
    **{rf"\b(the |my )?{word} (offer|objective)\b": rf"\2 {number}" for number, word in enumerate(ORDINALS[:4], 1)},
    r"\b(my )?objective (\d+) on offer\b|\boffered objective\b": r"offer \2",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, Sayings] = {
    "turn": {r"^(that is (all|it)|next turn|no more moves|nothing else)$": "end"},
    "scare": {rf"^(?=(\d+|to|all|both|{_COLOR}(?=( bugs?)?( to)? \d)|[{_INITIALS}] (to )?\d+)\b)": "flee ",
              r"^(move|put|push|chase) (?=.*\b(bugs?|it|them)\b)": "flee ",
              rf"^where (can|could) (i send )?(it|they|them|the( {_COLOR})? bugs?)( (go|flee|run))?( to)?$": "status",
              r"^(which way|what are my (choices|options))$": "status"},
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
    r"\bin (\w+) (place|shoes|position)\b": r"as \1",
    rf"\bif (?={_COLOR})|\bwith the (?={_COLOR}( {_COLOR})? card\b)": "as ",
    rf"\b(as {_COLOR}( {_COLOR})?) card\b": r"\1",
    r"^(?!.*\b(score|finish|complete|end)\b)(\w+ \w+ .*) (this|next|on (my|his|her|their) next) turn$": r"\2",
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
    r"^(what is|help|rules) (the |my )?last chance$": "rules the end",
    r"^what is the stash$": "rules stash",
    r"^what is (the (goal|aim|point|object)( of (the|this) game)?|this game)$": "rules life of a chameleon",
    r"^how (do i|can i|to) (get|take|start|begin|fill) (an? )?(new )?objectives?$": "rules objectives",
    r"^how (do i|can i|to) (get|draw) (an? )?(more )?(card|achievement)s?$": "rules draw achievement",
    r"^what does (?=(hide|gather|sneak|wild)\b)(\w+)( card)? (need|take)$": r"help \2",
    r"^when can i (play|use) (my |the |a )?": "help ",
    r"^how (do i|can i|to) (get|go) (past|around|through) (a |the )?(\w+ )?snakes?$": "rules snakes",
    r"^how (do i|can i|to) use (the|my) stash$": "rules free actions",
    r"^(?=(do|does|can|will|are|why) (the |a )?snakes? (eat|hurt|kill|bite|attack|dangerous))(.*)": "rules snakes",
    r"^why (do|does|did|is|are) (the |a )?bugs? (run|flee|scared|move)\b.*": "rules scares",
}

_MOVES = {
    r"^(play|use) (a |an |the |my )?(?=wi|sn|ex|hi|ga|bu|move bug)": "",
    r"^use (the |my )?stash$": "place",
    r"^end (my |the )?last chance$|^(finish|skip) (my |the )?turn$|^end my go$": "end",
    r"^(end|finish) (the )?game( early)?$": "finish",
    r"^(go|move|walk|step|head) (back|over|on) (?=to\b)|^(head|run|crawl|continue|keep going|carry on) (?=to\b)": "go ",
    r"^((take|have) a )?(look|check|draw|try|gamble)(?=( at| from| on)?( the)?( color)? (deck|top)\b)": "peek",
    r"^(call|summon|lure)\b": "wait",
    rf"^(be|go|make me|(pick|choose|grab|wear)( the)?)(?= {_COLOR}( and)?( {_COLOR})?( card)?$)": "color",
    r"^(hop|jump) (?=(on)?to\b)": "go ",
    r"^draw (a |the )?(new )?color( card)?$": "peek",
    rf"^(push|slide|shove) (?=(the )?{_COLOR} (on)?to )": "snake ",
    r"^(store|keep) (?=.*\bbug\b)": "eat stash ",
    r"^get (?=.*\bsnake (out of (my|the) way|away)$)": "snake ",
    r"^(grab|catch|gobble)\b": "eat",
    r"^(start|begin|claim) (?=.*\boffer\b)": "take ",
    r"^take (?=.*\b(offer|objective|bug)\b)|^put (?=.*\b(in|into) (my |the )?stash$)": "eat ",
    r"^(eat .*) and (stash|keep|save) it( for later)?$": r"\1 stash",
    r"^(eat .*) and (put it|use it|take|start|begin|finish|complete)\b": r"\1",
    rf"^stash (another )?(?=(a |an |the )?({_COLOR}|bug|it)\b)": "eat stash ",
    # To move to a snake or a bug is to move oneself.
    rf"^(move|push|slide|shove|put|send) (?!{_TOWARD})(?=.*\bsnake\b)": "snake ",
    rf"^(?={_SNAKE})": "snake ",
    rf"^move (?!{_TOWARD})(?=.*\bbug\b)": "bug ",
}

_SHORT_COLORS = {rf"(?<= )(?!or )({color[0]}|{color[:2]}|{color[:3]}|{color[:4]})\b": color for color in COLORS}
_COLORS = " ".join(COLORS)
_SUPPOSED = f"as from # @ {_COLORS}"
_NEARBY = "near nearby around close closest nearest quickest fastest easiest far away"
_EATING = f"bug here {_NEARBY} next reach reachable within where available left able get go will"
_CARDS = "wild sneak hide gather move bug extra action achievement"

TOPICS = (
    # Narrow questions, which hold the cues of the broad ones below.
    Topic("hint", r"(score|finish|complete)(?= .*this turn)", "objective turn point"),
    Topic("status costs", r"costs?|(use|take|need|get|is|are)(?= .*(an action|free$))|actions do i get",
          "how many much action free turn eat eating move moving step snake change changing color wait waiting lying "
          "trade trading place placing play playing card"),
    Topic("stash uses", r"(can i|i can) (trade|place|put)|trades|can i do with (my|the) stash",
          f"{_COLORS} where make bug"),
    Topic("recap", r"did(?! i\b)|moved|new(?! bugs? (land|come|appear|go))|gone|eaten|ate|happened",
          f"@ {_COLORS} bug snake where who go move eat take come appear land"),
    Topic("where pass", r"snakes?(?= .*(through|past|pass|cross|share|match|join|onto|step on|block))",
          "walk go move step get through past pass cross share match join block blocking"),
    Topic("where moves", rf"{_COLOR} snake(?= (can )?(go|moves?))|(move|push)(?= the {_COLOR} snake)",
          f"where go move snake {_COLORS}"),
    Topic("objectives", r"points(?= .*(finishing|completing))", "how many get finishing completing objective"),
    # Eating
    Topic("food offers", r"colors? (should|is best|would be best)|(best|good|better) color|eat(?= .*offer)",
          "take turn change switch pick choose offer become color card"),
    Topic("food", r"eat|food|meals?|edible", f"{_SUPPOSED} {_EATING} who"),
    Topic("food", r"eat|food|meals?", f"as from # {_COLORS} {_EATING} need needed useful best should"),
    Topic("food", rf"how(?= .*(eat|catch|get) (a|an|some) {_COLOR})|help(?= me)", f"{_COLORS} eat catch get bug"),
    Topic("food", r"bugs?(?= (that )?(can|could|i|within|in) .*(get|reach|catch|match|range)\b| match)",
          f"{_SUPPOSED} {_EATING} catch match range"),
    Topic("need", r"needs?|needed|wants?|missing|lacks?|looking for|working on|going for|after|up to|threat|"
          r"next (bug|color)|comes? (next|after)|(about|close|closest) to scor(e|ing)|left(?= .*objective)",
          f"@ # {_COLORS} who color bug objective next more how many much left finish complete eat order"),
    Topic("need", r"(from )?(finish|complete|completing|finishing)",
          "@ # who how close closest far near going soon objective left"),
    # Getting about
    Topic("reach", r"(where|how far|spaces?)(?= (can|could) .*(go|move|walk|get|step))|reach|reachable",
          f"{_SUPPOSED} where within go move walk get step left bug snake who"),
    Topic("near", r"near|nearby|around|next to|close to me|borders?|beside|adjacent|neighbou?r(s|ing)?|touch(es)?|"
          r"surroundings", f"{_SUPPOSED} bug snake color who here"),
    Topic("near", r"block(s|ed|ing)?|in my way|stuck|trapped", "snake where"),
    Topic("route", r"how far|how close|route|path|distance|(steps?|way|get|go|walk|move|make it|moves) to|reach|"
          r"reachable|between|to(?<=\d to)(?= \d)|steps(?= .*(from|is \d))|adjacent|next to|touch(es)?",
          f"{_SUPPOSED} {_NEARBY} how many much get action cost take need shortest best clear way step why who bug "
          "snake"),
    Topic("route", r"block(s|ed|ing)?|safe|scare|way", f"as from # {_COLORS} why bug snake go move"),
    # Cards
    Topic("decks", r"decks?|discards|discarded|discard pile|odds|chances?(?! of winning|$)|likely|probability|played|"
          r"counts?|(card|objective|wild|sneak|hide|gather|achievement)s(?= .*(left|remain))",
          f"{_COLORS} {_CARDS} color objective card how many left remain been get getting draw drawing peek looking "
          "from top worth"),
    Topic("stash", r"stash(ed|es)?|pairs?|bugs(?= (do|does|have|has) .*(have|got)$)",
          f"@ {_COLORS} how many much bug full room left who"),
    Topic("offers colors", r"colors|color (cards?|offers?|options|choices|can i)|color(?= .*(offer|available))|"
          rf"{_COLOR}(?= card| .*(on offer|offered|available))|card(?= .*{_COLOR})|(1 )?of the choices|"
          rf"can i (change|turn) (in)?to$|(way to|how (do|can) i) (turn|become|be)(?= {_COLOR})",
          f"{_COLORS} offer offered available change turn switch take become get choose pick swap from card"),
    Topic("offers", r"offers?|offered|(fits?|suits?|match(es)?)(?= my colors?$)|"
          r"objectives?(?= .*(available|best|should|(can|could) i (take|start|begin|go|get)))|"
          r"(available|best|short|easy|new)(?= objectives?)",
          f"# {_COLORS} objective card available take start begin go get end match fit suit easiest best should point "
          "worth how many much scoring need want contain use bug new table color"),
    Topic("objectives", r"objectives?|tableau|goals?|completed",
          "@ # how many much closest finished done point worth progress did take took"),
    # How the game stands
    Topic("players", r"how many cards(?! can)|players|playing|holding|(has|does)(?= @\d (got|have)$)",
          "@ who against how many hold"),
    Topic("status", r"actions?|(moves|steps)(?= .*(left|take))|^what (do i have|have i got)$|^am i (done|finished)$",
          "how many much left remaining turn more take"),
    Topic("score all", r"(why|how did)(?= .*(score|points|negative|minus|lose|win))|points(?= .*lose)|breakdown",
          "@ # score point negative minus only did lose win get how many"),
    Topic("score", r"turns|rounds|along|how (long|much longer)|track|game(?= (end|over|almost|nearly))|"
          r"end of (the )?game|(near|close to|how (close|far) is) the end",
          "how many far when left more until end almost nearly close we go where"),
    Topic("supply", r"supply", f"{_COLORS} how many bug left"),
    # Cues that many questions hold, and so only those that nothing above has answered.
    Topic("space", r"(on|at|in)(?= (the )?(space )?\d+)|space(?= \d+)|(about|is)(?= \d+( empty| free| occupied)?$)|"
          r"here|my space|under me", f"# @ {_COLORS} bug snake who color how many empty free occupied standing"),
    Topic("food", r"^(what (about )?|how about )?(as|from)", f"{_SUPPOSED} get"),
    Topic("where", rf"where|find|locate|{_COLOR}|color|bugs?|snakes?|positions?|locations?|nearest|closest|wearing|"
          r"(what|which) space|colors(?= .*@\d)",
          f"{_SUPPOSED} {_NEARBY} how many board left need needed chameleon stand standing"),
    Topic("board", r"board|everything|whole position|situation", "whole who"),
    Topic("map", r"map|layout|laid out|numbered|numbering", "how board"),
    Topic("hand", r"cards?|hand|achievements?|do i (have|hold)(?= .*(wild|sneak|hide|gather|move bug|extra))",
          f"@ play playable use {_CARDS}"),
)  # fmt: skip
"""In the order in which they are tried."""


def wording(now: AnyUpdate) -> Wording:
    # To wonder about one's cards is not yet to have them read out to the others.
    mine = "status" if now.shared else "hand"
    holding = {r"^((do i (have|hold)|have i( got)?) (any |a )?cards?|how many cards (do i have|have i( got)?))$": mine}
    answers = _ANSWERS.get(now.view.decision, {}) if now.actor is not None else {}
    if now.view.decision == "scare":
        answers = {r"\bto (me|my space)$": f"to {now.view.me.space}", **answers}
    # A snake stands for its space where something is measured from it.
    landmarks = {
        rf"\b(from|next to|near|around|beside) the {color} snake\b": rf"\1 {space}"
        for color, space in now.view.snakes.items()
    }
    sayings = {**holding, **landmarks, **_SUPPOSING, **_QUESTIONS, **_MOVES}
    return Wording(_SPELLINGS, answers, sayings, TOPICS, {**player_words(now, own_seat(now)), **_SHORT_COLORS})
