"""The Tune page's one control: which setting to sweep."""

from typing import Any, get_args

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from linreg.analysis import Analysis, sweeps
from linreg.notes import Note
from linreg.recipe import Tunable
from linreg.ui import notes, state
from linreg.ui.widgets import mirror
from linreg.wording.glossary import SETTINGS
from linreg.wording.sweeps import title


def bar(row: DeltaGenerator, analysis: Analysis) -> Tunable:
    """Offers the settings that suit the data, and gives the chosen one."""
    session = state.session()
    unsuited = state.cached("obstacles", None, lambda: sweeps.obstacles(session.pipeline, session.recipe))
    setting = sweeps.chosen_setting(session.recipe, analysis, unsuited)
    titles = {each: title(each, analysis) for each in get_args(Tunable) if each not in unsuited}
    hint = "\n\n".join([SETTINGS["tune"], *(f"**{title(each, analysis)}:** {why}" for each, why in unsuited.items())])
    shown: dict[str, Any] = {"default": setting, "required": True, "format_func": titles.__getitem__, "wrap": True}
    with row:
        binding = mirror("tune", (setting, titles), lambda tune: session.change(tune=tune))
        st.segmented_control("Setting", list(titles), help=hint, **shown, **binding)
    asked = session.recipe.view.tune
    notes.show([Note("unsuited", unsuited[asked], calm=True)] if asked and asked in unsuited else [], "unsuited")
    return setting
