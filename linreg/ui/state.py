"""The visitor's session, its link, and the slow work that is done on its behalf."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import urlencode

import streamlit as st

from linreg.aliases import Progress
from linreg.analysis import Analysis
from linreg.analysis.summary import Summary
from linreg.data import Table
from linreg.notes import Refusal
from linreg.session import points
from linreg.session.links import to_link
from linreg.session.session import Session
from linreg.ui import visitors

T = TypeVar("T")

LONGEST_LINK = 7_000  # proxies commonly refuse a request line of over 8 kB


def session() -> Session:
    return visitors.current().session


def write_link() -> bool:
    """Put the recipe in the address. False if its edits were too many to fit."""
    recipe = session().recipe
    link = to_link(recipe)
    whole = len(urlencode(link)) <= LONGEST_LINK
    # Every time: Back brings an old address, and a run that is cut short may never send its own.
    st.query_params.from_dict(link if whole else to_link(recipe.reset("edits")))
    return whole


def cached(kind: str, key: Hashable, make: Callable[[], T]) -> T:
    """Something made from the visitor's present analysis."""
    return session().pipeline.cached(session().analysis(), kind, key, make)


def summary() -> Summary:
    with progress("Step") as report:
        return session().pipeline.summary(session().recipe, report)


def table_if_any() -> Table | None:
    try:
        return session().pipeline.table(session().recipe)
    except Refusal:
        return None


def blank_table() -> Table | None:
    """The table of the user's own points, until it has two at different x."""
    table = table_if_any() if points.is_blank(session().recipe) else None
    return table if table and not points.has_slope(table) else None


def analysis_or_refusal() -> Analysis | Refusal:
    try:
        return session().analysis()
    except Refusal as refusal:
        return refusal


def analysis_if_any() -> Analysis | None:
    found = analysis_or_refusal()
    return found if isinstance(found, Analysis) else None


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A bar that appears if the work is slow. Each report also lets Streamlit abandon a run that is out of date."""
    bar, due = st.empty(), time.monotonic() + 0.4

    def report(done: int, most: int) -> None:
        if time.monotonic() > due:
            bar.progress(min(done / most, 1.0), f"{label} {done:,} of at most {most:,}")
        else:
            bar.empty()

    yield report
    if time.monotonic() > due:
        bar.empty()
