"""Chameleon's part of the grammar: its other ways of saying a move, and the questions that it knows."""

from engine.chameleon.board import CENTER, NEIGHBORS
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
_CARD = "wild|sneak|hide|gather|move bug|extra action"

_SYNONYMS = {
    "violet": "purples?",
    "bug": "insect|bee|fly",
    "bugs": "insects|bees|flies",
    "space": "hex(es)?|tiles?|squares?|spots?",
    str(CENTER): "(the )?(center|centre|middle)(?! ring)( space)?",
    "my space": "(the )?space (that )?i am (standing )?(on|at)",
    "offer": "display(ed)?|offered objective|(?:(?<=take )|(?<=claim ))objective(?= \\d)",
    "farthest": "furthest|further|farther",
    "move": f"shift|nudge|(bring|pull|drag)(?=.* (bug|snake|{_COLOR}))",
    "eat": "steal|snatch",
    "scare": "(frighten|spook)s?|(run away|runs?|flees?|scared (off|away))(?=.* if )",
    "lie in wait": "(?<!stop )lying in wait",
}
_SPELLINGS = {
    r"\b(space|offer|objective) number\b": r"\1",
    **{rf"\b(the |my )?{word} (offer|objective)\b": rf"\2 {number}" for number, word in enumerate(ORDINALS[:4], 1)},
    **{rf"\b({others})\b": word for word, others in _SYNONYMS.items()},
    r"\b(my )?objective (\d+) on offer\b": r"offer \2",
    rf"\b({_COLOR})s\b": r"\1",
    rf"\bstashed ({_COLOR}( bugs?)?)": r"\1 from stash",
    r"(?<=\bif i )(mov|chang|plac|trad)ed\b": r"\1e",
    r"(?<=\bif i )(turn|switch|walk|wait|play|end)ed\b": r"\1",
    # Words that add nothing. In a question, a number that counts things would be taken for a space.
    rf"^((?:wh|how|is|are|do|ha).* (?:the|there|have|has|got|any)) \d+ (?={_COLOR}|bugs|color|cards|offer|obj)": r"\1 ",
    rf"\b(the |my )?other (?={_COLOR}|bug|snake|bots)|\bthe [23] (?=bots)": "the ",
    r" as a color\b| o ?clock\b": "",
    # Questions about a move, and one that only sounds so.
    rf"^(can|could) (the {_COLOR} snake) (go|move|get) (?=to \d)": r"can i move \2 ",
    r"^where (can|could) i (play |use )?(my )?(?=(gather|hide|sneak)( card)?$)": "can i ",
    r"^(can|could) i (stand on|(go|walk|pass) through) (?=\d+$)": "route to ",
    r"^(would|will|does) (turning|changing|switching) (.*) scare anything$": r"can i turn \3",
    r"^(would|will|do) i scare (anything|any bugs?) (if i|by) (turn|chang|switch)\w*": "can i turn",
    r"^((can|could) i|is it possible to) eat "
    rf"(?=((an?|the|any|that) )?({_COLOR}( bugs?)?|bugs? on \d+)( on \d+| this turn)?$)": "food ",
}

# While bugs are scared. Unlike a bare number, these may be joined: `green to 1 and the rest to 2`.
_FLIGHTS = {
    rf"\b({_COLOR})(s| ones)\b": r"\1 bugs",
    r"\bthe (rest|others|other(?= to))\b": "all",
    rf"^(the )?(?=(all|{_COLOR})( bugs?)?( to)? \d)": "flee ",
}

# A prompt that asks a question takes the bare answer.
_ANSWERS: dict[Decision, Sayings] = {
    "turn": {r"^(that is (all|it|my turn)( for (me|this turn))?|finished|next turn|no more moves|nothing (else|"
    r"more))$": "end"},
    "scare": {rf"^(?=(\d+|to|all|both|[{_INITIALS}] (to )?\d+)\b)": "flee ",
              rf"^(move|put|push|chase|shoo) (?!.*snake)(?=.*\b(bugs?|it|them|{_COLOR})\b)": "flee ",
              r"^(let |make |have )?(it|them|they|the bugs?) (can )?(go|goes|runs?|flees?) (?=to\b)": "flee ",
              rf"^where (can|could) (i send )?(it|they|them|the( {_COLOR})?( bugs?)?)( (go|flee|run))?( to)?$|"
              r"^(which way|what are my (choices|options))$": "status"},
    "wait": {rf"^((an?|another|(1 )?more) )?({_COLOR}|[{_INITIALS}])( bug)?( again)?$": r"wait \4",
             r"^(another|(1 )?more)$": "wait",
             r"^(no|no more( bugs)?|stop t?here|done|(that is )?enough|thatll do|that is (all|it))$": "stop"},
    "peek": {rf"^({'|'.join(YES)}|(yes )?(keep|take|wear|use) it)$": "keep",
             rf"^({'|'.join(NO)}|(no (thanks )?)?(throw|put) it (away|back))$": "discard",
             r"^(no (thanks )?)?(discard|leave|drop|toss|get rid of|do not want) it$": "discard",
             r"^what (color |card )?(is (it|that)|did i (draw|get|see))$": "status"},
    "vote": {r"^yes finish early$": "yes", r"^(no )?play on$": "no"},
}  # fmt: skip

