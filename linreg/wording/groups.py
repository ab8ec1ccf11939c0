"""What is said of a line for each group."""

import math

from linreg.analysis.summary import Summary
from linreg.wording.measures import p_equals


def slopes_differ(summary: Summary) -> str:
    """Nothing, where there are no groups."""
    if (test := summary.slopes_test) is None:
        return ""
    if math.isnan(test.p):
        return "Whether the groups' slopes differ cannot be tested on these rows."
    whose = "Without the penalty, the groups'" if summary.stats.problem.penalty else "The groups'"
    if test.p < 1 - summary.report.confidence:
        return f"{whose} slopes differ by more than chance would explain ({p_equals(test.p)})."
    return f"{whose} slopes differ no more than chance could explain ({p_equals(test.p)})."
