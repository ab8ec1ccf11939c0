"""Shapes and groups, against statsmodels' formulas and against the equations' own text."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from linreg.analysis import predictions
from linreg.export.record import record
from linreg.notes import Refusal
from linreg.session import column_forms
from linreg.wording.curves import curve_equations
from linreg.wording.equation import exact_equation
from linreg.wording.groups import slopes_differ
from linreg.wording.meaning import meaning
from tests.tables import houses, summary_of

FORWARD = {None: lambda v: v, "logs": np.log, "log10": np.log10, "sqrt": np.sqrt, "reciprocal": lambda v: 1 / v}
BACK = {None: lambda v: v, "logs": np.exp, "log10": lambda v: 10**v, "sqrt": np.square, "reciprocal": lambda v: 1 / v}


def shaped(x_shape, y_shape):
    return {
        shape: [name for name, its in (("area", x_shape), ("price", y_shape)) if its == shape]
        for shape in FORWARD
        if shape
    }


def value_of(equation, area):
    """What a calculator makes of a printed equation."""
    text = equation.split(" = ")[1].replace(",", "")
    for sign, python in {"−": "-", "×": "*", "·": "*", "^": "**", "²": "**2", "√": "sqrt", "log₁₀": "lg"}.items():
        text = text.replace(sign, python)
    names = {"area": area, "e": np.e, "ln": np.log, "lg": np.log10, "sqrt": np.sqrt}
    return eval(re.sub(r"(\d) area", r"\1*area", text), names)


@pytest.mark.parametrize("x_shape", FORWARD)
@pytest.mark.parametrize("y_shape", FORWARD)
def test_each_pair_of_shapes_fits_predicts_and_prints_as_the_transformed_columns_do(x_shape, y_shape):
    table = houses()[["area", "price"]]
    summary = summary_of(table, **shaped(x_shape, y_shape))
    oracle = smf.ols(
        "y ~ x", pd.DataFrame({"x": FORWARD[x_shape](table.area), "y": FORWARD[y_shape](table.price)})
    ).fit()
    assert summary.stats.estimates == pytest.approx(oracle.params[["x", "Intercept"]].to_numpy(), rel=1e-9)
    wanted = BACK[y_shape](oracle.get_prediction(pd.DataFrame({"x": [FORWARD[x_shape](70.0)]})).summary_frame().iloc[0])
    found = predictions.for_typed(summary, {"area": "70"})
    assert found.value.values[0] == pytest.approx(wanted["mean"])
    assert [end.values[0] for end in found.prediction] == pytest.approx(
        sorted(wanted[["obs_ci_lower", "obs_ci_upper"]])
    )
    (printed,) = curve_equations(summary.analysis) or [exact_equation(summary.analysis)]
    assert printed.startswith("price = ") and value_of(printed, 70.0) == pytest.approx(wanted["mean"], rel=2e-3)


def test_a_decay_and_a_power_law_are_printed_as_people_write_them():
    t = np.arange(1.0, 30)
    decay = summary_of(pd.DataFrame({"t": t, "n": 95.2 * np.exp(-0.0485 * t)}), logs=["n"])
    power = summary_of(pd.DataFrame({"x": t, "y": 3.1 * t**0.75}), logs=["y"], log10=["x"])
    assert curve_equations(decay.analysis) == ["n = 95.2·e^(−0.0485 t)"]
    assert curve_equations(power.analysis) == ["y = 3.1·x^0.75"]
    assert "is 1% higher, “y” is typically 0.749% higher" in meaning(power.analysis)[0]


def test_the_screen_says_ln_and_json_says_log():
    summary = summary_of(houses()[["area", "age", "price"]], logs=["price", "area"], sqrt=["age"])
    assert re.fullmatch(r"ln\(price\) = .* × ln\(area\) .* × √\(age\) .*", exact_equation(summary.analysis))
    stored = json.loads(record(summary, [], None, full=False))
    assert (stored["target"], list(stored["coefficients"])) == ("log(price)", ["log(area)", "sqrt(age)"])


@pytest.mark.parametrize(
    ("shape", "rows", "cause"), [("reciprocal", [3], "is zero, and so has no reciprocal"), ("sqrt", [2], "is negative")]
)
def test_a_value_without_the_shape_is_left_out_with_its_reason(shape, rows, cause):
    design = summary_of("x,y\n-1,1\n0,2\n1,4\n2,5\n4,9\n", target="y", **{shape: ["x"]}).analysis.design
    ((reason, numbers),) = design.left_out.items()
    assert cause in reason and numbers.tolist() == rows


def test_an_interval_of_a_reciprocal_that_holds_zero_has_no_upper_end():
    summary = summary_of("x,y\n1,1\n2,1.2\n3,2.5\n4,2\n5,9\n", target="y", reciprocal=["y"])
    found = predictions.for_typed(summary, {"x": "5"})
    assert 0 < found.prediction[0].values[0] < found.value.values[0] and np.isnan(found.prediction[1].values[0])


def test_two_shapes_for_one_column_are_refused_and_a_menu_replaces_one_by_another():
    with pytest.raises(Refusal, match="both ln and √") as refusal:
        summary_of(houses(), logs=["area"], sqrt=["AREA"])
    assert [remedy.changes for remedy in refusal.value.remedies] == [{"sqrt": ()}, {"logs": ()}]
    analysis = summary_of(houses(), logs=["area", "age"], degrees=[("area", 2)]).analysis
    forms = {label: form for form, label in column_forms.forms(analysis.table, analysis.model, "area").items()}
    changes = column_forms.changes_for(analysis.table, analysis.model, "area", forms["1/x"])
    assert "ln, degree 2" in forms and changes == {"logs": ("age",), "reciprocal": ("area",), "degrees": ()}


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("products", [[], [("area", "town")]])
def test_each_groups_equation_gives_the_models_predictions_and_the_slopes_are_tested(products, intercept):
    table = houses()[["town", "area", "price"]]
    summary = summary_of(table, products=products, intercept=intercept, logs=["price"])
    same, own = (smf.ols(f"np.log(price) ~ area {sign} town", table).fit() for sign in "+*")
    for town, equation in zip(("Bath", "Hull", "York"), curve_equations(summary.analysis), strict=True):
        wanted = np.exp((own if products else same).predict(pd.DataFrame({"area": [70], "town": [town]})).iloc[0])
        assert equation.startswith(town) and value_of(equation, 70.0) == pytest.approx(wanted, rel=2e-3)
    assert (summary.slopes_test.f, summary.slopes_test.p) == pytest.approx(own.compare_f_test(same)[:2], rel=1e-8)
    assert ("no more than chance" in slopes_differ(summary)) == (own.compare_f_test(same)[1] > 0.05)


@pytest.mark.parametrize(("levels", "drawn"), [(8, True), (9, False)])
def test_beyond_eight_levels_there_are_no_lines(levels, drawn):
    table = houses()[["area", "town", "price"]].assign(town=[f"town {'ABCDEFGHI'[i % levels]}" for i in range(80)])
    assert (summary_of(table).analysis.curves is not None) == drawn


def test_a_polynomial_in_years_is_written_around_its_middle_in_few_digits():
    years = np.arange(1990.0, 2021)
    table = pd.DataFrame({"area": years, "price": 50 + np.sin(years / 4) * 10 + years % 3})
    (printed,) = curve_equations(summary_of(table, degree=3).analysis)
    assert "(area − 2,005)³" in printed and not re.search(r"[1-9]\.?(\d\.?){7}", printed)
    oracle = np.polynomial.Polynomial.fit(years, table.price, 3)
    assert value_of(printed.replace("³", "^3"), years) == pytest.approx(oracle(years), abs=0.02)
