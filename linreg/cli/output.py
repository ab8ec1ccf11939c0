"""Printing to streams that may be full or closed."""

import os
import sys
from contextlib import suppress

import click

from linreg.notes import Refusal


def print_result(text: str) -> None:
    if sys.stdout is None:
        raise Refusal("The result could not be printed: the output is closed.")
    try:
        click.echo(text)
    except OSError as error:
        _discard(sys.stdout.fileno())
        raise Refusal(f"The result could not be printed: {error.strerror}.") from None


def print_error(text: str) -> None:
    try:
        click.echo(text, err=True)
    except OSError:
        _discard(sys.stderr.fileno())


def _discard(descriptor: int) -> None:
    """Point a broken stream at nothing. Otherwise Python would try it again as it exits, and change the exit status."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
