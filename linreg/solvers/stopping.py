"""When a run stops: on arriving, on flying off, or on running out of steps."""

from time import monotonic

import numpy as np

from linreg.aliases import Array, Mask, Progress
from linreg.solvers.coordinates import Coordinates
from linreg.solvers.gauge import Gauge
from linreg.solvers.history import History, Recorder
from linreg.solvers.rates import CLOSE, NEAR
from linreg.solvers.walk import State, Walk

MOST_STEPS = 50_000  # with steps=None
MOST_EFFORT = 1_500_000_000  # likewise, in the units of `Walk.effort`
BLOWN_UP = 1e12  # times the starting loss
SEEN_FLYING = 12  # steps that a diverging run is given, if its numbers stay finite so long
LARGEST = 1e290  # leaves room for whoever goes on to compute with the history


def follow(
    walk: Walk, gauge: Gauge, steps: int | None, progress: Progress | None
) -> tuple[History, tuple[State, ...], bool]:
    """Walk a stretch at a time. Gives the history, states to replay from, and whether it flew off."""
    space, state = walk.coordinates, walk.begin()
    most = min(MOST_STEPS, max(MOST_EFFORT // walk.effort, 10)) if steps is None else steps
    last = (0, walk.start, float(space.loss(walk.start)))
    recorder, states, reported = Recorder(*last[1:]), [state], monotonic()
    ceiling = BLOWN_UP * max(last[2], float(space.loss(0 * walk.start)))
    flew_off = False
    stop = steps is None and bool(gauge.distance(walk.start) <= CLOSE)

    while state.step < most and not stop:
        first = state.step + 1
        # Short stretches at first, since most runs are short.
        path, state, _, _ = walk.advance(state, min(max(state.step, 64), walk.stretch, most - state.step))
        loss = space.loss(path)
        finite = in_range(space, path, loss)
        flying = ~finite | ((loss > ceiling) & (np.arange(first, state.step + 1) >= SEEN_FLYING))
        ended = flying | _arrived(walk, gauge, path, loss) if steps is None else flying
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
    return recorder.finish(space, *last), tuple(states), flew_off or last[2] > ceiling


def _arrived(walk: Walk, gauge: Gauge, path: Array, loss: Array) -> Mask:
    arrived = np.asarray(gauge.distance(path) <= CLOSE)
    if walk.batch_size is not None and gauge.least is not None:
        arrived |= loss <= (1 + NEAR) * gauge.least
    return arrived


def in_range(space: Coordinates, theta: Array, loss: Array) -> Mask:
    """Whether the loss, and the coefficients in the data's units, are still numbers that can be used."""
    return np.asarray((loss < LARGEST) & (np.abs(theta) @ space.stretches < LARGEST))
