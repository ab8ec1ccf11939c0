"""The command line."""

from linreg.cli.commands import main

__all__ = ["main"]
