"""Advice to win that needs no table, for while the table is being solved.

Each player is taken to go on as best play for points does. The turns that they still need are then
roughly normal, which gives the chance of each finishing first. The mover's turn is solved exactly
against those chances, and against the true chances of a last round.
"""

from functools import lru_cache

import numpy as np

from farkle.analysis.advice import Advice, rank
from farkle.arrays import Floats
from farkle.game.question import Question
from farkle.rules import Rules
from farkle.solver.tables.seating import Seating
from farkle.solver.turn.backward import Payoffs, TurnValues
from farkle.solver.turn.points import solve_turn

_LOGISTIC = 1.702
"""The slope at which a logistic curve is nearest to the normal one."""


def first_estimate(question: Question) -> Advice:
    seating, situation = Seating(question.rules_by_seat), question.situation
    graph = seating.graph(situation.seat)
    if situation.to_beat(seating.rules) is not None:
        payoffs = seating.last_turn_payoffs(situation)
    else:
        payoffs = _race_payoffs(seating, question)
    values = TurnValues(graph, payoffs, question.turn // graph.unit)
    return rank(question, "win", values, exact=False)


def _race_payoffs(seating: Seating, question: Question) -> Payoffs:
    rules, situation = question.rules, question.situation
    unit = seating.graph(situation.seat).unit
    scores = np.arange(situation.me.score, rules.target, unit)
    fallen = [situation.me.after_farkle(rules, fate.penalty).score for fate in rules.fates]
    turns, spread = _turns_needed(rules, np.append(scores, fallen))
    odds_against = np.zeros(len(turns))
    for other, their_rules in zip(situation.others, question.other_rules, strict=True):
        their_turns, their_spread = _turns_needed(their_rules, np.array(other.score))
        lead = (their_turns - turns - 0.5) / np.sqrt(spread + their_spread)  # They move first.
        odds_against += np.exp((-_LOGISTIC * lead).clip(max=100))
    below, (bust,), after_fates = np.split(1 / (1 + odds_against), [len(scores), len(scores) + 1])
    finish = seating.finish_row(situation, seating.standings[0].goal)
    row = np.append(np.minimum(below, finish[0]), finish)
    return seating.payoffs(situation, row, float(min(bust, finish[0])), after_fates)


def _turns_needed(rules: Rules, scores: Floats) -> tuple[Floats, Floats]:
    """The mean and the variance of the turns that it takes to come to the target."""
    mean, variance = _one_turn(rules)
    turns = (rules.target - scores) / mean
    return turns + 1, (turns + 0.25) * variance / mean**2


@lru_cache(maxsize=16)
def _one_turn(rules: Rules) -> tuple[float, float]:
    """The mean and the variance of a turn's points, counting no more than the target."""
    outcome = solve_turn(rules.without_exact_target()).outcome
    points = np.minimum(np.arange(len(outcome.banked)) * outcome.unit, rules.target).astype(float)
    mean = max(float(outcome.banked @ points), 1e-9)
    return mean, max(float(outcome.banked @ points**2) - mean**2, mean**2 / 100)
