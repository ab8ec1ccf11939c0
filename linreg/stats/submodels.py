"""A model with some of another's columns, or with lower powers of them. Making one reads no rows."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.solvers import Problem
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.basis import Basis
from linreg.solvers.numerics.exact import working_coef
from linreg.solvers.numerics.factor import Factor, factor_of


@dataclass(frozen=True, eq=False)
class Submodel:
    problem: Problem  # if a column of X is left out, it has no rows of X to read
    kept: Mask  # which of the whole model's coefficients it has
    unit: Array  # what turns its working coefficients into the whole model's

    def widened(self, values: Array) -> Array:
        """One value for each of its coefficients, with a zero for each that it lacks."""
        whole = np.zeros(len(self.kept))
        whole[self.kept] = values
        return whole

    @property
    def working_coef(self) -> Array:
        """Its exact fit's, for the whole model's working columns."""
        return self.widened(working_coef(self.problem.factor, self.problem.penalty) * self.unit)


def submodel(problem: Problem, degree: Indices) -> Submodel:
    """`degree` has one for each column of X, where 0 leaves it out. The penalty stays."""
    data, basis, used = problem.factor.data, problem.factor.basis, degree > 0
    kept = np.arange(basis.width) - basis.first[basis.owner] < degree[basis.owner]
    # A basis with no powers does not divide by its units.
    undone = np.ones(len(degree)) if degree.max() > 1 else basis.unit
    narrow = Basis(tuple(degree[used].tolist()), basis.shift[used], (basis.unit / undone)[used])
    rows = replace(
        data, given_X=data.given_X if used.all() else data.given_X[:0, used], basis=narrow, epsilons=data.epsilons[used]
    )
    unit = undone[basis.owner[kept]]
    factor = factor_of(rows, qr_triangle(_rows_of(problem.factor, kept, unit)))
    return Submodel(Problem(factor, problem.penalty), kept, unit)


def _rows_of(factor: Factor, kept: Mask, unit: Array) -> Array:
    """A few rows that stand for [1 U y], with only some of the columns of U."""
    centred = np.zeros((len(factor.R) + 1, len(unit) + 1))
    centred[:-1, :-1], centred[:, -1] = factor.R[:, kept] * unit, np.append(factor.z, factor.least_residual)
    if not factor.data.intercept:
        return centred
    means = np.concatenate([[1], factor.means[kept] * unit, [factor.y_mean - factor.data.y_shift]])
    return np.vstack([factor.total_weight**0.5 * means, np.column_stack([np.zeros(len(centred)), centred])])
