import numpy as np
import pytest
from sklearn.linear_model import LassoCV
from sklearn.model_selection import PredefinedSplit

from linreg import Refusal, solve
from linreg.model.split import folds_of_rows, held_out_rows
from linreg.solvers import make_problem
from linreg.stats import lasso_path
from linreg.stats.folds import cross_validated_rmse, folds_of


def data(rows, columns=4, seed=0):
    """The last column is an indicator of one row, so it never varies in one training set."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)) * 10.0 ** (np.arange(columns) % 4 - 1) + 3
    X[:, -1] = np.arange(rows) == 2
    return X, 8 * X[:, 0] - X[:, 1] + rng.normal(size=rows), rng.uniform(0.1, 9, rows), rng.permutation(rows) % 10


def refitted(X, y, folds, weights=None, **options):
    errors, weights = np.empty(len(y)), np.ones(len(y)) if weights is None else weights
    for fold in np.unique(folds):
        out = folds == fold
        errors[out] = y[out] - solve(X[~out], y[~out], weights=weights[~out], **options).predict(X[out])
    return np.average(errors**2, weights=weights) ** 0.5


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("rows", "columns", "options"),
    [
        (53, 4, {}),
        (53, 4, {"degree": [3, 2, 1, 1]}),
        (53, 4, {"intercept": False}),
        (53, 4, {"ridge": 5.0}),
        (53, 4, {"standardize_penalty": False}),
        (14, 30, {}),
        (60_000, 4, {}),
    ],
)
def test_each_error_is_that_of_a_plain_refit_of_each_fold(rows, columns, options, weighted):
    X, y, weights, folds = data(rows, columns)
    weights[5] = 0
    options = {"standardize_penalty": True, "weights": weights if weighted else None, **options}
    standardize = options["standardize_penalty"]
    path = lasso_path(make_problem(X, y, **options), folds=folds, standardize_penalty=standardize)
    assert path.unpenalized_cv_rmse == pytest.approx(refitted(X, y, folds, **options), rel=1e-9)
    for place in (0, len(path.lasso) * 3 // 4, -1) if rows < 100 else (50,):
        options["lasso"] = path.lasso[place]
        fit, error = solve(X, y, **options), refitted(X, y, folds, **options)
        assert path.cv_rmse[place] == pytest.approx(error, rel=1e-9)
        assert cross_validated_rmse(make_problem(X, y, **options), folds) == pytest.approx(error, rel=1e-9)
        assert [*path.coef[place], path.intercept[place]] == pytest.approx([*fit.coef, fit.intercept], rel=1e-8, abs=0)
    assert not path.coef[-1].any()


def test_the_best_lambda_is_scikit_learns():
    X, y, _, folds = data(80, 12)
    path = lasso_path(make_problem(X, y), folds=folds, standardize_penalty=False, lassos=np.geomspace(1e-3, 3, 30))
    theirs = LassoCV(alphas=path.lasso, cv=PredefinedSplit(folds), tol=1e-12, max_iter=10**5).fit(X, y)
    assert path.cv_rmse**2 == pytest.approx(theirs.mse_path_.mean(axis=1)[::-1], rel=1e-6)
    assert path.best == theirs.alpha_


def test_a_column_that_is_constant_in_a_training_set_alone_is_not_fitted_there():
    X = np.column_stack([[0.0] * 7 + [0.3] * 9, np.arange(16) ** 2 % 7])
    y, folds = np.sin(np.arange(16)), (X[:, 0] > 0).astype(int)
    assert cross_validated_rmse(make_problem(X, y), folds) == pytest.approx(refitted(X, y, folds))


def test_a_rows_fold_is_the_rank_of_its_lot():
    rows = np.arange(2, 42)
    order = [np.setdiff1d(held_out_rows(rows, (k + 1) / 40), held_out_rows(rows, k / 40))[0] for k in range(40)]
    training = np.sort(order[7:])
    assert folds_of_rows(training, rows).tolist() == [(order.index(row) - 7) % 10 for row in training]
    assert np.bincount(folds_of_rows(np.arange(1, 51), rows)).tolist() == [5] * 10
    X, y, _, _ = data(40)
    assert folds_of(make_problem(X, y))[3].unseen.rows.tolist() == sorted(row - 2 for row in order[3::10])


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (2, {}, "at least 3 rows"),
        (6, {"folds": [0, 1]}, "6 whole numbers"),
        (6, {"folds": [0] * 6}, "at least two folds"),
        (6, {"lassos": [0, 1]}, "above 0"),
    ],
)
def test_what_cannot_be_cross_validated_is_refused(rows, options, message):
    with pytest.raises(Refusal, match=message):
        lasso_path(make_problem(*data(rows)[:2]), **options)
