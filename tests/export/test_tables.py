"""The workbook and the CSV files, read back by other libraries."""

import csv
import io
import tempfile
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf

from linreg import Refusal
from linreg.analysis import predictions
from linreg.export import cells, workbook
from linreg.export.formats import FORMATS, ExportRequest
from linreg.recipe import Recipe
from tests.tables import file_of, houses, summary_of

# pandas itself calls python-calamine in an outdated way.
pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")

HOSTILE = ["=1+1", "@SUM(A1)", "<r><t>x</t></r>", 'say "a", & <b>', "_x0041_", "Größe 房价", "-A1"]


def built(name, summary):
    return io.BytesIO(FORMATS[name].build(ExportRequest(summary, Recipe())))


def gappy():
    table = houses()
    table.loc[4, "price"] = table.loc[9, "area"] = np.nan
    return table


def hostile():
    table = pd.DataFrame({name: np.cos(np.arange(28) * (1 + place)) for place, name in enumerate(HOSTILE)})
    table[HOSTILE[1]] = HOSTILE * 4
    return table


@pytest.fixture(autouse=True)
def few_rows_at_once(monkeypatch):
    monkeypatch.setattr(cells, "CELLS_AT_ONCE", 300)
    monkeypatch.setattr(cells, "LEAST_ROWS", 1)


@pytest.mark.parametrize("engine", ["openpyxl", "calamine", "csv"])
def test_every_row_has_its_fitted_value_and_residual_or_its_reason(engine):
    table = gappy()
    if engine == "csv":
        rows = pd.read_csv(built("rows", summary_of(table)), encoding="utf-8-sig")
    else:
        rows = pd.read_excel(built("workbook", summary_of(table)), "Rows", engine=engine)
    theirs = smf.ols("price ~ area + age + town", table).fit()
    assert rows["Row"].tolist() == list(range(2, 82))
    pd.testing.assert_frame_equal(rows[table.columns], table, check_dtype=False)
    expected = {"Fitted price": theirs.predict(table), "Residual": theirs.resid.reindex(table.index)}
    for heading, values in expected.items():
        assert rows[heading].to_numpy() == pytest.approx(values.to_numpy(), nan_ok=True)
    assert rows["Cook's distance"].dropna().to_numpy() == pytest.approx(theirs.get_influence().cooks_distance[0])
    assert rows["Left out because"].dropna().to_dict() == {4: "“price” is empty", 9: "“area” is empty"}


def test_rows_repeat_logarithms_and_products_and_mark_those_held_out():
    summary = summary_of(houses(), logs=["price", "area"], products=[("area", "age")], holdout=0.25)
    rows = pd.read_csv(built("rows", summary))
    assert rows["log(area) × age"].to_numpy() == pytest.approx(np.log(rows.area) * rows.age)
    assert rows["Residual"].to_numpy() == pytest.approx(np.log(rows.price / rows["Fitted price"]))
    assert (rows["Left out because"] == "held out").sum() == 20


def test_the_workbook_holds_real_numbers_and_is_made_without_a_temporary_file(monkeypatch):
    summary = summary_of(gappy())
    monkeypatch.delattr(tempfile, "mkstemp")
    book = openpyxl.load_workbook(built("workbook", summary))
    theirs = smf.ols("price ~ area + age + town", gappy()).fit()
    assert book.sheetnames == ["Summary", "Coefficients", "Joint tests", "Notes", "Rows", "Predictions", "Figure"]
    assert (book["Summary"]["A3"].value, book["Summary"]["B3"].value) == ("R²", pytest.approx(theirs.rsquared))
    first = [cell.value for cell in book["Coefficients"][2][:3]]
    assert first == ["area", pytest.approx(theirs.params.area), pytest.approx(theirs.bse.area)]
    assert any("“price” is empty" in cell.value for cell in book["Notes"]["A"])


def test_rows_past_excels_limit_go_on_to_another_sheet(monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 30)
    book = openpyxl.load_workbook(built("workbook", summary_of(houses())), read_only=True)
    sheets = [[row[1] for row in book[name].values][1:] for name in ("Rows", "Rows 2", "Rows 3")]
    assert [*map(len, sheets)] == [30, 30, 20]
    assert np.concatenate(sheets).tolist() == houses().area.tolist()


def test_dates_are_dates_unless_they_come_before_excels_calendar():
    summary = summary_of("on,y\n1850-06-01,1\n2020-02-29,5\n2021-01-01,4\n")
    column = openpyxl.load_workbook(built("workbook", summary))["Rows"]["B"][1:]
    assert [cell.value for cell in column] == ["1850-06-01", datetime(2020, 2, 29), datetime(2021, 1, 1)]
    assert pd.read_csv(built("rows", summary)).on.tolist() == ["1850-06-01", "2020-02-29", "2021-01-01"]


def test_names_and_cells_stay_text_in_the_workbook():
    content = built("workbook", summary_of(hostile()))
    kinds = {cell.data_type for sheet in openpyxl.load_workbook(content) for row in sheet for cell in row}
    assert kinds == {"s", "n"}
    rows = pd.read_excel(content, "Rows", engine="calamine")
    assert [name.strip() for name in rows.columns[1:8]] == HOSTILE
    assert rows[HOSTILE[1]].tolist() == HOSTILE * 4


