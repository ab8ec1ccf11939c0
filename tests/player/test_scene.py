import base64
import json
import random
from collections import Counter
from typing import get_args

import numpy as np
import pandas as pd
import pytest

from linreg.analysis import File, penalties, races, sweeps
from linreg.charts.thinning import thinned
from linreg.data.samples import SAMPLES
from linreg.notes import Refusal
from linreg.player import scene
from linreg.player.sweep_scene import sweep_scene
from linreg.recipe import Tunable
from linreg.session.session import Session
from linreg.wording import closed_form_latex, methods
from linreg.wording.races import standings
from tests.awkward import TABLES
from tests.tables import file_of, houses, summary_of


def unpacked(matrix):
    return np.frombuffer(base64.b64decode(matrix["base64"])).reshape(matrix["rows"], matrix["columns"])


def scene_of(**settings):
    session = Session()
    session.change(**settings)
    outcome = session.pipeline.fit(session.analysis(), session.recipe.method)
    return outcome, scene.run_scene(outcome)


def test_a_long_run_on_many_points_is_sent_whole_in_under_a_megabyte():
    _, sent = scene_of(rows=5000, steps=10_000, method="sgd")
    assert (sent["runs"][0]["steps"]["rows"], sent["fit"]["points"]["y"]["rows"]) == (10_001, 5000)
    assert len(json.dumps(sent)) < 900_000


def test_the_drawn_curve_is_accurate_where_raw_coefficients_cancel():
    outcome, sent = scene_of(x_min=1990, x_max=2020, degree=8, method="exact")
    design, line = outcome.analysis.design, sent["fit"]["line"]
    independent = np.polynomial.Polynomial.fit(design.X[:, 0], design.y, 8)(unpacked(line["x"])[:, 0])
    assert unpacked(line["design"]) @ sent["exact"] == pytest.approx(independent, abs=1e-8)


@pytest.mark.parametrize("scale", [True, False])
def test_a_contour_has_the_loss_that_it_says(scale):
    outcome, sent = scene_of(scale=scale)
    x, y = outcome.analysis.design.X, outcome.analysis.design.y[:, None]
    for trace in sent["map"]["figure"]["data"]:
        losses = (((x - x.mean() * scale) * trace["x"] + trace["y"] - y) ** 2).mean(axis=0) / 2
        assert losses == pytest.approx(labelled(trace), rel=1e-3)


def labelled(trace):
    return float(trace["hovertemplate"].split()[1].split("<")[0].replace(",", ""))


@pytest.mark.parametrize("scale", [True, False])
def test_under_the_lasso_a_contour_has_the_loss_that_it_says(scale):
    outcome, sent = scene_of(scale=scale, lasso=0.5)
    x, y = outcome.analysis.design.X, outcome.analysis.design.y[:, None]
    for trace in sent["map"]["figure"]["data"]:
        squares = (((x - x.mean() * scale) * trace["x"] + trace["y"] - y) ** 2).mean(axis=0)
        assert squares / 2 + 0.5 * np.abs(trace["x"]) == pytest.approx(labelled(trace), rel=1e-3)


@pytest.mark.parametrize("scale", [True, False])
@pytest.mark.parametrize(("ridge", "lasso"), [(0, 0), (90, 0), (0, 1.5), (90, 0.5)])
def test_two_features_are_drawn_over_their_coefficients_with_the_penalty_touching_the_error(scale, ridge, lasso):
    outcome, sent = scene_of(weights=[1.5, 0.4], correlation=0.4, weight="x1", scale=scale, ridge=ridge, lasso=lasso)
    design, exact, traces = outcome.analysis.design, outcome.analysis.problem.exact.coef, sent["map"]["figure"]["data"]

    def errors(w):
        return design.y[:, None] - design.X @ w

    def mse(w):
        """At the best intercept."""
        mean = np.average(errors(w), axis=0, weights=design.weights)
        return np.average((errors(w) - mean) ** 2, axis=0, weights=design.weights)

    def penalty(w):
        return ridge * (w**2).sum(axis=0) / 200 + lasso * np.abs(w).sum(axis=0)

    curves = [np.array([trace["x"], trace["y"]]) for trace in traces]
    if ridge or lasso:
        *curves, outline, _ = curves
        assert penalty(outline) == pytest.approx(penalty(exact))
        assert mse(curves[-1]) == pytest.approx(mse(exact[:, None])[0])
        assert mse(outline).min() == pytest.approx(mse(curves[-1])[0], rel=0.01)
    for curve, trace in zip(curves, traces, strict=False):
        assert mse(curve) / (1 if ridge or lasso else 2) == pytest.approx(labelled(trace), rel=1e-3)

    assert unpacked(sent["map"]["project"]) @ sent["exact"] == pytest.approx(exact)
    coef, intercept = outcome.run.coordinates.to_data(unpacked(sent["map"]["unproject"]) @ [2, -1, 1])
    assert [*coef, intercept] == pytest.approx([2, -1, np.average(errors([[2], [-1]])[:, 0], weights=design.weights)])


