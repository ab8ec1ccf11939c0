"""The foot of the sidebar: what is fitted to what."""

import streamlit as st

from linreg import limits
from linreg.analysis import choices
from linreg.analysis.sources import generator_of
from linreg.data import Table
from linreg.notes import Refusal
from linreg.recipe import Model
from linreg.ui import shape_controls, state, tags
from linreg.ui.filter_controls import filter_tags
from linreg.ui.penalty_controls import penalty_menu, penalty_sizes
from linreg.ui.weight_controls import weight_controls
from linreg.ui.widgets import Controls, choose, choose_many, popover
from linreg.wording.glossary import SETTINGS

_DEGREES = {degree: str(degree) for degree in range(1, limits.DEGREE + 1)}


def model_controls() -> None:
    session = state.session()
    controls = Controls(session.recipe)
    table = state.table_if_any()
    if table is None:
        return
    try:
        model = session.pipeline.model(session.recipe)
    except Refusal:
        model = session.recipe.model
    filter_tags(table)
    st.markdown("**Model**")
    with st.container():
        if session.recipe.source.source != "generate":
            _columns(controls, table, model)
    with st.container(horizontal=True, wrap=False):
        controls.select("Degree", "degree", _DEGREES)
        penalty_menu(controls)
    penalty_sizes(controls)
    if box := popover("Weights, products, held-out rows", "model", width="stretch"):
        with box:
            if session.recipe.source.source == "generate":
                _columns(controls, table, model)
            controls.switch("Intercept", "intercept")
            _derived(controls, table, model)
            weight_controls(controls, table, model)
            hint = "These rows are kept out of the fit, and their loss is drawn beside its own."
            controls.slider("Held-out share", "holdout", 0.5, 0.05, help=hint)
    folded = ("target", "features", *shape_controls.SETTINGS) if session.recipe.source.source == "generate" else ()
    tags.row(controls, "model", (*folded, "intercept", "products", "weight", "baseline", "holdout", "chosen_from"))


def _columns(controls: Controls, table: Table, model: Model) -> None:
    session, asked = state.session(), controls.recipe.model
    guess = "" if generator_of(controls.recipe) else " (a guess)"
    targets = {name: name for name in choices.targets(table)}
    choose(
        f"Target y{guess}" if asked.target is None else "Target y",
        "target",
        targets,
        model.target,
        session.choose_target,
        help=SETTINGS["target"],
    )
    others, chosen = [name for name in table.names if name != model.target], model.features or ()
    label = f"Features x{guess}" if asked.features is None else "Features x"

    def use(names: list[str]) -> None:
        session.change(target=model.target, features=names)

    choose_many(label, "features", others, chosen, use, help=SETTINGS["features"])
    if len(chosen) < len(others):
        st.button("Use all columns", on_click=session.use_all_columns, width="stretch")
    shape_controls.shape_menus(controls, table, model)


def _derived(controls: Controls, table: Table, model: Model) -> None:
    pairs = choices.products(model)
    chosen = [label for label, pair in pairs.items() if pair in model.products]

    def multiply(labels: list[str]) -> None:
        controls.set("products", [pairs[label] for label in labels])

    choose_many("Add the product of", "products", list(pairs), chosen, multiply)
