"""What a column's cells are read as."""

import csv
import io
from datetime import datetime, timedelta

import numpy as np
import pytest

from linreg.data import read_bytes, read_table
from linreg.recipe import Reading, Recipe

nan = np.nan


def file(cells, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("n", "v"), *enumerate(cells)])
    return out.getvalue().encode()


def read(cells, **settings):
    table = read_bytes(file(cells), Reading(**settings))
    return table.column("v"), {note.kind for note in table.notes}


def days(*parts):
    return (datetime(*parts) - datetime(1970, 1, 1)) / timedelta(days=1)


# Once, Python matches the patterns; a hundred times over, Arrow does.
@pytest.mark.parametrize("times", [1, 100])
@pytest.mark.parametrize(
    ("cells", "values", "notes"),
    [
        (["1e3", "+2", ".5", "3.", "-1.5E-2", "1.5D+01"], [1000, 2, 0.5, 3, -0.015, 15], set()),
        (["1.234", "2.345", "3"], [1.234, 2.345, 3], set()),
        (["1,5", "-2,25", "3", "1,5e3"], [1.5, -2.25, 3, 1500], set()),
        (["1,234", "0,125", "12"], [1.234, 0.125, 12], set()),
        (["1,234", "1,234,567", "12"], [1234, 1234567, 12], set()),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7], set()),
        (["1 234,5", "2\u202f000", "12\u00a0345"], [1234.5, 2000, 12345], set()),
        (["1'234.5", "2’000", "7"], [1234.5, 2000, 7], set()),
        (["12,34,567", "1,000", "7"], [1234567, 1000, 7], set()),
        (["(1,200.50)", "300", "45-"], [-1200.5, 300, -45], set()),
        (["−3", "–4.5", "１２．５"], [-3, -4.5, 12.5], set()),
        (["'007", '="12"', " 3\u00a0"], [7, 12, 3], set()),
        (["$1,200.00", "-$5", "$-6", "($7)", "$ (8)", "9"], [1200, -5, -6, -7, -8, 9], {"unit"}),
        (["1.200,50 €", "-3 €", "(4 €)"], [1200.5, -3, -4], {"unit"}),
        (["61 %", "5%", "-2.5%", "(10%)"], [0.61, 0.05, -0.025, -0.1], {"unit"}),
        (["14㎡", "15 ㎡", "9㎡"], [14, 15, 9], {"unit"}),
        (["14 m2", "15 m2", "9"], [14, 15, 9], {"unit"}),
        (["1 year", "2 years", "3 Years"], [1, 2, 3], {"unit"}),
        (["5 kg", "6 kg", "300 g"], [5, 6, nan], {"unit", "odd-cells"}),
        (["$5", "$6", "€7"], [5, 6, nan], {"unit", "odd-cells"}),
        (["1.5k", "2k", "900"], [1500, 2000, 900], {"unit"}),
        (["$1.5M", "$2M", "$900"], [1.5, 2, nan], {"unit", "odd-cells"}),
        (["50", "60", "61%"], [50, 60, nan], {"odd-cells"}),
        (["1", "2", "3", "4", "0x10", "12O", "1-2"], [1, 2, 3, 4, nan, nan, nan], {"odd-cells"}),
        (["1.5", "2.5", "3,5"], [1.5, 2.5, nan], {"odd-cells"}),
        (["1", "2", "1e999"], [1, 2, nan], {"odd-cells"}),
        (["1", "NA", "n/a", "?", "-", "", "#DIV/0!", "NULL", "inf", "<0.5", "2"], [1, *[nan] * 9, 2], set()),
        (["1,234", "2,345", "12"], [1234, 2345, 12], {"decimal-mark"}),
        (["1.234", "2.345", "3.456", "4.567", "5.678", "9,5"], [1234, 2345, 3456, 4567, 5678, 9.5], {"decimal-mark"}),
        (["1:30", "12:15 AM", "2:00:36 pm"], [1.5, 0.25, 14.01], {"unit"}),
        (["3", "-999", "5", "-999", "8"], [3, nan, 5, nan, 8], {"missing-code"}),
        (["-3", "9999", "5", "9999", "8"], [-3, nan, 5, nan, 8], {"missing-code"}),
        (["-150", "-200", "50", "-200", "300"], [-150, -200, 50, -200, 300], set()),
        (["799", "999", "499", "999", "599"], [799, 999, 499, 999, 599], set()),
        (["CHF 1’234.50", "CHF 20.–", "CHF 5.-"], [1234.5, 20, 5], {"unit"}),
        (["$ 12.50", "$ -", "$ (5.00)"], [12.5, 0, -5], {"unit", "missing-code"}),
        (["12,50 €", "- €", "3,00 €"], [12.5, 0, 3], {"unit", "missing-code"}),
        (["\u202a14\u202c", "١٢٫٥", "3.e2"], [14, 12.5, 300], set()),
        (["10.2021", "11.1999", "12.2"], [10.2021, 11.1999, 12.2], set()),
        (["20000000", "20500000", "19900000", "20100101"], [2e7, 2.05e7, 1.99e7, 20100101], set()),
        (["3", "-999", "5", "-888", "8", "-999"], [3, nan, 5, nan, 8, nan], {"missing-code"}),
        (["1", "98", "2", "99", "3", "99"], [1, nan, 2, nan, 3, nan], {"missing-code"}),
        (["1", "-999", "2", "999", "3", "999", "-999"], [1, nan, 2, nan, 3, nan, nan], {"missing-code"}),
        (["1.2", "9.9E+37", "1.4", "9.9E+37", "1.1"], [1.2, nan, 1.4, nan, 1.1], {"missing-code"}),
        (["34", "-1", "45", "52", "-1", "38"], [34, -1, 45, 52, -1, 38], {"missing-code"}),
        (["95", "99", "98", "97", "99", "80"], [95, 99, 98, 97, 99, 80], set()),
        (["-1", "0", "1", "-1", "1"], [-1, 0, 1, -1, 1], set()),
        (["280", "-1.5e+30", "281", "-1.5E30", "279"], [280, nan, 281, nan, 279], {"missing-code"}),
        (["0.5", "9.96921e+36", "0.7", "0.2"], [0.5, nan, 0.7, 0.2], {"missing-code"}),
        (["5", "65535", "7", "65535", "6"], [5, nan, 7, nan, 6], {"missing-code"}),
        (["1e3", "1e6", "1e9", "1e12", "1e12"], [1e3, 1e6, 1e9, 1e12, 1e12], set()),
        (["13.1*", "14", "12.5#", "9†", "8"], [13.1, 14, 12.5, 9, 8], {"remarks"}),
        (["35950 p", "35100", "1,200.5 ep", "7E"], [35950, 35100, 1200.5, 7], {"remarks"}),
        (["12,5 (geschätzt)", "3,5", "4[1]"], [12.5, 3.5, 4], {"remarks"}),
        (["1 (never)", "2", "7 (agree completely)", "7 (agree completely)"], [1, 2, 7, 7], {"remarks"}),
        (["1 - Poor", "2", "3", "5 = very good", "0 not at all", "10 Extremely"], [1, 2, 3, 5, 0, 10], {"remarks"}),
        (["5 s", "6 s", "2 d"], [5, 6, nan], {"unit", "odd-cells"}),
        (["3", "4", "5", "2 Weeks", "3 Weeks"], [3, 4, 5, nan, nan], {"odd-cells"}),
        (["950K", "1.2M", "2B"], [950e3, 1.2e6, 2e9], {"unit"}),
        (["£950k", "£1.2m", "-£3.5bn"], [950e3, 1.2e6, -3.5e9], {"unit"}),
        (["1,5 Mio. €", "950 Tsd. €"], [1.5e6, 950e3], {"unit"}),
        (["870", "950", "523", "1.2K"], [870, 950, 523, 1200], {"unit"}),
        (["0", "0.1 M", "0.5 M", "2 M"], [0, 0.1, 0.5, 2], {"unit"}),
        (["0.0", "5%", "10%", "20%"], [0, 0.05, 0.1, 0.2], {"unit"}),
        (["5 °C", "6 °C", "7 °C", "0 °F"], [5, 6, 7, nan], {"unit", "odd-cells"}),
        (["1 mPa", "2 mPa", "3 mPa", "4 MPa"], [1, 2, 3, nan], {"unit", "odd-cells"}),
        (["1 MWh", "2 MWh", "3 MWh", "4 mWh"], [1, 2, 3, nan], {"unit", "odd-cells"}),
        (["1 mL", "2 ml", "3 mL"], [1, 2, 3], {"unit"}),
        (["1 Mile", "2 miles", "3 MILES"], [1, 2, 3], {"unit"}),
        (["1", "10", "10³", "25²", "50"], [1, 10, nan, 25, 50], {"remarks", "odd-cells"}),
        (["300K", "310K", "295K"], [300, 310, 295], {"unit"}),
        (["4.2 K", "300 K", "77 K", "1200"], [4.2, 300, 77, nan], {"unit", "odd-cells"}),
        (["0.5 M", "1 M", "2 M", "5000"], [0.5, 1, 2, nan], {"unit", "odd-cells"}),
        (["$1.2 M", "$870000", "$3 M"], [1.2e6, 870e3, 3e6], {"unit"}),
        (["1.2×10⁻³", "3.5 x 10^4", "-2·10²", "7", "4.5*10^-2"], [1.2e-3, 3.5e4, -200, 7, 0.045], set()),
        (["1,2×10⁻³ g", "3,5×10⁴ g", "2,25 g"], [1.2e-3, 3.5e4, 2.25], {"unit"}),
        (["120 mmHg", "130 mmhg", "125 mmHg"], [120, 130, 125], {"unit"}),
        (["300K", "310K", "295"], [300, 310, nan], {"unit", "odd-cells"}),
        (["1.200", "950", "15.300"], [1200, 950, 15300], {"decimal-mark"}),
        (["1.200", "57.891", "100"], [1.2, 57.891, 100], set()),
        (["1.200", "950", "1500"], [1.2, 950, 1500], set()),
        (["59:15", "1:01:30", "45:00"], [59.25 / 60, 1.025, 0.75], {"unit"}),
        (["59:15:00", "1:01:30", "45:00:00"], [59.25 / 60, 1.025, 0.75], {"unit"}),
        (["13:30", "14:15:36", "9:00"], [13.5, 14.26, 9], {"unit"}),
        (["22:30", "23:00", "0:15:36"], [22.5, 23, 0.26], {"unit"}),
        (["1:30.00", "2:15.0"], [0.025, 0.0375], {"unit"}),
        (["1200:30", "999:45", "-1:30"], [1200.5, 999.75, -1.5], {"unit"}),
        (["201905", "204711", "199999", "200001"], [201905, 204711, 199999, 200001], set()),
    ],
)  # fmt: skip
def test_numbers(cells, values, notes, times):
    column, found = read(cells * times)
    assert (column.kind, found) == ("number", notes)
    np.testing.assert_allclose(column.values, values * times, rtol=1e-15)


