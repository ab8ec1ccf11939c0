import numpy as np
import pytest
from numpy.testing import assert_allclose

import linreg
from linreg.solvers import make_problem, run_descent
from linreg.solvers.runs.rates import rate_limit
from tests.solvers.runs.by_definition import finish, has_settled, measures

RULES = ["plain", "momentum", "adam"]
RAW = np.array([[13854.0, 12213, 11009, 10655, 9503], [21332, 20162, 19138, 18621, 18016]])


def generated(seed=0, **options):
    data = linreg.generate(**{"noise": 0.3, "seed": seed, **options})
    return make_problem(data.X, data.y)


def varied(seed):
    """Up to ten features in any units, or a polynomial in one."""
    rng = np.random.default_rng(seed)
    features = rng.choice([1, 3, 10])
    data = linreg.generate(
        rows=rng.choice([100, 1000]),
        coef=rng.normal(size=features),
        intercept=rng.choice([0.8, 1000]),
        noise=rng.choice([0.05, 1]),
        correlation=rng.choice([0, 0.9]),
        seed=seed,
    )
    units = 10.0 ** rng.integers(-6, 7, features)
    return make_problem(data.X * units, data.y, degree=rng.integers(1, 11) if features == 1 else 1)


def least_squares(problem):
    """NumPy's fitted values."""
    if problem.X.shape[1] == 1:
        return np.polynomial.Polynomial.fit(problem.X[:, 0], problem.y, problem.degree[0])(problem.X[:, 0])
    Z = np.column_stack([problem.X / problem.X.std(axis=0), np.ones(problem.row_count)])
    return Z @ np.linalg.lstsq(Z, problem.y)[0]


def least_mse(problem):
    return np.mean((least_squares(problem) - problem.y) ** 2)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(12))
def test_default_batch_runs_converge_and_stay_there(rule, seed):
    problem = varied(seed)
    for steps in (None, 5000):
        run = run_descent(problem, rule=rule, steps=steps)
        assert (run.status, run.verdict.cause) == ("converged", None)
        assert_allclose(run.predict(problem.X), least_squares(problem), atol=2e-5 * problem.y.std())


@pytest.mark.parametrize(
    ("rule", "batch_size"), [("plain", 1), ("plain", 16), ("momentum", 1), ("momentum", 16), ("adam", 16)]
)
@pytest.mark.parametrize("seed", range(12))
def test_default_stochastic_runs_settle(rule, batch_size, seed):
    problem = varied(seed)
    run = run_descent(problem, rule=rule, batch_size=batch_size, seed=seed)
    assert run.status == "settled"
    assert np.mean((run.predict(problem.X) - problem.y) ** 2) <= 1.02 * least_mse(problem)


@pytest.mark.parametrize("seed", range(12))
def test_adam_on_single_rows_often_ends_above_the_least_loss_and_then_says_so(seed):
    problem = varied(seed)
    run = run_descent(problem, rule="adam", batch_size=1, seed=seed)
    excess = np.mean((run.predict(problem.X) - problem.y) ** 2) / least_mse(problem) - 1
    assert run.status == ("settled" if excess <= 0.02 else "unfinished")
    assert run.verdict.excess == pytest.approx(excess, abs=1e-6) and excess < 0.25


@pytest.mark.parametrize("batch_size", [1, 16])
@pytest.mark.parametrize("seed", range(4))
def test_automatic_steps_end_within_a_thousandth_of_the_least_loss_and_settled(batch_size, seed):
    run = run_descent(generated(seed), batch_size=batch_size, seed=seed)
    assert measures(run)[0][-1] <= 0.001 and has_settled(run)


@pytest.mark.parametrize(("intercept", "status"), [(0.8, "settled"), (1000, "unfinished")])
def test_adam_on_single_rows_settles_near_zero_and_owns_up_to_its_jitter_far_from_it(intercept, status):
    problem = generated(coef=np.linspace(-1, 1, 10), intercept=intercept, noise=0.05)
    run = run_descent(problem, rule="adam", batch_size=1)
    assert (run.status, run.verdict.cause) == (status, "noise")
    assert has_settled(run) == (status == "settled")


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("batch_size", [None, 1, 16])
def test_settled_and_the_finish_are_as_defined_at_any_rate(rule, batch_size):
    rng, seen = np.random.default_rng(0), set()
    for seed in range(25):
        problem = generated(seed, coef=[0.5, -1][: 1 + seed % 2], correlation=rng.choice([0, 0.95]))
        options = {"learning_rate": 10 ** rng.uniform(-3.3, 0.2), "steps": rng.choice([7, 150, 900]), "seed": seed}
        run = run_descent(problem, rule=rule, batch_size=batch_size, **options)
        assert (run.status == "settled") == (batch_size is not None and has_settled(run)), options
        stays = run.status == "settled" or (batch_size is None and run.status != "diverged")
        assert run.verdict.finish == (finish(run) if stays else None), options
        seen.add(run.verdict.finish is None)
    assert seen == {True, False}


