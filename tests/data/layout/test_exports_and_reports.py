"""Tables as instruments, survey tools, statistics offices and R write them."""

import numpy as np
import pytest

from linreg.data import read_bytes
from linreg.notes import Refusal
from linreg.recipe import Reading, Recipe

XS, YS = [1, 2, 4, 7, 9, 12], [3.5, 5, 6.25, 9, 11, 12.5]
ROWS = "".join(f"{x},{y}\n" for x, y in zip(XS, YS, strict=True))


def read(text, **settings):
    return read_bytes(text.encode(), Reading(**settings))


def kept(table, name):
    return table.column(name).values[table.kept].tolist()


def kinds(table):
    return {note.kind for note in table.notes}


def remedied(raw, kind, place=0):
    (note,) = [note for note in read_bytes(raw).notes if note.kind == kind]
    return read_bytes(raw, Recipe().change(**note.remedies[place].changes).reading)


@pytest.mark.parametrize(
    "heading",
    [
        "x,y\nHow old is your car?,How far did you drive today?\n",
        'x,y\nAge of the car,Distance driven today\n"{""ImportId"":""Q1""}","{""ImportId"":""Q2""}"\n',
        "Spring survey\n\nx,y\nAlter des Autos in Jahren,Strecke\n",
        "x,y\ns,m\n,Avg\n",
    ],
)
def test_rows_that_describe_the_names_are_not_the_names(heading):
    table = read(heading + ROWS)
    assert (kept(table, "x"), kept(table, "y")) == (XS, YS)
    assert "descriptions" in kinds(table)
    assert kept(read_bytes((heading + ROWS).encode(), table.reading), "y") == YS


def test_names_stand_above_rows_that_label_only_some_columns():
    rows = "".join(f"2022/5/{x},{x},8,{y},8\n" for x, y in zip(XS, YS, strict=True))
    for between in ("", ",,,,\n", "\n"):
        table = read(f",Oslo,Oslo,Oslo,Oslo\nday,x,x,y,y\n{between},,flag,,flag\n{rows}")
        assert table.names == ("day", "x", "x flag", "y", "y flag")


@pytest.mark.parametrize(
    ("header", "labels"),
    [("x,y", "123456"), ("x,y", "012345"), ('"x","y"', ['"3"', '"8"', '"9"', '"12"', '"15"', '"16"']),
     ('"x","y"', ['"Fiat"', '"Audi A4"', '"Kia"', '"Opel"', '"Seat"', '"Saab"'])],
)  # fmt: skip
@pytest.mark.parametrize("separator", ",;")
def test_row_names_have_no_cell_in_the_header(header, labels, separator):
    lines = [header, *(f"{label},{row}" for label, row in zip(labels, ROWS.split(), strict=True))]
    table = read("\n".join(lines).replace(",", separator))
    assert (kept(table, "x"), kept(table, "y"), kinds(table)) == (XS, YS, {"header"})


def paged(keys, between, header="key,a,b\n", size=6):
    rows = [f"{key},{place * 7 % 11},{place}\n" for place, key in enumerate(keys)]
    return between.join(header + "".join(rows[first : first + size]) for first in range(0, len(rows), size))


@pytest.mark.parametrize(
    "text",
    [
        paged(range(1990, 2008), "\n"),
        paged(range(2008, 1990, -1), "\n\n"),
        paged([f"2021-03-{day:02}" for day in range(1, 19)], "\nPage 2 of 3\n"),
        paged([f"item{letter}" for letter in "abcdefghijklmnopqr"], "\f\n"),
        "Stock report\n" + paged(range(18), "\nStock report\n"),
        paged(range(18), "\n", "key,a,b\n(s),(m),(kg)\n"),
        "Index of 1951 to 1980 in 0.01 degrees\nsources: v2 1951 and v3\nNotes: 1960 is Dec 1959 to Nov\n\n"
        + paged(range(1990, 2008), "\n").replace(",", "  ")
        + "key  a  b\n\nDivide by 100 to get degrees.\nMultiply that by 1.8 for more.\n",
    ],
)
def test_a_header_on_every_page_leaves_one_table(text):
    table = read(text)
    assert (table.names, kept(table, "b")) == (("key", "a", "b"), [*range(18)])


