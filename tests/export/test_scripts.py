"""The exported scripts are unpacked and run. They share no code with the solver that they are compared with."""

import ast
import io
import os
import runpy
import subprocess
import sys
from itertools import product
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from linreg.analysis.predictions import for_unknowns
from linreg.data.samples import SAMPLES
from linreg.export.formats import FORMATS, ExportRequest
from linreg.recipe import SHAPE_SETTINGS, Recipe
from tests.solvers import rational
from tests.tables import houses, summary_of

TENSORFLOW = pytest.param("fit_tensorflow.py", marks=pytest.mark.tensorflow)
MODELS = {
    "plain": {},
    "ridge": {"ridge": 30.0},
    "standardised ridge": {"ridge": 5.0, "standardize_penalty": True},
    "no intercept": {"intercept": False, "ridge": 2.0, "standardize_penalty": True},
    "curve": {"degree": 2, "holdout": 0.2},
    "curve with ridge": {"degree": 3, "ridge": 0.5, "standardize_penalty": True},
    "curve with no intercept": {"degree": 2, "intercept": False},
    "derived": {"logs": ["price", "area"], "products": [("age", "town")]},
    "filtered": {"between": [("age", "10", "")], "baseline": [("town", "York")]},
    "weights": {"weight": "age", "weight_power": -1, "ridge": 30.0, "holdout": 0.2},
    "weights with no intercept": {"weight": "price", "weight_power": -2, "intercept": False},
    "lasso": {"lasso": 3.0},
    "elastic net": {"lasso": 3.0, "ridge": 9.0, "standardize_penalty": True, "weight": "age"},
    "lasso curve": {"lasso": 0.5, "degree": 4, "standardize_penalty": True, "intercept": False},
    "powers one by one": {"degree": 3, "orthonormal": False, "ridge": 2.0},
    "weighted curve": {"weight": "age", "degree": 2, "ridge": 0.5, "standardize_penalty": True},
}
METHODS = {
    "batch": {"method": "batch"},
    "sgd": {"method": "sgd", "seed": 7, "start": [1e-3], "start_intercept": 50.0},
    "minibatch": {"method": "minibatch", "batch_size": 5, "decay": 10.0},
}
rng = np.random.default_rng(0)
c, noise, years = rng.uniform(0, 30, 40).round(1), rng.normal(size=40), np.arange(1981.0, 2021)
HARD = {
    "dependent": (pd.DataFrame({"c": c, "k": c + 273.15, "y": c + noise}), {}),
    "constant": (pd.DataFrame({"c": c, "same": 0.1, "y": c + noise}), {}),
    "constant with ridge": (pd.DataFrame({"c": c, "same": 0.1, "y": c + noise}), {"ridge": 3.0}),
    "years": (pd.DataFrame({"year": years, "y": np.sin(years / 5) + noise / 9}), {"degree": 6}),
    "years with ridge": (pd.DataFrame({"year": years, "y": np.sin(years / 5)}), {"degree": 4, "ridge": 1e-3}),
    "weighted years": (
        pd.DataFrame({"year": years, "weight": c + 1, "y": np.sin(years / 5)}),
        {"degree": 4, "ridge": 1e-3, "weight": "weight", "weight_power": -2},
    ),
    "nearly dependent": (pd.DataFrame({"c": c, "near": c + noise[::-1] * 1e-5, "y": c + noise}), {}),
    "few values": (pd.DataFrame({"level": years % 3, "c": c, "y": c + noise}), {"degree": 3}),
    "twin curves": (pd.DataFrame({"c": c, "near": c + noise[::-1] * 1e-6, "y": c + noise}), {"degree": 2}),
    "large powers": (pd.DataFrame({"c": 1e4 * c, "y": c + noise}), {"degree": 5, "ridge": 5.0}),
    "dates": (pd.DataFrame({"on": pd.date_range("2020-01-01", periods=40), "y": years + noise}), {}),
}


@pytest.fixture
def run(tmp_path):
    def run(summary, script):
        ZipFile(io.BytesIO(FORMATS["scripts"].build(ExportRequest(summary, Recipe())))).extractall(tmp_path)
        return runpy.run_path(str(tmp_path / script))

    return run


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("script", ["fit_numpy.py", "fit_sklearn.py"])
def test_a_script_reads_x_from_y(run, script, degree):
    summary = summary_of(source="sample", sample="standard-curve", degree=degree, **SAMPLES["standard-curve"].settings)
    assert np.ravel(run(summary, script)["x"]) == pytest.approx(for_unknowns(summary).value.values[-1:], rel=1e-8)