@pytest.mark.parametrize("times", [1, 150])
@pytest.mark.parametrize(
    ("cells", "dates", "notes"),
    [
        (["2021-03-04", "1969-12-31 18:00:00"], [(2021, 3, 4), (1969, 12, 31, 18)], set()),
        (["2021-03-04T06:00:00Z", "2021-03-04T06:00-05:30"], [(2021, 3, 4, 6), (2021, 3, 4, 11, 30)], set()),
        (["03/04/2021", "13/04/2021"], [(2021, 4, 3), (2021, 4, 13)], set()),
        (["3/4/2021 1:30 PM", "4/13/2021 12:00 AM"], [(2021, 3, 4, 13, 30), (2021, 4, 13)], set()),
        (["4 March 2021", "Sept. 5th, 2021", "Mon, 01 Aug 2022"], [(2021, 3, 4), (2021, 9, 5), (2022, 8, 1)], set()),
        (["2021年3月4日", "2021/3/5"], [(2021, 3, 4), (2021, 3, 5)], set()),
        (["2021-03", "Apr 2021", "2021 Q3"], [(2021, 3, 1), (2021, 4, 1), (2021, 7, 1)], set()),
        (["14. März 2021", "2 août 2021", "5 de mayo de 2021"], [(2021, 3, 14), (2021, 8, 2), (2021, 5, 5)], set()),
        (["juin 2021", "juil. 2021", "3-set-2021"], [(2021, 6, 1), (2021, 7, 1), (2021, 9, 3)], set()),
        (["2021. 3. 14.", "2021. 10. 2."], [(2021, 3, 14), (2021, 10, 2)], set()),
        (["09.2021", "10.2021", "01.2022"], [(2021, 9, 1), (2021, 10, 1), (2022, 1, 1)], set()),
        (["2021/03/04 1:00:00 PM GMT+1", "2021/03/05 2:00:00 PM EST"], [(2021, 3, 4, 12), (2021, 3, 5, 14)], set()),
        (["20210130", "20210131", "20210201", "20211202"],
         [(2021, 1, 30), (2021, 1, 31), (2021, 2, 1), (2021, 12, 2)], {"date-order"}),
        (["04-Mar-21", "05-Mar-99"], [(2021, 3, 4), (1999, 3, 5)], {"short-years"}),
        (["03.04.2021", "05.11.2021"], [(2021, 4, 3), (2021, 11, 5)], {"date-order"}),
        (["4 MÄRZ 2021", "2 AOÛT 2021", "1 DÉC. 2021"], [(2021, 3, 4), (2021, 8, 2), (2021, 12, 1)], set()),
        (["192611", "192612", "192701", "192702"],
         [(1926, 11, 1), (1926, 12, 1), (1927, 1, 1), (1927, 2, 1)], {"date-order"}),
        (["6/15/55", "6/15/88", "6/15/01"], [(1955, 6, 15), (1988, 6, 15), (2001, 6, 15)], {"short-years"}),
        (["15.6.45", "15.6.52"], [(1945, 6, 15), (1952, 6, 15)], {"short-years"}),
        (["15.6.25", "15.6.35"], [(2025, 6, 15), (2035, 6, 15)], {"short-years"}),
        (["Jan-26", "Jan-33", "Jan-55", "Jan-70", "Jan-92"],
         [(year, 1, 1) for year in (1926, 1933, 1955, 1970, 1992)], {"short-years"}),
        (["2021-11-07 01:30 EDT", "2021-11-07 01:00 EST", "2021-11-07 02:00 EST"],
         [(2021, 11, 7, 0, 30), (2021, 11, 7, 1), (2021, 11, 7, 2)], {"zones"}),
        (["28.03.2021 01:00 MEZ", "28.03.2021 01:30 MEZ", "28.03.2021 03:00 MESZ"],
         [(2021, 3, 28, 1), (2021, 3, 28, 1, 30), (2021, 3, 28, 2)], {"zones"}),
        (["01/01/2021", "01/02/2021", "01/03/2021"], [(2021, 1, 1), (2021, 2, 1), (2021, 3, 1)], {"date-order"}),
    ],
)  # fmt: skip
def test_dates(cells, dates, notes, times):
    column, found = read([cell for cell in cells for _ in range(times)])
    assert (column.kind, found) == ("date", notes)
    np.testing.assert_allclose(column.values, np.repeat([days(*parts) for parts in dates], times), rtol=1e-14)


