"""Following a live game of two from one player's side, with as little typing as will do."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from farkle.analysis.advice import Advice, rank
from farkle.analysis.charges import with_charges_left
from farkle.errors import InputError
from farkle.game.actions import ScoreTurn
from farkle.game.charges import ChargedQuestion
from farkle.game.from_scores import position_from_scores
from farkle.game.position import Position
from farkle.game.question import Question
from farkle.game.rotation import Seat
from farkle.reading import Dice, with_digits, write_dice
from farkle.rules import Rules, Standing
from farkle.rules.dice.die import JOKER_FACE, face_of, face_text, kind_of
from farkle.rules.dice.typed import read_thrown
from farkle.solver.charges.moves import ChargedTurn
from farkle.solver.charges.packing import sorted_turn
from farkle.solver.moves import Move
from farkle.solver.tables.endgame import levelling_payoffs
from farkle.solver.turn.backward import TurnValues
from farkle.solver.turn.graph import turn_graph

Advisor = Callable[[Question], Advice]

MOST_COMPARED = 60
"""Beyond this many ways for the dice to differ, asking is quicker than comparing them all."""

MOST_ANSWERS = 6
"""Beyond this many answers, the dice that show a face are asked for one at a time."""

_TYPED_DIE = re.compile(r"([1-6j])([a-ik-z]*)")


def live_position(
    mine: Rules,
    theirs: Rules,
    scores: tuple[int | str | None, int | str | None] = (None, None),
    charges: tuple[int | None, int | None] = (None, None),
) -> Position:
    """The start of your turn, in seat 0. What is not given is as at the start of the game."""
    mine.check_same_table(theirs)
    seats = [
        Seat(rules, Standing.at_start(rules) if score is None else Standing.of(score))
        for rules, score in zip((mine, theirs), scores, strict=True)
    ]
    position = position_from_scores(seats, 0)
    position.question.situation.check(mine)
    return with_charges_left(position, *charges)


def after_opponent(position: Position, points: int, spent: int = 0) -> Position:
    """After the opponent's turn. Points off the grid say that their multiplier was used."""
    rules = position.rules
    if rules.is_reached(position.seats[position.mover].standing.score + points):
        return position.apply(ScoreTurn(points, spent=spent))
    can_multiply = position.charges and position.charges.left[position.mover]
    if can_multiply and rules.charge_effect == "turn_multiplier":
        spent = spent or int(points % sorted_turn(rules).unit > 0)
    elif points % (unit := sorted_turn(rules).unit if position.charges else turn_graph(rules).unit):
        raise InputError(f"A turn of {points:,} cannot occur: points come in steps of {unit}.")
    return position.apply(ScoreTurn(points, spent=spent))


def get_ready(position: Position, seat: int = 0) -> None:
    """Solve the player's turn while they throw, so that the advice then comes at once."""
    is_own_turn = position.mover == seat and not position.is_over
    if is_own_turn and isinstance(question := position.question, ChargedQuestion):
        ChargedTurn(question)


