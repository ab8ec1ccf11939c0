"""The top of the page: the equation, what it means, what to beware of, and the coefficients."""

import html
from pathlib import Path

import streamlit as st

from linreg.analysis import Summary
from linreg.charts.table import table_to_paste
from linreg.notes import counted
from linreg.ui import buttons, figures, group_controls, notes, state, tags
from linreg.ui.results.baselines import baseline_menu
from linreg.ui.widgets import Controls
from linreg.wording import measures
from linreg.wording.cautions import model_notes
from linreg.wording.curves import main_equation
from linreg.wording.equation import exact_equation
from linreg.wording.findings import findings
from linreg.wording.meaning import caveat, meaning
from linreg.wording.paper_table import paper_note, paper_rows
from linreg.wording.summary import inference_notes, where_run_stopped

SENTENCES = 2
LONG_EQUATION = 80  # characters
_STYLES = f"<style>{(Path(__file__).parent / 'results.css').read_text(encoding='utf-8')}</style>"
_ERRORS_HELP = "HC3 allows for an uneven spread. Newey-West also allows for residuals that run in streaks."


def headline(summary: Summary) -> None:
    st.html(_STYLES)
    main, linear = main_equation(summary.analysis), exact_equation(summary.analysis)
    long = " linreg-long" if len(main) > LONG_EQUATION else ""
    beneath = (
        f'<p class="linreg-forms">{html.escape(linear)}</p>'
        if linear != main and summary.analysis.design.response.kind == "shaped"
        else ""
    )
    st.html(f'<h1 class="linreg-equation{long}">{html.escape(main)}</h1>{beneath}')


def what_it_means(summary: Summary) -> None:
    group_controls.slopes(summary)
    sentences = state.cached("meaning", None, lambda: meaning(summary.analysis))
    first, rest = sentences[:SENTENCES], sentences[SENTENCES:]
    if first:
        st.text(" ".join([*first, caveat(summary.analysis)]))
    if rest:
        with st.popover(counted(len(rest), "more term"), type="tertiary"):
            st.text("\n".join(rest))


def quality(summary: Summary) -> None:
    st.text(measures.quality(summary))


def cautions(summary: Summary) -> None:
    found, on_model = findings(summary), model_notes(summary.analysis)
    notes.show(on_model, "results", most=1)
    notes.show((*where_run_stopped(summary), *found, *inference_notes(summary)), "findings", most=1 if on_model else 2)


def coefficients(summary: Summary) -> None:
    with st.container(key="coefficients"):
        figures.table(measures.coefficient_rows(summary), explained=True)
    controls = Controls(state.session().recipe)
    levels = sorted({0.8, 0.9, 0.95, 0.99, summary.report.confidence})
    with st.container(key="uncertainty", horizontal=True, vertical_alignment="center", gap="xsmall"):
        buttons.copy("Copy the table", "table", *table_to_paste(paper_rows(summary), paper_note(summary)))
        with st.popover("Standard errors and confidence"):
            controls.segments("Standard errors", "errors", measures.ERRORS, help=_ERRORS_HELP)
            controls.segments("Confidence", "confidence", {level: f"{100 * level:.10g}%" for level in levels})
        baseline_menu(summary.analysis)
        tags.row(controls, "report", ("errors", "confidence"))
        st.caption(measures.errors_used(summary), width="stretch")
