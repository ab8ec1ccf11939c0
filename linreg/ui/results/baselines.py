"""The choice of each text column's baseline, under the coefficients."""

from functools import partial

import streamlit as st

from linreg.analysis import Analysis
from linreg.model.baselines import with_baseline
from linreg.ui import state
from linreg.ui.text import literal
from linreg.ui.widgets import choose


def baseline_menu(analysis: Analysis) -> None:
    """Draws nothing for a model that has no baseline."""
    if not (baselines := analysis.design.baselines):
        return
    with st.popover("Baseline" if len(baselines) == 1 else "Baselines"):
        for column in analysis.design.inputs:
            if column.name in baselines:
                levels, changed = {level: level for level in column.levels}, partial(_set, column.name)
                label = f"Compare the levels of {literal(column.name)} with"
                choose(label, f"baseline-{column.name}", levels, baselines[column.name], changed, width=300)


def _set(name: str, level: str) -> None:
    session = state.session()
    table = session.pipeline.table(session.recipe)
    chosen = None if level == table.column(name).levels[0] else level
    session.change(baseline=with_baseline(table, session.recipe.model, name, chosen))
