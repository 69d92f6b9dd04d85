"""How a typed line finds its command. Every word of the line must belong to that command, or the line is refused.

So talk is never a move: a command that `acts` runs only if the line is no question, holds no denial, and has no word
but those that the command `takes` and a few that join them. And no question gets the answer to another: it goes to the
first `Topic` that it mentions and that knows all its words.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Refusal
from engine.words import listed, printable, quoted, upper_first
from tabletop_tui.session.choices import Entry


class Typed(Struct, frozen=True):
    """What follows a command's name."""

    words: list[str]
    """In lowercase, with numbers as digits. For a command that acts, spelled as it `takes` them."""
    text: str = ""
    """As it was typed, for a command that takes `TEXT`."""

    @property
    def numbers(self) -> list[int]:
        return [int(word) for word in self.words if word.isdecimal()]


class Exit(Struct, frozen=True):
    """Ends a prompt's loop."""

    to: str
    """`menu`, `quit`, or any word that the loop's caller knows."""


Answer: TypeAlias = Sequence[str] | Entry | Exit | None
"""Lines to print; an entry to follow, which is a move to make or choices to list; or the way out."""

T = TypeVar("T", bound=Typed)

NUMBER = "#"
TEXT = "*"
PLAYER = "@"
"""In a question, each player who is named stands as this sign and a seat, such as `@0`."""


class Command(Struct, Generic[T], frozen=True):
    usage: str
    """Its first word is the command's name."""
    meaning: str
    run: Callable[[T], Answer]
    also: Sequence[str] = ()
    """Other names, which cannot be cut short."""
    acts: bool = False
    takes: Sequence[str] = ()
    """The words that may follow, if it acts, with `NUMBER` for any number. With `TEXT` the rest is not looked at."""
    yields: bool = False
    """Whether a short form that would fit another command too is left to that one. If it acts, it has none."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


Sayings: TypeAlias = Mapping[str, str]
"""Patterns, and what to put in their place, so that the command's name comes first.

