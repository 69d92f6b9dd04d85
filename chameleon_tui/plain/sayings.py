"""Chameleon's part of the grammar: its other ways of saying a move, and the questions that it knows."""

from engine.chameleon.board import CENTER
from engine.chameleon.cards import COLORS
from engine.chameleon.state import Decision
from tabletop_tui.plain.grammar import NO, YES, Sayings, Topic, Wording
from tabletop_tui.plain.lists import ORDINALS
from tabletop_tui.plain.voice import player_words
from tabletop_tui.session.seat import AnyUpdate

from .arguments import ANY_COLOR as _COLOR
from .arguments import own_seat

_INITIALS = "".join(color[0] for color in COLORS)
_SNAKE = rf"(the |a )?{_COLOR} snake\b"
_TOWARD = r"(me |my chameleon )?(to|onto|into|next to|towards?) "
_IF = r"\b(if|when|once|after|suppose|supposing|assuming|pretend|imagine) (i )?"

_SPELLINGS = {
    r"\bpurples?\b": "violet",
    rf"\b({_COLOR})s\b": r"\1",
    r"\b(insect|bee|fly|flie)(s?)\b": r"bug\2",
    r"\b(hex|tile|square|spot)(e?s)?\b": "space",
    r"\b(the )?(center|centre|middle)\b(?! ring)( space)?": str(CENTER),
    r"\btowards?\b": "to",
    r"\bdisplay(ed)?\b": "offer",
    r"^exchange\b": "trade",
    r"^(shift|nudge)\b": "move",
    r"^add\b": "put",
    r"\b(steal|snatch)\b": "eat",
    # In a question, a number that counts things is no space, offer or objective.
    rf"^((?:wh|how|is|are|do|ha).* (?:the|there|have|has|got|any)) \d+ (?={_COLOR}|bugs|color|cards|offers|objectives)":
        r"\1 ",
    r"\b(bring|pull|drag)\b(?=.* (bug|snake))": "move",
    rf"\bstashed (?P<bug>{_COLOR}( bugs?)?)": r"\g<bug> from stash",
    rf"^(can|could) (?P<snake>the {_COLOR} snake) (go|move|get) (?=to \d)": r"can i move \g<snake> ",
    r"\b(furthest|further|farther)\b": "farthest",
    r"\b(run away|runs?|flees?|scared (off|away))\b(?=.* if )|\b(frighten|spook)s?\b": "scare",
    rf"\b(the |my )?other (?={_COLOR}|bug|snake)": "the ",
    r"^(would|will|does) (turning|changing|switching) (.*) scare anything$": r"can i turn \3",
    r"^(would|will|do) i scare (anything|any bugs?) (if i|by) (turn|chang|switch)\w*": "can i turn",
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
    r"(?:(?<=take )|(?<=claim ))objective (?=\d)": "offer ",
    r"\b(my )?objective (\d+) on offer\b|\boffered objective\b": r"offer \2",
}  # fmt: skip

# While bugs are scared. Unlike a bare number, these may be joined: `green to 1 and the rest to 2`.
_FLIGHTS = {
    rf"\b({_COLOR})(s| ones)\b": r"\1 bugs",
    r"\bthe (rest|others|other(?= to))\b": "all",
    rf"^(the )?(?=(all|{_COLOR})( bugs?)?( to)? \d)": "flee ",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, Sayings] = {
    "turn": {r"^(that is (all|it)( for (me|this turn))?|that is my turn|next turn|no more moves|nothing (else|more))$":
        "end"},
    "scare": {rf"^(?=(\d+|to|all|both|[{_INITIALS}] (to )?\d+)\b)": "flee ",
              rf"^(move|put|push|chase|shoo) (?!.*snake)(?=.*\b(bugs?|it|them|{_COLOR})\b)": "flee ",
              r"^(let |make |have )?(it|them|they|the bugs?) (can )?(go|goes|runs?|flees?) (?=to\b)": "flee ",
              rf"^where (can|could) (i send )?(it|they|them|the( {_COLOR})?( bugs?)?)( (go|flee|run))?( to)?$":
                  "status",
              r"^(which way|what are my (choices|options))$": "status"},
    "wait": {rf"^((an?|another|(1 )?more) )?({_COLOR}|[{_INITIALS}])( bug)?( again)?$": r"wait \4",
             r"^(another|(1 )?more)$": "wait",
             r"^(no|no more( bugs)?|stop (t?here)|done|(that is )?enough|that is (all|it))$": "stop"},
    "peek": {rf"^({'|'.join(YES)}|(yes )?(keep|take|wear|use) it)$": "keep",
             r"^what (color |card )?(is (it|that)|did i (draw|get|see))$": "status",
             rf"^({'|'.join(NO)}|(throw|put) it (away|back)|(no )?(discard|leave|drop|toss|get rid of) it|"
             r"do not want it)$": "discard"},
    "vote": {r"^yes finish early$": "yes", r"^(no )?play on$": "no"},
}  # fmt: skip

