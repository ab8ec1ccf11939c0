"""Each finding with what can be done about it, given the standard errors in use."""

from dataclasses import dataclass

from linreg.aliases import Errors
from linreg.analysis.finding_remedies import Fix
from linreg.stats import Finding, Results, Spread, Streaks


@dataclass(frozen=True)
class Advice:
    finding: Finding
    fixes: tuple[Fix, ...]
    allowed_for: bool  # by the standard errors in use


def advice_on(finding: Finding, model_fixes: tuple[Fix, ...], stats: Results) -> Advice:
    suited = _errors_that_allow_for(finding)
    if not suited or not stats.has_std_errors:
        return Advice(finding, model_fixes, allowed_for=False)
    if stats.errors in suited:
        return Advice(finding, model_fixes, allowed_for=True)
    # Only a row of leverage 1 can leave robust errors with nothing to give.
    if len(stats.diagnostics.alone) and not stats.using(errors=suited[0]).has_std_errors:
        return Advice(finding, model_fixes, allowed_for=False)
    return Advice(finding, (Fix("errors", {"errors": suited[0]}), *model_fixes), allowed_for=False)


def _errors_that_allow_for(finding: Finding) -> tuple[Errors, ...]:
    """The best first."""
    if isinstance(finding, Spread):
        return ("hc3", "newey-west")
    return ("newey-west",) if isinstance(finding, Streaks) and finding.short else ()