One that leads to an act must name every word that it drops.
"""


class Topic(NamedTuple):
    """One kind of question, however it is put."""

    command: str
    """With any words that it is given first, as in `score all`."""
    cues: str
    """A pattern for the words that bring the topic up. What it matches counts as understood, so it has no wildcard."""
    words: str = ""
    """The others that its answer takes into account, in the singular, and perhaps `NUMBER`, `PLAYER` or `TEXT`."""
    about: str = ""
    """A word that the question must hold besides a cue."""


class Wording(Struct, frozen=True):
    """What a game, or one prompt, adds to the ways of saying things. The sayings are applied in this order."""

    spellings: Sayings = {}
    """These apply even before a line is taken for a question about a move."""
    answers: Sayings = {}
    """For the bare answer to the decision that is open."""
    sayings: Sayings = {}
    topics: Sequence[Topic] = ()
    names: Sayings = {}
    """For a question that is not understood without them: `PLAYER` signs for the players, and short forms."""


class NotUnderstoodError(Refusal):
    """Its message may repeat what was typed."""


_NUMBERS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_SPELLINGS: Sayings = {
    r"['\u2019]": "",
    r"\b(do|does|did|is|are|was|ca|wo|would|should|could|have|has)nt\b|\bcannot\b": "do not",
    r"\b(what|where|who|how|it|that|there)s\b": r"\1 is",
    r"\bim\b": "i am",
    r"\bive\b": "i have",
    r"(?<=\d)s\b": "",
    r"^wait\W+(?=(what|where|who|which|how|why) \w)": "",
    r"\bgonna\b": "going to",
    r"\bwanna\b": "want to",
    r"^((ok|okay|alright|so|and)\W+)?i am (all )?(done|finished)\b": "done",
    r"\b(what now|now what)\b": "what next",  # Or `now` would be dropped as a polite word.
    r"\bcolour": "color",
    r"^(wat|waht|wht)\b": "what",
    # `the red one` holds no number.
    r"(\b(the|that|this|which)( \w+)?|\ban? \w+)(?<!offer)(?<!objective)(?<!space)(?<!to) one\b": r"\1",
}
_POLITE = re.compile(
    r"^((please|ok|okay|alright|all right|oh well|so|great|cool|fine|now|then|and|just|lets|let me|ill|id like to"
    r"|go ahead and|i think(?= ill| i will)|i( will| want to| would like to| am going to| choose to)?) (?=\S))+"
    r"|( (please|right now|now|thanks|thank you|instead|then|as well))+$"
)
_REQUEST = re.compile(
    r"^(((can|could) you|can i (see|hear)|show|list|read|describe|summarize|give|tell|remind|repeat(?= the| my)|me|"
    r"my|the|about) (?=\S))+"
)
_WONDERING = "what|where|when|who|whose|which|why|how|is|are|am|was|do|does|did|have|has|any|anything"
_FORBIDDING = r"do not (?!(?:i|you|we|they)\b)"  # `don't end my turn` begins as a question does, and is none.
_QUESTION = re.compile(rf"(?!{_FORBIDDING})({_WONDERING}|can|could|may|shall|should|will|would)\b")
_ABOUT_A_MOVE = re.compile(
    r"((can|could|may) i|can|why do not i|am i (able|allowed) to|is it (possible|safe|ok) to"
    r"|what( happens| would happen| will happen)? (if|when) i) (still )?"
)
_QUESTION_MARKS = frozenset("?\uff1f\u00bf\u061f\u037e\u203d\u2047\u2048\u2049\u2753\u2754")
_DENIAL = re.compile(r"\b(not|never)\b|\bno (?=\S)|(?<=\S )no\b")
_BETWEEN_STEPS = re.compile(r"((?:\s*(?:[,;]|\.\s|\band\b|\bthen\b))+)", re.IGNORECASE)
JOINING = {"a", "an", "and", "at", "for", "from", "in", "into", "of", "on", "onto", "space", "the", "to", "with"}
_NEVER_SHORT_FOR = {*JOINING, "be", "but", "do", "he", "hi", "i", "me", "or", "red", "so"}
FILLERS = (JOINING - {"from"}) | set(
    """what which is are am be being do does have has got can could would might may will i me my mine myself it its this
    that these those there any anything anywhere somehow some something somewhere all each every both or so then
    also too about by now right currently current moment present still yet again already else exactly actually really
    even just maybe perhaps possibly hmm um oh well hey sorry please quickly slowly briefly
    tell show list give read say see hear know check remind describe recall remember wonder wondering curious
    look looks thing things stuff kind kinds sort type ones out up over grabs sitting lying located situated
    supposed able possible game state info information details overview summary""".split()  # noqa: SIM905
)
"""The words that ask nothing by themselves, and so belong to every question."""

_NUANCES = set(
    """how much many more most less least fewer fewest easy easier easiest hard short
    shorter shortest long longer longest big biggest small smallest high highest low lowest cheap cheapest close closer
    closest near nearer nearest worth valuable useful helpful important interesting left remaining available open clear
    free ready enough only very pretty quite bit little lot next soon today total together overall roughly same
    different new come comes coming stand stands seem seems want need use find think guess sure here""".split()  # noqa: SIM905
)
"""Words that shade a question, whose whole answer still holds what was asked for. It says that it leaves them out."""

YES, NO = ("yes", "y", "yeah", "yep", "yup", "sure"), ("no", "n", "nope")

_SAYINGS: Sayings = {
    r"^how (to|do (i|you|we)) play( this| the)?( game)?$|^what are the rules$": "rules",
    r"^how (to|do (i|you|we)) (win|score|get points)( the game| points)?$": "rules win",
    r"^how does (it|the game) end$": "rules the end",
    r"^what is an? (?!good)(?=\w+( \w+)?$)": "rules ",
    r"^what (is|are) (?!.* (looking|going|waiting|good) for)(the |an? )?(?P<thing>\w+( \w+)?) for$": r"rules \g<thing>",
    r"^explain( the| an?)? (?=\S)": "help ",
    r"^what (does|do) (?!i\b|my\b)(the |an? )?(.+?)( cards?)? (do|mean)$": r"help \3",
    r"^(say (that |it )?again( slowly)?|repeat (that|it)|what did you say|what|pardon|sorry|huh|come again)$": "again",
    r"^(it is )?(my|your) (turn|move|go)$": "status",
    r"^(am (lost|stuck|confused)|(am not sure|do not understand|do not know)( what to do)?)$": "help",
    r"^(need help|help me out|what can i (say|type|ask))$": "help",
    r"^(can|could|may) i (?=(undo|redo|save|quit)\b)": "help ",
    r"^take (it |that )?back\b|^oops undo\b": "undo",
    r"^where did (it|they) (land|go)$": "last 3",
    r"^go back$|^never ?mind$": "back",
    r"^play again$": "rematch",
}
_TOPICS = (
    Topic("moves", r"(can i|i can)( still)? (do|play|pick)|do i do|to do|what next|options|choices|possible|"
          r"(what|my|legal) moves", "move make available here turn next left"),
    Topic("hint", r"hints?|best|better|advice|suggest(ions?)?|recommend|tips?|good",
          "move next need get play pick card you"),
    Topic("recap", r"happened|changed|is new|did i miss|last move|where was|has(?= .*done$)|last turn|did(?! i\b)",
          "@ where was since last turn round move go eat take score pick play happen change done repeat"),
    Topic("score", r"won|did i win|winning|winner|losing|ahead|behind|lead(s|er|ing)?|scores?|points?|doing|tied|"
          r"level|gap|difference|standings", "@ we who how many much more most far game need win was final"),
    Topic("status", r"(whose|who is) (turn|move|go)|is it(?= (still )?\S+ (turn|move|go)$)|who (is|goes) (next|up)|"
          r"going on|round|status|options",
          "@ we number game house rule turn move go next"),
    Topic("who", r"who", "here connected online watching"),
    Topic("tables", r"tables|games", "open"),
    Topic("time", r"time|clock|terms|deadline", "@ how much left limit turn"),
    Topic("score", r"time(?= .*left)", "how much left"),
)  # fmt: skip
_LAST_RESORTS = (
    Topic("hint", r"^(should i|(what|where) should i (do|go|move|send|put|pick|play)|what would you do)", TEXT),
    Topic("rules", r"^how (does|do)(?= (?!i\b).* work$)|work$|^what happens( if| when)?", TEXT),
    Topic("help", r"^how (do i|can i|to)|^what (is|are)", TEXT),
)  # fmt: skip


def words_in(line: str) -> list[str]:
    """A line's numbers and lowercase words, without those that are only polite."""
    words = re.findall(r"\d+|[^\W\d_]+", _rewritten(line.lower(), _SPELLINGS))
    digits = (str(_NUMBERS.index(word) + 1) if word in _NUMBERS else word for word in words)
    return _POLITE.sub("", " ".join(digits)).split()


