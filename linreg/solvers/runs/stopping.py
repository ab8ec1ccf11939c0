"""When a run stops: on arriving, on flying off, or on running out of steps."""

from time import monotonic
from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Mask, Progress
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.runs.arrival import Arrival
from linreg.solvers.runs.distance import Distance
from linreg.solvers.runs.history import History, Recorder
from linreg.solvers.runs.plan import Plan, State

MOST_STEPS = 50_000  # with steps=None
MOST_COST = 1_500_000_000  # likewise, in the units of `Plan.step_cost`
BLOWN_UP = 1e12  # times the starting loss
SEEN_FLYING = 12  # steps that a diverging run is given, if its numbers stay finite so long
LARGEST = 1e290  # leaves room for whoever goes on to compute with the history


class Ending(NamedTuple):
    history: History
    arrival: Arrival
    states: tuple[State, ...]  # to replay from
    flew_off: bool


def run_until_stopped(
    plan: Plan, distance: Distance, steps: int | None, progress: Progress | None, most_cost: int
) -> Ending:
    """Descend a chunk of steps at a time."""
    coordinates, state = plan.coordinates, State(0, plan.start, plan.rule)
    most = min(MOST_STEPS, max(most_cost // plan.step_cost, 10)) if steps is None else steps
    last = (0, plan.start, float(coordinates.loss(plan.start)))
    recorder, arrival, states, reported = Recorder(*last[1:]), Arrival(distance, most), [state], monotonic()
    arrival.add(0, plan.start[None], np.array([last[2]]))
    ceiling = BLOWN_UP * max(last[2], float(coordinates.loss(0 * plan.start)))
    flew_off = False
    stop = steps is None and arrival.first_stop(np.array([0]), stochastic=False) is not None

    while state.step < most and not stop:
        first = state.step + 1
        path, state = plan.advance(state, min(plan.chunk_size(state.step), most - state.step))
        loss, numbers = coordinates.loss(path), np.arange(first, state.step + 1)
        arrival.add(first, path, loss)
        finite = in_range(coordinates, path, loss)
        flying = ~finite | ((loss > ceiling) & (numbers >= SEEN_FLYING))
        arrived = arrival.first_stop(numbers, plan.batch_size is not None) if steps is None else None
        ended = flying if arrived is None else flying | (numbers == arrived)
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
    return Ending(recorder.finish(coordinates, *last), arrival, tuple(states), flew_off or last[2] > ceiling)


def in_range(coordinates: Coordinates, theta: Array, loss: Array) -> Mask:
    """Whether the loss, and the coefficients in the data's units, are still numbers that can be used."""
    return np.asarray((loss < LARGEST) & (np.abs(theta) @ coordinates.magnification < LARGEST))
