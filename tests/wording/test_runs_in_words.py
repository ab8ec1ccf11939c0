import random
import re
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

import numpy as np
import pytest
from scipy import stats

from linreg.analysis import races, repeats
from linreg.analysis.outcome import Outcome
from linreg.analysis.summary import Summary
from linreg.recipe import Method, Report
from linreg.session.session import Session
from linreg.stats import regress
from linreg.wording import closed_form_latex, equation, steps
from linreg.wording.findings import findings
from linreg.wording.numbers import short_names
from linreg.wording.races import standings
from linreg.wording.verdicts import verdict
from tests.solvers.runs.by_definition import has_settled


def fitted(**settings):
    session = Session()
    session.change(**settings)
    return session, session.pipeline.fit(session.analysis(), session.recipe.method)


def as_python(text):
    for sign, plain in {",": "", "−": "-", "×": "*", "²": "**2", "³": "**3", "⁴": "**4"}.items():
        text = text.replace(sign, plain)
    return re.sub(r"√([\d.e-]+)", r"\1**0.5", text)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rate": 1e9}, "Diverged at step .*rate 1,000,000,000 is above this data's limit of 2"),
        ({"rate": 0.1, "scale": False, "x_max": 1e4}, "Diverged .* above this data's limit"),
        ({"rate": 1e-4}, r"too small, and it needs about [\d,]+ more steps"),
        ({"scale": False, "x_min": 1000, "x_max": 1005}, "scales or offsets differ"),
        ({"weights": [1, -2], "correlation": 0.9999}, "correlated"),
        ({"steps": 20}, "still on its way"),
        ({"method": "sgd", "rate": 0.2, "steps": 5000}, "noise floor"),
        ({"method": "sgd", "rate": 1.5, "steps": 2000}, "Diverged .*steps on 1 row"),
    ],
)
def test_a_verdict_names_its_cause_and_each_of_its_buttons_helps(settings, words):
    _, outcome = fitted(**settings)
    note = verdict(outcome)
    assert re.search(words, note.text) and note.remedies
    for remedy in note.remedies:
        _, mended = fitted(**{**settings, **remedy.changes})
        assert mended.run is None or has_settled(mended.run), remedy


def test_whatever_goes_wrong_there_is_a_remedy_and_every_remedy_ends_at_the_answer():
    chance, causes = random.Random(0), set()
    for seed in range(40):
        settings = {
            "method": chance.choice(["batch", "sgd", "minibatch"]),
            "rule": chance.choice(["plain", "momentum", "adam"]),
            "rate": chance.choice([None, 10 ** chance.uniform(-4, 0.5), 10 ** chance.uniform(-1.5, 0)]),
            "steps": chance.choice([10, 100, 1000]),
            "batch_size": chance.choice([4, 16, 64]),
            "scale": chance.random() < 0.8,
            "weights": [1, -2],
            "correlation": chance.choice([0, 0, 0.97]),
            "seed": seed,
        }
        _, outcome = fitted(**settings)
        remedies = verdict(outcome).remedies
        assert bool(remedies) == (outcome.status in ("unfinished", "diverged")), settings
        causes.add(outcome.run.verdict.cause)
        for remedy in remedies:
            _, mended = fitted(**{**settings, **remedy.changes})
            assert mended.run is None or (has_settled(mended.run) and not verdict(mended).remedies), (settings, remedy)
            assert remedy.changes.get("batch_size", 0) <= 50
    assert causes >= {"rate-too-high", "rate-too-low", "scales", "correlated", "noise", "few-steps"}


def test_a_run_that_never_improves_on_its_start_is_not_told_to_stop_there():
    outcome = fitted(rows=24, noise=0.4, data_seed=1, degree=9, holdout=0.4, rule="adam")[1]
    note = verdict(outcome)
    assert outcome.held_out.loss.argmin() == 0
    assert (note.kind, note.remedies) == ("overfitted", ()) and "never fell below its start" in note.text


