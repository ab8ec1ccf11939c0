"""`linreg.fit` and its result. The command line uses them too, so pandas is imported only where it is needed."""

import json
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from linreg.aliases import Progress
from linreg.analysis import Summary, predictions, sweeps
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.predictions import Predictions
from linreg.analysis.sources import File, Frame, file_at
from linreg.analysis.whole_table import with_columns
from linreg.data.row_names import BY_NUMBER, RowNames
from linreg.export import formats, record, saving, terminal
from linreg.notes import Note, Refusal
from linreg.recipe import SECOND, Recipe
from linreg.wording.findings import findings
from linreg.wording.spelling import Spelling
from linreg.wording.summary import summary_notes
from linreg.wording.sweeps import choice
from linreg.wording.unused_settings import unused_settings

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure


def fit(data: Any, target: Any = None, features: Any = None, **settings: Any) -> "Result":
    """Fit a linear model to a table, as the app does.

    `data` is a pandas or Polars DataFrame, a dict of columns, or a file's path. `target` names the column to
    predict, and `features` those to predict it from; by default every usable column is one.

    The other keywords are the app's settings, such as `degree=2`, `logs="price"`, `baseline={"town": "York"}`,
    `weight="count"`, `ridge=0.1`, `holdout=0.2`, `errors="hc3"` and `method="sgd"`. docs/python.md lists them.
    """
    from linreg import keywords

    with _refusing_broken_text():
        source, given = _source(data, {"target": target, "features": features, **settings}, keywords.KEYWORDS)
    spelling = keywords.spelling(RowNames(source.frame.index) if isinstance(source, Frame) else BY_NUMBER)
    with _offering_remedies(spelling), _refusing_broken_text():
        pipeline, recipe = Pipeline(source), recipe_of(given)
        reading, cells = recipe.reading, recipe.edits.cells
        for name in (*dict(reading.types), *dict(reading.missing_in), *reading.keep_codes, *(c[1] for c in cells)):
            pipeline.original(recipe).column(name)  # a misspelt name is refused, not passed over
        return result_of(pipeline, given, spelling)


def recipe_of(given: Mapping[str, Any]) -> Recipe:
    return Recipe().change(**{"source": "file", "method": "exact", **given})