# Each supposition becomes one of `as red`, `as ben`, `from 7`, `via 7`, `within 2` and `pushing red to 7`.
_SUPPOSING = {
    # A rival's move is put as one's own, in their place. With an `I` too, it would be two players' moves.
    r"^(?!.*\b(?:i|me|my)\b)(.*)\bif ((?:the )?\w+) (?=is|were|was|turn|chang|switch|bec|mov|go|wen)": r"\1as \2 if i ",
    rf"{_IF}(mov|push)\w* the ({_COLOR}) snake( away| out of (the|my) way| first)?": r"pushing \4",
    r"\b(through|by way of|by going through|passing) (?=(space )?\d)": "via ",
    r"\b(within|in|with|using) (my |only |just )?(\d+)( more)? (step|move|action|space)s?( of me| left)?": r"within \3",
    r"\b(\d+) (step|move|space)s? (away|from me)\b": r"within \1",
    r"\bwith my (last|remaining) (action|move|step)\b": "within 1",
    rf"{_IF}(were|was|am|is|being|(turn|chang|switch)\w*|bec[oa]m\w+|takes?|took|go|went)"
    rf"( my)?( color)?( to| into)?( the)? (?={_COLOR})": "as ",
    rf"{_IF}(were|was|am|is|stand|stood|(mov|walk|go)\w*|went|get|got)( on| at| to| in)?( the| space)? (?=\d)": "from ",
    rf"{_IF}(were|was) |\bif (?={_COLOR})|\bwith the (?={_COLOR}( {_COLOR})? card\b)": "as ",
    rf"\b(as {_COLOR}( and)?( {_COLOR})?)( and)? (on|at) (?=(the |space )?\d)": r"\1 from ",
    r"\bin (\w+) (place|shoes|position)\b": r"as \1",
    rf"\b(as {_COLOR}( {_COLOR})?) card\b": r"\1",
    r"^(?!.*\b(score|finish|complete|end)\b)(\w+ \w+ .*) (this|next|on (my|his|her|its|their)( next)?) turn$": r"\2",
    r" (away )?from (me|here|where i am|my (space|position))\b": "",
}

_QUESTIONS = {
    r"^((peek|look|check|see|open)( at| in)?|(what|which) (is|are)( in)?) (my |the )?(cards|hand)$": "hand",
    r"^what (cards do i have|do i hold|(card )?did i (just )?(draw|get))$": "hand",
    r"^what do(es)? my (\w+ ){0,2}cards? (do|need|say)$|^(play|use)( a| my)?( cards?)?$": "hand",
    r"^(look at|check|see) (?!(the )?(deck|top))": "",
    r"^what (did i (just )?do|have i done)( so far| this turn)?$": "last",
    r"^(what|which) color (do i need|must i be|should i be)( to be)? (for|to eat on|to go to) (?=\d+$)": "space ",
    r"^where was i$|^who am i$|^colors? me$|^my (color|position|location)s?$": "where me",
    rf"^{_SNAKE}$": r"where \g<0> moves",
    r"^what (can|could) i do (on|at) (?=(space )?\d)": "food from ",
    r"^(finish|complete) (?=.*\bobjective)": "need to finish ",
    rf"^what (is|are|does) (my |the )?({_CARD})s?( cards?)? ((good )?for|need|take)$": r"help \3",
    r"^when can i (play|use) (my |the |a )?|^where do i (need|have) to (be|stand) (for|to) (?=hide$)": "help ",
}

