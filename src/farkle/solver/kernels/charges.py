"""Turns with charges, sixteen at a time. `farkle.solver.charges.table` has the equations."""

from typing import Any

import numpy as np

from farkle.arrays import Floats, Ints
from farkle.solver.charges.layout import (
    BANK,
    BATCH,
    CHILD,
    CHOICES,
    CLASS,
    COLUMN,
    COUNT,
    FIRST_HAND,
    FLOOR,
    FRESH,
    OPERATION,
    SIZE,
    SPENT_COLUMN,
    SPENT_STEPS,
    STEPS,
    TERM,
    Nodes,
    Offsets,
    PackedTurn,
    Scratch,
)
from farkle.solver.charges.rolls import SIDES
from farkle.solver.kernels.compiling import inner_kernel, kernel
from farkle.solver.kernels.lanes import (
    LANES,
    any_above,
    if_at_least,
    larger,
    load,
    multiply,
    multiply_add,
    splat,
    store,
    truncated,
    widened,
)

NEWTON_PASSES = 12
MAX_PASSES = 5000
CERTAIN = 2e9
"""A chance of 1, in a node. Nodes are read from far out in memory, so they take 32 bits."""
_DIFFERENCES = np.array([[1, 0, 0], [1, -1, 0], [1, -2, 1]])
"""The weights of a difference of each order. A guess makes the mixed difference 0."""
# Unsigned indices spare the inner loops Numba's check for negative ones.
ONE = np.uintp(1)


@inner_kernel
def _columns(turn: PackedTurn) -> int:
    return FIRST_HAND + 2 * (len(turn.by_hand) - 1)


@inner_kernel
def _best_keep(landed: Floats, keeps: Offsets, first: int, end: int) -> Any:
    best = load(landed, keeps[np.uintp(first)])
    for keep in range(np.uintp(first + 1), np.uintp(end)):
        best = larger(best, load(landed, keeps[keep]))
    return best


@inner_kernel
def _as_node(chance: Any) -> Any:
    return truncated(multiply_add(chance, splat(CERTAIN), splat(0.5)))


@inner_kernel
def _greatest(nodes: Nodes, places: Offsets, first: np.uintp, count: np.uintp) -> Any:
    best = load(nodes, places[first])
    for one in range(first + ONE, first + count):
        best = larger(best, load(nodes, places[one]))
    return best


@inner_kernel
def _fill_nodes(turn: PackedTurn, work: Scratch, hand: int, own: int, layer: int) -> None:
    """Work out the floors of one hand, from the landings of the layers below."""
    nodes, landed, keeps, children = work.nodes, work.landed, turn.keeps, turn.children
    first, last = turn.by_hand[hand, CLASS], turn.by_hand[hand + 1, CLASS]
    at = 0
    for spent in range(1, turn.layers_read + 1):
        if spent > own:
            for _ in range(first, last):
                store(nodes, at, _as_node(splat(0.0)))
                at += LANES
            continue
        store(nodes, at, _as_node(load(work.busts, (layer - spent) * LANES)))
        at += LANES
        below = landed[(1 + spent) * len(turn.landings) * LANES :]
        for throw in range(first + 1, last):
            first_keep, end = turn.first_keep[throw], turn.first_keep[throw + 1]
            store(nodes, at, _as_node(_best_keep(below, keeps, first_keep, end)))
            at += LANES
    for batch in range(turn.by_hand[hand, BATCH], turn.by_hand[hand + 1, BATCH]):
        size = np.uintp(turn.batches[batch, SIZE])
        child = np.uintp(turn.batches[batch, CHILD])
        kind = turn.batches[batch, OPERATION]
        for _ in range(turn.batches[batch, COUNT]):
            if kind < 0:
                store(nodes, at, _greatest(nodes, children, child, size))
            else:
                mean = splat(0.5)
                for side in range(SIDES):
                    chance = splat(turn.side_chances[np.uintp(kind * SIDES + side)])
                    node = load(nodes, children[child + np.uintp(side)])
                    mean = multiply_add(chance, widened(node), mean)
                store(nodes, at, truncated(mean))
            at += LANES
            child += size