def result_of(pipeline: Pipeline, given: Mapping[str, Any], spelling: Spelling) -> "Result":
    """The fit of a pipeline's table, with the settings that were given."""
    asked = recipe_of(given)
    recipe, guesses = with_columns(pipeline, asked, spelling.setting("target"))
    if setting := recipe.view.tune:
        recipe, sweep = sweeps.tuned(pipeline, recipe, setting)
        guesses += (choice(sweep),)
    summary = pipeline.summary(recipe)
    guesses += unused_settings(asked, {*given}, summary.analysis, spelling.setting)
    path = pipeline.file.path if isinstance(pipeline.file, File) else None
    return Result(summary, recipe, guesses, spelling, "method" in given, path)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A fit. Print it for the summary, or leave it as the last line of a notebook's cell for the player."""

    facts: Summary
    recipe: Recipe
    guesses: tuple[Note, ...]  # on the columns that were chosen, and the settings that changed nothing
    spelling: Spelling
    method_given: bool
    path: Path | None  # of the data, which no export may replace

    @property
    def coefficients(self) -> "pd.DataFrame":
        """The exact fit by term, the intercept last: estimate, std_error, t, p, and the interval's low and high."""
        from linreg.export.data_frames import coefficient_frame

        return coefficient_frame(self.facts)

    def predict(self, new: Any, **reading: Any) -> "pd.DataFrame":
        """For each row of a frame, a dict or a file: its `value`, its intervals and a `remark`.

        Columns are matched by name, and read as the first table's were. Keywords such as `sheet` overrule a guess.
        """
        from linreg import keywords
        from linreg.export.data_frames import prediction_frame

        with _refusing_broken_text():
            source, given = _source(new, reading, keywords.READING, self.facts.analysis.table.names)

        def changes(changed: Mapping[str, Any]) -> str:
            return self.spelling.changes({name.removeprefix(SECOND): value for name, value in changed.items()})

        with _offering_remedies(spelling := replace(self.spelling, changes=changes)), _refusing_broken_text():
            found = predictions.for_file(self.facts, source, Recipe().change(**given).reading)
        frame = prediction_frame(found)
        frame.attrs["notes"] = [*map(spelling.note, found.notes)]
        return frame

    def figure(self, title: str | None = None, x: str | None = None, y: str | None = None) -> "Figure":
        """The figure for a report, with a title and names for its axes if you give them."""
        from linreg.charts.report import report_figure
        from linreg.export.plotly_figure import plotly_figure

        typed = {"figure_title": title, "figure_x": x, "figure_y": y}
        labels = self.recipe.change(**{name: text for name, text in typed.items() if text is not None}).labels
        return plotly_figure(report_figure(self.facts, labels))

    def save(self, path: str | PathLike[str]) -> None:
        """By its suffix: the workbook (.xlsx), the rows (.csv), the web page (.html) or the scripts (.zip)."""
        path = Path(path).expanduser()
        with _offering_remedies(self.spelling):
            export = formats.for_path(path)
            saving.check_destinations([path], [self.path] if self.path and self.path.exists() else [])
            saving.save(path, self.exported(export))

    def to_dict(self) -> dict[str, Any]:
        """Every statistic, note and finding, in values that JSON can hold."""
        return dict(json.loads(self.as_json(full=True)))

    def exported(
        self,
        export: formats.Format,
        predicted: Predictions | None = None,
        progress: Progress = lambda done, most: None,
        sweep: Callable[[Progress], sweeps.Sweep] | None = None,
    ) -> bytes:
        return export.build(
            formats.ExportRequest(self.facts, self.recipe, predicted, progress, self.guesses, sweep=sweep)
        )

    def as_json(self, full: bool, predicted: Predictions | None = None) -> str:
        notes = [
            *self.guesses,
            *summary_notes(self.facts),
            *(findings(self.facts) if full else ()),
            *(predicted.notes if predicted else ()),
        ]
        return record.record(self.facts, [*map(self.spelling.note, notes)], predicted, full)

    def as_text(self, encoding: str = "utf-8", predicted: Predictions | None = None) -> str:
        return terminal.readable(self.facts, self.guesses, predicted, self.spelling, encoding)

    def __str__(self) -> str:
        """In the characters that `print` can show, which on Windows may be few."""
        return self.as_text(terminal.encoding(sys.stdout))

    def __repr__(self) -> str:
        return self.as_text()

    def _repr_html_(self) -> str:
        from linreg.export.notebook import notebook_output

        return notebook_output(
            self.facts, self.recipe.labels, self.guesses, self.spelling, self.as_text(), not self.method_given
        )


def _source(
    data: Any, given: Mapping[str, Any], known: tuple[str, ...], needed: Collection[str] = ()
) -> tuple[File | Frame, dict[str, Any]]:
    """The table as a pipeline takes it, and the keywords as settings."""
    from linreg import keywords
    from linreg.data.frames import as_frame, with_names

    if isinstance(data, str | PathLike):
        settings = keywords.settings_of(given, known, None)
        return file_at(Path(data).expanduser()), settings
    frame = as_frame(data)
    settings = keywords.settings_of(given, known, frame)
    return Frame(with_names(frame, {*needed, *keywords.texts_in([*settings.values()])})), settings


@contextmanager
def _offering_remedies(spelling: Spelling) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(spelling.with_remedies(str(refusal), refusal.remedies), *refusal.remedies) from None


@contextmanager
def _refusing_broken_text() -> Iterator[None]:
    """Python's strings can hold half a character, which pandas and Arrow cannot store."""
    try:
        yield
    except UnicodeEncodeError as error:
        text = error.object[max(error.start - 20, 0) : error.end + 20]
        raise Refusal(
            f"The text {text!r} is not valid Unicode. Correct it, or read its file in another encoding."
        ) from None