@pytest.mark.parametrize(("rate", "steps"), [(0.9, None), (0.9, 1000), (0.9, 20), (0.7, None), (0.7, 1000)])
def test_a_thrashing_run_has_too_high_a_rate_whatever_its_last_step(rate, steps):
    for seed in range(1 if steps is None else 20):
        verdict = run_descent(generated(), batch_size=1, learning_rate=rate, steps=steps, seed=seed).verdict
        assert verdict.status in ("unfinished", "diverged")
        assert (verdict.cause, verdict.steps_needed, verdict.finish) == ("rate-too-high", None, None)


def test_one_lucky_step_neither_settles_a_run_nor_stops_it():
    options = {"batch_size": 1, "learning_rate": 0.3}
    excess, _ = measures(run_descent(generated(), steps=5000, **options))
    lucky = int(np.argmax(excess < 1e-3))
    assert lucky
    assert run_descent(generated(), steps=lucky, **options).status == "unfinished"
    assert run_descent(generated(), **options).steps > lucky


def test_a_long_run_is_seen_to_have_settled_from_the_steps_that_it_keeps():
    run = run_descent(generated(14, coef=np.ones(6), correlation=0.97), batch_size=1, seed=14)
    assert run.status == "settled" and len(run.history.step) < run.steps and has_settled(run)


def test_a_run_far_along_a_flat_valley_is_unfinished_although_its_loss_is_near_the_least():
    run = run_descent(generated(coef=[1, -2], correlation=0.9999), batch_size=16)
    assert run.verdict.excess < 0.02 and measures(run)[1][-1] > 0.3
    assert (run.status, run.verdict.cause) == ("unfinished", "correlated")


