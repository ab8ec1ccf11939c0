"""The solver's speed, digits and memory beside scikit-learn and NumPy:  python -m benchmarks.solver"""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
import sklearn
from sklearn.linear_model import LinearRegression, Ridge

import linreg
from benchmarks.reference import EXTENDED, digits, powers, reference_coef
from benchmarks.timing import SPEED_HEADER, best_times, met, milliseconds, peak_memory, print_table, speed_row
from linreg.aliases import Array

Rows = Iterator[list[str]]

# Their fastest settings: they centre X in place, and check nothing.
PEERS = [(LinearRegression(copy_X=False), 3), (Ridge(0, solver="cholesky", copy_X=False), 1)]
SOLVE_HEADER = [
    "`solve`",
    "linreg",
    "`LinearRegression` (goal 3x)",
    '`Ridge(0, solver="cholesky")` (goal 1x)',
    "correct digits of each",
    "result",
]


def with_target(X: Array) -> tuple[Array, Array]:
    rng = np.random.default_rng(1)
    return X, X @ rng.standard_normal(X.shape[1]) + rng.standard_normal(len(X))


def normal_data(rows: int, columns: int) -> tuple[Array, Array]:
    return with_target(np.random.default_rng(0).standard_normal((rows, columns)))


def kinds_of_data(rows: int, columns: int) -> Iterator[tuple[str, Array, Array, int]]:
    """A name, X, y and the degree."""
    (X, y), rng = normal_data(rows, columns), np.random.default_rng(2)
    yield "plain", X, y, 1
    shared = X + 3 * rng.standard_normal((rows, 1)) + rng.uniform(-1000, 1000, columns)
    yield "a common factor (r = 0.9) and offsets", *with_target(shared), 1
    yield "a twin within 1e-5", *with_target(np.column_stack([X[:, :-1], X[:, 0] + 1e-5 * X[:, -1]])), 1
    x = rng.uniform(0, 2, (rows, columns // 10))
    yield "powers up to 10", x, np.sin(3 * x).sum(axis=1) + rng.standard_normal(rows), 10


def peer_coef(model: LinearRegression | Ridge, X: Array, y: Array, degree: int) -> Array:
    """Making the powers is a part of the work, as it is for linreg."""
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        return model.fit(powers(X, degree), y).coef_


def solve_row(kind: str, X: Array, y: Array, degree: int) -> list[str]:
    jobs = [lambda: linreg.solve(X, y, degree=degree).coef]
    jobs += [partial(peer_coef, model, X.copy(), y.copy(), degree) for model, _ in PEERS]
    with warnings.catch_warnings(action="ignore"):
        answers = [job() for job in jobs]
        ours, *theirs = best_times(*jobs, pause=0.15)
    reference = reference_coef(X, y, degree) if EXTENDED else None
    return [
        f"{len(X):,} x {X.shape[1] * degree}, {kind}",
        milliseconds(ours),
        *(f"{milliseconds(time)}, {time / ours:.2f}x" for time in theirs),
        "–" if reference is None else ", ".join(f"{digits(answer, reference):.0f}" for answer in answers),
        met(all(time >= goal * ours for time, (_, goal) in zip(theirs, PEERS, strict=True))),
    ]


def small_solves() -> Rows:
    for rows, columns, goal in [(500, 5, 1), (10_000, 10, 2)]:
        X, y = normal_data(rows, columns)
        with_ones = np.column_stack([X, np.ones(rows)])
        ours, lstsq = best_times(partial(linreg.solve, X, y), partial(np.linalg.lstsq, with_ones, y), repeats=200)
        yield speed_row(f"`solve`, {rows:,} x {columns}", ours, "`lstsq`", lstsq, goal)


def batch_descent() -> Rows:
    """Like linreg, each loop gives every step's coefficients and loss."""
    X, y = normal_data(100_000, 10)
    A, n = np.asfortranarray(np.column_stack([X, np.ones(len(y))])), len(y)

    def over_rows() -> object:
        theta, history = np.zeros(11), []
        for _ in range(1000):
            errors = A @ theta - y
            history.append((theta, errors @ errors / (2 * n)))
            theta = theta - 0.1 / n * (errors @ A)
        return history

    def over_gram() -> object:
        gram, moment, path = A.T @ A / n, y @ A / n, [np.zeros(11)]
        for _ in range(1000):
            path.append(path[-1] - 0.1 * (gram.dot(path[-1]) - moment))
        thetas = np.array(path)
        return thetas, np.vecdot(thetas @ gram / 2 - moment, thetas) + y @ y / (2 * n)

    ours, *theirs = best_times(lambda: linreg.descend(X, y, learning_rate=0.1, steps=1000), over_rows, over_gram)
    for peer, time, goal in zip(["the rows", "XᵀX"], theirs, [25, 1], strict=True):
        yield speed_row("1,000 batch steps, 100,000 x 10", ours, f"a NumPy loop over {peer}", time, goal)


def stochastic_descent() -> list[str]:
    X, y = normal_data(500, 5)
    A = np.column_stack([X, np.ones(len(y))])

    def loop() -> object:
        drawn, path = np.random.default_rng(0).integers(len(y), size=5000), [np.zeros(6)]
        for row, target in zip(A[drawn], y[drawn].tolist(), strict=True):
            path.append(path[-1] - 0.01 * (row.dot(path[-1]) - target) * row)
        thetas = np.array(path)
        return thetas, (np.vecdot(thetas @ (A.T @ A) / 2 - y @ A, thetas) + y @ y / 2) / len(y)

    ours, theirs = best_times(lambda: linreg.descend(X, y, batch_size=1, learning_rate=0.01, steps=5000), loop)
    return speed_row("5,000 stochastic steps, 500 x 5", ours, "a NumPy loop", theirs, 1)


def memory() -> Rows:
    X, y = normal_data(1_000_000, 20)
    for kind, weights in [("", None), (", weighted", np.random.default_rng(1).uniform(0.1, 10, len(y)))]:
        share = peak_memory(partial(linreg.solve, X, y, weights=weights)) / X.nbytes
        yield [f"`solve`, 1,000,000 x 20{kind}", f"{share:.1%} of X", "under 50%", met(share < 0.5)]


if __name__ == "__main__":
    shapes = [(1_000_000, 20), (80_000, 150)]
    print_table(SOLVE_HEADER, (solve_row(*data) for shape in shapes for data in kinds_of_data(*shape)))
    print_table(SPEED_HEADER, [*small_solves(), *batch_descent(), stochastic_descent()])
    print_table(["work", "extra memory", "goal", "result"], memory())
