"""The loss that every method makes least, and its gradient.

    J(θ) = ( ‖Xθ − y‖² + λ‖w‖² ) / 2n + λ₁‖w‖₁

X has a row for each example, and a last column of ones. θ holds the coefficients w, and then the intercept.

The rows need not be real ones. A few made-up rows can have the same squared error as a million real ones (see
`closed_form.qr_triangle`), so n, the number of examples that they stand for, is given apart from X.
Weights need no formula of their own: a row of weight v comes multiplied by √v.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.aliases import Array


@dataclass(frozen=True)
class Penalty:
    """What J adds for large coefficients. It is false if that is nothing. The intercept is never penalised."""

    ridge: float = 0.0  # λ
    standardized: bool = False  # w is then the coefficients of standardised columns, so that units do not matter
    lasso: float = 0.0  # λ₁

    def __bool__(self) -> bool:
        return self.ridge > 0 or self.lasso > 0


def loss(X: Array, y: Array, theta: Array, n: float) -> Any:
    """J = ‖Xθ − y‖² / 2n, for one θ or for each row of a matrix of them."""
    errors = theta @ X.T - y
    return np.vecdot(errors, errors / n) / 2


def gradient(X: Array, y: Array, theta: Array, n: float, ridge: Array | None = None) -> Array:
    """∇J = Xᵀ(Xθ − y) / n + Λθ, where ridge's matrix Λ has λ/n on its diagonal for each coefficient.

    `X.mT` is Xᵀ, for one X or for each of a stack.
    """
    errors = X @ theta - y
    grad: Array = X.mT @ errors / n
    return grad if ridge is None else grad + ridge @ theta
