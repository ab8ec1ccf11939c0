"""Whether groups need slopes of their own, and whether each has the rows for a line."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Mask
from linreg.data import Table
from linreg.model.curves import Curves
from linreg.model.design import build_design
from linreg.recipe import Model
from linreg.solvers import Problem
from linreg.stats.axes import plain_axes
from linreg.stats.determined import undetermined_rows
from linreg.stats.results import Results, results_of


@dataclass(frozen=True, eq=False)
class OwnSlopes:
    """The unpenalised fit with a slope for each group, whether or not that is the model in view."""

    results: Results
    products: list[int]  # the terms by which the slopes differ


def slope_products(curves: Curves | None, model: Model) -> tuple[tuple[str, str], ...]:
    """The value of `products` that gives each group its own slope. Empty if there are no groups to compare."""
    if curves is None or curves.group not in (model.features or ()) or len(curves.levels) < 2:
        return ()
    return ((curves.term.columns[0], str(curves.group)),)


def lacks_line(curves: Curves, level: str | None, problem: Problem) -> bool:
    """Whether a group's line is undetermined, as when all its rows are held out, or one row must give its slope."""
    if curves.group is None or problem.factor.full_rank or problem.penalty:
        return False
    x = problem.X[:, curves.place]
    ends = curves.rows_at(np.array([x.min(), x.max()]), level)
    return bool(undetermined_rows(problem.factor, plain_axes(problem.factor).centred(ends)).any())


def own_slopes(table: Table, model: Model, curves: Curves, problem: Problem, fitted: Mask | None) -> OwnSlopes:
    design = curves.design
    if not model.products:
        design = build_design(table, replace(model, products=slope_products(curves, model)))
        problem = design.problem(model.intercept, fitted)
    return OwnSlopes(results_of(problem), [place for place, term in enumerate(design.terms) if term.kind == "product"])
