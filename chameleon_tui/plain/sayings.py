"""Chameleon's part of the grammar: its other ways of saying a move, and the questions that it knows."""

import re
from functools import partial
from typing import NamedTuple

from engine.chameleon.board import CENTER, NEIGHBORS, SPACES
from engine.chameleon.cards import COLORS
from engine.chameleon.events import Discarded
from engine.chameleon.state import Decision
from engine.chameleon.view import View
from tabletop_tui.plain.english import NO, YES, Sayings, rewritten
from tabletop_tui.plain.grammar import Topic, Wording
from tabletop_tui.plain.lists import ORDINALS
from tabletop_tui.plain.voice import player_words
from tabletop_tui.session.seat import AnyUpdate

from .actions import ALONG as _ALONG
from .arguments import ANY_COLOR as _COLOR
from .arguments import Arguments, own_seat

ALONG = "|".join(_ALONG.split())
_INITIALS = "".join(color[0] for color in COLORS)
_COLOR_CARD = rf"{_COLOR}( and)?( {_COLOR})?"
_SNAKE = rf"(the |a )?{_COLOR} snake\b"
_TOWARD = r"(me |my chameleon )?(\w+ )?(to|onto|into|next to|towards?) "
_IF = r"\b(if|when|once|after|suppose|supposing|assuming|pretend|imagine) (i )?"
_CARD = "wild|sneak|hide|gather|move bug|extra action"

_SYNONYMS = {
    "violet": "purple",
    "violets": "purples",
    "bug": "insect|bee|fly|critter",
    "bugs": "insects|bees|flies|critters",
    "space": "hex(es)?|tiles?|squares?|spots?",
    str(CENTER): "(the )?(center|centre|middle)(?! ring)( space)?",
    "my space": "(the )?space (that )?i am (standing )?(on|at)",
    "offer": "display(ed)?|offered objective|(?:(?<=take )|(?<=claim )|(?<=start ))objective(?= \\d)",
    "objective": "objective card|mission|quest|obj",
    "objectives": "objective cards|objs",
    "to me": "(on|in)?to my (own )?space",
    "farthest": "furthest|further|farther",
    "move": f"shift|nudge|(bring|pull|drag|draw|lure|tug|slide)(?=.* (bug|snake|{_COLOR}).* (to|from|here))",
    "eat": "steal|snatch|munch( on)?|snack on|devour|swallow|snap up|scoop up|gulp|chomp|nab|snag|nom|slurp|collect(?= the| a)",
    "food": "tasty|yummy|snacks?|lunch",
    "put": "stick|pop(?= (it|them|the|that|a|my)\\b)|tuck|slot",
    "scare": "(frighten|spook)s?|(run away|runs?|flees?|scared (off|away))(?=.* if )",
    "send": "shoo|chase",
    "lie in wait": "(?<!stop )lying in wait|lay in wait|ambush",
    "from stash": "(from|out of) (my |the )?stash",
}
_SPELLINGS = {
    r"\b(space|offer|objective) number\b": r"\1",
    r"(?<=\bto )number (?=\d)": "",
    **{rf"\b({others})\b": word for word, others in _SYNONYMS.items()},
    **{rf"\b(the |my )?{word} (offer|objective)\b": rf"\2 {number}" for number, word in enumerate(ORDINALS[:4], 1)},
    r"\b(my )?objective (\d+) on offer\b": r"offer \2",
    rf"\b({_COLOR})(s| ones)\b": r"\1 bugs",
    rf"\b(?:stashed|saved|stored|spare) ({_COLOR}( bugs?)?)": r"\1 from stash",
    r"(?<=\bif i )(mov|chang|plac|trad|us)ed\b": r"\1e",
    r"(?<=\bif i )(turn|switch|walk|wait|play|end|push|step(?=p))p?ed\b": r"\1",
    r"(?<=\bif i )went\b": "go",
    r"(?<=\bif i )took\b": "take",
    r"(?<=\bif i )ate\b": "eat",
    # Words that add nothing. In a question, a number that counts things would be taken for a space.
    rf"^((?:wh|how|is|are|do|ha).* (?:the|my|there|have|has|got|any)) \d+ (?={_COLOR}|bugs|color|cards|offer|obj)": r"\1 ",
    rf"\b(the |my )?other (?={_COLOR}|bug|snake|bots)|\bthe [23] (?=bots)": "the ",
    r"(?<=[oi]n )the (outer|outside) ring\b": " ".join(map(str, range(1, 13))),
    r"(?<=[oi]n )the (inner|middle) ring\b": " ".join(map(str, range(13, CENTER))),
    r"\b[12] color(?= cards?)": "color",
    r" as a color\b| o ?clock\b| (while|since|now that|given that) i am (on|with) (this|the|a)( \w+)? snake$": "",
    # Questions about a move, and some that only sound so.
    rf"^(can|could) (the {_COLOR} snake) (go|move|get) (?=to \d)": r"can i move \2 ",
    r"^where (can|could) i (play |use )?(my )?(?=sneak( card)?$)": "can i ",
    r"^(can|could) i (stand on|(go|walk|pass) through) (?=\d+$)": "route to ",
    r"^(can|could) i (go|move|walk|step|get) (on)?to (\d+) and (then )?eat": r"food on \4",
    r"^(would|will|does) (turning|changing|switching) (.*) scare anything$": r"can i turn \3",
    r"^if i ((?:(?!what).)*?)( here)? (would|will|do|does) (i|that|it|anything|any bugs?) (get |be )?scared?( anything| any bugs?)?$": r"can i \1",
    r"^(would|will|do) i scare (anything|any bugs?) (if i|by) (turn|chang|switch)\w*": "can i turn",
    r"^((can|could) i|is it possible to) eat "
    rf"(?=((an?|the|any|that) )?({_COLOR}( bugs?)?|bugs? on \d+)( on \d+| this turn)?$)": "food ",
}

