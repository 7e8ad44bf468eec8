"""Making sure that the table behind a question is solved, before a request reads it."""

from farkle.analysis.advice import answer
from farkle.errors import UnsolvableError
from farkle.game.position import Position
from farkle.game.question import Question
from farkle.report.meanwhile import estimate_words
from farkle.rules import Rules
from farkle.solver.tables.standing_index import score_unit, standing_index
from farkle.solver.tables.two_table import describe
from farkle.solver.values import Objective, turn_values, win_model
from farkle.web.app.dice_words import spelled
from farkle.web.app.solves import PendingError, Solves

MAX_STANDINGS = 4000
"""Scores times streaks for one player. A two-player table holds the square of it."""


def require_table(solves: Solves, objective: Objective, rules_by_seat: tuple[Rules, ...]) -> None:
    """Return only once questions at this table are quick to answer."""
    description = f"Solving {describe(rules_by_seat[0])}"
    solves.result(description, load_table, objective, rules_by_seat, repeat_here=True)


def require_table_for(solves: Solves, objective: Objective, question: Question) -> None:
    """As `require_table`, for someone who waits for advice, and is given an estimate."""
    try:
        require_table(solves, objective, question.rules_by_seat)
    except PendingError as pending:
        if objective == "win":
            words = spelled(estimate_words(question), question.rules)
            pending.progress = pending.progress.model_copy(update={"estimate": words})
        raise


def load_table(objective: Objective, rules_by_seat: tuple[Rules, ...]) -> None:
    position = Position.start(rules_by_seat)
    if objective == "points":
        answer(position.question, objective)  # Its table is that of the rules without a target.
    else:
        check_size(rules_by_seat)
    if objective == "win" and position.charges:
        answer(position.question, objective)
        return
    for _ in rules_by_seat:  # An estimate builds its parts as each seat first needs them.
        if objective == "win":
            win_model(rules_by_seat).chances_from(position.question.situation)
        turn_values(position.question, objective)
        position = position.score_turn(0)


def check_size(rules_by_seat: tuple[Rules, ...]) -> None:
    if rules_by_seat[0].rounds:  # No table of standings; the solver has a limit of its own.
        return
    count = standing_index(rules_by_seat[0], score_unit(*rules_by_seat)).count
    if count > MAX_STANDINGS:
        raise UnsolvableError(
            f"These rules give a player {count:,} possible standings, and the page solves up to "
            f"{MAX_STANDINGS:,}. Lower the target or use rounder points."
        )
