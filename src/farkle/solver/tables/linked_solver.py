"""The sweep of `two_solver`, for the rules of `links`: a turn also changes the other player's."""

from collections.abc import Callable, Mapping
from functools import cache, partial

import numpy as np

from farkle.arrays import Bools, Floats, Ints, aligned
from farkle.solver.cache import Arrays
from farkle.solver.kernels.batches import blocks
from farkle.solver.kernels.layout import LANES
from farkle.solver.kernels.linked import AS_BUST, LinkedTurns, linked_rolls
from farkle.solver.kernels.packed_graph import pack_graph
from farkle.solver.platform import Workers
from farkle.solver.tables.endgame import reach_chances
from farkle.solver.tables.links import CERTAIN, Links, offers_shape
from farkle.solver.tables.two_solver import EXTRAPOLATE, FixedPlayer, Sweeper
from farkle.solver.tables.working_table import WorkingTable

CUT_ERROR = 1e-10
"""The most that ending a turn at its horizon may change its value."""
SECANT_PASSES = 24
MAX_PASSES = 2000


def _with_values(job: Callable[..., None], size: int, *share: int) -> None:
    job(aligned(size), *share)


class LinkedSweeper(Sweeper):
    def __init__(
        self,
        working: WorkingTable,
        workers: Workers,
        fixed: Mapping[int, FixedPlayer],
        tolerance: float,
    ) -> None:
        super().__init__(working, workers, fixed, tolerance)
        seating = working.seating
        offers = np.zeros(offers_shape(seating), dtype=np.uint32)
        self._links = Links(seating, working.chances, working.chases, offers)
        self._packed = [pack_graph(seating.graph(side)) for side in seating.sides]
        self._level_offsets = [p.offsets % (len(p.can_bank) * LANES) for p in self._packed]
        self._slopes = np.full(working.chances.shape, 0.3, dtype=np.float32)
        self._level_from = cache(self._levels_off)

    def kept(self) -> Arrays:
        return {"offers": self._links.offers}

    def solve_stage(self, mover: Ints, other: Ints) -> float:
        working = self.working
        sides = working.seating.sides
        turns = [self._turns(side, mover, other) for side in sides]
        rolls: list[Floats] = [np.empty(len(one.bank)) for one in turns]
        solve = partial(self._solve, turns, rolls)
        if working.seating.rules.has_streak_penalty:  # A farkle leaves the stage.
            bust = np.array([working.bust(side, mover, other) for side in sides])
            chances = solve(bust, np.ones(bust.shape, dtype=bool))
            residual = 0.0
        else:
            chances, residual = self._settle_mirrors(solve, mover, other)
        if working.seating.rules.loses_points:
            residual = max(residual, abs(chances - working.chances[:, mover, other]).max())
        for side in sides:
            working.record(side, mover, other, chances[side])
            if working.seating.rules.piggyback:
                self._record_offers(side, mover, other, turns[side], rolls[side])
        return float(residual)

    def _solve(
        self, turns: list[LinkedTurns], rolls: list[Floats], bust: Floats, wanted: Bools
    ) -> Floats:
        """Each turn's value by [side, turn], solved afresh at these busts where it is wanted."""
        for side, packed in enumerate(self._packed):
            chosen = np.flatnonzero(wanted[side])
            arguments = packed, self._level_offsets[side], turns[side], chosen, bust[side]
            size = (turns[side].rows + packed.longest_step + 1) * len(packed.can_bank) * LANES
            job = partial(_with_values, partial(linked_rolls, *arguments, rolls[side]), size)
            self.workers.share(blocks(len(chosen)), job)
            self.passes += blocks(len(chosen))
        starts = zip(rolls, self._packed, strict=True)
        return np.array([one.reshape(bust.shape[1], -1)[:, p.start] for one, p in starts])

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
        guess, slope = self._first_lines(mover, other)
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
        self._slopes[:, mover, other] = slope
        return guess, float(abs(run).max())

    def _first_lines(self, mover: Ints, other: Ints) -> tuple[Floats, Floats]:
        """A guess at the chances and their slopes: the last sweep's, or those further on."""
        chances, standings = self.working.chances, self.working.standings
        if self.changes:
            return chances[:, mover, other], self._slopes[:, mover, other].astype(float)
        further = standings.score - standings.low + np.arange(1, 4)[:, None]
        mine, theirs = (
            further.clip(0, standings.score_count - 1)[:, who] for who in (mover, other)
        )
        guess = (EXTRAPOLATE @ chances[:, mine, theirs]).clip(0, 1)
        return guess, self._slopes[:, mine[0], theirs[0]].astype(float)

    def _turns(self, side: int, mover: Ints, other: Ints) -> LinkedTurns:
        seating, standings = self.working.seating, self.working.standings
        rules = seating.rules
        to_go = standings.goal - standings.score[mover]
        horizon = np.maximum(to_go + rules.exact_target, standings.least_bank[mover])
        if rules.welfare:
            horizon = np.maximum(horizon, standings.goal - standings.score[other])
        elif seating.chasers(side) and not rules.exact_target:
            ahead = standings.score[mover] - standings.score[other]
            cases = zip(standings.opened[other].tolist(), ahead.tolist(), strict=True)
            horizon = np.maximum(horizon, [self._level_from(side, *case) for case in cases])
        rows = int(horizon.max()) + 1
        limit = to_go if rules.exact_target else np.full_like(to_go, rows)
        bank = self._links.banks(side, mover, other, rows)
        if rules.exact_target:
            passing = np.full(bank.shape[:2], AS_BUST)
            if rules.welfare:
                paid, is_given = self._links.gifts(side, mover, other, rows)
                np.copyto(passing, paid, where=is_given)
            np.copyto(bank, passing[..., None], where=(np.arange(rows) > limit[:, None])[..., None])
        fate_values = self.working.turns(side, mover, other).fate_values
        from_fates = np.zeros_like(bank[:, 0]) + fate_values @ self._packed[side].fate_chance.T
        least = standings.least_bank[mover]
        return LinkedTurns(bank.ravel(), rows, least, limit, horizon, from_fates.ravel())

    def _levels_off(self, side: int, opened: int, ahead: int) -> int:
        """The total past which a chaser is no better held off, or too seldom to matter."""
        links, standings = self._links, self.working.standings
        steps = np.arange(standings.score_count + links.chases.shape[2] + links.stake)
        reply = links.seating.next_side(side)
        chased = links.chased(reply, np.full_like(steps, opened), np.array(ahead), steps)
        highest_offer = links.stake or standings.score_count
        reach = reach_chances(standings.graph).take(steps - highest_offer, mode="clip")
        matters = (chased - chased[-1]).max(axis=1) * reach > CUT_ERROR
        return int(np.flatnonzero(matters).max(initial=0)) + 1

    def _record_offers(
        self, side: int, mover: Ints, other: Ints, turns: LinkedTurns, rolls: Floats
    ) -> None:
        """Keep what the mover would make of each bank by which the other can have come here."""
        links, standings = self._links, self.working.standings
        hands = links.offers.shape[3]
        offered = (other < standings.score_count) & links.may_take(standings.opened[mover])
        counts = np.where(offered, 1 if links.stake else other + 1, 0)
        turn = np.arange(len(mover)).repeat(counts)
        steps = np.arange(len(turn)) - (counts.cumsum() - counts)[turn] + links.stake
        row = turn * turns.rows + np.minimum(steps, turns.horizon[turn])
        values = rolls.reshape(-1, hands).take(row, axis=0)
        if links.seating.rules.exact_target:
            values[steps >= turns.limit[turn]] = 0.0
        values *= CERTAIN
        at = mover[turn] * links.offers.shape[2] + links.slot(other[turn], steps)
        links.offers[side].reshape(-1, hands)[at] = np.rint(values, out=values)
