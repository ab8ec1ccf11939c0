"""The statistics of a fit in words and tables, made once for the page, the command line and every export."""

from linreg.analysis.results.summary import Summary, summarise

__all__ = ["Summary", "summarise"]