_DONE = (
    r"(i am )?(all )?(done|finished)|i am through|i have (finished|done)|that (is|will be) (all|it|enough|me)|"
    r"(thatll|that will|that should) do( it)?|enough"
)
_THE_TURN = r"(my |the |this )?(turn|go|round|last chance)"
_ENDS_THE_TURN = (
    rf"({_DONE})( (with |for )?{_THE_TURN}| here| there| from me)?( done)?|(end|finish|pass|skip|that (is|ends)|end of) "
    rf"{_THE_TURN}( here| there)?|next (turn|player)|over to (you|the \w+)|pass the dice( along| on)?|(my )?turn (is )?over|no more moves|"
    r"(i have |there is )?nothing (else|more|left)?( ?(to|i can) (do|place|play|eat))?(?<!nothing )"
)
_HANDS_OVER = r"(it is )?(your|their|his|her|the \w+|\w+s) (turn|go|move)|(i am )?out of (actions|moves)|go ahead( \w+)?|(the )?\w+ (may|can) (go|play)"

# A prompt that asks a question takes the bare answer.
_ENDING = {rf"^(({_HANDS_OVER}) (so |and )?)?({_ENDS_THE_TURN})( (so |and )?(i |ill |i will )?({_ENDS_THE_TURN}|{_HANDS_OVER}"
           r"|end|pass))?$": "end"}  # fmt: skip
_ANSWERS: dict[Decision, Sayings] = {
    "scare": {r"^(\d+) (is (fine|good|ok|okay|best)|will do|works)$": r"\1",
              rf"^(?=(((over |back |off )?to )?\d+|[{_INITIALS}] (to )?\d+)\b)": "flee ",
              rf"^(move|put|push) (?!.*snake)(?=.*\b(bugs?|it|them|both|all|{_COLOR})\b)": "flee ",
              rf"^where (can|could) (i send )?(it|they|them|the( {_COLOR})?( bugs?)?)( (go|flee|run))?( to)?$|"
              r"^(which way|what are my (choices|options))$": "status"},
    "wait": {rf"^(?=[{_INITIALS}]$)": "wait ",
             r"^(another|(1 )?more)( 1| bug)?$": "wait same",
             r"^((the )?same( color)?( again)?|(another|1 more) of (those|them|the same))$": "wait same",
             rf"^(no|(no|nothing) more( bugs)?|stop t?here|{_DONE})( waiting| stop)?$": "stop"},
    "peek": {rf"^({'|'.join(YES)}|(yes )?(keep|take|wear|use) (it|that)|put it on|(thatll|that will) do)$": "keep",
             rf"^wear(?= (the )?{_COLOR})": "keep",
             rf"^({'|'.join(NO)}|(no (thanks )?)?(throw|put|toss) (it|that|the card) (away|back|out))$": "discard",
             r"^(no (thanks )?)?(discard|leave|drop|toss|ditch|get rid of|(i )?do not want) (it|that)$": "discard",
             rf"^(stay (as i am|{_COLOR_CARD})|keep (what i have|my (own|old|current) colors?))$": "discard",
             r"^what (color |card )?(is (it|that)|did i (draw|get|see))$": "status"},
    "vote": {r"^(yes )?finish early$": "yes", r"^(no )?play on$": "no"},
}  # fmt: skip
_EXPECTED = {"scare": "flee", "wait": "wait"}
_FLIGHTS = {
    r"\bthe (rest|others?(?= to))\b": "all",
    r"\beverything|everybody|everyone\b": "all",
}