@inner_kernel
def _throw(turn: PackedTurn, work: Scratch, hand: int, has_floors: bool, at: int, to: int) -> None:
    """Write the value of throwing a hand to layers[at], and its slope to slopes[to].

    The farkle's value and slope are already first in `work.classes`.
    """
    classes, landed, keeps, nodes = work.classes, work.landed, turn.keeps, work.nodes
    first, last = turn.by_hand[hand, CLASS], turn.by_hand[hand + 1, CLASS]
    values = len(turn.landings) * LANES
    chance = splat(turn.class_chances[first])
    mean = multiply_add(chance, load(classes, 0), splat(0.0))
    mean_slope = multiply_add(chance, load(classes, LANES), splat(0.0))
    for throw in range(np.uintp(first + 1), np.uintp(last)):
        keep = np.uintp(turn.first_keep[throw])
        best = load(landed, values + keeps[keep])
        slope = load(landed, keeps[keep])
        for other in range(keep + ONE, np.uintp(turn.first_keep[throw + ONE])):
            value = load(landed, values + keeps[other])
            slope = if_at_least(best, value, slope, load(landed, keeps[other]))
            best = larger(best, value)
        if has_floors:
            place = (np.intp(throw) - first) * 2 * LANES
            store(classes, place, best)
            store(classes, place + LANES, slope)
        else:
            chance = splat(turn.class_chances[throw])
            mean = multiply_add(chance, best, mean)
            mean_slope = multiply_add(chance, slope, mean_slope)
    if has_floors:
        choices = np.uintp(turn.by_hand[hand, CHOICES])
        floor = np.uintp(turn.by_hand[hand, FLOOR])
        for term in range(
            np.uintp(turn.by_hand[hand, TERM]), np.uintp(turn.by_hand[hand + 1, TERM])
        ):
            spending = widened(_greatest(nodes, turn.floors, floor, choices))
            spending = multiply(spending, splat(1 / CERTAIN))
            floor += choices
            saving = load(classes, turn.term_classes[term])
            slope = load(classes, turn.term_classes[term] + LANES)
            chance = splat(turn.term_chances[term])
            mean = multiply_add(chance, larger(saving, spending), mean)
            slope = if_at_least(saving, spending, slope, splat(0.0))
            mean_slope = multiply_add(chance, slope, mean_slope)
    store(work.layers, at, mean)
    store(work.slopes, to, mean_slope)


@inner_kernel
def _throw_settled(turn: PackedTurn, work: Scratch, hand: int, at: int) -> None:
    """As `_throw`, for a hand with no floors whose slope is not needed."""
    landed, keeps = work.landed[len(turn.landings) * LANES :], turn.keeps
    first, last = turn.by_hand[hand, CLASS], turn.by_hand[hand + 1, CLASS]
    mean = multiply_add(splat(turn.class_chances[first]), load(work.classes, 0), splat(0.0))
    for throw in range(np.uintp(first + 1), np.uintp(last)):
        best = _best_keep(landed, keeps, turn.first_keep[throw], turn.first_keep[throw + ONE])
        mean = multiply_add(splat(turn.class_chances[throw]), best, mean)
    store(work.layers, at, mean)


@inner_kernel
def _backward(
    turn: PackedTurn, work: Scratch, own: int, layer: int, rows: int, last: int, skips: bool
) -> None:
    """Solve one layer, whose banks are loaded, from its last row down.

    The hands end at `last`: they are the player's own or, once those are solved, the rest.
    A throw is worth no more on one row than on the next. So if it `skips`, a throw that a bank
    beats even there keeps that value as a bound, and so does one that no turn comes to.
    """
    layers, slopes, landed, landings = work.layers, work.slopes, work.landed, turn.landings
    size, width = len(slopes), _columns(turn) * LANES
    hands = len(turn.by_hand) - 1
    base = layer * size
    bust = load(work.busts, layer * LANES)
    depth = min(own, turn.layers_read)
    extra = last > turn.own_hands
    first = turn.own_hands if extra else 0
    for steps in range(rows - 1, -1, -1):
        for landing in range(len(landings) if extra else turn.own_landings):
            at = min(steps + landings[landing, STEPS], rows) * width
            at += landings[landing, COLUMN] * LANES
            store(landed, landing * LANES, load(slopes, at))
            store(landed, (len(landings) + landing) * LANES, load(layers, base + at))
            for spent in range(1, depth + 1):
                at = min(steps + landings[landing, SPENT_STEPS], rows) * width
                at += landings[landing, SPENT_COLUMN] * LANES
                to = ((1 + spent) * len(landings) + landing) * LANES
                store(landed, to, load(layers, base - spent * size + at))
        row = steps * width
        banked = load(layers, base + row + BANK * LANES)
        if own and len(turn.boosted):
            boosted = min(turn.boosted[steps], rows) * width + BANK * LANES
            banked = larger(banked, load(layers, base - size + boosted))
        for hand in range(first, last):
            best = row + (FIRST_HAND + hand) * LANES
            thrown = best + hands * LANES
            if skips and steps < rows - 1:
                bound = load(layers, base + thrown + width)
                is_reached = steps >= len(turn.reached) or turn.reached[steps, hand]
                if not is_reached or (steps and not any_above(bound, banked)):
                    store(layers, base + thrown, bound)
                    store(layers, base + best, banked)
                    store(slopes, thrown, splat(0.0))
                    store(slopes, best, splat(0.0))
                    continue
            rescued = load(layers, base - size + thrown) if own and turn.rescues else bust
            store(work.classes, 0, larger(bust, rescued))
            store(work.classes, LANES, if_at_least(bust, rescued, splat(1.0), splat(0.0)))
            if depth:
                _fill_nodes(turn, work, hand, own, layer)
            if extra:
                _throw_settled(turn, work, hand, base + thrown)
            else:
                _throw(turn, work, hand, depth > 0, base + thrown, thrown)
            value = load(layers, base + thrown)
            slope = load(slopes, thrown)
            if steps:
                slope = if_at_least(banked, value, splat(0.0), slope)
                value = larger(banked, value)
            store(layers, base + best, value)
            store(slopes, best, slope)
        if not extra:
            full = row + (FIRST_HAND + last - 1) * LANES
            value = load(layers, base + full)
            seven = (
                load(layers, base - size + row + width - LANES) if own and hands > last else value
            )
            slope = if_at_least(value, seven, load(slopes, full), splat(0.0))
            store(slopes, row + FRESH * LANES, slope)
            store(layers, base + row + FRESH * LANES, larger(value, seven))


