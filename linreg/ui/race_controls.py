"""The Compare page's controls: the usual races, each run's own settings, and repeats."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from linreg import limits
from linreg.analysis import Analysis, Outcome, races, repeats
from linreg.charts import fan
from linreg.recipe import Method
from linreg.ui import figures, method_controls, state
from linreg.ui.widgets import Controls, mirror, popover
from linreg.wording import methods
from linreg.wording.glossary import SETTINGS
from linreg.wording.races import USUAL, labels

_DESCENTS = {name: label for name, label in methods.NAMES.items() if Method(name).is_descent}


def bar(race: Sequence[Method]) -> None:
    session = state.session()
    recipe = session.recipe.change(race=race)

    def line_up(name: str | None) -> None:
        if name:
            session.change(race=(), usual_race=name)

    with st.container(key="bar", horizontal=True, vertical_alignment="bottom"):
        usual = None if session.recipe.race.race else recipe.race.usual_race
        shown: dict[str, Any] = {"default": usual, "format_func": USUAL.__getitem__, "wrap": True}
        st.segmented_control(
            "Race", list(USUAL), help=SETTINGS["usual_race"], **shown, **mirror("usual", usual, line_up)
        )
        Controls(recipe).segments("Clock", "clock", {"steps": "Steps", "rows": "Rows processed"})
        if box := popover("Edit the runs", "runs"):
            with box:
                for runner, tab in enumerate(st.tabs([f"Run {place + 1}" for place in range(len(race))])):
                    with tab:
                        _editor(Controls(recipe, runner), race, runner)


def _editor(controls: Controls, race: Sequence[Method], runner: int) -> None:
    session, method = state.session(), race[runner]
    controls.segments("Method", "method", _DESCENTS)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method_controls.usual(controls, method)
    method_controls.rare(controls, method)
    with st.container(horizontal=True):
        st.button(
            "Add a copy",
            key=f"copy-{runner}",
            disabled=len(race) == limits.RUNS_IN_A_RACE,
            on_click=lambda: session.change(race=[*race, method]),
        )
        st.button(
            "Remove this run",
            key=f"remove-{runner}",
            disabled=len(race) == 1,
            on_click=lambda: session.change(race=[*race[:runner], *race[runner + 1 :]]),
        )


def run(analysis: Analysis, race: Sequence[Method]) -> list[Outcome]:
    with state.progress("Step") as report:
        return list(races.outcomes_of(race, lambda method: state.session().pipeline.fit(analysis, method, report)))


def repeat(analysis: Analysis, outcomes: Sequence[Outcome]) -> None:
    race = [outcome.method for outcome in outcomes]
    if st.segmented_control(f"Repeat {repeats.TIMES} times", ["With new seeds"]) is None:
        return
    with state.progress("Run") as report:
        found = state.cached("seeds", tuple(race), lambda: repeats.with_new_seeds(analysis, race, report))
    st.caption("The same data each time. Batch descent draws no rows, so all its runs end on one spot.")
    by_name = dict(zip(labels(outcomes), found, strict=True))
    shown = [chart for chart in (fan.fan(analysis, by_name), fan.cloud(analysis, by_name)) if chart]
    for place, (column, chart) in enumerate(zip(st.columns(len(shown)), shown, strict=True)):
        with column:
            figures.show(chart, f"repeats-{place}")
