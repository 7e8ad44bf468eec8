"""The playbook of each kind of strategy, at one seat of a game."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from farkle.analysis.strategy.asking import Asker
from farkle.analysis.strategy.best_playbook import best_playbook
from farkle.analysis.strategy.builtin import (
    AtRandom,
    Endgame,
    Habit,
    PlayToWin,
    Strategy,
    exact_policy,
    habit_policy,
    steps_to_target,
)
from farkle.analysis.strategy.custom import Custom
from farkle.analysis.strategy.playbook import Playbook, Results
from farkle.analysis.strategy.win_card import ByWinCard, check_opponents
from farkle.analysis.strategy.win_card_playbook import card_playbook
from farkle.analysis.study.winning.finding import win_card
from farkle.arrays import Floats
from farkle.game.endings import ending_of
from farkle.game.situation import Situation
from farkle.rules import Rules, Standing
from farkle.rules.scopes import OWN_SCOPES, Support
from farkle.solver.costs import Cost, numpy_seconds, require
from farkle.solver.endings import ONE_TURN_EACH, finish_of
from farkle.solver.kernels.results import results_with_goals
from farkle.solver.support import STANDING_KEYS, require_support
from farkle.solver.tables.endgame import bank_chance
from farkle.solver.tables.standing_index import score_unit, standing_index
from farkle.solver.tables.two_table import solve_game
from farkle.solver.turn.graph import turn_graph
from farkle.solver.turn.policy import play_out
from farkle.solver.workers import Workers

PLAYBOOKS = Support(OWN_SCOPES, STANDING_KEYS, ONE_TURN_EACH)
"""The rules under which a game needs no more than each turn's result."""
_PLAYBOOKS_BEYOND_TWO = replace(PLAYBOOKS, keys=set(STANDING_KEYS) - {"out_throws"})
"""The compiled simulator cannot go on without a player who is out."""


def has_playbook(strategy: Strategy, rules: Rules, players: int) -> bool:
    """Whether a strategy's turns can be tabulated under these rules, without a user's code."""
    support = PLAYBOOKS if players <= 2 else _PLAYBOOKS_BEYOND_TWO
    if support.unsupported(rules):
        return False
    return isinstance(strategy, Habit | AtRandom | ByWinCard) or (
        isinstance(strategy, PlayToWin) and players == 2
    )


