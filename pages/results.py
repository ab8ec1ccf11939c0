"""Results: is it real, is it any good, what does it predict, and how to take it away."""

import streamlit as st

from linreg.ui import notes, state
from linreg.ui.results import checks, downloads, models, overview, predict

TABS = {
    "Quality": checks.quality,
    "Residuals": checks.residuals,
    "Models": models.models,
    "Predict": predict.predict,
    "Ridge": checks.ridge,
    "Save": downloads.downloads,
    "Code": downloads.show_scripts,
}

with notes.refusals():
    summary = state.summary()
    top = st.container(gap="xsmall")
    with top:
        overview.headline(summary)
    overview.coefficients(summary)
    # It goes above the coefficients, but reads every row, and they need not wait for that.
    with top:
        overview.judgement(summary)
        models.last_change()
    for tab, show in zip(st.tabs(list(TABS), key="results-tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(summary)
