def test_the_penalty_menu_shows_each_lambda_only_while_it_applies(open_app):
    app = open_app(weights=[1, 2, 0])
    session = app.session_state["visitor"].session

    def choose(option):
        assert not next(box for box in app.sidebar.selectbox if box.label == "Penalty").select(option).run().exception
        model, boxes = session.recipe.model, [box.label for box in app.sidebar.text_input if "λ" in box.label]
        assert any("λ" in switch.label for switch in app.sidebar.toggle) == bool(boxes)
        assert boxes == [label for label, on in [("Ridge λ", model.ridge), ("Lasso λ", model.lasso)] if on]
        return boxes

    assert choose("Lasso") == ["Lasso λ"]
    assert (session.analysis().problem.exact.coef != 0).tolist() == [True, True, False]
    next(box for box in app.sidebar.text_input if box.label == "Lasso λ").set_value("0.123").run()
    assert choose("Both") == ["Ridge λ", "Lasso λ"] and session.recipe.model.lasso == 0.123
    assert choose("Ridge") == ["Ridge λ"]
    assert choose("None") == []
