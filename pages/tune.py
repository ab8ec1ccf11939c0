"""Tune: the fit at each value of one setting, played as a run's steps are."""

from linreg.ui import notes, player, state, tune_controls
from linreg.wording.cautions import model_notes

with notes.refusals():
    analysis = state.session().analysis()
    setting = tune_controls.bar(analysis)
    notes.show(model_notes(analysis), "tune", most=1)
    player.show_sweep(setting)
