"""Each sweep against plain refits by scikit-learn, on rows that are weighted, held out and dropped."""

import time

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge

import linreg
from linreg.analysis import Pipeline, sweeps
from linreg.lots import draw_lots
from linreg.notes import Refusal
from linreg.recipe import Recipe
from linreg.wording.sweeps import figures_at, finding
from tests.tables import file_of, houses

AWKWARD = {"weight": "sure", "holdout": 0.2, "dropped": [3, 17], "logs": ["price"]}
PENALTIES = [{}, {"ridge": 4.0, "standardize_penalty": True}, {"lasso": 0.01, "standardize_penalty": True}]


def town_prices():
    rng = np.random.default_rng(1)
    return houses(60).assign(luck=rng.normal(size=60).round(3), sure=rng.uniform(1, 4, 60).round(1))


def swept(setting, table=None, **settings):
    if table is not None:
        settings = {"source": "file", "target": "price", "features": ["area", "age", "town", "luck"], **settings}
    return sweeps.sweep_of(Pipeline(None if table is None else file_of(table)), Recipe().change(**settings), setting)


def rows_of(sweep):
    problem = sweep.analysis.problem
    return problem.X, problem.y, np.ones(len(problem.y)) if problem.weights is None else problem.weights


def refit(X, y, v, ridge=0.0, lasso=0.0, standardize_penalty=True):
    """The function that predicts, after standardising on these rows alone."""
    mean, v = np.average(X, axis=0, weights=v), v / v.mean()
    deviation = np.sqrt(np.average((X - mean) ** 2, axis=0, weights=v))
    deviation[deviation < 1e-12] = 1
    model = Ridge(ridge) if ridge else LinearRegression(tol=1e-14)
    if lasso:
        alpha = lasso + ridge / len(y)
        model = ElasticNet(alpha=alpha, l1_ratio=lasso / alpha, tol=1e-13, max_iter=200_000)
    model.fit((X - mean) / deviation, y, sample_weight=v)
    return lambda new: model.predict((new - mean) / deviation)


def rmse(errors, v):
    return np.sqrt(np.average(errors**2, weights=v))


def in_folds(folds, X, y, v, fit, among=True):
    errors = np.empty(len(y))
    for fold in np.unique(folds):
        out = folds == fold
        errors[out] = y[out] - fit(X[~out & among], y[~out & among], v[~out & among])(X[out])
    return rmse(errors, v)


def powers(X, degree):
    """Of area and of age. The town's indicators have none."""
    return np.column_stack([*(X[:, j] ** k for j in (0, 1) for k in range(1, degree + 1)), X[:, 2:]])


def test_each_degrees_errors_are_those_of_refitting_without_each_row():
    sweep = swept("degree", town_prices(), **AWKWARD, features=["area", "age", "town"])
    (X, y, v), held = rows_of(sweep), sweep.analysis.training.held_out
    assert len(y) + len(held.y) == 58 and sweep.leave_one_out and sweep.values[-1] == 15
    for degree in (1, 2, 5):
        wide, place = powers(X, degree), degree - 1
        predict = refit(wide, y, v)
        assert sweep.unseen[place] == pytest.approx(in_folds(np.arange(len(y)), wide, y, v, refit), rel=1e-7)
        assert sweep.training[place] == pytest.approx(rmse(y - predict(wide), v), rel=1e-7)
        assert sweep.held_out[place] == pytest.approx(rmse(held.y - predict(powers(held.X, degree)), held.weights))
        assert powers(X, 15) @ sweep.fits.coef[place] + sweep.fits.intercept[place] == pytest.approx(predict(wide))
        assert sweep.coordinates.design(X) @ sweep.theta[place] == pytest.approx(predict(wide))


def test_under_the_lasso_degrees_are_judged_in_ten_folds():
    sweep = swept("degree", town_prices(), **AWKWARD, **PENALTIES[2], features=["area", "age", "town"])
    X, y, v = rows_of(sweep)
    for degree in (1, 3):
        theirs = in_folds(sweep.analysis.folds, powers(X, degree), y, v, lambda *rows: refit(*rows, lasso=0.01))
        assert sweep.unseen[degree - 1] == pytest.approx(theirs, rel=1e-6)
    assert "The 10-fold error" in finding(sweep)


@pytest.mark.parametrize("penalty", [{"ridge": 300.0}, {"lasso": 0.5}, {"intercept": False}])
def test_a_degrees_fit_is_the_one_that_using_it_gives(penalty):
    table, settings = town_prices(), {"features": ["area", "town"], **penalty}
    sweep = swept("degree", table, **settings)
    for degree in (1, 3):
        used = swept("noise", table, **settings, **sweep.changes[degree - 1]).analysis.problem
        assert sweep.coordinates.design(used.X) @ sweep.theta[degree - 1] == pytest.approx(used.exact.predict(used.X))


