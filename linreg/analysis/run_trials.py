"""A remedy for a run is tried before it is offered: the changed run must converge or settle."""

from collections.abc import Iterable

from linreg.analysis.fitting import fit
from linreg.analysis.outcome import Outcome
from linreg.notes import Refusal, Remedy
from linreg.recipe import Method, Recipe

# In the units of `Plan.step_cost`, which depend on the problem's size alone, so every machine offers the same.
BUDGET = 800_000_000  # for all the trials of one run
LONGEST_TRIAL = 300_000_000


class RunTrials:
    """What cannot be seen to work within the budget is not offered."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome
        self._left = BUDGET
        self._tried = {outcome.method}

    def first_that_works(self, remedies: Iterable[Remedy]) -> Remedy | None:
        return next(filter(self._works, remedies), None)

    def _works(self, remedy: Remedy) -> bool:
        try:
            return self._arrives(Recipe(method=self._outcome.method).change(**remedy.changes).method)
        except Refusal:
            return False

    def _arrives(self, method: Method) -> bool:
        """A method that was tried before has either failed, or is on offer already."""
        if method in self._tried or self._outcome.run is None:
            return False
        self._tried.add(method)
        allowed = min(self._left, LONGEST_TRIAL)
        if method.method != "exact" and (method.steps or 1) * self._outcome.run.plan.step_cost > allowed:
            return False
        run = fit(self._outcome.analysis, method, most_cost=allowed).run
        if run is None:
            return True
        self._left -= run.steps * run.plan.step_cost
        # A run that the budget cut short may yet end elsewhere.
        cut_short = method.steps is None and (run.steps + 1) * run.plan.step_cost > allowed
        return run.status == "converged" or (run.status == "settled" and not cut_short)
