"""A sweep fits the model for each value of one setting. There is a file for each setting."""

from linreg.analysis.sweeps.choosing import TUNABLE, chosen_setting, obstacles, sweep_of, tuned
from linreg.analysis.sweeps.noise import NoiseSweep
from linreg.analysis.sweeps.rates import RateSweep
from linreg.analysis.sweeps.sweep import Sweep, ValidatedSweep

__all__ = [
    "TUNABLE",
    "NoiseSweep",
    "RateSweep",
    "Sweep",
    "ValidatedSweep",
    "chosen_setting",
    "obstacles",
    "sweep_of",
    "tuned",
]
