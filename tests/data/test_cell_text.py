"""A text means the same in a column wherever it is typed, and each cell can be shown as it was written."""

import io
import math
from datetime import date

import numpy as np
import openpyxl
import pytest

from linreg.data import apply_edits, cell_texts, from_arrays, read_bytes, read_cell
from linreg.notes import Refusal
from linreg.recipe import Edits, Reading

nan = math.nan
GERMAN = ["30.232", "23.909,31", "950"]
PERCENT = ["5%", "12.5%", "61%"]
DOLLARS = ["$1,200.50", "$300", "$45"]


def table_of(cells, **settings):
    lines = [f'{number}\t"{cell}"' for number, cell in enumerate(cells)]
    return read_bytes("\n".join(["n\tv", *lines]).encode(), Reading(**settings))


def day(*parts):
    return (date(*parts) - date(1970, 1, 1)).days


def texts(table, name):
    return cell_texts(table, name, np.arange(len(table.rows)))


@pytest.mark.parametrize(
    ("cells", "text", "value"),
    [
        (GERMAN, "45.000", 45_000),
        (GERMAN, " 1.800,50 ", 1800.5),
        (GERMAN, "11,5", 11.5),
        (GERMAN, "11.5", 11.5),
        (GERMAN, "1,234", 1.234),
        (GERMAN, "n/a", nan),
        (GERMAN, "", nan),
        (["1.5", "2.25"], "11,5", 11.5),
        (["1.5", "2.25"], "1.234", 1.234),
        (["1.5", "2.25"], "$2,000", 2000),
        (DOLLARS, "$2,000", 2000),
        (DOLLARS, "(15)", -15),
        (DOLLARS, "$ -", 0),
        (PERCENT, "10%", 0.1),
        (PERCENT, "0", 0),
        (PERCENT, "10,5 %", 0.105),
        (["0.25", "0.5"], "10%", 0.1),
        (["5 kg", "6 kg"], "7kg", 7),
        (["5 kg", "6 kg"], "7", 7),
        (["950K", "1.2M"], "2M", 2e6),
        (["13.1*", "14", "15"], "16.5*", 16.5),
        (["3", "-999", "5", "-999", "8"], "-999.0", nan),
        (["59:55", "1:01:30"], "45:00", 0.75),
        (["22:00", "23:00", "0:00", "1:00"], "0:30", 24.5),
        (["13/01/2021", "14/01/2021"], "02/03/2021", day(2021, 3, 2)),
        (["01/13/2021", "01/14/2021"], "02/03/2021", day(2021, 2, 3)),
        (["01/13/2021", "01/14/2021"], "2021-03-02", day(2021, 3, 2)),
        (["13.1.25", "13.1.28", "13.1.33", "13.1.38"], "13.1.45", day(2045, 1, 13)),
        (["202011", "202012", "202101", "202102"], "202103", day(2021, 3, 1)),
        (["male", "female"], " Male. ", "male"),
        (["male", "female"], "other", "other"),
        (["ja", "nein"], "yes", "ja"),
        (["ja", "nein"], "NA", nan),
        (["EU", "US"], "NA", "NA"),
        (["AA", "Aa"], "aa", "aa"),
    ],
)
def test_a_text_is_read_as_its_column_is_and_so_is_a_correction(cells, text, value):
    table = table_of(cells)
    np.testing.assert_equal(read_cell(table, "v", text), value)
    edited = apply_edits(table, Edits(((2, "v", text),)))
    column = edited.column("v")
    np.testing.assert_equal(column.levels[int(column.values[0])] if isinstance(value, str) else column.values[0], value)
    assert texts(edited, "v") == [text, *cells[1:]]


@pytest.mark.parametrize(
    ("cells", "text", "cause"),
    [
        (GERMAN, "about 5", "not a number, which “v” needs"),
        (["5 kg", "6 kg"], "11 lb", "not a number in “kg”"),
        (["5 mPa", "6 mPa"], "7 MPa", "not a number in “mPa”"),
        (DOLLARS, "€5", "not a number in “\\$”"),
        (["50", "60"], "10%", "not a number"),
        (PERCENT, "10", "needs its “%”"),
        (["950", "30232"], "45.000", "thousands or decimals"),
        (["950", "30232"], "45,000", "thousands or decimals"),
        (["2021-01-13", "2021-01-14"], "02/03/2021", "day or the month first"),
        (["13/01/2021", "14/01/2021"], "01/15/2021", "not a date"),
    ],
)
def test_a_text_that_cannot_be_read_one_way_is_refused(cells, text, cause):
    with pytest.raises(Refusal, match=cause):
        read_cell(table_of(cells), "v", text)


def test_a_unit_in_the_header_may_be_repeated_but_not_changed():
    table = read_bytes(b"w (kg),rate (%)\n70,0.2\n80,0.5\n")
    assert [read_cell(table, "w (kg)", "75 kg"), read_cell(table, "rate (%)", "0.3%")] == [75, 0.3]
    with pytest.raises(Refusal):
        read_cell(table, "w (kg)", "165 lb")


def test_a_generated_table_takes_either_mark_and_shows_every_digit():
    table = from_arrays(["x"], [[0.1 + 0.2, 1.234, 2, nan]])
    assert [read_cell(table, "x", text) for text in ("11,5", "11.5", "1.234")] == [11.5, 11.5, 1.234]
    assert texts(table, "x") == ["0.30000000000000004", "1.234", "2", ""]
    with pytest.raises(Refusal, match="1234 or 1,2340"):
        read_cell(table, "x", "1,234")


def test_a_stored_text_that_is_ambiguous_keeps_the_value_that_it_had_and_is_told():
    edited = apply_edits(table_of(["950", "30232"]), Edits(((2, "v", "1,234"),)))
    assert edited.column("v").values[0] == 1234
    assert "Read “v” in row 2 as 1234" in edited.notes[0].text


def test_cells_show_as_written_and_a_number_that_was_set_shows_as_the_column_writes_it():
    table = table_of(["00501", "1,50", "broken", "2,25"])
    edited = apply_edits(table, Edits(((5, "v", 1.234), (9, "v", "7,0"), (8, "n", 4.0))))
    assert texts(edited, "v") == ["00501", "1,50", "broken", "1,234", "", "7,0"]
    assert cell_texts(edited, edited.column("v"), np.array([5, 0])) == ["7,0", "00501"]
    assert texts(apply_edits(table_of(PERCENT), Edits(((2, "v", 0.07),))), "v")[0] == "7%"


def test_a_workbooks_stored_numbers_read_back_beside_typed_ones():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [["a", "b"], [1.234, 0.5], ["2,5", "61 %"], ["3,5", 0.25]]:
        book.active.append(row)
    book.save(out)
    table = read_bytes(out.getvalue())
    assert (texts(table, "a"), texts(table, "b")) == (["1,234", "2,5", "3,5"], ["50%", "61 %", "25%"])


def test_a_missing_mark_for_one_column_leaves_the_others_alone():
    raw = b"age,change\n34,-1\n-1,0\n45,1\n52,-1\n-1,2\n38,0\n"
    (note,) = read_bytes(raw).notes
    table = read_bytes(raw, Reading(**note.remedies[0].changes))
    np.testing.assert_array_equal(table.column("age").values, [34, nan, 45, 52, nan, 38])
    assert table.column("change").values.tolist() == [-1, 0, 1, -1, 2, 0]
    np.testing.assert_equal([read_cell(table, name, "-1") for name in table.names], [nan, -1])
