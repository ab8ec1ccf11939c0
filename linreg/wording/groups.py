"""What is said of a line for each group."""

import math

from linreg.analysis.summary import Summary
from linreg.wording.measures import p_equals


def slopes_differ(summary: Summary) -> str:
    """Nothing, where there are no groups."""
    if (test := summary.slopes_test) is None:
        return ""
    if math.isnan(test.p):
        return "The rows cannot tell whether the groups' slopes differ."
    p = p_equals(test.p)
    if test.p < 1 - summary.report.confidence:
        return f"The groups' slopes differ by more than chance would explain ({p})."
    return f"The groups' slopes differ no more than chance could explain ({p})."
