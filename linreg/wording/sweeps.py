"""A sweep in words: its setting, each of its values, and what it found."""

import math

import numpy as np

from linreg.analysis import Analysis
from linreg.analysis.sweeps import NoiseSweep, RateSweep, Sweep, ValidatedSweep
from linreg.notes import Note, counted, listed, quoted
from linreg.recipe import Tunable
from linreg.solvers import Run
from linreg.solvers.runs.arrival import SETTLED_EXCESS
from linreg.wording.glossary import PLAYER
from linreg.wording.methods import NAMES, RULE_NAMES
from linreg.wording.numbers import number, percent

WIDE_GAP = 1.1  # times the training error. More rows would close about half of that gap

_TITLES = {
    "rate": "Learning rate",
    "degree": "Degree",
    "ridge": "Ridge λ",
    "lasso": "Lasso λ",
    "features": "Features",
    "rows": "Rows",
    "noise": "New noise",
}
_CAPTIONS = {
    "rate": "A run at each rate, all from the same start. The left panel shows where it ended.",
    "degree": "The exact fit at each degree.",
    "ridge": "The exact fit at each λ, on standardised columns.",
    "lasso": "The exact fit at each λ, on standardised columns.",
    "features": "Features join one at a time, each time the one that helps most.",
    "rows": "The exact fit to more and more of the rows, taken in a random order.",
}
_HELP = {
    "exact": "The fit with the least error on unseen rows.",
    "loss": "Typical errors. The training error is on the rows that were fitted. Leave-one-out predicts each row "
    "from the fit to all the others, and 10-fold each tenth of the rows from the other nine tenths.",
    "coefficients": "Each coefficient, as if every column had the same spread. A faded name is at zero.",
}
_OWN_HELP = {
    "rows": {"exact": "The fit to all the rows."},
    "noise": {
        "exact": "The mean of all the fits.",
        "loss": "Bias is how far the mean fit lies from the truth, and variance how far the fits scatter around it.",
    },
}


def title(setting: Tunable, analysis: Analysis) -> str:
    return "Resampling" if setting == "noise" and not analysis.generated else _TITLES[setting]


def caption(sweep: Sweep) -> str:
    """What is shown, with nothing of what was found."""
    if sweep.setting != "noise":
        return _CAPTIONS[sweep.setting]
    if sweep.analysis.generated:
        return "Each fit is to the same x, with new noise."
    return "Each fit is to as many rows as there are, drawn at random with replacement."


def help_on(sweep: Sweep) -> dict[str, str]:
    """The player's explanations, for the parts that mean something else here."""
    if sweep.setting == "rate":
        return PLAYER
    return PLAYER | _HELP | _OWN_HELP.get(sweep.setting, {})


def value_at(sweep: Sweep, place: int) -> str:
    """'degree 3', 'λ = 0.2', '5 features'."""
    value = sweep.values[place]
    match sweep.setting:
        case "ridge" | "lasso":
            return f"λ = {number(value)}"
        case "features":
            return counted(int(value), "feature")
        case "rows":
            return counted(int(value), "row")
        case "noise":
            return counted(int(value), "fit")
    return f"{sweep.setting} {number(value)}"


def validation(sweep: ValidatedSweep) -> str:
    return "leave-one-out" if sweep.leave_one_out else "10-fold"


def figures_at(sweep: Sweep, place: int) -> str:
    """The errors, or how the run went."""
    match sweep:
        case ValidatedSweep():
            errors = {"Training": sweep.training, validation(sweep): sweep.unseen, "held out": sweep.held_out}
            return " · ".join(f"{name} {number(each[place], 3)}" for name, each in errors.items() if each is not None)
        case NoiseSweep(squared_bias=bias, noise=float(noise)) if bias is not None:
            parts = {"Bias²": bias[place], "variance": sweep.variance[place], "noise": noise}
            return " + ".join(f"{name} {number(part, 3)}" for name, part in parts.items())
        case NoiseSweep():
            return f"Variance {number(sweep.variance[place], 3)}"
        case RateSweep():
            return _how_it_went(sweep.runs[place])
    return ""


