"""A setting that is folded away shows as a tag whenever it is not at its default. A click clears it."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

from linreg.model.weights import formula
from linreg.recipe import Recipe
from linreg.ui.text import literal
from linreg.ui.widgets import Controls
from linreg.wording.settings import in_brief


def row(controls: Controls, key: str, names: Iterable[str]) -> None:
    defaults = Recipe()
    with st.container(key=f"tags-{key}", horizontal=True, gap="xxsmall", width="content"):
        for name in names:
            if (value := controls.get(name)) != (default := defaults.get(name)):
                if name == "weight":
                    value = formula(value, controls.get("weight_power"))
                label = f"{literal(in_brief(name, value))} ✕"
                st.button(label, key=f"tag-{name}", on_click=partial(controls.set, name, default))
