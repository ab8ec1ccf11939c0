"""One visitor's work, and what happens to it when a setting, the data or the lesson changes."""

from collections.abc import Mapping
from contextlib import suppress

from linreg.analysis.outcome import Analysis
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.sources import File
from linreg.data import Table
from linreg.notes import Note, Refusal, listed, quoted
from linreg.recipe import COLUMN_SETTINGS, Edits, Recipe
from linreg.session.lessons import Lesson, LessonText, built_in, is_lesson, read_lesson
from linreg.session.links import from_link
from linreg.session.settings_by_table import SettingsByTable, identity, sample_settings

_MOST_UNDOS = 200


class Session:
    def __init__(self, link: Mapping[str, str] | None = None) -> None:
        self.pipeline = Pipeline()
        self.recipe, self.notices = from_link(link or {})  # notices last until the next change
        self.lesson: LessonText | None = None
        self.lessons_opened = self.files_opened = 0
        self.undos: list[Edits] = []
        lent = Recipe().change(**sample_settings(self.recipe))
        if 0 < self.recipe.view.lesson <= len(built_in()):
            lesson = built_in()[self.recipe.view.lesson - 1]
            self.lesson, self.lessons_opened, lent = lesson.words, 1, lesson.recipe
        self._by_table = SettingsByTable(lent)
        if self.recipe.source.source == "file":
            self.notices += (Note("link", "A link never carries an uploaded file. Drop it on the box again."),)
        self._forget_unknown_columns()

    def analysis(self) -> Analysis:
        return self.pipeline.analyse(self.recipe)

    def change(self, /, **changes: object) -> None:
        """Change some settings. A value that is refused changes nothing, and leaves a notice."""
        try:
            self.adopt(self.recipe.change(**changes))
        except Refusal as refusal:
            self.complain(str(refusal))

    def complain(self, text: str) -> None:
        self.notices = (Note("refusal", text),)

    def adopt(self, recipe: Recipe) -> None:
        before, self.notices = self.recipe, ()
        if identity(recipe) != identity(before):
            recipe, self.undos = self._by_table.to_other_data(before, recipe), []
            if not before.source.source == recipe.source.source == "generate":
                self.lesson = None
        elif recipe.edits != before.edits:
            self.undos = [*self.undos[-_MOST_UNDOS:], before.edits]
        elif any(recipe.get(name) != before.get(name) for name in (*COLUMN_SETTINGS, "degree")):
            recipe = recipe.from_zero()
        self.recipe = recipe
        if recipe.reading != before.reading:
            self._forget_unknown_columns()

    def undo(self) -> None:
        if self.undos:
            edits = self.undos.pop()
            self.recipe = self.recipe.change(cells=edits.cells, dropped=edits.dropped)

    @property
    def edited(self) -> bool:
        return self.recipe.edits != Edits()

    def restore(self) -> None:
        self.adopt(self.recipe.reset("edits"))

    def choose_target(self, target: str) -> None:
        """A lone feature that becomes the target swaps places with it."""
        model = self.pipeline.model(self.recipe) if self.recipe.model.features else self.recipe.model
        features = model.features and ([name for name in model.features if name != target] or [model.target or ""])
        self.change(target=target, features=features, products=[p for p in model.products if target not in p])

    def use_all_columns(self) -> None:
        try:
            recipe, notes = self.pipeline.with_all_columns(self.recipe)
        except Refusal as refusal:
            self.complain(str(refusal))
        else:
            self.adopt(recipe)
            self.notices = notes

    def open_file(self, file: File) -> None:
        """Open a table or a lesson. A file that cannot be read at all leaves the present work as it is."""
        try:
            if is_lesson(file):
                self.open_lesson(read_lesson(file))
            else:
                self._open_table(file)
        except Refusal as refusal:
            self.complain(f"Could not open {quoted(file.name)}. {refusal}")

    def open_lesson(self, lesson: Lesson) -> None:
        if lesson.file:
            self.pipeline = Pipeline(lesson.file)
        upload = self.pipeline.file.digest if self.pipeline.file and not lesson.file else None
        self.recipe = self._by_table.to_lesson(self.recipe, lesson.recipe, upload)
        self.notices, self.lesson, self.undos = lesson.notes, lesson.words, []
        self.lessons_opened += 1
        self._forget_unknown_columns()

    def close_lesson(self) -> None:
        self.recipe, self.lesson = self.recipe.reset("lesson"), None

    def _open_table(self, file: File) -> None:
        before, pipeline = self.recipe, Pipeline(file)
        fresh = before.reset("reading").change(source="file", digest=file.digest)
        if self.pipeline.file and (file.digest == self.pipeline.file.digest or file.name == self.pipeline.file.name):
            # A corrected file is read as its forerunner was, if it still can be.
            with suppress(Refusal):
                if _names(pipeline, again := fresh.taking(before, "reading")) == _names(self.pipeline, before):
                    fresh = again
        try:
            pipeline.original(fresh)
        except Refusal as refusal:
            if not refusal.remedies:
                raise
        same_columns = before.source.source == "file" and _names(pipeline, fresh) == _names(self.pipeline, before)
        # A link that has lost its file still has the settings that were meant for it.
        awaited = before.source.source == "file" and self.pipeline.file is None
        self.pipeline = pipeline
        self.files_opened += 1
        self.adopt(fresh)
        if same_columns or awaited:
            self.recipe = self.recipe.taking(before, "model", "method")
            if before.edits != self.recipe.edits and before.edits != Edits():
                self.notices = (Note("edits", "Your corrections belong to the last file, and were not applied."),)
        try:
            self.analysis()
        except Refusal:
            self.recipe = self.recipe.taking(before, "degree", "ridge", "standardize_penalty", "intercept")

    def _forget_unknown_columns(self) -> None:
        model = self.recipe.model
        named = [*filter(None, [model.target]), *(model.features or ()), *model.logs, *sum(model.products, ())]
        named += dict(model.degrees)
        table = _table(self.pipeline, self.recipe) if named else None
        if table and (unknown := [name for name in dict.fromkeys(named) if name not in table.names]):
            self.recipe = self.recipe.reset(*COLUMN_SETTINGS).from_zero()
            names = listed(map(quoted, unknown), len(unknown))
            self.notices += (Note("link", f"This table has no column {names}, so the columns are a fresh guess."),)


def _table(pipeline: Pipeline, recipe: Recipe) -> Table | None:
    try:
        return pipeline.original(recipe)
    except Refusal:
        return None


def _names(pipeline: Pipeline, recipe: Recipe) -> object:
    """The table's column names; for no table, something that equals nothing else."""
    table = _table(pipeline, recipe)
    return table.names if table else object()
