import re

import numpy as np
import pytest

from linreg.analysis import races, repeats
from linreg.charts import fan
from linreg.notes import Refusal
from linreg.session.session import Session
from linreg.wording.races import labels, standings, verdicts, winner
from tests.solvers.runs.by_definition import finish


def session_with(**settings):
    session = Session()
    session.change(**settings)
    return session


def raced(session):
    analysis = session.analysis()
    race = races.runners(session.recipe, analysis)
    return list(races.outcomes_of(race, lambda method: session.pipeline.fit(analysis, method)))


def test_runs_of_equal_length_are_told_apart_by_when_they_finished():
    outcomes = raced(session_with(race=[{"rate": rate, "steps": 200} for rate in (0.3, 0.5, 1)]))
    slow, fast, at_once = (finish(each.run) for each in outcomes)
    assert slow > fast > at_once == 1
    table = standings(outcomes)[:3]
    assert [row["Steps to finish"] for row in table] == [str(slow), str(fast), "1"]
    assert [row["Rows to finish"] for row in table] == [f"{100 * slow:,}", f"{100 * fast:,}", "100"]
    assert winner(outcomes, by_rows=False).text == (
        f"Rate 1 won, finishing in 1 step, against {fast} steps for Rate 0.5: a higher rate takes longer steps."
    )


@pytest.mark.parametrize("by_rows", [False, True])
def test_batch_and_stochastic_runs_have_the_same_finish_line(by_rows):
    session = session_with(source="sample", sample="tips")
    session.use_all_columns()
    outcomes = raced(session)
    times = [finish(each.run) * (size if by_rows else 1) for each, size in zip(outcomes, (244, 1, 16), strict=True)]
    first, second = np.argsort(times)[:2]
    names, unit = labels(outcomes), "rows" if by_rows else "steps"
    won, lost = (f"{times[place]:,} {unit}" for place in (first, second))
    text = winner(outcomes, by_rows).text
    assert text.startswith(f"{names[first]} won, finishing in {won}, against {lost} for {names[second]}:")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"usual_race": "scaling"}, "Standardised won.*raw columns make a narrower valley"),
        ({"usual_race": "rates"}, "Rate 0.1 won.*never finished.*too small"),
        ({"race": [{}, {"rule": "momentum"}], "weights": [1, -2], "correlation": 0.98}, "Momentum won.*builds up"),
        ({"clock": "rows", "rows": 2000}, "Stochastic won.*reads 1 row rather than 16"),
        ({"race": [{}, {"method": "sgd"}]}, "Batch won.*1 random row jitter"),
        ({"race": [{}, {"rate": 1.95}]}, r"Rate 0.1 \(automatic\) won.*overshoots"),
        ({"race": [{}, {"start": [0.5], "start_intercept": 0.5}]}, r"\(2\) won.*easier start"),
        ({"race": [{"rate": 0.5}, {"rate": 1.5}]}, "Rate 0.5 and Rate 1.5 tied"),
        ({"race": [{"rate": 3}, {"rate": 4}]}, "No run reached the finish line.*above this data's limit"),
        ({"race": [{"steps": 3}, {"rate": 4}]}, "No run reached the finish line.*came nearest.*on its way"),
        ({"race": [{}]}, r"^Batch finished in \d+ steps.$"),
    ],
)
def test_one_sentence_says_who_won_and_why(settings, words):
    session = session_with(**settings)
    assert re.search(words, winner(raced(session), session.recipe.race.clock == "rows").text)


def test_each_automatic_rate_is_shown():
    outcomes = raced(session_with(usual_race="rules"))
    shown = [row["Rate"].split() for row in standings(outcomes)[:3]]
    assert [float(rate) for rate, _ in shown] == pytest.approx([each.run.learning_rate for each in outcomes], rel=0.05)


def test_the_buttons_of_a_refusal_and_of_a_verdict_change_their_own_run():
    session = session_with(race=[{"rate": 3}, {"start": [1, 2, 3]}])
    with pytest.raises(Refusal, match="Run 2: The start has 3 values") as refusal:
        raced(session)
    session.change(**refusal.value.remedies[0].changes)
    assert [each.status for each in raced(session)] == ["diverged", "converged"]
    session.change(**verdicts(raced(session))[0].remedies[0].changes)
    assert [each.status for each in raced(session)] == ["converged", "converged"]


def test_a_run_that_always_diverges_keeps_its_place_in_the_legends():
    session = session_with(race=[{}, {"rate": 3}])
    analysis, outcomes = session.analysis(), raced(session)
    found = repeats.with_new_seeds(analysis, [each.method for each in outcomes], lambda *_: None)
    by_name = dict(zip(labels(outcomes), found, strict=True))
    for chart in (fan.fan(analysis, by_name), fan.cloud(analysis, by_name)):
        assert "Rate 3 (20 diverged)" in [trace["name"] for trace in chart["data"] if len(trace["x"])]


@pytest.mark.parametrize(
    ("race", "names"),
    [
        ([{}, {"method": "sgd"}, {"rate": 5}], ["Batch", "Stochastic", "Batch, Rate 5"]),
        ([{}, {"rate": 5}], ["Rate 0.1 (automatic)", "Rate 5"]),
        ([{"rate": 1}, {"rate": 1, "decay": 5}], ["No decay", "Decay 5"]),
    ],
)
def test_an_automatic_rate_names_a_run_only_if_nothing_else_does(race, names):
    assert labels(raced(session_with(race=race))) == names