_HOW = "how (do i|can i|to)"
# What is looked up in the rules, and the questions that it answers.
_RULES = {
    "life of a chameleon": "what is (the (goal|aim|point|object)( of (the|this) game)?|this game)",
    "objectives": f"{_HOW} (get|take|start|begin|fill) (an? )?(new )?objectives?|"
    "what (do i get|happens) for (taking|completing|finishing) an objective",
    "scoring": "(what is the penalty|(what|how much) do i lose) for (an )?(unfinished|incomplete) objectives?|"
    "what (happens )?if i (do not|never|fail to) (finish|complete) (an|my|the) objectives?",
    "the end": "(what is|help|rules) (the |my )?last chance",
    "stash": "what is the stash",
    "free actions": f"{_HOW} use (the|my) stash",
    "draw achievement": f"{_HOW} (get|draw) (an? )?(more )?(card|achievement)s?",
    "snakes": rf"{_HOW} (get|go) (past|around|through) (a |the )?(\w+ )?snakes?|"
    "(do|does|can|will|are|why) (the |a )?snakes? (eat|hurt|kill|bite|attack|dangerous).*",
    "scares": r"why (do|does|did|is|are) (the |a )?bugs? (run|flee|scared|move)\b.*",
}
_QUESTIONS |= {f"^({questions})$": f"rules {topic}" for topic, questions in _RULES.items()}

_MOVES = {
    # What a card or a bug is used for adds nothing to the move.
    r"^((?:play|use) .*) (?:to|and) (go|move|get|start|take|begin)\b": r"\1",
    r"^(?:take|get) (.*) (?:with|using) (?:my|the|a) wild( card)?": r"wild \1",
    rf"^use (?!.*wild)(?=.*{_COLOR}.* (offer|objective))": "put ",
    r"^(play|use) (a |an |the |my )?(?=wi|sn|ex|hi|ga|bu|move bug)": "",
    r"^use (the |my )?stash$": "place",
    r"^throw (it|that|the card) away$": "discard",
    r"^end (my |the )?last chance$|^(finish|skip) (my |the )?turn$|^end my go$": "end",
    r"^(end|finish) (the )?game( early)?$": "finish",
    r"^((go|move|walk|step|head) (back|over|on|up|down|across)|run|crawl|hop|jump|continue|keep going|carry on) "
    r"(?=(on)?to\b)": "go ",
    r"^((take|have) a )?(look|check|draw|flip|try|gamble)(?=( at| from| on)?( the)?( color)? (deck|top)\b)": "peek",
    r"^(be|go|make me|swap( my color)? to|(pick|choose|grab|wear)( the)?)"
    rf"(?= {_COLOR}( and)?( {_COLOR})?( card)?$)": "color",
    r"^draw (a |the )?(new )?color( card)?$": "peek",
    r"^(store|keep) (?=.*\b(bug|stash)\b)": "eat stash ",
    r"^get (?=.*\bsnake (out of (my|the) way|away)$)": "snake ",
    r"^(start|begin|claim) (?=.*\boffer\b)": "take ",
    r"^take (?=.*\b(offer|objective|bug)\b)|^put (?=.*\b(in|into) (my |the )?stash$)": "eat ",
    r"^(eat .*) and (stash|keep|save) it( for later)?$": r"\1 stash",
    r"^((eat|place|put|trade|swap|wild) .*) (and|to) ((put|place|use) it|take|start|begin|finish|complete)\b": r"\1",
    rf"^stash (another )?(?=(a |an |the )?({_COLOR}|bug|it)\b)": "eat stash ",
    # To move to a snake or a bug is to move oneself.
    rf"^(move|put|send) (?!{_TOWARD})(?=.*\bsnake\b)": "snake ",
    rf"^(?={_SNAKE})": "snake ",
    rf"^move (?!{_TOWARD})(?=.*\bbug\b)": "bug ",
}

_SHORT_COLORS = {rf"(?<= )(?!or )({color[0]}|{color[:2]}|{color[:3]}|{color[:4]})\b": color for color in COLORS}
_COLORS = " ".join(COLORS)
_SUPPOSED = f"as from within # @ {_COLORS}"
_NEARBY = "near nearby around close quickest fastest easiest far away"
_EATING = f"bug here {_NEARBY} next reach reachable where available left get go pushing first after before"
_CARDS = f"{_CARD.replace('|', ' ')} achievement"

