"""The solver's speed and memory beside scikit-learn and NumPy:  python -m benchmarks.solver"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, SGDRegressor

import linreg
from benchmarks.timing import SPEED_HEADER, best_times, met, peak_memory, print_table, speed_row
from linreg.aliases import Array

Rows = Iterator[list[str]]


def normal_data(rows: int, columns: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows, columns))
    return X, X @ rng.standard_normal(columns) + rng.standard_normal(rows)


def uneven_weights(rows: int) -> Array:
    return np.random.default_rng(1).uniform(0.1, 10, rows)


def closed_form(rows: int, columns: int, order: str = "C") -> Rows:
    X, y = normal_data(rows, columns)
    X = np.asfortranarray(X) if order == "F" else X
    with_ones = np.column_stack([X, np.ones(rows)])
    ours, sklearn, lstsq = best_times(
        lambda: linreg.solve(X, y),
        lambda: LinearRegression().fit(X, y),
        lambda: np.linalg.lstsq(with_ones, y),
        repeats=3 if rows > 10_000 else 100,
    )
    work, small = f"solve, {rows:,} x {columns}" + (", by columns" if order == "F" else ""), rows < 10_000
    yield speed_row(work, ours, "scikit-learn", sklearn, 1 if small else 3)
    if not small:
        yield speed_row(work, ours, "lstsq", lstsq, 2)


def weighted(rows: int, columns: int) -> list[str]:
    (X, y), weights = normal_data(rows, columns), uneven_weights(rows)
    ours, sklearn = best_times(
        lambda: linreg.solve(X, y, weights=weights), lambda: LinearRegression().fit(X, y, weights)
    )
    return speed_row(f"solve, {rows:,} x {columns}, weighted", ours, "scikit-learn", sklearn, 3)


def awkward(kind: str, X: Array, y: Array, degree: int = 1) -> list[str]:
    powers = np.column_stack([np.ones(len(y)), *(X**k for k in range(1, degree + 1))])
    ours, lstsq = best_times(lambda: linreg.solve(X, y, degree=degree), lambda: np.linalg.lstsq(powers, y))
    return speed_row(f"solve, {len(y):,} x {X.shape[1] * degree}, {kind}", ours, "lstsq", lstsq, 0.25)


def awkward_data(rows: int, columns: int) -> Rows:
    X, y = normal_data(rows, columns)
    yield awkward("correlated", X[:, :1] + 1e-4 * X, y)
    yield awkward("offset", X + 1.7e9, y)
    yield awkward("dependent", np.column_stack([X[:, 1:], X[:, 1] + X[:, 2]]), y)
    yield awkward("perfect fit", X, X.sum(axis=1))
    yield awkward("degree 10", 2005 + 5 * X[:, : columns // 10], y, degree=10)


def batch_descent() -> list[str]:
    X, y = normal_data(100_000, 10)

    def loop() -> list[tuple[Array, float, float]]:
        w, b, history = np.zeros(10), 0.0, []
        for _ in range(1000):
            errors = X @ w + b - y
            history.append((w, b, errors @ errors / (2 * len(y))))
            w, b = w - 0.1 * (errors @ X) / len(y), b - 0.1 * errors.mean()
        return history

    ours, theirs = best_times(lambda: linreg.descend(X, y, learning_rate=0.1, steps=1000), loop)
    return speed_row("1,000 batch steps, 100,000 x 10", ours, "a NumPy loop", theirs, 25)


def stochastic_descent() -> list[str]:
    X, y = normal_data(500, 5)

    def partial_fits() -> list[tuple[Array, float]]:
        model, history = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.01), []
        for i in np.random.default_rng(0).integers(len(y), size=5000):
            model.partial_fit(X[i : i + 1], y[i : i + 1])
            history.append((model.coef_.copy(), model.intercept_[0]))
        return history

    ours, theirs = best_times(lambda: linreg.descend(X, y, batch_size=1, learning_rate=0.01, steps=5000), partial_fits)
    return speed_row("5,000 stochastic steps, 500 x 5", ours, "partial_fit", theirs, 20)


def speeds() -> Rows:
    for shape in [(500, 5), (10_000, 10), (1_000_000, 20), (100_000, 200)]:
        yield from closed_form(*shape)
    yield from closed_form(1_000_000, 20, order="F")
    yield weighted(1_000_000, 20)
    yield from awkward_data(500_000, 20)
    yield from awkward_data(30_000, 200)
    yield batch_descent()
    yield stochastic_descent()


def memory() -> Rows:
    X, y = normal_data(1_000_000, 20)
    for kind, weights in [("", None), (", weighted", uneven_weights(len(y)))]:
        share = peak_memory(partial(linreg.solve, X, y, weights=weights)) / X.nbytes
        yield [f"solve, 1,000,000 x 20{kind}", f"{share:.1%} of X", "under 50%", met(share < 0.5)]


if __name__ == "__main__":
    print_table(SPEED_HEADER, speeds())
    print_table(["work", "extra memory", "goal", "result"], memory())
