"""How a typed line finds its command.

Talk is never a move: a command that `acts` runs only if the line is no question, holds no denial, and has no word but
those that the command `takes` or `allows`. No question gets the answer to another unawares: it goes to the first
`Topic` that it mentions and that knows all its words, or else the answer begins by naming what it leaves out.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.game import Refusal
from engine.words import listed, printable, quoted, upper_first
from tabletop_tui.session.choices import Entry

from .english import (
    DENIAL,
    FILLERS,
    JOINING,
    NUMBERS,
    WEIGHTY,
    Sayings,
    after_yes_or_no,
    as_answer,
    asks,
    corrects_itself,
    exclaims,
    is_talk,
    rewritten,
    without_manners,
    words_in,
)


class Typed(Struct, frozen=True):
    """What follows a command's name."""

    words: list[str]
    """In lowercase, with numbers as digits. For a command that acts, spelled as it `takes` them."""
    text: str = ""
    """As it was typed, for a command that takes `TEXT`. Any other has it only if some words were left out."""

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
    allows: Collection[str] = ()
    """More words that may follow, as whole sentences have them. These cannot be cut short."""
    yields: bool = False
    """Whether a short form that would fit another command too is left to that one. If it acts, it has none."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]


Understood: TypeAlias = tuple[Command[T], Typed]


class Topic(NamedTuple):
    """One kind of question, however it is put."""

    command: str
    """With any words that it is given first, as in `score all`."""
    cues: str
    """A pattern for the words that bring the topic up. What it matches counts as understood, so it has no wildcard."""
    words: str = ""
    """The others that its answer takes into account, in the singular, and perhaps `NUMBER`, `PLAYER` or `TEXT`."""
    about: str = ""
    """A pattern that the question must hold besides a cue."""


class Wording(Struct, frozen=True):
    """What a game, or one prompt, adds to the ways of saying things. The sayings are applied in this order."""

    spellings: Sayings = {}
    """These apply even before a line is taken for a question about a move."""
    answers: Sayings = {}
    """For the bare answer to the decision that is open."""
    sayings: Sayings = {}
    """These put the command's name first."""
    topics: Sequence[Topic] = ()
    names: Sayings = {}
    """For a question that is not understood without them: `PLAYER` signs for the players, and short forms."""
    expects: str = ""
    """The command that answers the open decision. A line that it takes whole need not begin with its name."""
    joins: Sequence[str] = ()
    """Patterns for `one clause | the next`, where a comma or `and` begins nothing new. `||` stands for `then`."""
    doubts: Sayings = {}
    """Lines that may or may not be orders, and what to ask whether they mean. After `oh,` a line ends with `!`."""
    terms: Mapping[str, str] = {}
    """For a question that has no answer: patterns for the game's terms, and the command that explains each."""
    weighty: Collection[str] = ()
    """The words of the game that a question is never answered without."""


class NotUnderstoodError(Refusal):
    """Its message may repeat what was typed."""

    def __init__(self, message: str, meant: str = "") -> None:
        """`meant` is a line that the message asks about, for a yes to carry out."""
        super().__init__(message)
        self.meant = meant


