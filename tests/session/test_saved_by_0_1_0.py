"""Links and lesson files that linreg 0.1.0 wrote, beside what 0.1.0 made of them. Never write these again."""

import json
from pathlib import Path
from urllib.parse import parse_qsl

import msgspec
import numpy as np
import pytest

from linreg.analysis import File, races
from linreg.session.session import Session

FOLDER = Path(__file__).parent / "saved_by_0.1.0"
DEFAULTS, CASES = json.loads((FOLDER / "opened.json").read_text(encoding="utf-8")).values()


def opened(name):
    if "link" in CASES[name]:
        return Session(dict(parse_qsl(CASES[name]["link"])))
    session = Session()
    session.open_file(File(name, (FOLDER / name).read_bytes()))
    return session


def line(fit):
    return [*fit.coef, fit.intercept]


def same(numbers):
    return pytest.approx(np.array(numbers), rel=1e-9, abs=1e-12)


def test_between_them_they_change_every_setting_and_no_file_is_left_unopened():
    assert {name for case in CASES.values() for name in case["settings"]} == set(DEFAULTS)
    assert {path.name for path in FOLDER.glob("*.toml")} == {name for name in CASES if "link" not in CASES[name]}


@pytest.mark.parametrize("name", CASES)
def test_it_opens_with_every_setting_and_word(name):
    session, then = opened(name), CASES[name]
    wanted = DEFAULTS | then["settings"]
    if wanted["source"] == "file" and wanted["target"] is None:  # the guess of that day is written down
        wanted |= {"target": then["target"], "features": then["terms"]}
    now = json.loads(msgspec.json.encode({setting: session.recipe.get(setting) for setting in wanted}))
    assert (now, session.notices) == (wanted, ())
    if "words" in then:
        assert vars(session.work.lesson) == then["words"]


@pytest.mark.parametrize("name", CASES)
def test_it_gives_the_same_numbers(name):
    session, then = opened(name), CASES[name]
    summary = session.pipeline.summary(session.recipe)
    analysis, outcome = summary.analysis, summary.outcome
    assert [term.export_name for term in analysis.design.terms] == then["terms"]
    assert (analysis.design.target, analysis.problem.row_count) == (then["target"], then["rows"])
    assert line(analysis.problem.exact) == same(then["exact"])
    assert line(outcome) == same(then["end"])
    assert (outcome.run and outcome.run.steps) == then.get("steps")
    given = [place for place, error in enumerate(then["std_errors"]) if error is not None]  # more have one now
    assert summary.stats.std_errors[given] == same([then["std_errors"][place] for place in given])
    if "race" in then:
        ends = [line(session.pipeline.fit(analysis, method)) for method in races.runners(session.recipe, analysis)]
        assert np.array(ends) == same(then["race"])


@pytest.mark.parametrize("name", sorted(name for name in CASES if name[0].isdigit()))
def test_a_link_to_a_built_in_lesson_still_opens_that_lesson(name):
    assert opened(f"lesson {int(name[:2])}").work.lesson.title == CASES[name]["words"]["title"]
