"""Tune: the fit at each value of one setting, played as a run's steps are."""

import streamlit as st

from linreg.ui import notes, player, state, tune_controls
from linreg.ui.results import downloads
from linreg.wording.cautions import model_notes

with notes.refusals():
    analysis = state.session().analysis()
    row = st.container(key="bar", horizontal=True, horizontal_alignment="distribute", vertical_alignment="bottom")
    setting = tune_controls.bar(row, analysis)
    notes.show(model_notes(analysis), "tune", most=1)
    player.show_sweep(setting)
    with row:
        downloads.button("sweep", analysis.table)
