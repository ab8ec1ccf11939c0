import numpy as np
import pytest

from linreg import Refusal, descend, solve
from tests.solvers.test_lasso import Standardised


def data(rows=50, seed=0):
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(rows, 4)) + 0.6 * rng.normal(size=(rows, 1))) * [1, 2, 0.5, 1] + 0.5
    return X, 2 * X[:, 0] - X[:, 1] + 3 + rng.normal(size=rows), rng.uniform(0.2, 5, rows)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("batch_size", "ridge", "degree"), [(None, 0, 1), (None, 7.0, 2), (3, 7.0, 1), (1, 0, 3)])
def test_each_step_is_a_plain_one_and_then_the_shrink(scale, standardize, batch_size, ridge, degree):
    X, y, weights = data()
    options = {"lasso": 0.3, "ridge": ridge, "degree": degree, "weights": weights, "standardize_penalty": standardize}
    rate, n = 0.02 if scale else 1e-5, len(y)
    run = descend(X, y, batch_size=batch_size, learning_rate=rate, steps=30, scale=scale, **options)

    plain, powers = (
        Standardised(X, y, degree, weights, True),
        (X[:, :, None] ** np.arange(1, degree + 1)).reshape(n, -1),
    )
    c = plain.deviations if standardize else np.ones(4 * degree)
    d = np.sqrt(plain.deviations**2 + ridge * c**2 / n) if scale else np.ones(4 * degree)
    A, theta = np.column_stack([(powers - scale * (plain.v @ powers) / n) / d, np.ones(n)]), np.zeros(4 * degree + 1)
    for step in range(30):
        before, taken = theta.copy(), run.explain(step)
        rows = np.arange(n) if batch_size is None else taken.rows
        pull = np.append(ridge / n * (c / d) ** 2 * theta[:-1], 0)
        theta -= rate * (plain.v[rows] * (A[rows] @ theta - y[rows]) @ A[rows] / len(rows) + pull)
        theta[:-1] = np.sign(theta[:-1]) * np.maximum(np.abs(theta[:-1]) - rate * 0.3 * c / d, 0)
        w = theta[:-1] / d
        loss = (plain.v @ (A @ theta - y) ** 2 + ridge * np.sum((c * w) ** 2)) / (2 * n) + 0.3 * c @ np.abs(w)
        assert run.history.coef[step + 1] == pytest.approx(w, rel=1e-8, abs=0)
        assert run.history.loss[step + 1] == pytest.approx(loss, rel=1e-10)
        assert taken.update == pytest.approx(theta - before, abs=1e-12)


@pytest.mark.parametrize("options", [{}, {"scale": False}, {"ridge": 5.0}, {"degree": 2}, {"intercept": False}])
def test_batch_descent_arrives_with_the_exact_answers_zeros_and_knows_how_long_it_takes(options):
    X, y, weights = data()
    options = {"lasso": 0.4, "weights": weights, "start": (np.ones(4 * options.get("degree", 1)), 0), **options}
    run = descend(X, y, **options)
    exact = run.problem.exact.coef
    assert run.status == "converged" and run.coef == pytest.approx(exact, abs=1e-4)
    assert (exact == 0).any() and not run.history.coef[run.steps // 2 :, exact == 0].any()
    early = descend(X, y, steps=3, **options)
    assert early.status == "unfinished" and 3 + early.verdict.steps_needed == pytest.approx(run.steps, rel=0.1)


def test_a_slow_run_is_forecast_from_its_active_columns():
    X, y, _ = data()
    run, early = (descend(X, y, lasso=0.4, learning_rate=0.003, steps=steps) for steps in (None, 2000))
    assert run.steps > 5000 and 2000 + early.verdict.steps_needed == pytest.approx(run.steps, rel=0.1)


def test_copies_may_share_a_coefficient_in_any_way_but_not_with_opposite_signs():
    X, y, _ = data()
    X = X[:, [0, 0, 1]]
    total, _, other = (fit := solve(X, y, lasso=0.1)).coef

    def status(*coef):
        return descend(X, y, lasso=0.1, steps=0, start=([*coef, other], fit.intercept)).status

    assert [status(0, total), status(total / 3, 2 * total / 3), status(total + 1, -1)] == [
        *("converged", "converged", "unfinished")
    ]
    assert descend(X, y, lasso=0.1).status == "converged"


def test_a_stochastic_run_settles_without_staying_at_zero():
    X, y, _ = data()
    run = descend(X, y, lasso=0.4, batch_size=4)
    assert run.status == "settled" and run.history.loss[-1] <= 1.02 * solve(X, y, lasso=0.4).loss
    assert run.history.coef[run.steps // 2 :, run.problem.exact.coef == 0].any()


def test_a_swing_that_the_shrinking_holds_steady_is_not_called_divergence():
    X = np.array([[1.0, 1], [-1, -1], [1, 0.8], [-1, -0.8]])
    options = {"lasso": 0.5, "intercept": False, "scale": False, "steps": 400}
    steady, flying = (descend(X, X[:, 0], learning_rate=rate, **options) for rate in (2.2, 9))
    assert np.abs(steady.history.coef).max() < 10
    assert (steady.status, steady.verdict.cause, flying.status) == ("unfinished", "rate-too-high", "diverged")


@pytest.mark.parametrize("rule", ["momentum", "adam"])
def test_other_rules_are_refused_with_a_remedy(rule):
    with pytest.raises(Refusal, match="cannot be used with the lasso") as refused:
        descend(*data()[:2], lasso=0.1, rule=rule)
    assert refused.value.remedies[0].changes == {"rule": "plain"}


@pytest.mark.parametrize("ridge", [0, 2.0])
def test_powers_standardised_one_by_one_are_a_textbooks(ridge):
    X, y, weights = data()
    powers = X[:, :1] ** np.arange(1, 6)
    options = {"learning_rate": 0.1, "steps": 40, "weights": weights, "ridge": ridge, "start": (np.full(5, 0.01), 1)}
    ours, by_hand = descend(X[:, 0], y, degree=5, orthonormal=False, **options), descend(powers, y, **options)
    assert ours.history.coef == pytest.approx(by_hand.history.coef, rel=1e-9)
    assert ours.predict(X[:, 0]) == pytest.approx(by_hand.predict(powers))
    there = descend(X[:, 0], y, degree=5, **{**options, "steps": 0, "start": (ours.coef, ours.intercept)})
    assert ours.verdict.distance == pytest.approx(there.verdict.distance) and ours.verdict.cause == "powers"
