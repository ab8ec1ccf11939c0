"""Learning rates from the shape of the bowl, whose curvatures run from μ (flattest) to L (steepest)."""

from math import log

from linreg.solvers.rules import BETA

CLOSE = 1e-6  # converged: this near the exact answer, as a share of y's standard deviation
NEAR = 1e-3  # a stochastic run stops this far above the least loss
HORIZON = 35_000  # the steps in which an automatic decay should have let a run arrive


def carry(rule: str) -> float:
    """How many times over a steady gradient is applied."""
    return 1 / (1 - BETA) if rule == "momentum" else 1.0


def rate_limit(rule: str, steepest: float) -> float | None:
    """Batch descent is stable below this rate, and diverges above it. Adam has no such limit."""
    return {"plain": 2 / steepest, "momentum": 2 * (1 + BETA) / steepest, "adam": None}[rule]


def batch_rate(rule: str, flattest: float, steepest: float) -> float:
    """1/L never overshoots. On a round bowl it would arrive in one step, so slow it enough to watch."""
    return min(1 / steepest, 0.1 / flattest / carry(rule))


def sampled_rate(rule: str, flattest: float, steepest: float, steepest_row: float, batch_size: int) -> float:
    """A few rows make a steeper bowl than all of them, and the longest row makes the steepest."""
    steepest_batch = steepest + steepest_row / batch_size
    return min(batch_rate(rule, flattest, steepest), 0.8 / steepest_batch / carry(rule))


def adam_rate(residual: float, steepest: float) -> float:
    """Adam moves each coordinate by about its rate, whatever the gradient: so a share of the way to go."""
    return float(0.1 * residual / steepest**0.5)


def adam_epsilon(residual: float, steepest: float, must_settle: bool) -> float:
    """Adam's ε, which is in the units of a gradient and so follows the starting residuals.

    With the usual tiny ε, Adam never comes to rest: as the gradients shrink, so does what it divides them by.
    Below a larger ε it acts as momentum does, which is stable if α/ε is under 38/L; this one keeps it so.
    """
    return float(3e-3 * steepest**0.5 * residual) if must_settle else 1e-8 * residual


def adam_decay(rate: float, flattest: float, residual: float, noise: float, shrink: float) -> float:
    """Adam divides by the size of recent gradients: their `noise` in the end, but the start's for long."""
    return max(automatic_decay(rate * flattest / max(noise, 0.05 * residual), shrink), 30.0)


def automatic_decay(pull: float, shrink: float) -> float:
    """The τ of α / (1 + t/τ): as fast a decay as still lets the run arrive.

    The distance has to fall by the factor `shrink`. Along the flattest direction it falls by the share `pull`
    in the first step, and so by exp(pull · τ · ln(1 + t/τ)) in t steps.
    """
    steady = (log(max(shrink, 1)) + 3) / max(pull, 1e-12)  # steps, were there no decay
    horizon = min(20 * steady, HORIZON)
    decay = steady / 5
    while decay * log(1 + horizon / decay) < steady and decay < 10 * HORIZON:
        decay *= 1.2
    return float(f"{min(decay, 10 * HORIZON):.2g}")
