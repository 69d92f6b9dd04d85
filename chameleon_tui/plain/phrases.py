"""The words to type for a move."""

from engine.chameleon import moves as m
from engine.chameleon.moves import STASH, Move, Target

ONE_WORD: dict[str, Move] = {
    "peek": m.Peek(),
    "keep": m.Keep(),
    "discard": m.Discard(),
    "stop": m.StopWaiting(),
    "extra": m.ExtraAction(),
    "end": m.EndTurn(),
    "finish": m.ProposeFinish(),
    "withdraw": m.Withdraw(),
    "yes": m.Vote(True),
    "no": m.Vote(False),
}


def phrase(move: Move) -> str:
    match move:
        case m.Walk(to):
            return f"move {to}"
        case m.MoveSnake(color, to):
            return f"snake {color} {to}"
        case m.ChangeColor(card):
            return f"color {' '.join(card)}"
        case m.Wait(color):
            return f"wait {color}"
        case m.Flee(color, to):
            return f"flee {color} {to}"
        case m.FleeAll(to):
            return f"flee all {to}"
        case m.Eat(color, onto) | m.Place(color, onto) | m.Wild(color, onto):
            return f"{type(move).__name__.lower()} {color} {_target(onto)}"
        case m.Trade(pair, color, onto):
            return f"trade {pair} {color} {_target(onto)}"
        case m.Hide(card):
            return f"hide {card.colors[0]}"
        case m.Gather(card, space):
            return f"gather {' '.join(card.colors)} {space}"
        case m.MoveBug(color, start, to):
            return f"bug {color} {start} {to}"
        case m.Sneak(to):
            return f"sneak {to}"
    return next(word for word, named in ONE_WORD.items() if named == move)


def _target(onto: Target) -> str:
    if onto.place == "offer":
        return f"offer {onto.index + 1} {'right' if onto.backward else 'left'}"
    return "stash" if onto == STASH else f"objective {onto.index + 1}"
