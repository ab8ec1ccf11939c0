"""One step of a run, written out with its own numbers, so that a student can check their code against it."""

from collections.abc import Iterator

import numpy as np

from linreg.analysis.outcome import Analysis
from linreg.notes import listed
from linreg.solvers import Run, Step
from linreg.solvers.rules import BETA, BETA_SQUARE, Adam, Momentum
from linreg.wording.numbers import number

_MOST_PARAMETERS = 40
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def explained(analysis: Analysis, run: Run, step: Step) -> list[str]:
    """A line on the step as a whole, then one for each parameter."""
    if step.rows is None:
        rows = f"all {run.problem.row_count:,} rows"
    else:
        numbers = analysis.training.rows[step.rows]
        rows = f"{'rows' if len(numbers) > 1 else 'row'} {listed(numbers, len(numbers), 16)}"
    opening = f"Step {step.step:,} → {step.step + 1:,} uses {rows}, at rate α = {number(step.rate, 5)}."
    if run.coordinates.scale:
        curved = max(run.problem.degree) > 1
        opening += " θ weighs the standardised columns" + (", with powers made orthonormal." if curved else ".")
    labels = list(_labels(analysis, run))
    if len(labels) > 2:
        opening += " Scroll for every parameter."
    shown = [*range(min(len(labels), _MOST_PARAMETERS) - 1), len(labels) - 1]
    return [opening, *(f"{labels[j]}: {_update(step, j)}" for j in shown)]


def _labels(analysis: Analysis, run: Run) -> Iterator[str]:
    coordinates, problem = run.coordinates, run.problem
    for j, name in enumerate(analysis.design.names):
        if not coordinates.scale:
            yield "slope" if problem.width == 1 else name
            continue
        scaling = f", mean {number(coordinates.means[j], 6)}" if problem.intercept else ""
        deviation = number(coordinates.deviations[j], 6)
        yield f"θ{str(j + 1).translate(_SUBSCRIPTS)} ({name}{scaling}, deviation {deviation})"
    if problem.intercept:
        yield "θ₀ (height at the mean)" if coordinates.scale else "intercept"


def _update(step: Step, j: int) -> str:
    def factor(value: float) -> str:
        return f"({number(value, 6)})" if value < 0 else number(value, 6)

    gradient, working = step.gradient[j], ""
    pull = factor(gradient)
    if isinstance(step.rule, Momentum):
        velocity = np.asarray(step.rule.velocity)[j]
        before = (velocity - gradient) / BETA
        working = f", v = {BETA} × {factor(before)} + {pull} = {number(velocity, 6)}"
        pull = factor(velocity)
    if isinstance(step.rule, Adam):
        mean = np.asarray(step.rule.mean)[j] / (1 - BETA ** (step.step + 1))
        square = np.asarray(step.rule.square)[j] / (1 - BETA_SQUARE ** (step.step + 1))
        working = f", m̂ = {number(mean, 6)}, ŝ = {number(square, 6)}"
        pull = f"{factor(mean)} / (√{number(square, 6)} + {number(step.rule.epsilon, 2)})"
    theta, after = number(step.theta[j], 7), number(step.theta[j] + step.update[j], 7)
    return f"gradient {number(gradient, 6)}{working}, so {theta} − {number(step.rate, 5)} × {pull} = {after}"