# Each supposition becomes one of `as red`, `as ben`, `from 7`, `via 7`, `within 2` and `pushing red to 7`.
_SUPPOSING = {
    # A rival's move is put as one's own, in their place. With an `I` too, it would be two players' moves.
    r"^(?!.*\b(?:i|me|my)\b)(.*)\bif ((?:the )?\w+) (?=is|were|was|turn|chang|switch|bec|mov|go|wen)": r"\1as \2 if i ",
    rf"{_IF}(mov|push)\w* the ({_COLOR}) snake( away| out of (the|my) way| first)?": r"pushing \4",
    r"^(pushing .*) can i (then )?(go|move|walk|step) (on)?to (?=\d+$)": r"\1 route to ",
    r"\b(through|by way of|by going through|passing) (?=(space )?\d)": "via ",
    r"\b(within|in|with|using) (my |the |only |just )?(\d+)( more)? (step|move|action|space)s?( of me| left)?": r"within \3",
    r"\b(\d+) (step|move|space)s? (away|from me)\b": r"within \1",
    r"\bwith my (last|remaining) (action|move|step)\b": "within 1",
    rf"{_IF}(were|was|am|is|being|(turn|chang|switch)\w*|bec[oa]m\w+|takes?|took|go|went)"
    rf"( my)?( color)?( to| into)?( the)? (?={_COLOR})": "as ",
    rf"{_IF}(were|was|am|is|stand|stood|(mov|walk|go|step|hop|head)\w*|went|get|got)( on| at| to| in)?( the| space)? (?=\d)": "from ",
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
    r"^what am i holding$|^(what|which) .*cards .*in my hand$": "hand",
    r"^(look at|check|see) (?!(the )?(color )?(deck|top|next))": "",
    r"^what (did i (just )?do|have i done)( so far| this turn)?$": "last",
    r"^(what|which) color (do i need|must i be|should i be)( to be)? (for|to eat on|to go to) (?=\d+$)": "space ",
    r"^color cards?\b": "colors",
    r"^(how|why) did (?!i )(.*) (get|score) \d+( points)?$": r"how did \2 score",
    r"^where was i$|^who am i$|^colors? me$|^my (color|position|location)s?$": "where me",
    rf"^{_SNAKE}$": r"where \g<0> moves",
    r"^what (can|could) i do (on|at) (?=(space )?\d)": "food from ",
    rf"^(finish|complete) (?!.*\b({_COLOR}|with|using)\b)(?=.*\bobjective)": "need to finish ",
    rf"^(am i|did i (turn|become)) {_COLOR_CARD}( yet| still)?$|^(did|has) my color .*change.?$": "where me",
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

_GO = (
    "go|move|walk|step|head|run|crawl|hop|jump|climb|creep|stroll|scoot|slip|slink|travel|return|advance|proceed|"
    "continue|wander|scurry|scamper|dash|nip|pop|come|trot|shuffle|amble|skip|zip|keep (going|walking|moving)|carry on|"
    "(take|get|put|bring|send|slide) (me|us|myself|my chameleon)"
)
_USE = "play|use|spend|cash in|put down|lay down|burn"
_TAKE = "take|get|grab|start|begin|claim|pick up|go for|pick|choose"
_SWAP = "swap|trade|exchange"
_LOOK = "((take|have) a )?(look|peek|check|see|draw|flip|turn over|try|gamble|chance|risk|try my luck|gamble)"
_PLACE = r"\b(offer|objective|stash|finish|(on|onto|for) (my|that|the same) card)\b"
_SOME_BUG = rf"\b({_COLOR}|bugs?|it|them|both|other|all|another|that|everything)\b"
_THE_CARD = rf"(the |plain |the plain )?{_COLOR_CARD}( color)?( card)?( again)?$"
_FEEDS = r"^(eat|place|put|add|trade|swap|exchange|wild|grab|catch|gobble)\b.*"


class _Order(NamedTuple):
    """One way to give an order: a verb, which the command takes the place of, and something that follows it."""

    command: str
    verbs: str
    follows: str


_ORDERS = (
    _Order("wild", f"{_USE}|put|make|turn", r"\bwild\b"),
    _Order("wild take", _TAKE, r"\bwild\b"),
    _Order("wild finish", "finish|complete|fill", r"\bwild\b"),
    _Order("sneak", f"({_USE}) (my |the |a )?sneak( card)? (to|and) ({_GO})", ""),
    _Order("sneak", f"{_USE}|{_GO}", r"\bsneak\b"),
    *(_Order(card, f"{_USE}|score|take|get", rf"\b{card}\b") for card in ("hide", "gather", "extra")),
    _Order("bug", _USE, r"\bmove bug\b|\bbug card\b|^bug\b"),
    _Order("place", "use", r"^(the |my )?stash$"),
    _Order("move", _GO, rf"^(({ALONG}|on|me) )*((on|in)?to (space )?\d|(to )?there$)"),
    _Order("move", f"({ALONG}|on|next|) ?(?=to )|onto", r"^(to )?(space )?\d+$"),
    _Order("peek", _LOOK, r"^((at|from|on|with|over) )?(the |a )?((top |next |new )?(color )?card (from|of|off) the )?"
           r"(color )?deck\b|^((at|over) )?the (top|next)\b.* card\b"),
    _Order("peek", "draw", r"^(a |the |another )?(new )?color( card)?$"),
    _Order("peek", "gamble|try my luck|take a (gamble|chance)", r"^(again)?$"),
    # The color that is given up is no part of the new one.
    _Order("color", f"(change|switch|turn|go|{_SWAP})( me| my color)? (from {_COLOR_CARD}|my {_COLOR_CARD} card) "
           "(to|into|for)", _COLOR),
    _Order("color", f"({_SWAP})( back)?( to| into| (my )?(colors?|color card|card) (for|to|with))", _COLOR),
    _Order("color", "be|go|go (back to|for|with)|(make|paint|dress) (me|myself)( up)?( in)?|(give|get) me|get|pick up|"
           "pick|choose|grab|wear|put on|try|want", f"^{_THE_CARD}"),
    _Order("eat stash", rf"stash|store|bank|pocket|save(?=.* ({_COLOR}|bugs?)\b)|keep(?=.* (bugs?|stash|later)\b)", f"^(?!as |if |after ).*{_SOME_BUG}"),
    _Order("eat take", _TAKE, rf"{_PLACE}|^(the |an? )?({_COLOR} )?bug"),
    _Order("put", "use|play|move", rf"^(?!.*snake).*\b{_COLOR}\b.*{_PLACE}"),
    _Order("eat finish", "finish|complete|fill", _COLOR),
    _Order("eat take", "", rf"^(the |an? |another |other )*{_COLOR}( bugs?)? (from stash )?(goes |can go )?(on|onto|to|into|for) "
           r"((my |the )?(offer|objective|stash)\b|(it|there)( too)?$)"),
    _Order("trade", "", rf"^(my )?(2 )?{_COLOR}( bugs)? for (an? |1 )?{_COLOR}\b"),
    _Order("eat same again", "(do )?(the )?same( thing)? again|do (that|it) again|do the same", "^$"),
    _Order("eat", "", r"^(the other|another)( too)?$"),
    _Order("flee", "", rf"^(the )?{_COLOR}( bugs?)? (goes |can go |can run |runs )?(to )?\d+$"),
    # To move to a snake or a bug is to move oneself.
    _Order("snake", "move|put|send|kick|bump|scoot|get", rf"^(?!{_TOWARD}).*\bsnake\b"),
    _Order("snake", "", f"^{_SNAKE}"),
    _Order("bug", "move", rf"^(?!{_TOWARD}).*\b(bug|{_COLOR})\b"),
    _Order("wait", "(lie in )?wait( and)? (hope|hoping)", "^for "),
    _Order("discard", "throw (it|that|the card) away", "^$"),
    _Order("finish", "(end|finish) (the )?game", "^(early)?$"),
    _Order("", _USE, r"^(wi|sn|ex|hi|ga|bu)"),
)  # fmt: skip
"""The first that fits counts."""


def _command_first(line: re.Match[str]) -> str:
    for order in _ORDERS:
        found = re.fullmatch(rf"(?:{order.verbs})\b ?(?P<rest>.*)", line[0])
        if found and re.search(order.follows, found["rest"]):
            return f"{order.command} {found['rest']}".strip()
    return line[0]


FEEDING = {
    r"\b(completes?|completing|finishes|finishing|fill)\b": "finish",
    r"\b(begin|claim|grab|starting|taking)\b(?<!^grab)": "take",
    r"\b((keep|save|store|hold( on to)?|stash)( (it|them)( both)?)?(?! bugs?)|for later|safe)\b": "stash",
    r"\beverything\b": "all",
    r"\b(mine|my own objective)\b": "my objective",
    r"\b(?<=(on|to|or) )(my|that|the same|this) card\b": r"\2 objective",
    r"\b(that same|the same|that|this) objective\b|(?<= on )(it|that|there)(?=( too)?$)|(?<=to )(it|that)$": "same objective",
    r"\b(take|start) (an?|the) (new )?objective\b(?! \d)|\bnew objective\b": "offer",
    r"\boff(?= \d)": "offer",
    r"\bright (here|away|there)\b|\bthat is(?= here| in my stash)": "",
    rf"(\b{_COLOR}\b.*) (take )?(from|at|on) (the|its) {_COLOR} (end|side)\b": r"\1",
    r"\b(end|side)$": "",
    rf"(?<=[a-z]) in (my|the) stash(?=.* (offer|objective|finish|for (an? )?{_COLOR}))": " from stash",
}
"""For the words of an order that puts a bug somewhere."""

_JOINS = (
    rf"(\b{_COLOR}( bugs?)?) \| (the |an? |\d )?{_COLOR}\b(?!.* snake)",
    # What is done with a bug is part of eating it, unless another bug is named.
    rf"\b(eat|place|put|trade|swap|wild|grab|gobble|catch|use|take)\b.* \| (?!end|.*\b(?:{_COLOR}(?! end| side)|other|another)\b)"
    r".*\b(it|them|offer|objective|stash|later)\b",
    r"\b(use|play) (my |the |a )?(move bug|sneak|wild)( card)? \| ",
    rf"^({_ENDS_THE_TURN}) \| ",
    r"\d \| \d+( this turn)?$",
    r"lie in wait \| hop",
    r"\bmove bug\b.* \| (move|send|put|push) it\b",
    rf"^(eat|place|put|stash) (the |an? )?{_COLOR}( bug)? \|\| (the |an? )?{_COLOR}\b(?!.* snake)",
)

_SHORT_COLORS = {rf"(?<= )(?!or )({color[0]}|{color[:2]}|{color[:3]}|{color[:4]})\b": color for color in COLORS}
_COLORS = " ".join(COLORS)
_SUPPOSED = f"as from within # @ {_COLORS}"
_NEARBY = "near nearby around close quickest fastest easiest far away"
_EATING = f"bug here how {_NEARBY} next reach reachable where available left get go pushing first after before"
_CARDS = f"{_CARD.replace('|', ' ')} achievement"

TOPICS = (
    # Narrow questions, which hold the cues of the broad ones below.
    Topic("score ahead", r"if (i|@\d) (finish|complete)\w*",
          "@ # objective everything win lead ahead end over score point how many much get track who"),
    Topic("need soon", r"(anything|way)(?= .*(do|to) (score|finish)$)|(can|could|will)(?= @\d .*(finish|complete|score))",
          "@ # score finish complete objective turn next soon do"),
    Topic("hand goals", r"gather|hide", f"{_SUPPOSED} where play use card goal score close far near how ready", "where"),
    Topic("hand goals", r"(?<=from \d )(can|could)|(?<=from \d\d )(can|could)", "from # play use gather hide card"),
    Topic("status best", r"why(?= .*best)", "# best number choice option"),
    Topic("players deeds", r"how did(?= @\d)|exactly(?= did @\d)|did(?= @\d .*(last|previous) turn)",
          "@ did score point finish complete manage get objective last previous turn go"),
    Topic("status keeps", r"save|keep|carry|expire",
          f"{_CARDS} card bug action unused later next another turn until stash lose"),
    Topic("where new", r"new bugs?(?! .*(last turn|since))", f"{_COLORS} where did land arrive come came appear go turn was"),
    Topic("offers", r"(available|left|there)(?= to (take|pick|choose|claim)$)|cards(?= .*on the table)",
          "take pick choose claim table"),
    Topic("need soon", r"^(can|could|will|is|am|do)(?= .*((score|finish|complete) .*this turn|(finish|complete) "
          r"(an?|any|my) objectives?$|(finish|complete|score) anything))", "score finish complete objective turn point way"),
    Topic("where slid", r"^(have|has|did)(?= .*(mov|chang))", f"{_COLORS} @ snake move change since last turn",
          about="snake"),
    Topic("board", r"everything(?= (is )?on the board$)|(?<=where is )everything$", "where"),
    Topic("players", r"everything(?= .*@\d)|(?<=@\d )doing|all(?= about @\d)", "@ how objective position"),
    Topic("need soon", r"(score|finish|complete)(?= .*this turn)", "how objective turn point"),
    Topic("objectives shortest", r"(easi|short|quick|fast)est|fewest bugs", "objective finish complete need",
          about="objective"),
    Topic("where together", r"together|"
          rf"spaces?(?= (that )?(with|has|have|holds?|contains?) (?!.* or ).*{_COLOR} .*{_COLOR})",
          f"{_COLORS} where bug hold contain"),
    Topic("status costs", r"costs?|(use|take|need|get|is|are)(?= .*(an action|free$))|actions do i get",
          "how many much action free turn eat move step snake change color wait trade place play card"),
    Topic("stash uses", rf"(can i|i can) (trade|place|put|use(?= .*({_COLOR}|stash))|get for( 2)?|do with(?! .*card))|"
          "trad(es|ing)", f"{_COLORS} get where make bug stash from objective"),
    Topic("recap", r"did(?! i\b)|moved|new(?! bugs? (land|come|appear|go))|gone|eaten|ate|happened",
          f"@ {_COLORS} bug snake color objective where who go move eat take change turn come appear land new"),
    Topic("where pass", r"through|past|pass|cross|share|match|join|onto|step on|block(?=.* me$)|block(?=.* snake)",
          f"{_COLORS} snake walk go move step get block stand", about="snake"),
    Topic("where moves", rf"{_COLOR} snake(?= (can )?(go|moves?|be (moved|pushed)))|(move|push|put)(?= the {_COLOR} snake)",
          f"where go move push snake should best {_COLORS}"),
    Topic("objectives", r"(points|score|get)(?= .*(finish|complet))",
          "# how many much get if finish complete objective"),
    Topic("reach", r"farthest", "from @ away"),
    # Eating
    Topic("food offers", r"colors? (should|(is|would be) (the )?(best|better))|(best|good|better) color|"
          r"eat(?= .*offer)|colors?(?= .*\b(food|eat|meal))",
          "take turn change switch pick choose offer become color card get let most food eat meal best"),
    Topic("food", r"eat|food|meals?|edible", f"{_SUPPOSED} {_EATING} who best scare"),
    Topic("food", r"eat|food|meals?", f"as from # {_COLORS} {_EATING} need useful best should"),
    Topic("food", rf"(how|way)(?= .*(eat|catch|get) (a|an|some|the) {_COLOR}(?! card| snake))|help(?= me)",
          f"# {_COLORS} {_NEARBY} eat catch get bug best"),
    Topic("food", r"bugs?(?= (that )?(can|could|i|within|in) .*(get|reach|catch|match|range)\b| match)",
          f"{_SUPPOSED} {_EATING} catch match range"),
    Topic("need", r"needs?|needed|wants?|missing|lacks?|looking for|working on|going for|collecting|after|up to|threat|"
          r"next (bug|color)|comes? (next|after)|(about to|close to|closest to|from) scor(e|ing)|"
          r"(left|along|more|next)(?= .*objective)",
          f"@ # {_COLORS} who color bug objective card go next more how many much far left finish complete eat order first"),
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
          f"{_COLORS} offer available wear change turn switch take become get choose pick swap from card contain include"),
    Topic("offers", r"offers?|offered|(fits?|suits?|match(es)?)(?= my colors?$)|(start|begin)(?= .*objective)|"
          r"objectives?(?= .*(available|pick|best|should|starts?|begins?|((can|could) i|i (can|could)) (take|go|get|start)))|"
          r"(available|best|short|easy|easiest|new)(?= objectives?)",
          f"# {_COLORS} objective card available take start begin go get end match fit suit easiest best should point "
          "worth how many much score need want contain bug new table color stash first pick short finish left everything"),
    Topic("objectives", r"objectives?|tableau|goals?|completed|unfinished",
          "@ # how many much closest finished unfinished incomplete open done point worth progress did take took"),
    # How the game stands
    Topic("players", r"how many cards(?! can)|(more|most) cards|(?<=@\d )(got|have) (any|a) cards?|players|playing|"
          r"holding|(has|does)(?= @\d (got|have)$)|^(what )?(about )?@\d$", "@ who against how many hold"),
    Topic("status", r"actions?|(moves|steps)(?= .*(left|take))|^what (do i have|have i got)$|^stuff$|^am i (done|finished)$",
          "how many much left remaining turn more take"),
    Topic("score all", r"(why|how did)(?= .*(score|points|negative|minus|lose|win))|points(?= .*lose)|breakdown|"
          r"if the game (ended|ends|stopped|were over)",
          "@ # score point negative minus only did lose win get how many much who"),
    Topic("score", r"turns|rounds|(last|final) round|along|how (long|much longer)|track|end of (the )?game|"
          r"game(?= (to |from |will )?(end|over|almost|nearly|about))|(near|close to|how (close|far) is) the end",
          "how many far when left more last play if turn objective completed odds chance likely roll until end almost nearly close we go where from soon"),
    Topic("supply", r"supply", f"{_COLORS} how many bug left"),
    # Cues that many questions hold, and so only those that nothing above has answered.
    Topic("space", r"(on|at|in)(?= (the )?(space )?\d+)|space(?= \d+)|(about|is)(?= \d+( empty| free| occupied)?$)|"
          r"here|my space|under me|am i standing on",
          f"# @ {_COLORS} bug snake who color how many empty free occupied standing besides other than"),
    Topic("food", r"^(what (about )?|how about )?(as|from)", f"{_SUPPOSED} get"),
    Topic("where", rf"where|find|locate|{_COLOR}|colors?|bugs?|snakes?|positions?|locations?|nearest|closest|wearing|"
          r"(what|which) space", f"{_SUPPOSED} {_NEARBY} how many board left need chameleon stand everything count"),
    Topic("board", r"board|everything|(whole|full) (position|picture)|situation", "whole who"),
    Topic("map", r"map|layout|laid out|numbered|numbering", "how board"),
    Topic("hand", rf"(cards )?am i holding|cards?|hand|achievements?|do i (have|hold)(?= .*({_CARD}))", f"@ play playable use {_CARDS}"),
)  # fmt: skip
"""In the order in which they are tried."""