def change_at(sweep: Sweep, place: int) -> str:
    """What has happened to the coefficients by this value, if there is anything to tell."""
    if isinstance(sweep, ValidatedSweep) and sweep.joined and place:
        return f"{quoted(sweep.joined[place - 1], 36)} joins"
    zero = sweep.fits.coef[: place + 1] == 0
    if sweep.setting != "lasso" or not zero[-1].any():
        return ""
    values_at_zero = zero[::-1].cumprod(axis=0).sum(axis=0)  # for each coefficient, counting back from here
    latest = np.argmin(np.where(zero[-1], values_at_zero, np.inf))
    name = quoted(sweep.analysis.design.names[latest], 22)
    return f"{zero[-1].sum():,} of {zero.shape[1]:,} at zero, most recently {name}"


def finding(sweep: Sweep) -> str:
    match sweep:
        case RateSweep():
            return _on_rates(sweep)
        case NoiseSweep():
            return _on_noise(sweep)
        case ValidatedSweep(setting="rows"):
            return _on_rows(sweep)
        case ValidatedSweep(best=int(best)):
            remarks = {"degree": _on_degrees, "features": _on_features}.get(sweep.setting, _on_penalties)
            return " ".join(filter(None, remarks(sweep, best)))
    return "There are too few rows to judge any value by leaving one out."


def choice(sweep: ValidatedSweep) -> Note:
    """What tuning chose, and why."""
    best = sweep.best or 0
    chosen = value_at(sweep, best)
    if sweep.setting in ("ridge", "lasso"):
        chosen = f"{sweep.setting} {chosen}, on standardised columns"
    return Note("tuned", f"Tuning chose {chosen}. {finding(sweep)}")


def _least(sweep: ValidatedSweep, best: int, other: int, called: str) -> str:
    error = sweep.unseen[other]
    compared = "against" if error > 1.005 * sweep.unseen[best] else "much the same as the"
    against = f", {compared} {number(error)} {called}" if other != best and math.isfinite(error) else ""
    where = f"{'with' if sweep.setting == 'features' else 'at'} {value_at(sweep, best)}"
    return f"The {validation(sweep)} error is least {where}: {number(sweep.unseen[best])}{against}."


def _on_degrees(sweep: ValidatedSweep, best: int) -> list[str]:
    last = int(np.flatnonzero(np.isfinite(sweep.unseen))[-1])
    texts = [_least(sweep, best, 0, "at degree 1")]
    if sweep.unseen[last] > 1.001 * sweep.unseen[best] and sweep.training[last] < sweep.training[best]:
        fallen, risen = number(sweep.training[last]), number(sweep.unseen[last])
        texts.append(f"By {value_at(sweep, last)} it has risen to {risen}, while the training error falls to {fallen}.")
    if sweep.cut_short:
        texts.append(f"Going past {value_at(sweep, -1)} would take too long on this much data.")
    return texts


def _on_penalties(sweep: ValidatedSweep, best: int) -> list[str]:
    name = "ridge" if sweep.setting == "ridge" else "the lasso"
    if not best:
        return [f"No λ improves on the {validation(sweep)} error without {name}, {number(sweep.unseen[0])}."]
    texts, zero = [_least(sweep, best, 0, f"without {name}")], sweep.fits.coef[best] == 0
    if sweep.setting == "lasso":
        names = listed((quoted(sweep.analysis.design.names[j], 24) for j in np.flatnonzero(zero)), most=4)
        dropped = "every coefficient" if zero.all() else names or "no coefficient"
        texts.append(f"That λ sets {dropped} to zero.")
    return texts