def test_a_straight_line_is_seldom_said_to_overfit():
    kinds = [verdict(fitted(holdout=0.2, data_seed=seed)[1]).kind for seed in range(20)]
    assert kinds.count("converged") >= 19


@pytest.mark.parametrize("settings", [{}, {"rate": 0.001}, {"scale": False}])
def test_the_steps_that_a_verdict_asks_for_are_about_those_needed(settings):
    said = re.search(r"about ([\d,]+) more", verdict(fitted(steps=20, **settings)[1]).text).group(1)
    assert int(said.replace(",", "")) == pytest.approx(fitted(**settings)[1].run.steps - 20, rel=0.12)


@pytest.mark.parametrize(
    "settings", [{}, {"x_min": 1990, "x_max": 2020, "degree": 4}, {"x_min": 1e9, "x_max": 1e9 + 9}]
)
def test_a_printed_equation_reproduces_the_line(settings):
    _, outcome = fitted(method="exact", **settings)
    x, y = outcome.analysis.design.X[:, 0], outcome.analysis.design.y
    printed = equation.written(outcome.analysis, outcome.coef, outcome.intercept).split("=")[1]
    independent = np.polynomial.Polynomial.fit(x, y, settings.get("degree", 1))(x)
    assert np.abs(eval(as_python(printed), {"x": x}) - independent).max() < 0.002 * y.std()


NUMBER = r"−?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?"


def on_a_calculator(line):
    """Each calculation in a line: its printed result, and what its printed operands come to in exact decimals."""
    for left, result in re.findall(rf"(?:= |so |gradient )([-−+×/√().,\de ]+? [−+×/] [^=a-df-z]+?) = ({NUMBER})", line):
        code = re.sub(NUMBER, lambda found: f"Decimal('{as_python(found[0])}')", left)
        code = re.sub(r"√(Decimal\([^)]*\))", r"\1.sqrt()", code).replace("−", "-").replace("×", "*")
        yield Decimal(as_python(result)), eval(code)


@pytest.mark.parametrize("rule", ["plain", "momentum", "adam"])
@pytest.mark.parametrize("method", ["batch", "sgd", "minibatch"])
@pytest.mark.parametrize(("scale", "ridge"), [(True, 0), (False, 0), (True, 5)])
def test_an_explained_step_is_true_and_agrees_with_a_calculator_in_every_digit(rule, method, scale, ridge):
    _, outcome = fitted(rule=rule, method=method, batch_size=3, weights=[1, 2], scale=scale, ridge=ridge, steps=40)
    (X, y), theta = (outcome.analysis.design.X, outcome.analysis.design.y), outcome.run.history.theta
    deviations = np.sqrt(X.var(axis=0) + ridge / 100) if scale else np.ones(2)
    Z = np.column_stack([(X - X.mean(axis=0) * scale) / deviations, np.ones(100)])
    for step in range(0, 40, 3):
        lines = steps.explained(outcome.analysis, outcome.run, outcome.run.explain(step))
        text = " ".join(lines).replace(" (ridge)", "")
        named = re.findall(rf"row (\d+), where x1 = ({NUMBER}), x2 = ({NUMBER}) and y = ({NUMBER})", text)
        rows = [int(row) - 1 for row, *_ in named]
        assert len(rows) == {"batch": 0, "sgd": 1, "minibatch": 3}[method]
        assert [float(as_python(cell)) for _, *cells in named for cell in cells] == [
            float(f"{value:.7g}") for row in rows for value in (*X[row], y[row])
        ]
        rows = rows or range(100)
        gradient = Z[rows].T @ (Z[rows] @ theta[step] - y[rows]) / len(rows)
        gradient[:2] += ridge / 100 * theta[step, :2] / deviations**2
        said = re.findall(rf"gradient (?:[^=a-df-z]+ = )?({NUMBER}), .*?so .*? = ({NUMBER})", text)
        assert [[float(as_python(each)) for each in pair] for pair in said] == [
            [float(f"{value:.7g}") for value in pair] for pair in zip(gradient, theta[step + 1], strict=True)
        ]
        sums = list(on_a_calculator(text))
        assert len(sums) == 3 + 3 * (rule == "momentum") + (4 + 2 * scale) * (method == "sgd")
        for printed, exact in sums:
            assert printed in [Context(7, way).plus(exact) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN)], text


