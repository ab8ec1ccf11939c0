"""The formats that can be exported. A format's libraries are imported only when it is built."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linreg.aliases import Progress
from linreg.analysis import Summary, predictions, races, result_tables
from linreg.analysis.fitting import fit
from linreg.analysis.sweeps import Sweep
from linreg.data import Table
from linreg.notes import Note, Refusal, quoted
from linreg.recipe import Method, Recipe
from linreg.wording.races import standings

if TYPE_CHECKING:
    from linreg.session.lessons import LessonText


@dataclass(frozen=True, eq=False)
class ExportRequest:
    """What an export is made from."""

    summary: Summary
    recipe: Recipe  # for the player's view and the race
    predicted: predictions.Predictions | None = None  # for a second file
    progress: Progress = lambda done, most: None
    guesses: tuple[Note, ...] = ()  # about the columns that Python or the command line chose
    lesson: "LessonText | None" = None  # the one that is open
    sweep: Callable[[Progress], Sweep] | None = None  # works out the sweep, for a page that plays one

    def predictions(self) -> predictions.Predictions | None:
        return self.predicted or predictions.for_blank_targets(self.summary) or predictions.for_unknowns(self.summary)


@dataclass(frozen=True)
class Format:
    title: str
    about: str
    file_name: str
    build: Callable[[ExportRequest], bytes]

    @property
    def suffix(self) -> str:
        return Path(self.file_name).suffix

    @property
    def mime(self) -> str:
        return _MIME[self.suffix]


def _workbook(request: ExportRequest) -> bytes:
    from linreg.export.workbook import workbook

    return workbook(request.summary, request.guesses, request.predicted, request.recipe.labels, request.progress)


def _csv(table: Table, request: ExportRequest) -> bytes:
    from linreg.export.delimited import for_excel

    return for_excel(table, request.progress)


def _predictions(request: ExportRequest) -> bytes:
    if (found := request.predictions()) is None:
        raise Refusal("There is nothing to predict: every row has its target, and there is no second file.")
    return _csv(found.table, request)


def _web_page(request: ExportRequest) -> bytes:
    """A lesson's page plays what the lesson opens on."""
    builders = {"fit": _run_page, "compare": _race_page, "tune": _sweep_page}
    return builders[request.lesson.page if request.lesson else "fit"](request)


def _run_page(request: ExportRequest) -> bytes:
    from linreg.player.scene import run_scene

    return _page(request, run_scene(request.summary.outcome, request.recipe.view.snapshots))


def _race_page(request: ExportRequest) -> bytes:
    from linreg.player.scene import race_scene

    analysis, recipe = request.summary.analysis, request.recipe
    runners, outcomes = races.runners(recipe, analysis), []
    for outcome in races.outcomes_of(runners, lambda method: fit(analysis, method)):
        outcomes.append(outcome)
        request.progress(len(outcomes), len(runners) + 1)
    return _page(request, race_scene(outcomes, recipe.race.clock), standings(outcomes))


def _sweep_page(request: ExportRequest) -> bytes:
    from linreg.player.sweep_scene import sweep_scene

    if request.sweep is None:
        raise Refusal("There is no setting to sweep.")
    return _page(request, sweep_scene(request.sweep(request.progress), request.recipe))


def _page(request: ExportRequest, scene: dict[str, Any], table: Sequence[Mapping[str, str]] = ()) -> bytes:
    from linreg.export.web_page import web_page

    summary, recipe = request.summary, request.recipe
    if scene["mode"] in ("race", "sweep"):  # these pages do not show the Fit page's run
        summary = replace(summary, outcome=fit(summary.analysis, Method("exact")))
    return web_page(summary, scene, recipe.view, table, labels=recipe.labels, lesson=request.lesson)


def _archive(request: ExportRequest) -> bytes:
    from linreg.export.archive import archive

    return archive(request.summary.outcome, request.progress)


FORMATS = {
    "workbook": Format("Workbook", "Summary, coefficients, notes, every row and a chart.", "results.xlsx", _workbook),
    "rows": Format(
        "Rows",
        "Every row, with its fitted value or why it was left out.",
        "rows.csv",
        lambda request: _csv(result_tables.fitted_rows(request.summary), request),
    ),
    "page": Format("Web page", "The player and the results. It needs no network.", "fit.html", _web_page),
    "race": Format("Race page", "The Compare page's race, to play with no network.", "race.html", _race_page),
    "sweep": Format("Sweep page", "The Tune page's slider, to drag with no network.", "sweep.html", _sweep_page),
    "scripts": Format("Scripts", "The cleaned data, and Python that repeats the fit.", "scripts.zip", _archive),
    "history": Format(
        "History",
        "The loss and the coefficients at each step.",
        "history.csv",
        lambda request: _csv(result_tables.history(request.summary.outcome), request),
    ),
    "predictions": Format("Predictions", "Every row, with its intervals.", "predictions.csv", _predictions),
}
BY_NAME_ONLY = ("history", "predictions", "race", "sweep")  # their suffixes already stand for something else
_MIME = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv",
    ".html": "text/html",
    ".zip": "application/zip",
}


def for_path(path: Path, name: str = "") -> Format:
    """The format of that name or, with no name, the one that the path's suffix stands for."""
    offered = [FORMATS[name]] if name else [each for key, each in FORMATS.items() if key not in BY_NAME_ONLY]
    for export in offered:
        if export.suffix == path.suffix.lower():
            return export
    suffixes = " or ".join(export.suffix for export in offered)
    raise Refusal(f"{quoted(path.name)} cannot be saved: its name must end in {suffixes}.")