def _on_features(sweep: ValidatedSweep, best: int) -> list[str]:
    last, count = len(sweep.joined), len(sweep.analysis.model.features or ())
    names = listed((quoted(name, 24) for name in sweep.joined[:best]), most=4)
    texts = [_least(sweep, best, last, f"with all {count:,}" if last == count else f"with {last:,} of the {count:,}")]
    texts.append(f"{'That is' if best == 1 else 'They are'} {names}.")
    if sweep.unseen[0] <= sweep.unseen[best]:
        texts.append(f"With no feature at all it is {number(sweep.unseen[0])}, so none of them helps.")
    design = sweep.analysis.design
    if len(design.rows) < sweep.analysis.selected.sum():
        texts.append(f"Every fit is judged on the {len(design.rows):,} rows that have all {count:,}.")
    return texts


def _on_rows(sweep: ValidatedSweep) -> str:
    unseen, training = sweep.unseen[-1], sweep.training[-1]
    if sweep.analysis.problem.exact.perfect and unseen < 1e-8 * sweep.analysis.training.spread:
        return "The fit is perfect, on unseen rows too, so more rows have nothing to add."
    rows = value_at(sweep, -1)
    errors = f"With all {rows}, the 10-fold error is {number(unseen)} and the training error {number(training)}."
    if unseen > WIDE_GAP * training:
        return f"More rows would help. {errors} With many more, the two would meet in between."
    return f"More rows would help little. {errors} Only a better model or better features would lower both."


def _on_noise(sweep: NoiseSweep) -> str:
    variance, fits = sweep.variance[-1], value_at(sweep, -1)
    if sweep.squared_bias is None or sweep.noise is None:
        return (
            f"{caption(sweep)} Over {fits}, a prediction varies by about {number(variance**0.5, 3)} (a variance of "
            f"{number(variance, 3)}). Bias and noise can be separated only where the truth is known."
        )
    bias, noise = sweep.squared_bias[-1], sweep.noise
    total = bias + variance + noise
    if total < (1e-8 * sweep.analysis.training.spread) ** 2:
        return "There is no noise, and every fit is the truth."
    if bias + variance < 0.1 * total:
        lesson = f"{percent(noise / total)} of it is noise, which no model can remove."
    elif bias > variance:
        lesson = "Bias outweighs variance: the fits miss the truth in the same way each time."
    else:
        lesson = "Variance outweighs bias: the fits chase the noise."
    parts = f"bias² {number(bias, 3)}, variance {number(variance, 3)} and noise {number(noise, 3)}"
    return f"{caption(sweep)} Over {fits}, the mean squared error for a new y is {number(total, 3)}: {parts}. {lesson}"


def _on_rates(sweep: RateSweep) -> str:
    best = sweep.best or 0
    method, finish, rate = sweep.outcomes[best].method, sweep.runs[best].verdict.finish, value_at(sweep, best)
    rule = "" if method.rule == "plain" else f" with {RULE_NAMES[method.rule]}"
    runs = f"Each run is {counted(sweep.steps, 'step')} of {NAMES[method.method].lower()} descent{rule}."
    near = f"within {SETTLED_EXCESS:.0%} of the least loss"
    if finish is None:
        found = f"None gets {near} so soon, and {rate} comes nearest."
    else:
        found = f"The first to stay {near} is at {rate}, from step {finish:,}."
    diverged = next((place for place, run in enumerate(sweep.runs) if run.status == "diverged"), None)
    if sweep.limit is not None and not method.decay:
        return f"{runs} {found} Past the limit of {number(sweep.limit, 3)}, it flies off."
    return f"{runs} {found}" + ("" if diverged is None else f" At {value_at(sweep, diverged)} it flies off.")


def _how_it_went(run: Run) -> str:
    moves = np.diff(run.history.theta[:12], axis=0)
    with np.errstate(all="ignore"):
        swings = run.batch_size is None and (np.vecdot(moves[1:], moves[:-1]) < 0).any()
    loss = f"J ends at {number(run.history.loss[-1], 3)}"
    if run.status == "diverged":
        return f"Flying off: {loss}"
    if run.verdict.finish is not None:
        return f"{'Swinging, but arriving' if swings else 'Arriving'} by step {run.verdict.finish:,}"
    if swings or run.verdict.cause == "rate-too-high":
        return f"Swinging: {loss}"
    return f"{'Jittering' if run.verdict.cause == 'noise' else 'Crawling'}: {loss}"
