"""Changes that rid a model of constant or dependent columns. Each is tried on the factor, which reads no rows."""

from collections.abc import Sequence

import numpy as np

from linreg.aliases import Mask
from linreg.analysis.finding_remedies import MOST_DROPPED_COLUMNS, without_columns
from linreg.analysis.outcome import Analysis
from linreg.analysis.remedy_trials import MOST_COLUMNS
from linreg.notes import Changes
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.dependence import independent_columns


def dropping(analysis: Analysis, group: Sequence[int]) -> tuple[tuple[str, ...], Changes] | None:
    """The names of a group's last columns, without which the rest are independent, and the changes that drop them."""
    model, terms, owner = analysis.model, analysis.design.terms, analysis.problem.factor.basis.owner
    kept, products, features = list(group), list[tuple[str, ...]](), list[str]()
    constant = analysis.problem.exact.constant
    varying = {name for j, term in enumerate(terms) if j not in constant for name in term.columns}
    while kept and len(products) + len(features) < MOST_DROPPED_COLUMNS:
        last = terms[kept[-1]]
        if last.kind == "product":
            products.append(last.columns)
            kept = [j for j in kept if terms[j].kind != "product" or terms[j].columns != last.columns]
        else:
            features.append(last.columns[0])
            kept = [j for j in kept if last.columns[0] not in terms[j].columns]
        if varying <= {*features}:
            return None
        if _independent(analysis, np.isin(owner, kept)):
            changes = dict(without_columns(model, tuple(features))) if features else {}
            if products:
                gone = [{*pair} for pair in products]
                changes["products"] = [p for p in model.products if {*p} not in gone and {*p}.isdisjoint(features)]
            return (*(f"{pair[0]} × {pair[-1]}" for pair in products), *features), changes
    return None


def lowering(analysis: Analysis, group: Sequence[int]) -> tuple[int, Changes] | None:
    """The highest degree at which a group of X's columns is independent, and the changes that cap it at that."""
    model, design, basis = analysis.model, analysis.design, analysis.problem.factor.basis
    power = np.arange(basis.width) - basis.first[basis.owner] + 1
    for degree in range(max(basis.degree[j] for j in group) - 1, 0, -1):
        if _independent(analysis, np.isin(basis.owner, group) & (power <= degree)):
            lowered = [design.terms[j].columns[0] for j in group if basis.degree[j] > degree]
            if not model.degrees and len(lowered) == len(basis.curves):
                return degree, {"degree": degree}
            return degree, {"degrees": tuple((dict(model.degrees) | dict.fromkeys(lowered, degree)).items())}
    return None


def _independent(analysis: Analysis, columns: Mask) -> bool:
    factor, count = analysis.problem.factor, int(columns.sum())
    if not 0 < count <= min(len(factor.R), MOST_COLUMNS):
        return count == 0
    return len(independent_columns(qr_triangle(factor.R[:, columns]) / factor.rounding_error[columns])) == count