def test_two_digit_years_in_order_may_span_over_a_century():
    column, _ = read([f"1/13/{year % 100:02}" for year in range(1913, 2024)])
    assert column.values.tolist() == [days(year, 1, 13) for year in range(1913, 2024)]


def test_a_clock_runs_on_past_one_midnight_and_starts_again_at_several():
    assert read(["10:30 pm", "11:30 pm", "12:30 am", "1:00 am"])[0].values.tolist() == [22.5, 23.5, 24.5, 25]
    assert read(["22:00", "9:00", "15:00", "2:00"])[0].values.tolist() == [22, 9, 15, 2]
    table = read_bytes(file([f"{hour % 24}:00" for hour in range(60)]))
    assert table.column("v").values.max() == 23 and "midnight" in table.notes[0].text


def test_an_impossible_date_is_named_and_not_rolled_over():
    column, found = read(["2021-02-27", "2021-02-28", "2021-02-31"])
    assert np.isnan(column.values[2]) and found == {"odd-cells"}


@pytest.mark.parametrize(
    ("cells", "labels", "notes"),
    [
        (["NA", "EU", "None", "", "#N/A"], ["NA", "EU", "None", None, None], set()),
        (["Pro", " Pro ", "pro", "New  York", "New York"], ["Pro"] * 3 + ["New York"] * 2, {"spellings"}),
        (["male", "male.", "male", "female"], ["male"] * 3 + ["female"], {"spellings"}),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"], set()),
        (["yes", "no", "Y", "yes", "NA"], ["yes", "no", "yes", "yes", None], {"spellings"}),
        (["Market 2021", "Junior 12", "Set 10"], ["Market 2021", "Junior 12", "Set 10"], set()),
        (["3 marraskuuta 2021", "4 marraskuuta 2021"], ["3 marraskuuta 2021", "4 marraskuuta 2021"], {"mixed"}),
        (["1-Mar", "2-Mar", "15-Mar"], ["1-Mar", "2-Mar", "15-Mar"], {"mixed"}),
        (["2009/10", "2010/11", "2011/12"], ["2009/10", "2010/11", "2011/12"], {"mixed"}),
        (["F", "M", "F"], ["F", "M", "F"], set()),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"], {"mixed"}),
        (["18-24", "25-34", "65+"], ["18-24", "25-34", "65+"], {"mixed"}),
    ],
)
def test_text(cells, labels, notes):
    column, found = read(cells)
    assert [None if np.isnan(code) else column.levels[int(code)] for code in column.values] == labels
    assert found == notes


