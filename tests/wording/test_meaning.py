"""Each table here follows its rule exactly, so the sentence's numbers are known beforehand."""

import numpy as np
import pandas as pd
import pytest

from linreg.wording.meaning import meaning
from tests.tables import summary_of

x = np.arange(1.0, 12)
z = np.array([3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5])
kind = np.array(list("abbababbaab"))


def days(step):
    return pd.Timestamp("2020-01-01") + pd.to_timedelta(step * x, unit="D")


@pytest.mark.parametrize(
    ("columns", "settings", "sentence"),
    [
        ({"x": x, "y": 5 - 2 * x}, {}, "Where “x” is 1 higher, “y” is 2 lower on average."),
        ({"x": x / 200, "y": x}, {}, "Where “x” is 0.01 higher, “y” is 2 higher on average."),
        ({"on": days(3), "y": 6 * x}, {}, "Where “on” is a day later, “y” is 2 higher on average."),
        ({"on": days(1461), "y": 8 * x}, {}, "Where “on” is a year later, “y” is 2 higher on average."),
        ({"x": x, "on": days(3)}, {}, "Where “x” is 1 higher, “on” is 3 days later on average."),
        ({"x": x, "y": 1.05**x}, {"logs": ["y"]}, "Where “x” is 1 higher, “y” is typically 5% higher."),
        ({"x": x, "y": x**2}, {"logs": ["x", "y"]}, "Where “x” is 1% higher, “y” is typically 2.01% higher."),
        (
            {"x": [f"{share}%" for share in x], "y": 3 * x},
            {},
            "Where “x” is a percentage point higher, “y” is 3 higher on average.",
        ),
        (
            {"kind": kind, "y": 1 + 4 * (kind == "b")},
            {},
            "Where “kind” is “b” rather than “a”, “y” is 4 higher on average.",
        ),
        (
            {"kind": kind, "y": 1 + 4 * (kind == "b")},
            {"intercept": False},
            "Where “kind” is “b”, the intercept of “y” is 5.",
        ),
        (
            {"x": x, "y": (x - 7) ** 2},
            {"degree": 2},
            "The fit curves along “x”: at 6 rather than 1, “y” is 35 lower on average, "
            "and at 11 rather than 6, “y” is 15 higher on average.",
        ),
        (
            {"kind": kind, "x": x, "y": x * (2 + 3 * (kind == "b"))},
            {"products": [("kind", "x")]},
            "Where “kind” is “b” rather than “a”, the slope of “y” on “x” is 3 higher.",
        ),
        (
            {"x": x, "z": z, "y": 2 * x + x * z},
            {"products": [("x", "z")]},
            "Where “x” is 1 higher, “y” is 2 higher on average, given that “z” is 0.",
        ),
    ],
)
def test_a_coefficient_is_read_in_its_columns_own_terms(columns, settings, sentence):
    assert sentence in meaning(summary_of(pd.DataFrame(columns), **settings).analysis)


def test_the_largest_effect_comes_first_and_dependent_columns_get_no_sentence():
    other = np.cos(x)
    table = pd.DataFrame({"small": other, "c": x, "f": 1.8 * x + 32, "large": z, "y": other + x + 100 * z})
    assert [sentence.split()[1] for sentence in meaning(summary_of(table).analysis)] == ["“large”", "“small”"]


def test_the_gap_between_lines_with_their_own_slopes_is_told_amid_the_data():
    table = pd.DataFrame({"x": x + 20, "kind": kind, "y": x + (kind == "b") * (2 * x + 3)})  # at x = 0, b is 37 lower
    sentences = meaning(summary_of(table, products=[("x", "kind")]).analysis)
    assert "Where “kind” is “b” rather than “a”, “y” is 15 higher on average, given that “x” is 26." in sentences
