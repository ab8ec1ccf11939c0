import pytest
import statsmodels.formula.api as smf

from linreg.session.links import to_link
from linreg.session.points import placed
from tests.analysis.test_weights import measured
from tests.tables import file_of


def test_weights_are_chosen_in_the_menu_kept_out_of_the_link_and_cleared_by_their_tag(open_app):
    table = measured()
    app = open_app(upload=("data.csv", file_of(table).raw))
    session = app.session_state["visitor"].session
    session.change(method="hand", start=[2.0])

    next(box for box in app.sidebar.selectbox if box.label == "Row weights").select("sd").run()
    slope = smf.wls("y ~ x", table, weights=table.sd**-2).fit().params["x"]
    assert session.analysis().problem.exact.coef == pytest.approx([slope])
    assert session.recipe.method.start == (2.0,) and "weight" not in to_link(session.recipe)

    assert "1/sd²" in app.sidebar.button(key="tag-weight").label.replace("\\", "")
    assert not app.sidebar.button(key="tag-weight").click().run().exception
    assert (session.recipe.model.weight, session.recipe.model.weight_power) == (None, 1)


def test_an_added_point_gets_the_median_weight(open_app):
    table = measured(41)
    session = open_app(upload=("data.csv", file_of(table).raw)).session_state["visitor"].session
    session.change(weight="sd", weight_power=-2)
    session.adopt(placed(session.recipe, session.analysis(), 0, 3.0, 20.0))
    assert session.analysis().design.weights[41:] == pytest.approx([table.sd.median() ** -2])