@pytest.mark.parametrize(
    "text", [paged([*range(6)] * 2, "\n"), paged("abcdef" * 2, "\n"), paged(range(12), "\nRats\n")]
)
def test_a_first_column_that_starts_again_or_a_new_title_makes_another_table(text):
    assert (read(text).tables, kept(read(text), "b")) == (2, [*range(6)])


@pytest.mark.parametrize(
    "text",
    [
        "x,1,2,4,7,9,12\ny,3.5,5,6.25,9,11,12.5\n",
        "Trial 3\n\n,x,1,2,4,7,9,12\n,y,3.5,5,6.25,9,11,12.5\n,z,1,1,,2,2,3\n",
        "x\ts\t1\t2\t4\t7\t9\t12\ny\tm\t3,5\t5\t6,25\t9\t11\t12,5\n",
    ],
)
def test_a_table_written_sideways_is_turned_unless_the_header_row_is_given(text):
    table = read(text)
    assert (kept(table, "x"), kept(table, "y")) == (XS, YS)
    assert kept(read_bytes(text.encode(), table.reading), "y") == YS
    assert len(remedied(text.encode(), "sideways").columns) > 6


@pytest.mark.parametrize("text", ["name,a,b,c,d\nAl,1,2,3,4\nBo,2,4,5,7\n", "Al,1,2,3\nBo,2,4,5\nCy,3,1,8\nDi,4,4,4\n"])
def test_a_table_with_a_header_or_many_rows_is_not_turned(text):
    assert "sideways" not in kinds(read(text))


YEARS = [f"{year},{year - 2000}\n" for year in (2019, 2020)]
QUARTERS = [f"{year} Q{quarter},{quarter}\n" for year in (2019, 2020) for quarter in range(1, 5)]
MONTHS = [f"{year}M{month:02},{month}\n" for year in (2019, 2020) for month in range(1, 13)]


@pytest.mark.parametrize(
    "heading", ["period,v\n", 'Title,Rents\nUnit,"Index, 2019"\nRelease date,14-02-2023\nNotes,\n']
)
@pytest.mark.parametrize("arranged", [list, sorted])
def test_a_series_by_year_quarter_and_month_is_not_pooled(heading, arranged):
    raw = (heading + "".join(arranged(YEARS + QUARTERS + MONTHS))).encode()
    tables = [read_bytes(raw), remedied(raw, "other-tables"), remedied(raw, "other-tables", 1)]
    assert [table.columns[1].values.tolist() for table in tables] == [[*range(1, 13)] * 2, [1, 2, 3, 4] * 2, [19, 20]]
    assert tables[0].columns[0].kind == "date"


def test_a_series_that_goes_from_quarters_to_months_is_one():
    assert len(read("period,v\n" + "".join(QUARTERS[:4] + MONTHS[12:])).rows) == 16


@pytest.mark.parametrize("flag", [" e", " p", " bep", "*", " (r)"])
def test_a_row_with_a_flag_on_every_value_is_data(flag):
    lines = [f"{place}\t{x}\t{y}\t{x}" for place, x, y in zip("ABCDEF", XS, YS, strict=True)]
    lines[3] = "D" + "".join(f"\t{value}{flag}" for value in (7, 9, 7))
    table = read("\n".join(["geo\tx\ty\tz", *lines]))
    assert (kept(table, "y"), kinds(table)) == (YS, {"remarks"})


@pytest.mark.parametrize("remark", ["Warning: lamp is cold", "* repeated", "Note the drift", "Source B"])
def test_a_full_row_that_starts_with_a_remark_is_no_footnote(remark):
    lines = [f"{remark if place > 3 else ''},{row}" for place, row in enumerate(ROWS.split())]
    assert kept(read("\n".join(["message,x,y", *lines])), "y") == YS


FIRMS = ["Aral,120,9", "Brix,410,33", "Cova,300,22", "Enar,95,6", "Fenn,380,35"]