_TERMS = {
    "last chance|game (ends|is over)|end of the game": "the end",
    "trad|swap": "trade hand",
    "gambl|deck": "gamble",
    "gather": "gather together",
    "hide": "hide sneaking counts",
    "wild": "wild help",
    "sneak": "sneak hidden",
    "move bug": "shift",
    "extra action": "extra main",
    "wait": "wait buys",
    "track": "topped",
    "scar|flee": "scares",
    "stash": "free actions",
    "snake": "snakes",
    "unfinished|penalty": "scoring",
}
_WEIGHTY = (
    f"{_COLORS} {_CARDS} snake eat scare block stash deck wait trade offer objective supply hold place need push gamble"
)


def _objective_named(view: View, own: int, found: re.Match[str]) -> str:
    """`offer 2` for `the red blue green objective` or `the 5 point card`, or `objective 0` if there is none such."""
    colors, points = tuple(Arguments(found["name"].split()).colors), Arguments(found["name"].split()).numbers
    claims = {f"objective {number}": claim.card for number, claim in view.chameleons[own].open_claims}
    offers = {f"offer {number}": card for number, card in enumerate(view.objective_offers, 1)}
    cards = claims if found["whose"] == "my" else claims | offers
    named = [name for name, card in cards.items() if colors in (card.bugs, card.bugs[::-1])] or [
        name
        for name, card in cards.items()
        if points in ([], [card.points]) and colors in (card.bugs[: len(colors)], card.bugs[::-1][: len(colors)])
    ]
    return named[0] if len(named) == 1 else "objective 0"


