"""An answer to count digits against, found without any of linreg's code."""

from math import comb

import numpy as np

from linreg.aliases import Array

EXTENDED = np.finfo(np.longdouble).eps < np.finfo(np.float64).eps  # not on Windows or Apple silicon


def powers(X: Array, degree: int) -> Array:
    """x, x², ... for each column in turn, by the fastest way: repeated multiplication."""
    if degree == 1:
        return X
    columns = np.empty((X.shape[1], degree, len(X)), dtype=X.dtype)
    columns[:, 0] = X.T
    for k in range(1, degree):
        np.multiply(columns[:, k - 1], columns[:, 0], out=columns[:, k])
    return columns.reshape(-1, len(X)).T


def reference_coef(X: Array, y: Array, degree: int) -> Array:
    """Least squares on centred powers by QR, corrected twice with residuals in extended precision."""
    centre = X.mean(axis=0).astype(np.longdouble)
    A, b = powers(X - centre, degree), y - y.mean(dtype=np.longdouble)
    A -= A.mean(axis=0)
    inverse = np.linalg.inv(np.linalg.qr(A.astype(float), mode="r"))
    coef = np.zeros(A.shape[1], dtype=np.longdouble)
    for _ in range(3):
        coef += inverse @ (np.einsum("i,ij->j", b - np.einsum("ij,j->i", A, coef), A) @ inverse)
    centred, raw = coef.reshape(-1, degree), np.zeros((len(centre), degree), dtype=np.longdouble)
    for k in range(1, degree + 1):  # (x − centre)ᵏ, written out in powers of x
        for i in range(1, k + 1):
            raw[:, i - 1] += centred[:, k - 1] * comb(k, i) * (-centre) ** (k - i)
    return raw.ravel()


def digits(found: Array, reference: Array) -> float:
    """The correct digits of the worst coefficient, up to 15."""
    return float(np.clip(-np.log10(np.abs(found / reference - 1).max() + 1e-15), 0, 15))
