"""The switch between one slope for all groups and a slope for each."""

import streamlit as st

from linreg.analysis import Summary
from linreg.analysis.groups import slope_products
from linreg.ui import state
from linreg.ui.widgets import mirror
from linreg.wording.groups import slopes_differ


def slopes(summary: Summary) -> None:
    with st.container(key="slopes", horizontal=True, vertical_alignment="center"):
        if products := slope_products(summary.analysis.curves, summary.analysis.model):
            own, session = bool(summary.analysis.model.products), state.session()
            binding = mirror("own-slopes", own, lambda on: session.change(products=products if on else ()))
            st.toggle("A slope for each group", own, **binding)
            st.text(slopes_differ(summary))
