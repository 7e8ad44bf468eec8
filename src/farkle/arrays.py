"""Names for the kinds of NumPy array that the engine passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]
"""As wide as the platform's indices: 64 bits natively, and 32 in WebAssembly."""
Bools = NDArray[np.bool_]


def distinct_rows(rows: NDArray[Any]) -> tuple[Ints, Ints]:
    """Where each different row first occurs, in order, and for every row which of those it is."""
    rows = np.ascontiguousarray(rows)
    whole = rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()
    _, first, which = np.unique(whole, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[which]


def aligned(size: int) -> Floats:
    """Zeros on cache lines of their own, which no other thread writes to. Lines come in pairs."""
    padded = np.zeros(size + 32)
    skip = -padded.__array_interface__["data"][0] % 128 // 8
    return padded[skip : skip + size]
