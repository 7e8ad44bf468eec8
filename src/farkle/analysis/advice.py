"""Advice for one decision. The objective follows from the scores that are given."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from farkle.analysis.charges import with_charges_left, with_roll
from farkle.errors import InputError, UnsolvableError, about
from farkle.game.charges import ChargedQuestion
from farkle.game.from_scores import position_from_scores
from farkle.game.position import Position
from farkle.game.question import Offer, Question
from farkle.game.rotation import Seat
from farkle.game.situation import check_round
from farkle.messages import Remedy
from farkle.progress import listener
from farkle.reading import Dice, read_points, write_dice
from farkle.rules import Rules, RulesLike, Standing, load_rules, opponent_rules
from farkle.rules.dice.sets import HandKey
from farkle.rules.hands import Typed, hands_of
from farkle.solver.moves import Move, ranked_moves
from farkle.solver.tables.endgame import reach_chances
from farkle.solver.turn.backward import TurnValues
from farkle.solver.turn.graph import turn_graph
from farkle.solver.turn.policy import BankAt
from farkle.solver.values import Objective, game_objective, is_exact, turn_values

if TYPE_CHECKING:
    from farkle.analysis.strategy.builtin import Strategy
    from farkle.analysis.strategy.custom import StrategyLike

Score = int | str | Standing

WITHIN_REACH = 0.1
"""The end is near once the mover has this chance of banking the target in this turn."""


@dataclass(frozen=True)
class Advice:
    """Every legal move, best first. A roll that ends the turn has none."""

    objective: Objective
    value: float
    """Expected points, turns or final total, or the chance to win, after the best move."""
    moves: tuple[Move, ...]
    question: Question = field(repr=False)
    exact: bool = True
    points_move: Move | None = None
    """The move that makes the most points, where that is not the best one."""
    stop_at: BankAt | None = None
    """Where passing the target starts a last turn: the score at which to stop, by dice left."""

    @property
    def best(self) -> Move:
        if not self.moves:
            raise InputError("The roll ends the turn, so there is no move. Check `moves` first.")
        return self.moves[0]


def advise(
    roll: str | Iterable[int] | None = None,
    rules: RulesLike = "classic",
    *,
    turn: int | str = 0,
    left: HandKey | None = None,
    me: Score | None = None,
    vs: Score | Sequence[Score] = (),
    streak: int = 0,
    opened: bool | None = None,
    seat: int | None = None,
    vs_rules: RulesLike | None = None,
    vs_strategy: "StrategyLike | None" = None,
    aside: Typed | None = None,
    clear: Typed | None = None,
    offer: int | str | None = None,
    round_number: int | None = None,
    charges: int | None = None,
    vs_charges: int | None = None,
) -> Advice:
    """Rank the moves after `roll`, or without one, rolling `left` dice against banking.

    `turn` is what was set aside before the roll. With no scores the aim is the most points; with
    `me`, the fewest turns to the target; with `me` and `vs`, the best chance to win.

    Opponents play to win, or follow `vs_strategy`. They throw ordinary dice, unless `vs_rules`
    gives them rules of their own.

    Where the rules have them: `aside` holds the sets that dice may extend, and `clear` the face to
    clear; `offer` is a piggyback's points, with `left` dice; `round_number` counts from 1, and
    makes the aim the highest total. `charges` and `vs_charges` are those left, by default all.
    """
    rules = load_rules(rules)
    scores = [vs] if isinstance(vs, int | str | Standing | np.integer) else vs
    with about("vs"):
        others = [Standing.of(score) for score in scores]
    _check_scores_given(me, others, names_opponent=bool(vs_rules or vs_strategy))
    with about("me"):
        mover = (
            Standing(0, streak, opened is not False)
            if me is None
            else Standing.of(me, streak, opened)
        )
    theirs = opponent_rules(rules, vs_rules)
    position = position_from_scores(
        [Seat(rules, mover), *(Seat(theirs, other) for other in others)],
        _likely_seat(rules, mover, others) if seat is None else seat,
        turns_played=_rounds_played(rules, round_number, me),
    )
    position.question.situation.check(rules)
    position = with_charges_left(position, charges, vs_charges)
    if position.charges and offer is None and not (aside or clear):
        position = with_roll(position, roll, left, read_points(turn, "a turn total"))
        return answer(position.question, "win", vs_strategy)
    thrown, hand = _read_throw(rules, roll, left, aside, clear)
    with about("turn"):
        held = read_points(turn, "a turn total")
        position = replace(
            position, roll=thrown, hand=position.hands.holding(hand, held), turn=held
        )
    if offer is not None:
        with about("offer"):
            position = _offered(position, read_points(offer, "an offer"), left)
    if me is None and round_number is None:
        return answer(position.question, "points", vs_strategy)
    check_within_target(position)
    with listener().advising(position.question):
        return answer(position.question, game_objective(position.question), vs_strategy)


def _check_scores_given(me: Score | None, others: list[Standing], names_opponent: bool) -> None:
    if me is None and others:
        raise InputError(
            "An opponent's score needs yours beside it, even if it is 0.",
            field="me",
            remedy=Remedy.GIVE_OWN_SCORE,
        )
    if names_opponent and not others:
        raise InputError(
            "An opponent's dice or strategy need the scores.", field="vs", remedy=Remedy.GIVE_SCORES
        )


def _read_throw(
    rules: Rules,
    roll: str | Iterable[int] | None,
    left: HandKey | None,
    aside: Typed | None,
    clear: Typed | None,
) -> tuple[Dice, int]:
    hands = hands_of(rules)
    if left is not None and roll is not None:
        roll = roll if isinstance(roll, str | int) else tuple(roll)
        shown, _ = hands.read_throw(roll)
        if len(shown) != hands[hands.read(left)].dice:
            raise InputError(
                f"The roll {write_dice(shown)} does not fit the dice left, {left}.",
                field="left",
                remedy=Remedy.GIVE_DICE_LEFT_ALONE,
            )
    return hands.read_throw(roll, left, aside, clear)


def _rounds_played(rules: Rules, round_number: int | None, me: Score | None) -> int:
    if round_number is not None:
        check_round(rules, round_number)
        return round_number - 1
    if rules.rounds and me is not None:
        raise InputError(
            f"{rules.name} has {rules.rounds} rounds, so a score needs its round beside it.",
            field="round",
            remedy=Remedy.GIVE_ROUND,
        )
    return 0


def _offered(position: Position, points: int, left: HandKey | None) -> Position:
    points = check_offer(position, points)
    if position.roll or position.turn or left is None or not points:
        raise InputError(
            "An offer comes before the first throw. Give the points just banked and the dice left, "
            "with no roll and no turn total.",
            remedy=Remedy.GIVE_OFFER,
        )
    return replace(position, hand=position.hands.start, offer=Offer(points, position.hand))


def check_offer(position: Position, points: int) -> int:
    """What a bank of these points offers to the mover. Refused if these rules make no offer."""
    rules = position.rules
    if not rules.piggyback:
        raise InputError(
            f"An offer means nothing under {rules.name}, which has no piggyback.",
            field="offer",
            remedy=Remedy.TURN_ON_PIGGYBACK,
        )
    if not rules.may_take_over(position.seats[position.mover].standing.opened):
        raise InputError("Only a player who has opened may take over a turn.", field="offer")
    turn_graph(rules).steps_in(points, "An offer")
    if points != rules.rounded_to_bank(points):
        raise InputError(f"An offer is a multiple of {rules.bank_step:,}.", field="offer")
    return points and (rules.high_stakes or points)


def check_within_target(position: Position) -> None:
    """Refuse points, set aside or on offer, that have already passed an exact target."""
    rules, me = position.rules, position.seats[position.mover].standing
    to_target = me.points_to_target(rules)
    offered = position.offer.points if position.offer else 0
    if to_target is not None and max(position.turn, offered) > to_target:
        raise InputError(
            f"That passes the target of {rules.target:,}, which must be hit exactly: with "
            f"{me.score:,} banked, a turn can come to {to_target:,} at most.",
            field="turn" if position.turn > to_target else "offer",
        )


def _likely_seat(rules: Rules, me: Standing, others: Sequence[Standing]) -> int:
    """The mover's seat: 0, unless an opponent has banked the target in this round.

    Then that opponent, and all who follow them in `others`, sit before the mover.
    """
    least = max(rules.target, me.score + 1)
    finished = (n for n, other in enumerate(others) if other.score >= least)
    return len(others) - next(finished, len(others))


def answer(
    question: Question,
    objective: Objective,
    vs_strategy: "StrategyLike | None" = None,
    *,
    in_full: bool = True,
) -> Advice:
    """Advice for a question that is known to be legal. Short of `in_full`, the moves alone."""
    if isinstance(question, ChargedQuestion) and objective == "win":
        if lesser_strategy(vs_strategy):
            raise UnsolvableError(
                "Charges are solved only against an opponent who plays to win.", field="vs_strategy"
            )
        return charged_advice(question)
    if objective == "points":
        advice = rank(without_target(question), objective, turn_values(question, objective))
        return replace(advice, question=question)
    turn_graph(question.rules).steps_in(question.turn, "A turn total")
    values = values_against(question, objective, vs_strategy)
    advice = rank(question, objective, values)
    if not (advice.moves and in_full):
        return advice
    with suppress(UnsolvableError):  # Dice that never farkle have no most-points move.
        for_points = answer(question, "points").best
        wanted = for_points.keep, for_points.action
        greedy = [m for m in advice.moves if (m.keep, m.action) == wanted and not m.void]
        advice = replace(advice, points_move=greedy[0] if greedy and greedy[0].loss else None)
    return replace(advice, stop_at=_stop_at(question, values)) if objective == "win" else advice


def lesser_strategy(strategy: "StrategyLike | None") -> "Strategy | None":
    """An opponent's strategy, unless they play to win."""
    if strategy is None:
        return None
    from farkle.analysis.strategy.builtin import PlayToWin
    from farkle.analysis.strategy.custom import find_strategy

    found = find_strategy(strategy)
    return None if found == PlayToWin() else found


