import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression

from linreg.data.samples import BLANK, SAMPLES
from linreg.session.session import Session
from linreg.wording.cautions import model_notes


def run_sample(key, **changes):
    session = Session()
    session.change(source="sample", sample=key)
    session.change(**changes)
    return session.pipeline.fit(session.analysis(), session.recipe.method)


@pytest.mark.parametrize("key", [key for key in SAMPLES if key != BLANK])
def test_every_sample_is_clean_and_has_the_answer_of_scikit_learn(key):
    outcome = run_sample(key, method="exact")
    design = outcome.analysis.design
    assert outcome.coef == pytest.approx(LinearRegression().fit(design.X, design.y, design.weights).coef_, rel=1e-9)
    assert [note.kind for note in model_notes(outcome.analysis)] == (["left-out"] if key == "standard-curve" else [])


def test_the_irises_are_scikit_learns_and_their_species_reverse_the_slope():
    grouped, pooled = run_sample("iris-sepals"), run_sample("iris-sepals", features=["sepal length"])
    design = pooled.analysis.design
    assert np.column_stack([design.X, design.y]).tolist() == load_iris().data[:, :2].tolist()
    assert pooled.coef[0] < 0 < grouped.coef[0]


def test_without_its_weights_the_standard_curve_reads_its_lowest_standard_three_times_too_high():
    def read_back(outcome):
        return (outcome.analysis.design.y[:2].mean() - outcome.intercept) / outcome.coef[0]

    assert read_back(run_sample("standard-curve", method="exact")) == pytest.approx(1, abs=0.05)
    assert read_back(run_sample("standard-curve", method="exact", weight=None)) == pytest.approx(3, abs=0.3)


def test_the_five_points_open_with_their_worked_numbers():
    history = run_sample("five-points").run.history
    worked = {
        1: (0.3110925198, 0.1830912, 0.9912479428),
        100: (0.9897234420, 0.8102648580, 5.116504436e-4),
        10_000: (0.7884831419, 1.0428189284, 6.454779629e-5),
    }
    for step, numbers in worked.items():
        assert (history.coef[step, 0], history.intercept[step], history.loss[step]) == pytest.approx(numbers, rel=1e-9)
    assert run_sample("five-points-raw").status == "diverged"


def test_five_features_reach_the_noise_by_batch_and_stay_above_it_by_stochastic_descent():
    batch = 2 * run_sample("five-features").run.history.loss[-1]
    stochastic = {2 * run_sample("five-features", method="sgd", seed=seed).run.history.loss[-1] for seed in range(3)}
    assert batch == pytest.approx(0.0025, rel=0.15)
    assert len(stochastic) == 3 and min(stochastic) > batch


def test_the_tensorflow_sample_is_descent_at_a_tenth_on_the_mean_squared_error():
    outcome = run_sample("tensorflow")
    X, y = np.column_stack([outcome.analysis.design.X, np.ones(500)]), outcome.analysis.design.y
    theta = np.zeros(6)
    for _ in range(2000):
        theta -= 0.1 * 2 * X.T @ (X @ theta - y) / 500
    assert [*outcome.coef, outcome.intercept] == pytest.approx(theta, rel=1e-9)