def _rewritten(line: str, *tables: Sayings) -> str:
    for table in tables:
        for pattern, replacement in table.items():
            line = re.sub(pattern, replacement, line)
    return line


def as_answer(line: str) -> str:
    """The line's words, with `y` and its like as `yes` or `no`. A question is no answer."""
    said = "" if _QUESTION_MARKS & set(line) else " ".join(words_in(line))
    return "yes" if said in YES else "no" if said in NO else said


def sounds_like_an_answer(line: str) -> bool:
    return bool({*words_in(line)[:1]} & {*YES, *NO, "agree"})


def find(commands: Sequence[Command[T]], word: str, has_more: bool = False) -> Command[T] | None:
    """By a name, or any start of its own name that is not another's too."""
    named = [command for command in commands if word == command.name]
    named += [command for command in commands if word in command.also]
    if named or word in _NEVER_SHORT_FOR:
        return next(iter(named), None)
    begun = [command for command in commands if command.name.startswith(word) and not (command.yields and command.acts)]
    begun = [command for command in begun if not command.yields] or begun
    if has_more:
        begun = [command for command in begun if " " in command.usage] or begun
    if len(begun) > 1:
        raise NotUnderstoodError(f"{quoted(word)} could be {listed((command.name for command in begun), 'or')}.")
    return next(iter(begun), None)


