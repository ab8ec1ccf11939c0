from itertools import count

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linreg
from linreg.solvers import make_problem, run_descent
from linreg.solvers.loss import gradient
from linreg.solvers.runs import stopping

RULES = ["plain", "momentum", "adam"]
DATA = linreg.generate(rows=50, coef=[1, -2], noise=0.5, correlation=0.5, seed=3)


def by_hand(design, y, *, rule, rate, decay, batch_size, seed, steps, penalty, start):
    """Every θ of a run, from the textbook's formulas."""
    theta, v, m, s, path = start, 0, 0, 0, [start]
    epsilon = 1e-8 * np.sqrt((np.sum((design @ start - y) ** 2) + penalty @ start**2) / len(y))
    for t in range(steps):
        rows = np.arange(len(y))
        if batch_size:
            rows = np.random.PCG64(seed).advance(t * batch_size).random_raw(batch_size) % len(y)
        g = design[rows].T @ (design[rows] @ theta - y[rows]) / len(rows) + penalty * theta / len(y)
        v, m, s = 0.9 * v + g, 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g**2
        adam = m / (1 - 0.9 ** (t + 1)) / (np.sqrt(s / (1 - 0.999 ** (t + 1))) + epsilon)
        theta = theta - rate / (1 + t / decay) * {"plain": g, "momentum": v, "adam": adam}[rule]
        path.append(theta)
    return np.array(path)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("batch_size", [None, 1, 7])
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize(("ridge", "intercept"), [(0, True), (20, True), (20, False)])
def test_each_rule_follows_its_formula(rule, batch_size, scale, ridge, intercept):
    X, y, k = DATA.X, DATA.y, 2 + intercept
    mean = X.mean(axis=0) * (scale and intercept)
    deviation = np.sqrt(np.mean((X - mean) ** 2, axis=0) + ridge / len(y)) if scale else np.ones(2)
    coef, height = np.array([0.3, -0.1]), 2.0 * intercept
    shared = {"rule": rule, "decay": 50, "batch_size": batch_size, "seed": 5, "steps": 700}
    path = by_hand(
        np.column_stack([(X - mean) / deviation, np.ones(len(y))])[:, :k],
        y,
        rate=0.002,
        penalty=np.append(ridge / deviation**2, 0)[:k],
        start=np.append(coef * deviation, height + mean @ coef)[:k],
        **shared,
    )
    run = linreg.descend(
        X, y, learning_rate=0.002, scale=scale, ridge=ridge, intercept=intercept, start=(coef, height), **shared
    )
    coefs = path[:, :2] / deviation
    intercepts = (path[:, -1] - coefs @ mean) * intercept
    squares = np.sum((coefs @ X.T + intercepts[:, None] - y) ** 2, axis=1)
    assert_array_equal(run.history.step, np.arange(701))
    assert_allclose(run.history.theta, path, atol=1e-11)
    assert_allclose(run.history.coef, coefs, atol=1e-11)
    assert_allclose(run.history.intercept, intercepts, atol=1e-11)
    assert_allclose(run.history.loss, (squares + ridge * np.sum(coefs**2, axis=1)) / (2 * len(y)))
    assert_allclose(run.coordinates.mse(path), squares / len(y))
    assert_allclose(run.predict(X), X @ coefs[-1] + intercepts[-1])
    assert run.r_squared == pytest.approx(1 - squares[-1] / np.sum((y - y.mean() * intercept) ** 2))
    assert_allclose([run.coordinates.means, run.coordinates.deviations], [mean, deviation])


def test_the_five_points_to_nine_digits():
    x, y = np.array([[13854, 12213, 11009, 10655, 9503], [21332, 20162, 19138, 18621, 18016]]) / 10_000
    history = linreg.descend(x, y, start=(0.1, 0), scale=False, learning_rate=0.1, steps=10_000).history
    for step, expected in {
        1: (0.3110925198, 0.1830912, 0.9912479428),
        5: (0.7660337305, 0.5784603482, 0.1201475928),
        50: (0.9994672839, 0.7990014900, 5.559989228e-4),
        100: (0.9897234420, 0.8102648580, 5.116504436e-4),
        1000: (0.8743858987, 0.9435493698, 1.460354170e-4),
        10_000: (0.7884831419, 1.0428189284, 6.454779629e-5),
    }.items():
        assert_allclose([history.coef[step, 0], history.intercept[step], history.loss[step]], expected, rtol=1e-9)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"ridge": 3, "standardize_penalty": True}])
