"""Using only some rows, and choosing a baseline, against pandas and statsmodels."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from linreg.analysis import predictions
from linreg.analysis.result_tables import fitted_rows
from linreg.cli.commands import main
from linreg.notes import Refusal
from linreg.wording import measures
from linreg.wording.cautions import model_notes
from linreg.wording.findings import findings
from tests.tables import houses, summary_of

GERMAN = """Tag;Anteil;Preis;y
30.01.2021 09:00;5 %;1.200,5;1
31.01.2021 18:30;10 %;1.500,0;3
01.02.2021 00:00;15 %;45.000,0;2
02.02.2021 12:00;20 %;980,25;5
13.02.2021 12:00;25 %;;4
"""


def rows_of(**settings):
    summary = summary_of(GERMAN, target="y", features=["Anteil"], **settings)
    return summary.analysis.design.rows.tolist()


def test_values_of_one_column_are_alternatives_and_columns_must_all_pass():
    table = houses()
    summary = summary_of(table, only=[("Town", "york "), ("town", "Hull")], between=[("age", "10", 40)])
    wanted = table[table.town.isin(["York", "Hull"]) & table.age.between(10, 40)]
    theirs = smf.ols("price ~ area + age + town", wanted).fit()
    order = ["area", "age", "town[T.York]", "Intercept"]
    assert [*summary.stats.estimates, *summary.stats.std_errors] == pytest.approx(
        [*theirs.params[order], *theirs.bse[order]], rel=1e-8
    )
    reasons = fitted_rows(summary).frame["Left out because"].value_counts()
    assert reasons["“town” is not “York” or “Hull”"] == (table.town == "Bath").sum()
    assert reasons["“age” is not from 10 to 40"] == ((table.town != "Bath") & ~table.age.between(10, 40)).sum()
    (note,) = model_notes(summary.analysis)
    assert note.calm and note.text.startswith(f"Filtered to {len(wanted)} of 80 rows, where “town” is “York” or")


@pytest.mark.parametrize(
    ("settings", "rows"),
    [
        ({"between": [("Preis", "1.200,5", "45.000")]}, [2, 3, 4]),
        ({"between": [("Preis", "", "1.500")]}, [2, 3, 5]),
        ({"between": [("Anteil", "15%", "-")]}, [4, 5, 6]),
        ({"between": [("Tag", "", "31.01.2021")]}, [2, 3]),
        ({"between": [("Tag", "31.01.2021 19:00", "02.02.2021")]}, [4, 5]),
        ({"between": [("Tag", "", "2021-02-02 00:00")]}, [2, 3, 4]),
        ({"only": [("Tag", "30.01.2021"), ("Tag", "13.02.2021")]}, [2, 6]),
        ({"only": [("y", "5")], "between": [("y", 1, 2)]}, [2, 4, 5]),
    ],
)
def test_ends_are_included_and_read_as_their_column_is_written(settings, rows):
    assert rows_of(**settings) == rows


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"only": [("town", "Leeds")]}, "“town” has no level “Leeds”. Its levels are “Bath”, “Hull” and “York”"),
        ({"only": [("age", "7.5")]}, "“age” is never 7.5"),
        ({"only": [("city", "York")]}, "There is no column “city”"),
        ({"between": [("town", "A", "C")]}, "“town” holds text"),
        ({"between": [("age", "old", "")]}, "“old” is not a number"),
        ({"between": [("age", "NA", "30")]}, "stands for a missing value"),
        ({"between": [("age", "40", "20")]}, "runs backwards, from 40 to 20"),
        ({"between": [("age", "", "")]}, "at least one end"),
        ({"between": [("age", "200", "")]}, "leaves no row: there is none where “age” is at least 200"),
        ({"features": ["town"], "only": [("town", "York")]}, "“town” never varies"),
        ({"baseline": [("town", "Leeds")]}, "“Leeds” cannot be the baseline. “town” has no level"),
        ({"baseline": [("age", "7")]}, "“age” is a number column"),
    ],
)
def test_bad_input_is_named_and_its_remedy_gives_a_fit(settings, words):
    with pytest.raises(Refusal, match=words) as refused:
        summary_of(houses(), **settings)
    (remedy,) = refused.value.remedies
    assert len(summary_of(houses(), **settings | remedy.changes).analysis.design.rows) == 80


def test_a_filter_moves_no_row_into_or_out_of_the_held_out_ones():
    whole, part = (summary_of(houses(), holdout=0.3, only=only).analysis for only in ([], [("town", "Hull")]))
    assert part.training.rows.tolist() == np.intersect1d(whole.training.rows, part.design.rows).tolist()


def test_only_rows_that_pass_are_predicted_for_and_remedies_are_still_tried():
    x = np.tile(np.arange(30.0), 2)
    table = pd.DataFrame({"kind": ["a"] * 30 + ["b"] * 30, "x": x, "y": (x - 9) ** 2 + np.sin(7 * x)})
    table.loc[[3, 40], "y"] = np.nan
    summary = summary_of(table, features=["x"], only=[("kind", "b")])
    assert predictions.for_blank_targets(summary).given.rows.tolist() == [42]
    assert findings(summary)[0].remedies


def test_a_baseline_changes_the_coefficients_as_in_statsmodels_and_is_shown():
    table = houses()
    summary = summary_of(table, baseline=[("town", "york")], products=[("area", "town")])
    table["town"] = pd.Categorical(table.town, ["York", "Bath", "Hull"])
    theirs = smf.ols("price ~ area * town + age", table).fit()
    order = ["area", "age", "town[T.Bath]", "town[T.Hull]", "area:town[T.Bath]", "area:town[T.Hull]", "Intercept"]
    assert [*summary.stats.estimates, *summary.stats.std_errors] == pytest.approx(
        [*theirs.params[order], *theirs.bse[order]], rel=1e-8
    )
    shown = [(row["Term"], row["Estimate"] == "baseline") for row in measures.coefficient_rows(summary)]
    assert shown[2:5] == [("[town: York]", True), ("[town: Bath]", False), ("[town: Hull]", False)]
    assert len(shown) == 8
    new = predictions.for_typed(summary, {"area": "90", "age": "9", "town": "Hull"}).value.values
    assert new == pytest.approx(theirs.predict(pd.DataFrame({"area": [90], "age": [9], "town": ["Hull"]})).to_numpy())


def test_a_baseline_that_the_filter_takes_away_gives_way_with_a_note():
    summary = summary_of(houses(), baseline=[("town", "Bath")], only=[("town", "Hull"), ("town", "York")])
    assert "never “Bath” in the rows used, so the baseline is “Hull”" in model_notes(summary.analysis)[-1].text


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_the_flags_reach_json_and_the_workbook(tmp_path):
    table = houses().assign(new=["yes", "no"] * 40)
    table.to_csv(tmp_path / "houses.csv", index=False)
    flags = ["--only", "new", "yes", "--between", "age", "-5", "-", "--baseline", "town", "Hull", "--json"]
    flags += ["--baseline", "new", "yes", "--target", "price", "--save", str(tmp_path / "fit.xlsx")]
    found = json.loads(CliRunner().invoke(main, ["fit", str(tmp_path / "houses.csv"), *flags]).stdout)
    assert (found["rows_used"], found["baselines"], found["only"]) == (40, {"town": "Hull"}, [["new", "yes"]])
    assert [*found["coefficients"]] == ["area", "age", "town: Bath", "town: York"]
    assert "Ignored --baseline “new”" in str(found["notes"]) and "Skipped “new”" in str(found["notes"])
    book = CalamineWorkbook.from_path(tmp_path / "fit.xlsx")
    baselines = [row[-1] for row in book.get_sheet_by_name("Coefficients").to_python()]
    assert baselines == ["Baseline", "", "", "Hull", "Hull", ""]
    assert "Filtered to 40 of 80 rows" in str(book.get_sheet_by_name("Summary").to_python())