@pytest.mark.parametrize("options", [{"batch_size": 1, "learning_rate": 1e-3}, {"batch_size": 16}, {"batch_size": 1}])
def test_a_stochastic_run_mostly_settles_in_the_steps_that_it_says_it_needs(options):
    settled = 0
    for seed in range(10):
        needed = run_descent(generated(), steps=20, seed=seed, **options).verdict.steps_needed
        settled += has_settled(run_descent(generated(), steps=20 + needed, seed=seed, **options))
        assert not has_settled(run_descent(generated(), steps=20 + needed // 10, seed=seed, **options))
    assert settled >= 7


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("batch_size", [None, 1, 8])
@pytest.mark.parametrize("scale", [True, False])
def test_defaults_never_diverge_on_heavy_tails_and_rare_indicators(rule, batch_size, scale):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        X = np.column_stack([rng.standard_cauchy(300), np.arange(300) == 7, rng.lognormal(0, 3, 300), np.ones(300)])
        y = X @ [1, 50, 0.1, 2] + rng.standard_t(2, 300)
        run = linreg.descend(X, y, rule=rule, batch_size=batch_size, scale=scale, steps=2000)
        assert run.status != "diverged"
        assert np.median(run.history.loss[-200:]) < run.history.loss[0]


@pytest.mark.parametrize(("rule", "factor"), [("plain", 2), ("momentum", 3.8)])
@pytest.mark.parametrize("seed", range(5))
def test_the_stated_limit_is_sharp(rule, factor, seed):
    problem = generated(seed, coef=[1, 2, -1], correlation=0.5)
    design = np.column_stack([problem.X, np.ones(problem.row_count)])
    limit = rate_limit(problem, rule, scale=False)
    assert limit == pytest.approx(factor / np.linalg.eigvalsh(design.T @ design / problem.row_count)[-1])
    under, over = (run_descent(problem, rule=rule, scale=False, learning_rate=limit * f) for f in (0.99, 1.01))
    assert under.status == "converged"
    assert (over.status, over.verdict.cause, over.verdict.limit) == ("diverged", "rate-too-high", limit)


def test_a_flat_loss_is_not_a_finished_fit():
    x, y = RAW / 10_000
    run = linreg.descend(x, y, start=(0.1, 0), scale=False, learning_rate=0.1, steps=100)
    slope, intercept = np.polyfit(x, y, 1)
    gaps = (run.coef[0] - slope) * x.std(), (run.coef[0] - slope) * x.mean() + run.intercept - intercept
    assert run.status == "unfinished"
    assert run.verdict.distance == pytest.approx(np.hypot(*gaps) / y.std())
    mine, least = (np.mean((np.polyval(line, x) - y) ** 2) for line in ([*run.coef, run.intercept], [slope, intercept]))
    assert run.verdict.excess == pytest.approx(mine / least - 1)


@pytest.mark.parametrize(
    ("problem", "options", "status", "cause"),
    [
        (make_problem(*RAW), {"scale": False, "learning_rate": 0.1}, "diverged", "rate-too-high"),
        (make_problem(*RAW), {"scale": False, "steps": 1000}, "unfinished", "scales"),
        (generated(), {"learning_rate": 2.1, "steps": 5}, "diverged", "rate-too-high"),
        (generated(), {"learning_rate": 1.999, "steps": 100}, "unfinished", "rate-too-high"),
        (generated(), {"learning_rate": 1e-4, "steps": 500}, "unfinished", "rate-too-low"),
        (generated(), {"steps": 20}, "unfinished", "few-steps"),
        (generated(coef=[1, -2], correlation=0.999), {"steps": 500}, "unfinished", "correlated"),
        (generated(), {"rule": "adam", "learning_rate": 1e-4, "steps": 300}, "unfinished", "rate-too-low"),
        (generated(), {"rule": "adam", "learning_rate": 100, "steps": 100}, "unfinished", "rate-too-high"),
        (generated(), {"batch_size": 1, "learning_rate": 1e-4, "steps": 300}, "unfinished", "rate-too-low"),
        (generated(), {"batch_size": 1, "learning_rate": 0.1, "steps": 3000}, "unfinished", "noise"),
        (generated(), {"batch_size": 1, "learning_rate": 0.005, "steps": 3000}, "settled", "noise"),
        (generated(), {"batch_size": 1, "learning_rate": 0.1, "decay": 1, "steps": 2000}, "unfinished", "rate-too-low"),
        (generated(noise=0.01), {"batch_size": 1, "rule": "adam", "learning_rate": 0.2}, "unfinished", "rate-too-high"),
        (generated(), {"batch_size": 1, "steps": 20}, "unfinished", "few-steps"),
        (
            generated(),
            {"batch_size": 1, "rule": "adam", "learning_rate": 3, "steps": 999},
            "unfinished",
            "rate-too-high",
        ),
        (generated(x_range=(100, 105)), {"batch_size": 1, "scale": False, "steps": 2000}, "unfinished", "scales"),
        (generated(), {"batch_size": 1, "learning_rate": 0.8, "steps": 300}, "unfinished", "rate-too-high"),
        (generated(), {"batch_size": 1, "learning_rate": 1.5}, "diverged", "rate-too-high"),
        (generated(noise=0), {"batch_size": 1}, "converged", None),
    ],
)
def test_the_verdict_names_the_true_cause(problem, options, status, cause):
    verdict = run_descent(problem, **options).verdict
    assert (verdict.status, verdict.cause) == (status, cause)


@pytest.mark.parametrize(
    "options",
    [{"learning_rate": 0.01}, {"learning_rate": 0.001, "rule": "momentum"}, {"learning_rate": 0.1, "decay": 2000}],
)
def test_the_steps_still_needed_are_what_it_then_takes(options):
    problem = generated()
    early, whole = (run_descent(problem, scale=False, steps=steps, **options) for steps in (100, None))
    assert whole.status == "converged"
    assert early.verdict.steps_needed == pytest.approx(whole.steps - 100, rel=0.1)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("batch_size", [None, 1])
@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("rate", "start"), [(1e9, 0), (1e100, 0), (1e100, 1e100), (1e300, 1)])
def test_a_diverging_run_stays_finite(rule, batch_size, scale, rate, start):
    run = linreg.descend(
        *RAW, rule=rule, batch_size=batch_size, scale=scale, learning_rate=rate, start=(start, start), steps=100
    )
    history = run.history
    assert all(np.isfinite(part).all() for part in (history.coef, history.intercept, history.loss))
    assert np.isfinite([run.verdict.distance, run.verdict.excess, run.r_squared]).all()
    # Adam's steps are no longer than about its rate, so it may be on its way back.
    assert run.status == "diverged" or (rule, run.status) == ("adam", "unfinished")
    # From 1e100 times an x of 10,000, steps of 1e100 do bring it nearer, and then the rate is not too high.
    assert (run.verdict.cause == "rate-too-high") == (rule != "adam" or history.loss[-1] >= history.loss[0])


def test_a_diverging_run_is_seen_flying_off():
    loss = linreg.descend(*RAW, scale=False, learning_rate=0.1).history.loss
    assert len(loss) > 10
    assert (np.diff(loss) > 0).all()


def test_with_dependent_columns_any_exact_answer_counts():
    problem = generated(coef=[1, 2], correlation=1)
    run = run_descent(problem, start=([10, -10], 0))
    assert run.status == "converged"
    assert run.coef.sum() == pytest.approx(problem.exact.coef.sum(), rel=1e-5)
    assert run.coef[0] - run.coef[1] == pytest.approx(20)


@pytest.mark.parametrize("y", [np.zeros(5), np.full(5, 7.0), 1e12 + RAW[1] / 1000])
def test_constant_and_distant_targets_converge(y):
    assert linreg.descend(RAW[0], y).status == "converged"
