"""The same few rows, with everything that people put around them."""

import numpy as np
import pytest

from linreg import limits
from linreg.data import read_bytes
from linreg.notes import Refusal
from linreg.recipe import Reading, Recipe

ROWS = "1,3.5\n2,5\n4,6.25\n7,9\n"
XY = {"x": [1, 2, 4, 7], "y": [3.5, 5, 6.25, 9]}
SHOPS = "shop,x,y\nA,1,3.5\nB,2,5\nC,4,6.25\nD,7,9\n"


def read(text, **settings):
    return read_bytes(text.encode(), Reading(**settings))


def numbers(table):
    return {c.name: c.values[table.kept].tolist() for c in table.columns if c.kind == "number"}


def kinds(table):
    return {note.kind for note in table.notes}


def remedied(text, table, kind):
    (note,) = [note for note in table.notes if note.kind == kind]
    return read_bytes(text.encode(), Recipe().change(**note.remedies[0].changes).reading)


QUIET = {
    "plain": "x,y\n" + ROWS,
    "no last newline": "x,y\n" + ROWS.strip(),
    "old Mac": ("x,y\n" + ROWS).replace("\n", "\r"),
    "doubled returns": ("x,y\n" + ROWS).replace("\n", "\r\r\n"),
    "double spaced": ("x,y\n" + ROWS).replace("\n", "\n\n"),
    "byte-order mark": '\ufeff"x",y\n' + ROWS,
    "sep line": "sep=;\n" + ("x,y\n" + ROWS).replace(",", ";"),
    "decimal commas": "x;y\n1;3,5\n2;5\n4;6,25\n7;9\n",
    "spaces and decimal commas": "x y\n1 3,5\n2 5\n4 6,25\n7 9\n",
    "aligned": "   x      y\n   1   3.50\n   2   5.00  \n   4\t6.25\n   7   9.00\n",
    "padded": ("x,y\n" + ROWS).replace(",", " ,  "),
    "quoted after a space": 'x, y\n1, "3,5"\n2, "5"\n4, "6,25"\n7, "9"\n',
    "Markdown": "| x | y |\n|---|:---:|\n| 1 | 3.5 |\n| 2 | 5 |\n| 4 | 6.25 |\n| 7 | 9 |\n",
    "underlined": "x    y\n---  ----\n1    3.5\n2    5\n4    6.25\n7    9\n",
    "title": "Spring trial\n\nx,y\n" + ROWS,
    "title with no gap": "Spring trial,\nx,y\n" + ROWS,
    "title that begins with a year": "2021 trial\nx,y\n" + ROWS,
    "title over spaces": "Results of the spring trial\nx y\n" + ROWS.replace(",", " "),
    "title with commas": "Trial, north field, spring\n\nx,y\n" + ROWS,
    "comments": '# made by "me, in 2020, twice\n#\nx,y\n' + ROWS + "# the end\n",
    "header as a comment": "# x y\n" + ROWS.replace(",", " "),
    "header as a MATLAB comment": "%% results\n% x y\n" + ROWS.replace(",", " "),
    "comment under the header": "x,y\n# draft, unchecked\n" + ROWS,
    "margins": ",,,\n,x,,y,\n" + "".join(f",{row.replace(',', ',,')},\n" for row in ROWS.split()) + ",,,\n",
    "trailing separators": "x,y\n" + ROWS.replace("\n", ",\n"),
    "blank row inside": "x,y\n1,3.5\n2,5\n\n4,6.25\n7,9\n",
    "line break in a name": 'x,"y\n"\n' + ROWS,
    "the end mark of DOS": "x,y\r\n" + ROWS + "\x1a",
    "a header aligned with tabs": "x\t\ty\n" + ROWS.replace(",", "\t"),
    "a level called N": "ok,x,y\nY,1,3.5\nN,2,5\nN,4,6.25\nY,7,9\n",
    "labels": SHOPS,
    "labels that look like comments": "seed,x,y\n#1,1,3.5\n#2,2,5\n#3,4,6.25\n#4,7,9\n",
    "a person called Max": SHOPS.replace("C,", "Max,"),
    "a film called Total Recall": SHOPS.replace("C,", "Total Recall,"),
    "semicolons inside a cell": "tags,x,y\na;1;b,1,3.5\nc;2;d,2,5\ne;3;f,4,6.25\ng;4;h,7,9\n",
    "web page": "<html><table><tr><th>x<th>y"
    + "".join(f"<tr><td><b>{x}</b></td><td>{y}&nbsp;</td></tr>" for x, y in zip(*XY.values(), strict=True)),
}
NOTED = {
    "units": ("x,y\n(m),kg\n" + ROWS, "units"),
    "bare units": ("x,y\ns,°C\n" + ROWS, "units"),
    "settings": ("Instrument,XR-2\nRate,100\nGain,2\nx,y\n" + ROWS, "skipped-rows"),
    "units in words": (SHOPS.replace("A,", ",years,dollars\nA,"), "units"),
    "thousands as units": (SHOPS.replace("A,", ",£000,£'000\nA,"), "units"),
    "settings with words": ("Model,UV\nOperator,Jo\nSlit,1\nPoints,4\nGain,2\n\nx,y\n" + ROWS, "skipped-rows"),
    "settings and a gap": ("Year,2020\nPlots,4\n\n" + SHOPS, "skipped-rows"),
    "a date on top": ("Exported,2021-03-04\n" + SHOPS, "skipped-rows"),
    "a lone number on top": ("4\nx,y\n" + ROWS, "skipped-rows"),
    "footnote": ("x,y\n" + ROWS + "\nSource: the ministry, 2020\n", "skipped-rows"),
    "footnote under labels": (SHOPS + "Source: the ministry, 2020\n* estimated\n", "skipped-rows"),
    "row count": ("x|y\n" + ROWS.replace(",", "|") + "(4 rows)\n", "skipped-rows"),
    "row commented out": ("x,y\n1,3.5\n2,5\n#3,99\n4,6.25\n7,9\n", "skipped-rows"),
    "files joined": ("x,y\n1,3.5\n2,5\nx,y\n4,6.25\n7,9\n", "skipped-rows"),
    "two full header rows": ("first,second\nx,y\n" + ROWS, "header"),
    "stacked": ("x,y\n" + ROWS + "\nx,y\n8,1\n9,2\n", "other-tables"),
    "stacked under a title": (SHOPS + "Autumn\nshop,x,y\nA,8,1\nB,9,2\n", "other-tables"),
    "stacked without a gap": ("x,y\n" + ROWS + "u,v\n8,1\n9,2\n", "other-tables"),
    "total": (SHOPS + "Total,14,23.75\n", "summary"),
    "total in a column of numbers": ("x,y\n" + ROWS + "Total,23.75\n", "summary"),
    "rounded total": (SHOPS + "TOTAL:,,24\n", "summary"),
    "total that misses the last row": (SHOPS + "Total,7,14.75\n", "summary"),
    "total on top": (SHOPS.replace("A,", "All shops,14,23.75\nA,"), "summary"),
    "total without a label": (SHOPS + ",14,23.75\n", "summary"),
    "total after a gap": ("x,y\n" + ROWS + "\n14,23.75\n", "summary"),
    "average": (SHOPS + "Average,3.5,5.9\n", "summary"),
    "statistics": (SHOPS + "Mean,3.5,5.94\nSD,2.6,2.3\nMin,1,3.5\nMax,7,9\n", "summary"),
    "statistics in another order": (SHOPS + "Min,1,3.5\nMax,7,9\nSum,14,23.75\n", "summary"),
    "a deviation alone": (SHOPS + "Std Dev,2.65,2.33\n", "summary"),
    "statistics from a count on": (SHOPS + "\nn,4,4\nMin,1,3.5\nMean,3.5,5.94\n", "summary"),
    "statistics of each group": (
        "shop,x,y\nA,1,3.5\nB,2,5\nMean,1.5,4.25\nSD,0.7,1.1\nC,4,6.25\nD,7,9\nMean,5.5,7.63\nSD,2.1,1.9\n",
        "summary",
    ),
    "total in Russian": (SHOPS + "Итого,14,23.75\n", "summary"),
    "subtotals of a German Excel": (
        SHOPS.replace("C,", "Nord Ergebnis,3,8.5\nC,") + "Süd Ergebnis,11,15.25\nGesamtergebnis,14,23.75\n",
        "summary",
    ),
    "scratch work after a total": (SHOPS + "Total,14,23.75\n\nVAT,0.2,\nnet,11.2,19\n", "summary"),
    "subtotals": (
        "shop,x,y\nA,1,3.5\nB,2,5\nNorth total,3,8.5\nC,4,6.25\nD,7,9\nSouth total,11,15.25\nTotal,14,23.75\n",
        "summary",
    ),
    "unclosed quote": (SHOPS.replace("B,", '"B,'), "quote"),
    "unclosed quote before a closed one": (SHOPS.replace("A,", '"A,').replace("C,", '"C",'), "quote"),
    "ditto marks": (SHOPS.replace("B,", '",').replace("C,", '",'), "quote"),
    "unquoted comma": (SHOPS + "Smith, J,8,11\n", "ragged"),
    "unquoted thousands": ("x,y\n" + ROWS + "9,1,200\n", "ragged"),
    "a cell lacking among spaces": (SHOPS.replace(",", " ") + "E 11\n", "ragged"),
}