def test_a_csv_says_that_it_is_utf8_and_holds_no_formula():
    content = built("rows", summary_of(hostile())).getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    guarded = ["'=1+1", "'@SUM(A1)", *HOSTILE[2:-1], "'-A1"]
    assert header[1:8] == [row[2] for row in rows[:7]] == guarded
    assert [float(row[1]) for row in rows] == hostile()["=1+1"].tolist()


def test_a_file_with_decimal_commas_gets_them_back():
    content = built("rows", summary_of("x;y\n1,5;2,25\n2,5;4,5\n3,5;5,75\n")).getvalue()
    assert content.splitlines()[1].startswith(b"2;1,5;2,25;")


def test_the_history_is_the_textbooks():
    settings = {"source": "sample", "sample": "five-points", "scale": False, "rate": 0.1, "start": [0.1]}
    steps = pd.read_csv(built("history", summary_of(method="batch", steps=50, **settings)), index_col="step")
    assert len(steps) == 51
    assert steps.loc[5].to_dict() == pytest.approx({"loss": 0.1201475928, "intercept": 0.5784603482, "x": 0.7660337305})
    with pytest.raises(Refusal, match="no history"):
        built("history", summary_of(**settings))


OWN = [
    ["id", "zip", "code", "month", "x", "y"],
    ["123456789012345678", "00501", "Ab1x", "202011", "1.50", "-3"],
    ["123456789012345679", "10001", "aB1x", "202012", "see note, p. 2", "$4"],
    ["123456789012345680", "02134", "c", "202101", "13.1*", "-999"],
    ["123456789012345681", "90210", "d", "202102", "=2+2", "-999"],
    ["123456789012345682", "60601", "e", "202103", "2", "7"],
    ["123456789012345683", "73301", "f", "202104", "4", "8"],
]


def own_summary(**settings):
    out = io.StringIO()
    csv.writer(out).writerows(OWN)
    return summary_of(out.getvalue(), target="y", features=["month"], **settings)


def test_a_csv_gives_back_the_users_own_cells_and_corrections():
    summary = own_summary(cells=[(6, "x", "2.50"), (7, "x", 0.25)])
    rows = [row[1:7] for row in csv.reader(io.StringIO(built("rows", summary).getvalue().decode("utf-8-sig")))]
    expected = [[*row] for row in OWN]
    expected[4][4], expected[5][4], expected[6][4] = "'=2+2", "2.50", "0.25"
    assert rows == expected


@pytest.mark.parametrize(
    ("text", "separator", "wanted"),
    [
        ("x;y\n1;0,5\n2;1,5\n3;2,5\n4;3,5\n5;4,0\n", ";", ["1,5", "2,25", "1.200,5", "n/a", "4,0"]),
        ("x,y\n1,0.5\n2,1.5\n3,2.5\n4,3.5\n5,4.0\n", ",", ["1.5", "2.25", "1,200.5", "n/a", "4.0"]),
    ],
)
def test_a_csv_writes_corrections_with_their_columns_decimal_mark(text, separator, wanted):
    typed = [(2, "y", "1.5"), (3, "y", "2,25"), (4, "y", "1.200,5"), (5, "y", "n/a")]
    saved = built("rows", summary_of(text, target="y", features=["x"], cells=typed)).getvalue().decode("utf-8-sig")
    assert [row["y"] for row in csv.DictReader(io.StringIO(saved), delimiter=separator)] == wanted


def test_a_workbook_gives_back_the_users_own_cells_with_numbers_as_numbers():
    sheet = openpyxl.load_workbook(built("workbook", own_summary()))["Rows"]
    columns = [*zip(*(row[1:7] for row in sheet.iter_rows(min_row=2, values_only=True)), strict=True)]
    assert columns[:3] == [*zip(*OWN[1:], strict=True)][:3]
    assert columns[3] == (202011, 202012, 202101, 202102, 202103, 202104)
    assert columns[4:] == [(1.5, "see note, p. 2", "13.1*", "=2+2", 2, 4), (-3, 4, -999, -999, 7, 8)]
    assert sheet["F5"].data_type == "s"


def test_the_workbook_has_a_second_files_predictions_and_those_for_blank_targets():
    summary = summary_of(gappy(), features=["area"])
    second = predictions.for_file(summary, file_of("id,area\n007,80\n"))
    book = openpyxl.load_workbook(io.BytesIO(FORMATS["workbook"].build(ExportRequest(summary, Recipe(), second))))
    assert [cell.value for cell in book["Predictions"][2][:3]] == [2, "007", 80]
    assert book["Rows without a target"]["A2"].value == 6


def test_rows_name_the_cells_that_were_corrected():
    assert "Corrected by you" not in pd.read_csv(built("rows", summary_of(houses())))
    summary = summary_of(houses(), cells=[(2, "area", "90"), (4, "price", "1"), (4, "area", "50"), (9, "area", "70")])
    rows = pd.read_csv(built("rows", summary), index_col="Row")
    assert rows["Corrected by you"].dropna().to_dict() == {2: "area", 4: "area and price", 9: "area"}


@pytest.mark.parametrize(("cell", "bare"), [("-2.5", True), ("", True), ("-2-3", False), ("1,5", False), ("+1", False)])
def test_only_digits_points_and_a_leading_minus_are_written_unexamined(cell, bare):
    assert cells.are_bare(pa.array(["=1", "-1", None, cell, "", "=2"]).slice(1, 4)) == bare
