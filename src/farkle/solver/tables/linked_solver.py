"""The sweep of `two_solver`, for the rules of `links`: a turn also changes the other player's."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from farkle.arrays import Bools, Floats, Ints
from farkle.solver.cache import Arrays
from farkle.solver.kernels.batches import blocks
from farkle.solver.tables.linked_table import LinkedTable
from farkle.solver.tables.links import Links, offers_shape
from farkle.solver.tables.two_solver import FixedPlayer, Sweeper
from farkle.solver.tables.ways import Way
from farkle.solver.tables.working_table import WorkingTable
from farkle.solver.workers import Workers

SECANT_PASSES = 24
MAX_PASSES = 2000

ChooseWay = Callable[[int, LinkedTable, Ints, Ints], Way]
"""How a side plays some turns of a table, given the standings of their movers and of the others."""


class LinkedSweeper(Sweeper):
    """Both sides play to win, unless `way` says how they play, and `links` what they take."""

    def __init__(
        self,
        working: WorkingTable,
        workers: Workers,
        fixed: Mapping[int, FixedPlayer],
        tolerance: float,
        way: ChooseWay | None = None,
        links: Callable[..., Links] = Links,
    ) -> None:
        super().__init__(working, workers, fixed, tolerance)
        seating = working.seating
        offers = np.zeros(offers_shape(seating), dtype=np.uint32)
        self._table = LinkedTable(working, links(seating, working.chances, working.chases, offers))
        self._way = way or self._best_way

    def _best_way(self, side: int, table: LinkedTable, mover: Ints, other: Ints) -> Way:
        return Way(self.working.seating.graph(side), table.turns(side, mover, other), self.workers)

    def kept(self) -> Arrays:
        return {"offers": self._table.links.offers}

    def solve_stage(self, mover: Ints, other: Ints) -> float:
        working, table = self.working, self._table
        sides = working.seating.sides
        ways = [self._way(side, table, mover, other) for side in sides]
        solve = partial(self._solve, ways)
        if working.seating.rules.has_streak_penalty:  # A farkle leaves the stage.
            bust = np.array([working.bust(side, mover, other) for side in sides])
            chances = solve(bust, np.ones(bust.shape, dtype=bool))
            residual = 0.0
        else:
            chances, residual = self._settle_mirrors(solve, mover, other)
        for side in sides:
            working.record(side, mover, other, chances[side])
            if working.seating.rules.piggyback:
                table.record_offers(side, mover, other, ways[side])
        return float(residual)

    def _solve(self, ways: list[Way], bust: Floats, wanted: Bools) -> Floats:
        """Each turn's value by [side, turn], solved afresh at these busts where it is wanted."""
        for side, way in enumerate(ways):
            chosen = np.flatnonzero(wanted[side])
            way.solve(bust[side], chosen)
            self.passes += blocks(len(chosen))
        return np.array([way.chances() for way in ways])

    def _settle_mirrors(
        self, solve: Callable[[Floats, Bools], Floats], mover: Ints, other: Ints
    ) -> tuple[Floats, float]:
        """Secant steps on each position and its mirror image, as in `kernels/pairs.py`."""
        seating, count = self.working.seating, self.working.standings.count
        codes = mover * count + other
        by_code = codes.argsort()
        mirror = np.ix_(
            np.array([seating.next_side(side) for side in seating.sides]),
            by_code[np.searchsorted(codes[by_code], other * count + mover)],
        )
        guess, slope = np.stack([self.guessed_line(s, mover, other) for s in seating.sides], axis=1)
        bust = 1 - guess[mirror]
        value = solve(bust, np.ones(bust.shape, dtype=bool))
        for attempt in range(MAX_PASSES):
            height = value + slope * (1 - bust)
            guess = ((height - slope * height[mirror]) / (1 - slope * slope[mirror])).clip(0, 1)
            run = 1 - guess[mirror] - bust
            if not (moves := abs(run) > self.near).any():
                break
            bust = np.where(moves, bust + run, bust)
            before, value = value, solve(bust, moves)
            slope[moves] = ((value - before)[moves] / run[moves]).clip(0, 1 - 1e-6)
            if attempt >= SECANT_PASSES:  # Plain iteration is slow, but sure.
                slope[moves] = 0.0
        self.slopes[:, mover, other] = slope
        return guess, float(abs(run).max())
