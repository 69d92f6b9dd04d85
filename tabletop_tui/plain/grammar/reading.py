"""Reads one order or one question."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from engine.words import listed, quoted, upper_first

from .english import (
    DENIAL,
    FILLERS,
    JOINING,
    WEIGHTY,
    Sayings,
    asks,
    names_a_file,
    one_slip_apart,
    rewritten,
    words_in,
)
from .vocabulary import (
    NUMBER,
    PLAYER,
    TEXT,
    Command,
    NotUnderstoodError,
    T,
    Topic,
    Typed,
    Understood,
    Wording,
    find,
    in_full,
    is_among,
    prefaced,
)

REQUEST = re.compile(
    r"^(((can|could|would|will) you( please| kindly)?|(can|could|may) i (see|hear|have)|(id|i would) like|show|list|"
    r"read|describe|summarize|give|tell|remind|repeat(?= the| my)|go (over|through)(?= the| my)|run through|me|my|the|"
    r"name(?= the)|about) (?=\S))+"
)
ABOUT_A_MOVE = re.compile(
    r"((can|could|may) i|can|why do not i|am i (able|allowed) to|"
    r"(is it|would it be) (possible|safe|ok|okay|legal)( for me)? to|"
    r"(what( happens| would happen| will happen)?|is it (safe|ok|okay)) (if|when) i( were to)?) (still |just |now )*"
)
_OF_AN_ORDER = {"then", "a", "an", "too", "also", "again", "another", "same", "mine", "onto", "into"}
"""A statement with one of these is part of an order, such as `blue again`, and no request to hear something."""
_ONLY_A_HINT = "There is only the hint for the whole turn:"
MOST_LEFT_OUT = 3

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
    r"^take ((it|that|this|my)( last)?( move| step|( color)? change)? )?back\b": "undo ",
    r"^(cancel|reverse) (?=.*(move|step)$)": "undo ",
    r"^where did (it|they) (land|go)$": "last 3",
    r"^catch me up\b.*": "recap",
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
    Topic("rules", r"^how (does|do)(?= (?!i\b).* work$)|(?<!would )work$|^what happens( if| when)?", TEXT),
    Topic("help", r"^how (do i|can i|to)|^what (is|are)", TEXT, about=r"^\D*$"),
)  # fmt: skip


def parse(line: str, commands: Sequence[Command[T]], wording: Wording, leave_out: bool = False) -> Understood[T] | None:
    """With `leave_out`, a question may be answered without some of its words."""
    is_question, by_name = asks(line), {command.name: command for command in commands}
    spelled = wording.spelled(line) or ("help" if is_question else "")
    tables, can = (_SAYINGS, wording.answers, wording.sayings), by_name.get("can")
    said = rewritten(_asked_alone(spelled) if is_question else spelled, *tables)
    verbatim = takes_text(line, commands)
    if verbatim and (verbatim[0].name != "save" or said.startswith("sa") or names_a_file(line)):
        return verbatim  # One may also save a piece of the game, and not the game.
    if can and (about := ABOUT_A_MOVE.match(spelled)):
        move = exactly(spelled[about.end() :], commands, wording)
        if move and moves_among(move[:1]):
            return can, Typed(spelled[about.end() :].split())
    expected = by_name.get(wording.expects)
    answers = expected and not is_question and _takes_whole(expected, said.split())
    if not answers and (request := REQUEST.match(said)):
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
    orders = not is_question and not found and (words[0] in wording.verbs or _OF_AN_ORDER & {*words})
    most_left_out = 0 if refusal or not leave_out else MOST_LEFT_OUT if is_question else 1
    question = None if orders else _question(said, named, commands, wording, most_left_out)
    if isinstance(question, tuple):
        command, typed = question
        return prefaced(command, str(refusal)) if refusal else command, typed  # As for `move to the bug`.
    if DENIAL.search(said) and not is_question:
        raise NotUnderstoodError("Nothing was done. Type help for the commands.")
    if is_question:
        more = "help questions" if "status" in by_name else "help"
        raise question or NotUnderstoodError(f"That question has no answer here. Type {more}.")
    more = "help, or moves" if "moves" in by_name else "help"
    raise refusal or question or NotUnderstoodError(f"{quoted(words_in(line)[0])} is not a command. Type {more}.")


def exactly(line: str, commands: Sequence[Command[T]], wording: Wording) -> Understood[T] | None:
    with suppress(NotUnderstoodError):
        return parse(line, commands, wording)
    return None


def moves_among(commands: Sequence[Command[T]]) -> list[Command[T]]:
    """Those that `can I` tries."""
    return [command for command in commands if command.acts and command.name not in ("redo", "save", "quit")]


def is_act(line: str, commands: Sequence[Command[T]], wording: Wording) -> bool:
    understood = exactly(line, commands, wording)
    return bool(understood and understood[0].acts)


def command_about(topic: str, commands: Sequence[Command[T]], wording: Wording) -> Command[T] | None:
    """The command that a topic of help names, in any of the ways that it can be said."""
    words = [word for word in topic.split() if word not in (*JOINING, "me", "about", "my")] or topic.split()
    if len(words) == 1 and (named := find(commands, words[0])):
        return named
    understood = exactly(" ".join(words), commands, wording)
    return understood[0] if understood and understood[0].name != "help" else None


def first_fit(said: str, table: Mapping[str, str]) -> str:
    """The entry for the first pattern that is found, with the pattern's groups filled in."""
    found = ((re.search(rf"(?<!\S)(?:{pattern})", said), entry) for pattern, entry in table.items())
    return next((fit.expand(entry) for fit, entry in found if fit), "")


