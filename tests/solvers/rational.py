"""Least squares in exact rational arithmetic: slow, and free of rounding."""

from fractions import Fraction

import numpy as np


def design(X, degree=1, intercept=True):
    """The raw powers of each column in turn, and then the ones."""
    X = np.asarray(X, dtype=float).reshape(len(X), -1)
    degrees = np.broadcast_to(degree, X.shape[1]).tolist()
    rows = [
        [Fraction(x) ** k for x, d in zip(row, degrees, strict=True) for k in range(1, d + 1)]
        + [Fraction(1)] * intercept
        for row in X.tolist()
    ]
    return np.array(rows, dtype=object)


def eliminate(matrix, right):
    """matrix⁻¹ right, for a positive definite matrix."""
    rows = np.column_stack([matrix, right])
    for i in range(len(rows)):
        rows[i] = rows[i] / rows[i, i]
        for j in range(len(rows)):
            if j != i:
                rows[j] = rows[j] - rows[j, i] * rows[i]
    return rows[:, len(rows) :]


def solve(X, y, *, degree=1, intercept=True, ridge=0, standardize_penalty=False):
    """The coefficients (the intercept last), the fitted values and J."""
    A, y = design(X, degree, intercept), np.array([Fraction(v) for v in np.asarray(y).tolist()])
    n, weights = len(y), np.zeros(A.shape[1], dtype=object)
    for j in range(A.shape[1] - intercept):
        variance = A[:, j] @ A[:, j] / n - (A[:, j].sum() / n) ** 2 * intercept
        weights[j] = Fraction(ridge) * (variance if standardize_penalty else 1)
    theta = eliminate(A.T @ A + np.diag(weights), A.T @ y)[:, 0]
    errors = A @ theta - y
    return (theta.astype(float), (A @ theta).astype(float), float((errors @ errors + weights @ theta**2) / (2 * n)))


def solve_weighted(X, y, weights, *, degree=1):
    """The coefficients (the intercept last), and Σ weight × error² / Σ weight."""
    A, y, weights = design(X, degree), *(np.array([Fraction(v) for v in each.tolist()]) for each in (y, weights))
    theta = eliminate(A.T * weights @ A, A.T * weights @ y)[:, 0]
    return theta.astype(float), float((A @ theta - y) ** 2 @ weights / weights.sum())
