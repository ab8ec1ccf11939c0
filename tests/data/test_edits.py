"""What corrections, and rows that are taken in or dropped, do to a table and its notes."""

from linreg.data import apply_edits, read_bytes
from linreg.recipe import Edits
from linreg.wording.cautions import model_notes
from tests.tables import summary_of

SUBTOTALS = b"shop,x,y\nA,1,3.5\nB,2,5\nNorth total,3,8.5\nC,4,6.25\nD,7,9\nSouth total,11,15.25\n"
FAULTY = b"x,y,z\n1,oops,3\n2,5,-999\n3,6,4\n4,lost,-999\n5,1,200,7\n6,9,5\n7,8,6\n"


def rows_of(table):
    return {note.kind: list(note.rows) for note in table.notes}


def test_one_subtotal_comes_in_alone():
    table = apply_edits(read_bytes(SUBTOTALS), Edits(used=(4, 2)))
    assert [*table.left_out] == [7]
    assert rows_of(table) == {"summary": [7], "used": [4]}
    assert table.notes[0].text.startswith("Left out row 7:")


def test_a_row_that_is_both_used_and_dropped_stays_out():
    assert sorted(apply_edits(read_bytes(SUBTOTALS), Edits(dropped=(4,), used=(4,))).left_out) == [4, 7]


def test_a_note_shrinks_and_goes_as_its_cells_are_corrected():
    table = read_bytes(FAULTY)
    assert rows_of(table) == {"ragged": [6], "odd-cells": [2, 5], "missing-code": [3, 5]}
    some = apply_edits(table, Edits(((2, "y", "4"), (5, "z", "4"), (6, "y", "1200"))))
    assert rows_of(some) == {"odd-cells": [5], "missing-code": [3], "used": [6], "corrected": [2, 5, 6]}
    assert some.notes[0].text == "Could not read 1 cell in “y” like its other numbers: “lost”, in row 5."
    assert some.left_out == {}
    assert {name: rows.tolist() for name, rows in some.corrected.items()} == {"y": [2, 6], "z": [5]}
    assert "odd-cells" not in rows_of(apply_edits(table, Edits(((2, "y", "4"), (5, "y", "")))))


def test_corrections_are_counted_and_named_with_the_results():
    summary = summary_of(FAULTY.decode(), target="y", features=["x"], cells=[(2, "y", "4"), (3, "z", 1.0)])
    texts = [note.text for note in model_notes(summary.analysis)]
    assert "You corrected 2 cells: “y” (row 2) and “z” (row 3)." in texts


def test_a_new_row_is_called_added_and_not_corrected():
    table, new_row = read_bytes(b"x,y\n1,3\n2,5\n4,6\n"), ((5, "x", "7"), (5, "y", "9"))
    assert apply_edits(table, Edits(new_row)).notes[-1].text == "You added row 5."
    mixed = apply_edits(table, Edits(((2, "y", "4"), *new_row))).notes[-1].text
    assert mixed.startswith("You corrected 3 cells") and mixed.endswith("That added row 5.")


def test_leaving_a_doubtful_row_out_keeps_the_others_dropped():
    table = apply_edits(read_bytes(b"shop,x,y\nA,1,3\nB,2,5\nC,4,6\nTotal,9,40\n"), Edits(dropped=(2,)))
    assert table.notes[0].remedies[0].changes == {"dropped": (2, 5)}
