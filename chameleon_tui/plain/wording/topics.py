"""The questions that a player asks, and the commands that answer them."""

from engine.chameleon.cards import COLORS
from engine.chameleon.view import View
from tabletop_tui.plain.grammar import Topic
from tabletop_tui.plain.grammar.english import Sayings

from ..arguments import ANY_COLOR as COLOR
from .spellings import COLOR_CARD

_CARD = "wild|sneak|hide|gather|move bug|extra action"
_SCORE = "(score|finish|complete)"
_IF = r"\b(if|when|once|after|suppose|supposing|assuming|pretend|imagine) (i )?"
_BECOME = r"(turn|chang|switch|swap)\w*|bec[oa]m\w+"

# Each supposition becomes one of `as red`, `as ben`, `from 7`, `via 7`, `within 2` and `pushing red to 7`.
_SUPPOSING = {
    # A rival's move is put as one's own, in their place. With an `I` too, it would be two players' moves.
    r"^(?!.*\b(?:i|me|my)\b)(.*)\bif ((?:the )?\w+) (?=is|were|was|turn|chang|switch|bec|mov|go|wen)": r"\1as \2 if i ",
    rf"(\bif i .*) and (then )?(?={_BECOME}|(go|went|moved?|walk|step)\w* to)": r"\1 if i ",
    rf"{_IF}(mov|push)\w* the ({COLOR}) snake( away| out of (the|my) way| first)?": r"pushing \4",
    r"^(pushing .*) can i (then )?(go|move|walk|step) (on)?to (?=\d+$)": r"\1 route to ",
    r"\b(through|by way of|by going through|passing) (?=(space )?\d)": "via ",
    r"\b(?:within|in|with|using) (?:my |the |only |just )?(\d+)( more)? (step|move|action|space)s?( of me| left)?":
        r"within \1",
    r"\b(\d+) (step|move|space)s? (away|from me)\b": r"within \1",
    r"\bwith my (last|remaining) (action|move|step)\b": "within 1",
    rf"{_IF}(were|was|am|is|being|{_BECOME}|wear|takes?|took|go|went)"
    rf"( my)?( color)?( to| into)?( the)? (?={COLOR})": "as ",
    rf"{_IF}(were|was|am|is|stand|stood|(mov|walk|go|step|hop|head|land)\w*|went|get|got)"
    r"( on| at| to| in| onto)?( the| space)? (?=\d)": "from ",
    rf"{_IF}(were|was) |\bif (?={COLOR})|\bwith the (?={COLOR}( {COLOR})? card\b)": "as ",
    rf"\b(as {COLOR_CARD})( and)? (on|at) (?=(the |space )?\d)": r"\1 from ",
    r"\bin (\w+) (place|shoes|position)\b": r"as \1",
    rf"\b(as {COLOR}( {COLOR})?) card\b": r"\1",
    r"^(?!.*\b(score|finish|complete|end)\b)(\w+ \w+ .*) (this|on (my|his|her|its|their)) turn$": r"\2",
    r"^(?!.*\b(score|finish|complete|end)\b)(\w+ \w+ .*?) (on \w+ )?next turn\b(?= as| from|$)": r"\2 later",
    r" (away )?from (me|here|where i am|my (space|position))\b": "",
}  # fmt: skip

