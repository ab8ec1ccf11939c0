"""Figures and tables on a page. Neither reads a user's text as Markdown."""

import html
from collections.abc import Mapping, Sequence

import streamlit as st

from linreg.charts.style import CONFIG, Json


def show(figure: Json, key: str) -> None:
    st.plotly_chart(figure, config=CONFIG, key=key)


def table(rows: Sequence[Mapping[str, str]], colours: Sequence[str] = ()) -> None:
    """A small table of text, as real HTML. `colours` key the first rows to lines on a chart."""
    head = "".join(f"<th>{html.escape(heading)}</th>" for heading in rows[0])
    body = ""
    for place, row in enumerate(rows):
        edge = f' style="border-left-color: {colours[place]}"' if place < len(colours) else ""
        first, *rest = map(html.escape, row.values())
        body += f'<tr><th scope="row"{edge}>{first}</th>{"".join(f"<td>{cell}</td>" for cell in rest)}</tr>'
    st.html(f'<div class="linreg-table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>')
