"""Made-up tables with one known flaw each, or none. The flaw is in the column `a`, and the target is `y`."""

import numpy as np
import pandas as pd


def _parts(seed, rows, features):
    """Features from 1 to 10, a plane over them, and its noise."""
    rng = np.random.default_rng([seed, rows, features])
    X = pd.DataFrame(rng.uniform(1, 10, (rows, features)), columns=[*"abcdefghijklmnop"[:features]])
    slopes = np.append(2, rng.uniform(0.5, 2, features - 1))
    return rng, X, 20 + X.to_numpy() @ slopes, rng.normal(0, 2, rows)


def clean(*size):
    _, X, plane, noise = _parts(*size)
    return X.assign(y=plane + noise)


def skewed_features(*size):
    """Clean, though a few rows lie far out."""
    rng, X, _, noise = _parts(*size)
    X[:] = rng.lognormal(0, 1, X.shape)
    return X.assign(y=20 + X.sum(axis=1) + noise)


def sorted_by_target(*size):
    """Clean, in an order that puts like residuals together."""
    _, X, plane, noise = _parts(*size)
    return X.assign(y=plane + 4 * noise).sort_values("y")


def slip_in_x(*size):
    """The first row's `a` is typed ten times too large."""
    table = clean(*size)
    table.loc[0, "a"] *= 10
    return table


def slip_in_y(*size):
    """The first row's target is typed ten times too large."""
    table = clean(*size)
    table.loc[0, "y"] *= 10
    return table


def wrong_y(*size):
    """The first row's target is off by ten standard deviations."""
    table = clean(*size)
    table.loc[0, "y"] += 20
    return table


def parabola(*size):
    _, X, plane, noise = _parts(*size)
    return X.assign(y=plane + 0.6 * (X.a - 5) ** 2 + noise)


def logarithm(*size):
    _, X, plane, noise = _parts(*size)
    return X.assign(y=plane + 25 * np.log(X.a) + noise)


def product(*size):
    _, X, plane, noise = _parts(*size)
    return X.assign(y=plane + 0.6 * X.a * X.b + noise)


def funnel(*size):
    """A straight line, with noise in proportion to `a`."""
    _, X, plane, noise = _parts(*size)
    return X.assign(y=plane + X.a * noise / 4)


def streaks(*size, correlation=0.8):
    """A trend in time, where each row keeps a share of the noise of the one before."""
    _, X, plane, noise = _parts(*size)
    for row in range(1, len(noise)):
        noise[row] += correlation * noise[row - 1]
    return X.assign(y=plane).sort_values("a").assign(y=lambda table: table.y + noise)


def twins(*size):
    rng, X, plane, noise = _parts(*size)
    return X.assign(twin=X.a + rng.normal(0, 0.2, len(X)), y=plane + noise)
