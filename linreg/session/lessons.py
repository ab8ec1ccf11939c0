"""Lessons: some words, a question and a recipe in one TOML file, with the teacher's own data if there is any."""

import re
import tomllib
import zlib
from dataclasses import astuple, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import tomli_w

from linreg.analysis import sweeps
from linreg.analysis.pipeline import Pipeline
from linreg.analysis.races import runners
from linreg.analysis.sources import File, generator_of
from linreg.model.guesses import guess_feature, guess_target
from linreg.notes import Note, Refusal, quoted
from linreg.recipe import VERSION, Recipe, from_settings
from linreg.session.packing import packed, unpacked_file

MARK = "linreg_lesson"
# The built-in lessons' numbers, which links hold, under the headings of their list.
HEADINGS = {
    "The line and its loss": range(1, 4),
    "Gradient descent": range(4, 8),
    "What can go wrong": range(8, 11),
    "Choosing a model": range(11, 16),
    "Real data": range(16, 18),
}
LONGEST_TEXT = 10_000
_Text = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]


@dataclass(frozen=True)
class LessonText:
    """All plain text, apart from the formula, which is LaTeX."""

    title: _Text = "Lesson"
    text: _Text = ""
    formula: _Text = ""
    question: _Text = ""
    answer: _Text = ""
    page: Literal["fit", "compare", "tune"] = "fit"


@dataclass(frozen=True)
class Lesson:
    words: LessonText
    recipe: Recipe
    file: File | None = None
    notes: tuple[Note, ...] = ()


@cache
def built_in() -> tuple[Lesson, ...]:
    paths = sorted((Path(__file__).parents[1] / "lessons").glob("*.toml"))
    lessons = (read_lesson(File(path.name, path.read_bytes())) for path in paths)
    return tuple(replace(each, recipe=each.recipe.change(lesson=n)) for n, each in enumerate(lessons, start=1))


def is_lesson(file: File) -> bool:
    return file.name.lower().endswith(".toml") or bool(re.search(rb"(?m)^\W*%b *=" % MARK.encode(), file.raw[:4096]))


def write_lesson(lesson: Lesson) -> bytes:
    recipe = lesson.recipe.reset("digest", "second_digest", "second_reading", "lesson")
    from_file = recipe.source.source == "file"
    settings = (recipe if from_file else recipe.reset("reading")).settings()
    text = tomli_w.dumps({MARK: VERSION, **msgspec.to_builtins(lesson.words), "settings": settings})
    if not (from_file and lesson.file):
        return text.encode()
    # By hand, because a literal string is written and read a hundred times faster than an escaped one.
    table = tomli_w.dumps({"file": {"name": lesson.file.name}})
    return f"{text}\n{table}zlib_base64 = '{packed(lesson.file.raw)}'\n".encode()


def read_lesson(file: File) -> Lesson:
    try:
        source = file.raw.decode("utf-8-sig")
        stored = tomllib.loads(source)
        version = msgspec.convert(stored.get(MARK, 0), int)
        if not 1 <= version <= VERSION:
            newer = "was saved by a newer linreg. Upgrade to open it."
            cause = newer if version > VERSION else f"is not a lesson: it has no line {MARK} = {VERSION}."
            raise Refusal(f"{quoted(file.name)} {cause}")
        words = _unwrapped(msgspec.convert(stored, LessonText), source)
        recipe, notes = from_settings(msgspec.convert(stored.get("settings", {}), dict[str, Any]))
        data = unpacked_file(stored["file"]) if "file" in stored else None
    except Refusal:
        raise
    except (ValueError, RecursionError, zlib.error, msgspec.MsgspecError) as error:
        raise Refusal(f"{quoted(file.name)} is a broken lesson file ({str(error)[:200]}). Save it again.") from None
    if recipe.source.source == "file" and data is None:
        raise Refusal(f"{quoted(file.name)} is a broken lesson file: its data is missing. Save it again.")
    return Lesson(words, recipe.change(digest=data.digest if data else "", second_digest=""), data, notes)


def with_its_columns(recipe: Recipe, pipeline: Pipeline) -> Recipe:
    """A lesson saved by 0.1.0 does not record the columns that were guessed, so guess them as that version did."""
    model = recipe.model
    if model.target is not None and model.features is not None:
        return recipe
    try:
        table = pipeline.original(recipe)
        target = model.target or guess_target(table, pass_over=False)
        features = [guess_feature(table, target, pass_over=False)] if model.features is None else model.features
    except Refusal:
        return recipe  # the page then says what is wrong
    return recipe.change(target=target, features=features)


def checked_lesson(words: LessonText, recipe: Recipe, pipeline: Pipeline) -> Lesson:
    """The lesson to save, with its guessed columns written down. One that would not open on a fit is refused."""
    try:
        analysis = pipeline.analyse(recipe)
        if words.page == "tune":
            setting = recipe.view.tune or sweeps.chosen_setting(recipe, analysis, sweeps.obstacles(pipeline, recipe))
            sweeps.sweep_of(pipeline, recipe, setting)
        else:
            for method in runners(recipe, analysis) if words.page == "compare" else [recipe.method]:
                pipeline.fit(analysis, method)
    except Refusal as refusal:
        raise Refusal(f"The lesson was not saved, since it would open on this message: {refusal}") from None
    if max(map(len, astuple(words))) > LONGEST_TEXT:
        raise Refusal(f"The lesson was not saved: each of its texts can have at most {LONGEST_TEXT:,} characters.")
    if generator_of(recipe) is None:
        recipe = recipe.change(target=analysis.model.target, features=analysis.model.features)
    return Lesson(words, recipe, pipeline.file if isinstance(pipeline.file, File) else None)


def _unwrapped(words: LessonText, source: str) -> LessonText:
    """Text in triple quotes was wrapped by hand to fit its file. Only its paragraphs and list items start a line."""
    wrapped = re.findall(r"(?m)^\s*(text|question|answer) *= *(?:\"{3}|'{3})", source)
    line_break = r"(?<=\S) *\n *(?=\S)(?![-–*•] |(?:\d{1,2}|[a-zA-Z])[.)] )"
    joined: dict[str, Any] = {name: re.sub(line_break, " ", getattr(words, name).strip()) for name in wrapped}
    return replace(words, **joined)