def test_a_polynomials_coordinates_describe_the_real_loss(scale, options):
    X, y, problem = DATA.X, DATA.y, make_problem(DATA.X, DATA.y, degree=[3, 1], **options)
    space, powers = problem.coordinates(scale), np.column_stack([X[:, :1] ** [1, 2, 3], X[:, 1]])
    theta = np.random.default_rng(0).normal(size=(6, len(space.exact)))
    coef, intercept = space.to_data(theta)
    predictions = coef @ powers.T + intercept[:, None]
    penalty = problem.penalty.ridge * np.sum((coef * powers.std(axis=0)) ** 2, axis=1)
    assert_allclose(theta @ space.design(X).T, predictions, atol=1e-9)
    assert_allclose(space.loss(theta), (np.sum((predictions - y) ** 2, axis=1) + penalty) / (2 * len(y)))
    assert_allclose(space.from_data(coef, intercept), theta, atol=1e-9)
    assert_allclose(space.to_data(space.exact)[0], problem.exact.coef)
    assert_allclose(gradient(space.A, space.b, space.exact, problem.row_count), 0, atol=1e-9)
    assert_allclose(space.axes[0], np.linalg.eigvalsh(space.A.T @ space.A / len(y)), rtol=1e-8)


def test_standardised_powers_are_orthonormal():
    years = np.arange(1990.0, 2021.0)
    design = make_problem(years, np.sin(years), degree=10).coordinates(True).design(years)
    assert_allclose(design.T @ design / len(years), np.eye(11), atol=1e-10)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("batch_size", [None, 3])
def test_explain_gives_the_step_that_was_taken(rule, batch_size):
    run = linreg.descend(DATA.X, DATA.y, rule=rule, batch_size=batch_size, scale=False, steps=700, seed=2)
    design = np.column_stack([DATA.X, np.ones(50)])
    for k in (0, 63, 64, 500, 699):
        step = run.explain(k)
        rows = np.arange(50) if batch_size is None else step.rows
        gradient = design[rows].T @ (design[rows] @ step.theta - DATA.y[rows]) / len(rows)
        assert (step.rows is None) == (batch_size is None)
        assert_allclose(step.gradient, gradient, atol=1e-11)
        assert_allclose([step.theta, step.theta + step.update], run.history.theta[k : k + 2], rtol=1e-12)
        assert step.rate == pytest.approx(run.learning_rate / (1 + k / (run.decay or np.inf)))
        if rule == "momentum":
            assert_allclose(step.update, -step.rate * step.rule.velocity)
    with pytest.raises(ValueError, match="took 700 steps"):
        run.explain(701)


def test_a_long_run_is_thinned_and_can_still_explain_any_step():
    problem, options = make_problem(DATA.X, DATA.y), {"batch_size": 1, "rule": "momentum", "learning_rate": 1e-3}
    whole, long = (run_descent(problem, steps=steps, **options) for steps in (20_000, 45_001))
    kept = long.history.step
    assert len(whole.history.step) == 20_001 >= len(kept)
    assert kept[:200].tolist() == list(range(200))
    assert kept[-1] == 45_001
    assert (np.diff(kept) > 0).all()
    assert_allclose(long.history.theta[kept <= 20_000], whole.history.theta[kept[kept <= 20_000]])
    assert 19_997 not in kept
    assert_allclose(long.explain(19_997).theta, whole.history.theta[19_997])


def test_no_steps_leave_the_line_where_it_was_put():
    run = linreg.descend(DATA.X[:, 0], DATA.y, steps=0, start=(2, -1))
    assert run.history.step.tolist() == [0]
    assert (run.coef[0], run.intercept) == pytest.approx((2, -1))
    assert run.history.loss[0] == pytest.approx(np.mean((2 * DATA.X[:, 0] - 1 - DATA.y) ** 2) / 2)


def test_a_seed_fixes_the_run_and_global_random_state_is_untouched():
    before = np.random.get_state()  # noqa: NPY002
    a, b, c = (linreg.descend(DATA.X, DATA.y, batch_size=2, steps=50, seed=s).history.coef for s in (1, 1, 2))
    assert_array_equal(a, b)
    assert not np.array_equal(a, c)
    np.testing.assert_equal(np.random.get_state(), before)  # noqa: NPY002


def test_progress_is_reported_and_can_abort(monkeypatch):
    monkeypatch.setattr(stopping, "monotonic", count().__next__)
    calls = []

    def progress(done, most):
        calls.append((done, most))
        if len(calls) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run_descent(make_problem(DATA.X, DATA.y), steps=1_000_000, progress=progress)
    assert calls[0] < calls[1] < calls[2]
    assert calls[2][1] == 1_000_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rule": "sgd"}, "rule must be"),
        ({"batch_size": 0}, "batch_size"),
        ({"learning_rate": 0}, "learning_rate must be above 0"),
        ({"learning_rate": np.nan}, "learning_rate must be a finite"),
        ({"decay": -1}, "decay"),
        ({"steps": -1}, "steps"),
        ({"steps": 10**9}, "at most"),
        ({"seed": -1}, "seed"),
        ({"start": 3}, "a pair"),
        ({"start": ([1, 2, 3], 0)}, "needs 2 coefficients"),
        ({"start": ([1, np.nan], 0)}, "this start"),
    ],
)
def test_bad_options_are_refused_by_name(options, message):
    with pytest.raises(ValueError, match=message):
        linreg.descend(DATA.X, DATA.y, **options)
