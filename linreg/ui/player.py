"""The bridge to the player. Its gestures come back through `tab`."""

import base64
from collections.abc import Sequence
from dataclasses import asdict

from linreg.analysis import Outcome, sweeps
from linreg.charts.style import Json
from linreg.data import Table
from linreg.export import gif
from linreg.notes import Refusal
from linreg.player import scene
from linreg.player.fit_panel import blank_panel
from linreg.player.sweep_scene import sweep_scene
from linreg.recipe import Tunable
from linreg.session import points
from linreg.ui import component, state, visitors


def show_run(outcome: Outcome, room_below: int = 0) -> None:
    visitor = visitors.current()
    snapshots = visitor.session.recipe.view.snapshots

    def new_scene() -> Json:
        # It starts at step 0. To explain the last run's final step would try this one's remedies too soon.
        visitor.paused_at = None
        return scene.run_scene(outcome, snapshots)

    _mount("run", state.cached("run", (outcome.id, snapshots), new_scene), room_below)
    # On its own, so that a pause does not send the whole scene again.
    if (step := visitor.paused_at) is not None:
        told = state.cached("step", (outcome.id, step), lambda: scene.explanation(outcome, step))
        component.mount("explanation", {"explanation": told})


def show_race(outcomes: Sequence[Outcome]) -> None:
    clock = state.session().recipe.race.clock
    drawn = state.cached("race", (clock, *(o.id for o in outcomes)), lambda: scene.race_scene(outcomes, clock))
    _mount("race", drawn)


def answer_camera() -> None:
    """Encode the frames that a player has sent. On any page, since the user may have moved on."""
    if (asked := visitors.current().gif) is None:
        return
    if "answer" not in asked:
        try:
            asked["answer"] = {"base64": base64.b64encode(gif.gif(asked["frames"], asked["every"])).decode()}
        except Refusal as refusal:
            asked["answer"] = {"refusal": str(refusal)}
    component.mount("gif", {"name": asked["player"], "gif": {"id": asked["id"], **asked["answer"]}})


def show_sweep(setting: Tunable) -> None:
    pipeline, recipe = state.session().pipeline, state.session().recipe

    def new_scene() -> Json:
        with state.progress("Fit") as report:
            sweep = sweeps.sweep_of(pipeline, recipe, setting, report)
        return sweep_scene(sweep, recipe)

    _mount("sweep", state.cached(f"sweep of {setting}", recipe.method if setting == "rate" else None, new_scene))


def _mount(name: str, drawn: Json, room_below: int = 0) -> None:
    session = visitors.current().session
    data = {
        "name": name,
        "visitor": visitors.current().id,
        "scene": drawn,
        "views": asdict(session.recipe.view),
        "can": {"restore": session.edited},
        "blankTable": points.is_blank(session.recipe),
        "lessons": session.lessons_opened,
        "files": session.files_opened,
        "undos": session.times_undone,
        "roomBelow": room_below,
        "gifLimits": gif.FOR_BROWSER,
    }
    component.mount(f"player-{name}", data)


def show_blank(table: Table) -> None:
    component.mount("blank", {"blank": blank_panel(table)})
