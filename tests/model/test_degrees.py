import pytest
import statsmodels.formula.api as smf

from linreg.recipe import Recipe
from linreg.session.links import from_link, to_link
from tests.tables import houses, summary_of


@pytest.mark.parametrize(
    "settings",
    [{"degrees": [("age", 3)]}, {"degree": 3, "degrees": [("area", 1)]}, {"degrees": [("age", 2), (" AGE", 3)]}],
)
def test_a_columns_own_degree_overrules_the_default_for_that_column_alone(settings):
    summary = summary_of(houses(), features=["area", "age"], **settings)
    theirs = smf.ols("price ~ area + age + I(age**2) + I(age**3)", houses()).fit()
    assert summary.analysis.design.names == ("area", "age", "age²", "age³")
    assert summary.outcome.coef == pytest.approx(theirs.params.to_numpy()[1:])


def test_a_link_carries_it_unless_the_table_is_an_upload():
    recipe = Recipe().change(degree=2, degrees=[("x", 3)])
    assert from_link(to_link(recipe)) == (recipe, ())
    assert set(to_link(recipe.change(source="file"))) == {"v", "source", "degree"}
