import warnings

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet

from linreg import Refusal, solve

KINDS = ["plain", "wide", "copies", "sums", "twins", "indicators", "whole numbers", "balanced", "powers", "years"]


def awkward(kind, seed):
    """X, y, and the options of `solve`. Odd seeds have weights, and every third has wild units."""
    rng = np.random.default_rng([seed, KINDS.index(kind)])
    rows, degree = int(rng.integers(5, 15) if kind in ("wide", "whole numbers") else rng.integers(20, 60)), 1
    X = rng.normal(size=(rows, 40 if kind == "wide" else 5)) + rng.normal(size=(rows, 1))
    if kind == "copies":
        X = np.column_stack([X, X[:, :2], -X[:, 0], 1.8 * X[:, 1] + 32, np.full(rows, 7.0)])
    elif kind == "sums":
        X = np.column_stack([X, X[:, 0] + X[:, 1], (X[:, 2] + X[:, 3]) / 2, X.sum(axis=1)])
    elif kind == "twins":
        X = np.column_stack([X, X + rng.normal(size=X.shape) * 10.0 ** -rng.integers(3, 14, 5)])
    elif kind == "indicators":
        X = np.column_stack([np.eye(levels)[rng.permutation(rows) % levels] for levels in (2, 4, 5)])
    elif kind == "whole numbers":
        X = rng.integers(0, 2, (rows, 16)).astype(float)
    elif kind == "balanced":
        X = (np.arange(32)[:, None] >> np.arange(5) & 1).astype(float)
    elif kind == "powers":
        X, degree = X[:, :2], int(rng.integers(2, 16))
    elif kind == "years":
        X, degree = rng.integers(1990, 2021, (rows, 1)).astype(float), int(rng.integers(2, 7))
    y = X[:, :3].sum(axis=1)
    if kind not in ("whole numbers", "balanced"):  # whose columns pull with exactly equal forces
        y = y + np.sin(X[:, 0]) + rng.normal(size=len(X))
    if seed % 3 == 2:
        X, y = X * 10.0 ** rng.integers(-8, 9, X.shape[1]), y * 10.0 ** rng.integers(-8, 9)
    weights = rng.uniform(0.01, 50, len(X)) if seed % 2 else None
    return X, y, {"degree": degree, "weights": weights, "intercept": seed % 5 != 4}


class Standardised:
    """The problem on standardised columns, worked out from the rows."""

    def __init__(self, X, y, degree, weights, intercept):
        self.v = np.ones(len(y)) if weights is None else weights / weights.mean()
        X = (X[:, :, None] ** np.arange(1, degree + 1)).reshape(len(y), -1)
        if intercept:
            X, y = X - X[0], y - y[0]
            X, y = X - self.v @ X / len(y), y - self.v @ y / len(y)
        self.deviations = np.sqrt(self.v @ X**2 / len(y))
        self.deviations[self.deviations == 0] = 1
        self.X, self.y = X / self.deviations, y

    def pulls(self, w):
        return self.v * (self.y - self.X @ w) @ self.X / len(self.y)

    def loss(self, w, lasso, ridge):
        return (self.v @ (self.y - self.X @ w) ** 2 + ridge * w @ w) / (2 * len(self.y)) + lasso * np.abs(w).sum()


def check_conditions(kind, seed, standardize):
    X, y, options = awkward(kind, seed)
    plain = Standardised(X, y, **options)
    price = np.ones(len(plain.deviations)) if standardize else 1 / plain.deviations
    start = np.abs(plain.pulls(0 * price))
    for share, ridge in [(1.0001, 0), (0.5, 0), (0.03, 0), (1e-4, 0), (0.1, 3.0), (1e-3, 1e-6)]:
        if not (lasso := share * (start / price).max()):
            continue
        fit = solve(X, y, lasso=lasso, ridge=ridge, standardize_penalty=standardize, **options)
        w = fit.coef * plain.deviations
        pulls = plain.pulls(w) - ridge * price**2 * w / len(y)
        missed = np.where(w == 0, np.abs(pulls) - lasso * price, np.abs(pulls - lasso * price * np.sign(w)))
        assert missed.max() <= 1e-9 * (lasso if standardize else start.max()), (kind, seed, share)
        assert w.any() == (share < 1)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("kind", KINDS)
def test_the_optimality_conditions_hold(kind, standardize):
    for seed in range(10):
        check_conditions(kind, seed, standardize)


@pytest.mark.parametrize("kind", KINDS)
def test_the_loss_is_no_greater_than_scikit_learns_and_unique_coefficients_are_the_same(kind):
    for seed, ridge in [(0, 0), (1, 0), (2, 4.0), (3, 4.0), (4, 0)]:
        X, y, options = awkward(kind, seed)
        plain = Standardised(X, y, **options)
        lasso = 0.05 * np.abs(plain.pulls(0 * plain.deviations)).max()
        alpha = lasso + ridge / len(y)
        theirs = ElasticNet(alpha, l1_ratio=lasso / alpha, fit_intercept=False, tol=1e-14, max_iter=20_000)
        with warnings.catch_warnings(action="ignore"):
            theirs.fit(plain.X, plain.y, plain.v)
        fit = solve(X, y, lasso=lasso, ridge=ridge, standardize_penalty=True, **options)
        w = fit.coef * plain.deviations
        assert fit.loss == pytest.approx(plain.loss(w, lasso, ridge), rel=1e-10)
        assert fit.loss <= plain.loss(theirs.coef_, lasso, ridge) * (1 + 1e-11)
        if (ridge or kind in ("plain", "wide", "balanced")) and theirs.n_iter_ < 20_000:
            assert w == pytest.approx(theirs.coef_, abs=1e-7 * np.abs(w).max())


def test_lambda_is_scikit_learns_alpha_in_the_datas_own_units():
    X, y, options = awkward("plain", 1)
    X = X * [1, 10, 0.1, 0.01, 3] + 20
    theirs = ElasticNet(0.2, l1_ratio=1, tol=1e-14, max_iter=10**5).fit(X, y, options["weights"])
    fit = solve(X, y, lasso=0.2, weights=options["weights"])
    assert [*fit.coef, fit.intercept] == pytest.approx([*theirs.coef_, theirs.intercept_], rel=1e-8, abs=0)
    assert 0 < np.count_nonzero(fit.coef) < 5
    assert fit.predict(X) == pytest.approx(theirs.predict(X))
    assert fit.r_squared == pytest.approx(theirs.score(X, y, options["weights"]))


def test_a_constant_target_has_no_coefficients():
    fit = solve([[1, 5], [2, 3], [4, 4]], [0.1] * 3, lasso=1e-30)
    assert (fit.coef.tolist(), fit.intercept) == ([0, 0], 0.1)


@pytest.mark.parametrize("lasso", [-1, np.nan, "1"])
def test_a_lasso_that_is_no_size_is_refused(lasso):
    with pytest.raises(Refusal, match="lasso must be"):
        solve([1, 2, 3], [1, 2, 4], lasso=lasso)
