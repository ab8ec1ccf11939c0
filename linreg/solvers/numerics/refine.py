"""The last few digits of the closed form, for small data and wherever they are at risk.

QR leaves an error in the last digits of the working coefficients, and turning them into raw ones can
magnify it a millionfold.
So measure how far the normal equations are from holding, in about twice the usual precision, and
correct for that. A number is carried as a pair (high, low) that stands for their exact sum. (`np.longdouble`
is no help: on Windows and Apple silicon it is plain float64.)
"""

from decimal import Context, Decimal, localcontext
from math import fsum

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.factor import Factor
from linreg.solvers.numerics.working_rows import WorkingRows

Pair = tuple[Array, Array]

NEGLIGIBLE = 1e-26  # of the terms that cancelled: what is left of a coefficient that is really 0
MOST_CELLS = 200_000  # refining costs about ten times the fit, and holds several copies of the rows
WORST_GROWTH = 1e4  # of rounding, in a raw coefficient, which then still has 12 digits


def worth_refining(factor: Factor, w: Array) -> bool:
    """Small data always is. Larger data is if that is affordable, and some raw coefficient is at risk."""
    data = factor.data
    if data.small or data.row_count * data.basis.width > MOST_CELLS:
        return data.small
    # The rows round at the size of y and of each term, and a change of z moves the coefficients through R⁻¹.
    rounded_size = factor.y_length + lengths(lengths(factor.R) * w)
    moves = factor.to_estimates @ np.linalg.inv(factor.R)
    raw = data.basis.to_raw @ np.append(w, factor.y_mean - factor.means @ w)
    return bool((rounded_size * lengths(moves, axis=1) > WORST_GROWTH * np.abs(raw)).any())


def refine(factor: Factor, w: Array) -> tuple[Array, Array] | None:
    """Better working coefficients, and their (coef, intercept) as one vector. None if corrections do not shrink."""
    data, lead = factor.data, int(factor.data.intercept)
    high, low = _exact_matrix(data)
    unit = np.ldexp(1.0, np.frexp(np.abs(high).max(axis=0))[1])
    gram, gram_low = _gram(high / unit, low / unit)

    R = np.zeros((len(unit) - 1, len(unit) - 1))
    R[lead:, lead:] = factor.R
    if lead:
        R[0] = factor.total_weight**0.5 * np.append(1, factor.means)
        w = np.append(factor.y_mean - data.y_shift - factor.means @ w, w)
    inverse = np.linalg.inv(R / unit[:-1])

    back = unit[-1] / unit[:-1]
    guess, previous = np.append(w / back, -1.0), np.inf
    for _ in range(6):
        product, error = _two_product(gram[:-1], guess)
        imbalance = [fsum(row) for row in product.tolist()] + (error + gram_low[:-1] * guess).sum(axis=1)
        correction = -inverse @ (imbalance @ inverse)
        size = np.abs(correction).max()
        if size <= 1e-14 * np.abs(guess).max():
            back[np.abs(guess[:-1] + correction) < NEGLIGIBLE * np.abs(guess).max()] = 0
            pair = guess[:-1] * back, correction * back
            return (pair[0] + pair[1])[lead:], _raw_coefficients(data, pair)
        if size > previous / 2:
            break
        guess[:-1] += correction
        previous = size
    return None


def _two_sum(a: Array, b: Array) -> Pair:
    """a + b, and what rounding it lost (Knuth)."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def _halves(a: Array) -> Pair:
    """a as two numbers of 26 bits, whose products are exact (Veltkamp)."""
    stretched = a * (2**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def _two_product(a: Array, b: Array) -> Pair:
    """a × b, and what rounding it lost (Dekker)."""
    product, (a1, a2), (b1, b2) = a * b, _halves(a), _halves(b)
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _exact_matrix(data: WorkingRows) -> Pair:
    """[1 U y], with what the shifts, the powers and the weights lose to rounding."""
    basis, lead = data.basis, int(data.intercept)
    raw = np.ones((len(data.y), data.columns), order="F")
    raw[:, lead:-1], raw[:, -1] = data.X[:, basis.owner], data.y
    high, low = _two_sum(raw, -np.concatenate([[0.0] * lead, basis.shift[basis.owner], [data.y_shift]]))
    for j, span in basis.curves:
        first = lead + span.start
        high[:, first] /= basis.unit[j]
        low[:, first] /= basis.unit[j]
        for k in range(first + 1, lead + span.stop):
            high[:, k], error = _two_product(high[:, k - 1], high[:, first])
            low[:, k] = error + high[:, k - 1] * low[:, first] + low[:, k - 1] * high[:, first]
    if data.weights is not None:
        roots = np.sqrt(data.weights)[:, None]
        high, error = _two_product(high, roots)
        low = error + low * roots
    return high, low


def _gram(high: Array, low: Array) -> Pair:
    """MᵀM for entries within ±1, cut into slices so short that their products add up with no rounding."""
    bits = (52 - len(high).bit_length()) // 2
    coarse, fine = 1.5 * 2.0 ** (52 - bits), 1.5 * 2.0 ** (52 - 2 * bits)
    first = (high + coarse) - coarse
    tail = high - first
    second = (tail + fine) - fine
    cross = first.T @ second
    rest = (first + second + high).T @ (tail - second + low) / 2
    total, error = _two_sum(first.T @ first, cross + cross.T)
    total, more = _two_sum(total, second.T @ second)
    return total, error + more + (rest + rest.T)


def _raw_coefficients(data: WorkingRows, solution: Pair) -> Array:
    """What `Basis.to_raw` does, in 60 digits."""
    basis = data.basis
    with localcontext(Context(prec=60)):
        values = (Decimal(high) + Decimal(low) for high, low in np.transpose(solution).tolist())
        constants = [next(values), Decimal(data.y_shift)] if data.intercept else []
        coef: list[float] = []
        for degree, x0, unit in zip(basis.degree, basis.shift.tolist(), basis.unit.tolist(), strict=True):
            terms: list[list[Decimal]] = [constants, *([] for _ in range(degree))]
            for k in range(1, degree + 1):
                term = next(values) / Decimal(unit) ** k
                for i in range(k, -1, -1):  # the binomial terms of (x − x0)ᵏ, each from the one before
                    terms[i].append(term)
                    term *= Decimal(-x0) * i / (k - i + 1)
            coef += map(_total, terms[1:])
        return np.array([*coef, _total(constants)])


def _total(terms: list[Decimal]) -> float:
    total = sum(terms, Decimal())
    return float(total) if abs(total) > Decimal(NEGLIGIBLE) * sum(map(abs, terms)) else 0.0
