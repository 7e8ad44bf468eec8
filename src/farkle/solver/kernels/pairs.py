"""Pairs of positions that a farkle turns into each other, solved together.

    x = f(1 - y)        y = g(1 - x)

f and g, the values of the two turns as functions of their farkle payoffs, are convex and piecewise
linear. Each pass evaluates one of them and refits its line through the last two points; the next
guess is where the two lines cross. Should that stall, bisection finishes the job.
"""

from typing import Any

import numpy as np

from farkle.arrays import Floats, Ints
from farkle.solver.kernels.compiling import inner_kernel, kernel
from farkle.solver.kernels.lanes import LANES, claim, larger, smaller
from farkle.solver.kernels.packed_graph import PackedGraph
from farkle.solver.kernels.turns import Turns, Workspace, backward, load_block

SECANT_PASSES = 24
BISECTIONS = 52
_STEEPEST = 1 - 1e-6
_LEAST_RUN = 1e-11
LINES_SHAPE = (5, 2, LANES)
"""Of the array in which a worker keeps its lines."""


@kernel
def settle_pairs(
    graphs: tuple[PackedGraph, PackedGraph],
    turns: tuple[Turns, Turns],
    is_line: tuple[bool, bool],
    chance: Floats,
    slope: Floats,
    residual: Floats,
    tolerance: float,
    secant_passes: int,
    workspaces: tuple[Workspace, Workspace],
    lines: Floats,
    claimed: Ints,
) -> int:
    """Improve the guesses chance[place, pair] and slope[place, pair]. Gives the passes made.

    Place 0 is a position, and place 1 its mirror image.
    A place that `is_line` plays a fixed policy: it comes with its exact slope, and with its value
    at a farkle payoff of 0 in place of a guess.
    """
    pairs = chance.shape[1]
    passes = 0
    # Each place's line runs through (bust, value) with slope `rate`; `guess` is where they cross.
    bust, value, rate, guess = lines[0], lines[1], lines[2], lines[3]
    low, high = lines[4, 0], lines[4, 1]
    while True:
        first = claim(claimed)
        if first >= pairs:
            break
        for lane in range(LANES):
            pair = smaller(first + lane, pairs - 1)
            for place in range(2):
                value[place, lane] = chance[place, pair]
                rate[place, lane] = slope[place, pair]
                bust[place, lane] = 0.0 if is_line[place] else 1 - chance[1 - place, pair]
            if is_line[1] and not is_line[0]:  # The mirror's guess is still to come from its line.
                bust[0, lane] -= rate[1, lane] * (1 - value[0, lane])
            low[lane], high[lane] = 0.0, 1.0
        _cross(bust, value, rate, guess)

        error = np.inf
        rows: Any = np.intp(0)  # For a literal 0, `load_block` would be compiled again.
        other_rows = rows
        for attempt in range(secant_passes + 2 * BISECTIONS):
            place = attempt % 2
            rows, other_rows = other_rows, rows
            bisecting = attempt >= secant_passes
            packed, work = graphs[place], workspaces[place]
            for lane in range(LANES):
                reply = guess[1 - place, lane]
                if bisecting:
                    reply = value[0, lane] if place else (low[lane] + high[lane]) / 2
                work.busts[lane] = 1 - reply
            if not is_line[place]:
                rows = load_block(packed, turns[place], first, work, rows)
                backward(packed, rows, work, turns[place].has_exact_target)
                passes += 1
            for lane in range(LANES):
                run = work.busts[lane] - bust[place, lane]
                if is_line[place]:
                    found = value[place, lane] + rate[place, lane] * run
                else:
                    found = work.values[packed.start * LANES + lane]
                    if attempt >= 2 and abs(run) > _LEAST_RUN:
                        rise = found - value[place, lane]
                        rate[place, lane] = smaller(larger(rise / run, 0.0), _STEEPEST)
                bust[place, lane] = work.busts[lane]
                value[place, lane] = found
                if bisecting and place:
                    middle = (low[lane] + high[lane]) / 2
                    if found > middle:
                        low[lane] = middle
                    else:
                        high[lane] = middle
            error = _cross(bust, value, rate, guess)
            if attempt and error <= tolerance:
                break

        for lane in range(smaller(LANES, pairs - first)):
            residual[first + lane] = error
            for place in range(2):
                chance[place, first + lane] = guess[place, lane]
                slope[place, first + lane] = rate[place, lane]
    return passes


@inner_kernel
def _cross(bust: Floats, value: Floats, rate: Floats, guess: Floats) -> float:
    """Set `guess` to where the two sides' lines cross, within 0 to 1.

        x = f - p * y        y = g - q * x

    Gives its distance from the points last solved, which bounds the residual.
    """
    error = 0.0
    for lane in range(LANES):
        p, q = rate[0, lane], rate[1, lane]
        f = value[0, lane] + p * (1 - bust[0, lane])
        g = value[1, lane] + q * (1 - bust[1, lane])
        x = smaller(larger((f - p * g) / (1 - p * q), 0.0), 1.0)
        y = smaller(larger(g - q * x, 0.0), 1.0)
        guess[0, lane], guess[1, lane] = x, y
        error = larger(error, larger(abs(1 - y - bust[0, lane]), abs(1 - x - bust[1, lane])))
    return error