@pytest.mark.parametrize("features", [["area"], ["town", "area"]])
@pytest.mark.parametrize("shape", SHAPE_SETTINGS)
def test_a_script_prints_x_in_its_own_units_from_the_rows_own_group(run, capsys, features, shape):
    table = houses()
    table.loc[:5, "area"] = np.nan
    products = [features] if "town" in features else []
    for more in ({"weight": "age"}, {"degree": 2, "intercept": not products}):
        summary = summary_of(table, features=features, products=products, **{shape: ["area", "price"]}, **more)
        run(summary, "fit_numpy.py")
        lines = [line.split() for line in capsys.readouterr().out.splitlines() if line.startswith("row")]
        printed = [float(line[3]) if len(line) == 4 else np.nan for line in lines]
        assert np.isfinite(printed).sum() > 2
        assert printed == pytest.approx(for_unknowns(summary).value.values, rel=1e-7, nan_ok=True)


def assert_same(left, answer, tolerance=1e-8):
    expected = np.append(answer.coef, answer.intercept)
    assert np.append(left["coef"], left["intercept"]) == pytest.approx(expected, rel=tolerance, abs=1e-13)


@pytest.mark.parametrize("script", ["fit_numpy.py", TENSORFLOW])
@pytest.mark.parametrize("model", MODELS)
def test_a_script_repeats_the_run_for_every_rule_batch_size_and_scaling(run, script, model):
    rules = ["plain"] if "lasso" in MODELS[model] else ["plain", "momentum", "adam"]
    for method, rule, scale in product(METHODS.values(), rules, (True, False)):
        summary = summary_of(houses(), steps=25, rule=rule, scale=scale, **method, **MODELS[model])
        assert summary.outcome.status != "converged"  # or any good method would pass
        assert_same(run(summary, script), summary.outcome)


@pytest.mark.parametrize("script", ["fit_numpy.py", "fit_sklearn.py", TENSORFLOW])
@pytest.mark.parametrize("name", [*MODELS, *HARD])
def test_a_script_gives_the_closed_form(run, script, name):
    table, model = HARD.get(name) or (houses(), MODELS[name])
    summary = summary_of(table, **model)
    assert_same(run(summary, script), summary.outcome, 1e-6)


@pytest.mark.parametrize("script", ["fit_numpy.py", "fit_sklearn.py", TENSORFLOW])
@pytest.mark.parametrize("name", HARD)
@pytest.mark.filterwarnings("ignore:Objective did not converge")  # on raw powers of years its own test of that fails
def test_a_script_gives_the_lasso_on_hard_columns(run, script, name):
    for standardize in (True, False):
        summary = summary_of(HARD[name][0], **HARD[name][1], lasso=0.003, standardize_penalty=standardize)
        assert_same(run(summary, script), summary.outcome, 1e-5)


@pytest.mark.parametrize("name", HARD)
def test_numpy_repeats_a_run_on_hard_columns(run, name):
    summary = summary_of(HARD[name][0], **HARD[name][1], method="minibatch", rule="momentum", steps=30)
    assert_same(run(summary, "fit_numpy.py"), summary.outcome, 1e-6)


@pytest.mark.parametrize(
    "method", [{"method": "sgd"}, {"method": "batch", "rate": 5.0}, {"method": "hand", "start": [1.0, 2.0, 3.0, 4.0]}]
)
def test_numpy_stops_where_the_run_did_and_scikit_learn_at_the_exact_answer(run, method):
    summary = summary_of(houses(), **method)
    assert_same(run(summary, "fit_numpy.py"), summary.outcome)
    assert_same(run(summary, "fit_sklearn.py"), summary.stats.fit)


def test_no_name_can_break_a_script_or_become_code(run, tmp_path):
    table = houses().set_axis(['a"""\nraise SystemExit #', "b'\\", "=Größe,{0}", "#y\r\n'''"], axis=1)
    summary = summary_of(table.to_csv(index=False), method="batch", features=list(table.columns[:3]))
    for script in ("fit_numpy.py", "fit_sklearn.py"):
        left = run(summary, script)
        assert_same(left, summary.outcome, 1e-3)
        assert left["names"] == list(summary.analysis.design.names)
    for script in tmp_path.glob("*.py"):
        nodes = list(ast.walk(ast.parse(script.read_text(encoding="utf-8"))))
        imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
        imported |= {node.names[0].name for node in nodes if isinstance(node, ast.Import)}
        assert imported <= {"sys", "pathlib", "numpy", "sklearn.linear_model", "tensorflow"}
        assert not any(isinstance(node, ast.Raise) for node in nodes)


