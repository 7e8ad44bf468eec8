"""Between the sweeps of a game with penalties: an estimate of the error that is left.

A penalty leads back to a position that the sweep has yet to solve, so it reads a stale chance.
How far that chance then moves is known. With the play held fixed, the effect of those moves on
every other chance is linear, and costs a small part of a sweep to follow. Only sweeps decide when
the table is solved, so a poor estimate costs time and no accuracy.
"""

import numpy as np

from farkle.arrays import Floats, Ints
from farkle.rules.model import OUT, WIN
from farkle.solver.kernels.batches import blocks, turn_results
from farkle.solver.kernels.layout import LANES
from farkle.solver.kernels.spreading import Transitions, spread_errors
from farkle.solver.tables.working_table import Stage, WorkingTable
from farkle.solver.workers import Workers

SAMPLES = 24
"""How many of the opponent's scores stand for them all."""
_SPREAD_OF_GAPS = 32
"""The widest gap between them, against the narrowest."""
RARE_BANKS = 0.005
"""The highest banks, up to this share, count as the next highest."""
SETTLED = 0.01
"""Errors are spread until the next change would be this share of the first."""
MAX_SPREADS = 40


def _sample_scores(count: int) -> Ints:
    """Closest near the target, where the opponent's score changes play most."""
    to_go = np.geomspace(1, _SPREAD_OF_GAPS, SAMPLES) - 1
    return np.unique(np.rint((count - 1) * (1 - to_go / to_go[-1])).astype(np.intp))


class Corrector:
    def __init__(self, working: WorkingTable, stages: list[Stage], workers: Workers) -> None:
        self._working, self._workers = working, workers
        standings = working.standings
        self._order = np.concatenate([np.column_stack(s[:2]).astype(np.uint32) for s in stages])
        column = standings.score - standings.low
        others = _sample_scores(standings.score_count)
        samples = len(others)
        by_steps = self._results(0, others[samples // 2])[0].sum(axis=0)
        usual = np.searchsorted(by_steps.cumsum(), by_steps.sum() * (1 - RARE_BANKS))
        self._width = width = blocks(int(usual) + 1) * LANES

        shape = len(working.chances), standings.count, samples
        banked, lost = np.zeros((*shape, width)), np.empty((*shape, len(standings.graph.fates)))
        for side, sample in np.ndindex(shape[0], samples):
            banks, lost[side, :, sample] = self._results(side, others[sample])
            banked[side, :, sample, : banks.shape[1]] = banks[:, :width]
            banked[side, :, sample, -1] += banks[:, width:].sum(axis=1)
        after = np.column_stack([standings.after_farkle, standings.after_fates])
        is_stale = standings.progress[after] <= standings.progress[:, None]
        is_stale[:, 0] &= standings.rules.has_streak_penalty  # Or else mirrors are solved together.
        nearest = abs(column[:, None] - others).argmin(axis=1)
        self._turns = Transitions(
            banked.ravel(), lost, nearest, column, standings.score_count, after, is_stale
        )

    def _results(self, side: int, opponent: Ints) -> tuple[Floats, Floats]:
        """By mover: the chance to bank each number of steps, and to play on after each fate."""
        working = self._working
        mover: Ints = np.arange(working.standings.count)
        other = np.full_like(mover, opponent)
        turns, bust = working.turns(side, mover, other), working.bust(side, mover, other)
        banked, fates = turn_results(working.packed_graphs[side], turns, bust, self._workers)
        lost = np.column_stack([1 - banked.sum(axis=1) - fates.sum(axis=1), fates])
        return banked, lost * [fate not in (WIN, OUT) for fate in working.standings.graph.fates]

    def correct(self, moved: Floats) -> None:
        """Improve the table, given how far the last sweep `moved` each chance."""
        chances, turns = self._working.chances, self._turns
        errors = np.zeros_like(chances)
        paid = np.zeros(chances[..., 0].size * (turns.scores + self._width))
        first = last = spread_errors(turns, self._order, moved, errors, paid)
        for _ in range(MAX_SPREADS):
            before, last = last, spread_errors(turns, self._order, moved, errors, paid)
            if last * last <= SETTLED * first * before:
                break
        chances += errors
        chances.clip(0, 1, out=chances)
        self._working.refresh()