TOPICS = (
    # Narrow questions, which hold the cues of the broad ones below.
    Topic("need soon", r"^(can|could|will|is|am|do)(?= .*(score|finish|complete) .*this turn)",
          "score finish complete objective turn point way"),
    Topic("hint", r"(score|finish|complete)(?= .*this turn)", "how objective turn point"),
    Topic("objectives shortest", r"(easi|short|quick|fast)est|fewest bugs", "objective finish complete need",
          about="objective"),
    Topic("where together", r"together|"
          rf"spaces?(?= (that )?(with|has|holds|contains) (?!.* or ).*{_COLOR} .*{_COLOR})",
          f"{_COLORS} where bug hold contain"),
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
          r"eat(?= .*offer)|colors?(?= .*\b(food|eat|meal))",
          "take turn change switch pick choose offer become color card get let most food eat meal best"),
    Topic("food", r"eat|food|meals?|edible", f"{_SUPPOSED} {_EATING} who best"),
    Topic("food", r"eat|food|meals?", f"as from # {_COLORS} {_EATING} need useful best should"),
    Topic("food", rf"(how|way)(?= .*(eat|catch|get) (a|an|some|the) {_COLOR}(?! card| snake))|help(?= me)",
          f"# {_COLORS} {_NEARBY} eat catch get bug best"),
    Topic("food", r"bugs?(?= (that )?(can|could|i|within|in) .*(get|reach|catch|match|range)\b| match)",
          f"{_SUPPOSED} {_EATING} catch match range"),
    Topic("need", r"needs?|needed|wants?|missing|lacks?|looking for|working on|going for|collecting|after|up to|threat|"
          r"next (bug|color)|comes? (next|after)|(about to|close to|closest to|from) scor(e|ing)|"
          r"(left|along|more|next)(?= .*objective)",
          f"@ # {_COLORS} who color bug objective next more how many much far left finish complete eat order first"),
    Topic("need", r"(from )?(finish|complete|completing|finishing)",
          f"@ # {_COLORS} who how close far near go soon objective left need wild stash bug next turn"),
    # Getting about
    Topic("reach", r"(where|how far|spaces?)(?= (can|could) .*(go|move|walk|get|step))|reach|reachable|range|"
          r"^what is within", f"{_SUPPOSED} where via pushing go move walk get step left bug snake who action"),
    Topic("space", r"spaces?(?= (touch|border|connect|(are|is) (next|adjacent|connected)))",
          "# touch border connect next adjacent"),
    Topic("near", r"near|nearby|around|next to|close to me|borders?|beside|adjacent|neighbou?r(s|ing)?|touch(es)?|"
          r"surroundings", f"{_SUPPOSED} bug snake color who here"),
    Topic("near", r"block(s|ed|ing)?|in my way|stuck|trapped", "snake where"),
    Topic("route", r"how far|how close|route|path|distance|(steps?|way|get|go|walk|move|make it|moves) to|towards?|"
          r"reach|"
          r"reachable|between|closer|nearer|get(?= .* (before|first))|go for|to(?<=\d to)(?= \d)|"
          r"steps(?= .*(from|is \d))|adjacent|next to|touch(es)?",
          f"{_SUPPOSED} {_NEARBY} how many much get action cost take need short best clear way step why who bug "
          "snake via pushing apart before first than where go move walk"),
    Topic("route", r"block(s|ed|ing)?|safe|scare|way|without scaring",
          f"as from # {_COLORS} why bug snake go move step walk get reach"),
    # Cards
    Topic("decks", r"decks?|top card|used|discards|discarded|discard pile|odds|chances?(?! of winning|$)|likely|"
          rf"probability|played|how many(?= ({_CARD})(?!.* i ))|counts?(?!.* bugs)|"
          rf"(card|objective|achievement|{_CARD})s(?= .*(left|remain))",
          f"{_COLORS} {_CARDS} color objective card how many left remain been get draw peek look if from top worth"),
    Topic("stash", rf"stash(ed|es)?|pairs?|(i|@\d) (have|got)(?=( an?| any)? {_COLOR}( bugs?)?$)|"
          r"bugs(?= (do|does|have|has) .*(have|got)$)", f"@ {_COLORS} how many much bug full room left who"),
    Topic("offers colors", r"colors|color (cards?|offers?|options|choices|can i)|color(?= .*(offer|available))|"
          rf"color(?= (has|have|contains?|includes?|with) )|{_COLOR}(?= card| .*(on offer|offered|available))|"
          rf"card(?= .*{_COLOR})|(1 )?of the choices|can i (change|turn) (in)?to$|"
          rf"(way to|how (do|can) i) (turn|become|be|get(?= \w+$))(?= {_COLOR})",
          f"{_COLORS} offer available change turn switch take become get choose pick swap from card contain include"),
    Topic("offers", r"offers?|offered|(fits?|suits?|match(es)?)(?= my colors?$)|(start|begin)(?= .*objective)|"
          r"objectives?(?= .*(available|best|should|starts?|begins?|(can|could) i (take|go|get)))|"
          r"(available|best|short|easy|easiest|new)(?= objectives?)",
          f"# {_COLORS} objective card available take start begin go get end match fit suit easiest best should point "
          "worth how many much score need want contain bug new table color stash first"),
    Topic("objectives", r"objectives?|tableau|goals?|completed",
          "@ # how many much closest finished unfinished incomplete open done point worth progress did take took"),
    # How the game stands
    Topic("players", r"how many cards(?! can)|(more|most) cards|(?<=@\d )(got|have) (any|a) cards?|players|playing|"
          r"holding|(has|does)(?= @\d (got|have)$)|^(what )?(about )?@\d$", "@ who against how many hold"),
    Topic("status", r"actions?|(moves|steps)(?= .*(left|take))|^what (do i have|have i got)$|^am i (done|finished)$",
          "how many much left remaining turn more take"),
    Topic("score all", r"(why|how did)(?= .*(score|points|negative|minus|lose|win))|points(?= .*lose)|breakdown|"
          r"if the game (ended|ends|stopped|were over)",
          "@ # score point negative minus only did lose win get how many much who"),
    Topic("score", r"turns|rounds|(last|final) round|along|how (long|much longer)|track|end of (the )?game|"
          r"game(?= (to |from )?(end|over|almost|nearly|about))|(near|close to|how (close|far) is) the end",
          "how many far when left more last play objective until end almost nearly close we go where from soon"),
    Topic("supply", r"supply", f"{_COLORS} how many bug left"),
    # Cues that many questions hold, and so only those that nothing above has answered.
    Topic("space", r"(on|at|in)(?= (the )?(space )?\d+)|space(?= \d+)|(about|is)(?= \d+( empty| free| occupied)?$)|"
          r"here|my space|under me|am i standing on",
          f"# @ {_COLORS} bug snake who color how many empty free occupied standing"),
    Topic("food", r"^(what (about )?|how about )?(as|from)", f"{_SUPPOSED} get"),
    Topic("where", rf"where|find|locate|{_COLOR}|colors?|bugs?|snakes?|positions?|locations?|nearest|closest|wearing|"
          r"(what|which) space", f"{_SUPPOSED} {_NEARBY} how many board left need chameleon stand everything count"),
    Topic("board", r"board|everything|(whole|full) (position|picture)|situation", "whole who"),
    Topic("map", r"map|layout|laid out|numbered|numbering", "how board"),
    Topic("hand", rf"cards?|hand|achievements?|do i (have|hold)(?= .*({_CARD}))", f"@ play playable use {_CARDS}"),
)  # fmt: skip
"""In the order in which they are tried."""


