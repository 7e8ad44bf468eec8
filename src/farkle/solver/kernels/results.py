"""Loops over the results of turns that follow a fixed strategy."""

import numpy as np

from farkle.arrays import Bools, Floats, Ints
from farkle.solver.kernels.compiling import kernel
from farkle.solver.kernels.turns import Turns


@kernel
def results_with_goals(
    throws: tuple[Ints, Floats, Ints],
    keeps: tuple[Ints, Ints],
    chosen: Ints,
    banks: Bools,
    goals: Ints,
    out: Floats,
    thrown: Floats,
) -> None:
    """Write out[n, t], the chance of banking t steps when any bank of goals[n] or more is taken.

    `throws` holds each throw's hand, chance and greatest bankable steps (negative if none); `keeps`
    each keep's steps and next hand. Short of the goal, play follows chosen and banks[steps, throw].
    thrown[n, hand] gets the number of times that each hand is thrown, on average.
    """
    throw_hand, throw_chance, most = throws
    keep_steps, keep_next = keeps
    hands = thrown.shape[1]
    full_hand = hands - 1
    for turn, goal in enumerate(goals):
        going = np.zeros((out.shape[1], hands))
        going[0, full_hand] = 1
        for steps in range(len(chosen)):
            if going[steps].sum() == 0:
                continue
            thrown[turn] += going[steps]
            for throw in range(len(throw_hand)):
                flow = going[steps, throw_hand[throw]] * throw_chance[throw]
                keep = chosen[steps, throw]
                if most[throw] > 0 and steps + most[throw] >= goal:
                    out[turn, steps + most[throw]] += flow
                elif banks[steps, throw]:
                    out[turn, steps + keep_steps[keep]] += flow
                else:
                    going[steps + keep_steps[keep], keep_next[keep]] += flow


@kernel
def result_lines(turns: Turns, starts: Ints, chances: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """For each turn, given its row of results: the value of its banks, and its farkle chance.

    value = sum over t of P(bank t) * payoff(t)        farkle chance = 1 - sum over t of P(bank t)
    """
    payoffs = turns.payoffs
    value, farkle_chance = np.empty(len(rows)), np.empty(len(rows))
    for turn, row in enumerate(rows):
        at, last = np.uintp(turns.start[turn]), np.uintp(turns.last[turn])
        paid = banked = 0.0
        for chance in chances[starts[row] : starts[row + 1]]:
            paid += chance * payoffs[min(at, last)]
            banked += chance
            at += np.uintp(1)
        value[turn], farkle_chance[turn] = paid, 1 - banked
    return value, farkle_chance
