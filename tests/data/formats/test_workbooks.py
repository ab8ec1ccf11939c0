import contextlib
import io
import random
import subprocess
import sys
import zipfile
from datetime import date, datetime, time, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from linreg import limits
from linreg.data import read_bytes
from linreg.notes import Refusal
from linreg.recipe import Reading

ROWS = [["x", "y"], [1, 0.1 + 0.2], [2, 1.234], [3, -1e-300]]


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for (row, place), cell in np.ndenumerate(np.array(ROWS, dtype=object)):
        sheet.write(row, place, cell)
    return saved(book)


def ods():
    out = io.BytesIO()
    pd.DataFrame(ROWS[1:], columns=ROWS[0]).to_excel(out, engine="odf", index=False)
    return out.getvalue()


@pytest.mark.parametrize("make", [lambda: saved(xlsx(Data=ROWS, Empty=[])), xls, ods])
def test_each_format_keeps_its_numbers_and_gets_no_note(make):
    table = read_bytes(make())
    np.testing.assert_allclose(table.column("y").values, [0.3, 1.234, -1e-300], rtol=1e-15)
    assert (table.notes, table.reading.encoding, table.reading.separator) == ((), None, None)


def test_the_table_is_found_past_a_cover_and_away_from_the_corner():
    moved = [[], [], *([None, None, *row] for row in ROWS)]
    raw = saved(xlsx(Cover=[["Read me"], ["Version", 2]], Data=moved, Old=ROWS))
    table = read_bytes(raw)
    assert (table.reading.sheet, table.sheets, table.rows.tolist()) == ("Data", ("Cover", "Data", "Old"), [4, 5, 6])
    assert [remedy.changes["sheet"] for remedy in table.notes[0].remedies] == ["Old"]
    assert read_bytes(raw, Reading(sheet=" old")).rows.tolist() == [2, 3, 4]


def test_a_hidden_sheet_is_not_chosen():
    book = xlsx(Lookup=ROWS * 3, Data=ROWS)
    book["Lookup"].sheet_state = "hidden"
    assert read_bytes(saved(book)).reading.sheet == "Data"


def test_stored_numbers_are_untouched_by_the_decimal_mark_of_typed_ones():
    table = read_bytes(saved(xlsx(Data=[["x", "y"], [1, 1.234], [2, "2,5"], [3, "1.000,5"], [4, "#DIV/0!"]])))
    np.testing.assert_array_equal(table.column("y").values, [1.234, 2.5, 1000.5, np.nan])
    assert [*table.column("y").missing_reasons] == ["is “#DIV/0!”"]


def test_a_typed_percentage_joins_stored_ones():
    table = read_bytes(saved(xlsx(Data=[["x", "y"], [1, 0.5], [2, "61 %"], [3, 0.25]])))
    assert table.column("y").values.tolist() == [0.5, 0.61, 0.25]


def test_dates_times_and_booleans():
    rows = [["d", "t", "b"], [date(1969, 12, 31), time(1, 30), True], [datetime(1970, 1, 2, 6), time(2), False]]
    table = read_bytes(saved(xlsx(Data=rows)))
    assert [column.values.tolist() for column in table.columns] == [[-1, 1.25], [1.5, 2], [1, 0]]


@pytest.mark.parametrize("form", ["h:mm", "mm:ss", "[h]:mm:ss", "[mm]:ss"])
def test_a_time_is_its_hours_under_any_format_and_at_any_length(form):
    hours = [0.75, 23.5, 24, 36, 1086, 1692]
    book = xlsx(Data=[["t", "y"], *([value / 24, 1] for value in hours)])
    for (cell,) in book["Data"]["A2:A7"]:
        cell.number_format = form
    assert read_bytes(saved(book)).column("t").values.tolist() == hours


@pytest.mark.parametrize("form", ["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y"])
def test_dates_that_a_spreadsheet_half_swapped_are_mended(form):
    meant = [date(2021, 3, 1) + timedelta(days=5 * step) for step in range(12)]
    cells = [day.strftime(form) if day.day > 12 else date(day.year, day.day, day.month) for day in meant]
    table = read_bytes(saved(xlsx(Data=[["on", "y"], *([cell, 1] for cell in cells)])))
    assert table.frame["on"].dt.date.tolist() == meant
    assert "swapped" in table.notes[0].text


def test_one_typed_date_among_the_firsts_of_months_swaps_nothing():
    meant = [*(date(2021, month, 1) for month in range(1, 9)), date(2021, 9, 15)]
    table = read_bytes(saved(xlsx(Data=[["on", "y"], *([cell, 1] for cell in [*meant[:-1], "15/09/2021"])])))
    assert table.frame["on"].dt.date.tolist() == meant


