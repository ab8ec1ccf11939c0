"""Everything that can be taken away. A format's libraries are imported only when it is built."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from linreg.analysis import Progress, races
from linreg.analysis.fitting import fit
from linreg.analysis.results import Summary, predictions, rows
from linreg.data import Table
from linreg.notes import Refusal, quoted
from linreg.recipe import Method, Recipe


@dataclass(frozen=True, eq=False)
class Order:
    """What an export is made from."""

    summary: Summary
    recipe: Recipe  # for the player's view and the race
    predicted: predictions.Predictions | None = None  # for a second file
    progress: Progress = lambda done, most: None

    def predictions(self) -> predictions.Predictions | None:
        return self.predicted or predictions.for_blank_targets(self.summary)


@dataclass(frozen=True)
class Format:
    title: str
    about: str
    file_name: str
    build: Callable[[Order], bytes]

    @property
    def suffix(self) -> str:
        return Path(self.file_name).suffix

    @property
    def mime(self) -> str:
        return _MIME[self.suffix]


def _workbook(order: Order) -> bytes:
    from linreg.export.workbook import workbook

    return workbook(order.summary, order.predictions(), order.progress)


def _csv(table: Table, order: Order) -> bytes:
    from linreg.export.delimited import for_excel

    return for_excel(table, order.progress)


def _predictions(order: Order) -> bytes:
    if (found := order.predictions()) is None:
        raise Refusal("There is nothing to predict: every row has its target, and there is no second file.")
    return _csv(found.table, order)


def _run_page(order: Order) -> bytes:
    from linreg.charts.scene import run_scene
    from linreg.export.web_page import web_page

    view = order.recipe.view
    return web_page(order.summary, run_scene(order.summary.outcome, view.snapshots), view)


def _race_page(order: Order) -> bytes:
    from linreg.charts.scene import race_scene
    from linreg.export.web_page import web_page

    analysis, recipe = order.summary.analysis, order.recipe
    runners, outcomes = races.runners(recipe, analysis), []
    for method in runners:
        outcomes.append(fit(analysis, method))
        order.progress(len(outcomes), len(runners) + 1)
    scene = race_scene(outcomes, recipe.race.clock)
    # The Fit page's own run is no part of a race.
    exact = replace(order.summary, outcome=fit(analysis, Method("exact")))
    return web_page(exact, scene, recipe.view, races.standings(outcomes))


def _archive(order: Order) -> bytes:
    from linreg.export.archive import archive

    return archive(order.summary.outcome, order.progress)


FORMATS = {
    "workbook": Format("Workbook", "Summary, coefficients, notes and every row.", "results.xlsx", _workbook),
    "rows": Format(
        "Rows",
        "Every row, with its fitted value or why it was left out.",
        "rows.csv",
        lambda order: _csv(rows.fitted_rows(order.summary), order),
    ),
    "page": Format("Web page", "The player and the results. It needs no network.", "fit.html", _run_page),
    "race": Format("Race page", "The same, playing the race of the Compare page.", "race.html", _race_page),
    "scripts": Format("Scripts", "The cleaned data, and Python that repeats the fit.", "scripts.zip", _archive),
    "history": Format(
        "History",
        "The loss and the coefficients at each step.",
        "history.csv",
        lambda order: _csv(rows.history(order.summary.outcome), order),
    ),
    "predictions": Format("Predictions", "Every row, with its intervals.", "predictions.csv", _predictions),
}
BY_NAME_ONLY = ("history", "predictions", "race")  # their suffixes already stand for something else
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
