"""A guess at unsolved chances, from the solved positions with higher scores.

A chance is uneven in each player's score, since some totals are easier to make than others. It is
smooth in how the scores act together. So the guess makes the mixed difference over all players 0.
"""

import numpy as np

from farkle.arrays import Floats, Ints
from farkle.solver.tables.standing_index import StandingIndex

DIFFERENCES = np.array([[1.0, 0, 0], [1, -1, 0], [1, -2, 1]])
"""The weights of a difference of each order."""


class Guesser:
    def __init__(self, standings: StandingIndex, order: int) -> None:
        column, last = standings.score - standings.low, standings.score_count - 1
        self.ahead: Ints = np.minimum(column + np.arange(order + 1)[:, None], last)
        """By [steps, standing]: the standing so many steps further on."""
        self.ahead[0] = np.arange(standings.count)
        self._weights = DIFFERENCES[np.minimum(last - column, order), : order + 1].T

    def terms(self, side: Ints | int, *standings: Ints) -> tuple[Ints, Floats]:
        """By [term, position]: places in a flat table by [side, *standings], and their weights."""
        count, size = self.ahead.shape[1], len(standings[0])
        places, weights = np.atleast_1d(side), -np.ones(1)
        for standing in standings:
            places = count * places[..., None, :] + self.ahead.take(standing, axis=1)
            weights = weights[..., None, :] * self._weights.take(standing, axis=1)
        return places.reshape(-1, size)[1:], weights.reshape(-1, size)[1:]
