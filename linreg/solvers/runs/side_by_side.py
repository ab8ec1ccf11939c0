"""Many plain steps of a small model at once.

A step on a few numbers costs NumPy no more than a step on a stack of them. So a long run is cut into pieces, and
`descent` takes the same step of every piece together. It needs to know where each piece starts, which is where the
last one ends. But a plain step is linear in θ, and so is a whole piece: a first pass finds its matrix.
"""

from collections import deque
from collections.abc import Iterator

import numpy as np

from linreg.aliases import Array
from linreg.solvers.descent import descent
from linreg.solvers.rules import Plain


def descend_pieces(theta: Array, X: Array, y: Array, n: float, rates: Array, ridge: Array | None) -> Array:
    """θ after every step, as one long descent would give it, up to rounding.

    The first axis of X, y and the rates is the step within a piece, and the second is the piece.
    """
    (length, pieces), size = rates.shape, len(theta)

    def steps(starts: Array, targets: Array) -> Iterator[Array]:
        batches = zip(X, targets, [n] * length, strict=True)
        return descent(starts, batches, Plain(), rates[..., None, None], ridge)

    # With y at zero, the unit vectors turn into the columns of a piece's matrix. Beside them goes θ, with the real y.
    targets = np.zeros((*y.shape, size + 1))
    targets[..., size] = y
    (ends,) = deque(steps(np.tile(np.column_stack([np.eye(size), theta]), (pieces, 1, 1)), targets), maxlen=1)
    offsets = [np.zeros(size)]  # of each piece's start from θ
    for matrix, moved in zip(ends[:-1, :, :size], ends[:-1, :, size] - theta, strict=True):
        offsets.append(matrix.dot(offsets[-1]) + moved)
    return np.stack(list(steps((theta + offsets)[..., None], y[..., None])), axis=1).reshape(-1, size)
