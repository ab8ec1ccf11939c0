"""The tabs that take the result away. Nothing is built until it is asked for."""

import contextlib
from collections.abc import Callable
from functools import partial

import streamlit as st

from linreg.aliases import Progress
from linreg.analysis import Summary, predictions, sweeps
from linreg.data import Table
from linreg.export.formats import FORMATS, ExportRequest
from linreg.export.scripts import scripts
from linreg.notes import Refusal
from linreg.ui import buttons, notes, visitors
from linreg.ui.visitors import Visitor

QUICK_CELLS = 300_000  # past this an export takes long enough to need a progress bar
BUTTON = 190  # pixels
_LESSON_PAGE = "This lesson, with its answer and the results folded away. It needs no network."
_LIBRARIES = {"fit_numpy.py": "NumPy", "fit_sklearn.py": "scikit-learn", "fit_tensorflow.py": "TensorFlow"}


def downloads(summary: Summary) -> None:
    for name in FORMATS:
        if name != "predictions" and (name != "history" or summary.outcome.run):
            offer(name, summary.analysis.table)
    st.caption("For a picture or a GIF, use the player's camera button.")


def offer(name: str, table: Table) -> None:
    """An export's button, and what it holds."""
    of_lesson = name == "page" and visitors.current().session.work.lesson
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        button(name, table)
        st.caption(_LESSON_PAGE if of_lesson else FORMATS[name].about, width="stretch")


def show_scripts(summary: Summary) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.segmented_control(
            "Library",
            list(_LIBRARIES),
            default="fit_numpy.py",
            required=True,
            format_func=_LIBRARIES.__getitem__,
            label_visibility="collapsed",
        )
        button("scripts", summary.analysis.table)
        buttons.copy("Copy this script", "script", text := scripts(summary.outcome)[name])
        st.caption("The zip has all three, and the data that they read.", width="stretch")
    st.code(text)


def button(name: str, table: Table, second_file: bool = False) -> None:
    """One click for a small table. A large one is prepared first, since a download cannot report progress."""
    visitor, export, key = visitors.current(), FORMATS[name], f"{name}-{second_file}"
    label, slot = f"{export.title} ({export.suffix})", st.empty()
    if name != "history" and len(table.rows) * len(table.columns) > QUICK_CELLS:
        if not slot.button(f"Prepare {export.title.lower()}", key=f"prepare-{key}", width=BUTTON):
            return
        if not _prepared(partial(_content, visitor, name, second_file), key):
            return
        label = f"Download {export.title.lower()}"
    slot.download_button(
        label,
        partial(_content, visitor, name, second_file),
        export.file_name,
        export.mime,
        key=f"download-{key}",
        on_click="ignore",
        type="primary" if label.startswith("Download") else "secondary",
        width=BUTTON,
    )


def _prepared(build: Callable[[Progress], bytes], key: str) -> bool:
    bar = st.progress(0.0, "Preparing…")

    def report(done: int, most: int) -> None:
        bar.progress(done / most, f"Preparing… {done / most:.0%}")

    try:
        build(report)
    except Refusal as refusal:
        notes.show_refusal(refusal, key)
        return False
    finally:
        bar.empty()
    return True


def _content(visitor: Visitor, name: str, second_file: bool, progress: Progress = ExportRequest.progress) -> bytes:
    """Streamlit keeps a button's function after its visitor has gone, so it holds no data of its own."""
    session = visitor.session
    file = session.second_file if second_file or name == "workbook" else None
    recipe, lesson = session.recipe, session.work.lesson
    # These have runs of their own, and are offered where the Fit page's might be slow, or be refused.
    summary = session.pipeline.summary(recipe.change(method="exact") if name in ("race", "sweep") else recipe)

    def sweep(report: Progress) -> sweeps.Sweep:
        setting = sweeps.chosen_setting(recipe, summary.analysis, sweeps.obstacles(session.pipeline, recipe))
        return sweeps.sweep_of(session.pipeline, recipe, setting, report)

    def build() -> bytes:
        predicted = None
        if file:
            with contextlib.suppress(Refusal):  # which the Predict tab shows; the workbook does without
                predicted = predictions.for_file(summary, file, recipe.second_reading.reading)
        return FORMATS[name].build(ExportRequest(summary, recipe, predicted, progress, (), lesson, sweep))

    return session.pipeline.cached(summary.analysis, "download", (name, recipe, lesson, file and file.digest), build)