def takes_text(line: str, commands: Sequence[Command[T]]) -> Understood[T] | None:
    """For `say` and `save`, whose text is not looked at."""
    if verbatim := re.fullmatch(r"(?:please\W+)?([a-z]{2,})[,:]?(?:\s+(.*))?", line, re.IGNORECASE):
        name, text = verbatim[1].lower(), verbatim[2] or ""
        for command in commands:
            if TEXT in command.takes and command.name.startswith(name) and find(commands, name, bool(text)) is command:
                return command, Typed(words_in(text), text)
    return None


def _takes_whole(command: Command[Any], words: list[str]) -> bool:
    """Whether every word belongs to the command, and one at least says which move of its kind is meant."""
    with suppress(NotUnderstoodError):
        taken = _taken(command, words, ())
        return any(word.isdecimal() if NUMBER in command.takes else word in command.takes for word in taken)
    return False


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


def _asked_alone(said: str) -> str:
    """A number in a question is no choice from a list, and no answer to a prompt."""
    return f"what about {said}" if said.isdecimal() else said


def _question(
    said: str, named: Command[T] | None, commands: Sequence[Command[T]], wording: Wording, most_left_out: int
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
            if topic.cues and name == "rules" and len(terms) > 1:
                # The search would want all the words in one rule, so a term's own rule is the better answer.
                if first_fit(said, wording.terms) and not said.startswith("how does"):
                    continue
            elif topic.cues and name == "help" and (misses or len(terms) != 1):  # The rules may explain a lone term.
                about = command_about(rest.strip(), commands, wording)
                if not about or (not about.acts and said.startswith("what")):
                    continue
            command = prefaced(by_name[name], _ONLY_A_HINT) if topic.cues and name == "hint" else by_name[name]
            return command, Typed([*given, *rest.split()])
        # What a player can do is a question of its own, though each of its words is a filler.
        unknown = [] if "do" in known else re.findall(r"(?:can|could) \S+ (do)\b", rest)
        unknown += [word for word in rest.split() if word not in FILLERS and not is_among(word, [*known, "space"])]
        typed = Typed([*given, *(word for word in reading.split() if word not in unknown)])
        if not unknown:
            return by_name[name], typed
        if len(readings) == 1 or reading != said:  # Or a player's name would be called unknown.
            misses.append((unknown, by_name[name], typed))
    if not misses:
        return None

    def weighty(words: list[str]) -> list[str]:
        known = [NUMBER, PLAYER, "do", *WEIGHTY, *wording.weighty]
        slips = [word for word in words for each in wording.weighty if word[3:] and one_slip_apart(word, each)]
        return [word for word in words if word in slips or is_among(word, known)]

    unknown, nearest, typed = min(misses, key=lambda miss: (len(weighty(miss[0])), len(miss[0])))
    if not weighty(unknown) and len(unknown) <= most_left_out:
        preface = f"Leaving out {listed(map(quoted, unknown))}, the nearest answer is:"
        return prefaced(nearest, preface), replace(typed, in_part=True)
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
