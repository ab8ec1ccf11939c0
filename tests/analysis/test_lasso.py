"""The lasso as the app and the command line report it."""

import json
import re

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from linreg.analysis import races
from linreg.analysis.comparison import scorecard_of
from linreg.analysis.fitting import fit
from linreg.export.record import record
from linreg.notes import Refusal
from linreg.recipe import Edits, Method
from linreg.stats import regress
from linreg.wording import closed_form_latex, comparison, measures, steps
from linreg.wording.meaning import meaning
from linreg.wording.summary import summary_notes
from tests.stats.test_folds import refitted
from tests.tables import houses, summary_of
from tests.wording.test_runs_in_words import as_python


def test_results_have_a_ten_fold_error_and_say_why_there_are_no_p_values():
    summary = summary_of(houses(), lasso=3.0, weight="age", holdout=0.2)
    problem, found = summary.analysis.problem, json.loads(record(summary, [], None, full=True))
    theirs = Lasso(3.0, tol=1e-13).fit(problem.X, problem.y, problem.weights)
    assert list(found["coefficients"].values()) == pytest.approx(theirs.coef_, rel=1e-8, abs=0)
    statistics, error = (
        found["statistics"],
        refitted(problem.X, problem.y, summary.analysis.folds, problem.weights, lasso=3.0),
    )
    assert statistics["cv_rmse"] == pytest.approx(error) and found["lasso"] == 3 and "loo_rmse" not in statistics
    assert {*statistics["p"].values(), *found["std_errors"].values(), statistics["aic"], statistics["f"]} == {None}
    assert "the lasso chooses" in summary_notes(summary)[-1].text
    assert f"keeps {np.count_nonzero(theirs.coef_)} of 4" in measures.quality(summary)
    assert re.fullmatch("The lasso leaves out .*Hull.*", meaning(summary.analysis)[-1])


def test_a_lasso_is_compared_with_another_model_on_the_same_folds():
    analyses = [summary_of(houses(), lasso=lasso).analysis for lasso in (0, 30.0)]
    problem, folds = analyses[0].problem, analyses[0].folds
    before, after = (refitted(problem.X, problem.y, folds, lasso=lasso) for lasso in (0, 30.0))
    said = comparison.change(*(scorecard_of(analysis, Edits()) for analysis in analyses))
    assert said.endswith(f"(10-fold) rose, from {before:.3g} to {after:.3g}.")


@pytest.mark.parametrize("ridge", [0, 9.0])
def test_a_leverage_is_how_much_of_its_own_y_a_fitted_value_follows(ridge):
    problem = summary_of(houses(30), weight="age").analysis.problem
    options = {"lasso": 3.0, "ridge": ridge, "weights": problem.weights, "standardize_penalty": True}
    before = regress(problem.X, problem.y, **options)
    assert (before.fit.coef == 0).any()
    for row, nudge in enumerate(np.eye(5, 30) * 1e-4):
        moved = regress(problem.X, problem.y + nudge, **options).diagnostics.fitted - before.diagnostics.fitted
        assert before.diagnostics.leverage[row] == pytest.approx(moved[row] / 1e-4, rel=1e-5)


def test_an_arbitrary_choice_between_copies_is_named_and_its_remedies_end_it():
    table = houses().assign(twin=lambda table: table.area)[["area", "twin", "age", "price"]]
    (note,) = (note for note in summary_notes(summary_of(table, lasso=3.0)) if note.kind == "dependent")
    assert "“area” and “twin”" in note.text and len(note.remedies) == 2
    for remedy in note.remedies:
        assert [note.kind for note in summary_notes(summary_of(table, lasso=3.0, **remedy.changes))] == ["no-inference"]


@pytest.mark.parametrize("method", ["batch", "sgd"])
def test_a_written_step_ends_where_the_run_does(method):
    outcome, seen = summary_of(houses(), method=method, lasso=30.0, steps=6, start=[-9, 9, 0, 0]).outcome, set()
    for step in range(6):
        lines = steps.explained(outcome.analysis, outcome.run, outcome.run.explain(step))[-5:-1]
        for line, after in zip(lines, outcome.run.history.theta[step + 1], strict=False):
            *sum_, result = as_python(line.split("shrinks to ")[1]).split(" = ")
            assert [float(result), *map(eval, sum_)] == pytest.approx([after] * (1 + len(sum_)), rel=1e-6, abs=0)
            seen.add(np.sign(after))
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize("settings", [{}, {"ridge": 40.0, "standardize_penalty": True, "weight": "age"}])
def test_the_closed_forms_printed_numbers_give_its_printed_answer(settings):
    def numbers(latex):
        return [float(text) for text in re.findall(r"-?[\d.]+(?:e-?\d+)?", latex.replace("{,}", ""))]

    summary = summary_of(houses(), lasso=3.0, features=["area"], **settings)
    moved, by, *divisors, slope = numbers(closed_form_latex.closed_form(summary.analysis)[0].split("=", 2)[2])
    assert (moved - by) / sum(divisors) == pytest.approx(slope, rel=1e-4)

    summary = summary_of(houses(), lasso=3.0, **settings)
    (formula,) = closed_form_latex.closed_form(summary.analysis)
    gram, moments, theta = map(numbers, re.findall(r"begin{bmatrix}(.*?)\\end", formula))
    assert theta[1:] == pytest.approx([value for value in summary.stats.fit.coef if value], rel=1e-3)
    assert np.reshape(gram, (len(theta), -1)) @ theta == pytest.approx(moments, rel=1e-3)


def test_a_line_by_hand_needs_no_rule_and_a_race_of_rules_offers_to_turn_the_lasso_off():
    analysis = summary_of(houses(), lasso=3.0, method="hand", rule="adam").analysis
    with pytest.raises(Refusal, match="Run 2: Adam cannot") as refused:
        list(races.outcomes_of([Method(), Method(rule="adam")], lambda method: fit(analysis, method)))
    assert [remedy.changes for remedy in refused.value.remedies] == [{"race": [Method(), Method()]}, {"lasso": 0.0}]
