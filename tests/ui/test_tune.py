from linreg.analysis import File
from linreg.session.lessons import LessonText, checked_lesson, write_lesson
from linreg.session.session import Session


def texts(app):
    return " ".join(element.value for element in app.main.text)


def test_a_setting_that_does_not_suit_gets_a_sentence_and_is_not_offered(open_app):
    app = open_app("tune", tune="features")
    assert "only one feature" in texts(app) and app.main.get("bidi_component")
    (bar,) = app.main.segmented_control
    assert bar.options == ["Learning rate", "Degree", "Ridge λ", "Lasso λ", "Rows", "New noise"]
    bar.set_value("rows").run()
    assert app.query_params["tune"] in ("rows", ["rows"]) and "only one feature" not in texts(app)


def test_results_says_that_p_values_are_too_small_until_the_features_are_no_longer_the_chosen_ones(open_app):
    app = open_app("results", weights=[1, 2, 0], features=["x1", "x2"], chosen_from=["x1", "x2", "x3"])
    session = app.session_state["visitor"].session
    assert "p-values are too small" in texts(app)
    session.change(features=["x1"])
    assert "p-values are too small" in texts(app.run())
    session.use_all_columns()
    assert "p-values are too small" not in texts(app.run())


def test_a_lesson_opens_on_its_sweep(open_app):
    teacher = Session({"tune": "ridge"})
    lesson = checked_lesson(LessonText("Shrinking", page="tune"), teacher.recipe, teacher.pipeline)
    file = File("lesson.toml", write_lesson(lesson))
    app = open_app(upload=(file.name, file.raw))
    assert app.main.segmented_control[0].value == "ridge"
