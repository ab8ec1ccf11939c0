"""The bridge to the player: scenes go to the browser, and gestures come back."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import streamlit as st

from linreg.analysis import Outcome, races
from linreg.charts.style import Json, on_screen
from linreg.notes import Refusal
from linreg.player import scene
from linreg.session import points
from linreg.session.session import Session
from linreg.ui import component, state, visitors


def show_run(outcome: Outcome, room_below: int = 0) -> None:
    visitor = visitors.current()
    snapshots = visitor.session.recipe.view.snapshots

    def new_scene() -> Json:
        # It starts at step 0. To explain the last run's final step would try this one's remedies too soon.
        visitor.paused_at = None
        return scene.run_scene(outcome, snapshots)

    with st.spinner("Drawing…"):
        drawn = state.cached("run", (outcome.id, snapshots), new_scene)
    _mount("run", drawn, room_below)
    # On its own, so that a pause does not send the whole scene again.
    step = visitor.paused_at
    told = None if step is None else state.cached("step", (outcome.id, step), lambda: scene.explanation(outcome, step))
    component.mount("explanation", {"explanation": told})


def show_race(outcomes: Sequence[Outcome]) -> None:
    clock = state.session().recipe.race.clock
    with st.spinner("Drawing…"):
        drawn = state.cached("race", (clock, *(o.id for o in outcomes)), lambda: scene.race_scene(outcomes, clock))
    _mount("race", drawn)


def _mount(name: str, drawn: Json, room_below: int = 0) -> None:
    session = visitors.current().session
    data = {
        "name": name,
        "visitor": visitors.current().id,
        "scene": drawn,
        "views": asdict(session.recipe.view),
        "can": {"undo": bool(session.undos), "restore": session.edited},
        "lessons": session.lessons_opened,
        "files": session.files_opened,
        "roomBelow": room_below,
    }
    component.mount(f"player-{name}", data, on_gestures_change=lambda: _receive(f"player-{name}"))


def _receive(key: str) -> None:
    """The browser sends its last few gestures each time, since Streamlit may skip a message that is overtaken."""
    visitor = visitors.current()
    for gesture in st.session_state[key].get("gestures") or ():
        if gesture["number"] <= visitor.last_gesture:
            continue
        visitor.last_gesture = gesture["number"]
        visitor.paused_at = int(gesture["step"]) if gesture["kind"] == "explain" else None
        try:
            _apply(visitor.session, gesture, in_race=key == "player-race")
        except Refusal as refusal:
            visitor.session.complain(str(refusal))


def _apply(session: Session, gesture: Mapping[str, Any], in_race: bool) -> None:
    recipe = session.recipe
    match gesture["kind"]:
        case "start" if in_race:
            race = races.runners(recipe, session.analysis())
            session.change(race=[asdict(method) | gesture["changes"] for method in race])
        case "change" | "start":
            session.change(**gesture["changes"])
        case "place":
            analysis = session.analysis()
            x = gesture["x"] / on_screen(analysis.design.terms[0])
            session.adopt(points.placed(recipe, analysis, int(gesture["row"]), x, gesture["y"]))
        case "delete":
            session.adopt(points.deleted(recipe, int(gesture["row"]), session.pipeline.original(recipe).rows))
        case "undo":
            session.undo()
        case "restore":
            session.restore()
