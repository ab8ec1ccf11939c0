"""One visitor's work, and every way to change it. Each change is one step, which Undo takes back."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linreg.analysis import Analysis, File, Pipeline
from linreg.analysis.sources import PASTED
from linreg.notes import Note, Refusal, quoted
from linreg.recipe import PART_OF, Edits, Recipe
from linreg.session import tables
from linreg.session.files import Files
from linreg.session.leftovers import Cleared, named_columns, without_leftovers, without_unknown_columns
from linreg.session.lessons import Lesson, LessonText, built_in, is_lesson, read_lesson, with_its_columns
from linreg.session.links import from_link
from linreg.session.work import MOST_STEPS, History, Work, difference

NO_FILE_IN_LINK = Note("link", "A link never carries an uploaded file. Upload it again.")
WORK_IS_BACK = Note("returned", "You have opened this file before, and your work on it is back.")


class Session:
    def __init__(self, link: Mapping[str, str] | None = None) -> None:
        self.files = Files()
        self._pipeline = ("", Pipeline())
        self.notices: tuple[Note, ...] = ()  # what the last change had to say
        self.undone = ""  # what the last Undo or Redo did
        self.times_undone = 0
        recipe, notes = from_link(link or {})
        if recipe.source.source == "file":
            notes += (NO_FILE_IN_LINK,)
        recipe, unknown = self._with_known_columns(recipe)
        lesson = built_in()[recipe.view.lesson - 1].words if 0 < recipe.view.lesson <= len(built_in()) else None
        self.history, self.notices = History((Work(recipe, lesson=lesson),)), (*notes, *unknown)
        self._forgotten: list[Recipe] = []  # undone, and then replaced by other steps
        self.lessons_opened, self.files_opened = int(lesson is not None), 0

    @property
    def work(self) -> Work:
        return self.history.present

    @property
    def recipe(self) -> Recipe:
        return self.work.recipe

    @property
    def pipeline(self) -> Pipeline:
        return self._pipeline_for(self.recipe)

    def analysis(self) -> Analysis:
        return self.pipeline.analyse(self.recipe)

    def take_step(self, work: Work, notes: tuple[Note, ...] = ()) -> None:
        if work != self.work:
            replaced = self.history.steps[self.history.place + 1 :]
            self._forgotten = [*self._forgotten, *(step.recipe for step in replaced)][-MOST_STEPS:]
        self.history, self.notices, self.undone = self.history.then(work), notes, ""

    @property
    def recipes_used(self) -> list[Recipe]:
        return [*self._forgotten, *(step.recipe for step in self.history.steps)]

    def complain(self, text: str) -> None:
        """Turn a change down. The work stays as it was."""
        self.notices, self.undone = (Note("refusal", text),), ""

    @property
    def refused(self) -> bool:
        return any(note.kind == "refusal" for note in self.notices)

    @property
    def can_undo(self) -> bool:
        return self.refused or self.history.place > 0

    @property
    def can_redo(self) -> bool:
        return self.history.place < len(self.history.steps) - 1

    def undo(self) -> None:
        """After a refused change, Undo only clears the refusal, so that the step before it is not lost."""
        self._move(0 if self.refused else -1, "Undid")
        self.times_undone += 1

    def redo(self) -> None:
        self._move(1, "Redid")

    def _move(self, by: int, verb: str) -> None:
        before, self.history, self.notices = self.work, self.history.moved(by), ()
        self.undone = "" if before is self.work else f"{verb} a change of {difference(before, self.work)}"

    def change(self, /, **changes: object) -> None:
        """Change some settings. A value that is refused changes nothing, and leaves a notice."""
        try:
            asked = self.recipe.change(**changes)
        except Refusal as refusal:
            return self.complain(str(refusal))
        if not tables.is_other_table(self.recipe, asked):
            return self.adopt(asked)
        work = tables.put_aside(self.work, self.pipeline)
        recipe = tables.recipe_for(work, asked, self._pipeline_for(asked))
        others = {name: value for name, value in changes.items() if PART_OF[name] != "reading"}
        return self.take_step(replace(work, recipe=recipe.change(**others)))

    def adopt(self, recipe: Recipe, notes: tuple[Note, ...] = ()) -> None:
        """Take another recipe for the same table."""
        recipe, cleared = without_leftovers(self.recipe, recipe)
        if (recipe.reading, recipe.generator) != (self.recipe.reading, self.recipe.generator):
            recipe, unknown = self._with_known_columns(recipe)
            cleared += unknown
        self.take_step(replace(self.work, recipe=recipe), (*notes, *cleared))

    @property
    def edited(self) -> bool:
        return self.recipe.edits != Edits()

    def restore(self) -> None:
        self.adopt(self.recipe.reset("edits"))

    def choose_target(self, target: str) -> None:
        """A lone feature that becomes the target swaps places with it."""
        model = self.pipeline.model(self.recipe) if self.recipe.model.features else self.recipe.model
        features = model.features
        if features:
            features = tuple(name for name in features if name != target) or (model.target or "",)
        self.change(target=target, features=features, products=[pair for pair in model.products if target not in pair])

    def use_all_columns(self) -> None:
        try:
            # A guessed feature that gives the weights stays a feature.
            named = self.recipe.change(features=self.pipeline.model(self.recipe).features)
            self.adopt(*self.pipeline.with_all_columns(named))
        except Refusal as refusal:
            self.complain(str(refusal))

    def predict_for(self, file: File | None) -> None:
        if file:
            self.files.add(file)
        self.change(second_digest=file.digest if file else "")

    @property
    def second_file(self) -> File | None:
        return self.files.held.get(self.recipe.predicting.second_digest)

    @property
    def draft(self) -> LessonText:
        """What the lesson form holds: the user's own words, or else those of the lesson that is open."""
        return self.work.draft or self.work.lesson or LessonText("My lesson")

    def write_draft(self, **changes: Any) -> None:
        self.take_step(replace(self.work, draft=replace(self.draft, **changes)))

    def open_lesson(self, lesson: Lesson) -> None:
        work = self.work
        back = work.before_lesson if work.lesson else work
        if lesson.file and back == Work():
            back = None  # there is nothing to return to, so closing the lesson keeps its data
        other_tables = tables.put_aside(work, self.pipeline).other_tables
        if lesson.file:
            self.files.add(lesson.file)
            recipe = with_its_columns(lesson.recipe, self._pipeline_for(lesson.recipe))
        else:
            recipe = lesson.recipe.taking(work.recipe, "digest")  # the user's own upload stays a click away
        recipe, unknown = self._with_known_columns(recipe)
        self.take_step(Work(recipe, other_tables, lesson.words, back), (*lesson.notes, *unknown))
        self.lessons_opened += 1

    def close_lesson(self) -> None:
        work = self.work
        back = work.before_lesson or Work(work.recipe.reset("lesson"))
        other_tables = tables.put_aside(work, self.pipeline).other_tables
        self.take_step(Work(back.recipe, other_tables, draft=work.draft or back.draft))

    def open_file(self, file: File) -> None:
        """Open a table or a lesson. A file that cannot be read at all leaves the present work as it is."""
        try:
            if is_lesson(file):
                self.open_lesson(read_lesson(file))
            else:
                self._open_table(file)
        except Refusal as refusal:
            why = str(refusal).replace("The file ", "What you pasted ") if file.name == PASTED else refusal
            self.complain(f"Could not open {quoted(file.name)}. {why}")

    def _open_table(self, file: File) -> None:
        asked = self.recipe.change(source="file", digest=file.digest)
        if not tables.is_other_table(self.recipe, asked):
            self.files.add(file)
            self.notices = ()
            return
        work, pipeline = tables.put_aside(self.work, self.pipeline), Pipeline(file)
        notes: tuple[Note, ...]
        if earlier := tables.earlier_recipe(work, asked):
            recipe, notes = earlier, (WORK_IS_BACK,)
        else:
            same_name = self.files.names.get(self.recipe.source.digest) == file.name != PASTED
            recipe, notes = tables.for_new_file(work, asked, self.pipeline, pipeline, same_name)
        self.files.add(file)
        self._pipeline = (file.digest, pipeline)
        self.take_step(replace(work, recipe=recipe), notes)
        self.files_opened += 1

    def _pipeline_for(self, recipe: Recipe) -> Pipeline:
        """Only one file's table is kept in memory. It stays while the user looks at data that needs no file."""
        (held_for, pipeline), digest = self._pipeline, recipe.source.digest
        file = self.files.held.get(digest)
        came_or_went = (file is None) != (pipeline.file is None)
        if recipe.source.source == "file" and (digest != held_for or came_or_went):
            pipeline = Pipeline(file, self.files.why_absent(digest))
            self._pipeline = (digest, pipeline)
        return pipeline

    def _with_known_columns(self, recipe: Recipe) -> Cleared:
        table = self._pipeline_for(recipe).original_if_any(recipe) if named_columns(recipe) else None
        return without_unknown_columns(recipe, table.names) if table else (recipe, ())
