"""The documented measures of a run, worked out from its history and the rows alone."""

import numpy as np


def measures(run):
    """Each step's share above the least loss, and its distance. For independent columns of degree 1."""
    X, y, history = run.problem.X, run.problem.y, run.history
    design = np.column_stack([X, np.ones(len(y))])
    best, (least,), *_ = np.linalg.lstsq(design, y)
    lines = np.column_stack([history.coef, history.intercept])
    gaps = lines - best
    standard = np.column_stack([gaps[:, :-1] * X.std(axis=0), gaps @ design.mean(axis=0)])
    return ((lines @ design.T - y) ** 2).sum(axis=1) / least - 1, np.linalg.norm(standard, axis=1) / y.std()


def has_settled(run):
    excess, distance = measures(run)
    typical = np.median(excess[run.history.step >= 0.75 * run.steps])
    return bool(typical <= 0.02 and excess[-1] <= 0.02 and distance[-1] <= 0.05)


def finish(run):
    step = None
    for number, excess, distance in reversed(list(zip(run.history.step, *measures(run), strict=True))):
        if excess > 0.02 or distance > 0.05:
            break
        step = number
    return step
