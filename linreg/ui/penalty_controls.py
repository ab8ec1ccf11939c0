"""The Penalty menu, and the controls of each λ that it turns on."""

import streamlit as st

from linreg.analysis import penalties
from linreg.analysis.penalties import Kind
from linreg.ui import state
from linreg.ui.widgets import Controls, choose, mirror
from linreg.wording.glossary import SETTINGS
from linreg.wording.numbers import number

_KINDS: tuple[Kind, ...] = ("ridge", "lasso")
_MENU = {(): "None", ("ridge",): "Ridge", ("lasso",): "Lasso", _KINDS: "Both"}


def _in_use(controls: Controls) -> tuple[Kind, ...]:
    return tuple(kind for kind in _KINDS if controls.get(kind))


def penalty_menu(controls: Controls) -> None:
    choose("Penalty", "penalty", _MENU, _in_use(controls), _use, help=SETTINGS["penalty"])


def _use(kinds: tuple[Kind, ...]) -> None:
    """A λ that is on keeps its value, and one that is turned on starts where its effect can be seen."""
    session, analysis = state.session(), state.analysis_if_any()
    model = session.recipe.model
    changes: dict[str, object] = dict.fromkeys(_KINDS, 0.0)
    for kind in kinds:
        first = penalties.starting_value(analysis.problem, model.standardize_penalty, kind) if analysis else 1.0
        changes[kind] = getattr(model, kind) or first
    session.change(**changes, standardize_penalty=model.standardize_penalty and bool(kinds))


def penalty_sizes(controls: Controls) -> None:
    kinds = _in_use(controls)
    for kind in kinds:
        label = f"{kind.capitalize()} λ"
        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
            controls.number(label, kind, width=88)
            _slider(controls, kind, f"{label} on a slider")
    if kinds:
        controls.switch("λ on standardised columns", "standardize_penalty")


def _slider(controls: Controls, kind: Kind, label: str) -> None:
    if analysis := state.analysis_if_any():
        now, values = controls.get(kind), penalties.round_values(analysis.problem, analysis.model, kind)
        binding = mirror(f"{kind}-slider", (now, values), lambda value: controls.set(kind, value))
        st.select_slider(label, values, now, format_func=number, label_visibility="collapsed", **binding)