def command_about(topic: str, commands: Sequence[Command[T]], wording: Wording) -> Command[T] | None:
    """The command that a topic of help names, in any of the ways that it can be said."""
    words = [word for word in topic.split() if word not in (*JOINING, "me", "about", "my")] or topic.split()
    if len(words) == 1 and (named := find(commands, words[0])):
        return named
    with suppress(NotUnderstoodError):
        understood = _parse(" ".join(words), commands, wording)
        return understood[0] if understood and understood[0].name != "help" else None
    return None


def is_talk(line: str) -> bool:
    """Whether it is a question or a denial."""
    return _asks(line) or bool(_DENIAL.search(" ".join(words_in(line))))


def _asks(line: str) -> bool:
    return bool(_QUESTION_MARKS & set(line) or _QUESTION.match(" ".join(words_in(line))))


def understand(line: str, commands: Sequence[Command[T]], wording: Wording) -> tuple[Command[T], Typed] | None:
    """The command that a line asks for, or None for an empty line. A question about an act goes to `can`."""
    try:
        return _parse(line, commands, wording)
    except NotUnderstoodError:
        for meant in _corrections(words_in(line), commands, wording):
            with suppress(NotUnderstoodError):  # Then it was talk, and no slip of the fingers.
                if (understood := _parse(meant, commands, wording)) and not (understood[0].acts and _asks(line)):
                    break
        else:
            raise
    raise NotUnderstoodError(f"Nothing was done. Did you mean {printable(meant)}?")


def steps_in(line: str, moves: Sequence[Command[T]], wording: Wording) -> list[str]:
    """`move 2, then eat red` as its steps, if each of them is one of the moves. Any other line is one step."""

    def is_move(step: str, wording: Wording) -> bool:
        with suppress(NotUnderstoodError):
            return bool(_parse(step, moves, wording))
        return False

    first, *rest = _BETWEEN_STEPS.split(line)
    steps, later = [first], replace(wording, answers={})
    for between, part in zip(rest[::2], rest[1::2], strict=True):
        joined = steps[-1] + between + part
        # As in `eat red and stash it`, and `eat red and take offer 2`.
        says_more = {"it", "offer", "objective"} & set(words_in(part)) and is_move(joined, later)
        with_verb = " ".join([*words_in(steps[-1])[:1], part.strip()])  # As in `move 18, then 17`.
        if words_in(steps[-1]) and is_move(part, later) and not says_more:
            steps.append(part.strip())
        elif "then" in between.lower() and words_in(part) and is_move(with_verb, later):
            steps.append(with_verb)
        else:
            steps[-1] = joined
    whole = len(steps) > 1 and is_move(steps[0], wording) and all(is_move(step, later) for step in steps[1:])
    return steps if whole and not is_talk(line) else [line]


