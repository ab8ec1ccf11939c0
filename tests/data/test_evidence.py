"""A guess changes data only on evidence. Each kind of fault is tried beside a table that only looks like it."""

import io
from datetime import date

import numpy as np
import pytest
import xlwt

from linreg.data import read_bytes, read_cell
from linreg.notes import Refusal
from linreg.recipe import Recipe

FIRMS = [("Aral", 386, 42), ("Brix", 248, 28), ("Cova", 132, 14), ("Dex", 413, 55), ("Eko", 246, 35), ("Fenn", 150, 29)]
USUAL = [280.1, 287.3, 290.2, 275.5, 281.9]
NAN = np.nan


def text(rows):
    return "".join(";".join(map(str, row)) + "\n" for row in rows).encode()


def one_column(cells, name="v"):
    return text([(name, "y"), *((cell, 3 + place * 7 % 11) for place, cell in enumerate(cells))])


def days(*dates):
    return [(date(*each) - date(1970, 1, 1)).days for each in dates]


@pytest.mark.parametrize(
    ("rows", "left_out"),
    [
        ([("Total", 265, 33), *FIRMS], []),
        ([*FIRMS, ("Total SA", 265, 33)], []),
        ([*FIRMS, *(("Total", 250 + year, 20) for year in range(5))], []),
        ([("Poor", 1, 10), ("Good", 4, 41), ("Fair", 2, 22), ("Best", 5, 52), ("Average", 3, 30)], []),
        ([("Poor", 1, 10), ("Below average", 2, 20), ("Average", 3, 30), ("Above average", 4, 40), ("A", 5, 50)], []),
        ([(f"day {n}", 100 * 2 ** max(n - 1, 0), 300 * 2 ** max(n - 1, 0)) for n in range(12)], []),
        ([*FIRMS, ("Average", 262.5, 33.8)], [8]),
        ([*FIRMS, ("Ogółem", 1575, 203), ("Średnia", 262.5, 33.8)], [8, 9]),
        ([*FIRMS[:4], ("Halbjahr 1", 1179, 139), *FIRMS[:3], ("Halbjahr 2", 766, 84)], [6, 10]),
    ],
)
def test_a_row_is_a_summary_only_if_its_numbers_show_it(rows, left_out):
    assert [*read_bytes(text([("name", "a", "b"), *rows])).left_out] == left_out


def test_no_row_of_a_random_table_is_left_out():
    rng = np.random.default_rng(0)
    for _ in range(150):
        values = rng.lognormal(3, 1.5, (rng.integers(5, 30), 3)).round(rng.integers(2))
        rows = [(f"site {n}", *row) for n, row in enumerate(values)]
        assert not read_bytes(text([("name", "a", "b", "c"), *rows])).left_out


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([*USUAL, -1e30, -1e30, -2e30, -2e30, -999, -999], [*USUAL, *[NAN] * 6]),
        ([70, 4000, 150000, 0.02, 5.97e24], [70, 4000, 150000, 0.02, 5.97e24]),
        (["13.1", "*14.2", "12.9 a", "15.5"], [13.1, 14.2, 12.9, 15.5]),
        (["13.1", *["14.2 p", "12.9 e"] * 6], [13.1, *[14.2, 12.9] * 6]),
        (["1 nie", 2, 3, "5 immer", 4], [1, 2, 3, 5, 4]),
        (["Never (1)", 2, 3, "Always (5)", 4], [1, 2, 3, 5, 4]),
        ([1, 2, 3, "5 lbs", 4], [1, 2, 3, NAN, 4]),
        (["950 k€", "1,2 M€", "3,4 Md€"], [950e3, 1.2e6, 3.4e9]),
        (["3:45", "12:00", "1:03:00"], [225 / 3600, 0.2, 1.05]),
        (["02:00", "01:00", "00:00", "23:00", "22:00"], [26, 25, 24, 23, 22]),
        (["23:30", "0:15", "22:45", "1:00", "23:00", "0:30", "22:15"], [23.5, 24.25, 22.75, 25, 23, 24.5, 22.25]),
        (["8:00", "23:00", "12:30", "1:15", "21:00"], [8, 23, 12.5, 1.25, 21]),
        (["2021-T1", "2021-T2", "3. Quartal 2021"], days((2021, 1, 1), (2021, 4, 1), (2021, 7, 1))),
        (["lundi 18 janvier 2021", "Di, 2. März 2021"], days((2021, 1, 18), (2021, 3, 2))),
        (["2021-07-03", "13/03/2021", "19/03/2021", "25/03/2021"], days(*((2021, 3, d) for d in (7, 13, 19, 25)))),
    ],
)
def test_cells(cells, values):
    assert read_bytes(one_column(cells)).column("v").values == pytest.approx(values, nan_ok=True)


def test_seats_are_not_thousands_and_millions():
    assert read_bytes(one_column(["12B", "14K", "3B", "22K", "7M", "8A", "9C"])).column("v").kind == "text"


def test_dollars_are_read_in_a_column_that_shows_no_mark():
    assert read_cell(read_bytes(one_column(["$900", "$20", "$45"])), "v", "$2,000") == 2000


