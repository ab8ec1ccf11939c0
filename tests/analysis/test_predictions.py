import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from linreg import Refusal
from linreg.analysis import predictions
from linreg.wording.predictions import in_words
from tests.tables import file_of, houses, summary_of

NEW = pd.DataFrame({"town": ["York", "Bath", "Hull"], "age": [10, 30, 25], "area": [80.0, 60.5, 100.0]})
LIMITS = ["mean", "mean_ci_lower", "mean_ci_upper", "obs_ci_lower", "obs_ci_upper"]


def numbers(found):
    return np.column_stack([column.values for column in found.added[:5]])


@pytest.mark.parametrize(
    ("formula", "settings", "back"),
    [
        ("price ~ area + age + town", {}, np.asarray),
        ("price ~ area + I(area**2) + age + I(age**2) + town", {"degree": 2}, np.asarray),
        (
            "np.log(price) ~ np.log(area) + age * town",
            {"logs": ["price", "area"], "products": [("age", "town")]},
            np.exp,
        ),
    ],
)
def test_predictions_for_a_second_file_agree_with_statsmodels(formula, settings, back):
    expected = smf.ols(formula, houses()).fit().get_prediction(NEW).summary_frame(0.1)[LIMITS].to_numpy()
    found = predictions.for_file(summary_of(houses(), confidence=0.9, **settings), file_of(NEW))
    assert numbers(found) == pytest.approx(back(expected), rel=1e-8)
    assert not found.notes


def test_rows_without_a_target_are_predicted_from_the_others():
    table = houses()
    table.loc[[3, 10], "price"] = np.nan
    found = predictions.for_blank_targets(summary_of(table))
    assert found.given.rows.tolist() == [5, 12]
    expected = smf.ols("price ~ area + age + town", table).fit().predict(table.loc[[3, 10]])
    assert found.value.values == pytest.approx(expected.to_numpy())
    assert predictions.for_blank_targets(summary_of(houses())) is None


def test_extrapolation_is_flagged_and_an_unseen_level_is_named():
    rows = "area,age,town\n80,20,York\n900,20,York\n80,20,Leeds\n,20,Bath\n"
    found = predictions.for_file(summary_of(houses()), file_of(rows))
    remarks = found.table.frame["Remark"].tolist()
    assert pd.isna(remarks[0]) and "“area” is outside" in remarks[1] and "“Leeds”" in remarks[2]
    assert "“area” is empty" in remarks[3]
    assert np.isnan(found.value.values).tolist() == [False, False, True, True]
    assert {note.rows for note in found.notes} == {(3,), (4,), (5,)}


def test_a_second_file_takes_the_first_ones_order_of_day_and_month():
    for first, second in (("{}/01/2020", "02/03/2020"), ("01/{}/2020", "03/02/2020")):
        table = pd.DataFrame({"on": [first.format(day) for day in (11, 21, 31)], "day": [11, 21, 31]})
        found = predictions.for_file(summary_of(table), file_of(f"on\n{second}\n"))
        assert found.value.values == pytest.approx([31 + 29 + 2])


def test_a_second_file_without_a_feature_is_refused_by_name():
    with pytest.raises(Refusal, match=r"“new\.csv”.*no column “age”"):
        predictions.for_file(summary_of(houses()), file_of(NEW.drop(columns="age"), "new.csv"))


def test_typed_values_give_what_a_file_of_them_would():
    summary = summary_of(houses())
    found = predictions.for_typed(summary, {"area": "60,5", "age": "30", "town": "Bath"})
    expected = smf.ols("price ~ area + age + town", houses()).fit().get_prediction(NEW[1:2]).summary_frame()
    assert numbers(found) == pytest.approx(expected[LIMITS].to_numpy())


@pytest.mark.parametrize(
    ("text", "cause"), [("", "Type a value"), ("big", "not a number"), ("inf", "not a number"), ("-3", "no logarithm")]
)
def test_a_typed_value_that_cannot_be_used_is_refused(text, cause):
    summary = summary_of(houses(), features=["area"], logs=["area"])
    with pytest.raises(Refusal, match=cause):
        in_words(summary, predictions.for_typed(summary, {"area": text}))
