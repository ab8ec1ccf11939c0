"""Results: is it real, is it any good, what does it predict, and how to take it away."""

import streamlit as st

from linreg.ui import notes, state
from linreg.ui.results import checks, downloads, models, overview, predict, report

TABS = {
    "Coefficients": overview.coefficients,
    "Quality": checks.quality,
    "Residuals": checks.residuals,
    "Models": models.models,
    "Predict": predict.predict,
    "Save": downloads.downloads,
    "Code": downloads.show_scripts,
}

with notes.refusals():
    summary = state.summary()
    overview.headline(summary)
    picture, words = st.columns([3, 2])
    with picture:
        report.figure(summary)
    with words, st.container(key="meaning", gap="xsmall"):
        overview.what_it_means(summary)
        quality = st.container()
        report.tools()
    cautions = st.container(gap="xsmall")
    for tab, show in zip(st.tabs(list(TABS), key="results-tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(summary)
    # These go above the tabs, but read every row, and the tabs need not wait for that.
    with quality:
        overview.quality(summary)
    with cautions:
        overview.cautions(summary)
        models.last_change()
