"""The tab that predicts y from x or x from y: for typed values, for rows with a blank, and for a second file."""

import html
from collections.abc import Callable
from functools import partial

import streamlit as st

from linreg.analysis import Summary, predictions
from linreg.analysis.predictions import Predictions
from linreg.analysis.second_file import read_if_possible
from linreg.analysis.x_from_y import readable_curves
from linreg.charts.bands import bands
from linreg.notes import Refusal, Remedy, counted, quoted
from linreg.recipe import SECOND
from linreg.ui import figures, notes, reading_controls, state, visitors
from linreg.ui.results import downloads
from linreg.ui.text import literal
from linreg.ui.widgets import choose, mirror, paged
from linreg.wording.predictions import asked_for, in_words, printed, typical, unknowns_heading, warnings

MOST_ROWS = 200
MOST_BOXES = 20  # on a page


def predict(summary: Summary) -> None:
    unknowns = state.cached("unknowns", summary.report, lambda: predictions.for_unknowns(summary))
    if curves := summary.analysis.curves:
        left, right = st.columns([2, 3], gap="medium")
        with left:
            typed, read = _typed(summary), _typed_target(summary)
        with right:
            figures.show(bands(summary, curves, typed, [*filter(None, [read, unknowns])]), "bands")
    else:
        _typed(summary)
    if blank := state.cached("blank", summary.report, lambda: predictions.for_blank_targets(summary)):
        target = quoted(summary.analysis.target.name)
        st.markdown(f"**{counted(len(blank.given.rows), 'row')} without {literal(target)}**")
        _listed(summary, blank, "blank")
    if unknowns:
        st.markdown(f"**{literal(unknowns_heading(summary.analysis, unknowns))}**")
        # The file of predictions is taken if some rows lack their target, and that of the rows has these too.
        _listed(summary, unknowns, "unknowns", "rows" if blank else "predictions")
    _second_file(summary)


def _typed(summary: Summary) -> Predictions | None:
    analysis = summary.analysis
    usual = state.cached("typical", None, lambda: typical(analysis))
    texts = usual | dict(state.session().recipe.predicting.typed)
    columns = paged(asked_for(analysis), MOST_BOXES, "Features")
    with st.container(horizontal=True):
        for column in columns:
            label, name, text = literal(column.name), f"typed-{column.name}", texts[column.name]
            if column.kind == "text":
                levels = {level: level for level in (*column.levels, text)}
                choose(label, name, levels, text, partial(_type, column.name), width=150)
            else:
                st.text_input(
                    label, text, autocomplete="off", width=150, **mirror(name, text, partial(_type, column.name))
                )
    return _answer(summary, partial(predictions.for_typed, summary, texts), "typed")


def _typed_target(summary: Summary) -> Predictions | None:
    if (curves := readable_curves(summary.analysis)) is None:
        return None
    target = summary.analysis.target.name
    texts = state.cached("typical", None, lambda: typical(summary.analysis))
    texts = texts | dict(state.session().recipe.predicting.typed)
    text, label = texts.get(target, ""), f"Or read {literal(curves.feature.name)} from {literal(target)}"
    if curves.group:
        label += f", for that {literal(curves.group)}"
    st.text_input(label, text, autocomplete="off", width=310, **mirror("typed-target", text, partial(_type, target)))
    if not text.strip():
        return None
    return _answer(summary, partial(predictions.for_typed_target, summary, texts), "typed-target")


def _answer(summary: Summary, work_out: Callable[[], Predictions], key: str) -> Predictions | None:
    try:
        found = work_out()
        answer, trust = in_words(summary, found)
    except Refusal as refusal:
        notes.show_refusal(refusal, key)
        return None
    st.html(f'<p class="linreg-equation linreg-answer">{html.escape(answer)}</p>')
    st.text(trust)
    notes.show(warnings(found), key)
    return found


def _second_file(summary: Summary) -> None:
    session = state.session()
    label = "Predict for a second file with the same features"
    if curves := readable_curves(summary.analysis):
        label += f", or read {literal(curves.feature.name)} from one that has the target in its place"
    visitors.upload_box(label, "second-file", session.predict_for)
    if (file := session.second_file) is None:
        if digest := session.recipe.predicting.second_digest:
            notes.show_refusal(
                Refusal(session.files.why_absent(digest), Remedy("Remove", {"second_digest": ""})), "second"
            )
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{literal(file.name)}**", width="content")
        st.button("Remove", on_click=session.predict_for, args=(None,), type="tertiary")
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
    reading = session.recipe.second_reading.reading
    key = (file.digest, reading, summary.report)
    try:
        found = state.cached("second file", key, lambda: predictions.for_file(summary, file, reading))
    except Refusal as refusal:
        notes.show_refusal(refusal, "second")
        table = state.cached("second table", key, lambda: read_if_possible(summary.analysis, file, reading))
    else:
        _listed(summary, found, "second")
        table = found.given
    with controls:
        reading_controls.guesses(table, table.sheets if table else (), SECOND)


def _listed(summary: Summary, found: Predictions, key: str, export: str = "predictions") -> None:
    notes.show(found.notes, key, most=3)
    rows, rest = printed(summary, found, MOST_ROWS)
    with st.container(key=f"predictions-{key}"):
        figures.table(rows)
    with st.container(horizontal=True, vertical_alignment="center"):
        table = summary.analysis.table if export == "rows" else found.given
        downloads.button(export, table, second_file=key == "second")
        st.caption(rest)


def _type(column: str, text: str) -> None:
    session = state.session()
    session.change(typed=[*(dict(session.recipe.predicting.typed) | {column: text}).items()])