def test_levels_are_sorted_with_no_before_yes():
    assert read(["west", "east", "north"])[0].levels == ("east", "north", "west")
    assert read(["Ja", "Nein"])[0].levels == ("Nein", "Ja")


@pytest.mark.parametrize(
    ("cells", "other"),
    [
        (["1,234", "2,500"], [1.234, 2.5]),
        (["03.04.2021", "05.11.2021"], [days(2021, 3, 4), days(2021, 5, 11)]),
        (["3", "-999", "5", "-999"], [3, -999, 5, -999]),
        (["20210130", "20210131", "20210201", "20211202"], [20210130, 20210131, 20210201, 20211202]),
        (["3", "-999.0", "5", "4"], [3, nan, 5, 4]),
        (["3,5", "-99,90", "5", "4"], [3.5, nan, 5, 4]),
        (["1.200", "950"], [1.2, 950]),
    ],
)
def test_the_other_reading_is_a_click_away(cells, other):
    (note,) = read_bytes(file(cells)).notes
    table = read_bytes(file(cells), Recipe().change(**note.remedies[0].changes).reading)
    assert note.columns == ("v",) and table.notes == ()
    np.testing.assert_array_equal(table.column("v").values, other)


def test_the_last_row_can_decide_the_format():
    column, _ = read(["1,234"] * 5000 + ["0,5"])
    assert column.values[0] == 1.234