def estimate(question: Question) -> Advice:
    """Advice that needs no table: the most points towards the target, with charges saved."""
    plain = Question(
        question.rules, question.roll, question.turn, question.hand, question.situation
    )
    graph = turn_graph(plain.rules)
    to_go = max(graph.steps_to_reach(plain.rules.target - plain.situation.me.score), 1)
    least = graph.steps_to_reach(plain.rules.least_bank(plain.situation.me.opened))
    points = np.arange(to_go + 1.0) * graph.unit
    payoffs = levelling_payoffs(graph, points, 0.0, np.zeros(len(graph.fates) - 1), least)
    values = TurnValues(graph, payoffs, plain.turn // graph.unit)
    return replace(rank(plain, "points", values), exact=False)


@dataclass(frozen=True)
class WhichDie:
    """The advice depends on which die shows this face."""

    face: int
    answers: dict[Dice, str]
    """For each choice of the dice that show it: the roll as it would then be typed."""


def read_faces(position: Position, typed: str, advisor: Advisor) -> Dice | WhichDie:
    """A throw typed as faces, with letters for any dice that are known.

    Where it makes no difference which die shows what, any way that they could have will do.
    """
    dice, question = position.hands.dice, position.question
    text = with_digits(typed).lower()
    if dice.wild or not dice.is_mixed or re.search(r"[^\s,]", _TYPED_DIE.sub("", text)):
        return position.read_roll(typed)
    counts = position.to_throw
    shown = [
        (JOKER_FACE if face == "j" else int(face), tag) for face, tag in _TYPED_DIE.findall(text)
    ]
    if len(shown) != sum(counts):
        return position.read_roll(typed)  # It says what is wrong.
    known = [read_thrown(dice, f"{face}{tag}")[0] for face, tag in _TYPED_DIE.findall(text) if tag]
    unknown = sorted(face for face, tag in shown if not tag)
    spare = [
        kind
        for kind, count in enumerate(counts)
        for _ in range(count - [*map(kind_of, known)].count(kind))
    ]
    ways = sorted(
        {
            tuple(sorted(dice.pips[kind][face] for kind, face in zip(kinds, unknown, strict=True)))
            for kinds in set(permutations(spare))
            if len(kinds) == len(unknown)
            and all(face in dice.pips[kind] for kind, face in zip(kinds, unknown, strict=True))
        }
    )
    if not ways:
        raise InputError(
            f"The dice in hand, {dice.key(counts)}, cannot show {typed!r}.", field="roll"
        )
    asked = [_showing(question, (*known, *way)) for way in ways]
    if len(ways) == 1 or _are_advised_alike(asked, advisor):
        return tuple(sorted((*known, *ways[0])))
    return _which_die(known, unknown, ways, advisor(asked[0]))


def _showing(question: Question, thrown: Dice) -> Question:
    if isinstance(question, ChargedQuestion):
        return question.after_throwing(thrown)
    return replace(question, roll=tuple(sorted(thrown)), offer=None)


def _are_advised_alike(questions: list[Question], advisor: Advisor) -> bool:
    first = questions[0]
    if not first.keeps:
        return True
    if not (isinstance(first, ChargedQuestion) and first.spends()):
        questions = list({tuple(k.dice for k in one.keeps): one for one in questions}.values())
    elif len(questions) > MOST_COMPARED:
        return advisor(first).best.action == "bank" and advisor(first).value == 1
    moves: Iterator[object] = (_as_carried_out(advisor(one).best, one) for one in questions)
    advised = next(moves)
    return all(move == advised for move in moves)


def _as_carried_out(move: Move, question: Question) -> object:
    """All that a player must know to make a move, and that it leaves for the next one."""
    if move.action == "spend":
        return move.charge, question.roll
    faces = sorted(map(face_of, move.keep))
    if move.action == "bank":
        return faces, move.charge
    return (faces if is_told_by_faces(move, question) else move.keep), move.hand, move.charge


def is_told_by_faces(move: Move, question: Question) -> bool:
    """Whether the faces of a keep are enough to say which dice to take."""
    kept = list(map(face_of, move.keep))
    return move.action == "bank" or len(kept) == sum(face_of(p) in kept for p in question.roll)


def _which_die(known: list[int], unknown: list[int], ways: list[Dice], guess: Advice) -> WhichDie:
    """Ask first about the dice that are likely to be kept, and then about others that score."""
    kept = set(map(face_of, guess.best.keep))
    scoring = {face_of(pip) for keep in guess.question.keeps for pip in keep.dice}
    showing = {
        face: {tuple(p for p in way if face_of(p) == face) for way in ways} for face in unknown
    }
    open_faces = (face for face in showing if len(showing[face]) > 1)
    face = min(
        open_faces, key=lambda face: (face not in kept, face not in scoring, unknown.count(face))
    )
    choices = sorted(showing[face])
    if len(choices) > MOST_ANSWERS:
        choices = sorted({(pip,) for choice in choices for pip in choice})
    rest = list(unknown)
    for _ in choices[0]:
        rest.remove(face)
    others = " ".join(map(face_text, rest))
    return WhichDie(face, {dice: f"{write_dice((*known, *dice))} {others}" for dice in choices})
