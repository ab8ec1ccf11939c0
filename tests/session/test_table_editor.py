import pytest

from linreg.analysis import File
from linreg.notes import Refusal
from linreg.session import table_editor
from linreg.session.session import Session

SHOPS = b"shop,visits,sales\nA,1,3\nB,2,5\nC,3,6\nD,4,9\nE,5,12\nF,6,1,3\nTotal,15,35\n"
CARS = b"km;Preis\n30.232;23.909,31\n9.500;28.000,00\n120.000;8.100,50\n61.000;?\n"


def opened(content, **changes):
    session = Session()
    session.open_file(File("a.csv", content))
    session.change(**changes)
    return session


def edit(session, how, *arguments):
    session.adopt(how(session.pipeline, session.recipe, *arguments))
    return session.analysis().design.y.tolist()


def test_a_total_is_ticked_in_and_out_by_itself():
    session = opened(SHOPS, target="sales", features=["visits"])
    assert edit(session, table_editor.ticked, [8], True) == [3, 5, 6, 9, 12, 35]
    assert edit(session, table_editor.ticked, [8], False) == [3, 5, 6, 9, 12]
    assert not session.edited


def test_a_misaligned_row_is_used_once_it_is_mended():
    session = opened(SHOPS, target="sales", features=["visits"])
    assert edit(session, table_editor.corrected, [(7, "sales", "13")]) == [3, 5, 6, 9, 12, 13]


def test_a_pasted_block_is_read_as_its_columns_are_and_may_add_rows():
    session = opened(CARS, target="Preis")
    prices = edit(session, table_editor.pasted, [5], "km", "45.000\t1.800,50\r\n70.000\t11,5\r\n", True)
    assert prices == [23909.31, 28000, 8100.5, 1800.5, 11.5]
    assert session.analysis().design.X[-2:, 0].tolist() == [45_000, 70_000]


@pytest.mark.parametrize(
    ("text", "cause"), [("1\t2\n3\tlots\n", "row 5.*lots"), ("1\t2\t3\n", "3 columns wide"), ("1\n2\n3\n", "3 rows")]
)
def test_a_block_that_does_not_fit_or_cannot_be_read_changes_nothing(text, cause):
    with pytest.raises(Refusal, match=cause):
        edit(opened(CARS), table_editor.pasted, [4, 5], "km", text, False)


def test_a_cell_typed_back_as_it_was_is_no_correction():
    session = opened(CARS, cells=[(2, "km", "1")])
    edit(session, table_editor.corrected, [(2, "km", "30.232")])
    assert not session.edited


@pytest.mark.parametrize(("by", "descending", "rows"), [("km", False, [3, 2, 5, 4]), ("Preis", True, [3, 2, 4, 5])])
def test_numbers_sort_by_value_with_missing_ones_last(by, descending, rows):
    assert table_editor.row_order(opened(CARS).analysis().table, None, False, by, descending).tolist() == rows
