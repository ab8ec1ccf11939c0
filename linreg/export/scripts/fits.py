"""The scripts for NumPy, scikit-learn and TensorFlow. Each leaves `coef` and `intercept`, in the data's units."""

import textwrap
from collections.abc import Sequence

import numpy as np

from linreg.analysis import Analysis, Outcome
from linreg.export.scripts import data, lasso, polynomials
from linreg.export.scripts.columns import Columns, deviations, powers, raw, standardised, weighted_rows
from linreg.notes import counted, rounded
from linreg.solvers import Run
from linreg.solvers.rules import BETA, BETA_SQUARE
from linreg.wording import methods

_UPDATES = {
    "plain": ["theta = theta - rate * gradient"],
    "momentum": [f"velocity = {BETA} * velocity + gradient", "theta = theta - rate * velocity"],
    "adam": [
        f"first = {BETA} * first + (1 - {BETA}) * gradient",
        f"second = {BETA_SQUARE} * second + (1 - {BETA_SQUARE}) * gradient**2",
        f"size = (second / (1 - {BETA_SQUARE} ** (step + 1))) ** 0.5 + epsilon",
        f"theta = theta - rate * first / (1 - {BETA} ** (step + 1)) / size",
    ],
}
_FIRST_STATE = {"plain": "", "momentum": "velocity = 0 * theta", "adam": "first = second = 0 * theta"}
_ENDINGS = {
    "settled": "This run settled near the least loss",
    "unfinished": "This run is unfinished",
    "diverged": "This run diverged",
    "hand": "This line was set by hand",
}
_RIDGE_ROWS = [
    "# Ridge is least squares with a few more rows, which ask each coefficient to be zero.",
    "A, y = np.vstack([A, P]), np.append(y, np.zeros(len(P)))",
]
_PRINTING = [
    'if hasattr(sys.stdout, "reconfigure"):  # a console may lack some of the letters in a name',
    '    sys.stdout.reconfigure(errors="backslashreplace")',
    "for name, value in zip(names, coef):",
    "    print(name, value)",
    'print("intercept", intercept)',
]


def scripts(outcome: Outcome) -> dict[str, str]:
    """By file name. NumPy and TensorFlow repeat the outcome's method; scikit-learn gives the exact answer."""
    return {
        "fit_numpy.py": _repeat(outcome, tensorflow=False),
        "fit_sklearn.py": _sklearn(outcome.analysis),
        "fit_tensorflow.py": _repeat(outcome, tensorflow=True),
    }


def _script(analysis: Analysis, about: str, library: str, standard: Sequence[str], *blocks: Sequence[str]) -> str:
    penalty = analysis.problem.penalty
    weighted = "weighted " if analysis.design.weighting else ""
    ridge = " + ridge's penalty" if penalty.ridge else ""
    loss = f"J = (sum of {weighted}squared errors{ridge}) / 2n" + (" + the lasso's penalty" if penalty.lasso else "")
    if corrected := sum(map(len, analysis.table.corrected.values())):
        about += f" In its data, you corrected {counted(corrected, 'cell')}."
    whole = [
        ['"""' + textwrap.fill(about, data.LINE), "", f"The loss is {loss}.", '"""'],
        [*standard, "import sys", "from pathlib import Path"],
        ["import numpy as np", *filter(None, [library])],
        data.reading(analysis),
        *blocks,
        _PRINTING,
        data.x_from_y(analysis),
    ]
    return "\n\n".join("\n".join(block) for block in whole if block) + "\n"


def _repeat(outcome: Outcome, tensorflow: bool) -> str:
    analysis, run = outcome.analysis, outcome.run
    if run is None:
        cancel = polynomials.powers_cancel(analysis)
        columns = polynomials.exact_polynomial(analysis) if cancel else standardised(analysis)
        ridge = _RIDGE_ROWS if analysis.problem.penalty.ridge and not cancel else []
        about, work = "The exact fit.", [[*ridge, _least_squares(analysis, tensorflow)]]
        if analysis.problem.penalty.lasso:
            work = lasso.exact(analysis, ridge, tensorflow)
    else:
        scaled = polynomials.orthonormal if run.coordinates.orthonormal else standardised
        columns = scaled(analysis) if outcome.method.scale else raw(analysis)
        about, work = methods.described(outcome), _descent(outcome, run, columns, tensorflow)
    library = "import tensorflow as tf" if tensorflow else ""
    caution = _caution(outcome)
    setup = [*columns.setup, *weighted_rows(analysis)]
    script = _script(analysis, f"{about} {caution}".strip(), library, columns.imports, setup, *work, columns.finish)
    return script + f"print({caution!r})\n" if caution else script


def _caution(outcome: Outcome) -> str:
    """That the script's coefficients are not the exact answer, if they are not."""
    ending = _ENDINGS.get("hand" if outcome.method.method == "hand" else outcome.status)
    return f"{ending}; fit_sklearn.py gives the exact answer." if ending else ""


def _least_squares(analysis: Analysis, tensorflow: bool) -> str:
    if tensorflow:
        return f"theta = tf.linalg.matvec(tf.linalg.pinv(A, rcond={_tolerance(analysis)}), y).numpy()"
    return f"theta = np.linalg.lstsq(A, y, rcond={_tolerance(analysis)})[0]"