_REQUEST = re.compile(
    r"^(((can|could|would|will) you( please| kindly)?|(can|could|may) i (see|hear|have)|(id|i would) like|show|list|"
    r"read|describe|summarize|give|tell|remind|repeat(?= the| my)|go (over|through)(?= the| my)|run through|me|my|the|"
    r"about) (?=\S))+"
)
_ABOUT_A_MOVE = re.compile(
    r"((can|could|may) i|can|why do not i|am i (able|allowed) to|"
    r"(is it|would it be) (possible|safe|ok|okay|legal)( for me)? to|"
    r"(what( happens| would happen| will happen)?|is it (safe|ok|okay)) (if|when) i( were to)?) (still |just |now )*"
)
_BETWEEN_CLAUSES = re.compile(r"((?:\s*(?:[,;]|[.!?]\s|\band\b|\bthen\b))+)")
_SUPPOSES = re.compile(r"\b(if|as|from|after|when|once|with|between|suppose|assuming)\b")
_NEVER_SHORT_FOR = {*JOINING, "be", "but", "do", "he", "hi", "i", "me", "or", "red", "so"}
_MOST_LEFT_OUT = 3
_LONGEST_GUESSED = 28
"""In words and marks. The ways to shorten a line grow with the square of its length."""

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
    r"^(i )?(am (lost|stuck|confused)|(am not sure|do not understand|do not know)( what to do)?)$": "help",
    r"^(need help|help me out|what can i (say|type|ask))$": "help",
    r"^(can|could|may) i (?=(redo|save|quit)( it| (the|my|this) game)?$)": "help ",
    r"^take ((it|that|this|my)( last)?( move| step)? )?back\b|^(cancel|reverse) (?=.*(move|step)$)": "undo ",
    r"^where did (it|they) (land|go)$": "last 3",
    r"^go back$|^never ?mind$": "back",
    r"^play again$": "rematch",
}
_TOPICS = (
    Topic("moves", r"(can i|i can)( still)? (do|play|pick)|do i do|to do|what next|options|choices|possible|"
          r"(what|my|legal) moves|anything( left| else)? to (play|do)",
          "move make available here turn next left useful before end within #"),
    Topic("hint", r"hints?|best|better|advice|suggest(ions?)?|recommend|tips?|good",
          "move next need get play pick card you"),
    Topic("recap", r"happened|changed|is new|did i miss|last move|where was|has(?= .*done$)|last turn|did(?! i\b)",
          "@ where was since last turn round move go eat take score pick play happen change done repeat"),
    Topic("score", r"won|did i win|winning|winner|losing|ahead|behind|lead(s|er|ing)?|scores?|points?|doing|tied|"
          r"level|gap|difference|standings", "@ we who how many much more most far game need win was final compare"),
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
    understood = _exactly(" ".join(words), commands, wording)
    return understood[0] if understood and understood[0].name != "help" else None


def understand(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    """The command that a line asks for, or None for an empty line. A question about an act goes to `can`."""
    marks, line = ("", "!") if exclaims(line) else ("",), after_yes_or_no(line)
    for doubted in (as_answer(line) + mark for mark in marks):
        if (meant := rewritten(doubted, wording.doubts)) != doubted:
            raise _did_you_mean(meant)
    if several := _several_questions(line, commands, wording):
        return several
    try:
        return _parse(line, commands, wording, leave_out=True)
    except NotUnderstoodError:
        if guess := _guess(line, commands, wording):
            raise _did_you_mean(guess) from None
        name, *words = _term_in(" ".join(words_in(line)), wording).split() or [""]
        if asks(line) and name and (command := find(commands, name)):
            return _prefaced(command, "That was not understood in full, but this may help."), Typed(words)
        raise


def _term_in(said: str, wording: Wording) -> str:
    return next((term for pattern, term in wording.terms.items() if re.search(rf"\b({pattern})", said)), "")


def _did_you_mean(meant: str) -> NotUnderstoodError:
    return NotUnderstoodError(f"Nothing was done. Did you mean {printable(meant, len(meant))}?", meant)


def _exactly(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    with suppress(NotUnderstoodError):
        return _parse(line, commands, wording)
    return None


def _clauses(line: str, wording: Wording) -> list[tuple[str, str]]:
    """Each with the comma, `and` or `then` that comes before it."""
    first, *rest = _BETWEEN_CLAUSES.split(without_manners(line))
    clauses = [("", first), *zip(rest[::2], rest[1::2], strict=True)]
    # From the right, so that `the red, blue, green objective` is whole before it is tried with what leads up to it.
    for at in reversed(range(1, len(clauses))):
        (before, one), (between, other) = clauses[at - 1 : at + 1]
        bar = " || " if "then" in between else " | "
        both = bar.join(rewritten(" ".join(words_in(each)), wording.spellings) for each in (one, other))
        if any(re.search(pattern, both) for pattern in wording.joins):
            clauses[at - 1 : at + 1] = [(before, one + between + other)]
    return clauses


def steps_in(line: str, moves: Sequence[Command[T]], wording: Wording) -> list[str]:
    """`move 2, then eat red` as its steps, if each of them is one of the moves. Any other line is one step."""
    order = after_yes_or_no(line)
    (_, first), *rest = _clauses(order, wording)
    steps, later = [first], replace(wording, answers={})
    for between, clause in rest:
        before = _exactly(steps[-1], moves, later)
        with_verb = f"{before[0].name} {clause.strip()}" if before else ""  # As in `move 18, then 17`.
        lacks_a_verb = "then" in between or ("and" in between and len(words_in(clause)) > 2)
        if words_in(steps[-1]) and _exactly(clause, moves, later):
            steps.append(clause.strip())
        elif lacks_a_verb and words_in(clause) and _exactly(with_verb, moves, later):
            steps.append(with_verb)
        else:
            steps[-1] += between + clause
    whole = steps[1:] and _exactly(steps[0], moves, wording) and all(_exactly(s, moves, later) for s in steps[1:])
    return steps if whole and not (is_talk(order) or corrects_itself(order)) else [line]


def _several_questions(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    """For `what do I need, and what is on offer?`, and for a question after a remark. Each is understood alone."""
    clauses: list[str] = []
    for between, clause in _clauses(line, wording):
        if clauses and _SUPPOSES.search(clauses[-1]) and not re.search(r"[.!?]", between):
            clauses[-1] += between + clause
        elif words_in(clause):
            clauses.append(clause.strip(" ?"))
    if len(clauses) < 2 or _takes_text(line, commands):
        return None
    anew = [asks(clause) or bool(_REQUEST.match(" ".join(words_in(clause)))) for clause in clauses]
    start = anew.index(True) if any(anew) else 0
    if any(_SUPPOSES.search(clause) or _is_act(clause, commands, wording) for clause in clauses[:start]):
        return None
    players = [word for word in words_in(clauses[start]) if PLAYER in rewritten(word, wording.names)]
    questions: list[Understood[T]] = []
    missed: list[str] = []
    for clause in clauses[start:]:
        whose = players if questions and not (asks(clause) or "my" in words_in(clause)) else []
        understood = _exactly(" ".join([*whose, clause, "?"]), commands, wording)
        refers_back = re.search(r"\b(them|that|those|there)$|\bit\b", rewritten(clause, wording.names))
        if understood and not (questions and refers_back) and (asks(clause) or not _is_act(clause, commands, wording)):
            questions.append(understood)
        elif asks(clause):
            missed.append(quoted(clause))
        else:
            return None
    if not missed:
        return _together(questions), Typed([])
    whole = _exactly(line, commands, wording)
    if not questions or (whole and whole[0].name != "hint"):  # A hint would answer anything that follows `should I`.
        return None
    return _prefaced(_together(questions), f"{listed(missed)} was not understood. As to the rest:"), Typed([])


def _is_act(line: str, commands: Sequence[Command[T]], wording: Wording) -> bool:
    understood = _exactly(line, commands, wording)
    return bool(understood and understood[0].acts)


def _together(questions: Sequence[Understood[T]]) -> Command[T]:
    """One command for them all. Only the last may open a list."""

    def run(_: T) -> Answer:
        lines: list[str] = []
        for command, typed in questions:
            try:
                answer = command.run(typed)  # type: ignore[arg-type]
            except Refusal as refusal:
                answer = [str(refusal)]
            if isinstance(answer, Entry) and (command, typed) == questions[-1]:
                return _after(lines, answer)
            told = answer.question.splitlines() if isinstance(answer, Entry) else answer
            lines += [each for each in told if each not in lines] if isinstance(told, list) else []
        return lines

    return replace(questions[-1][0], run=run)


def _after(lines: Sequence[str], answer: Answer) -> Answer:
    if isinstance(answer, Entry) and answer.children:
        return replace(answer, question="\n".join([*lines, answer.question]).strip())
    return [*lines, *answer] if isinstance(answer, list) else answer


def _prefaced(command: Command[T], preface: str) -> Command[T]:
    return replace(command, run=lambda typed: _after([preface], command.run(typed)))


def _takes_text(line: str, commands: Sequence[Command[T]]) -> Understood[T] | None:
    """For `say` and `save`, whose text is not looked at."""
    if verbatim := re.fullmatch(r"(?:please\W+)?([a-z]{2,})[,:]?(?:\s+(.*))?", line, re.IGNORECASE):
        name, text = verbatim[1].lower(), verbatim[2] or ""
        for command in commands:
            if TEXT in command.takes and command.name.startswith(name) and find(commands, name, bool(text)) is command:
                return command, Typed(words_in(text), text)
    return None


def _parse(
    line: str, commands: Sequence[Command[T]], wording: Wording, leave_out: bool = False
) -> Understood[T] | None:
    """With `leave_out`, a question may be answered without some of its words."""
    is_question, by_name = asks(line), {command.name: command for command in commands}
    spelled = rewritten(" ".join(words_in(line)) or ("help" if is_question else ""), wording.spellings)
    tables, can = (_SAYINGS, wording.answers, wording.sayings), by_name.get("can")
    said = rewritten(_asked_alone(spelled) if is_question else spelled, *tables)
    verbatim = _takes_text(line, commands)
    if verbatim and (verbatim[0].name != "save" or said.startswith("sa") or re.search(r"[/\\\"']|\.\w", line)):
        return verbatim  # One may also save a piece of the game, and not the game.
    if can and (about := _ABOUT_A_MOVE.match(spelled)):
        move = _exactly(spelled[about.end() :], commands, wording)
        if move and move[0].acts and move[0].name not in ("redo", "save", "quit"):
            return can, Typed(spelled[about.end() :].split())
    expected = by_name.get(wording.expects)
    answers = expected and not is_question and _takes_whole(expected, said.split())
    if not answers and (request := _REQUEST.match(said)):
        is_question, said = True, rewritten(_asked_alone(said[request.end() :]), *tables)
    if not (words := said.split()):
        return None

    found = find([command for command in commands if command is not can], words[0], len(words) > 1)
    if found and found.acts and words[0] not in (found.name, *found.also, *re.findall("[a-z]+", line.lower())[:1]):
        found = None  # Only a line's very first word is a move cut short.
    if expected and answers and (not found or (found.acts and not _takes_whole(found, words[1:]))):
        found, words = expected, [expected.name, *words]
    refusal = None
    if found and found.acts and not DENIAL.search(said):
        try:
            taken = _taken(found, words[1:], commands)
        except NotUnderstoodError as error:
            refusal = None if is_question else error
        else:
            if not is_question:
                return found, Typed(taken)
            if can:
                return can, Typed(words)
    named = None if not found or found.acts else found
    # What is no question may be an order in strange words, which no answer should pass over.
    orders = not is_question and not found and "then" in words
    question = None if orders else _question(said, named, commands, wording, leave_out and is_question)
    if isinstance(question, tuple):
        command, typed = question
        return _prefaced(command, str(refusal)) if refusal else command, typed  # As for `move to the bug`.
    if DENIAL.search(said) and not is_question:
        raise NotUnderstoodError("Nothing was done. Type help for the commands.")
    if is_question:
        more = "help questions" if "status" in by_name else "help"
        raise question or NotUnderstoodError(f"That question has no answer here. Type {more}.")
    more = "help, or moves" if "moves" in by_name else "help"
    raise refusal or question or NotUnderstoodError(f"{quoted(words_in(line)[0])} is not a command. Type {more}.")


def _takes_whole(command: Command[Any], words: list[str]) -> bool:
    """Whether every word belongs to the command, and one at least says which move of its kind is meant."""
    with suppress(NotUnderstoodError):
        taken = _taken(command, words, ())
        return any(word.isdecimal() if NUMBER in command.takes else word in command.takes for word in taken)
    return False


def _asked_alone(said: str) -> str:
    """A number in a question is no choice from a list, and no answer to a prompt."""
    return f"what about {said}" if said.isdecimal() else said


def _question(
    said: str, named: Command[T] | None, commands: Sequence[Command[T]], wording: Wording, leave_out: bool
) -> Understood[T] | NotUnderstoodError | None:
    """The command that answers all of it, or else what the nearest lacks. `named` is the one that it begins with."""
    by_name = {command.name: command for command in commands if not command.acts}
    topics = [topic for topic in (*wording.topics, *_TOPICS) if topic.command.split()[0] in by_name]
    # A player may be called Red, so names are looked for only where the words are not understood without them.
    readings = dict.fromkeys([said, rewritten(said, wording.names)])
    tries = [(topic, reading) for reading in readings for topic in topics]
    if named:
        tries[:0] = [(topic, reading.partition(" ")[2]) for reading in readings for topic in _by_name(named, topics)]
    tries += [(topic, said) for topic in _LAST_RESORTS if topic.command in by_name]
    misses: list[tuple[list[str], Command[T], Typed]] = []
    for topic, reading in tries:
        rest, cued = re.subn(rf"(?<!\S)(?:{topic.cues})(?!\S)", "", reading) if topic.cues else (reading, 1)
        if not cued or not re.search(topic.about, reading):
            continue
        (name, *given), known = topic.command.split(), topic.words.split()
        if TEXT in known:
            terms = set(rest.split()) - FILLERS
            is_a_term = not misses and len(terms) == 1  # The rules may explain it.
            if (
                topic.cues
                and name == "rules"
                and len(terms) > 1
                and _term_in(said, wording)
                and not said.startswith("how does")
            ):
                continue
            if topic.cues and name == "help" and not is_a_term:
                about = command_about(rest.strip(), commands, wording)
                if not about or (not about.acts and said.startswith("what")):
                    continue
            command = _prefaced(by_name[name], "The hint is:") if topic.cues and name == "hint" else by_name[name]
            return command, Typed([*given, *rest.split()])
        # What a player can do is a question of its own, though each of its words is a filler.
        unknown = [] if "do" in known else re.findall(r"(?:can|could) \S+ (do)\b", rest)
        unknown += [word for word in rest.split() if not _belongs(word, known)]
        typed = Typed([*given, *(word for word in reading.split() if word not in unknown)])
        if not unknown:
            return by_name[name], typed
        if len(readings) == 1 or reading != said:  # Or a player's name would be called unknown.
            misses.append((unknown, by_name[name], typed))
    if not misses:
        return None

    def weighty(words: list[str]) -> list[str]:
        known = [NUMBER, PLAYER, "do", *WEIGHTY, *wording.weighty]
        slips = [word for word in words for each in wording.weighty if word[3:] and _one_slip_apart(word, each)]
        return [word for word in words if word in slips or _belongs(word, known)]

    unknown, nearest, typed = min(misses, key=lambda miss: (len(weighty(miss[0])), len(miss[0])))
    if leave_out and not weighty(unknown) and len(unknown) <= _MOST_LEFT_OUT:
        preface = f"Leaving out {listed(map(quoted, unknown))}, the nearest answer is:"
        return _prefaced(nearest, preface), replace(typed, text=said)
    word = (weighty(unknown) or unknown)[0]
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
    if "next to" in " ".join(words):
        raise NotUnderstoodError(f"Name the space itself, and not one that it is next to. {advice}")
    if words and words[-1] in (*JOINING, "via") and words[-1] not in command.takes:
        raise NotUnderstoodError(f"That line stops short. {advice}")
    taken: list[str] = []
    for word in words:
        if word in JOINING or word in command.allows or (word.isdecimal() and NUMBER in command.takes):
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
    known = dict.fromkeys([*names, *taken, *wording.weighty])
    allowed = {word for command in commands for word in command.allows}
    allowed |= {word for topic in wording.topics for word in topic.words.split()}
    for at, word in enumerate(words):
        is_known = word in known or word in FILLERS or word in allowed or asks(word)
        if len(word) > 2 and not is_known and rewritten(word, wording.names) == word:
            for meant in (*known, *NUMBERS) if at else known:
                if meant[0] in word[:2] and meant not in ("how", "who", "why") and _one_slip_apart(word, meant):
                    yield " ".join([*words[:at], meant, *words[at + 1 :]])


def _guess(line: str, commands: Sequence[Command[T]], wording: Wording) -> str | None:
    """What a line that is not understood may have meant: itself without a slip, a remark or one strange word."""
    words = words_in(line)
    if len(re.findall(r"\w+|\S", line)) > _LONGEST_GUESSED or corrects_itself(after_yes_or_no(line)):
        return None
    for meant in _corrections(words, commands, wording):
        if (understood := _exactly(meant, commands, wording)) and not (understood[0].acts and asks(line)):
            return meant
    acts = [command for command in commands if command.acts]
    goes_on = "then" in words or words[-2:] == ["and", "quit"]
    if asks(line) or goes_on:
        return None
    parts = re.split(r"([,;:.!]|\b(?:so|because|since|but|and)\b)", without_manners(line))
    stretches = [parts[start : end + 1] for start in range(0, len(parts), 2) for end in range(start, len(parts), 2)]
    for stretch in sorted(map("".join, stretches), key=len, reverse=True)[1:]:
        steps = steps_in(stretch, acts, wording)
        if len(stretch.split()) > 1 and not is_talk(stretch) and _exactly(steps[0], acts, wording):
            return ", then ".join(" ".join(words_in(step)) for step in steps)
    for at in reversed(range(len(words)) if len(words) > 2 and not is_talk(line) else ()):
        understood = _exactly(" ".join(words[:at] + words[at + 1 :]), acts, wording)
        if understood and not _belongs(words[at], [NUMBER, *wording.weighty]):
            command, typed = understood
            telling = (*command.takes, "from", "to", "for", "via", "both", "all", "finish")
            kept = " ".join(word for word in typed.words if word in telling or word.isdecimal())
            return re.sub(r"\b((from|to|for) )+(?=from|to|for)| (to|for|from)$", "", f"{command.name} {kept}".strip())
    return None


def _one_slip_apart(one: str, other: str) -> bool:
    """By a letter that is added, dropped or wrong, or by two that have changed places."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
