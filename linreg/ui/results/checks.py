"""The tabs that judge the fit: its measures and its residuals."""

import streamlit as st

from linreg.analysis import Summary
from linreg.charts import estimates
from linreg.charts.residuals import diagnostics
from linreg.ui import figures, state
from linreg.wording import glossary, measures
from linreg.wording.findings import findings


def quality(summary: Summary) -> None:
    with st.container(key="quality"):
        left, right = st.columns([6, 5])
    with left, st.container(key="measures"):
        figures.table(state.cached("measures", summary.report, lambda: measures.measure_rows(summary)))
    with right:
        if joint := measures.joint_rows(summary):
            with st.container(key="joint-tests"):
                figures.table(joint, explained=True)
            st.caption(measures.JOINT_TESTS)
        if figure := estimates.intervals(summary):
            figures.show(figure, "intervals")


def residuals(summary: Summary) -> None:
    drawn = state.cached("residuals", None, lambda: diagnostics(summary, findings(summary)))
    if drawn:
        for place, (column, figure) in enumerate(zip(st.columns(len(drawn)), drawn, strict=True)):
            with column:
                figures.show(figure, f"residuals-plot-{place}")
                st.caption(glossary.RESIDUAL_PLOTS[place])
    else:
        st.caption("The fit is perfect, so there are no residuals to look at.")
