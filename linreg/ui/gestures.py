"""What the browser's own controls ask for: the player's, the grid's, the keys and the Back button."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from linreg.analysis import races
from linreg.charts.style import on_screen
from linreg.notes import Refusal
from linreg.session import points, table_editor
from linreg.session.session import Session
from linreg.ui.visitors import Visitor


def apply(visitor: Visitor, gesture: Mapping[str, Any]) -> None:
    if gesture["kind"] == "gif":
        # One with no frames says that the answer has arrived.
        visitor.gif = dict(gesture) if gesture["frames"] else None
        return
    visitor.paused_at = int(gesture["step"]) if gesture["kind"] == "explain" else None
    try:
        _apply(visitor.session, gesture)
    except Refusal as refusal:
        visitor.session.complain(str(refusal))


def _apply(session: Session, gesture: Mapping[str, Any]) -> None:
    recipe, pipeline = session.recipe, session.pipeline
    match gesture["kind"]:
        case "start" if gesture["player"] == "race":
            race = races.runners(recipe, session.analysis())
            session.change(race=[asdict(method) | gesture["changes"] for method in race])
        case "change" | "start":
            session.change(**gesture["changes"])
        case "place":
            analysis = session.analysis()
            x = gesture["x"] / on_screen(analysis.design.terms[0])
            session.adopt(points.placed(recipe, analysis, int(gesture["row"]), x, gesture["y"], gesture["straight"]))
        case "draw":
            row = points.free_row(pipeline.table(recipe))
            session.adopt(points.with_cells(recipe, [(row, "x", gesture["x"]), (row, "y", gesture["y"])]))
        case "delete":
            session.adopt(points.deleted(recipe, int(gesture["row"]), pipeline.original(recipe)))
        case "tick":
            session.adopt(table_editor.ticked(pipeline, recipe, gesture["rows"], gesture["used"]))
        case "type":
            cells = [(row, name, gesture["text"]) for row in gesture["rows"] for name in gesture["columns"]]
            session.adopt(table_editor.corrected(pipeline, recipe, cells))
        case "paste":
            where = gesture["rows"], gesture["columns"][0]
            session.adopt(table_editor.pasted(pipeline, recipe, *where, gesture["text"], gesture["mayAdd"]))
        case "undo":
            session.undo()
        case "redo":
            session.redo()
        case "restore":
            session.restore()
        case "back":
            # Back moves between pages and leaves the settings alone, except that it backs out of a lesson.
            if gesture["page"] == "lessons" and session.work.lesson:
                session.close_lesson()
