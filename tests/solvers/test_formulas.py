"""The short files at the top of `linreg.solvers`, used as a student would: on real rows."""

from itertools import repeat
from typing import get_args

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

import linreg
from linreg.export.scripts import fits
from linreg.recipe import RuleName
from linreg.solvers import closed_form, rules
from linreg.solvers.descent import descent
from linreg.solvers.loss import gradient, loss
from linreg.wording.methods import RULE_NAMES

DATA = linreg.generate(rows=40, coef=[0.5, -2], noise=0.3, x_range=(-1, 1))
X, y = DATA.X, DATA.y
WITH_ONES = np.column_stack([X, np.ones(len(y))])


@pytest.mark.parametrize(("ridge", "peer"), [(0, LinearRegression()), (3, Ridge(alpha=3))])
def test_the_closed_form_on_real_rows_is_scikit_learns(ridge, peer):
    w = closed_form.least_squares(*closed_form.with_ridge(X - X.mean(axis=0), y - y.mean(), ridge))
    peer.fit(X, y)
    assert_allclose([*w, closed_form.intercept(X.mean(axis=0), y.mean(), w)], [*peer.coef_, peer.intercept_])


def test_the_gradient_is_the_slope_of_the_loss_on_real_rows_and_on_the_triangles():
    theta, nudges = np.array([1.0, 2.0, 3.0]), 1e-5 * np.eye(3)
    slope = (loss(WITH_ONES, y, theta + nudges, 40) - loss(WITH_ONES, y, theta - nudges, 40)) / 2e-5
    triangle = closed_form.qr_triangle(np.column_stack([WITH_ONES, y]))
    assert_allclose(gradient(WITH_ONES, y, theta, 40), slope, rtol=1e-7)
    assert_allclose(gradient(triangle[:, :-1], triangle[:, -1], theta, 40), slope, rtol=1e-7)


@pytest.mark.parametrize("rule", rules.RULES)
def test_the_loop_on_real_rows_takes_the_steps_that_the_app_shows(rule):
    run = linreg.descend(X, y, rule=rule, learning_rate=0.1, steps=30, scale=False)
    path = descent(np.zeros(3), repeat((WITH_ONES, y, 40), 30), rules.RULES[rule](), repeat(0.1, 30))
    assert_allclose(list(path), run.history.theta[1:], rtol=1e-6)


def test_a_new_rule_needs_only_its_step_and_is_not_taken_for_another(monkeypatch):
    class Halved(rules.Rule):
        def step(self, theta, grad, rate):
            return theta - rate / 2 * grad

    monkeypatch.setitem(rules.RULES, "halved", Halved)
    assert_allclose(linreg.descend(X, y, rule="halved").coef, LinearRegression().fit(X, y).coef_, rtol=1e-4)
    verdict = linreg.descend(X, y, rule="halved", steps=5).verdict
    assert (verdict.status, verdict.limit, verdict.steps_needed) == ("unfinished", None, None)


def test_every_rule_can_be_chosen_named_and_exported():
    assert set(rules.RULES) == set(get_args(RuleName)) == set(RULE_NAMES) == set(fits._UPDATES)
