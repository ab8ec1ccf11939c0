"""A frame gives what the same table in a file gives, whatever its types, and its rows keep their labels."""

import datetime as dt
import decimal
import pickle
import re

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.formula.api as smf

import linreg

N = 40
RNG = np.random.default_rng(0)
X, NOISE, PICK = RNG.uniform(1, 9, N).round(3), RNG.normal(size=N), RNG.integers(3, size=N)
TOWNS = np.array(["York", "Bath", "Hull"])[PICK]
DAYS = pd.Timestamp("2024-03-01") + pd.to_timedelta((X * 400).round(), unit="h")


def gap(values, dtype=None):
    series = pd.Series(values, dtype=dtype)
    return series.mask(series.index == 4)


def houses():
    return pd.DataFrame({"area": X, "town": TOWNS, "price": 3 * X + 2 * PICK + NOISE})


COLUMNS = {
    "float": gap(X),
    "float32": gap(X, "float32"),
    "float16": gap(X, "float16"),
    "Float32": gap(X, "Float32"),
    "Int64": gap(PICK, "Int64"),
    "uint8": pd.Series(PICK, dtype="uint8"),
    "Arrow float32": gap(X, "float32[pyarrow]"),
    "Arrow int": gap(PICK, "int32[pyarrow]"),
    "Arrow text": gap(TOWNS, pd.ArrowDtype(pa.string())),
    "Arrow dictionary": pd.Series(pd.arrays.ArrowExtensionArray(pa.array([None, *TOWNS[1:]]).dictionary_encode())),
    "Arrow date": gap(DAYS.date, "date32[pyarrow]"),
    "Arrow decimal": gap([decimal.Decimal(str(x)) for x in X], pd.ArrowDtype(pa.decimal128(6, 3))),
    "Arrow boolean": gap(PICK > 0, "bool[pyarrow]"),
    "Arrow lists": pd.Series([[town] for town in TOWNS], dtype=pd.ArrowDtype(pa.list_(pa.string()))),
    "sparse": pd.Series(X, dtype="Sparse[float]"),
    "infinite": pd.Series([np.inf, *X[1:]]),
    "missing code": pd.Series([-999, -999, *X[2:]]),
    "bool": pd.Series(PICK > 0),
    "boolean": gap(PICK > 0, "boolean"),
    "text": gap(TOWNS),
    "untidy text": pd.Series([" york ", "YORK", *TOWNS[2:]], dtype=object),
    "categorical": gap(pd.Categorical(TOWNS, ["York", "Unused", "Hull", "Bath"])),
    "numbers as text": pd.Series(["?", *(f"{x:.2f} €".replace(".", ",") for x in X[1:])]),
    "mixed": pd.Series(["n/a", None, "2.5", 7, *X[4:]], dtype=object),
    "Decimal": gap([decimal.Decimal(str(x)) for x in X]),
    "timestamps": gap(DAYS),
    "zoned": gap(DAYS.tz_localize("UTC").tz_convert("Europe/Berlin")),
    "dates": gap(DAYS.date),
    "dates as text": pd.Series(DAYS.strftime("%d.%m.%Y")),
    "dates as digits": pd.Series(DAYS.strftime("%Y%m%d").astype(int)),
    "months": pd.Series(DAYS.to_period("M")),
    "times": pd.Series([dt.time(int(x), 30) for x in X]),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_frame_gives_the_numbers_of_its_file_and_is_not_changed(kind, tmp_path):
    frame = pd.DataFrame({"x": COLUMNS[kind], "y": 2 * X + PICK + NOISE})
    before = frame.copy(deep=True)
    written = frame.assign(x=frame["x"].astype("Float32")) if kind == "Arrow float32" else frame
    written.to_csv(path := tmp_path / "table.csv", index=False)
    ours, files = (linreg.fit(data, target="y", holdout=0.2) for data in (frame, path))
    assert ours.to_dict()["rows_used"] == files.to_dict()["rows_used"]
    pd.testing.assert_frame_equal(ours.coefficients, files.coefficients, rtol=1e-11)
    expected = files.predict(path)["value"].to_numpy()
    for result, new in [(ours, frame), (ours, path), (files, frame)]:
        np.testing.assert_allclose(result.predict(new)["value"], expected, rtol=1e-9)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("form", [lambda frame: frame, pl.from_pandas, lambda frame: frame.to_dict("list")])
def test_coefficients_and_predictions_are_those_of_statsmodels(form):
    frame, new = houses(), pd.DataFrame({"other": 0, "town": ["Hull", "York"], "area": [2, 5]})
    ours = linreg.fit(form(frame), target="price", baseline={"town": "Bath"})
    theirs = smf.ols("price ~ area + town", frame).fit()
    table = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int()])
    np.testing.assert_allclose(ours.coefficients, table[[3, 1, 2, 0]], rtol=1e-7)
    assert [*ours.coefficients] == ["estimate", "std_error", "t", "p", "low", "high"]
    expected = theirs.get_prediction(new).summary_frame().drop(columns="mean_se")
    np.testing.assert_allclose(ours.predict(form(new)).drop(columns="remark"), expected)


