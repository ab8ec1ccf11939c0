"""Fit: pick a method, and watch the line and the loss move."""

import streamlit as st

from linreg.analysis import worked
from linreg.ui import method_controls, notes, player, state

method_controls.bar()

with notes.refusals():
    session = state.session()
    analysis = session.analysis()
    notes.show(analysis.notes, "fit", most=1 if session.notices else 2)
    (outcome,) = state.outcomes(analysis, [session.recipe.method])
    player.show_run(outcome, room_below=0 if outcome.run else 96)
    if outcome.run is None:
        with st.container(key="worked", horizontal=True, horizontal_alignment="center", vertical_alignment="center"):
            for formula in worked.closed_form(analysis):
                st.latex(formula, width="content")