@pytest.mark.parametrize(
    ("place", "row"),
    [(2, "Total,520,21"), (3, "Total,261,21"), (5, "Total,260,30"), (0, "Total,262,14"), (2, "Average,261,21"),
     (3, "Mean,277,40"), (1, "Sum,120,12")],
)  # fmt: skip
def test_a_row_that_is_only_called_total_or_average_stays_and_can_be_left_out(place, row):
    table = read("\n".join(["firm,x,y", *FIRMS[:place], row, *FIRMS[place:]]))
    assert table.left_out == {}
    assert table.notes[0].remedies[0].changes == {"dropped": [place + 2]}


@pytest.mark.parametrize(
    ("place", "row"),
    [(5, "Jahressumme,1305,105"), (5, "Ensemble,1306,105"), (0, "World,1305,105"), (5, "Σύνολο,1305,105"),
     (3, "Total,830,64"), (5, "Total,261,21")],
)  # fmt: skip
def test_a_row_that_adds_up_the_others_is_a_total_under_any_name(place, row):
    table = read("\n".join(["firm,x,y", *FIRMS[:place], row, *FIRMS[place:]]))
    assert [*table.left_out] == [place + 2]


@pytest.mark.parametrize(
    "rows", [[f"S{n},{2**n},{2**n * 3 + n % 2}" for n in range(11)], ["A,1,2.5", "B,2,5", "C,3,7.5", "D,6,15"]]
)
def test_a_last_row_that_is_near_the_sum_by_design_stays(rows):
    assert read("\n".join(["tube,x,y", *rows])).left_out == {}


def test_a_bare_na_is_missing_among_quoted_text_and_otherwise_a_click_from_it():
    quoted = '"sex","x"\n"f",1\nNA,2\n"m",NA\n"f",4\n'
    assert read(quoted).column("sex").levels == ("f", "m")
    assert read(quoted.replace("\nNA", '\n"NA"')).column("sex").levels == ("NA", "f", "m")
    bare = quoted.replace('"', "").encode()
    assert read_bytes(bare).column("sex").levels == ("NA", "f", "m")
    np.testing.assert_array_equal(remedied(bare, "missing-code").column("sex").values, [0, np.nan, 1, 0])


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1250", "výška těla"), ("cp1251", "площадь"), ("cp932", "気温"), ("cp949", "온도"), ("cp1253", "ηλικία"),
     ("cp1254", "ağırlık"), ("cp950", "溫度"), ("mac-roman", "Größe")],
)  # fmt: skip
def test_any_code_page_can_be_named_and_the_choices_show_its_spelling(encoding, name):
    raw = f"{name},y\n{ROWS}".encode(encoding)
    guessed, named = read_bytes(raw), read_bytes(raw, Reading(encoding=encoding))
    assert (kinds(guessed), guessed.code_pages[encoding]) == ({"encoding"}, name)
    assert (named.names, named.notes) == ((name, "y"), ())


def test_a_button_for_another_encoding_shows_a_word_that_it_spells_differently():
    (note,) = read_bytes(f"ölçü,ağırlık\n{ROWS}".encode("cp1254")).notes
    assert {remedy.label: remedy.changes for remedy in note.remedies}["“ağırlık”"] == {"encoding": "cp1254"}


def test_the_note_on_a_guessed_encoding_offers_likely_spellings():
    (note,) = read_bytes(f"цена,y\n{ROWS}".encode("cp1251")).notes
    assert {"encoding": "cp1251"} in [remedy.changes for remedy in note.remedies if "цена" in remedy.label]
    assert read_bytes(f"цена,y\n{ROWS}".encode("koi8-r"), Reading(encoding="KOI8_R")).names[0] == "цена"


@pytest.mark.parametrize("name", ["klingon", "zip", "rot13", "punycode", "undefined", "a\0"])
def test_what_is_no_encoding_is_refused(name):
    with pytest.raises(Refusal, match="no encoding called"):
        read("x,y\n" + ROWS, encoding=name)


@pytest.mark.parametrize(
    ("head", "name"),
    [(b"<stata_dta><header><release>118", "Stata"), (b"\x73\x02\x01\x00\x02\x00", "Stata"), (b"$FL2@(#) IBM", "SPSS")],
)
def test_a_statistics_packages_file_is_refused_by_name(head, name):
    with pytest.raises(Refusal, match=name):
        read_bytes(head + bytes(200))