def test_dollars_among_decimal_commas_are_asked_about():
    with pytest.raises(Refusal, match="thousands or decimals"):
        read_cell(read_bytes(one_column(["900,5", "1.020,25"])), "v", "$2,000")


def test_nobody_is_born_in_the_future():
    born = read_bytes(one_column(["14.03.25", "21.07.38", "30.01.47", "13.02.65"], "born")).column("born")
    assert born.values.tolist() == days((1925, 3, 14), (1938, 7, 21), (1947, 1, 30), (1965, 2, 13))


def test_times_that_no_clock_shows_can_be_read_as_minutes():
    raw = one_column(["19:30", "24:00", "45:00"])
    (note,) = read_bytes(raw).notes
    table = read_bytes(raw, Recipe().change(**note.remedies[0].changes).reading)
    assert table.column("v").values == pytest.approx([0.325, 0.4, 0.75])


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        (["id;Q1;Q2", "Respondent;Age;Income"], "id;Q1;Q2"),
        (["id;Q1;Q2", "Response ID;1. How old are you?;2. How happy are you?"], "id;Q1;Q2"),
        (["1. Which car;2. Its age;3. Its price"], "1. Which car;2. Its age;3. Its price"),
        (["id;How old?;How happy?", ";Open-Ended Response;Response"], "id;How old?;How happy?"),
        (["5 s;10 s;20 (mg)"], "5 s;10 s;20 (mg)"),
        (["V1;V2;V3", "Respondent;Age;Income"], "Respondent;Age;Income"),
    ],
)
def test_the_names_of_a_survey(heading, names):
    table = read_bytes(text([*([line] for line in heading), *((n, n % 7, n % 5) for n in range(3, 15))]))
    assert (";".join(table.names), len(table.rows)) == (names, 12)


def test_row_names_without_quotes_have_no_name():
    assert read_bytes(text([("a", "b"), *FIRMS])).column("a").values.tolist() == [firm[1] for firm in FIRMS]


@pytest.mark.parametrize("foot", ["Strana 2", "- 2 -", "(continued)"])
def test_pages_are_one_table(foot):
    pages = [[("year", "a", "b"), *((1950 + n, n % 7, n % 5) for n in range(at, at + 8))] for at in (0, 8)]
    assert read_bytes(text([*pages[0], [], [foot], [], *pages[1]])).column("year").values.tolist() == [
        *range(1950, 1966)
    ]


def test_periods_are_told_apart_in_a_later_column():
    periods = [*map(str, (2019, 2020)), *(f"{year}-T{quarter}" for year in (2019, 2020) for quarter in range(1, 5))]
    table = read_bytes(text([("land", "period", "v"), *(("FR", period, n) for n, period in enumerate(periods))]))
    assert table.column("v").values.tolist() == [*range(2, 10)]


def test_two_rows_are_turned_even_if_the_first_counts():
    table = read_bytes(b"Zeit;0;1;2;3\nWeg;0,1;1,2;2,1;3,3\n")
    assert (table.names, table.column("Weg").values.tolist()) == (("Zeit", "Weg"), [0.1, 1.2, 2.1, 3.3])


def test_hidden_rows_of_an_xls_are_told():
    book, out = xlwt.Workbook(), io.BytesIO()
    for name, hidden in (("First", 2), ("Second", 4)):
        sheet = book.add_sheet(name)
        for row, cells in enumerate([("name", "a", "b"), *FIRMS]):
            for place, cell in enumerate(cells):
                sheet.write(row, place, cell)
        sheet.row(hidden).hidden = True
    book.save(out)
    table = read_bytes(out.getvalue(), Recipe().change(sheet="Second", skip_hidden=True).reading)
    assert [*table.left_out] == [5]


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 0, 1, 0, 52), (2, 0, 0, 0, 51), (3, 1, 0, 1, 49), (), (4, 1, 1, 1, 48), (5, 0, 0, 1, 57)],
        [(7, 2, 3, 9, 4, 8, 1, 6, 2), (8, 1, 1, 2, 7, 3, 5, 2, 9), (9, 2, 4, 6, 1, 5, 3, 8, 4), ("", 5, 8, *[3] * 6)],
    ],
    ids=["zeros and ones after a blank row", "two of many ratings, and no number"],
)
def test_small_numbers_that_add_up_by_chance_are_no_total(rows):
    table = read_bytes(text([[*"abcdefghi"][: len(rows[0])], *rows]))
    assert table.kept.sum() == sum(map(bool, rows))


def test_losses_have_a_total_too():
    rows = [(name, -a, -b) for name, a, b in [*FIRMS, ("Ogółem", 1575, 203)]]
    assert [*read_bytes(text([("name", "a", "b"), *rows])).left_out] == [8]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["1st class", "2nd class", *["3rd class"] * 4], "text"),
        (["1-5 daily", "11+ daily", *["0 daily"] * 4], "text"),
        (["1:Low", "3:High", *["2:Mid"] * 4], "text"),
        (["5 kg", "5 kg", "6 kg", "6 kg", "11 lb"], "number"),
    ],
)
def test_the_commonest_level_gives_no_unit(cells, kind):
    assert read_bytes(one_column(cells)).column("v").kind == kind
