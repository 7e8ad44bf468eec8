"""A two-player table with its offers, laid out as turns for the kernel of `links`."""

from functools import cache

import numpy as np

from farkle.arrays import Floats, Ints
from farkle.solver.kernels.linked import AS_BUST, LinkedTurns
from farkle.solver.tables.endgame import reach_chances
from farkle.solver.tables.links import CERTAIN, Links
from farkle.solver.tables.ways import Way
from farkle.solver.tables.working_table import WorkingTable

CUT_ERROR = 1e-10
"""The most that ending a turn at its horizon may change its value."""


def offer_values(way: Way, turn: Ints, steps: Ints) -> Floats:
    """By [case, hand]: what each offer is worth if it is taken, which is above 0; or else 0."""
    values = way.rolls_at(turn, steps).clip(1 / CERTAIN, 1)
    values *= way.takes(turn, steps)
    if way.graph.rules.exact_target:
        values[steps >= way.turns.limit[turn]] = 0.0
    return values


class LinkedTable:
    def __init__(self, working: WorkingTable, links: Links) -> None:
        self.working, self.links = working, links
        self._level_from = cache(self._levels_off)

    def horizon(self, side: int, mover: Ints, other: Ints) -> Ints:
        """By turn: the steps from which its payoffs no longer change."""
        seating, standings = self.working.seating, self.working.standings
        rules = seating.rules
        to_go = standings.goal - standings.score[mover]
        horizon: Ints = np.maximum(to_go + rules.exact_target, standings.least_bank[mover])
        if rules.welfare:
            return np.maximum(horizon, standings.goal - standings.score[other])
        if seating.chasers(side) and not rules.exact_target:
            ahead = standings.score[mover] - standings.score[other]
            cases = zip(standings.opened[other].tolist(), ahead.tolist(), strict=True)
            return np.maximum(horizon, [self._level_from(side, *case) for case in cases])
        return horizon

    def turns(self, side: int, mover: Ints, other: Ints, at_least: Ints | int = 0) -> LinkedTurns:
        """The turns of these positions, with horizons of `at_least` so many steps."""
        horizon = np.maximum(self.horizon(side, mover, other), at_least)
        standings, rules = self.working.standings, self.working.seating.rules
        to_go = standings.goal - standings.score[mover]
        rows = int(horizon.max()) + 1
        limit = to_go if rules.exact_target else np.full_like(to_go, rows)
        bank = self.links.banks(side, mover, other, rows)
        if rules.exact_target:
            passing = np.full(bank.shape[:2], AS_BUST)
            if rules.welfare:
                paid, is_given = self.links.gifts(side, mover, other, rows)
                np.copyto(passing, paid, where=is_given)
            np.copyto(bank, passing[..., None], where=(np.arange(rows) > limit[:, None])[..., None])
        fate_values = self.working.turns(side, mover, other).fate_values
        fate_chances = self.working.packed_graphs[side].fate_chance
        from_fates = np.zeros_like(bank[:, 0]) + fate_values @ fate_chances.T
        least = standings.least_bank[mover]
        return LinkedTurns(bank.ravel(), rows, least, limit, horizon, from_fates.ravel())

    def _levels_off(self, side: int, opened: int, ahead: int) -> int:
        """The total past which a chaser is no better held off, or too seldom to matter."""
        links, standings = self.links, self.working.standings
        steps = np.arange(standings.score_count + links.chases.shape[2] + links.stake)
        reply = links.seating.next_side(side)
        chased = links.chased(reply, np.full_like(steps, opened), np.array(ahead), steps)
        highest_offer = links.stake or standings.score_count
        reach = reach_chances(standings.graph).take(steps - highest_offer, mode="clip")
        matters = abs(chased - chased[-1]).max(axis=1) * reach > CUT_ERROR
        return int(np.flatnonzero(matters).max(initial=0)) + 1

    def record_offers(self, side: int, mover: Ints, other: Ints, way: Way) -> None:
        """Keep what the mover would make of each bank by which the other can have come here."""
        links, standings = self.links, self.working.standings
        offered = (other < standings.score_count) & links.may_take(standings.opened[mover])
        counts = np.where(offered, 1 if links.stake else other + 1, 0)
        turn = np.arange(len(mover)).repeat(counts)
        steps = np.arange(len(turn)) - (counts.cumsum() - counts)[turn] + links.stake
        values = offer_values(way, turn, steps)
        values *= CERTAIN
        at = mover[turn] * links.offers.shape[2] + links.slot(other[turn], steps)
        links.offers[side].reshape(-1, values.shape[1])[at] = np.rint(values, out=values)
