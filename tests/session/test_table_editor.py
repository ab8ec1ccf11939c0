from linreg.analysis import File
from linreg.session import table_editor
from linreg.session.session import Session

SHOPS = b"shop,visits,sales\nA,1,3\nB,2,5\nC,3,6\nD,4,9\nE,5,12\nF,6,1,3\nTotal,15,35\n"


def sales_after_ticking(row):
    session = Session()
    session.open_file(File("shops.csv", SHOPS))
    session.change(target="sales", features=["visits"])
    table = session.pipeline.table(session.recipe)
    assert set(table.left_out) == {7, 8}
    session.adopt(table_editor.corrected(session.recipe, table, [row], {0: {"use": True}}))
    return session.recipe.reading.keep_summary, session.analysis().design.y.tolist()


def test_a_tick_brings_a_total_back():
    assert sales_after_ticking(8) == (True, [3, 5, 6, 9, 12, 35])


def test_a_tick_on_a_misaligned_row_leaves_totals_out():
    assert sales_after_ticking(7) == (False, [3, 5, 6, 9, 12])
