from linreg.session.links import to_link
from linreg.session.points import placed
from tests.tables import file_of, houses


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def test_a_filter_is_set_on_the_data_page_and_cleared_by_its_tag(open_app):
    table = houses()
    app = open_app("data", upload=("houses.csv", file_of(table).raw))
    session = app.session_state["visitor"].session
    labelled(app.multiselect, "Keep these values").select("York").run()
    labelled(app.selectbox, "Filter by").select("age").run()
    labelled(app.text_input, "To").input("30").run()
    assert len(session.analysis().design.rows) == ((table.town == "York") & (table.age <= 30)).sum()
    assert not {"only", "between"} & {*to_link(session.recipe)}

    before = session.recipe
    labelled(app.text_input, "From").input("young").run()
    assert "young" in app.error[0].value and session.recipe == before
    added = session.pipeline.analyse(placed(before, session.analysis(), 0, 70.0, 250.0))
    assert added.design.rows[-1] == 82

    assert not app.sidebar.button(key="tag-filter-0").click().run().exception
    assert len(session.analysis().design.rows) == (table.age <= 30).sum()


def test_the_baseline_is_chosen_under_the_coefficients(open_app):
    app = open_app("results", source="sample", sample="tips", target="tip", features=["day"])
    labelled(app.selectbox, "Compare the levels").select("Sun").run()
    session = app.session_state["visitor"].session
    assert session.analysis().design.names == ("day: Fri", "day: Sat", "day: Thur")
    labelled(app.selectbox, "Compare the levels").select("Fri").run()
    assert session.recipe.model.baseline == ()
