"""The top of the sidebar: where the data comes from."""

import streamlit as st

from linreg import limits
from linreg.data.samples import SAMPLES
from linreg.notes import Refusal
from linreg.session import number_input
from linreg.ui import state, tags, visitors
from linreg.ui.text import literal
from linreg.ui.widgets import Controls, mirror, popover


def data_controls() -> None:
    session = state.session()
    controls, source = Controls(session.recipe), session.recipe.source
    sources = {"generate": "Generate", "sample": "Sample", "file": "File"}
    controls.segments("Data", "source", sources, width="stretch")
    with st.container():
        if source.source == "generate":
            _generator(controls)
        elif source.source == "sample":
            controls.select("Sample", "sample", {key: sample.title for key, sample in SAMPLES.items()})
            st.caption(SAMPLES[source.sample].about if source.sample in SAMPLES else "")
        elif name := session.files.names.get(source.digest):
            st.caption(literal(name))
    visitors.upload_box("Upload a spreadsheet or a lesson", "upload", visitors.current().arriving.append)


def _generator(controls: Controls) -> None:
    generator = controls.recipe.generator
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        controls.whole("Rows", "rows")
        controls.number("Noise", "noise")
        st.button("New data", on_click=controls.set, args=("data_seed", (generator.data_seed + 1) % 2**32))
    if box := popover("True line, outliers, curve", "generator", width="stretch"):
        with box:
            _rare_settings(controls)
    tags.row(controls, "generator", [name for name in vars(generator) if name not in ("rows", "noise")])


def _rare_settings(controls: Controls) -> None:
    generator = controls.recipe.generator
    with st.container(horizontal=True, wrap=False, width=360):
        count = str(len(generator.weights))
        st.text_input("Features", count, width=70, **mirror("feature-count", count, _set_feature_count))
        controls.number("True weights", "weights", number_input.read_numbers, help="The true slope of each feature.")
        controls.number("True intercept", "true_intercept", width=100)
    with st.container(horizontal=True, wrap=False, width=360):
        controls.number("x from", "x_min")
        controls.number("x to", "x_max")
        controls.whole("Seed", "data_seed")
        controls.number("Curvature", "curvature", width=90, help="Adds this × (x − the middle of its range)².")
    controls.slider("Share of outliers", "outliers", 0.5, 0.01)
    controls.slider("Correlation between features", "correlation", 1.0, 0.01, disabled=len(generator.weights) == 1)
    controls.slider("Noise that grows with x", "growing_noise", 10.0, 0.5)


def _set_feature_count(text: str) -> None:
    count, session = number_input.read_whole(text), state.session()
    if not 1 <= count <= limits.GENERATED_FEATURES:
        raise Refusal(f"The generator makes from 1 to {limits.GENERATED_FEATURES} features.")
    weights, spare = session.recipe.generator.weights, (0.5, -1.0, 2.0, 0.8, -0.4, 1.5)
    session.change(weights=[weights[j] if j < len(weights) else spare[j % len(spare)] for j in range(count)])
