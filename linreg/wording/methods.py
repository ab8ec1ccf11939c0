"""Methods in words: their names, and the rates that suit this data."""

from linreg.analysis.fitting import batch_size
from linreg.analysis.outcome import Analysis, Outcome
from linreg.notes import counted
from linreg.recipe import Method, MethodName
from linreg.solvers.runs.rates import rate_limit, safe_rate
from linreg.wording.numbers import number

NAMES: dict[MethodName, str] = {
    "exact": "Closed form",
    "batch": "Batch",
    "sgd": "Stochastic",
    "minibatch": "Mini-batch",
    "hand": "By hand",
}
RULE_NAMES = {"plain": "plain", "momentum": "momentum", "adam": "Adam"}  # as in a sentence
RULE_TITLES = {rule: name.capitalize() for rule, name in RULE_NAMES.items()}


def rate_advice(analysis: Analysis, method: Method) -> str:
    """The rate above which the run diverges or, where there is no exact limit, a safe rate."""
    problem, size = analysis.problem, batch_size(method)
    limit = rate_limit(problem, method.rule, method.scale, method.orthonormal)
    if size is None and limit is not None:
        return f"limit {number(limit, 3)}"
    return f"safe {number(safe_rate(problem, method.rule, method.scale, size, method.orthonormal), 2)}"


def described(outcome: Outcome) -> str:
    """'Batch descent at rate 0.1 on standardised columns, using all 100 rows a step.'"""
    run, method = outcome.run, outcome.method
    if run is None or method.method == "hand":
        return f"{NAMES[method.method]}."
    rule = "" if method.rule == "plain" else f" with {RULE_NAMES[method.rule]}"
    decay = f" (decaying, τ = {number(run.decay)})" if run.decay else ""
    rows = f"all {run.problem.row_count:,} rows" if run.batch_size is None else counted(run.batch_size, "random row")
    start = ", from a chosen start" if any(method.start) or method.start_intercept else ""
    columns = "standardised" if method.scale else "raw"
    powers = " (each power by itself)" if run.coordinates.one_by_one else ""
    return (
        f"{NAMES[method.method]} descent{rule} at rate {number(run.learning_rate)}{decay} on {columns} "
        f"columns{powers}, using {rows} a step{start}."
    )
