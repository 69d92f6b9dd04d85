"""The words of a typed line, without its manners, and whether it asks or denies. Nothing here is of one game."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

Sayings: TypeAlias = Mapping[str, str | Callable[[re.Match[str]], str]]
"""Patterns, and what to put in their place. One that leads to an act must name every word that it drops."""

YES, NO = ("yes", "y", "yeah", "yep", "yup", "ya", "sure"), ("no", "n", "nope", "nah")
NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
JOINING = {"a", "an", "and", "at", "for", "from", "in", "into", "of", "on", "onto", "space", "the", "to", "with"}
FILLERS = (JOINING - {"from"}) | set(
    """what which is are am be being been do does have has got can could would might may will i me my mine myself it
    this that these those them there any anything anywhere somehow some something somewhere all each every both or so
    then also too about by now right currently current moment present still yet again already else exactly actually
    really even just maybe perhaps possibly hmm um oh well hey sorry please quickly slowly briefly you us among like
    tell show list give read say see hear know check remind describe recall remember wonder wondering curious
    name look looks thing things stuff kind kinds sort type ones out up over sitting lying located situated
    supposed able possible think game state info information details overview summary whether want later""".split()  # noqa: SIM905
)
"""The words that ask nothing by themselves, and so belong to every question."""
WEIGHTY = set(
    """not never no nothing without except avoid avoiding besides other unless if why did was were as from than
    against twice good bad best better worse worst should safe""".split()  # noqa: SIM905
)
"""A question is another one without any of these, so it is never answered by leaving them out."""

_INTERJECTIONS = (
    r"o+h+( wait| boy)?|(ha)+( no)?|lol|eh|huh|yikes|a+h+a?|ooh|u[mh]+|er|hm+|wow|well|very well|"
    r"(dear|lucky|silly) me|dear|my|goodness( me)?|gracious|gosh|"
    r"good|nice|great|lovely|splendid|excellent|perfect|wonderful|marvell?ous|brilliant|awesome|sweet|cool|fine|"
    r"right|alright|all right|o?k|okay|yay|yum|yummy|woo|woohoo|hooray|phew|whew|ugh( no)?|argh|meh|darn( it)?|"
    r"drat|damn|dang|rats|bother|blast|shoot|whoops|sorry|actually|anyway|anyhow|now|then|so|first|finally|lastly|"
    r"at last|hello|hi|hey|thanks|thank you|hang on|hold on|never ?mind|no (matter|worries|problem|good|luck)|too bad|"
    r"(what a )?(pity|shame)|in that case|fair enough|got it|i see|of course|oh no|no no|good (idea|morning|evening)|"
    r"sounds good|on second thoughts?|let me (see|think)|lets see|one more thing|after that|for now|this time|"
    r"to (start|finish)"
)
"""Some can be read in two ways, so no pattern may take an unbounded run of them."""
_SURPRISES = (
    "o+h+(?! (well|nice|good|great|ok|okay|right))|(ha)+|a+h+a?|wow|ugh|argh|yikes|hey|darn|drat|damn|dang|rats|gosh|"
    "goodness|wait|(hang|hold) on|hm+|u[mh]+|let me (see|think)|let.?s see"
)
_MANNERS: Sayings = {
    r"['\u2019]": "",
    r"(?<=\w)(\W+(please|pls|plz|thx|right now|now|rn|thanks|thank you|instead|then|as well|of course|so far|"
    r"obviously|i guess|at this point|(?<! it )for (me|now)|if you (please|would|will)|after all|this time|"
    r"at the moment|by the way))+\W*$": "",
    rf"^(\W*({_INTERJECTIONS})\b){{1,6}}\s*[,.!;:\u2014-]+\s*(?=\w)": "",
    # These are commands too, so they are manners only before a whole sentence.
    r"^(oops|next)\s*[,.!]+\s*(?!then|and)(?=\w+ \w)": "",
    # A number after these is an answer of its own, and no count of moves to take back.
    rf"^oops\W+(?=\d|{'|'.join(NUMBERS)})": "",
    r"^undo\s*[,.;!]+\s*(?=\w)(?!then|and|that|it)": "undo, then ",
    r"^wait( no)?\s*[,.!]+\s*(?!then|and|for)(?=\w)": "",
    r"\W+and (if so\W+)?(where to|how)\W*$": "",
    r"^(wait|oops)\W+(?=(what|where|who|which|how|why) \w|undo)": "",
}
_SPELLINGS: Sayings = {
    r"^(?=.*\d)[^a-z]*[<>:;=/*+-][^a-z]*$": "that",  # `<3` and `-2` are no numbers of a list.
    r"\b(do|does|did|is|are|was|ca|wo|would|should|could|have|has)nt\b|\bcannot\b": "do not",
    r"\b(what|where|who|how|that|there)s\b": r"\1 is",
    r"\bits(?= (my|your|his|her|their|the|an?|on|not|time|ok|okay|fine|over|\w+s (turn|go|move))\b)": "it is",
    r"\bim\b": "i am",
    r"\b(i|we)ve\b": r"\1 have",
    r"\btill\b": "until",
    r"\b(i will|ill) have(?= (the|an?|that)\b)": "take",
    r"(?<=\d)s\b": "",
    r"\bgonna\b": "going to",
    r"\bwanna\b": "want to",
    r"\b(once more|one more time)\b": "again",
    r"^((?:what|where|which|who|how) \w+ .*) again\W*$": r"\1",
    r"\bget hold of\b": "get",
    r"\bone of (?=my\b)": "",
    r"^(can|could|may) i undo\b.*": "can i undo",
    r"\bgimme\b": "give me",
    r"\b(what now|now what)\b": "what next",
    r"\bcolour": "color",
    r"^(wat|waht|wht)\b": "what",
    r"\b(please|pls|plz)\b(?=.*\w)": "",
    r"\bup for grabs\b": "on offer",
    # `the red one` holds no number.
    r"(\b(the|that|this|which|my|another|an?(?! one))( (?!(to|onto|on|at|from|and|or|via|through|is|in|for|of|near|"
    r"offer|objective|space|number|option)\b)[\w-]+){0,4}) one\b": r"\1",
}
_OPENING = re.compile(
    r"^(?!.*\b(let me|to) (just )?finish \w+ (turn|go)\b)"  # That asks for time, and not for the turn to end.
    r"((please|kindly|o?k|okay|eh|huh|alright|all right|oh well|so|great|cool|fine|now|then|and|also|"
    r"just(?! \d)|actually|(first|next)(?= i| let)|in that case|this time|"
    r"(for|with|as) (my|the) (first|second|third|next|last|final) (action|move|step)|"
    r"finally|lets|let us|let me|ill|(it is )?time to|try to|go ahead and|(no )?i meant?( to( say)?)?|"
    r"(id|i would) (like to|prefer to|rather)|i (think|guess|suppose)(?= ill| i will| i am)|"
    r"i (will|shall|want to|am going to|choose to|wish to)|"
    r"i(?! (am|have|do|did|was|just|put|get|like|would like)\b)) (?=\S))+"
)
_THANKS = r"(\W+(please|thanks|thank you))"
QUESTION_WORD = (
    "what|where|when|who|whose|which|why|how|is|are|am|was|do|does|did|have|has|any|anything|"
    "can|could|may|shall|should|will|would"
)
_PRESENT = {"went": "go", "took": "take", "ate": "eat", "sent": "send", "wore": "wear"}
_PAST: Sayings = {
    r"\b(mov|chang|plac|trad|us|tak(?=i)|becom(?=i))(ed|ing)\b": r"\1e",
    r"\b(turn|switch|walk|wait|play|end|push|start|stash|finish|go(?=i)|"
    r"step(?=p)|swap(?=p))p?(ed|ing)\b": r"\1",
    rf"\b({'|'.join(_PRESENT)})\b": lambda verb: _PRESENT[verb[0]],
}
_NO_QUESTION = r"do not (?!(?:i|you|we|they)\b)|do (it|that|so|the same)\b"  # These begin as a question does.
_QUESTION = re.compile(rf"(?!{_NO_QUESTION})({QUESTION_WORD}|if i)\b")
_WONDERS = re.compile("[?\uff1f\u00bf\u061f\u037e\u203d\u2047\u2048\u2049\u2753\u2754]|(\\.\\.|\u2026)\\s*$")
"""A question mark, or the dots with which one who thinks aloud trails off."""
DENIAL = re.compile(r"\b(not|never)\b|\bno (?=\S)|(?<=\S )no\b")


def any_of(words: Iterable[object]) -> str:
    """A pattern for any one of them. With none, it matches nothing."""
    return "|".join(map(str, words)) or "(?!)"


def rewritten(line: str, *tables: Sayings) -> str:
    for table in tables:
        for pattern, replacement in table.items():
            line = re.sub(pattern, replacement, line).replace("  ", " ")
    return line


def without_manners(line: str) -> str:
    """In lowercase, and without the `oh dear,` before it or the `please` after it."""
    return rewritten(re.sub(r"^what\W+now\b", "what next", line.lower()), _MANNERS)


def in_the_present(supposed: str) -> str:
    """`move to 7`, of the `moved to 7` that follows `if I`, or of `moving to 7`."""
    return re.sub(r"(^|, |and |then )\w+", lambda start: rewritten(start[0], _PAST), supposed)


def after_yes_or_no(line: str) -> str:
    """`move to 7`, of `no, move to 7`. Any other line is left as it is."""
    rest, found = re.subn(
        rf"^\s*({any_of((*YES, *NO))})({_THANKS}?\s*[,.!]+| please)\s*(?!then|and)(?=\w)",
        "",
        without_manners(line),
    )
    return rest if found else line


def words_in(line: str) -> list[str]:
    """A line's numbers and lowercase words, without those that are only polite."""
    words = re.findall(r"\d+|[^\W\d_]+", rewritten(without_manners(line), _SPELLINGS))
    digits = (str(NUMBERS.index(word) + 1) if word in NUMBERS else word for word in words)
    return _OPENING.sub("", " ".join(digits)).split()


