"""Where a table comes from: a file, a data frame, a sample or the generator."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from linreg import data, limits
from linreg.data import Table
from linreg.data.samples import SAMPLES
from linreg.disk import contents
from linreg.notes import Refusal, Remedy, counted, quoted
from linreg.recipe import Generator, Reading, Recipe
from linreg.synthetic import Generated, generate

if TYPE_CHECKING:
    import pandas as pd

NO_FILE = "Drop a spreadsheet on the upload box, or paste its cells on the Data page."
PASTED = "pasted cells"  # in place of a file's name


@dataclass(frozen=True, eq=False)
class File:
    name: str
    raw: bytes
    path: Path | None = None  # where it lies, if it was not uploaded

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.raw).hexdigest()

    def read(self, reading: Reading, first: Table | None = None) -> Table:
        return data.read_bytes(self.raw, reading, first)


@dataclass(frozen=True, eq=False)
class Frame:
    """A data frame, in place of a file."""

    frame: "pd.DataFrame"

    def read(self, reading: Reading, first: Table | None = None) -> Table:
        from linreg.data.frames import read_frame  # here, because a file needs no pandas

        return read_frame(self.frame, reading, first)


def file_at(path: Path, raw: bytes | None = None) -> File:
    """`raw` is its contents, if they are read already."""
    return File(path.name, contents(path) if raw is None else raw, path.absolute())


def load(recipe: Recipe, file: File | Frame | None, why_absent: str) -> tuple[Table, Generated | None]:
    """The table and, if it was generated, its truth."""
    if generator := generator_of(recipe):
        made = generated(generator)
        width = made.X.shape[1]
        names = ["x"] if width == 1 else [f"x{number}" for number in range(1, width + 1)]
        return data.from_arrays([*names, "y"], [*np.asfortranarray(made.X).T, made.y]), made
    back = Remedy("Generate data instead", {"source": "generate"})
    if recipe.source.source == "sample":
        sample = SAMPLES.get(recipe.source.sample)
        if sample is None or isinstance(sample.source, Generator):
            raise Refusal(f"There is no sample called {quoted(recipe.source.sample)}.", back)
        return sample.source(), None
    if file is None:
        raise Refusal(why_absent, back)
    return file.read(recipe.reading), None


def generator_of(recipe: Recipe) -> Generator | None:
    """The generator behind a recipe's data, if there is one."""
    if recipe.source.source == "generate":
        return recipe.generator
    sample = SAMPLES.get(recipe.source.sample) if recipe.source.source == "sample" else None
    return sample.source if sample and isinstance(sample.source, Generator) else None


def generated(settings: Generator) -> Generated:
    if settings.rows * len(settings.weights) > limits.GENERATED_CELLS:
        rows = limits.GENERATED_CELLS // len(settings.weights)
        raise Refusal(
            f"{counted(settings.rows, 'row')} of {len(settings.weights)} features are more than the "
            f"{limits.GENERATED_CELLS:,} values that linreg generates.",
            Remedy(f"Use {rows:,} rows", {"rows": rows}),
        )
    return generate(
        rows=settings.rows,
        coef=settings.weights,
        intercept=settings.true_intercept,
        noise=settings.noise,
        seed=settings.data_seed,
        x_range=(settings.x_min, settings.x_max),
        outliers=settings.outliers,
        correlation=settings.correlation,
        curvature=settings.curvature,
        growing_noise=settings.growing_noise,
    )