@pytest.mark.parametrize(("unit", "scale", "shape"), [(5, False, 5), (5, True, 1), (1000, False, 10)])
def test_unscaled_features_are_seen_to_make_a_narrow_valley(unit, scale, shape):
    table = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, unit, 0, unit], "y": [0, 1, 1, 2.1]})
    drawn = scene.run_scene(summary_of(table, method="batch", scale=scale, steps=0).outcome)["map"]
    ring, up = drawn["figure"]["data"][0], drawn["figure"]["layout"]["yaxis"]
    assert np.ptp(ring["x"]) / (np.ptp(ring["y"]) * up["scaleratio"]) == pytest.approx(shape, rel=0.1)
    assert ("widened 100×" in drawn["title"]) == (unit == 1000)


@pytest.mark.parametrize(("intercept", "shows_start"), [(0.8, True), (100, False)])
def test_the_axes_show_the_start_only_while_the_data_keeps_half_the_height(intercept, shows_start):
    outcome, sent = scene_of(true_intercept=intercept + 1)
    low, high = sent["fit"]["layout"]["yaxis"]["range"]
    assert np.ptp(outcome.analysis.design.y) >= (high - low) / 2
    assert (low < 0) == shows_start


def test_early_steps_get_their_share_of_the_ten_seconds():
    _, sent = scene_of(steps=10_000)
    assert sent["seconds"] == 10 and np.all(np.diff(sent["pace"]) > 0)
    assert sent["pace"][10] < 10 and sent["pace"][-1] == 10_000


@pytest.mark.parametrize("rows", [150, 20_000])
def test_by_hand_an_added_point_and_the_worst_row_have_their_squares(rows):
    session = Session({"method": "hand", "rows": str(rows)})
    session.change(cells=[(rows + 1, "x", 2), (rows + 1, "y", 2), (120, "y", 50)])
    fit = scene.run_scene(session.pipeline.fit(session.analysis(), session.recipe.method))["fit"]
    squared = unpacked(fit["points"]["numbers"])[: fit["residuals"], 0]
    assert {120, rows + 1} <= set(squared) and len(squared) == fit["points"]["design"]["rows"] >= min(rows + 1, 1000)


def test_thinning_keeps_the_extremes():
    values = np.random.default_rng(0).standard_cauchy(100_000)
    drawn = thinned(1000, values)
    assert len(set(drawn)) == 1000 and {*np.argsort(values)[:20], *np.argsort(values)[-20:]} <= set(drawn)


CHOICES = {
    "method": ["exact", "batch", "sgd", "minibatch", "hand"],
    "rule": ["plain", "momentum", "adam"],
    "rate": [None, None, 1e-300, 1e-9, 0.1, 1.99, 3, 1e9, 1e100],
    "decay": [None, 1e-9, 10],
    "steps": [0, 1, 3, 200],
    "start": [[], [], [1], [-1e12], [1e100]],
    "start_intercept": [0, 5, 1e30],
    "scale": [True, False],
    "degree": [1, 1, 2, 15],
    "ridge": [0, 0, 1e-30, 1, 1e100],
    "standardize_penalty": [True, False],
    "intercept": [True, False],
    "holdout": [0, 0.3, 0.9],
    "source": ["generate", "sample", "file", "file"],
    "sample": list(SAMPLES),
    "rows": [2, 3, 50],
    "weights": [[0], [1e-20], [1, 1], [1e50, 1, 2]],
    "lasso": [0, 1e-300, 1e-6, 0.3, 1e100],
    "orthonormal": [True, False],
    "noise": [0, 1],
    "x_min": [0, -1e100, 4.999999999999],
    "correlation": [0, 1],
    "dropped": [[], [2]],
}