_HOW = "how (do i|can i|to)"
# Whole questions whose words would lead to another topic, by the command that they stand for.
_IDIOMS = {
    "hand": r"((peek|look|check|see|open)( at| in)?|(what|which) (is|are)( in)?) (my cards|(my |the )?hand)|"
    r"what (cards do i (have|hold)|do i hold|(card did i (just )?get|(card )?did i (just )?draw)|am i holding)|"
    r"wh.* cards .*in my hand|what do(es)? my (\w+ ){0,2}cards? (do|say)|(play|use) (a|my) cards?",
    # At a shared screen these do not open the hand, since they do not plainly ask for it.
    "hand cards": r"what did i (just )?get|(peek|look) at the cards|play|use|play the (other|second)|"
    r"what does my (hide|wild|sneak) card need",
    "need": "what do(es)? my cards? (still )?need|what is (left|missing) (on|for|from) my card",
    "where need": "what do i (still )?need and (how far|where).* (it|they|1|that)",
    "status stuff": "(remind me |tell me )?what i (have|have got|hold)",
    "decks colors": "(what is the )?color of the (top card|deck)|(check|see) (the )?color deck",
    "decks in the color deck": "wh.* color cards .*not .*(seen|drawn|used).*",
    "last": r"what (did i (just )?do|have i done)( this turn)?",
    "board": ".*where (is everything|everything is)( on the board)?",
    "where me": rf"where was i|who am i|colors? me|my (color|position|location)s?|(did|has) my color .*change.?|"
    rf"(am i|did i (turn|become)) {COLOR_CARD}( yet| still)?",
    "rules life of a chameleon": "what is (the (goal|aim|point|object)( of (the|this) game)?|this game)",
    "rules objectives": f"{_HOW} (get|take|start|begin|fill) (an? )?(new )?objectives?|"
    "what (do i get|happens) for (taking|completing|finishing) an objective",
    "rules scoring": "(wh|how).*((lose|cost|penalty).* (unfinished|incomplete).*|(unfinished|incomplete).* cost)|"
    "what (happens )?if i (do not|never|fail to) (finish|complete) (an|my|the) objectives?|"
    "(what happens )?if i .*do not finish .*(lose|it)",
    "rules push any": "(do|does|must|can) .*(push|mov)\\w* (a|any) snake .*(next to|near|adjacent|anywhere).*",
    "rules the end": "(when|after|once) the game ends (do|can|will) .*|"
    "(what is|help|rules) (the |my )?last chance|what happens (when|if|once) the track .*",
    "rules stash": "what is the stash",
    "rules free actions": f"{_HOW} use (the|my) stash",
    "rules draw achievement": f"{_HOW} (get|draw) (an? )?(more )?(card|achievement)s?",
    "rules snakes": rf"{_HOW} (get|go) (past|around|through) (a |the )?(\w+ )?snakes?|"
    "(do|does|can|will|are|why) (the |a )?snakes? (eat|hurt|kill|bite|attack|dangerous).*",
    "rules scares": r"why (do|does|did|is|are) (the |a )?bugs? (run|flee|scared|move)\b.*",
}
_QUESTIONS = {
    **{f"^({questions})$": command for command, questions in _IDIOMS.items()},
    r"^(look at(?! (the )?(color )?(deck|top|next))|check|see) ": "show ",
    r"^(what|which) color (do i need|must i be|should i be)( to be)? (for|to eat on|to go to) (?=\d+$)": "space ",
    r"^is (space )?(\d+) (next to|adjacent to|beside) (me|my space)$": r"route \2 adjacent",
    r"^replay (.*) turn$": r"\1 turn in detail",
    r"^color cards?\b": "colors",
    r"^(how|why) did (?!i )(.*) (get|score) (those |the |these )?\d+( points)?$": r"how did \2 score",
    rf"^(the |a )?{COLOR} snake$": r"where \g<0> moves",
    r"^what (can|could) i do (on|at) (?=(space )?\d)": "food from ",
    rf"^(finish|complete) (?!.*\b({COLOR}|with|using)\b)(?=.*\bobjective)": "need to finish ",
    rf"^what (is|are|does) (my |the )?({_CARD})s?( cards?)? ((good )?for|need|take)$": r"help \3",
    r"^when can i (play|use) (my |the |a )?": "help ",
}


def sayings(view: View, own: int, shared: bool) -> Sayings:
    more = view.actions + 1
    any_cards = r"^((do i (have|hold)|have i( got)?) (any |a )?cards?|how many cards (do i have|have i( got)?))$"
    return {
        any_cards: "status" if shared else "hand",  # To wonder is not yet to have them read out to the others.
        rf"^(?!.*{_SCORE})(.*)\b(with|using|if i (play|use)) (my |an |the )?extra action( card)?": rf"\2within {more}",
        # A snake stands for its space where something is measured from it.
        **{
            rf"\b(from|next to|near|around|beside) the {color} snake\b": rf"\1 {at}"
            for color, at in view.snakes.items()
        },
        **_SUPPOSING,
        **_QUESTIONS,
    }


_COLORS = " ".join(COLORS)
_CARDS = f"{_CARD.replace('|', ' ')} achievement"
_SUPPOSED = f"as from within # @ {_COLORS}"
_NEARBY = "near nearby around close quickest fastest easiest far away"
_EATING = f"bug here how {_NEARBY} next reach reachable where available left get go pushing first after before"