@inner_kernel
def _load_banks(
    turn: PackedTurn, work: Scratch, layer: int, rows: int, replies: Floats, needs: Ints
) -> None:
    """Set what each plain bank pays. `replies` is by [the other's need, the mover's]."""
    width = _columns(turn) * LANES
    base = layer * len(work.slopes)
    for at in range(rows * width, (rows + 1) * width, LANES):
        store(work.layers, base + at, splat(1.0))
        store(work.slopes, at, splat(0.0))
    for lane in range(LANES):
        need, other = needs[lane], needs[LANES + lane]
        for steps in range(rows):
            pays = 1.0 if steps >= need else 1 - replies[other, need - steps]
            work.layers[base + steps * width + BANK * LANES + lane] = pays


@kernel
def _needs(mine: int, theirs: int, count: int) -> Ints:
    """Both players' needs in each lane, along a diagonal. Spare lanes repeat the last."""
    needs = np.empty(2 * LANES, dtype=np.intp)
    for lane in range(LANES):
        along = min(lane, abs(count) - 1) * (1 if count > 0 else -1)
        needs[lane] = mine + along
        needs[LANES + lane] = theirs - along
    return needs


@inner_kernel
def _guess(chances: Floats, mine: int, theirs: int) -> float:
    """A chance, carried on from the solved positions before it, up to two steps each way."""
    if mine == theirs == 1:
        return 0.9
    down, across = min(mine - 1, 2), min(theirs - 1, 2)
    guess = 0.0
    for one in range(down + 1):
        for two in range(0 if one else 1, across + 1):
            weight = _DIFFERENCES[down, one] * _DIFFERENCES[across, two]
            guess -= weight * chances[mine - one, theirs - two]
    return min(max(guess, 0.0), 1.0)


@kernel
def _finish(
    turn: PackedTurn, work: Scratch, own: int, layer: int, rows: int, settled: Floats
) -> None:
    """Make a layer ready for the one above: move it to its settled farkle payoff."""
    width = _columns(turn) * LANES
    base = layer * len(work.slopes)
    hands = len(turn.by_hand) - 1
    moved = np.empty(LANES)
    for lane in range(LANES):
        moved[lane] = settled[lane] - work.busts[layer * LANES + lane]
        work.busts[layer * LANES + lane] = settled[lane]
    for row in range(0, rows * width, width):
        for column in range(_columns(turn)):
            is_own = (column - FIRST_HAND) % hands < turn.own_hands
            if column == FRESH or (column >= FIRST_HAND and is_own):
                at = row + column * LANES
                value = multiply_add(
                    load(work.slopes, at), load(moved, 0), load(work.layers, base + at)
                )
                store(work.layers, base + at, value)
    if hands > turn.own_hands:
        _backward(turn, work, own, layer, rows, hands, not turn.rescues)


