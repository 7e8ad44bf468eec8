"""The pruned graphs of a turn, laid out in flat arrays for the lane kernels."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from farkle.arrays import Bools, Floats, Ints
from farkle.rules.model import WIN
from farkle.solver.kernels.compiling import record
from farkle.solver.kernels.layout import EARLY_STEPS, LANES
from farkle.solver.turn.graph import TurnGraph
from farkle.solver.turn.pruning import PrunedGraph, pruned_graphs
from farkle.solver.turn.tail import safest_finish, tail_margin


@record
class PackedGraph(NamedTuple):
    """Every level's `PrunedGraph`, end to end, and last the whole graph.

    `chances` and `farkle_chance` have a second axis where each lane throws different dice.
    """

    offsets: NDArray[np.uint32]
    """For each keep, where it lands in the [step, hand, lane] values, from its own row."""
    is_last: Bools
    """For each keep, whether it ends its throw. A counted loop would be unrolled, and slower."""
    chances: Floats
    """By throw class: its chance, given its hand."""
    first_keep: NDArray[np.uint32]
    """By throw class, with one more entry to end the last."""
    throw_steps: NDArray[np.uint32]
    """By throw class: the steps of its largest keep. They rise within a part."""
    first_throw: NDArray[np.uint32]
    """By [level, part], with one more entry to end the last. Part 2 * hand has the throws with a
    single keep, and the next part has the hand's others."""
    keeps_read: NDArray[np.uint32]
    """By [level, clear]: the keeps of a row, if throws of `clear` steps or more are left whole."""
    steps_from: NDArray[np.int32]
    """By hand: the most steps of any keep that it can throw."""
    hand_level: NDArray[np.int32]
    """By hand: the lowest level of pruning that takes it for granted that the hand banks."""
    hand_window: NDArray[np.int32]
    """By hand: the most steps of any keep that leads to it."""
    is_riskier: Bools
    """By hand: whether the pruning takes it to be worth no more than a full hand."""
    is_idle: Bools
    """By [the first few steps, hand]: whether no turn comes there, and no pruned keep either."""
    farkle_chance: Floats
    """By hand: the chance that a throw is a plain farkle."""
    fate_chance: Floats
    """By [hand, each fate but the plain farkle]: the chance that a throw meets it."""
    can_bank: Bools
    safety: Floats
    """By hand: the chance that the safest way to finish the turn ends in a bank."""
    tail_fates: Floats
    """By [hand, each fate but the plain farkle]: the chance that the safest way meets it."""
    margin: int
    """The steps to solve past the point where payoffs level off."""
    start: int
    """The hand with which a turn starts."""
    longest_step: int
    least_risk: float
    """The lowest chance of a farkle; 0 if some hand must be thrown, or a throw can win."""


def _keeps_read(levels: list[PrunedGraph], longest_step: int) -> NDArray[np.uint32]:
    by_steps = [np.bincount(one.throw_steps + 1, one.sizes, longest_step + 2) for one in levels]
    *pruned, whole = np.cumsum(by_steps, axis=1)
    return np.asarray(pruned + whole[-1] - whole, dtype=np.uint32)


def _joined(parts: Iterable[Ints]) -> NDArray[np.uint32]:
    return np.concatenate(list(parts)).astype(np.uint32)


@lru_cache(maxsize=16)
def pack_graph(graph: TurnGraph) -> PackedGraph:
    """A graph in the form that the kernels take."""
    pruned = pruned_graphs(graph)
    levels = pruned.all
    parts = np.arange(2 * len(graph.hands) + 1)
    throws_before = np.cumsum([0, *(len(level.sizes) for level in levels[:-1])])
    first_throw = [np.searchsorted(2 * one.throw_hand + (one.sizes > 1), parts) for one in levels]
    ends = _joined(level.sizes for level in levels).cumsum(dtype=np.intp)
    is_last = np.zeros(ends[-1], dtype=bool)
    is_last[ends - 1] = True
    steps_from = np.zeros(len(graph.hands), dtype=np.int32)
    np.maximum.at(steps_from, pruned.whole.throw_hand, pruned.whole.throw_steps)
    safety, tail_fates = safest_finish(graph)
    has_sure_risk = graph.can_bank.all() and WIN not in graph.fates
    return PackedGraph(
        offsets=_joined(level.offsets * LANES for level in levels),
        is_last=is_last,
        chances=np.concatenate([level.chances for level in levels]),
        first_keep=np.append(0, ends).astype(np.uint32),
        throw_steps=_joined(level.throw_steps for level in levels),
        first_throw=(first_throw + throws_before[:, None]).astype(np.uint32),
        keeps_read=_keeps_read(levels, graph.longest_step),
        steps_from=steps_from,
        hand_level=pruned.hand_level.astype(np.int32),
        hand_window=pruned.hand_window.astype(np.int32),
        is_riskier=pruned.is_riskier,
        is_idle=~graph.reachable(EARLY_STEPS) & (np.arange(len(graph.hands)) != pruned.banker),
        farkle_chance=graph.fate_chance[:, 0].copy(),
        fate_chance=graph.fate_chance[:, 1:].copy(),
        can_bank=graph.can_bank,
        safety=safety,
        tail_fates=tail_fates[:, 1:].copy(),
        margin=tail_margin(graph),
        start=graph.start,
        longest_step=graph.longest_step,
        least_risk=float(graph.farkle_chance.min()) if has_sure_risk else 0.0,
    )
