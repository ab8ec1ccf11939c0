"""A problem is the data, read once into its factor, and a penalty. Every method starts from one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg import limits
from linreg.aliases import Array, Indices
from linreg.notes import Refusal, counted, quoted
from linreg.solvers.loss import Penalty
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.numerics.exact import Fit, exact_fit
from linreg.solvers.numerics.factor import Factor, factorize
from linreg.solvers.numerics.frames import column_labels, epsilons, require_same_order
from linreg.solvers.numerics.row_weights import row_weights
from linreg.solvers.numerics.scaling import one_by_one_coordinates, raw_coordinates, standard_coordinates
from linreg.solvers.numerics.validation import as_data, real_number, whole_number

Degree = int | Sequence[int]


@dataclass(frozen=True, eq=False)
class Problem:
    """Data and a model. Unless it was made with `copy`, it refers to the caller's rows."""

    factor: Factor = field(repr=False)
    penalty: Penalty

    @property
    def X(self) -> Array:
        return self.factor.data.X

    @property
    def y(self) -> Array:
        return self.factor.data.y

    @property
    def weights(self) -> Array | None:
        """Each row's weight, scaled to a mean of 1."""
        return self.factor.data.weights

    @property
    def weight_unit(self) -> float:
        """The mean of the weights as they were given."""
        weights = self.factor.data.row_weights
        return 1.0 if weights is None else weights.unit

    def given_rows(self, rows: Indices) -> Indices:
        """Where some of the problem's rows are in the caller's X, which may have rows of weight 0 among them."""
        return self.factor.data.given_rows(rows)

    @property
    def row_count(self) -> int:
        return self.factor.data.row_count

    @property
    def dof(self) -> int:
        """The degrees of freedom: how many more rows there are than independent coefficients."""
        return self.row_count - self.exact.rank

    @property
    def intercept(self) -> bool:
        return self.factor.data.intercept

    @property
    def degree(self) -> tuple[int, ...]:
        return self.factor.basis.degree

    @property
    def width(self) -> int:
        """The number of coefficients, apart from the intercept."""
        return self.factor.basis.width

    def with_penalty(self, penalty: Penalty) -> "Problem":
        """The same data under another penalty, without reading the rows again."""
        return Problem(self.factor, penalty)

    @cached_property
    def exact(self) -> Fit:
        return exact_fit(self.factor, self.penalty)

    def coordinates(self, scale: bool, orthonormal: bool = True) -> Coordinates:
        """The coordinates that descent runs in: standardised, or the data's own.

        The lasso shrinks each power's own coefficient, so under it they are never mixed into orthonormal ones.
        """
        if not scale:
            return self._raw
        one_by_one = self.factor.basis.curves and (self.penalty.lasso or not orthonormal)
        return self._one_by_one if one_by_one else self._standard

    @cached_property
    def _one_by_one(self) -> Coordinates:
        return one_by_one_coordinates(self.factor, self.penalty, self.exact)

    @cached_property
    def _standard(self) -> Coordinates:
        return standard_coordinates(self.factor, self.penalty, self.exact)

    @cached_property
    def _raw(self) -> Coordinates:
        return raw_coordinates(self.factor, self.penalty, self.exact)


def make_problem(
    X: ArrayLike,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
    lasso: float = 0.0,
    intercept: bool = True,
    degree: Degree = 1,
    standardize_penalty: bool = False,
    names: Sequence[str] | None = None,
    copy: bool = False,
) -> Problem:
    """Check the data and read it once. The options are those of `solve`; `names` are for refusals.

    copy: keep the problem's own X and y, for results that read the rows after the caller may have changed them.
    """
    require_same_order(X, weights, "weights")
    given, (X, y) = X, as_data(X, y, copy)
    scaled = None if weights is None else row_weights(weights, len(y))
    penalty = Penalty(
        real_number(ridge, "ridge", least=0), bool(standardize_penalty), real_number(lasso, "lasso", least=0)
    )
    degrees = _degrees(degree, X.shape[1])
    factor = factorize(X, y, scaled, degrees, bool(intercept), column_labels(given), epsilons(given, X.shape[1]))
    if X.shape[1] == 1 and not len(factor.independent):
        X = factor.data.X
        name = "X" if names is None else quoted(names[0])
        if len(X) == 1 and intercept:
            raise Refusal(f"There is only one row, so {name} has no slope to find. A line needs two rows.")
        raise Refusal(f"{name} never varies: it is always {X[0, 0]:g}, so it has no slope. Choose another feature.")
    return Problem(factor, penalty)


def solve(
    X: ArrayLike,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    ridge: float = 0.0,
    lasso: float = 0.0,
    intercept: bool = True,
    degree: Degree = 1,
    standardize_penalty: bool = False,
) -> Fit:
    """The exact least-squares fit of y, of shape (n,), to X, of shape (n,) or (n, p).

    weights: how much each row's squared error counts, such as 1 / its variance. A row of weight 0 is left out.
    ridge: the λ of (XᵀX + λI). The intercept is never penalised.
    lasso: λ₁, the price of each coefficient's size, which makes some exactly 0. With ridge it is the elastic net.
    degree: one for all columns, or one each. `coef` then holds x, x², ... for each column in turn.
    standardize_penalty: penalise the coefficients of standardised columns, so that units do not matter.
    """
    return make_problem(
        X,
        y,
        weights=weights,
        ridge=ridge,
        lasso=lasso,
        intercept=intercept,
        degree=degree,
        standardize_penalty=standardize_penalty,
    ).exact


def _degrees(degree: Degree, columns: int) -> tuple[int, ...]:
    if isinstance(degree, Sequence | np.ndarray):
        degrees = tuple(whole_number(each, "degree", 1) for each in degree)
    else:
        degrees = (whole_number(degree, "degree", 1),) * columns
    if len(degrees) != columns:
        raise Refusal(f"X has {counted(columns, 'column')}, but degree has {counted(len(degrees), 'value')}.")
    if sum(degrees) > limits.MODEL_COLUMNS:
        raise Refusal(
            f"The model has {sum(degrees):,} columns, and the limit is {limits.MODEL_COLUMNS:,}. "
            "Use fewer features or a lower degree."
        )
    return degrees
