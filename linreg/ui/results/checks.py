"""The tabs that judge the fit: its measures, its residuals, and what ridge would do to it."""

from collections.abc import Sequence

import streamlit as st

from linreg.analysis import Summary
from linreg.charts import estimates
from linreg.charts.residuals import diagnostics
from linreg.charts.style import Json
from linreg.ui import figures, notes, state
from linreg.wording import measures
from linreg.wording.findings import findings
from linreg.wording.ridge import best_ridge


def quality(summary: Summary) -> None:
    left, right = st.columns([6, 5])
    with left, st.container(key="measures"):
        figures.table(state.cached("measures", summary.report, lambda: measures.measure_rows(summary)))
    with right:
        if joint := measures.joint_rows(summary):
            with st.container(key="joint-tests"):
                figures.table(joint)
            st.caption(measures.JOINT_TESTS)
        if figure := estimates.intervals(summary):
            figures.show(figure, "intervals")


def residuals(summary: Summary) -> None:
    with st.spinner("Drawing…"):
        drawn = state.cached("residuals", None, lambda: diagnostics(summary, findings(summary)))
    if drawn:
        _side_by_side(drawn, "residuals")
    else:
        st.caption("The fit is perfect, so there are no residuals to look at.")


def ridge(summary: Summary) -> None:
    analysis = summary.analysis
    with st.spinner("Trying each λ…"):
        path = analysis.training.ridge_path
    notes.show([best_ridge(analysis, path)], "ridge")
    _side_by_side([estimates.ridge_paths(analysis, path), estimates.ridge_errors(analysis, path)], "ridge")


def _side_by_side(drawn: Sequence[Json], key: str) -> None:
    for place, (column, figure) in enumerate(zip(st.columns(len(drawn)), drawn, strict=True)):
        with column:
            figures.show(figure, f"{key}-plot-{place}")
