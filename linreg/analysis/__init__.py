"""A recipe in, results and notes out: the only path that the app and the command line take."""

from linreg.analysis.fitting import Progress
from linreg.analysis.outcome import Analysis, Outcome
from linreg.analysis.sources import File
from linreg.analysis.workbench import Workbench

__all__ = ["Analysis", "File", "Outcome", "Progress", "Workbench"]