# A supposed color becomes `as red`, and a supposed place `from 7`.
_SUPPOSING = {
    # What a rival supposes is put as one's own, after their name. With an `I` too, it would be two players' moves.
    r"^(?!.*\b(?:i|me|my)\b)(.*)\bif ((?:the )?\w+) (?=is|were|was|turn|chang|switch|bec|mov|go|went)":
        r"\1as \2 if i ",
    rf"{_IF}(mov|push)\w* the ({_COLOR}) snake( away| out of (the|my) way| first)?": r"pushing \4",
    r"\b(through|by way of|by going through|passing) (?=(space )?\d)": "via ",
    r"\b(within|in|with|using) (my |only |just )?(\d+)( more| remaining)? (step|move|action|space)s?( of me| left)?\b":
        r"within \3",
    r"\b(\d+) (step|move|space)s? (away|from me)\b": r"within \1",
    r"\bwith my (last|remaining) (action|move|step)\b": "within 1",
    rf"{_IF}(were|was|am|is|being|(turn|chang|switch)\w*|bec[oa]m\w+|takes?|took|go|went)( my)?( color)?( to|"
    r" into)?( the)? "
    rf"(?={_COLOR})": "as ",
    rf"{_IF}(were|was|am|is|stand|stood|(mov|walk|go)\w*|went|get|got)( on| at| to| in)?( the| space)? (?=\d)": "from ",
    rf"{_IF}(were|was) ": "as ",
    rf"\b(as {_COLOR}( and)?( {_COLOR})?)( and)? (on|at) (?=(the |space )?\d)": r"\1 from ",
    r"\bin (\w+) (place|shoes|position)\b": r"as \1",
    rf"\bif (?={_COLOR})|\bwith the (?={_COLOR}( {_COLOR})? card\b)": "as ",
    rf"\b(as {_COLOR}( {_COLOR})?) card\b": r"\1",
    r"^(?!.*\b(score|finish|complete|end)\b)(\w+ \w+ .*) (this|next|on (my|his|her|their) next) turn$": r"\2",
    r" (away )?from (me|here|where i am|my (space|position))\b": "",
}  # fmt: skip