def check_drawable(part):
    if isinstance(part, dict):
        if "base64" in part:
            assert np.isfinite(unpacked(part)).all() and part["rows"]
        if "range" in part:
            assert part["range"][0] != part["range"][1]
        part = list(part.values())
    for child in part if isinstance(part, list) else ():
        check_drawable(child)


def test_any_settings_on_awkward_tables_give_a_drawable_scene_or_a_sentence(fuzz_rounds):
    seen = Counter()
    for seed in range(40 * fuzz_rounds):
        chance, session = random.Random(seed), Session({"steps": "50"})
        session.open_file(File("a.csv", chance.choice(list(TABLES.values())).encode()))
        for _ in range(12):
            name = chance.choice([*CHOICES, "all"])
            session.use_all_columns() if name == "all" else session.change(**{name: chance.choice(CHOICES[name])})
            try:
                analysis = session.analysis()
                outcome = session.pipeline.fit(analysis, session.recipe.method)
                drawn = [
                    scene.run_scene(outcome),
                    # The last step brings the remedies, whose trials take a while.
                    scene.explanation(outcome, outcome.run.steps if outcome.run and seed % 10 == 0 else 0),
                    closed_form_latex.closed_form(analysis),
                ]
                drawn += [penalties.round_values(analysis.problem, analysis.model, kind) for kind in ("ridge", "lasso")]
                drawn += [methods.rate_advice(analysis, outcome.method)]
                race = races.runners(session.recipe.change(race=[outcome.method, {"steps": 9}]), analysis)
                outcomes = [session.pipeline.fit(analysis, method) for method in race]
                drawn += [scene.race_scene(outcomes, "rows"), standings(outcomes)]
            except Refusal:
                seen["refused"] += 1
                continue
            except Exception as error:
                error.add_note(f"seed {seed}: {session.recipe.settings()}")
                raise
            seen[outcome.status] += 1
            json.dumps(drawn, allow_nan=False)
            check_drawable(drawn)
    assert seen.keys() >= {"exact", "converged", "unfinished", "diverged"} and seen["refused"] < seen.total() / 2


def test_any_sweep_of_awkward_tables_gives_a_scene_or_a_sentence(fuzz_rounds):
    seen = Counter()
    for seed in range(20 * fuzz_rounds):
        chance, session = random.Random(seed), Session({"steps": "9"})
        session.open_file(file_of(chance.choice(list(TABLES.values())) if seed % 2 else houses(12 + seed % 9)))
        for name in ["all", *chance.choices([*CHOICES, "all"], k=7)]:
            session.use_all_columns() if name == "all" else session.change(**{name: chance.choice(CHOICES[name])})
        for setting in get_args(Tunable):
            try:
                drawn = sweep_scene(sweeps.sweep_of(session.pipeline, session.recipe, setting), session.recipe)
                json.dumps(drawn, allow_nan=False)
                check_drawable([drawn["runs"], drawn["fit"]["layout"], drawn["exact"]])
                seen[setting] += 1
            except Refusal:
                seen["refused"] += 1
            except Exception as error:
                error.add_note(f"seed {seed}, {setting}: {session.recipe.settings()}")
                raise
    assert len(seen) == 8


def test_both_charts_of_a_sweep_name_their_axis_and_its_labels_are_evenly_apart():
    session = Session()
    drawn = sweep_scene(sweeps.sweep_of(session.pipeline, session.recipe, "degree"), session.recipe)
    axes = [chart["figure"]["layout"]["xaxis"] for chart in drawn["sweep"]["charts"]]
    assert [(axis["title"]["text"], set(np.diff(axis["tickvals"]))) for axis in axes] == [("degree", {2})] * 2


def test_a_group_with_one_row_for_its_slope_is_drawn_without_a_line():
    table = pd.DataFrame({"x": [1, 2, 3, 1, 2, 4, 2], "y": [2, 4, 7, 1, 1, 3, 9], "plate": [*"AAABBBC"]})
    summary = summary_of(table, target="y", features=["x", "plate"], products=[("x", "plate")])
    fit = scene.run_scene(summary.outcome)["fit"]
    assert [group["hasLine"] for group in fit["groups"]] == [True, True, False]
    assert fit["formulas"][2] == ["too few rows in the fit to give a line"]
