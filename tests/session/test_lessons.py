"""Each lesson is opened as the app opens it, and the claims of its text and its answer are checked."""

import random

import numpy as np
import pytest
from scipy import optimize, stats

from linreg.analysis import File, predictions, races, sweeps
from linreg.notes import Refusal
from linreg.recipe import Method, Recipe
from linreg.session.lessons import HEADINGS, Lesson, LessonText, built_in, checked_lesson, read_lesson, write_lesson
from linreg.session.session import Session
from linreg.wording.cautions import model_notes
from linreg.wording.closed_form_latex import closed_form
from linreg.wording.verdicts import verdict


def lesson(number, **changes):
    session = Session()
    session.open_lesson(built_in()[number - 1])
    assert not session.notices
    session.change(**changes)
    return session


def run(number, **changes):
    session = lesson(number, **changes)
    return session.pipeline.fit(session.analysis(), session.recipe.method)


def test_each_is_under_one_heading_and_has_words_a_formula_and_a_question():
    assert [number for numbers in HEADINGS.values() for number in numbers] == [*range(1, len(built_in()) + 1)]
    assert all(all(vars(each.words).values()) for each in built_in())


def test_1_no_line_beats_the_best_which_passes_through_the_means():
    best, design = run(1, method="exact"), lesson(1).analysis().design
    assert run(1).method.method == "hand"
    assert best.coef[0] * design.X.mean() + best.intercept == pytest.approx(design.y.mean())
    for tilt, lift in [(0.01, 0), (-0.01, 0), (0, 0.01), (0, -0.01)]:
        mine = run(1, start=[best.coef[0] + tilt], start_intercept=best.intercept + lift)
        assert mine.run.history.loss[0] > best.analysis.problem.exact.loss


def test_2_every_start_ends_on_the_likeliest_line():
    design = lesson(2).analysis().design
    likeliest = optimize.minimize(
        lambda line: -stats.norm.logpdf(design.y, line[0] * design.X[:, 0] + line[1], 0.3).sum(), [0, 0]
    ).x
    for outcome in (run(2), run(2, start=[9], start_intercept=-30)):
        assert [*outcome.coef, outcome.intercept] == pytest.approx(likeliest, abs=1e-4)


def test_3_the_column_of_ones_gives_the_intercept_and_the_count():
    outcome = run(3)
    X = np.column_stack([np.ones(50), outcome.analysis.design.X])
    assert np.linalg.solve(X.T @ X, X.T @ outcome.analysis.design.y) == pytest.approx(
        [outcome.intercept, *outcome.coef]
    )
    assert rf"\begin{{bmatrix}}50&{X[:, 1].sum():.4g}&{X[:, 2].sum():.4g}" in closed_form(outcome.analysis)[0]


def test_4_the_rate_swings_in_lands_at_once_or_flies_off():
    swinging = run(4)
    gaps = swinging.run.history.coef[:10, 0] - swinging.analysis.problem.exact.coef[0]
    assert gaps[1:] / gaps[:-1] == pytest.approx(-0.8)
    assert swinging.status == "converged" and swinging.run.verdict.limit == pytest.approx(2)
    assert run(4, rate=1).run.steps == 1
    assert run(4, rate=2.2).status == "diverged"


def test_5_the_loss_looks_flat_while_the_slope_is_a_quarter_off():
    outcome = run(5)
    loss = outcome.run.history.loss
    assert loss[50] - loss[100] < 1e-4 * loss[0]
    assert (round(outcome.coef[0], 2), round(outcome.analysis.problem.exact.coef[0], 2)) == (0.99, 0.79)
    assert outcome.status == "unfinished"


def test_6_raw_diverges_or_crawls_and_standardised_arrives():
    assert run(6).status == "diverged"
    assert run(6).run.verdict.limit == pytest.approx(1.5e-8, rel=0.01)
    assert run(6, rate=1.4e-8, steps=1000).run.verdict.steps_needed > 10**7
    assert run(6, scale=True).status == "converged" and run(6, scale=True).run.steps < 200