def _tolerance(analysis: Analysis) -> float:
    """Columns that depend on each other do so only within their rounding, which must not be fitted."""
    return 1e-14 if analysis.problem.factor.full_rank or analysis.problem.penalty else 1e-10


def _descent(outcome: Outcome, run: Run, columns: Columns, tensorflow: bool) -> list[list[str]]:
    method, problem, ridge = outcome.method, outcome.analysis.problem, outcome.analysis.problem.penalty.ridge > 0
    rate = method.rate or rounded(run.learning_rate, 12)  # an automatic 0.1 may come out as 0.10000000000000003
    setup = [f"{'first_rate' if run.decay else 'rate'} = {rate!r}"]
    if run.rule == "plain" and tensorflow and not problem.penalty:
        setup[0] += "  # the same steps as half this rate on the mean squared error"
    if run.epsilon is not None:
        setup.append(f"epsilon = {run.epsilon!r}")
    if run.plan.start.any():
        start = np.zeros(problem.width) + (method.start or 0.0)
        setup.append(data.list_code("start", start.tolist(), array=True))
        setup.append(f"start_intercept = {method.start_intercept if problem.intercept else 0.0!r}")
    theta = columns.start if run.plan.start.any() else "np.zeros(A.shape[1])"
    setup += filter(
        None, [f"theta = tf.constant({theta})" if tensorflow else f"theta = {theta}", _FIRST_STATE[run.rule]]
    )

    loop, rows = [], "A, y"
    if run.batch_size:
        setup.append(f"stream = np.random.PCG64({run.seed})")
        loop.append(f"rows = stream.random_raw({run.batch_size}) % np.uint64(n)  # drawn with replacement")
        rows = "A[rows], y[rows]"
    if run.decay:
        loop.append(f"rate = first_rate / (1 + step / {float(run.decay)!r})")
    loop += [f"gradient = gradient_of(theta, {rows})", *_UPDATES[run.rule]]
    if problem.penalty.lasso:
        clip = "tf.clip_by_value" if tensorflow else "np.clip"
        loop.append(f"theta = theta - {clip}(theta, -rate * price, rate * price)  # towards zero, and no further")
    descent = [*setup, f"for step in range({run.steps:_}):", *(f"    {line}" for line in loop)]
    return [_gradient(ridge, tensorflow), descent + (["theta = theta.numpy()"] if tensorflow else [])]


def _gradient(ridge: bool, tensorflow: bool) -> list[str]:
    if tensorflow:
        lines = [
            "@tf.function",
            "def gradient_of(theta, A, y):",
            "    with tf.GradientTape() as tape:",
            "        tape.watch(theta)",
            "        loss = tf.reduce_mean((tf.linalg.matvec(A, theta) - y) ** 2) / 2",
            *(["        loss += tf.reduce_sum(tf.linalg.matvec(P, theta) ** 2) / (2 * n)"] if ridge else []),
            "    return tape.gradient(loss, theta)",
        ]
    else:
        pull = " + P.T @ (P @ theta) / n" if ridge else ""
        lines = ["def gradient_of(theta, A, y):", f"    return A.T @ (A @ theta - y) / len(y){pull}"]
    return ["", *lines, ""]


def _sklearn(analysis: Analysis) -> str:
    problem, about = analysis.problem, "The exact fit, from scikit-learn."
    linear = "from sklearn.linear_model import LinearRegression"
    # Left to itself, it takes columns that are only much alike for dependent.
    tolerance = f"tol={_tolerance(analysis)}"
    weights = ", sample_weight=weights" if analysis.design.weighting else ""
    if polynomials.powers_cancel(analysis):
        columns = polynomials.exact_polynomial(analysis)
        work = [f"theta = LinearRegression(fit_intercept=False, {tolerance}).fit(A, y{weights}).coef_"]
        return _script(analysis, about, linear, columns.imports, columns.setup, work, columns.finish)
    options = [] if problem.intercept else ["fit_intercept=False"]
    if problem.penalty.lasso:
        model, own = lasso.estimator(analysis)
        options = own + options
    elif problem.penalty:
        model, options = "Ridge", [f"alpha={problem.penalty.ridge!r}", 'solver="svd"', *options]
    else:
        model = "LinearRegression"
        if polynomials.condition(analysis) > polynomials.ILL_CONDITIONED:
            options.append(tolerance)
    scaled = problem.penalty.standardized or not problem.penalty
    per = " / deviation" if scaled else ""
    library, made = f"from sklearn.linear_model import {model}", f"model = {model}({', '.join(options)})"
    finish = f"coef, intercept = model.coef_{per}, model.intercept_"
    if problem.penalty.lasso and lasso.needs_a_start(analysis):
        about += " Its coordinate descent crawls on columns as alike as these, so it is given the answer to check."
        columns = standardised(analysis)
        setup = [*columns.setup, "target = y", *weighted_rows(analysis)]
        start = lasso.exact(analysis, _RIDGE_ROWS if problem.penalty.ridge else [], tensorflow=False)
        warm = f"model.coef_ = coef{' * deviation' if scaled else ''}"
        check = [made, warm, f"model.fit(X{per}, target{weights})", finish]
        return _script(analysis, about, library, [], setup, *start, columns.finish, check)
    work = [*powers(analysis), *([deviations(analysis)] if scaled else []), f"{made}.fit(X{per}, y{weights})"]
    return _script(analysis, about, library, [], [*work, finish])
