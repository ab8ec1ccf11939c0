"""The changes of the model that might clear each kind of finding, and those of them that do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from linreg.analysis.penalties import starting_value
from linreg.analysis.remedy_trials import RemedyTrials
from linreg.analysis.weight_trials import weights_that_clear
from linreg.data.edits import DROPPED
from linreg.model.shapes import PLAIN
from linreg.notes import Changes, rounded
from linreg.recipe import Model
from linreg.solvers import Problem
from linreg.stats import Correlated, Curve, Finding, Influential, MissingIntercept, Outliers, Product, Spread
from linreg.stats.findings.correlated import correlated

MOST_DROPPED_ROWS = 10  # more than this are a part of the data, not mistakes in it
MOST_DROPPED_COLUMNS = 3


@dataclass(frozen=True)
class Fix:
    """A remedy, before it is put into words."""

    kind: Literal["drop-rows", "intercept", "degree", "log", "product", "drop-columns", "ridge", "weights", "errors"]
    changes: Changes
    columns: tuple[str, ...] = ()
    power: int = 1  # the degree of a curve, or the power that gives weights


def model_fixes(trials: RemedyTrials, finding: Finding) -> tuple[Fix, ...]:
    """Those that pass their trial. First is the one that leaves the fewest findings, and then predicts best."""

    def outcome(fix: Fix) -> tuple[int, float]:
        after = trials.after(fix.changes)
        return (len(after.findings), trials.error_ratio(after)) if after else (0, 0.0)

    passed = [fix for fix in _candidates(trials, finding) if trials.clears(finding, fix.changes)]
    return tuple(sorted(passed, key=outcome))


def _candidates(trials: RemedyTrials, finding: Finding) -> Iterator[Fix]:
    model, columns = trials.present.model, trials.present.columns(finding)
    match finding:
        case Outliers() | Influential(disputed=True) if len(finding.rows) <= MOST_DROPPED_ROWS:
            dropped = [row for row, reason in trials.table.left_out.items() if reason == DROPPED]
            yield Fix("drop-rows", {"dropped": tuple(sorted([*dropped, *trials.rows[[*finding.rows]].tolist()]))})
        case MissingIntercept():
            yield Fix("intercept", {"intercept": True})
        case Curve():
            yield _higher_degree(trials, columns[0], finding.degree)
            yield from _logs(trials, finding, alone=(columns[0], model.target or ""))
        case Product():
            yield Fix("product", {"products": (*model.products, columns)}, columns)
        case Spread():
            if found := weights_that_clear(trials, finding):
                name, power = found
                yield Fix("weights", {"weight": name, "weight_power": power}, (name,) if name else (), power)
            yield from _logs(trials, finding, alone=(model.target or "",))
        case Correlated():
            yield from _fewer_columns(trials, finding)
            yield Fix("ridge", slight_ridge(trials.present.diagnostics.problem))


def _higher_degree(trials: RemedyTrials, column: str, degree: int) -> Fix:
    """That degree or, if the bend is the only finding and that degree leaves some of it, the next that is found."""
    model = trials.present.model
    after = trials.after({"degrees": model.degrees_with(column, degree)})
    if after and len(trials.present.findings) == 1 and (curve := after.curve_along(column)):
        degree = curve.degree
    return Fix("degree", {"degrees": model.degrees_with(column, degree)}, (column,), degree)


def _logs(trials: RemedyTrials, finding: Finding, alone: tuple[str, ...]) -> list[Fix]:
    """The log of each of some columns or, if none will do, of both the finding's column and the target."""
    model, design = trials.present.model, trials.present.design

    def takes_log(name: str) -> bool:
        """Whether the column is a plain number, and positive in every row used."""
        if name == model.target:
            return design.target_shape is PLAIN and trials.table.column(name).kind == "number" and design.y.min() > 0
        columns = zip(design.terms, design.X.T, strict=True)
        return any(term.kind == "number" and term.columns == (name,) and values.min() > 0 for term, values in columns)

    def fixes(*choices: tuple[str, ...]) -> list[Fix]:
        possible = (names for names in choices if all(map(takes_log, names)))
        return [Fix("log", {"logs": (*model.logs, *names)}, names) for names in possible]

    single = [fix for fix in fixes(*((name,) for name in alone)) if trials.clears(finding, fix.changes)]
    return single or fixes((*trials.present.columns(finding), model.target or ""))


def _fewer_columns(trials: RemedyTrials, finding: Correlated) -> Iterator[Fix]:
    """Of the two worst columns, drop the one whose loss harms the fit less. Repeat until none is correlated."""
    checked, dropped = trials.present, tuple[str, ...]()
    for _ in range(MOST_DROPPED_COLUMNS):
        choices = [(*dropped, name) for name in checked.columns(finding)[:2]]
        fitted = [
            (after, names) for names in choices if (after := trials.after(without_columns(trials.present.model, names)))
        ]
        if not fitted:
            return
        checked, dropped = min(fitted, key=lambda pair: pair[0].error)
        if (left := correlated(checked.diagnostics, checked.families)) is None:
            yield Fix("drop-columns", without_columns(trials.present.model, dropped), dropped)
            return
        finding = left


def without_columns(model: Model, columns: tuple[str, ...]) -> Changes:
    """The changes that take some columns out of a model, with their products."""
    changes: dict[str, object] = {"features": tuple(name for name in model.features or () if name not in columns)}
    if (products := tuple(pair for pair in model.products if {*pair}.isdisjoint(columns))) != model.products:
        changes["products"] = products
    return changes


def slight_ridge(problem: Problem) -> Changes:
    """On standardised columns XᵀX has n on its diagonal, so this shrinks a sound coefficient by about 1%."""
    if problem.penalty.lasso:  # standardising the penalty would change what the lasso's λ means
        return {"ridge": rounded(starting_value(problem, problem.penalty.standardized, "ridge") / 10, 1)}
    return {"ridge": rounded(problem.row_count / 100, 1), "standardize_penalty": True}