@pytest.mark.parametrize("text", QUIET.values(), ids=QUIET)
def test_what_can_be_read_only_one_way_gets_no_note(text):
    table = read(text)
    assert numbers(table) == XY
    assert table.notes == ()


@pytest.mark.parametrize(("text", "kind"), NOTED.values(), ids=NOTED)
def test_what_is_set_aside_gets_a_note(text, kind):
    table = read(text)
    assert numbers(table) == XY
    assert kinds(table) == {kind}


@pytest.mark.parametrize("text", [*QUIET.values(), *(text for text, _ in NOTED.values())], ids=[*QUIET, *NOTED])
def test_the_guesses_given_back_read_the_same_table(text):
    assert numbers(read_bytes(text.encode(), read(text).reading)) == XY


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (ROWS, ("Column 1", "Column 2"), 4),
        ("1,2,3\n2,4,7\n3,6,8\n", ("Column 1", "Column 2", "Column 3"), 3),
        ("1990,5\n1991,6\n1992,8\n", ("Column 1", "Column 2"), 3),
        ("Title\nA,1\nB,2\nC,4\n", ("Column 1", "Column 2"), 3),
        ("x,x,,x\n1,2,3,4\n5,6,7,8\n", ("x", "x (2)", "Column 3", "x (3)"), 2),
        (",y\n0,1.5\n1,2.5\n", ("Column 1", "y"), 2),
        ("country,2018,2019\nPeru,5,6\nChad,7,8\n", ("country", "2018", "2019"), 2),
        ("item,price\nA,2000\nB,3500\nC,80\n", ("item", "price"), 3),
        ("dose,5,10,20\n1,2,3,4\n2,3,4,6\n", ("dose", "5", "10", "20"), 2),
        ("0,1,2\n0.5,1.5,2.5\n0.1,0.2,0.7\n", ("0", "1", "2"), 2),
        (",0,1\n0,0.5,1.5\n1,0.1,0.2\n", ("Column 1", "0", "1"), 2),
        ("2019 sales,2020 sales\n5,6\n7,9\n", ("2019 sales", "2020 sales"), 2),
        ("# of rooms,price\n1,5\n2,7\n", ("# of rooms", "price"), 2),
        ("% fat,price\n1,5\n2,7\n", ("% fat", "price"), 2),
        ("Time (s) Volt [V]\n1 5\n2 7\n", ("Time (s)", "Volt [V]"), 2),
        ("shop,Jan-21,Feb-21\nA,5,6\nB,7,8\n", ("shop", "Jan-21", "Feb-21"), 2),
        ("#,price\n1,5\n2,7\n", ("#", "price"), 2),
        ("name,score\nAl,absent\nBo,3\nCy,absent\nDi,5\nEd,6\n", ("name", "score"), 5),
        ("x,y\nNA,NA\n1,2\n3,5\n", ("x", "y"), 3),
        ("id,Before,,After,\n,lo,hi,lo,hi\n1,2,3,4,5\n2,3,4,5,7\n",
         ("id", "Before lo", "Before hi", "After lo", "After hi"), 2),
        ("land,People,\n,2018,2019\nPeru,5,6\nChad,7,8\n", ("land", "2018", "2019"), 2),
        ("Time,Speed\nt,v\n(s),(m/s)\n1,2\n2,5\n", ("t", "v"), 2),
        ("Length, cm;Weight, kg\n1,5;2,5\n2,5;3,5\n", ("Length, cm", "Weight, kg"), 2),
        ("City name   Net sales\nNew York    12\nRome        7\n", ("City name", "Net sales"), 2),
        ('"x" "y"\n"1" 4 5\n"2" 6 9\n', ("Column 1", "x", "y"), 2),
        ("   x    y\n0  1  2.5\n1  3  4.5\n", ("Column 1", "x", "y"), 2),
        ("@relation a\n@attribute x\n@attribute y\n@data\n1,2\n3,5\n", ("Column 1", "Column 2"), 2),
        ("Week number,Sales\nWeek 1,5\nWeek 2,7\n", ("Week number", "Sales"), 2),
        ("floor area\n120\n85.5\n", ("floor area",), 2),
        ("area\n120\n85,5\n", ("area",), 2),
        ("weight\n12 kg\n14 kg\n", ("weight",), 2),
        ("city\nNew York\nRome\n", ("city",), 2),
        ("region,plan\nEU,Pro\nNA,Basic\n", ("region", "plan"), 2),
        ("region,y\nEU,1\nUS,2\nEU,\n", ("region", "y"), 3),
        ("x,y\n1,\n2,\n", ("x", "y"), 2),
    ],
)  # fmt: skip
def test_names(text, names, rows):
    table = read(text)
    assert (table.names, len(table.rows)) == (names, rows)


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = read('Title\n\nname,x,y\n"two\nlines",1,2\n\nb,2\nc,3,4\n')
    assert table.rows.tolist() == [4, 6, 7]
    assert table.reading.header_row == 3
    np.testing.assert_array_equal(table.column("y").values, [2, np.nan, 4])


