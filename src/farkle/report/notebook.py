"""Results as tables in a notebook, and as rows for pandas."""

from dataclasses import asdict

from farkle.analysis.advice import Advice
from farkle.analysis.bots.grading import Grade
from farkle.analysis.bots.tournament import Tournament
from farkle.analysis.simulation import Simulation
from farkle.analysis.strategy.exact import Comparison
from farkle.analysis.study.card import Card
from farkle.errors import InputError
from farkle.reading import write_dice
from farkle.report.advice_data import Json
from farkle.report.advice_sheet import advice_sheet
from farkle.report.bots import grade_sheet, tournament_rows, tournament_sheet, weakness_data
from farkle.report.card import card_sheet
from farkle.report.contests import seats_table, simulation_rows, simulation_table
from farkle.report.document import Document, Text
from farkle.report.game_table import solution_sheet
from farkle.report.html import fragment
from farkle.report.rules import rule_sheet
from farkle.report.table import value_table
from farkle.report.words import counted
from farkle.rules import Rules
from farkle.solver.tables.two_table import WinTable
from farkle.solver.turn.points import TurnTable


def as_html(result: object) -> str:
    return fragment(_document(result))


def _document(result: object) -> Document:
    match result:
        case Rules():
            return rule_sheet(result)
        case Advice():
            return advice_sheet(result, {})
        case TurnTable():
            return value_table(result, list(result.states()))
        case WinTable():
            first, second = result.seating.players
            return solution_sheet(first, second, result)
        case Card():
            return card_sheet(result)
        case Comparison():
            return [seats_table("A", "B", result), Text("A was given first. These are exact.")]
        case Simulation():
            sample = f"Estimates from {counted(result.games, 'game')}, with seed {result.seed}."
            return [simulation_table(result), Text(sample)]
        case Grade():
            return grade_sheet(result)
        case Tournament():
            return tournament_sheet(result)
    raise _no_table(result)


def as_rows(result: object) -> list[Json]:
    match result:
        case Rules():
            return [{"key": key, "value": value} for key, value in result.play_keys.items()]
        case Advice():
            return [asdict(move) | {"keep": write_dice(move.keep)} for move in result.moves]
        case TurnTable():
            return [asdict(state) for state in result.states()]
        case WinTable():
            return [
                {"side": side, "me": me.score, "vs": other.score, "chance": chance}
                | {"streak": me.streak, "opened": me.opened}
                | {"vs_streak": other.streak, "vs_opened": other.opened}
                for side, me, other, chance in result.rows()
            ]
        case Card():
            return [
                {"streak": streak, "dice": dice, "bank_at": total}
                for streak, totals in enumerate(result.bank_at)
                for dice, total in totals.items()
            ]
        case Comparison():
            return [asdict(result) | {"average": result.average}]
        case Simulation():
            return simulation_rows(result)
        case Grade():
            return [weakness_data(weakness) for weakness in result.worst]
        case Tournament():
            return tournament_rows(result)
    raise _no_table(result)


def _no_table(result: object) -> InputError:
    return InputError(
        f"A {type(result).__name__} has no rows. Give rules, advice, a solved table, a card, or "
        "the result of compare, simulate, grade or tournament."
    )
