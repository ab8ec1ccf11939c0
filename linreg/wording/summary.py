"""The notes that go with a fit's statistics."""

from itertools import compress

import numpy as np

from linreg.aliases import Mask
from linreg.analysis.summary import Summary
from linreg.notes import Note, Remedy, listed, quoted
from linreg.stats import Reason
from linreg.wording.cautions import model_notes
from linreg.wording.equation import written
from linreg.wording.methods import NAMES
from linreg.wording.penalty import fit_name
from linreg.wording.verdicts import verdict

_NO_INFERENCE = {
    "ridge": "ridge pulls the coefficients toward zero on purpose, and the usual formulas ignore that",
    "lasso": "the lasso chooses and shrinks the coefficients by this same data, and the usual formulas ignore that",
    "dependent": "a column is constant or follows from the others, so its own effect cannot be measured",
    "no-spare-rows": "there are no more rows than coefficients, so none is left to measure the noise",
    "perfect-fit": "the fit is perfect, so there is no noise to measure",
    "leverage-one": "HC3 judges each row by the others, and the fit passes through {} whatever its value",
}
_REMEDIES = {
    "ridge": (Remedy("Turn ridge off", {"ridge": 0.0}),),
    "lasso": (Remedy("Turn the penalty off", {"lasso": 0.0, "ridge": 0.0}),),
    "leverage-one": (Remedy("Use classical errors", {"errors": "classical"}),),
}


def summary_notes(summary: Summary) -> tuple[Note, ...]:
    """Every note but the findings, which take passes over the rows."""
    ending = filter(None, [verdict(summary.outcome)])
    return (*model_notes(summary.analysis), *ending, *where_run_stopped(summary), *inference_notes(summary))


def where_run_stopped(summary: Summary) -> tuple[Note, ...]:
    """A note on where the run stopped, unless that is the exact answer."""
    if not summary.stopped_elsewhere:
        return ()
    outcome, name = summary.outcome, summary.outcome.method.method
    line = written(summary.analysis, outcome.coef, outcome.intercept, most=3)
    where = f"{NAMES[name]} descent stopped elsewhere, at {line}"
    if name == "hand":
        where = f"Your line is {line}"
    elif outcome.status == "diverged":
        where = f"{NAMES[name]} descent diverged"
    exact = f"exact {fit_name(summary.analysis.problem.penalty)} fit"
    return (Note("elsewhere", f"{where}. The statistics describe the {exact}."),)


def inference_notes(summary: Summary) -> tuple[Note, ...]:
    """Notes on which standard errors are missing, and why, and on whether the rest can be trusted."""
    return (*_all_missing_errors(summary), *_selection_bias(summary))


def _selection_bias(summary: Summary) -> tuple[Note, ...]:
    candidates = len(summary.analysis.model.chosen_from)
    if not candidates or np.isnan(summary.stats.p).all():
        return ()
    text = (
        f"The features were chosen from {candidates:,} by how well they fit these same rows, so the p-values are too "
        "small and the intervals too narrow. Only new rows can test them fairly."
    )
    return (Note("no-inference", text),)


def _all_missing_errors(summary: Summary) -> tuple[Note, ...]:
    stats = summary.stats
    if stats.reason is None:
        return ()
    missing = {stats.reason: np.isnan(stats.std_errors)}
    if stats.reason == "dependent":
        missing = {"dependent": stats.undetermined, "leverage-one": stats.rest_on_one_row}
    return tuple(_missing_errors(summary, reason, which) for reason, which in missing.items() if which.any())


def _missing_errors(summary: Summary, reason: Reason, which: Mask) -> Note:
    cause = _NO_INFERENCE[reason]
    if reason == "leverage-one":
        alone = summary.analysis.training.rows[summary.stats.diagnostics.alone]
        cause = cause.format(summary.analysis.table.numbered(alone))
    names = [*map(quoted, summary.analysis.design.names), "the intercept"]
    scope = "" if which.all() else f" for {listed(compress(names, which), most=5)}"
    text = f"There are no standard errors, p-values or intervals{scope}: {cause}."
    return Note("no-inference", text, remedies=_REMEDIES.get(reason, ()))