def test_an_unclosed_quote_is_named_by_its_row():
    (note,) = read(SHOPS.replace("B,", '"B,')).notes
    assert note.rows == (3,)


def test_a_label_alone_or_a_sum_alone_leaves_the_row_in():
    labelled, summed = read(SHOPS + "Total,9,40\n"), read("x,y\n" + ROWS + "14,23.75\n")
    assert (labelled.left_out, kinds(labelled)) == ({}, {"summary"})
    assert (summed.left_out, kinds(summed)) == ({}, set())


def test_a_doubtful_last_row_is_kept_and_told():
    summed, stray = read("x,y\n" + ROWS * 2 + "28,47.5\n"), read(SHOPS + "\nRows,4,4\n")
    assert (summed.left_out, [note.rows for note in summed.notes]) == ({}, [(10,)])
    assert (stray.left_out, [note.rows for note in stray.notes]) == ({}, [(7,)])


def test_too_many_uneven_rows_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "RAGGED_ROWS", 2)
    with pytest.raises(Refusal, match="do not have 2 cells"):
        read("x,y\n" + ROWS + "1\n" * 3)


def test_a_rating_called_average_is_data():
    table = read("rating,x\nGood,9\nPoor,1\nAverage,5\nAverage,4\nGood,8\nAverage,7\nPoor,2\n")
    assert (table.left_out, table.notes) == ({}, ())


