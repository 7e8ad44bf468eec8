"""The values of a turn under each objective. Advice for points imports no table."""

from typing import Literal, Protocol

from farkle.game.endings import ending_of
from farkle.game.question import Question
from farkle.game.situation import Situation
from farkle.rules import Rules
from farkle.rules.dice.charges import without_charges
from farkle.solver.support import ALONE
from farkle.solver.turn.backward import TurnValues
from farkle.solver.turn.graph import turn_graph
from farkle.solver.turn.points import solve_turn

Objective = Literal["points", "turns", "win", "total"]


class WinModel(Protocol):
    """Chances of winning at one table of players."""

    @property
    def exact(self) -> bool: ...

    def chances_from(self, situation: Situation) -> list[float]:
        """Everyone's chance as a turn starts: the mover's, then the others' in playing order."""

    def turn(self, situation: Situation, held: int = 0) -> TurnValues:
        """The mover's chance in every state of the turn, from `held` points on."""


def win_model(rules_by_seat: tuple[Rules, ...]) -> WinModel:
    """The best model to be had at once: beyond two players, an estimate unless it is solved.

    It leaves any charges unspent. `solver.charges` has the model that spends them.
    """
    from farkle.solver.tables.estimate import estimate_for, without_estimated_keys
    from farkle.solver.tables.three_table import cached_three
    from farkle.solver.tables.two_table import solve_game

    rules_by_seat = tuple(map(without_charges, rules_by_seat))
    rules_by_seat = without_estimated_keys(rules_by_seat)
    if len(rules_by_seat) == 2:
        return solve_game(*rules_by_seat)
    solved = cached_three(rules_by_seat) if len(rules_by_seat) == 3 else None
    return solved or estimate_for(rules_by_seat)


def is_exact(rules_by_seat: tuple[Rules, ...]) -> bool:
    """Whether the values of this game come from a solver that follows every one of its rules."""
    rules = rules_by_seat[0]
    if len(rules_by_seat) == 1:
        return not ALONE.unsupported(rules)
    from farkle.solver.tables.estimate import without_estimated_keys
    from farkle.solver.tables.three_table import THREE_PLAYERS, cached_three
    from farkle.solver.tables.two_table import TWO_PLAYERS

    if len(rules_by_seat) == 2:
        is_whole = without_estimated_keys(rules_by_seat) == rules_by_seat
        return is_whole and not TWO_PLAYERS.unsupported(rules)
    is_solvable = len(rules_by_seat) == 3 and not THREE_PLAYERS.unsupported(rules)
    return is_solvable and cached_three(rules_by_seat) is not None


def game_objective(question: Question) -> Objective:
    """What a player in a game is after: to win or, alone, to finish soon or score most."""
    if not ending_of(question.rules).has_target:
        return "total"
    return "win" if question.situation.others else "turns"


def turn_values(question: Question, objective: Objective) -> TurnValues:
    """The values of the mover's turn, exact from the points now set aside. More is better."""
    rules, situation = question.rules, question.situation
    steps = turn_graph(rules).steps_in(question.turn, "A turn total")
    if objective == "points":
        table = solve_turn(rules, streak=situation.me.streak, opened=situation.me.opened)
        offered = question.offer.points // table.graph.unit if question.offer else steps
        return table.solved(steps, offered)
    if objective == "total":
        from farkle.solver.tables.rounds import solve_rounds

        return solve_rounds(rules).turn(situation, question.turn)
    if objective == "turns":
        from farkle.solver.tables.race import solve_race

        return solve_race(rules).turn(situation.me, question.turn)
    return win_model(question.rules_by_seat).turn(situation, question.turn)
