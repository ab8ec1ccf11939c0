"""How the rows are weighted, and whether their own standard deviations account for the scatter."""

import math

from linreg.analysis.summary import Summary
from linreg.model.weights import formula
from linreg.notes import quoted
from linreg.stats.tails import chi_squared_tail
from linreg.wording.numbers import number


def how_weighted(summary: Summary) -> list[str]:
    """No sentence for a fit without weights."""
    design, stats = summary.analysis.design, summary.stats
    if (weighting := design.weighting) is None:
        return []
    name = quoted(weighting.column)
    sentences = [f"Rows are weighted by {formula(name, weighting.power)}."]
    if weighting.is_deviation and not design.has_deviations:
        sentences.append(f"That assumes {name} is in proportion to the standard deviation of {quoted(design.target)}.")
    if design.has_deviations and math.isfinite(stats.chi_squared):
        above, rare = chi_squared_tail(stats.chi_squared, stats.dof), (1 - stats.confidence) / 2
        size = "larger than" if above < rare else "smaller than" if above > 1 - rare else "about what"
        ratio = number(stats.chi_squared / stats.dof, 3)
        sentences.append(f"The scatter is {size} {name} implies: χ² is {ratio} for each degree of freedom.")
    return sentences
