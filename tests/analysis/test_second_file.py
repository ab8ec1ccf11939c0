"""A second file is read as the first is, unless it is plainly written another way."""

import numpy as np
import pytest

from linreg import Refusal
from linreg.analysis import File, Pipeline, predictions
from linreg.recipe import Recipe
from linreg.wording.predictions import typical
from tests.tables import file_of, summary_of

nan = np.nan
KM = "x;y\n30.232;30.232,00\n80.000;80.000,00\n950;950,00\n"
AREA = "x;y\n50,5;50,5\n70;70\n91,25;91,25\n"
POINTS = "x,y\n50.5,50.5\n70,70\n1200.25,1200.25\n"
KG = "x,y\n50 kg,50\n70 kg,70\n90 kg,90\n"
UNIT_ROW = "x,y\n(kg),(kg)\n50,50\n70,70\n90,90\n"
CODED = "x,y\n50,50\n-999,3\n70,70\n-999,4\n90,90\n"
PERCENT = "x,y\n5%,0.05\n12%,0.12\n61%,0.61\n"


def predicted(first, second, recipe=None, **settings):
    """The first file's y equals its x, so each prediction is the value that was read."""
    summary = summary_of(first, target="y", features=["x"], **settings)
    return predictions.for_file(summary, file_of(second), (recipe or Recipe()).second_reading.reading)


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        (KM, "x\n80.250\n45.000\n", [80_250, 45_000]),
        (KM, "car;x\nA;80.250\n", [80_250]),
        (KM, "car,x\nA,80.250\nB,45000.5\n", [80.25, 45_000.5]),
        (KM, "x,load\n80.250,1.5\n", [80.25]),
        (AREA, "x\n55,5\n60,25\n", [55.5, 60.25]),
        (AREA, "x\n55,5\n", [55.5]),
        (AREA, '"x"\n1.055,5\n', [1055.5]),
        (AREA, "x\n1 055,5\n2 000,5\n", [1055.5, 2000.5]),
        (AREA, "x\n55.5\n", [55.5]),
        (POINTS, "x\n1,200\n2,500\n", [1200, 2500]),
        (POINTS, "x;z\n55,5;1\n", [55.5]),
        (KG, "x\n60 kg\n65\n", [60, 65]),
        (KG, "x\n154 lb\n160 lb\n", [nan, nan]),
        (UNIT_ROW, "x\n60 kg\n154 lb\n", [60, nan]),
        (UNIT_ROW, "x,z\n(lb),(m)\n154,1\n", [nan]),
        (PERCENT, "x\n20%\n30\n", [0.2, nan]),
        (CODED, "x\n60\n-999\n", [60, nan]),
        ("x,y\n950K,950000\n1.2M,1200000\n", "x\n400K\n", [400_000]),
        (POINTS, "car,x\nA,60\nB,1,200\nC,70\nD,80\n", [60, nan, 70, 80]),
        (POINTS, "car,x\nA,60\nB,70\nTotal,130\n", [60, 70, nan]),
    ],
)
def test_its_cells_are_read_as_the_first_files_or_get_no_prediction(first, second, values):
    found = predicted(first, second)
    np.testing.assert_allclose(found.value.values, values, rtol=1e-9)
    refused = found.given.rows[np.isnan(values)].tolist()
    assert [row for note in found.notes if note.kind == "no-prediction" for row in note.rows] == refused


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        (KM, "x,load\n80.250,1.5\n", [80_250]),
        (KG, "x\n154 lb\n", [154]),
        (POINTS, "car,x\nA,60\nB,70\nTotal,130\n", [60, 70, 130]),
    ],
)
def test_a_remedy_overrules_a_guess_about_the_second_file_only(first, second, values):
    recipe = Recipe().change(**predicted(first, second).notes[0].remedies[0].changes)
    assert recipe.reading == Recipe().reading
    np.testing.assert_allclose(predicted(first, second, recipe).value.values, values)


def test_its_settings_come_before_the_first_files_way():
    assert predicted(KM, "x\n80.250\n", Recipe().change(second_decimal="point")).value.values == pytest.approx(80.25)
    assert predicted(CODED, "x\n-999\n", Recipe().change(second_keep_codes=["x"])).value.values == pytest.approx(-999)
    with pytest.raises(Refusal) as refusal:
        predicted(KM, "x\n1\n", Recipe().change(second_header_row=9))
    assert refusal.value.remedies[0].changes == {"second_header_row": None}


def test_marks_and_codes_that_the_user_named_for_the_first_file_hold_too():
    assert np.isnan(predicted(POINTS, "x\n0.0\n5\n", missing_in=[("x", "0")]).value.values).tolist() == [True, False]
    coded = "x,y\n50,50\n-999,-999\n70,70\n-999,-999\n90,90\n"
    found = predicted(coded, "x\n-999\n1\n2\n-999\n3\n", keep_codes=["x", "y"])
    assert found.value.values == pytest.approx([-999, 1, 2, -999, 3])


def test_it_takes_the_encoding_that_was_named_for_the_first():
    first, second = (File("t.csv", text.encode("cp1251")) for text in ("вес,y\n1,2\n2,4\n3,6\n", "вес\n5\n"))
    summary = Pipeline(first).summary(Recipe().change(source="file", encoding="cp1251", method="exact"))
    assert predictions.for_file(summary, second).value.values == pytest.approx(10)


@pytest.mark.parametrize(("first", "text", "value"), [(KM, "45.000", 45_000), (PERCENT, "10%", 0.1), (KG, "60kg", 60)])
def test_a_typed_value_is_read_as_its_column_is(first, text, value):
    summary = summary_of(first, target="y", features=["x"])
    assert predictions.for_typed(summary, {"x": text}).value.values == pytest.approx(value)


@pytest.mark.parametrize(
    ("first", "value"), [(KM, 30_232), (AREA, 70), (PERCENT, 0.12), ("x,y\n1,1\n1.234,1.234\n2,2\n", 1.234)]
)
def test_the_value_that_a_box_starts_with_reads_as_the_median(first, value):
    summary = summary_of(first, target="y", features=["x"])
    assert predictions.for_typed(summary, typical(summary.analysis)).value.values == pytest.approx(value)
