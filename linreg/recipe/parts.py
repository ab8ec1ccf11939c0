"""The parts of a recipe: each setting's name, type, range and default."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from linreg import limits
from linreg.aliases import Errors

VERSION = 1

SECOND = "second_"  # in front of a reading's settings, for a second file
NO_WEIGHTS = {"weight": None, "weight_power": 1}
SHAPE_SETTINGS = ("logs", "log10", "sqrt", "reciprocal")
# Those that name a table's columns.
COLUMN_SETTINGS = (
    "target", "features", "degrees", *SHAPE_SETTINGS, "products", "weight", "weight_power",
    "baseline", "only", "between", "chosen_from",
)  # fmt: skip

Number = Annotated[float, Meta(ge=-1e100, le=1e100)]
Size = Annotated[float, Meta(ge=0, le=1e100)]
Positive = Annotated[float, Meta(gt=0, le=1e100)]
Seed = Annotated[int, Meta(ge=0, lt=2**32)]
Steps = Annotated[int, Meta(ge=0, le=limits.STEPS)]
Degree = Annotated[int, Meta(ge=1, le=limits.DEGREE)]
Row = Annotated[int, Meta(ge=1, le=10**9)]
CellValue = Number | str  # a text is read as its column is
Label = Annotated[str, Meta(max_length=120)]
Names = Annotated[tuple[str, ...], Meta(max_length=limits.TABLE_COLUMNS)]

ColumnType = Literal[
    "number", "decimal-point", "decimal-comma", "date", "day-first", "month-first", "hours-minutes", "minutes-seconds",
    "text",
]  # fmt: skip
Encoding = Annotated[str, Meta(min_length=1, max_length=40)]  # as Python names it
DecimalMark = Literal["point", "comma"]
TableNumber = Annotated[int, Meta(ge=1, le=10**6)]
HeaderRow = Annotated[int, Meta(ge=0, le=10**9)]  # 0: there is no header
Separator = Literal["comma", "semicolon", "tab", "bar", "spaces"]
MethodName = Literal["exact", "batch", "sgd", "minibatch", "hand"]
WeightPower = Literal[1, -1, -2]
Tunable = Literal["rate", "degree", "ridge", "lasso", "features", "rows", "noise"]
RuleName = Literal["plain", "momentum", "adam"]


@dataclass(frozen=True)
class Source:
    """Where the table comes from. A file is known by the digest of all its bytes."""

    source: Literal["generate", "sample", "file"] = "generate"
    sample: str = "five-points"
    digest: str = ""


@dataclass(frozen=True)
class Generator:
    """The arguments of `linreg.generate`."""

    rows: Annotated[int, Meta(ge=2, le=limits.GENERATED_ROWS)] = 100
    weights: Annotated[tuple[Number, ...], Meta(min_length=1, max_length=limits.GENERATED_FEATURES)] = (0.5,)
    true_intercept: Number = 0.8
    x_min: Number = 0.0
    x_max: Number = 5.0
    noise: Size = 0.3
    data_seed: Seed = 0
    outliers: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    correlation: Annotated[float, Meta(ge=0, le=1)] = 0.0
    curvature: Number = 0.0
    growing_noise: Annotated[float, Meta(ge=0, le=100)] = 0.0


@dataclass(frozen=True)
class Reading:
    """Guesses about a file that the user has overruled. `None` leaves the guess to linreg."""

    sheet: str | None = None
    table: TableNumber = 1
    encoding: Encoding | None = None
    separator: Separator | None = None
    header_row: HeaderRow | None = None
    decimal: DecimalMark | None = None
    types: tuple[tuple[str, ColumnType], ...] = ()
    missing: Names = ()  # more marks that stand for a missing value
    missing_in: tuple[tuple[str, str], ...] = ()  # (column, mark), for a mark of one column only
    keep_codes: Names = ()  # columns in which a code such as -999 is data
    keep_summary: bool = False
    skip_hidden: bool = False  # rows that a workbook hides


@dataclass(frozen=True)
class SecondReading:
    """The same for a second file, which is read as the first is wherever these leave a guess open."""

    second_sheet: str | None = None
    second_table: TableNumber = 1
    second_encoding: Encoding | None = None
    second_separator: Separator | None = None
    second_header_row: HeaderRow | None = None
    second_decimal: DecimalMark | None = None
    second_types: tuple[tuple[str, ColumnType], ...] = ()
    second_missing: Names = ()
    second_missing_in: tuple[tuple[str, str], ...] = ()
    second_keep_codes: Names = ()
    second_keep_summary: bool = False
    second_skip_hidden: bool = False

    @property
    def reading(self) -> Reading:
        return Reading(**{name.removeprefix(SECOND): value for name, value in vars(self).items()})


@dataclass(frozen=True)
class Edits:
    """Changes to the table. A cell is (row, column, value); a row that the table lacks is added to it."""

    cells: Annotated[tuple[tuple[Row, str, CellValue], ...], Meta(max_length=limits.EDITS)] = ()
    dropped: Annotated[tuple[Row, ...], Meta(max_length=limits.EDITS)] = ()
    used: Annotated[tuple[Row, ...], Meta(max_length=limits.EDITS)] = ()  # put back in, after the reader left them out


@dataclass(frozen=True)
class Model:
    """What is fitted to what. `None` takes linreg's guess."""

    target: str | None = None
    features: Names | None = None
    chosen_from: Names = ()  # if tuning chose the features, the candidates that it had
    degree: Degree = 1  # of every column that has none of its own
    degrees: Annotated[tuple[tuple[str, Degree], ...], Meta(max_length=limits.MODEL_COLUMNS)] = ()  # (column, degree)
    ridge: Size = 0.0
    lasso: Size = 0.0
    standardize_penalty: bool = False
    intercept: bool = True
    logs: Names = ()  # features, or the target, that enter as their natural logarithm
    log10: Names = ()  # likewise, to base 10
    sqrt: Names = ()
    reciprocal: Names = ()
    products: Annotated[tuple[tuple[str, str], ...], Meta(max_length=limits.MODEL_COLUMNS)] = ()
    weight: str | None = None  # the column that gives each row its weight
    weight_power: WeightPower = 1  # to which it is raised: −1 for a variance, −2 for a standard deviation
    # The level that a text column's others are compared with: (column, level).
    baseline: Annotated[tuple[tuple[str, CellValue], ...], Meta(max_length=limits.MODEL_COLUMNS)] = ()
    # Only rows with such values are used: (column, value) and (column, low, high), where "" leaves an end open.
    only: Annotated[tuple[tuple[str, CellValue], ...], Meta(max_length=limits.EDITS)] = ()
    between: Annotated[tuple[tuple[str, CellValue, CellValue], ...], Meta(max_length=limits.TABLE_COLUMNS)] = ()
    holdout: Annotated[float, Meta(ge=0, le=0.9)] = 0.0

    @property
    def shaped(self) -> tuple[str, ...]:
        return (*self.logs, *self.log10, *self.sqrt, *self.reciprocal)

    def degrees_with(self, column: str, degree: int) -> tuple[tuple[str, int], ...]:
        """The value of `degrees` that gives one column this degree, and leaves the others as they are."""
        return tuple({**dict(self.degrees), column: degree}.items())