def _names_of_objectives(view: View, own: int) -> Sayings:
    whose, name = "(?P<whose>the|my|that)", partial(_objective_named, view, own)
    colors = rf"{_COLOR}(?: (?:and )?{_COLOR})"
    # An ordinal past the player's own objectives counts those on offer, which were read out in that order.
    past_own = "|".join(ORDINALS[len(view.chameleons[own].tableau) : 4]) or "(?!)"
    return {
        rf"\bthe ({past_own}) objective\b": r"the \1 offer",
        rf"\b((?:take|start|claim) the (?:{'|'.join(ORDINALS)})) objective\b": r"\1 offer",
        r"\bpurple\b": "violet",
        rf"\b(take|start|claim|onto|complete|finish) (?={colors}{{2,}}\b)": r"\1 the ",
        rf"\b{whose} (?P<name>{colors}*|\d+ point) (objective( card)?|offer)\b( on offer)?": name,
        rf"^(?!.*gather)(.*?)\b(the|my|that) ({colors}{{2,}}|\d+ point)( card| 1)?(?= with|$| and| too| this turn)": r"\1\2 \3 objective",
        rf"(?<=\w )\b{whose} (?P<name>{colors}*|\d+ point) objective\b": name,
    }


def _names_of_spaces(view: View) -> Sayings:
    """Where one goes to a piece, and says truly where it is, the space is enough."""

    def space(found: re.Match[str]) -> str:
        [color], number = Arguments([found["color"]]).colors, int(found["number"] or 0)
        places = [view.snakes[color]] if found["piece"] == "snake" else [at for at in SPACES if color in view.bugs[at]]
        is_known = number in places if number else found["piece"] == "snake" and found["to"] == "onto"
        return f"{found['to']} {number or places[0]}" if is_known else found[0]

    piece = rf"the (?P<color>{_COLOR})(?: (?P<piece>snake|bug)s?)?"
    return {
        rf"\b(?P<to>(?:on)?to) {piece}( space)?(?: (?:on|at) (?:space )?(?P<number>\d+))?$": space,
        rf"\b(?P<to>(?:on)?to) (?:space )?(?P<number>\d+) (?:with|where) {piece}( there| on it| is)?$": space,
    }


