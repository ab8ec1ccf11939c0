import numpy as np
import pandas as pd
import pytest

from linreg.wording.cautions import model_notes
from linreg.wording.findings import findings
from tests import flaws
from tests.tables import houses, summary_of

rng = np.random.default_rng(0)
x, z, noise = rng.uniform(1, 20, 300), rng.uniform(1, 20, 300), rng.normal(size=300)


def kinds(summary):
    return [note.kind for note in findings(summary)]


def remedies(summary, kind):
    return [remedy.changes for note in findings(summary) if note.kind == kind for remedy in note.remedies]


def test_anscombes_four_sets_get_four_readings():
    found = [summary_of(source="sample", sample=f"anscombe-{number}") for number in (1, 2, 3, 4)]
    assert [*map(kinds, found)] == [[], ["curve"], ["outliers"], ["influential"]]
    assert (findings(found[2])[0].rows, findings(found[3])[0].rows) == ((3,), (8,))


@pytest.mark.parametrize(
    ("columns", "kind", "remedy"),
    [
        ({"x": x, "y": (x - 10) ** 2 + noise}, "curve", {"degrees": (("x", 2),)}),
        ({"x": x, "y": 20 * np.log(x) + noise}, "curve", {"logs": ("x",)}),
        ({"x": x, "y": np.exp(x / 8 + noise / 4)}, "spread", {"logs": ("y",)}),
        ({"x": x, "z": z, "y": x + z + x * z / 10 + noise}, "product", {"products": (("x", "z"),)}),
        ({"x": x, "y": x + noise + 30 * (np.arange(300) == 7)}, "outliers", {"dropped": (9,)}),
    ],
)
def test_a_remedy_mends_what_was_found(columns, kind, remedy):
    table = pd.DataFrame(columns)
    assert remedy in remedies(summary_of(table), kind)
    assert kinds(summary_of(table, **remedy)) == []


@pytest.mark.parametrize(
    ("table", "kind", "errors"),
    [(flaws.funnel(0, 300, 1), "spread", "hc3"), (flaws.streaks(0, 2000, 1, correlation=0.3), "streaks", "newey-west")],
)
def test_the_standard_errors_that_fit_are_offered_until_they_are_in_use(table, kind, errors):
    weights = [{"weight": "a", "weight_power": -2}] if kind == "spread" else []
    assert remedies(summary_of(table), kind) == [{"errors": errors}, *weights]
    (note,) = findings(summary_of(table, errors=errors))
    assert (note.kind, note.calm, [remedy.changes for remedy in note.remedies]) == (kind, True, weights)


@pytest.mark.parametrize("errors", ["classical", "newey-west"])
def test_long_streaks_stay_a_warning_whatever_the_errors(errors):
    (note,) = findings(summary_of(pd.DataFrame({"x": x, "y": x + np.cumsum(noise)}), errors=errors))
    assert (note.kind, note.calm, note.remedies) == ("streaks", False, ())
    assert "too small, even Newey-West's" in note.text


def test_a_logarithm_is_not_offered_where_it_would_not_help_or_would_lose_rows():
    offered = remedies(summary_of(pd.DataFrame({"x": x, "y": 999 - x**2 + noise})), "curve")
    assert offered == [{"degrees": (("x", 2),)}]
    offered = remedies(summary_of(pd.DataFrame({"x": x - 1.5, "y": 20 * np.log(x) + noise})), "curve")
    assert offered and not any("logs" in remedy for remedy in offered)


def test_correlated_features_are_named_and_either_remedy_ends_the_finding():
    table = pd.DataFrame({"x": x, "twin": x + z / 50, "y": x + noise})
    (note,) = findings(summary_of(table))
    assert set(note.columns) == {"x", "twin"} and len(note.remedies) == 2
    assert not any(findings(summary_of(table, **remedy.changes)) for remedy in note.remedies)


def test_leaving_a_row_out_keeps_the_rows_that_were_already_dropped():
    table = houses()
    table.loc[20, "price"] += 500
    assert remedies(summary_of(table, dropped=[5]), "outliers") == [{"dropped": (5, 22)}]


def test_a_remedy_is_not_passed_because_another_columns_curve_is_then_the_stronger():
    table = pd.DataFrame({"x": x, "z": z, "y": 30 * x - x**2 + 0.9 * (z - 10) ** 2 + noise})
    assert remedies(summary_of(table), "curve") == [{"degrees": (("x", 2),)}]


def test_dropping_every_column_that_varies_is_not_offered():
    table = pd.DataFrame({"site": "A", "x": [1, 2, 3, 1, 2, 3], "y": noise[:6]})
    (note,) = [note for note in model_notes(summary_of(table, degree=3).analysis) if note.kind == "dependent"]
    assert [remedy.label for remedy in note.remedies] == ["Use degree 2", "Add ridge"]