def test_7_sampled_runs_lead_by_rows_and_only_batch_descent_arrives():
    session = lesson(7)
    analysis, least = session.analysis(), session.analysis().problem.exact.loss
    batch, *sampled = (session.pipeline.fit(analysis, each).run for each in races.runners(session.recipe, analysis))
    assert batch.history.loss[1] > 0.75 * batch.history.loss[0] and batch.status == "converged"
    for each in sampled:
        assert each.history.loss[min(2000 // each.batch_size, each.steps)] < 1.05 * least
        assert each.status == "settled"


def test_8_copies_keep_their_starting_gap_until_ridge_is_added():
    assert run(8).coef == pytest.approx([2.5, -0.5], abs=0.05)
    (remedy,) = (each for each in model_notes(run(8).analysis)[0].remedies if each.label == "Add ridge")
    first, second = run(8, **remedy.changes).coef
    assert first == pytest.approx(second, abs=1e-4) and first == pytest.approx(1, abs=0.05)


def test_9_a_high_degree_fits_better_and_predicts_worse():
    def losses(outcome):
        X, y, _ = outcome.analysis.training.held_out
        return outcome.run.history.loss[-1], np.mean((outcome.run.predict(X) - y) ** 2)

    (curve_fit, curve_held), (line_fit, line_held) = losses(run(9)), losses(run(9, degree=1))
    assert curve_fit < line_fit and curve_held > 10 * line_held


def test_9_the_verdict_says_that_it_overfits_and_offers_to_stop_at_the_least_held_out_loss():
    outcome = run(9)
    held = outcome.analysis.training.held_out
    losses = [np.mean((run(9, steps=step).run.predict(held[0]) - held[1]) ** 2) / 2 for step in range(12)]
    note, best = verdict(outcome), int(np.argmin(losses))
    assert note.kind == "overfitted" and f"least at step {best} ({losses[best]:.3g})" in note.text
    stopped = verdict(run(9, **note.remedies[0].changes))
    assert (stopped.kind, stopped.remedies) == ("stopped-early", ()) and f"is {losses[best]:.3g} here" in stopped.text


def test_10_one_outlier_pulls_the_line_and_all_four_sets_share_it():
    without = run(10, dropped=[3])
    assert round(without.coef[0], 2) == 0.35 and without.r_squared > 0.999
    for number in "1234":
        outcome = run(10, sample=f"anscombe-{number}")
        assert np.round([outcome.coef[0], outcome.intercept, outcome.r_squared], 2).tolist() == [0.5, 3.0, 0.67]


def sweep(number, **changes):
    session = lesson(number, **changes)
    return sweeps.sweep_of(session.pipeline, session.recipe, session.recipe.get("tune"))


def test_11_the_error_on_unseen_rows_is_least_at_degree_two_and_ends_a_hundredfold():
    found = sweep(11)
    assert (found.values[found.best], found.values[-1]) == (2, 15) and (np.diff(found.training) < 0).all()
    assert 100 < found.unseen[-1] / found.unseen[found.best] < 300


def test_12_more_rows_cure_the_flexible_model_and_not_the_stiff_one():
    flexible, stiff = sweep(12), sweep(12, degree=1)
    assert flexible.unseen[0] > 10
    assert [flexible.unseen[-1], flexible.training[-1]] == pytest.approx([0.4, 0.4], abs=0.03)
    assert [stiff.unseen[-1], stiff.training[-1]] == pytest.approx([0.8, 0.8], abs=0.03)


def test_13_a_line_is_biased_degree_ten_varies_and_degree_two_does_best():
    line, parabola, wild = (sweep(13, degree=degree) for degree in (1, 2, 10))
    assert line.squared_bias[-1] > 20 * line.variance[-1]
    assert wild.squared_bias[-1] < 0.01 * line.squared_bias[-1] and wild.variance[-1] > 5 * line.variance[-1]
    errors = [each.squared_bias[-1] + each.variance[-1] for each in (line, parabola, wild)]
    assert np.argmin(errors) == 1


def test_14_the_lasso_drops_the_useless_features_first_and_ridge_drops_none():
    lasso, ridge = sweep(14), sweep(14, tune="ridge")
    kept = [np.flatnonzero(run(14, method="exact", **changes).coef).tolist() for changes in lasso.changes]
    assert [0, 1, 2] in kept and kept[lasso.best][:3] == [0, 1, 2] and len(kept[lasso.best]) < 3 + 9 / 2
    assert run(14, method="exact", **ridge.changes[-1]).coef.all()
    assert lasso.unseen[lasso.best] < 0.9 * ridge.unseen[ridge.best]


def test_15_the_held_out_loss_is_least_early_and_ends_five_times_as_high():
    outcome = run(15)
    held = outcome.held_out
    assert (np.diff(outcome.run.history.loss) < 0).all() and held.best_step < 100
    assert held.loss[-1] / held.loss.min() == pytest.approx(5, abs=0.5) and held.loss[-1] > held.loss[-2]
    assert verdict(outcome).remedies[0].changes == {"steps": held.best_step}


def test_16_the_slope_turns_over_within_the_species():
    pooled, within = run(16), run(16, features=["sepal length", "species"])
    assert (round(pooled.coef[0], 2), round(within.coef[0], 2)) == (-0.06, 0.35)


def test_17_the_lowest_standard_reads_back_three_times_too_high_without_weights():
    def read(**changes):
        session = lesson(17, **changes)
        summary = session.pipeline.summary(session.recipe)
        return round(predictions.for_typed_target(summary, {"peak area": "64"}).value.values[0], 1)

    plain = run(17)
    assert (round(plain.r_squared, 3), round(plain.intercept)) == (0.997, -115)
    assert plain.analysis.design.y[:2].mean() == pytest.approx(64, abs=0.5)
    assert (read(), read(weight="concentration", weight_power=-2)) == (3.2, 1.0)


def saved_lesson():
    teacher = Session()
    teacher.open_file(File("class.csv", "größe;w\n1,5;3\n2,5;5\n4;9\n5;9\n".encode("cp1252")))
    teacher.change(encoding="cp1252", target="w", features=["größe"])
    teacher.change(cells=[(3, "w", 6.0)], dropped=[5], race=[Method(rate=0.3), Method("sgd")], ridge=0.1)
    words = LessonText("'''", 'a\n\n"b" \\', "x^2", "Why ![](x)?", "", "compare")
    return teacher, words, write_lesson(Lesson(words, teacher.recipe, teacher.pipeline.file))


def test_a_saved_lesson_opens_whole_under_any_name():
    teacher, words, saved = saved_lesson()
    student = Session()
    student.open_file(File("handout.txt", saved))
    assert (student.recipe, student.work.lesson, student.notices) == (teacher.recipe, words, ())
    student.close_lesson()
    assert student.analysis().design.y.tolist() == [3, 6, 9]


def test_a_lesson_on_generated_data_carries_nothing_of_an_earlier_upload():
    teacher, words, _ = saved_lesson()
    teacher.change(source="generate")
    saved = write_lesson(Lesson(words, teacher.recipe, teacher.pipeline.file))
    assert b"class.csv" not in saved and b"cp1252" not in saved and b"base64" not in saved


def test_a_file_of_version_one_keeps_opening():
    stored = b"""linreg_lesson = 1
question = "Why?"
[settings]
source = "file"
ridge = 2.0
[file]
name = "a.csv"
zlib_base64 = 'eAGr0KnkMtQx5jLSMeUy1rHkAgAdzAMB'
"""
    opened = read_lesson(File("a.toml", stored))
    assert (opened.file.raw, opened.recipe.model.ridge) == (b"x,y\n1,3\n2,5\n3,9\n", 2.0)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"linreg_lesson = 2\ntitle = 5", "newer"),
        (b"[project]\nname = 'x'", "not a lesson"),
        (b"linreg_lesson = 1\ntitle = ", "broken"),
        (b"linreg_lesson = 1\npage = 'elsewhere'", "broken"),
        (b"linreg_lesson = 1\n[settings]\nsource = 'file'", "data is missing"),
        (b"linreg_lesson = 1\n[file]\nname = 'a'\nzlib_base64 = 'eAGr0Knk'", "cut short"),
        (b"\xff\xfe", "broken"),
    ],
)
def test_a_broken_or_newer_file_is_named_as_such(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_lesson(File("lesson.toml", content))


def test_fuzzed_lessons_open_or_leave_a_sentence(fuzz_rounds):
    chance, saved = random.Random(1), saved_lesson()[2]
    scraps = [b"[", b"]", b"=", b"\n", b"'", b'"', b"nan", b"1979-05-27", b"{a=1}", b"\xff", b"9" * 30, b"", b"-"]
    opened = 0
    for _ in range(200 * fuzz_rounds):
        cut = chance.randrange(len(saved))
        session = Session()
        session.open_file(File("a.toml", saved[:cut] + chance.choice(scraps) + saved[cut + chance.randrange(6) :]))
        assert session.work.lesson or session.notices[0].text.startswith("Could not open")
        opened += session.work.lesson is not None
    assert opened


def test_saving_writes_down_the_guessed_columns_and_refuses_a_lesson_with_no_fit():
    teacher = saved_lesson()[0]
    model = checked_lesson(teacher.draft, teacher.recipe, teacher.pipeline).recipe.model
    assert (model.target, model.features) == ("w", ("größe",))
    for session in (Session({"source": "file"}), Session({"start": "[1,2,3]"})):
        with pytest.raises(Refusal, match="not saved"):
            checked_lesson(session.draft, session.recipe, session.pipeline)


def test_text_wrapped_in_triple_quotes_is_joined_and_its_lists_keep_their_lines():
    source = 'linreg_lesson = 1\ntext = """\nIs it\n  so. Or\nso. Well?\n\nPick:\n- a\n2. b\nc) d\n"""'
    text = read_lesson(File("a.toml", source.encode())).words.text
    assert text == "Is it so. Or so. Well?\n\nPick:\n- a\n2. b\nc) d"


def test_every_line_typed_into_the_form_stays_a_line():
    words = LessonText(question="Which is it? " * 9 + "\nthe slope\nthe intercept")
    assert read_lesson(File("a.toml", write_lesson(Lesson(words, Recipe())))).words == words


def test_a_lesson_that_records_no_columns_opens_on_those_that_the_first_release_guessed():
    rng = np.random.default_rng(0)
    left, right = rng.uniform(1, 9, (2, 30)).round(1)
    rows = "".join(f"{a},{b},{a + b:.1f}\n" for a, b in zip(left, right, strict=True))
    file, session = File("parts.csv", f"left,right,both\n{rows}".encode()), Session()
    session.open_file(file)
    assert session.analysis().model.target == "right"
    session.open_file(File("old.toml", write_lesson(Lesson(LessonText(), Recipe().change(source="file"), file))))
    assert session.analysis().model.target == "both"
