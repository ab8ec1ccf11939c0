import numpy as np
import pytest

from linreg import generate
from linreg.stats import Correlated, Curve, Influential, Outliers, Spread, Streaks, regress

X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
ANSCOMBE = [
    (X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
    (X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]),
    (X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
    ([8] * 7 + [19] + [8] * 3, [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89]),
]


def only(kind, X, y, **options):
    (finding,) = regress(X, y, **options).findings()
    assert isinstance(finding, kind)
    return finding


def test_anscombes_quartet_gets_four_readings():
    assert regress(*ANSCOMBE[0]).findings() == ()
    assert only(Curve, *ANSCOMBE[1]).degree == 2
    outliers, influential = only(Outliers, *ANSCOMBE[2]), only(Influential, *ANSCOMBE[3])
    assert (outliers.rows, outliers.drives) == ((2,), True)
    assert (influential.rows, influential.alone) == ((7,), True)


@pytest.mark.parametrize("features", [1, 5])
@pytest.mark.parametrize(("rows", "seeds"), [(30, 100), (100, 100), (2000, 50), (100_000, 10)])
def test_clean_data_gets_no_finding_in_19_seeds_of_20(features, rows, seeds):
    sets = (generate(rows=rows, coef=np.ones(features), seed=seed) for seed in range(seeds))
    assert sum(bool(regress(data.X, data.y).findings()) for data in sets) <= seeds / 20


def test_huge_data_is_not_flagged_for_trifles():
    data = generate(rows=300_000, noise=1, curvature=0.02, growing_noise=0.1)
    streaky = data.y + 0.03 * np.roll(data.y - data.truth(data.X), 1)
    assert regress(data.X, streaky).findings() == ()


@pytest.mark.parametrize("ridge", [0, 100])
def test_a_curve_is_traced_to_its_column(ridge):
    data = generate(coef=[1, 2, 3], noise=0.3, curvature=0.3)
    X = data.X[:, [1, 2, 0]] + 1e6
    curve, mended = only(Curve, X, data.y, ridge=ridge), regress(X, data.y, degree=[1, 1, 2])
    assert (curve.column, curve.degree) == (2, 2)
    assert curve.share == pytest.approx(1 - (mended.rmse / regress(X, data.y).rmse) ** 2)
    assert mended.findings() == ()


@pytest.mark.parametrize("degree", [1, 2])
def test_an_s_shape_asks_for_a_cubic(degree):
    x = np.linspace(-2, 2, 80)
    assert only(Curve, x, x**3 + np.random.default_rng(0).normal(0, 0.5, 80), degree=degree).degree == 3


def test_spread_is_traced_to_its_column_and_has_a_direction():
    data = generate(rows=400, coef=[0.1, 2, 3], growing_noise=4)
    growing, shrinking = only(Spread, data.X, data.y), only(Spread, -data.X, data.y)
    assert growing.column == shrinking.column == 0
    assert [growing.ratio, 1 / shrinking.ratio] == pytest.approx([2, 2], rel=0.2)


def test_spread_that_follows_the_prediction_names_no_column():
    data = generate(rows=3000, coef=[1, 1, 1], noise=0)
    y = data.y * np.random.default_rng(0).normal(1, 0.1, 3000)
    assert Spread(None, pytest.approx(1.5, rel=0.15)) in regress(data.X, y).findings()


@pytest.mark.parametrize("share", [0.01, 0.1])
def test_outliers_are_all_found_even_where_they_hide_each_other(share):
    data = generate(outliers=share)
    assert sorted(only(Outliers, data.X, data.y).rows) == np.flatnonzero(data.y != generate().y).tolist()


def test_a_distant_row_that_tilts_the_line_is_influential():
    data = generate(rows=30, noise=0.3)
    finding = only(Influential, np.append(data.X, 40), np.append(data.y, 18))
    assert (finding.rows, finding.alone) == ((30,), False)


def test_correlated_columns_are_named_unless_grouped_or_under_ridge():
    pair, other = generate(coef=[1, 1], correlation=0.98), generate(seed=1)
    X, y = np.column_stack([other.X, pair.X]), pair.y
    finding = only(Correlated, X, y)
    assert sorted(finding.columns) == [1, 2]
    assert finding.vif == pytest.approx(np.linalg.inv(np.corrcoef(X.T)).diagonal().max())
    assert regress(X, y).findings(groups=["a", "b", "b"]) == regress(X, y, ridge=1).findings() == ()


def test_streaks_are_found_in_row_order():
    data = generate(rows=300, noise=0)
    errors = np.convolve(np.random.default_rng(0).normal(size=301), [1, 1], "valid")
    assert only(Streaks, data.X, data.y + errors).correlation == pytest.approx(0.5, abs=0.1)


def test_a_perfect_fit_and_a_handful_of_rows_get_none():
    data = generate(noise=0)
    assert regress(data.X, data.y).findings() == regress([1, 2, 3, 9], [1, 3, 2, 20]).findings() == ()


def test_each_missing_term_gives_the_share_that_it_would_remove_by_itself():
    rng = np.random.default_rng(0)
    a, b = rng.uniform(-1, 1, (2, 300))
    y = 3 * a * b + 2 * a**2 + rng.normal(0, 0.1, 300)

    def squares(*added):
        return np.linalg.lstsq(np.column_stack([np.ones(300), a, b, *added]), y)[1][0]

    product, curve = regress(np.column_stack([a, b]), y).findings()
    assert [product.share, curve.share] == pytest.approx(
        [1 - squares(a * b) / squares(), 1 - squares(a**2) / squares()]
    )


def test_float32_twins_are_not_called_correlated_once_a_bad_row_is_set_aside():
    rng = np.random.default_rng(0)
    celsius = rng.uniform(-10, 35, 200).astype(np.float32)
    y = 2.0 * celsius + rng.normal(size=200) + 50 * (np.arange(200) == 3)
    assert only(Outliers, np.column_stack([celsius, celsius * np.float32(1.8) + np.float32(32)]), y).rows == (3,)


@pytest.mark.parametrize("seed", range(6))
def test_a_bend_in_one_of_many_columns_is_found(seed):
    rng = np.random.default_rng(seed)
    # Skewed and correlated, so that each square is largely its own column, and a little of every other.
    X = np.exp(0.4 * (rng.normal(size=(1500, 60)) + rng.normal(size=(1500, 1)))) + 100 * (seed % 2)
    bent = int(rng.integers(60))
    y = X.sum(axis=1) + 0.3 * (X[:, bent] - X[:, bent].mean()) ** 2 + rng.normal(size=1500)
    weights = rng.uniform(0.8, 1.25, 1500) if seed > 2 else None
    assert [each.column for each in regress(X, y, weights=weights).findings() if isinstance(each, Curve)] == [bent]