class Tabulator:
    """Builds the playbooks for one order of play."""

    def __init__(self, rules_by_seat: tuple[Rules, ...], seat: int, workers: Workers) -> None:
        self.rules_by_seat = rules_by_seat
        self.seat = seat
        self.workers = workers
        self.rules = rules = rules_by_seat[seat]
        require_support(PLAYBOOKS, rules, "A table of a strategy's turns")
        self.standings = standing_index(rules, score_unit(*rules_by_seat))
        self.stretch = turn_graph(rules).unit // self.standings.unit
        self.opponents = (Standing(),) * (len(rules_by_seat) - 1)
        self.chase_length = 1
        if self.opponents:
            self.chase_length = finish_of(rules).chases((self.standings.graph,), 0).shape[1]
        if rules.exact_target:
            bank_chance([self.standings])

    def _identity(self, strategy: Strategy) -> tuple[object, ...]:
        to_come = ending_of(self.rules).chasers(len(self.rules_by_seat), self.seat)
        rivals = frozenset(self.rules_by_seat) if isinstance(strategy, PlayToWin) else None
        return (
            strategy,
            self.rules,
            bool(to_come),
            rivals,
            isinstance(strategy, Custom) and self.seat,
        )

    def playbook(self, strategy: Strategy, known: dict[object, Playbook]) -> Playbook:
        """The strategy's playbook here, shared through `known` with seats that have the same."""
        if (identity := self._identity(strategy)) not in known:
            known[identity] = self._build(strategy)
        return known[identity]

    def _build(self, strategy: Strategy) -> Playbook:
        if isinstance(strategy, PlayToWin):
            table = solve_game(*self.rules_by_seat)
            return best_playbook(table, self.seat, self.workers, self.chase_length)
        if isinstance(strategy, ByWinCard):
            check_opponents(len(self.opponents))
            card = win_card(self.rules, strategy.length)
            to_come = ending_of(self.rules).chasers(len(self.rules_by_seat), self.seat)
            return card_playbook(card, self.standings, to_come > 0, self.chase_length)
        results = Results(self.rules, stretch=self.stretch)
        if isinstance(strategy, Custom):
            asker = Asker(strategy, self.rules_by_seat, self.seat, results)
            rows = asker.rows(self.standings)
            last_turns = asker.last_turns(self.standings)
            book = results.playbook(rows, asker.chases(self.standings, self.chase_length))
            return replace(book, last_turns=last_turns)
        if isinstance(strategy, Habit) and not self.rules.exact_target:
            return results.playbook(*self._habit(strategy, results))
        assert isinstance(strategy, Habit | AtRandom)
        return results.playbook(*self._turn_by_turn(strategy, results))

    def _turn_by_turn(
        self, strategy: Habit | AtRandom, results: Results
    ) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        rules, graph = self.rules, turn_graph(self.rules)
        if rules.exact_target:  # Each score has a turn of its own.
            rows = (self.standings.count + 2 * self.chase_length) * self.standings.score_count / 2
            require(
                Cost(seconds=3 * numpy_seconds(graph, rows)), f"Following {strategy.name}", graph
            )

        @cache
        def row(me: Standing, chasing: bool) -> int:
            if isinstance(strategy, Habit):
                policy = exact_policy(strategy, rules, me, chasing)
            elif chasing or me.streak or (me.score and not rules.exact_target):
                return row(Standing(me.score if rules.exact_target else 0, 0, me.opened), False)
            else:
                policy = strategy.policy(rules, me)
            limit = steps_to_target(rules, me) if rules.exact_target else None
            return results.add_outcome(play_out(graph, policy, limit))

        chases = self._no_chases()
        for opened, behind in np.ndindex(chases.shape) if self.chase_length > 1 else ():
            if behind or not rules.exact_target:
                score = rules.target - behind * self.standings.unit
                chases[opened, behind] = row(Standing(score, 0, bool(opened) or score > 0), True)
        return np.array([[row(me, False)] for me in self.standings.all], dtype=np.int32), chases

    def _no_chases(self) -> NDArray[np.int32]:
        return np.zeros((2, self.chase_length), dtype=np.int32)

    def _habit(self, habit: Habit, results: Results) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        rules, unit = self.rules, self.standings.unit
        rows, chases = np.zeros((self.standings.count, 1), dtype=np.int32), self._no_chases()
        alike: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for index, standing in enumerate(self.standings.all):
            alike[standing.streak, standing.opened].append(index)
        for (streak, opened), members in alike.items():
            situations = (
                Situation(self.standings.all[n], self.opponents, self.seat) for n in members
            )
            goals = [goal for s in situations if (goal := Endgame.of(rules, s).goal) is not None]
            if goals:
                rows[members, 0] = results.add(*self._with_goals(habit, streak, opened, goals))
            else:
                policy = habit_policy(habit, rules, streak, opened)
                rows[members] = results.add_outcome(play_out(turn_graph(rules), policy))
            if streak == 0 and self.chase_length > 1:
                leads = [behind * unit + 1 for behind in range(self.chase_length)]
                chases[int(opened)] = results.add(*self._with_goals(habit, 0, opened, leads, True))
        return rows, chases

    def _with_goals(
        self, habit: Habit, streak: int, opened: bool, goals: list[int], chasing: bool = False
    ) -> tuple[Floats, Floats]:
        graph, least = turn_graph(self.rules), self.rules.least_bank(opened)
        steps = np.array([graph.steps_to_reach(max(goal, least)) for goal in goals])
        # A forced roll can carry a turn past its goal; past a few, the rest is beneath notice.
        rows = int(steps.max()) + (0 if graph.can_bank.all() else 4 * graph.longest_step)
        choices = list(map(habit_policy(habit, self.rules, streak, opened), range(rows)))
        bankable = np.where(graph.can_bank[graph.keep_next], graph.keep_steps, -1)
        out = np.zeros((len(goals), rows + graph.longest_step))
        thrown = np.zeros((len(goals), len(graph.hands)))
        results_with_goals(
            (graph.throw_hand, graph.throw_chance, np.maximum.reduceat(bankable, graph.first_keep)),
            (graph.keep_steps, graph.keep_next),
            np.array([choice.keeps for choice in choices]),
            np.array([choice.banks & (not chasing) for choice in choices]),
            steps,
            out,
            thrown,
        )
        return out, thrown @ graph.fate_chance[:, 1:]
