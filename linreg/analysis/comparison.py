"""One model against another: the few figures that are kept of each, and which of them can be compared."""

import hashlib
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis
from linreg.model.design import with_power
from linreg.model.shapes import Shape
from linreg.model.terms import Term
from linreg.model.weights import Weighting
from linreg.recipe import Edits, Model
from linreg.stats.results import FTest
from linreg.stats.tails import f_tail

QUICK_COLUMNS = 200  # up to which ten more fits take no noticeable time

Obstacle = Literal["target", "rows", "cells", "weights", "shape"]


@dataclass(frozen=True, eq=False)
class FittedLines:
    """A model's lines in the data's own units, with a NaN between one group's and the next."""

    columns: tuple[str, str]
    x: Array
    y: Array


@dataclass(frozen=True, eq=False)
class Scorecard:
    """What is kept of a model that was tried. Its size does not grow with the rows."""

    model: Model
    edits: Edits
    target: str
    shape: Shape
    terms: tuple[str, ...]  # a text column's indicators count as one
    span: frozenset[Hashable]  # one model contains another if it has all of these
    row_count: int
    row_digest: bytes
    weighting: Weighting | None
    penalised: bool
    adjusted_r_squared: float
    unseen_error: float
    ten_fold_error: float  # for comparing with a lasso, which has no other
    own_units_error: float  # `unseen_error`, with the target's shape undone
    unjudged: tuple[int, ...]  # rows that those errors skip, since the other rows cannot predict them
    spread: float  # of the target
    aic: float
    residual: float  # the root of the sum of squares
    dof: int
    lines: FittedLines | None


def scorecard_of(analysis: Analysis, edits: Edits) -> Scorecard:
    design, stats, problem = analysis.design, analysis.statistics, analysis.problem
    terms = {with_power(_name(term), power): (_identity(term, analysis), power) for term, power in design.powers}
    # Without an intercept, a text column's indicators stand in for one.
    constant = problem.intercept or any(term.level is not None and term.baseline is None for term in design.terms)
    return Scorecard(
        model=analysis.model,
        edits=edits,
        target=design.response.column,
        shape=design.target_shape,
        terms=tuple(terms),
        span=frozenset([*terms.values(), *(["intercept"] if constant else [])]),
        row_count=problem.row_count,
        row_digest=hashlib.blake2b(np.ascontiguousarray(analysis.training.rows).data).digest(),
        weighting=design.weighting,
        penalised=bool(problem.penalty),
        adjusted_r_squared=stats.adjusted_r_squared,
        unseen_error=stats.loo_rmse,
        ten_fold_error=_ten_fold_error(analysis),
        own_units_error=_own_units_error(analysis),
        unjudged=tuple(stats.diagnostics.alone.tolist()),
        spread=analysis.training.spread,
        aic=stats.aic,
        residual=float(problem.factor.least_residual),
        dof=problem.dof,
        lines=_lines(analysis),
    )


def obstacle(one: Scorecard, other: Scorecard) -> Obstacle | None:
    """The first thing that keeps their figures from being compared."""
    same: dict[Obstacle, bool] = {
        "target": one.target == other.target,
        "rows": one.row_digest == other.row_digest,
        "cells": {*one.edits.cells} == {*other.edits.cells},
        "weights": one.weighting == other.weighting,
        "shape": one.shape is other.shape,
    }
    return next((what for what, alike in same.items() if not alike), None)


def unseen_errors(cards: Sequence[Scorecard]) -> list[float]:
    """Each measured as the first's is, and NaN if it cannot be. They are 10-fold if any model has a lasso."""
    if any(card.model.lasso for card in cards):
        return [card.ten_fold_error for card in cards]
    return [card.unseen_error if card.unjudged == cards[0].unjudged else math.nan for card in cards]


def nested_test(one: Scorecard, other: Scorecard) -> FTest | None:
    """The F test of the terms that one has beyond all of the other's."""
    small, large = sorted((one, other), key=lambda card: len(card.span))
    tested = small.dof - large.dof
    if obstacle(one, other) or one.penalised or other.penalised or not small.span < large.span:
        return None
    if tested < 1 or large.dof < 1 or math.isnan(large.aic):
        return None
    f = max((small.residual / large.residual) ** 2 - 1, 0.0) * large.dof / tested
    return FTest(f, f_tail(f, tested, large.dof), tested, large.dof)


def _name(term: Term) -> str:
    return " × ".join(each.column if each.kind == "indicator" else each.name for each in term.variables)


def _identity(term: Term, analysis: Analysis) -> Hashable:
    """Equal for the same term in two models. Its baseline matters only if one of its columns is not a feature."""
    are_features = {*term.columns} <= {*(analysis.model.features or ())}
    variables = frozenset((each.column, each.shape, None if are_features else each.baseline) for each in term.variables)
    return variables, len(term.variables)


def _ten_fold_error(analysis: Analysis) -> float:
    """With very many rows for each coefficient, leaving one out gives the same to about 0.1%, and is at hand."""
    problem = analysis.problem
    if problem.row_count >= max(5_000, 50 * problem.width):
        return analysis.unseen_rmse
    return analysis.ten_fold_rmse if problem.penalty.lasso or problem.width <= QUICK_COLUMNS else math.nan


def _own_units_error(analysis: Analysis) -> float:
    shape, problem = analysis.design.target_shape, analysis.problem
    if problem.penalty.lasso:
        return math.nan
    with np.errstate(all="ignore"):
        errors = shape.undo(problem.y) - shape.undo(problem.y - analysis.statistics.diagnostics.loo_residuals)
        known = ~np.isnan(errors)
        weights = None if problem.weights is None else problem.weights[known]
        return float(np.sqrt(np.average(errors[known] ** 2, weights=weights))) if known.any() else math.nan


def _lines(analysis: Analysis) -> FittedLines | None:
    if (curves := analysis.curves) is None or not curves.term.is_numeric:
        return None
    grid, shape = curves.x_shape.grid([curves.x.min(), curves.x.max()], curves.x, 120), analysis.design.target_shape
    x = curves.x_shape.apply(grid)
    lines = [analysis.problem.exact.predict(curves.rows_at(x, level)) for level in curves.levels]
    return FittedLines(
        (curves.term.columns[0], analysis.target.name),
        np.tile(np.append(grid, np.nan), len(lines)),
        np.concatenate([np.append(shape.undo(line), np.nan) for line in lines]),
    )
