"""The coefficient table as a paper prints it: the same decimals throughout, with n, R² and F beneath."""

import math

import numpy as np

from linreg.aliases import Array
from linreg.analysis.summary import Summary
from linreg.stats.results import Results
from linreg.wording import measures
from linreg.wording.numbers import number

_MOST_DECIMALS = 8


def paper_rows(summary: Summary) -> list[dict[str, str]]:
    stats, level = summary.stats, summary.level
    estimates = _with_same_decimals(np.column_stack([stats.estimates, stats.std_errors, stats.intervals]), stats)
    columns = {"Term": measures.term_names(summary), "Estimate": [row[0] for row in estimates]}
    if stats.has_std_errors:
        columns |= {
            "Std. error": [row[1] for row in estimates],
            "t": [_fixed(t, 2) for t in stats.t],
            "p": ["< 0.001" if p < 0.001 else _fixed(p, 3) for p in stats.p],
            f"{level} low": [row[2] for row in estimates],
            f"{level} high": [row[3] for row in estimates],
        }
    return [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]


def paper_note(summary: Summary) -> str:
    stats, test, design = summary.stats, summary.stats.f_test, summary.analysis.design
    facts = [f"n = {stats.problem.row_count:,}", measures.r_squared(summary)]
    if math.isfinite(test.f):
        facts.append(f"F({test.tested:,}, {test.dof:,}) = {_fixed(test.f, 2)}, {measures.p_equals(test.p)}")
    baselines = "; ".join(f"{column}: {level}" for column, level in design.baselines.items())
    sentences = [
        f"Target: {design.target}.",
        f"{'; '.join(filter(None, facts))}.",
        baselines and f"Baselines: {baselines}.",
    ]
    return " ".join(filter(None, [*sentences, measures.errors_used(summary)]))


def _with_same_decimals(values: Array, stats: Results) -> list[list[str]]:
    """Enough decimals for two digits of the least standard error, or without one for three of the least estimate."""
    sizes = np.abs(np.where(stats.std_errors > 0, stats.std_errors, stats.estimates / 10))
    least = sizes[sizes > 0].min(initial=np.inf)
    decimals = max(1 - math.floor(math.log10(least)), 0) if least < np.inf else 2
    if decimals > _MOST_DECIMALS or np.nanmax(np.abs(values)) > 1e15:
        return [[number(value) for value in row] for row in values.tolist()]
    return [[_fixed(value, decimals) for value in row] for row in values.tolist()]


def _fixed(value: float, decimals: int) -> str:
    return f"{value:z,.{decimals}f}".replace("-", "−") if math.isfinite(value) else "–"