def wording(now: AnyUpdate) -> Wording:
    view, own = now.view, own_seat(now)
    here = view.chameleons[own].space
    # To wonder about one's cards is not yet to have them read out to the others.
    mine = "status" if now.shared else "hand"
    of_the_position = {
        r"^((do i (have|hold)|have i( got)?) (any |a )?cards?|how many cards (do i have|have i( got)?))$": mine,
        r"^((?:use |play )?move .*\bbug) (here|to me|to my space)$": rf"\1 to {here}",
        rf"^(take|move|go|walk) (1|a) (step|space) (?=to (space )?({'|'.join(map(str, NEIGHBORS[here]))})$)": "move ",
        r"\b(with|using|if i (play|use)) (my |an |the )?extra action( card)?": f"within {view.actions + 1}",
    }
    for color, space in view.snakes.items():  # A snake stands for its space where something is measured from it.
        of_the_position[rf"\b(from|next to|near|around|beside) the {color} snake\b"] = rf"\1 {space}"
    spellings, answers = _SPELLINGS, _ANSWERS.get(view.decision, {}) if now.actor is not None else {}
    if view.decision == "scare":
        spellings = _FLIGHTS | spellings
        answers = {r"^(?!wh|how|is|are)(.*)\bto (me|my space)$": rf"\1to {view.me.space}", **answers}
    sayings = of_the_position | _SUPPOSING | _QUESTIONS | _MOVES
    return Wording(spellings, answers, sayings, TOPICS, {**player_words(now, own), **_SHORT_COLORS})
