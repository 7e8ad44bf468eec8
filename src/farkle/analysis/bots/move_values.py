"""The value of every legal move, quickly enough to judge thousands of games."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from operator import attrgetter
from random import Random

import numpy as np

from farkle.analysis.bots.support import PLAIN_GAMES
from farkle.analysis.strategy.builtin import PlayToWin, Strategy, whole_turn_values
from farkle.game.charges import ChargedQuestion
from farkle.game.question import Option, Question
from farkle.game.situation import Situation
from farkle.rules import Rules
from farkle.rules.dice.charges import spends_charges, without_charges
from farkle.solver.charges.moves import ChargedTurn
from farkle.solver.moves import Move, ranked_moves
from farkle.solver.tables.two_table import WinTable, solve_game
from farkle.solver.turn.backward import TIE, TurnValues
from farkle.solver.values import game_objective, is_exact, turn_values

identity = attrgetter(*(field.name for field in fields(Option)))
"""What an `Option` shares with the `Move` that values it."""


class _CompiledTurn(TurnValues):
    """A turn solved by a kernel, which keeps the value of every throw."""

    _by_row = np.empty((0, 0))

    def _solve_whole(self, rows: int) -> Iterator[int]:
        from farkle.solver.kernels.single_turn import solve_rows

        graph = self.graph
        self._by_row = np.empty((rows, len(graph.hands)))
        self._by_row[:] = self._from_fates
        keep_ends = np.append(graph.first_keep[1:], len(graph.keeps))
        throws = graph.throw_hand, graph.throw_chance, keep_ends, graph.keep_offset
        solve_rows(self._best.ravel(), self._by_row, *throws)
        return iter(())

    def value_of(self, move: Option, turn: int, hand_left: int) -> float:
        steps = (turn + move.points) // self.graph.unit
        if move.void:
            return self.payoffs.bust
        if move.action == "bank":
            return float(self.payoffs.bank(np.array(steps)))
        if steps < len(self._by_row):
            return float(self._by_row[steps, hand_left])
        return float(self.roll(steps)[hand_left])


@lru_cache(maxsize=8)
def _quick_table(rules_by_seat: tuple[Rules, ...]) -> WinTable | None:
    if len(rules_by_seat) != 2 or any(map(PLAIN_GAMES.unsupported, rules_by_seat)):
        return None
    return solve_game(*rules_by_seat)


@lru_cache(maxsize=512)
def _compiled_turn(rules_by_seat: tuple[Rules, ...], situation: Situation) -> _CompiledTurn | None:
    if (table := _quick_table(rules_by_seat)) is None:
        return None
    # The kernel serves only the pass that is not pruned.
    return _CompiledTurn(
        table.graph(situation.seat), replace(table._payoffs(situation), rising=False)
    )


def move_values(question: Question, moves: Sequence[Option]) -> list[float]:
    """What each move is worth if best play follows: between players, the chance to win."""
    turn = _compiled_turn(question.rules_by_seat, question.situation)
    if turn and question.roll:
        left = {keep.dice: turn.graph.layout.after(question.hand, keep) for keep in question.keeps}
        return [turn.value_of(move, question.turn, left[move.keep]) for move in moves]
    by_move = {identity(move): move.value for move in valued_moves(question)}
    return [by_move[identity(move)] for move in moves]


def valued_moves(question: Question) -> list[Move]:
    """Every legal move with its value, under any rules."""
    if isinstance(question, ChargedQuestion):
        return ChargedTurn(question).ranked(question)
    if question.roll:
        return ranked_moves(whole_turn_values(question), question)
    return ranked_moves(turn_values(question, game_objective(question)), question)


def has_perfect_play(rules_by_seat: tuple[Rules, ...]) -> bool:
    """Whether those values are exact, and no estimate."""
    return spends_charges(rules_by_seat) or is_exact(tuple(map(without_charges, rules_by_seat)))


def best_of(values: Sequence[float]) -> int:
    """The place of the best value. The first of equals wins, as in the solver."""
    top = max(values)
    good = top - TIE * abs(top)
    return next(place for place, value in enumerate(values) if value >= good)


@dataclass(frozen=True)
class _QuickWin(PlayToWin):
    def choose(self, question: Question, rng: Random) -> Option:
        if _quick_table(question.rules_by_seat) is None:
            return super().choose(question, rng)
        moves = question.options()
        return moves[best_of(move_values(question, moves))]


def for_many_games(strategy: Strategy) -> Strategy:
    """The same strategy. For `win`, one that needs the compiler and is ten times quicker."""
    return _QuickWin() if type(strategy) is PlayToWin else strategy