_QUESTIONS = {
    r"^((peek|look|check|see|open)( at| in)?|(what|which) (is|are)( in)?) (my |the )?(cards|hand)$": "hand",
    r"^what (cards do i have|do i hold|(card )?did i (just )?(draw|get)|do(es)? my cards? do)$": "hand",
    r"^(play|use)( a| my)?( cards?)?$": "hand",
    r"^(look at|check|see) (?!(the )?(deck|top))": "",
    r"^what (did i (just )?do|have i done)( so far| this turn)?$": "last",
    r"^what does my (\w+ )?(\w+ )?card (need|say)$|^where do i (need|have) to (be|stand) (for|to) hide$": "hand",
    r"^(what|which) color (do i need|must i be|should i be)( to be)? (for|to eat on|to go to) (?=\d+$)": "space ",
    r"^where was i$|^who am i$|^colors? me$|^my (color|position|location)s?$": "where me",
    rf"^{_SNAKE}$": r"where \g<0> moves",
    r"^what (can|could) i do (on|at) (?=(space )?\d)": "food from ",
    r"^what (is|are) (my|the) (wild|sneak|hide|gather|move bug|extra action)s?( cards?)? (good )?for$": r"help \3",
    r"^what (do i get|happens) for (taking|completing|finishing) an objective$": "rules objectives",
    r"^(what is the penalty|(what|how much) do i lose) for (an )?(unfinished|incomplete) objectives?$": "rules scoring",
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
    # What a card or a bug is used for adds nothing to the move.
    r"^((?:play|use) .*) (?:to|and) (go|move|get|start|take|begin)\b": r"\1",
    r"^(?:take|get) (.*) (?:with|using) (?:my|the|a) wild( card)?": r"wild \1",
    rf"^use (?!.*wild)(?=.*{_COLOR}.* (offer|objective))": "put ",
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
    r"^(store|keep) (?=.*\b(bug|stash)\b)": "eat stash ",
    r"^get (?=.*\bsnake (out of (my|the) way|away)$)": "snake ",
    r"^(grab|catch|gobble)\b": "eat",
    r"^(start|begin|claim) (?=.*\boffer\b)": "take ",
    r"^take (?=.*\b(offer|objective|bug)\b)|^put (?=.*\b(in|into) (my |the )?stash$)": "eat ",
    r"^(eat .*) and (stash|keep|save) it( for later)?$": r"\1 stash",
    r"^((?:eat|place|put|trade|swap|wild) .*) and (put it|place it|use it|take|start|begin|finish|complete)\b": r"\1",
    rf"^stash (another )?(?=(a |an |the )?({_COLOR}|bug|it)\b)": "eat stash ",
    # To move to a snake or a bug is to move oneself.
    rf"^(move|push|slide|shove|put|send) (?!{_TOWARD})(?=.*\bsnake\b)": "snake ",
    rf"^(?={_SNAKE})": "snake ",
    rf"^move (?!{_TOWARD})(?=.*\bbug\b)": "bug ",
}

_SHORT_COLORS = {rf"(?<= )(?!or )({color[0]}|{color[:2]}|{color[:3]}|{color[:4]})\b": color for color in COLORS}
_COLORS = " ".join(COLORS)
_SUPPOSED = f"as from within # @ {_COLORS}"
_NEARBY = "near nearby around close quickest fastest easiest far away"
_EATING = f"bug here {_NEARBY} next reach reachable where available left get go pushing first after before"
_CARDS = "wild sneak hide gather move bug extra action achievement"

