"""What theory says of a run, for the rules whose steps are linear in the gradient.

Along each axis of the bowl the gap to the answer shrinks by a fixed share a step. A stochastic run does the same
on average, and jitters about that by an amount that grows with its rate.

Under the lasso that holds only for batch descent, once the coefficients have the answer's signs and zeros.
"""

import numpy as np

from linreg.aliases import Array, Mask
from linreg.solvers.runs.arrival import SETTLED_DISTANCE, SETTLED_EXCESS
from linreg.solvers.runs.distance import CLOSE, Distance
from linreg.solvers.runs.plan import Plan, State

LOOK_AHEAD = 100_000_000  # in the units of `Plan.step_cost`


def log_contraction(plan: Plan, reach: Array) -> Array | None:
    """The logarithm of the rule's `contraction`."""
    if (share := plan.rule.contraction(reach)) is None:
        return None
    # 1 − 1e-20 is 1 in float64.
    return np.where(reach < 1e-8, -reach * plan.rule.gain(plan.landscape), np.log(np.maximum(share, 1e-300)))


def noise_floor(plan: Plan, rate: Array | float) -> Array | None:
    """By what share random rows keep the loss above the least at this rate. Infinite if the jitter feeds on itself."""
    curvatures, limit = plan.coordinates.axes[0], plan.rule.limit(plan.landscape.steepest)
    if plan.batch_size is None or limit is None or plan.coordinates.lasso is not None:
        return None
    added = np.asarray(rate * plan.rule.gain(plan.landscape) * curvatures.sum() / (2 * plan.batch_size))
    damping = 1 - rate / limit - added
    return np.where(damping > 0, added / damping, np.inf)


def arrived_on_average(plan: Plan, distance: Distance, step: int) -> bool | None:
    """Whether the run would be at the answer by this step, but for its jitter."""
    if plan.coordinates.lasso is not None:
        return None
    gaps = _gaps_left(plan, plan.coordinates.axes, plan.start, 0, np.array([step]))
    return None if gaps is None else bool(_well_within(plan, distance, gaps**2)[0])


def steps_needed(plan: Plan, distance: Distance, theta: Array, taken: int) -> int | None:
    """About how many more steps it takes to converge or, with random rows, to settle. None if unknown, or never."""
    if plan.coordinates.lasso is None:
        return _by_theory(plan, distance, plan.coordinates.axes, theta, taken)
    return _under_lasso(plan, distance, theta, taken) if plan.batch_size is None else None


def _under_lasso(plan: Plan, distance: Distance, theta: Array, taken: int) -> int | None:
    """Take some more steps. If they find the answer's signs, the rest is a bowl in the active coordinates."""
    coordinates, ahead = plan.coordinates, int(np.clip(LOOK_AHEAD // plan.step_cost, 1, 1000))
    path = plan.advance(State(taken, theta, plan.rule), ahead)[0]
    if (done := distance.of(path) <= CLOSE).any():
        return int(np.argmax(done)) + 1
    width = coordinates.basis.width
    active = (coordinates.exact != 0) | (np.arange(len(theta)) >= width)
    if not (active.any() and np.array_equal(np.sign(path[-1, :width]), np.sign(coordinates.exact[:width]))):
        return None
    _, singular, turn = np.linalg.svd(coordinates.A[:, active], full_matrices=False)
    axes = singular**2 / coordinates.factor.total_weight, turn @ np.eye(len(theta))[active]
    rest = _by_theory(plan, distance, axes, path[-1], taken + ahead)
    return None if rest is None else ahead + rest


def _by_theory(plan: Plan, distance: Distance, axes: tuple[Array, Array], theta: Array, taken: int) -> int | None:
    more = np.unique(np.ceil(np.logspace(0, 18, 600)))
    if (gaps := _gaps_left(plan, axes, theta, taken, more)) is None:
        return None
    curvatures, directions = axes
    if plan.batch_size is None:
        done = distance.length(gaps @ directions) <= CLOSE
        return int(more[np.argmax(done)]) if done.any() else None
    rates = plan.learning_rate / (1 + (taken + more) / (plan.decay or np.inf))
    if (floor := noise_floor(plan, rates)) is None:
        return None
    # The jitter is as wide along every axis.
    jitter = floor * 2 * (distance.least or 0.0) / curvatures.sum()
    done = _well_within(plan, distance, gaps**2 + jitter[:, None])
    # It must then stay for half of its last quarter.
    return int(np.ceil((taken + more[np.argmax(done)]) * 8 / 7)) - taken if done.any() else None


def _gaps_left(plan: Plan, axes: tuple[Array, Array], theta: Array, taken: int, more: Array) -> Array | None:
    """The gap along each axis of the bowl, after each number of further steps."""
    curvatures, directions = axes
    if (per_step := log_contraction(plan, plan.rate(taken) * curvatures)) is None:
        return None
    if plan.decay is not None:
        more = (plan.decay + taken) * np.log1p(more / (plan.decay + taken))  # as steps at the present rate
    return np.asarray(directions @ (theta - plan.coordinates.exact) * np.exp(np.outer(more, per_step)))


def _well_within(plan: Plan, distance: Distance, squared_gaps: Array) -> Mask:
    """Within the limits of a settled run, with half of each left for chance."""
    curvatures, directions = plan.coordinates.axes
    lengths = distance.length(directions * distance.y_deviation) / distance.y_deviation
    within = squared_gaps @ lengths**2 <= SETTLED_DISTANCE**2 / 2
    if distance.least is not None:
        within &= squared_gaps @ curvatures / 2 <= SETTLED_EXCESS / 2 * distance.least
    return np.asarray(within)
