"""Figures and tables on a page. Neither reads a user's text as Markdown."""

from collections.abc import Mapping, Sequence

import streamlit as st

from linreg.charts.style import CONFIG, Json
from linreg.charts.table import html_table


def show(figure: Json, key: str) -> None:
    st.plotly_chart(figure, config=CONFIG, key=key)


def table(rows: Sequence[Mapping[str, str]], colours: Sequence[str] = ()) -> None:
    st.html(html_table(rows, colours))
