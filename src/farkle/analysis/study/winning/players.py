"""How a card's player and a perfect one play any turns, whatever those turns come to pay."""

from dataclasses import dataclass

import numpy as np

from farkle.analysis.study.winning.card import FAR, WinCard, card_rows
from farkle.analysis.study.winning.plans import Starts, chase_plans, planned_graph, turn_plans
from farkle.arrays import Bools, Floats, Ints
from farkle.solver.kernels.linked import LinkedTurns
from farkle.solver.kernels.planned_turns import (
    FIRST_ROW,
    KEEP_LIST,
    PAST_FROM,
    PER_ROW,
    planned_rolls,
)
from farkle.solver.tables.last_round import Chases, LastRound
from farkle.solver.tables.linked_table import LinkedTable
from farkle.solver.tables.seating import Seating
from farkle.solver.tables.two_table import WinTable
from farkle.solver.tables.ways import GuidedWay, Way
from farkle.solver.tables.working_table import WorkingTable
from farkle.solver.turn.graph import TurnGraph
from farkle.solver.workers import Workers


class PerfectPlayer:
    def __init__(self, table: WinTable, seat: int, workers: Workers) -> None:
        self._seat, self._side, self._workers = seat, table.seating.side_of(seat), workers
        self._graph = table.seating.graph(seat)
        self._last_round = LastRound.of(table)
        self._table = table.links and LinkedTable(
            WorkingTable(table.seating, table.chances, table.chases), table.links
        )

    def turns(self, table: LinkedTable, mover: Ints, other: Ints) -> Way:
        assert self._table
        guide = self._table.turns(self._side, mover, other, table.horizon(self._seat, mover, other))
        turns = table.turns(self._seat, mover, other, guide.horizon)
        return self._guided(guide, self._table.working.bust(self._side, mover, other), turns)

    def chases(self, turns: LinkedTurns, chases: Chases) -> Way:
        return self._guided(*self._last_round.turns(self._seat, chases), turns)

    def _guided(self, guide: LinkedTurns, bust: Floats, turns: LinkedTurns) -> Way:
        return GuidedWay(Way(self._graph, guide, self._workers), bust, turns)


@dataclass(frozen=True)
class CardPlayer:
    card: WinCard
    seating: Seating
    seat: int
    workers: Workers

    def turns(self, table: LinkedTable, mover: Ints, other: Ints) -> Way:
        standings = self.seating.standings[self.seat]
        is_chased = np.full(len(mover), self.seating.chasers(self.seat) > 0)
        starts = Starts.of(standings, mover, other, is_chased)
        plans = turn_plans(self.card, standings.graph, starts)
        last_tip = max(len(planned_graph(standings.graph, t).keeps) for t in self.card.keep_lists)
        last_line = plans[:, FIRST_ROW + PAST_FROM :: PER_ROW].max(axis=1, initial=last_tip)
        most_banked = standings.score[other] - standings.low
        return self._planned(table.turns(self.seat, mover, other, last_line), plans, most_banked)

    def chases(self, turns: LinkedTurns, chases: Chases) -> Way:
        graph = self.seating.graph(self.seat)
        least = np.full_like(chases.behind, graph.rules.least_bank(chases.opened))
        behind = chases.behind * graph.unit
        plans = chase_plans(self.card, graph, behind, least, chases.is_chased_back)
        return self._planned(turns, plans, turns.horizon)

    def _planned(self, turns: LinkedTurns, plans: Ints, most_banked: Ints) -> Way:
        graph = self.seating.graph(self.seat)
        stake = graph.rules.high_stakes // graph.unit
        offered = np.maximum(most_banked, stake) * graph.rules.piggyback
        return _PlannedWay(graph, turns, self.workers, self.card, plans, offered)


class _PlannedWay(Way):
    def __init__(
        self,
        graph: TurnGraph,
        turns: LinkedTurns,
        workers: Workers,
        card: WinCard,
        plans: Ints,
        offered: Ints,
    ) -> None:
        super().__init__(graph, turns, workers)
        self._card, self._plans, self._offered = card, plans, offered

    def solve(self, bust: Floats, chosen: Ints) -> None:
        plans, turns, graph = self._plans, self.turns, self.graph
        arguments = plans, turns, graph.farkle_chance, self._offered

        def solve_share(worker: int, workers: int) -> None:
            share = chosen[worker::workers]
            for keep_list, tips in enumerate(self._card.keep_lists):
                alike = share[plans[share, KEEP_LIST] == keep_list]
                planned_rolls(planned_graph(graph, tips), *arguments, alike, bust, self.rolls)

        self.workers.share(len(chosen), solve_share)

    def takes(self, turn: Ints, steps: Ints) -> Bools:
        least = np.array([*self._card.take_from, FAR]).take(card_rows(self.graph)[1], mode="wrap")
        return np.asarray(steps[:, None] * self.graph.unit >= least)