def test_the_held_out_loss_is_that_of_rows_which_the_fit_never_saw():
    _, outcome = fitted(holdout=0.3)
    (X, y, _), history = outcome.analysis.training.held_out, outcome.run.history
    assert (len(y), outcome.analysis.problem.row_count) == (30, 70) and not np.isin(y, outcome.analysis.problem.y).any()
    direct = ((history.coef @ X.T + history.intercept[:, None] - y) ** 2).mean(axis=1) / 2
    assert outcome.held_out.loss == pytest.approx(direct)


def test_the_race_of_rates_is_too_small_right_and_too_large():
    session, outcome = fitted(usual_race="rates", weights=[1, 2, 3], correlation=0.9)
    race = races.runners(session.recipe, outcome.analysis)
    assert [session.pipeline.fit(outcome.analysis, each).status for each in race] == [
        "unfinished",
        "converged",
        "diverged",
    ]
    session, outcome = fitted(usual_race="rates")
    outcomes = [
        session.pipeline.fit(outcome.analysis, each) for each in races.runners(session.recipe, outcome.analysis)
    ]
    table = standings(outcomes)
    assert [row["Verdict"] for row in table] == ["unfinished", "converged", "diverged", "exact", ""]
    assert (table[1]["Steps run"], table[4]["Slope"], table[4]["Intercept"]) == ("200", "0.5", "0.8")


def test_repeats_scatter_stochastic_runs_but_not_batch_runs():
    _, outcome = fitted()
    batch, stochastic = repeats.with_new_seeds(outcome.analysis, [Method(), Method("sgd")], lambda *_: None)
    assert (len(set(batch.coef[:, 0])), len(set(stochastic.coef[:, 0]))) == (1, 20)


def test_shortened_names_stay_different_and_keep_their_power():
    assert short_names(["Cement (component 1)(kg)", "Age (day)"], 12) == ["Cement", "Age (day)"]
    assert len(set(short_names(["Temperature (at six)", "Temperature (at ten)"], 15))) == 2
    assert short_names(["a very long name indeed²"], 12)[0].endswith("²")


@pytest.mark.parametrize("seed", range(4))
def test_held_out_rows_are_spread_over_the_data(seed):
    _, outcome = fitted(holdout=0.3, rows=1000, data_seed=seed, method="exact")
    held = outcome.analysis.training.held_out[0][:, 0]
    assert stats.ks_2samp(held, outcome.analysis.problem.X[:, 0]).pvalue > 0.001


def test_the_normal_equation_counts_levels_exactly():
    session = Session({"source": "sample", "sample": "tips", "target": "tip", "features": '["day"]'})
    assert r"244&87&76&62\\87&87&0&0\\76&0&76&0" in closed_form_latex.closed_form(session.analysis())[0]


def test_a_missing_intercept_is_named_as_such_and_only_where_it_is_missed():
    def found(**settings):
        analysis = fitted(intercept=False, method="exact", **settings)[1].analysis
        return [note.kind for note in findings(Summary(Outcome(analysis, Method("exact"), None), Report()))]

    assert (found(), found(true_intercept=0)) == (["intercept"], [])


def test_streaks_are_found_beside_a_curve_but_not_made_of_one():
    x, noise = np.linspace(0, 5, 400), np.random.default_rng(0).normal(size=420)
    kinds = [
        {type(each).__name__ for each in regress(x, 2 * x**2 + each_noise).findings()}
        for each_noise in (noise[:400], np.convolve(noise, np.ones(21) / 21**0.5, "valid"))
    ]
    assert kinds[0] == {"Curve"} and kinds[1] >= {"Curve", "Streaks"}