def _parse(line: str, commands: Sequence[Command[T]], wording: Wording) -> tuple[Command[T], Typed] | None:
    if verbatim := re.fullmatch(r"(?:please\W+)?([a-z]{2,})[,:]?(?:\s+(.*))?", line, re.IGNORECASE):
        name, text = verbatim[1].lower(), verbatim[2] or ""
        for command in commands:
            if TEXT in command.takes and command.name.startswith(name) and find(commands, name, bool(text)) is command:
                return command, Typed(words_in(text), text)

    asks, can = _asks(line), next((command for command in commands if command.name == "can"), None)
    said = _rewritten(" ".join(words_in(line)) or ("help" if asks else ""), wording.spellings)
    if can and (about := _ABOUT_A_MOVE.match(said)):
        with suppress(NotUnderstoodError):
            move = _parse(said[about.end() :], commands, wording)
            if move and move[0].acts and not move[0].name.startswith(("undo", "redo", "save", "quit")):
                return can, Typed(said[about.end() :].split())
    tables = (_SAYINGS, wording.answers, wording.sayings)
    said = _rewritten(_asked_alone(said) if asks else said, *tables)
    if request := _REQUEST.match(said):
        asks, said = True, _rewritten(_asked_alone(said[request.end() :]), *tables)
    if not (words := said.split()):
        return None

    found = find([command for command in commands if command is not can], words[0], len(words) > 1)
    refusal = None
    if found and found.acts and not _DENIAL.search(said):
        try:
            taken = _taken(found, words[1:], commands)
        except NotUnderstoodError as error:
            refusal = None if asks else error
        else:
            if not asks:
                return found, Typed(taken)
            if can:
                return can, Typed(words)
    question = _question(said, None if not found or found.acts else found, commands, wording)
    if isinstance(question, tuple):
        command, typed = question
        return _prefaced(command, str(refusal)) if refusal else command, typed  # As for `move to the bug`.
    if _DENIAL.search(said) and not asks:
        raise NotUnderstoodError("Nothing was done. Type help for the commands.")
    names = {command.name for command in commands}
    if asks:
        more = "help questions" if "status" in names else "help"
        raise question or NotUnderstoodError(f"That question has no answer here. Type {more}.")
    more = "help, or moves" if "moves" in names else "help"
    raise refusal or question or NotUnderstoodError(f"{quoted(words[0])} is not a command. Type {more}.")


def _prefaced(command: Command[T], preface: str) -> Command[T]:
    def run(typed: T) -> Answer:
        answer = command.run(typed)
        if isinstance(answer, Entry) and answer.children:
            return replace(answer, question=f"{preface}\n{answer.question}".strip())
        return [preface, *answer] if isinstance(answer, list) else answer

    return replace(command, run=run)


def _asked_alone(said: str) -> str:
    """A number in a question is no choice from a list, and no answer to a prompt."""
    return f"what about {said}" if said.isdecimal() else said


def _question(
    said: str, named: Command[T] | None, commands: Sequence[Command[T]], wording: Wording
) -> tuple[Command[T], Typed] | NotUnderstoodError | None:
    """The command that answers all of it, or else what the nearest lacks. `named` is the one that it begins with."""
    by_name = {command.name: command for command in commands if not command.acts}
    topics = [topic for topic in (*wording.topics, *_TOPICS) if topic.command.split()[0] in by_name]
    # A player may be called Red, so names are looked for only where the words are not understood without them.
    readings = dict.fromkeys([said, _rewritten(said, wording.names)])
    tries = [(topic, reading) for reading in readings for topic in topics]
    if named:
        tries[:0] = [(topic, reading.partition(" ")[2]) for reading in readings for topic in _by_name(named, topics)]
    tries += [(topic, said) for topic in _LAST_RESORTS if topic.command in by_name]
    misses: list[tuple[list[str], Command[T], Typed]] = []
    for topic, reading in tries:
        rest, cued = re.subn(rf"(?<!\S)(?:{topic.cues})(?!\S)", "", reading) if topic.cues else (reading, 1)
        if not cued or topic.about not in reading:
            continue
        (name, *given), known = topic.command.split(), topic.words.split()
        if TEXT in known:
            is_a_term = not misses and len(set(rest.split()) - FILLERS) == 1  # The rules may explain it.
            if topic.cues and name == "help" and not is_a_term:
                about = command_about(rest.strip(), commands, wording)
                if not about or (not about.acts and said.startswith("what")):
                    continue
            command = _prefaced(by_name[name], "The hint is:") if topic.cues and name == "hint" else by_name[name]
            return command, Typed([*given, *rest.split()])
        # What a player can do is a question of its own, though each of its words is a filler.
        unknown = re.findall(r"(?:can|could) \S+ (do)\b", rest) + [w for w in rest.split() if not _belongs(w, known)]
        typed = Typed([*given, *(word for word in reading.split() if word not in unknown)])
        if not unknown:
            return by_name[name], typed
        if len(readings) == 1 or reading != said:  # Or a player's name would be called unknown.
            misses.append((unknown, by_name[name], typed))
    if not misses:
        return None
    unknown, nearest, typed = min(misses, key=lambda miss: (len(set(miss[0]) - _NUANCES), len(miss[0])))
    # In a question for a yes or a no, such as `is red good`, the nuance is the very thing that is asked.
    if set(unknown) <= _NUANCES and not re.match(r"(is|are|am|do|does|can|would) (?!there)", said):
        return _prefaced(nearest, f"Leaving out {listed(map(quoted, unknown))}:"), typed
    word = min(unknown, key=_NUANCES.__contains__)
    what = "A player's name" if word.startswith(PLAYER) else quoted(word)
    return NotUnderstoodError(f"{what} was not understood there, so there is no answer. You can ask: {nearest.usage}.")


