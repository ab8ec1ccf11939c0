"""What became of a run, in a sentence or two, with the settings that would mend it."""

from dataclasses import replace

from linreg.analysis.holdout import HeldOutCurve
from linreg.analysis.outcome import Outcome
from linreg.notes import Note, Remedy, counted, rounded
from linreg.solvers import Run
from linreg.solvers.runs.arrival import SETTLED_EXCESS
from linreg.wording.methods import RULE_NAMES
from linreg.wording.numbers import number, percent
from linreg.wording.run_remedies import tried_remedies


def verdict(outcome: Outcome) -> Note | None:
    """`plain_verdict` with its remedies. Trying those takes further runs."""
    note, run = plain_verdict(outcome), outcome.run
    if note and run and note.kind in ("unfinished", "diverged"):
        return replace(note, remedies=tried_remedies(outcome, run))
    return note


def plain_verdict(outcome: Outcome) -> Note | None:
    """A note whose kind is the run's status, or by its held-out rows "overfitted" or "stopped-early".

    The closed form and a line set by hand have none.
    """
    run = outcome.run
    if run is None or outcome.method.method == "hand":
        return None
    held = outcome.held_out if _descends_steadily(run) else None
    if held and held.has_risen:
        return _overfitted(run, held)
    if held and held.beats_exact and run.status == "unfinished":
        text = (
            f"Stopped early, after {counted(run.steps, 'step')}. The held-out loss is {number(held.last, 3)} here, "
            f"and would be {number(held.exact, 3)} at the exact answer."
        )
        return Note("stopped-early", text)
    if run.status == "converged":
        return Note("converged", f"{_opening(run)}.")
    return Note(str(run.status), f"{_opening(run)}: {cause(run)}{_more(run)}.")


def _descends_steadily(run: Run) -> bool:
    """Otherwise a change in the held-out loss is only its jitter, or on perfect data only rounding."""
    jumps_about = run.status != "settled" and run.verdict.cause in ("rate-too-high", "noise")
    return not jumps_about and run.verdict.excess is not None


def _overfitted(run: Run, held: HeldOutCurve) -> Note:
    if held.best_step == 0:
        text = f"the held-out loss never fell below its start ({number(held.least, 3)}), and ends at"
        return Note("overfitted", f"{_opening(run)}, but it overfits: {text} {number(held.last, 3)}.")
    text = (
        f"{_opening(run)}, but it overfits: the held-out loss was least at step {held.best_step:,} "
        f"({number(held.least, 3)}), and has since risen to {number(held.last, 3)}."
    )
    # A shorter run takes the same steps, so this remedy needs no trial.
    return Note("overfitted", text, remedies=(Remedy(f"Stop at step {held.best_step:,}", {"steps": held.best_step}),))


def _opening(run: Run) -> str:
    steps = counted(run.steps, "step")
    if run.status == "converged":
        return f"Reached the exact answer in {steps}"
    if run.status == "diverged":
        return f"Diverged at step {run.steps:,}" if run.steps else "Diverged at the first step"
    return f"{run.status.capitalize()} after {steps}, {_how_far(run)}"


def _how_far(run: Run) -> str:
    """In loss or in distance, whichever shows the gap: a last step may be lucky, and a flat loss hides distance."""
    facts = run.verdict
    if facts.excess is not None and facts.typical_excess is not None:
        if run.status == "settled":
            return f"{percent(facts.excess)} above the least loss"
        if run.batch_size is not None and facts.cause in ("noise", "rate-too-high"):
            if facts.typical_excess > SETTLED_EXCESS:
                return f"typically {percent(facts.typical_excess)} above the least loss"
            if facts.excess > SETTLED_EXCESS:
                return f"{percent(facts.excess)} above the least loss at its last step"
    return f"{percent(facts.distance)} of the target's spread from the exact answer"


def _more(run: Run) -> str:
    needed = run.verdict.steps_needed
    if needed is None or run.verdict.cause == "rate-too-high":
        return ""
    return f", and it needs about {number(rounded(needed, 2), 2)} more {'step' if needed == 1 else 'steps'}"


def cause(run: Run) -> str:
    """Why a run is not at the exact answer, as a clause."""
    match run.verdict.cause:
        case "rate-too-high":
            return _too_high(run)
        case "rate-too-low" if run.decay is not None:
            return "the learning rate, with its decay, has become too small"
        case "rate-too-low":
            return f"the learning rate {number(run.learning_rate)} is too small"
        case "scales":
            return "the columns' scales or offsets differ, which makes the valley narrow"
        case "powers":
            return "powers that are standardised one by one are much alike, which makes the valley narrow"
        case "correlated":
            return "the columns are correlated, which makes the valley narrow"
        case "noise" if run.verdict.excess is not None:  # on perfect data there is no floor
            rows = "one row" if run.batch_size == 1 else f"{run.batch_size:,} random rows"
            return f"each step sees only {rows}, so it jitters around the answer on a noise floor"
    return "it is still on its way"


def _too_high(run: Run) -> str:
    rate, limit = f"the learning rate {number(run.learning_rate)}", run.verdict.limit
    if limit is None:
        return f"{rate} is so large that {RULE_NAMES[run.rule]} keeps jumping past the answer"
    if run.learning_rate > limit:
        return f"{rate} is above this data's limit of {number(limit, 3)}"
    if run.batch_size is not None:
        safe = number(run.verdict.safe_rate, 2)
        return f"{rate} is too large for steps on {counted(run.batch_size, 'row')}, where {safe} is safe"
    return f"{rate} is so near this data's limit of {number(limit, 3)} that it bounces from side to side"