@pytest.mark.parametrize(
    "text",
    [
        "grade,x,y\nPoor,10,3\nAverage,20,6.5\nGood,30,9\n",
        "shop,x,y\nA,1,2\nB,2,4\n,3,6\nD,4,8\n",
        SHOPS + "Mean Girls,3.5,8\n",
    ],
)
def test_a_row_that_sums_up_others_by_chance_stays(text):
    table = read(text)
    assert (table.left_out, len(table.rows)) == ({}, text.count("\n") - 1)


@pytest.mark.parametrize(
    "text", ["0,1\n12,3.5\n15,4.25\n", "Tree height Girth\n1 5\n2 7\n", "shop,x,y\n,apples,pears\nA,1,2\nB,3,5\n"]
)
def test_a_header_in_doubt_is_told(text):
    assert kinds(read(text)) == {"header"}


def test_one_column_of_decimal_commas_is_a_click_away():
    text = "x\n1,5\n2,25\n"
    assert numbers(remedied(text, read(text), "header")) == {"x": [1.5, 2.25]}


@pytest.mark.parametrize("years", [1, 3])
def test_a_region_called_n_after_a_subtotal_is_data(years):
    table = read("region,x,y\nE,1,3\nW,2,5\nTotal,3,8\n" + "N,4,6\nS,7,9\nTotal,11,15\n" * years)
    assert numbers(table)["x"] == [1, 2, *[4, 7] * years]