def test_a_column_in_doubt_follows_the_others_and_says_so():
    table = read_bytes(b"a;b\n0,5;1.234\n2,25;2.500\n")
    assert table.column("b").values.tolist() == [1234, 2500]
    assert [note.columns for note in table.notes] == [("b",)]
    assert read_bytes(file(["1,234", "2,500"], ";")).column("v").values.tolist() == [1.234, 2.5]


def test_each_option_overrules_its_guess(tmp_path):
    path = tmp_path / "misnamed.xlsx"
    path.write_text("zip;day;v;w\n2;44259;1.234;x\n10;44260;2.000;4\n")
    table = read_table(path, types={" ZIP": "text", "day": "date"}, decimal="comma", missing=["X"])
    assert table.column("zip").levels == ("10", "2")
    assert table.column("day").values.tolist() == [days(2021, 3, 4), days(2021, 3, 5)]
    assert table.column("v").values.tolist() == [1234, 2000]
    np.testing.assert_array_equal(table.column("w").values, [nan, 4])
    assert table.notes == ()


def test_eight_digits_under_the_name_date_are_dates():
    assert read_bytes(b"Date,y\n20210131,1\n20210201,2\n").column("date").values[1] == days(2021, 2, 1)
    assert read_bytes(b"Date,y\n,1\n20210201,2\n").column("date").values[1] == days(2021, 2, 1)


def test_an_accounting_dash_can_be_taken_as_missing():
    np.testing.assert_array_equal(read(["$ 5", "$ -", "$ 7"], missing=("$ -",))[0].values, [5, nan, 7])


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["6:10", "1:5", "11:15", "16:20", "6:10"], "text"),
        (["10:20", "20:30", "30:40", "10:20"], "text"),
        (["6:10", "11:15", "16:45", "21:25"], "number"),
        (["9:00", "10:00", "11:00", "12:00"], "number"),
        (["1:10", "1:20", "1:40", "1:20"], "text"),
        (["1:2", "1:5", "1:100"], "text"),
        (["1:10", "1:25", "1:47"], "number"),
        (["1:00", "1:15", "1:30"], "number"),
    ],
)
def test_ranges_and_dilutions_are_not_times(cells, kind):
    table = read_bytes("\n".join(["span,y", *(f"{cell},{row}.5" for row, cell in enumerate(cells))]).encode())
    assert table.column("span").kind == kind
    assert any("ranges" in note.text for note in table.notes) == (kind == "text")


def test_powers_of_ten_are_not_read_as_ten_with_a_unit():
    column, notes = read(["10³", "10³", "10³", "10⁴"])
    assert column.kind == "text" and notes == {"mixed"}
