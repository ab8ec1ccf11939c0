"""Figures and tables on a page. Neither reads a user's text as Markdown."""

from collections.abc import Mapping, Sequence

import streamlit as st

from linreg.charts.style import Json, encoded
from linreg.charts.table import html_table
from linreg.ui import component


def show(figure: Json, key: str, may_wait: bool = False) -> None:
    data = {"figure": encoded(figure), "height": figure["layout"]["height"], "mayWait": may_wait}
    component.mount(f"figure-{key}", data)


def table(rows: Sequence[Mapping[str, str]], colours: Sequence[str] = (), explained: bool = False) -> None:
    st.html(html_table(rows, colours, explained))
