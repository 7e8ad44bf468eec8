"""The last round between two given players, with the further chases of last licks or a playoff."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from farkle.arrays import Floats, Ints
from farkle.errors import UnsolvableError
from farkle.solver.costs import Cost, require
from farkle.solver.kernels.linked import AS_BUST, LinkedTurns
from farkle.solver.tables.endgame import fate_payoffs
from farkle.solver.tables.further_chases import MAX_EXCHANGES
from farkle.solver.tables.linked_table import offer_values
from farkle.solver.tables.links import Links
from farkle.solver.tables.seating import Seating
from farkle.solver.tables.two_table import WinTable
from farkle.solver.tables.ways import Way

SETTLED = 1e-9
_BATCH = 64
_USUAL_EXCHANGES = 10


class Chases(NamedTuple):
    """Some turns of the last round."""

    opened: bool
    behind: Ints
    is_chased_back: bool
    """Whether the other player then has a turn: in last licks, or after the first of a playoff."""


@dataclass
class LastRound:
    """What the turns of a last round are worth. Sides are seats."""

    seating: Seating
    chances: Floats
    """By [side, opened, steps behind]."""
    ties: list[float]
    """By side: what it gets for ending level."""

    @classmethod
    def of(cls, table: WinTable) -> "LastRound":
        """Under perfect play."""
        seating = table.seating
        chances = table.chases[[seating.side_of(seat) for seat in (0, 1)]]
        return cls(seating, chances, [seating.finish.tie(seating.graphs, seat) for seat in (0, 1)])

    def turns(self, side: int, chases: Chases) -> tuple[LinkedTurns, Floats]:
        """The payoffs of the chases, and of a farkle in each."""
        graph, rules, behind = self.seating.graph(side), self.seating.players[side], chases.behind
        from_level = np.array([self.ties[side], 1.0])
        if chases.is_chased_back:
            from_level = 1 - self.chances[1 - side, 1]
            from_level[0] *= rules.tie_rule == "playoff"
        least = np.full_like(behind, graph.steps_to_reach(rules.least_bank(chases.opened)))
        horizon = np.maximum(behind + len(from_level) - 1, least)
        rows = int(horizon.max()) + 1
        leads = np.arange(rows) - behind[:, None]
        bank = np.append(0.0, from_level).take(leads + 1, mode="clip")
        if rules.exact_target:
            bank[leads > 0] = AS_BUST
        limit = behind if rules.exact_target else np.full_like(behind, rows)
        bust = np.where(behind, 0.0, from_level[0])
        from_fates = fate_payoffs(graph, bust[:, None], 1.0, 0.0) @ graph.fate_chance[:, 1:].T
        by_hand = bank.repeat(len(graph.hands))
        return LinkedTurns(by_hand, rows, least, limit, horizon, from_fates.ravel()), bust


ChooseChase = Callable[[int, LinkedTurns, Chases], Way]
"""How a side plays some turns of the last round."""


def play_last_round(table: WinTable, way: ChooseChase) -> tuple[Floats, Floats]:
    """The chasers' chances by [side, opened, steps behind]; and, with piggyback, the
    `offer_values` of each by [steps on offer, hand]."""
    found, rules = LastRound.of(table), table.seating.rules
    graph, length = table.seating.graph(0), found.chances.shape[2]
    has_further = rules.ending == "last_licks" or rules.tie_rule == "playoff"
    shape = (2, 2, length, (length + 1) * rules.piggyback, len(graph.hands))
    passes = 2 + _USUAL_EXCHANGES * has_further
    seconds = passes * length**2 * len(graph.throws) * 4e-9
    require(Cost(8 * np.prod(shape, dtype=float), seconds), "Following the last round", graph)
    offers = np.zeros(shape)
    if not table.seating.ending.has_last_round:
        return found.chances, offers

    def solved(side: int, chases: Chases) -> Way:
        turns, bust = found.turns(side, chases)
        played = way(side, turns, chases)
        played.solve(bust, played.every_turn)
        return played

    def exchange(opened: bool) -> None:
        for side in 0, 1:
            for behind in _batches(length):
                played = solved(side, Chases(opened, behind, rules.ending == "last_licks"))
                found.chances[side, int(opened), behind] = played.chances()
                turn, steps = np.indices((len(behind), shape[3])).reshape(2, -1)
                taken = offer_values(played, turn, steps)
                offers[side, int(opened), behind] = taken.reshape(len(behind), *shape[3:])
        if rules.tie_rule == "playoff":
            (first,) = solved(0, Chases(True, np.zeros(1, dtype=np.intp), True)).chances()
            found.ties = [first, 1 - first]

    for _ in range(MAX_EXCHANGES):
        before = found.chances.copy()
        exchange(opened=True)
        if not has_further or abs(found.chances - before).max() <= SETTLED:
            exchange(opened=False)
            return found.chances, offers
    raise UnsolvableError("Between these players, the last round hardly ever ends.", field="ending")


def _batches(length: int) -> Iterator[Ints]:
    for first in range(0, length, _BATCH):
        yield np.arange(first, min(first + _BATCH, length))


@dataclass(frozen=True)
class GivenLinks(Links):
    """Between given players, who may take an offer that is worse than starting afresh.

    An offer that is declined is held as 0.
    """

    chase_offers: Floats
    """As `play_last_round` gives them."""

    def _taken_in_chase(self, side: int, opened: Ints, leads: Ints, to_go: Ints) -> Floats:
        length = self.chases.shape[2]
        behind = leads.clip(0, length - 1)
        return np.asarray(self.chase_offers[side, opened, behind, (behind - to_go).clip(0, length)])

    def _answered(self, taken: Floats, afresh: Floats) -> Floats:
        return np.where(taken > 0, taken, afresh)