TOPICS = (
    # Narrow questions, which hold the cues of the broad ones below.
    Topic("score ahead", r"if (i|@\d) (finish|complete)\w*|catch (me|up)|beat me|overtake|still win",
          "@ # if objective everything win lead ahead end over score point how many much get track who"),
    Topic("offers", r"(finish|complete)(?= offer \d)", "# offer turn stash trade wild card use"),
    Topic("need soon", rf"(anything|way)(?= .*(do|to) {_SCORE}$)|(can|could|will)(?= @\d .*{_SCORE})|"
          rf"{_SCORE}(?= .*(this turn|stash|wild)| anything)|^(what|how) (can|could)(?= i {_SCORE})|"
          rf"^(can|could|will|is)(?= .*{_SCORE} (an?|any|my) objectives?\b)",
          f"@ # how way score finish complete objective point turn next soon do use offer stash trade card {_CARDS}"),
    Topic("hand goals", r"gather|hide", f"{_SUPPOSED} where play use card goal score close far near how ready stand "
          "need miss lack reach make satisfy get bug color hold",
          about="wh(ere|ich)|space|close|near|ready|reach|from|miss|lack|need"),
    Topic("status flights", "flights"),
    Topic("status lands", r"odds|chances?|likely|probability", f"as from within if # {_COLORS} how bug land lie lying "
          "wait drop put get own here next step", about=r"wait|\bland"),
    Topic("status best", r"why(?= .*best)", "# best number choice option"),
    Topic("status keeps", r"save|keep|carry|expire|hang on",
          f"{_CARDS} card bug action unused later next another turn until stash lose should"),
    Topic("status costs", r"costs?|(use|take|need|get|is|are|count)(?= .*((an|1 of my) actions?|free$))|"
          "actions do i get", f"{_CARDS} how many much as free turn eat step snake change color wait trade place play "
          "card stash", about="^(?!.*([2-9]|i can do))"),
    Topic("players deeds", r"how did(?= @\d)|turn(?= in (detail|full))|exactly(?= did @\d)|"
          r"did(?= @\d .*(last|previous) turn)",
          "@ did score point finish complete manage get objective last previous turn go detail full"),
    Topic("players", r"everything(?= .*@\d)|(?<=@\d )doing|all(?= about @\d)", "@ how objective position"),
    Topic("where new", r"new bugs?(?! .*(last turn|since))",
          f"{_COLORS} where did land arrive come came appear go turn round start was were"),
    Topic("where slid", r"^(have|has|did)(?= .*(mov|chang))", f"{_COLORS} snake move change since last turn",
          about="snake"),
    Topic("where together", "together|"
          rf"spaces?(?= (that )?(with|has|have|holds?|contains?) (?!.* or ).*{COLOR} .*{COLOR})",
          f"{_COLORS} where bug hold contain"),
    Topic("board", r"everything(?= (is )?on the board$)"),
    Topic("offers", r"(available|left|there)(?= to (take|pick|choose|claim)$)|"
          r"cards(?= .*(on the table|out|are there|i take$))|objectives(?= .*out there)|take from(?= the offers?$)",
          "take pick choose claim table objective color offer left"),
    Topic("objectives shortest", r"(easi|short|quick|fast)est|fewest bugs", "objective finish complete need",
          about="objective"),
    Topic("stash uses", rf"(can i|i can) (trade|place|put|use(?= .*({COLOR}|stash))|get for( 2)?|do with(?! .*card))|"
          "trad(es|ing)", f"{_COLORS} get where make bug stash from objective"),
    Topic("recap", r"did(?! i\b)|moved|new(?! bugs? (land|come|appear|go))|gone|eaten|ate|happened",
          f"@ # {_COLORS} bug snake color objective where who go move eat take change turn come appear land new"),
    Topic("where pass", r"through|past|pass|cross|share|match|join|onto|step on|block(?=.* me$)|block(?=.* snake)",
          f"{_COLORS} snake walk go move step get block stand", about="snake"),
    Topic("where moves", rf"{COLOR} snake(?= (can )?(go|moves?|slide|be (moved|pushed)))|"
          rf"(move|push|put)(?= the {COLOR} snake)",
          f"where go move push slide snake should best {_COLORS}"),
    Topic("objectives", r"(points|score|get)(?= .*(finish|complet))",
          "# how many much get if finish complete objective"),
    Topic("reach", r"farthest", "from @ away"),
    # Eating
    Topic("food offers", r"colors? (should|(is|would be) (the )?(best|better))|(best|good|better) color|"
          r"eat(?= .*offer)|colors?(?= .*\b(food|eat|meal))",
          "take turn change switch pick choose offer become color card get let most food eat meal best"),
    Topic("food", r"eat|food|meals?|edible", f"{_SUPPOSED} {_EATING} who best scare"),
    Topic("food", r"eat|food|meals?", f"as from # {_COLORS} {_EATING} need useful best should"),
    Topic("food", rf"(how|way)(?= .*(eat|catch|get) (a|an|some|the) {COLOR}(?! card| snake))|help(?= me)",
          f"# {_COLORS} {_NEARBY} eat catch get bug best"),
    Topic("food", r"bugs?(?= (that )?(can|could|i|within|in) .*(get|reach|catch|match|range)\b| match)",
          f"{_SUPPOSED} {_EATING} catch match range"),
    Topic("need", r"needs?|needed|wants?|missing|lacks?|looking for|working on|going for|collecting|after|up to|threat|"
          r"next (bug|color)|comes? (next|after)|(about to|close to|closest to|from) scor(e|ing)|"
          r"(left|along|more|next)(?= .*objective)",
          f"@ # {_COLORS} who color bug objective card go next more how many much far left finish complete eat "
          "order first"),
    Topic("need", r"(from )?(finish|complete|completing|finishing)",
          f"@ # {_COLORS} who how close far near go soon objective left need wild stash bug next turn"),
    # Getting about
    Topic("reach", r"(where|how far|spaces?)(?= (can|could) .*(go|move|walk|get|step))|reach|reachable|range|"
          r"^what is within", f"{_SUPPOSED} where via pushing go move walk get step left bug snake who action"),
    Topic("space", r"spaces?(?= (touch|border|connect|(are|is) (next|adjacent|connected)))",
          "# touch border connect next adjacent", about="^(?!.* and what)"),
    Topic("near", r"near|nearby|around|next to|close to me|borders?|beside|adjacent|neighbou?r(s|ing)?|touch(es)?|"
          r"surroundings", f"{_SUPPOSED} bug snake color who here"),
    Topic("near", r"block(s|ed|ing)?|in my way|stuck|trapped", "snake where"),
    Topic("route", r"how far|how close|close to(?= \d)|route|path|distance|"
          r"(steps?|way|get|go|walk|move|make it|moves) (on)?to|towards?|"
          r"reach|reachable|between|closer|nearer|get(?= .* (before|first))|go for(?! it)|to(?<=\d to)(?= \d)|"
          r"steps(?= .*(from|is \d))|adjacent|next to|touch(es)?",
          f"{_SUPPOSED} {_NEARBY} how many much get action cost take need short best clear way step why who bug "
          "snake via pushing apart before first than where go move walk"),
    Topic("route", r"block(s|ed|ing)?|safe|scare|way|without scaring",
          f"as from # {_COLORS} why bug snake go move step walk get reach"),
    # Cards
    Topic("decks", r"decks?|top card|used|discards|discarded|discard pile|odds|chances?(?! of winning|$)|likely|"
          rf"probability|played|how many(?= ({_CARD})(?!.* i ))|^count(?!.* bugs)|card count|"
          rf"(card|objective|achievement|{_CARD})s(?= .*(left|remain))",
          f"{_COLORS} {_CARDS} color objective card how many left remain been get draw peek look gamble if from "
          "top worth"),
    Topic("stash", rf"stash(ed|es)?|pairs?|room|(i|@\d) (have|got)(?=( an?| any)? {COLOR}( bugs?)?$)|"
          r"bugs(?= (do|does|would|will|have|has) .*(have|got)$)",
          f"@ {_COLORS} how many much bug full left who hold another more"),
    Topic("offers colors", r"colors|color (cards?|offers?|options|choices|can i)|color(?= .*(offer|available))|"
          rf"color(?= (has|have|contains?|includes?|with) )|{COLOR}(?= card| .*(on offer|offered|available))|"
          rf"card(?= .*{COLOR})|cards(?= .*wear)|(1 )?of the choices|can i (change|turn) (in)?to$|"
          rf"(way to|how (do|can) i) (turn|become|be|get(?= \w+$))(?= {COLOR})",
          f"{_COLORS} offer available wear change turn switch take become get choose pick swap from card "
          "contain include plain"),
    Topic("offers", r"(pick|choose) from|offers?|offered|(fits?|suits?|match(es)?)(?= my colors?$)|"
          r"(start|begin)(?= .*objective)|"
          r"objectives?(?= .*(available|pick|best|should|starts?|begins?|"
          r"((can|could) i|i (can|could)) (take|go|get|start)))|"
          r"(available|best|short|easy|easiest|new)(?= objectives?)",
          f"@ # {_COLORS} objective card available take start begin go get end match fit suit easiest best should "
          "point worth how many much score need want contain bug new table color stash first pick short finish "
          "left everything did change since last turn"),
    Topic("objectives", r"objectives?|tableau|goals?|completed|unfinished",
          "@ # how many much closest finished unfinished incomplete open done point worth progress did take took hold"),
    # How the game stands
    Topic("players", r"how many cards(?! can)|(more|most) cards|(?<=@\d )(got|have) (any|a) cards?|players|playing|"
          r"holding|(has|does)(?= @\d (got|have|hold)$)|^(what )?(about )?@\d$", "@ who against how many hold"),
    Topic("status", r"actions?|(moves|steps)(?= .*(left|take))|^what (do i have|have i got)$|^stuff$|"
          r"^am i (done|finished)$", "how many much left remaining turn more take"),
    Topic("score all", r"(why|how did)(?= .*(score|points|negative|minus|lose|win))|points(?= .*lose)|break ?down|"
          r"if the game (ended|ends|stopped|were over)",
          "@ # score point negative minus only did lose win get how many much who"),
    Topic("score", r"turns|rounds|(last|final) round|along|how (long|much longer)|track|end of (the )?game|"
          r"game(?= (to |from |will )?(end|over|almost|nearly|about))|(near|close to|how (close|far) is) the end",
          "how many far when left more last play if turn objective completed odds chance likely roll until end "
          "almost nearly close we go where from soon"),
    Topic("supply", r"supply", f"{_COLORS} how many bug left"),
    # Cues that many questions hold, and so only those that nothing above has answered.
    Topic("space", r"(on|at|in)(?= (the )?(spaces? )?\d+)|space(?= \d+)|(about|is)(?= \d+( empty| free| occupied)?$)|"
          r"(does|do)(?= \d)|here|my space|under me|am i standing on",
          f"# @ {_COLORS} bug snake who color how many empty free occupied standing hold everything left"),
    Topic("space", r"(on|at)(?= \d)|besides|other than", f"# {_COLORS} bug snake", about="anything|what else"),
    Topic("food", r"^(what (about )?|how about )?(as|from)", f"{_SUPPOSED} get"),
    Topic("where", rf"where|find|locate|{COLOR}|colors?|bugs?|snakes?|positions?|locations?|nearest|closest|wearing|"
          r"(what|which) space", f"{_SUPPOSED} {_NEARBY} how many board left need chameleon stand everything count"),
    Topic("board", r"board|everything|(whole|full) (position|picture)|situation", "whole who"),
    Topic("map", r"map|layout|laid out|numbered|numbering", "how board"),
    Topic("hand", rf"(cards )?(am i|i am) holding|cards?|hand|achievements?|do i (have|hold)(?= .*({_CARD}))",
          f"@ play playable use {_CARDS}"),
)  # fmt: skip
"""In the order in which they are tried."""

