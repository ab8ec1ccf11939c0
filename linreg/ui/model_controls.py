"""The foot of the sidebar: what is fitted to what."""

import streamlit as st

from linreg import limits
from linreg.analysis import choices
from linreg.analysis.equation import number
from linreg.analysis.workbench import generator_of
from linreg.data import Table
from linreg.notes import Refusal
from linreg.recipe import Model
from linreg.ui import state
from linreg.ui.widgets import Controls, mirror


def model_controls() -> None:
    session = state.session()
    controls = Controls(session.recipe)
    table = state.table_if_any()
    if table is None:
        return
    try:
        model = session.bench.model(session.recipe)
    except Refusal:
        model = session.recipe.model
    st.markdown("**Model**")
    with st.container():
        if session.recipe.source.source != "generate":
            _columns(controls, table, model)
    with st.container(horizontal=True, wrap=False):
        controls.select("Degree", "degree", {degree: str(degree) for degree in range(1, limits.DEGREE + 1)})
        controls.number("Ridge λ", "ridge")
    if analysis := state.analysis_if_any():
        binding = mirror("ridge-slider", model.ridge, lambda ridge: session.change(ridge=ridge))
        st.select_slider(
            "Ridge λ on a slider",
            choices.ridges(analysis),
            format_func=number,
            label_visibility="collapsed",
            **binding,
        )
    controls.switch("λ on standardised columns", "standardize_penalty")
    with st.popover("Intercept, logs and more", width="stretch"):
        if session.recipe.source.source == "generate":
            _columns(controls, table, model)
        controls.switch("Intercept", "intercept")
        _derived(controls, table, model)
        hint = "These rows are kept out of the fit, and their loss is drawn beside its own."
        controls.slider("Held-out share", "holdout", 0.5, 0.05, help=hint)


def _columns(controls: Controls, table: Table, model: Model) -> None:
    session, asked = state.session(), controls.recipe.model
    guess = "" if generator_of(controls.recipe) else " :orange[(a guess)]"
    targets = choices.targets(table)
    st.selectbox(
        "Target y" + guess * (asked.target is None),
        targets,
        index=None,
        **mirror("target", model.target if model.target in targets else None, session.choose_target),
    )
    others = [name for name in table.names if name != model.target]
    chosen = [name for name in model.features or () if name != model.target]
    st.multiselect(
        "Features x" + guess * (asked.features is None),
        others,
        select_all=False,
        **mirror("features", chosen, lambda names: session.change(target=model.target, features=names)),
    )
    if len(chosen) < len(others):
        st.button("Use all columns", on_click=session.use_all_columns, width="stretch")


def _derived(controls: Controls, table: Table, model: Model) -> None:
    features = model.features or ()
    numbers = [c.name for c in table.columns if c.kind == "number" and c.name in (model.target, *features)]
    logs = [name for name in model.logs if name in numbers]
    st.multiselect("Take the logarithm of", numbers, select_all=False, **controls.bind("logs", logs))
    few = features[:30]
    pairs = {
        f"{a} × {b}": (a, b)
        for a, b in (*((a, b) for i, a in enumerate(few) for b in few[i + 1 :]), *model.products)
    }
    binding = controls.bind(
        "products", [f"{a} × {b}" for a, b in model.products], lambda picked: [*map(pairs.get, picked)]
    )
    st.multiselect("Add the product of", list(pairs), select_all=False, **binding)
