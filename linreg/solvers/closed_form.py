"""The exact answer. J is least where its gradient is zero, which is the normal equation:

    XᵀX θ = Xᵀy

With the columns and y centred on their means, the intercept drops out. So solve for the coefficients w alone, and
then put the line through the means.
"""

import numpy as np

from linreg.aliases import Array


def least_squares(X: Array, y: Array) -> Array:
    """The θ for which XᵀX θ = Xᵀy, if X's columns are independent.

    Forming XᵀX would lose half the digits. With X = QR and z = Qᵀy, the same equation is Rθ = z.
    """
    rows, columns = X.shape
    if rows == columns:  # Xᵀ cancels from both sides
        return np.asarray(np.linalg.solve(X, y))
    triangle = qr_triangle(np.column_stack([X, y]))
    R, z = triangle[:columns, :-1], triangle[:columns, -1]
    return np.asarray(np.linalg.solve(R, z))


def with_ridge(X: Array, y: Array, ridge: Array | float) -> tuple[Array, Array]:
    """Rows whose least squares is ridge's answer, (XᵀX + λI) w = Xᵀy.

    Each coefficient gets one more row, √λ·wⱼ = 0, whose squared error is its penalty λwⱼ².
    """
    columns = X.shape[1]
    return np.vstack([X, np.sqrt(ridge) * np.eye(columns)]), np.append(y, np.zeros(columns))


def intercept(x_means: Array, y_mean: float, w: Array) -> float:
    """b = ȳ − x̄·w"""
    return float(y_mean - x_means @ w)


def qr_triangle(M: Array) -> Array:
    """The R of M = QR. As RᵀR = MᵀM, its few rows have the same squared error as all of M's, for every θ."""
    return np.asarray(np.linalg.qr(M, mode="r"))