@kernel
def settle_block(
    turns: tuple[PackedTurn, PackedTurn],
    scratch: tuple[Scratch, Scratch],
    chances: Floats,
    first_need: int,
    second_need: int,
    count: int,
    quicker: int,
    tolerance: float,
) -> float:
    """Solve `count` positions and their mirror images in every layer. Gives the residual.

    Along them the first player needs ever more steps, and the second ever fewer.

        x = f(1 - y)        y = g(1 - x)

    Each pass gives a turn's tangent, and the next farkle payoffs are where the tangents cross.
    The `quicker` side goes first, so that the other often needs only one pass.
    """
    needs = _needs(first_need, second_need, count), _needs(second_need, first_need, -count)
    rows = first_need + count - 1, second_need
    settled = np.empty((2, LANES))
    residual = 0.0
    for first_charges in range(turns[0].charges + 1):
        for second_charges in range(turns[1].charges + 1):
            left = first_charges, second_charges
            layers = (
                second_charges * (turns[0].charges + 1) + first_charges,
                first_charges * (turns[1].charges + 1) + second_charges,
            )
            for side in range(2):
                replies = chances[1 - side, left[1 - side], left[side]]
                _load_banks(
                    turns[side], scratch[side], layers[side], rows[side], replies, needs[side]
                )
                for lane in range(LANES):
                    mine, theirs = needs[side][lane], needs[side][LANES + lane]
                    settled[side, lane] = 1 - _guess(replies, theirs, mine)
            moved = np.ones(2)
            for attempt in range(MAX_PASSES):
                for side in quicker, 1 - quicker:
                    if moved[side] > tolerance:
                        store(scratch[side].busts, layers[side] * LANES, load(settled[side], 0))
                        _backward(
                            turns[side],
                            scratch[side],
                            left[side],
                            layers[side],
                            rows[side],
                            turns[side].own_hands,
                            not turns[side].rescues,  # A rescue is worth the throw itself.
                        )
                    if attempt == 0 and side == quicker:  # Its value beats the guess at it.
                        found = layers[side] * len(scratch[side].slopes) + FRESH * LANES
                        for lane in range(LANES):
                            settled[1 - side, lane] = 1 - scratch[side].layers[found + lane]
                _cross(scratch, layers, 1.0 if attempt < NEWTON_PASSES else 0.0, settled, moved)
                if max(moved[0], moved[1]) <= tolerance:
                    break
            residual = max(residual, moved[0], moved[1])
            for side in range(2):
                for lane in range(count):
                    mine, theirs = needs[side][lane], needs[side][LANES + lane]
                    chances[side, left[side], left[1 - side], mine, theirs] = (
                        1 - settled[1 - side, lane]
                    )
                if left[side] < turns[side].charges:
                    _finish(
                        turns[side],
                        scratch[side],
                        left[side],
                        layers[side],
                        rows[side],
                        settled[side],
                    )
    return residual


@inner_kernel
def _cross(
    scratch: tuple[Scratch, Scratch],
    layers: tuple[int, int],
    trust: float,
    settled: Floats,
    moved: Floats,
) -> None:
    """Set each side's next farkle payoffs, and how far they are from those last solved.

    With no `trust` in the slopes this is plain iteration, which is slow and cannot cycle.
    """
    one, two = scratch
    moved[0] = moved[1] = 0.0
    for lane in range(LANES):
        busts = one.busts[layers[0] * LANES + lane], two.busts[layers[1] * LANES + lane]
        p, q = trust * one.slopes[FRESH * LANES + lane], trust * two.slopes[FRESH * LANES + lane]
        f = one.layers[layers[0] * len(one.slopes) + FRESH * LANES + lane] + p * (1 - busts[0])
        g = two.layers[layers[1] * len(two.slopes) + FRESH * LANES + lane] + q * (1 - busts[1])
        x = min(max((f - p * g) / (1 - p * q), 0.0), 1.0)
        y = min(max(g - q * x, 0.0), 1.0)
        settled[0, lane], settled[1, lane] = 1 - y, 1 - x
        for side in range(2):
            moved[side] = max(moved[side], abs(settled[side, lane] - busts[side]))


@kernel
def solve_one_turn(
    turn: PackedTurn, work: Scratch, replies: Floats, charges: int, need: int, other_need: int
) -> None:
    """Fill the layers of one turn of a solved game, up to these charges.

    `replies` is by [the mover's charges, the other's need, the mover's].
    """
    needs = _needs(need, other_need, min(need, 1))
    for own in range(charges + 1):
        _load_banks(turn, work, own, need, replies[own], needs)
        store(work.busts, own * LANES, splat(1 - replies[own, other_need, need]))
        _backward(turn, work, own, own, need, turn.own_hands, np.bool_(False))
        if len(turn.by_hand) - 1 > turn.own_hands and own < turn.charges:
            _backward(turn, work, own, own, need, len(turn.by_hand) - 1, np.bool_(False))