def test_rows_added_after_a_total_stay():
    table = read(SHOPS + "Total,14,23.75\nE,8,10\nF,9,12\nG,10,13\n")
    assert numbers(table)["x"] == [1, 2, 4, 7, 8, 9, 10]


def test_a_summary_is_a_click_from_being_restored():
    text = SHOPS + "Total,14,23.75\n"
    assert [*read(text).left_out] == [6]
    assert numbers(remedied(text, read(text), "summary"))["x"] == [1, 2, 4, 7, 14]


def test_the_other_table_is_a_click_away():
    text = "x,y\n" + ROWS + "\nAutumn\nu,v,w\n8,1,0\n9,2,5\n"
    second = remedied(text, read(text), "other-tables")
    assert (second.tables, second.rows.tolist()) == (2, [9, 10])
    assert numbers(second) == {"u": [8, 9], "v": [1, 2], "w": [0, 5]}


def test_the_header_and_the_separator_can_be_overruled():
    assert read(ROWS, header_row=1).names == ("1", "3.5")
    assert len(read("country,2018\nPeru,5\nChad,7\n", header_row=0).rows) == 3
    assert numbers(read("1,5\n2,5\n", separator="semicolon")) == {"Column 1": [1.5, 2.5]}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("utf-8", "Größe"), ("utf-16", "面积"), ("utf-16-be", "Größe"), ("cp1252", "T (°C)"), ("gb18030", "房屋面积")],
)
def test_encodings(encoding, name):
    assert read_bytes(f"{name},y\n{ROWS}".encode(encoding)).names == (name, "y")


def test_the_wrong_encoding_is_told():
    table = read_bytes(f"Größe,y\n{ROWS}".encode("cp1252"), Reading(encoding="utf-8"))
    assert kinds(table) == {"encoding"}


@pytest.mark.parametrize(
    ("raw", "settings", "cause"),
    [
        (b"", {}, "empty"),
        (b" \n\n", {}, "empty"),
        (b",,\n,,\n", {}, "empty"),
        (b'"', {}, "empty"),
        (b"x,y\n", {}, "header but no rows"),
        (b"x,y", {}, "header but no rows"),
        (b"%PDF-1.7 1,2", {}, "PDF"),
        (bytes(range(256)) * 9, {}, "not text"),
        (b'[{"x": 1, "y": 2}]', {}, "JSON"),
        (b"<html><p>Log in</p></html>", {}, "no table"),
        (b"1," * 2_000_000, {}, "line of over"),
        (b"1," * 20_000 + b"\n", {}, "columns"),
        (b"x,y\n" + b"1,2\n" * 10_000 + b"," * 10_000, {}, "limit"),
        (b"x,y\n1,2\n", {"table": 3}, "no table 3"),
        (b"x,y\n1,2\n", {"header_row": 9}, "Row 9"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(raw, settings, cause):
    with pytest.raises(Refusal, match=cause):
        read_bytes(raw, Reading(**settings))


@pytest.mark.parametrize("odd", ["about 10", "pending"])
def test_a_first_row_with_a_word_for_its_number_is_data_if_its_label_recurs(odd):
    table = read(f"plan,spend\nBasic,{odd}\nbasic,12\nPro,30\nPro,34\nBasic,14\n")
    assert table.names == ("plan", "spend")
    assert np.array_equal(table.column("spend").values, [np.nan, 12, 30, 34, 14], equal_nan=True)


def spectra(corner, count):
    rows = np.random.default_rng(0).random((count, 120)).round(4)
    lines = [[corner, *range(400, 640, 2)], *([f"S{place}", *row] for place, row in enumerate(rows))]
    return "".join(",".join(map(str, line)) + "\n" for line in lines), rows


@pytest.mark.parametrize(("corner", "count"), [("Sample", 40), ("", 40), ("", 8)])
def test_wavelengths_name_the_columns_of_spectra(corner, count):
    text, rows = spectra(corner, count)
    table = read(text)
    assert numbers(table)["402"] == rows[:, 1].tolist()
    assert any("“406” and 116 more" in note.text for note in table.notes)
    assert len(remedied(text, table, "header").rows) == count + 1


def test_a_few_spectra_under_a_name_for_their_axis_are_turned_upright():
    text, rows = spectra("nm", 3)
    assert numbers(read(text)) == {"nm": [*range(400, 640, 2)], **{f"S{i}": [*row] for i, row in enumerate(rows)}}
