"""A setting that is folded away shows as a tag whenever it is not at its default. A click clears it."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from linreg.model.weights import formula
from linreg.recipe import Recipe
from linreg.ui.text import literal
from linreg.ui.widgets import Controls
from linreg.wording.settings import in_brief

_DEFAULTS = Recipe()


def row(controls: Controls, key: str, names: Iterable[str]) -> None:
    """With no tags nothing is drawn, not even an empty row. So the first tag shifts what comes after it."""
    changed = [name for name in names if controls.get(name) != _DEFAULTS.get(name)]
    if not changed:
        return
    with st.container(key=f"tags-{key}", horizontal=True, gap="xxsmall", width="content"):
        for name in changed:
            value = (
                formula(controls.get(name), controls.get("weight_power")) if name == "weight" else controls.get(name)
            )
            label = f"{literal(in_brief(name, value))} ✕"
            st.button(label, key=f"tag-{name}", on_click=partial(controls.set, name, _DEFAULTS.get(name)))
