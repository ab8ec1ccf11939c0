"""A recipe in, facts out: the only path that the app and the command line take."""

from linreg.analysis.outcome import Analysis, Outcome
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.sources import File
from linreg.analysis.summary import Summary

__all__ = ["Analysis", "File", "Outcome", "Pipeline", "Summary"]
