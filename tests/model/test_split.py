import numpy as np
import pytest

from linreg.notes import Refusal
from tests.tables import houses, summary_of


def held_out(table, **settings):
    training = summary_of(table, **{"holdout": 0.2, **settings}).analysis.training
    return set(training.design.rows[~training.fitted].tolist())


def test_a_complete_table_holds_out_the_rows_that_stored_links_rely_on():
    assert held_out(houses(20)) == {2, 6, 10, 21}


def test_no_change_of_the_rows_or_the_model_moves_another_row():
    table = houses(100)
    before = held_out(table)
    held, fitted = min(before), min(set(range(2, 102)) - before)
    assert len(before) == 20
    assert held_out(table, dropped=[fitted]) == before
    assert held_out(table, dropped=[held]) == before - {held}
    assert held_out(table, cells=[(102, "area", 50), (102, "price", 200)], features=["area"]) == before
    table.loc[[held - 2, fitted - 2], "age"] = np.nan
    assert held_out(table, features=["area"]) == before
    assert held_out(table) == before - {held}
    assert held_out(table, features=["area"], holdout=0.3) > before


def test_a_share_that_leaves_too_few_rows_is_refused():
    with pytest.raises(Refusal, match="too few to fit: 0 of 4"):
        held_out(houses(4), holdout=0.9)
