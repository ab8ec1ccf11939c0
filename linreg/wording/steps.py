"""One step of a run, written out with its own numbers, so that a student can check their code against it."""

from collections.abc import Iterator
from decimal import Decimal
from math import prod

import numpy as np

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis
from linreg.notes import listed
from linreg.solvers import Run, Step
from linreg.solvers.rules import BETA, BETA_SQUARE, Adam, Momentum, Plain
from linreg.wording.arithmetic import DIGITS, worked_out
from linreg.wording.numbers import number

_MOST_PARAMETERS = 40
_MOST_ROWS = 16
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def explained(analysis: Analysis, run: Run, step: Step) -> list[str]:
    """A line on the step, a lone row's error, a line for each parameter, and then a batch's rows."""
    rows = [] if step.rows is None else step.rows[:_MOST_ROWS].tolist()
    labels = list(_labels(analysis, run))
    shown = [*range(min(len(labels), _MOST_PARAMETERS) - 1), len(labels) - 1]  # the first few, and the last
    if len(rows) == 1 and len(labels) <= _MOST_PARAMETERS:
        inputs, y = run.coordinates.design(run.problem.X[rows])[0], float(run.problem.y[rows[0]])
        error = float(inputs @ step.theta - y)
        weight = [] if run.problem.weights is None else [run.problem.weights[rows[0]]]
        before, after = [_error(run, step, rows[0], inputs, error)], []
        gradients = [_gradient_of_row(run, [*weight, error, inputs[j]], step.gradient[j]) for j in shown]
    else:
        before = []
        after = [_row(analysis, row) for row in rows] if len(rows) > 1 else []
        gradients = [number(step.gradient[j], DIGITS) for j in shown]
    updates = [
        f"{labels[j]}: gradient {text}{_update(step, j)}{_shrink(run, step, j)}"
        for j, text in zip(shown, gradients, strict=True)
    ]
    opening = _opening(analysis, run, step)
    if len(before + updates + after) > 3:
        opening += " Scroll for the rest."
    return [opening, *before, *updates, *after]


def _opening(analysis: Analysis, run: Run, step: Step) -> str:
    if step.rows is None:
        rows = f"all {run.problem.row_count:,} rows"
    elif len(step.rows) == 1:
        rows = _row(analysis, step.rows[0])
    else:
        rows = analysis.table.numbered(analysis.training.rows[step.rows], _MOST_ROWS)
    opening = f"Step {step.step:,} → {step.step + 1:,} uses {rows}, at rate α = {number(step.rate, DIGITS)}."
    if run.problem.weights is not None:
        opening += " The rows' weights average 1."
    if run.coordinates.scale:
        powers = ", with powers made orthonormal" if run.coordinates.orthonormal else ""
        opening += f" θ is for the standardised columns{powers}."
    if (penalty := run.problem.penalty).lasso:
        times, over = " × its column's standard deviation", " / its deviation"
        price = (times if penalty.standardized else "") + (over if run.coordinates.scale else "")
        if price == times + over and not penalty.ridge:
            price = ""  # the two are the same
        opening += f" The lasso is not in the gradient: it then moves each coefficient towards 0, by α × λ₁{price}."
    return opening


def _row(analysis: Analysis, row: int) -> str:
    """'row 7, where x = 2.5 and y = 4', in the model's own columns."""
    design, problem = analysis.design, analysis.problem
    cells = zip(design.terms[:_MOST_PARAMETERS], problem.X[row], strict=False)
    named = [*((term.name, value) for term, value in cells), (design.target, problem.y[row])]
    if problem.weights is not None:
        named.append(("weight", problem.weights[row]))
    values = listed((f"{name} = {number(value, DIGITS)}" for name, value in named), most=len(named))
    return f"row {analysis.table.row_names.of(analysis.training.rows[row])}, where {values}"


def _subscript(j: int) -> str:
    return str(j + 1).translate(_SUBSCRIPTS)


