"""From a table to a design matrix: edits, guesses, terms and the account of rows."""

import numpy as np
import pandas as pd
import pytest

from linreg import limits
from linreg.data import apply_edits, from_arrays, read_bytes
from linreg.model.design import build_design
from linreg.model.guesses import all_features, guess_feature, guess_target, usable
from linreg.notes import Refusal
from linreg.recipe import Edits, Model

nan = np.nan
HOUSES = read_bytes(b"""id,area,region,garden,built,price
1,50,west,no,1970-01-02,100
2,70,east,yes,1970-01-11,150
3,?,south,no,1970-01-21,170
4,90,north,yes,1970-01-31,
5,0,west,no,1970-02-10,40
6,120,north,yes,1970-02-20,260
Total,330,,,,720
""")


def design(*features, table=HOUSES, target="price", **settings):
    return build_design(table, Model(target, features, **settings))


def listed(reasons):
    return {reason: rows.tolist() for reason, rows in reasons.items()}


def test_levels_come_from_the_rows_used_and_every_other_row_has_its_reason():
    found = design("area", " REGION", "built")
    assert found.names == ("area", "region: north", "region: west", "built")
    assert found.X.tolist() == [[50, 0, 1, 1], [70, 0, 0, 10], [0, 0, 1, 40], [120, 1, 0, 50]]
    assert (found.y.tolist(), found.rows.tolist()) == ([100, 150, 40, 260], [2, 3, 6, 7])
    assert [(t.kind, t.baseline) for t in found.terms[1:]] == [("indicator", "east")] * 2 + [("date", None)]
    assert listed(found.left_out) == {"a total or an average": [8], "“price” is empty": [5], "“area” is “?”": [4]}
    assert found.notes[1].text == "Left out 1 of 7 rows, where “area” is “?”: row 4."
    assert found.X.flags.f_contiguous and not found.X.flags.writeable


def test_without_an_intercept_the_first_text_column_keeps_every_level():
    names = design("garden", "region", intercept=False).names
    assert names == ("garden: no", "garden: yes", "region: north", "region: south", "region: west")


def test_logs_products_and_powers():
    found = design("area", "garden", degree=3, logs=("area", "price"), products=(("area", "garden"),) * 2)
    assert found.export_names == ("log(area)", "log(area)²", "log(area)³", "garden: yes", "log(area) × garden: yes")
    assert (found.degrees, found.target, found.response.export_name) == ((3, 1, 1), "ln(price)", "log(price)")
    np.testing.assert_allclose(np.exp(found.X[:, [0, 2]]), [[50, 1], [70, 70], [120, 120]])
    np.testing.assert_allclose(np.exp(found.y), [100, 150, 260])
    assert "no logarithm: row 6" in found.notes[-1].text


def test_a_two_valued_number_has_no_powers_and_names_stay_unique():
    table = from_arrays(["x", "x²", "y"], [[1, 2, 3, 4], [5, 7, 5, 7], [1, 3, 2, 5]])
    assert design("x", "x²", table=table, target="y", degree=2).names == ("x", "x²", "x² (2)")


def test_yes_and_no_are_a_target():
    assert design("built", target="garden").y.tolist() == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("features", "settings", "cause"),
    [
        ((), {}, "no feature"),
        (("price",), {}, "is the target"),
        (("area",), {"products": (("area", "price"),)}, "is the target"),
        (("area",), {"target": "region"}, "“region” holds text"),
        (("size",), {}, "no column “size”.*“area”"),
        (("region",), {"logs": ("region",)}, "no logarithm"),
        (("x",), {"table": read_bytes(b"x,price\n4,1\n4,2\n5,\n")}, "“x” never varies"),
        (("x",), {"table": read_bytes(b"x,price\n4,1\n,2\n")}, "only 1 of 2.*“x” is empty"),
    ],
)
def test_a_model_that_cannot_be_built_is_refused_with_its_cause(features, settings, cause):
    with pytest.raises(Refusal, match=cause):
        design(*features, **settings)


def test_a_model_past_a_limit_is_refused(monkeypatch):
    table = read_bytes(("name,price\n" + "".join(f"n{i},{i}\n" for i in range(100_000))).encode())
    with pytest.raises(Refusal, match="“name” has 100,000 levels"):
        design("name", table=table)
    monkeypatch.setattr(limits, "CELLS", 10)
    with pytest.raises(Refusal, match="limit of 10 cells"):
        design("area", "region")


def test_another_table_is_encoded_with_the_same_columns():
    other = read_bytes(b"Region,AREA\n West ,10\nmars,20\nnorth,\nEAST,40\n")
    X, problems = design("area", "region").encode(other)
    np.testing.assert_array_equal(X, [[10, 0, 1], [nan] * 3, [nan] * 3, [40, 0, 0]])
    assert listed(problems) == {"“AREA” is empty": [4], "“Region” is “mars”, a level that the fit has not seen": [3]}
    with pytest.raises(Refusal, match="no column “built”"):
        design("built").encode(other)