@dataclass(frozen=True)
class Method:
    """How it is fitted. `None` leaves the choice to the solver."""

    method: MethodName = "batch"
    rule: RuleName = "plain"
    rate: Positive | None = None
    decay: Positive | None = None
    steps: Steps | None = None
    start: Annotated[tuple[Number, ...], Meta(max_length=limits.MODEL_COLUMNS)] = ()  # (): all zero
    start_intercept: Number = 0.0
    batch_size: Annotated[int, Meta(ge=2, le=limits.BATCH_SIZE)] = 16  # of the mini-batch method
    seed: Seed = 0
    scale: bool = True
    orthonormal: bool = True  # otherwise a column's powers are standardised one by one

    @property
    def is_descent(self) -> bool:
        return self.method not in ("exact", "hand")


@dataclass(frozen=True)
class Race:
    """The methods on the Compare page. While `race` is empty, `usual_race` chooses them to suit the data."""

    usual_race: Literal["sizes", "rates", "rules", "scaling"] = "sizes"
    race: Annotated[tuple[Method, ...], Meta(max_length=limits.RUNS_IN_A_RACE)] = ()
    clock: Literal["steps", "rows"] = "steps"


@dataclass(frozen=True)
class Report:
    """How uncertainty is stated."""

    errors: Errors = "classical"
    confidence: Annotated[float, Meta(ge=0.5, le=0.9999)] = 0.95


@dataclass(frozen=True)
class Predicting:
    """What to predict for. A feature without a typed value takes its median or commonest one."""

    typed: Annotated[tuple[tuple[str, str], ...], Meta(max_length=limits.TABLE_COLUMNS)] = ()  # (column, text)
    second_digest: str = ""  # of a second file


@dataclass(frozen=True)
class Labels:
    """The words on the figure for a report. An empty axis name is the column's own."""

    figure_title: Label = ""
    figure_x: Label = ""
    figure_y: Label = ""


@dataclass(frozen=True)
class View:
    """What the player's panels show, and the number of the built-in lesson whose question is above them."""

    lesson: Annotated[int, Meta(ge=0, le=100)] = 0
    panel: Literal["data", "straight", "plane", "snapshots"] = "data"
    landscape: Literal["map", "bowl"] = "map"
    tune: Tunable | None = None  # the Tune page's setting. None: one that suits the data
    log_loss: bool | None = None  # None: logarithmic for a race only
    snapshots: Annotated[tuple[Steps, ...], Meta(max_length=6)] = ()  # (): chosen for the run