def as_answer(line: str) -> str:
    """The line's words, with `y` and its like as `yes` or `no`. A question is no answer."""
    said = "" if _WONDERS.search(line) else " ".join(words_in(line))
    return "yes" if said in YES else "no" if said in NO else said


def asks(line: str) -> bool:
    return bool(_WONDERS.search(line) or _QUESTION.match(" ".join(words_in(line))))


def corrects_itself(line: str) -> bool:
    """As `move 7, actually move 8` does, of which no part is to be made or suggested."""
    return bool(
        re.search(
            r"\w\W.*\b(actually|instead|rather|i meant?|no|sorry|oops|except|but|without)\b", without_manners(line)
        )
    )


def is_talk(line: str) -> bool:
    """Whether it is a question or a denial."""
    return asks(line) or bool(DENIAL.search(" ".join(words_in(line))))


def exclaims(line: str) -> bool:
    """Whether it begins with `ugh,` or `oh no,`, after which the name of a thing is a remark and no order."""
    lead_in = re.match(
        rf"(\W*({_INTERJECTIONS}|wait|oops|{any_of((*YES, *NO))})\b){{1,6}}\s*[,.!;:\u2014-]", line.lower()
    )
    return bool(
        lead_in and not re.fullmatch(r"(\W*(o?k|okay|alright|all right|right|fine|so|now|then))+\W*", lead_in[0])
    )


def is_startled(line: str) -> bool:
    """Whether it begins with `oh no,` or `hmm,`, after which only a verb makes an order."""
    return exclaims(line) and bool(re.match(rf"\W*({_SURPRISES})\b", line.lower()))


def names_a_file(text: str) -> bool:
    """By a dot in a word, a slash or quotes."""
    return bool(re.search(r"""\.\w|[/\\]|(^|\s)["']""", text))


def is_courtesy(line: str) -> bool:
    """Whether it is nothing but `thanks`, `oh dear` and the like."""
    return bool(re.fullmatch(rf"(\W*({_INTERJECTIONS})\b){{1,6}}[\s,.!]*", line.lower().replace("'", "")))


def one_slip_apart(one: str, other: str) -> bool:
    """By a letter that is added, dropped or wrong, or by two that have changed places."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
