"""What a user is told about many tables whose one flaw is known."""

import numpy as np
import pytest

from linreg.stats import Influential, Streaks, regress
from linreg.wording.findings import findings
from tests import flaws
from tests.tables import summary_of

SEEDS = range(20)
SMALL, WIDE = (30, 1), (100, 4)  # rows and features


def found(table, **settings):
    return findings(summary_of(table, **settings))


@pytest.mark.parametrize("size", [SMALL, WIDE])
@pytest.mark.parametrize("make", [flaws.clean, flaws.skewed_features, flaws.sorted_by_target])
def test_of_clean_data_nothing_is_said(make, size):
    assert sum(not found(make(seed, *size)) for seed in SEEDS) >= 19


@pytest.mark.parametrize(
    ("make", "kind"),
    [(flaws.product, "product"), (flaws.funnel, "spread"), (flaws.streaks, "streaks"), (flaws.twins, "correlated")],
)
def test_the_flaw_is_named_first(make, kind):
    assert sum([note.kind for note in found(make(seed, *WIDE))[:1]] == [kind] for seed in SEEDS) >= 19


@pytest.mark.parametrize("size", [SMALL, WIDE])
@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (flaws.slip_in_x, ("outliers", (2,), ())),
        (flaws.slip_in_y, ("outliers", (2,), ())),
        (flaws.wrong_y, ("outliers", (2,), ())),
        (flaws.parabola, ("curve", (), ("a",))),
        (flaws.logarithm, ("curve", (), ("a",))),
    ],
)
def test_a_bad_row_or_a_curve_is_named_first_and_its_first_remedy_clears_it(make, expected, size):
    def mended(table):
        notes = found(table)
        if not notes or (notes[0].kind, notes[0].rows, notes[0].columns) != expected or not notes[0].remedies:
            return False
        return not found(table, **notes[0].remedies[0].changes)

    assert sum(mended(make(seed, *size)) for seed in SEEDS) >= 19


def test_a_plain_funnel_is_offered_no_log_and_is_calm_under_hc3():
    for seed in SEEDS:
        table = flaws.funnel(seed, 200, 1)
        (before,), (after,) = (
            [note for note in found(table, errors=errors) if note.kind == "spread"] for errors in ("classical", "hc3")
        )
        errors, *others = before.remedies
        assert errors.changes == {"errors": "hc3"} and all(remedy.changes["weight"] == "a" for remedy in others)
        assert (before.calm, after.calm, after.remedies) == (False, True, tuple(others))


def test_a_curve_in_one_of_sixteen_columns_is_mended_there_and_new_rows_are_predicted_better():
    table = flaws.parabola(0, 200, 16)
    changes = found(table, holdout=0.3)[0].remedies[0].changes
    before, after = (summary_of(table, holdout=0.3, **each).analysis for each in ({}, changes))
    assert after.problem.degree == (2, *[1] * 15)
    X, y, _ = before.training.held_out
    assert np.std(after.problem.exact.predict(X) - y) < 0.7 * np.std(before.problem.exact.predict(X) - y)


@pytest.mark.parametrize("rows", [12, 30])
def test_a_clean_fit_is_seldom_said_to_have_an_influential_row(rows):
    """A long-tailed feature nearly always has a row of high leverage."""
    tables = (flaws.skewed_features(seed, rows, 1) for seed in range(200))
    fits = (regress(table.a.to_numpy(), table.y.to_numpy()) for table in tables)
    assert sum(any(isinstance(each, Influential) for each in fit.findings()) for fit in fits) <= 2


def test_newey_west_is_said_to_allow_for_streaks_only_where_its_intervals_hold_the_true_slope():
    held = {True: [], False: []}
    for correlation, rows in [(0.3, 1000), (0.8, 100), (0.95, 200)]:
        for seed in range(60):
            table = flaws.streaks(seed, rows, 1, correlation=correlation)
            fit = regress(table.a.to_numpy(), table.y.to_numpy(), errors="newey-west")
            for each in fit.findings():
                if isinstance(each, Streaks):
                    held[each.short].append(fit.intervals[0, 0] < 2 < fit.intervals[0, 1])
    assert len(held[True]) >= 30 and np.mean(held[True]) >= 0.9
    assert np.mean(held[False]) < 0.8
