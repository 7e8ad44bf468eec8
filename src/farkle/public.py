"""The names that `import farkle` gives."""

from typing import Any

from farkle.analysis.advice import Advice, advise
from farkle.analysis.bots.export import export
from farkle.analysis.bots.grading import Grade, grade
from farkle.analysis.bots.tournament import Tournament, tournament
from farkle.analysis.game_files import load_game
from farkle.analysis.loadout.ranking import Loadouts, best_loadouts
from farkle.analysis.loadout.with_badges import best_with_badges
from farkle.analysis.review import Review, review
from farkle.analysis.simulation import Simulation, simulate
from farkle.analysis.strategy.custom import Decision
from farkle.analysis.strategy.exact import Comparison, compare
from farkle.analysis.study.answers import Answers, four_answers
from farkle.analysis.study.card import Card, make_card
from farkle.analysis.study.winning.offer import make_win_card
from farkle.errors import FarkleError, IllegalMoveError, InputError, RulesError, UnsolvableError
from farkle.game.actions import (
    Action,
    Bank,
    EndBy,
    GiveUp,
    Join,
    Leave,
    Phase,
    Rejoin,
    Roll,
    ScoreTurn,
    SetAside,
    Spend,
    Take,
    Throw,
)
from farkle.game.notation import save_game
from farkle.game.player import Player
from farkle.game.position import Position
from farkle.game.question import Option
from farkle.game.record import Game
from farkle.messages import Remedy
from farkle.rules import Rules, Standing, load_rules, preset_names
from farkle.rules.dice.badges import wear_badges
from farkle.rules.hands import legal_keeps
from farkle.rules.scoring import Keep
from farkle.solver.moves import Move
from farkle.solver.tables.three_table import ThreeTable, solve_three
from farkle.solver.tables.two_table import WinTable, solve_game
from farkle.solver.turn.points import TurnTable, solve_turn

__all__ = [
    "Action",
    "Advice",
    "Answers",
    "Bank",
    "Card",
    "Comparison",
    "Decision",
    "EndBy",
    "FarkleError",
    "Game",
    "GiveUp",
    "Grade",
    "IllegalMoveError",
    "InputError",
    "Join",
    "Keep",
    "Leave",
    "Loadouts",
    "Move",
    "Option",
    "Phase",
    "Player",
    "Position",
    "Rejoin",
    "Remedy",
    "Review",
    "Roll",
    "Rules",
    "RulesError",
    "ScoreTurn",
    "SetAside",
    "Simulation",
    "Spend",
    "Standing",
    "Take",
    "ThreeTable",
    "Throw",
    "Tournament",
    "TurnTable",
    "UnsolvableError",
    "WinTable",
    "advise",
    "best_loadouts",
    "best_with_badges",
    "compare",
    "export",
    "four_answers",
    "grade",
    "legal_keeps",
    "load_game",
    "load_rules",
    "make_card",
    "make_win_card",
    "preset_names",
    "review",
    "rows",
    "save_game",
    "simulate",
    "solve_game",
    "solve_three",
    "solve_turn",
    "tournament",
    "wear_badges",
]


def rows(result: object) -> list[dict[str, Any]]:
    """A result as rows, which `pandas.DataFrame` takes."""
    from farkle.report.notebook import as_rows

    return as_rows(result)


def _as_html(result: object) -> str:
    from farkle.report.notebook import as_html

    return as_html(result)


# Jupyter looks for this method. It is attached here, since these classes cannot import `report`.
for _shown in Advice, Card, Comparison, Grade, Rules, Simulation, Tournament, TurnTable, WinTable:
    _shown._repr_html_ = _as_html  # type: ignore[union-attr]
