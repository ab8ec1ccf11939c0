"""The top of the page: the equation, what it means, what to beware of, and the coefficients."""

import html
from pathlib import Path

import streamlit as st

from linreg.analysis import Summary
from linreg.notes import counted
from linreg.ui import figures, group_controls, notes, state
from linreg.ui.results.baselines import baseline_menu
from linreg.ui.widgets import Controls
from linreg.wording import measures
from linreg.wording.cautions import model_notes
from linreg.wording.curves import curve_equations
from linreg.wording.equation import exact_equation
from linreg.wording.findings import findings
from linreg.wording.meaning import caveat, meaning
from linreg.wording.summary import elsewhere, no_inference

SENTENCES = 3
LONG_EQUATION = 80  # characters
_STYLES = f"<style>{(Path(__file__).parent / 'results.css').read_text(encoding='utf-8')}</style>"
_ERRORS_HELP = "HC3 allows for an uneven spread. Newey-West also allows for residuals that run in streaks."


def headline(summary: Summary) -> None:
    st.html(_STYLES)
    equation, sentences = (
        exact_equation(summary.analysis),
        state.cached("meaning", None, lambda: meaning(summary.analysis)),
    )
    curves = curve_equations(summary.analysis)
    main, *others = [*curves, equation] if len(curves) == 1 else [equation, *curves]
    long = " linreg-long" if len(main) > LONG_EQUATION else ""
    beneath = "".join(f"<span>{html.escape(other)}</span>" for other in others)
    st.html(f'<h1 class="linreg-equation{long}">{html.escape(main)}</h1><div class="linreg-forms">{beneath}</div>')
    group_controls.slopes(summary)
    first, rest = sentences[:SENTENCES], sentences[SENTENCES:]
    if first:
        with st.container(key="meaning", horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            st.text(" ".join([*first, caveat(summary.analysis)]), width="stretch")
            if rest:
                with st.popover(counted(len(rest), "more term"), type="tertiary"):
                    st.text("\n".join(rest))


def judgement(summary: Summary) -> None:
    with st.spinner("Checking the fit…"):
        quality, found = measures.quality(summary), findings(summary)
    st.text(quality)
    notes.show(model_notes(summary.analysis), "results", most=1)
    notes.show((*elsewhere(summary), *found, *no_inference(summary)), "findings")


def coefficients(summary: Summary) -> None:
    with st.container(key="coefficients"):
        figures.table(measures.coefficient_rows(summary))
    controls = Controls(state.session().recipe)
    levels = sorted({0.8, 0.9, 0.95, 0.99, summary.report.confidence})
    with st.container(key="uncertainty", horizontal=True, vertical_alignment="bottom"):
        controls.segments("Standard errors", "errors", measures.ERRORS, help=_ERRORS_HELP)
        controls.segments("Confidence", "confidence", {level: f"{100 * level:.10g}%" for level in levels})
        if summary.stats.has_std_errors:
            st.caption(measures.freedom(summary), width="stretch")
        baseline_menu(summary.analysis)
