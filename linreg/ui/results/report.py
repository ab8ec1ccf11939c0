"""The figure for a report, with the boxes for its words and the buttons that save it."""

import streamlit as st

from linreg.analysis import Summary
from linreg.charts.report import report_figure
from linreg.ui import buttons, figures, state
from linreg.ui.widgets import Controls

_LABELS = {"figure_title": "Title", "figure_x": "Name of the x axis", "figure_y": "Name of the y axis"}


def figure(summary: Summary) -> None:
    labels = state.session().recipe.labels
    figures.show(state.cached("report", (summary.report, labels), lambda: report_figure(summary, labels)), "report")


def tools() -> None:
    controls = Controls(state.session().recipe)
    with st.container(key="report-tools", horizontal=True, gap="xsmall"):
        with st.popover("Title and axis names"):
            for name, label in _LABELS.items():
                st.text_input(label, controls.get(name), autocomplete="off", width=320, **controls.bind(name))
        buttons.save_figure("Save as SVG", "report", "svg")
        buttons.save_figure("Save as PNG", "report", "png")