TERMS = {
    "tie|worth (any|points)|(cards?|bugs?) .*(left|count)|left ?over": "rules worth nothing",
    "(not|never) (finish|complete)|penalty": "rules scoring",
    "(why|how come).* (scor|point|only)|(would|will) i win": "score all",
    "(end|finish|stop).* early": "rules propose",
    "last chance|last turn|game (ends|is over)|end of (the )?game": "rules the end",
    "new .*offer|refill|replace": "rules topped",
    "if i do not (use|play)|lose .*card": "status keeps",
    "(an|my) actions?|free": "status costs",
    "(either|which|other) end|order|backward|reverse": "rules whichever",
    "gather": "hand goals",
    "(hiding|hidden|sneaking)": "rules sneak hidden",
    "what happened": "recap",
    r"(?:to|is) (1?\d) .*(steps?|far)\b": r"route \1",
    r"offer (\d)": r"offers \1",
    r"(?:on|at|space|is|are) (1?\d(?: and 1?\d)?)\b(?! (step|point|action|bug))": r"space \1",
    r"^(?!.*(same space|shar|through|snake)).*?(@\d(?: @\d)*)": r"players \2",
    "(swap|chang|turn).* snake": "rules snakes",
    "(swap|chang)\\w* colors?": "rules gamble",
    "(push|mov|slid).* snake": "rules push any",
    "trad|swap": "rules trade hand",
    "gambl|deck": "rules gamble",
    "hide": "rules hide sneaking counts",
    "wild": "rules wild help",
    "sneak": "rules sneak hidden",
    "move bug": "rules shift",
    "extra action": "rules extra main",
    "wait": "rules wait buys",
    "track": "rules topped",
    "scar|flee": "rules scares",
    "stash": "rules free actions",
    "snake": "rules snakes",
    "shar|same space|through": "rules room number",
    "unfinished": "rules scoring",
}
OUTCOMES = r"^(?!.*\beat).*\b(scare|frighten|spook|sen[dt]|flee|run|happen)"
WEIGHTY = f"{_COLORS} {_CARDS} snake eat scare block stash deck wait trade offer objective".split()
WEIGHTY += ["supply", "hold", "place", "need", "push", "gamble", "swap", "lose", "start", "send", "sent", "keep", "end"]
