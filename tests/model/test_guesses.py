"""Which columns a first fit passes over."""

import numpy as np
import pytest

from linreg.data import from_arrays, read_bytes
from linreg.model.guesses import all_features, guess_feature, guess_target

rng = np.random.default_rng(0)
a = rng.uniform(150, 200, 40).round(1)
b = (a / 2 + rng.normal(0, 5, 40)).round(1)
noise = rng.normal(0, 3, 40).round(2)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("both", a + b),
        ("gap", a - b),
        ("weight squared", b**2),
        ("middle", ((a + b) / 2).round(1)),
        ("bmi", (b / (a / 100) ** 2).round(1)),
        ("share", (100 * b / a).round(1)),
        ("so far", b.cumsum()),
        ("weight lb", (b * 2.20462).round(2)),
        ("log weight", np.log(b)),
        ("weight_QC", rng.integers(0, 64, 40)),
        ("Quality flag", rng.integers(0, 200, 40)),
        ("std error", abs(noise)),
        ("longitude", 8 + noise),
    ],
)
def test_a_flag_or_a_column_that_is_worked_out_is_not_the_target(name, values):
    table = from_arrays(["height", "weight", name], [a, b, values])
    assert (guess_target(table), guess_feature(table, "weight") == "height") == ("weight", True)


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (["a", "b", "out"], [a, b, a + b + noise]),
        (["a", "b", "out"], [a, b, 2 * a + 0.5 * b]),
        (["x1", "x2", "y"], [a, b, a + b]),
        (["sales", "cost", "profit"], [a, b, a - b]),
        (["temp C", "temp F"], [a, a * 1.8 + 32]),
        (["dose", "sd"], [a, b]),
        (["age", "income", "status"], [a, b, noise]),
    ],
)
def test_a_last_column_that_is_a_fair_target_stays_it(names, columns):
    assert guess_target(from_arrays(names, columns)) == names[-1]


def test_a_column_that_is_worked_out_from_the_target_is_no_feature():
    names, notes = all_features(from_arrays(["bill", "tip", "paid"], [a, b, a + b]), "tip")
    assert names == ("bill",) and "“paid”" in notes[0].text


@pytest.mark.parametrize("first", ["Record Length,60", "Source,CH1", "Model,TDS2012"])
def test_settings_beside_the_data_do_not_cut_the_fit(first):
    settings = [first, "Interval,0.002", "Units,V", "Scale,0.5", "Offset,-1.2", "Probe,10", "Trigger,4", "Gain,2"]
    lines = [f"{settings[n] if n < len(settings) else ','},,{n / 500},{n * n % 37 / 10}," for n in range(60)]
    table = read_bytes("\n".join(lines).encode())
    assert (len(table.rows), guess_target(table)) == (60, "Column 4")
    assert all_features(table, "Column 4")[0] == ("Column 3",)


def test_a_status_is_no_target_but_may_be_the_feature():
    ill = (a > np.median(a)) * 1.0
    table = from_arrays(["height", "pulse", "status"], [b, a, ill])
    assert (guess_target(table), guess_feature(table, "pulse")) == ("pulse", "status")