def test_hidden_rows_are_told_and_can_be_left_out():
    book = xlsx(Other=[["a"]], **{"R&D": [[], *ROWS]})
    book["R&D"].row_dimensions[4].hidden = book["Other"].row_dimensions[3].hidden = True
    (note,) = read_bytes(saved(book)).notes
    assert (note.text, note.rows) == ("Kept 1 row hidden in the workbook: row 4.", (4,))
    assert [*read_bytes(saved(book), Reading(**note.remedies[0].changes)).left_out] == [4]


def test_merged_cells_name_their_columns_and_label_their_rows():
    book = xlsx(Data=[["site", "Size"], [None, "w", "h"], ["A", 1, 2], [None, 3, 5], ["B", 6, 9]])
    for cells in ("A1:A2", "B1:C1", "A3:A4"):
        book["Data"].merge_cells(cells)
    table = read_bytes(saved(book))
    assert table.names == ("site", "w", "h")
    assert table.column("site").values.tolist() == [0, 0, 1]


def test_an_unknown_sheet_is_refused_with_the_names():
    with pytest.raises(Refusal, match=r"“Nope”.*“One” and “Two”"):
        read_bytes(saved(xlsx(One=ROWS, Two=ROWS)), Reading(sheet="Nope"))


@pytest.mark.parametrize("make", [lambda: saved(xlsx(Data=ROWS)), xls])
def test_a_truncated_workbook_is_refused(make):
    with pytest.raises(Refusal, match="cut short"):
        read_bytes(make()[:1500])


@pytest.mark.parametrize("make", [lambda: saved(xlsx(Data=ROWS)), xls, ods])
def test_a_mangled_workbook_gives_a_table_or_a_refusal(make):
    rng, whole = random.Random(0), make()
    for _ in range(10):
        raw = bytearray(whole)
        for at in rng.sample(range(8, len(raw)), rng.choice([1, 20])):
            raw[at] = rng.randrange(256)
        with contextlib.suppress(Refusal):
            assert read_bytes(bytes(raw)).columns


def test_a_password_is_named():
    # A FILEPASS record right after the first record of the workbook stream marks it as encrypted.
    raw = bytearray(xls())
    start = raw.index(b"\x09\x08\x10\x00") + 20
    raw[start : start + 6] = b"\x2f\x00\x02\x00\x01\x00"
    with pytest.raises(Refusal, match="password"):
        read_bytes(bytes(raw))


@pytest.mark.parametrize("cell", ["XFD1048576", "Z400000"])
def test_a_stray_far_cell_is_refused_and_this_process_lives(cell):
    book = xlsx(Data=ROWS)
    book["Data"][cell] = 1
    with pytest.raises(Refusal, match="stray cell"):
        read_bytes(saved(book))


WITHOUT_LIMITS = {
    "no resource module": "import sys; sys.modules['resource'] = None",
    "no setrlimit and no /proc": """
import io, resource
del resource.setrlimit
def missing(path): raise FileNotFoundError(path)
io.FileIO = missing
""",
}
PEAK_OF_REFUSAL = """
import resource, subprocess, sys
done = subprocess.run([sys.executable, "-m", "linreg", "fit", sys.argv[1]], env={"PYTHONPATH": sys.argv[2]})
print(done.returncode, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="measures memory as Linux reports it")
@pytest.mark.parametrize("system", WITHOUT_LIMITS)
def test_a_stray_far_cell_takes_little_memory_where_the_system_sets_no_limit(system, tmp_path):
    book = xlsx(Data=ROWS)
    book["Data"]["BR1048576"] = 1  # 73 million cells, or 2.3 GB
    book.save(tmp_path / "stray.xlsx")
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_LIMITS[system])
    command = [sys.executable, "-c", PEAK_OF_REFUSAL, tmp_path / "stray.xlsx", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    status, kilobytes = map(int, done.stdout.split())
    assert status == 2 and "stray cell" in done.stderr
    assert kilobytes < 1_000_000


def test_a_stray_far_cell_in_another_sheet_costs_neither_the_table_nor_the_note():
    book = xlsx(Data=[*ROWS, *ROWS[1:]], Scratch=ROWS)
    book["Scratch"]["XFD1048576"] = 1
    table = read_bytes(saved(book))
    assert table.names == ("x", "y") and "also has “Scratch”" in table.notes[0].text


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(Refusal, match="unpacks"):
        read_bytes(saved(xlsx(Data=ROWS)))


def test_another_kind_of_archive_is_refused():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("word/document.xml", "<a/>")
    with pytest.raises(Refusal, match="not a workbook"):
        read_bytes(out.getvalue())


def test_a_duration_of_over_a_day_in_an_ods_is_hours():
    rows = "".join(
        f'<table:table-row><table:table-cell office:value-type="time" office:time-value="PT{hours}H30M00S"/>'
        f'<table:table-cell office:value-type="float" office:value="{hours}"/></table:table-row>'
        for hours in ("06", "30", "42")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert read_bytes(out.getvalue()).columns[0].values.tolist() == [6.5, 30.5, 42.5]