TOPICS = (
    # Narrow questions, which hold the cues of the broad ones below.
    Topic("hint", r"(score|finish|complete)(?= .*this turn)", "objective turn point"),
    Topic("status costs", r"costs?|(use|take|need|get|is|are)(?= .*(an action|free$))|actions do i get",
          "how many much action free turn eat move step snake change color wait trade place play card"),
    Topic("stash uses", rf"(can i|i can) (trade|place|put|use(?= .*({_COLOR}|stash))|get for( 2)?|do with(?! .*card))|"
          "trades", f"{_COLORS} where make bug stash from objective"),
    Topic("recap", r"did(?! i\b)|moved|new(?! bugs? (land|come|appear|go))|gone|eaten|ate|happened",
          f"@ {_COLORS} bug snake color objective where who go move eat take change turn come appear land new"),
    Topic("where pass", r"through|past|pass|cross|share|match|join|onto|step on|block(?=.* me$)|block(?=.* snake)",
          f"{_COLORS} snake walk go move step get block stand", about="snake"),
    Topic("where moves", rf"{_COLOR} snake(?= (can )?(go|moves?))|(move|push|put)(?= the {_COLOR} snake)",
          f"where go move snake should best {_COLORS}"),
    Topic("objectives", r"(points|score|get)(?= .*(finish|complet))",
          "# how many much get if finish complete objective"),
    Topic("reach", r"farthest", "from @ away"),
    # Eating
    Topic("food offers", r"colors? (should|(is|would be) (the )?(best|better))|(best|good|better) color|"
          r"eat(?= .*offer)|"
          r"colors?(?= .*\b(food|eat|meal))", "take turn change switch pick choose offer become color card get let "
          "most "
          "food eat meal best"),
    Topic("food", r"eat|food|meals?|edible", f"{_SUPPOSED} {_EATING} who"),
    Topic("food", r"eat|food|meals?", f"as from # {_COLORS} {_EATING} need needed useful best should"),
    Topic("food", rf"how(?= .*(eat|catch|get) (a|an|some) {_COLOR})|help(?= me)", f"{_COLORS} eat catch get bug"),
    Topic("food", r"bugs?(?= (that )?(can|could|i|within|in) .*(get|reach|catch|match|range)\b| match)",
          f"{_SUPPOSED} {_EATING} catch match range"),
    Topic("need", r"needs?|needed|wants?|missing|lacks?|looking for|working on|going for|collecting|after|up to|threat|"
          r"next (bug|color)|comes? (next|after)|(about to|close to|closest to|from) scor(e|ing)|(left|"
          r"along)(?= .*objective)",
          f"@ # {_COLORS} who color bug objective next more how many much far left finish complete eat order"),
    Topic("need", r"(from )?(finish|complete|completing|finishing)",
          f"@ # {_COLORS} who how close far near go soon objective left need wild stash bug"),
    # Getting about
    Topic("reach", r"(where|how far|spaces?)(?= (can|could) .*(go|move|walk|get|step))|reach|reachable",
          f"{_SUPPOSED} where via pushing go move walk get step left bug snake who action"),
    Topic("route", r"without scaring", "# as from get go walk move reach way bug"),
    Topic("space", r"spaces?(?= (touch|border|connect|(are|is) (next|adjacent|connected)))",
          "# touch border connect next adjacent"),
    Topic("near", r"near|nearby|around|next to|close to me|borders?|beside|adjacent|neighbou?r(s|ing)?|touch(es)?|"
          r"surroundings", f"{_SUPPOSED} bug snake color who here"),
    Topic("near", r"block(s|ed|ing)?|in my way|stuck|trapped", "snake where"),
    Topic("route", r"how far|how close|route|path|distance|(steps?|way|get|go|walk|move|make it|moves) to|reach|"
          r"reachable|between|closer|nearer|get(?= .* (before|first))|go for|to(?<=\d to)(?= \d)|steps(?= .*(from|"
          r"is \d))|adjacent|next to|touch(es)?",
          f"{_SUPPOSED} {_NEARBY} how many much get action cost take need shortest best clear way step why who bug "
          "snake via pushing apart before first than where go move"),
    Topic("route", r"block(s|ed|ing)?|safe|scare|way", f"as from # {_COLORS} why bug snake go move step walk"),
    # Cards
    Topic("decks", r"decks?|top card|used|discards|discarded|discard pile|odds|chances?(?! of winning|$)|likely|"
          r"probability|played|"
          r"how many(?= (wild|sneak|hide|gather|move bug|extra)(?!.* i ))|counts?|(card|objective|wild|sneak|hide|"
          r"gather|achievement)s(?= .*(left|remain))",
          f"{_COLORS} {_CARDS} color objective card how many left remain been get draw peek look if "
          "from top worth"),
    Topic("stash", rf"stash(ed|es)?|pairs?|(i|@\d) (have|got)(?=( an?| any)? {_COLOR}( bugs?)?$)|"
          r"bugs(?= (do|does|have|has) .*(have|got)$)",
          f"@ {_COLORS} how many much bug full room left who"),
    Topic("offers colors", r"colors|color (cards?|offers?|options|choices|can i)|color(?= .*(offer|available))|"
          rf"color(?= (has|have|contains?|includes?|with) )|{_COLOR}(?= card| .*(on offer|offered|available))|"
          rf"card(?= .*{_COLOR})|(1 )?of the choices|"
          rf"can i (change|turn) (in)?to$|(way to|how (do|can) i) (turn|become|be)(?= {_COLOR})",
          f"{_COLORS} offer offered available change turn switch take become get choose pick swap from card contain "
          "include"),
    Topic("offers", r"offers?|offered|(fits?|suits?|match(es)?)(?= my colors?$)|"
          r"objectives?(?= .*(available|best|should|starts?|begins?|(can|could) i (take|go|get)))|"
          r"(start|begin)(?= .*objective)|"
          r"(available|best|short|easy|easiest|new)(?= objectives?)",
          f"# {_COLORS} objective card available take start begin go get end match fit suit easiest best should point "
          "worth how many much scoring need want contain bug new table color stash first"),
    Topic("objectives", r"objectives?|tableau|goals?|completed",
          "@ # how many much closest finished done point worth progress did take took"),
    # How the game stands
    Topic("players", r"how many cards(?! can)|(more|most) cards|^(what )?(about )?@\d$|(?<=@\d )(got|have) (any|"
          r"a) cards?|players|playing|holding|(has|does)(?= @\d (got|have)$)",
          "@ who against how many hold"),
    Topic("status", r"actions?|(moves|steps)(?= .*(left|take))|^what (do i have|have i got)$|^am i (done|finished)$",
          "how many much left remaining turn more take"),
    Topic("score all", r"(why|how did)(?= .*(score|points|negative|minus|lose|win))|points(?= .*lose)|breakdown|"
          r"if the game (ended|ends|stopped|were over)",
          "@ # score point negative minus only did lose win get how many much who"),
    Topic("score", r"turns|rounds|(last|final) round|along|how (long|much longer)|track|game(?= (to |from )?(end|"
          r"over|almost|nearly|about))|"
          r"end of (the )?game|(near|close to|how (close|far) is) the end",
          "how many far when left more play objective until end almost nearly close we go where from soon"),
    Topic("supply", r"supply", f"{_COLORS} how many bug left"),
    # Cues that many questions hold, and so only those that nothing above has answered.
    Topic("space", r"(on|at|in)(?= (the )?(space )?\d+)|space(?= \d+)|(about|is)(?= \d+( empty| free| occupied)?$)|"
          r"here|my space|under me|am i standing on",
          f"# @ {_COLORS} bug snake who color how many empty free occupied standing"),
    Topic("food", r"^(what (about )?|how about )?(as|from)", f"{_SUPPOSED} get"),
    Topic("where", rf"where|find|locate|{_COLOR}|colors?|bugs?|snakes?|positions?|locations?|nearest|closest|wearing|"
          r"(what|which) space",
          f"{_SUPPOSED} {_NEARBY} how many board left need needed chameleon stand"),
    Topic("board", r"board|everything|(whole|full) (position|picture)|situation", "whole who"),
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
    spellings = _SPELLINGS
    if now.view.decision == "scare":
        answers = {r"^(?!wh|how|is|are)(.*)\bto (me|my space)$": rf"\1to {now.view.me.space}", **answers}
        spellings = _FLIGHTS | spellings
    extra = {r"\b(with|using|if i (play|use)) (my |an |the )?extra action( card)?": f"within {now.view.actions + 1}"}
    # A snake stands for its space where something is measured from it.
    landmarks = {
        rf"\b(from|next to|near|around|beside) the {color} snake\b": rf"\1 {space}"
        for color, space in now.view.snakes.items()
    }
    here = now.view.chameleons[own_seat(now)].space
    to_me = {r"^((?:use |play )?move .*\bbug) (here|to me|to my space)$": rf"\1 to {here}"}
    sayings = {**to_me, **holding, **landmarks, **extra, **_SUPPOSING, **_QUESTIONS, **_MOVES}
    return Wording(spellings, answers, sayings, TOPICS, {**player_words(now, own_seat(now)), **_SHORT_COLORS})
