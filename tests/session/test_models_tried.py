"""One model against another, with statsmodels and plain refits as the judges."""

import numpy as np
import pytest
import statsmodels.formula.api as smf

from linreg.analysis.comparison import nested_test
from linreg.session import models_tried
from linreg.session.session import Session
from linreg.wording import comparison
from tests.tables import file_of, houses

TABLE = houses().assign(sd=np.linspace(1, 3, 80))


def opened(*changes):
    session = Session()
    session.open_file(file_of(TABLE))
    for change in ({"target": "price", "features": ["area"]}, *changes):
        session.change(**change)
    return session


def said(session):
    return comparison.change(models_tried.previous(session).card, models_tried.present(session).card)


def listed(session):
    return comparison.rows([tried.card for tried in models_tried.last_few(session)])


@pytest.mark.parametrize("weighted", [False, True])
def test_a_model_that_contains_another_gets_their_f_test_whatever_its_baseline(weighted):
    weights = {"weight": "sd", "weight_power": -2} if weighted else {}
    larger = {"features": ["town", "area", "age"], "degrees": [("area", 2)], "baseline": [("town", "York")]}
    session = opened({"features": ["area", "town"], **weights}, larger)
    small, large = (
        smf.wls(formula, TABLE, weights=TABLE.sd ** (-2.0 * weighted)).fit()
        for formula in ("price ~ area + town", "price ~ area + I(area**2) + town + age")
    )
    test = nested_test(models_tried.previous(session).card, models_tried.present(session).card)
    assert (test.f, test.p, test.tested) == pytest.approx(large.compare_f_test(small), rel=1e-8)
    for row, oracle in zip(listed(session), (large, small), strict=False):
        assert float(row["AIC"]) == round(oracle.aic, 1)
        assert float(row["Adjusted R²"]) == pytest.approx(oracle.rsquared_adj, abs=1e-4)
    assert said(session).startswith("You added “area²” and “age” and chose “baseline of town: York”. That helped")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dropped": [5]}, "other rows"),
        ({"only": [("town", "York")]}, "other rows"),
        ({"holdout": 0.2}, "other rows"),
        ({"cells": [(5, "price", 1.0)]}, "other corrections"),
        ({"weight": "sd"}, "other weights"),
        ({"logs": ["price"]}, "another shape of the target"),
        ({"target": "age"}, "another target"),
    ],
)
def test_figures_that_cannot_be_compared_are_withheld_with_the_reason(change, reason):
    present, earlier = listed(opened(change))[:2]
    assert earlier["Against the present"] == f"not comparable: {reason}"
    assert {earlier[figure] for figure in ("AIC", "Adjusted R²", "Error on unseen rows")} == {"–"} != {present["AIC"]}


def test_a_change_of_the_targets_shape_is_judged_in_its_own_units():
    def missed(row):
        others = TABLE.drop(row)
        return TABLE.price[row] - np.exp(np.polyval(np.polyfit(others.area, np.log(others.price), 1), TABLE.area[row]))

    session = opened({"logs": ["price"]})
    error = np.sqrt(np.mean([missed(row) ** 2 for row in TABLE.index]))
    assert models_tried.present(session).card.own_units_error == pytest.approx(error)
    assert "fitted “ln(price)” in place of “price”" in said(session) and "in the target's own units" in said(session)


def test_models_that_were_undone_stay_listed_and_going_back_keeps_the_method():
    session = opened({"features": ["age"]}, {"features": []}, {"features": ["area", "age"], "ridge": 5})
    session.undo()
    session.undo()
    session.change(method="sgd")
    assert said(session).startswith("You added “age” and removed “area”. That did not help")
    assert not models_tried.is_one_step_back(session, models_tried.previous(session))
    rows = listed(session)
    assert [row["Against the present"] for row in rows[:2]] == ["", "neither contains the other"]
    assert rows[-1]["Against the present"] == "no F test under a penalty"
    models_tried.go_back_to(session, models_tried.last_few(session)[-1])
    assert (session.recipe.model.features, session.recipe.model.ridge) == (("area", "age"), 5)
    assert session.recipe.method.method == "sgd"


def test_another_table_has_its_own_models():
    session = Session()
    session.change(degree=2)
    session.change(noise=1.0)
    assert models_tried.previous(session) is None and len(listed(session)) == 1


def test_the_table_tells_two_nearly_perfect_calibrations_apart():
    table = TABLE.assign(price=50 * TABLE.area + 0.002 * TABLE.area**2 + np.cos(np.arange(80)))
    session = Session()
    session.open_file(file_of(table))
    session.change(target="price", features=["area"])
    session.change(degree=2)
    for row, terms in zip(listed(session), ("area + I(area**2)", "area"), strict=False):
        wanted = smf.ols(f"price ~ {terms}", table).fit().rsquared_adj
        assert wanted > 0.99995 and float(row["Adjusted R²"]) == pytest.approx(wanted, abs=1e-8)