def test_its_own_table_is_encoded_where_the_target_is_blank_but_not_in_a_row_of_totals():
    np.testing.assert_array_equal(design("area").encode(HOUSES)[0][:, 0], [50, 70, nan, 90, 0, 120, nan])


def test_levels_that_read_as_numbers_in_another_file_still_match():
    table = read_bytes(b"floor,price\n1,5\nbasement,3\nroof,9\n")
    X, problems = design("floor", table=table).encode(read_bytes(b"floor,x\n1,0\n1,1\n"))
    assert (X.tolist(), problems) == ([[0, 0], [0, 0]], {})


def test_edits_change_add_and_drop_rows_and_leave_the_original_alone():
    cells = ((4, "area", "1,080.5"), (2, "Area", 55.0), (3, "area", "big"), (2, "region", "centre"))
    edited = apply_edits(HOUSES, Edits((*cells, (3, "region", "WEST"), (2, "built", "5 Jan 1970")), dropped=(6,)))
    np.testing.assert_array_equal(edited.column("area").values[:3], [55, nan, 1080.5])
    assert edited.frame["region"].tolist()[:3] == ["centre", "west", "south"]
    assert edited.frame["built"][2] == pd.Timestamp("1970-01-05")
    assert sorted(edited.left_out) == [6, 8]
    assert [note.rows for note in edited.notes if note.kind == "edit"] == [(3,)]
    assert edited.column("price") is HOUSES.column("price")
    assert HOUSES.column("area").values[0] == 50


def test_an_edit_to_a_new_row_adds_it_and_one_to_an_unknown_column_is_told():
    edited = apply_edits(HOUSES, Edits(((20, "area", 1.0), (20, "price", "2"), (2, "area", ""), (21, "nope", 1.0))))
    assert design("area", table=edited).rows.tolist() == [3, 6, 7, 20]
    assert "“nope”" in edited.notes[-1].text


def test_a_typed_cell_is_read_as_its_column_is():
    table = read_bytes(b"w;d\n1,5 kg;13/01/1970\n2 kg;14/01/1970\n3 kg;15/01/1970\n")
    edited = apply_edits(table, Edits(((2, "w", "1.000"), (3, "w", "2.5"), (4, "w", "300 g"), (2, "d", "02/01/1970"))))
    np.testing.assert_array_equal(edited.column("w").values, [1000, 2.5, nan])
    assert edited.column("d").values[0] == 1


def test_generated_numbers_are_not_copied():
    X = np.arange(6.0).reshape(3, 2)
    table = from_arrays(["a", "b"], X.T)
    assert np.shares_memory(table.column("b").values, X) and X.flags.writeable
    assert table.frame.to_dict("index")[3] == {"a": 4, "b": 5}


def test_an_exact_name_comes_before_one_that_differs_in_case():
    table = from_arrays(["X", "x"], [[1], [2]])
    assert [table.column(name).values[0] for name in ("X", "x", " x ")] == [1, 2, 2]


def test_identifiers_and_constants_are_not_usable():
    table = read_bytes(b",customerID,name,x,k,paid\n0,17,Al,1,5,3\n1,4,Bo,2,5,9\n2,8,Cy,3,5,4\n")
    assert usable(table) == ("x", "paid")
    assert usable(read_bytes(b"1,2\n2,5\n3,6\n")) == ("Column 1", "Column 2")


def test_the_guess_is_the_outcome_and_the_closest_column_that_keeps_most_rows():
    table = read_bytes(b"price,sparse,noise,size\n1,1,5,1.2\n2,2,1,1.9\n3,,6,3.3\n4,,2,3.8\n5,,4,5.1\n")
    assert (guess_target(table), guess_feature(table, "price")) == ("price", "size")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"a,b\nu,v\nw,z\n", "no numeric column"),
        (b"x,y\n1,2\n", "only one row"),
        (b"dose,y\n4,1\n4,2\n", "“dose” never varies"),
        (b"dose,y\n,1\n,2\n", "“dose” is empty"),
        (b"y\n1\n2\n", "only column"),
    ],
)
def test_a_table_with_nothing_to_fit_is_refused(text, cause):
    table = read_bytes(text)
    with pytest.raises(Refusal, match=cause):
        guess_feature(table, guess_target(table))


def test_all_features_skips_what_cannot_be_fitted_and_names_what_costs_rows():
    rows = [f"{i % 7},c{i // 2},{i if i % 3 else ''},{i if i < 2 else ''},{i * i}" for i in range(300)]
    names, notes = all_features(read_bytes("\n".join(["x,code,gappy,rare,y", *rows]).encode()), "y")
    assert names == ("x", "gappy")
    assert [note.text for note in notes[:2]] == [
        "Skipped “code”, with too many levels.",
        "Skipped “rare”, with too few values.",
    ]
    assert "100 of 300" in notes[2].text and notes[2].remedies[0].changes == {"features": ("x",)}
