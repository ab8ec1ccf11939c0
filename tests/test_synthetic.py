import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from linreg import generate


def errors(data):
    return data.y - data.truth(data.X)


def test_the_data_is_the_true_line_plus_normal_noise():
    data = generate(rows=20_000, coef=[0.5, -2], intercept=3, noise=0.2, x_range=(-1, 4))
    assert data.X.shape == (20_000, 2)
    assert stats.kstest(data.y - (data.X @ [0.5, -2] + 3), stats.norm(0, 0.2).cdf).pvalue > 0.001


def test_a_seed_fixes_the_data():
    assert_array_equal(generate(seed=4).y, generate(seed=4).y)
    assert not np.array_equal(generate(seed=4).X, generate(seed=5).X)


def test_a_noise_seed_redraws_only_the_noise():
    draws = [generate(noise_seed=seed) for seed in (None, 0, 1)]
    assert len({data.X.tobytes() for data in draws}) == 1
    assert len({data.y.tobytes() for data in draws}) == 3


@pytest.mark.parametrize("correlation", [0, 0.1, 0.5, 0.9, 0.999])
def test_features_are_uniform_with_the_correlation_asked_for(correlation):
    X = generate(rows=50_000, coef=[1, 1, 1], correlation=correlation, x_range=(2, 6)).X
    assert_allclose(1 - np.corrcoef(X.T)[np.triu_indices(3, 1)], 1 - correlation, rtol=0.03)
    assert 2 <= X.min() < X.max() <= 6
    assert stats.kstest(X[:, 1], stats.uniform(2, 4).cdf).pvalue > 0.001


def test_a_correlation_of_one_gives_exact_copies():
    assert_array_equal(*generate(coef=[1, 2], correlation=1).X.T)


def test_curvature_bends_about_the_middle_of_the_range():
    data = generate(noise=0, curvature=2)
    x = data.X[:, 0]
    assert_allclose(data.y, 0.5 * x + 0.8 + 2 * (x - 2.5) ** 2)
    assert_allclose(data.truth([0, 2.5]), [13.3, 2.05])


def test_growing_noise_stretches_the_same_draws():
    plain, growing = generate(), generate(growing_noise=3)
    assert_allclose(errors(growing), errors(plain) * (1 + 3 * plain.X[:, 0] / 5), atol=1e-14)


def test_outliers_move_their_share_of_rows_far_and_no_others():
    plain, thrown = generate(), generate(outliers=0.07)
    moved = np.flatnonzero(plain.y != thrown.y)
    assert len(moved) == 7
    assert np.abs(errors(thrown)[moved]).min() > 8 * 0.05


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 0}, "rows"),
        ({"coef": []}, "coef"),
        ({"seed": -1}, "seed"),
        ({"noise": -1}, "noise"),
        ({"intercept": np.nan}, "finite"),
        ({"x_range": (5, 5)}, "upwards"),
        ({"outliers": 2}, "outliers"),
        ({"correlation": -0.5}, "correlation"),
        ({"coef": [1e300], "x_range": (0, 1e300)}, "too large"),
    ],
)
def test_impossible_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        generate(**options)