def _by_name(command: Command[Any], topics: Sequence[Topic]) -> list[Topic]:
    """What may follow a command's name: the words of one of its topics, or without any, what its usage shows."""
    shown = re.findall(r"\w+", command.usage)[1:]
    known = [topic.words for topic in topics if topic.command == command.name]
    if not known:
        known = [TEXT if any(word.isupper() and word != "N" for word in shown) else NUMBER]
    return [Topic(command.name, "", " ".join([words, *command.takes, *filter(str.islower, shown)])) for words in known]


def _belongs(word: str, known: Sequence[str]) -> bool:
    if word.isdecimal():
        return NUMBER in known
    if word.startswith(PLAYER):
        return PLAYER in known
    stem = re.sub(r"(?<=\w{3})(e?s|ed|ing|e?st|er)$", "", word)
    return word in FILLERS or bool({word, word.removesuffix("s"), stem, f"{stem}e", stem[:-1]} & {*known, "space"})


def in_full(word: str, known: Sequence[str]) -> str | None:
    """The known word itself, or the first that it is short for."""
    if word in known:
        return word
    return None if word in _NEVER_SHORT_FOR else next((each for each in known if each.startswith(word)), None)


def _taken(command: Command[Any], words: list[str], commands: Sequence[Command[Any]]) -> list[str]:
    """Each word in full, if all of them belong to the command."""
    # To advise the bare word would lead `finish my dinner` to a move that nobody meant.
    form = f"Type it like this: {command.usage}" if " " in command.usage else f"{command.name} means: {command.meaning}"
    advice = f"Nothing was done. {upper_first(form)}."
    if words and words[-1] in JOINING and words[-1] not in command.takes:
        raise NotUnderstoodError(f"That line stops short. {advice}")
    taken: list[str] = []
    for word in words:
        if word in JOINING or (word.isdecimal() and NUMBER in command.takes):
            taken.append(word)
        elif whole := in_full(word, command.takes):
            taken.append(whole)
        elif word == "then" or (taken[-1:] == ["and"] and any(word in (each.name, *each.also) for each in commands)):
            raise NotUnderstoodError("Nothing was done. Only whole moves can follow each other on one line.")
        else:
            raise NotUnderstoodError(f"{quoted(word)} does not go with {command.name}. {advice}")
    return taken


def _corrections(words: list[str], commands: Sequence[Command[Any]], wording: Wording) -> Iterator[str]:
    """The line with one word put right, in each way that one slip of the fingers would explain."""
    names = [name for command in commands for name in (command.name, *command.also)]
    taken = [word for command in commands for word in command.takes]
    known = dict.fromkeys([*names, *taken, *(word for topic in wording.topics for word in topic.words.split())])
    for at, word in enumerate(words):
        is_known = word in known or word in FILLERS or _QUESTION.fullmatch(word)
        if len(word) > 2 and not is_known and _rewritten(word, wording.names) == word:
            for meant in (*known, *_NUMBERS) if at else known:
                if meant[0] in word[:2] and meant not in ("how", "who", "why") and _one_slip_apart(word, meant):
                    yield " ".join([*words[:at], meant, *words[at + 1 :]])


def _one_slip_apart(one: str, other: str) -> bool:
    """By a letter that is added, dropped or wrong, or by two that have changed places."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