@pytest.mark.tensorflow
def test_the_tensorflow_sample_matches_both_its_script_and_keras_own_optimiser(run):
    import tensorflow as tf

    summary = summary_of(source="sample", sample="tensorflow", **SAMPLES["tensorflow"].settings)
    assert_same(run(summary, "fit_tensorflow.py"), summary.outcome, 1e-6)

    X, y = np.array(summary.analysis.design.X), np.array(summary.analysis.design.y)
    coef, intercept = tf.Variable(np.zeros(5)), tf.Variable(np.zeros(()))
    optimiser = tf.keras.optimizers.SGD(0.1)

    @tf.function
    def step():
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean((tf.linalg.matvec(X, coef) + intercept - y) ** 2)
        optimiser.apply_gradients(zip(tape.gradient(loss, [coef, intercept]), [coef, intercept], strict=True))

    for _ in range(2_000):
        step()
    assert_same({"coef": coef.numpy(), "intercept": intercept.numpy()}, summary.outcome, 1e-6)


@pytest.mark.parametrize("script", ["fit_numpy.py", "fit_sklearn.py", TENSORFLOW])
@pytest.mark.parametrize(
    ("x", "degree", "ridge"),
    [(years, 7, 1e4), (years, 9, 1.0), (c / 30_000, 5, 1.0), (years % 3 + 1, 12, 1e-6), (100 * (years % 4), 5, 1.0)],
)
def test_the_app_and_its_scripts_give_a_ridge_polynomials_exact_coefficients(run, script, x, degree, ridge):
    summary = summary_of(pd.DataFrame({"x": x, "y": (c + noise).round(2)}), degree=degree, ridge=ridge)
    problem, left = summary.analysis.problem, run(summary, script)
    exact = rational.solve(problem.X, problem.y, degree=degree, ridge=ridge)[0]
    for found in (summary.stats.estimates, np.append(left["coef"], left["intercept"])):
        assert found == pytest.approx(exact, rel=1e-5, abs=0)


@pytest.mark.parametrize(("method", "said"), [({"steps": 3}, "unfinished"), ({"rate": 5.0}, "diverged"), ({}, None)])
def test_a_script_says_when_its_run_is_not_the_exact_answer(run, capsys, method, said):
    left = run(summary_of(houses(), method="batch", **method), "fit_numpy.py")
    for text in (capsys.readouterr().out, left["__doc__"]):
        assert said in text if said else "exact answer" not in text


def test_a_script_counts_the_corrected_cells():
    summary = summary_of(houses(), target="price", features=["area"], cells=[(2, "area", "90"), (3, "price", "1")])
    files = ZipFile(io.BytesIO(FORMATS["scripts"].build(ExportRequest(summary, Recipe()))))
    assert "you corrected 2 cells" in " ".join(files.read("fit_numpy.py").decode().split())


@pytest.mark.parametrize("script", ["fit_numpy.py", "fit_sklearn.py", TENSORFLOW])
def test_a_script_reads_and_prints_chinese_names_on_a_system_that_lacks_their_letters(run, tmp_path, script):
    table = pd.DataFrame({"年份": [np.nan, *years[1:]], "房价": (years - 1970) ** 2 + noise})
    summary = summary_of(table, degree=4)
    run(summary, "fit_numpy.py")
    assert {"coordinates.json", "unknowns.csv"} < {path.name for path in tmp_path.iterdir()}
    system = {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([sys.executable, tmp_path / script], env=os.environ | system, capture_output=True, check=True)
    first, *_, last = done.stdout.decode("cp1252").splitlines()
    assert first.split()[0] == last.split()[2] == "\\u5e74\\u4efd"
    assert float(first.split()[1]) == pytest.approx(summary.outcome.coef[0], rel=1e-5)


@pytest.mark.parametrize(("rate", "written"), [(None, "0.1"), (0.1234567890123456, "0.1234567890123456")])
def test_a_script_writes_an_automatic_rate_without_rounding_error_and_a_typed_one_in_full(run, tmp_path, rate, written):
    for rows in range(20, 30):
        run(summary_of(method="batch", rate=rate, rows=rows, ridge=3.0), "fit_numpy.py")
        assert f"rate = {written}\n" in (tmp_path / "fit_numpy.py").read_text(encoding="utf-8")
