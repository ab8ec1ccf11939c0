"""What became of a run, in one sentence, with the settings that would mend it."""

from linreg.analysis.outcome import Outcome
from linreg.limits import BATCH_SIZE, STEPS
from linreg.notes import Note, Remedy, counted, rounded
from linreg.solvers import Run
from linreg.solvers.runs.rates import rate_limit
from linreg.solvers.runs.verdict import SETTLED
from linreg.wording.methods import RULE_NAMES
from linreg.wording.numbers import number, percent

STANDARDISE = Remedy("Standardise", {"scale": True})
CLOSED_FORM = Remedy("Use the closed form", {"method": "exact"})
AUTOMATIC = Remedy("Automatic rate and steps", {"rate": None, "decay": None, "steps": None})


def verdict(outcome: Outcome) -> Note | None:
    """A note whose kind is the run's status. The closed form and a line set by hand have none."""
    run = outcome.run
    if run is None or outcome.method.method == "hand":
        return None
    steps = counted(run.steps, "step")
    if run.status == "converged":
        return Note("converged", f"Reached the exact answer in {steps}.")
    if run.status == "diverged":
        opening = f"Diverged at step {run.steps:,}" if run.steps else "Diverged at the first step"
    else:
        opening = f"{run.status.capitalize()} after {steps}, {how_far(run)}"
    cause, remedies = _CAUSES[run.verdict.cause or "few-steps"](outcome, run)
    return Note(str(run.status), f"{opening}: {cause}.", remedies=tuple(remedies))


def how_far(run: Run) -> str:
    """A settled run is judged by its loss, and any other by its coefficients."""
    facts = run.verdict
    if run.status == "settled" and facts.excess is not None:
        mean = f" at its last step but within {SETTLED:.0%} for its mean line" if facts.excess > SETTLED else ""
        return f"{percent(facts.excess)} above the least loss{mean}"
    return f"{percent(facts.distance)} of the target's spread from the exact answer"


def _safe_rate(run: Run) -> Remedy:
    rate = rounded(run.verdict.safe_rate, 2)
    return Remedy(f"Use rate {number(rate)}", {"rate": rate})


def _more(run: Run) -> str:
    needed = run.verdict.steps_needed
    return "" if needed is None else f", and it needs about {number(rounded(needed, 2), 2)} more steps"


def _run_on(run: Run) -> list[Remedy]:
    steps = int(rounded(1.1 * (run.steps + (run.verdict.steps_needed or 3 * run.steps + 100)), 2))
    return [Remedy(f"Run {steps:,} steps", {"steps": steps})] if steps <= STEPS else []


def _too_high(outcome: Outcome, run: Run) -> tuple[str, list[Remedy]]:
    rate, limit = f"the learning rate {number(run.learning_rate)}", run.verdict.limit
    remedies = [_safe_rate(run)]
    standard = rate_limit(run.problem, run.rule, scale=True)
    if not outcome.method.scale and standard is not None and run.learning_rate < standard:
        remedies.insert(0, STANDARDISE)
    if limit is None:
        return f"{rate} is so large that {RULE_NAMES[run.rule]} keeps jumping past the answer", [AUTOMATIC]
    if run.learning_rate > limit:
        return f"{rate} is above this data's limit of {number(limit, 3)}", remedies
    if run.batch_size is not None:
        safe = number(run.verdict.safe_rate, 2)
        return (f"{rate} is too large for steps on {counted(run.batch_size, 'row')}, where {safe} is safe", remedies)
    return (f"{rate} is so near this data's limit of {number(limit, 3)} that it bounces from side to side", remedies)


def _too_low(outcome: Outcome, run: Run) -> tuple[str, list[Remedy]]:
    if outcome.method.decay is not None:
        return f"the learning rate, with its decay, has become too small{_more(run)}", [AUTOMATIC]
    return f"the learning rate {number(run.learning_rate)} is too small{_more(run)}", [_safe_rate(run), *_run_on(run)]


def _scales(outcome: Outcome, run: Run) -> tuple[str, list[Remedy]]:
    # A rate that suited the raw columns means something else on standardised ones.
    remedy = Remedy(STANDARDISE.label, {**STANDARDISE.changes, **AUTOMATIC.changes})
    return f"the columns' scales or offsets differ, which makes the valley narrow{_more(run)}", [remedy]


def _correlated(outcome: Outcome, run: Run) -> tuple[str, list[Remedy]]:
    momentum = [Remedy("Use momentum", {"rule": "momentum", **AUTOMATIC.changes})] if run.rule == "plain" else []
    return f"the columns are correlated, which makes the valley narrow{_more(run)}", [*momentum, CLOSED_FORM]


def _noise(outcome: Outcome, run: Run) -> tuple[str, list[Remedy]]:
    size = max(16, 4 * (run.batch_size or 1))
    remedies = (
        [Remedy(f"Use batches of {size:,}", {"method": "minibatch", "batch_size": size})] if size <= BATCH_SIZE else []
    )
    if run.decay is None:
        remedies.insert(0, Remedy("Let the rate decay", {"decay": rounded(max(run.steps / 20, 1), 1)}))
    rows = "one row" if run.batch_size == 1 else f"{run.batch_size:,} rows"
    return f"each step sees only {rows}, so it jitters around the answer on a noise floor", remedies


def _few_steps(outcome: Outcome, run: Run) -> tuple[str, list[Remedy]]:
    return f"it is still on its way{_more(run)}", _run_on(run) or [CLOSED_FORM]


_CAUSES = {
    "rate-too-high": _too_high,
    "rate-too-low": _too_low,
    "scales": _scales,
    "correlated": _correlated,
    "noise": _noise,
    "few-steps": _few_steps,
}
