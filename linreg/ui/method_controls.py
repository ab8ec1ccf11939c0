"""The controls of a method. Only those that apply show, and the rare ones fold away."""

from contextlib import suppress

import streamlit as st

from linreg.notes import Refusal
from linreg.recipe import Method
from linreg.session import number_input
from linreg.ui import state, tags
from linreg.ui.widgets import Controls, popover
from linreg.wording import methods
from linreg.wording.glossary import SETTINGS


def bar() -> None:
    """The row above the player."""
    recipe = state.session().recipe
    controls, method = Controls(recipe), recipe.method
    with st.container(key="bar", horizontal=True, vertical_alignment="bottom"):
        controls.segments("Method", "method", methods.NAMES, wrap=True)
        if method.is_descent:
            usual(controls, method)
            if box := popover("More", "method"):
                with box:
                    rare(controls, method)
            tags.row(controls, "method", _rare_settings(controls, method))


def usual(controls: Controls, method: Method) -> None:
    advice, about = "", SETTINGS["rate"]
    if analysis := state.analysis_if_any():
        with suppress(Refusal):  # which the page itself shows
            advice = methods.rate_advice(analysis, method)
            about += f" For this data: {advice}."
    # The limit means something only to someone who has set a rate.
    label = "Learning rate" + (f" ({advice})" if advice and method.rate else "")
    controls.number(label, "rate", placeholder="automatic", width=196 if method.rate else 124, help=about)
    controls.whole("Steps", "steps", placeholder="automatic", width=92)
    controls.switch("Standardise", "scale")


def _rare_settings(controls: Controls, method: Method) -> list[str]:
    """Those that apply to this method."""
    sampling = {"sgd": ["seed"], "minibatch": ["batch_size", "seed"]}.get(method.method, [])
    powers = ["orthonormal"] if _has_choice_of_powers(method) else []
    return [
        "rule",
        *sampling,
        *powers,
        "decay",
        "start",
        *(["start_intercept"] if controls.recipe.model.intercept else []),
    ]


def _has_choice_of_powers(method: Method) -> bool:
    analysis = state.analysis_if_any()
    return analysis is not None and method.scale and max(analysis.problem.degree) > 1 and not analysis.model.lasso


def rare(controls: Controls, method: Method) -> None:
    controls.segments("Update rule", "rule", methods.RULE_TITLES)
    with st.container(horizontal=True):
        if method.method == "minibatch":
            controls.whole("Batch size", "batch_size", width=120)
        if method.method != "batch":
            controls.whole("Seed for the rows", "seed", width=120)
        decay = "The rate falls to α / (1 + step/τ)."
        automatic = method.method != "batch" and method.rate is None
        controls.number("Decay τ", "decay", placeholder="automatic" if automatic else "none", width=120, help=decay)
    with st.container(horizontal=True):
        each = "In the data's units: one value for all the coefficients, or one each."
        controls.number("Start slope", "start", number_input.read_numbers, placeholder="0", width=120, help=each)
        if controls.recipe.model.intercept:
            controls.number("Start intercept", "start_intercept", width=120)
    if _has_choice_of_powers(method):
        why = "One by one, descent finds the smooth part of a curve first, so stopping early keeps it from overfitting."
        controls.segments("Standardise powers", "orthonormal", {True: "Orthonormal", False: "One by one"}, help=why)