def test_polars_own_types_are_read_and_its_rows_count_from_zero(tmp_path):
    columns = {"day": DAYS.date.tolist(), "town": TOWNS, "big": [None, *(NOISE[1:] > 0).tolist()], "y": X + NOISE}
    frame = pl.DataFrame(columns).cast({"town": pl.Enum(["York", "Hull", "Bath"]), "y": pl.Float32})
    frame.write_csv(tmp_path / "table.csv")
    ours = linreg.fit(frame, target="y")
    np.testing.assert_allclose(ours.coefficients, linreg.fit(tmp_path / "table.csv", target="y").coefficients)
    assert "“big” is empty: row 0." in str(ours)


def test_categories_that_are_numbers_are_levels():
    frame = houses().assign(town=pd.Categorical(PICK * 2))
    result = linreg.fit(frame, target="price")
    expected = smf.ols("price ~ area + C(town)", frame).fit()
    np.testing.assert_allclose(result.predict(frame.astype(float))["value"], expected.fittedvalues)
    assert "[Read it as numbers: types={'town': 'number'}]" in str(result)
    assert len(linreg.fit(frame, target="price", types={"town": "number"}).coefficients) == 3


def test_a_long_column_of_a_few_texts_is_read_as_a_short_one_is():
    short = pd.DataFrame({"x": ["n/a", "€1", "€2", "€4", "odd"], "y": [9, 2, 5, 5, 9]})
    for frame in (short, pd.concat([short] * 20_000)):
        np.testing.assert_allclose(linreg.fit(frame, target="y").coefficients["estimate"], [6 / 7, 2])


def test_durations_are_hours_and_a_moment_is_the_same_in_any_zone():
    hours = linreg.fit({"took": pd.to_timedelta(X * 10, unit="h"), "y": 30 * X + 1}, target="y")
    np.testing.assert_allclose(hours.coefficients["estimate"], [3, 1])
    berlin = DAYS.tz_localize("UTC").tz_convert("Europe/Berlin")
    result = linreg.fit({"when": berlin, "y": X}, target="y")
    assert result.predict({"when": berlin.tz_convert("Asia/Tokyo")})["value"].equals(
        result.predict({"when": DAYS})["value"]
    )


def test_a_later_change_of_the_data_changes_no_result():
    values = np.column_stack([X, X + NOISE])
    result, expected = linreg.fit(pd.DataFrame(values, copy=False), target=1), str(linreg.fit(pd.DataFrame(values), 1))
    values[:] = 0
    assert str(result) == expected


def test_labels_of_any_type_name_columns():
    frame = houses()
    expected = linreg.fit(frame, target="price").coefficients.to_numpy()
    levels = pd.MultiIndex.from_tuples([("size", "m2"), ("town", ""), ("price", 2024)])
    for labels, target, features, first in [
        ([0, 1, 2], 2, [0, 1], "0"),
        (levels, ("price", 2024), [("size", "m2"), "town"], "size m2"),
        (["a", "a", "b"], "b", ["a", "a (2)"], "a"),
    ]:
        renamed = frame.set_axis(labels, axis="columns")
        result = linreg.fit(renamed, target=target, features=features)
        np.testing.assert_array_equal(result.coefficients, expected)
        assert result.coefficients.index[0] == first and result.predict(renamed)["value"].notna().all()


def test_a_level_of_the_index_is_a_column_only_when_it_is_named():
    frame = houses().set_index("area")
    assert "area" not in linreg.fit(frame, target="price").coefficients.index
    result = linreg.fit(frame, target="price", features="area")
    np.testing.assert_allclose(result.predict(frame)["value"], smf.ols("price ~ area", houses()).fit().fittedvalues)


