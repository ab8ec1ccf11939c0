"""Random use of the whole app meets no exception, NaN or empty chart, and survives Undo and a reload."""

import json
import random
import re
from itertools import cycle
from typing import get_args

import pytest

from linreg.notes import Refusal
from linreg.recipe import TYPE_OF, Recipe, Tunable
from linreg.session.session import Session
from linreg.ui.frame import PAGES
from tests.awkward import TABLES
from tests.session.test_tab_copy import reloaded
from tests.tables import houses
from tests.ui.conftest import ROOT
from tests.ui.test_pages import scene_in, sent
from tests.ui.walker import UPLOADED, Walker, values

ORDINARY = {
    "houses": (houses(30).to_csv(index=False), {"features": ["area", "age", "town"]}),
    "groups": (houses(30, seed=1).to_csv(index=False), {"features": ["area", "town"]}),
    "standards": ("dose,signal\n1,2.1\n2,3.8\n4,8.3\n8,15.6\n16,33\n32,63\n,20\n3,\n", {"target": "signal"}),
}
TABS = ("Coefficients", "Quality", "Residuals", "Models", "Predict", "Save", "Code")
PARTS = {"tune": get_args(Tunable), "results": TABS}
PLACES = [(page, part) for page in PAGES for part in PARTS.get(page, [None])]


def test_the_walk_knows_every_setting_and_every_tab(open_app):
    known = values("a", "b", "1")
    assert {*known, *UPLOADED} == set(TYPE_OF)
    for name, options in known.items():
        assert all(Recipe().change(**{name: value}) != Recipe() for value in options), name
    assert tuple(tab.label for tab in open_app("results").main.tabs) == TABS


def draw(walker, page, part):
    app, trail = walker.app, str(walker.trail)
    if page == "results":
        app.session_state["results-tab"] = part
    app.switch_page(str(ROOT / "pages" / f"{page}.py")).run()
    assert not [each.stack_trace for each in app.exception], trail
    texts = [each.value for each in (*app.text, *app.markdown)] + [each.proto.body for each in app.main.get("html")]
    assert not re.search(r"(?<!“)\b(nan|inf)\b", " ".join(texts), re.IGNORECASE), trail
    for figure in sent(app, "figure"):
        assert any(trace.get("x") or trace.get("y") for trace in json.loads(figure)["data"]), trail
    if page in ("fit", "compare", "tune"):
        assert scene_in(app) or app.error or sent(app, "blank"), trail


def results(session):
    """The words and the line that the work comes to, or why there is none."""
    try:
        outcome = session.pipeline.summary(session.recipe).outcome
    except Refusal as refusal:
        return session.draft, str(refusal)
    return session.draft, outcome.analysis.design.rows.tolist(), outcome.coef.tolist(), outcome.intercept


def check_history(walker):
    session, trail = walker.session, str(walker.trail)
    while session.can_redo:
        session.redo()
    session.notices, seen = (), [results(session)]
    assert results(reloaded(session)) == seen[0], trail
    while session.can_undo:
        session.undo()
        seen.append(results(session))
    assert seen[-1] == results(Session({"steps": "60"})), trail
    for expected in reversed(seen[:-1]):
        session.redo()
        assert results(session) == expected, trail


def start(open_app, text, seed):
    return Walker(open_app(upload=("a.csv", text.encode()), steps=60), random.Random(seed), text)


def go_to(walker, page, part):
    walker.trail.append((page, part))
    if page == "tune":
        walker.session.change(tune=part)


@pytest.mark.parametrize("table", ORDINARY)
def test_a_walk_through_every_place_changes_its_share_of_all_the_settings(open_app, table, fuzz_rounds):
    text, model = ORDINARY[table]
    for round_ in range(fuzz_rounds):
        settings = random.Random(round_).sample(sorted(TYPE_OF), len(TYPE_OF))
        share = settings[list(ORDINARY).index(table) :: len(ORDINARY)]
        walker, fits = start(open_app, text, f"{table} {round_}"), 0
        session, chance = walker.session, walker.chance
        session.change(**model)
        assert len(share) >= len(PLACES)
        for name, place in zip(share, cycle(chance.sample(PLACES, len(PLACES)))):
            sound = session.work
            go_to(walker, *place)
            walker.change(name)
            draw(walker, *place)
            if chance.random() < 0.4:
                chance.choice([walker.poke, walker.gesture])()
                draw(walker, *place)
            refused = isinstance(results(session)[-1], str)
            fits += not refused
            # Or the rest of the walk would see the same refusal, or never this table again.
            if refused or (session.recipe.source != sound.recipe.source and chance.random() < 0.7):
                session.take_step(sound)
        assert fits > len(share) / 4, str(walker.trail)
        check_history(walker)


@pytest.mark.parametrize("table", TABLES)
def test_a_walk_through_every_page_with_an_awkward_table(open_app, table, fuzz_rounds):
    for round_ in range(fuzz_rounds):
        walker = start(open_app, TABLES[table], f"{table} {round_}")
        for page in PAGES:
            place = page, walker.chance.choice(PARTS.get(page, [None]))
            go_to(walker, *place)
            draw(walker, *place)
            walker.poke()
            draw(walker, *place)
            if walker.chance.random() < 0.5:
                walker.gesture()
            else:
                walker.change(walker.chance.choice(sorted(TYPE_OF)))
        draw(walker, *place)
        check_history(walker)
