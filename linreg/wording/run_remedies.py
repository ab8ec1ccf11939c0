"""The changes that might mend a run, by its cause. Only those that work when tried are offered."""

from collections.abc import Callable

from linreg.analysis.fitting import USE_BATCH
from linreg.analysis.outcome import Outcome
from linreg.analysis.run_trials import RunTrials
from linreg.notes import Remedy, rounded
from linreg.solvers import Run
from linreg.solvers.runs.causes import Cause
from linreg.wording.numbers import number

CLOSED_FORM = Remedy("Use the closed form", {"method": "exact"})
_AUTOMATIC = Remedy("Automatic rate and steps", {"rate": None, "decay": None, "steps": None})
_STANDARDISE = Remedy("Standardise", {"scale": True})
_MOMENTUM = Remedy("Use momentum", {"rule": "momentum"})

Ways = list[Remedy]  # to make one change, the smallest first. The first that works is offered


def tried_remedies(outcome: Outcome, run: Run) -> tuple[Remedy, ...]:
    """For a run that is unfinished or has diverged."""
    trials, cause = RunTrials(outcome), run.verdict.cause or "few-steps"
    found = [*filter(None, map(trials.first_that_works, _CHANGES[cause](run)))]
    if cause == "correlated":
        found.append(CLOSED_FORM)
    if not found:
        fresh = _and(_AUTOMATIC, "standardised", scale=True)
        last_resorts = [
            _AUTOMATIC,
            fresh,
            Remedy("Use batch descent, all automatic", {**fresh.changes, **USE_BATCH.changes}),
        ]
        found = [trials.first_that_works(last_resorts) or CLOSED_FORM]
    return tuple(found)


def _and(remedy: Remedy, words: str, **changes: object) -> Remedy:
    return Remedy(f"{remedy.label}, {words}", {**remedy.changes, **changes})


def _with_enough_steps(remedy: Remedy) -> Ways:
    return [remedy, _and(remedy, "automatic steps", steps=None)]


def _with_its_own_rate(remedy: Remedy) -> Remedy:
    """A rate that suited one rule, or the raw columns, means something else for another."""
    return Remedy(remedy.label, {**remedy.changes, **_AUTOMATIC.changes})


def _safe_rate(run: Run) -> Ways:
    """With random rows a constant rate seldom settles, however safe."""
    if run.batch_size is not None:
        return [Remedy("Use the automatic rate", {"rate": None, "decay": None}), _AUTOMATIC]
    rate = rounded(run.verdict.safe_rate, 2)
    return [*_with_enough_steps(Remedy(f"Use rate {number(rate)}", {"rate": rate})), _AUTOMATIC]


def _more_steps(run: Run) -> Ways:
    until_it_arrives = Remedy("Run until it arrives", {"steps": None})
    if run.verdict.steps_needed is None:
        return [until_it_arrives]
    steps = int(rounded(1.1 * (run.steps + run.verdict.steps_needed) + 1, 2))
    return [Remedy(f"Run {steps:,} steps", {"steps": steps}), until_it_arrives]


def _too_high(run: Run) -> list[Ways]:
    return [_safe_rate(run)] if run.coordinates.scale else [_with_enough_steps(_STANDARDISE), _safe_rate(run)]


def _scales(run: Run) -> list[Ways]:
    ways = [_STANDARDISE, _and(_STANDARDISE, "with orthonormal powers", orthonormal=True)]
    return [[*map(_with_its_own_rate, ways)]]


def _correlated(run: Run) -> list[Ways]:
    if run.problem.penalty.lasso:  # which takes no momentum
        return [_more_steps(run) if run.batch_size is None else [_with_its_own_rate(USE_BATCH)]]
    momentum = _with_its_own_rate(_MOMENTUM)
    if run.batch_size is not None:
        return [[Remedy("Use batch descent with momentum", {**momentum.changes, **USE_BATCH.changes})]]
    return [[momentum], _more_steps(run)]


def _noise(run: Run) -> list[Ways]:
    decay = rounded(max(run.steps / 50, 10), 1)
    calmer = [Remedy("Let the rate decay", {"decay": decay}), _AUTOMATIC] if run.decay is None else _more_steps(run)
    size = max(16, 4 * (run.batch_size or 1))
    if size > run.problem.row_count / 2:
        return [calmer, [USE_BATCH]]
    return [calmer, [Remedy(f"Use batches of {size:,}", {"method": "minibatch", "batch_size": size})]]


_CHANGES: dict[Cause, Callable[[Run], list[Ways]]] = {
    "rate-too-high": _too_high,
    "rate-too-low": lambda run: [_safe_rate(run), _more_steps(run)],
    "scales": _scales,
    "powers": lambda run: [[_with_its_own_rate(Remedy("Make the powers orthonormal", {"orthonormal": True}))]],
    "correlated": _correlated,
    "noise": _noise,
    "few-steps": lambda run: [_more_steps(run)],
}