def test_a_total_is_left_out_whether_a_column_or_the_index_says_so():
    frame = houses().drop(columns="town").rename(index="h{}".format)
    expected = linreg.fit(frame, target="price").coefficients
    frame.loc["Total"] = frame.sum()
    for data in (frame, frame.reset_index()):
        np.testing.assert_allclose(linreg.fit(data, target="price", features="area").coefficients, expected)
    assert "Left out row “Total”" in str(linreg.fit(frame, target="price"))


INDEXES = [
    (pd.Index(range(900, 900 - N, -1)), ["897", "893", "891"], 891),
    (pd.Index([f"<h{i}>" for i in range(N)]), ["“<h3>”", "“<h7>”", "“<h9>”"], "<h9>"),
    (pd.date_range("2020-01-01", periods=N), ["2020-01-04", "2020-01-08", "2020-01-10"], "2020-01-10"),
    (pd.MultiIndex.from_product([["a", "b"], range(N // 2)]), ["(a, 3)", "(a, 7)", "(a, 9)"], "(a, 9)"),
]


@pytest.mark.parametrize(("index", "names", "cell"), INDEXES)
def test_rows_go_by_the_index_in_notes_findings_predictions_and_exports(index, names, cell, tmp_path):
    frame = houses().astype({"area": object}).set_axis(index)
    frame.iloc[3, 0], frame.iloc[7, 2], frame.iloc[9, 2] = "big", 500.0, np.nan
    result = linreg.fit(frame, target="price")
    text = str(result)
    assert f"“big”, in row {names[0]}." in text and f"“area” is “big”: row {names[0]}." in text
    assert f"Row {names[1]} lies" in text and f"“price” is empty: row {names[2]}." in text
    assert text.split("Predictions\n")[1].splitlines()[1].lstrip().startswith(str(cell))

    (remedy,) = re.findall(r"\[Leave out row .*?: (dropped=\[.*?\])\]", text)
    mended = eval(f"linreg.fit(frame, target='price', {remedy})")
    assert mended.coefficients.equals(linreg.fit(frame.drop(index[7]), target="price").coefficients)

    predicted = result.predict(frame[::-1])
    assert predicted.index.equals(index[::-1]) and predicted["value"].isna().tolist()[::-1].index(True) == 3
    assert any(f"row {names[0]}." in note for note in predicted.attrs["notes"])
    result.save(tmp_path / "rows.csv")
    result.save(tmp_path / "fit.xlsx")
    assert pd.read_csv(tmp_path / "rows.csv")["Row"][9] == cell
    assert openpyxl.load_workbook(tmp_path / "fit.xlsx")["Rows"]["A11"].value == cell


def test_a_label_that_several_rows_share_or_none_has_drops_nothing():
    frame = pd.concat([houses(), houses()])
    assert linreg.fit(frame, target="price").predict(frame).index.equals(frame.index)
    for label, message in [(3, "2 rows are called “3”"), (N, "no row “40”")]:
        with pytest.raises(linreg.Refusal, match=message):
            linreg.fit(frame, target="price", dropped=label)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (np.ones((5, 2)), "of type ndarray. For arrays there are linreg.solve"),
        (pl.LazyFrame({"x": [1]}), "of type LazyFrame"),
        (pl.DataFrame({"x": pl.Series([1, 2], dtype=pl.Int128)}), "Cast it to numbers"),
        ({"x": [1, 2, 3], "y": [1, 2]}, "“y” has 2 and “x” has 3"),
        ({}, "no columns"),
        (pd.DataFrame({"x": [1, 2], "g": pd.Series(["a\ud800", "b"], dtype=object)}), "not valid Unicode"),
        (houses()[:0], "no rows"),
        ("absent.csv", "“absent.csv” cannot be opened"),
    ],
)
def test_what_is_no_table_is_refused(data, message):
    with pytest.raises(linreg.Refusal, match=message):
        linreg.fit(data)


def test_a_result_can_be_pickled():
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "g": [*"ababab"], "y": [2.0, 3.5, 4.1, 6.3, 6.0, 9.2]})
    result = linreg.fit(frame, target="y", logs="y", sqrt="x")
    copy = pickle.loads(pickle.dumps(result))
    assert str(copy) == str(result)
    assert copy.predict(frame).equals(result.predict(frame))