def test_a_columns_own_degree_stays_unless_there_is_no_other_to_sweep():
    sweep = swept("degree", town_prices(), features=["area", "age"], degrees=[("age", 2)])
    assert sweep.analysis.design.degrees == (15, 2) and sweep.changes[2] == {"degree": 3}
    assert swept("degree", degrees=[("x", 2)]).changes[2] == {"degree": 3, "degrees": ()}


@pytest.mark.parametrize(("setting", "other"), [("lasso", {}), ("lasso", {"ridge": 4.0}), ("ridge", {"lasso": 0.01})])
def test_a_penaltys_ten_fold_errors_are_those_of_refitting_each_fold(setting, other):
    sweep = swept(setting, town_prices(), **AWKWARD, **other)
    X, y, v = rows_of(sweep)
    for place in (0, len(sweep.values) // 2, len(sweep.values) * 4 // 5):
        penalty = {**other, setting: sweep.values[place]}
        theirs = in_folds(sweep.analysis.folds, X, y, v, lambda *rows, penalty=penalty: refit(*rows, **penalty))
        assert sweep.unseen[place] == pytest.approx(theirs, rel=1e-6)
        assert sweep.coordinates.design(X) @ sweep.theta[place] == pytest.approx(refit(X, y, v, **penalty)(X))


def test_the_best_ridge_is_the_ridge_paths_and_its_fits_are_scikit_learns():
    sweep = swept("ridge", rows=20, degree=9)
    X, y, v = rows_of(sweep)
    best, wide = linreg.stats.ridge_path(sweep.analysis.problem).best, X ** np.arange(1, 10)
    assert sweep.changes[sweep.best] == {"ridge": best, "standardize_penalty": True} and best > 0
    assert sweep.coordinates.design(X) @ sweep.theta[sweep.best] == pytest.approx(refit(wide, y, v, best)(wide))
    assert "leave-one-out" in figures_at(sweep, 0)


GROUPS = {"area": [0], "age": [1], "town": [2, 3], "luck": [4]}


def greedy(X, y, v):
    """Each time the feature that leaves the least squared error for each spare row."""
    order = []

    def variance(name):
        columns = [j for each in [*order, name] for j in GROUPS[each]]
        return v @ (y - refit(X[:, columns], y, v)(X[:, columns])) ** 2 / (len(y) - 1 - len(columns))

    while len(order) < len(GROUPS):
        order.append(min((name for name in GROUPS if name not in order), key=variance))
    return order


@pytest.mark.parametrize("penalty", PENALTIES)
def test_features_are_chosen_again_in_each_fold_and_a_text_column_joins_whole(penalty):
    sweep = swept("features", town_prices(), **AWKWARD, **penalty)
    X, y, v = rows_of(sweep)
    assert sweep.joined == greedy(X, y, v) and sweep.joined[-1] == "luck"
    for count in (1, 3):

        def chosen(X, y, v, count=count):
            columns = [j for name in greedy(X, y, v)[:count] for j in GROUPS[name]]
            predict = refit(X[:, columns], y, v, **penalty)
            return lambda new: predict(new[:, columns])

        assert sweep.unseen[count] == pytest.approx(in_folds(sweep.analysis.folds, X, y, v, chosen), rel=1e-6)
        assert X @ sweep.fits.coef[count] + sweep.fits.intercept[count] == pytest.approx(chosen(X, y, v)(X))
    assert sweep.changes[0] is None and sweep.changes[3]["features"] == ("area", "age", "town")


def test_a_product_joins_with_the_second_of_its_columns():
    sweep = swept("features", town_prices(), products=[("area", "age")])
    both = max(sweep.joined.index("area"), sweep.joined.index("age")) + 1
    assert np.flatnonzero(sweep.fits.coef[:, -1])[0] == both
    assert sweep.changes[both - 1]["products"] == () and "products" not in sweep.changes[both]


def test_on_pure_noise_no_number_of_chosen_features_seems_to_beat_the_noise():
    found = [swept("features", weights=[0] * 12, rows=40, noise=1.0, data_seed=seed) for seed in range(30)]
    assert (np.mean([sweep.unseen**2 for sweep in found], axis=0) >= 1).all()
    assert (np.mean([sweep.training**2 for sweep in found], axis=0)[1:] < 0.95).all()


@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_learning_curve_is_that_of_refitting_the_first_rows_by_lot(penalty):
    sweep = swept("rows", town_prices(), **AWKWARD, **penalty)
    X, y, v = rows_of(sweep)
    rank = draw_lots(60)[sweep.analysis.training.rows - 2].argsort().argsort()
    assert sweep.values[-1] == len(y)
    for place in (-8, -1):
        first = rank < sweep.values[place]
        theirs = in_folds(rank % 10, X, y, v, lambda *rows: refit(*rows, **penalty), first)
        assert sweep.unseen[place] == pytest.approx(theirs, rel=1e-6)
        predict = refit(X[first], y[first], v[first], **penalty)
        assert sweep.training[place] == pytest.approx(rmse((y - predict(X))[first], v[first]), rel=1e-6)
        assert sorted(sweep.rows.y[place][~np.isnan(sweep.rows.y[place])]) == sorted(y[first])


def test_more_rows_help_a_flexible_model_of_few_and_not_a_line_through_many():
    assert finding(swept("rows", rows=30, degree=7)).startswith("More rows would help.")
    assert finding(swept("rows", rows=2000)).startswith("More rows would help little.")


@pytest.mark.parametrize("penalty", [{}, {"ridge": 9.0}, {"lasso": 0.1}])
def test_bias_variance_and_noise_add_up_to_the_error_on_new_values(penalty):
    settings = {"rows": 50, "curvature": 0.2, "growing_noise": 2.0, "holdout": 0.3, "dropped": [1, 2], "weight": "x"}
    sweep = swept("noise", **settings, **penalty, standardize_penalty=True)
    design, shown = sweep.analysis.design, sweep.rows.places
    assert set(design.rows[shown]) == set(sweep.analysis.training.rows)
    X, v = design.X[shown], design.weights[shown]
    truth, sigma = 0.5 * X[:, 0] + 0.8 + 0.2 * (X[:, 0] - 2.5) ** 2, 0.3 * (1 + 2 * X[:, 0] / 5)
    assert ((sweep.rows.y - truth) / sigma).std() == pytest.approx(1, abs=0.06)

    fitted = np.array([refit(X, y, v, **penalty)(X) for y in sweep.rows.y])
    assert sweep.theta @ sweep.coordinates.design(X).T == pytest.approx(fitted)
    for count in (5, 50):
        assert sweep.variance[count - 1] == pytest.approx(np.average(fitted[:count].var(axis=0), weights=v))
        assert sweep.squared_bias[count - 1] == pytest.approx(rmse(fitted[:count].mean(axis=0) - truth, v) ** 2)
    new = truth + sigma * np.random.default_rng(5).standard_normal((400, *fitted.shape))
    measured = np.average(((new - fitted) ** 2).mean(axis=(0, 1)), weights=v)
    assert sweep.squared_bias[-1] + sweep.variance[-1] + sweep.noise == pytest.approx(measured, rel=0.01)


def test_resampling_a_file_gives_the_variance_that_theory_expects_and_no_bias():
    sweep = swept("noise", houses(300), features=["area", "age", "town"])
    assert sweep.variance[-1] == pytest.approx(10**2 * 5 / 300, rel=0.3) and sweep.squared_bias is None
    assert np.isnan(sweep.rows.y).mean() == pytest.approx(1 / np.e, abs=0.02)


def test_rates_crawl_arrive_swing_and_past_the_limit_fly_off():
    sweep = swept("rate", scale=False, method="exact", steps=150)
    X = np.column_stack([sweep.analysis.problem.X, np.ones(100)])
    assert sweep.limit == pytest.approx(2 / np.linalg.eigvalsh(X.T @ X / 100)[-1])
    words = [figures_at(sweep, place).split()[0].strip(":,") for place in range(len(sweep.values))]
    assert list(dict.fromkeys(words)) == ["Crawling", "Arriving", "Swinging", "Flying"]
    assert [word == "Flying" for word in words] == list(sweep.values > sweep.limit)
    theta, rate = np.zeros(2), sweep.values[10]
    for _ in range(150):
        theta -= rate * X.T @ (X @ theta - sweep.analysis.problem.y) / 100
    assert sweep.theta[10] == pytest.approx(theta) and sweep.changes[10] == {"rate": rate, "method": "batch"}


def test_only_the_settings_that_suit_the_data_are_offered():
    def unsuited(table=None, **settings):
        return set(sweeps.obstacles(Pipeline(None if table is None else file_of(table)), Recipe().change(**settings)))

    assert unsuited() == {"features"}
    assert unsuited(rows=2) == {"degree", "ridge", "lasso", "features", "rows"}
    assert unsuited(source="sample", sample="five-points") == {"features", "rows"}
    assert unsuited(houses(), source="file", target="price", features=["town"]) == {"degree"}
    with pytest.raises(Refusal, match="needs at least 10 rows, and the fit has 5"):
        swept("rows", source="sample", sample="five-points")


def test_too_much_work_gets_a_quick_sentence():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"x": rng.random(3000), "id": [f"n{row % 1100}" for row in range(3000)]})
    pipeline = Pipeline(file_of(table.assign(y=rng.random(3000))))
    recipe = Recipe().change(source="file", target="y", features=["x", "id"], lasso=9.0)
    _ = pipeline.analyse(recipe).problem.exact
    began = time.process_time()
    for setting in ("degree", "lasso", "features", "rows", "noise"):
        with pytest.raises(Refusal, match="would take too long"):
            sweeps.sweep_of(pipeline, recipe, setting)
    assert time.process_time() - began < 3