def values_against(
    question: Question, objective: Objective, vs_strategy: "StrategyLike | None"
) -> TurnValues:
    if not (opponent := lesser_strategy(vs_strategy)):
        return turn_values(question, objective)
    from farkle.analysis.strategy.exact import best_response

    return best_response(question, opponent).turn(question.situation, question.turn)


def charged_advice(question: ChargedQuestion) -> Advice:
    from farkle.solver.charges.moves import ChargedTurn

    turn = ChargedTurn(question)
    moves = turn.ranked(question)
    return Advice("win", moves[0].value if moves else turn.best(question), tuple(moves), question)


def advice_in(position: Position) -> Advice:
    """Advice for the player on turn in a game."""
    return answer(position.question, game_objective(position.question))


def without_target(question: Question) -> Question:
    """Play for points takes no notice of an exact target."""
    if not question.rules.exact_target:
        return question
    return replace(question, rules=question.rules.without_exact_target())


def rank(
    question: Question, objective: Objective, values: TurnValues, *, exact: bool = True
) -> Advice:
    """The moves of a question under the given values."""
    moves = ranked_moves(values, question)
    fates = dict(zip(values.graph.fates, values.payoffs.by_fate.tolist(), strict=True))
    value = fates[question.fate] if question.fate else moves[0].value
    if objective == "turns":
        value = -value  # The solver counts turns below 0, so that more is better.
        moves = [replace(move, value=-move.value) for move in moves]
    exact = exact and (objective != "win" or is_exact(question.rules_by_seat))
    return Advice(objective, value, tuple(moves), question, exact)


def _stop_at(question: Question, values: TurnValues) -> BankAt | None:
    """By dice left: the score at which to bank, once past a target that starts a last round."""
    rules, situation = question.rules, question.situation
    is_last_turn = situation.to_beat(rules) is not None
    if rules.exact_target or is_last_turn or not situation.turns_to_come(rules):
        return None
    graph = values.graph
    held = question.turn // graph.unit
    to_go = graph.steps_to_reach(rules.target - situation.me.score)
    if reach_chances(graph).take(to_go - held, mode="clip") < WITHIN_REACH:
        return None
    steps = np.arange(max(to_go, held), max(values.payoffs.horizon, held) + 1)
    banks = values.banks(steps[:, None], np.arange(len(graph.hands)))
    totals = situation.me.score + steps * graph.unit
    # Dice that cannot farkle are thrown until the win is as good as certain, which is no line.
    stops = banks.any(axis=0) & (graph.farkle_chance > 0)
    return {
        graph.hands[hand].key: int(totals[banks[:, hand].argmax()]) if stops[hand] else None
        for hand in graph.hands_by_size
    }
