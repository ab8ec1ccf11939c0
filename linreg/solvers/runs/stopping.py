"""When a run stops: on arriving, on flying off, or on running out of steps."""

from time import monotonic

import numpy as np

from linreg.aliases import Array, Mask, Progress
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.runs.distance import CLOSE, NEAR, Distance
from linreg.solvers.runs.history import History, Recorder
from linreg.solvers.runs.plan import Plan, State

MOST_STEPS = 50_000  # with steps=None
MOST_COST = 1_500_000_000  # likewise, in the units of `Plan.step_cost`
BLOWN_UP = 1e12  # times the starting loss
SEEN_FLYING = 12  # steps that a diverging run is given, if its numbers stay finite so long
LARGEST = 1e290  # leaves room for whoever goes on to compute with the history


def run_until_stopped(
    plan: Plan, distance: Distance, steps: int | None, progress: Progress | None
) -> tuple[History, tuple[State, ...], bool]:
    """Descend a chunk of steps at a time. Gives the history, states to replay from, and whether it flew off."""
    coordinates, state = plan.coordinates, State(0, plan.start, plan.rule)
    most = min(MOST_STEPS, max(MOST_COST // plan.step_cost, 10)) if steps is None else steps
    last = (0, plan.start, float(coordinates.loss(plan.start)))
    recorder, states, reported = Recorder(*last[1:]), [state], monotonic()
    ceiling = BLOWN_UP * max(last[2], float(coordinates.loss(0 * plan.start)))
    flew_off = False
    stop = steps is None and bool(distance.of(plan.start) <= CLOSE)

    while state.step < most and not stop:
        first = state.step + 1
        # Short magnification at first, since most runs are short.
        path, state = plan.advance(state, min(max(state.step, 64), plan.chunk_size, most - state.step))
        loss = coordinates.loss(path)
        finite = in_range(coordinates, path, loss)
        flying = ~finite | ((loss > ceiling) & (np.arange(first, state.step + 1) >= SEEN_FLYING))
        ended = flying | _arrived(plan, distance, path, loss) if steps is None else flying
        if stop := bool(ended.any()):
            end = np.argmax(ended)
            flew_off, taken = bool(flying[end]), end + finite[end]
            path, loss = path[:taken], loss[:taken]
        if len(path):
            recorder.add(first, path, loss)
            last = (first + len(path) - 1, path[-1], float(loss[-1]))
        if not stop and state.step - states[-1].step >= most // 2000:
            states.append(state)
        if progress is not None and monotonic() - reported >= 0.05:
            progress(last[0], most)
            reported = monotonic()
    return recorder.finish(coordinates, *last), tuple(states), flew_off or last[2] > ceiling


def _arrived(plan: Plan, distance: Distance, path: Array, loss: Array) -> Mask:
    arrived = np.asarray(distance.of(path) <= CLOSE)
    if plan.batch_size is not None and distance.least is not None:
        arrived |= loss <= (1 + NEAR) * distance.least
    return arrived


def in_range(coordinates: Coordinates, theta: Array, loss: Array) -> Mask:
    """Whether the loss, and the coefficients in the data's units, are still numbers that can be used."""
    return np.asarray((loss < LARGEST) & (np.abs(theta) @ coordinates.magnification < LARGEST))