def wording(now: AnyUpdate) -> Wording:
    view, own = now.view, own_seat(now)
    me = view.chameleons[own]
    edible = "|".join(set(view.bugs[me.space]) & set(me.colors)) or "(?!)"
    pairs = "|".join(color for color in COLORS if me.stash.count(color) > 1) or "(?!)"
    blocked = "|".join(str(space) for color, space in view.snakes.items() if color not in me.colors)
    neighbors = "|".join(map(str, NEIGHBORS[me.space]))
    discarded = any(isinstance(event, Discarded) for event in now.events)
    # To wonder about one's cards is not yet to have them read out to the others.
    mine = "status" if now.shared else "hand"
    of_the_position = {
        r"^((do i (have|hold)|have i( got)?) (any |a )?cards?|how many cards (do i have|have i( got)?))$": mine,
        rf"^(take|move|go|walk) (1|a) (step|space) (?=to (space )?({neighbors})$)": "move ",
        r"\b(with|using|if i (play|use)) (my |an |the )?extra action( card)?": f"within {view.actions + 1}",
        rf"^(take|grab|get) (?=(the|an?|that) ({edible})$)": "eat ",
        r"^(try|look|draw) (again|another)$" if discarded else "(?!)": "peek",
        rf"^swap (?!({pairs})\b)(?={_THE_CARD})": "color ",
        rf"^sneak (?=(over|across|up|down|back|along) to (space )?(?!({blocked})$)\d+$)": "move ",
    }
    for color, space in view.snakes.items():  # A snake stands for its space where something is measured from it.
        of_the_position[rf"\b(from|next to|near|around|beside) the {color} snake\b"] = rf"\1 {space}"
    decision = view.decision if now.actor is not None else None
    flights = _FLIGHTS if decision == "scare" else {}
    spellings = {**_names_of_objectives(view, own), **flights, **_SPELLINGS, **_names_of_spaces(view)}
    answers = _ANSWERS.get(decision, {}) if decision else {}
    feeding: Sayings = {_FEEDS: lambda found: rewritten(found[0], FEEDING)}
    sayings: Sayings = {**of_the_position, **_SUPPOSING, **_QUESTIONS}
    doubts = {}
    if decision == "turn":
        doubts = {rf"^(?=({neighbors})$)": "move ", rf"^(?!(it is )?(my|your) )({_HANDS_OVER})$": "end"}
    elif decision == "wait":
        doubts = {"^again$": "the same again"}
    if now.mine:  # In a replay, `go to 7` is no move.
        sayings = {**(_ENDING if decision else {}), **sayings, ".+": _command_first, **feeding}
    names = {**player_words(now, own), **_SHORT_COLORS}
    return Wording(
        spellings,
        answers,
        sayings,
        TOPICS,
        names,
        _EXPECTED.get(decision or "", ""),
        _JOINS,
        doubts,
        _TERMS,
        _WEIGHTY.split(),
    )
