"""The table as understood: typed columns, and what was guessed on the way to them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg.aliases import Array, Mask, RowNumbers
from linreg.data.notation import Notation
from linreg.data.row_names import BY_NUMBER, RowNames
from linreg.data.written import Written
from linreg.notes import Note, Refusal, Remedy, counted, did_you_mean, listed, quoted
from linreg.recipe import ColumnType, Reading

if TYPE_CHECKING:
    import pandas as pd


YES = {"yes", "y", "true", "t", "ja", "oui", "sí", "si", "sim", "是", "wahr", "vrai"}
NO = {"no", "n", "false", "f", "nein", "non", "não", "nee", "否", "falsch", "faux"}


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Its values are numbers, days since 1970-01-01, or indices into `levels`; NaN is missing."""

    name: str
    kind: Literal["number", "date", "text"]
    values: Array
    levels: tuple[str, ...] = ()
    unit: str = ""  # from its cells, or from a row of units
    notation: Notation = field(default_factory=Notation)
    written: Written = field(default_factory=Written)
    missing_reasons: Mapping[str, RowNumbers] = field(default_factory=dict)  # for cells that are not blank: "is “?”"

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", read_only(self.values))

    @property
    def type(self) -> ColumnType:
        """What it was read as, in the words of the setting `types`."""
        marks: dict[str | None, ColumnType] = {"point": "decimal-point", "comma": "decimal-comma"}
        return self.notation.clock or self.notation.order or marks.get(self.notation.decimal, self.kind)

    @property
    def is_yes_no(self) -> bool:
        return len(self.levels) == 2 and folded(self.levels[0]) in NO and folded(self.levels[1]) in YES


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: RowNumbers  # each row's number in the file, rising
    left_out: Mapping[int, str] = field(default_factory=dict)  # rows that no model uses, and why
    notes: tuple[Note, ...] = ()
    reading: Reading = field(default_factory=Reading)  # with every guess filled in
    sheets: tuple[str, ...] = ()
    tables: int = 1  # how many are stacked in this sheet
    code_pages: Mapping[str, str] = field(default_factory=dict)  # how each would spell some words of the file
    corrected: Mapping[str, RowNumbers] = field(default_factory=dict)  # the cells that the user changed, by column
    row_names: RowNames = BY_NUMBER

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", read_only(self.rows))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def kept(self) -> Mask:
        """Which rows are not left out."""
        return read_only(~np.isin(self.rows, list(self.left_out)))

    @cached_property
    def _places(self) -> dict[str, int]:
        return places(self.names)

    def find(self, name: str) -> Column | None:
        """The column of that name, despite stray spaces and letter case."""
        place = place_of(name, self._places)
        return None if place is None else self.columns[place]

    def column(self, name: str) -> Column:
        """As `find`, but an unknown name is refused."""
        if column := self.find(name):
            return column
        sentences = [f"There is no column {quoted(name)}.", did_you_mean(name, self.names)]
        raise Refusal(" ".join([*filter(None, sentences), f"The columns are {named(self.names, 40)}."]))

    def numbered(self, rows: RowNumbers | Sequence[int], most: int = 8) -> str:
        """Some of its rows in a sentence, by the names that the user knows."""
        return self.row_names.numbered(rows, most)

    @property
    def frame(self) -> "pd.DataFrame":
        """A fresh copy for pandas, indexed by row number in the file."""
        import pandas as pd  # here, because importing it takes longer than most fits

        def series(column: Column) -> Any:
            if column.kind == "text":
                codes = np.nan_to_num(column.values, nan=-1).astype(np.int64)
                return pd.Categorical.from_codes(codes, pd.Index(column.levels, dtype=str))
            return datetimes(column.values) if column.kind == "date" else column.values

        return pd.DataFrame({c.name: series(c) for c in self.columns}, index=pd.Index(self.rows, name="row"))


@dataclass(frozen=True)
class RowNote(Note):
    """A note on some rows, or on their cells in one column. It is worded again when the user deals with a few."""

    wording: Callable[[list[int]], str] = field(default=str, compare=False, repr=False)


def row_note(
    kind: str, wording: Callable[[list[int]], str], rows: ArrayLike, column: str | None = None, *remedies: Remedy
) -> RowNote:
    numbers = np.asarray(rows).tolist()
    return RowNote(kind, wording(numbers), tuple(numbers), () if column is None else (column,), remedies, wording)


def from_arrays(names: Sequence[str], arrays: Iterable[ArrayLike]) -> Table:
    """A table over the given columns of numbers, which are not copied. Rows are numbered from 1."""
    columns = tuple(
        Column(name, "number", np.asarray(values, dtype=np.float64)) for name, values in zip(names, arrays, strict=True)
    )
    if len({column.values.shape for column in columns}) != 1 or columns[0].values.ndim != 1:
        raise Refusal("A table needs one or more columns, all of the same length.")
    return Table(columns, np.arange(1, len(columns[0].values) + 1))


def datetimes(days: Array) -> NDArray[np.datetime64]:
    """Days since 1970 as dates, to the millisecond. One too far off for any calendar is missing."""
    return np.round(np.where(np.abs(days) < 1e8, days, np.nan) * 86_400_000).astype("datetime64[ms]")


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    """A view that cannot be written to, so that threads can share it."""
    view = array.view()
    view.flags.writeable = False
    return view


def folded(name: str) -> str:
    """A name or a level without the differences that people do not mean."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def places(names: Sequence[str]) -> dict[str, int]:
    """An index for `place_of`. An exact spelling comes before a folded one, so `x` and `X` stay apart."""
    exact = {name: place for place, name in enumerate(names)}
    return {folded(name): place for name, place in reversed(exact.items())} | exact


def place_of(name: str, index: Mapping[str, int]) -> int | None:
    return index.get(" ".join(name.split()), index.get(name, index.get(folded(name))))


def unique(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with a repeated one numbered: x, x (2)."""
    taken: dict[str, int] = {}
    for name in names:
        spelling = name
        while spelling in taken:
            taken[name] += 1
            spelling = f"{name} ({taken[name]})"
        taken[spelling] = 1
    return tuple(taken)


def named(names: Sequence[str], most: int = 8) -> str:
    """'“a”, “b” and “c”'."""
    return listed(map(quoted, names), len(names), most)


def numbered(rows: RowNumbers | Sequence[int]) -> str:
    """Lines of a file: 'row 4', 'rows 4, 7 and 9'. A table's rows go by `Table.numbered`."""
    return BY_NUMBER.numbered(rows)


def skipped(rows: RowNumbers, what: str) -> list[Note]:
    """A note on lines of the file that are no part of the table, if there are any."""
    text = f"Skipped {counted(len(rows), 'row')} {what}: {numbered(rows)}."
    return [Note("skipped-rows", text, tuple(rows.tolist()))] if len(rows) else []


def varies(values: Array) -> bool:
    """Whether there are two different values, missing ones aside."""
    # The first few settle it for most columns.
    return len(values) > 1 and any(np.fmin.reduce(some) < np.fmax.reduce(some) for some in (values[:100], values))


def number_text(number: float) -> str:
    """A number as someone would type it: 15, not 15.0."""
    return f"{number:.15g}"