def _labels(analysis: Analysis, run: Run) -> Iterator[str]:
    coordinates, problem = run.coordinates, run.problem
    for j, name in enumerate(analysis.design.names):
        if not coordinates.scale:
            yield "slope" if problem.width == 1 else name
        elif run.batch_size == 1 and max(problem.degree) == 1:
            yield f"θ{_subscript(j)} ({name})"  # the line on its error has the mean and the deviation
        else:
            mean = f", mean {number(coordinates.means[j], DIGITS)}" if problem.intercept else ""
            yield f"θ{_subscript(j)} ({name}{mean}, deviation {number(coordinates.deviations[j], DIGITS)})"
    if problem.intercept:
        yield "θ₀ (height at the mean)" if coordinates.scale else "intercept"


def _error(run: Run, step: Step, row: int, inputs: Array, error: float) -> str:
    """The row standardised, and then its prediction less its y."""
    coordinates, problem, parts = run.coordinates, run.problem, []
    if coordinates.scale and max(problem.degree) == 1:
        for j, x in enumerate(problem.X[row]):
            operands = [x, coordinates.means[j], coordinates.deviations[j]]
            z = worked_out("({} − {}) / {}", operands, lambda x, mean, deviation: (x - mean) / deviation, inputs[j])
            parts.append(f"z{_subscript(j)} = {z}")
    width = problem.width
    template = " + ".join(["{} × {}"] * width + (["{}"] if problem.intercept else [])) + " − {}"
    operands = [*np.column_stack([step.theta, inputs])[:width].ravel(), *step.theta[width:], problem.y[row]]

    def compute(*values: Decimal) -> Decimal:
        products = [values[2 * j] * values[2 * j + 1] for j in range(width)]
        return sum([*products, *values[2 * width : -1]], -values[-1])

    return ", ".join([*parts, f"error = {worked_out(template, operands, compute, error)}"])


def _gradient_of_row(run: Run, factors: list[float], gradient: float) -> str:
    """Any weight times the error times the row's value, and the penalty's share if there is one."""
    product = " × ".join(["{}"] * len(factors))
    if run.problem.penalty.ridge and abs(ridge := gradient - prod(factors)) > 1e-12 * abs(gradient):
        return worked_out(product + " + {} (ridge)", [*factors, ridge], lambda *n: prod(n[:-1]) + n[-1], gradient)
    return worked_out(product, factors, lambda *n: prod(n, start=Decimal(1)), gradient)


def _update(step: Step, j: int) -> str:
    theta, direction, after, working = step.theta[j], step.gradient[j], step.theta[j] + step.update[j], ""
    if isinstance(step.rule, Plain):
        after = theta - step.rate * direction  # before any lasso
    if isinstance(step.rule, Adam):
        mean = np.asarray(step.rule.mean)[j] / (1 - BETA ** (step.step + 1))
        square = np.asarray(step.rule.square)[j] / (1 - BETA_SQUARE ** (step.step + 1))
        update = worked_out(
            "{} − {} × {} / (√{} + {})",
            [theta, step.rate, mean, square, step.rule.epsilon],
            lambda theta, rate, mean, square, epsilon: theta - rate * mean / (square.sqrt() + epsilon),
            after,
        )
        return f", m̂ = {number(mean, DIGITS)}, ŝ = {number(square, DIGITS)}, so {update}"
    if isinstance(step.rule, Momentum):
        velocity = np.asarray(step.rule.velocity)[j]
        operands = [BETA, (velocity - direction) / BETA, direction]
        working = ", v = " + worked_out("{} × {} + {}", operands, lambda beta, v, grad: beta * v + grad, velocity)
        direction = velocity
    update = worked_out("{} − {} × {}", [theta, step.rate, direction], lambda old, rate, grad: old - rate * grad, after)
    return f"{working}, so {update}"


def _shrink(run: Run, step: Step, j: int) -> str:
    if run.coordinates.lasso is None or not (price := run.coordinates.lasso[j]):
        return ""
    moved, amount = step.theta[j] - step.rate * step.gradient[j], step.rate * price
    if abs(moved) <= amount:
        within = worked_out("{} × {}", [step.rate, price], lambda rate, price: rate * price, amount)
        return f", which is within {within} of zero, and so shrinks to 0"
    sign = 1 if moved > 0 else -1
    template, operands = "{} − {} × {}" if sign > 0 else "{} + {} × {}", [moved, step.rate, price]
    shrunk = worked_out(
        template, operands, lambda moved, rate, price: moved - sign * rate * price, moved - sign * amount
    )
    return f", which shrinks to {shrunk}"
