"""Fit: pick a method, and watch the line and the loss move."""

import streamlit as st

from linreg.ui import group_controls, method_controls, notes, player, state, welcome
from linreg.wording import closed_form_latex
from linreg.wording.cautions import model_notes

welcome.introduction()
method_controls.bar()

session = state.session()
if table := state.blank_table():
    player.show_blank(table)
else:
    with notes.refusals():
        analysis = session.analysis()
        notes.show(model_notes(analysis), "fit", most=1 if session.notices else 2)
        summary = state.summary()
        outcome = summary.outcome
        group_controls.slopes(summary)
        player.show_run(outcome, room_below=0 if outcome.run else 96)
        if outcome.run is None:
            with st.container(
                key="worked", horizontal=True, horizontal_alignment="center", vertical_alignment="center"
            ):
                for formula in closed_form_latex.closed_form(analysis):
                    st.latex(formula, width="content")
                if symbols := closed_form_latex.symbols(analysis):
                    st.caption(symbols, width=170)
